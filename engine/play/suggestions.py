"""The line that the GM is likely to want next: what this creature did last, or its usual attack."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.language import matching
from engine.language.parse import verb_of
from engine.language.words import split_answers, split_words, without_actors
from engine.play import assumed_weapon, recall
from engine.play.encounter import Encounter
from engine.play.recall import Turn
from engine.record.action import Action
from engine.record.creature import Creature
from engine.record.events import Rolled
from engine.record.state import State
from engine.resolve.attacks import light_weapons
from engine.resolve.core import position
from engine.resolve.core.economy import due_at_its_start, legendary_mark
from engine.resolve.core.referee import Referee
from engine.resolve.effects.reminders import open_actions
from engine.resolve.placing.movement import PRONE
from engine.text import quote

_NUMBERED = re.compile(r"(.+) ([0-9]+)")
_SHORT = 3


class Suggestion(Struct, frozen=True):
    """A line in three parts, so that its `targets` can be typed over. With none, it is only a beginning.

    Its `label` stands for it in a list, where the line would be too long.
    """

    before: str
    targets: str = ""
    after: str = ""
    label: str = ""

    @property
    def line(self) -> str:
        return self.before + self.targets + (self.after if self.targets else "")


_NEXT_GROUP = Suggestion("next group")


def passing_line(encounter: Encounter) -> str:
    """What ends the turn: that of the whole group, once all of it has attacked."""
    return _NEXT_GROUP.line if _NEXT_GROUP in suggestions(encounter, None) else "next"


def suggestions(encounter: Encounter, selected: int | None) -> list[Suggestion]:
    """For whoever's turn it is, likeliest first. Nothing is rehearsed, since this follows every command."""
    state = encounter.state
    actor = state.creatures.get(state.active or 0)
    if actor is None or state.phase != "combat" or actor.lair:
        return []
    if not _can_act(encounter.referee_for(state), actor):
        return _legendary(encounter, actor, selected)
    own = _of_its_turn(encounter, actor, selected)
    if actor.readout.counters.get("action", 1) or actor.turn.attacks_left:
        return [Suggestion("stand"), *own] if _would_stand(actor) else own
    if seconds := light_weapons.left_to_use(encounter.rules, actor):
        return [replace(each, after=_with(each, actor, seconds[0].name)) for each in own]
    legendary = _legendary(encounter, actor, selected)
    if light_weapons.has_used_both(actor):
        return legendary
    return [*legendary, *own] if actor.sheet.classes else [*own, *legendary]


def _would_stand(actor: Creature) -> bool:
    is_prone = any(each.name == PRONE for each in actor.conditions)
    return is_prone and 0 < actor.readout.speed <= actor.readout.movement


def _with(attack: Suggestion, actor: Creature, weapon: str) -> str:
    """A called hit finds that weapon by itself. Only with a class is it known to be the extra attack."""
    hand = "" if actor.sheet.classes else " off-hand"
    return {"attack ": f" {quote(weapon)}{hand}", "hit ": hand}.get(attack.before, attack.after)


def _legendary(encounter: Encounter, actor: Creature, selected: int | None) -> list[Suggestion]:
    """What others may do as the actor's turn ends, attacks first."""
    state, found = encounter.state, []
    referee = encounter.referee_for(state)
    for each in state.ordered:
        left = each.sheet.legendary and each.readout.counters.get("legendary")
        if not left or each.id == actor.id or legendary_mark(state) in each.turn.marks:
            continue
        chosen = _targets(state, each, None, selected if selected != actor.id else None)
        target = _named(chosen or _nearest(state, each, actor))
        actions = open_actions(each, "legendary", left) if _can_act(referee, each) else []
        for action in sorted(actions, key=lambda one: (not (one.attack or one.routines), not _is_aimed(one))):
            line = f"{quote(each.name)}: use {quote(action.name)} "
            found.append(Suggestion(line, target if _is_aimed(action) else "", label=action.name))
    return found


def _nearest(state: State, attacker: Creature, actor: Creature) -> list[Creature]:
    """Its nearest enemy on the map, or else the one whose turn is ending."""
    others = state.fighters if attacker.position and actor.position else ()
    foes = [each for each in _standing(state, (e.id for e in (actor, *others))) if attacker.opposes(each)]
    feet = {each.id: position.distance(state, attacker, each) for each in foes}
    return sorted(foes, key=lambda each: (feet[each.id] is None, feet[each.id] or 0))[:1]


def _is_aimed(action: Action) -> bool:
    return bool(action.routines or action.needs_target or any(not each.on_itself for each in action.casts))


def _of_its_turn(encounter: Encounter, actor: Creature, selected: int | None) -> list[Suggestion]:
    state = encounter.state
    last = recall.last_turn(encounter.history, actor.id)
    targets = _targets(state, actor, last, selected)
    attacked = recall.attackers_this_round(encounter.history)
    has_action = actor.readout.counters.get("action", 1)
    referee = encounter.referee_for(state)
    if actor.turn.attacks_left and actor.id in attacked and _has_one_attack(referee, actor):
        return []
    if actor.sheet.player:
        # A character that is only a name may have more attacks than the app knows of.
        return [_of_a_player(encounter, actor, last, targets)] if has_action or actor.id in attacked else []
    kin = [each for each in state.ordered if _is_kin(each, actor, state) and _can_act(referee, each)]
    sharing = [each for each in kin if each.initiative == actor.initiative]
    if actor.turn.attacks_left:
        again = _attack(actor, last.rolls[-1].what if last else "", targets)
        return [_with_its_numbers(encounter, actor, again)]
    if actor.id in attacked or not has_action:
        is_over = actor.group is not None and sharing[1:] and all(each.id in attacked for each in sharing)
        return [_NEXT_GROUP] if is_over else []
    alone = _with_its_numbers(encounter, actor, _of_a_monster(actor, last, targets))
    if last and state.board is None:
        alone = replace(alone, after=alone.after + _traits_named(actor, last.line))
    ready = [each for each in (sharing if sharing[1:] else kin) if each.id not in attacked]
    if not ready[1:]:
        return [alone]
    together = Suggestion(f"{_range_of(ready, state)}: {alone.before}", alone.targets, alone.after)
    if last and last.spread:
        together = _spread(state, actor, together, last.spread, selected)
    as_one = last.with_others if last else bool(sharing[1:]) and state.board is None
    if any(due_at_its_start(referee.profile(each)) for each in ready if each.id != actor.id):
        as_one = False
    return [together, alone] if as_one else [alone, together]


def _spread(
    state: State, actor: Creature, together: Suggestion, earlier: Sequence[int], selected: int | None
) -> Suggestion:
    """Over those who still stand, unless the GM has selected someone."""
    standing = [] if _targets(state, actor, None, selected) else _standing(state, earlier)
    if not standing:
        return together
    after = f"{together.after} spread" if standing[1:] else together.after
    return replace(together, targets=_named(standing), after=after)


def _standing(state: State, ids: Iterable[int | None]) -> list[Creature]:
    found = (state.creatures.get(who or 0) for who in ids)
    return [each for each in found if each and each.health.status == "up" and not each.out_of_play]


def _can_act(referee: Referee, creature: Creature) -> bool:
    if creature.health.status != "up" or creature.out_of_play:
        return False
    profile = referee.profile(creature)
    return not (profile.incapacitated or "no-action" in profile.tags)


def _has_one_attack(referee: Referee, creature: Creature) -> bool:
    return referee.profile(creature).number("most-attacks", 0) == 1


def _is_kin(other: Creature, actor: Creature, state: State) -> bool:
    """Of the actor's kind and side, with its turn still to come."""
    alike = (other.sheet.name, other.label.side) == (actor.sheet.name, actor.label.side)
    return alike and (other.id == actor.id or other.id not in state.acted)


def _targets(state: State, actor: Creature, last: Turn | None, selected: int | None) -> list[Creature]:
    """An enemy that the GM has selected, or else those of its last attacks who still stand."""
    chosen = state.creatures.get(selected or 0)
    if chosen is not None and actor.opposes(chosen) and not (chosen.out_of_play or chosen.lair):
        return [chosen]
    return _standing(state, (roll.target for roll in (last.rolls if last else ())))


def _of_a_player(
    encounter: Encounter, actor: Creature, last: Turn | None, targets: list[Creature]
) -> Suggestion:
    """Players call their hits, unless this one's dice were typed or rolled here last time."""
    row = last and verb_of(without_actors(last.line))
    if (row and row.name == "hit") or (last is None and encounter.asking != "none"):
        weapon = assumed_weapon.last_weapon(encounter.history, encounter.rules, actor) if last else ""
        is_another = any(each.name == weapon for each in actor.sheet.weapons[1:])
        return Suggestion("hit ", _named(targets[-1:]), f" {quote(weapon)}" if is_another else "")
    return _with_its_numbers(encounter, actor, _attack(actor, last.rolls[-1].what if last else "", targets))


def _with_its_numbers(encounter: Encounter, actor: Creature, attack: Suggestion) -> Suggestion:
    if attack.before != "attack ":
        return attack
    numbers = recall.last_numbers(encounter.history, actor, encounter.rules.damage.types)
    return replace(attack, after=f" {numbers.words}") if numbers else attack


def _of_a_monster(actor: Creature, last: Turn | None, targets: list[Creature]) -> Suggestion:
    multiattack = next(
        (each for each in actor.sheet.actions if each.routines and each.cost == "action"), None
    )
    if multiattack is None or (last and not last.rolls[1:] and not _was_cut_short(last, targets)):
        return _attack(actor, last.rolls[-1].what if last else "", targets)
    number = _routine_made(multiattack.routines, last.rolls if last else ())
    each_once = targets if len({each.id for each in targets}) > 1 else targets[:1]
    return Suggestion(
        f"use {quote(multiattack.name)} ", _named(each_once), f" routine={number}" if number > 1 else ""
    )


def _traits_named(actor: Creature, line: str) -> str:
    """Words such as `pack`, by which the GM said what no map can."""
    traits = [each.name for each in actor.sheet.traits]
    own = [each.name for each in actor.sheet.actions]
    words = (each.plain for each in split_words(split_answers(without_actors(line))[0])[2:])
    named = (word for word in words if len(word) > _SHORT and matching.starting(word, traits))
    return "".join(f" {word}" for word in dict.fromkeys(named) if not matching.starting(word, own))


def _was_cut_short(last: Turn, targets: list[Creature]) -> bool:
    """Whether its one attack may have been the first of several, at a target that then fell."""
    return not targets and verb_of(without_actors(last.line)) is not verb_of("attack")


def _routine_made(routines: Sequence[Sequence[str]], rolls: Sequence[Rolled]) -> int:
    made = Counter(roll.what for roll in rolls)
    return next((number for number, routine in enumerate(routines, 1) if made <= Counter(routine)), 1)


def _attack(actor: Creature, what: str, targets: list[Creature]) -> Suggestion:
    """`what` is named only if the actor still has it."""
    sheet, target = actor.sheet, _named(targets[-1:])
    if any(each.name.casefold() == what.casefold() for each in sheet.spells):
        return Suggestion(f"cast {quote(what)} ", target)
    own = [*(each.name for each in sheet.weapons), *(each.name for each in sheet.actions if each.attack)]
    return Suggestion("attack ", target, f" {quote(what)}" if what in own else "")


def _named(creatures: Sequence[Creature]) -> str:
    return ",".join(quote(each.name) for each in creatures)


def _range_of(members: list[Creature], state: State) -> str:
    """`Zombie1-8`. A range may run over the dead and the departed, whom it leaves out by itself."""
    labels = [_NUMBERED.fullmatch(each.name) for each in members]
    stems = {label and label[1] for label in labels}
    stem = stems.pop()
    if stems or stem is None:
        return _named(members)
    others = {each.name for each in state.creatures.values() if not each.dead}
    runs: list[list[int]] = []
    for number in sorted(int(label[2]) for label in labels if label):
        if runs and not any(f"{stem} {n}" in others for n in range(runs[-1][-1] + 1, number)):
            runs[-1].append(number)
        else:
            runs.append([number])
    spans = [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs]
    if quote(stem) == stem and stem[-1].isalpha():
        return stem + ",".join(spans)
    return ",".join(quote(f"{stem} {span}") for span in spans)
