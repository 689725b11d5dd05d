"""Finding what a few typed letters mean: an exact name wins, then a unique prefix."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence

from engine.errors import Refusal, did_you_mean
from engine.record.creature import Creature
from engine.record.state import State
from engine.text import listed, slug, unnumbered

GROUPS = ("party", "foes", "all")
FEWEST_LETTERS = 4
"""A word that comes with no verb to say what it is must be so long to be taken for part of a name."""
_SHOWN_CANDIDATES = 8
_LOOSE_LETTERS = 3
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"), ("i", "us"), ("es", "s"))


def key_of(text: str) -> str:
    return slug(text).replace("armour", "armor").replace("defence", "defense")


def exact(text: str, names: Iterable[str]) -> str | None:
    """Two names may differ only in punctuation, and then the one spelled so wins."""
    names, key = list(names), key_of(text)
    return text if text in names else next((name for name in names if key_of(name) == key), None)


def starting(text: str, names: Iterable[str]) -> list[str]:
    key = key_of(text)
    return list(dict.fromkeys(name for name in names if key and key_of(name).startswith(key)))


def containing(text: str, names: Iterable[str]) -> list[str]:
    """Names with a later word that starts so, as `cross` finds Light crossbow."""
    key = key_of(text)
    return list(dict.fromkeys(name for name in names if len(key) > 2 and f"-{key}" in key_of(name)))


def ambiguous(text: str, candidates: Sequence[str]) -> Refusal:
    shown = [*candidates[:_SHOWN_CANDIDATES], *(["others"] if candidates[_SHOWN_CANDIDATES:] else [])]
    return Refusal(f'"{text}" could be {listed(shown, "or")}.')


def find(text: str, names: Iterable[str]) -> str | None:
    """The one name that `text` is or begins. Refuses if it begins several."""
    names = list(names)
    if name := exact(text, names):
        return name
    matches = starting(text, names)
    if len(matches) > 1:
        raise ambiguous(text, matches)
    return matches[0] if matches else None


def require(text: str, names: Iterable[str], what: str) -> str:
    names = list(names)
    if name := find(text, names):
        return name
    raise unknown(text, names, what)


def unknown(text: str, names: Sequence[str], what: str) -> Refusal:
    few = 0 < len(names) <= _SHOWN_CANDIDATES
    hint = did_you_mean(text, names) or (f" Choose {listed(names, 'or')}." if few else "")
    return Refusal(f'There is no {what} "{text[:40]}".{hint}')


def fold(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


def _unaccented(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))


def singulars(name: str) -> Iterator[str]:
    """In `swarms of rats` it is the first word that is plural."""
    head, of, tail = name.casefold().partition(" of ")
    for plural, singular in _ENDINGS:
        if head.endswith(plural):
            yield head.removesuffix(plural) + singular + of + tail


def creatures_named(state: State, text: str, the_dead_too: bool = False) -> list[int] | None:
    """Who one name, prefix, `g1`, `g1-4` or group means. None if it means nobody."""
    everyone, wanted = list(state.creatures.values()), fold(text)
    if found := [creature.id for creature in everyone if creature.name.casefold() == wanted]:
        return found[:1]
    if wanted in GROUPS:
        members = [
            c
            for c in state.fighters
            if wanted in ("all", c.label.side) and (the_dead_too or not c.out_of_play)
        ]
        if not members:
            raise Refusal(f'Nobody is in "{wanted}".')
        return [creature.id for creature in members]
    if found := _numbered(everyone, wanted):
        return found
    matches = [creature for creature in everyone if creature.name.casefold().startswith(wanted)]
    if not matches:
        matches = _loosely(everyone, _unaccented(wanted))
        matches = matches if the_dead_too else _by_their_noun(matches, wanted)
    if not wanted or not matches:
        return _of_a_kind(state, wanted, the_dead_too)
    here = [creature for creature in matches if the_dead_too or not creature.awaited]
    if len(here) == 1:
        return [here[0].id]
    if len(matches) > 1:
        raise ambiguous(text, [creature.name for creature in matches])
    return [matches[0].id]


def _of_a_kind(state: State, plural: str, the_dead_too: bool) -> list[int] | None:
    """`goblins` is every Goblin, and no Goblin Boss. With no plain Goblin, it is all who have that word."""
    kinds = set(singulars(plural))
    if not kinds:
        return None
    kin = [each for each in state.fighters if unnumbered(each.name.casefold()) in kinds]
    kin = kin or [each for each in state.fighters if _has_a_word(each, kinds)]
    members = [each.id for each in kin if the_dead_too or not each.out_of_play]
    if kin and not members:
        raise Refusal(f"None of the {plural} is in play.")
    return members or None


def _has_a_word(creature: Creature, words: set[str]) -> bool:
    """A character called Wolf Brother is none of the wolves."""
    name = f" {creature.name.casefold()} "
    is_a_monster = not (creature.sheet.player or creature.lair)
    return is_a_monster and any(len(word) >= _LOOSE_LETTERS and f" {word} " in name for word in words)


def _loosely(everyone: list[Creature], wanted: str) -> list[Creature]:
    """Without accents; or by a later word, the initials or the ending: `dragon`, `ard`, `horse`."""
    names = [(creature, _unaccented(creature.name)) for creature in everyone]
    found = [creature for creature, name in names if name.startswith(wanted)]
    if found or len(wanted) < _LOOSE_LETTERS:
        return found
    return [
        creature
        for creature, name in names
        if f" {wanted}" in name
        or wanted == "".join(word[0] for word in name.split())
        or (len(wanted) > _LOOSE_LETTERS and name.endswith(wanted))
    ]


def _by_their_noun(matches: list[Creature], wanted: str) -> list[Creature]:
    """`dragon` is the Green Dragon and not a Green Dragon Wyrmling, unless only that has arrived."""
    ending = [each for each in matches if unnumbered(each.name.casefold()).endswith(f" {wanted}")]
    return ending if any(not each.awaited for each in ending) else matches


def _numbered(everyone: list[Creature], wanted: str) -> list[int]:
    """`g1` or `g1-4`. So do initials and a later word: `gs2` and `spi2` are Giant Spider 2."""
    short = re.fullmatch(r"(.*?[^0-9 -]) ?([0-9]{1,4})(?:-([0-9]{1,4}))?", wanted)
    if short is None:
        return []
    prefix, first, last = short[1], int(short[2]), int(short[3] or short[2])
    families: dict[str, dict[int, Creature]] = {}
    for creature in everyone:
        if label := re.fullmatch(r"(.+) ([0-9]{1,4})", creature.name.casefold()):
            families.setdefault(label[1], {})[int(label[2])] = creature
    for creature in everyone:
        # A namesake makes the first of its kind number 1, though it keeps its plain name.
        families.get(creature.name.casefold(), {}).setdefault(1, creature)
    chosen = {stem: [f[n] for n in sorted(f) if first <= n <= last] for stem, f in families.items()}
    stems = [stem for stem in chosen if chosen[stem]]
    stems = (
        [stem for stem in stems if stem == prefix]
        or [stem for stem in stems if stem.startswith(prefix)]
        or [stem for stem in stems if "".join(word[0] for word in stem.split()) == prefix]
        or [stem for stem in stems if len(prefix) >= _LOOSE_LETTERS and f" {prefix}" in stem]
    )
    if len(stems) > 1:
        raise ambiguous(wanted, [chosen[stem][0].name for stem in stems])
    return [creature.id for stem in stems for creature in chosen[stem]]


def with_stems(state: State, parts: Sequence[str]) -> list[str]:
    """`z2,5,7` is `z2,z5,z7`."""
    found, stem = [], ""
    for part in parts:
        is_bare = stem and re.fullmatch(r"[0-9]+(-[0-9]+)?", part)
        if is_bare and all(each.name != part for each in state.creatures.values()):
            part = stem + part
        numbered = re.fullmatch(r"(.*?[^0-9 -] ?)[0-9]+(-[0-9]+)?", part)
        stem = numbered[1] if numbered else ""
        found.append(part)
    return found


def surely_named(state: State, text: str) -> list[int]:
    """Nobody, if the words are ambiguous or name no creature."""
    try:
        return (creatures_named(state, text) or []) if text else []
    except Refusal:
        return []


def creatures_required(state: State, text: str) -> list[int]:
    found = creatures_named(state, text)
    if found is None:
        raise nobody(state, text)
    return found


def one_creature(state: State, text: str) -> int:
    found = creatures_required(state, text)
    if len(found) > 1:
        raise Refusal(f'"{text}" is {len(found)} creatures, and one is needed.')
    return found[0]


def nobody(state: State, text: str) -> Refusal:
    names = [creature.name for creature in state.creatures.values()]
    return Refusal(f'Nobody here is called "{text[:40]}".{did_you_mean(text, names)}')


def each_creature(state: State, text: str) -> list[int]:
    whole = creatures_named(state, text) if "," in text else None
    names = with_stems(state, text.split(","))
    return whole or [who for name in names for who in creatures_required(state, name)]


def monsters_called(name: str, names: Sequence[str], is_built_in: Callable[[str], bool]) -> list[str]:
    """A prefix means Goblin, and not also an imported Goblin Boss or a namesake kept as "Goblin (2)"."""
    if found := exact(name, names):
        return [found]
    matches = starting(name, names)
    built_in = list(filter(is_built_in, matches))
    if len(built_in) == 1 and starting(built_in[0], matches) == matches:
        return built_in
    stems = {each: re.sub(r" \([0-9]+\)$", "", each) for each in matches}
    return [each for each, stem in stems.items() if stem == each or stem not in stems]
