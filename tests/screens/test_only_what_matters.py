"""The screens show what is true and of use, and leave out the rest."""

from screens.live import WHICH_EDITION
from screens.textual_internals import toasts
from tests.gm import at_the_table
from tests.screens.stage import piloted

PALADIN = "pc Ana class=paladin:7 hp=60 ac=18 str=16 cha=16 init=20"
OGRE = "add ogre init=5"


@piloted
async def test_a_turn_passed_with_one_side_left_offers_the_end():
    async with at_the_table("pc Ana hp=9 init=20", "pc Bo hp=9 init=9", OGRE, "start") as gm:
        await gm.press("ctrl+n")
        assert "to end" not in gm.text
        await gm.enter("ogre 99")
        await gm.press("ctrl+n")
        assert "Only one side is left" in gm.text and gm.state["active"] == "Ana"
        await gm.press("!")
        assert gm.app.fight.state.phase == "ended"


@piloted
async def test_a_paladins_own_aura_is_no_tag_and_is_entered_from_a_fold():
    async with at_the_table(PALADIN, OGRE, "start", size=(120, 40)) as gm:
        row = next(line for line in gm.text.splitlines() if "▶" in line and "60/60" in line)
        assert "aura" not in row[:60] and "in aura" not in gm.text.splitlines()[3][:60]
        await gm.press("ctrl+r")
        assert "Enter an area" not in gm.text
        await gm.type("enter an")
        assert "Enter an area" in gm.text


@piloted
async def test_the_rules_search_finds_a_monsters_stat_block():
    async with at_the_table(PALADIN) as gm:
        await gm.press("f6", *"vampire sp")
        assert "Vampire Spawn" in gm.text and "AC 15  HP 82" in gm.text
        await gm.press("escape", *"prone")
        assert "AC 15" not in gm.text and "─ Prone ─" in gm.text


@piloted
async def test_an_offer_on_a_critical_hit_names_the_dice_that_will_be_asked_for():
    async with at_the_table(PALADIN, "arm Ana longsword", OGRE, "start") as gm:
        await gm.enter("attack ogre", "20")
        assert "4d8 radiant" in gm.prompt.title
        await gm.press("escape")
        await gm.enter("attack ogre", "15")
        assert "2d8 radiant" in gm.prompt.title


@piloted
async def test_no_chance_is_given_against_a_dc_that_nobody_gave():
    async with at_the_table("pc Ana init=20", OGRE, "start") as gm:
        await gm.type("cast fireball ogre")
        assert "to succeed" not in gm.text and "spell save DC will be asked for" in gm.text
        await gm.type(" dc=15")
        assert "25% to succeed" in gm.text


@piloted
async def test_ending_a_condition_opens_on_one_who_has_one_to_end():
    async with at_the_table(PALADIN, OGRE, "start", "cond ogre prone") as gm:
        await gm.press("ctrl+r", *"end a cond")
        assert "uncond Ogre prone" in gm.text


@piloted
async def test_a_class_with_no_spells_is_not_shown_a_late_shield():
    lines = ("pc Ana class=fighter:3 hp=30 ac=15 init=1", OGRE, "start", "attack Ana / 10 / 4 4")
    async with at_the_table(*lines, size=(120, 40)) as gm:
        await gm.press("ctrl+r", *"change", "enter")
        assert "Change it" in gm.text and "Use Shield" not in gm.text


@piloted
async def test_the_offer_of_a_dodge_has_its_roll_and_the_chances():
    lines = ("pc Ana hp=30 ac=11 dex=18 init=1", OGRE, "start")
    async with at_the_table(*lines, rules="block-and-dodge") as gm:
        await gm.enter("odds attack Ana dodge")
        dodging = gm.text.partition("% to hit")[0][-2:]
        await gm.press("escape")
        await gm.enter("attack Ana")
        assert f"d20+4, {dodging}% to be hit, 80% without" in gm.prompt.title


@piloted
async def test_hit_dice_of_which_nothing_is_known_are_left_out_of_the_aftermath():
    async with at_the_table("pc Ana init=20", OGRE, "start") as gm:
        await gm.enter("end")
        assert "Short rest" in gm.text and "Hit Dice ?" not in gm.text


@piloted
async def test_word_of_a_cancelled_action_does_not_come_back():
    async with at_the_table(PALADIN, "arm Ana longsword", OGRE, "start") as gm:
        await gm.press("ctrl+r", "enter", "enter", "enter")
        assert gm.prompt
        await gm.press("escape", *"give your")
        assert "Give your own" in gm.text and "Cancelled" not in gm.text


@piloted
async def test_the_question_of_the_edition_makes_way_for_a_form():
    async with at_the_table() as gm:
        await gm.press("f2")
        gm.app.notify(WHICH_EDITION, timeout=20)
        await gm.press("down")
        assert toasts(gm.app)
        await gm.press("ctrl+t")
        assert "Add by name" in gm.text and not toasts(gm.app)


@piloted
async def test_an_items_form_leads_with_its_own_properties_and_armour_has_no_weapons():
    async with at_the_table(PALADIN, "wear Ana plate", "arm Ana longsword") as gm:
        await gm.press("f2", "right", "w", "enter")
        assert "[x] Noisy" in gm.text and "Finesse" not in gm.text
        await gm.press("escape", "down", "enter")
        assert "[x] Versatile" in gm.text
        await gm.press("escape", "a")
        assert "base AC 10 + Dex + Wis" in gm.text and "base AC 13 + Dex (up to 2), medium" in gm.text


@piloted
async def test_help_sets_a_command_apart_from_the_words_around_it():
    async with at_the_table(PALADIN, size=(120, 40)) as gm:
        await gm.enter("help amend")
        assert '"instead LINE"' in gm.text


@piloted
async def test_a_reminder_does_not_hide_that_the_fight_is_won():
    evoker = "pc Ana class=wizard subclass=evoker level=10 int=20 hp=50 init=20"
    async with at_the_table(evoker, "add ogre hp=20 init=5", "start", size=(80, 24)) as gm:
        await gm.enter("magic missile ogre 9")
        assert "Press ! to amend" in gm.text and "one side" not in gm.text
        await gm.enter("magic missile ogre 9")
        assert "Press ! to amend" in gm.text and "Only one side is left" in gm.text
