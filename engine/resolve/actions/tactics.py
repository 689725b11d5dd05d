"""The general actions of `do`: Dash, Help, Hide, Ready, Search, and any that only gives a condition."""

from msgspec.structs import replace

from engine.dice import Dice
from engine.errors import Refusal
from engine.record.action import Action, Feature
from engine.record.creature import Condition
from engine.record.events import TurnUseSet, Used
from engine.record.modifier import Modifier
from engine.resolve.core import (
    checks,
    conditions,
    costs,
    counters,
    durations,
    economy,
    position,
    scores,
    sight,
    targeting,
    triggers,
)
from engine.resolve.core.options import Options
from engine.resolve.core.rolls import judge
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Origin, cue_of
from engine.resolve.core.spoken_spells import leading_spell
from engine.resolve.effects import afflict, dying, healing
from engine.rules.schema import ActionRule, Rules
from engine.rules.shorthands import ends_on
from engine.terms import LIGHTS, SQUARE_FEET
from engine.text import in_words, slug

HIDING = "hiding"


def begin(run: Run, who: int, name: str, rule: ActionRule, paid: bool = False) -> None:
    """What every general action does: it is logged and paid for, and gives its condition."""
    title = name.replace("-", " ").title()
    run.announce(f"{run[who].name} takes the {title} action", who)
    run.note_use(Used(who, title, "general"))
    if not (paid or _pay_by_feature(run, who, name)):
        economy.pay(run, who, rule.cost, doing=frozenset({f"named:{name}"}))
    if rule.gives:
        afflict.afflict(run, who, Condition(rule.gives, expiry=durations.until(run.state, who, rule.until)))
    elif rule.does == "nothing" and rule.summary:
        run.remind(rule.summary, who)


def _pay_by_feature(run: Run, who: int, name: str) -> bool:
    """A feature that holds this action pays if it is named, or else spends no counter and is needed."""
    printed = (each for each in run[who].sheet.actions if each.cost == "bonus-action" and not each.limit)
    for action in (*run.profile(who).actions.values(), *printed) if run.options.cost is None else ():
        if any(name in (step.act or "").split("|") for step in action.do):
            feature, spent = slug(action.name), not counters.left(run, who, "action")
            if run.options.names(feature, who) or (spent and not action.spend):
                run.reacted.add((who, feature))
                run.say(f"{run[who].name} uses {action.name}", who)
                economy.pay(run, who, action.cost)
                if action.reminder:
                    run.remind(f"{action.name}: {action.reminder}", who)
                origin = Origin(who, action.name)
                for counter, amount in costs.priced(run, cue_of(origin, who), action.spend).items():
                    counters.spend(run, who, counter, amount)
                for given in action.conditions:
                    afflict.inflict(run, who, given, cue_of(origin, who))
                rest = (step for step in action.do if name not in (step.act or "").split("|"))
                triggers.take_steps(run, cue_of(origin, who), rest)
                return True
            spare = action.cost == "bonus-action" and counters.left(run, who, action.cost)
            if spare and not action.spend and run.state.active == who:
                line = f"amend {action.cost}"
                run.remind(f"{action.name} can leave {run[who].name} its action: {line}", who, offer=line)
    return False


def as_a_step(run: Run, who: int, names: str) -> None:
    """The first of `a|b` that the rules have. The feature has paid for it."""
    actions = run.rules.actions
    known = [name for name in names.split("|") if name in actions]
    name = next((name for name in known if not actions[name].refused), None)
    if name is None and names.endswith("|nothing"):
        return
    if name is None:
        raise Refusal(actions[known[0]].refused if known else f"These rules have no {names} action.")
    begin(run, who, name, actions[name], paid=True)
    if actions[name].does == "dash":
        dash(run, who)
    elif actions[name].does == "hide":
        hide(run, who, actions[name].dc or None, run.options)


def open_picks(rules: Rules, action: Action) -> tuple[str, ...]:
    """Less those that are a general action which these rules refuse."""
    acts = [step.act for step in action.do if step.act in rules.actions]
    refused = {name for name in acts if name and rules.actions[name].refused}
    return tuple(pick for pick in action.picks if pick not in refused) or action.picks


def dash(run: Run, who: int) -> None:
    if run.in_combat:
        run.emit(TurnUseSet(who, replace(run[who].turn, dashes=run[who].turn.dashes + 1)))


def help_out(run: Run, helper: int, whom: int, against: int | None, skill: str | None = None) -> None:
    """Help an ally, against one foe if it is named. Naming only a foe helps whoever attacks it."""
    foe = whom if run[whom].opposes(run[helper]) else against
    if foe is not None:
        targeting.check(run, helper, [foe], targeting.Needs(SQUARE_FEET, harmful=True), run.options)
    if whom == helper:
        run.warn(f"{run[helper].name} cannot help itself.", helper)
    expiry = durations.until(run.state, helper, "start")
    if foe == whom:
        afflict.afflict(run, whom, Condition("harried", source=helper, expiry=expiry))
    else:
        effect = _only_with(skill) if skill else None
        helped = Condition("helped", source=helper, expiry=expiry, against=against, effect=effect)
        afflict.afflict(run, whom, helped)


def _only_with(skill: str) -> Feature:
    """Help that waits for a check in that skill, and does nothing for any other roll."""
    return Feature(
        f"advantage on its next {in_words(skill)} check",
        modifiers=(Modifier("check", "advantage", when=(skill,)),),
        triggers=(replace(ends_on("check"), when=(skill,)),),
        supersedes=True,
    )


def assist(run: Run, helper: int, whom: int, foe: int | None, skill: str | None, rule: ActionRule) -> None:
    """Help that is first aid to the dying, serves any ally against a foe, and needs training on a check."""
    sheet = run[helper].sheet
    if run[whom].health.status == "down":
        targeting.check(run, helper, [whom], targeting.Needs(SQUARE_FEET), run.options)
        test = checks.check_test(run, helper, rule.skills[0], rule.dc, run.options)
        if checks.make_check(run, test).succeeded:
            dying.stabilise(run, whom)
        return
    help_out(run, helper, whom if foe is None else foe, None, skill)
    if foe is not None or run[whom].opposes(run[helper]):
        return
    trained = {*sheet.ranks, *sheet.expertise, *sheet.bonuses}
    if skill and sheet.scores and skill not in trained:
        run.warn(f"{run[helper].name} is not proficient in {skill}, so cannot help with it.", helper)
    elif not skill:
        run.remind(f"Help with a check needs {run[helper].name}'s proficiency in its skill or tool.", helper)


def _warn_unless_beside(run: Run, actor: int, whom: int) -> None:
    if (position.distance(run.state, run[actor], run[whom]) or 0) > SQUARE_FEET:
        run.warn(f"{run[whom].name} is not adjacent to {run[actor].name}.", actor, whom)


def give_healing(run: Run, giver: int, whom: int, dice: Dice) -> None:
    _warn_unless_beside(run, giver, whom)
    rolls = healing.roll_healing(run, f"healing:{giver}", dice, f"{run[whom].name}'s healing", giver, [whom])
    amount, working = rolls[whom]
    healing.heal(run, whom, amount, giver, working)


def hide(run: Run, who: int, dc: int | None, options: Options) -> None:
    """With no DC it is the best passive Perception among its foes."""
    if dc is None:
        dc = max(
            (_watchfulness(run, each.id, who) for each in run.state.fighters if each.opposes(run[who])),
            default=0,
        )
    result = checks.make_check(run, checks.check_test(run, who, "stealth", dc, options))
    conditions.remove(run, who, lambda each: each.name == HIDING)
    if result.succeeded:
        afflict.afflict(run, who, Condition(HIDING, value=dc if result.total is None else result.total))


def _watchfulness(run: Run, watcher: int, hider: int) -> int:
    """Its passive Perception of the hider, in the light that the hider stands in."""
    if run[watcher].out_of_play or sight.is_unaware(run.profile(watcher)):
        return 0
    test = checks.check_test(run, watcher, "perception", None, Options(), other=hider)
    scores.require_on_screen(run, watcher, scores.unknown_in(run, test), "Passive Perception")
    return checks.passive_score(run, test)


def search(run: Run, who: int, skill: str, dc: int | None, options: Options) -> None:
    """Finds each hiding foe whose Stealth total it beats. Hiders who kept no total are left to the GM.

    The one roll is made in the light of whichever is best lit.
    """
    needed = {
        other.id: checks.to_meet(run, each.value) or 0
        for other in run.state.fighters
        for each in other.conditions
        if each.name == HIDING and each.value is not None and other.label.side != run[who].label.side
    }
    lights = {other: sight.view(run, who, other, past_stealth=True).light for other in needed}
    plainest = min(lights, key=lambda other: LIGHTS.index(lights[other]), default=None)
    dc = min(needed.values(), default=None) if dc is None else dc
    test = checks.check_test(run, who, skill, dc, options, other=plainest)
    result = checks.make_check(run, test)
    for other, least in needed.items():
        # A stated outcome, like a natural that decides checks, settles it for every hider.
        outcome = result.outcome
        if result.total is not None:
            outcome = judge(replace(test, dc=least), result.natural, result.total)
        if outcome == "success":
            run.say(f"{run[who].name} finds {run[other].name}", who, other)
            if plainest is not None and lights[other] != lights[plainest]:
                run.remind(f"{run[other].name} is in poorer light than the roll allowed for.", other)
            conditions.remove(run, other, lambda each: each.name == HIDING)


def ready(run: Run, who: int, trigger: str) -> None:
    expiry = durations.until(run.state, who, "start")
    afflict.afflict(run, who, Condition(economy.READIED, expiry=expiry, note=trigger))
    sheet, what = run[who].sheet, slug(trigger).removeprefix("cast-").removeprefix("a-")
    if (sheet.slots or sheet.spells) and (spell := leading_spell(run.referee, what)):
        cost = "Its slot is spent even if it is never released, and holding" if spell.level else "Holding"
        run.remind(f"{spell.name} is cast as it is readied. {cost} it ends any other concentration.", who)
