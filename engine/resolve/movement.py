"""What movement costs, with or without a map. Distances are in feet."""

from msgspec.structs import replace

from engine.errors import Refusal
from engine.record.events import TurnUseSet
from engine.resolve import conditions, economy, stats
from engine.resolve.run import Run

MODES = ("walk", "climb", "swim", "fly", "burrow")
PRONE = "prone"


def cost_factor(run: Run, who: int, mode: str, difficult: bool) -> int:
    """The feet of movement that one foot costs."""
    rule, profile = run.rules.movement, run.profile(who)
    if mode in ("climb", "swim") and mode not in profile.sheet.speeds:
        factor = rule.difficult_climb_or_swim if difficult else rule.climb_or_swim
    else:
        factor = rule.difficult if difficult else 1
    return factor + (rule.crawl_extra if PRONE in profile.conditions else 0)


def share_of_speed(run: Run, who: int, divisor: int) -> int:
    unit = run.state.unit.feet
    return stats.speed(run.profile(who)) // unit // divisor * unit


def spend(run: Run, who: int, feet: int, mode: str = "walk") -> None:
    """Use up movement. Outside combat it is not counted."""
    if run.in_combat:
        creature, unit = run[who], run.state.unit
        left = stats.movement_left(run.profile(who), creature, mode)
        if feet > left:
            run.warn(f"{creature.name} has {unit.show(left)} of movement, and needs {unit.show(feet)}.", who)
        run.emit(TurnUseSet(who, replace(creature.turn, moved_feet=creature.turn.moved_feet + feet)))


def begin_move(run: Run, who: int, mode: str) -> int:
    """Warn of whatever is against a move, and return whose movement it uses: a rider's is its mount's."""
    creature = run[who]
    mover = who if creature.mount is None else creature.mount
    if run.in_combat and run.state.active not in (who, mover):
        economy.pay(run, who, "action")  # Out of turn: a readied move, or a warning.
    if mode in ("fly", "burrow") and mode not in run[mover].sheet.speeds:
        run.warn(f"{run[mover].name} has no {mode} speed.", mover)
    if economy.MOVE_OVER in creature.turn.marks:
        run.warn(f"{creature.name} has moved and then acted, and a move cannot be split.", who)
    if not run.rules.movement.split:
        economy.mark(run, who, economy.MOVED)
    return mover


def drag_factor(run: Run, who: int) -> int:
    """Dragging a captive halves speed, unless it is two sizes smaller. Wrestlers are slowed instead."""
    if run.rules.grapple.style == "wrestle":
        return 1
    sheet = run[who].sheet
    return (
        2 if any(stats.size_gap(sheet, run[each].sheet) < 2 for each in conditions.captives(run, who)) else 1
    )


def stand(run: Run, who: int) -> None:
    creature = run[who]
    if all(each.name != PRONE for each in creature.conditions):
        raise Refusal(f"{creature.name} is not prone.")
    run.announce(f"{creature.name} stands up", who)
    if "immobile" in run.profile(who).tags:
        run.warn(f"{creature.name} has no speed, and so cannot stand.", who)
    spend(run, who, share_of_speed(run, who, run.rules.movement.stand_divisor))
    conditions.remove(run, who, lambda each: each.name == PRONE)


def spend_all_to_shift(run: Run, who: int) -> None:
    """A Shift takes all of a turn's movement, before any of it is used."""
    creature = run[who]
    left = stats.movement_left(run.profile(who), creature)
    if run.in_combat and (creature.turn.moved_feet or not left):
        run.warn(f"A Shift takes all of a turn's movement, and {creature.name} does not have it.", who)
    spend(run, who, left)


def jump(run: Run, who: int, high: bool, standing: bool) -> int:
    """How far or high it can jump, in the ruleset's unit."""
    sheet, rule, unit = run[who].sheet, run.rules.movement, run.state.unit
    feet = max(0, rule.high_jump_base + sheet.mod("str")) if high else sheet.score("str")
    feet //= 2 if standing else 1
    start = "from standing" if standing else f"after a run of {unit.show(rule.run_up)}"
    length = unit.show(feet) + (f" ({feet} ft)" if unit.feet > 1 else "")
    run.say(f"{run[who].name} can jump {length} {'high' if high else 'long'} {start}", who)
    return feet // unit.feet
