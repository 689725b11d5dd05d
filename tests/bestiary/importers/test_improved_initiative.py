import json

from bestiary.importers import read_text


def stats(name):
    return {"Name": name, "HP": {"Value": 20}, "AC": {"Value": 14}, "Challenge": "3"}


def test_a_backup_gives_monsters_and_characters_and_reports_the_rest():
    backup = {
        "ImprovedInitiative.Creatures": '["a", "b"]',
        "ImprovedInitiative.Creatures.a": json.dumps(stats("Anguila")),
        "ImprovedInitiative.Creatures.b": '{"Name": ',
        "PersistentCharacters.c": {"Name": "Wren", "CurrentHP": 4, "StatBlock": stats("Wren")},
        "Spells.d": {"Name": "Spark"},
    }
    found = read_text(json.dumps(backup))
    assert [(each.name, each.player, each.hp, each.cr, each.level) for each in found.sheets] == [
        ("Anguila", False, 20, "3", None),
        ("Wren", True, 20, None, 3),
    ]
    assert [each.name for each in found.skipped] == ["ImprovedInitiative.Creatures.b", "1 spell entry"]


def test_a_qualifier_stays_with_the_weapon_damage():
    eel = {
        **stats("Eel"),
        "DamageImmunities": ["poison", "bludgeoning", "piercing", "and slashing from nonmagical attacks"],
    }
    assert [each.unless for each in read_text(json.dumps(eel)).sheets[0].immune] == [(), *[("magical",)] * 3]
