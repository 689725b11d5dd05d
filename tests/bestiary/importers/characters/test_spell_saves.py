"""A spell that comes with no text still has the save that its sheet names."""

import pytest

from bestiary.importers.foundry.character import _save
from bestiary.importers.pdf.boxes import spells_in
from saves import library
from tests.bestiary.importers.characters.made_up import beyond, read, taken
from tests.table import Table


def wizard(**more):
    spell = {"name": "Dread Chime", "level": 0, "requiresSavingThrow": True, "saveDcAbilityId": 5, **more}
    return read(beyond(classes=[taken("Wizard", 1)], classSpells=[{"spells": [{"definition": spell}]}]))


def cast(words):
    library.add_party("crew", [wizard()])
    return Table("join crew", "add ogre init=-9", "start", f"dread chime ogre {words}")


@pytest.mark.parametrize(("words", "lost"), [("14 / 1", 14), ("14 / 20", 0), ("14 half / 20", 7)])
def test_damage_hangs_on_the_sheets_save(words, lost):
    table = cast(words)
    assert table["Ogre"]["hp"] == 59 - lost and "Wis save" in table.log
    assert ("amend half" in table.log) == ("half" not in words)


@pytest.mark.parametrize("words", ["dex 14 / 1", "25 14"])
def test_the_lines_own_roll_comes_first(words):
    table = cast(words)
    assert table["Ogre"]["hp"] == 45 and "Wis save" not in table.log


@pytest.mark.parametrize("more", [{"requiresAttackRoll": True}, {"name": "Sacred Flame"}])
def test_none_is_kept_for_an_attack_or_for_a_spell_that_the_app_has(more):
    assert [each.save for each in wizard(**more).spells] == [None]


def test_foundry_and_forms_name_it_too():
    activity = {"type": "save", "save": {"ability": ["wis"]}}
    assert _save({"activities": {"a": activity}}) == _save({"save": {"ability": "wis"}}) == "wis"
    assert _save({"activities": {"a": activity, "b": {"type": "attack"}}}) is None
    assert [each.save for each in spells_in({"spellname0": "Chime", "spellsavehit0": "WIS 15"})] == ["wis"]
