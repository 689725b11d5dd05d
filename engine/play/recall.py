"""What a creature did last, read from the history, so that the app can offer it again."""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from engine.language import matching
from engine.language.called_numbers import strikes_with_weapons
from engine.language.parse import verb_of
from engine.language.words import split_answers, split_words, without_actors
from engine.record.creature import Creature
from engine.record.events import Rolled, RoundBegan, TurnBegan
from engine.record.history import Entry, History
from engine.record.state import State
from engine.resolve.core.referee import Referee

# Several rounds of a large fight, and few enough to look through at every key.
_LOOK_BACK = 400
_BONUS = re.compile(r"[+-][0-9]+")
_DICE = re.compile(r"[0-9]*d[0-9][0-9d+-]*")


def _latest_first(history: History) -> Iterator[Entry]:
    at: int | None = history.cursor.head
    while at is not None:
        yield history.entries[at]
        at = history.entries[at].parent


def _attacks_in(entry: Entry, who: int) -> list[Rolled]:
    return [e for e in entry.events if type(e) is Rolled and e.who == who and e.kind == "attack"]


def _its_rolls_and_all_turns(history: History, who: int) -> Iterator[Entry]:
    """Latest first. In a horde most entries are neither, so they are passed over with no more than a look."""
    for entry in islice(_latest_first(history), _LOOK_BACK):
        for event in entry.events:
            if type(event) is TurnBegan or (type(event) is Rolled and event.who == who):
                yield entry
                break


def past_attacks(history: History, who: int) -> Iterator[tuple[Entry, list[Rolled]]]:
    """Each entry in which the creature attacked, latest first, with those attacks."""
    for entry in islice(_latest_first(history), _LOOK_BACK):
        if rolls := _attacks_in(entry, who):
            yield entry, rolls


class Turn(Struct, frozen=True):
    """A creature's attacks in one turn, the `line` that made the last, and whether others attacked in it.

    If they took one target each, `spread` are all those targets.
    """

    rolls: list[Rolled]
    line: str
    with_others: bool
    spread: tuple[int, ...] = ()


def _spread_over(entry: Entry) -> tuple[int, ...]:
    """The first target of each attacker."""
    if "spread" not in entry.command.line.casefold().split():
        return ()
    firsts: dict[int, int] = {}
    for each in entry.events:
        if type(each) is Rolled and each.kind == "attack" and each.target:
            firsts.setdefault(each.who, each.target)
    return tuple(dict.fromkeys(firsts.values()))


def _is_legendary(history: History, entry: Entry, who: int) -> bool:
    """Whether it cost that creature a legendary action."""
    if not history.state.creatures[who].sheet.legendary:
        return False
    before, after = (history.state_at(each).creatures.get(who) for each in (entry.parent or 0, entry.id))
    left = [each.readout.counters.get("legendary", 0) if each else 0 for each in (before, after)]
    return left[1] < left[0]


def last_turn(history: History, who: int) -> Turn | None:
    """The latest turn in which it attacked, if that was its own or its group's: not a reaction's."""
    creatures, turn = history.state.creatures, None
    for entry in _its_rolls_and_all_turns(history, who):
        if (own := _attacks_in(entry, who)) and not _is_legendary(history, entry, who):
            with_others = any(each.sums_up for each in entry.log)
            turn = (
                Turn(own, entry.command.line, with_others, _spread_over(entry) if with_others else ())
                if turn is None
                else replace(turn, rolls=own + turn.rolls)
            )
        if turn and (began := [each.who for each in entry.events if type(each) is TurnBegan]):
            active = creatures.get(began[-1])
            if turn.with_others or (active and active.initiative == creatures[who].initiative):
                return turn
            turn = None
    return None


def attackers_this_round(history: History) -> set[int]:
    """Whoever has attacked in this turn, or with a group in this round."""
    found: set[int] = set()
    is_this_turn = True
    for entry in islice(_latest_first(history), _LOOK_BACK):
        attackers = []
        for each in entry.events:
            if type(each) is RoundBegan:
                return found
            if type(each) is TurnBegan:
                is_this_turn = False
            elif type(each) is Rolled and each.kind == "attack":
                attackers.append(each.who)
        if attackers and (is_this_turn or any(each.sums_up for each in entry.log)):
            found.update(attackers)
    return found


def last_target(history: History, who: int) -> int | None:
    """Whom it last attacked, if that one is still alive and in the fight."""
    for _, rolls in past_attacks(history, who):
        target = history.state.creatures.get(rolls[-1].target or 0)
        return None if target is None or target.dead else target.id
    return None


def last_routine(history: History, who: int, choices: tuple[str, ...]) -> str:
    """Which of these routines of a Multiattack it made last, or else another of its kind did."""
    creatures, theirs = history.state.creatures, ""
    kind = creatures[who].sheet.name if who in creatures else None
    keys = {f"routine:{each.id}" for each in creatures.values() if each.sheet.name == kind}
    for entry in islice(_latest_first(history), _LOOK_BACK):
        answers = entry.command.answers.items()
        made = {key: each.choice for key, each in answers if key in keys and each.choice in choices}
        if own := made.get(f"routine:{who}"):
            return own
        theirs = theirs or next(reversed(made.values()), None) or ""
    return theirs


class Numbers(Struct, frozen=True):
    """The words that described an attack. A plain amount of damage was that hit's alone, so is not kept."""

    hit: str
    damage: str
    type: str
    ranged: str

    @property
    def words(self) -> str:
        return " ".join(filter(None, (self.hit, self.damage, self.type, self.ranged)))


def last_numbers(history: History, actor: Creature, types: Collection[str]) -> Numbers | None:
    """For one with no attack on its sheet: those last given for it, or else for another of its kind."""
    if actor.sheet.weapons or any(each.attack for each in actor.sheet.actions):
        return None
    kin = {each.id for each in history.state.creatures.values() if each.sheet.name == actor.sheet.name}
    theirs = None
    for entry in islice(_latest_first(history), _LOOK_BACK):
        rolls = (each for each in entry.events if type(each) is Rolled and each.kind == "attack")
        attackers = {each.who for each in rolls if each.who in kin and not each.what}
        is_wanted = actor.id in attackers or (attackers and not theirs)
        if is_wanted and (numbers := _numbers_in(entry.command.line, types)):
            if actor.id in attackers:
                return numbers
            theirs = numbers
    return theirs


def _numbers_in(line: str, types: Collection[str]) -> Numbers | None:
    line = split_answers(without_actors(line))[0]
    if verb_of(line) is not verb_of("attack"):
        return None
    words = [each.text.casefold() for each in split_words(line)]
    hit, dice = (next(filter(shape.fullmatch, words), "") for shape in (_BONUS, _DICE))
    kind = next((each for each in words if each in types), "")
    return Numbers(hit, dice, kind, "ranged" if "ranged" in words else "") if hit or dice else None


def meant(
    history: History, referee_for: Callable[[State], Referee], line: str, selected: int | None
) -> int | None:
    """Who a line means if it names nobody. Nobody hits itself, so for `hit` that is its last target.

    So it is for the odds of any attack, and for a feature that is several attacks of its own.
    """
    row, state = verb_of(without_actors(line)), history.state
    command, aimed = without_actors(line), ["hit"]
    if row is not None and row.name == "odds":
        row, aimed = verb_of(command.partition(" ")[2]), ["hit", "attack", "opp", "shove", "grapple"]
    elif row is None or row.name == "use":
        if selected is None or selected != state.active or command != line:
            return selected
        action = command.partition(" ")[2] if row else command
        strikes = _names_strikes(referee_for(state), state.creatures[selected], action)
        return (last_target(history, selected) or selected) if strikes else selected
    if row is None or row.name not in aimed:
        return selected
    actor = state.active
    if named := line.removesuffix(without_actors(line)).rstrip(": ").strip('"'):
        actor = next(iter(matching.creatures_named(state, named) or ()), None)
    return last_target(history, actor) if actor and selected in (actor, state.active) else selected


def _names_strikes(referee: Referee, actor: Creature, text: str) -> bool:
    """Whether the first word can only be a feature of the actor's that makes several attacks."""
    word, actions = text.partition(" ")[0], referee.profile(actor).actions
    if len(word) < matching.FEWEST_LETTERS or not word.isalpha():
        return False
    others = [*(each.name for each in actor.sheet.actions), *(each.name for each in actor.sheet.spells)]
    named = matching.starting(word, [*actions, *others, *referee.rules.actions])
    return bool(named) and all(each in actions and strikes_with_weapons(actions[each]) for each in named)


def known_verdict(history: History, target: Creature, total: int) -> str | None:
    """Hit or miss against an unknown AC, if what the GM said of other totals settles it."""
    hits, misses = list[int](), list[int]()
    for entry in islice(_latest_first(history), _LOOK_BACK):
        rolls = [
            e for e in entry.events if type(e) is Rolled and e.kind == "attack" and e.target == target.id
        ]
        said = [each for key, each in entry.command.answers.items() if key.endswith(":verdict")]
        if not (rolls and said) or any(each.by_app for each in said):
            continue
        then = history.state_at(entry.parent or 0)
        was = then.creatures.get(target.id)
        if was is None or (was.conditions, was.sheet) != (target.conditions, target.sheet):
            continue
        may_be_cover = then.board is not None or "cover" in entry.command.line.casefold()
        for roll in rolls:
            # A natural 1 or 20 says nothing of AC, and to a bare die the GM has added something unsaid.
            if roll.dc is None and roll.total is not None and roll.natural not in (1, roll.sides, roll.total):
                hits += [roll.total] if roll.outcome == "hit" else []
                misses += [roll.total] if roll.outcome == "miss" and not may_be_cover else []
    reaches, falls_short = any(total >= each for each in hits), any(total <= each for each in misses)
    return None if reaches == falls_short else "hit" if reaches else "miss"
