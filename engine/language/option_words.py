"""Reads the options that any roll may carry."""

from itertools import takewhile
from typing import TYPE_CHECKING

from engine.dice import parse_dice
from engine.language import matching, values
from engine.language.feature_words import read_feature
from engine.language.words import Word
from engine.record.action import Cost
from engine.record.state import State
from engine.resolve.core.options import REACTIONS, SHARES, Options
from engine.resolve.core.sight import NO_COVER, TOTAL_COVER
from engine.rules.schema import Rules
from engine.text import slug

if TYPE_CHECKING:
    from engine.language.args import Args

_COSTS: tuple[Cost, ...] = ("free", "bonus-action", "reaction")
_FLAGS = ("adv", "dis", "near", "far", "ranged", "thrown", "unhurried", "group", *_COSTS, *REACTIONS)
_KEYS = ("bonus=", "distance=", "keep=", "ignore=", "adv=", "dis=", *(f"{share}=" for share in SHARES))
_LONGEST_NAME = 8
_LONG_FORMS = {"advantage": "adv", "disadvantage": "dis", "pack": "ally-near", "bonus": "bonus-action"}

OPTION_HELP = {
    "adv  dis": "A source of advantage or disadvantage. `adv=2` is two; `adv=WHO` is one creature's",
    "bonus=1d4": "Added to the d20",
    "cover=half": "Also `three-quarters`, `total` or `none`. `cover=WHO:half` is for one target",
    "near  far": "Adjacent, or not. Without a map, a melee attacker is adjacent and a ranged one is not",
    "distance=N": "How far apart they are, without a map",
    "ranged  thrown": "Throw a weapon that could also strike",
    "two-handed  magical  silvered": "And other circumstances, such as `long-range` and `dialogue`",
    "keen=1  defensive=1  battering=1": "Properties: a wider critical range, more Block, less of a foe's",
    "ignore=NAME": "Switch off a modifier, by the name that the log gives it. `apply=NAME` switches it back",
    "full=WHO  half=WHO": "Overrule a result. Also `quarter=` and `none=`; `rolled=` undoes it",
    "block  dodge  opp": "Take that reaction. `block=WHO` says whose",
    "FEATURE": "Use a feature or a reaction spell, by any word of its name. `=WHO` says whose, `=2` the slot",
    "free  bonus-action  reaction": "What it costs, if not the usual",
    "keep=N": "The die that counts, where the roller may choose",
    "group  unhurried": "A group check; a check that takes the passive score if that is higher",
}


def cover_names(rules: Rules) -> list[str]:
    return [*rules.cover, TOTAL_COVER, NO_COVER]


def option_names(rules: Rules) -> list[str]:
    return [
        *_FLAGS,
        *rules.reactions,
        *(f"cover={name}" for name in cover_names(rules)),
        *rules.circumstances,
        *_KEYS,
    ]


def read_option(args: "Args", word: Word) -> bool:
    """Note the word in the options if it is one, and say whether it was."""
    options, state, rules = args.options, args.state, args.rules
    if word.key:
        value = _whole_name(args, word) if word.key in ("ignore", "apply") else word.value
        return _read_keyed(word.key, value, options, state, rules) or read_feature(args, word)
    name = _LONG_FORMS.get(word.plain, word.plain)
    if name in ("adv", "dis"):
        (options.advantage if name == "adv" else options.disadvantage).append(None)
    elif name in ("near", "far"):
        options.adjacent = name == "near"
    elif name in ("ranged", "thrown"):
        options.thrown = True
    elif name in ("unhurried", "group"):
        setattr(options, name, True)
    elif name in rules.circumstances:
        options.facts.add(name)
    elif costs := [cost for cost in _COSTS if cost == name]:
        options.cost = costs[0]
    else:
        return read_feature(args, word)
    return True


def _whole_name(args: "Args", word: Word) -> str:
    """The log shows a name with its spaces, so `ignore=Sneak Attack` takes the words that finish one."""
    known = {*args.rules.circumstances, *args.rules.properties}
    known.update(name for profile in args.profiles for name in profile.sources())
    known |= {f"target-{name}" for name in known}
    following = list(takewhile(lambda each: not each.key, args.words[args.at + 1 : args.at + _LONGEST_NAME]))
    for count in range(len(following), 0, -1):
        value = " ".join([word.value, *(each.text for each in following[:count])])
        names = [slug(each) for each in values.items(value)[len(values.items(word.value)) - 1 :]]
        if names and known.issuperset(names) and slug(word.value.rpartition(",")[2]) not in known:
            args.at += count
            return value
    return word.value


def _read_keyed(key: str, value: str, options: Options, state: State, rules: Rules) -> bool:
    if key in ("adv", "dis"):
        sources = options.advantage if key == "adv" else options.disadvantage
        sources += (
            [None] * values.number(value, key, 0, 20)
            if values.is_number(value)
            else matching.each_creature(state, value)
        )
    elif shares := [share for share in SHARES if share == key]:
        options.shares.update(dict.fromkeys(matching.each_creature(state, value), shares[0]))
    elif key == "rolled":
        for who in matching.each_creature(state, value):
            options.shares.pop(who, None)
    elif key == "bonus":
        options.bonuses.append(str(parse_dice(value)))
    elif key == "cover":
        whom, _, degree = value.rpartition(":")
        name = matching.require(degree, cover_names(rules), "cover")
        if not whom:
            options.cover.clear()
        options.cover.update(
            dict.fromkeys(matching.each_creature(state, whom), name) if whom else {None: name}
        )
    elif key == "ignore":
        options.ignore.update(map(slug, values.items(value)))
    elif key == "apply":
        options.ignore.difference_update(map(slug, values.items(value)))
    elif key == "distance":
        options.distance = values.feet(value, "The distance", state.unit)
    elif key == "keep":
        options.keep = values.number(value, "The die to keep", 1, 100)
    else:
        return False
    return True
