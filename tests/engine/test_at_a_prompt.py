"""Lines that are typed at a prompt, and those that name no target."""

import pytest

from engine.play.preview import preview
from tests.table import Table

MONK = ("pc Ort class=monk:8 str=10 dex=18 con=14 wis=14 init=20", "arm Ort club", "add ogre init=1", "start")


def monk(*lines):
    return Table(*MONK, *lines, asking="players")


def test_the_next_attack_declines_an_offer_and_follows_its_hit_at_the_same_target():
    table = monk("hit ogre 18 8")
    assert preview(table.encounter, "hit 12 15", 1).text.startswith("Declines the offer")
    table("hit 12 15", "no")
    assert [each.command.line for each in table.encounter.history.path()[-2:]] == [
        "hit ogre 18 8",
        "hit 12 15",
    ]
    assert table["Ogre"]["hp"] == 36 and "ki" not in table.encounter.state.creatures[1].spent


@pytest.mark.parametrize(("line", "hp"), [("hit ogre 18 8", 51), ("flurry ogre 17 7 19 8", 44)])
def test_passing_the_turn_declines_the_offers_that_follow_a_hit(line, hp):
    table = monk(line)
    assert preview(table.encounter, "next").text.startswith("Declines the offer")
    table("next")
    assert table.encounter.paused is None and table.encounter.state.active == 2
    assert table["Ogre"]["hp"] == hp and "stunned" not in table["Ogre"]["conditions"]


def test_passing_the_turn_declines_a_reaction_of_the_target():
    table = monk("next", "hit Ort 25 9 javelin ranged")
    assert "Deflect" in table.prompt.title
    table("next")
    assert table.encounter.paused is None and table.last["state"]["active"] == "Ort"
    assert table["Ort"]["damage_taken"] == 9


@pytest.mark.parametrize(
    ("total", "words", "hp"),
    [("18", ["miss"], 59), ("5", ["hit"], 51), ("nat 20", ["miss"], 59), ("18", ["miss", "hit"], 51)],
)
def test_a_called_hit_can_be_made_a_miss_or_a_hit_turns_later(total, words, hp):
    table = Table("pc Ana hp=30 init=20", "add ogre init=1", "start", f"hit ogre {total} 8", "next", "next")
    table(*(f"amend #4 {word}" for word in words))
    assert table["Ogre"]["hp"] == hp


def test_a_mistyped_attack_leaves_the_offer_open():
    table = monk("hit ogre 18 8")
    table.refuses("hit 12 15 zzz")
    assert "Stunning Strike" in table.prompt.title and table["Ogre"]["hp"] == 59


def test_an_action_named_at_an_offer_is_used_and_is_no_option_of_the_hit():
    table = monk("hit ogre 18 8", "flurry")
    assert table.encounter.history.head.command.line == "hit ogre 18 8"
    assert table.encounter.paused.command.line == "flurry" and table.prompt.test == "attack"


@pytest.mark.parametrize(("said", "hp"), [("21 9", 50), ("=15 9", 50), ("=8 9", 59)])
@pytest.mark.parametrize("line", ["a ogre", "a ogre adv"])
def test_an_attacks_prompt_takes_both_totals(line, said, hp):
    table = monk(line, said)
    if hp < 59:
        table("no")
    assert table.encounter.paused is None and table["Ogre"]["hp"] == hp


def test_two_numbers_that_could_be_faces_are_totals_only_where_players_call_totals():
    table = monk("a ogre")
    assert "one face" in table.refuses("15 9")
    table.encounter.totals = True
    table("15 9", "no")
    assert table["Ogre"]["hp"] == 50


@pytest.mark.parametrize(
    ("line", "selected", "bearer"),
    [
        ("cast mage armor", 3, "Wiz"),
        ("cast bless", 3, "Wiz"),
        ("cast mage armor", 2, "Bo"),
        ("mage: cast mage armor", 3, "Mage"),
        ("mage: cast mage armor", 1, "Mage"),
        ("cast hunter's mark", 3, "Ogre"),
    ],
)
def test_a_boon_with_no_target_goes_only_to_an_ally_that_was_selected_for_it(line, selected, bearer):
    table = Table("pc Wiz init=20", "pc Bo init=9", "add ogre init=1", "add mage init=0", "start")
    table.submit(line, selected)
    assert [each.name for each in table.encounter.state.fighters if each.conditions] == [bearer]


@pytest.mark.parametrize(("before", "failures"), [((), 0), (("Ana 4",), 1)])
def test_a_bite_and_its_poison_are_one_blow_for_death_saves(before, failures):
    table = Table("pc Ana hp=30 ac=10 init=1", "add giant wolf spider init=9", "start", "Ana 26", *before)
    table("a Ana bite far / hit / 5 / failure / 1 1")
    assert table["Ana"]["hp"] == 0 and table["Ana"]["death_saves"]["failures"] == failures


def test_a_character_who_is_only_a_name_is_believed_about_its_attacks():
    table = Table("pc Ana init=20", "add ogre init=1", "start", "hit ogre 12 5", "hit ogre 12 5")
    assert not table.warnings
    table("next", "next", "dash", "hit ogre 12 5")
    assert "no action left" in table.warnings


BARBARIAN = ("pc Brak class=barbarian:3 str=18 dex=14 con=16 init=20", "arm Brak greataxe", "add ogre init=1")
DUEL = ("pc Ana hp=40 ac=12 str=14 dex=18 init=20", "arm Ana longsword", "add ogre init=1", "start")


@pytest.mark.parametrize("lines", [("15", "5"), ("=21", "=9"), ("21 9",), ("15 / 5",)])
def test_a_roll_at_an_offer_that_comes_before_it_declines_the_offer(lines):
    table = Table(*BARBARIAN, "start", "attack ogre", *lines, asking="players")
    assert (table.roll["total"], table["Ogre"]["hp"], table["Brak"]["conditions"]) == (21, 50, {})


def test_one_undo_takes_back_the_roll_and_reopens_the_offer():
    table = Table(*BARBARIAN, "start", "attack ogre", "15", "undo", asking="players")
    assert "Reckless" in table.prompt.title
    table("yes")
    assert (table.prompt.sides, table.prompt.held) == ((20, 20), ())


def test_an_early_roll_leaves_another_creatures_offer_to_be_answered():
    table = Table(*BARBARIAN, "start", "attack ogre", "15", rules="block-and-dodge", asking="players")
    assert table.prompt.title.startswith("Ogre: use Dodge?")
    table("no")
    assert table.prompt.kind == "dice"


def test_a_players_die_at_their_own_dodge_is_the_dodge():
    table = Table(*DUEL, "next", "attack Ana", "20", rules="block-and-dodge", asking="players")
    assert {"who": "Ana", "reaction": "dodge", "taken": True} in table.last["offers"]
    assert [each["faces"] for each in table.last["rolls"] if each["who"] == "Ana"] == [[20]]


def test_a_number_at_an_offer_that_follows_the_roll_is_still_refused():
    assert "Answer yes or no" in monk("hit ogre 18 8").refuses("15")


def test_a_rulesets_action_in_one_word_is_a_command_at_an_offer():
    table = Table(*BARBARIAN, "start", "attack ogre", "dash", asking="players")
    assert table.encounter.history.head.command.line == "dash" and "Reckless" in table.prompt.title


def test_hiding_at_a_hits_offer_follows_the_hit():
    table = monk("hit ogre 18 8", "hide")
    assert table.encounter.history.head.command.line == "hit ogre 18 8" and "Stealth" in table.prompt.title


def test_an_attack_by_a_name_alone_says_that_it_has_no_bonus():
    table = Table("pc Ana init=2", "add Cultboss init=11", "start", "attack Ana / 8", asking="players")
    assert "8 with no bonus added" in table.prompt.title
    assert "d20 [8], no bonus known = 8" in table("miss")["log"][0]
