"""Effects that a saving throw resists: one damage roll, then each target's own save."""

from collections.abc import Iterable, Sequence
from collections.abc import Set as AbstractSet
from contextlib import suppress

from msgspec.structs import replace

from engine.record.action import Damage, Save
from engine.record.creature import Condition
from engine.record.events import InuredSet
from engine.record.modifier import Verb
from engine.resolve.core import conditions, d20, insides, knowing, saving, scores, sight, targeting, triggers
from engine.resolve.core.d20 import D20_KEY
from engine.resolve.core.options import Options, Share
from engine.resolve.core.profile import NO_FACTS
from engine.resolve.core.prompts import Part
from engine.resolve.core.rolls import Risk, Roll, Test
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue, Origin, cue_of, damage_values
from engine.resolve.effects import afflict, damage, damage_rolls, risks
from engine.resolve.effects.damage import Harm
from engine.resolve.placing import forced
from engine.rules.meanings import obstacle_text
from engine.text import in_words

IMMUNITY = "immunity"
ANY_TYPE = "type"
_AT_A_SAVE = ("rolling", "rolled", "about-to-take-damage")


def save_effect(
    run: Run,
    targets: Sequence[int],
    save: Save,
    origin: Origin,
    options: Options,
    given: Sequence[Condition] = (),
) -> None:
    """`given` are conditions for those who fail, as the GM typed them."""
    key = run.key(f"effect:{origin.source}")
    unrolled = save.maximised and all(_is_maximised(run, save, cue_of(origin, who)) for who in targets)

    def rolled() -> Harm:
        parts = () if unrolled else save.damage
        harm = damage.roll_harm(run, key, parts, origin.name or "The effect", origin.source)
        return damage_rolls.as_bent(
            run, harm, origin.source, next(iter(targets), None), origin.damage_facts, key
        )

    waits = _damage_may_wait(run, targets, save, key)
    harm = Harm({}) if waits else rolled()
    if harm.working and len(targets) > 1:
        run.say(f"{sum(harm.amounts.values())} damage: {harm.working}", origin.source)
        harm = Harm(harm.amounts)
    against = {name for each in given for name in conditions.with_implied(run, each.name, each.effect)}

    def settle(who: int, result: Roll) -> None:
        if _settle(run, who, save, cue_of(origin, who), options, harm, result):
            for condition in given:
                afflict.afflict_unless_immune(run, who, condition)

    upholders, held_back = _upholders(run, targets), []
    for who in targets:
        if _is_spared(run, who, save, cue_of(origin, who), options) or _is_shut_off(
            run, who, origin, options
        ):
            continue
        if options.aimed_by is None and sight.cover(run, who, None, options)[0] == sight.TOTAL_COVER:
            targeting.warn_of_total_cover(run, who)
        if origin.source is not None:
            targeting.check_harm(run, origin.source, who)
        cue = cue_of(origin, who)
        result = saving.saving_throw(
            run, save_test(run, who, save, cue, options, against), f"{key}:save:{who}"
        )
        if waits and options.shares.get(who, "none" if result.succeeded else "full") != "none":
            harm = rolled()
        if who in upholders:
            held_back.append((who, result))
        else:
            settle(who, result)
    for who, result in held_back:
        settle(who, result)


def _upholders(run: Run, targets: Sequence[int]) -> set[int]:
    """Those whose fall would change a later target's save, by an aura, a spell, a hold or a reaction.

    One effect strikes all its targets at once, so these suffer it only when the rest have saved.
    """
    found = {who for who in targets[:-1] if not run.profile(who).watches.keys().isdisjoint(_AT_A_SAVE)}
    earlier: set[int] = set()
    for who in targets:
        found |= earlier.intersection(each.source for each in run[who].conditions)
        earlier.add(who)
    return found


def _damage_may_wait(run: Run, targets: Sequence[int], save: Save, key: str) -> bool:
    """A player is not asked for dice that the one save, which the app rolls, may bring to nothing.

    Answers on the line keep their order, in which the damage is first. One that has waited still does
    when the fight is opened again, whoever is then asked.
    """
    asker = run.asker
    if save.half or save.saved or len(targets) != 1 or run[targets[0]].sheet.player:
        return False
    has_waited = f"{D20_KEY}{key}:save:{targets[0]}" in asker.kept and f"{key}:damage0" not in asker.kept
    return has_waited or (asker.asking == "players" and not (asker.typed or asker.called))


def rider(run: Run, who: int, save: Save, cue: Cue, options: Options, key: str) -> None:
    """The save that follows a hit. Its damage is rolled afterwards, and only if any will be dealt."""
    if _is_spared(run, who, save, cue, options):
        return
    test = save_test(run, who, save, cue, options)
    if not run.quiet and cue.trigger.at == "hit":
        test.title += f" against {cue.title}"
    result = saving.saving_throw(run, test, f"{key}:save:{who}")
    harm = Harm({})
    if save.damage and (save.half or not result.succeeded):
        parts = in_numbers(run, cue, save.damage)
        harm = damage.roll_harm(run, f"{key}:rider", parts, cue.origin.name, cue.origin.source)
    if cue.values.get("damage") or (cue.scene.values.get("damage") and who == cue.scene.other):
        options = replace(options, facts={*options.facts, damage.SAME_HIT})
    _settle(run, who, save, cue, options, harm, result)


def as_a_step(run: Run, cue: Cue, save: Save, who: int) -> None:
    """On a hit it is a rider. Otherwise its damage comes first, as any saving throw effect's does."""
    options, origin = run.options.aside(), cue.origin
    if cue.scene.moment == "hit":
        rider(run, who, save, cue, options, cue.key(cue.scene.key))
    elif not _passes_unnoticed(run, who, save, cue) and not _is_spared(run, who, save, cue, options):
        parts = in_numbers(run, cue, save.damage)
        harm = damage_rolls.roll_once(run, cue, parts, cue.title, origin.source)
        test = save_test(run, who, save, cue, options)
        test.title += f" {_purpose(cue, save, who)}"
        made = {} if cue.saves is None else cue.saves
        if (result := made.get((who, save.ability))) is None:
            result = saving.saving_throw(run, test, cue.key(f"save:{save.ability}:{who}"))
            made[who, save.ability] = result
        _settle(run, who, save, cue, options, harm, result)


def _ends_its_condition(cue: Cue, save: Save, who: int) -> bool:
    return who == cue.owner and bool(cue.conditions) and any(step.end for step in save.saved)


def _purpose(cue: Cue, save: Save, who: int) -> str:
    if any(step.stay for step in save.saved):
        return f"to stay up ({cue.title})"
    return (
        f"to end {cue.conditions[0].name}" if _ends_its_condition(cue, save, who) else f"against {cue.title}"
    )


def in_numbers(run: Run, cue: Cue, parts: Iterable[Damage]) -> list[Damage]:
    return [Damage(str(knowing.dice(run, cue, part.dice)), part.type) for part in parts]


def is_inured(run: Run, who: int, origin: Origin, options: Options) -> bool:
    """Whether it is immune by having faced this before, as with Frightful Presence."""
    return (origin.source, origin.name) in run[who].inured and IMMUNITY not in options.ignore


def _passes_unnoticed(run: Run, who: int, save: Save, cue: Cue) -> bool:
    """An aura comes round every turn, so those whom it cannot touch are neither asked nor told."""
    if cue.trigger.within is None or cue.trigger.choice:
        return False
    return _is_harmless(run, who, save, cue) or is_inured(run, who, cue.origin, run.options)


def _is_harmless(run: Run, who: int, save: Save, cue: Cue) -> bool:
    """Failing it would bring only conditions to which the creature is immune."""
    if save.damage or save.push or save.failed:
        return False
    names = [each.condition for each in save.conditions if not each.during]
    return bool(names) and all(conditions.is_immune(run, who, name, cue.owner) for name in names)


def _is_shut_off(run: Run, who: int, origin: Origin, options: Options) -> bool:
    """An area does not reach into a creature, or out of one. Someone who is named only brings a warning."""
    if shut_off := options.area is not None and insides.are_parted(run.state, who, origin.source):
        run.say(f"{run[who].name} has total cover", who)
    return shut_off


def _say_why_not(run: Run, who: int, save: Save, cue: Cue) -> None:
    with suppress(knowing.Unknown):
        if clause := knowing.unmet(run, cue.at(who), save.only):
            run.say(f"{run[who].name} needs no save ({obstacle_text(run.rules, clause)})", who)


def _is_spared(run: Run, who: int, save: Save, cue: Cue, options: Options) -> bool:
    if save.only and ANY_TYPE not in options.ignore and not knowing.holds(run, cue.at(who), save.only):
        if cue.scene.moment is None and not run.quiet:
            _say_why_not(run, who, save, cue)
        return True
    if inured := is_inured(run, who, cue.origin, options):
        given = {(each.condition, cue.origin.source) for each in save.conditions}
        borne = next((each.name for each in run[who].conditions if (each.name, each.source) in given), "")
        why = f"is still {in_words(borne)} by it" if borne else "is immune, having faced it before"
        run.say(f"{run[who].name} {why} (ignore={IMMUNITY} rolls anyway)", who)
    return inured


def damage_facts(origin: Origin, options: Options) -> set[str]:
    return {*options.facts, *origin.damage_facts}


def save_test(
    run: Run, who: int, save: Save, cue: Cue, options: Options, against: AbstractSet[str] = NO_FACTS
) -> Test:
    """Its facts include each condition that it would bring or end, with those that they imply."""
    if save.or_ability:
        return _better_of_two(run, who, save, cue, options, against)
    if save.dc is None and not run.quiet:
        scores.require_for_dc(run, cue.origin)
    dc = knowing.number(run, cue, "dc" if save.dc is None else save.dc)
    facts = {
        *against,
        *save.against,
        *damage_facts(cue.origin, options),
        *(part.type for part in save.damage),
    }
    facts.update(["halves"] if save.half and save.damage else [])
    for given in (*save.conditions, *(step.give for step in save.failed if step.give)):
        facts |= conditions.with_implied(run, given.condition, given.effect)
    for borne in cue.conditions if _ends_its_condition(cue, save, who) else ():
        facts |= conditions.with_implied(run, borne.name, borne.effect)
    source = cue.origin.source if cue.origin.source in run.state.creatures else None
    if source is not None:
        dc = run.profile(source).number("forced-dc", dc)
    if save.past_cover:
        options = replace(options, cover={None: sight.NO_COVER})
    test = saving.save_test(run, who, save.ability, dc, options, facts=facts, source=source)
    test.cause = "" if _ends_its_condition(cue, save, who) else cue.title
    if not run.quiet:
        held = (
            Risk(f"stays {in_words(cue.conditions[0].name)}") if not test.cause and cue.conditions else None
        )
        test.risk = held or risks.of_failing(run, who, save, cue, against)
    if "rolled" in run.heard_of[who] or not run.simulated:
        test.idle = not (against or save.saved) and _is_harmless(run, who, save, cue)
    if (
        save.advantage or save.disadvantage or save.fails or save.succeeds
    ) and cue.name not in options.ignore:
        edges: dict[Verb, tuple[str, ...]] = {"advantage": save.advantage, "disadvantage": save.disadvantage}
        edges |= {"fail": save.fails, "succeed": save.succeeds}
        test.parts += [
            Part(cue.name, e) for e, when in edges.items() if when and knowing.holds(run, cue.at(who), when)
        ]
    return test


def _better_of_two(
    run: Run, who: int, save: Save, cue: Cue, options: Options, against: AbstractSet[str]
) -> Test:
    abilities = (save.ability, save.or_ability or save.ability)
    either = (replace(save, ability=each, or_ability=None) for each in abilities)

    def chance(test: Test) -> float:
        odds = d20.success_odds(run.rules.advantage.mode, test)
        return odds.success if odds else 0

    test = max((save_test(run, who, each, cue, options, against) for each in either), key=chance)
    test.title += f" (the better of {' and '.join(each.title() for each in abilities)})"
    return test


def _its_like(run: Run, source: int) -> list[int]:
    """Those of its type that are no stronger, itself among them."""
    sheet = run[source].sheet
    alike = (each for each in run.state.fighters if each.sheet.type == sheet.type)
    return [each.id for each in alike if (each.sheet.challenge or 0) <= (sheet.challenge or 0)]


def _inure_by_a_later_save(run: Run, who: int, ended: Condition) -> None:
    """A stat block's action that spares whoever saves spares one who saves later, too."""
    if ended.spell or ended.source is None or ended.source not in run.state.creatures:
        return
    for action in run[ended.source].sheet.actions:
        given = action.save.conditions if action.save and action.save.spares == "saved" else ()
        if any(each.repeat_save and each.condition == ended.name for each in given):
            run.emit(InuredSet(who, tuple(dict.fromkeys((*run[who].inured, (ended.source, action.name))))))


def _is_maximised(run: Run, save: Save, cue: Cue) -> bool:
    return bool(save.maximised) and knowing.holds(run, cue, save.maximised)


def _at_most(run: Run, cue: Cue, save: Save) -> Harm:
    amounts: dict[str, int] = {}
    for part in save.damage:
        amounts[part.type] = amounts.get(part.type, 0) + knowing.dice(run, cue, part.dice).bounds[1]
    return Harm(amounts, "at its maximum")


def _settle(run: Run, who: int, save: Save, cue: Cue, options: Options, harm: Harm, result: Roll) -> bool:
    """Apply one target's result, and return whether it suffers more than damage."""
    origin, saved, dealt = cue.origin, result.succeeded, {}
    harm = _at_most(run, cue, save) if _is_maximised(run, save, cue.at(who)) else harm
    by_the_dice: Share = "full" if not saved else "half" if save.half else "none"
    share = options.shares.get(who, by_the_dice)
    if share != by_the_dice:
        run.say(f"{run[who].name}'s result is overruled: {share}", who)
    if harm.amounts and share != "none":
        ability = (
            save.or_ability if save.or_ability and save.or_ability in result.test.facts else save.ability
        )
        facts = damage_facts(origin, options) | {"save", ability, "success" if saved else "failure"}
        dealt = damage.suffer(
            run,
            who,
            harm,
            origin.source,
            facts | ({"halves"} if save.half else set()),
            share,
            leaves=save.leaves,
        )
    escaped = share == "none" or (saved and share != "full")
    if origin.source is not None and (save.spares == "everyone" or (escaped and save.spares != "nobody")):
        sources = _its_like(run, origin.source) if save.spares == "saved-from-all" else [origin.source]
        faced = (*run[who].inured, *((each, origin.name) for each in sources))
        run.emit(InuredSet(who, tuple(dict.fromkeys(faced))))
    if saved and _ends_its_condition(cue, save, who):
        _inure_by_a_later_save(run, who, cue.conditions[0])
    cue = cue.at(who, damage_values(dealt) if harm.amounts else None, result)
    for condition in () if escaped else save.conditions:
        afflict.inflict(run, who, condition, cue, result.test)
    if save.push and origin.source is not None and not escaped:
        forced.push(run, who, origin.source, save.push)
    triggers.take_steps(run, cue, save.saved if escaped else save.failed)
    return not escaped
