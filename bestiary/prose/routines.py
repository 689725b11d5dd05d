"""Multiattack, and any other action that is made of a creature's other actions."""

import re
from collections.abc import Iterable, Sequence
from itertools import combinations, combinations_with_replacement, islice, product

from bestiary.prose.wording import NUMBER_WORDS, pattern, sentences
from engine.dice import parse_dice
from engine.record.action import Action

Routine = tuple[str, ...]

# A menu longer than this helps nobody, and "any combination" of many attacks has no useful end.
MAX_ROUTINES = 24
_COUNTS = {**NUMBER_WORDS, "a": 1, "an": 1, **{str(number): number for number in range(1, 13)}}
_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_VERB = pattern(r"\b(?:makes?|uses?|attacks(?= (?:twice|once|with|\w+ times)))\b")
_TOTAL = pattern(r"\b\w+ (?:melee |ranged |weapon ){0,2}attacks ?(?::|--|—|, (?=(?:one|two|three) with))")
_OPTIONAL = pattern(
    r"(?:,? and,? |^(?:(?!makes)[\w -]){1,40}? )(?:if it can, uses|can (?:also )?use"
    r"|uses(?=[^,.]{1,80} if (?:it can|available)))"
    r" (?P<what>.+?)(?=,? and (?:then )?makes|\.?$)"
)
_SWAPS = (
    pattern(r"\b(?:use|make) (?P<new>.+?) (?:in place|instead) of (?P<old>.+)"),
    pattern(r"(?P<old>each) of which it can replace with (?P<new>.+)"),
    pattern(r"\breplace (?P<old>.+?) with (?P<new>.+)"),
)
_ONLY_ONE = pattern(r",? only one of which can be (?P<what>.+)")
_OTHERWISE = pattern(r"or\b|alternatively|in \w+ form")
_ASIDES = pattern(r"casts (?:one|a) \w+|(?:to cast|against|(?<=attacks) if) .*")
_ENCHANTED = re.compile(r",? ?\+\d\b")
_ANY_WEAPON = pattern(r"attacks (\w+ times|twice) with (?:an? (melee |ranged )?weapon|one of \w+ weapons)")
_OF_A_KIND = pattern(r"\b(\w+) (melee|ranged) (?:weapon )?attacks")
ROLLED = pattern(r"makes (1d[2-8]) ")
# Words that add nothing once a sentence's counts and names have been read.
_FILLER = """the it its his her their they he she with and or either to of in then can also using make makes
use uses attack attacks melee ranged weapon other any combination alternatively replace place instead each
which only be those times if available"""
_PLAIN = {*_FILLER.split(), *_COUNTS, *_TIMES}


class Repertoire:
    """The actions that a routine may name, found in prose however it declines or shortens them."""

    def __init__(self, actions: Iterable[Action]) -> None:
        self._actions = {action.name: action for action in actions}
        self._names: dict[tuple[str, ...], str] = {}
        for name in self._actions:
            self._names.setdefault(
                tuple(map(_stem, _words(_ENCHANTED.sub("", name.partition(" (")[0])))), name
            )
        for words, name in list(self._names.items()):
            if words and words[-1] not in _PLAIN:
                self._names.setdefault(words[-1:], name)

    def is_attack(self, name: str) -> bool:
        return name in self._actions and self._actions[name].attack is not None

    def attacks(self, kind: str) -> list[str]:
        """The unlimited attacks that are `melee` or `ranged`, or all of them."""
        return [
            name
            for name, action in self._actions.items()
            if action.attack
            and not action.limit
            and (kind != "melee" or action.attack.reach is not None)
            and (kind != "ranged" or action.attack.range is not None)
        ]

    def tokens(self, text: str) -> list[str]:
        """Lower-case words, with each action's name as one token that starts with `@`."""
        words, tokens, at = _words(text), [], 0
        stems = [_stem(word) for word in words]
        while at < len(words):
            keys = (tuple(stems[at : at + length]) for length in range(5, 0, -1))
            key = next((key for key in keys if key in self._names), None)
            tokens.append(f"@{self._names[key]}" if key else words[at])
            at += len(key) if key else 1
        return tokens

    def named(self, text: str) -> list[str]:
        return [token[1:] for token in self.tokens(text) if token.startswith("@")]


def read_routines(text: str, known: Repertoire) -> tuple[tuple[Routine, ...], list[str]]:
    """The routines that `text` allows, the usual one first, and the sentences the GM must still read."""
    routines: list[Routine] = []
    opening: list[str] = []
    unread = []
    for sentence in sentences(text):
        before = (list(routines), opening)
        main, optional = sentence, None
        swap = next((found for each in _SWAPS if (found := each.search(sentence))), None)
        if swap:
            main = "" if routines else re.split(r",|\bcan\b", sentence)[0]
        elif optional := _OPTIONAL.search(sentence):
            main = sentence[: optional.start()] + sentence[optional.end() :]
        adds_to_last = bool(routines) and not _OTHERWISE.match(sentence)
        if optional and routines and not adds_to_last:
            main, optional = sentence, None
        stated = _stated(main, known)
        if adds_to_last and re.search(r"\b(?:also|then|can make)\b|^If .*\bhits?\b", sentence):
            longer = [old + new for old in routines for new in stated]
            usual = all(known.is_attack(name) for new in stated for name in new)
            routines = longer + routines if usual else routines + longer
        else:
            routines += stated
        if swap:
            routines += _swapped(routines, swap["old"], known.named(swap["new"]), known)
        elif optional and routines and not (optional.start() == 0 and not adds_to_last):
            routines += [(*old, new) for old in routines for new in known.named(optional["what"])]
        elif optional:
            opening = known.named(optional["what"])
        routines = list(dict.fromkeys(routines))[:MAX_ROUTINES]
        if before == (routines, opening) or not _is_plain(sentence, known):
            unread.append(sentence)
    routines += [(first, *rest) for first in opening for rest in routines or [()]]
    return tuple(routines[:MAX_ROUTINES]), unread


def thrown_routines(text: str, routines: Sequence[Routine], known: Repertoire) -> tuple[Routine, ...]:
    """Those that are only allowed as "two ranged attacks", though their weapons also serve in melee."""
    counts = [(_COUNTS.get(count.lower()), kind.lower()) for count, kind in _OF_A_KIND.findall(text)]
    lengths = {count for count, kind in counts if kind == "ranged" and (count, "melee") not in counts}
    either = set(known.attacks("melee")).intersection(known.attacks("ranged"))
    return tuple(each for each in routines if len(each) in lengths and either.issuperset(each))


def _words(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.lower())


def _stem(word: str) -> str:
    return {"hooves": "hoof", "knives": "knife"}.get(word) or re.sub(
        r"(?<=[cs]h)es$|(?<=\w\w[^s])s$", "", word
    )


def _is_plain(sentence: str, known: Repertoire) -> bool:
    verb = re.search(r"\b(?:makes?|uses?|can)\b", sentence)
    if (
        not verb
        or re.match(r"(?:if|when|while|in|immediately)\b", sentence, re.IGNORECASE)
        or "move" in sentence
    ):
        return False
    return all(token in _PLAIN or token[0] == "@" for token in known.tokens(sentence[verb.start() :]))


def _stated(sentence: str, known: Repertoire) -> list[Routine]:
    """The routines of one sentence such as "makes two claw attacks and one bite, or two with its bow"."""
    sentence = _ANY_WEAPON.sub(_as_a_count, _ENCHANTED.sub("", sentence))
    verb = _VERB.search(sentence)
    if not verb or re.search(r"(?:n't|not) $", sentence[: verb.start()]) or "a number of" in sentence:
        return []
    if rolled := ROLLED.search(sentence):
        counts = range(parse_dice(rolled[1]).sides[0], 0, -1)
        return [(name,) * count for name in known.named(sentence[rolled.end() :])[:1] for count in counts]
    text = _ASIDES.sub("", _TOTAL.sub(" ", sentence[verb.start() :]))
    text = re.sub(r"(using [\w ,']{1,80}) and (?=[\w ']{1,40} in any combination)", r"\1 or ", text)
    if only := _ONLY_ONE.search(text):
        rare = known.named(only["what"])
        usual = [each for each in _stated(text[: only.start()], known) if not set(each) & set(rare)]
        return usual + [(*each[1:], name) for each in usual for name in rare]
    routines: list[Routine] = []
    for alternative in _alternatives(known.tokens(text)):
        choices = [_choices(group, text, known) for group in _groups(alternative)]
        if choices:
            routines += (sum(parts, ()) for parts in islice(product(*choices), MAX_ROUTINES))
    return routines


def _as_a_count(found: re.Match[str]) -> str:
    """Rewords `attacks twice with a melee weapon` as `makes 2 melee attacks`."""
    return f"makes {_TIMES.get(found[1]) or found[1].split()[0]} {found[2] or ''}attacks"


def _alternatives(tokens: Sequence[str]) -> list[list[str]]:
    """Split at each "or" that starts afresh with a count or a verb. Others only join names."""
    alternatives: list[list[str]] = [[]]
    for token, after in zip(tokens, [*tokens[1:], ""], strict=False):
        if token == "or" and (after in _COUNTS or after in ("it", "the", "make", "makes", "use", "uses")):
            alternatives.append([])
        else:
            alternatives[-1].append(token)
    return alternatives


def _groups(tokens: Sequence[str]) -> list[list[str]]:
    """Split into runs that each start with a count: `two with its claws`, `one @Reel`."""
    groups: list[list[str]] = []
    joined = False
    for token, after in zip(tokens, [*tokens[1:], ""], strict=False):
        if groups and (token in _TIMES or (token in _COUNTS and after == "times")):
            groups[-1][0] = str(_TIMES.get(token) or _COUNTS[token])
        elif token in _COUNTS and not (groups and {"each", "different"} & {groups[-1][-1], after}):
            groups.append([token])
        elif token[0] == "@" and (not groups or joined):
            groups.append(["one", token])
        elif groups:
            groups[-1].append(token)
        elif token == "attacks" and (after in _TIMES or after in _COUNTS):
            groups.append(["one", token])
        joined = token in ("and", "uses", "use") or (
            joined and token in ("its", "his", "her", "their", "the")
        )
    return groups


def _choices(group: Sequence[str], text: str, known: Repertoire) -> list[Routine]:
    """The ways to make one group's attacks. There are none if it names something the creature lacks."""
    count = _COUNTS[group[0]]
    names = list(dict.fromkeys(token[1:] for token in group if token[0] == "@"))
    if names and "either" not in text:
        mixed = islice(combinations_with_replacement(names, count), MAX_ROUTINES)
        return sorted(mixed, key=lambda routine: len(set(routine)))
    if not names:
        kind = next((word for word in group[1:] if word not in ("melee", "ranged", "weapon")), "")
        if kind not in ("attack", "attacks") or ("with" in group and "different" not in group):
            return []
        names = known.attacks(group[1])
    if "different" in group:
        return list(islice(combinations(names, count), MAX_ROUTINES))
    return [(name,) * count for name in names]


def _swapped(routines: Sequence[Routine], old: str, new: Sequence[str], known: Repertoire) -> list[Routine]:
    """The routines with what `old` describes ("its two claw attacks", "any attack") given up for `new`."""
    words, names = _words(old), known.named(old)
    given_up = next((_COUNTS[word] for word in words if word in _COUNTS), 1)
    repeatable = "any" in words or "each" in words
    found: dict[Routine, Routine] = {tuple(sorted(each)): each for each in routines}
    waiting = list(routines)
    while waiting and len(found) < MAX_ROUTINES:
        routine = waiting.pop(0)
        places = [
            place
            for place, name in reversed(list(enumerate(routine)))
            if name not in new and (name in names if names else known.is_attack(name))
        ]
        for dropped, name in product(islice(combinations(places, given_up), MAX_ROUTINES), new):
            made = (*(each for place, each in enumerate(routine) if place not in dropped), name)
            if found.setdefault(tuple(sorted(made)), made) is made and repeatable:
                waiting.append(made)
    return list(found.values())
