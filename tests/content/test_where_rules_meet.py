"""Spells, features and traits where one meets another."""

import pytest

from tests.table import Table

BERSERKER = "pc Bar class=barbarian:11 subclass=berserker hp=100 str=18 dex=14 con=16 wis=10 init=20"
CLERIC = "pc Cle class=cleric:17 hp=100 ac=18 str=10 con=14 wis=20 init=25"
WIZARD = "pc Wiz class=wizard:17 subclass=evocation hp=80 ac=12 str=8 dex=14 int=20 init=24"
FIGHTER = "pc Fig class=fighter:9 hp=80 ac=18 str=18 dex=10 wis=10 init=15"
ROGUE = "pc Rog class=rogue:20 hp=99 dex=20 init=30"


def fight(*setup, **how):
    return Table(*setup, "add ogre init=5 hp=200", "start", **how)


def test_one_who_is_dominated_serves_only_while_that_is_in_force():
    table = fight(BERSERKER, "add mage init=2")
    table("mage: cast dominate person Bar / 1 1", "use rage")
    assert table["Bar"]["side"] == "party"
    table("use end-rage")
    assert table["Bar"]["side"] == "foes"
    table("use rage", "unconc mage", "use end-rage")
    assert table["Bar"]["side"] == "party"


def test_a_form_ends_with_its_spell_even_while_that_is_suppressed():
    table = fight(CLERIC, WIZARD, FIGHTER)
    table("Wiz: cast polymorph Fig ape", "cast antimagic field inside=Fig", "unconc Wiz")
    assert (table["Fig"]["hp"], table["Fig"]["ac"]) == (80, 18)


def test_mind_blank_frees_the_dominated():
    table = fight(WIZARD, FIGHTER, "add mage init=2")
    table("mage: cast dominate person Fig / 1 1", "cast mind blank Fig")
    assert table["Fig"]["side"] == "party"


def test_mind_blank_is_brought_up_against_the_greatest_enchantments():
    table = fight(WIZARD, FIGHTER)
    table("cast mind blank Fig", "cast hold person Fig")
    assert "foils" not in table.log
    table("cast feeblemind Fig")
    assert "foils Wish and spells of like power" in table.log


def test_a_frenzy_that_outlasts_the_fight_costs_one_level_of_exhaustion():
    table = fight(BERSERKER)
    table("use frenzy", "end")
    assert "Bar keeps this after the fight: exhaustion." in table.log
    table("rest short")
    assert table["Bar"]["conditions"] == {"exhaustion": 1}


def test_a_form_is_not_said_to_go_to_the_next_fight():
    table = fight("pc Dru class=druid:4 hp=30 init=20")
    table("use wild-shape wolf", "end")
    assert "keeps this" not in table.log


@pytest.mark.parametrize("verb", ["grapple", "shove"])
@pytest.mark.parametrize(
    ("line", "condition"),
    [
        ("cast invisibility Wiz", "invisible"),
        ("cast mislead", "invisible"),
        ("cast sanctuary Wiz", "sanctuary"),
        ("do hide / 20", "hiding"),
    ],
)
def test_a_grapple_or_a_shove_ends_what_an_attack_ends(verb, line, condition):
    table = fight(WIZARD)
    table(line, "ogre: grapple Wiz / 20", "c Wiz grappled", "escape 10")
    assert condition in table["Wiz"]["conditions"]
    table(f"{verb} ogre")
    assert condition not in table["Wiz"]["conditions"]


def test_a_monster_that_is_invisible_until_it_attacks_shows_as_it_shoves():
    table = fight("add duergar init=20")
    table("use invisibility", "shove ogre")
    assert "invisible" not in table["Duergar"]["conditions"]


def test_sanctuary_wards_off_a_grapple():
    table = fight(WIZARD)
    table("cast sanctuary Wiz", "ogre: grapple Wiz / 1")
    assert [each["kind"] for each in table.last["rolls"]] == ["save"]
    assert "grappled" not in table["Wiz"]["conditions"]


def test_under_the_2024_rules_only_an_attack_roll_ends_invisibility():
    table = fight(WIZARD, rules="5e-2024")
    table("cast invisibility Wiz", "shove ogre")
    assert "invisible" in table["Wiz"]["conditions"]


def test_sanctuary_is_brought_up_as_its_bearer_lays_a_harmful_area():
    table = fight(WIZARD)
    table("cast sanctuary Wiz", "cast web inside=ogre")
    assert "it ends if that spell has affected an enemy" in table.log


@pytest.mark.parametrize(("foe", "reaction", "face"), [("Knight", "parry", 8), ("Mage", "shield", 2)])
def test_stroke_of_luck_answers_a_miss_that_a_reaction_caused(foe, reaction, face):
    table = fight(ROGUE, "arm Rog rapier", f"add {foe} init=3")
    table(f"attack {foe} {reaction} / {face}")
    assert table.roll["outcome"] == "miss"
    table("amend stroke / 4")
    assert table[foe]["max_hp"] - table[foe]["hp"] == 9
    assert table["Rog"]["counters"]["stroke-of-luck"] == 0


def test_stroke_of_luck_is_offered_after_a_parry():
    table = fight(ROGUE, "arm Rog rapier", "add knight init=3", asking="players")
    table("attack knight parry", "8")
    assert "Stroke of Luck" in table.prompt.title


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
def test_imprisonment_cannot_put_an_elf_to_sleep(rules):
    table = fight(WIZARD, f"{FIGHTER} species=elf side=foes", rules=rules)
    table("cast imprisonment Fig slumber / 1", "cast imprisonment ogre slumber / 1", "ogre 5")
    assert not table["Fig"]["conditions"]
    assert "unconscious" in table["Ogre"]["conditions"]


@pytest.mark.parametrize(
    "lines",
    [
        ("Cle: cast silence inside=Brd", "leave Brd silence"),
        ("map new", "place Brd @c3", "place Cle @i3", "Cle: cast silence @b3", "unconc Cle"),
    ],
)
def test_silence_ends_a_countercharm_for_good(lines):
    table = fight("pc Brd class=bard:7 hp=40 cha=18 init=30", CLERIC)
    table("use countercharm", *lines)
    assert not table["Brd"]["conditions"]
    assert not table["Cle"]["conditions"]


@pytest.mark.parametrize(
    ("character", "feature", "picks"),
    [("monk:5", "step", ("dash",)), ("rogue:5", "cunning", ("dash", "hide"))],
)
def test_a_feature_does_not_list_an_action_that_the_rules_refuse(character, feature, picks):
    table = fight(f"pc Ana class={character} hp=30 init=20", rules="block-and-dodge", asking="players")
    assert "Shift instead" in table.refuses(f"use {feature} disengage")
    table(f"use {feature}")
    assert table.prompt.choices == picks


def test_a_twinned_foresight_lasts_on_both_until_it_is_cast_again():
    table = fight("pc Sor class=sorcerer:17 feats=twinned-spell hp=80 cha=20 init=40", FIGHTER, ROGUE)

    def bearers():
        return [name for name in ("Sor", "Fig", "Rog") if "foresight" in table[name]["conditions"]]

    table("cast foresight Fig,Rog twinned")
    assert bearers() == ["Fig", "Rog"]
    table("cast foresight Sor")
    assert bearers() == ["Sor"]


def test_a_warder_who_is_warded_passes_its_share_on():
    table = fight(CLERIC, WIZARD, FIGHTER)
    table("cast warding bond Wiz", "Wiz: cast warding bond Fig", "Fig 40 fire")
    assert [table[name]["hp"] for name in ("Fig", "Wiz", "Cle")] == [60, 70, 90]


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
@pytest.mark.parametrize("line", ["down Dru", "stow Dru club"])
def test_shillelagh_ends_when_the_club_is_let_go(line, rules):
    table = fight("pc Dru class=druid:4 hp=30 wis=18 init=20", "arm Dru club,sling", rules=rules)
    table("cast shillelagh", "stow Dru sling")
    assert "shillelagh" in table["Dru"]["conditions"]
    table(line)
    assert "shillelagh" not in table["Dru"]["conditions"]


@pytest.mark.parametrize(
    ("classes", "rules", "told"),
    [
        ("barbarian:19", "5e", "Strength and Constitution rise by 4, up to 24"),
        ("barbarian:19", "5e-2024", "Strength and Constitution rise by 4, up to 25"),
        ("monk:19", "5e-2024", "Dexterity and Wisdom rise by 4"),
        ("wizard:3", "5e", "one score rises by 2"),
        ("fighter:5", "5e", "one score rises by 2"),
        ("rogue:9,wizard:3", "5e-2024", "one score rises by 2"),
    ],
)
def test_a_level_that_raises_scores_says_so(classes, rules, told):
    table = Table(f"pc Ana class={classes} hp=50 con=10", "level Ana", rules=rules)
    assert told in table.log


def test_an_improvement_goes_by_the_level_of_the_class_that_is_raised():
    table = Table("pc Ana class=wizard:4,rogue:3 hp=50 con=10", "level Ana class=wizard")
    assert "rises" not in table.log
