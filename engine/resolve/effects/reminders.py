"""What the GM should be told at the right moment, without being stopped."""

from engine.record.action import Action, Attack, Cost
from engine.record.creature import Casting, Creature, Expiry
from engine.record.sheet import Trait
from engine.record.state import State
from engine.resolve.core import counters, economy, marks
from engine.resolve.core.run import Run
from engine.resolve.placing import unplaced_auras
from engine.rules import rule_text
from engine.text import quote, slug

PICKED_UNASKED = ("two-handed", "ranged", "bloodied", "advantage")


def after_hit(run: Run, attacker: int, target: int, attack: Attack, facts: set[str]) -> None:
    """Damage that the GM could have chosen, and those of the target's reactions that are not played."""
    texts = {variant_name(trait): trait.text for trait in run[attacker].sheet.traits}
    for name in (slug(variant.name) for variant in attack.variants if not variant.when):
        if name not in {*run.options.variants, *PICKED_UNASKED, *run.profile(attacker).conditions}:
            run.remind(
                f"It has other damage: amend {name} if that applies. {texts.get(name, '')}".strip(),
                attacker,
                offer=f"amend {name}",
            )
    for action in run[target].sheet.actions if economy.can_react(run, target) else ():
        if _is_unplayed_reaction(action) and rule_text.may_answer(action, "ranged" in facts):
            run.remind(f"{run[target].name} has a reaction, {action.name}: {action.text}", target)


def _is_unplayed_reaction(action: Action) -> bool:
    return action.cost == "reaction" and not (action.triggers or action.casts)


def variant_name(trait: Trait) -> str:
    return slug(trait.name.partition(" (")[0])


def at_start_of_combat(run: Run) -> None:
    if not run.quiet:
        unplaced_auras.tell(run)
    for creature in run.state.fighters:
        for effect in () if creature.dead else creature.sheet.regional:
            run.remind(f"{creature.name}'s regional effect: {effect}", creature.id)
        for action in () if creature.dead or run.quiet else creature.sheet.actions:
            if _is_unplayed_reaction(action) and not rule_text.answers_a_blow(action):
                run.remind(f"{creature.name} has a reaction, {action.name}: {action.text}", creature.id)


def at_death(run: Run, who: int) -> None:
    if run[who].sheet.regional:
        run.remind(f"{run[who].name}'s regional effects end.", who)


def after_turn(run: Run, ended: int) -> None:
    """Who could take a legendary action now."""
    if run.quiet or run[ended].lair:
        return
    for who, creature in run.state.creatures.items():
        left = creature.sheet.legendary and counters.left(run, who, "legendary")
        has_acted = "action" in run[ended].spent and economy.legendary_mark(run.state) in creature.turn.marks
        if left and who != ended and not has_acted and economy.may_act_apart(run, who):
            choices = _choices(creature, "legendary", left)
            run.remind(f"{creature.name} may take a legendary action ({left} left){choices}", who)


def of_a_late_legendary_action(run: Run, before: State) -> None:
    """One that was played in a turn only just begun, and so gave something that outlasts that turn."""
    who, state = before.active, run.state
    if who is None or who != state.active or marks.is_between_turns(run):
        return
    if "action" in run[who].spent or run[who].turn.moved_feet:
        return
    pairs = [(was, run[each]) for each, was in before.creatures.items() if each in state.creatures]
    if not any(now.spent.get("legendary", 0) > was.spent.get("legendary", 0) for was, now in pairs):
        return
    endings = (each.expiry for was, now in pairs for each in now.conditions if each not in was.conditions)
    if not run[who].sheet.legendary and Expiry(state.round + 1, who, "end") in endings:
        run.remind(
            f"{run[who].name}'s turn has begun, so this lasts through the one after it too. "
            "If it came at the end of the last turn, play it before next.",
            who,
        )


_CATCHING = ("entering", "moved", "turn-start", "turn-end")


def before_turn(run: Run, who: int) -> None:
    if run.quiet:
        return
    if run[who].lair:
        _of_lair(run, run[who])
    unplaced_auras.tell(run, who)
    for creature in run.state.creatures.values():
        _of_lasting_spells(run, creature, run[who])
        for condition in creature.conditions:
            if condition.name == economy.READIED and not run.profile(creature.id).incapacitated:
                run.remind(f"{creature.name} has readied: {condition.note}", creature.id)


def _of_lasting_spells(run: Run, caster: Creature, active: Creature) -> None:
    """A spell that its caster can use again now, or a zone that the active creature may be in."""
    for casting in caster.castings:
        command = f"cast {quote(casting.spell)}"
        inside = casting.zone.effect.triggers if casting.zone and casting.zone.effect else ()
        if any(each.at in _CATCHING for each in inside):
            _of_a_zone(run, caster, casting, active)
        if casting.again == "free" and not casting.zone and _may_catch(run, caster, casting, active):
            command = f"{quote(caster.name)}: {command} {quote(active.name)}"
            run.remind(f"If {casting.spell} catches {active.name} this turn: {command}", caster.id, active.id)
        elif casting.again != "free" and caster is active and not _marks_someone(run, caster, casting.spell):
            cost = casting.again.replace("-", " ")
            run.remind(f"{caster.name}'s {cost} can use {casting.spell} again: {command} WHO", caster.id)


def _may_catch(run: Run, caster: Creature, casting: Casting, active: Creature) -> bool:
    spell = run.referee.spell(casting.spell, caster.sheet.edition)
    return (
        caster.opposes(active)
        and not active.lair
        and (spell is None or bool(spell.effect and spell.effect.save and not spell.bears))
    )


def _of_a_zone(run: Run, caster: Creature, casting: Casting, active: Creature) -> None:
    """Where the map cannot say who is inside."""
    follows = casting.zone and casting.zone.area and casting.zone.area.from_self and caster.position
    mapped = active.position and run.state.board and (casting.at or casting.on or follows)
    inside = any(each.inside and each.spell == casting.spell for each in active.conditions)
    if caster.opposes(active) and not (mapped or inside or active.lair):
        command = f"enter {quote(active.name)} {quote(casting.spell)}"
        run.remind(f"If {casting.spell} catches {active.name} this turn: {command}", caster.id, active.id)


def _marks_someone(run: Run, caster: Creature, spell: str) -> bool:
    borne = (
        each for bearer in run.state.fighters if bearer.health.status == "up" for each in bearer.conditions
    )
    return any(each.tied and each.source == caster.id and each.name == slug(spell) for each in borne)


def _of_lair(run: Run, lair: Creature) -> None:
    if lair.lair_of is None:
        run.remind("A lair action may be taken.", lair.id)
        return
    owner = run[lair.lair_of]
    if economy.may_act_apart(run, owner.id):
        run.remind(f"{owner.name} may take a lair action{_choices(owner, 'lair', 1)}", lair.id, owner.id)
    else:
        run.say(f"No lair action: {owner.name} is surprised or cannot act", lair.id, owner.id)


def open_actions(creature: Creature, cost: Cost, left: int) -> list[Action]:
    """Its legendary or lair actions that it can pay for, and has not used up for this round."""
    actions = [each for each in creature.sheet.actions if each.cost == cost and each.legendary_cost <= left]
    return [
        e for e in actions if not (e.limit and e.limit.rest == "round" and e.limit.counter in creature.spent)
    ]


def _choices(creature: Creature, cost: Cost, left: int) -> str:
    actions = open_actions(creature, cost, left)
    names = [each.name + (f" ({each.legendary_cost})" if each.legendary_cost > 1 else "") for each in actions]
    return (
        f": {', '.join(names)}."
        if names
        else f": spend {quote(creature.name)} legendary."
        if cost != "lair"
        else "."
    )
