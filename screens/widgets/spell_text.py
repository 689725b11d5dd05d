"""A spell by itself: its heading, what of it plays, and its text."""

from engine.record.sheet import Sheet
from engine.record.spell import Spell
from engine.record.state import Unit
from engine.rules.moments import MOMENTS
from screens.widgets.sheet_text import attacks, heading, stat
from screens.widgets.spans import Line, flow, paragraphs


def level_of(spell: Spell) -> str:
    return f"level {spell.level}" if spell.level else "cantrip"


def lines(spell: Spell, unit: Unit, width: int) -> list[Line]:
    facts = {"Time": spell.casting_time, "Range": spell.range, "Lasts": spell.duration}
    kind = ", ".join(
        filter(None, [level_of(spell), spell.school, "concentration" if spell.concentration else ""])
    )
    shown = paragraphs(kind, width, "muted") + flow([stat(*each) for each in facts.items() if each[1]], width)
    shown.append(heading("Plays", width))
    for moment in dict.fromkeys(each.at for each in spell.triggers):
        shown += paragraphs(f"It is offered when a creature {MOMENTS[moment].words}.", width)
    if effect := spell.effect_at(spell.level):
        shown += attacks(Sheet(spell.name, actions=(effect,)), unit, width, {}, {})
        shown += paragraphs(f"Reminder: {effect.reminder}", width, "warn") if effect.reminder else []
    elif not spell.triggers:
        shown += paragraphs("It is cast and paid for, and its text is shown.", width, "warn")
    return [*shown, heading("Text", width), *paragraphs(spell.text, width)]
