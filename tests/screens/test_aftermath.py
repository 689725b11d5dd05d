from engine.record.sheet import Sheet
from saves import library
from screens.textual_internals import toasts
from tests.gm import at_the_table
from tests.saves.evening import crew, play
from tests.screens.stage import piloted

PARTY = ("pc Ana hp=40 con=14 level=4 hit_die=10 init=20", "pc Bo hp=30 level=2 hit_die=8 slots=3 init=15")
WON = (*PARTY, "add ogre init=1", "start", "Ana 30", "Bo 25", "spend Bo slot-1", "ogre 59")


def hp(gm):
    return gm["Ana"]["hp"], gm["Bo"]["hp"]


@piloted
async def test_a_fight_ends_on_its_xp_and_what_is_left_which_can_be_called_back():
    async with at_the_table(*WON) as gm:
        await gm.enter("end")
        assert all(text in gm.text for text in ("450 XP, 225 each", "10/40", "4/4 d10+2", "Slots 1:2/3"))
        await gm.press("escape")
        assert "225 each" not in gm.text
        await gm.press("ctrl+n")
        assert "225 each" in gm.text
        await gm.press("ctrl+z")
        assert gm.state["phase"] == "combat" and gm.app.screen.TAB == "initiative"


@piloted
async def test_commands_typed_straight_after_end_are_carried_out():
    async with at_the_table(*WON) as gm:
        await gm.enter("end", "rest long", "start", "Ana 1")
        assert hp(gm) == (39, 30) and gm.app.screen.TAB == "initiative"


@piloted
async def test_each_character_decides_after_each_hit_die():
    async with at_the_table(*WON) as gm:
        await gm.enter("end", "", "10", "3")
        assert hp(gm) == (27, 5)
        await gm.press("down", "enter")
        assert gm.prompt.sides == (8,)
        await gm.enter("4", "=2")
        assert hp(gm) == (27, 11) and "Ana spends a Hit Die  Enter" in gm.text
        await gm.press("ctrl+z", "escape")
        assert hp(gm) == (27, 9) and "Go on with the short rest" in gm.text


@piloted
async def test_enter_wastes_no_die_and_a_number_outside_a_rest_hurts_nobody():
    async with at_the_table(*WON, "Bo +25", "Ana +29") as gm:
        await gm.enter("end", "", "5", "", "5")
        assert hp(gm) == (40, 30) and gm["Ana"]["counters"]["hit-dice"] == 3


@piloted
async def test_the_next_prepared_fight_and_a_new_one_have_the_party_as_it_stands():
    library.add_party("Crew", [Sheet("Ana", player=True, hp=30)])

    def two_fights(app):
        for name in ("Tower", "Gate"):
            app.new_fight(name, "bg3")
            for line in ("join crew", "init Ana 9", "add orc init=1"):
                app.fight.submit(line)

    async with at_the_table(opening=two_fights) as gm:
        await gm.press("f3")
        await gm.enter("start", "Ana 12", "end")
        await gm.click("New fight with Crew")
        await gm.enter("Cellar")
        assert (gm.app.fight.name, gm.app.fight.state.rules_name, gm["Ana"]["hp"]) == ("Cellar", "bg3", 18)
        gm.app.play("Gate")
        await gm.press("ctrl+n")
        await gm.click("Next fight: Tower")
        assert gm.app.fight.name == "Tower"


@piloted
async def test_a_party_with_no_name_is_saved_before_it_fights_on():
    async with at_the_table(*WON) as gm:
        await gm.enter("end")
        await gm.click("Save the party")
        await gm.enter("Crew")
        await gm.press("escape")
        assert "New fight with Crew" in gm.text


@piloted
async def test_reinforcements_are_made_on_the_roster_and_wait_in_the_order():
    async with at_the_table(*PARTY) as gm:
        await gm.press("f2")
        await gm.click("Round ‹now›")
        await gm.enter("3", "2 orc")
        assert [gm[name]["arrives"] for name in ("Orc 1", "Orc 2")] == [3, 3]
        await gm.press("right", "right", "r", *"4\n", "f3")
        assert "round 3" in gm.text and "round 4" in gm.text


@piloted
async def test_ticking_the_foes_leaves_out_those_still_to_arrive():
    async with at_the_table(*PARTY, "add orc round=2 init=9", "add ogre init=1", "start") as gm:
        await gm.press("ctrl+r", *"damage\n", "home", "space")
        assert gm.app.screen.bar.text.split() == ["damage", "Ogre"]
        assert "round 2" in gm.text


@piloted
async def test_what_was_said_of_a_merge_goes_when_the_end_is_undone():
    crew()
    async with at_the_table("join crew", "add rat", "init Ana 3 Bo 2 Rat 1", "start", "Ana 4") as gm:
        play("Other", "join crew", "Ana 5")
        await gm.enter("end")
        assert "takes both changes" in toasts(gm.app)[0].message
        await gm.press("ctrl+z")
        assert toasts(gm.app) == []


@piloted
async def test_in_a_rest_a_name_and_numbers_are_hit_dice_and_never_damage():
    async with at_the_table(*WON) as gm:
        await gm.enter("end", "", "b 7", "3 4")
        assert hp(gm) == (10 + 5 + 6, 12)
        assert (gm["Ana"]["counters"]["hit-dice"], gm["Bo"]["counters"]["hit-dice"]) == (2, 1)
        await gm.enter("damage Bo 2", "Bo +1")
        assert hp(gm) == (21, 11)


@piloted
async def test_one_total_may_stand_for_several_hit_dice():
    async with at_the_table(*WON) as gm:
        await gm.enter("end", "", "2 dice =15")
        assert (gm["Ana"]["hp"], gm["Ana"]["counters"]["hit-dice"]) == (25, 2)


@piloted
async def test_a_party_with_many_counters_is_all_in_view():
    casters = [
        f"pc {name} class=wizard:9,cleric:4,fighter:3 hp=50" for name in ("Al", "Bea", "Cy", "Di", "Ed")
    ]
    lines = (*casters, "add rat", "init Al 6 Bea 5 Cy 4 Di 3 Ed 2 Rat 1", "start", "spend Al slot-2", "Ed 50")
    async with at_the_table(*lines) as gm:
        await gm.enter("end")
        assert " 0/50" in gm.text and "Slots 2:2/3" in gm.text


@piloted
async def test_a_fight_prepared_with_foes_alone_is_offered_and_the_party_joins_it():
    library.add_party("Crew", [Sheet("Ana", player=True, hp=30)])

    def two_fights(app):
        for name, lines in (
            ("Ogres", ["add 2 ogre"]),
            ("Gate", ["join crew", "init Ana 9", "add orc init=1"]),
        ):
            app.new_fight(name, "5e")
            for line in lines:
                app.fight.submit(line)

    async with at_the_table(opening=two_fights) as gm:
        await gm.press("f3")
        await gm.enter("start", "Ana 12", "end")
        await gm.click("Next fight: Ogres")
        assert (gm.app.fight.name, gm["Ana"]["hp"], gm["Ogre 2"]["hp"]) == ("Ogres", 18, 59)


@piloted
async def test_the_recap_is_exported_from_the_end_of_the_fight(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with at_the_table(*WON) as gm:
        await gm.enter("end")
        await gm.click("Export the recap")
        await gm.press("enter")
        assert "Ogre" in (tmp_path / "test.html").read_text()


@piloted
async def test_where_players_call_totals_a_rest_says_that_con_is_in_the_number():
    async with at_the_table(*WON) as gm:
        gm.app.settings.totals = gm.app.fight.encounter.totals = True
        await gm.enter("end", "", "7")
        assert "Ana's total, with Con" in gm.text and hp(gm) == (17, 5)


@piloted
async def test_a_name_and_a_number_is_a_hit_die_while_another_waits_on_a_roll():
    bard = "pc Lark class=bard level=6 hp=40 con=10 cha=18 init=10"
    async with at_the_table(bard, "add orc init=1", "start", "Lark 30", "orc 15") as gm:
        await gm.enter("end", "rest short", "lark 5")
        assert "Song of Rest" in gm.prompt.title
        await gm.enter("lark 6", "3")
        assert (gm.prompt, gm["Lark"]["hp"]) == (None, 24)


@piloted
async def test_a_fight_of_foes_alone_is_offered_to_a_party_with_no_name_which_is_saved_first():
    def two_fights(app):
        for name, lines in (("Ogres", ["add 2 ogre"]), ("Gate", WON)):
            app.new_fight(name, "5e")
            for line in lines:
                app.fight.submit(line)

    async with at_the_table(opening=two_fights) as gm:
        await gm.press("f3")
        await gm.enter("end")
        await gm.click("Next fight: Ogres  save party first")
        await gm.enter("Crew")
        await gm.press("escape")
        await gm.click("Next fight: Ogres")
        assert (gm.app.fight.name, gm["Ana"]["hp"]) == ("Ogres", 10)
