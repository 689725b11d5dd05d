"""What a forecast's party does with its features."""

import pytest

from engine.forecast.fights import play
from engine.forecast.findings import Findings
from engine.forecast.lineup import line_up
from engine.forecast.tally import Tally
from tests.table import Table
from tui.catalog import Books


def forecast(*lines, fights=10):
    lineup = line_up(Table(*lines).encounter.state, Books())
    return Findings(lineup, sum(play(lineup, "1", range(fights)), Tally()))


def used(findings):
    return {name for _, name in findings.tally.used}


def test_a_fallen_ally_is_healed_by_the_quickest_means_and_fights_on():
    findings = forecast(
        'pc Ana class=cleric:1 hp=500 ac=30 wis=16 spells="cure wounds,healing word"',
        "pc Bo hp=10 ac=30 str=18",
        "arm Bo greataxe",
        "add Dummy hp=30 ac=5",
        "Bo 10",
        fights=3,
    )
    assert {"Healing Word", "Greataxe"} <= used(findings)
    assert "Cure Wounds" not in used(findings)


def test_lay_on_hands_raises_the_fallen():
    lines = (
        "pc Ana class=paladin:1 hp=500 ac=30",
        "pc Bo hp=10 ac=30",
        "arm Bo greataxe",
        "add Dummy hp=30 ac=5",
    )
    assert {"Lay on Hands", "Greataxe"} <= used(forecast(*lines, "Bo 10"))
    assert "Lay on Hands" in forecast(*lines).unused["Ana"]


def test_boosts_are_used_unless_set_to_never():
    lines = (
        "pc Ana class=barbarian:3 hp=40 ac=14 str=16",
        "pc Bo class=fighter:3 hp=30 ac=16 str=16",
        "pc Cy class=bard:3 hp=24 ac=13 cha=16",
        "pc Di class=monk:3 hp=24 ac=15 dex=16",
        "Bo 20",
        "add 3 ogre",
    )
    wanted = {"Rage", "Action Surge", "Second Wind", "Bardic Inspiration", "Flurry of Blows"}
    assert wanted <= used(forecast(*lines))
    assert "Rage" not in used(forecast(*lines, "set Ana reactions=rage:never"))


def test_action_surge_is_one_more_attack():
    lines = ("arm Ana longsword", "add Dummy hp=9999 ac=5 speed=0", "cond Dummy paralyzed")
    plain, fighter = (
        forecast(f"pc Ana {keys} hp=9 ac=9", *lines, fights=1) for keys in ("level=2", "class=fighter:2")
    )
    assert fighter.tally.attacks == plain.tally.attacks + 1


def test_it_says_what_it_assumed_and_assumes_nothing_that_was_typed():
    findings = forecast(
        "pc Ana class=wizard:1 hp=8 ac=12 int=16 dex=14 con=12 wis=10",
        'pc Bo class=wizard:5 hp=30 ac=12 str=8 dex=14 con=12 int=16 wis=10 cha=10 spells="ray of frost"',
        "add goblin",
    )
    assert findings.as_data()["assumed"] == {
        "Ana": "has Fire Bolt, Magic Missile and Shield, and has 10 in Str and Cha"
    }


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
def test_scores_never_given_are_typical_of_class_and_level(rules):
    lines = ("pc Ana class=rogue:7 hp=45 ac=16 con=8", "pc Bo class=paladin:1 hp=12 ac=18", "add goblin")
    lineup = forecast(f"rules {rules}", *lines, fights=1).lineup
    assert [each.sheet.scores for each in lineup.state.fighters if each.sheet.player] == [
        {"dex": 18, "con": 8, "wis": 14},
        {"str": 16, "cha": 14, "con": 14},
    ]
    assert lineup.typical == ("Ana", "Bo") and "a typical Dex 18 and Wis 14" in lineup.assumed["Ana"]


def test_casters_of_the_2024_rules_cast_and_heal():
    lines = (
        "pc Ana class=sorcerer:3 hp=500 ac=30 cha=16",
        "pc Cy class=cleric:1 hp=500 ac=30 wis=16",
        "pc Bo hp=10 ac=30",
    )
    findings = forecast("rules 5e-2024", *lines, "add Dummy hp=60 ac=5", "Bo 10", fights=3)
    assert {"Scorching Ray", "Innate Sorcery", "Healing Word"} <= used(findings)


def test_nobody_casts_a_spell_while_it_rages():
    lines = ("pc Ana class=barbarian:1,wizard:5 hp=900 ac=15 int=16 spells=fireball", "add ogre")
    assert "Fireball" in used(forecast(*lines, "set Ana reactions=rage:never"))
    assert "Fireball" not in used(forecast(*lines, "set ogre hp=5"))


@pytest.mark.parametrize(("hp", "smites"), [(5, False), (6, True)])
def test_no_slot_is_spent_on_a_hit_that_is_sure_to_kill(hp, smites):
    paladin = ("pc Ana class=paladin:5 hp=500 ac=30 str=18", "arm Ana longsword")
    assert ("divine-smite" in used(forecast(*paladin, f"add Dummy hp={hp} ac=5"))) == smites
