"""The story and the turning points of a recap, from fights that are really played."""

from engine.review.recap import gm_recap, player_recap
from saves.recaps.words import round_name
from tests.table import Table

PARTY = (
    "pc Ana class=paladin:5 hp=40 ac=18 str=18 cha=16 init=20",
    "arm Ana longsword",
    'pc Wiz class=wizard:5 hp=20 ac=12 int=18 con=10 init=15 spells="fireball,hold person,shield"',
)


def fight(*lines, foes=("add ogre init=10",)):
    return Table(*PARTY, *foes, "start", *lines).encounter.history


def told(history, recap=gm_recap):
    return [line for _, lines in recap(history).story for line in lines]


def points(history, recap=gm_recap):
    return [point for _, point in recap(history).turning_points]


def test_a_turn_is_one_sentence_and_a_sides_turns_one_line():
    history = fight(
        "attack Ogre smite / 15 / 4 / 3 3", "attack Ogre / 15 / 2", "next",
        "cast fireball Ogre / 1 1 1 1 1 1 1 1 / 1", "next", "attack Ana / 2",
    )  # fmt: skip
    assert told(history) == [
        "Ana hit Ogre twice for 20 with Divine Smite. Wiz cast Fireball, dealing 8 to Ogre.",
        "Ogre missed Ana.",
    ]
    assert told(history, player_recap)[0] == (
        "Ana hit Ogre twice with Divine Smite. Wiz cast Fireball, hurting Ogre."
    )


def test_bare_damage_is_credited_to_nobody_and_named_damage_to_its_dealer():
    history = fight("Ogre 7", "next", "Ana: Ogre 5", "Ana +3")
    assert told(history) == ["Ogre took 7. Ana dealt 5 to Ogre."]
    assert {each.name: each.tally.dealt for each in gm_recap(history).standings} == {
        "Ana": 5,
        "Wiz": 0,
        "Ogre": 0,
    }
    assert [line.text for line in player_recap(history).log if "takes" in line.text] == [
        "Ogre takes damage",
        "Ogre takes damage from Ana",
    ]


def test_like_foes_share_a_sentence_for_what_they_did_alike():
    history = fight(
        "next", "next", "attack Ana / 19 / 1", "next", "attack Ana / 19 / 2", "next", "attack Wiz / 2",
        "next", "do dash", foes=["add 4 goblin init=5"],
    )  # fmt: skip
    assert told(history) == [
        "Goblin 1–3 attacked, hitting Ana twice for 7 and missing Wiz; Goblin 4 took the Dash action."
    ]


def test_a_reaction_follows_what_it_answered():
    assert told(fight("next", "next", "attack Wiz shield / 7")) == ["Ogre missed Wiz; Wiz cast Shield."]


def test_a_spell_that_is_resisted_says_so():
    history = fight("next", 'cast "hold person" Bandit / 20', foes=["add bandit init=1"])
    assert told(history) == ["Wiz cast Hold Person on Bandit, in vain."]


def test_turning_points_are_drops_criticals_rescues_and_broken_concentration():
    history = fight(
        "next", 'cast "hold person" Bandit / 1', "next", "attack Wiz greatclub / 20 / 5 5 5 5",
        "Ana: heal Wiz 5", "Ana: Bandit 30", foes=["add ogre init=10", "add bandit init=1"],
    )  # fmt: skip
    assert points(history) == [
        "Ogre critically hit Wiz",
        "Ogre dropped Wiz",
        "Ogre broke Wiz's concentration on Hold Person",
        "Ana brought Wiz back",
        "Ana killed Bandit",
    ]


def test_players_learn_no_foes_spell_and_nothing_of_a_hidden_one():
    history = fight(
        "next", "next", "cast fire bolt Ana / 19 / 1 1", "next", "attack Ana shortsword / 19 / 1",
        foes=["add mage init=10", "add spy hidden init=5"],
    )  # fmt: skip
    assert told(history) == ["Mage cast Fire Bolt, hitting Ana for 2. Spy hit Ana for 3."]
    assert told(history, player_recap) == ["Mage cast a spell, hitting Ana for 2; Ana took 3."]


def test_what_was_undone_is_not_told():
    assert told(fight("attack Ogre / 15 / 4", "undo", "attack Ogre / 2")) == ["Ana missed Ogre."]


def test_a_smite_that_is_a_spell_is_told_with_its_hit():
    table = Table(*PARTY[:2], "add Ogre blank hp=59 ac=11 init=1", "start", rules="5e-2024")
    table("attack Ogre smite / 15 / 4 / 3 3")
    assert told(table.encounter.history) == ["Ana hit Ogre for 14 with Divine Smite."]
    assert told(table.encounter.history, player_recap) == ["Ana hit Ogre with Divine Smite."]


def test_a_feature_goes_with_the_blow_and_not_with_the_healing():
    grabbed = 'attack Ana "Unarmed Strike" grab / 15'
    history = fight(
        "next", "next", "Vampire 30", grabbed, "attack Ana bite / 15", foes=("add vampire init=10",)
    )
    assert "with Grab and regained" in told(history)[-1]


def test_what_follows_the_end_is_in_no_round():
    story = gm_recap(fight("Ana 9", "end", "Ana +3")).story
    assert [round_name(number) for number, _ in story] == ["Round 1", "After the fight"]


def test_an_escape_is_told():
    assert (
        "Ana took the Escape action" in told(fight("cond Ana grappled by=Ogre escape=10", "escape / 20"))[0]
    )


def test_a_condition_that_is_named_after_its_spell_is_not_told_as_an_adjective():
    history = fight("next", "cast vicious mockery Ogre / 1 1 / 1")
    assert any("leaving it under Vicious Mockery" in line for line in told(history))
