import pytest

from tests.content.martial import ROUND, dealt, fight, has, offered
from tests.table import Table


@pytest.mark.parametrize(
    ("level", "rages", "bonus"),
    [(1, 2, 2), (3, 3, 2), (6, 4, 2), (9, 4, 3), (12, 5, 3), (16, 5, 4), (17, 6, 4)],
)
def test_rage_grows_with_the_barbarians_own_levels(level, rages, bonus):
    table = fight(f"class=barbarian:{level},fighter:1 str=10", weapons="greataxe")
    assert table["Ana"]["counters"]["rage"] == rages
    table("use rage")
    assert dealt(table, "attack Brute greataxe / 15 / 5") == 5 + bonus


def test_rage_is_unlimited_at_20():
    table = fight("class=barbarian:20")
    assert table("use rage") and table["Ana"]["counters"]["rage"] == 6


def test_an_attack_or_a_wound_before_raging_keeps_it_up():
    table = fight("class=barbarian:1", weapons="greataxe")
    table("attack Brute greataxe / 2", "use rage", "next")
    assert has(table, "Ana", "raging")
    table("Ana: use end-rage free", "Ana 3", "next", "next", "use rage", "next")
    assert has(table, "Ana", "raging")
    table(*ROUND)
    assert not has(table, "Ana", "raging")


def test_persistent_rage_lasts_its_minute_unless_she_sleeps():
    table = fight("class=barbarian:15")
    table("use rage", *ROUND, *ROUND)
    assert has(table, "Ana", "raging")
    table("cond Ana sleeping")
    assert not has(table, "Ana", "raging")


def test_rage_ends_concentration_and_bars_spells():
    table = fight("class=barbarian:1,ranger:2")
    table("cast bless Bo", "use rage")
    assert not has(table, "Bo", "blessed")
    table("cast cure wounds Bo free / 3")
    assert "while it rages" in table.warnings


def test_heavy_armour_spoils_rage_and_fast_movement():
    table = fight("class=barbarian:5 str=16", "wear Ana plate")
    table("use rage")
    assert (dealt(table, "Ana 8 slashing", "Ana"), table["Ana"]["speed"]) == (8, 30)


def test_typed_numbers_have_her_features_in_them():
    table = fight("class=barbarian:5 dex=18 con=18 speed=40")
    assert (table["Ana"]["ac"], table["Ana"]["speed"]) == (15, 40)


def test_reckless_attack_is_offered_on_the_first_attack_only():
    table = fight("class=barbarian:5 str=16", weapons="greataxe")
    table("attack Brute greataxe / 2")
    assert offered(table) == ["reckless-attack"]
    table("attack Brute greataxe / 2")
    assert offered(table) == []


def test_recklessness_does_not_help_on_anothers_turn():
    table = fight("class=barbarian:2 str=16", weapons="greataxe")
    table("attack Brute greataxe reckless / 2 3", "next", "Ana: opp Brute greataxe / 2")
    assert table.roll["total"] == 7


def test_danger_sense_needs_her_senses():
    table = fight("class=barbarian:2")
    assert table("save Ana dex 10 / 2 15") and table.roll["total"] == 15
    assert table("cond Ana deafened", "save Ana dex 10 / 2") and table.roll["total"] == 2


def test_feral_instinct():
    table = fight("class=barbarian:7 reactions=feral-instinct:always", "surprise Ana")
    assert has(table, "Ana", "raging") and not has(table, "Ana", "surprised")
    assert [table["Ana"]["counters"][each] for each in ("rage", "action", "bonus-action")] == [3, 1, 0]


@pytest.mark.parametrize(
    ("keys", "dice"), [("barbarian:9", 3), ("barbarian:13", 4), ("barbarian:17 species=half-orc", 6)]
)
def test_brutal_critical_adds_single_dice(keys, dice):
    table = fight(f"class={keys} str=10", weapons="greataxe greatsword")
    assert dealt(table, f"attack Brute greataxe / 20 / {'2 ' * dice}") == 2 * dice
    assert dealt(table, f"attack Brute greatsword / 20 / {'2 ' * (dice + 2)}") == 2 * (dice + 2)


def test_relentless_rage_gets_harder_until_a_rest():
    table = fight("class=barbarian:11 con=10")
    table("use rage")
    for dc in (10, 15, 20):
        table("Ana 100 fire / 18")
        assert (table.roll["dc"], table["Ana"]["hp"]) == (dc, 1)
    table("rest short", "use rage free", "Ana 5 fire / 2")
    assert (table.roll["dc"], table["Ana"]["status"]) == (10, "down")


def test_relentless_rage_does_not_stop_an_outright_death():
    table = fight("class=barbarian:11")
    assert table("use rage", "Ana 200 fire")["rolls"] == [] and table["Ana"]["status"] == "dead"


def test_indomitable_might():
    table = fight("class=barbarian:18 str=20")
    assert table("check Ana athletics 20 / 2") and (table.roll["total"], table.roll["outcome"]) == (
        20,
        "success",
    )
    assert table("odds check Ana athletics 20")["odds"]["success"] == pytest.approx(1)


@pytest.mark.parametrize("line", ["use frenzy", "use rage frenzy"])
def test_frenzy_gives_a_bonus_attack_and_then_exhaustion(line):
    table = fight("class=barbarian:3 subclass=berserker str=16", weapons="longbow club greataxe")
    table(line, "attack Brute / 2", *ROUND)
    assert dealt(table, "use frenzied Brute greataxe / 15 / 10") == 15 and not table.warnings
    assert [table["Ana"]["counters"][each] for each in ("rage", "action", "bonus-action")] == [2, 1, 0]
    table("use end-rage free")
    assert has(table, "Ana", "exhaustion")


def test_mindless_rage_puts_off_a_fear():
    table = fight("class=barbarian:6 subclass=berserker", "cond Ana frightened")
    table("use rage")
    assert not has(table, "Ana", "frightened")
    table("next")
    assert has(table, "Ana", "frightened")


def test_intimidating_presence_is_kept_up_with_no_second_save():
    table = fight("class=barbarian:10 subclass=berserker cha=14")
    table("use intimidating-presence Brute / 3")
    assert table.roll["dc"] == 14
    assert table(*ROUND, "use intimidating-presence Brute")["rolls"] == []
    table(*ROUND)
    assert has(table, "Brute", "frightened")
    table("next")
    assert not has(table, "Brute", "frightened")


def test_retaliation():
    table = fight("class=barbarian:14 subclass=berserker str=16", weapons="greataxe")
    table("next", "next")
    assert dealt(table, "attack Ana +5 4 fire retaliation / 15 / 15 / 6") == 9
    assert table["Ana"]["counters"]["reaction"] == 0


def test_what_keeps_a_creature_up_never_lifts_it_past_its_maximum():
    table = Table("pc Cy class=barbarian:17 hp=31 ac=14 con=16 init=9", "start", "use rage", rules="5e-2024")
    table("Cy 31 fire relentless-rage / 19")
    assert table["Cy"]["hp"] == 31
