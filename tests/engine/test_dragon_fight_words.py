"""What a table says in a fight with a dragon and its brood, and what it is not asked."""

import pytest

from tests.table import Table

STORM = """
extends = "5e-2024"
[[features.storm.triggers]]
at = "hit"
choice = true
do = [{ damage = "2d6", type = "lightning" }, { save = { ability = "str", dc = 15, conditions = ["prone"] } }]
"""


def fight(*lines):
    return Table(
        "pc Bo class=fighter:9 subclass=champion hp=80 ac=18 str=20 init=20",
        "pc Vex class=rogue:9 hp=60 ac=17 dex=20 init=15",
        *("arm Bo greatsword", "arm Vex shortbow"),
        *('add "adult green dragon" init=10', 'add 2 "green dragon wyrmling" init=5', "start", *lines),
        rules="5e-2024",
        asking="players",
    )


def hp(table, name="Adult Green Dragon"):
    return table[name]["hp"]


def test_a_last_word_comes_before_a_middle_one():
    assert hp(fight("dragon 7")) == 200


def test_two_with_that_last_word_are_still_in_doubt():
    table = fight('add 2 "young red dragon" init=1')
    assert "could be" in table.refuses("dragon 7")


def test_one_still_to_arrive_does_not_take_the_word_from_one_who_is_here():
    table = fight('remove "Green Dragon Wyrmling 2"', "set adult round=3", "dragon 7")
    assert (hp(table), hp(table, "Green Dragon Wyrmling 1")) == (207, 31)


@pytest.mark.parametrize("said", ["wyrm2 5", "wyrmling2 5"])
def test_a_later_word_takes_a_number(said):
    assert hp(fight(said), "Green Dragon Wyrmling 2") == 33


@pytest.mark.parametrize(
    ("said", "outcome", "left"),
    [
        ("nat 19 24", "crit", 183),
        ("nat19 24", "crit", 183),
        ("natural 20 24", "crit", 183),
        ("nat 1", "miss", 207),
    ],
)
def test_a_face_that_decides_the_attack_stands_for_its_total(said, outcome, left):
    table = fight(f"hit dragon {said}")
    assert (table.last["rolls"][0]["outcome"], hp(table)) == (outcome, left)


def test_a_face_that_decides_nothing_is_refused():
    assert "give the total" in fight("next").refuses("hit dragon nat 19 24")


def test_bonus_alone_is_the_bonus_action():
    counters = fight("hit dragon 22 14 bonus")["Bo"]["counters"]
    assert (counters["action"], counters["bonus-action"]) == (1, 0)


@pytest.mark.parametrize(("immune", "offered"), [("poisoned", False), ("charmed", True)])
def test_nothing_is_spent_on_a_save_against_only_what_it_is_immune_to(immune, offered):
    table = fight(f"set adult cond_immune={immune}", "next", "hit dragon 24 24 cunning=poison / 1")
    assert (table.encounter.paused is not None) == offered


@pytest.mark.parametrize(("amount", "offered"), [(7, False), (6, True)])
def test_damage_with_a_save_is_not_offered_on_a_called_hit_that_kills(tmp_path, amount, offered):
    (rules := tmp_path / "storm.toml").write_text(STORM)
    table = Table(
        "pc Ana feats=storm hp=80 ac=18 str=20 init=20",
        *("arm Ana longsword", "add kobold init=5", "start"),
        rules=rules,
        asking="players",
    )
    table(f"hit kobold 22 {amount}")
    assert (table.encounter.paused is not None) == offered


@pytest.mark.parametrize("words", ["lair", "in lair", "in its lair"])
def test_a_monster_can_be_added_in_its_lair(words):
    table = Table(f"add adult green dragon {words} init=3", rules="5e-2024")
    assert table["Adult Green Dragon"]["counters"]["legendary"] == 4


def test_a_lair_of_nobody_with_one_is_still_a_blank():
    table = Table("add dragon lair", "add ogre lair", rules="5e-2024")
    assert list(table.last["state"]["creatures"]) == ["dragon lair", "ogre lair"]


@pytest.mark.parametrize("weapons", ["dagger,light crossbow", "dagger, light crossbow"])
def test_several_weapons_are_wielded_on_one_line(weapons):
    together, apart = fight(f"arm Vex {weapons}"), fight("arm Vex dagger", "arm Vex light crossbow")
    assert together.encounter.state == apart.encounter.state
