"""The selection follows the turn, so there it does not say whom the actor would harm."""

import pytest

from engine.play.machine import Refused
from tests.table import Table


@pytest.mark.parametrize("line", ["attack", "attack scimitar", "grapple", "shove"])
def test_nobody_attacks_itself_for_want_of_a_target(line):
    t = Table("add goblin init=20", "pc Ana hp=20 ac=12 init=1", "start", asking="players")
    assert isinstance(t.submit(line, selected=1), Refused)
    assert not isinstance(t.submit(line, selected=2), Refused)
