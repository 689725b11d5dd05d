"""The players at the table: who sits where, what each is asked, and what they propose. It knows no HTTP.

A phone is known by the digest of its key. A Refusal raised here is sent to it, so none holds the engine's
words, which are written for the GM.
"""

import secrets
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, Protocol

import msgspec
from msgspec import Struct

from engine.errors import Refusal
from engine.play.machine import Refused, Result
from engine.play.party_so_far import with_the_party_so_far
from engine.play.proposals import Proposal, described, line_of, weapons_of
from engine.play.questions import Asked, Question, Reply, as_typed, open_questions, rolled_text
from engine.record.events import TurnBegan
from engine.record.state import State
from engine.resolve.attacks.whole_damage import is_for_the_whole
from engine.review.own_sheet import OwnSheet, own_sheet, takes_a_seat
from saves.playing import Fight
from screens.web.limits import MAX_PROPOSALS
from screens.web.view import Document, Showing

TOO_LATE = "That is no longer asked: it has been answered, or taken back. Nothing has changed."


class Listener(Protocol):
    """The GM's side of the room."""

    def roll_call(self) -> Collection[int] | None:
        """While the GM is taking initiative, those whose count the GM has typed already."""

    def answered(self, asked: Asked, result: Result) -> None: ...

    def room_changed(self) -> None:
        """A seat or a proposal has come or gone."""


@dataclass(eq=False)
class Proposed:
    by: str
    proposal: Proposal
    fate: Literal["waiting", "accepted", "declined"] = "waiting"

    @property
    def text(self) -> str:
        return described(self.proposal)


class Seat(Struct, frozen=True):
    name: str
    taken: bool


class You(Struct, frozen=True):
    """`asking` is what an answer to the question must quote. Each proposal is its text and its fate."""

    name: str
    sheet: OwnSheet
    question: Question | None
    asking: str | None
    proposals: list[tuple[str, str]]
    damage_types: list[str]
    weapons: list[str]


class Table(Struct, frozen=True):
    seats: list[Seat]
    you: You | None


class Room(Showing):
    """`seats` maps a phone to its character's name, so that it keeps its seat from fight to fight."""

    def __init__(self, listener: Listener, seats: dict[str, str]) -> None:
        super().__init__()
        self.seats = dict(seats)
        self._listener = listener
        self._fight_played: Fight | None = None
        self._proposals: list[Proposed] = []
        self._asked: dict[str, Asked] = {}
        self._as_shown = State()
        self._is_stale = True

    def follow(self, fight: Fight | None) -> None:
        if fight is not self._fight_played:
            self._fight_played, self._proposals, self._asked = fight, [], {}
        self.fight_changed()

    def fight_changed(self) -> None:
        """This costs the GM's command nothing: the work waits until a phone is told."""
        self._is_stale = True

    @property
    def characters(self) -> list[str]:
        state = self._state
        return [each.name for each in state.fighters if takes_a_seat(state, each.id)]

    @property
    def waiting(self) -> list[Proposed]:
        return [each for each in self._proposals if each.fate == "waiting"]

    @property
    def _state(self) -> State:
        """A half-finished action shows only if it begins a turn, as a death save does.

        Any other would show a foe's save as failed while the GM is offered its Legendary Resistance.
        """
        fight = self._fight_played
        if fight is None:
            return State()
        paused = fight.encounter.paused
        begins_a_turn = paused and any(type(event) is TurnBegan for event in paused.events)
        is_ours = paused and takes_a_seat(fight.state, paused.prompt.who)
        return fight.state_so_far if begins_a_turn and is_ours else fight.state

    def _catch_up(self) -> None:
        if not self._is_stale:
            return
        fight, self._is_stale = self._fight_played, False
        self._as_shown = with_the_party_so_far(fight.encounter, self._state) if fight else State()
        self.show(fight.encounter.history if fight else None, self._as_shown)
        typed = self._listener.roll_call()
        asked = open_questions(fight.encounter, typed is not None) if fight else []
        known = {each.identity: ticket for ticket, each in self._asked.items()}
        self._asked = {
            known.get(each.identity) or secrets.token_hex(8): each
            for each in asked
            if each.prompt or each.who not in (typed or ())
        }

    def document(self, phone: str) -> bytes:
        self._catch_up()
        seats = [Seat(name, name in self.seats.values()) for name in self.characters]
        return msgspec.json.encode(Document(self._fight(), Table(seats, self._you(self.seats.get(phone)))))

    def _you(self, name: str | None) -> You | None:
        if self._fight_played is None or name is None or name not in self.characters:
            return None
        state = self._as_shown
        creature = next(each for each in state.fighters if each.name == name)
        ticket = next((ticket for ticket, each in self._asked.items() if each.name == name), None)
        return You(
            name,
            own_sheet(state, creature),
            self._asked[ticket].question if ticket else None,
            ticket,
            [(each.text, each.fate) for each in self._proposals if each.by == name],
            list(self._fight_played.encounter.rules.damage.types),
            weapons_of(creature),
        )

    def sit(self, phone: str, name: str) -> str:
        if name not in self.characters:
            raise Refusal("That character is not in the fight.")
        if self.seats.get(phone) != name and name in self.seats.values():
            raise Refusal(f"Someone is playing {name} already. The GM can free the seat.")
        self.seats[phone] = name
        self._listener.room_changed()
        return f"You are {name}."

    def leave(self, phone: str) -> str:
        if phone in self.seats:
            self.unseat(self.seats[phone])
        return "You have left your seat."

    def unseat(self, *names: str) -> None:
        self.seats = {phone: name for phone, name in self.seats.items() if name not in names}
        self._proposals = [each for each in self._proposals if each.by not in names]
        self._listener.room_changed()

    def _seated(self, phone: str) -> tuple[Fight, str]:
        if self._fight_played is None or self.seats.get(phone) not in self.characters:
            raise Refusal("Pick your character first.")
        return self._fight_played, self.seats[phone]

    def answer(self, phone: str, ticket: str, reply: Reply) -> str:
        fight, name = self._seated(phone)
        self._catch_up()
        asked = self._asked.get(ticket)
        if asked is None or asked.name != name:
            raise Refusal(TOO_LATE)
        text, prompt = as_typed(asked, reply), asked.prompt
        result = fight.answer(prompt, text) if prompt else fight.submit(text, use_selection=False)
        if not isinstance(result, Refused):
            del self._asked[ticket]
            self.fight_changed()
        self._listener.answered(asked, result)
        if isinstance(result, Refused):
            raise Refusal("The app could not take that. The GM has been told why.")
        return f"{asked.question.title.removesuffix('?')}: {_given(fight, asked, reply, result)}"

    def propose(self, phone: str, proposal: Proposal) -> str:
        fight, name = self._seated(phone)
        line_of(proposal, name, fight.state, fight.encounter.rules)
        own = [each for each in self._proposals if each.by == name]
        if len(own) >= MAX_PROPOSALS:
            settled = next((each for each in own if each.fate != "waiting"), None)
            if settled is None:
                raise Refusal(f"The GM has {MAX_PROPOSALS} of yours waiting already.")
            self._proposals.remove(settled)
        self._proposals.append(Proposed(name, proposal))
        self._listener.room_changed()
        return "Sent to the GM."

    def line_of(self, proposed: Proposed) -> str:
        """As the fight now stands. May refuse."""
        assert self._fight_played is not None
        return line_of(
            proposed.proposal, proposed.by, self._fight_played.state, self._fight_played.encounter.rules
        )

    def settle(self, proposed: Proposed, accepted: bool) -> None:
        proposed.fate = "accepted" if accepted else "declined"
        self._listener.room_changed()


def _given(fight: Fight, asked: Asked, reply: Reply, result: Result) -> str:
    if reply.choice is not None:
        return asked.question.choices[reply.choice]
    if reply.natural is not None:
        return f"a natural {reply.natural}"
    if not reply.roll:
        return str(reply.number)
    if asked.prompt is None:
        count = fight.state.creatures[asked.who].initiative
        return "rolled" if count is None else f"you rolled {count}"
    answer = None if isinstance(result, Refused) else result.command.answers.get(asked.prompt.key)
    if answer is None or not answer.faces or is_for_the_whole(asked.prompt):
        return "rolled"
    return f"you rolled {rolled_text(asked.prompt, answer)}"
