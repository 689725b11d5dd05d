"""What the players see of one event. Only those named here give anything, and the GM's log never does."""

from collections.abc import Iterator

from msgspec import Struct

from engine.record import events as ev
from engine.record.creature import Creature
from engine.record.state import State
from engine.review.secrets import apparent_turn, health_word, is_ours, is_seen, unseen_auras
from engine.text import in_words

_STRIKES = {"hit": " hits ", "crit": " critically hits ", "miss": " misses "}
# Checks and contests are left out, because a GM rolls those in secret.
_SAVES = {"save": "a saving throw", "concentration": "a concentration save", "death-save": "a death save"}
_FATES = {"up": " is back up", "down": " goes down", "stable": " is stable", "dead": " dies"}
_LIGHTS = {"bright": "The light is bright", "dim": "The light is dim", "dark": "It is dark"}


class Sighting(Struct, frozen=True):
    """A line in which each number stands for a creature, so that it can be named, or unsaid, later.

    `source` is added as "from ..." if the players know of it. `round` is set on a line that opens a turn.
    An `idle` line shows only that its creature is there, and not that it took any part.
    """

    words: tuple[str | int, ...]
    source: int | None = None
    round: int | None = None
    idle: bool = False


def is_public(roll: ev.Rolled, state: State) -> bool:
    """Whether a roll was made in front of the players."""
    if roll.kind == "attack":
        return is_seen(state, roll.who) and is_seen(state, roll.target)
    return roll.kind in _SAVES and is_seen(state, roll.who)


def sightings(event: ev.Event, before: State, after: State) -> Iterator[Sighting]:
    match event:
        case ev.TurnBegan():
            round_, who = apparent_turn(after)
            if who is not None and round_ == after.round and (who == event.who or who not in after.acted):
                yield Sighting((who, "'s turn"), round=round_, idle=True)
        case ev.PhaseSet(phase="ended"):
            yield Sighting(("The fight is over",))
        case ev.LightSet() if event.light != before.light:
            yield Sighting((_LIGHTS[event.light],))
        case ev.Joined() if after.phase == "combat" and is_seen(after, event.creature.id):
            yield Sighting((event.creature.id, " joins the fight"), idle=True)
        case ev.Labelled() if before.creatures[event.who].awaited and is_seen(after, event.who):
            yield Sighting((event.who, " joins the fight"))
        case ev.Used(kind="spell") if is_seen(after, event.who):
            spell = event.what if is_ours(after.creatures[event.who]) else "a spell"
            yield Sighting((event.who, f" casts {spell}"))
        case ev.Used(kind="action") if is_seen(after, event.who) and is_ours(after.creatures[event.who]):
            yield Sighting((event.who, f" uses {event.what}"))
        case ev.Rolled() if is_public(event, after):
            yield from _roll(event, after.creatures[event.who])
        case ev.HealthSet() if is_seen(after, event.who):
            source = event.source if event.source != event.who and is_seen(after, event.source) else None
            yield from _health(event, before.creatures[event.who], after.creatures[event.who], source)
        case ev.ConditionsSet() if is_seen(after, event.who):
            yield from _conditions(event.who, before, after)
        case ev.ConcentrationSet() if is_seen(after, event.who):
            yield from _concentration(before.creatures[event.who], after.creatures[event.who])


def _roll(roll: ev.Rolled, roller: Creature) -> Iterator[Sighting]:
    if roll.kind == "attack" and roll.target is not None:
        weapon = f" with {roll.what}" if roll.what and is_ours(roller) else ""
        yield Sighting((roll.who, _STRIKES.get(roll.outcome or "", " attacks "), roll.target, weapon))
    elif roll.outcome and (is_ours(roller) or roll.kind != "death-save"):
        verb = "fails" if roll.outcome in ("failure", "miss") else "makes"
        yield Sighting((roll.who, f" {verb} {_SAVES[roll.kind]}"))


def _health(change: ev.HealthSet, was: Creature, now: Creature, source: int | None) -> Iterator[Sighting]:
    # Damage to a foe has no number: added up it is the foe's HP, and alone it shows its defences.
    amount = f" {change.amount}" if is_ours(now) else ""
    if change.cause == "damage" and change.amount:
        yield Sighting((now.id, f" takes{amount} damage"), source)
    elif change.cause == "healing" and change.amount:
        yield Sighting((now.id, f" regains{amount} HP"), source)
    word = health_word(now)
    if now.health.status != was.health.status and (is_ours(now) or word != health_word(was)):
        yield Sighting((now.id, _FATES[now.health.status]))
    elif not is_ours(now) and word != health_word(was) and word != "hurt":
        yield Sighting((now.id, f" looks {word}"))


def _shown_conditions(who: int, state: State) -> dict[str, None]:
    creature = state.creatures[who]
    unseen = unseen_auras(state, creature)
    return {in_words(each.name): None for each in creature.conditions if each.name not in unseen}


def _conditions(who: int, before: State, after: State) -> Iterator[Sighting]:
    now, had, has = after.creatures[who], _shown_conditions(who, before), _shown_conditions(who, after)
    yield from (
        Sighting((now.id, f" gains a condition: {name}"), idle=True) for name in has if name not in had
    )
    if not now.dead:
        yield from (
            Sighting((now.id, f" loses a condition: {name}"), idle=True) for name in had if name not in has
        )


def _concentration(was: Creature, now: Creature) -> Iterator[Sighting]:
    if now.concentration and now.concentration != was.concentration:
        spell = f" on {now.concentration.spell}" if is_ours(now) else ""
        yield Sighting((now.id, f" concentrates{spell}"))
    elif was.concentration and not now.concentration:
        yield Sighting((now.id, " stops concentrating"))
