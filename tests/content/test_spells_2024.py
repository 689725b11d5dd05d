"""The spells of SRD 5.2.1 whose mechanics are new, each against its text."""

import pytest

from bestiary import editions
from bestiary.spell_census import standing
from tests.table import Table

ANA = "pc Ana hp=60 ac=15 init=20 level=5 str=16 dex=14 con=14 wis=18 casting=wis slots=4,3,3,3,3,3,3,3,3"
OTHERS = ("pc Bo hp=60 ac=12 init=15", "add Brute hp=100 ac=12 init=10 cr=2", "add Zed hp=200 ac=12 init=5")
MAP = ("map new 24x20", "place Ana @c3", "place Bo @c15", "place Brute @k3", "place Zed @l3")


def fight(*lines):
    return Table(ANA, *OTHERS, *lines, "start", rules="5e-2024")


def has(table, name, condition):
    return condition in table[name]["conditions"]


def test_every_spell_can_be_cast_and_the_fight_goes_on(sample):
    mapless, mapped = fight(), fight(*MAP)
    for spell in sample(editions.every_spell(2024), 30):
        if standing(spell) in ("whole", "part") and not spell.triggers:
            lines = (f'cast "{spell.name}" Brute', *["next"] * (4 if spell.rounds else 0))
            (mapped if spell.zone else mapless)(*lines, *["undo"] * len(lines))


def test_a_smite_joins_the_hit_and_doubles_on_a_critical_one():
    table = fight("set Ana spells=divine-smite", "set Brute type=undead", "arm Ana longsword")
    table("attack Brute longsword divine / 20 / 1 1 / 2 2 2 2 2 2")
    assert (table["Brute"]["hp"], table.warnings) == (83, "")
    assert (table["Ana"]["counters"]["slot-1"], table["Ana"]["counters"]["bonus-action"]) == (3, 0)


def test_a_smite_cast_straight_after_the_hit_is_added_to_it_and_burns_on():
    table = fight("arm Ana longsword")
    table("attack Brute longsword / 15 / 1", "cast searing smite level=2 / 2 2")
    assert table["Brute"]["hp"] == 92
    table("next", "next / 3 3 / 15")
    assert (table["Brute"]["hp"], has(table, "Brute", "seared")) == (86, False)


def test_ensnaring_strike_restrains_and_pricks_until_it_is_broken():
    table = fight("set Ana spells=ensnaring-strike", "arm Ana longbow")
    table("attack Brute longbow ensnaring / 15 / 1 / 2", "next", "next / 4")
    assert (table["Brute"]["hp"], table["Ana"]["concentration"]) == (93, "Ensnaring Strike")
    table("escape / 15")
    assert (has(table, "Brute", "restrained"), table["Ana"]["concentration"]) == (False, None)


@pytest.mark.parametrize(
    ("words", "dealt"), [("", "11 radiant"), ("longbow plain", "8 piercing + 3 radiant")]
)
def test_true_strike_is_a_weapon_attack_with_the_casting_ability(words, dealt):
    table = fight("arm Ana longsword", "arm Ana longbow")
    table(f"cast true strike Brute {words} / 10 / 4 / 3")
    assert table.roll["total"] == 17
    assert f"takes {dealt}" in table.log


def test_shillelagh_grows_with_its_caster():
    table = fight("set Ana level=17", "arm Ana club")
    table("cast shillelagh", "attack Brute club / 10 / 6 6")
    assert "takes 16 force" in table.log


def test_sorcerous_burst_adds_no_more_dice_than_the_casting_modifier():
    table = fight("set Ana wis=14")
    table("cast sorcerous burst Zed cold / 15 / 8 1 / 8 / 8")
    assert table["Zed"]["hp"] == 175


@pytest.mark.parametrize(("dice", "left"), [("1 1 2 / 15 / 3 3 3", 191), ("1 2 3", 200)])
def test_chromatic_orb_leaps_only_when_two_dice_match(dice, left):
    assert (
        fight()(f"cast chromatic orb Brute,Zed acid / 15 / {dice}")["state"]["creatures"]["Zed"]["hp"] == left
    )


@pytest.mark.parametrize(("setting", "words"), [(MAP, ""), ((), "inside=Zed")])
def test_ice_knife_bursts_round_its_target_even_on_a_miss(setting, words):
    table = fight(*setting)
    table(f"cast ice knife Brute {words} / 2 / 3 3 / 2 / 2")
    assert [table[each]["hp"] for each in ("Ana", "Brute", "Zed")] == [60, 94, 194]


@pytest.mark.parametrize("marking", ["cast hunter's mark Brute", "cond Brute hunters-mark by=Ana"])
def test_hunters_mark_adds_force_to_any_attack_and_only_once(marking):
    table = fight("arm Ana club")
    table(marking, "cast fire bolt Brute / 15 / 1 1 / 4")
    assert "2 fire + 4 force" in table.log
    table("attack Brute club / 15 / 1 / 2")
    assert "4 bludgeoning + 2 force" in table.log


def test_guidance_serves_every_check_of_its_skill_and_no_other():
    table = fight()
    table("cast guidance Bo stealth", "check Bo stealth / 10 / 2", "check Bo stealth / 10 / 3")
    assert table.roll["total"] == 13
    table("check Bo history / 10")
    assert table.roll["total"] == 10


def test_resistance_takes_a_d4_off_once_a_turn():
    table = fight()
    table("cast resistance Bo fire", "Bo 10 cold", "Bo 10 fire / 2", "Bo 10 fire")
    assert table["Bo"]["hp"] == 32


def test_a_mirror_image_takes_a_hit_if_any_of_its_dice_shows_3():
    table = fight()
    table("cast mirror image", "Brute: attack Ana +9 1d4 slashing / 20 / 1 2 3")
    assert (table["Ana"]["hp"], table["Ana"]["conditions"]["mirror-image"]) == (60, 2)
    table("Brute: attack Ana +9 1d4 slashing / 15 / 1 2 / 4")
    assert (table["Ana"]["hp"], table["Ana"]["conditions"]["mirror-image"]) == (56, 2)


def test_mind_spike_shows_the_invisible_to_its_caster_alone():
    table = fight("cond Zed invisible")
    table("cast mind spike Zed / 1 1 1 / 2", "cast fire bolt Zed / 3", "Bo: attack Zed +0 1 slashing / 18 2")
    assert table.roll["total"] == 2


def test_ray_of_enfeeblement_takes_a_d8_off_damage():
    table = fight()
    table("cast ray of enfeeblement Brute / 2", "Brute: attack Bo +9 1d6 slashing / 15 15 / 6 / 4")
    assert table["Bo"]["hp"] == 58


def test_dragons_breath_has_its_casters_dc():
    table = fight()
    table("cast dragon's breath Bo cold level=3", "next", "use dragon Brute / 1 1 1 1 / 14")
    assert (table.roll["dc"], table["Brute"]["hp"]) == (15, 96)


def test_spirit_guardians_strike_whom_they_are_carried_onto_once_a_turn():
    table = fight(*MAP)
    table("cast spirit guardians", "move @h3 / 1 1 1 / 2", "move @g3", "move @h3")
    assert (table["Brute"]["hp"], table["Zed"]["hp"]) == (97, 200)


def test_moonbeam_strikes_as_it_appears_and_as_it_is_moved_on_a_later_turn():
    table = fight(*MAP)
    table("cast moonbeam @j3 / 5 5 / 2", "cast moonbeam @p3", "cast moonbeam @j3", "cast moonbeam @p3")
    assert table["Brute"]["hp"] == 90
    table("next", "next", "next", "next", "cast moonbeam @j3 / 1 1 / 2")
    assert table["Brute"]["hp"] == 88


def test_cloudkill_strikes_whom_it_drifts_onto():
    table = fight(*MAP, "place Zed @x20", "place Brute @m3")
    table("cast cloudkill @h3", "next", "next", "next", "next / =20 / 2")
    assert table["Brute"]["hp"] == 80


def test_a_countered_reaction_keeps_its_slot():
    table = fight("set Ana spells=shield", "set Brute spells=counterspell slots=4,3,2 spell_dc=13")
    table("Zed: attack Ana +5 1d4 slashing shield counterspell / 11 / 2 / 4")
    assert (table["Ana"]["hp"], table["Ana"]["counters"]["slot-1"]) == (56, 4)


def test_a_conjured_elemental_holds_one_creature_at_a_time():
    table = fight()
    table("cast conjure elemental cold inside=Brute,Zed", "next", "next / =30 / 2", "next")
    assert (table["Brute"]["hp"], has(table, "Brute", "restrained"), table["Zed"]["hp"]) == (70, True, 200)
    table("next", "next", "next / 19 19", "next / =10 / 2")
    assert (has(table, "Brute", "restrained"), table["Zed"]["hp"]) == (False, 190)


def test_a_conjured_celestial_heals_friends_and_sears_foes():
    table = fight("Bo 40")
    table("cast conjure celestial Bo,Brute / 1 1 1 1 / =30 / 2", "next", "next / 2 2 2 2")
    assert (table["Bo"]["hp"], table["Brute"]["hp"]) == (40, 70)


def test_minor_elementals_add_the_named_element_to_a_hit():
    table = fight("arm Ana club")
    table("cast conjure minor elementals level=5", "attack Brute club conjure=cold / 15 / 1 / 2 2 2")
    assert "+ 6 cold" in table.log


@pytest.mark.parametrize(
    ("spell", "name", "ac", "hp", "attacks"),
    [
        ("summon dragon cold level=6", "Draconic Spirit", 20, 60, 3),
        ("giant insect wasp level=5", "Giant Insect", 16, 40, 2),
    ],
)
def test_a_summons_has_the_numbers_of_its_slot_and_its_caster(spell, name, ac, hp, attacks):
    table = fight()
    table(f"cast {spell}", "next", "use multiattack Zed")
    assert (table[name]["ac"], table[name]["hp"]) == (ac, hp)
    assert table.log.count("+7 =") == attacks


def test_a_steed_has_only_the_gift_of_its_kind():
    table = fight()
    table("cast find steed fiend level=4", "next", "use fell glare Brute / 14")
    assert (table["Otherworldly Steed"]["hp"], has(table, "Brute", "frightened")) == (45, True)
    assert "healing" in table.refuses("use healing touch Ana")


def test_large_objects_count_double():
    table = fight()
    table("cast animate objects large", "next", "attack Zed slam / 10 / 1 1")
    assert table["Zed"]["hp"] == 191
    assert len(table.last["state"]["creatures"]) == 6


def test_only_the_first_shape_of_shapechange_gives_temporary_hp():
    table = fight()
    table('cast shapechange form="dire wolf"', "Ana 10 / 19", 'cast shapechange form="brown bear"')
    assert (table["Ana"]["form"], table["Ana"]["temp_hp"]) == ("Brown Bear", 12)
    table("unconc Ana")
    assert (table["Ana"]["form"], table["Ana"]["temp_hp"], table["Ana"]["hp"]) == (None, 0, 60)


def test_aura_of_life_raises_the_fallen_and_keeps_a_maximum():
    table = fight("add specter init=1")
    table("cast aura of life inside=Bo", "Bo 60", "next", 'Specter: attack Ana "life drain" / 15 / 3 4 / 19')
    assert (table["Bo"]["hp"], table["Ana"]["hp"], table["Ana"]["max_hp"]) == (1, 57, 60)


def test_a_plant_fails_against_blight_and_a_construct_saves_against_stone():
    table = fight("set Brute type=plant", "set Zed type=construct")
    table("cast blight Brute / =20", "cast flesh to stone Zed")
    assert (table["Brute"]["hp"], table["Zed"]["speed"], has(table, "Zed", "restrained")) == (80, 0, False)


@pytest.mark.parametrize(("die", "stays"), [(14, True), (15, False)])
def test_contagion_is_cured_only_after_a_save(die, stays):
    table = fight()
    table("cast contagion Zed wis / =20 / 2", f"cast lesser restoration Zed / {die}")
    assert has(table, "Zed", "poisoned") == stays


def test_the_words_of_power_do_something_to_the_strong():
    table = fight()
    table("cast power word stun Zed", "cast power word kill Zed / =120")
    assert (table["Zed"]["hp"], table["Zed"]["speed"], table["Zed"]["status"]) == (80, 0, "up")


def test_sanctuary_lets_through_a_spell_that_deals_no_damage():
    table = fight()
    table("cast sanctuary Bo", "Zed: cast hold person Bo dc=10 / 2")
    assert has(table, "Bo", "paralyzed")
    table("Zed: cast sacred flame Bo dc=10 / 2")
    assert table["Bo"]["hp"] == 60


@pytest.mark.parametrize(("rules", "save"), [("5e", ""), ("5e-2024", " / 2")])
@pytest.mark.parametrize(("spell", "kept"), [("hold person", None), ("fireball", "Blur")])
def test_a_countered_spell_ends_concentration_if_it_needs_that(rules, save, spell, kept):
    table = Table(ANA, "add mage init=10", "start", "cast blur", "next", "next", rules=rules)
    table(f"cast {spell} mage counterspell=mage{save}")
    assert ("Counterspell stops" in table.log, table["Ana"]["concentration"]) == (True, kept)


def armed(weapon, keys):
    ana = f"pc Ana hp=60 init=20 {keys} mastery={weapon}"
    return Table(ana, f"arm Ana {weapon}", "add ogre hp=200 init=10", "start", rules="5e-2024")


@pytest.mark.parametrize(
    "lines",
    [
        ("cast shillelagh", "attack ogre quarterstaff / 15 / 3 / 9"),
        ("cast true strike ogre quarterstaff / 15 / 3 / 9",),
        ("cast shillelagh", "cast true strike ogre quarterstaff / 15 / 3 / 9"),
    ],
)
def test_topple_goes_by_the_ability_that_a_spell_attacks_with(lines):
    table = armed("quarterstaff", "class=ranger:4 wis=18 str=10")
    table(*lines)
    assert ("DC 14" in table.log, table["Ogre"]["hp"], has(table, "Ogre", "prone")) == (True, 193, True)


def test_graze_goes_by_the_ability_that_a_spell_attacks_with():
    table = armed("greatsword", "class=wizard:4,fighter:1 int=18 str=13")
    table("cast true strike ogre greatsword / 1")
    assert table["Ogre"]["hp"] == 196


def test_true_strike_adds_nothing_to_a_weapon_that_has_that_ability_already():
    table = armed("longsword", "class=warlock:4 cha=18 str=10 feats=pact-of-the-blade")
    table("cast true strike ogre longsword / 15 / 3")
    assert table["Ogre"]["hp"] == 193


@pytest.mark.parametrize("spell", ["revivify", "raise dead"])
@pytest.mark.parametrize(
    ("rules", "had", "left"), [("5e-2024", 2, 1), ("5e-2024", 1, None), ("5e-2024", 6, 5), ("5e", 2, 2)]
)
def test_the_revived_have_one_level_of_exhaustion_fewer(spell, rules, had, left):
    table = Table(ANA, *OTHERS, "start", f"cond Bo exhaustion level={had}", "kill Bo", rules=rules)
    table(f"cast {spell} Bo")
    assert (table["Bo"]["hp"], table["Bo"]["conditions"].get("exhaustion")) == (1, left)


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
def test_of_two_hastes_only_the_last_to_end_brings_lethargy(rules):
    table = Table(ANA, *OTHERS, "start", "cast haste Bo", "Zed: cast haste Bo", "unconc Ana", rules=rules)
    assert (list(table["Bo"]["conditions"]), table["Bo"]["speed"]) == (["hasted"], 60)
    table("unconc Zed")
    assert (table["Bo"]["speed"], has(table, "Bo", "incapacitated")) == (0, rules == "5e-2024")


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
@pytest.mark.parametrize(("species", "hp"), [("half-orc", 1), ("human", 0)])
def test_damage_that_breaks_polymorph_meets_the_creatures_own_traits(rules, species, hp):
    bo = f"pc Bo class=fighter:5 species={species} hp=30 init=15"
    table = Table(ANA, bo, "add ogre init=1", "start", "cast polymorph Bo form=wolf", "Bo 45", rules=rules)
    assert (table["Bo"]["form"], table["Bo"]["hp"]) == (None, hp)


def test_true_strike_uses_the_casting_ability_even_if_strength_is_better():
    table = armed("longsword", "class=wizard:3,fighter:1 int=13 str=18")
    table("cast true strike ogre longsword / 15 / 3")
    assert (table.roll["total"], table["Ogre"]["hp"]) == (18, 196)
