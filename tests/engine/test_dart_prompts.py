"""The dice of darts that go to several targets say whose they are."""

from tests.table import Table


def test_each_roll_of_darts_names_its_target():
    wizard = "pc Wyn class=wizard:3 int=16 init=20"
    table = Table(wizard, "add ogre name=Ug", "add ogre name=Mog", "start", rules="5e-2024", asking="players")
    table("cast magic missile Ug,Mog level=2")
    assert table.prompt.title == "Magic Missile at Ug, force damage"
    table("=6")
    assert table.prompt.title == "Magic Missile at Mog, force damage"
