"""Each rule of the 5e ruleset."""

from functools import partial

import pytest

from tests.engine.rulesets.duel import SHOT, SWING, duel, kept, offers
from tests.table import Table

fight = partial(duel, "5e")


@pytest.mark.parametrize(("cover", "bonus"), [("half", 2), ("three-quarters", 5)])
def test_cover_adds_to_ac_and_dexterity_saves_only(cover, bonus):
    table = fight(f"attack Thug {SWING} cover={cover} / 2")
    assert table.roll["dc"] == 12 + bonus
    table(f"save Thug dex 15 cover={cover} / 9")
    assert table.roll["total"] == 9 + bonus
    table(f"save Thug con 15 cover={cover} / 9")
    assert table.roll["total"] == 9


def test_total_cover_cannot_be_targeted():
    assert "total cover" in fight(f"attack Thug {SWING} cover=total / 2").warnings


def test_hiding_is_stealth_against_the_best_passive_perception():
    table = fight("set Thug wis=16", "add Imp1 hp=1 init=1", "do hide / 10")
    assert (table.roll["dc"], table.roll["outcome"]) == (13, "failure")
    table("do hide / 11")
    assert "hiding" in table["Kit"]["conditions"]


@pytest.mark.parametrize("dice", ["2 3", "19 3 / 4"])
def test_an_unseen_attacker_has_advantage_and_is_given_away_hit_or_miss(dice):
    table = fight("do hide 5 / 15", f"attack Thug {SWING} / {dice}")
    assert "hiding" not in table["Kit"]["conditions"]


def test_an_unseen_target_is_attacked_with_disadvantage():
    assert kept(fight("do hide 5 / 15"), f"Thug: attack Kit {SWING}") == "disadvantage"


@pytest.mark.parametrize(("words", "score"), [("", 14), ("adv", 19), ("dis", 9), ("adv dis", 14)])
def test_passive_perception(words, score):
    assert fight("set Kit wis=14 skills=perception")(f"passive Kit perception {words}")["value"] == score


@pytest.mark.parametrize(("key", "hp"), [("immune", 80), ("resist", 76), ("vuln", 62)])
def test_immunity_resistance_and_vulnerability(key, hp):
    assert fight(f"set Thug {key}=cold", "Thug 9 cold")["Thug"]["hp"] == hp


def test_magical_and_silvered_damage_gets_past_a_resistance_that_says_so():
    table = fight("set Thug resist=slashing:magical:silvered", "Thug 8 slashing", "Thug 8 slashing silvered")
    assert table["Thug"]["hp"] == 68


@pytest.mark.parametrize(
    ("words", "left"), [("difficult", 20), ("climb", 20), ("swim", 20), ("swim difficult", 15)]
)
def test_climbing_swimming_and_difficult_terrain_cost_extra(words, left):
    assert fight(f"move 5 {words}")["Kit"]["movement"] == left


def test_a_climbing_speed_makes_climbing_cost_nothing_extra():
    assert fight("set Kit climb=30", "move 10 climb")["Kit"]["movement"] == 20


@pytest.mark.parametrize(
    ("jump", "feet"), [("long", 15), ("long standing", 7), ("high", 5), ("high standing", 2)]
)
def test_jumps(jump, feet):
    assert fight("set Kit str=15")(f"jump Kit {jump}")["value"] == feet


@pytest.mark.parametrize(
    ("condition", "its_attack", "melee_on_it", "shot_at_it", "dex_save", "speed"),
    [
        ("blinded", "disadvantage", "advantage", "advantage", "plain", 30),
        ("deafened", "plain", "plain", "plain", "plain", 30),
        ("frightened", "disadvantage", "plain", "plain", "plain", 30),
        ("grappled", "plain", "plain", "plain", "plain", 0),
        ("incapacitated", "plain", "plain", "plain", "plain", 30),
        ("invisible", "advantage", "disadvantage", "disadvantage", "plain", 30),
        ("paralyzed", "plain", "advantage", "advantage", "lost", 0),
        ("petrified", "plain", "advantage", "advantage", "lost", 0),
        ("poisoned", "disadvantage", "plain", "plain", "plain", 30),
        ("prone", "disadvantage", "advantage", "disadvantage", "plain", 30),
        ("restrained", "disadvantage", "advantage", "advantage", "disadvantage", 0),
        ("stunned", "plain", "advantage", "advantage", "lost", 0),
        ("unconscious", "disadvantage", "advantage", "plain", "lost", 0),
    ],
)
def test_condition(condition, its_attack, melee_on_it, shot_at_it, dex_save, speed):
    table = fight(f"cond Thug {condition}")
    assert table["Thug"]["speed"] == speed
    assert kept(table, f"Thug: attack Kit {SWING}") == its_attack
    assert kept(table, f"attack Thug {SWING}") == melee_on_it
    assert kept(table, f"attack Thug {SHOT}") == shot_at_it
    assert kept(table, "save Thug dex 10") == dex_save
    assert kept(table, "save Thug wis 10") == "plain"


@pytest.mark.parametrize(("condition", "sense"), [("blinded", "sight"), ("deafened", "hearing")])
def test_checks_that_need_a_lost_sense_fail(condition, sense):
    table = fight(f"cond Kit {condition}")
    assert kept(table, f"check Kit perception 5 {sense}") == "lost"
    assert kept(table, "check Kit history 5") == "plain"


@pytest.mark.parametrize("condition", ["poisoned", "frightened", "exhaustion"])
def test_conditions_that_hinder_checks(condition):
    assert kept(fight(f"cond Kit {condition}"), "check Kit history 10") == "disadvantage"


def test_fear_counts_only_while_its_source_is_in_sight():
    assert kept(fight("cond Kit frightened"), "check Kit history 10 ignore=frightened") == "plain"


@pytest.mark.parametrize("harm", [f"attack Thug {SWING}", "save Thug dex 12 4 fire", "grapple Thug"])
def test_the_charmed_may_not_harm_the_charmer(harm):
    assert "charmer" in fight("cond Kit charmed by=Thug", harm).warnings
    assert not fight("cond Kit charmed by=Pip", harm).warnings


def test_the_charmer_has_advantage_on_social_checks():
    table = fight("cond Kit charmed by=Thug")
    assert kept(table, "check Thug persuasion 10 vs=Kit") == "advantage"
    assert kept(table, "check Pip persuasion 10 vs=Kit") == "plain"


@pytest.mark.parametrize(
    ("level", "speed", "save", "max_hp"),
    [(1, 30, "plain", 50), (2, 15, "plain", 50), (3, 15, "disadvantage", 50), (5, 0, "disadvantage", 25)],
)
def test_exhaustion(level, speed, save, max_hp):
    table = fight(*["cond Kit exhaustion"] * level)
    assert (table["Kit"]["speed"], table["Kit"]["max_hp"], table["Kit"]["hp"]) == (speed, max_hp, max_hp)
    assert kept(table, "save Kit wis 10") == save


def test_a_long_rest_takes_off_one_level_of_exhaustion_and_heals():
    table = fight("cond Kit exhaustion level=4", "end", "rest long")
    assert (table["Kit"]["conditions"], table["Kit"]["hp"]) == ({"exhaustion": 3}, 50)


def test_a_short_rest_spends_hit_dice():
    table = fight("set Kit level=3 hit_die=10 hp=10", "end", "rest short Kit 2 / 9 3")
    assert (table["Kit"]["hp"], table["Kit"]["counters"]["hit-dice"]) == (24, 1)


def test_a_grapple_ends_when_the_grappler_is_incapacitated():
    table = fight("grapple Thug / 15 / 3")
    assert "grappled" in table["Thug"]["conditions"]
    table("cond Kit stunned")
    assert "grappled" not in table["Thug"]["conditions"]


def test_escaping_a_grapple_takes_an_action_and_a_tie_changes_nothing():
    table = fight("grapple Thug / 15 / 3", "next", "next", "escape / 13 / 10")
    assert ("grappled" in table["Thug"]["conditions"], table["Thug"]["counters"]["action"]) == (True, 0)
    table("escape / 14 / 10")
    assert not table["Thug"]["conditions"]


def test_a_shove_knocks_prone_and_a_much_larger_target_warns():
    table = fight("set Thug size=huge", "shove Thug / 15 / 3")
    assert "prone" in table["Thug"]["conditions"]
    assert "too large" in table.warnings


def test_the_incapacitated_take_no_actions_or_reactions():
    table = fight("cond Kit incapacitated", f"attack Thug {SWING} / 2")
    assert "cannot act" in table.warnings
    assert table["Kit"]["counters"]["reaction"] == 0


@pytest.mark.parametrize("condition", ["paralyzed", "unconscious"])
def test_a_hit_from_within_5_ft_is_critical(condition):
    table = fight(f"cond Thug {condition}", f"attack Thug {SWING} / 10 10")
    assert table.roll["outcome"] == "crit"
    table(f"attack Thug {SWING} far / hit")
    assert table.roll["outcome"] == "hit"


def test_the_petrified_resist_everything_and_are_immune_to_poison():
    table = fight("cond Thug petrified", "Thug 9 fire 9 poison", "save Thug con 30 poisoned")
    assert table["Thug"]["hp"] == 76
    assert "poisoned" not in table["Thug"]["conditions"]


def test_the_prone_crawl_and_stand_for_half_their_speed():
    table = fight("cond Kit prone", "move 5", "stand")
    assert (table["Kit"]["movement"], table["Kit"]["conditions"]) == (5, {})


def test_the_unconscious_stay_prone_when_they_wake():
    assert fight("cond Pip unconscious", "uncond Pip unconscious")["Pip"]["conditions"] == {"prone": 1}


def test_damage_at_0_hp_is_a_failure_and_a_critical_is_two():
    table = fight("Pip 20", f"attack Pip {SWING} / 15 15 / 1 1")
    assert table["Pip"]["death_saves"]["failures"] == 2


@pytest.mark.parametrize(
    ("setback", "reminded"), [("", True), ("surprise Thug", False), ("c Thug stunned", False)]
)
def test_lair_and_legendary_actions_need_an_alert_creature(setback, reminded):
    table = Table(
        "pc Kit init=22", "add Lout name=Thug init=6 legendary=3", "lair", setback or "r 1", "start"
    )
    table("next")
    assert ("may take a lair action" in table.log) == reminded
    assert ("may take a legendary action" in table.log) == reminded
    assert bool(table("spend Thug legendary")["warnings"]) != reminded


def test_one_legendary_action_at_a_time_and_not_on_its_own_turn():
    table = fight("set Thug legendary=3", "spend Thug legendary")
    assert "already" in table("spend Thug legendary")["warnings"][0]
    table("next", "next", "spend Thug legendary")
    assert "own" in table.warnings
    assert table["Thug"]["counters"]["legendary"] == 2


def test_regional_effects_end_with_their_creature():
    assert "regional effects end" in fight('set Thug regional="sour milk"', "Thug 80").log


def test_a_scroll_sets_the_save_dc_and_attack_bonus():
    table = fight("scroll Kit 5 / 11")
    assert (table.roll["total"], table.roll["dc"]) == (15, 15)
    assert "save DC 17 and +9" in table.log


@pytest.mark.parametrize("face", [2, 19])
def test_copying_a_scroll_is_an_arcana_check_that_destroys_it(face):
    table = fight("set Kit skills=arcana", f"scroll Kit 2 copy / {face}")
    assert (table.roll["total"], table.roll["dc"], "destroyed" in table.log) == (face + 6, 12, True)


@pytest.mark.parametrize("line", ["conc Kit web", "cond Kit incapacitated", "Kit 50", "Kit 30 / 13"])
def test_what_ends_concentration(line):
    table = fight("conc Kit bless", "cond Pip blessed by=Kit", line)
    assert table["Kit"]["concentration"] != "bless"
    assert not table["Pip"]["conditions"]


def test_each_source_of_damage_tests_concentration_last_of_all():
    table = fight("conc Kit bless", "arm Thug dagger", "arm Thug club")
    table("Thug: attack Kit dagger off=club / 19 / 1 / 19 / 1 / 15 / 15")
    assert [roll["kind"] for roll in table.last["rolls"]] == ["attack"] * 2 + ["concentration"] * 2


def test_two_castings_count_once_and_each_keeps_its_duration():
    table = fight("cond Kit shield-of-faith 1", "cond Kit shield-of-faith 2", "cond Kit hasted")
    assert table["Kit"]["ac"] == 18
    assert table("next", "next", "next") and table["Kit"]["ac"] == 18
    assert table("next", "next", "next") and table["Kit"]["ac"] == 16


def test_spell_save_dc():
    assert fight("set Kit level=5 casting=int dc_bonus=1", "save Thug wis spell").roll["dc"] == 16


def test_attunement_is_to_one_copy_by_one_creature_until_death():
    table = fight("attune Kit Ring", "attune Kit ring")
    assert "second copy" in table.warnings
    assert "Kit is no longer attuned" in "".join(table("attune Pip Ring")["log"])
    assert "attunements end" in "".join(table("Pip 40")["log"])


def test_a_fall_is_a_d6_for_each_10_ft_up_to_twenty_and_lands_prone():
    table = fight("fall Thug 25 / 3 4")
    assert (table["Thug"]["hp"], table["Thug"]["conditions"]) == (73, {"prone": 1})
    table("fall Thug 900 / " + "1 " * 20)
    assert table["Thug"]["hp"] == 53


def test_mounting_costs_half_speed_and_a_rider_saves_to_stay_on():
    table = fight("add Nag hp=9 size=large init=1", "mount Nag")
    assert table["Kit"]["movement"] == 15
    table("cond Kit prone / 7")
    assert table["Kit"]["mount"] is None


def test_darkness_hinders_only_those_without_darkvision():
    table = fight("light dark", "set Thug senses=darkvision")
    assert kept(table, f"attack Thug {SWING}") == "disadvantage"
    assert kept(table, f"Thug: attack Kit {SWING}") == "advantage"


def test_help_gives_advantage_once():
    table = fight("do help Pip", "next", f"attack Thug {SWING} / 2 3")
    assert kept(table, f"attack Thug {SWING}") == "plain"


def test_there_is_no_block_and_no_dodge_reaction():
    assert offers(fight("arm Kit longsword", f"Thug: attack Kit {SWING} / 19")) == []


def test_bonus_dice_come_between_the_d20_and_the_damage():
    table = fight(f"attack Thug {SWING} 1d6 fire bonus=1d4 / 4 / 3 / 8 / 6")
    assert (table.roll["total"], table["Thug"]["hp"]) == (12, 63)


def test_legendary_resistance_is_offered_and_spent_only_if_named():
    table = fight("set Thug legendary_resistance=2", "save Thug wis 20 / 2")
    assert (offers(table), table.roll["outcome"]) == (["Thug legendary-resistance"], "failure")
    table("amend legendary-resistance")
    assert (table.roll["outcome"], table["Thug"]["counters"]["legendary-resistance"]) == ("success", 1)
