"""At the table, a called hit that names no weapon is with the last one used."""

import pytest

from engine.play.preview import preview
from engine.play.suggestions import suggestions
from tests.table import Table

ANA = "pc Ana class=fighter:5 str=18 dex=14 hp=40 ac=16 mastery=greatsword init=20"


def fight(weapons, *lines, asking="players", who=ANA):
    return Table(
        who, f"arm Ana {weapons}", "add ogre hp=300 init=1", "start", *lines, rules="5e-2024", asking=asking
    )


def saved(table):
    return table.encounter.history.head.command.line


def test_the_saved_line_names_the_weapon_and_the_target_as_the_preview_did():
    table = fight("greatsword,maul", "hit ogre 24 14 maul")
    assert "with Maul" in preview(table.encounter, "hit 5 0", 1).text
    table.submit("hit 5 0", selected=1)
    assert (saved(table), table["Ogre"]["hp"]) == ("hit Ogre Maul 5 0", 286)


def test_a_script_keeps_the_first_weapon():
    assert (
        "with Greatsword"
        in fight("greatsword,maul", "hit ogre 24 14 maul", "hit ogre 20 7", asking="script").log
    )


@pytest.mark.parametrize(
    "line", ["hit ogre 19 6 greatsword", "hit ogre greatsword 19 6", "hit ogre 19 6 slashing"]
)
def test_a_weapon_or_a_type_on_the_line_stands(line):
    table = fight("greatsword,maul", "hit ogre 24 14 maul", line)
    assert saved(table) == line and "with Greatsword" in table.log


def test_an_amendment_changes_the_weapon_and_a_retyped_line_keeps_it():
    table = fight("greatsword,maul", "hit ogre 24 14 maul", "hit ogre 19 6", "amend instead hit ogre 19 7")
    assert "7 bludgeoning" in table.log
    table("amend greatsword")
    assert "7 slashing" in table.log


def test_the_next_turn_has_the_weapon_that_is_suggested_and_a_reaction_has_no_bow():
    table = fight("shortsword,shortbow", "hit ogre 19 5 shortbow", "next", "Ana: hit ogre 19 5 opp")
    assert "with Shortsword" in table.log
    table("next")
    assert suggestions(table.encounter, None)[0].line == "hit Ogre Shortbow"
    assert "with Shortbow" in " ".join(table("hit ogre 25 8")["log"])


def test_two_light_weapons_keep_their_hands():
    table = fight("mace,shortsword,dagger", who="pc Ana class=fighter:1 str=16 dex=10 hp=9 ac=9 init=20")
    table("hit ogre 19 5 shortsword", "hit ogre 19 2")
    assert "with Dagger" in table.log
    table("next", "next", "hit ogre 19 5")
    assert "with Shortsword" in table.log


def test_a_weapon_that_does_not_reach_on_the_map_is_not_taken():
    table = fight("longbow,maul", "place Ana @a1", "place ogre @b1", "hit ogre 19 5 maul", "place ogre @h1")
    assert "with Longbow" in " ".join(table("hit ogre 19 5")["log"])


def test_a_hit_that_declines_an_offer_has_the_weapon_of_the_hit_before_it():
    monk = "pc Ana class=monk:5 str=10 dex=18 wis=14 hp=40 ac=16 init=20"
    table = Table(monk, "arm Ana spear,mace", "add ogre hp=300 init=1", "start", asking="players")
    table("hit ogre 19 5 mace")
    assert table.encounter.paused
    table("hit ogre 3 0")
    assert saved(table) == "hit ogre Mace 3 0"
