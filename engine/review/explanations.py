"""What the conditions in the players' view mean, as far as the players may know."""

from engine.record.creature import Condition
from engine.record.state import State
from engine.review.secrets import is_ours, is_seen
from engine.rules.meanings import condition_lines, feature_lines
from engine.rules.schema import Rules


def explanations(state: State, rules: Rules, who: int) -> dict[str, list[str]]:
    """By name. The ruleset's conditions are public, and so is an effect of the party's own making.

    What a foe or the GM gave may hold a DC or a foe's damage, so it has only its name.
    """
    creature = state.creatures[who]
    names = {*(each.name for each in creature.conditions), *creature.readout.conditions}
    found = {name: condition_lines(rules, rules.conditions[name]) for name in names & rules.conditions.keys()}
    for each in creature.conditions:
        if each.effect and each.name not in found and _is_the_partys(state, each):
            summary = each.effect.for_players or each.effect.summary
            found[each.name] = [summary] if summary else feature_lines(rules, each.effect)
    return {name: [line for line in lines if line] for name, lines in found.items()}


def _is_the_partys(state: State, condition: Condition) -> bool:
    return is_seen(state, condition.source) and is_ours(state.creatures[condition.source or 0])
