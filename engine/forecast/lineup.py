"""Who takes part in a forecast, and the state that each of its fights starts from."""

from msgspec import Struct
from msgspec.structs import replace

from engine.catalog import Catalog
from engine.errors import Refusal
from engine.forecast.staples import filled_out
from engine.record.creature import EVERY_REACTION, Creature, Habit
from engine.record.state import State
from engine.resolve.core import stats
from engine.resolve.core.offers import ASKED
from engine.resolve.core.referee import Referee
from engine.rules.loader import from_plain

# Nobody is there to ask. Dodge is left out because it can do more harm than good.
_UNATTENDED: dict[str, Habit] = {EVERY_REACTION: "always", "dodge": "never"}


class Lineup(Struct, frozen=True):
    """`left_out` maps a name to the reason, and `assumed` to what was made up for it.

    `typical` are those who were given scores by their class and level.
    """

    state: State
    left_out: dict[str, str] = {}
    assumed: dict[str, str] = {}
    typical: tuple[str, ...] = ()


def line_up(state: State, catalog: Catalog) -> Lineup:
    """Refuses a fight that lacks a side."""
    referee = Referee(from_plain(state.rules), catalog, state)
    reasons = {each.id: why for each in state.fighters if (why := _why_left_out(referee, each))}
    left_out = {state.creatures[who].name: why for who, why in reasons.items()}
    creatures = {who: _unattended(each, who in reasons) for who, each in state.creatures.items()}
    assumed: dict[str, str] = {}
    typical: list[str] = []
    for who, each in creatures.items():
        if each.sheet.classes and who not in reasons and not (each.dead or each.form):
            sheet, told = filled_out(referee, catalog, each.sheet)
            creatures[who] = replace(each, sheet=sheet)
            assumed |= {each.name: told} if told else {}
            typical += [each.name] if sheet.scores != each.sheet.scores else []
    state = replace(state, creatures=creatures, board=None)
    for side, lack in (("party", "Nobody of the party"), ("foes", "No foe")):
        if not standing(state, side):
            reasons_told = "".join(f" {name} {why}." for name, why in list(left_out.items())[:4])
            raise Refusal(f"{lack} is able to fight, so there is nothing to forecast.{reasons_told}")
    # A worker has no catalog, and an older fight may not have recorded all that it needs.
    for holdings in (referee.holdings(each.sheet) for each in state.fighters):
        state = replace(
            state, features=state.features | holdings.features, spells=state.spells | holdings.spells
        )
    return Lineup(state, left_out, assumed, tuple(typical))


def standing(state: State, side: str) -> list[int]:
    return [
        who
        for who, each in state.creatures.items()
        if each.label.side == side and each.health.status == "up" and not each.lair
    ]


def _why_left_out(referee: Referee, creature: Creature) -> str:
    if creature.dead:
        return ""
    if creature.label.side == "neutral":
        return "is on neither side"
    numbers = {"HP": creature.health.hp, "AC": stats.armor_class(referee.profile(creature))}
    unknown = [name for name, number in numbers.items() if number is None]
    return f"has no {' or '.join(unknown)}" if unknown else ""


def _unattended(creature: Creature, left_out: bool) -> Creature:
    """Off the map, with its reactions settled. One that is left out stands by, so its spells still hold."""
    habits = _UNATTENDED | {
        name: habit for name, habit in creature.label.habits.items() if habit not in ASKED
    }
    label = replace(creature.label, habits=habits, side="neutral" if left_out else creature.label.side)
    return replace(creature, label=label, position=None)
