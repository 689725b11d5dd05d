"""What a character lacks for want of a subclass."""

from collections.abc import Iterator

from engine.catalog import Catalog
from engine.record.sheet import Sheet
from engine.rules.progression import Progression


def _every(catalog: Catalog) -> Iterator[tuple[str, Progression]]:
    for name in catalog.progression_names("subclasses"):
        if found := catalog.progression("subclasses", name):
            yield name, found


def unchosen(catalog: Catalog, sheet: Sheet) -> list[str]:
    """The subclasses that would bring something by now, to those of its classes that have none."""
    return [
        name
        for taken in sheet.classes
        if not taken.subclass
        for name, each in catalog.in_edition(sheet.edition).subclasses_of(taken.name).items()
        if any(gains.level <= taken.level for gains in each.levels)
    ]


def sources(catalog: Catalog) -> dict[str, str]:
    """For each feature that a subclass brings, a sentence on how to come by it."""
    return {
        feature: f"It comes with subclass={name}, at {each.of} level {gains.level}."
        for name, each in _every(catalog)
        for gains in each.levels
        for feature in gains.features
    }
