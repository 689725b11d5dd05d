"""The tools that attack the creature under the cursor, and that aim an area."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.errors import Refusal
from engine.language import matching
from engine.play.preview import Preview, chances, preview, sources
from engine.record.action import Action, Area
from engine.record.board import Square
from engine.record.creature import Creature
from engine.resolve.attacks import strikes
from engine.resolve.core import odds, position
from engine.resolve.core.sight import NO_COVER, TOTAL_COVER
from engine.terms import SQUARE_FEET, Shape
from engine.text import listed, quote
from saves.playing import Fight
from screens.map.moving import NOBODY
from screens.map.tool import Proposal, Tool, advice, at
from screens.widgets import guide
from screens.widgets.spans import Line
from screens.widgets.tabletop import Overlay
from screens.widgets.vitals import SIDE_MARKS

_FIRST_SIZES: dict[Shape, int] = {"sphere": 20, "cone": 15, "line": 60, "cube": 15, "cylinder": 10}


def _powers(fight: Fight, creature: Creature) -> Iterator[tuple[str, str, Action]]:
    """Its actions and spells: each one's name, the command that uses it, and what it does."""
    for action in creature.sheet.actions:
        yield action.name, f"use {quote(action.name)}", action
    catalog = fight.encounter.catalog
    for known in creature.sheet.spells:
        if name := matching.exact(known.name, catalog.spell_names()):
            spell = catalog.spell(name)
            effect = spell.effect_at(spell.level)
            if spell.zone and spell.zone.area:
                effect = replace(effect or Action(), area=spell.zone.area)
            if effect:
                yield name, f"cast {quote(name)}", effect


class Attack(Tool):
    """Until the GM chooses, it takes the first attack that draws the fewest warnings: one in range."""

    NAME = "Attack"
    KEYS = (("a", "next foe"), ("c", "overrule cover"))

    def __init__(self, fight: Fight) -> None:
        super().__init__(fight)
        self._chosen = False
        self._cover: str | None = None
        self._options: list[tuple[str, str]] = []

    def options(self) -> Sequence[tuple[str, str]]:
        return self._options

    def choose(self, number: int) -> None:
        self.choice, self._chosen = number, True

    def reset(self) -> None:
        self._chosen, self._cover = False, None

    def cycle_cover(self) -> None:
        """From the map's suggestion through every degree, and back."""
        names = [None, NO_COVER, *self.fight.encounter.rules.cover, TOTAL_COVER]
        self._cover = names[(names.index(self._cover) + 1) % len(names)] if self._cover in names else None

    def target(self, cursor: Square) -> Creature | None:
        state = self.fight.state
        there = position.on_square(state, cursor)
        there.sort(
            key=lambda each: (
                each.out_of_play,
                each.position != cursor or each.mount is None,
                each.mount is not None,
            )
        )
        return next((each for each in there if each.id != self.fight.selected), None)

    def foes(self) -> list[Square]:
        """Where the selected creature's foes are, nearest first."""
        creature, state = self.creature, self.fight.state
        if creature is None:
            return []
        found = [(each, where) for each, where in position.standing(state) if each.opposes(creature)]
        found.sort(key=lambda pair: position.distance(state, creature, pair[0]) or 0)
        return list(dict.fromkeys(where.corner for _, where in found))

    def _commands(self, creature: Creature, target: str) -> dict[str, str]:
        *armed, unarmed = strikes.choices(self.fight.encounter.rules, creature.sheet)
        found = {each.name: f"attack {target} {quote(each.name)}" for each in armed}
        on_its_turn = creature.id == self.fight.state.active
        for name, command, action in _powers(self.fight, creature):
            harms = action.attack or action.save or action.damage or action.routines
            if harms and not action.area and not (on_its_turn and action.cost == "legendary"):
                found.setdefault(name, f"{command} {target}")
        if matching.exact(unarmed.name, found):
            return found
        return found | {unarmed.name: f"attack {target} {quote(unarmed.name)}"}

    def propose(self, cursor: Square) -> Proposal:
        creature, target, state = self.creature, self.target(cursor), self.fight.state
        self._options = []
        if creature is None or target is None:
            return advice(
                NOBODY if creature is None else "Point at a creature to attack it. a finds the next foe."
            )
        cover = f" cover={self._cover}" if self._cover else ""
        commands = self._commands(creature, quote(target.name))
        lines = [self.by(creature, command + cover) for command in commands.values()]
        previews = [preview(self.fight.encounter, line) for line in lines]
        if not self._chosen or self.choice >= len(lines):
            self.choice = min(
                range(len(lines)), key=lambda n: (not previews[n].ok, len(previews[n].warnings))
            )
        self._options = [(name, _chance(each)) for name, each in zip(commands, previews, strict=True)]
        shown, feet = previews[self.choice], position.distance(state, creature, target)
        details: list[Line] = [
            [(target.name, "bold"), ("" if feet is None else f" · {state.unit.show(feet)}", "")]
        ]
        for stake in shown.stakes[:1]:
            details += [[(text, "")] for text in (stake.formula, sources(stake), chances(stake)) if text]
        if self._cover:
            details.append([(f"Cover overruled: {self._cover}", "warn")])
        return Proposal(guide.previewed(shown), lines[self.choice], Overlay(), details)


def _chance(shown: Preview) -> str:
    """Of a hit, or of a failed save."""
    try:
        found = shown.stakes[0].odds() if shown.stakes and not shown.stakes[0].unknown else None
    except Refusal:
        return ""
    if found is None:
        return ""
    return odds.percent(found.success if found.crit is not None else 1 - found.success)


class Aim(Tool):
    """The selected creature's own areas, and then the five plain shapes."""

    NAME = "Area"
    KEYS = (("+ -", "a shape's size"), ("Tab", "next creature"))

    def __init__(self, fight: Fight) -> None:
        super().__init__(fight)
        self._sizes = dict(_FIRST_SIZES)

    def _areas(self) -> list[tuple[str, str | None, Area]]:
        powers = _powers(self.fight, self.creature) if self.creature else ()
        own = [(name, command, action.area) for name, command, action in powers if action.area]
        return [*own, *((shape.title(), None, Area(shape, size)) for shape, size in self._sizes.items())]

    def options(self) -> Sequence[tuple[str, str]]:
        return [(name, self.fight.state.unit.show(area.size)) for name, _, area in self._areas()]

    def reset(self) -> None:
        self.choice = 0

    def _current(self) -> tuple[str, str | None, Area]:
        areas = self._areas()
        return areas[self.choice % len(areas)]

    def resize(self, squares: int) -> None:
        _, command, area = self._current()
        if command is None:
            self._sizes[area.shape] = max(SQUARE_FEET, area.size + squares * SQUARE_FEET)

    def propose(self, cursor: Square) -> Proposal:
        (name, command, area), creature, state = self._current(), self.creature, self.fight.state
        if creature is None:
            return advice(NOBODY)
        try:
            blast = position.aim_area(
                state, area, cursor, creature if area.wall or position.is_pointed(area) else None
            )
        except Refusal as refusal:
            return advice(str(refusal))
        caught = position.caught(state, blast)
        details: list[Line] = [[(f"Catches {len(caught) or 'nobody'}", "bold")]]
        details += [[SIDE_MARKS[each.label.side], (f" {each.name}", "")] for each in caught]
        overlay = Overlay(area=blast, flagged={each.id: "*" for each in caught})
        text = f"{name} catches {listed(each.name for each in caught) or 'nobody'}"
        if command is None:
            line = self.by(creature, f"save {area.shape}:{area.size // state.unit.feet}{at(cursor)} ")
            says = guide.previewed(
                Preview(bool(caught), text + (". Then type the save: dex 15 8d6 fire" if caught else ""))
            )
            return Proposal(says, line if caught else None, overlay, details, unfinished=True)
        line = self.by(creature, f"{command} {at(cursor)}")
        warnings = preview(self.fight.encounter, line).warnings
        return Proposal(guide.previewed(Preview(True, text, warnings)), line, overlay, details)
