import json

from bestiary import srd
from bestiary.importers import Skipped, read_text
from engine.record.sheet import Defense

EEL = {
    "name": "Eel",
    "source": "Fen",
    "ac": [12],
    "hp": {"average": 5},
    "trait": [{"name": "Slick", "entries": ["The eel slips free."]}],
    "action": [{"name": "Bite", "entries": ["The eel nips."]}, {"name": "Coil", "entries": ["It coils."]}],
}


def read(*monsters, **rest):
    return read_text(json.dumps({"monster": monsters, **rest}))


def copy_of(original, mods, **own):
    return {"name": "Copy", "_copy": {"name": original, "source": "Fen", "_mod": mods}, **own}


def test_a_copy_takes_its_changes_and_leaves_the_original_alone():
    mods = {
        "*": {"mode": "replaceTxt", "replace": "the eel", "with": "Nib", "flags": "i"},
        "action": [
            {"mode": "replaceArr", "replace": "Coil", "items": {"name": "Shock", "entries": ["It sparks."]}},
            {"mode": "appendArr", "items": {"name": "Dive", "entries": ["It dives."]}},
        ],
        "trait": {"mode": "removeArr", "names": "Slick"},
    }
    copy, eel = read(copy_of("Eel", mods, hp={"average": 9}), EEL).sheets
    assert (copy.ac, copy.hp, copy.traits) == (12, 9, ())
    assert [(each.name, each.text) for each in copy.actions] == [
        ("Bite", "Nib nips."),
        ("Shock", "It sparks."),
        ("Dive", "It dives."),
    ]
    assert eel == read(EEL).sheets[0]


def test_a_copy_of_an_srd_monster_is_resolved():
    [copy] = read(copy_of("goblin", {}, hp={"average": 20})).sheets
    assert (copy.ac, copy.hp, copy.actions) == (15, 20, srd.monster("Goblin").actions)


def test_a_copy_that_cannot_be_resolved_is_reported():
    loop = [{"name": "A", "_copy": {"name": "B"}}, {"name": "B", "_copy": {"name": "A"}}]
    found = read(EEL, copy_of("Kelpie Lord", {}), *loop)
    assert [each.name for each in found.skipped] == ["Copy", "A", "B"]
    assert "Kelpie Lord" in found.skipped[0].reason


def test_a_change_that_is_unknown_or_unsafe_is_noted_and_left_out():
    mods = {"_": {"mode": "scalarAddHit"}, "trait": {"mode": "replaceTxt", "replace": "(.*)*x", "with": ""}}
    found = read(EEL, copy_of("Eel", mods))
    assert found.notes[0] == "Copy came in without the change scalarAddHit, the change replaceTxt."


def test_spell_lists_qualified_defenses_and_lairs_are_read():
    casting = {
        "name": "Spellcasting",
        "headerEntries": ["Its spellcasting ability is Wisdom (spell save {@dc 13})."],
        "daily": {"2e": ["{@spell fog cloud|Fen}"]},
        "spells": {"1": {"slots": 3, "spells": ["{@spell bless}"]}},
    }
    immune = ["cold", {"immune": ["piercing", "slashing"], "note": "from nonmagical attacks"}]
    lair = {"name": "Well", "lairActions": ["Choose:", {"type": "list", "items": ["The water rises."]}]}
    eel = {**EEL, "spellcasting": [casting], "immune": immune, "legendaryGroup": {"name": "Well"}}
    found = read(eel, legendaryGroup=[lair], spell=[{"name": "Spark"}])
    [sheet] = found.sheets
    assert (sheet.spell_dc, sheet.slots) == (13, {1: 3})
    assert [(each.name, each.limit and each.limit.uses) for each in sheet.spells] == [
        ("Fog Cloud", 2),
        ("Bless", None),
    ]
    assert sheet.immune[:2] == (Defense("cold"), Defense("piercing", ("magical",)))
    assert (sheet.actions[-1].cost, sheet.actions[-1].text) == ("lair", "The water rises.")
    assert found.skipped == [Skipped("1 spell entry", "Only creatures are imported.")]
