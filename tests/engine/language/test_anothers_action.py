"""An action that is typed in the wrong turn."""

from tests.table import Table


def test_the_first_word_of_anothers_action_says_whose_it_is():
    table = Table("pc Mo class=monk:8 init=1", "add ogre init=20", "start")
    assert "It is Ogre's turn. To say who acts: Mo: flurry ogre 18 8" in table.refuses("flurry ogre 18 8")
