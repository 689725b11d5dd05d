"""Two weapons that each deal half come to the same, however the turn is typed."""

import pytest

from engine.play.suggestions import suggestions
from tests.table import Table

SWORD, DAGGER = "a Bo shortsword / 15 / 5", "a Bo dagger off-hand / 15 / 3"


def duel(ana="", bo="hp=40", **keys):
    lines = (f"pc Ana hp=40 ac=12 dex=16 init=20 {ana}", "arm Ana shortsword,dagger")
    foe = f"pc Bo {bo} ac=10 side=foes init=5 reactions=never"
    return Table(*lines, foe, "start", rules="block-and-dodge", **keys)


@pytest.mark.parametrize("asking", ["script", "players"])
@pytest.mark.parametrize(
    "lines",
    [
        ["a Bo shortsword off=dagger / 15 / 5 / 15 / 3"],
        [SWORD, DAGGER],
        [DAGGER, SWORD],
        [SWORD, "note a pause", DAGGER],
        ["a Bo shortsword main-hand / 15 / 5", DAGGER],
        [SWORD, "a Bo dagger / 15 / 3", "amend off-hand"],
        ["hit Bo shortsword 18 8", "hit Bo dagger 18 6 off-hand", "amend unhalved"],
        ["hit Bo shortsword 18 8", DAGGER, "amend unhalved"],
        [SWORD, "hit Bo dagger 18 3 off-hand"],
    ],
)
def test_both_attacks_are_halved(lines, asking):
    t = duel(asking=asking)
    t(*lines)
    assert (t["Bo"]["hp"], t.warnings) == (33, "")


def test_with_a_class_the_second_weapon_needs_no_word_and_dueling_is_taken_back():
    t = duel("class=cleric:1 feats=dueling str=10")
    t(SWORD, "a Bo dagger / 15 / 3")
    assert (t["Bo"]["hp"], t.warnings) == (33, "")


def test_a_second_weapon_that_misses_still_halves_the_first():
    t = duel()
    t(SWORD, "a Bo dagger off-hand / 1")
    assert t["Bo"]["hp"] == 36


def test_one_whom_the_whole_hit_dropped_stands_after_its_half():
    t = duel(bo="hp=8")
    t(SWORD, "a Bo dagger off-hand / 2 2")
    assert (t["Bo"]["hp"], t["Bo"]["status"]) == (4, "up")


def test_one_undo_takes_back_the_second_attack_and_the_halving():
    t = duel()
    t(SWORD, DAGGER, "undo")
    assert (t["Bo"]["hp"], t.log) == (32, "Undid a Bo dagger off-hand")
    t("redo")
    assert t["Bo"]["hp"] == 33


def test_only_the_attack_that_it_follows_is_halved():
    t = duel("attacks=2")
    t(SWORD, SWORD, DAGGER)
    assert t["Bo"]["hp"] == 40 - 8 - 4 - 3


def test_an_earlier_turn_is_left_alone():
    t = duel()
    t(SWORD, "next", "next", DAGGER)
    assert t["Bo"]["hp"] == 40 - 8 - 3


def test_a_second_weapon_that_was_spared_halves_nothing_twice():
    t = duel(bo="hp=40")
    t("add Rat blank hp=1 ac=5", "a Rat shortsword off=dagger / 15 / 5", DAGGER)
    assert (t["Bo"]["hp"], t.warnings) == (37, "")


def test_called_damage_stands_and_the_halving_is_offered():
    t = duel()
    t("hit Bo shortsword 18 8", "hit Bo dagger 18 6 off-hand")
    assert (t["Bo"]["hp"], "If it was not: amend unhalved" in t.log) == (26, True)


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        ([SWORD, DAGGER, DAGGER], "already attacked with a second weapon"),
        (["a Bo shortsword off=dagger / 1 / 1", DAGGER], "already attacked with a second weapon"),
        ([SWORD, "move 1", DAGGER], "moved between attacks"),
        (["arm Ana maul", "a Bo maul / 15 / 3 3", DAGGER], "Maul is not one"),
    ],
)
def test_what_one_line_could_not_do_is_warned_of(lines, warning):
    t = duel()
    t(*lines)
    assert warning in t.warnings


def test_the_second_weapon_is_suggested_and_then_no_third_attack():
    t = duel()
    t(SWORD)
    assert [each.line for each in suggestions(t.encounter, None)] == ["attack Bo Dagger off-hand"]
    t(DAGGER)
    assert suggestions(t.encounter, None) == []
