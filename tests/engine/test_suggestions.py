"""The likely next line, and a group's totals."""

import pytest

from engine.language.picking import with_pick
from engine.play.likely_words import likely_words
from engine.play.suggestions import suggestions
from screens.widgets.log_folds import folded
from tests.table import Table

PARTY = ("pc Ana hp=500 ac=10 init=3", "pc Bo hp=500 ac=10 init=2")
A_ROUND = ("next",) * 3


def lines(t, selected=None):
    return [each.line for each in suggestions(t.encounter, selected)]


def test_a_legendary_attack_is_not_taken_for_its_usual_turn():
    t = Table(*PARTY, "add adult black dragon init=9", "start", "breath Bo", 'use "Tail Attack" Bo', *A_ROUND)
    assert lines(t)[0] == "use Multiattack "


def test_a_trait_that_was_named_is_suggested_again():
    t = Table(*PARTY, "add 2 kobold init=9", "start", "k1-2: attack Ana,Bo spread pack", *A_ROUND, "next")
    assert lines(t)[0].endswith("Dagger pack spread")


@pytest.mark.parametrize(
    ("monster", "played", "since", "line"),
    [
        ("orc", "attack Bo,Ana spread", [], "Orc1-3: attack Bo,Ana Greataxe spread"),
        ("orc", "attack Bo,Ana spread", ["down Bo"], "Orc1-3: attack Ana Greataxe"),
        ("troll", "multiattack Bo,Ana spread", [], "Troll1-3: use Multiattack Bo,Ana spread"),
    ],
)
def test_a_group_that_spread_its_attacks_does_so_again(monster, played, since, line):
    t = Table(*PARTY, f"add 3 {monster} init=9", "start", f"{monster}1-3: {played}", *A_ROUND, "next", "next")
    t(*since)
    assert lines(t)[0] == line
    t(line)


def test_monsters_of_a_kind_that_are_set_one_initiative_share_their_turn():
    t = Table(*PARTY, "add 2 ghoul", "set ghouls init=19", "start", "Ghoul1-2: attack Bo bite")
    assert not t.warnings and lines(t) == ["next group"]
    t("next group")
    assert t.encounter.state.creatures[t.encounter.state.active].name == "Ana"


@pytest.mark.parametrize(
    ("monster", "played", "line"),
    [
        ("troll", [], "use Multiattack "),
        ("troll", ["a Bo claw"], "attack Bo Claw"),
        ("troll", ["multi Ana,Bo"], "use Multiattack Ana,Bo,Bo"),
        ("troll", ["a Bo bite", "a Bo claw"], "use Multiattack Bo"),
        ("scout", ["use multi Bo routine=2"], "use Multiattack Bo routine=2"),
        ("mage", ['cast "fire bolt" Bo'], 'cast "Fire Bolt" Bo'),
        ("ogre", ["a Bo javelin", "Bo 9999", "add rat init=1"], "attack "),
    ],
)
def test_a_monster_is_offered_its_last_turn_again(monster, played, line):
    t = Table(*PARTY, f"add {monster} init=20", "start", *played, *A_ROUND)
    assert lines(t) == [line]


def test_a_reaction_is_not_what_it_did_last_and_a_selected_enemy_is_the_target():
    t = Table(*PARTY, "add ogre init=20", "start", "a Bo javelin", "next", "ogre: opp Ana", "next", "next")
    assert (lines(t), lines(t, selected=1)) == (["attack Bo Javelin"], ["attack Ana Javelin"])
    t(lines(t)[0])
    assert lines(t) == []


@pytest.mark.parametrize(
    ("monster", "named"), [("zombie", "Zombie1-3,5"), ("giant rat", '"Giant Rat 1-3","Giant Rat 5"')]
)
def test_a_group_is_offered_as_those_who_can_act(monster, named):
    t = Table(*PARTY, f"add 5 {monster} group init=20", "start")
    t(f'"{monster} 2" 99 radiant', f'c "{monster} 4" stunned')
    assert lines(t) == [f"{named}: attack ", "attack "]
    assert [roll["who"][-1] for roll in t(lines(t)[0] + "Ana")["rolls"]] == ["1", "3", "5"]
    assert lines(t) == ["next group"]


def test_a_groups_totals_count_hits_and_damage_and_its_fold_keeps_what_came_of_them():
    t = Table("pc Ana hp=12 ac=10 init=30", "add 3 zombie init=1", "start")
    t("z1-3: a Ana / 2 / 15 / 4 / 20 / 3 3")
    assert [said.text for said in folded(t.encounter.history.head)] == [
        "Zombie ×3 attack Ana: 2 of 3 hit (1 crit) for 12 · 0 HP",
        "It is not Zombie 1's turn. (and 2 more)",
        "Ana is down",
        "Ana is prone",
    ]


@pytest.mark.parametrize(
    ("line", "picked"),
    [
        ("a", "a Bo "),
        ("a ana", "a Ana,Bo "),
        ("a an,bo ", "a Ana "),
        ("hit ana", "hit Bo "),
        ("7", None),
        ("note ", None),
        ('a "ana', None),
        ("a ana / 5", None),
    ],
)
def test_a_pick_goes_only_where_a_name_can_stand(line, picked):
    encounter = Table(*PARTY, "start").encounter
    assert with_pick(line, 2, encounter.state, encounter.referee_for(encounter.state)) == picked


def test_the_likeliest_word_is_a_short_forms_command_or_the_actors_own_and_never_the_dead():
    t = Table(*PARTY, "add troll init=20", "add 2 zombie init=1", "start", "z1 99 radiant")
    firsts = [likely_words(t.encounter, line, None)[0].line for line in ("a", "mu", "a z")]
    assert firsts == ["attack ", "use Multiattack ", 'a "Zombie 2" ']


def test_someone_prone_is_offered_standing_unless_it_cannot():
    t = Table(*PARTY, "add troll init=20", "cond troll prone", "start")
    assert lines(t) == ["stand", "use Multiattack "]
    t("cond troll grappled")
    assert lines(t) == ["use Multiattack "]


def test_legendary_actions_are_offered_once_as_another_turn_ends():
    t = Table("pc Ana class=wizard level=3 hp=500 ac=10 init=20", "arm Ana dagger", rules="5e-2024")
    t('add "adult red dragon" name=Red init=1', "start")
    assert lines(t) == ["hit "]
    t("a Red")
    assert lines(t)[:2] == ["Red: use Pounce Ana", 'Red: use "Commanding Presence" Ana']
    t(lines(t)[0])
    assert (t.warnings, lines(t)) == ("", ["attack Red Dagger"])
    t("next")
    assert "legendary" not in t.log


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
def test_no_legendary_action_is_offered_on_its_own_turn(rules):
    t = Table(*PARTY, 'add "adult red dragon" name=Red init=9', "start", rules=rules)
    t("multiattack Ana")
    assert lines(t) == []


def test_the_second_light_weapon_is_offered_after_the_first():
    t = Table(*PARTY, "arm Ana shortsword", "arm Ana dagger", "add ogre init=1", "start", "a ogre")
    assert lines(t) == ["attack Ogre Dagger off-hand"]


def test_a_legendary_action_taken_after_passing_the_turn_leaves_the_next_turns():
    t = Table(*PARTY, 'add "adult red dragon" name=Red init=1', "start", "next", rules="5e-2024")
    t("Red: use pounce Ana", "hit Red 1")
    assert "Red: use Pounce Bo" in lines(t)
    t("Red: use pounce Bo")
    assert t.warnings == ""


def test_a_legendary_attack_is_aimed_at_the_nearest_enemy_on_the_map():
    t = Table(*PARTY, "add vampire init=1", "place Ana @a1", "place Bo @j1", "place Vampire @k1", "start")
    t("do dodge")
    assert next(line for line in lines(t, 1) if "Unarmed" in line).endswith(" Bo")


def test_a_group_is_not_led_to_attack_before_what_strikes_as_its_turns_begin():
    t = Table("pc Odo class=cleric:7 wis=8 hp=500 ac=10 init=20", "add 3 ogre init=9", "start")
    t("spirit guardians inside=ogres", "next")
    assert lines(t) == ["attack ", "Ogre1-3: attack "]
    t("ogres: attack Odo")
    assert "Ogre 2 acts before its turn begins, and so before Spirit Guardians" in t.log
    assert "Ogre 1 acts before" not in t.log
