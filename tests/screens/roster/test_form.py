import pytest
from msgspec.structs import replace

from bestiary import srd
from engine.language.keys import KEYS
from engine.resolve.core.options import REACTIONS
from engine.text import quote
from screens.roster import form_keys
from tests.screens.roster.desk import enter, roster
from tests.screens.stage import click_on, piloted
from tests.table import RULESETS, Table


def fields_of(table):
    state = table.encounter.state
    sections = form_keys.sections(state.fighters[-1], table.encounter.rules, state.unit)
    return [field for fields in sections.values() for field in fields]


def test_every_key_has_a_field_and_a_hint():
    fields = fields_of(Table("pc Ana", rules="block-and-dodge"))
    assert {field.key.partition("=")[0] for field in fields} == KEYS.keys() - {*REACTIONS, "luck", "poise"}
    assert all(map(form_keys.hint, fields))


def test_luck_and_poise_have_fields_where_the_rules_have_them():
    assert {"luck", "poise"} <= {field.key for field in fields_of(Table("pc Ana", rules="luck-and-poise"))}


@pytest.mark.parametrize(("rules", "offered"), [("5e", False), ("block-and-dodge", True)])
def test_habits_are_for_the_reactions_that_the_ruleset_has(rules, offered):
    assert ("Use Block" in [field.label for field in fields_of(Table("pc Ana", rules=rules))]) == offered


def assert_values_read_back(table):
    before = table.encounter.state.fighters[-1]
    words = [form_keys.word(field) for field in fields_of(table) if field.value or field.kind != "text"]
    table(f"set {quote(before.name)} {' '.join(words)}")
    after = table.encounter.state.fighters[-1]
    assert all(after.sheet.score(each) == before.sheet.score(each) for each in after.sheet.scores)
    assert replace(after.sheet, scores={}) == replace(before.sheet, scores={})
    assert (after.label, after.health) == (before.label, before.health)


def test_what_the_form_shows_of_a_monster_is_what_set_takes():
    for name in srd.monster_names()[::4]:
        assert_values_read_back(Table(f"add {quote(name)}"))


@pytest.mark.parametrize("rules", RULESETS)
def test_what_the_form_shows_of_a_character_is_what_set_takes(rules):
    line = "pc Ana hp=20 level=3 saves=dex:2,con+4 fly=32ft slots=0,2 uses=Ki:5:short senses=darkvision"
    assert_values_read_back(Table(f"{line} resist=slashing:magical opp=never", "wear Ana none", rules=rules))


@piloted
async def test_only_changes_are_submitted_and_a_refusal_keeps_what_was_typed():
    async with roster("add goblin") as (app, pilot):
        await pilot.press("right", "e", "right", "y", "down", "down", "9", "pagedown", "x", "tab", "enter")
        assert "str should be a whole number" in app.text
        assert app.lines == ["add goblin"]
        await pilot.press("1", "4", "enter")
        assert app.lines[1:] == ["set Goblin name=Gobliny max_hp=9 str=14 hp=9"]
        assert "Edit Goblin" not in app.text


@piloted
async def test_a_habit_is_set_by_mouse():
    async with roster("pc Ana", rules="block-and-dodge") as (app, pilot):
        for words in ("Ana", "Edit  w", "Features", "Use Dodge", "Save"):
            await click_on(pilot, words)
        assert app.creatures["Ana"].label.habits == {"dodge": "always"}


@piloted
async def test_gear_is_picked_described_renamed_and_put_away():
    async with roster("pc Ana dex=14") as (app, pilot):
        await pilot.press("right", "w", "a")
        await enter(pilot, "chain mail", "enter", "w")
        await enter(pilot, "dagger", "enter", "down", "enter")
        assert app.creatures["Ana"].readout.ac == 16
        await click_on(pilot, "Finesse")
        await pilot.press("enter")
        assert "Dagger always has finesse" in app.text
        await pilot.press("home")
        await enter(pilot, "Fang +1", "tab", "tab", "tab", "1", "enter")
        (fang,) = app.creatures["Ana"].sheet.weapons
        assert (fang.name, fang.bonus, fang.range, set(fang.properties)) == (
            "Fang +1",
            1,
            20,
            {"light", "thrown"},
        )
        await pilot.press("end", "delete", "delete")
        assert (app.creatures["Ana"].sheet.weapons, app.creatures["Ana"].readout.ac) == ((), 12)


@piloted
async def test_tab_goes_through_the_fields_and_on_into_other_sections():
    async with roster("add goblin") as (app, pilot):
        await pilot.press("right", "e", "tab", "3", "pagedown", "shift+tab", "tab", "tab", "9", "enter")
        assert app.lines[1:] == ["set Goblin hp=3 dex=9"]
