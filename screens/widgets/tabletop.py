"""What a board shows: the map, and a token for each creature on it."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len

from engine.grid.areas import Blast
from engine.grid.spaces import Space
from engine.record.board import Board, Square
from engine.record.creature import Side
from engine.record.state import State
from engine.resolve.core import surroundings
from engine.terms import Light
from screens.widgets.spans import safe

if TYPE_CHECKING:
    from engine.review.players import PlayerView


class Token(NamedTuple):
    """`status` is `up`, `down` or `dead`. The players' tokens have no `who`."""

    label: str
    side: Side
    space: Space
    status: str
    active: bool
    selected: bool = False
    hidden: bool = False
    who: int | None = None


class Tabletop(NamedTuple):
    board: Board | None = None
    light: Light = "bright"
    tokens: tuple[Token, ...] = ()
    zones: tuple[tuple[str, Blast], ...] = ()


class Overlay(NamedTuple):
    """What is about to happen. `path` holds a sign for each square, and `flagged` one for each creature."""

    in_range: Container[Square] = ()
    path: Mapping[Square, str] = {}
    area: Container[Square] | Blast = ()
    flagged: Mapping[int, str] = {}


def tabletop_of(state: State, selected: int | None = None) -> Tabletop:
    if state.board is None:
        return Tabletop(None, state.light)
    labels = short_labels([each.name for each in state.creatures.values()])
    tokens = [
        Token(
            labels[each.name],
            each.label.side,
            Space.of(each.position, each.size),
            "down" if each.health.status == "stable" else each.health.status,
            each.id == state.active,
            each.id == selected,
            each.secret,
            each.id,
        )
        for each in state.ordered
        if each.position is not None
    ]
    zones = tuple(
        (each.name, each.blast) for each in surroundings.spreads_of(state, state.fighters) if each.blast
    )
    return Tabletop(state.board, state.light, tuple(tokens), zones)


def tabletop_for_players(view: "PlayerView") -> Tabletop:
    labels = short_labels(sorted(row.name for row in view.order))
    tokens = [
        Token(
            labels[row.name],
            row.side,
            Space.of(row.position, row.size),
            row.health if row.health in ("down", "dead") else "up",
            row.active,
        )
        for row in view.order
        if row.position is not None
    ]
    return Tabletop(view.board, view.light, tuple(tokens))


def short_labels(names: Sequence[str]) -> dict[str, str]:
    """`G1` for Goblin 1 and `An` for Ana. Where two kinds would look alike, the later takes other letters."""
    taken: dict[tuple[str, bool], str] = {}
    labels = {}
    for name in names:
        numbered = re.fullmatch(r"(.+) ([0-9]{1,4})", name)
        stem, number = numbered.groups() if numbered else (name, "")
        kind = (stem.casefold(), bool(number))
        if kind not in taken:
            options = list(_abbreviations(stem, bool(number)))
            taken[kind] = next((each for each in options if each not in taken.values()), options[0])
        labels[name] = taken[kind] + number
    return labels


def _abbreviations(stem: str, numbered: bool) -> Iterator[str]:
    first, *rest = [each for each in safe(stem) if each.isalnum() and cell_len(each)] or ["?"]
    first = first.upper()[0]
    if numbered or not rest or cell_len(first) > 1:
        yield first
    initials = [word[0] for word in stem.split()[1:2] if word[0] in rest]
    yield from (first + letter for letter in (*initials, *rest, *"'*+"))
