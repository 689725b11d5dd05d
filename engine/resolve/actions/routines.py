"""A Multiattack made by one command: which of its routines, and each part at its target."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from engine.dice import parse_dice
from engine.errors import Refusal
from engine.record.action import Action, Cast
from engine.record.binding import steps_in
from engine.record.events import TurnUseSet
from engine.record.history import Answer
from engine.record.sheet import Sheet
from engine.resolve.actions import likely_routines, multiattacks
from engine.resolve.actions.outcomes import nth_target
from engine.resolve.attacks import opportunity
from engine.resolve.core import knowing, offers
from engine.resolve.core.holdings import HeldTrigger
from engine.resolve.core.options import Options
from engine.resolve.core.prompts import Prompt
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Origin, cue_of
from engine.text import quote, slug, title_of

MAX_ROUTINE_DEPTH = 3
_TARGET = "routine-target"
Perform = Callable[[Run, int, Action, Sequence[int], Options], bool]
"""Plays one part, and says whether it landed."""


def play(
    run: Run,
    actor: int,
    action: Action,
    targets: Sequence[int],
    options: Options,
    number: int | None,
    perform: Perform,
) -> None:
    """Each attack takes the next target named, and the last one named takes the rest."""
    if not targets and number is None:
        routines = (steps_of(run[actor].sheet, names, {action.name}) for names in action.routines)
        if all(any(step.needs_target for step in each) for each in routines):
            targets = _asked_target(run, actor, action)
    chosen = _chosen_routine(run, actor, action, number, targets)
    steps = steps_of(run[actor].sheet, chosen, {action.name})
    if chosen in action.thrown:
        options = replace(options, thrown=True)
    if action.for_each and (times := run.profile(actor).conditions.get(action.for_each)):
        steps = steps[:1] * times
    if run.asker.on_screen and action.cost == "action":
        steps = _within_its_limit(run, actor, action, steps)
    if not targets and any(step.needs_target for step in steps):
        targets = _asked_target(run, actor, action)
    attacks = sum(step.attack is not None for step in steps)
    if 0 < attacks < len(targets) and not any(step.save or step.casts for step in steps):
        run.warn(f"{action.name} has no attack left for {run[targets[attacks]].name}.", actor)
    hits: list[bool] = []
    made, began_able = 0, opportunity.is_up(run, actor)
    for place, step in enumerate(steps):
        run.make_rolls_due()
        if began_able and not opportunity.is_up(run, actor):
            run.say(f"The rest of {run[actor].name}'s {action.name} is lost", actor)
            return
        if step.name in action.after_hits and hits:
            if not all(hits):
                run.say(f"No {step.name}: it follows only a hit", actor)
                continue
            targets = targets[:made]
        if step.name == multiattacks.SPELLCASTING and not step.casts:
            run.remind(f"{action.name} also casts a spell: cast SPELL WHO", actor)
            continue
        if action.cost == "action" and not (step.attack and made and run[nth_target(targets, made)].dead):
            multiattacks.note_part(run, actor, step)
        if step.casts:
            _cast(run, actor, step, list(targets[attacks:] or targets[-1:]), options)
            continue
        if not step.attack:
            aimed = _aimed_at(run, actor, step, targets, attacks)
            perform(run, actor, step, aimed, options)
            if step.area and not run.quiet:
                _offer_the_rest(run, actor, step, aimed)
            continue
        target = nth_target(targets, made)
        if run[target].dead and made:
            keep_attack(run, actor, target, step.name)
        else:
            later = [each for each in steps[place + 1 :] if each.attack]
            needing = [each for n, each in enumerate(later, made + 1) if nth_target(targets, n) == target]
            with _leading_up(run, actor, step, target, needing):
                hits.append(perform(run, actor, step, [target], options))
        made += 1


def _within_its_limit(run: Run, actor: int, action: Action, steps: list[Action]) -> list[Action]:
    """Less the attacks that an effect forbids. A part that stands in place of an attack counts as one."""
    limits = [each for each in run.profile(actor).find("most-attacks") if each.name not in run.options.ignore]
    if not limits:
        return steps
    limit = min(limits, key=lambda each: each.number)
    attacks = [place for place, step in enumerate(steps) if step.attack]
    routines = (steps_of(run[actor].sheet, names, {action.name}) for names in action.routines)
    counts = [sum(bool(step.attack) for step in each) for each in routines if len(each) == len(steps)]
    replaced = max([len(attacks), *counts]) - len(attacks)
    lost = attacks[max(0, limit.number - replaced) :]
    if lost:
        names = _counted(", ".join(steps[place].name for place in lost))
        told = f"{title_of(limit.name)} leaves out {names}. To overrule that: amend ignore={limit.name}"
        run.remind(told, actor)
    return [step for place, step in enumerate(steps) if place not in lost]


def _asked_target(run: Run, actor: int, action: Action) -> list[int]:
    """One of its enemies, those still standing first. A group is asked once. A script has to name it."""
    enemies = [each for each in run.state.ordered if each.opposes(run[actor])]
    enemies.sort(key=lambda each: each.health.status != "up")
    named = {each.name: each.id for each in enemies if not (each.out_of_play or each.lair)}
    if not named or (run.asker.asking == "script" and _TARGET not in run.asker.kept):
        is_a_preview = named and run.asker.on_screen
        otherwise = "press Enter to pick one" if is_a_preview else "one for each attack with commas between"
        raise Refusal(f"Name a target for {action.name}, or {otherwise}.")
    if (first := run.asker.used.get(_TARGET)) and first.choice in named:
        return [named[first.choice]]
    return [named[run.choose(_TARGET, f"{action.name}: at whom?", tuple(named), None)[0]]]


@contextmanager
def _leading_up(run: Run, actor: int, step: Action, target: int, later: Sequence[Action]) -> Iterator[None]:
    """Offer this attack the choice, otherwise only named, that gives what a later part needs."""
    usual = run.options
    for part in (each for each in later if each.needs):
        held = _way_to(run, actor, step, part)
        if held is None or held.name in usual.reactions:
            continue
        if knowing.holds(run, cue_of(Origin(actor, part.name), target), part.needs):
            continue
        question = f"prepare for its {part.name}? With {step.name}, {held.trigger.hint}."
        if offers.offer(run, actor, held.name, question, f"routine:{len(later)}"):
            run.options = replace(usual, reactions={**usual.reactions, held.name: ""})
        break
    yield
    run.options = usual


def _way_to(run: Run, actor: int, step: Action, part: Action) -> HeldTrigger | None:
    wanted = {each for need in part.needs for each in need.split("|")}
    for held in run.profile(actor).choices.values():
        trigger = held.trigger
        if trigger.offered or not trigger.hint or f"named:{slug(step.name)}" not in trigger.when:
            continue
        if any(each.give and f"gave:{each.give.condition}" in wanted for each in steps_in(trigger)):
            return held
    return None


def _aimed_at(run: Run, actor: int, step: Action, targets: Sequence[int], attacks: int) -> list[int]:
    """A part that is no attack takes everyone named. In 2024 it takes those after the attacks' own."""
    if run[actor].sheet.edition != 2024:
        return list(dict.fromkeys(targets))
    if not step.needs_target:
        return []
    return list(dict.fromkeys(targets[attacks:] or (targets if step.area else targets[-1:])))


def _offer_the_rest(run: Run, actor: int, step: Action, aimed: Sequence[int]) -> None:
    """A part that takes whomever its maker chooses is seldom meant for the attacks' targets alone."""
    if rest := [who for who in likely_routines.within_its_choice(run, actor, step) or () if who not in aimed]:
        names = ",".join(quote(run[who].name) for who in rest)
        line = f"{quote(run[actor].name)}: use {quote(step.name)} {names} free"
        run.remind(f"{step.name} took only those named. For the rest: {line}", actor, offer=line)


def _cast(run: Run, actor: int, step: Action, targets: list[int], options: Options) -> None:
    # Imported here because a spell's effect is played by this module.
    from engine.resolve.actions import castings, spells

    if spell := run.referee.spell(step.casts[0].spell, run[actor].sheet.edition):
        aimed = targets if spell.effect and not step.casts[0].on_itself else []
        spells.cast(run, actor, spell, aimed, options, castings.Given(anew=True, by=step, paid=True))
    else:
        run.remind(f"{run[actor].name} casts {step.casts[0].spell}.", actor)


def keep_attack(run: Run, actor: int, dead: int, what: str) -> None:
    """It is paid for already, so making it at someone else must bring no warning."""
    turn = run[actor].turn
    if actor == run.state.active:
        run.emit(TurnUseSet(actor, replace(turn, attacks_left=turn.attacks_left + 1)))
    run.remind(f"{run[dead].name} is dead, so {what} is left for another target.", actor)


def _chosen_routine(
    run: Run, actor: int, action: Action, number: int | None, targets: Sequence[int]
) -> tuple[str, ...]:
    labels = [", ".join(names) for names in action.routines]
    numbered = "; ".join(f"routine={n} {label}" for n, label in enumerate(labels, 1))
    if number is not None and number > len(labels):
        raise Refusal(f"{action.name} has only these: {numbered}.")
    if number is not None and run.asker.on_screen and len(set(labels)) > 1:
        # Kept among the answers, which is where the next turn looks for it.
        run.asker.used[run.key(f"routine:{actor}")] = Answer(choice=labels[number - 1])
    if number is not None or len(set(labels)) == 1:
        return action.routines[(number or 1) - 1]
    if action.rolls_count:
        die, title = parse_dice(f"1d{len(labels)}"), f"{action.name}: how many attacks"
        count, working = run.roll(f"routine:{actor}", die, title, actor)
        run.say(f"{title}: {working}", actor)
        return min(action.routines, key=lambda names: abs(len(names) - count))
    barred = {each.name for each in run[actor].sheet.actions if _is_barred(run, actor, each)}
    able = [label for label, names in zip(labels, action.routines, strict=True) if barred.isdisjoint(names)]
    choices = tuple(dict.fromkeys(able or labels))
    if len(choices) == 1:
        return action.routines[labels.index(choices[0])]
    return action.routines[labels.index(_asked_routine(run, actor, action, labels, choices, targets))]


def _asked_routine(
    run: Run, actor: int, action: Action, labels: list[str], choices: tuple[str, ...], targets: Sequence[int]
) -> str:
    """One that is taken unasked is kept as an answer, so that playing the entry again takes the same."""
    sheet, key = run[actor].sheet, run.key(f"routine:{actor}")
    steps = {each: steps_of(sheet, action.routines[labels.index(each)], {action.name}) for each in choices}
    thrown = {", ".join(names) for names in action.thrown}
    likely, why = likely_routines.likely(run, actor, steps, targets, thrown)
    title = f"Which {action.name}?"
    choice, chosen = run.asker.choose(
        Prompt(key, "choice", title, actor, choices=choices, default=choices[0], unasked=likely)
    )
    if chosen:
        return choice
    if choice == likely or choice != choices[0]:
        run.asker.used[key] = Answer(choice=choice, by_app=True)
        others = {f"amend routine={labels.index(each) + 1}": each for each in choices if each != choice}
        told = f"{_counted(choice)}, {why}" if choice == likely else _counted(choice)
        ways = "; ".join(f"{command} for {_counted(label)}" for command, label in others.items())
        run.remind(f"{told}. Or {ways}", actor, offer="" if len(others) > 1 else next(iter(others)))
        run.routine = f"{action.name} ({_counted(choice)})" if run.routine == action.name else run.routine
    else:
        told = "; ".join(f"routine={n} {label}" for n, label in enumerate(labels, 1) if label in choices)
        run.remind(f"{action.name} took the first of these: {told}.", actor)
    return choice


def _counted(label: str) -> str:
    return ", ".join(f"{name} ×{n}" if n > 1 else name for name, n in Counter(label.split(", ")).items())


def _is_barred(run: Run, actor: int, action: Action) -> bool:
    """Whoever its target: it is not the next of its sequence, or its actor is in the wrong form."""
    own = tuple(each for each in action.needs if each.startswith("not self:"))
    if own and knowing.unmet(run, cue_of(Origin(actor, action.name), actor), own):
        return True
    return out_of_order(run, actor, action)


def out_of_order(run: Run, actor: int, action: Action) -> bool:
    return bool(
        action.nth and action.limit and run[actor].spent.get(action.limit.counter, 0) + 1 != action.nth
    )


def steps_of(sheet: Sheet, names: Sequence[str], within: set[str]) -> list[Action]:
    """The actions of a routine. One that is itself a routine brings its usual one, but never in a circle.

    A name that is no action's is a spell's.
    """
    known = {multiattacks.SPELLCASTING: Action(multiattacks.SPELLCASTING)}
    known |= {each.name: each for each in sheet.actions if each.name not in within}
    for spell in (each for each in sheet.spells if each.name in names and each.name not in known):
        known[spell.name] = Action(spell.name, limit=spell.limit, casts=(Cast(spell.name, spell.level),))
    steps = []
    for step in (known[name] for name in names if name in known):
        if step.routines and len(within) < MAX_ROUTINE_DEPTH:
            steps += steps_of(sheet, step.routines[0], {*within, step.name})
        if not step.routines or step.reminder:
            steps.append(replace(step, routines=()))
    return steps
