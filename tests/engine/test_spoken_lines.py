"""Lines typed as the table says them."""

import pytest

from engine.language.complete import complete
from tests.table import Table


def fight(*lines, asking="script"):
    return Table(
        "rules 5e-2024",
        "pc Mira class=wizard:10 hp=62 ac=15 int=20 init=20",
        "pc Tam class=cleric:10 subclass=life hp=80 ac=19 wis=20 init=15",
        "pc Brak class=barbarian:5 hp=100 ac=16 str=20 init=10",
        "arm Brak maul",
        "add troll init=5",
        "add 2 kobold init=1",
        "start",
        *lines,
        asking=asking,
    )


@pytest.mark.parametrize(
    ("said", "healed"),
    [
        ("Mira 25 Brak 10", (25, 10)),
        ("Mira,Brak 25 10", (25, 10)),
        ("25 Mira 10 Brak", (25, 10)),
        ("Mira 5 Brak", (5, 45)),
        ("Mira,Brak 7", (7, 7)),
    ],
)
def test_a_shared_sum_gives_each_target_its_own_number(said, healed):
    table = fight("Mira 61", "Brak 99", f"Tam: preserve life {said}")
    assert (table["Mira"]["hp"] - 1, table["Brak"]["hp"] - 1) == healed


def test_a_portion_that_the_sum_cannot_meet_is_warned_of():
    table = fight("Mira 61", "Brak 99", "Tam: preserve life Mira 25 Brak 40")
    assert "only 25 of the 40" in table.warnings


def test_numbers_that_fit_no_targets_are_refused():
    table = fight("set Brak class=paladin:5")
    assert "one after each name" in table.refuses("Tam: preserve life Mira,Brak 1 2 3")
    assert "takes one number" in table.refuses("Brak: lay on hands Mira 5 Tam 10")


def test_a_spells_whole_name_wins_over_an_action_that_it_begins_with():
    assert fight("magic missile troll 11")["Troll"]["hp"] == 83


@pytest.mark.parametrize("level", ["level 3", "3rd", "at 3rd level", "3rd-level", "at level 3"])
def test_a_spells_level_may_be_said_in_words(level):
    spoken, keyed = (fight(f"magic missile troll {each} 17") for each in (level, "level=3"))
    assert spoken["Troll"]["hp"] == 77 and spoken["Mira"]["counters"] == keyed["Mira"]["counters"]


def test_a_target_is_completed_after_a_spoken_level():
    encounter = fight().encounter
    state, line = encounter.state, "cast magic missile at level 3 tro"
    assert complete(line, state, encounter.referee_for(state), None)[0].line == f"{line[:-3]}Troll "


def test_a_name_wins_over_a_spoken_level():
    assert fight('add "3rd Guard" hp=20 init=0', "magic missile 3rd 11")["3rd Guard"]["hp"] == 9


@pytest.mark.parametrize("form", ["giant ape", "form=giant ape", 'form="giant ape"'])
def test_a_form_needs_no_quotes_and_no_key(form):
    assert fight(f"polymorph Brak {form}")["Brak"]["temp_hp"] == 168


def test_a_creature_in_the_fight_is_a_target_and_not_a_form():
    table = fight("polymorph Brak troll form=wolf / failure")
    assert table["Brak"]["temp_hp"] == table["Troll"]["temp_hp"] == 11


def test_a_plural_finds_all_whose_names_have_that_word():
    table = fight("pc Kobold Friend hp=9 init=0", "kobolds 2")
    assert [table[each]["hp"] for each in ("Kobold Warrior 1", "Kobold Warrior 2", "Kobold Friend")] == [
        5,
        5,
        9,
    ]


def test_an_unknown_spell_with_no_verb_is_told_how_to_cast_it():
    assert "cast NAME" in fight().refuses("toll the bell troll 15")


def test_a_caster_who_has_cast_shield_is_offered_it_the_next_time():
    table = fight("next", "troll: attack Mira / 10", "Mira: shield", asking="players")
    assert table["Mira"]["hp"] == 62
    table(*["next"] * 5, "troll: attack Mira / 10")
    assert "Shield" in table.prompt.title


def test_a_second_called_hit_follows_one_that_had_an_offer_before_its_roll():
    table = fight("next", "next", "hit troll 25 16", asking="players")
    assert "Reckless Attack not offered" in table.log
    table("hit troll 22 9")
    assert [each.command.line for each in table.encounter.history.path()[-2:]] == [
        "hit troll 25 16",
        "hit troll 22 9",
    ]


@pytest.mark.parametrize(("said", "is_doubted"), [("19 13", True), ("=19 13", False), ("nat 20", False)])
def test_two_faces_are_doubted_where_players_call_totals(said, is_doubted):
    table = fight("next", "next", "set Brak reactions=reckless-attack:never", asking="players")
    table.encounter.totals = True
    table("attack troll adv", said)
    if table.encounter.paused:
        table("12")
    assert ("undo and type =19 13" in table.warnings) == is_doubted
