"""Short ways to write the commonest triggers. They are spelled out here, so the engine knows one shape."""

from functools import lru_cache

from msgspec.structs import replace

from engine.dice import Dice, parse_dice
from engine.record.action import Action, Feature, Inflict, Moment, Save, Step, Trigger, Zone
from engine.record.modifier import Modifier
from engine.rules.schema import ConditionRule
from engine.terms import Ability

THIS = "this"
ITS_TEXT = "{text}"
ENDINGS: dict[str, Moment] = {
    "attack": "attack",
    "attacked": "attacked",
    "check": "check",
    "damage": "damaged",
    "long-rest": "long-rest",
}
_END = (Step(end=(THIS,)),)


@lru_cache(maxsize=4096)
def triggers_of(feature: Feature) -> tuple[Trigger, ...]:
    """Those that it writes in full, and those that it writes as a timed modifier or as a condition's key."""
    found = [each for modifier in feature.modifiers for each in _timed(modifier)]
    if isinstance(feature, ConditionRule):
        found += (replace(ends_on(each), when=feature.ends_when) for each in feature.ends_on)
        if feature.afterwards:
            gives = Step(give=Inflict(feature.afterwards, until="target-end"))
            found.append(Trigger("ending", (gives,), when=("in-combat", "not self:dead")))
    if feature.away:
        found.append(Trigger("ending", (Step(reappear=True),)))
    return (*feature.triggers, *found)


def ends_on(what: str) -> Trigger:
    return Trigger(ENDINGS[what], (Step(lower=True),) if what == "long-rest" else _END)


def _timed(modifier: Modifier) -> list[Trigger]:
    amount = str(modifier.value)
    if modifier.scaled and modifier.effect != "remind":
        dice = parse_dice(amount)
        amount = f"({Dice(dice.pools)}) * rank {dice.flat:+}" if dice.pools else f"{amount} * rank"
    when = (*modifier.when, f"rank >= {modifier.from_level}") if modifier.from_level > 1 else modifier.when
    if "dropped" in modifier.selectors:
        clings = Save("con", f"{amount} + damage", saved=(Step(stay="1"),))
        return [Trigger("dropping", (Step(save=clings),), (*when, "not self:down", "damage > 0"))]
    steps = {
        "damage": Step(damage=amount, type=modifier.type),
        "heal": Step(heal=amount),
        "remind": Step(remind=f"{modifier.text}."),
    }
    moments: tuple[Moment, ...] = ("turn-start", "turn-end")
    return [Trigger(at, (steps[modifier.effect],), when) for at in moments if at in modifier.selectors]


@lru_cache(maxsize=256)
def repeated_save(ability: Ability, dc: int) -> Trigger:
    return Trigger("turn-end", (Step(save=Save(ability, dc, saved=_END)),))


def raises_ac(by: int, reminder: str = "") -> Trigger:
    """A reaction to a melee hit that the bearer sees coming."""
    steps = (Step(ac=str(by)), *([Step(remind=reminder)] if reminder else []))
    when = ("melee", "sees", f"margin < {by}", "natural != 20")
    return Trigger("about-to-be-hit", steps, when, choice=True, cost=("reaction",))


def regrowth(name: str, stopped_by: tuple[str, ...], undying: bool) -> Feature | None:
    """What a stat block adds to the healing of a trait: what stops it, and whether it outlasts 0 HP."""
    triggers = []
    if stopped_by:
        triggers.append(Trigger("damaged", (Step(suspend=name),), ("|".join(stopped_by),)))
    if undying:
        unless = f", unless it takes {' or '.join(stopped_by)} damage" if stopped_by else ""
        warning = Step(remind=f"it will regenerate as its turn starts{unless}.", when=("not self:down",))
        lives = (warning, Step(stay="0"))
        stopped = "|".join((*stopped_by, "suspended"))
        last_turn = Trigger("turn-start", (Step(die=True, when=("self:down",)), *_END))
        doom = Inflict(
            "doomed", effect=Feature("It dies if it starts its turn at 0 HP.", triggers=(last_turn,))
        )
        # With no turns being taken, there is none to wait for.
        dies = (Step(die=True, when=("not in-combat",), otherwise=(Step(give=doom), Step(stay="0"))),)
        triggers.append(Trigger("dropping", dies, (stopped,)))
        triggers.append(Trigger("dropping", lives, (f"not {stopped}",)))
        triggers.append(Trigger("turn-start", (Step(die=True),), ("self:down", "self:no-healing")))
    return Feature(triggers=tuple(triggers), while_down=undying) if triggers else None


def reminder_at(moment: str) -> Feature:
    """For a trait that is not played: its text, when it matters."""
    steps = (Step(remind=ITS_TEXT),)
    triggers = {
        "turn-start": Trigger("turn-start", steps),
        "turn-end": Trigger("turn-end", steps),
        "foe-turn-start": Trigger("turn-start", steps, whose="enemies"),
        "attack": Trigger("hit", steps),
        "damaged": Trigger("damaged", steps, ("not self:dead",)),
        "death": Trigger("death", steps),
        "initiative": Trigger("initiative", steps),
    }
    return Feature(triggers=(triggers[moment],))


def only_reminds(feature: Feature) -> bool:
    steps = [step for trigger in feature.triggers for step in trigger.do]
    return bool(steps) and not feature.modifiers and all(step.remind == ITS_TEXT for step in steps)


@lru_cache(maxsize=256)
def as_a_casting(trigger: Trigger, spell: str) -> Trigger:
    """A reaction spell's trigger is a choice, paid for by casting the spell."""
    return replace(trigger, do=(Step(cast=spell, then=trigger.do),), choice=True)


def striking(zone: Zone, effect: Action | None) -> Zone:
    """A spell's zone with its area, and with `strikes` as triggers that make the spell's save."""
    if effect is None:
        return zone
    inside = zone.effect or Feature()
    steps = (*([Step(save=effect.save)] if effect.save else []), *(replace(e, to="self") for e in effect.do))
    strikes = (
        Trigger(at, steps, once="turn" if at == "entering" or zone.sweeps else None) for at in zone.strikes
    )
    inside = replace(inside, triggers=(*inside.triggers, *strikes))
    return replace(zone, area=zone.area or effect.area, effect=inside, strikes=())
