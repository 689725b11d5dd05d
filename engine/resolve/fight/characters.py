"""What a character's classes and species put on its sheet.

It is written onto the sheet as they change, so a saved character needs no file. A number that is not what
they gave before was typed or imported, and stays.
"""

from collections import Counter
from collections.abc import Collection, Iterator

from msgspec import Struct
from msgspec.structs import replace

from engine.catalog import Catalog
from engine.record.sheet import ClassLevel, Granted, KnownSpell, Sheet
from engine.resolve.core import stats, subclasses
from engine.resolve.core.run import Run
from engine.rules.progression import Gains, Progression
from engine.rules.spell_slots import pact_slots, shared_slots
from engine.text import listed, quote, slug, title_of

_PLAIN_KEYS = ("hit_die", "casting", "slots", "attacks", "size", "speed", "type")
_OPTIONS_SHOWN = 10


class Source(Struct, frozen=True):
    """A class, subclass or species at the level that counts for it. `by` is the class, if there is one."""

    by: str
    level: int
    gives: Progression


def species_line(catalog: Catalog, name: str) -> list[Progression]:
    """The species, after whichever it is a kind of. An unknown `wood-elf` is at least an elf."""
    line: list[Progression] = []
    found = catalog.progression("species", name) or catalog.progression("species", name.rpartition("-")[2])
    while found is not None and found not in line:
        line.insert(0, found)
        found = catalog.progression("species", found.of) if found.of else None
    return line


def _sources(catalog: Catalog, sheet: Sheet) -> Iterator[Source]:
    catalog = catalog.in_edition(sheet.edition)
    for each in sheet.classes:
        subclass = catalog.progression("subclasses", each.subclass) if each.subclass else None
        for found in filter(None, [catalog.progression("classes", each.name), subclass]):
            yield Source(each.name, each.level, found)
    for found in species_line(catalog, sheet.species) if sheet.species else ():
        yield Source("", stats.level(sheet), found)


def _reached(sheet: Sheet, sources: list[Source]) -> list[tuple[Source, Gains]]:
    return [
        (source, gains)
        for source in sources
        for gains in source.gives.levels
        if gains.level <= source.level and gains.needs in ("", *sheet.feats)
    ]


def _derived(catalog: Catalog, sheet: Sheet) -> Sheet:
    """A sheet with nothing but the numbers that this one's classes and species give."""
    sources = list(_sources(catalog, sheet))
    all_of, gained = [each.gives for each in sources], [gains for _, gains in _reached(sheet, sources)]
    casters = [(each.gives.slots, each.level) for each in sources if each.gives.slots]
    pact = pact_slots(casters)
    body = {
        key: getattr(each, key) for each in all_of for key in ("size", "speed", "type") if getattr(each, key)
    }
    trained = [name for each in gained for name in (*each.skills, *(f"{save}-save" for save in each.saves))]
    senses = sorted((pair for each in gained for pair in each.senses.items()), key=lambda pair: pair[1])
    return Sheet(
        "",
        hit_die=next((each.hit_die for each in all_of if each.hit_die), None),
        casting=next((each.casting for each in all_of if each.casting), None),
        slots=dict(sorted((Counter(shared_slots(casters)) + Counter(pact)).items())),
        pact_slots=pact,
        attacks=max((each.attacks for each in gained), default=1),
        # One that comes twice is a second rank, which counts only under rules that have ranks.
        ranks=dict(Counter([*_first_saves(catalog, sheet), *trained])),
        senses=dict(senses),
        **body,
    )


def _first_saves(catalog: Catalog, sheet: Sheet) -> list[str]:
    catalog = catalog.in_edition(sheet.edition)
    first = catalog.progression("classes", sheet.classes[0].name) if sheet.classes else None
    return [f"{each}-save" for each in first.saves] if first else []


def _with_levels(before: Sheet, sheet: Sheet, typed: Collection[str]) -> Sheet:
    """A class typed with no level has 0 so far. A lone class follows `level=`, and the level its classes."""
    classes = sheet.classes
    if len(classes) == 1 and "level" in typed and sheet.level and not ("class" in typed and classes[0].level):
        classes = (replace(classes[0], level=sheet.level),)
    had = {each.name: each.level for each in before.classes}
    usual = (sheet.level or 1) if len(classes) == 1 else 1
    classes = tuple(replace(each, level=each.level or had.get(each.name, usual)) for each in classes)
    stays = ("level" in typed and sheet.level) or not classes or (classes == before.classes and sheet.level)
    return replace(
        sheet, classes=classes, level=sheet.level if stays else sum(each.level for each in classes)
    )


def fitted(catalog: Catalog | None, before: Sheet, sheet: Sheet, typed: Collection[str] = ()) -> Sheet:
    """`sheet` is `before` as the GM has changed it, by the keys that were `typed`."""
    if catalog is None or not (sheet.classes or sheet.species or before.classes or before.species):
        return sheet
    keeps_one = sheet.classes or sheet.species or sheet.source or "edition" in typed
    edition = (sheet.edition or catalog.edition) if keeps_one else None
    sheet = replace(_with_levels(before, sheet, typed), edition=edition)
    old, new = _derived(catalog, before), _derived(catalog, sheet)
    follows = [key for key in _PLAIN_KEYS if key not in typed and getattr(sheet, key) == getattr(old, key)]
    sheet = replace(
        sheet,
        **{key: getattr(new, key) for key in follows},
        speed_stated=sheet.speed_stated or "speed" not in follows,
        pact_slots=sheet.pact_slots if new.pact_slots == old.pact_slots else new.pact_slots,
        senses=sheet.senses if "senses" in typed else _moved(sheet.senses, old.senses, new.senses),
        ranks=_moved(sheet.ranks, old.ranks, new.ranks, _left_alone(catalog, before, sheet, old, new, typed)),
    )
    return _with_grants(catalog, sheet)


def _left_alone(
    catalog: Catalog, before: Sheet, sheet: Sheet, old: Sheet, new: Sheet, typed: Collection[str]
) -> set[str]:
    """The proficiencies that the GM has spoken for. Saves typed earlier stand in for a first class's."""
    names = {*old.ranks, *new.ranks}
    alone = {name for name in names if ("saves" if name.endswith("-save") else "skills") in typed}
    own_saves = any(name.endswith("-save") and name not in old.ranks for name in before.ranks)
    return alone.union(_first_saves(catalog, sheet) if own_saves else ())


def _moved(
    held: dict[str, int], old: dict[str, int], new: dict[str, int], but: Collection[str] = ()
) -> dict[str, int]:
    """`held` with the changes from `old` to `new`, wherever it still has the old value."""
    follows = [key for key in old | new if key not in but and held.get(key) == old.get(key)]
    return {key: value for key, value in (held | {key: new.get(key, 0) for key in follows}).items() if value}


def _with_grants(catalog: Catalog, sheet: Sheet) -> Sheet:
    """Its features and spells. Those of a class whose file has gone are kept."""
    sources = list(_sources(catalog, sheet))
    reached, lost = _reached(sheet, sources), {each.name for each in sheet.classes} - {e.by for e in sources}
    granted = {each.name: each for each in sheet.granted if each.by in lost}
    for source, gains in reached:
        for name in gains.features:
            granted.setdefault(name, Granted(name, source.by))
    for source in sources:
        for name in (name for options in source.gives.options.values() for name in options):
            if name in sheet.feats:
                granted.setdefault(name, Granted(name, source.by, chosen=True))
    spells = {slug(each.name): each for each in sheet.spells if lost or not each.granted}
    for source, spell in ((source, spell) for source, gains in reached for spell in gains.spells):
        known = spells.setdefault(slug(spell.name), _as_granted(catalog.in_edition(sheet.edition), spell))
        of = source.by if sheet.classes[1:] else ""
        spells[slug(spell.name)] = replace(known, free=spell.free or known.free, of=of)
    classes = tuple(each if each.name in lost else _described(each, sources) for each in sheet.classes)
    return replace(sheet, classes=classes, granted=tuple(granted.values()), spells=tuple(spells.values()))


def _as_granted(catalog: Catalog, known: KnownSpell) -> KnownSpell:
    spell = catalog.find_spell(known.name)
    return replace(known, name=spell.name if spell else known.name, granted=True)


def _described(taken: ClassLevel, sources: list[Source]) -> ClassLevel:
    own = [each.gives for each in sources if each.by == taken.name]
    casting = next((each.casting for each in own if each.casting), None)
    return replace(taken, hit_die=own[0].hit_die, casting=casting)


def extra_hp(catalog: Catalog | None, sheet: Sheet) -> int:
    """What its levels have added to its Hit Dice and Constitution."""
    return sum(each.gives.hp * each.level for each in _sources(catalog, sheet)) if catalog else 0


def unmade_choices(catalog: Catalog, sheet: Sheet) -> dict[str, tuple[int, list[str]]]:
    """For each list of options that it has yet to pick from: how many, and those that are left."""
    sources = list(_sources(catalog, sheet))
    options: dict[str, list[str]] = {}
    for name, offered in (pair for each in sources for pair in each.gives.options.items()):
        options[name] = list(dict.fromkeys([*options.get(name, ()), *offered]))
    owed = Counter(name for _, gains in _reached(sheet, sources) for name in gains.choose if name in options)
    picked = {*sheet.feats, *(each.name for each in sheet.granted if not each.by)}
    owed -= Counter({name: len(picked.intersection(options[name])) for name in owed})
    return {
        name: (n, [each for each in options[name] if each not in sheet.feats]) for name, n in owed.items()
    }


def masteries_due(catalog: Catalog, sheet: Sheet) -> int:
    return sum(gains.masteries for _, gains in _reached(sheet, list(_sources(catalog, sheet))))


def left_to_type(catalog: Catalog, before: Sheet, sheet: Sheet) -> list[str]:
    """What the level that it has just gained changes, and only the GM can put on its sheet."""
    had = {each.by: each.level for each in _sources(catalog, before)}
    raised = [each for each in _sources(catalog, sheet) if each.level > had.get(each.by, 0)]
    found = [gains.remind for each, gains in _reached(sheet, raised) if gains.level == each.level]
    if any(each.level in each.gives.improvements for each in raised):
        found.append("one score rises by 2 or two by 1, or it takes a feat")
    return list(filter(None, found))


def tell_of_choices(run: Run, name: str, before: Sheet, sheet: Sheet) -> None:
    """One line for each choice that has just come up."""
    catalog = run.referee.catalog
    if catalog is None or not (sheet.classes or sheet.species):
        return
    owed = masteries_due(catalog, sheet) - len(sheet.masteries)
    if owed > 0 and masteries_due(catalog, sheet) > masteries_due(catalog, before):
        run.remind(f"{name}'s Weapon Mastery ({owed}): set {quote(name)} mastery=+WEAPON")
    due = [] if run.quiet else subclasses.unchosen(catalog, sheet)
    if due and due != subclasses.unchosen(catalog, before):
        run.remind(f"{name}'s subclass: set {quote(name)} subclass=NAME, from {listed(due, 'or')}.")
    told = unmade_choices(catalog, before)
    for choice, (count, options) in unmade_choices(catalog, sheet).items():
        if count > told.get(choice, (0,))[0] and options:
            shown = [*options[:_OPTIONS_SHOWN], *(["others"] if options[_OPTIONS_SHOWN:] else [])]
            many = f" ({count})" if count > 1 else ""
            how = f"set {quote(name)} feats=+NAME, from {listed(shown, 'or')}"
            run.remind(f"{name}'s {title_of(choice)}{many}: {how}.")
