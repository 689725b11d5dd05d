from tests.screens.roster.desk import enter, roster
from tests.screens.stage import click_on, piloted


@piloted
async def test_a_fight_is_built_and_started_by_keys_alone():
    async with roster() as (app, pilot):
        assert "Three steps" in app.text
        await pilot.press("ctrl+t", "A", "down", "3", "enter", "B", "enter", "enter")
        await enter(pilot, "4 gobiln")
        assert "Scimitar" in app.text
        await pilot.press("enter")
        assert app.lines == ["pc A level=3", "pc B level=3", "add 4 Goblin"]
        assert "Hard  200 XP" in app.text
        await pilot.press("ctrl+n", "enter", "enter")
        await pilot.pause()
        assert (app.fight.state.phase, app.screen.TAB) == ("combat", "initiative")


@piloted
async def test_a_fight_is_built_and_started_by_mouse_alone():
    async with roster(size=(120, 40)) as (app, pilot):
        for words in ("Characters", "  Add  ", "Done", "Type ‹", "celestial", "Deva", "+  Enter", "‹average"):
            await click_on(pilot, words)
        for words in ("‹seen", "‹foes", "Enter Add", "Start fight", "Roll the rest"):
            await click_on(pilot, words)
        assert app.lines[:2] == ['pc "Player 1"', "add 2 Deva hp=roll side=party hidden"]
        assert app.fight.state.phase == "combat"


@piloted
async def test_a_creature_is_hidden_moved_to_another_side_removed_and_brought_back():
    async with roster("pc Ana", "add 2 wolf") as (app, pilot):
        await pilot.press("right", "h", "s")
        assert (app.creatures["Wolf 2"].label.hidden, app.creatures["Wolf 2"].label.side) == (True, "party")
        assert "Party (2)" in app.text
        assert "⊘" in app.text
        await pilot.press("down", "delete")
        assert list(app.creatures) == ["Ana", "Wolf 2"]
        await pilot.press("ctrl+z", "left", *"imp", "enter")
        assert list(app.creatures) == ["Ana", "Wolf 1", "Wolf 2", "Imp"]


@piloted
async def test_a_click_selects_the_row_under_it_though_the_list_then_grows():
    async with roster("add 9 rat") as (app, pilot):
        await click_on(pilot, "Rat 7")
        await click_on(pilot, "Hide")
        assert app.lines[-1] == 'set "Rat 7" hidden=yes'


@piloted
async def test_awkward_names_are_added_edited_and_saved_as_a_party():
    names = ["[/]", "竜 Zoë", 'Al, "the" Bold', "hidden", "12", "a=b / c"]
    async with roster() as (app, pilot):
        await pilot.press("ctrl+t")
        for name in (*names, "E\x1b[2Jsc"):
            await enter(pilot, name, "enter")
        await pilot.press("escape", "right", "home")
        assert list(app.creatures) == [*names, "E[2Jsc"]
        await pilot.press(*["h", "down"] * 7, "f7", "s")
        await enter(pilot, "[b]Us - 2", "enter")
        assert {(c.label.hidden, c.label.party) for c in app.creatures.values()} == {(True, "[b]Us - 2")}
        assert "\x1b" not in app.text


@piloted
async def test_a_blank_is_blank_even_if_its_name_begins_a_monsters():
    async with roster() as (app, pilot):
        await enter(pilot, "Tarr\x1b", "down", "enter")
        assert app.creatures["Tarr"].health.hp is None


@piloted
async def test_the_ruleset_is_picked_from_the_list_or_from_a_file(tmp_path):
    house = tmp_path / "my rules.toml"
    house.write_text('extends = "guardian"\n')
    async with roster() as (app, pilot):
        await pilot.press("f8")
        await enter(pilot, "bg3", "enter")
        assert app.fight.state.rules_name == "bg3"
        await pilot.press("f8")
        await enter(pilot, "a file", "enter")
        await enter(pilot, str(house), "enter")
        assert app.fight.state.rules_name == "my rules"


@piloted
async def test_a_shield_is_found_under_armour_too():
    async with roster("pc Ana ac=14") as (app, pilot):
        await pilot.press("right", "w", "a")
        await enter(pilot, "shield", "enter")
        assert app.lines[-1] == "arm Ana Shield"
        assert "+2 AC" in app.text.replace("\xa0", " ")


@piloted
async def test_a_pc_line_in_the_search_adds_that_character():
    async with roster() as (app, pilot):
        await enter(pilot, "pc Vex class=rogue:7 hp=45\x1b", "enter")
        assert (app.creatures["Vex"].sheet.player, app.creatures["Vex"].health.hp) == (True, 45)


@piloted
async def test_the_search_takes_a_line_that_equips_or_edits_someone_in_the_fight():
    async with roster("pc Kara hp=44 ac=16") as (app, pilot):
        await enter(pilot, "arm Kara shield")
        assert "The command arm Kara" in app.text
        await pilot.press("enter")
        await enter(pilot, "set kara hp=30", "enter")
        await enter(pilot, "Arm of Zzyx", "enter")
        assert app.lines[1:] == ["arm Kara shield", "set kara hp=30", 'add "Arm of Zzyx" blank']
        assert app.creatures["Kara"].health.hp == 30


@piloted
async def test_an_add_line_in_the_search_adds_the_monster_and_no_blank():
    async with roster() as (app, pilot):
        await enter(pilot, "add 2 orc", "enter")
        await enter(pilot, "add troll hp=50", "enter")
        assert list(app.creatures) == ["Orc 1", "Orc 2", "Troll"]
        assert app.creatures["Troll"].health.hp == 50
