"""The lists that a creature's class, subclass, species, features and spells are picked from."""

from collections.abc import Sequence

from engine.catalog import Catalog
from engine.play.encounter import Encounter
from engine.record.sheet import Sheet
from engine.resolve.fight.characters import masteries_due, unmade_choices
from engine.rules.progression import Kind
from engine.rules.schema import Rules
from engine.text import slug, title_of
from screens.dialogs import Choice
from screens.widgets.feature_text import summary_of
from screens.widgets.listings import spell_choices
from screens.widgets.pick_several import PickSeveral

KINDS: dict[str, Kind] = {"class": "classes", "subclass": "subclasses", "species": "species"}


def progressions(catalog: Catalog, key: str, classes: Sequence[str] = ()) -> list[Choice[str]]:
    """The subclasses of `classes` come first."""
    kind = KINDS[key]
    found = {
        name: each for name in catalog.progression_names(kind) if (each := catalog.progression(kind, name))
    }
    return [
        Choice(name, title_of(name), ": ".join(filter(None, [title_of(found[name].of), found[name].summary])))
        for name in sorted(found, key=lambda name: (found[name].of not in classes, name))
    ]


def owed(catalog: Catalog, sheet: Sheet) -> str:
    """What its classes and species have yet to pick: `Fighting Style, Metamagic ×2`."""
    unmade = unmade_choices(catalog.in_edition(sheet.edition), sheet).items()
    return ", ".join(title_of(name) + (f" ×{n}" if n > 1 else "") for name, (n, left) in unmade if left)


def pick_features(encounter: Encounter, sheet: Sheet, ticked: Sequence[str]) -> PickSeveral:
    """The GM's own come first, and then those that it is owed a pick from. What it has anyway is left out."""
    catalog, rules = encounter.catalog.in_edition(sheet.edition), encounter.rules
    lists = {each: name for name, (_, left) in unmade_choices(catalog, sheet).items() for each in left}
    given = {each.name for each in sheet.granted if not each.chosen}
    of_the_rules = {**rules.traits, **rules.features}

    def row(name: str) -> Choice[str]:
        feature = of_the_rules.get(name) or catalog.feature(name)
        if feature:
            summary = summary_of(rules, feature)
        elif own_copy := encounter.referee_for(encounter.state).feature(name, sheet.edition):
            summary = f"In this fight only, as its file is gone. {summary_of(rules, own_copy)}"
        else:
            summary = "Only kept as a reminder."
        return Choice(
            name, title_of(name), f"{title_of(lists[name])}: {summary}" if name in lists else summary
        )

    names = {*catalog.feature_names(), *of_the_rules} - given | {*ticked}
    own = set(catalog.own_feature_names())
    order = sorted(names, key=lambda name: (name not in own, name not in lists, lists.get(name), name))
    rows = [row(name) for name in order]
    due = owed(catalog, sheet)
    return PickSeveral(f"Features · to pick: {due}" if due else "Features", rows, ticked)


def pick_masteries(catalog: Catalog, rules: Rules, sheet: Sheet, ticked: Sequence[str]) -> PickSeveral:
    """The weapons that it carries come first."""

    def row(name: str) -> Choice[str]:
        mastery = rules.weapons[name].mastery if name in rules.weapons else ""
        told = f"{title_of(mastery)}: {summary_of(rules, rules.item_property(mastery))}" if mastery else ""
        return Choice(name, title_of(name), told)

    carried = {slug(each.name) for each in sheet.weapons}
    names = {*(name for name, each in rules.weapons.items() if each.damage), *ticked}
    rows = [row(name) for name in sorted(names, key=lambda name: (name not in carried, name))]
    due = masteries_due(catalog, sheet)
    return PickSeveral("Weapon masteries" + (f" · its classes give {due}" if due else ""), rows, ticked)


def pick_spells(catalog: Catalog, sheet: Sheet, ticked: Sequence[str]) -> PickSeveral:
    """Those of its classes come first, by level."""
    catalog, classes = catalog.in_edition(sheet.edition), {each.name for each in sheet.classes}

    def place(row: Choice[str]) -> tuple[bool, int]:
        spell = catalog.spell(row.value)
        return classes.isdisjoint(each.casefold() for each in spell.classes), spell.level

    rows = sorted(spell_choices(catalog), key=place)
    listed = {each.value for each in rows}
    rows += [Choice(name, name, "Described when it is cast.") for name in ticked if name not in listed]
    return PickSeveral("Spells", rows, ticked)
