"""Classes, features and spells, from the roster."""

import pytest

from saves.home import data_folder
from screens.roster.class_words import class_keys, split_name
from screens.textual_internals import toasts
from tests.gm import at_the_table
from tests.screens.stage import piloted
from tui.catalog import Books

OWN = """
[features.ember-blade]
summary = "Sets a foe alight."
[spells.frost-pin]
level = 1
"""


def write_content(text):
    (data_folder() / "content").mkdir(parents=True, exist_ok=True)
    (data_folder() / "content" / "mine.toml").write_text(text)


def sheets(gm):
    return {each.name: each.sheet for each in gm.app.fight.state.fighters}


@piloted
async def test_five_characters_with_class_level_ac_and_hp_take_at_most_110_keys():
    party = [
        ("Ana", "rogue", 7, 16, 45),
        ("Bo", "paladin", 7, 18, 60),
        ("Cy", "barbarian", 6, 15, 75),
        ("Dee", "bard", 7, 14, 44),
        ("Eli", "druid", 8, 13, 52),
    ]
    async with at_the_table(opening=lambda app: app.new_fight("Test", "5e")) as gm:
        await gm.press("ctrl+t")
        await gm.enter(*("{}\t{} {}\t{}\t{}".format(*each) for each in party))
        await gm.press("escape")
        made = [(n, s.classes[0].name, s.level, gm[n]["ac"], gm[n]["hp"]) for n, s in sheets(gm).items()]
        assert made == party
        assert gm.keys_pressed <= 110


@pytest.mark.parametrize(
    ("said", "keys"),
    [
        ("", "level=4"),
        ("7", "level=7"),
        ("fighter 7", "class=fighter:7"),
        ("7 fighter", "class=fighter:7"),
        ("figh", "class=figh:4"),
        ("blood hunter 3", "class=blood hunter:3"),
        ("fighter 5, wizard 2", "class=fighter 5, wizard 2"),
        ("half orc champion fighter 3", "class=fighter:3; subclass=champion; species=half orc"),
        ("samurai fighter 3", "class=fighter:3; subclass=samurai"),
    ],
)
def test_a_class_is_read_as_it_is_said(said, keys):
    assert [each.replace('"', "") for each in class_keys(Books(), said, 4)] == keys.split("; ")


def test_a_name_keeps_its_words_unless_they_end_in_a_class_and_a_level():
    assert split_name(Books(), "Old Tom fighter 7") == ("Old Tom", "fighter 7")
    assert [split_name(Books(), each)[1] for each in ("Fighter 2", "Tom Fighter", "Red Guard 2")] == [""] * 3


@piloted
async def test_features_and_spells_are_picked_by_their_summaries_and_the_gms_own_are_listed():
    write_content(OWN)
    async with at_the_table("pc Ana class=fighter:3") as gm:
        await gm.press("f2", "right", "f")
        assert "to pick: Fighting Style" in gm.text
        await gm.type("archery\nalight")
        assert "Sets a foe alight." in gm.text
        await gm.type("\n\nmfrost pin\nbless\n\n")
        ana = sheets(gm)["Ana"]
        assert ana.feats == ("archery", "ember-blade")
        assert [each.name for each in ana.spells] == ["Frost Pin", "Bless"]
        await gm.type("farchery\n\n")
        assert sheets(gm)["Ana"].feats == ("ember-blade",)


@piloted
async def test_the_form_lists_classes_and_subclasses():
    async with at_the_table("pc Ana level=5") as gm:
        await gm.press("f2", "right", *"e\t\t\t\t?fighter\n\t?\n\n")
        [taken] = sheets(gm)["Ana"].classes
        assert (taken.name, taken.level, taken.subclass) == ("fighter", 5, "champion")


@piloted
async def test_a_mistake_in_a_content_file_is_told_once_with_its_file_and_key():
    write_content(OWN.replace("summary", "sumary"))
    async with at_the_table("pc Ana", size=(120, 40)) as gm:
        await gm.press("f2", "f3")
        [notice] = [each.message for each in toasts(gm.app)]
        assert "mine.toml" in notice and "sumary" in notice


@piloted
async def test_a_long_mistake_is_told_briefly_leaves_forms_clear_and_is_whole_in_the_help():
    write_content('[features.brace]\ntriggers = [{ at = "about-to-take-damge", do = [{ share = "half" }] }]')
    async with at_the_table("pc Ana") as gm:
        assert "mine.toml" in gm.text and "turn-start" not in gm.text
        await gm.press("ctrl+n")
        assert "mine.toml" not in gm.text
        await gm.press("escape", "f1")
        assert "mine.toml" in gm.text and '"about-to-take-damage"?' in gm.text
