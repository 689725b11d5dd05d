"""Steps in which something is done: an attack, a spell, a push, or a word to the GM."""

from functools import lru_cache

from msgspec.structs import replace

from engine.errors import Refusal, did_you_mean
from engine.record.action import Step
from engine.record.binding import bound, names_in
from engine.record.board import square_name
from engine.resolve.actions import gear, routines, spells, tactics
from engine.resolve.attacks import attack_action, grapple, imbuing, strikes
from engine.resolve.attacks.strikes import Strike
from engine.resolve.core import hands, knowing, marks
from engine.resolve.core.profile import Profile
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue, Origin
from engine.resolve.core.triggers import StepTaker, take_steps
from engine.resolve.placing import forced, movement, teleporting, tokens
from engine.rules.shorthands import ITS_TEXT
from engine.text import quote, slug


@lru_cache(maxsize=512)
def _arsenal(profile: Profile) -> tuple[dict[str, Strike], dict[str, str]]:
    """Its attacks by name, and the name of the first of each kind."""
    arsenal = [*strikes.granted(profile), *strikes.choices(profile.rules, profile.sheet)]
    known = {slug(each.name): strikes.of(each) for each in arsenal} | {"unarmed": strikes.of(arsenal[-1])}
    return known, {kind: strikes.first_of_kind(arsenal, kind).name for kind in strikes.KINDS}


def _strike(run: Run, cue: Cue, name: str) -> Strike:
    """By its name, or else of a kind: the one that the line names, or the first that it has."""
    known, firsts = _arsenal(run.profile(cue.owner))
    if name in firsts and name not in known:
        name = slug(run.options.weapon or firsts[name])
    if name in known:
        return known[name]
    if name in run.rules.weapons:
        return strikes.of(gear.listed_weapon(run.rules, name))
    raise Refusal(f'{cue.title}: {run[cue.owner].name} has no attack "{name}".{did_you_mean(name, known)}')


def _act(run: Run, cue: Cue, step: Step, who: int) -> None:
    tactics.as_a_step(run, cue.owner, step.act or "")


def _attack(run: Run, cue: Cue, step: Step, who: int) -> None:
    strike = _strike(run, cue, slug(step.attack or ""))
    if run[who].dead and cue.scene.moment is None:
        routines.keep_attack(run, cue.owner, who, f"an attack of {cue.title}")
    elif who != cue.owner and not run[who].dead:
        options = run.options if cue.scene.moment is None else run.options.aside()
        options = replace(options, facts={*options.facts, f"by:{cue.name}"})
        if step.imbues:
            if strike.name == strikes.UNARMED and slug(strike.name) not in step.imbues.weapons:
                arm = f"arm {quote(run[cue.owner].name)} WEAPON"
                run.warn(f"{cue.title} needs a weapon, and fists are none. To give one: {arm}", cue.owner)
            strike = imbuing.changed(run, cue.owner, strike, step.imbues, cue.origin.name)
            strike = replace(strike, origin=Origin(cue.owner, cue.title))
        joins = [each for each in step.then if each.damage and not (each.to or each.then)]
        if joins:
            strike = replace(strike, attack=replace(strike.attack, hit=(*strike.attack.hit, *joins)))
        if run.asker.called and cue.scene.moment is None:
            run.asker.called.begin_shot(cue.owner)
        if attack_action.swing(run, cue.owner, who, strike, options) and step.then:
            take_steps(run, cue.at(who), (each for each in step.then if each not in joins))


def _grapple(run: Run, cue: Cue, step: Step, who: int) -> None:
    if who != cue.owner and not run[who].dead:
        grapple.grapple(run, cue.owner, who, None, run.options.aside(), paid=True)


def _forgo(run: Run, cue: Cue, step: Step, who: int) -> None:
    run.remind(f"Take {step.forgo} dice off the hit for {cue.title}: it has been dealt already.", cue.owner)


def _cast(run: Run, cue: Cue, step: Step, who: int) -> None:
    """The feature has paid for it. With `then`, those steps are its effect."""
    spell = run.referee.spell(step.cast or "", run[cue.owner].sheet.edition)
    if spell is None:
        raise Refusal(f'{cue.title}: there is no {run.rules.words.spell} "{step.cast}".')
    spells.cast_by_feature(run, cue, spell, who, step.then)


def _push(run: Run, cue: Cue, step: Step, who: int) -> None:
    source = cue.owner if who != cue.owner else cue.origin.source
    if source is not None and source != who and not run[who].dead:
        move = forced.pull if step.pull else forced.push
        move(run, who, source, knowing.number(run, cue, step.pull or step.push or 0))


def _teleport(run: Run, cue: Cue, step: Step, who: int) -> None:
    feet = knowing.number(run, cue, step.teleport or 0)
    to, companion = run.options.square, cue.other if step.brings and cue.other != who else None
    if step.blocked and to and tokens.objections(run.state, who, to, [companion or who]):
        run.say(f"{square_name(to)} is occupied, so {cue.title} fails", who)
        take_steps(run, cue, step.blocked)
        return
    teleporting.teleport(run, who, feet, to, step.unseen)
    if companion is not None:
        beside = to and tokens.room_near(run.state, companion, to, tokens.space_at(run.state, who, to))
        teleporting.teleport(run, companion, feet, beside, step.unseen)


def _swap(run: Run, cue: Cue, step: Step, who: int) -> None:
    here, there = run[cue.owner].position, run[who].position
    run.say(f"{run[cue.owner].name} and {run[who].name} change places", cue.owner, who)
    if here and there:
        tokens.put(run, cue.owner, there)
        tokens.put(run, who, here)


def _dash(run: Run, cue: Cue, step: Step, who: int) -> None:
    tactics.dash(run, who)
    run.say(f"{run[who].name} Dashes", who)


def _disarm(run: Run, cue: Cue, step: Step, who: int) -> None:
    hands.drop_everything(run, who)


def _stride(run: Run, cue: Cue, step: Step, who: int) -> None:
    movement.spend(run, who, knowing.number(run, cue, step.stride or 0))


def _another_turn(run: Run, cue: Cue, step: Step, who: int) -> None:
    marks.mark(run, who, marks.ANOTHER_TURN)


def _warn(run: Run, cue: Cue, step: Step, who: int) -> None:
    run.warn(f"{run[cue.owner].name}, {cue.title}: {step.warn}", cue.owner)


def _cancel(run: Run, cue: Cue, step: Step, who: int) -> None:
    cue.scene.settled, cue.scene.stopped_by = True, f"{run[cue.owner].name}'s {cue.origin.name}"


def _remind(run: Run, cue: Cue, step: Step, who: int) -> None:
    if run.quiet:
        return
    words = Step(remind=step.remind)
    known = names_in(words) - {"text"}
    text = bound(words, {name: knowing.value(run, cue, name) for name in known}).remind or ""
    name, others = run[cue.owner].name, cue.values.get("others")
    name += f" and {others} more" if others else ""
    called = cue.source.held.title or cue.called
    about = dict.fromkeys((cue.owner, cue.scene.who))
    run.remind(f"{name}, {called}: {cue.source.held.text if step.remind == ITS_TEXT else text}", *about)


def _then(run: Run, cue: Cue, step: Step, who: int) -> None:
    take_steps(run, cue.at(who), step.then)


STEPS: dict[str, StepTaker] = {
    "attack": _attack,
    "act": _act,
    "grapple": _grapple,
    "forgo": _forgo,
    "cast": _cast,
    "push": _push,
    "pull": _push,
    "teleport": _teleport,
    "swap": _swap,
    "dash": _dash,
    "disarm": _disarm,
    "stride": _stride,
    "another_turn": _another_turn,
    "warn": _warn,
    "cancel": _cancel,
    "remind": _remind,
    "then": _then,
}
