"""A prompt for what one die shows says so, and takes no total in its place."""

import pytest

from engine.errors import Refusal
from engine.play.questions import Reply, as_typed, open_questions
from screens.widgets import guide
from tests.table import Table

PIP = "pc Pip class=fighter:1 species=halfling str=16 dex=10 con=10 wis=10 hp=30 ac=15 init=20"


def fight(*lines, totals=False):
    table = Table(PIP, "arm Pip mace", "add ogre init=1", "start", rules="5e-2024", asking="players")
    table.encounter.totals = totals
    table(*lines)
    return table


def asked(table):
    [only] = open_questions(table.encounter, False)
    return only


@pytest.mark.parametrize("totals", [False, True])
def test_a_d20_thrown_again_is_asked_for_as_a_face(totals):
    table = fight("a ogre", "nat 1", totals=totals)
    assert asked(table).question.wants == "face"
    assert "Type what the die shows" in str(guide.answers(table.prompt, ""))
    with pytest.raises(Refusal, match="from 1 to 20"):
        as_typed(asked(table), Reply(number=24))
    table(as_typed(asked(table), Reply(number=12)), "4")
    assert table.roll["total"] == 17


@pytest.mark.parametrize("totals", [False, True])
@pytest.mark.parametrize("typed", ["24", "=24", "nat 24", "=0", "=-5"])
def test_a_number_that_a_d20_cannot_show_is_no_new_face(typed, totals):
    reason = fight("a ogre", "nat 1", totals=totals).refuses(typed)
    assert "a d20 cannot show" in reason
    assert "For a total" not in reason


@pytest.mark.parametrize("typed", ["12", "=12", "nat 12"])
def test_a_new_face_is_taken_however_it_is_typed(typed):
    assert fight("a ogre", "nat 1", typed, "4", totals=True).roll["total"] == 17


def test_a_save_thrown_again_is_titled_by_the_feature():
    question = asked(fight("set Pip heroic=yes", "save Pip wis 15", "nat 3", "yes")).question
    assert (question.title, question.wants) == ("Heroic Inspiration", "face")


def test_a_die_that_is_added_is_asked_for_as_a_face_and_the_gm_may_overrule_it():
    table = fight("cond Pip blessed", "a ogre", "nat 10")
    question = asked(table).question
    assert (question.wants, question.most) == ("face", 4)
    assert table("=5", "4")["rolls"][0]["total"] == 20


def test_damage_is_still_asked_for_as_a_total():
    assert asked(fight("a ogre", "nat 15")).question.wants == "total"
