"""Where a line may not have done all that the GM meant, the log says so and offers the rest."""

import pytest

from tests.table import Table

DRAGON = (
    "pc Ana class=druid:7 wis=18 hp=400 ac=10 init=25",
    "pc Bo hp=400 ac=10 init=5",
    "pc Cy hp=400 ac=10 init=4",
    "add adult black dragon init=22",
    "start",
)


def offers(table):
    return [said.offer for said in table.encounter.history.head.log if said.offer]


def test_an_area_that_does_not_strike_as_it_appears_offers_to_take_its_first_strike_back():
    table = Table(*DRAGON, "cast moonbeam dragon / 4 4 / 2")
    assert table["Adult Black Dragon"]["hp"] == 187 and offers(table) == ["amend not-yet"]
    table("amend not-yet")
    assert table["Adult Black Dragon"]["hp"] == 195 and not offers(table)
    table("next / 4 4 / 2")
    assert table["Adult Black Dragon"]["hp"] == 187


@pytest.mark.parametrize(
    ("rules", "line"), [("5e-2024", "moonbeam dragon"), ("5e", "moonbeam inside=dragon")]
)
def test_an_area_that_struck_as_its_text_says_offers_nothing(rules, line):
    assert "amend not-yet" not in offers(Table(*DRAGON, f"cast {line}", rules=rules))


def test_a_multiattacks_part_that_picks_its_victims_is_offered_for_the_other_enemies():
    table = Table(*DRAGON, "next", "use multiattack Ana routine=2")
    [offer] = offers(table)
    table(f"{offer} / 1 / 1")
    assert all("frightened" in table[name]["conditions"] for name in ("Bo", "Cy")) and not table.warnings


def test_a_routine_whose_part_has_nobody_left_to_affect_is_not_asked_about():
    table = Table(*DRAGON, "next", "frightful party", *["next"] * 4, "use multiattack Ana", asking="none")
    assert table.encounter.paused is None and "uses Frightful" not in table.log


def test_one_who_is_still_frightened_is_not_called_immune():
    table = Table(*DRAGON, "next", "frightful Bo,Cy / 1 / 20", "frightful Bo,Cy")
    assert "Bo is still frightened by it" in table.log and "Cy is immune" in table.log


def test_a_save_that_a_feature_adds_to_a_hit_is_named():
    fighter = (
        "pc Ana class=fighter:5 str=18 mastery=maul init=20",
        "arm Ana maul",
        "add ogre init=1",
        "start",
    )
    assert "Con save against Topple" in Table(*fighter, "hit ogre 20 9", rules="5e-2024").log


def test_one_who_is_dropped_by_a_blow_that_topples_is_said_to_be_prone_once():
    table = Table(*DRAGON, "set Bo hp=8", "dragon: use wing Bo / 2 2 / 1")
    assert table.log.count("Bo is prone") == 1


def test_odds_that_count_a_named_feature_do_not_deny_it_a_moment():
    table = Table(
        "pc Vex class=rogue:7 dex=18 init=30", "arm Vex rapier", *DRAGON, "odds attack dragon sneak"
    )
    assert "mean" in table.log and "no moment" not in table.log


def test_an_amendment_that_is_a_whole_line_is_pointed_to_instead():
    table = Table(*DRAGON, "Bo 20", "potion Bo 4")
    table(table.refuses("amend potion Bo 6").partition(": ")[2])
    assert table["Bo"]["hp"] == 386


@pytest.mark.parametrize(("total", "asked"), [(12, False), (19, True)])
def test_a_lone_number_after_an_attack_spell_is_its_total_to_hit(total, asked):
    table = Table(*DRAGON, f"cast fire bolt dragon {total}", asking="players")
    assert (table.encounter.paused is not None) == asked
    table(*["=9"] * asked)
    assert table["Adult Black Dragon"]["hp"] == 195 - 9 * asked


PALADIN = (
    "pc Ana class=paladin:6 str=16 cha=16 hp=50 init=20",
    "arm Ana longsword",
    "add troll init=1",
    "start",
)


def test_a_total_of_two_types_is_doubted_where_the_target_counts_one():
    table = Table(*PALADIN, "hit troll 22 19 smite", rules="5e-2024")
    assert "Troll counts the types apart" in table.log
    table("amend damage 10 slashing 9 radiant")
    assert "gashed 10" in table.log and "types apart" not in table.log


def test_a_total_for_all_of_a_hits_dice_names_the_other_types_in_it():
    table = Table(*PALADIN, asking="players")
    table.encounter.totals = True
    table("attack troll smite", "22", "16")
    assert "= 16, with its radiant" in table.log


@pytest.mark.parametrize(("foe", "asked"), [("adult green dragon", False), ("zombie", True)])
def test_only_a_trigger_that_could_keep_its_bearer_up_puts_a_kill_in_doubt(foe, asked):
    monk = (
        "pc Ana class=monk:5 dex=16 wis=16 init=20",
        "arm Ana shortsword",
        f"add {foe} init=1 hp=4",
        "start",
    )
    table = Table(*monk, f"hit {foe.split()[-1]} 21 13", asking="players")
    assert (table.encounter.paused is not None) == asked


BARBARIAN = ("pc Ana class=barbarian:7 hp=70 init=20", "arm Ana greataxe", "add ogre init=1", "start")


def test_a_choice_that_comes_before_the_roll_does_not_stop_a_called_hit():
    table = Table(*BARBARIAN, "hit ogre 20 9", asking="players")
    assert table["Ogre"]["hp"] == 50
    table(*offers(table))
    assert "reckless" in table["Ana"]["conditions"]


@pytest.mark.parametrize("totals", [False, True])
@pytest.mark.parametrize(("keys", "ending"), [("ac=14", "damage plus Str"), ("str=18", "damage")])
def test_a_damage_prompt_names_the_score_that_its_formula_lacks(keys, ending, totals):
    table = Table(*BARBARIAN, f"set Ana {keys}", asking="players")
    table.encounter.totals = totals
    table("attack ogre reckless", "=20")
    assert table.prompt.title.endswith(ending)


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
@pytest.mark.parametrize(("damage", "told"), [(44, False), (52, True), (53, False)])
def test_a_cut_to_damage_is_offered_only_when_it_could_keep_an_ally_up(rules, damage, told):
    bard = "pc Lute class=bard:7 subclass=lore cha=18 hp=45 init=3"
    table = Table(bard, *DRAGON, "next", f"use acid breath Lute / ={damage} / 1", rules=rules)
    assert offers(table) == ["amend cut-damage=Lute"] * told
    if told:
        table("amend cut-damage=Lute / 8")
        assert table["Lute"]["hp"] == 1


@pytest.mark.parametrize(
    ("keys", "told"), [("bard:2", False), ("bard:3", True), ("bard:3 subclass=lore", False)]
)
def test_a_subclass_is_told_of_once_it_is_due(keys, told):
    table = Table(f"pc Lute class={keys}")
    assert ("set Lute subclass=NAME, from lore" in table.log) == told
    table("set Lute class=bard:2" if "2" in keys else "set Lute hp=9")
    assert "subclass" not in table.log


@pytest.mark.parametrize("line", ["cutting", "attack Bo cutting"])
def test_a_feature_that_nobody_has_is_traced_to_its_subclass(line):
    table = Table("pc Lute class=bard:7 init=1", *DRAGON)
    assert "Cutting Words. It comes with subclass=lore, at bard level 3" in table.refuses(line)
