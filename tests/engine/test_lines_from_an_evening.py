"""Lines that a table says over an evening of fights, with the players calling their totals."""

import pytest

from engine.play.machine import Paused
from tests.table import Table

WIZARD = "pc Wiz class=wizard:9 hp=40 ac=12 int=18 init=20"
ANA = "pc Ana hp=90 ac=10 init=20"


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
@pytest.mark.parametrize("edition", [2014, 2024])
def test_the_number_after_a_smite_is_its_slot_whatever_the_editions(rules, edition):
    paladin = f"pc Pal class=paladin:6 edition={edition} hp=50 ac=18 str=16 cha=16 init=20"
    table = Table(paladin, "arm Pal longsword", "add Post hp=99 ac=10 init=1", "start", rules=rules)
    table("hit Post 21 25 smite 2")
    assert table["Post"]["hp"] == 74
    assert table["Pal"]["counters"]["slot-2"] == 1


def test_a_feature_is_named_on_a_flurry_by_the_start_of_its_name():
    table = Table("pc Mo class=monk:8 hp=50 ac=16 dex=18 wis=16 init=20", "add ogre init=1", "start")
    table("hit ogre 18 7", "flurry ogre 18 7 3 0 stun / failure")
    assert "stunned" in table["Ogre"]["conditions"]


@pytest.mark.parametrize(("saves", "ki"), [("failure", 6), ("success / failure", 5)])
def test_a_stun_named_on_a_flurry_is_tried_until_it_works(saves, ki):
    table = Table("pc Mo class=monk:8 hp=50 ac=16 dex=18 wis=16 init=20", "add ogre init=1", "start")
    table("hit ogre 18 7", f"flurry ogre 18 7 19 6 stun / {saves}")
    assert table["Mo"]["counters"]["ki"] == ki


def test_a_second_slot_typed_with_a_recovery_is_offered_and_not_dropped():
    table = Table(WIZARD, "add ogre init=1", "start", "fireball ogre 20", "magic missile ogre 9", "end")
    table("rest short", "Wiz: arcane recovery 3 1")
    assert "so it is 1 and not 3" in table.log
    table(table.log.rpartition("For a slot of each: ")[2])
    assert (table["Wiz"]["counters"]["slot-3"], table["Wiz"]["counters"]["slot-1"]) == (3, 4)


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
@pytest.mark.parametrize(("kind", "feature"), [("wizard:7", "arcane"), ("druid:7 subclass=land", "natural")])
def test_a_recovery_takes_all_its_slots_at_once(rules, kind, feature):
    spent = ("spend Wiz slot-1 3", "spend Wiz slot-2", "rest short")
    table = Table(f"pc Wiz class={kind} hp=30", *spent, f"Wiz: {feature} recovery 2, 1,1", rules=rules)
    counters = table["Wiz"]["counters"]
    assert (counters["slot-1"], counters["slot-2"], counters[f"{feature}-recovery"]) == (3, 3, 0)
    assert not table.warnings
    assert table("amend 2,1,1,1")["warnings"]
    table("amend 2")
    assert (table["Wiz"]["counters"]["slot-1"], table["Wiz"]["counters"]["slot-2"]) == (1, 3)
    assert "level" in table.refuses(f"Wiz: {feature} recovery 1,x")


@pytest.mark.parametrize("line", ["escape =19", "escape 14 =19", "escape =3 =19", "hide =19", "search =19"])
def test_a_total_is_called_on_the_line_with_an_equals_sign(line):
    table = Table("pc Bo init=9", "add ogre init=1", "start", "c Bo grappled escape=12", line)
    assert (table.roll["total"], table.roll["faces"]) == (19, [])
    assert "taken as the DC" not in table.log


def test_between_fights_an_action_that_only_one_has_needs_no_name():
    table = Table(WIZARD, ANA, "add ogre init=1", "start", "Wiz: fireball ogre 20", "end", "rest short")
    table("arcane recovery 3")
    assert table["Wiz"]["counters"]["slot-3"] == 3


def test_on_anothers_turn_the_refusal_says_whose_action_it_is():
    table = Table("pc Mo class=monk:8 hp=50 init=1", ANA, "start")
    assert "Mo: patient defense" in table.refuses("patient defense")


def _crypt(asking="script"):
    lines = ("add vampire init=25", "place Ana @c3", "place Vampire @d3", "start")
    return Table(ANA, "arm Ana longsword", *lines, asking=asking)


@pytest.mark.parametrize(
    "lines", [["vamp: move h3"], ["vamp: use move @h3"], ["vamp: use move", "vamp: move h3"]]
)
def test_a_move_out_of_turn_is_the_legendary_action_that_provokes_nobody(lines):
    table = _crypt()
    table("move d4", "move d3", "move d2", "move d3", "next", *lines)
    assert table["Vampire"]["counters"]["legendary"] == 2
    assert not table.warnings and not table.last["offers"]
    assert "to h3" in table.log


def test_a_free_move_out_of_turn_spends_no_legendary_action():
    table = _crypt()
    table("next", "vamp: move h3 free")
    assert table["Vampire"]["counters"]["legendary"] == 3


def test_a_multiattack_offers_the_grapple_that_its_bite_needs():
    table = _crypt("players")
    table("multiattack Ana routine=2")
    assert "for its Bite" in table.prompt.title
    table("y")
    table("amend bonus=30")
    assert "grappled" in table["Ana"]["conditions"]
    assert not table.warnings


@pytest.mark.parametrize("line", ["multiattack Ana routine=1", "multiattack Ana routine=2 grapple"])
def test_no_grapple_is_offered_when_nothing_hangs_on_it(line):
    assert not isinstance(_crypt("players").submit(line), Paused)


def test_no_grapple_is_offered_on_one_who_can_be_bitten_already():
    table = _crypt("players")
    table("c Ana restrained")
    assert not isinstance(table.submit("multiattack Ana routine=2"), Paused)


def test_a_group_spreads_its_multiattacks():
    table = Table("pc Ana hp=200 ac=10 init=2", "pc Bo hp=200 ac=10 init=1", "add 2 troll init=9", "start")
    table("trolls: multiattack Ana,Bo spread")
    assert table.log.count("Troll 1 attacks Ana") == table.log.count("Troll 2 attacks Bo") == 3


@pytest.mark.parametrize(
    ("line", "words", "taken"),
    [
        ("hit o1 19 15", "damage 8 piercing 7 fire", "8 piercing + 7 fire"),
        ('hit "Ogre 1" nat 20 9 slashing 3 cold', "damage 8 piercing 7 fire", "8 piercing + 7 fire"),
        ("hit ogre 1 19 15 smite 2", "damage 29", "29 slashing"),
        ("hit o1 19 15 cold", "damage 29", "29 cold"),
    ],
)
def test_a_called_hits_damage_is_corrected_with_its_types(line, words, taken):
    paladin = "pc Pal class=paladin:6 hp=50 str=16 cha=16 init=20"
    table = Table(paladin, "arm Pal longsword", "add 2 ogre init=1", "start", line, f"amend {words}")
    assert f"Ogre 1 takes {taken} ·" in table.log


def test_one_who_is_healed_after_the_fight_gets_up():
    table = Table(ANA, "add ogre init=1", "start", "Ana 90", "end")
    assert "prone" in table["Ana"]["conditions"]
    assert "prone" not in table("Ana +5")["state"]["creatures"]["Ana"]["conditions"]


@pytest.mark.parametrize("line", ["cast firebolt ogre 21 12", "firebolt ogre 21 12"])
def test_a_spells_name_may_be_run_together(line):
    table = Table(WIZARD, "add ogre init=1", "start", line)
    assert "Ogre takes 12 fire" in table.log


def test_a_volley_is_not_taken_back_by_killing_those_who_have_shot():
    monk = "pc Mo class=monk:8 hp=50 ac=1 dex=18 init=1"
    table = Table(monk, "add 3 skeleton init=9", "start", asking="players")
    table("s1-3: attack Mo shortbow bonus=30")
    assert "take back the attack that Skeleton 1" in table.refuses("kill foes")
    table("kill s3")
    assert table["Skeleton 3"]["status"] == "dead"


def test_a_fighters_surge_offers_action_surge_before_any_die():
    table = Table("pc Bram class=fighter:7 hp=60 init=9", "start", "surge Bram", asking="players")
    table('amend instead Bram: use "Action Surge"')
    assert table["Bram"]["counters"]["action-surge"] == 0
    table = Table("pc Bram class=fighter:7 hp=60 init=9", "start", "surge Bram / 5")
    assert table.last["log"][0].endswith('For Action Surge: amend instead Bram: use "Action Surge"')


def test_an_area_that_does_not_strike_at_once_says_so_before_its_dice():
    lines = ("pc Odo class=cleric:7 wis=16 hp=50 init=20", "add ogre init=1", "start")
    log = Table(*lines, "spirit guardians ogre").log
    assert log.index("amend not-yet") < log.index("Wis save")
    table = Table(*lines, "spirit guardians ogre", "amend not-yet", asking="players")
    assert table.encounter.paused is None and table["Ogre"]["hp"] == 59
