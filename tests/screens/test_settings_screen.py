from saves.settings import Settings, load_settings, save_settings
from screens.settings import SettingsScreen
from tests.gm import at_the_table
from tests.screens.stage import Stage, click_on, piloted


@piloted
async def test_the_theme_the_dice_and_the_rules_are_remembered():
    async with Stage(SettingsScreen).run_test() as pilot:
        await pilot.press("enter", "down", "enter")
        assert pilot.app.theme == "roundkeeper-light"
        await pilot.press(*["down", "enter"] * 4)
    assert load_settings() == Settings("roundkeeper-light", "all", {}, "bg3")


@piloted
async def test_a_key_is_moved_unless_it_is_taken_and_can_be_reset():
    async with Stage(SettingsScreen).run_test() as pilot:
        await click_on(pilot, "Roster")
        await pilot.press("ctrl+q")
        assert "^Q is already Quit" in pilot.app.text
        await pilot.press("f11")
        assert load_settings().keys == {"roster": "f11"}
        await pilot.press("f2", "f11")
        assert pilot.app.calls == [("show", "roster")]
        await click_on(pilot, "Reset all keys")
        await pilot.press("enter", "f2")
        assert load_settings().keys == {} and len(pilot.app.calls) == 2


@piloted
async def test_cancelling_leaves_the_keys_working():
    async with Stage(SettingsScreen).run_test() as pilot:
        await click_on(pilot, "Roster")
        await pilot.press("escape", "f2")
        assert pilot.app.calls == [("show", "roster")]


@piloted
async def test_a_setting_that_cannot_be_saved_says_so_and_holds_for_now(home):
    home.write_text("a file where the folder should be")
    async with Stage(SettingsScreen).run_test() as pilot:
        await pilot.press("down", "enter", "down", "enter")
        assert pilot.app.settings.ask == "all"
        assert "save the settings" in pilot.app.toasts[0]


@piloted
async def test_the_keys_of_single_screens_move_too_and_are_shown_where_they_went():
    save_settings(Settings(keys={"characters": "f10", "roll_the_rest": "f12"}))
    async with at_the_table("add goblin") as gm:
        await gm.press("f2")
        assert "F10 Characters" in gm.text
        await gm.press("f10", *"Ana\n", "escape", "ctrl+n")
        assert "F12 Roll the rest" in gm.text
        await gm.press("f12")
        await gm.enter("Ana: attack Goblin +5 1d8")
        await gm.press("f12")
        assert (gm.state["phase"], gm.prompt) == ("combat", None)


@piloted
async def test_final_totals_are_chosen_once_and_reach_the_fight():
    async with Stage(SettingsScreen).run_test() as pilot:
        await click_on(pilot, "Players call")
        await pilot.press("down", "down")
        await pilot.press("enter")
        assert "Final totals" in pilot.app.text
    cleric = "pc Odo class=cleric subclass=life level=5 wis=16 hp=40 init=20"
    async with at_the_table(cleric, "add ogre init=5", "start", "Odo 20") as gm:
        await gm.enter("healing word Odo 9")
        assert gm["Odo"]["hp"] == 29
