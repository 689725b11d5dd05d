"""The resolution screen, in the real app."""

import pytest

from engine.language import matching
from engine.play.preview import preview
from engine.record.events import Rolled
from saves.home import data_folder
from saves.playing import Fight
from screens.resolution.menu_item import Fold
from screens.resolution.own_items import signature_items
from screens.resolution.repertoire import repertoire
from screens.resolution.spell_items import spell_item
from screens.resolution.verdict import headline
from tests.gm import at_the_table
from tests.screens.stage import piloted
from tests.table import RULESETS, Table

FIGHT = ("pc Ana hp=30 ac=15 str=16 init=20", "arm Ana longsword", "add 3 ogre init=10", "start")


@piloted
async def test_an_attack_by_keys_shows_its_command_and_takes_typed_and_rolled_dice():
    async with at_the_table(*FIGHT) as gm:
        await gm.press("ctrl+r", "enter", "down", "enter")
        assert 'attack "Ogre 2" Longsword' in gm.text
        assert "75% to hit" in gm.text
        await gm.type("\n15\n\n")
        assert 59 - 11 <= gm["Ogre 2"]["hp"] <= 59 - 4
        await gm.press("enter")
        assert gm.app.screen.TAB == "initiative"


@piloted
async def test_each_source_of_advantage_is_listed_and_can_be_switched_by_mouse():
    async with at_the_table(*FIGHT, "cond o1 prone", size=(120, 40)) as gm:
        await gm.press("ctrl+r")
        assert "94% to hit" in gm.text
        await gm.click("Target prone")
        assert "ignore=target-prone" in gm.text
        await gm.click("▸ Resolve")
        assert gm.prompt.sides == (20,)
        await gm.click("crit")
        assert gm.prompt.formula == "2d8+3"


@piloted
async def test_a_save_on_many_targets_and_one_result_overruled():
    async with at_the_table(*FIGHT) as gm:
        await gm.press("ctrl+r", *"saving", "enter", *"foes", "enter")
        await gm.press("down", *"15", "down", *"20", "down", *"fire", "end", "up", "space", "enter")
        await gm.enter("2", "19", "2")
        assert [gm[f"Ogre {n}"]["hp"] for n in (1, 2, 3)] == [39, 49, 39]
        await gm.press("down", "down", "down", *"q")
        assert [gm[f"Ogre {n}"]["hp"] for n in (1, 2, 3)] == [39, 49, 54]
        await gm.press("ctrl+z")
        assert gm["Ogre 3"]["hp"] == 39


@piloted
async def test_a_click_on_an_old_line_of_the_log_corrects_it():
    async with at_the_table(*FIGHT, "attack o1 / 6 / 4", "next", "o2 3", size=(120, 40)) as gm:
        await gm.click("Ana attacks")
        await gm.click("Cover")
        assert (gm["Ogre 1"]["hp"], gm["Ogre 2"]["hp"], gm.state["active"]) == (59, 56, "Ogre 1")


@piloted
async def test_a_late_shield_needs_no_command():
    async with at_the_table(*FIGHT, "next", "attack Ana / 10 / 4 4", size=(120, 40)) as gm:
        assert gm["Ana"]["hp"] == 18
        await gm.press("ctrl+r", *"change", "enter")
        await gm.click("Use Shield")
        assert (gm["Ana"]["hp"], gm["Ana"]["ac"]) == (30, 20)


@piloted
async def test_the_actions_are_the_rulesets_own_in_its_words_and_units():
    async with at_the_table(*FIGHT, rules="block-and-dodge", size=(200, 90)) as gm:
        await gm.press("ctrl+r")
        await gm.click("Common actions")
        assert all(words in gm.text for words in ("Full Defense", "Shift", "6 yd left"))
        assert "Disengage" not in gm.text
        await gm.press("f3", *"rules guardian\n", "ctrl+r")
        assert "Cast a Signal" in gm.text


TYPED = {
    "damage": "7",
    "amount": "3",
    "dc": "12",
    "far": "10",
    "name": "cursed",
    "total": "15",
    "spell": "Bless",
}
TYPED |= {"item": "Ring", "text": "hello", "trigger": "when it moves"}


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("actor", ["Ana", "Lich", "Adult Red Dragon"])
def test_everything_on_the_list_makes_a_command_that_is_accepted(rules, actor):
    table = Table(
        "pc Ana hp=30 ac=15 init=20",
        "arm Ana dagger",
        "arm Ana handaxe",
        "pc Bo hp=9 init=2",
        "add lich init=3",
        'add "adult red dragon" init=4',
        "add ogre init=1",
        "start",
        "arm Ogre club",
        "attune Ogre Ring",
        "conc Ogre Hex",
        "cond Ogre blinded",
        rules=rules,
    )
    fight, state = Fight("Test", table.encounter), table.encounter.state
    creature = next(each for each in state.fighters if each.name == actor)
    rows = repertoire(fight, creature)
    items = [item for row in rows for item in (row.items if isinstance(row, Fold) else [row])]
    refused = {}
    for item in items:
        for field in item.fields:
            if not field.value and field.kind == "text":
                field.value = TYPED.get(field.key, "5" if field is item.lacks else "")
            elif field is item.lacks:
                field.value = field.choices[1]
            elif item.label == "Stow":
                field.value = "Club"
        if item.opens:
            continue
        line = item.line(state, creature.id, [] if item.targets == "none" else [state.order[-1]], [])
        if not (shown := preview(fight.encounter, line)).ok:
            refused[line] = shown.text
    assert refused == {}


@piloted
async def test_a_whole_fight_by_the_screens_alone():
    async with at_the_table(opening=lambda app: app.action_show("home")) as gm:
        await gm.press("n", "enter")
        await gm.press(*"2 gob\n", "ctrl+t", *"Ana\n", "escape", "ctrl+n", *"30\n")
        assert gm.state["order"] == ["Ana", "Goblin 1", "Goblin 2"]
        await gm.press("ctrl+r", *"\n\n\n17\n9\n")
        assert gm["Goblin 1"]["status"] == "dead"
        await gm.press("ctrl+n", "ctrl+r", *"\n\n", "end", "up", "space", *"\n12\nh4\n")
        assert gm["Ana"]["damage_taken"] == 6
        await gm.press("ctrl+n", "ctrl+r", *"heal\n\n5\n")
        assert gm["Ana"]["damage_taken"] == 1
        await gm.press("ctrl+r", *"check\n\nath", "down", *"10\n11\n\n")
        assert "vs DC 10: success" in gm.text
        await gm.press("ctrl+r", *"contest\n\n\n15\n3\n\n")
        assert "Ana wins" in gm.text
        await gm.press("ctrl+r", *"give\ng2\npois", "down", "down", *"2\n")
        assert gm["Goblin 2"]["conditions"] == {"poisoned": 1}
        await gm.press("ctrl+r", *"damage\ng2\n7\n\n", "ctrl+r", *"end the\n")
        assert (gm.state["phase"], gm["Goblin 2"]["status"]) == ("ended", "dead")


@piloted
async def test_any_spell_is_found_by_name_and_a_caster_with_no_scores_is_asked_its_dc_once():
    async with at_the_table(*FIGHT) as gm:
        await gm.press("ctrl+r", *"fireb\nfoes\n\n")
        assert "spell save DC" in gm.text
        await gm.enter("30", "28")
        assert "Enter takes it as the total" in gm.text
        await gm.press("enter")
        assert [gm[f"Ogre {n}"]["hp"] for n in (1, 2, 3)] == [31, 31, 31]
        await gm.press("ctrl+r", *"cast\nsacred\nogre2\n")
        assert 'cast "Sacred Flame" "Ogre 2"' in gm.text
        assert "0% to succeed" in gm.text


@piloted
async def test_trying_covers_back_and_forth_keeps_the_damage_die():
    async with at_the_table(*FIGHT, "attack o1 / 6 / 4") as gm:
        await gm.press("ctrl+r", *"change\n", "down", "down", "right")
        assert gm["Ogre 1"]["hp"] == 59
        await gm.press("left")
        assert (gm.prompt, gm["Ogre 1"]["hp"]) == (None, 52)


def test_every_spell_makes_a_command_that_is_accepted(sample):
    table = Table("pc Ana hp=30 level=9 int=18 init=20", "add ogre init=1", "start")
    fight, state = Fight("Test", table.encounter), table.encounter.state
    ana, ogre = state.ordered
    refused = {}
    for spell in map(fight.encounter.catalog.spell, sample(fight.encounter.catalog.spell_names(), 40)):
        item = spell_item(fight, ana, spell)
        if item.lacks:
            item.lacks.value = "Wolf"
        line = item.line(state, ana.id, [] if item.targets == "none" else [ogre.id], [])
        if not spell.triggers and not (shown := preview(fight.encounter, line)).ok:
            refused[line] = shown.text
    assert refused == {}


def test_three_targets_are_named_when_the_other_side_has_nobody_left():
    table = Table("pc Ana", "pc Bo", "pc Cy", "add ogre", "start", "Ogre 500")
    state, bless = table.encounter.state, table.encounter.catalog.spell("Bless")
    item = spell_item(Fight("Test", table.encounter), state.creatures[1], bless)
    assert "party" in item.line(state, 1, matching.creatures_named(state, "party"), [])


def menu_of(gm):
    return [row.label for row in gm.app.screen.query_one("Menu").items]


@piloted
async def test_the_list_has_a_creatures_own_actions_with_the_last_used_on_top_and_the_rest_folded():
    async with at_the_table("pc Ana hp=90 ac=15 init=1", "add troll init=9", "start") as gm:
        await gm.press("ctrl+r")
        assert menu_of(gm)[:3] == ["Multiattack", "Bite", "Claw"]
        assert len(menu_of(gm)) <= 14 and "Dash" not in menu_of(gm)
        await gm.press("escape", *"attack Ana claw / 2\n", "ctrl+r")
        assert menu_of(gm)[:3] == ["Claw", "Multiattack", "Bite"]
        await gm.press(*"dash\n")
        assert gm.app.fight.encounter.history.head.command.line == "do dash"


@piloted
async def test_a_rage_and_a_spent_breath_do_not_take_the_top_row():
    grog = ("pc Grog class=barbarian:7 hp=175 ac=15 str=18 con=16 init=20", "arm Grog greataxe")
    async with at_the_table(*grog, "add young white dragon init=1", "start", "use rage") as gm:
        await gm.press("ctrl+r")
        assert menu_of(gm)[:2] == ["Greataxe", "Rage"]
        await gm.press("escape", *"next\nuse cold Grog / =20 / 1\n", "ctrl+r")
        assert gm["Grog"]["hp"] == 155 and menu_of(gm)[0] == "Multiattack"


@piloted
async def test_dropping_starts_on_whoever_was_just_hurt_on_this_turn():
    async with at_the_table("pc Ana init=20", "pc Bo init=15", "add Boss init=1", "start") as gm:
        await gm.press(*"Boss 9\n", "ctrl+r", *"dead")
        assert "> down Boss" in gm.text
        await gm.press("escape", "escape", "ctrl+n", "ctrl+r", *"dead")
        assert "> down Bo " in gm.text


@pytest.mark.parametrize(("answer", "hp"), [("y", 25), ("yes", 25), ("n", 30), ("no", 30)])
@piloted
async def test_is_it_a_hit_takes_yes_and_no(answer, hp):
    async with at_the_table("pc Ana init=20", "add Boss hp=30 init=1", "start") as gm:
        await gm.press(*"attack Boss +2 5 / 12\n")
        assert "Is it a hit?" in gm.text
        await gm.press(*answer)
        assert ("Enter hit" if answer.startswith("y") else "Enter miss") in gm.text
        await gm.press("enter")
        assert gm["Boss"]["hp"] == hp and gm.app.fight.encounter.paused is None
        assert gm.app.fight.state.creatures[gm.app.fight.state.active].name == "Ana"


@piloted
async def test_only_switches_that_would_change_the_result_show_and_the_rest_are_a_key_away():
    async with at_the_table(*FIGHT, "add wight init=1", size=(120, 40)) as gm:
        await gm.press("ctrl+r", "enter")
        assert not any(each in gm.text for each in ("Silvered", "Adamantine", "Sunlight", "Long range"))
        await gm.press(*"wight\n")
        assert "Silvered" in gm.text and "Adamantine" not in gm.text
        await gm.press("?")
        assert "Adamantine" in gm.text


@piloted
async def test_an_effect_a_described_spell_a_form_and_a_summons_need_no_command():
    async with at_the_table(*FIGHT, size=(120, 40)) as gm:
        await gm.press("ctrl+r", *"own eff\nogre1\nhexed")
        await gm.click("AC   ")
        await gm.press(*"-2\n")
        assert (gm["Ogre 1"]["conditions"], gm["Ogre 1"]["ac"]) == ({"hexed": 1}, 9)
        await gm.press("ctrl+r", *"describe\nogre2\nZap", "down", "down", "down", *"9\n")
        assert gm["Ogre 2"]["hp"] == 50
        await gm.press("enter", "ctrl+r", *"another form\n\nwolf\n")
        assert (gm["Ana"]["form"], gm["Ana"]["hp"]) == ("Wolf", 11)
        await gm.press("ctrl+r", *"leave a\n\n")
        assert (gm["Ana"]["form"], gm["Ana"]["hp"]) == (None, 30)
        await gm.press("ctrl+r", *"summon cr\n\nboar", "down", *"2\n\n")
        assert (gm["Boar 1"]["side"], gm["Boar 2"]["side"]) == ("party", "party")


@piloted
async def test_a_lasting_area_is_cast_entered_and_left_from_the_list():
    async with at_the_table(*FIGHT, "set Ana spell_dc=13") as gm:
        await gm.press("ctrl+r", *"moonbeam\n\n\n")
        await gm.press("ctrl+r", *"enter an\nogre2\n\n", *"10\n\n")
        assert "in-moonbeam" in gm["Ogre 2"]["conditions"] and gm["Ogre 2"]["hp"] < 59
        await gm.press("ctrl+r", *"leave an\nogre2\n\n")
        assert gm["Ogre 2"]["conditions"] == {}


@piloted
async def test_a_called_hit_and_waking_an_ally_are_on_the_list():
    (data_folder() / "content").mkdir(parents=True)
    nap = '{ condition = "dozing", effect = { escape = { by = "others" } } }'
    (data_folder() / "content" / "mine.toml").write_text(f"[spells.nap]\nlevel = 0\nconditions = [{nap}]")
    lines = ("arm Ana longbow", "pc Bo hp=5 init=1", "cast nap Bo free")
    async with at_the_table(*FIGHT, *lines, size=(120, 40)) as gm:
        await gm.press("ctrl+r", *"longbow")
        assert "Long range" in gm.text
        await gm.press("ctrl+r", *"called\nogre2\n23", "down", *"14\n")
        assert gm["Ogre 2"]["hp"] == 45 and "dozing" in gm["Bo"]["conditions"]
        await gm.press("ctrl+r", *"wake\n\n")
        assert gm["Bo"]["conditions"] == {}


@piloted
async def test_tab_in_a_called_hit_goes_from_the_total_to_the_damage():
    async with at_the_table(*FIGHT) as gm:
        await gm.press("ctrl+r", *"called\nogre2\n17", "tab", "tab", "shift+tab", *"7\n")
        assert gm["Ogre 2"]["hp"] == 52


@piloted
async def test_enter_goes_from_the_number_to_hit_to_a_blank_damage():
    async with at_the_table("pc Ana init=20", "add Hag hp=30 ac=10 init=1", "start") as gm:
        await gm.press("ctrl+r", *"called\n\n19\n11\n")
        assert gm["Hag"]["hp"] == 19
        await gm.press("ctrl+r", *"called\n\n4\n\n")
        assert "4 vs AC 10: miss" in gm.text
        await gm.press("ctrl+r", *"attack\n\n+5\n7\n", *"12\n")
        assert gm["Hag"]["hp"] == 12


@piloted
async def test_a_foes_damage_is_rolled_from_dice_and_a_refused_answer_is_not_offered_to_enter():
    async with at_the_table("pc Ana hp=30 init=1", "add Hag hp=30 init=20", "start") as gm:
        await gm.press(*"attack Ana / 12\n", "h", *"2d\n")
        assert "is not an answer" in gm.text and "take it" not in gm.text
        await gm.press(*"2d1+2\n")
        assert gm["Ana"]["hp"] == 26


@piloted
async def test_a_form_refuses_a_lone_number_in_its_own_words_and_goes_to_the_hit_bonus():
    async with at_the_table("pc Ana init=20", "add Hag hp=30 ac=10 init=1", "start") as gm:
        await gm.press("ctrl+r", *"attack\n\n", "down", *"6\n")
        assert "Give the hit bonus" in gm.text and "/ =6" not in gm.text
        await gm.press(*"+5\n", *"12\n")
        assert gm["Hag"]["hp"] == 24


def test_the_headline_counts_the_saves_that_were_forced_and_not_those_that_followed():
    table = Table(
        "pc Ana init=20", "add 2 zombie init=1", "start", "save foes dex 15 30 fire / 1 / 1 / 1 / 1"
    )
    events = table.encounter.history.head.events
    rolls = [each for each in events if isinstance(each, Rolled) and each.kind == "save"]
    assert (len(rolls), headline(rolls, events, 1)[0]) == (4, "2 of 2 fail")


def test_every_action_of_every_class_makes_a_command_that_is_accepted():
    catalog, refused = Table().encounter.catalog, {}
    for subclass in catalog.progression_names("subclasses"):
        taken = f"class={catalog.progression('subclasses', subclass).of}:20 subclass={subclass}"
        table = Table(f"pc Ana {taken} hp=99 init=20", "add ogre init=1", "start")
        fight, state = Fight("Test", table.encounter), table.encounter.state
        ana, ogre = state.ordered
        for item in signature_items(fight, ana):
            if item.lacks:
                item.lacks.value = "Wolf"
            targets = [] if item.targets == "none" else [ana.id if item.aim == "self" else ogre.id]
            if not (shown := preview(fight.encounter, line := item.line(state, ana.id, targets, []))).ok:
                refused[line] = shown.text
    assert refused == {}


@piloted
async def test_an_attack_out_of_turn_does_not_start_on_the_ally_whose_turn_it_is():
    async with at_the_table(*FIGHT, "pc Bo init=15") as gm:
        await gm.press("ctrl+r", "right")
        assert 'Bo: attack "Ogre 1"' in gm.text
        await gm.press("right")
        assert '"Ogre 1": attack Ana' in gm.text


@piloted
async def test_cover_that_the_map_gives_is_told_and_can_be_taken_away():
    lines = ("pc Ana dex=16 init=9", "arm Ana shortbow", "add 2 orc init=1")
    places = ("place Ana @a1", "place o1 @e1", "place o2 @c1", "start")
    async with at_the_table(*lines, *places, size=(120, 40)) as gm:
        await gm.press("ctrl+r", "enter")
        await gm.type("orc 1")
        assert "AC 13+2 half cover" in gm.text and "Cover " in gm.text
        await gm.enter("", "", "9")
        assert "Change it" in gm.text and "Cover " in gm.text


@piloted
async def test_a_save_that_the_damage_forced_is_named_in_the_result():
    async with at_the_table("pc Ana init=9", "add zombie init=1", "start") as gm:
        await gm.enter("save zombie dex 15 30 fire half / 2 / 3")
        await gm.press("ctrl+r")
        await gm.enter("change last")
        assert "0 failure, Con save 6 failure" in gm.text


@piloted
async def test_heal_starts_on_an_ally_who_is_down_and_the_list_marks_them():
    lines = ("pc Mira init=20", "pc Bo init=9", "pc Dorn init=5", "add ogre init=1", "start")
    async with at_the_table(*lines, "Dorn 6", "down Dorn") as gm:
        await gm.press("ctrl+r", *"heal")
        assert "-6 down" in gm.text
        assert "> heal Dorn" in gm.text


@piloted
async def test_a_line_typed_at_the_results_reaches_the_bar_whole():
    async with at_the_table(*FIGHT) as gm:
        await gm.press("ctrl+r", "enter", "enter")
        await gm.type("\n15\n\n")
        await gm.type("hit o2 16 7 x\n")
        await gm.press("backspace", "enter")
        assert gm["Ogre 2"]["hp"] == 59 - 7
