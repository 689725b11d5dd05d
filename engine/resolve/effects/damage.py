"""Damage: its dice, defences, and the saves that being hurt brings."""

from collections.abc import Collection, Iterable, Mapping
from collections.abc import Set as AbstractSet
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import Dice, parse_dice
from engine.record.action import Damage, Moment
from engine.record.creature import Health
from engine.record.events import HealthSet
from engine.record.modifier import Selector
from engine.resolve.core import conditions, listening, saving, stats, triggers
from engine.resolve.core.asking import OWN_FEATURES
from engine.resolve.core.holdings import HeldTrigger
from engine.resolve.core.options import SHARES, Share
from engine.resolve.core.profile import NO_FACTS, Effect, Profile
from engine.resolve.core.referee import FACES
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Face, Scene, damage_values
from engine.resolve.effects import dying, empty_spells, forms, near_things
from engine.text import in_words, quote, slug, title_of

EFFECT = stats.EFFECT
UNSTOPPABLE = "unstoppable"
SAME_HIT = "same-hit"
"""Of damage that follows a hit's own, which has cost whatever death saves the hit costs."""
_OVERCOMES = "overcomes:"


class Harm(Struct, frozen=True):
    """Damage as rolled, before the target's defences: an amount for each type, and the working."""

    amounts: dict[str, int]
    working: str = ""
    faces: tuple[Face, ...] = ()

    def plus(self, more: "Harm", name: str) -> "Harm":
        amounts = self.amounts.copy()
        for kind, amount in more.amounts.items():
            amounts[kind] = amounts.get(kind, 0) + amount
        told = f"{name} {more.working or sum(more.amounts.values())}"
        return Harm(amounts, f"{self.working}, {told}" if self.working else told, self.faces + more.faces)


def maximises(run: Run, who: int, on: Selector) -> bool:
    profile = run.profile(who)
    return profile.affects(on) and any(each.modifier.effect == "maximise" for each in profile.find(on))


def at_most(dice: Dice) -> tuple[int, str]:
    return dice.bounds[1], f"{dice} at its maximum" if dice.pools else ""


def roll_harm(
    run: Run,
    key: str,
    parts: Iterable[Damage],
    title: str,
    roller: int | None,
    least: int = 0,
    noted: bool = False,
) -> Harm:
    """A die counts as at `least` so much. A typed total has had that."""
    amounts: dict[str, int] = {}
    workings, fallen = [], list[Face]()
    maximised = roller is not None and maximises(run, roller, "damage-dice")
    for number, part in enumerate(parts):
        what = f"{title}, {part.type} damage" if part.type else f"{title}, damage"
        dice = parse_dice(part.dice)
        total, working, faces = (
            (*at_most(dice), ()) if maximised else run.throw(f"{key}:damage{number}", dice, what, roller)
        )
        if least and faces and min(faces) < least:
            raised = tuple(max(least, face) for face in faces)
            total, working, faces = dice.total(raised), f"{working} as {list(raised)}", raised
        if noted or FACES in run.heard:
            fallen += [Face(part.type, *die, least=least) for die in zip(dice.sides, faces, strict=False)]
        amounts[part.type] = amounts.get(part.type, 0) + max(0, total)
        workings.append(working)
    return Harm(amounts, ", ".join(filter(None, workings)), tuple(fallen))


def mitigate(
    profile: Profile, amount: int, kind: str, facts: AbstractSet[str], share: Share
) -> tuple[int, str]:
    """One type's damage after flat changes, a save's half, resistance and vulnerability, and what applied."""
    if UNSTOPPABLE in facts:
        return amount, ""
    sheet, effects = profile.sheet, profile.find("damaged", {*facts, kind})
    verbs = [effect.modifier.effect for effect in effects]
    if sheet.immune and stats.covers(sheet.immune, kind, facts):
        return 0, "immune"
    if "immune" in verbs:
        return 0, _why_unharmed(effects[verbs.index("immune")], kind)
    notes: list[str] = []
    rule = profile.rules.damage
    if effects and rule.reductions_first:
        amount = _reduced(amount, effects, notes)
    if share != "full":
        amount = (amount * SHARES[share] + 3 * rule.round_up) // 4
        notes.append(share)
    resists = "resist" in verbs or (sheet.resist and stats.covers(sheet.resist, kind, facts))
    if resists and _OVERCOMES + kind not in facts:
        amount = (amount + rule.round_up) // 2
        notes.append("resisted")
    if "vulnerable" in verbs or (sheet.vuln and stats.covers(sheet.vuln, kind, facts)):
        amount *= 2
        notes.append("vulnerable")
    if effects and not rule.reductions_first:
        amount = _reduced(amount, effects, notes)
    return amount, ", ".join(notes)


def _why_unharmed(effect: Effect, kind: str) -> str:
    """Only what is proof against that type is an immunity to it."""
    is_by_type = any(kind in clause.facts for clause in effect.clauses)
    return "immune" if is_by_type else f"spared by {title_of(effect.name)}"


def overcoming(dealer: Profile) -> set[str]:
    """The facts with which its damage gets past resistances."""
    effects = dealer.find("damage") if "overcome" in dealer.verbs else ()
    return {_OVERCOMES + each.modifier.type for each in effects if each.modifier.effect == "overcome"}


def _reduced(amount: int, effects: Iterable[Effect], notes: list[str]) -> int:
    for effect in effects:
        if effect.modifier.effect == "add" and effect.number and amount:
            amount = max(0, amount + effect.number)
            notes.append(f"{effect.number:+} {in_words(effect.name)}")
    return amount


def hurt(
    run: Run,
    who: int,
    harm: Harm,
    source: int | None,
    facts: AbstractSet[str] = NO_FACTS,
    share: Share = "full",
) -> int:
    """Deal damage, and return how much got through."""
    return sum(suffer(run, who, harm, source, facts, share).values())


def suffer(
    run: Run,
    who: int,
    harm: Harm,
    source: int | None,
    facts: AbstractSet[str],
    share: Share | None,
    key: str = "",
    guards: Iterable[HeldTrigger] = (),
    leaves: int = 0,
) -> dict[str, int]:
    """How much of each type got through. What a trigger stops comes off the types in order, first of all."""
    share, blocked, lent, as_rolled = share or "full", 0, run.lent, harm
    if guards or (run.hears("about-to-take-damage", who) and UNSTOPPABLE not in facts):
        values, key = damage_values(harm.amounts), key or run.key(f"hurt:{who}")
        scene = Scene("about-to-take-damage", who, source, {*facts, *harm.amounts}, key, values, share=share)
        scene.foresee = partial(_would_take, run, who, source, harm, facts, share)
        triggers.fire(run, scene, guards)
        if (
            share == "full"
            and scene.share == "half"
            and "save" not in facts
            and who not in run.options.shares
        ):
            harm = replace(harm, amounts=evened(harm.amounts))
        # The GM's own word on the result stands.
        share, blocked = run.options.shares.get(who, scene.share), scene.reduced
    if blocked and "save" in facts and share != "full":
        # A save's half is the damage that comes, and so is what a reduction comes off.
        halves = _at_a_share(run, harm.amounts, share)
        harm, share = Harm(halves, ", ".join(filter(None, [harm.working, share]))), "full"
        as_rolled = harm
    creature, profile = run[who], run.profile(who)
    run.lent = lent
    if (profile.sheet.resist or "resist" in profile.verbs) and source and source in run.state.creatures:
        facts = {*facts, *overcoming(run.profile(source))}
    dealt, told = {}, []
    for kind, rolled in harm.amounts.items():
        stopped = min(rolled, blocked)
        blocked -= stopped
        dealt[kind], notes = mitigate(profile, rolled - stopped, kind, facts, share)
        if leaves and (hp := creature.health.hp) is not None:
            too_much = min(dealt[kind], sum(dealt.values()) - max(0, hp - leaves) - creature.health.temp_hp)
            if too_much > 0:
                dealt[kind] -= too_much
                notes = ", ".join(filter(None, [notes, f"it leaves {leaves} HP"]))
        if not run.quiet:
            notes = ", ".join(filter(None, [f"{stopped} blocked" if stopped else "", notes]))
            working = f" ({as_rolled.amounts[kind]}, {notes})" if notes else ""
            told.append(f"{dealt[kind]} {kind or 'damage'}{working}")
    total, before = sum(dealt.values()), creature.health
    through = max(0, total - before.temp_hp)
    health = replace(before, temp_hp=max(0, before.temp_hp - total))
    run.emit(HealthSet(who, _less(health, through), "damage", total, source))
    if not run.quiet:
        pieces = [f"{creature.name} takes {' + '.join(told)}", harm.working, standing(run, who)]
        run.say(" · ".join(filter(None, pieces)), who, source)
        _remind_of_defenses(run, who, harm)
        if before.hp and not run[who].health.hp and source in run.state.creatures and source is not None:
            kind, rolled = next(iter(harm.amounts.items()))
            spare = before.hp + before.temp_hp - (total - dealt[kind])
            near_things.tell_of_cuts(
                run,
                who,
                source,
                facts,
                lambda cut: mitigate(profile, max(0, rolled - cut), kind, facts, share)[0] < spare,
            )
    if total and not creature.dead:
        _after_damage(run, who, source, before, dealt, facts)
        if before.hp is None and through and not run.quiet:
            _remind_of_the_drop(run, who)
    return dealt


def _would_take(
    run: Run,
    who: int,
    source: int | None,
    harm: Harm,
    facts: AbstractSet[str],
    was: Share,
    blocked: int,
    share: Share,
    resisted: Collection[str],
) -> int | None:
    """What `suffer` would deal after such an answer. None for one who has no defence and no weakness."""
    profile, amounts = run.profile(who), harm.amounts
    sheet = profile.sheet
    if not (sheet.resist or sheet.immune or sheet.vuln or profile.affects("damaged")):
        return None
    if source is not None and source in run.state.creatures:
        facts = {*facts, *overcoming(run.profile(source))}
    if "save" in facts and blocked:
        amounts, share = _at_a_share(run, amounts, share), "full"
    elif "save" not in facts and (was, share) == ("full", "half"):
        amounts = evened(amounts)
    total = 0
    for kind, rolled in amounts.items():
        left, blocked = max(0, rolled - blocked), max(0, blocked - rolled)
        total += mitigate(profile, left // 2 if kind in resisted else left, kind, facts, share)[0]
    return total


def _at_a_share(run: Run, amounts: Mapping[str, int], share: Share) -> dict[str, int]:
    up = 3 * run.rules.damage.round_up
    return {kind: (amount * SHARES[share] + up) // 4 for kind, amount in amounts.items()}


def _remind_of_the_drop(run: Run, who: int) -> None:
    """The GM has the last word, since the player may have HP that the app was never told of."""
    name, health = run[who].name, run[who].health
    if health.at_most == 0 and health.status == "up" and run.asker.asking != "script":
        offer = f"down {quote(name)}"
        run.remind(f"{name} has lost all the HP regained since dropping to 0: {offer}", who, offer=offer)


def evened(amounts: Mapping[str, int]) -> dict[str, int]:
    """A feature halves the whole blow, so two odd amounts must not each be rounded."""
    amounts = dict(amounts)
    odd = [kind for kind, amount in amounts.items() if amount % 2]
    for giver, taker in zip(odd[::2], odd[1::2], strict=False):
        amounts[giver] -= 1
        amounts[taker] += 1
    return amounts


def _less(health: Health, amount: int) -> Health:
    if health.hp is None:
        left = health.at_most and max(0, health.at_most - amount)
        return replace(health, taken=health.taken + amount, at_most=left)
    return replace(health, hp=max(0, health.hp - amount))


def standing(run: Run, who: int) -> str:
    creature = run[who]
    health = creature.health
    temp = f" +{health.temp_hp} temp" if health.temp_hp else ""
    if health.hp is None:
        return f"{health.taken} taken{temp}"
    return f"{health.hp}/{stats.max_hp(run.profile(who), creature)} HP{temp}"


def _remind_of_defenses(run: Run, who: int, harm: Harm) -> None:
    sheet = run[who].sheet
    for word, defenses in (("resistant", sheet.resist), ("immune", sheet.immune), ("vulnerable", sheet.vuln)):
        for defense in defenses:
            if defense.note and (defense.type == "all" or defense.type in harm.amounts):
                run.remind(f"{run[who].name} may be {word}: {defense.note}", who)


def _after_damage(
    run: Run, who: int, source: int | None, before: Health, dealt: dict[str, int], facts: AbstractSet[str]
) -> None:
    total = sum(dealt.values())
    through = max(0, total - before.temp_hp)

    def moment(name: Moment, whose: int, other: int | None, **values: int) -> Scene:
        all_facts = {*facts, *(kind for kind, amount in dealt.items() if amount)}
        scene = Scene(name, whose, other, all_facts, f"{name}:{whose}", damage_values(dealt) | values)
        return triggers.fire(run, scene)

    overflow = through - (before.hp or 0)
    if (form := run[who].form) and form.health and run[who].health.hp == 0:
        overflow = _carry_over(run, who, overflow)
    drops = before.status != "up" or (through and run[who].health.hp == 0)
    if drops and _is_massive(run, who, overflow):
        facts = {*facts, "outright"}
    if drops:
        form = run[who].form
        scene = moment("dropping", who, source, overflow=overflow) if "dropping" in run.heard else None
        if scene and form and not run[who].form:
            _drop_as_itself(run, scene)
        if not (scene and scene.settled):
            _fall(run, who, overflow, facts)
    if "damaged" in run.heard_of[who] and listening.is_awake(run, "damaged", who):
        moment("damaged", who, source)
    if source in run.state.creatures and source is not None:
        if "dealt" in run.heard_of[source] and listening.is_awake(run, "dealt", source):
            moment("dealt", source, who)
        fell = "kill" in run.heard_of[source] and before.status == "up" != run[who].health.status
        if fell and listening.is_awake(run, "kill", source):
            moment("kill", source, who)
    if run[who].concentration and (through or run.rules.concentration.through_temp_hp):
        run.later(lambda: _keep_concentration(run, who, total))


def _drop_as_itself(run: Run, scene: Scene) -> None:
    """One that lost a shape to the blow has its own traits back in time for them to keep it up."""
    cues = triggers.cues_of(run, scene)
    triggers.play(run, [cue for cue in cues if cue.owner == scene.who and cue.source.held.of_the_sheet])


def reduce_to_nothing(run: Run, who: int, source: int) -> None:
    """To 0 HP with no damage, so no defence helps. What keeps a creature up at 0 HP still does."""
    health, form = run[who].health, run[who].form
    run.emit(
        HealthSet(who, replace(health, hp=None if health.hp is None else 0), "damage", health.hp or 0, source)
    )
    run.say(f"{run[who].name} is reduced to 0 HP", who)
    scene = Scene("dropping", who, source, NO_FACTS, f"dropping:{who}", {"damage": 0, "overflow": 0})
    if form and form.health:
        forms.revert(run, who)
    elif not triggers.fire(run, scene).settled:
        dying.drop(run, who)


def _carry_over(run: Run, who: int, amount: int) -> int:
    """What a borrowed shape could not take falls on the creature's own. Returns what is over even that."""
    forms.revert(run, who)
    health = run[who].health
    if amount:
        run.emit(HealthSet(who, _less(health, amount)))
        run.say(f"{amount} carries over · {standing(run, who)}", who)
    return amount - (health.hp or 0)


def _is_massive(run: Run, who: int, overflow: int) -> bool:
    limit = stats.max_hp(run.profile(who), run[who])
    return run.rules.dying.massive_damage and limit is not None and overflow >= limit


def _fall(run: Run, who: int, overflow: int, facts: AbstractSet[str]) -> None:
    creature, rule = run[who], run.rules.dying
    if _is_massive(run, who, overflow):
        dying.die(run, who, "" if rule.foes_die and not creature.label.death_saves else " of massive damage")
    elif creature.health.status == "up":
        dying.drop(run, who)
    elif SAME_HIT not in facts:
        dying.hurt_while_down(run, who, "critical" in facts)


def _keep_concentration(run: Run, who: int, total: int) -> None:
    rule = run.rules.concentration
    dc = max(rule.minimum_dc, total // rule.damage_divisor)
    dc = min(dc, rule.maximum_dc or dc)
    if held := run[who].concentration:
        facts = {f"keeping:{slug(held.spell)}"}
        if held.only_tied and run.asker.asking != "script" and empty_spells.is_empty(run, who):
            kept = empty_spells.keeps(run, who, held.spell, dc, facts)
        else:
            kept = saving.side_save(run, who, rule.ability, dc, kind="concentration", facts=facts)
        if not kept:
            conditions.end_concentration(run, who)


def is_final(run: Run, key: str) -> bool:
    """Whether that roll was called as a total that has its roller's features in it."""
    return key in run.asker.used and OWN_FEATURES in run.asker.used[key].includes


def tell_of_addition(run: Run, who: int | None, feature: str, amount: int, total: int) -> None:
    offer = f"amend ignore={feature}"
    told = f"{title_of(feature)} added {amount} to the {total}."
    run.remind(f"{told} If that had it already: {offer}", who, offer=offer)
