"""What a player may propose. It is numbers and picks from lists, and the line is written here."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.errors import Refusal
from engine.record.creature import Creature
from engine.record.state import State
from engine.review.own_sheet import takes_a_seat
from engine.review.secrets import is_seen
from engine.rules.schema import Rules
from engine.text import quote

MOST = 999


class Proposal(Struct, frozen=True, forbid_unknown_fields=True):
    """`target` is a creature's whole name. `to_hit`, `critical` and `weapon` are only for a `hit`."""

    kind: Literal["hit", "damage", "heal"]
    target: str
    amount: Annotated[int, Meta(ge=0, le=MOST)]
    type: str = ""
    to_hit: Annotated[int, Meta(ge=-99, le=MOST)] | None = None
    critical: bool = False
    weapon: str = ""


def weapons_of(creature: Creature) -> list[str]:
    return [each.name for each in creature.sheet.weapons]


def line_of(proposal: Proposal, proposer: str, state: State, rules: Rules) -> str:
    """Raises Refusal, in words that are the same for a hidden creature as for one that is not there."""
    known = {each.name: each.id for each in state.fighters if is_seen(state, each.id)}
    if not takes_a_seat(state, known.get(proposer)):
        raise Refusal(f"{proposer} is not in this fight.")
    if proposal.target not in known:
        raise Refusal("That creature is not in the fight.")
    if proposal.type and proposal.type not in rules.damage.types:
        raise Refusal("That is not a type of damage.")
    words = [f"{quote(proposer)}:", proposal.kind, quote(proposal.target)]
    if proposal.kind == "hit":
        if proposal.to_hit is None:
            raise Refusal("A hit needs its total to hit.")
        if proposal.weapon and proposal.weapon not in weapons_of(state.creatures[known[proposer]]):
            raise Refusal("That is not one of your weapons.")
        words.append(str(proposal.to_hit))
    words.append(str(proposal.amount))
    if proposal.type and proposal.kind != "heal":
        words.append(proposal.type)
    if proposal.weapon and proposal.kind == "hit":
        words.append(quote(proposal.weapon))
    if proposal.critical and proposal.kind == "hit":
        words.append("crit")
    return " ".join(words)


def described(proposal: Proposal) -> str:
    """`23 to hit Ogre, 14 slashing`."""
    harm = f"{proposal.amount} {proposal.type or 'damage'}"
    if proposal.kind == "hit":
        critical = " (critical)" if proposal.critical else ""
        weapon = f" with {proposal.weapon}" if proposal.weapon else ""
        return f"{proposal.to_hit} to hit {proposal.target}{weapon}{critical}, {harm}"
    if proposal.kind == "heal":
        return f"{proposal.target} regains {proposal.amount} HP"
    return f"{proposal.target} takes {harm}"
