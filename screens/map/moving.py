"""The tools that place a creature and move it."""

from collections.abc import Sequence
from random import Random

from engine.grid.spaces import outward
from engine.play.preview import Preview, preview
from engine.record.board import Square, square_name
from engine.record.creature import Creature
from engine.resolve.core import position, stats
from engine.resolve.core.asking import Asker
from engine.resolve.core.run import Run
from engine.resolve.movement.routes import Planner, Route
from engine.resolve.placing import movement, tokens
from engine.text import listed, quote
from screens.map.tool import Proposal, Tool, advice, at
from screens.widgets import guide
from screens.widgets.spans import Line
from screens.widgets.tabletop import Overlay

NOBODY = "Nobody is selected. Tab selects a creature, and the Roster adds them."
_ARROWS = ("↖↑↗", "←·→", "↙↓↘")
_SHIFT = "shift"

# More names than this would push the tools' keys out of a narrow panel.
_NAMED = 4


class Place(Tool):
    NAME = "Place"
    KEYS = (("Tab", "next creature"), ("Del", "off the map"))

    def propose(self, cursor: Square) -> Proposal:
        creature, state = self.creature, self.fight.state
        if creature is None:
            return advice(NOBODY)
        line = f"place {quote(creature.name)} {at(cursor)}"
        shown = preview(self.fight.encounter, line)
        waiting = [
            each.name for each in state.ordered if each.position is None and not (each.lair or each.dead)
        ]
        details = [[(f"Enter or a click puts {creature.name} at the cursor.", "")]]
        if state.board is None:
            details.append([("There is no map yet, and none is needed. Placing makes one; ", "muted")])
            details[-1] += [("f", "bold primary"), (" loads a file.", "muted")]
        elif waiting:
            more = f" and {len(waiting) - _NAMED} more" if waiting[_NAMED:] else ""
            details.append([("Not on the map: ", "muted"), (", ".join(waiting[:_NAMED]) + more, "")])
        overlay = Overlay(in_range=set(tokens.space_at(state, creature.id, cursor).squares))
        told = Preview(shown.ok, f"Place {shown.text}" if shown.ok else shown.text, shown.warnings)
        return Proposal(guide.previewed(told), line, overlay, details)


class Move(Tool):
    NAME = "Move"
    KEYS = (("Space", "waypoint"), ("Tab", "next creature"))

    def _ways(self) -> list[str]:
        """The creature's usual way of moving first. Flying and burrowing only for those who can."""
        if self.creature is None:
            return []
        mover = position.carrier(self.fight.state, self.creature)
        sheet, speeds = (
            mover.sheet,
            stats.speeds(self.fight.encounter.referee_for(self.fight.state).profile(mover)),
        )
        ways = [way for way in movement.MODES if way in ("walk", "climb", "swim", *speeds)]
        ways.sort(key=lambda way: way != movement.usual_mode(sheet))
        return ways + ([_SHIFT] if self._shift_action() else [])

    def _shift_action(self) -> str | None:
        actions = self.fight.encounter.rules.actions
        return next(
            (name for name, rule in actions.items() if rule.does == _SHIFT and not rule.refused), None
        )

    def options(self) -> Sequence[tuple[str, str]]:
        return [(way.title(), "") for way in self._ways()]

    def mark(self, cursor: Square) -> None:
        self.marks = self.marks[:-1] if self.marks[-1:] == [cursor] else [*self.marks, cursor]

    def reset(self) -> None:
        self.marks, self.choice = [], 0

    def propose(self, cursor: Square) -> Proposal:
        creature, encounter, state = self.creature, self.fight.encounter, self.fight.state
        if creature is None or creature.position is None:
            return advice(NOBODY)
        ways = self._ways()
        way = ways[self.choice % len(ways)]
        if way == _SHIFT:
            line = self.by(creature, f"do {quote(self._shift_action() or way)} {at(cursor)}")
            overlay = Overlay(in_range=set(outward(creature.position, 1)))
            return Proposal(guide.previewed(preview(encounter, line)), line, overlay)
        mode = None if way == ways[0] else way
        planner = Planner(Run(state, encounter.referee_for(state), Asker(Random(0))), creature.id, mode)
        waypoints = self.marks if self.marks[-1:] == [cursor] else [*self.marks, cursor]
        route, in_range = planner.route(waypoints), planner.in_range(planner.route(self.marks))
        left = state.unit.show(planner.feet_left(route.mode))
        if not route.steps:
            says = [
                (f"{creature.name} has {left}. ", "bold"),
                ("Point at a square to move, or at a foe to attack.", "muted"),
            ]
            return Proposal(says, None, Overlay(in_range))
        line = self.by(creature, " ".join(["move", *map(at, waypoints), *filter(None, [mode])]))
        return self._proposal(creature, route, line, in_range, left)

    def _proposal(
        self, creature: Creature, route: Route, line: str, in_range: set[Square], left: str
    ) -> Proposal:
        state = self.fight.state
        cost = f"{state.unit.show(route.feet)} of {left}"
        path, here = {}, route.start
        for step in route.steps:
            path[step.to] = (
                "◆" if step.waypoint else _ARROWS[step.to[1] - here[1] + 1][step.to[0] - here[0] + 1]
            )
            here = step.to
        for square in tokens.space_at(state, creature.id, here).squares:
            path[square] = "◆"
        flagged = {foe: "!" for _, foe in route.provocations}
        details: list[Line] = [[(cost, "bold")]]
        for square, foe in route.provocations:
            path[square] = "!"
            flagged.update({creature.id: "!"} if square == route.start else {})
            details.append([(f"! {state.creatures[foe].name} may attack at {square_name(square)}", "bad")])
        foes = listed(state.creatures[foe].name for _, foe in route.provocations)
        text = f"{creature.name} to {square_name(here)} · {cost} · provokes {foes or 'nobody'}"
        warnings = preview(self.fight.encounter, line).warnings or route.warnings
        says = guide.previewed(Preview(True, text, warnings))
        return Proposal(says, line, Overlay(in_range, path, flagged=flagged), details)
