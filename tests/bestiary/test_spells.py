import pytest

from bestiary import content, srd
from engine.record.action import Area, Damage, Inflict
from engine.rules.content import Content
from engine.rules.loader import load_ruleset
from engine.text import slug


def effect(name, level=0):
    return srd.spell(name).effect_at(level)


def test_all_319_spells_have_their_text_and_magical_effects():
    spells = [srd.spell(name) for name in srd.spell_names()]
    assert len(spells) == 319
    assert all(spell.text and spell.school for spell in spells)
    effects = filter(None, (spell.effect_at(spell.level) for spell in spells))
    assert all(each.magical and "{" not in each.reminder for each in effects)


@pytest.mark.parametrize("level", range(10))
def test_each_file_of_spells_has_only_srd_spells_of_its_level(level):
    ours = {slug(name) for name in srd.spell_names() if srd.spell(name).level == level}
    assert content.spells_of_level(level).spells.keys() <= ours


@pytest.mark.parametrize(
    "path", sorted(content.FOLDER.rglob("*.toml")), ids=lambda path: str(path.relative_to(content.FOLDER))
)
def test_every_bundled_file_passes_the_checks_that_a_users_does(path):
    edition = 2024 if "2024" in path.relative_to(content.FOLDER).parts else 2014
    its_rules = load_ruleset("5e-2024" if edition == 2024 else "5e").rules
    assert content.checked(path, lambda: [*content.names(edition), *its_rules.conditions]) != Content()


@pytest.mark.parametrize(
    ("name", "level", "damage"),
    [
        ("Fireball", 4, [("9d6", "fire")]),
        ("Sacred Flame", 10, [("2d8", "radiant")]),
        ("Sacred Flame", 17, [("4d8", "radiant")]),
        ("Disintegrate", 8, [("16d6+40", "force")]),
        ("Ice Storm", 5, [("3d8", "bludgeoning"), ("4d6", "cold")]),
        ("Wall of Fire", 6, [("7d8", "fire")]),
    ],
)
def test_damage_grows_with_the_slot_or_the_caster(name, level, damage):
    assert effect(name, level).save.damage == tuple(Damage(*part) for part in damage)


def test_darts_rays_and_beams_are_shots():
    assert effect("Magic Missile", 1).damage == (Damage("1d4+1", "force"),)
    assert [effect("Magic Missile", level).shots for level in (1, 2, 9)] == [3, 4, 11]
    assert [effect("Scorching Ray", level).shots for level in (2, 3)] == [3, 4]
    assert [effect("Eldritch Blast", level).shots for level in (4, 5, 11, 20)] == [1, 2, 3, 4]
    assert effect("Scorching Ray").attack.range == 120


def test_healing_adds_the_casting_modifier_and_costs_its_casting_time():
    word = effect("Healing Word", 3)
    assert (word.healing, word.cost) == ("3 d4 + mod", "bonus-action")
    assert (effect("False Life", 2).temp_hp, effect("False Life").healing) == ("1d4+9", None)


def test_conditions_come_with_their_saves_and_durations():
    hold = effect("Hold Person").save
    assert (hold.ability, hold.conditions) == ("wis", (Inflict("paralyzed", repeat_save=True),))
    assert (srd.spell("Hold Person").concentration, srd.spell("Hold Person").rounds) == (True, 10)
    assert (effect("Bane").save.ability, effect("Bless").conditions) == ("cha", (Inflict("blessed"),))
    assert effect("Shield").conditions == (Inflict("shielded", until="source-start"),)
    assert [each.condition for each in effect("Mage Armor").conditions] == ["mage-armor"]
    assert srd.spell("Mage Armor").rounds == 4800
    assert effect("Grease").save.conditions == (Inflict("prone"),)


def test_areas_are_the_printed_ones():
    assert effect("Lightning Bolt").area == Area("line", 100, from_self=True)
    assert effect("Flame Strike").area == Area("cylinder", 10)
    assert effect("Disintegrate").area is None


def test_a_mishap_is_not_the_spells_effect():
    assert not effect("Dimension Door").damage
