"""What a small screen must still show."""

from tests.gm import at_the_table
from tests.screens.stage import piloted


@piloted
async def test_a_missing_subclass_shows_in_the_log_and_in_help():
    async with at_the_table("pc Lute class=bard:7 init=9", "start", size=(120, 40)) as gm:
        assert "set Lute subclass=NAME, from lore" in gm.text
        await gm.enter("help cutting words")
        assert "subclass=lore, at bard level 3" in gm.text


@piloted
async def test_a_row_with_no_room_keeps_the_mark_of_concentration():
    crowd = [f"pc Hero{letter} hp=9 init=1" for letter in "abcdefghijkl"]
    druid = (
        "pc Fern hp=50 init=9",
        "start",
        "conc Fern Moonbeam",
        "cond Fern frightened",
        "cond Fern poisoned",
    )
    async with at_the_table(*crowd, *druid) as gm:
        assert "◆" in next(line for line in gm.text.splitlines() if "▶" in line and "50/50" in line)[:45]


FIREBALL = (
    "pc Mira class=wizard:9 int=18 hp=50 init=20",
    "add 4 kobold init=3",
    "add ogre init=2",
    "start",
    "cast misty step",
    "cast fireball kobolds,ogre 30 / 1 / 1 / 1 / 1 / 1",
)


@piloted
async def test_an_entry_taller_than_the_log_keeps_its_results_and_its_warnings_in_view():
    async with at_the_table(*FIREBALL) as gm:
        assert all(
            each in gm.text
            for each in ("Mira casts Fireball", "0 of 5 saved", "Kobold ×4 dead", "−30", "! Beside a bonus")
        )
        await gm.press(">")
        assert "Mira casts Fireball" not in gm.text and "Ogre takes 30 fire" in gm.text
        await gm.press(">")
        assert "Mira casts Fireball" in gm.text


@piloted
async def test_the_last_entrys_reminder_keeps_its_instruction():
    paladin = ("pc Ana class=paladin:6 str=16 cha=16 init=20", "arm Ana longsword", "add shadow hp=90 init=1")
    async with at_the_table(*paladin, "start", "hit shadow 22 19 smite") as gm:
        assert "N radiant" in gm.text
        await gm.enter("note later")
        assert "N radiant" not in gm.text and "> more" in gm.text


@piloted
async def test_a_lone_attack_keeps_its_rolls_in_view_before_what_followed_from_them():
    duel = ("pc Kara hp=60 ac=16 dex=14 init=1", "add veteran init=10", "start")
    async with at_the_table(*duel, "a Kara longsword dodge / 9 / 2 / 6", rules="block-and-dodge") as gm:
        assert all(each in gm.text for each in ("> more", "vs a Dodge: hit", "Kara's dodge", "−9", "prone"))


@piloted
async def test_a_tall_entry_is_headed_by_its_action_and_not_by_a_score_that_it_asked_for():
    lines = ("pc Odo class=cleric:7 hp=50 init=1", "add 4 ogre init=3", "add mage init=9", "start")
    async with at_the_table(*lines, "cast cone of cold Odo,ogres 30 / 9", "14") as gm:
        [head] = [line for line in gm.text.splitlines() if "#5" in line]
        assert "Mage casts Cone of Cold" in head
