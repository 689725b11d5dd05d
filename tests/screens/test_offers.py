"""Features that are offered, in the real app."""

import pytest

from saves.home import data_folder
from tests.gm import at_the_table
from tests.screens.stage import piloted

CONTENT = """
[features.brace]
triggers = [{ at = "about-to-take-damage", choice = true, do = [{ share = "half" }] }]
[features.deflect]
triggers = [{ at = "about-to-take-damage", choice = true, do = [{ reduce = "3" }] }]
[features.flare]
triggers = [{ at = "hit", choice = true, cost = "slot", do = [{ damage = "10 * slot", type = "fire" }] }]
"""


@pytest.fixture(autouse=True)
def content():
    (data_folder() / "content").mkdir(parents=True, exist_ok=True)
    (data_folder() / "content" / "mine.toml").write_text(CONTENT)


def fight(feats):
    return at_the_table(f"pc Ana hp=99 ac=10 slots=2,2 feats={feats} init=9", "add ogre init=1", "start")


@piloted
async def test_several_offers_are_one_prompt_with_a_key_and_numbers_for_each():
    async with fight("brace,deflect") as gm:
        await gm.enter("Ogre: attack Ana / 15 / 8 8")
        assert "1 Brace: 20 → 10" in gm.text and "2 Deflect: 20 → 17" in gm.text
        await gm.click("Deflect: 20")
        assert (gm.prompt, gm["Ana"]["hp"]) == (None, 82)


@pytest.mark.parametrize(("key", "hp"), [("+", 79), ("-", 59)])
@piloted
async def test_one_key_at_an_offer_answers_it_and_makes_that_the_habit(key, hp):
    async with fight("brace") as gm:
        await gm.enter("Ogre: attack Ana / 15 / 8 8")
        assert "20 → 10" in gm.text
        await gm.press(key)
        await gm.enter("Ogre: attack Ana / 15 / 8 8")
        assert (gm.prompt, gm["Ana"]["hp"]) == (None, hp)


@piloted
async def test_a_digit_takes_an_offer_with_a_slot_of_that_level():
    async with fight("flare") as gm:
        await gm.enter("attack Ogre +5 1 / 15")
        await gm.press("2")
        assert (gm.prompt, gm["Ogre"]["hp"], gm["Ana"]["counters"]["slot-2"]) == (None, 38, 1)


@piloted
async def test_an_offer_has_its_features_name_and_says_whose_roll_it_is():
    party = ("pc Bo class=paladin:7 cha=16 hp=60", "pc Dee class=bard:7 cha=16 hp=40")
    async with at_the_table(*party, "Dee: use bardic Bo") as gm:
        await gm.enter("save Bo dex 15 / =14")
        assert "Bo: use Bardic Inspiration? 14 against DC 15" in gm.text
        await gm.press("n")
        await gm.enter("save Dee dex 15 / =13")
        assert "Dee's 13 against DC 15" in gm.text


@pytest.mark.parametrize("screen", ["f3", "f5", "ctrl+r"])
@pytest.mark.parametrize("line", ["note hm", "Yara 3", "Nyx: dash"])
@piloted
async def test_a_command_that_begins_with_an_answers_key_leaves_the_offer_open(line, screen):
    async with fight("brace") as gm:
        await gm.enter("pc Yara init=3", "pc Nyx init=2", "Ogre: attack Ana / 15 / 8 8")
        await gm.press(screen)
        await gm.enter(line)
        assert (gm.prompt.offers[0].name, gm["Ana"]["hp"], gm.state["active"]) == ("brace", 99, "Ana")
        assert gm.app.fight.encounter.history.head.command.line == line


@pytest.mark.parametrize("screen", ["f3", "f5", "ctrl+r"])
@pytest.mark.parametrize("keys", [["ctrl+n"], [*"next", "enter"]])
@piloted
async def test_the_next_turn_declines_an_offer_and_is_taken(keys, screen):
    async with fight("brace") as gm:
        await gm.enter("Ogre: attack Ana / 15 / 8 8")
        await gm.press(screen, *keys)
        assert (gm.prompt, gm["Ana"]["hp"], gm.state["active"]) == (None, 79, "Ogre")


@pytest.mark.parametrize(
    ("typed", "hp", "active"),
    [("yes", 89, "Ana"), ("no", 79, "Ana"), ("nnext", 79, "Ogre"), ("yo 3", 89, "Ana")],
)
@piloted
async def test_an_answer_stands_if_it_is_spelt_out_or_a_command_follows_it(typed, hp, active):
    async with fight("brace") as gm:
        await gm.enter("Ogre: attack Ana / 15 / 8 8", typed)
        assert (gm.prompt, gm["Ana"]["hp"], gm.state["active"], gm.app.screen.bar.text) == (
            None,
            hp,
            active,
            "",
        )
        assert gm["Ogre"]["hp"] == (56 if "3" in typed else 59)


@piloted
async def test_a_command_typed_at_a_verdict_is_no_verdict():
    async with at_the_table("pc Ana init=9", "add ogre init=1", "start", "Ogre: attack Ana / 15") as gm:
        asked = gm.prompt
        await gm.enter("heal Ogre 3")
        assert asked.kind == "verdict" and gm.prompt == asked


@piloted
async def test_the_board_has_its_keys_back_after_an_answer_that_is_spelt_out():
    async with fight("brace") as gm:
        await gm.enter("Ogre: attack Ana / 15 / 8 8")
        await gm.press("f5", *"no\n", "t")
        assert (gm.app.screen.tool.NAME, gm.app.screen.bar.text) == ("Terrain", "")


@piloted
async def test_a_total_typed_after_declining_with_one_key_answers_the_next_die():
    fight = ("pc Vex class=rogue:3 hp=20 ac=15 dex=16 init=9", "arm Vex rapier", "add ogre init=1", "start")
    async with at_the_table(*fight) as gm:
        await gm.enter("attack ogre adv", "=20")
        assert "use Sneak Attack?" in gm.text
        await gm.press("n")
        await gm.enter("=9")
        assert gm["Ogre"]["hp"] == 50


@piloted
async def test_healing_typed_after_declining_with_one_key_leaves_the_offer_declined():
    fight = ("pc Vex class=rogue:3 hp=20 ac=15 dex=16 init=9", "arm Vex rapier", "add ogre init=1", "start")
    async with at_the_table(*fight) as gm:
        await gm.enter("attack ogre adv", "=20")
        await gm.press("n")
        await gm.type("+7")
        assert "use Sneak Attack?" not in gm.text
