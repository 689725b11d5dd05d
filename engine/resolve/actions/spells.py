"""Casting: the action, the slot, concentration, Wild Magic, and then the spell's effect."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.dice import Dice, Pool
from engine.errors import Refusal
from engine.record.action import Action, Step
from engine.record.binding import bound, names_in, steps_in
from engine.record.creature import Casting
from engine.record.events import SheetSet, Used
from engine.record.picks import picked
from engine.record.sheet import KnownSpell, Sheet
from engine.record.spell import Spell
from engine.resolve.actions import actions, altering, casting_actions, castings, outcomes
from engine.resolve.actions.castings import Given
from engine.resolve.core import (
    conditions,
    costs,
    counters,
    economy,
    listening,
    offers,
    scores,
    spell_abilities,
    spell_limits,
    stats,
    targeting,
    triggers,
)
from engine.resolve.core.options import Options
from engine.resolve.core.prompts import Prompt
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue, Origin, Scene
from engine.resolve.placing import zones
from engine.rules import rule_text
from engine.rules.content import slow_casting
from engine.text import quote, title_of

AS_USUAL = Given()


def cast(
    run: Run, caster: int, spell: Spell, targets: Sequence[int], options: Options, given: Given = AS_USUAL
) -> None:
    """A spell that is still going and can be used again is, unless it is cast anew or at another level."""
    going = None if given.anew or given.by else castings.still_going(run, caster, spell)
    elsewhere = spell.zone is not None and spell.zone.fixed and (options.area or given.on) is not None
    if going is not None and given.level in (None, going.level) and not elsewhere:
        _use_again(run, caster, spell, targets, options, going, given)
        return
    given = casting_actions.as_given(run, caster, spell, given)
    spell = casting_actions.lasting(spell, given)
    sheet, known = run[caster].sheet, costs.as_payable(run, caster, spell, given.level is not None)
    level = usual_level(sheet, spell, known) if given.level is None else given.level
    _announce(run, caster, spell, level, targets)
    before, run.once_a_spell = (run.lent, run.once_a_spell), set()
    price = None if given.by else costs.counter_for(sheet, spell, known, level)
    scene = _begin(run, caster, spell, level, targets, options, costs.is_a_slot(price), given.inside)
    spell = scene.spell or spell
    _warn_of_misuse(run, caster, spell, level + scene.raised, list(dict.fromkeys(targets)))
    _check_targets(run, caster, spell, targets, options)
    casting_actions.pay(run, caster, spell, given)
    # What stops a spell may leave its slot, but not one of so many castings a day.
    free = scene.free and not (scene.settled and known and known.limit)
    if counter := None if free else price:
        counters.spend(run, caster, counter)
        _note_payment(run, scene, counter)
    spell_limits.count(run, caster, spell, run.options.cost or spell.cost, costs.is_a_slot(counter))
    level += scene.raised
    if not scene.settled:
        _learn_modifier(run, caster, spell)
        given = castings.with_its_ability(run, caster, spell, given)
        if given.dc is None and given.to_hit is None:
            _learn_casting_numbers(run, caster, spell.effect)
        spell, pick = _as_picked(run, caster, spell.lasting_at(level), targets)
        casting = castings.keep_going(run, caster, spell, options, replace(given, level=level), pick)
        castings.lay_zone(run, caster, spell, (*given.inside, *(targets if options.area is None else ())))
        at_once = spell.zone is None or (not given.not_yet and (options.area is None or spell.zone.at_once))
        struck = [who for who in targets if who not in given.spared] if at_once else []
        if spell.apart and spell.again and struck:
            economy.pay(run, caster, spell.again)
        if spell.zone and not run.quiet:
            _tell_of_the_first_strike(run, caster, spell, struck, () if targets else given.inside)
        _take_effect(run, caster, spell, struck, options, casting, costs.SLOTTED in scene.facts)
        castings.leave_lasting(run, caster, spell, scene.lasting)
        if "damage-rolled" in run.heard_of[caster]:
            castings.leave_owed(run, caster, spell, level)
        _tell_note(run, caster, spell)
        casting_actions.tell_the_rest(run, caster, spell, given)
    elif spell.lasting_at(level).concentration:
        conditions.end_concentration(run, caster)
    run.lent, run.once_a_spell = before
    _finish(run, spell, scene)


def _tell_of_the_first_strike(
    run: Run, caster: int, spell: Spell, struck: Sequence[int], only_inside: Sequence[int]
) -> None:
    """Where the line and the spell's text differ on whether its zone strikes as it appears."""
    assert spell.zone is not None
    if spell.zone.at_once and only_inside:
        command = "amend " + ",".join(quote(run[who].name) for who in only_inside)
        run.remind(f"{spell.name} also strikes as it appears: {command}", caster, offer=command)
    elif struck and not spell.zone.at_once and spell.effect and spell.effect.needs_target:
        command = "amend not-yet"
        run.remind(
            f"By its text, {spell.name} does not strike as it appears: {command}", caster, offer=command
        )


def cast_by_feature(run: Run, cue: Cue, spell: Spell, target: int, steps: tuple[Step, ...]) -> None:
    """A reaction spell, or one that a feature casts. It is paid for already."""
    caster, options = cue.owner, run.options.aside()
    level = cue.values.get(costs.SLOT) or usual_level(run[caster].sheet, spell, KnownSpell(spell.name, True))
    targets = [cue.other if cue.source.held.spell and cue.other is not None else target]
    _announce(run, caster, spell, level, () if steps else targets)
    _check_targets(run, caster, spell, () if steps else targets, options)
    lent, once, run.once_a_spell = run.lent, run.once_a_spell, set()
    slotted = bool(cue.values.get(costs.SLOTTED, cue.values.get(costs.SLOT)))
    scene = _begin(run, caster, spell, level, targets, options, slotted)
    spell = scene.spell or spell
    if slotted and scene.free:
        counters.spend(run, caster, f"slot-{level}", -1)
    elif slotted:
        _note_payment(run, scene, f"slot-{level}")
    elif cue.source.held.spell and (known := costs.known_spell(run[caster].sheet, spell)) and known.free:
        _note_payment(run, scene, known.free)
    if spell.cost in ("reaction", "bonus-action"):
        spell_limits.count(run, caster, spell, spell.cost, slotted and not scene.free)
    if not scene.settled:
        _learn_modifier(run, caster, spell)
        spell, pick = _as_picked(run, caster, spell.lasting_at(level), targets)
        given = castings.with_its_ability(run, caster, spell, Given(level))
        casting = castings.keep_going(run, caster, spell, options, given, pick)
        if steps:
            take = triggers.join_the_hit if cue.scene.moment == "hit" else triggers.take_steps
            take(run, replace(cue, origin=castings.origin_of(run, caster, spell, casting)), steps)
        else:
            _take_effect(run, caster, spell, targets, options, casting)
        _tell_note(run, caster, spell)
    elif spell.lasting_at(level).concentration:
        conditions.end_concentration(run, caster)
    run.lent, run.once_a_spell = lent, once
    _finish(run, spell, scene)
    if scene.settled and cue.scene.moment == "hit" and "called" in cue.scene.facts:
        _tell_of_dice_in_the_total(run, cue, spell)


def _tell_of_dice_in_the_total(run: Run, cue: Cue, spell: Spell) -> None:
    """Only its player knows a stopped spell's share of a called total. One taken at an offer had none."""
    steps = (each for step in steps_in(cue.trigger) for each in step.then + step.otherwise)
    if offers.is_sure(run, cue.owner, cue.name) and any(step.damage for step in steps):
        run.warn(f"The called total stands. If it has {spell.name}'s dice in it: amend damage N", cue.owner)


def _note_payment(run: Run, scene: Scene, counter: str) -> None:
    if costs.is_a_slot(counter):
        scene.facts = {*scene.facts, costs.SLOTTED}
    elif any(each.free == counter for each in run[scene.who].sheet.spells):
        run.say(
            f"It takes no slot ({title_of(counter)}: {counters.left(run, scene.who, counter)} left)",
            scene.who,
        )


def lay_by_action(run: Run, actor: int, action: Action, targets: Sequence[int], options: Options) -> None:
    """A feature's zone is kept and moved as a spell's is. Those who are named are inside it."""
    effect = Action(
        action.name, area=action.area, within=action.within, picks=action.picks, usual=action.usual
    )
    spell = Spell(
        action.name, rounds=action.rounds, concentration=action.concentration, effect=effect, zone=action.zone
    )
    given = Given(0, inside=tuple(targets) if options.area is None else ())
    if going := castings.still_going(run, actor, spell):
        _use_again(run, actor, spell, targets, options, going, given)
        return
    paid = Action(action.name, "", action.cost, action.legendary_cost, action.limit, spend=action.spend)
    own = replace(paid, conditions=action.conditions, reminder=action.reminder)
    actions.use(run, actor, own, (), replace(options, area=None))
    _check_targets(run, actor, spell, targets, options)
    spell, pick = _as_picked(run, actor, spell, targets)
    castings.keep_going(run, actor, spell, options, given, pick)
    castings.lay_zone(run, actor, spell, given.inside)
    if targets and action.save and action.zone and action.zone.at_once:
        strikes = Action(action.name, save=action.save, area=action.area, do=action.do)
        outcomes.play(run, strikes, targets, Origin(actor, action.name, magical=action.magical), options)


def _check_targets(run: Run, caster: int, spell: Spell, targets: Sequence[int], options: Options) -> None:
    """An attack measures its own range and cover."""
    effect = spell.effect or Action()
    area, feet = effect.area or (spell.zone.area if spell.zone else None), effect.within or spell.feet
    needs = targeting.Needs(
        None if effect.attack else feet, spell.sees, spell.moves, area, spell.needs_a_path
    )
    targeting.check(run, caster, targets, needs, options)


def _as_picked(run: Run, caster: int, spell: Spell, targets: Sequence[int]) -> tuple[Spell, str]:
    if spell.effect is None or not spell.effect.picks:
        return spell, ""
    pick = outcomes.pick_for(run, spell.effect, Origin(caster, spell.name), targets)
    return _with_pick(spell, pick), pick


def _with_pick(spell: Spell, pick: str) -> Spell:
    if spell.effect is None or pick not in spell.effect.picks:
        return spell
    return picked(replace(spell, effect=replace(spell.effect, picks=(), usual=())), pick, spell.effect.picks)


def _is_on_its_caster(spell: Spell) -> bool:
    effect = spell.effect
    harmless = effect is not None and not (effect.needs_target or effect.area or spell.zone)
    return harmless and (spell.range.casefold() == "self" or any(step.summon for step in steps_in(spell)))


def _tell_note(run: Run, caster: int, spell: Spell) -> None:
    if spell.note:
        run.remind(f"{spell.name}: {spell.note}", caster)


def _announce(run: Run, caster: int, spell: Spell, level: int, targets: Sequence[int]) -> None:
    upcast = f" at level {level}" if spell.level and level != spell.level else ""
    called = spell.name if run.rules.words.spell == "spell" else f"the {run.rules.words.spell} {spell.name}"
    run.announce(f"{run[caster].name} casts {called}{upcast}{_on(run, targets)}", caster, *targets)
    run.note_use(Used(caster, spell.name, "spell", tuple(targets)))


def _begin(
    run: Run,
    caster: int,
    spell: Spell,
    level: int,
    targets: Sequence[int],
    options: Options,
    slotted: bool,
    inside: Sequence[int] = (),
) -> Scene:
    values = {"spell_level": level if spell.level else 0}
    facts, key = castings.facts_of(spell) | options.facts, run.key(f"casting:{caster}")
    other = min(targets, key=lambda who: not run[who].opposes(run[caster]), default=None)
    scene = Scene("casting", caster, other, facts, key, values)
    heard = run.heard_of[caster]
    if "casting" in heard or "cast" in heard:
        scene.spell, scene.targets = spell, (*targets, *inside)
        scene.facts = facts.union(
            altering.traits(spell, level), castings.lists_of(run.profile(caster), spell)
        )
        values["targets"] = values["most_targets"] = len(set(targets))
        values |= altering.measures(spell, level)
    if "casting" in heard and listening.is_awake(run, "casting", caster, scene.facts):
        outer = run.being_cast
        if not run.quiet:
            scene.about = f"{run[caster].name} casts {spell.name}{_on(run, targets)}"
        taken = spell_limits.marks_of(run, caster, spell, options.cost or spell.cost, slotted)
        run.being_cast += tuple((caster, each) for each in taken)
        if triggers.fire(run, scene).settled:
            run.say(f"{scene.stopped_by} stops {spell.name}", caster)
        run.being_cast = outer
    return scene


def _finish(run: Run, spell: Spell, begun: Scene) -> None:
    if "cast" in run.heard_of[begun.who] and listening.is_awake(run, "cast", begun.who):
        facts = {*begun.facts, *(f"used:{name}" for name in begun.fired)}
        triggers.fire(run, Scene("cast", begun.who, begun.other, facts, f"{begun.key}:cast", begun.values))
    if spell.level and run.rules.wild_magic.enabled and "wild-magic" in run.profile(begun.who).tags:
        surge_check(run, begun.who)


def _learn_modifier(run: Run, caster: int, spell: Spell) -> None:
    """A spell that adds its caster's modifier does not count an unknown one as 0 in silence."""
    if run.quiet or "mod" not in names_in(spell):
        return
    sheet, ability = run[caster].sheet, spell_abilities.possible(run.profile(caster), spell)[0]
    if ability not in sheet.unknown_scores:
        return
    # A total has the modifier in it, but only that of dice which are rolled now.
    called = run.asker.totals or (run.asker.called and run.asker.called.amounts)
    if called and not (spell.zone or spell.bears or (spell.effect and spell.effect.conditions)):
        return
    scores.require(run, caster, [ability], spell.name)
    if run.asker.asking != "script":
        name, ability = run[caster].name, ability if sheet.casting else "wis"
        how = f"set {quote(name)} {ability}=N"
        run.remind(f"{spell.name}'s dice lack {name}'s modifier, which is unknown. To give it: {how}", caster)


def _learn_casting_numbers(run: Run, caster: int, effect: Action | None) -> None:
    """A caster with no scores is asked for its DC once, in place of being given one made from tens."""
    sheet = run[caster].sheet
    # With no casting class it goes by the best of three scores, and one of them says little.
    open_to_doubt = sheet.classes and not sheet.casting and run.asker.asking != "script"
    behind = stats.MENTAL if open_to_doubt else (stats.casting_ability(sheet),)
    known = sheet.spell_dc or sheet.spell_attack is not None or all(map(sheet.scores.__contains__, behind))
    later = effect is not None and any(step.save and step.save.dc is None for step in steps_in(effect))
    if effect is not None and (effect.save or effect.attack or later) and not known:
        what = f"{run[caster].name}'s {run.rules.words.spell} save DC"
        if dc := run.asker.fact(Prompt(f"spell-dc:{caster}", "dice", f"{what}, to be remembered", caster)):
            if not 0 < dc <= 100:
                raise Refusal("A save DC is from 1 to 100.")
            run.emit(SheetSet(caster, replace(sheet, spell_dc=dc, spell_attack=dc - run.rules.save_dcs.base)))
        else:
            run.guessed = what


def usual_level(sheet: Sheet, spell: Spell, known: KnownSpell | None) -> int:
    """A cantrip's is its caster's. A warlock has no slots of a spell's own level, so uses the next."""
    if known and known.level:
        return known.level
    if not spell.level:
        return sheet.caster_level or stats.level(sheet)
    slots = sheet.slots if costs.takes_slot(spell, known) else ()
    return min((slot for slot in slots if slot >= spell.level), default=spell.level)


def _warn_of_misuse(run: Run, caster: int, spell: Spell, level: int, targets: Sequence[int]) -> None:
    sheet, noun = run[caster].sheet, run.rules.words.spell
    if level < spell.level:
        run.warn(f"{spell.name} is a level {spell.level} {noun}.", caster)
    if sheet.spells and not sheet.player and costs.known_spell(sheet, spell) is None:
        if trait := next((e for e in sheet.traits if rule_text.lets_it_cast(e, spell)), None):
            run.remind(f"{trait.name}: {trait.text}", caster)
        else:
            run.warn(f"{spell.name} is not a {noun} that {run[caster].name} has.", caster)
    if (most := spell.targets_at(level)) and len(targets) > most:
        run.warn(f"At level {level}, {spell.name} takes {most} of those {len(targets)} targets.", *targets)


def _on(run: Run, targets: Sequence[int]) -> str:
    return " on " + ", ".join(run[who].name for who in dict.fromkeys(targets)) if targets else ""


def _use_again(
    run: Run,
    caster: int,
    spell: Spell,
    targets: Sequence[int],
    options: Options,
    going: Casting,
    given: Given,
) -> None:
    _learn_modifier(run, caster, spell)
    run.announce(f"{run[caster].name} uses {spell.name} again{_on(run, targets)}", caster, *targets)
    run.note_use(Used(caster, spell.name, "action", tuple(targets)))
    named = sorted(options.picks.intersection(spell.effect.picks if spell.effect else ()))
    spell = _with_pick(spell.lasting_at(going.level), named[0] if named else going.pick)
    moving = bool(options.area or given.inside)
    economy.pay(run, caster, (moving and going.zone and going.zone.move) or going.again)
    if going.zone and moving:
        castings.move_zone(
            run, caster, going, replace(going, at=options.area.aim if options.area else going.at)
        )
        before = triggers.those_inside(run, caster, spell.name)
        castings.lay_zone(run, caster, spell, given.inside)
        if going.zone.sweeps:
            inside = triggers.those_inside(run, caster, spell.name)
            targets = [who for who in inside if who not in before or who in given.inside]
        if not (targets if going.zone.sweeps else going.zone.at_once and options.area):
            return
    elif not targets and not _is_on_its_caster(spell):
        raise Refusal(f"{spell.name} is still going. Name a target for it, or add anew to cast it afresh.")
    else:
        castings.lay_zone(run, caster, spell, targets)
    for bearer in castings.bearers(run, caster) if spell.moves else ():
        conditions.remove(run, bearer.id, lambda each: each.tied and each.source == caster)
    dc, to_hit = (
        going.dc if given.dc is None else given.dc,
        going.to_hit if given.to_hit is None else given.to_hit,
    )
    # The GM read its reminder at the casting.
    quietly = replace(spell, effect=spell.effect and replace(spell.effect, reminder=""))
    _take_effect(run, caster, quietly, targets, options, replace(going, dc=dc, to_hit=to_hit))


def _take_effect(
    run: Run,
    caster: int,
    spell: Spell,
    targets: Sequence[int],
    options: Options,
    casting: Casting,
    slotted: bool = False,
) -> None:
    effect = spell.effect_at(casting.level)
    if (
        spell.zone
        and spell.zone.sweeps
        and targets
        and not (targets := zones.unstruck(run, spell.name, targets))
    ):
        return
    if effect is None:
        if slow := slow_casting(spell):
            run.remind(f"{spell.name}: {slow}", caster)
        if not (spell.zone or spell.bears or spell.note):
            run.remind(f"{spell.name}: {spell.text}", caster)
    elif not targets and (spell.again or spell.zone) and not _is_on_its_caster(spell):
        told = "" if casting.zone or spell.bears else f"{spell.name} has no target yet. "
        if told or effect.reminder:
            run.remind(f"{told or spell.name + ': '}{effect.reminder}".strip(), caster)
    else:
        effect = bound(effect, castings.numbers_for(run.profile(caster), spell))
        if effect.attack and casting.to_hit is not None:
            effect = replace(effect, attack=replace(effect.attack, to_hit=casting.to_hit))
        origin = castings.origin_of(run, caster, spell, casting)
        origin = replace(origin, facts=origin.facts | {costs.SLOTTED}) if slotted else origin
        outcomes.play(run, effect, targets, origin, options)


def surge_check(run: Run, who: int) -> None:
    rule, name = run.rules.wild_magic, run[who].name
    total, working = run.roll_alone(f"surge:{who}", Dice((Pool(1, rule.die),)), f"{name}'s Wild Magic", who)
    run.say(f"{name}'s Wild Magic: {working}: {'a surge' if total >= rule.surge_from else 'no surge'}", who)
    if total >= rule.surge_from:
        run.remind(f"{name}'s magic surges: roll on your surge table.", who)
