"""Features that a called hit seems to hold, though the line did not name them."""

from collections.abc import Sequence

from engine.dice import parse_dice
from engine.record.action import Damage
from engine.resolve.attacks import attack_roll
from engine.resolve.attacks.attack_roll import Aim
from engine.resolve.core import costs, knowing, offers, scores, triggers
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue

_BEST_MODIFIER = 5


def account_for(run: Run, aim: Aim, known: Sequence[Damage], key: str) -> None:
    """For damage that the `known` parts cannot give. Nothing with a price is spent on a guess."""
    said = aim.strike.extra
    if run.quiet or not aim.strike.weapon or not all(part.dice.isdecimal() for part in said):
        return
    total, most = sum(int(part.dice) for part in said), sum(parse_dice(e.dice).bounds[1] for e in known)
    too_high = total > most + _BEST_MODIFIER * bool(scores.unknown_in(run, aim.test))
    strange = {part.type for part in said[1:]} - {"", *(part.type for part in known)}
    cues = _left_to_use(run, aim, key) if too_high or strange else []
    of_that_type = [cue for cue in cues if any(step.type in strange for step in cue.trigger.do)]
    likely = of_that_type or (cues if too_high and not strange else [])
    for cue in likely:
        if cue.trigger.cost or likely[1:]:
            offer = f"amend {cue.name}"
            run.remind(f"If the {total} has {cue.title} in it, spend that: {offer}", cue.owner, offer=offer)
        else:
            costs.pay(run, cue)
            told = f"{cue.title} is taken to be in the {total}."
            run.remind(f"{told} If it was not: amend ignore={cue.name}", cue.owner)


def _left_to_use(run: Run, aim: Aim, key: str) -> list[Cue]:
    """The attacker's choices that only add dice, and that are used up."""
    return [
        cue
        for cue in triggers.cues_of(run, attack_roll.scene_of(run, aim, "hit", key))
        if cue.owner == aim.attacker and cue.trigger.choice and (cue.trigger.once or cue.trigger.cost)
        if offers.is_in_the_total(cue) and run[cue.owner].habit(cue.name) != "never"
        if cue.name not in run.options.ignore and not run.options.names(cue.name, cue.owner)
        if knowing.holds(run, cue, cue.when) and not offers.objection(run, cue, as_if_named=True)
    ]
