"""What comes with an action, what a defence keeps off, and the words that the GM reads of them."""

import pytest

from engine.rules.comparisons import in_words
from tests.content.test_monster_clauses import fight
from tests.table import Table

HIT = "/ hit / =9"


@pytest.mark.parametrize(
    ("monster", "lines", "one_too_many"),
    [
        ("glabrezu", ["use multiattack Ana routine=2", "cast darkness"], "cast fly It"),
        ("glabrezu", ["cast darkness", "attack Ana pincer", "attack Bo pincer"], "attack Ana fist"),
        ("glabrezu", ["use multiattack Ana routine=1"], "cast darkness"),
        ("blink dog", ["use teleport", "attack Ana"], "attack Ana"),
        ("blink dog", ["attack Ana", "use teleport"], "attack Ana"),
        ("chimera", ["attack Ana bite", "use fire Ana", "attack Ana claws"], "attack Ana horns"),
        (
            "kraken",
            ["attack Bo tentacle / hit", "use fling Bo", "attack Ana tentacle"],
            "attack Ana tentacle",
        ),
        ("adult red dragon", ["use frightful Ana", "use multiattack Ana"], "attack Ana claw"),
        ("adult red dragon", ["attack Ana claw"], "use frightful Ana"),
    ],
)
def test_the_parts_of_one_action_warn_only_past_the_last(monster, lines, one_too_many):
    table = fight(monster)
    for line in lines:
        assert not table(line)["warnings"], line
    assert "It has no action left." in table(one_too_many)["warnings"]


@pytest.mark.parametrize("first", [[], ['It: use "cast a spell"']])
def test_a_spell_out_of_turn_is_the_legendary_action_and_takes_its_slot(first):
    table = fight("gynosphinx")
    assert not table("next", *first, "It: cast banishment Bo / success")["warnings"]
    assert (table["It"]["counters"]["legendary"], table["It"]["counters"]["slot-4"]) == (0, 2)
    assert table("It: cast darkness")["warnings"]


def test_a_legendary_cantrip_allows_no_other_spell():
    table = fight("lich")
    assert not table("next", "It: cast ray of frost Bo")["warnings"]
    assert table("next", "It: cast fireball Bo")["warnings"] == ["It is not It's turn."]
    assert table["It"]["counters"]["legendary"] == 2


def test_an_attack_out_of_turn_finds_a_legendary_action_with_two_choices():
    table = fight("kraken")
    assert not table("next", "It: use tentacle Bo")["warnings"]
    assert table["It"]["counters"]["legendary"] == 2


@pytest.mark.parametrize(
    ("lines", "engulfed"),
    [
        ([f"use multiattack Ana {HIT} {HIT}"], True),
        ([f"attack Ana {HIT}", f"attack Ana {HIT}"], True),
        ([f"use multiattack Ana,Bo {HIT} {HIT}"], False),
        ([f"use multiattack Ana {HIT} / miss"], False),
        (["set Ana size=large", f"use multiattack Ana {HIT} {HIT}"], False),
        ([f"attack Ana {HIT}", "next", "next", "next", f"attack Ana {HIT}"], False),
    ],
)
def test_two_hits_in_a_turn_grapple_and_engulf(lines, engulfed):
    table = fight("shambling mound")
    table(*lines)
    assert [each in table["Ana"]["conditions"] for each in ("grappled", "engulfed")] == [engulfed] * 2


def test_each_bolt_has_a_save_of_its_own():
    rolls = fight("kraken")("use lightning Ana,Bo")["rolls"]
    assert [each["who"] for each in rolls] == ["Ana", "Bo", "Bo"]


def test_magic_neither_holds_nor_slows_one_with_freedom_of_movement():
    table = fight("kraken")
    speed = table("next")["state"]["creatures"]["It"]["speed"]
    table("cast entangle It / failure", "cast ray of frost It free / hit")
    assert "restrained" not in table["It"]["conditions"]
    assert table["It"]["speed"] == speed
    table("cond It grappled", "next", "next")
    assert "use slip-free" in table.log
    table("use slip-free")
    assert "grappled" not in table["It"]["conditions"]


def test_a_sphinx_refuses_a_foes_divination():
    table = fight("androsphinx")
    table("next", "cast hunter's mark It")
    assert not table["It"]["conditions"]


def test_a_vampires_forms_have_limits():
    table = fight("vampire")
    assert not table("use change mist free")["warnings"]
    assert "a mist can take no actions" in " ".join(table("attack Ana")["warnings"])
    assert "sunlit" in table("cond It sunlit", "use change bat free")["warnings"][0]


def test_animated_chains_come_up_on_the_devils_turn():
    table = fight("chain devil")
    table("use animate", "next", "next", "next")
    assert "adds an attack to Multiattack" in table.log


def test_a_disease_that_poisons_spares_one_who_is_immune_to_disease():
    table = fight("otyugh", "pc Pal class=paladin:3 hp=90 ac=10 init=1")
    table(f"attack Pal bite {HIT} / failure", f"attack Bo bite {HIT} / failure")
    assert not table["Pal"]["conditions"]
    assert "poisoned" in table["Bo"]["conditions"]


def test_casters_are_told_what_matters_and_no_more():
    table = Table("pc Ana class=druid:12 subclass=land wis=18 hp=90 ac=10 init=1", "start")
    assert not table("cast goodberry")["warnings"]
    assert "the number given is more than 5" in table("use natural-recovery 6")["warnings"][0]
    table("cast alter self")
    assert "took the first of these: appearance" in table.log


def test_a_gaze_is_told_in_words():
    table = fight("medusa")
    table("next")
    assert "it fails by 5 or more" in table.log


@pytest.mark.parametrize(
    ("comparison", "words"),
    [
        ("other.hp <= 100", "the other's HP is at most 100"),
        ("other.size <= 3", "the other is Large or smaller"),
        ("self.hp * 2 <= self.max_hp", "it is at half its HP or less"),
        ("other.wounds > 0", "the other is hurt"),
        ("natural == 20", "the d20 is 20"),
        ("base_level < slot", "the spell's own level is less than the slot's level"),
        ("damage.acid > 0", "the acid damage is more than 0"),
    ],
)
def test_a_comparison_in_words(comparison, words):
    assert in_words(comparison) == words
