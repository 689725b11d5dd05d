"""On screen only what matters is asked. What is passed over is told, and can be added afterwards."""

import pytest
from msgspec.structs import replace

from engine.play.preview import preview
from engine.play.questions import open_questions
from engine.record.history import Pending
from tests.table import Table

ROGUE = ("pc Vex class=rogue:7 dex=18 ac=16 hp=45 init=20", "arm Vex rapier")
MONK = "pc Mo class=monk:7 dex=18 wis=16 hp=40 ac=16 init=20"
WIZARD = "pc Wiz class=wizard:9 int=18 con=12 dex=10 hp=400 ac=12 init=20"
DRAGON = "add adult red dragon init=10"
ONLY_BIG = "set dragon reactions=legendary-resistance:big"


def on_screen(*lines, rules="5e-2024"):
    return Table(*lines, rules=rules, asking="players")


def is_asking(table):
    return table.encounter.paused is not None


def resistances(table):
    return table["Adult Red Dragon"]["counters"]["legendary-resistance"]


@pytest.mark.parametrize(
    ("line", "stake", "small"),
    [
        ("hold monster dragon / 1", "Hold Monster (paralyzed)", False),
        ("sacred flame dragon / 5 5 / 1", "Sacred Flame (2d8 radiant)", True),
        ("cast disintegrate dragon / =70 / 1", "Disintegrate (10d6+40 force)", False),
    ],
)
def test_an_offer_on_a_failed_save_says_what_is_at_stake(line, stake, small):
    t = on_screen(WIZARD, DRAGON, "start", "cast " + line.removeprefix("cast "))
    assert stake in t.prompt.title and t.prompt.offers[0].small is small


def test_a_habit_for_big_things_passes_a_small_save_and_says_how_to_take_it():
    t = on_screen(WIZARD, DRAGON, "start", ONLY_BIG, "cast sacred flame dragon / 5 5 / 1")
    command = 'amend legendary-resistance="Adult Red Dragon"'
    assert not is_asking(t) and f"(little is at stake): {command}" in t.log and resistances(t) == 3
    t(command)
    assert resistances(t) == 2 and t["Adult Red Dragon"]["hp"] == 256
    t("hold monster dragon / 1")
    assert "Legendary Resistance" in t.prompt.title


def test_light_damage_is_no_small_thing_to_one_whom_it_could_drop():
    t = on_screen(WIZARD, DRAGON, "start", ONLY_BIG, "dragon 245", "cast sacred flame dragon / 5 5 / 1")
    assert "Legendary Resistance" in t.prompt.title


def test_the_next_turn_declines_any_offer_and_passes_the_turn():
    t = on_screen(WIZARD, DRAGON, "start", "hold monster dragon / 1", "next")
    assert "paralyzed" in t["Adult Red Dragon"]["conditions"] and resistances(t) == 3
    assert t.last["state"]["active"] == "Adult Red Dragon"


def test_the_next_turn_passes_only_one_turn_at_an_offer_that_passing_it_brought():
    t = on_screen(WIZARD, DRAGON, "start", "hold monster dragon / 1", "next", "next / 1")
    assert "(stays paralyzed)" in t.prompt.title
    assert preview(t.encounter, "next").text == "Declines the offer"
    t("next")
    assert (t.last["state"]["active"], t.last["state"]["round"]) == ("Wiz", 2)


def test_the_next_turn_declines_no_offer_that_nobody_has_seen():
    t = on_screen(WIZARD, "add 2 adult red dragon init=10", "start", "hold monster foes level=6 / 1 / 1")
    first = t.prompt.who
    assert "The offer is declined. First:" in t.refuses("next") and t.prompt.who != first


def sneaking(foe):
    return on_screen(*ROGUE, f"add {foe} init=10", "start", f"a {foe.split()[-1]} adv", "18 17")


def test_a_choice_that_follows_another_rides_in_its_offer():
    t = sneaking("ogre")
    assert [way.answer for way in t.prompt.offers[0].ways] == ["trip", "poison", "withdraw"]
    t("trip", "=8")
    assert t.prompt.formula == "3d6"
    t("=10 / 1")
    assert "prone" in t["Ogre"]["conditions"] and t["Ogre"]["hp"] == 68 - 18


def test_a_plain_yes_passes_on_what_rode_in_the_offer():
    t = sneaking("ogre")
    t("yes")
    assert t.prompt.formula == "1d8+4"


@pytest.mark.parametrize(
    ("foe", "picks"), [("adult red dragon", ["poison", "withdraw"]), ("zombie", ["trip", "withdraw"])]
)
def test_a_pick_that_could_not_work_is_left_out(foe, picks):
    assert [way.answer for way in sneaking(foe).prompt.offers[0].ways] == picks


def test_an_offer_on_a_hit_takes_its_own_pick_in_one_answer():
    t = on_screen(*ROGUE, "add ogre init=10", "start", "a ogre adv sneak", "18 17", "withdraw")
    assert t.prompt.formula == "1d8+4"
    t("=8", "=10")
    assert "uses Cunning Strike" in t.log


def test_a_player_may_choose_what_rides_in_an_offer():
    [asked] = open_questions(sneaking("ogre").encounter, False)
    assert asked.answers[asked.question.choices.index("Yes, with Cunning Strike trip")] == "trip"


def test_dice_are_not_offered_to_be_given_up_once_their_total_is_called():
    t = on_screen(*ROGUE, "add ogre init=10", "start", "hit ogre 20 22 sneak")
    assert not is_asking(t) and "(the total was called): amend cunning-strike" in t.log
    t("amend cunning-strike", "trip / 1")
    assert "prone" in t["Ogre"]["conditions"]


@pytest.mark.parametrize(("typed", "dealt"), [("==11", 11), ("25", 25)])
def test_one_total_at_the_first_damage_prompt_stands_for_the_whole_hit(typed, dealt):
    t = sneaking("ogre")
    t("yes", typed)
    assert not is_asking(t) and t["Ogre"]["hp"] == 68 - dealt


def test_a_number_that_the_weapon_alone_could_give_is_not_taken_for_the_whole_hit():
    t = sneaking("ogre")
    t("yes")
    assert "For a total, type =11" in t.refuses("11")


def test_a_player_is_asked_for_one_total_for_the_whole_hit():
    t = sneaking("ogre")
    t("yes")
    [asked] = open_questions(t.encounter, False)
    assert asked.question.dice == "1d8+4d6+4"
    t.encounter.answer(asked.prompt, "=21")
    assert not is_asking(t) and "takes 21" in t.encounter.history.head.log[-1].text


def test_types_that_the_target_takes_differently_have_no_one_total():
    paladin = ("pc Ana class=paladin:5 str=16 hp=40 init=20", "arm Ana longsword")
    t = on_screen(*paladin, "add ogre init=1 resist=radiant", "start", "a ogre smite", "18", rules="5e")
    assert t.prompt.formula == "1d8+3" and t.prompt.whole is None


def test_one_no_covers_the_commands_other_hits_on_that_target():
    t = on_screen(MONK, "add ogre init=10", "start", "flurry ogre 20 7 20 9", "no")
    assert not is_asking(t) and "Stunning Strike not offered (just declined)" in t.log
    t("hit ogre 20 5")
    assert "Stunning Strike" in t.prompt.title


def test_an_answer_on_the_line_outranks_an_earlier_no():
    t = on_screen(MONK, "add ogre init=10", "start", "flurry ogre 20 7 20 9 / no / yes / 1")
    assert "stunned" in t["Ogre"]["conditions"]


def test_a_no_for_the_turn_ends_with_the_turn():
    t = on_screen(MONK, "add ogre init=10", "start", "hit ogre 20 5", "not this turn", "hit ogre 20 5")
    assert not is_asking(t) and "(declined for this turn): amend stunning-strike" in t.log
    t("amend stunning-strike / 1")
    assert "stunned" in t["Ogre"]["conditions"]
    t("undo", "next", "Mo: hit ogre 20 5")
    assert "Stunning Strike" in t.prompt.title


def dodger(scores, *lines):
    pc = f"pc Bo level=3 hp=90 {scores} init=1"
    return on_screen(pc, *lines, "start", rules="block-and-dodge")


def test_a_dodge_that_only_makes_things_worse_is_told_and_not_offered():
    t = dodger("ac=20 dex=10", "add goblin init=9")
    t("a Bo / 2")
    assert not is_asking(t) and "to be hit, 25% without): amend dodge=Bo" in t.log
    t("amend dodge=Bo")
    assert t.prompt.test == "dodge"


def test_an_action_opens_where_it_stopped_whether_or_not_offers_were_passed_over_then():
    t = dodger("ac=20 dex=10", "add goblin init=9")
    t.encounter.submit("a Bo", ask_all=True)
    history, cursor = t.encounter.history, t.encounter.history.cursor
    assert Table(history=history, asking="players").prompt.test == "attack"
    history.extend([], replace(cursor, pending=Pending(cursor.pending.command)))
    assert "use Dodge?" in Table(history=history, asking="players").prompt.title


def test_a_dodge_that_betters_the_odds_is_offered():
    t = dodger("ac=10 dex=20", "add goblin init=9")
    t("a Bo")
    assert "use Dodge?" in t.prompt.title


def test_a_worse_dodge_is_offered_where_its_step_leaves_the_reach_of_further_blows():
    t = dodger("ac=18 dex=14", "add troll init=9")
    t("a Bo claw / 2")
    assert not is_asking(t)
    t("undo", "map 10x10", "place Bo a1", "place troll b1", "a Bo claw")
    assert "use Dodge?" in t.prompt.title


def after_a_blow(*lines):
    return on_screen(WIZARD, "add ogre init=1", "start", *lines, "damage Wiz 4")


@pytest.mark.parametrize("spell", ["hold monster", "banishment", "cast slow"])
def test_no_save_is_asked_for_to_keep_a_spell_that_holds_nobody(spell):
    t = after_a_blow(f"{spell} ogre / 20")
    assert not is_asking(t) and "holds nobody, so the app rolled. To call it: amend Wiz N" in t.log
    t("amend Wiz 2")
    assert t["Wiz"]["concentration"] is None and "holds nobody" not in t.log


@pytest.mark.parametrize(
    "lines",
    [
        ["hold monster ogre / 1"],
        ["banishment ogre / 1"],
        ["cast detect magic"],
        ["cast moonbeam ogre / =9 / 20"],
        ["conc Wiz Hold Monster"],
    ],
)
def test_a_save_is_asked_for_to_keep_a_spell_that_may_still_do_something(lines):
    assert after_a_blow(*lines).prompt.test == "concentration"


def captains(*lines):
    party = ("pc Bo hp=400 ac=30 init=2", "pc Cy hp=400 ac=30 init=1")
    return on_screen(*party, "add 2 bandit captain init=9", "start", *lines, rules="5e")


def attacks_made(table):
    return len([each for each in table.last["rolls"] if each["kind"] == "attack"])


def test_a_multiattack_takes_the_routine_that_its_kind_made_last():
    t = captains("multiattack Bo")
    assert t.prompt.choices == ("Scimitar, Scimitar, Dagger", "Dagger, Dagger")
    t("Dagger, Dagger", "next")
    assert "Multiattack (Dagger ×2)" in preview(t.encounter, "multiattack Bo").text
    t("multiattack Bo")
    assert attacks_made(t) == 2 and "Dagger ×2, as last time. Or amend routine=1 for" in t.log
    t("amend routine=1")
    assert attacks_made(t) == 3


def test_a_creatures_own_last_routine_comes_before_its_kinds():
    t = captains("multiattack Bo routine=2", "next", "multiattack Bo routine=1", "next", "next", "next")
    t("multiattack Bo")
    assert attacks_made(t) == 2


def test_a_remembered_routine_stands_when_an_earlier_entry_is_amended():
    t = captains("multiattack Bo routine=2")
    number = t.encounter.history.number(t.encounter.history.head.id)
    t("next", "multiattack Cy", f"amend #{number} routine=1")
    assert sum("attacks Cy" in each.text for each in t.encounter.history.head.log) == 2


def test_the_number_of_targets_settles_a_routine():
    t = captains("multiattack Bo,Bo,Cy")
    assert attacks_made(t) == 3 and "the one that fits" in t.log


@pytest.mark.parametrize(("square", "attacks"), [("b1", 3), ("e1", 2)])
def test_the_range_settles_a_routine(square, attacks):
    t = captains("map 10x10", "place Bo a1", f'place "Bandit Captain 1" {square}', "multiattack Bo")
    assert attacks_made(t) == attacks


def test_a_multiattack_with_no_target_asks_for_one():
    t = captains("use multiattack routine=1")
    assert t.prompt.choices == ("Bo", "Cy")
    t("Cy")
    assert t.log.count("attacks Cy") == 3


def a_monk_and_a_brute(*lines):
    return on_screen(MONK, "add Brute hp=200 ac=10 init=1", "start", *lines, rules="5e")


def test_a_stun_is_not_offered_against_one_who_is_immune():
    table = a_monk_and_a_brute("set Brute cond_immune=stunned", "attack Brute / 15 / 3")
    assert not is_asking(table)


def test_a_stun_is_offered_again_only_when_it_would_last_longer():
    table = a_monk_and_a_brute("attack Brute stunning / 15 / 3 / 1", "attack Brute / 15 15 / 3")
    assert not is_asking(table)
    table("next", "next", "attack Brute / 15 15")
    assert "Stunning Strike" in table.prompt.title
