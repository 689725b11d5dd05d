"""How a creature's health and conditions are put into words and bars, wherever they are shown."""

from math import ceil

from rich.cells import cell_len

from engine.record.creature import Condition, Creature, Expiry, Health, Side
from engine.record.state import State
from engine.terms import ROUNDS_A_MINUTE
from engine.text import in_words, unnumbered
from screens.widgets.spans import Line, Span, fit

SIDE_MARKS: dict[Side, Span] = {"party": ("●", "primary"), "foes": ("■", "bad"), "neutral": ("○", "muted")}
CONCENTRATING = "◆ "
HIDDEN_MARK = "⊘"
SHORTEST_NAME = 3


def words(key: str) -> str:
    """`fire-breath` as `fire breath`."""
    return in_words(key)


def fitted_name(name: str, width: int) -> str:
    """A name is cut before its number is."""
    stem = unnumbered(name)
    number = name[len(stem) :]
    if cell_len(name) <= width or len(number) + SHORTEST_NAME > width:
        return fit(name, width)
    return fit(stem, width - len(number)) + number


def levelled(name: str, level: int) -> str:
    """`prone`, or `exhaustion 2`."""
    return words(name) + (f" {level}" if level > 1 else "")


def max_hp(creature: Creature) -> int | None:
    known = creature.readout.max_hp
    return creature.health.max_hp if known is None else known


def health_colour(hp: int, most: int | None) -> str:
    if hp * 4 <= (most or 0):
        return "bad"
    return "warn" if hp * 2 <= (most or 0) else "good"


def hp_bar(hp: int, most: int, temp: int, width: int) -> Line:
    """Any HP at all shows as a cell, and any wound as a gap."""
    scale = max(most, hp + temp, 1)
    extra = min(width - 1, ceil(width * temp / scale))
    filled = min(width - extra - (hp + temp < most), ceil(width * hp / scale))
    return [
        ("━" * filled, health_colour(hp, most)),
        ("═" * extra, "primary"),
        ("┄" * (width - filled - extra), "faint"),
    ]


def hp_text(creature: Creature) -> str:
    """`24/30`, `24+5/30` with temporary HP, or `-12` for the damage taken when HP is unknown."""
    health, most = creature.health, max_hp(creature)
    temp = f"+{health.temp_hp}" if health.temp_hp else ""
    if health.hp is None:
        return " ".join(filter(None, [f"-{health.taken}" if health.taken else "", temp])) or "?"
    return f"{health.hp}{temp}" + ("" if most is None else f"/{most}")


def status_tag(health: Health, death_saves: bool) -> Line:
    """`dead`, `stable`, or `down ✓1 ✗2`."""
    if health.status == "up":
        return []
    word = (health.status, {"dead": "muted", "stable": "warn", "down": "bold bad"}[health.status])
    return [word, (" ", ""), *save_marks(health)] if death_saves and health.status == "down" else [word]


def save_marks(health: Health) -> Line:
    return [(f"✓{health.successes} ", "good"), (f"✗{health.failures}", "bad")]


def rounds_left(expiry: Expiry, state: State) -> int:
    """How many more times the turn it waits for will begin. At 0 it ends with the present turn."""
    still_to_act = expiry.anchor in state.creatures and expiry.anchor not in state.acted
    return max(0, expiry.round - state.round + still_to_act)


def time_left(expiry: Expiry | None, state: State) -> str:
    """` 3r`, ` 10m`, ` 8h` or ` this turn`, to follow a name."""
    if expiry is None:
        return ""
    rounds = rounds_left(expiry, state)
    minutes = ceil(rounds / ROUNDS_A_MINUTE)
    if minutes < 10:
        return f" {rounds}r" if rounds else " this turn"
    return f" {minutes}m" if minutes < 100 else f" {ceil(minutes / 60)}h"


def _worth_a_tag(creature: Creature) -> list[Condition]:
    """That it stands in its own aura goes without saying, and so does what comes with its form."""
    form = creature.form.condition if creature.form else ""
    borne = (each for each in creature.conditions if not (form and each.during == form))
    return [each for each in borne if each.spell or not (each.inside and each.source == creature.id)]


def tags(creature: Creature, state: State) -> list[Line]:
    """Status, concentration and each condition once, with the longest time that it has left.

    The rules' own conditions lead and areas come last, since a narrow row shows only the first.
    """
    found = [status_tag(creature.health, death_saves=False)]
    if creature.dead:
        return found
    if creature.awaited:
        found.append([("round", "secondary"), (f" {creature.label.arrives}", "secondary")])
    borne = sorted(_worth_a_tag(creature), key=lambda each: (each.inside, each.effect is not None))
    for name in dict.fromkeys(each.name for each in borne):
        same = [each for each in borne if each.name == name]
        endings = [each.expiry for each in same if each.expiry]
        last = max(endings, key=lambda each: rounds_left(each, state)) if len(endings) == len(same) else None
        level = creature.readout.conditions.get(name, same[0].level)
        colour = "muted" if same[0].inside and not same[0].spell else "warn"
        found.append([(levelled(name, level), colour), (time_left(last, state), "muted")])
    if held := creature.concentration:
        found.append([(CONCENTRATING + held.spell, "secondary"), (time_left(held.expiry, state), "muted")])
    if creature.mount is not None and creature.mount in state.creatures:
        found.append([(f"on {state.creatures[creature.mount].name}", "muted")])
    return [tag for tag in found if tag]


def behind_tags(creature: Creature) -> object:
    """The same for any two whose tags differ only in the time left, so that a horde's are worked out once."""
    borne = [(each.name, each.inside, each.spell, each.level) for each in _worth_a_tag(creature)]
    held = creature.concentration and creature.concentration.spell
    levels = creature.readout.conditions.values()
    return creature.health.status, creature.awaited, held, creature.mount, *borne, *levels
