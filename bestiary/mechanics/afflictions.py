"""What a hit or a failed save leaves on its target."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from bestiary.mechanics.pieces import END, at, at_its_sources, changing, give, joined, saying, told
from engine.dice import Dice, parse_dice
from engine.record.action import Check, Damage, Escape, Feature, Inflict, Moment, Row, Save, Step, Trigger
from engine.record.modifier import Modifier

NO_HEALING = saying("it regains no HP", changing("healing", "set", 0))
NO_REACTIONS = saying("no reactions", changing("reaction", "set", 0))
BREATHLESS = Feature("it cannot breathe", implies=("breathless",))
ONE_ATTACK = saying(
    "one attack a turn",
    changing("most-attacks", "set", 1),
    at("attacking", Step(warn="it can make only one attack on its turn"), when=("own-turn", "count > 0")),
    at("attack", Step(count="1"), when=("own-turn",)),
    at("turn-end", Step(count="0")),
)
ACTION_OR_BONUS_ACTION = saying(
    "an action or a bonus action, and not both",
    changing("both-actions", "set", 0),
)
STIFFENING = Feature("restrained", implies=("restrained",))
DRAINED, PETRIFYING, BURNING = "drained", "petrifying", "burning"
_MOST_ROWS = 20


def each_turn(step: Step, moment: Moment, of_its_source: bool, name: str = "") -> Feature:
    """Under a `name` it falls once a turn, however many have given it."""
    trigger = Trigger(moment, (step,), whose="source" if of_its_source else "self")
    what = f"a DC {step.save.dc} save" if step.save else f"{step.damage} {step.type or 'HP lost'}"
    summary = f"{what} as {'its source' if of_its_source else 'it'} {moment.removeprefix('turn-')}s a turn"
    return Feature(summary, triggers=(replace(trigger, name=name, once="turn") if name else trigger,))


def hurting(damage: Damage) -> Step:
    return Step(damage=damage.dice, type=damage.type)


def ends_at(*moments: Moment, when: tuple[str, ...] = ()) -> Feature:
    return joined(*(at(moment, END, when=when) for moment in moments))


def ends_with_its_source(moment: Moment = "death") -> Feature:
    summary = f"until its source {'dies' if moment == 'death' else 'cannot act'}"
    return saying(summary, at_its_sources(moment, END))


def ends_on_another_plane() -> Feature:
    """When either it or its source is sent there."""
    parted = Trigger("afflicted", (END,), ("banished|sent-away",))
    return Feature(triggers=(parted, replace(parted, whose="source")))


def drained(amount: str) -> Inflict:
    summary, lowered = "its maximum HP is lower by this much", Modifier("max-hp", "add", -1, scaled=True)
    return Inflict(DRAINED, level=amount, adds=True, effect=Feature(summary, (lowered,), stacks=True))


def wasting(dice: str, cause: str, save: Save | None = None) -> Feature:
    """A maximum that falls each day while `cause` lasts. At a long rest the GM says if one has passed."""
    step = Step(roll=dice, then=(Step(give=replace(drained("rolled"), during=cause)),))
    step = Step(save=Save(save.ability, save.dc, failed=(step,))) if save else step
    daily = (replace(step, when=("chose:a-day-later",)),)
    trigger = Trigger("long-rest", daily, picks=("same-day", "a-day-later"))
    return Feature(
        f"each day its maximum HP {'may fall' if save else 'falls'} by {dice}", triggers=(trigger,)
    )


def ended_by_its_saves(effect: Feature) -> Feature:
    def ending(step: Step) -> Step:
        return replace(step, save=replace(step.save, saved=(END,))) if step.save else step

    return replace(effect, triggers=tuple(replace(e, do=tuple(map(ending, e.do))) for e in effect.triggers))


def weakened() -> Inflict:
    """A Strength score that is lower by its level, and kills at 0. It is given under a roll."""
    loss = "(self.str_score - rank) / 2 - self.str_score / 2"
    effect = joined(
        Feature("its Strength score is lower by this much, and at 0 it dies"),
        at("rolling", Step(add=loss), when=("str", f"{loss} < 0")),
        at("attacking", Step(modify=(Modifier("damage", "add", loss),)), when=("str", f"{loss} < 0")),
        at("struck", Step(die=True), when=("rank >= self.str_score",)),
    )
    return Inflict("weakened", level="rolled", adds=True, effect=effect)


def deepening(wound: Inflict) -> Inflict:
    """Its damage on later turns is multiplied by its level, which rises as it is given again."""
    assert wound.effect is not None

    def by_level(step: Step) -> Step:
        return replace(step, damage=f"({step.damage}) * rank") if step.damage else step

    triggers = tuple(replace(each, do=tuple(map(by_level, each.do))) for each in wound.effect.triggers)
    return replace(wound, adds=True, effect=replace(wound.effect, triggers=triggers))


def closed_by_magic() -> Feature:
    asks = Step(remind="if that healing was magical, amend magical.")
    return saying("magical healing ends it", at("healed", replace(END, when=("magical",), otherwise=(asks,))))


def second_save(first: Save, *worse: Inflict) -> Feature:
    """As the condition runs out, the save is made again, and failing it brings something worse."""
    again = Save(first.ability, first.dc, conditions=worse)
    summary = f"then it saves again or is {worse[0].condition}"
    return saying(summary, at("turn-end", Step(save=again), when=("expiring",)))


def saves_again(first: Save, moment: Moment, when: tuple[str, ...] = ()) -> Feature:
    again = Step(save=Save(first.ability, first.dc, saved=(END,)))
    return saying("harm may bring a new save", at(moment, again, when=when))


def deaf_to_others(action: str) -> Feature:
    """That action does not affect it, unless it is its source's."""
    return at("affected", Step(cancel=True), when=(f"named:{action}", "not source"))


def enveloped(check: str, dc: int, harm: Damage, room: str, even_failing: bool = False) -> Feature:
    """Whoever it engulfs has total cover. Another can pull that one out, and is hurt. Its `room` is told."""
    hurt = replace(hurting(harm), to="other")
    way = Escape(
        (check,), dc, "others", then=(Step(end=("engulfed",)), hurt), failed=(hurt,) if even_failing else ()
    )
    effect = Feature("total cover; another can pull it out: free WHO", encloses=True, escape=way)
    steps = (Step(give=Inflict("enveloped", during="engulfed", effect=effect)), told(f"{room}."))
    when = ("engulfed", "gave:engulfed", "not gave:enveloped")
    return Feature(triggers=(Trigger("afflicted", steps, when, whose="others"),))


def harder_in_sight(condition: str) -> Feature:
    """Disadvantage on the save that ends it, while it sees its source."""
    when = ("save", condition, "own-turn", "source", "sees")
    summary = "it saves with disadvantage while it sees its source"
    return saying(summary, at("rolling", Step(edge="disadvantage"), when=when))


def for_rolled_time(given: Inflict, dice: str, rounds_each: int) -> Step | None:
    """Given for as many minutes, or hours, as the dice show."""
    low, high = parse_dice(dice).bounds
    if low < 1 or high - low >= _MOST_ROWS:
        return None
    rows = (Row(n, (Step(give=replace(given, rounds=n * rounds_each)),)) for n in range(low, high + 1))
    return Step(roll=dice, table=tuple(rows))


def spares_the_fallen(conditions: Sequence[Inflict], when: tuple[str, ...]) -> Trigger:
    """Whoever this drops is stable, with those conditions."""
    steps = (Step(stabilise=True), *(Step(give=each) for each in conditions))
    return Trigger("kill", (Step(then=steps, to="other"),), (*when, "other:down"))


def under_control() -> Feature:
    return saying("it serves its source", at("ending", Step(side="own")))


def corroded_armor() -> Step:
    worn = Feature("its AC is lower by this much; armour that falls to AC 10 is destroyed")
    effect = replace(worn, modifiers=(Modifier("ac", "add", -1, scaled=True),))
    return Step(give=Inflict("armor-corroded", adds=True, effect=effect))


def corroded_weapon(lowers: Literal["attack", "damage"] = "damage") -> Step:
    told = (
        f"that weapon's {lowers} is lower by this much "
        "(ignore=weapon-corroded for another), and at 5 it is destroyed"
    )
    lower = Modifier(lowers, "add", -1, scaled=True, when=("weapon", "not magical|unarmed"))
    return Step(give=Inflict("weapon-corroded", adds=True, effect=Feature(told, (lower,))))


# Being inside another creature, or having one latched on.

_RIDES_ALONG = joined(Feature(carrier="source"), at_its_sources("death", END))
_LETS_GO_FIRST = Step(warn="what clings to it cannot move without letting go: release")
_CLINGS = Feature(triggers=(Trigger("moved", (_LETS_GO_FIRST,), ("not own-turn",), whose="source"),))
MARKS = {
    "swallowed": _RIDES_ALONG,
    "engulfed": _RIDES_ALONG,
    "attached": joined(
        Feature("its source clings to it", carrier="bearer"),
        at_its_sources("death", END),
        ends_at("death"),
        _CLINGS,
    ),
}
"""What each does before its stat block says more. Other conditions that come with one are implied by it."""


_CLINGING = saying("no speed", changing("speed", "set", 0), at("turn-start", END, when=("holds-nobody",)))
STOPS_ITS_SOURCE = joined(
    at("afflicted", replace(give("clinging", _CLINGING), to="source"), when=("attached",)),
    at("ending", Step(end=("clinging",), to="source")),
)


def spat_out(damage: int, save: Save) -> Feature:
    """So much damage from inside in one turn, and its source must save or lose all whom it holds."""
    heave = replace(save, failed=(Step(end=("everyone",)),))
    steps = (Step(save=heave, to="source", when=(f"count >= {damage}",)), Step(count="0"))
    counts = at("dealt", Step(count="count + damage"), when=("source",))
    heaves = Feature(triggers=(Trigger("turn-end", steps, ("count > 0",), whose="anyone"),))
    return saying(f"{damage} damage from inside in one turn may get it out", counts, heaves)


COMES_OUT_PRONE = at("ending", give("prone"), when=("not teleport",))


def sated_after(effect: Feature, hp: int) -> Feature:
    """It ends once its damage on later turns comes to so much."""
    tally = (Step(count="count + damage"), replace(END, when=(f"count >= {hp}",)))
    triggers = (
        replace(each, do=tuple(replace(step, then=tally) if step.damage else step for step in each.do))
        for each in effect.triggers
    )
    return replace(effect, triggers=tuple(triggers))


def easier_for_its_source(attack: str = "") -> Feature:
    named = (f"named:{attack}",) if attack else ()
    return saying(
        "its source has advantage on it", changing("attacked", "advantage", when=("source", *named))
    )


def never_missed_by(attack: str) -> Trigger:
    """Whoever it has grappled."""
    when = ("attack", f"named:{attack}", "gave:grappled", "failure")
    return Trigger("rolled", (Step(outcome="success"),), when)


def way_out(check: str = "", dc: int | None = None, anyone: bool = True) -> Feature:
    how = f"a DC {dc} {check} check" if check else "an action"
    escape = Escape((check,) if check else (), dc, "anyone" if anyone else "self")
    return Feature(f"{how} ends it: {'free WHO' if anyone else 'escape'}", escape=escape)


DOUSED = Feature("an action douses it: douse WHO", escape=Escape(by="anyone", then=(Step(end=(BURNING,)),)))


def hauls(ability: str, feet: str) -> Step:
    """A contest, which the target must win to stand its ground."""
    return Step(check=Check(ability, against=ability, passed=(Step(pull=feet),)))


def over_its_head(attack: str, when: tuple[str, ...]) -> Trigger:
    blinded = Inflict("blinded", during="attached", effect=BREATHLESS)
    return Trigger("hit", (Step(give=blinded),), (f"named:{attack}", "advantage", *when))


def grabs_instead(attack: str, *given: Inflict) -> list[Trigger]:
    """Named on the attack, a hit grapples and deals nothing."""
    spared = Step(modify=(Modifier("damaged", "immune"),), to="other")
    held = Feature(triggers=(Trigger("hit", tuple(Step(give=each) for each in given)),))
    steps = (
        spared,
        Step(
            give=Inflict(
                "grabbing", until="turn-end", effect=saying("a hit grapples", held, ends_at("attack"))
            )
        ),
    )
    hint = "it grapples instead of dealing damage"
    when = (f"named:{attack}",)
    return [Trigger("attacking", steps, when, choice=True, name="grab", offered=False, hint=hint)]


def eats_armor(attack: str) -> Trigger:
    """Only the GM knows what the armour is made of, so it is a choice."""
    return Trigger("hit", (corroded_armor(),), (f"named:{attack}",), choice=True, name="corrode")


def once_more_on_a_critical(damage: Damage) -> Step:
    """Dice that joined the hit would be doubled, so these are dealt apart from it."""
    dice = str(Dice(parse_dice(damage.dice).pools))
    return Step(damage=dice, type=damage.type, to="third", when=("critical",))


_WITHIN = Step(warn="its source is inside this body, and only what turns undead can target it")
POSSESSION = saying(
    "incapacitated; until it drops to 0 HP, or its source is turned or leaves",
    Feature(implies=("incapacitated",)),
    ends_at("dropping", "death"),
    at_its_sources("death", END),
    at_its_sources(
        "turn-start",
        Step(remind="its source acts with this body. A bonus action leaves it: uncond WHO possessed"),
    ),
    at_its_sources("targeted", _WITHIN),
    Feature(
        triggers=(
            Trigger("affected", (_WITHIN,), ("spell", "not attack"), whose="source"),
            Trigger("afflicted", (END,), ("turned",), whose="source"),
        )
    ),
    at("ending", Step(remind="its source reappears within 5 ft of it.")),
)
