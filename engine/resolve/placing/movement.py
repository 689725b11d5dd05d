"""What movement costs, with or without a map. Distances are in feet."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec.structs import replace

from engine.errors import Refusal
from engine.grid.spaces import Space
from engine.record.events import TurnUseSet
from engine.record.sheet import Sheet
from engine.resolve.core import conditions, economy, marks, position, stats, triggers
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Scene
from engine.resolve.placing import dragging

MODES = ("walk", "climb", "swim", "fly", "burrow")
DISENGAGED = "disengaged"
PRONE = "prone"
FRIGHTENED = "frightened"
_VERBS = {"walk": "moves", "climb": "climbs", "swim": "swims", "fly": "flies", "burrow": "burrows"}


def usual_mode(sheet: Sheet) -> str:
    """Walking, unless it has no such speed."""
    others = [mode for mode in MODES if sheet.speeds.get(mode)]
    return "walk" if sheet.speed or not others else max(others, key=sheet.speeds.__getitem__)


def verb(run: Run, who: int, mode: str) -> str:
    return "crawls" if PRONE in run.profile(who).conditions else _VERBS[mode]


def footing(run: Run, who: int) -> set[str]:
    """What keeps a creature going. If an attack takes any of it away, its move stops."""
    creature = run[who]
    own, mover = run.profile(who), run.profile(position.carrier(run.state, creature).id)
    kept = {
        "up": creature.health.status == "up",
        "awake": not (own.incapacitated or mover.incapacitated),
        "speed": "immobile" not in mover.tags,
        "upright": PRONE not in mover.conditions,
        "seat": creature.mount is not None,
    }
    return {name for name in kept if kept[name]}


def cost_factor(run: Run, who: int, mode: str, difficult: bool, magical: bool = False) -> int:
    """The feet of movement that one foot costs. `magical` is whether a spell makes the ground difficult."""
    rule, profile = run.rules.movement, run.profile(who)
    if profile.affects("hindrance"):
        difficult = difficult and not profile.find("hindrance", {"difficult", "magical" if magical else ""})
        mode = "walk" if profile.find("hindrance", {mode}) else mode
    if mode in ("climb", "swim") and mode not in stats.speeds(profile):
        factor = rule.difficult_climb_or_swim if difficult else rule.climb_or_swim
    else:
        factor = rule.difficult if difficult else 1
    return factor + (rule.crawl_extra if PRONE in profile.conditions else 0)


def share_of_speed(run: Run, who: int, divisor: int) -> int:
    unit = run.state.unit.feet
    return stats.speed(run.profile(who)) // unit // divisor * unit


def spend(run: Run, who: int, feet: int, mode: str = "walk") -> None:
    if warning := shortfall(run, who, feet, mode):
        run.warn(warning, who)
    use_up(run, who, feet)


def shortfall(run: Run, who: int, feet: int, mode: str) -> str | None:
    """The warning, if it has not that much movement left."""
    left, unit = stats.movement_left(run.profile(who), run[who], mode), run.state.unit
    if run.in_combat and feet > left:
        return f"{run[who].name} has {unit.show(left)} of movement, and needs {unit.show(feet)}."
    return None


def use_up(run: Run, who: int, feet: int) -> None:
    """Outside combat, movement is not counted."""
    if run.in_combat and feet:
        turn = run[who].turn
        run.emit(TurnUseSet(who, replace(turn, moved_feet=turn.moved_feet + feet)))


def has_moved(run: Run, movers: Iterable[int], feet: int, mode: str = "walk") -> None:
    facts = {"aloft"} if mode == "fly" else set()
    for who in movers if feet and "moved" in run.heard else ():
        triggers.fire(run, Scene("moved", who, facts=facts, key=f"moved:{who}", values={"feet": feet}))


def check_timing(run: Run, who: int) -> None:
    """For whatever a creature spends its own movement on: a move, a Shift, standing up or mounting."""
    creature, mover = run[who], position.carrier(run.state, run[who]).id
    if run.in_combat and run.state.active not in (who, mover):
        held = run.profile(who).conditions
        if economy.READIED in held:
            run.emit(TurnUseSet(mover, replace(run[mover].turn, moved_feet=0, dashes=0)))
        # One that is disengaged out of its turn has paid for an action that is a move.
        if DISENGAGED not in held:
            economy.pay(run, who, "action")  # Out of turn: a readied move, or a warning.
    elif economy.MOVE_OVER in creature.turn.marks:
        run.warn(f"{creature.name} has moved and then acted, and a move cannot be split.", who)
    if not run.rules.movement.split:
        marks.mark(run, who, economy.MOVED)


def begin_move(run: Run, who: int, modes: Iterable[str]) -> int:
    """Warn of whatever is against a move, and return whose movement it uses: a rider's is its mount's."""
    check_timing(run, who)
    mover = position.carrier(run.state, run[who])
    for mode in modes:
        if mode in ("fly", "burrow") and mode not in stats.speeds(run.profile(mover.id)):
            run.warn(f"{mover.name} has no {mode} speed.", mover.id)
        elif mode != "walk":
            warn_if_prone(run, mover.id, mode)
    for objection in dragging.objections(run, mover.id):
        run.warn(objection, who)
    return mover.id


def warn_if_prone(run: Run, who: int, other_way: str) -> None:
    if PRONE in run.profile(who).conditions:
        run.warn(f"{run[who].name} is prone, so it can crawl but not {other_way}.", who)


def _fears(run: Run, who: int) -> list[tuple[int, int]]:
    """It or its mount, with each living creature that frightens it."""
    return [
        (afraid, each.source)
        for afraid in dict.fromkeys((who, position.carrier(run.state, run[who]).id))
        for each in run[afraid].conditions
        if FRIGHTENED in conditions.with_implied(run, each.name, each.effect)
        if each.source is not None and each.source != afraid and not run[each.source].out_of_play
    ]


def fear_objections(run: Run, who: int, way: Sequence[Space]) -> list[str]:
    """Against going through these spaces in turn, of its own will."""
    state = run.state
    return [
        f"{run[afraid].name} is frightened of {run[source].name}, and moves closer."
        for afraid, source in _fears(run, who)
        if (there := position.space(state, run[source])) and source not in dragging.travellers(run, who)
        if any(b < a for a, b in pairwise(position.feet_between(state, each, there) for each in way))
    ]


def tell_what_is_unmeasured(run: Run, who: int) -> None:
    """After a move that no token made."""
    dragging.tell(run, who, on_the_map=False)
    for afraid, source in _fears(run, who):
        run.remind(f"{run[afraid].name} may not move closer to {run[source].name}.", afraid)


def drag_factor(run: Run, who: int) -> int:
    """Dragging a captive halves speed, unless it is two sizes smaller. Wrestlers are slowed instead."""
    if run.rules.grapple.style == "wrestle":
        return 1
    captives = [run[each] for each in conditions.captives(run, who)]
    burdens = [each for each in captives if each.size != "tiny" or not run.rules.movement.ignores_tiny]
    gap = 0 if burdens and run.profile(who).find("hindrance", {"dragging"}) else 2
    return 2 if any(stats.size_gap(run[who], each) < gap for each in burdens) else 1


def stand(run: Run, who: int) -> None:
    creature = run[who]
    if all(each.name != PRONE for each in creature.conditions):
        raise Refusal(f"{creature.name} is not prone.")
    run.announce(f"{creature.name} stands up", who)
    check_timing(run, who)
    if "immobile" in run.profile(who).tags:
        run.warn(f"{creature.name} has no speed, and so cannot stand.", who)
    spend(run, who, share_of_speed(run, who, run.rules.movement.stand_divisor))
    conditions.remove(run, who, lambda each: each.name == PRONE)
    for each in run[who].conditions:
        if PRONE in conditions.with_implied(run, each.name, each.effect):
            run.warn(f"{creature.name} cannot stand while {each.spell or each.name} lasts.", who)


def spend_all_to_shift(run: Run, who: int) -> None:
    """A Shift takes all of a turn's movement, before any of it is used. A rider's is its mount's."""
    mover = run[begin_move(run, who, ())]
    warn_if_prone(run, mover.id, "Shift")
    left = stats.movement_left(run.profile(mover.id), mover, usual_mode(mover.sheet))
    if run.in_combat and (mover.turn.moved_feet or not left):
        run.warn(f"A Shift takes all of a turn's movement, and {mover.name} does not have it.", who)
    use_up(run, mover.id, left)


def jump(run: Run, who: int, high: bool, standing: bool) -> int:
    """How far or high it can jump, in the ruleset's unit."""
    sheet, rule, unit = run[who].sheet, run.rules.movement, run.state.unit
    feet = max(0, rule.high_jump_base + sheet.mod("str")) if high else sheet.score("str")
    facts = {fact for fact, so in (("running", not standing), ("long", not high)) if so}
    feet = run.profile(who).number("jump-feet", feet, facts=facts) * run.profile(who).number("jump", 1)
    stated = any(each.modifier.effect == "set" for each in run.profile(who).find("jump-feet", facts))
    feet //= rule.standing_jump_divisor if standing and not stated else 1
    start = "from standing" if standing else f"after a run of {unit.show(rule.run_up)}"
    length = unit.show(feet) + (f" ({feet} ft)" if unit.feet > 1 else "")
    guess = ", if its unknown Strength is 10" if "str" in sheet.unknown_scores and not stated else ""
    run.say(f"{run[who].name} can jump {length} {'high' if high else 'long'} {start}{guess}", who)
    return feet // unit.feet
