"""A prompt that offers features: each with its key and what it would do, and the keys that make a habit."""

from engine.play.early_dice import EarlyDie
from engine.record.state import State
from engine.resolve.core.offers import NONE
from engine.resolve.core.prompts import Offer, Prompt
from engine.text import quote
from screens.widgets import guide
from screens.widgets.guide import Chip, key_chip
from screens.widgets.spans import Line, wrap

_HABITS = {"+": "always", "-": "never"}
# What an offer would do comes last, so a long row is wrapped to the narrowest screen while there is room.
_WIDTH, _MOST_WRAPPED = 79, 4


def further_keys(prompt: Prompt, state: State) -> dict[str, str]:
    """For one offer alone: each key beside yes and no, with the line that it enters."""
    if len(prompt.offers) != 1 or prompt.offers[0].who not in state.creatures:
        return {}
    [offer] = prompt.offers
    who = quote(state.creatures[offer.who].name)
    slots = {str(n): f"amend {offer.name}={who} {offer.name}={n}" for n in offer.higher_slots}
    habits = {key: f"set {who} reactions={offer.name}:{habit}" for key, habit in _HABITS.items()}
    return slots | habits


def shown(prompt: Prompt, state: State) -> tuple[Line, list[Chip], list[Chip]]:
    """The question, a row for each of several offers, and the other answers."""
    *answers, cancel = guide.answers(prompt, "")
    count = min(len(prompt.offers), 9)
    if count == 1:
        keys = further_keys(prompt, state)
        levels = [key for key in keys if key not in _HABITS]
        slots = [key_chip(key, "higher slot" if key == levels[-1] else "", keys[key]) for key in levels]
        habits = [key_chip(key, habit, keys[key]) for key, habit in _HABITS.items() if key in keys]
        return guide.question(prompt), [], [*answers, *slots, *habits, cancel]
    owner = state.creatures.get(prompt.who or 0)
    question = [("? ", "bold accent"), (f"{owner.name}: use which?" if owner else "Use which?", "bold")]
    rows = [_row(chip, offer) for chip, offer in zip(answers[:count], prompt.offers, strict=False)]
    if count <= _MOST_WRAPPED:
        rows = [row._replace(line=line) for row in rows for line in wrap(row.line, _WIDTH, indent=4)]
    return question, rows, [*answers[count:], cancel]


def early_die(early: EarlyDie, typed: str) -> Chip:
    """What Enter would do with a number."""
    verb = "declines" if early.choice == NONE else "takes"
    return key_chip("Enter", f"{verb} the offer, with {typed} for {early.roll.formula}", typed)


def _row(answer: Chip, offer: Offer) -> Chip:
    outlook: Line = [(": ", ""), (offer.outlook, "accent")] if offer.outlook else []
    return answer._replace(line=[("  ", ""), *answer.line, *outlook])
