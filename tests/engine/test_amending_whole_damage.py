"""One number for all of a hit's dice is corrected with one number."""

import pytest

from engine.play.questions import Reply, as_typed, open_questions
from tests.table import Table


@pytest.mark.parametrize("totals", [False, True])
@pytest.mark.parametrize("reply", [Reply(number=20), Reply(roll=True)])
def test_all_the_damage_of_a_hit_is_amended_as_one(reply, totals):
    vex = "pc Vex class=rogue:3 dex=18 str=10 hp=30 init=20"
    table = Table(vex, "arm Vex shortbow", "add ogre hp=60 init=1", "start", asking="players")
    table.encounter.totals = totals
    table("a ogre adv sneak-attack", "=20")
    [asked] = open_questions(table.encounter, False)
    assert "all damage" in asked.question.title
    table.encounter.answer(asked.prompt, as_typed(asked, reply))
    table("amend damage 13")
    assert table["Ogre"]["hp"] == 47
