"""From a character as it is written to a sheet that rolls the same numbers, each feature counted once."""

import re

from msgspec.structs import replace

from bestiary import editions
from bestiary.importers.characters import features, naming, totals, weapons
from bestiary.importers.characters.books import catalog_of, profile_of, rules_of
from bestiary.importers.characters.written import Incantation, Written
from bestiary.importers.sheets import MAX_LEVEL, MAX_LIST, MAX_TEXT
from bestiary.prose.defenses import conditions_named, read_defenses
from bestiary.prose.header import read_size
from engine.errors import Refusal
from engine.limits import MAX_NAME
from engine.record.action import Counter, Feature
from engine.record.sheet import ClassLevel, KnownSpell, Sheet, Trait
from engine.resolve.core import stats
from engine.resolve.fight.characters import fitted
from engine.terms import ABILITIES, EDITIONS, Edition
from engine.text import slug

_OF_DAMAGE = re.compile("damage|attack|weapon|critical", re.I)
_PICKS_A_KIND = re.compile(r"lineage|legacy|ancestry|dragon$", re.I)


def to_sheet(written: Written) -> Sheet:
    _check(written)
    sheet = _with_classes(written, written.edition or _likely_edition(written))
    feats, unknown = features.sorted_out(sheet, written.features, written.by_hand)
    feats += features.implied(sheet, feats, written)
    sheet = fitted(catalog_of(sheet.edition), sheet, replace(sheet, feats=tuple(feats)))
    sheet = _with_spells(_with_numbers(sheet, written), written)
    sheet = weapons.armed(_with_bonuses(sheet, written), written.arms, written.by_hand)
    return features.as_text(sheet, unknown)


def _check(written: Written) -> None:
    lists = {"features": len(written.features), "spells": len(written.spells), "attacks": len(written.arms)}
    for name, count in lists.items():
        if count > MAX_LIST:
            raise Refusal(f"It has more than {MAX_LIST} {name}.")
    if sum(each.level for each in written.classes) > MAX_LEVEL:
        raise Refusal(f"Its classes come to more than {MAX_LEVEL} levels.")


def _likely_edition(written: Written) -> Edition:
    """The one whose classes give more of the features that it lists, or else the first."""
    if written.masteries:
        return 2024
    return max(
        EDITIONS, key=lambda each: features.count_granted(_with_classes(written, each), written.features)
    )


def _with_classes(written: Written, edition: Edition) -> Sheet:
    catalog, classes = catalog_of(edition), {}
    for each in written.classes:
        name = naming.class_named(catalog, each.name, written.by_hand)[:MAX_NAME]
        subclass = naming.subclass_named(catalog, each.subclass, name)[:MAX_NAME]
        classes[name] = ClassLevel(name, max(1, each.level), subclass, each.hit_die)
    picks = [
        each.name for each in written.features if each.origin == "species" and _PICKS_A_KIND.search(each.name)
    ]
    level = written.level if written.level and 1 <= written.level <= MAX_LEVEL else None
    sheet = Sheet(
        written.name,
        player=True,
        source=f"{written.source}, {edition}",
        edition=edition,
        level=None if classes else level,
        classes=tuple(classes.values()),
        species=naming.species_named(catalog, written.species, written.by_hand, picks)[:MAX_NAME],
        scores={each: written.scores[each] for each in ABILITIES if each in written.scores},
    )
    return fitted(catalog, Sheet(""), sheet)


def _with_numbers(sheet: Sheet, written: Written) -> Sheet:
    rules, speeds = rules_of(sheet.edition), dict(written.speeds)
    walk, immune = speeds.pop("walk", None), written.immunities
    # An immunity to sleep, say, would be brought up at every wound as if it were to some damage.
    others = [
        e for e in read_defenses(immune) if e.type == "all" and not _OF_DAMAGE.search(e.note or "damage")
    ]
    notes = [*written.notes, *(f"Immune to {each.note}." for each in others)]
    kinds = (naming.weapon_kind(rules, each) for each in written.masteries)
    return replace(
        sheet,
        size=read_size(written.size) if written.size else sheet.size,
        alignment=written.alignment.lower(),
        ac=written.ac,
        ac_note=written.ac_note,
        armor=written.armor,
        hp=written.hp,
        hit_die=next((each.hit_die for each in written.classes[:1]), None) or sheet.hit_die,
        speed=sheet.speed if walk is None else walk,
        speed_stated=walk is not None,
        speeds={mode: feet for mode, feet in speeds.items() if feet > 0},
        senses=sheet.senses | {sense: feet for sense, feet in written.senses.items() if feet > 0},
        resist=read_defenses(written.resistances),
        immune=tuple(each for each in read_defenses(immune) if each not in others),
        vuln=read_defenses(written.vulnerabilities),
        condition_immune=tuple(dict.fromkeys(conditions_named(immune))),
        languages=written.languages,
        attacks=max(sheet.attacks, written.attacks),
        masteries=tuple(dict.fromkeys(filter(None, kinds))),
        attuned=tuple(written.attuned),
        notes="\n".join(filter(None, notes))[:MAX_TEXT],
    )


def _with_bonuses(sheet: Sheet, written: Written) -> Sheet:
    """A total that proficiency explains is left to the rules. Any other loses what features add."""
    profile, wanted = profile_of(sheet), dict(written.bonuses)
    saves, aura = [name for name in wanted if name.endswith("-save")], totals.aura(profile)
    if aura and any(wanted[name] - sheet.mod(totals.ability_behind(profile, name)) < aura for name in saves):
        # This sheet leaves its aura to be added at the table.
        wanted |= {name: wanted[name] + aura for name in saves}
    trained = dict.fromkeys(wanted, 1)
    ways = [
        profile_of(replace(sheet, ranks=ranks, expertise=expertise))
        for ranks, expertise in (({}, ()), (trained, ()), (trained, tuple(wanted)))
    ]
    stated = profile_of(replace(sheet, bonuses=wanted))
    ranks = {name: rank for name, rank in sheet.ranks.items() if name not in wanted}
    experts, bonuses = [], {}
    for name, total in wanted.items():
        results = [totals.bonus(each, name) for each in ways[: 2 if name in saves else 3]]
        if total not in results or totals.ability_behind(profile, name) not in sheet.scores:
            bonuses[name] = 2 * total - totals.bonus(stated, name)
        elif way := results.index(total):
            ranks[name] = 1
            experts += [name] if way == 2 else []
    sheet = replace(sheet, ranks=ranks, expertise=tuple(experts), bonuses=bonuses)
    quickness = written.initiative
    if quickness is None or (quickness == totals.initiative(profile) and "dex" in sheet.scores):
        return sheet
    return replace(
        sheet, init_bonus=2 * quickness - totals.initiative(profile_of(replace(sheet, init_bonus=quickness)))
    )


def spell_named(name: str, edition: Edition, by_hand: bool) -> str | None:
    """People write notes after a spell's name, and misspell it."""
    plain = naming.bare(name)
    before_notes = naming.bare(re.split(r"[(\[{*:]| [-–—] ", name.lstrip("*([ "))[0])
    for each in (name, plain, before_notes):
        if each and (spell := editions.find_spell(each, edition)):
            return spell.name
    known = editions.spells(edition)
    return known.get(naming.nearest(slug(before_notes), known) or "") if by_hand else None


def _with_spells(sheet: Sheet, written: Written) -> Sheet:
    listed: dict[str, list[Incantation]] = {}
    texts: dict[str, Trait] = {}
    for each in sorted(written.spells, key=lambda each: not each.prepared):
        name = spell_named(each.spell.name, sheet.edition or 2014, written.by_hand)
        save = None if name else each.save
        if name is None:
            name = naming.bare(re.split(r"[(\[{]", each.spell.name)[0])[: MAX_NAME - len(features.SPELL_TEXT)]
            if name and each.text:
                texts.setdefault(name, Trait(name + features.SPELL_TEXT, each.text[:MAX_TEXT]))
        if name:
            spell = replace(each.spell, name=name, save=save)
            listed.setdefault(slug(name), []).append(replace(each, spell=spell))
    granted = {slug(each.name): each for each in sheet.spells}
    spells = {name: _one_of(copies, granted.get(name)) for name, copies in listed.items()}
    for key, copies in listed.items():
        spell, limit = spells[key], next((each.spell.limit for each in copies if each.spell.limit), None)
        if limit and not (spell.limit or spell.at_will or spell.free):
            spells[key] = replace(spell, free=key, granted=False)
            counter = Counter(limit.uses, key, "short" if limit.rest == "short" else "long")
            texts[key] = Trait(f"{spell.name} (no slot)", effect=Feature(counters=(counter,)))
    idle = [
        spells[key].name for key, copies in listed.items() if key not in granted and not copies[0].prepared
    ]
    notes = [f"Not prepared: {', '.join(idle)}."] if idle else []
    slots = sheet.slots if written.slots is None else written.slots
    sheet = replace(
        sheet,
        spells=(*spells.values(), *(each for name, each in granted.items() if name not in spells)),
        traits=tuple(texts.values()),
        casting=written.casting or sheet.casting,
        slots={level: slots[level] for level in range(1, 10) if slots.get(level, 0) > 0},
        pact_slots=sheet.pact_slots if written.pact_slots is None else written.pact_slots,
        notes="\n".join(filter(None, [*notes, sheet.notes])),
    )
    # A number that the rules arrive at is left to them, so that it follows a level gained here.
    profile = profile_of(sheet)
    dc, attack = written.spell_dc, written.spell_attack
    return replace(
        sheet,
        spell_dc=None if sheet.casting and dc == stats.save_dc(profile, "spell") else dc,
        spell_attack=None if sheet.casting and attack == stats.spell_attack(profile.rules, sheet) else attack,
    )


def _one_of(copies: list[Incantation], granted: KnownSpell | None) -> KnownSpell:
    """As its class or species gives it, or else in the way that is least limited."""
    if granted and (
        granted.limit or granted.at_will or granted.free or not any(each.spell.at_will for each in copies)
    ):
        return granted
    return min((each.spell for each in copies), key=lambda each: (not each.at_will, each.limit is not None))
