import pytest

from bestiary.importers import Skipped, read_text

CLEAN = "Name,AC,HP,Init\nWren,15,22,+3\nOsk,18,31,-1\n"


def numbers(text):
    return [(each.name, each.ac, each.hp, each.init_bonus) for each in read_text(text).sheets]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Our party, spring,,\n\nCharacters\n" + CLEAN.replace("\n", "\n,,,\n\n"),
        "PLAYER,Character Name,armour_class,HP,HP (max),Initiative Mod\nJo,Wren,15,4,22,3\nAl,Osk,18,9,31,−1",
        "Name;AC;HP;Init\nWren;15 (17 shielded);10/22;+3\nOsk;18,0;3.1E+01;-1\nName;AC;HP;Init\nTotal;33;53;",
        "| Name | AC | HP | Init |\n|---|---|---|---|\n| Wren | 15 | 22 | +3 |\n| Osk | 18 | 31 | -1 |",
    ],
)
def test_a_table_is_read_however_it_was_saved(text):
    assert numbers(text) == [("Wren", 15, 22, 3), ("Osk", 18, 31, -1)]


def test_only_a_name_is_required():
    found = read_text("name\nWren\nOsk")
    assert [(each.name, each.player, each.hp) for each in found.sheets] == [
        ("Wren", True, None),
        ("Osk", True, None),
    ]


@pytest.mark.parametrize(
    ("table", "bonuses"),
    [
        ("Name,Initiative\nWren,17\nOsk,4", [None, None]),
        ("Name,Initiative\nWren,3\nOsk,0", [3, 0]),
        ("Name,Initiative\nWren,+11\nOsk,+0", [11, 0]),
        ("Name,Initiative,Initiative Bonus\nWren,5,2\nOsk,4,", [2, None]),
    ],
)
def test_a_rolled_initiative_is_not_kept_as_the_bonus(table, bonuses):
    assert [each.init_bonus for each in read_text(table).sheets] == bonuses


def test_level_scores_and_passive_perception_are_kept():
    [wren] = read_text(
        "Name,Class,Dex,Str,Con Save,Passive Perception,Speed (ft)\nWren,Rogue 3 / Bard 2,16 (+3),-1,+4,14,25"
    ).sheets
    assert (wren.level, wren.scores, wren.speed) == (5, {"str": 8, "dex": 16}, 25)
    assert wren.bonuses == {"con-save": 4, "perception": 4}


def test_a_row_with_a_challenge_rating_is_a_monster():
    [eel] = read_text("Name,CR,AC,HP\nEel,0.25,12,5").sheets
    assert (eel.player, eel.cr) == (False, "1/4")


def test_doubtful_rows_and_cells_are_reported():
    found = read_text('Name,AC,HP\nWren,high,22\n,12,9\nOsk, the Bold,18,31\n"Pim,11,8\nTam,12,9')
    assert [(each.name, each.ac) for each in found.sheets] == [("Wren", None)]
    assert found.notes == ['Wren: "high" is not a number, so the ac was left out.']
    assert found.skipped[0] == Skipped("Row 3", "It has no name.")
    assert [each.name for each in found.skipped[1:]] == ["Osk", "Row 5"]
