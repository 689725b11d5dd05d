"""A prompt that offers features: each with its key and what it would do, and the keys that make a habit."""

from engine.play import early_dice
from engine.record.state import State
from engine.resolve.core import passing
from engine.resolve.core.prompts import NONE, Prompt, Way
from engine.text import listed, quote, title_of
from screens.widgets import guide
from screens.widgets.guide import Chip, key_chip
from screens.widgets.spans import Line, width_of, wrap

_NEVER = "-"
_HABITS = {"+": "always", _NEVER: "never"}
_ALL_TURN, _ONLY_BIG = ".", "<"
# What an offer would do comes last, so a long row is wrapped to the narrowest screen while there is room.
_WIDTH, _MOST_WRAPPED = 79, 4


def further_keys(prompt: Prompt, state: State) -> dict[str, str]:
    """Each key beside the listed answers, with the line that it enters. Most are for one offer alone."""
    lasting = {_ALL_TURN: passing.NOT_THIS_TURN} if passing.NOT_THIS_TURN in prompt.also else {}
    owners, names = dict.fromkeys(e.who for e in prompt.offers), {e.name for e in prompt.offers}
    if not owners or not owners.keys() <= state.creatures.keys():
        return lasting
    who = ",".join(quote(state.creatures[each].name) for each in owners)
    is_small = len(names) == 1 and all(each.small for each in prompt.offers)
    big = {_ONLY_BIG: f"set {who} reactions={names.pop()}:big"} if is_small else {}
    if len(owners) > 1:
        return lasting | big
    offer, *others = prompt.offers
    if others:
        never = ",".join(f"{each.name}:never" for each in prompt.offers)
        return lasting | {_NEVER: f"set {who} reactions={never}"}
    slots = {str(n): f"amend {offer.name}={who} {offer.name}={n}" for n in offer.higher_slots}
    habits = {key: f"set {who} reactions={offer.name}:{habit}" for key, habit in _HABITS.items()}
    ways = {str(n): way.answer for n, way in enumerate(offer.ways[:9], 1)}
    return slots | ways | lasting | big | habits


def shown(prompt: Prompt, state: State) -> tuple[Line, list[Chip], list[Chip]]:
    """The question, a row for each of several offers, and the other answers."""
    *answers, cancel = guide.answers(prompt, "")
    count = min(len(prompt.offers), 9)
    keys = further_keys(prompt, state)
    labels = {_ALL_TURN: passing.NOT_THIS_TURN, _ONLY_BIG: "not for small things"}
    narrower = [key_chip(key, label, keys[key]) for key, label in labels.items() if key in keys]
    if count == 1:
        [offer] = prompt.offers
        levels = [str(level) for level in offer.higher_slots if str(level) in keys]
        slots = [key_chip(key, "higher slot" if key == levels[-1] else "", keys[key]) for key in levels]
        habits = [key_chip(key, habit, keys[key]) for key, habit in _HABITS.items() if key in keys]
        chips = [*answers, *slots, *narrower, *habits]
        if sum(width_of(each.line) + 2 for each in (*chips, cancel)) - 2 > _WIDTH:
            cancel = key_chip("Esc", "drop", cancel.value)
        ways = [_way_row(str(n), way) for n, way in enumerate(offer.ways[:9], 1)]
        riders = listed(
            dict.fromkeys(title_of(way.name) for way in offer.ways if way.name != offer.name), "or"
        )
        question = [*guide.question(prompt), (f" With {riders}:" if riders else "", "")]
        return question, _wrapped(ways), [*chips, cancel]
    owner = state.creatures.get(prompt.who or 0)
    question = [("? ", "bold accent"), (f"{owner.name}: use which?" if owner else "Use which?", "bold")]
    rows = [_row(chip, offer.outlook) for chip, offer in zip(answers[:count], prompt.offers, strict=False)]
    never = [key_chip(_NEVER, "never these", keys[_NEVER])] if _NEVER in keys else []
    return question, _wrapped(rows), [*answers[count:], *narrower, *never, cancel]


def _wrapped(rows: list[Chip]) -> list[Chip]:
    if len(rows) > _MOST_WRAPPED:
        return rows
    return [row._replace(line=line) for row in rows for line in wrap(row.line, _WIDTH, indent=4)]


def early_die(early: "early_dice.EarlyDie", typed: str) -> Chip:
    """What Enter would do with a number."""
    verb = "declines" if early.choice == NONE else "takes"
    return key_chip("Enter", f"{verb} the offer, with {typed} for {early.roll.formula}", typed)


def _way_row(key: str, way: Way) -> Chip:
    return _row(key_chip(key, way.pick or title_of(way.name), way.answer), way.outlook)


def _row(answer: Chip, told: str) -> Chip:
    outlook: Line = [(": ", ""), (told, "accent")] if told else []
    return answer._replace(line=[("  ", ""), *answer.line, *outlook])
