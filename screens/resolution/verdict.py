"""What came of an action, in letters that can be read at a glance, over a line for each target."""

from collections.abc import Sequence

from msgspec.structs import replace
from rich.cells import cell_len

from engine.play.inspection import Inspection
from engine.play.machine import Paused
from engine.record.apply import fold
from engine.record.creature import Creature
from engine.record.events import Event, HealthSet, Rolled, Said
from engine.resolve.attacks.defences import DODGE
from screens.resolution.second_thoughts import targets_of
from screens.widgets import vitals
from screens.widgets.banner import lettering
from screens.widgets.canvas import Panel
from screens.widgets.spans import Line, Span, fit, joined

_LETTERS = 3
_COLOURS = {"hit": "good", "crit": "accent", "success": "good", "miss": "bad", "failure": "bad"}
_TESTS = ("attack", "save", "check", "contest", "luck")


class Verdict(Panel):
    """It is as tall as it has things to say, up to half of the screen."""

    DEFAULT_CSS = "Verdict { max-height: 50%; } Verdict.-blank { display: none !important; }"

    def __init__(self) -> None:
        super().__init__()
        self._headline: Span = ("", "")
        self._lines: list[Line] = []

    def show(self, seen: Inspection, paused: Paused | None) -> None:
        after = fold(seen.events, seen.state)
        rolls = [each for each in seen.events if isinstance(each, Rolled) and each.kind in _TESTS]
        if dodged := _being_dodged(seen, paused):
            rolls = [replace(each, dc=None, outcome=None) if each is dodged else each for each in rolls]
        whom = [*targets_of(seen.stakes, seen.events), *(each.who for each in rolls if each.kind != "attack")]
        pairs = [
            (seen.state.creatures[who], after.creatures[who])
            for who in dict.fromkeys(whom)
            if who in seen.state.creatures and who in after.creatures
        ]
        names = max((cell_len(before.name) for before, _ in pairs), default=0)
        self._lines = [_fate(before, now, rolls, seen.events, min(names, 20)) for before, now in pairs]
        self._headline = headline(rolls, seen.events, seen.actor)
        if dodged:
            self._headline = ("Dodge" if dodged.total is None else f"{dodged.total} vs Dodge", "muted")
        elif paused and not self._headline[0]:
            self._headline = (
                paused.prompt.formula.rpartition(" ")[2] if paused.prompt.sides else "",
                "muted",
            )
        self.styles.height = (_LETTERS + 1 if self._headline[0] else 0) + len(self._lines) + 2
        self.set_class(not (self._headline[0] or self._lines), "-blank")
        self.top = 0
        self.set_titles("So far" if paused else "Result")
        self.redraw()

    def content(self, width: int) -> list[Line]:
        words, colour = self._headline
        large = lettering(words, width, _LETTERS) if words else []
        return [*([(row, f"bold {colour}")] for row in large), *([[]] if large else []), *self._lines]


def _being_dodged(seen: Inspection, paused: Paused | None) -> Rolled | None:
    """The attack that a Dodge has yet to decide. A roll is told in the log once it stands."""
    if paused is None or DODGE not in (paused.prompt.test, *(each.kind for each in seen.stakes[-1:])):
        return None
    for event in reversed(seen.events):
        if isinstance(event, Said) and event.tone == "action":
            break
        if isinstance(event, Rolled) and event.kind == "attack":
            return event
    return None


def headline(rolls: Sequence[Rolled], events: Sequence[Event], actor: int | None) -> Span:
    """`Hit for 12`, `2 of 3 hit for 19`, `3 of 4 fail`, `Success` or `9 damage`."""
    changes = [each for each in events if isinstance(each, HealthSet)]
    hurt = [each for each in changes if each.cause == "damage"]
    tests = [each for each in rolls if each.kind == rolls[0].kind and each.outcome]
    if tests and tests[0].kind == "save":
        # Not those that the damage then forced, to keep concentrating or to stay up.
        tests = [each for each in tests if (each.what, each.dc) == (tests[0].what, tests[0].dc)]
    dealt = sum(each.amount for each in hurt if each.who != actor or not tests)
    amount = f" for {dealt}" if hurt else ""
    if tests and tests[0].kind == "attack":
        hits = [each.outcome for each in tests if each.outcome != "miss"]
        if not hits:
            return f"Miss{amount}", "bad"
        word = "crit" if "crit" in hits else "hit"
        return f"{len(hits)} of {len(tests)} hit{amount}" if tests[1:] else f"{word}{amount}", _COLOURS[word]
    if tests[1:] and tests[0].kind == "contest":
        return " vs ".join(str(each.total or each.outcome) for each in tests[:2]), "accent"
    amount = f" - takes {dealt}" if hurt else ""
    if tests[1:]:
        return f"{sum(each.outcome == 'failure' for each in tests)} of {len(tests)} fail", "accent"
    if tests:
        passed = "Saves" if tests[0].kind == "save" else "Success"
        return (f"{passed}{amount}", "good") if tests[0].outcome == "success" else (f"Fails{amount}", "bad")
    if hurt:
        return f"{dealt} damage", "accent"
    if healed := [each.amount for each in changes if each.cause == "healing"]:
        return f"Heals {sum(healed)}", "good"
    return " vs ".join(str(each.total) for each in rolls[:2] if each.total is not None), "accent"


def _fate(
    before: Creature, now: Creature, rolls: Sequence[Rolled], events: Sequence[Event], names: int
) -> Line:
    """`Ogre  18 hit  -12  59 → 47/59 HP  prone`."""
    own = [each for each in rolls if (each.target if each.kind == "attack" else each.who) == now.id]
    changes = [e for e in events if isinstance(e, HealthSet) and e.who == now.id and e.cause != "other"]
    change = sum(each.amount if each.cause == "healing" else -each.amount for each in changes)
    gained = [vitals.words(name) for name in now.readout.conditions if name not in before.readout.conditions]
    hp: Line = [(f"{change:+} HP", "bold good" if change > 0 else "bold bad")] if changes else []
    if changes and not change:
        hp = [("no change to HP", "muted")]
    elif changes and now.health.hp is not None:
        hp += [(f"  {before.health.hp} → ", "muted"), (vitals.hp_text(now), "bold")]
    return joined(
        [
            [vitals.SIDE_MARKS[now.label.side], (f" {fit(now.name, names)}", "bold")],
            joined((_roll(each, own) for each in own), (", ", "muted")),
            hp,
            vitals.status_tag(now.health, now.label.death_saves),
            [(", ".join(gained), "warn")] if gained and now.health.status == "up" else [],
            [(f"no longer {before.form.name}", "secondary")] if before.form and not now.form else [],
            [("concentration ends", "secondary")] if before.concentration and not now.concentration else [],
        ]
    )


def _roll(roll: Rolled, own: Sequence[Rolled]) -> Line:
    """A roll that the first one led to is named, as in `9 failure, Con save 19 success`."""
    alone, first = not own[1:], own[0]
    follows = roll.kind != "attack" and (roll.kind, roll.what) != (first.kind, first.what)
    named = f"{vitals.words(roll.what or roll.kind).capitalize()} " if follows else ""
    total = "" if roll.total is None else f"{roll.total:>2} " if alone else f"{roll.total} "
    # In a contest, the number to meet is not one that anybody rolled.
    against = f"vs {roll.dc} " if alone and total and roll.dc is not None and roll.kind != "contest" else ""
    return [
        (named, "muted"),
        (total, ""),
        (against, "muted"),
        (roll.outcome or "", _COLOURS.get(roll.outcome or "", "")),
    ]
