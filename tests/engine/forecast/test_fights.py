"""The forecast's tactics and tally, played in this process."""

from functools import cache

import pytest

from bestiary import srd
from engine.errors import Refusal
from engine.forecast.fights import ROUND_LIMIT, play
from engine.forecast.findings import Findings
from engine.forecast.lineup import line_up
from engine.forecast.tally import Tally
from engine.resolve.attacks import attack_roll, recall
from engine.resolve.core import knowing, listening, offers
from engine.text import quote
from tests.table import RULESETS, Table
from tui.catalog import Books

ANA = ("pc Ana hp=12 ac=14 str=16", "arm Ana longsword")
BRUTE = ("add Brute hp=14 ac=12 str=14", "arm Brute mace")


def forecast(*lines, fights=40, rules="5e"):
    lineup = line_up(Table(*lines, rules=rules).encounter.state, Books())
    return Findings(lineup, sum(play(lineup, "test", range(fights)), Tally()))


def blows(hits_on, sides, bonus):
    """The chance of each amount of damage from one attack, worked out by hand."""
    chances = {0: (hits_on - 1) / 20}
    for first in range(1, sides + 1):
        chances[first + bonus] = chances.get(first + bonus, 0) + (20 - hits_on) / 20 / sides
        for second in range(1, sides + 1):
            chances[first + second + bonus] = chances.get(first + second + bonus, 0) + 1 / 20 / sides**2
    return chances


@cache
def ana_wins(ana, brute):
    """With Ana to strike. A round in which both miss changes nothing, so it is divided out."""
    hers, his = blows(7, 8, 3), blows(10, 6, 2)
    wins = sum(p for dealt, p in hers.items() if dealt >= brute)
    for dealt, p in hers.items():
        for taken, q in his.items():
            if (dealt or taken) and dealt < brute and taken < ana:
                wins += p * q * ana_wins(ana - taken, brute - dealt)
    return wins / (1 - hers[0] * his[0])


def test_a_duel_comes_out_as_it_is_worked_out_exactly():
    found = forecast(*ANA, *BRUTE, fights=3000)
    # Ana goes first on a tie, since she was added first.
    first = 210 / 400
    second = sum(q * ana_wins(12 - taken, 14) for taken, q in blows(10, 6, 2).items() if taken < 12)
    wins = found.tally.chance(found.tally.wins)
    assert wins.low < first * ana_wins(12, 14) + (1 - first) * second < wins.high
    assert wins.high - wins.low < 0.035
    drops, dies = found.characters["Ana"]
    assert drops.value == pytest.approx(1 - wins.value)
    # Three failed death saves come before a 20 or three successes in 40.5% of cases.
    assert dies.value / drops.value == pytest.approx(0.405, abs=0.06)


def test_a_fight_under_way_goes_on_from_where_it_stands():
    found = forecast(*ANA, *BRUTE, "init Ana 20 Brute 1", "start", "Brute 10", "Ana 9", fights=1500)
    assert found.tally.wins / 1500 == pytest.approx(ana_wins(3, 4), abs=0.035)


def test_an_action_that_is_spent_is_not_taken_again():
    sure = ("pc Ana hp=1 ac=0 str=30 init=20", "add Brute hp=1 ac=0 str=30 init=1", "start")
    assert forecast(*sure).tally.wins > 30
    assert forecast(*sure, "do dash").tally.wins < 10


@pytest.mark.parametrize("lines", [(), ("init Ana 3",), ("start", "next"), ("start", "end")])
@pytest.mark.parametrize("rules", RULESETS)
def test_a_fight_in_any_phase_is_played_out_under_any_rules(rules, lines):
    tally = forecast(*ANA, *BRUTE, "set Brute hp=24", "lair", *lines, rules=rules, fights=30).tally
    assert 0 < tally.wins < 30
    assert tally.stalemates == 0


def test_a_stalemate_stops_at_the_round_limit_and_is_no_win():
    tally = forecast(*ANA, *BRUTE, "set all immune=all", fights=2).tally
    assert (tally.wins, tally.stalemates, tally.rounds) == (0, 2, {ROUND_LIMIT: 2})


def test_a_dragon_uses_its_breath_its_multiattack_and_its_legendary_attacks():
    party = [f"pc {name} hp=300 ac=18" for name in ("Ana", "Bo", "Cy")]
    found = forecast(*party, 'add "adult red dragon"', fights=5)
    assert found.unused == {"Adult Red Dragon": ["Frightful Presence", "Detect", "Wing Attack"]}
    assert found.unarmed == ["Ana", "Bo", "Cy"]


def test_a_caster_spends_its_slots_and_then_uses_cantrips():
    wizard = 'pc Ana hp=500 ac=10 level=5 spells="fireball,fire bolt,haste"'
    assert forecast(f"{wizard} slots=0,0,1", "add ogre", fights=3).unused["Ana"] == ["Haste"]
    assert forecast(wizard, "add ogre", fights=3).unused["Ana"] == ["Fireball", "Haste"]


def names_used(*lines, **options):
    return {name for _, name in forecast(*lines, **options).tally.used}


def test_a_frenzy_gives_its_attack_from_the_turn_after_it_begins():
    berserker = ("pc Ana class=barbarian:5 subclass=berserker hp=90 ac=16 str=18", "arm Ana greataxe")
    assert "Frenzied Attack" in names_used(*berserker, "add 2 ogre", fights=5)
    in_one_turn = ("add Rat hp=1 ac=1", "set Ana init=30", "set Rat init=1", "cond Rat paralyzed")
    assert "Frenzied Attack" not in names_used(*berserker, *in_one_turn, fights=5)


def test_a_monk_in_armour_has_no_bonus_strike():
    monk = ("pc Ana class=monk:1 hp=90 ac=16 dex=18", "arm Ana shortsword", "add ogre")
    assert "Martial Arts" in names_used(*monk, fights=3)
    assert "Martial Arts" not in names_used(*monk, "arm Ana shield", fights=3)


def test_blocks_are_taken_unless_they_are_set_to_never():
    duel = (*ANA, *BRUTE, "set Brute block=never")
    blocking, bare = (
        forecast(*duel, f"set Ana block={habit}", rules="block-and-dodge", fights=200).tally.wins
        for habit in ("ask", "never")
    )
    assert blocking > bare + 20


def test_those_who_lack_numbers_or_a_side_stay_out():
    found = forecast(*ANA, *BRUTE, "pc Bo", "pc Cy hp=9", "add ogre side=neutral")
    assert found.lineup.left_out == {"Bo": "has no HP or AC", "Cy": "has no AC", "Ogre": "is on neither side"}
    assert list(found.characters) == ["Ana"]
    assert found.tally.wins > 15


def test_a_fight_that_lacks_a_side_is_refused_with_the_reason():
    with pytest.raises(Refusal, match=r"Nobody of the party .* Bo has no HP or AC"):
        forecast("pc Bo", *BRUTE)


def test_every_monster_can_fight(sample):
    table = Table("pc Ana hp=40 ac=12 str=30 level=20 attacks=4", "arm Ana maul magical")
    for name in sample(srd.monster_names(), 30):
        table.encounter.submit(f"add {quote(name)}")
        (tally,) = play(line_up(table.encounter.state, Books()), "test", [0])
        assert tally.rounds, name
        table.encounter.submit("undo")


def test_intervals_are_wilsons():
    assert Tally(100).chance(50) == pytest.approx((0.5, 0.4038, 0.5962), abs=1e-4)
    assert Tally(100).chance(0) == pytest.approx((0, 0, 0.0370), abs=1e-4)


@pytest.mark.parametrize("rules", ["5e", "5e-2024", "bg3"])
@pytest.mark.parametrize(
    "party", ["barbarian paladin rogue cleric", "bard monk ranger fighter", "warlock sorcerer wizard druid"]
)
def test_what_is_ruled_out_at_a_glance_would_not_have_fired(rules, party, monkeypatch):
    subclasses = {"bard": "subclass=lore", "barbarian": "subclass=berserker", "warlock": "subclass=fiend"}
    lines = [
        f"pc {each.title()} class={each}:6 hp=50 ac=16 str=16 dex=16 wis=16 cha=16 {subclasses.get(each, '')}"
        for each in party.split()
    ]
    lines += ["add 2 ghoul", "add 2 zombie", "add ogre", "add mage"]
    glanced = forecast(*lines, fights=6, rules=rules).tally
    monkeypatch.setattr(listening, "is_awake", lambda *anything: True)
    monkeypatch.setattr(knowing, "asked_of_the_scene", lambda when: ((), when))
    monkeypatch.setattr(offers, "always_matters", lambda trigger: False)
    assert forecast(*lines, fights=6, rules=rules).tally == glanced


@pytest.mark.parametrize("rules", ["5e", "5e-2024", "bg3"])
def test_recalled_aims_change_no_fight(rules, monkeypatch):
    lines = [
        f"pc {each.title()} class={each}:6 hp=50 ac=16 str=16 dex=16 wis=16 cha=14"
        for each in ("barbarian", "paladin", "rogue", "cleric")
    ]
    lines += ["add 2 wolf", "add lion", "add giant toad", "add mummy", "add invisible stalker"]
    recalled = forecast(*lines, fights=12, rules=rules).tally
    monkeypatch.setattr(recall, "take_aim", attack_roll.take_aim)
    assert forecast(*lines, fights=12, rules=rules).tally == recalled


@pytest.mark.parametrize(("rules", "edition"), [("5e", 2014), ("5e-2024", 2024)])
def test_any_monster_can_be_forecast_with_no_book_at_hand(rules, edition, sample):
    party = [f"pc {each.title()} class={each}:11 hp=150 ac=15" for each in ("fighter", "wizard", "barbarian")]
    for name in ("Troll", *sample(Books(edition).monster_names(), 12)):
        assert forecast(f"add {quote(name)}", *party, fights=4, rules=rules).tally.fights == 4
