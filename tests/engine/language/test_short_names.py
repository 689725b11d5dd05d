"""An action that is named by a word of three letters."""

import pytest

from tests.table import Table


@pytest.mark.parametrize(("rules", "told"), [("5e", "attacks Ana with Web"), ("5e-2024", "uses Web Strand")])
def test_a_short_first_word_names_the_actors_own_action(rules, told):
    t = Table("pc Ana hp=50 ac=10 init=1", "add ettercap init=9", "start", "web Ana", rules=rules)
    assert told in t.log


def test_three_letters_of_a_longer_word_name_nothing():
    t = Table("pc Ana hp=50 ac=10 init=1", "add ettercap init=9", "start")
    assert "is not a command" in t.refuses("bit Ana")
