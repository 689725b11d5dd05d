"""What a fight earned, and what the party has left after it."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace
from rich.cells import cell_len

from engine.experience import award
from engine.record.creature import Creature
from engine.record.state import State
from engine.resolve.fight.advancement import HIT_DICE, hit_dice_left, hit_die
from engine.resolve.fight.turns import EACH_TURN
from engine.rules.schema import Rules
from engine.text import title_of
from screens.widgets import vitals
from screens.widgets.spans import Line, fit, flow, inked

_BACK_EACH_ROUND = (*EACH_TURN, "reaction", "opportunity")
_SLOT = "slot-"
_BETWEEN = ("  ", "")


def earnings(state: State) -> list[Line]:
    earned = award(state)
    kinds = ", ".join(earned.defeated.rated)
    headline: Line = [(earned.headline, "bold accent"), (f"  {kinds}", "muted")]
    return [headline, *([(caveat, "warn")] for caveat in earned.caveats)]


def the_party(state: State) -> list[Creature]:
    return [each for each in state.fighters if each.label.own_side == "party"]


def could_use_a_hit_die(creature: Creature) -> bool:
    health = creature.health
    hurt = health.taken > 0 if health.hp is None else health.hp < (vitals.max_hp(creature) or 0)
    return hurt and not creature.dead and creature.readout.counters.get(HIT_DICE, 0) > 0


def member_lines(
    creature: Creature, party: Sequence[Creature], state: State, rules: Rules, width: int, brief: bool
) -> list[Line]:
    """Its HP in columns shared with `party`, then all else that it has. `brief` leaves out what is full."""
    names = min(max(cell_len(each.name) for each in party), width // 4)
    numbers = max(len(vitals.hp_text(each)) for each in party)
    health, most, bar = creature.health, vitals.max_hp(creature), width // 9
    head: Line = [
        (f"{fit(creature.name, names)} ", "bold"),
        *(
            vitals.hp_bar(health.hp, most, health.temp_hp, bar)
            if health.hp is not None and most
            else [(" " * bar, "")]
        ),
        (f" {fit(vitals.hp_text(creature), numbers, right=True)}  ", ""),
    ]
    own = tuple(each for each in creature.conditions if not each.inside)
    parts = vitals.tags(replace(creature, conditions=own), state)
    if creature.dead:
        head = inked(head, "muted")
    else:
        dice, *others = _stores(creature, rules, brief)
        parts = [dice, *parts, *others]
    indent = names + bar + numbers + 4
    first, *more = flow(parts, width - indent, _BETWEEN) or [[]]
    return [head + first, *([(" " * indent, ""), *line] for line in more)]


def _sizes(creature: Creature, rules: Rules, con: str) -> str:
    """`d8+2`, or for several classes those that are left: `1d10, 9d6, +2 each`."""
    left = Counter(hit_dice_left(rules, creature) or [hit_die(rules, creature.sheet)])
    if len(left) == 1:
        return f"d{next(iter(left))}{con}"
    return ", ".join(f"{count}d{sides}" for sides, count in left.items()) + (f", {con} each" if con else "")


def _stores(creature: Creature, rules: Rules, brief: bool) -> list[Line]:
    """Hit Dice, slots, and whatever else only a rest brings back."""
    readout, sheet = creature.readout, creature.sheet

    def amount(counter: str) -> tuple[str, str]:
        left = readout.counters.get(counter, 0)
        full = readout.capacity.get(counter, left)
        return f"{left}/{full}", "" if left == full else "warn" if left else "bad"

    # Without a level or a die on the sheet, what the rules fall back on is only a guess.
    count = amount(HIT_DICE) if sheet.level or sheet.hp_dice else ("?", "muted")
    guessed = "" if sheet.hit_die or sheet.hp_dice else "?"
    con = f"{sheet.mod('con'):+}" if sheet.mod("con") else ""
    dice: Line = [("Hit Dice ", "muted"), count, (f" {_sizes(creature, rules, con)}{guessed}", "muted")]
    is_known = sheet.level or sheet.hp_dice or sheet.hit_die
    slots: Line = []
    others: list[Line] = []
    for counter, left in readout.counters.items():
        if brief and left == readout.capacity.get(counter, left):
            continue
        if counter.startswith(_SLOT):
            slots += [(f" {counter.removeprefix(_SLOT)}:", "muted"), amount(counter)]
        elif counter not in (HIT_DICE, *_BACK_EACH_ROUND):
            others.append([(f"{title_of(counter)} ", "muted"), amount(counter)])
    return [dice if is_known else [], *([[("Slots", "muted"), *slots]] if slots else []), *others]
