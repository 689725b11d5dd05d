"""A fight in a few lines a round, a sentence to a turn, and its turning points."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import TypeVar

from engine.record.creature import Creature
from engine.review.deeds import Chronicle, Deed, Turn
from engine.review.secrets import is_ours
from engine.text import in_words, listed, title_of, unnumbered

V = TypeVar("V")

_DOING = {"dead": "killing {}", "down": "dropping {}", "stable": "stabilising {}", "up": "bringing {} back"}
_BEFELL = {"dead": "died", "down": "went down", "stable": "stabilised", "up": "came round"}
_DID = {"dead": "killed {}", "down": "dropped {}", "stable": "stabilised {}", "up": "brought {} back"}
_TIMES = {1: "", 2: " twice"}
_ADJECTIVE = re.compile(r"(ed|ing)$")
_NOUN = re.compile(r"-|(skin|ion)$")
_NUMBERED = re.compile(r".+ ([0-9]{1,9})")


def _as_a_state(condition: str) -> str:
    """`prone`, but `under Vicious Mockery` for one that is named after its cause."""
    if _ADJECTIVE.search(condition):
        return in_words(condition)
    return f"under {title_of(condition)}" if _NOUN.search(condition) else condition


class Retelling:
    """The past tense, since it reads the same for one creature and for several."""

    def __init__(self, chronicle: Chronicle) -> None:
        self._turns = [turn for turn in chronicle.turns if turn.deeds]
        self._cast: Mapping[int, Creature] = chronicle.cast

    def rounds(self) -> Iterator[tuple[int, list[str]]]:
        """Each round's lines. A line runs for as long as one side has the turns."""
        for number, turns in groupby(self._turns, key=lambda turn: turn.round):
            sides = (self._sentences(run) for _, run in groupby(turns, key=self._side))
            if lines := [line for each in sides if (line := " ".join(each))]:
                yield number, lines

    def turning_points(self) -> Iterator[tuple[int, str]]:
        """Drops, criticals, rescues and broken concentration. A round's rank and file fall in one line."""
        for number, turns in groupby(self._turns, key=lambda turn: turn.round):
            rabble: list[int] = []
            for deed in (deed for turn in turns for deed in turn.deeds):
                fallen = [who for who, fate in deed.fates.items() if fate == "dead" and self._is_rabble(who)]
                rabble += fallen
                yield from ((number, point) for point in self._points(deed, fallen))
            if rabble:
                yield number, f"{self._names(rabble)} died"

    def _points(self, deed: Deed, but: list[int]) -> Iterator[str]:
        actor = "" if deed.actor is None else self._names([deed.actor])
        if struck := [who for who, rolls in deed.rolls.items() if rolls["crit"]]:
            yield f"{actor} critically hit {self._names(struck)}"
        for fate, whom in _by_value({who: fate for who, fate in deed.fates.items() if who not in but}):
            if deed.kind == "death-save":
                yield f"{actor} {_BEFELL[fate]} on a death save"
            elif actor and whom != [deed.actor]:
                means = f" with {deed.name}" if deed.name and deed.kind != "general" else ""
                yield f"{actor} {_DID[fate].format(self._names(whom))}{means}"
            else:
                yield f"{self._names(whom)} {_BEFELL[fate]}"
        for who, spell in deed.broken.items():
            held = f"concentration on {spell}" if spell else "concentration"
            name = self._names([who])
            yield f"{actor} broke {name}'s {held}" if deed.actor not in (None, who) else f"{name} lost {held}"

    def _is_rabble(self, who: int) -> bool:
        return not is_ours(self._cast[who]) and unnumbered(self._cast[who].name) != self._cast[who].name

    def _side(self, turn: Turn) -> bool | None:
        return None if turn.who is None else is_ours(self._cast[turn.who])

    def _kind(self, who: int | None) -> object:
        return unnumbered(self._cast[who].name) if who is not None and self._is_rabble(who) else who

    def _doer(self, deed: Deed) -> tuple[object, ...]:
        """Like creatures are told of together only for what they did alike."""
        kind = self._kind(deed.actor)
        return (kind,) if kind == deed.actor else (kind, deed.kind, deed.name)

    def _sentences(self, turns: Iterable[Turn]) -> Iterator[str]:
        """Like creatures whose turns follow one another share a sentence."""
        for kind, alike in groupby(turns, key=lambda turn: self._kind(turn.who)):
            doers: dict[tuple[object, ...], list[Deed]] = {}
            for deed in (deed for turn in alike for deed in turn.deeds):
                doers.setdefault(self._doer(deed), []).append(deed)
            own_first = sorted(doers, key=lambda doer: doer[0] != kind)
            if clauses := [clause for doer in own_first for clause in self._clauses(doers[doer])]:
                yield "; ".join(clauses) + "."

    def _clauses(self, deeds: list[Deed]) -> Iterator[str]:
        actors = [deed.actor for deed in deeds if deed.actor is not None]
        merged = _merged(deeds)
        if not actors:
            yield from (clause for deed in merged for clause in self._happenings(deed))
        elif told := [each for deed in merged if (each := self._predicate(deed, set(actors)))]:
            plain = not any("," in each or " and " in each for each in told[:-1])
            yield f"{self._names(actors)} {listed(told) if plain else ', then '.join(told)}"

    def _happenings(self, deed: Deed) -> Iterator[str]:
        befell: dict[int, list[str]] = {}
        for who, amount in deed.damage.items():
            befell.setdefault(who, []).append(f"took {amount or 'damage'}")
        for who, amount in deed.healing.items():
            befell.setdefault(who, []).append(f"regained {amount} HP" if amount else "recovered")
        for name, whom in deed.conditions.items():
            for who in whom:
                befell.setdefault(who, []).append(f"ended up {_as_a_state(name)}")
        for who, fate in deed.fates.items():
            befell.setdefault(who, []).append(_BEFELL[fate])
        for what, whom in _by_value({who: listed(each) for who, each in befell.items()}):
            yield f"{self._names(whom)} {what}"

    def _predicate(self, deed: Deed, actors: set[int]) -> str:
        named = self._names
        if deed.kind == "death-save":
            result = "failed a death save" if deed.name == "failure" else "made a death save"
            return listed([result, *(_BEFELL[fate] for fate in deed.fates.values())])
        plain = deed.kind == "effect" or (deed.kind == "attack" and len(actors) == 1)
        acts = list(self._blows(deed, plain))
        hurt = {who: amount for who, amount in deed.damage.items() if who not in deed.rolls}
        if hurt and all(hurt.values()):
            acts.append(("dealt " if plain else "dealing ") + self._shares(hurt))
        elif hurt:
            acts.append(("hurt " if plain else "hurting ") + named(hurt))
        means = f" with {listed(dict.fromkeys(deed.helped_by))}" if deed.helped_by else ""
        if plain and deed.rolls and acts:
            acts[-1], means = acts[-1] + means, ""
        for amount, whom in _by_value(deed.healing):
            if set(whom) <= actors:
                acts.append(("regained " if plain else "regaining ") + f"{amount or 'some'} HP")
            else:
                acts.append(
                    ("healed " if plain else "healing ") + named(whom) + (f" for {amount}" if amount else "")
                )
        touched = {*deed.rolls, *deed.damage, *deed.healing}

        def again(whom: list[int]) -> str:
            if set(whom) != touched or touched <= actors:
                return named(whom)
            return "them" if touched - {whom[0]} or is_ours(self._cast[whom[0]]) else "it"

        results = [f"leaving {again(whom)} {_as_a_state(name)}" for name, whom in deed.conditions.items()]
        results += [_DOING[fate].format(again(whom)) for fate, whom in _by_value(deed.fates)]
        if plain:
            return ", ".join(filter(None, [listed(acts) + means, listed(results)])) if acts else ""
        opening = {
            "attack": "attacked",
            "spell": f"cast {deed.name or 'a spell'}",
            "general": f"took the {deed.name} action",
        }
        unaffected = not (acts or results) and [who for who in deed.targets if who not in actors]
        on = f" on {named(unaffected)}" if unaffected else ""
        on += ", in vain" if unaffected and set(unaffected) <= set(deed.resisted) else ""
        return ", ".join(
            filter(None, [opening.get(deed.kind, f"used {deed.name}") + means + on, listed(acts + results)])
        )

    def _blows(self, deed: Deed, plain: bool) -> Iterator[str]:
        missed = []
        for who, rolls in deed.rolls.items():
            hits, amount = rolls["hit"] + rolls["crit"], deed.damage.get(who)
            if not hits and not amount:
                missed.append(who)
                continue
            verb = ("hit" if plain else "hitting") if hits else ("grazed" if plain else "grazing")
            verb = f"critically {verb}" if rolls["crit"] and rolls["crit"] == hits else verb
            times = _TIMES.get(hits or 1, f" {hits} times")
            yield f"{verb} {self._names([who])}{times}" + (f" for {amount}" if amount else "")
        if missed:
            yield ("missed " if plain else "missing ") + self._names(missed)

    def _shares(self, amounts: dict[int, int]) -> str:
        return listed(
            f"{amount}{' each' if whom[1:] else ''} to {self._names(whom)}"
            for amount, whom in _by_value(amounts)
        )

    def _names(self, whom: Iterable[int]) -> str:
        """`Ana and Goblin 1–3 & 5`."""
        kinds: dict[str, list[int]] = {}
        for name in dict.fromkeys(self._cast[who].name for who in whom):
            number = _NUMBERED.fullmatch(name)
            kinds.setdefault(unnumbered(name) + " " if number else name, []).extend(
                [int(number[1])] if number else []
            )
        return listed(stem + _ranges(numbers) for stem, numbers in kinds.items())


def _ranges(numbers: list[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(sorted(numbers)), key=lambda e: e[1] - e[0])]
    return listed((f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs), "&")


def _by_value(values: Mapping[int, V]) -> Iterable[tuple[V, list[int]]]:
    found: dict[V, list[int]] = {}
    for who, value in values.items():
        found.setdefault(value, []).append(who)
    return found.items()


def _merged(deeds: list[Deed]) -> list[Deed]:
    """All of a turn's attacks are one deed, and so are its uses of one thing."""
    found: dict[tuple[str, str], Deed] = {}
    for deed in deeds:
        into = found.setdefault((deed.kind, deed.name), Deed(deed.actor, deed.kind, deed.name))
        into.targets += deed.targets
        into.helped_by += deed.helped_by
        into.resisted += deed.resisted
        into.fates |= deed.fates
        for who, rolls in deed.rolls.items():
            into.rolls.setdefault(who, Counter()).update(rolls)
        for ours, theirs in ((into.damage, deed.damage), (into.healing, deed.healing)):
            ours |= {who: ours.get(who, 0) + amount for who, amount in theirs.items()}
        for name, whom in deed.conditions.items():
            into.conditions.setdefault(name, []).extend(whom)
    return list(found.values())
