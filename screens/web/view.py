"""The fight as the page shows it to everyone. All of it comes from `engine.review`."""

from typing import Any

import msgspec
from msgspec import Raw, Struct

from engine.errors import Refusal
from engine.record.board import square_name
from engine.record.history import History
from engine.record.state import Phase, State
from engine.review.explanations import explanations
from engine.review.players import PlayerRow, PlayerView, player_state
from engine.review.secrets import is_seen
from engine.review.story import Line, latest
from engine.rules.loader import from_plain
from engine.rules.schema import Rules
from engine.terms import Light
from screens.widgets.tabletop import tabletop_for_players

EVENTS_SHOWN = 30


class Token(Struct, frozen=True):
    name: str
    label: str
    side: str
    status: str
    active: bool
    square: str
    x: int
    y: int
    span: int


class Map(Struct, frozen=True):
    terrain: tuple[str, ...]
    lighting: tuple[str, ...]
    light: Light
    tokens: list[Token]


class FightView(Struct, frozen=True):
    """`turn` and `next` are names. `meanings` has, for each name in the order, what its conditions mean."""

    phase: Phase = "setup"
    round: int = 0
    turn: str | None = None
    next: str | None = None
    order: tuple[PlayerRow, ...] = ()
    meanings: dict[str, dict[str, list[str]]] = {}
    map: Map | None = None
    events: list[Line] = []


class Document(Struct, frozen=True):
    """All that one phone knows. `table` is its part in the fight, if the page takes answers."""

    fight: Raw
    table: object = None


class Showing:
    """A page that only shows. The view is made when it is first wanted, and once for all who look."""

    def __init__(self) -> None:
        self._shown: tuple[History, State] | None = None
        self._encoded: Raw | None = None
        self._rules: tuple[dict[str, Any], Rules | None] = ({}, None)

    def show(self, history: History | None, state: State | None = None) -> None:
        self._shown = None if history is None else (history, state or history.state)
        self._encoded = None

    def document(self, phone: str) -> bytes:
        return msgspec.json.encode(Document(self._fight()))

    def _fight(self) -> Raw:
        if self._encoded is None:
            view = FightView() if self._shown is None else self._view(*self._shown)
            self._encoded = Raw(msgspec.json.encode(view))
        return self._encoded

    def _view(self, history: History, state: State) -> FightView:
        view, rules = player_state(state), self._rules_of(state)
        rows = {row.name: row for row in view.order if row.conditions}
        meanings = {
            each.name: {
                name: lines
                for name, lines in sorted(explanations(state, rules, each.id).items())
                if name in rows[each.name].conditions
            }
            for each in state.ordered
            if rules and is_seen(state, each.id) and each.name in rows
        }
        events = latest(history, EVENTS_SHOWN)
        return FightView(view.phase, view.round, *_turns(view), view.order, meanings, _map(view), events)

    def _rules_of(self, state: State) -> Rules | None:
        if self._rules[0] is not state.rules:
            try:
                self._rules = state.rules, from_plain(state.rules)
            except Refusal:
                self._rules = state.rules, None
        return self._rules[1]


def _turns(view: PlayerView) -> tuple[str | None, str | None]:
    at = next((at for at, row in enumerate(view.order) if row.active), None)
    if at is None:
        return None, None
    waiting = (row.name for row in view.order[at + 1 :] + view.order[:at] if not row.dead)
    return view.order[at].name, next(waiting, None)


def _map(view: PlayerView) -> Map | None:
    if view.board is None:
        return None
    placed = [row for row in view.order if row.position is not None]
    tokens = []
    for row, token in zip(placed, tabletop_for_players(view).tokens, strict=True):
        (x, y), far = token.space.corner, token.space.far_corner
        square, span = square_name((x, y)), far[0] - x + 1
        tokens.append(Token(row.name, token.label, row.side, token.status, row.active, square, x, y, span))
    return Map(view.board.terrain, view.board.lighting, view.light, tokens)
