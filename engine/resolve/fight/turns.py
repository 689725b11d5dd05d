"""Starting and ending combat, and passing the turn. Turns go by who has acted, never by a list index."""

from itertools import filterfalse

from msgspec.structs import replace

from engine.dice import Dice, Pool
from engine.errors import Refusal
from engine.record.creature import Condition, Creature, TurnUse
from engine.record.events import PhaseSet, RoundBegan, TurnBegan, TurnPassed, TurnUseSet
from engine.record.lasting import lasting_form
from engine.record.state import State
from engine.resolve.core import conditions, counters, durations, economy, hands, marks, triggers
from engine.resolve.core.options import Options
from engine.resolve.core.run import Run
from engine.resolve.effects import afflict, dying, reminders
from engine.resolve.fight import arrivals, initiative
from engine.terms import ROUNDS_A_MINUTE
from engine.text import in_words, listed, quote, title_of

EACH_TURN = ("action", "bonus-action", "legendary")
_D6 = Dice((Pool(1, 6),))
_FRESH = TurnUse()
# The mark of a second turn in the first round, followed by its count.
_AGAIN = "again:"


def surprise(run: Run, who: int) -> None:
    if conditions.is_immune(run, who, "surprised"):
        run.say(f"{run[who].name} cannot be surprised", who)
        return
    afflict.afflict(run, who, Condition("surprised", expiry=durations.until(run.state, who, "end")))
    if run[who].initiative is not None and _bears_on_initiative(run):
        again = f"init {quote(run[who].name)} roll"
        run.remind(f"Surprise bears on initiative, which {run[who].name} has: {again}", who, offer=again)


def _bears_on_initiative(run: Run) -> bool:
    return any("initiative" in each.selectors for each in run.rules.condition("surprised").modifiers)


def start(run: Run, options: Options) -> None:
    """After `end`, this takes the fight up again at the next round."""
    if all(creature.dead for creature in run.state.fighters):
        raise Refusal("There is nobody to fight. Add someone first: pc Ana, or add 4 goblin.")
    initiative.roll_missing(run, options.group, options.aside())
    initiative.roll_off_ties(run)
    run.emit(PhaseSet("combat"))
    run.announce("Combat begins")
    reminders.at_start_of_combat(run)
    for creature in run.state.fighters:
        triggers.happens(run, "initiative", creature.id)
    _begin_round(run)
    begin_next_turn(run)


def end(run: Run) -> None:
    run.emit(PhaseSet("ended"))
    run.announce(f"Combat ends in round {run.state.round}")
    for who in run.state.creatures:
        _refresh(run, who)
        counters.refill(run, who, ["opportunity", "reaction"])
        if run[who].sheet.player or run[who].label.party:
            _leave_the_fight_behind(run, who)
    for creature in run.state.fighters:
        if creature.health.status == "down":
            _tell_of_death_saves(run, creature)


def _tell_of_death_saves(run: Run, creature: Creature) -> None:
    """With no turns, nothing asks for them."""
    health, name = creature.health, quote(creature.name)
    tally = f"{health.successes} passed, {health.failures} failed"
    ways = f"heal {name} N, stabilise {name}, or start, which asks for them again"
    run.remind(f"Death saves: {creature.name} is still dying ({tally}). Type {ways}.", creature.id)


def _leave_the_fight_behind(run: Run, who: int) -> None:
    """End what a party would otherwise carry into its next fight, and tell what it does carry."""
    lies_there = _is_out_cold(run, run[who])

    def passes(condition: Condition) -> bool:
        rule, own = run.rules.condition(condition.name), condition.effect
        if rule.by_stealth or condition.expiry or lasting_form(condition) is None:
            return rule.by_stealth or _has_a_price(condition)
        has_its_own_ending = bool(condition.spell or condition.during or (own and not own.escape))
        is_brief = rule.passing and (condition.escape_dc is not None or not has_its_own_ending)
        return (is_brief or condition.save is not None) and not (rule.topples and lies_there)

    conditions.remove(run, who, passes)
    for each in run[who].conditions:
        # However long it is set for, a fright or a hold belongs to the place.
        if each.expiry and each.expiry.distant and run.rules.condition(each.name).passing:
            conditions.change(run, who, each, replace(each, expiry=replace(each.expiry, distant=False)))
    kept = dict.fromkeys(in_words(e.name) for e in run[who].in_own_shape.conditions if lasting_form(e))
    if kept and run[who].health.status == "up":
        run.remind(f"{run[who].name} keeps this after the fight: {listed(kept)}.", who)
    if run[who].label.party and run[who].health.status == "up":
        _tell_of_what_stays_behind(run, who)


def _has_a_price(condition: Condition) -> bool:
    """Whether its ending leaves something for good, which staying behind in this fight would spare."""
    own = condition.effect.triggers if condition.effect else ()
    left = (
        step.give for each in own if each.at == "ending" and not each.when for step in each.do if step.give
    )
    return lasting_form(condition) is None and any(not (each.until or each.rounds) for each in left)


def _tell_of_what_stays_behind(run: Run, who: int) -> None:
    """Nobody expects a minute's spell to reach the next fight."""
    creature, soon = run[who], run.state.round + ROUNDS_A_MINUTE + 1
    timed = (each for each in creature.conditions if each.expiry and each.expiry.round > soon)
    if left := dict.fromkeys(in_words(each.name) for each in timed if not lasting_form(each)):
        run.remind(f"{creature.name} will not have this in the next fight: {listed(left)}.", who)


def get_up_after_the_fight(run: Run, before: State) -> None:
    """A character who lay there as it ended, and has now come round, must not begin the next one prone."""
    for who, was in before.creatures.items():
        is_a_character = who in run.state.creatures and (was.sheet.player or was.label.party)
        if is_a_character and _is_out_cold(run, was) and not _is_out_cold(run, run[who]):
            conditions.remove(run, who, lambda each: _is_only_a_fall(run, each))


def _is_only_a_fall(run: Run, condition: Condition) -> bool:
    rule = run.rules.condition(condition.name)
    return rule.topples and rule.passing and not (condition.spell or condition.effect)


def _is_out_cold(run: Run, creature: Creature) -> bool:
    return creature.health.status != "up" or any(
        run.rules.condition(each.name).unaware for each in creature.conditions
    )


def next_turn(run: Run) -> None:
    if not _anyone_takes_turns(run):
        raise Refusal("Nobody is left to take a turn. Add someone, or end the fight.")
    if (who := run.state.active) is not None:
        _end_turn(run, who)
        if marks.ANOTHER_TURN in run[who].turn.marks and not run[who].dead:
            _begin_turn(run, who)
            return
    begin_next_turn(run)


def pass_the_group(run: Run) -> None:
    """End the turn, and those that follow it in the same initiative group."""
    first, round = run.state.active, run.state.round
    next_turn(run)
    while first is not None and run.state.round == round and economy.shares_the_turn(run, first):
        next_turn(run)


def _takes_turns(run: Run, who: int) -> bool:
    creature = run[who]
    skipped = creature.dead and run.rules.turns.skip_dead
    return not (skipped or (creature.lair_of is not None and run[creature.lair_of].dead))


def begin_next_turn(run: Run) -> None:
    """The dead are passed over, and what was timed by their turns still runs out."""
    while True:
        for who in filterfalse(run.state.acted.__contains__, run.state.order):
            if _takes_turns(run, who) and not arrivals.is_absent(run, who):
                if not _began_second_turn(run, who):
                    _begin_turn(run, who)
                return
            run.emit(TurnPassed(who))
            conditions.expire(run, who, "start")
            conditions.expire(run, who, "end")
        if not _anyone_takes_turns(run) or _began_second_turn(run, None):
            return
        _begin_round(run)


def _anyone_takes_turns(run: Run) -> bool:
    active = run.state.active
    if active is not None and _takes_turns(run, active):
        return True
    return any(_takes_turns(run, who) for who in run.state.order)


def _begin_round(run: Run) -> None:
    run.emit(RoundBegan(run.state.round + 1))
    run.say(f"Round {run.state.round}", tone="turn")
    arrivals.bring_in(run)
    conditions.expire(run, None, "start")
    returning = ["opportunity"]
    if run.rules.turns.reaction_returns == "round":
        returning.append("reaction")
    for who, creature in run.state.creatures.items():
        if creature.spent:
            counters.refill(run, who, returning)


def _began_second_turn(run: Run, before: int | None) -> bool:
    """Whether someone's comes ahead of that creature's turn, or with none of the first round's end."""
    if run.state.round != 1:
        return False
    owed = [
        (int(each.removeprefix(_AGAIN)), creature.id)
        for creature in run.state.creatures.values()
        for each in creature.turn.marks
        if each.startswith(_AGAIN) and not creature.dead
    ]
    if not owed or (before is not None and max(owed)[0] <= (run[before].initiative or 0)):
        return False
    count, who = max(owed)
    _begin_turn(run, who, again=count)
    return True


def _marks(creature: Creature, *prefixes: str) -> tuple[str, ...]:
    found = creature.turn.marks
    return found and tuple(each for each in found if each.startswith(prefixes))


def _begin_turn(run: Run, who: int, again: int | None = None) -> None:
    creature, count = run[who], run.state.count
    own = (creature.initiative or 0) if again is None else again
    run.emit(TurnBegan(who, own if count is None else min(count, own)))
    run.say(f"{creature.name}'s {'' if again is None else 'second '}turn", who, tone="turn")
    conditions.expire(run, who, "start")
    suspended = _marks(creature, marks.SUSPENDED)
    kept = _marks(run[who], marks.SUSPENDED, marks.NOTED)
    _refresh(run, who, TurnUse(marks=kept) if kept else _FRESH)
    if run.state.round == 1 and again is None:
        for effect in run.profile(who).find("second-turn")[:1]:
            marks.mark(run, who, f"{_AGAIN}{own - effect.number}")
    if run[who].spent:
        _recharge(run, who)
    triggers.happens(run, "turn-start", who)
    if suspended:
        turn = run[who].turn
        run.emit(TurnUseSet(who, replace(turn, marks=tuple(e for e in turn.marks if e not in suspended))))
    if run.rules.dying.save_at == "start":
        dying.death_save(run, who)
    if hands.DROPPED in creature.turn.marks:
        hands.pick_up(run, who)
    if not run[who].dead:
        reminders.before_turn(run, who)


def _refresh(run: Run, who: int, turn: TurnUse = _FRESH) -> None:
    own_reaction = run.rules.turns.reaction_returns == "own-turn"
    counters.refill(run, who, (*EACH_TURN, "reaction") if own_reaction else EACH_TURN)
    if run[who].turn != turn:
        run.emit(TurnUseSet(who, turn))


def _recharge(run: Run, who: int) -> None:
    for counter, limit in counters.recharging(run.profile(who)):
        if limit.rest == "round":
            counters.refill(run, who, [counter])
        elif limit.recharge and counter in run[who].spent:
            title = f"{run[who].name}'s {title_of(counter)}"
            total, working = run.roll_alone(f"recharge:{who}:{counter}", _D6, f"{title} recharge", who)
            back = total >= limit.recharge
            run.say(f"{title} {'recharges' if back else 'does not recharge'}: {working}", who)
            if back:
                counters.refill(run, who, [counter])


def close_turn(run: Run) -> None:
    """End the turn under way and begin no other, for what comes between the two."""
    if (who := run.state.active) is not None:
        _run_out(run, who)
        marks.mark(run, who, marks.TURN_OVER)


def _end_turn(run: Run, who: int) -> None:
    _run_out(run, who)
    reminders.after_turn(run, who)


def _run_out(run: Run, who: int) -> None:
    """A turn that was closed already has only what it was given since to lose."""
    is_open = marks.TURN_OVER not in run[who].turn.marks
    if is_open:
        triggers.happens(run, "turn-end", who)
    if run[who].turn.marks:
        marks.forget(run, who, marks.NOTED)
    if is_open and run.rules.dying.save_at == "end":
        dying.death_save(run, who)
    conditions.expire(run, who, "end")
