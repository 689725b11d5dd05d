"""What the bar adds at a prompt: the saves that may be called by name, and the offer to take totals."""

from contextlib import suppress

from engine.errors import Refusal
from engine.play.encounter import Encounter
from engine.resolve.core.prompts import SAVES, Prompt
from screens.widgets import guide
from screens.widgets.spans import Line, joined

TOTALS_OFFER: Line = [
    (" Do players call totals? ", "muted"),
    *guide.hints(("Tab", "makes a bare number the total")),
]
TOTALS_TAKEN = "A player's bare number is now a total. For a face, type nat 20. Settings can change this."


def may_be_a_total(encounter: Encounter) -> bool:
    """Whether a player's dice are asked for, of which the table could call the total."""
    prompt = encounter.paused and encounter.paused.prompt
    roller = prompt and encounter.state.creatures.get(prompt.who or 0)
    if not (prompt and roller and roller.sheet.player and prompt.sides):
        return False
    return prompt.test != "death-save" and not prompt.is_one_die


def roll_call(encounter: Encounter, prompt: Prompt) -> Line:
    """Who has yet to call a save, if there is a choice of order."""
    waiting = encounter.awaited if prompt.test in SAVES else []
    names = list(dict.fromkeys(_name(encounter, each) for each in waiting))
    if not names[1:]:
        return []
    how = "   Type a name and a total, in any order"
    return [(" To call: ", "muted"), (", ".join(names), "accent"), (how, "muted")]


def calls_heard(encounter: Encounter, text: str) -> Line:
    """What Enter would make of `Mira 12`, if that is a called save."""
    with suppress(Refusal):
        told = [
            [
                (prompt.title, "bold"),
                (f": {answer.outcome or answer.total}", "bold accent"),
                (f" vs {prompt.against}" if prompt.against else "", ""),
            ]
            for prompt, answer in encounter.calls_in(text)
        ]
        return [("⏎ ", "bold primary"), *joined(told, (" · ", ""))] if told else []
    return []


def _name(encounter: Encounter, prompt: Prompt) -> str:
    creature = encounter.state.creatures.get(prompt.who or 0)
    return creature.name if creature else "?"
