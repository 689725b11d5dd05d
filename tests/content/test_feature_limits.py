"""Where a 2014 feature stops, and what two of them make together."""

import pytest

from tests.content.martial import dealt, fight, has

MAP = ("map new", "place Ana @a1", "place Bo @f1", "place Brute @l1")
BLADE = "feats=pact-of-the-blade,thirsting-blade str=14 dex=14"


def test_relentless_rage_is_tried_before_relentless_endurance_each_time():
    table = fight("class=barbarian:11 species=half-orc con=10")
    table("use rage", "Ana 105 fire / 10", "Ana 5 fire / 15")
    assert (table.roll["dc"], table["Ana"]["counters"]["relentless-endurance"]) == (15, 1)
    table("Ana 5 fire / 2")
    assert (table["Ana"]["hp"], table["Ana"]["counters"]["relentless-endurance"]) == (1, 0)


def test_death_ward_goes_before_a_second_relentless_rage():
    table = fight("class=barbarian:11 con=10")
    table("use rage", "Bo: cast death ward Ana", "Ana 105 fire", "Ana 5 fire / 15")
    table("Bo: cast death ward Ana", "Ana 5 fire")
    assert not table.last["rolls"] and table["Ana"]["hp"] == 1


@pytest.mark.parametrize(("armor", "warned"), [("plate", True), ("breastplate", False)])
def test_a_rage_in_heavy_armour_is_warned_of(armor, warned):
    table = fight("class=barbarian:3", f"wear Ana {armor}")
    table("use rage")
    assert ("heavy armour" in table.warnings) == warned


@pytest.mark.parametrize(("skill", "total"), [("athletics", 13), ("insight", 12)])
def test_jack_of_all_trades_and_remarkable_athlete_do_not_add_up(skill, total):
    table = fight("class=fighter:7,bard:6 subclass=champion str=10 wis=10")
    table(f"check Ana {skill} / 10")
    assert table.roll["total"] == total


@pytest.mark.parametrize("line", ["cond Ana stunned", "Brute: cast silence @a5"])
def test_countercharm_stops_when_the_bard_is_incapacitated_or_silenced(line):
    table = fight("class=bard:6", *MAP)
    table("use countercharm", line, "save Bo wis 10 charmed")
    assert len(table.roll["faces"]) == 1


def test_countercharm_does_not_resume_when_the_bard_recovers():
    table = fight("class=bard:6")
    table("use countercharm", "cond Ana stunned", "uncond Ana stunned")
    assert not has(table, "Ana", "performing")


@pytest.mark.parametrize(
    ("attack", "warned"),
    [
        ("attack Brute longbow / 2", True),
        ("attack Brute dagger / 2", False),
        ("attack Brute unarmed / 2", False),
    ],
)
def test_martial_arts_follows_only_a_fist_or_a_monk_weapon(attack, warned):
    table = fight("class=monk:5 dex=16", weapons="longbow dagger")
    table(attack, "use martial-arts Brute / 2")
    assert ("monk weapon" in table.warnings) == warned


def test_flurry_of_blows_follows_any_weapon():
    table = fight("class=monk:5 dex=16", weapons="longbow")
    table("attack Brute / 2", "use flurry Brute / 2 / 2")
    assert not table.warnings


def test_a_monk_with_a_shield_has_its_dexterity_and_not_its_wisdom():
    table = fight("class=monk:5 dex=18 wis=16", "set Ana ac=auto")
    table("arm Ana shield")
    assert table["Ana"]["ac"] == 16


@pytest.mark.parametrize("monster", ["zombie", "boar"])
def test_what_outlasts_damage_does_not_outlast_quivering_palm(monster):
    table = fight("class=monk:17 subclass=open-hand dex=10 wis=16", f"add {monster} init=1")
    table(f"attack {monster} quivering / 15 / 1", f"use quivering {monster} / 2")
    assert table[monster.title()]["status"] == "dead"


@pytest.mark.parametrize("weapons", ["longbow rapier", "rapier longbow"])
@pytest.mark.parametrize("used", ["Longbow", "Rapier"])
def test_horde_breaker_takes_the_weapon_that_has_just_attacked(weapons, used):
    table = fight("class=ranger:5 feats=horde-breaker dex=16", "add orc init=1", weapons=weapons)
    table(f"attack Brute {used} / 2", "use horde-breaker orc / 2")
    assert f"attacks Orc with {used}" in table.log and "within 5 ft of the first" in table.log


@pytest.mark.parametrize(
    ("feat", "spell"),
    [("armor-of-shadows", "mage armor"), ("ascendant-step", "levitate"), ("otherworldly-leap", "jump")],
)
@pytest.mark.parametrize(("target", "warned"), [("Ana", False), ("Bo", True)])
def test_an_invocation_for_the_warlock_alone_warns_on_another(feat, spell, target, warned):
    table = fight(f"class=warlock:9 cha=16 feats={feat}")
    table(f"cast {spell} {target}")
    assert ("warlock alone" in table.warnings) == warned


@pytest.mark.parametrize(
    ("first", "second", "warned"),
    [
        ("rapier", "rapier", False),
        ("longbow", "longbow", True),
        ("longbow", "rapier", True),
        ("rapier", "longbow", True),
    ],
)
def test_thirsting_blade_attacks_twice_only_with_the_pact_weapon(first, second, warned):
    table = fight(f"class=warlock:5 {BLADE}", weapons="rapier longbow")
    table(f"attack Brute {first} / 2")
    assert not table.warnings
    table(f"attack Brute {second} / 2")
    assert ("pact weapon" in table.warnings) == warned


def test_extra_attack_frees_a_blade_warlocks_bow():
    table = fight(f"class=warlock:5,fighter:5 {BLADE}", weapons="longbow")
    table("attack Brute / 2", "attack Brute / 2")
    assert not table.warnings


@pytest.mark.parametrize(
    ("kind", "line", "taken"),
    [
        ("slashing", "Ana 10 slashing", 5),
        ("slashing", "Ana 10 slashing magical", 10),
        ("slashing", "Brute: cast blade barrier Ana dc=30 / =10 / 2", 5),
        ("fire", "Ana 10 fire magical", 5),
    ],
)
def test_fiendish_resilience_takes_typed_magical_slashing_for_a_weapons(kind, line, taken):
    table = fight("class=warlock:10 subclass=fiend")
    table(f"use fiendish-resilience {kind}")
    assert dealt(table, line, to="Ana") == taken


def test_a_beam_at_one_whom_an_earlier_beam_hurled_away_is_warned_of():
    table = fight("class=warlock:14 subclass=fiend cha=16")
    table("cast eldritch blast Brute hurl / 2 / 2 / 15 / 1")
    assert not table.warnings
    table("undo", "cast eldritch blast Brute hurl / 15 / 1 / 2 / 2")
    assert "needs another target" in table.warnings


def test_each_push_of_repelling_blast_is_told_without_a_map():
    table = fight("class=warlock:11 cha=16 feats=repelling-blast")
    table("cast eldritch blast Brute / 15 / 1 / 15 / 1 / 15 / 1")
    assert table.log.count("is pushed 10 ft") == 3 and "3 times in all" in table.log


@pytest.mark.parametrize(
    ("keys", "words", "warned"),
    [
        ("class=sorcerer:3 feats=subtle-spell", "subtle", False),
        ("class=sorcerer:3 feats=subtle-spell", "", True),
        ("class=druid:20", "", False),
    ],
)
def test_a_spell_with_its_words_taken_away_is_cast_in_silence(keys, words, warned):
    table = fight(keys)
    table("Brute: cast silence inside=Ana", f"cast poison spray Brute {words}")
    assert ("verbal" in table.warnings) == warned


def test_a_charm_that_an_aura_suppresses_is_told_of_as_it_stops_and_resumes():
    table = fight("class=paladin:7 subclass=devotion cha=16", *MAP)
    table("Brute: cast hypnotic pattern Bo dc=30", "place Ana @e1")
    assert "Bo: charmed is suppressed for now" in table.log and not has(table, "Bo", "incapacitated")
    table("place Ana @a1")
    assert "Bo: charmed takes effect again" in table.log and has(table, "Bo", "incapacitated")


@pytest.mark.parametrize(
    ("line", "why"), [("use rage", "raging"), ("Brute: cast silence inside=Ana", "in silence")]
)
def test_a_reaction_spell_is_not_offered_to_one_who_cannot_cast_it(line, why):
    table = fight("class=wizard:3,barbarian:1 spells=shield int=16", asking="players")
    table(line, "Brute: hit Ana 16 3 fire")
    assert not table.encounter.paused and f"Shield not offered ({why})" in table.log
    table("amend shield=Ana")
    assert table["Ana"]["hp"] == 100 and table.warnings


SORCERER = "class=sorcerer:5 cha=16 feats=heightened-spell,careful-spell"


@pytest.mark.parametrize(
    "line",
    [
        "cast web inside=Brute heightened",
        "cast web inside=Brute,Bo heightened=Brute",
        "cast ray of enfeeblement Brute heightened / 15",
    ],
)
def test_heightened_spell_waits_for_a_first_save_that_comes_later(line):
    table = fight(SORCERER)
    table(line)
    saves = [roll for _ in range(3) for roll in table("next")["rolls"] if roll["who"] == "Brute"]
    assert len(saves[0]["faces"]) == 2 and not has(table, "Brute", "heightened-spell")


def test_heightened_spell_is_used_up_by_a_save_made_at_the_casting():
    table = fight(SORCERER)
    table("cast hold person Brute heightened / 2 3", "next", "next", "next")
    assert len(table.roll["faces"]) == 1


def test_heightened_spell_does_not_touch_a_save_against_something_else():
    table = fight(SORCERER)
    table("cast web inside=Brute heightened", "save Brute dex 10")
    assert len(table.roll["faces"]) == 1 and has(table, "Brute", "heightened-spell")
    table("unconc Ana")
    assert not has(table, "Brute", "heightened-spell")


def test_careful_spell_passes_a_later_first_save_and_no_second():
    table = fight(SORCERER)
    table("cast stinking cloud inside=Bo careful", "next")
    assert (table.roll["faces"], table.roll["outcome"]) == ([], "success")
    table("next", "next", "next / 2")
    assert table.roll["outcome"] == "failure"
