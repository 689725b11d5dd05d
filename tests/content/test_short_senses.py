"""With no map, a shot says when it has taken a short sense to reach."""

import pytest

from tests.table import Table


@pytest.fixture(params=["5e", "5e-2024"])
def table(request):
    lines = "pc Rog class=rogue:8 hp=90 ac=15 dex=18 init=20", "arm Rog rapier,shortbow"
    return Table(*lines, 'add "young red dragon" name=Drg init=1', "start", rules=request.param)


def test_an_unseen_archer_is_told_that_blindsight_was_taken_to_reach(table):
    table("cond Rog invisible", "attack Drg shortbow / 15")
    assert (
        "Rog is taken to be within Drg's blindsight, 30 ft. If it is further: amend distance=35" in table.log
    )
    assert "adv" not in table.log
    table("amend distance=35")
    assert "adv (invisible)" in table.log
    assert "blindsight" not in table.log


@pytest.mark.parametrize("words", ["rapier", "shortbow near", "shortbow distance=20"])
def test_blindsight_is_not_brought_up_at_a_known_distance(table, words):
    table("cond Rog invisible", f"attack Drg {words}")
    assert "blindsight" not in table.log


def test_blindsight_is_not_brought_up_where_eyes_would_do(table):
    table("attack Drg shortbow")
    assert "blindsight" not in table.log


@pytest.mark.parametrize("condition", ["invisible", "blurred"])
def test_an_archer_is_told_of_its_own_blindsight_too(table, condition):
    table(
        "set Rog senses=blindsight:10", "Drg: cast blur" if condition == "blurred" else "cond Drg invisible"
    )
    table("attack Drg shortbow")
    assert "Drg is taken to be within Rog's blindsight, 10 ft" in table.log
