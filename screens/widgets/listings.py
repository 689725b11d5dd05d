"""The catalog's spells and features, bundled and the GM's own, as rows to pick from."""

from engine.catalog import Catalog
from engine.record.spell import Spell
from engine.text import one_line
from screens.dialogs import Choice
from screens.widgets.spell_text import level_of


def spell_choices(catalog: Catalog) -> list[Choice[str]]:
    spells = sorted(map(catalog.spell, catalog.spell_names()), key=lambda spell: spell.name)
    return [Choice(each.name, each.name, _spell_summary(each)) for each in spells]


def _spell_summary(spell: Spell) -> str:
    heading = ", ".join(filter(None, [level_of(spell), "conc." if spell.concentration else ""]))
    return f"{heading}: {one_line(spell.text[:240])}" if spell.text else heading
