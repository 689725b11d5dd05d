import pytest
from msgspec.structs import replace

from bestiary import srd
from engine.record.action import Attack, Damage
from engine.record.state import Unit
from saves.playing import Fight
from screens.widgets.spans import width_of
from screens.widgets.statblock import StatBlock
from tests.screens.stage import ANA, NEWT, SALAMANDER, ambush, drawn, piloted, staged
from tests.table import Table


def test_what_a_turn_needs_comes_before_the_prose():
    state, block = ambush().history.state, StatBlock()
    block.show(state.creatures[NEWT], state)
    text = "\n".join(drawn(block, 90, 60))
    wanted = [
        "AC 15  HP 14/60  Move 30 ft",
        "Action ●",
        "poisoned 2 rounds left, Con save DC 13, from Ana",
        "STR +4",
        "Multiattack Bite, Tail ×2",
        "Bite +6 1d10+4 piercing + 1d6 fire",
        "Ember Spit DC 13 Dex 5d6 fire (half) 15 ft cone recharge 5–6",
        "Resists cold; slashing (unless magical)",
        "It coughs up",
    ]
    places = [text.index(each) for each in wanted]
    assert places == sorted(places)


def test_distances_are_in_the_rulesets_unit():
    block = StatBlock()
    block.show_sheet(SALAMANDER, Unit("yd", 5))
    text = "\n".join(drawn(block, 90, 60))
    assert "Speed 6 yd" in text and "reach 2 yd" in text and " ft" not in text


def test_a_weapon_shows_the_numbers_that_the_rules_give_it():
    state, block = ambush().history.state, StatBlock()
    block.show(
        state.creatures[ANA], state, {"Longsword": Attack(5, 5, damage=(Damage("1d8+3", "slashing"),))}
    )
    assert "Longsword +5 1d8+3 slashing versatile" in "\n".join(drawn(block, 60, 20))


def test_nothing_is_cut_off_in_a_narrow_panel():
    state, block = ambush().history.state, StatBlock()
    block.show(state.creatures[NEWT], state)
    assert all(width_of(line) <= width for width in range(24, 70) for line in block.content(width))


@pytest.mark.parametrize("name", ["Adult Red Dragon", "Lich", "Kraken", "Swarm of Rats"])
def test_every_action_of_a_long_stat_block_is_shown_inside_the_panel(name):
    sheet, block = srd.monster(name), StatBlock()
    block.show_sheet(sheet, Unit())
    lines = block.content(34)
    assert all(width_of(line) <= 34 for line in lines)
    text = " ".join("".join(drawn(block, 36, len(lines))).split())
    assert all(action.name in text for action in sheet.actions)


@piloted
async def test_a_name_like_markup_is_a_plain_title():
    block = StatBlock()
    block.show_sheet(replace(SALAMANDER, name="[/] \x1b[b]"), Unit())
    async with staged(block).run_test() as pilot:
        assert "─ [/] [b] ─" in pilot.app.text


def live_text(who, *lines):
    fight, block = Fight("Test", Table(*lines).encounter), StatBlock()
    block.show_live(fight, next(each for each in fight.state.fighters if each.name == who), fight.state)
    return "\n".join(drawn(block, 120, 60))


def test_a_character_shows_what_it_has_left_and_what_its_features_do():
    text = live_text("Ana", "pc Ana class=fighter:5 hp=9 slots=3,2 feats=archery", "spend Ana slot-1")
    assert all(
        each in text for each in ("Second Wind ●", "Slots 1 ●●○  2 ●●", "Fighter 5", "Archery. +2 to hit")
    )


def test_a_score_that_was_never_given_is_not_shown_as_average():
    text = live_text("Ana", "pc Ana dex=18", "arm Ana mace", "arm Ana shortbow")
    assert "Mace 1d6+Str" in text and "Shortbow +6 1d6+4" in text and "+0" not in text
    assert "STR ?  DEX +4 18  CON ?" in text


def test_a_lasting_effect_says_what_it_does_and_a_form_what_is_under_it():
    text = live_text("Ana", "pc Ana hp=30", "Ana 4", "form Ana wolf", "cond Ana warded ac=2")
    assert "In Wolf form own HP 26/30" in text and "warded · Its AC: +2" in text


@pytest.mark.parametrize(
    ("rules", "spell"),
    [
        ("5e", "moonbeam inside=Ogre"),
        ("5e", "spirit guardians inside=Ogre"),
        ("5e-2024", "moonbeam inside=Ogre"),
        ("5e-2024", "haste Ogre"),
    ],
)
def test_a_long_effect_comes_after_the_attacks_in_its_spells_own_words(rules, spell):
    lines = (f"rules {rules}", "pc Ana class=druid:9 wis=16 hp=50", "add Ogre", f"Ana: cast {spell}")
    above, _, below = live_text("Ogre", *lines).partition("Greatclub +6")
    assert len(above.splitlines()) <= 6 and " · " not in above
    assert "Effects on it" in below and "only: it is" not in below and "takes the form" not in below


def test_nothing_that_rests_on_an_unknown_score_is_given_a_number():
    text = live_text("Bo", "pc Bo class=paladin:7", "pc Dee class=bard:7")
    assert "Divine Sense ?" in text and "Its saves" not in text
    text = live_text("Bo", "pc Bo class=paladin:7 cha=16", "pc Dee class=bard:7", "Dee: use bardic Bo")
    assert all(each in text for each in ("Divine Sense ●●●●", "Its saves: +3", "Holds a d8"))


def test_a_block_that_is_kept_between_commands_reads_as_a_new_one_would():
    table = Table("pc Ana hp=30 init=20", "pc Bo hp=30 init=10", "add Ogre init=5", "start")
    fight, block = Fight("Test", table.encounter), StatBlock()
    for line in ("Ana: cond Ogre poisoned 2", "Bo 3", "set Ana name=Anne", *["next"] * 4, "Ogre 4"):
        table(line)
        state, new = fight.state, StatBlock()
        block.show_live(fight, ogre := state.creatures[3], state)
        new.show(ogre, state, fight.weapon_attacks(ogre), fight.encounter.referee_for(state))
        assert drawn(block, 90, 60) == drawn(new, 90, 60), line
