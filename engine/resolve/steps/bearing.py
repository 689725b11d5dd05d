"""Steps that change what a creature bears: conditions and counters."""

from msgspec.structs import replace

from engine.record.action import Feature, Inflict, Step, Trigger
from engine.record.binding import price_of
from engine.record.creature import Condition
from engine.record.modifier import Modifier
from engine.resolve.core import conditions, costs, counters, knowing, marks, pact_slots, triggers
from engine.resolve.core.outlook import unresisted
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue, Loan
from engine.resolve.core.triggers import StepTaker
from engine.resolve.effects import afflict, healing
from engine.resolve.placing.movement import DISENGAGED
from engine.rules.shorthands import THIS


def _give(run: Run, cue: Cue, step: Step, who: int) -> None:
    assert step.give is not None
    failed = cue.roll.test if cue.roll and cue.roll.test.kind == "save" else None
    afflict.inflict(run, who, step.give, cue, failed)


def _end(run: Run, cue: Cue, step: Step, who: int) -> None:
    for name in step.end:
        if name == THIS:
            _end_this(run, cue)
        elif name == "everyone":
            _end_on_everyone(run, cue)
        elif name.startswith("gave:"):
            _end_what_it_gave(run, who, name.removeprefix("gave:"), cue.owner)
        elif name == "spell":
            conditions.end_spell(run, cue.origin.source, cue.origin.name)
        elif name == "nobody":
            _end_if_on_nobody(run, cue)
        elif name == "temp-hp":
            healing.lose_temp_hp(run, who, cue.origin.name)
        elif name == "concentration":
            conditions.end_concentration(run, who)
        else:
            conditions.remove(run, who, lambda each, name=name: each.name == name)  # type: ignore[misc]


def _end_this(run: Run, cue: Cue) -> None:
    """One save ends all that the same effect gave."""
    ours = triggers.current(run, cue)
    shared = {(each.save, each.source, each.expiry) for each in ours if each.save and each.source is not None}
    conditions.remove(
        run, cue.owner, lambda each: each in ours or (each.save, each.source, each.expiry) in shared
    )


def _end_if_on_nobody(run: Run, cue: Cue) -> None:
    ours = (cue.origin.name, cue.origin.source)
    living = (each for each in run.state.fighters if not each.dead)
    if all((each.spell, each.source) != ours for bearer in living for each in bearer.conditions):
        conditions.end_spell(run, cue.origin.source, cue.origin.name)


def _end_what_it_gave(run: Run, who: int, name: str, giver: int) -> None:
    conditions.remove(run, who, lambda each: (each.name, each.source) == (name, giver))


def _end_on_everyone(run: Run, cue: Cue) -> None:
    ours = {(each.name, each.source) for each in cue.conditions}
    for bearer in run.state.order:
        conditions.remove(run, bearer, lambda each: (each.name, each.source) in ours)


def _lower(run: Run, cue: Cue, step: Step, who: int) -> None:
    for each in triggers.current(run, cue):
        conditions.lower(run, cue.owner, each)
    cue.conditions = triggers.current(run, cue)


def _count(run: Run, cue: Cue, step: Step, who: int) -> None:
    count = knowing.number(run, cue, step.count or 0) or None
    for each in triggers.current(run, cue):
        if each.value != count:
            conditions.change(run, cue.owner, each, replace(each, value=count))
    cue.conditions = triggers.current(run, cue)


def _suspend(run: Run, cue: Cue, step: Step, who: int) -> None:
    named = [kind for kind in run.rules.damage.types if any(kind in each for each in cue.trigger.when)]
    why = next((f"{kind} damage" for kind in named if kind in cue.scene.facts), cue.title)
    marks.mark(run, who, f"{marks.SUSPENDED}{step.suspend}:{why}")


def _note(run: Run, cue: Cue, step: Step, who: int) -> None:
    marks.mark(run, cue.owner, f"{marks.NOTED}{step.note}")
    if step.to:
        marks.mark(run, cue.owner, marks.noted_of(step.note or "", who))


def _spend(run: Run, cue: Cue, step: Step, who: int) -> None:
    for counter, amount in costs.priced(run, cue, step.spend).items():
        counters.spend(run, who, counter, amount)


def _empty(run: Run, cue: Cue, step: Step, who: int) -> None:
    for counter in step.empty:
        counters.spend(run, who, counter, counters.left(run, who, counter))


def _regain(run: Run, cue: Cue, step: Step, who: int) -> None:
    prices = {each: price_of(each) for each in step.regain}
    for most in (amount for amount, counter in prices.values() if counter == costs.PACT_SLOT):
        _regain_pact_slots(run, cue, who, knowing.number(run, cue, most))
    others = tuple(each for each, (_, counter) in prices.items() if counter != costs.PACT_SLOT)
    for counter, amount in costs.priced(run, cue, others).items():
        if step.tops_up and (amount := amount - counters.left(run, who, counter)) <= 0:
            continue
        if counter in run[who].spent or step.beyond:
            counters.spend(run, who, counter, -amount, step.beyond)
            run.say(f"{run[who].name} has {counters.told_left(run, who, counter)}", who)
        elif cue.scene.moment is None:
            run.warn(f"{run[who].name} has spent no {counters.counted(counter)}, so gets none back.", who)


def _regain_pact_slots(run: Run, cue: Cue, who: int, most: int) -> None:
    raised = pact_slots.regain(run, who, most)
    for counter in raised:
        run.say(f"{run[who].name} has {counters.told_left(run, who, counter)}", who)
    if not raised and cue.scene.moment is None:
        run.warn(f"{run[who].name} has spent no pact slots, so gets none back.", who)


def _resist(run: Run, cue: Cue, step: Step, who: int) -> None:
    for kind in unresisted(run, cue):
        effect = Feature(modifiers=(Modifier("damaged", "resist", when=(kind,)),))
        afflict.inflict(run, who, Inflict(f"resisting-{kind}", until="turn-end", effect=effect), cue)


def _slip(run: Run, cue: Cue, step: Step, who: int) -> None:
    unit = run.state.unit.feet
    if run.in_combat and (feet := knowing.number(run, cue, step.slip or 0) // unit * unit):
        afflict.inflict(run, who, Inflict("darting", until="turn-end", effect=_darting(feet)), cue)


def _darting(feet: int) -> Feature:
    """What the move used of those feet is given back as they go."""
    too_far = Step(warn=f"only the first {feet} ft of that provoke nobody.", when=(f"feet > {feet}",))
    return Feature(
        summary=f"Its next move has {feet} ft more, and provokes nobody.",
        implies=(DISENGAGED,),
        modifiers=(Modifier("movement", "add", feet),),
        triggers=(Trigger("moved", (too_far, Step(stride=f"0 - min(feet, {feet})"), Step(end=(THIS,)))),),
    )


def _modify(run: Run, cue: Cue, step: Step, who: int) -> None:
    effect = afflict.with_numbers(run, cue, Feature(modifiers=step.modify))
    lent = Condition(cue.name, source=cue.owner, effect=effect)
    run.lend(who, lent)
    if step.lasting:
        cue.scene.lasting.append(Loan(who, lent, step.lasting == "first-save"))


STEPS: dict[str, StepTaker] = {
    "give": _give,
    "end": _end,
    "lower": _lower,
    "count": _count,
    "suspend": _suspend,
    "note": _note,
    "spend": _spend,
    "empty": _empty,
    "regain": _regain,
    "modify": _modify,
    "resist": _resist,
    "slip": _slip,
}
