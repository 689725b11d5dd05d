"""What is told and asked once the turns have stopped."""

from screens.aftermath import tally
from tests.table import Table

MIRA = "pc Mira class=fighter:1,wizard:9 con=14 hp=62"
BRAK = ("pc Brak class=barbarian:9 str=16 hp=90", "Brak 60")


def test_the_end_tells_of_whoever_is_dying_and_not_of_the_stable():
    table = Table("pc Ana hp=9 init=3", "pc Bo hp=9 init=2", "add ogre init=9", "start")
    table("down Ana,Bo", "stabilise Bo", "set Ana failures=2", "end")
    assert "Death saves: Ana is still dying (0 passed, 2 failed)" in table.log
    assert "Bo is still dying" not in table.log


def shown(table):
    state, rules = table.encounter.state, table.encounter.rules
    lines = tally.member_lines(state.fighters[0], state.fighters, state, rules, 120, True)
    return "".join(text for line in lines for text, _ in line)


def test_several_classes_show_and_roll_their_own_hit_dice():
    table = Table(MIRA, "Mira 50", asking="players")
    assert "Hit Dice 10/10 1d10, 9d6, +2 each" in shown(table)
    table("hitdie Mira 3")
    assert table.prompt.sides == (10, 6, 6)
    table("9 2 3")
    assert table["Mira"]["hp"] == 32 and "Hit Dice 7/10 d6+2" in shown(table)


def test_a_total_of_hit_dice_needs_no_constitution():
    table = Table(*BRAK, "hitdie Brak 3 / =40", asking="players")
    assert table.encounter.paused is None and table["Brak"]["hp"] == 70 and not table.warnings


def test_the_faces_of_hit_dice_need_constitution():
    table = Table(*BRAK, "hitdie Brak 2 / 5 6", asking="players")
    assert "Constitution" in table.prompt.title
    table("16")
    assert table["Brak"]["hp"] == 47
