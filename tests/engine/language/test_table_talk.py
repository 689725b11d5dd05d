"""What players say at the table, typed as they say it."""

import pytest

from tests.table import Table


def fight(keys, *foes):
    foes = foes or ("add Brute hp=99 ac=12 init=10",)
    return Table(f"pc Ana hp=50 ac=15 init=20 {keys}", *foes, "start")


def caster():
    return fight('class=wizard:5 int=18 spells="Grave Bell"')


@pytest.mark.parametrize(
    ("words", "hp"),
    [("18 9", 90), ("11 9", 99), ("18 9 necrotic", 90), ("melee 18 9", 90), ("18 9 fire 4 cold", 86)],
)
def test_a_total_to_hit_is_no_damage_of_a_spell_that_the_app_lacks(words, hp):
    table = caster()
    table(f"grave bell Brute {words}")
    assert (table.roll["total"], table["Brute"]["hp"]) == (int(words.removeprefix("melee ")[:2]), hp)


@pytest.mark.parametrize("words", ["9 fire 4 cold", "9 +4", "save=dex 9 4 / failure"])
def test_parts_of_its_damage_are_still_added_up(words):
    assert caster()(f"grave bell Brute {words}")["state"]["creatures"]["Brute"]["hp"] == 86


def test_its_damage_with_no_roll_says_so_and_a_save_can_follow():
    table = caster()
    table("grave bell Brute 16")
    assert "No save was rolled" in table.log and table["Brute"]["hp"] == 83
    table("amend dex half / success")
    assert "No save" not in table.log and table["Brute"]["hp"] == 91


@pytest.mark.parametrize("words", ["wis 17 necrotic", "17 wis", "wisdom save 17"])
def test_an_ability_alone_is_its_save(words):
    table = caster()
    table(f"grave bell Brute {words} / failure")
    assert "Wis save" in table.log and (table["Brute"]["hp"], table["Brute"]["conditions"]) == (82, {})


def monk():
    return fight("class=monk:8 dex=18 wis=14")


def test_stun_on_a_hit_is_the_feature_and_not_the_condition():
    table = monk()
    table("hit Brute 20 8 stun / failure")
    assert "stunned" in table["Brute"]["conditions"]


@pytest.mark.parametrize(("totals", "hp"), [("18 8 21 9", 82), ("5 8 21 9", 90), ("18 8 / =21 / =6", 85)])
def test_a_flurry_takes_the_totals_of_its_strikes(totals, hp):
    table = monk()
    table("hit Brute 1", f"flurry Brute {totals}")
    assert (table["Brute"]["hp"], table["Ana"]["counters"]["ki"]) == (hp, 7)


def test_a_flurry_named_on_a_hit_says_that_it_is_not_spent():
    table = monk()
    table("hit Brute 18 8 flurry")
    assert 'use "Flurry of Blows" Brute' in table.warnings


@pytest.mark.parametrize(
    ("words", "doubted"), [("smite 4", True), ("smite 2", False), ("smite=2", False), ("smite 14", False)]
)
def test_a_slots_level_after_a_smite_is_not_taken_for_damage_in_silence(words, doubted):
    table = fight("class=paladin:5 str=16")
    table("arm Ana longsword", f"hit Brute 22 11 {words}")
    assert ("write smite=" in table.warnings) == doubted


def test_an_opportunity_attack_takes_called_totals():
    table = fight("class=fighter:5 str=16")
    table("arm Ana longsword", "next", "Ana: opp Brute 18 9")
    assert (table.roll["total"], table["Brute"]["hp"]) == (18, 90)
    assert "opportunity attack" in table.log


@pytest.mark.parametrize("word", ["grapple", "grab"])
def test_a_vampire_grapples_instead_of_dealing_damage_by_the_stat_blocks_word(word):
    table = fight("level=5", "add vampire init=30")
    table(f"attack Ana unarmed {word} / hit")
    assert table["Ana"]["hp"] == 50 and "grappled" in table["Ana"]["conditions"]


@pytest.mark.parametrize(
    ("rounds", "said"),
    [(10, "10 rounds"), (100, "10 minutes"), (105, "105 rounds"), (600, "1 hour"), (4800, "8 hours")],
)
def test_a_long_duration_is_told_in_minutes_or_hours(rounds, said):
    table = monk()
    table(f"cond Brute charmed {rounds}")
    assert table.log.endswith(f"for {said}")


@pytest.mark.parametrize(
    ("line", "condition"),
    [("grapple Brute 19", "grappled"), ("shove Brute 19 prone", "prone"), ("shove Brute prone 19", "prone")],
)
def test_a_contest_takes_the_actors_called_total(line, condition):
    table = monk()
    table(f"{line} / =18")
    assert table.roll["total"] == 19 and condition in table["Brute"]["conditions"]


def test_a_total_for_a_grapple_that_is_a_save_is_left_out_with_a_warning():
    table = Table("pc Ana hp=9 str=16 init=20", "add ogre init=1", "start", rules="5e-2024")
    table("grapple ogre 19")
    assert "19 was left out" in table.warnings


@pytest.mark.parametrize("habit", ["never", "always"])
def test_after_a_habit_answers_an_offer_the_app_still_rolls_for_foes(habit):
    table = Table(
        "pc Ana hp=50 init=20 class=monk:8 dex=18 wis=14", "add zombie init=1", "start", asking="players"
    )
    table("hit zombie 18 22")
    assert not table.prompt.is_roll
    table(f"set Ana reactions=stunning-strike:{habit}")
    assert table.encounter.paused is None and "Undead Fortitude" in table.log


def test_a_name_and_a_condition_give_it():
    assert "prone" in monk()("Brute prone")["state"]["creatures"]["Brute"]["conditions"]


def test_a_potion_needs_no_verb():
    assert monk()("Ana 20", "potion 7")["state"]["creatures"]["Ana"]["hp"] == 37


def test_kill_is_not_the_start_of_a_word_in_a_spells_name():
    table = fight('class=wizard:9 int=18 spells="Phantasmal Killer"')
    table("kill Brute")
    assert table["Brute"]["status"] == "dead" and table["Ana"]["concentration"] is None


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
@pytest.mark.parametrize(
    ("line", "ac"),
    [("spiritual weapon Brute", 12), ("spiritual weapon Brute cover=half", 14), ("guiding bolt Brute", 14)],
)
def test_a_weapon_that_floats_beside_its_target_is_not_screened_by_those_before_its_caster(rules, line, ac):
    cast = ("pc Ana hp=9 init=20 class=cleric:5 wis=16", "add Brute hp=99 ac=12 init=1", "add orc init=2")
    table = Table(*cast, "place Ana @a2", "place orc @c2", "place Brute @e2", "start", rules=rules)
    table(f"cast {line}")
    assert table.roll["dc"] == ac
