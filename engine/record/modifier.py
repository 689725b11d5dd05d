"""A modifier: what a feature changes for as long as it is had, as a selector, an effect and its facts."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.record.base import Record

Selector = Literal[
    "attack", "attacked", "save", "check", "checked", "initiative", "damage", "damaged", "dropped",
    "healing", "temp-hp", "condition", "ac", "speed", "max-hp", "save-dc", "block", "reach", "cover",
    "action", "bonus-action", "reaction", "opportunity", "legendary", "turn-start", "turn-end",
    "damage-dice", "healing-dice",
    "healing-given", "approach", "group", "first-cost", "forced-dc",
    "weapon", "jump-feet", "hindrance", "second-turn", "benefit", "walk",
    "darkvision", "blindsight", "truesight", "see-invisible", "see-in-darkness",
    "flyby", "hover", "obscured", "darkened", "outlined", "bright-light", "dim-light",
    "fly", "swim", "climb", "jump", "movement", "both-actions", "most-attacks", "spare-action",
]  # fmt: skip
Verb = Literal[
    "advantage", "disadvantage", "add", "fail", "critical", "critical-range", "die-step", "pierce-block",
    "resist", "immune", "vulnerable", "halve", "halve-up", "double", "set", "at-least", "base", "damage",
    "heal", "save", "remind", "warn", "maximise", "succeed", "walking", "ability",
    "more-dice", "reroll", "die", "finesse", "magical", "no-advantage", "least-face", "least-total", "ignore",
    "either-type", "overcome", "mastery", "strength",
]  # fmt: skip


class Modifier(Record, frozen=True, cache_hash=True):
    """`value` is a number, in feet for a distance, or a formula. `scaled` multiplies it by the condition's
    level or the property's number. Every fact in `when` must hold: `a|b` is either, and `not a|b` neither.
    """

    on: Selector | tuple[Selector, ...]
    effect: Verb
    value: Annotated[int, Meta(ge=-1_000_000, le=1_000_000)] | str = 0
    scaled: bool = False
    when: tuple[str, ...] = ()
    from_level: int = 1
    type: str = ""
    text: str = ""

    @property
    def selectors(self) -> tuple[Selector, ...]:
        return (self.on,) if isinstance(self.on, str) else self.on
