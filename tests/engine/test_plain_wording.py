"""The log says what is so, in words that a first-time GM reads the right way round."""

import pytest

from engine.record.events import Said
from engine.review.players import player_log
from engine.rules.facts import clauses
from engine.rules.meanings import obstacle_text
from tests.table import Table

WIZARD = "pc Wiz class=wizard:5 int=18 dex=10 ac=12 hp=30 spells=shocking-grasp,fireball init=20"


@pytest.mark.parametrize(
    ("need", "told"),
    [
        ("self.moved == 0", "it has moved this turn"),
        ("other:humanoid", "the other is not a humanoid"),
        ("other:fiend|other:undead", "the other is not a fiend or an undead"),
        ("other.size <= 3", "the other is not Large or smaller"),
        ("spell_level <= 5", "the spell's level is more than 5"),
        ("sees", "it cannot see the other"),
        ("own-turn", "it is not its own turn"),
        ("adjacent", "the two are not adjacent"),
        ("not self:raging", "it is raging"),
        ("unarmed", "it needs this: an unarmed strike"),
        ("advantage|sees", "it needs one of these: the roll has advantage or it can see the other"),
    ],
)
def test_an_obstacle_says_what_is_so(need, told):
    assert obstacle_text(Table().encounter.rules, clauses((need,))[0]) == told


def test_a_sculpted_friend_is_spared_and_not_immune():
    table = Table(f"{WIZARD} subclass=evocation", "pc Bo hp=30 dex=10 init=9", "add imp init=1", "start")
    table("cast fireball Bo,Imp 31")
    assert "0 fire (31, spared by Sculpt Spells)" in table.log and "0 fire (31, immune)" in table.log


def test_a_condition_that_is_proof_against_one_type_is_an_immunity():
    assert "(9, immune)" in Table("add ogre", "cond ogre petrified")("ogre 9 poison")["log"][0]


def test_a_shield_on_top_of_a_given_ac_offers_to_take_it_as_counted():
    table = Table("pc Kara ac=18", "arm Kara longsword,shield")
    [offer] = [e.offer for e in table.encounter.history.head.events if isinstance(e, Said) and e.offer]
    assert table["Kara"]["ac"] == 20 and "Shield adds 2 to the AC 18 that was given" in table.log
    table(offer)
    assert table["Kara"]["ac"] == 18
    assert "adds" not in " ".join(Table("pc Bo dex=10", "wear Bo leather")("arm Bo shield")["log"])


def test_a_spells_called_total_that_turns_critical_tells_of_its_extra_dice():
    table = Table(WIZARD, "add ogre init=1", "start", "cast shocking grasp ogre 20 9")
    assert "critical" not in table.log
    table("undo", "cond ogre paralyzed", "cast shocking grasp ogre 20 9")
    assert "If it lacked them, add 2d8 lightning and give the new total: amend N" in table.log
    table("amend 17")
    assert table["Ogre"]["hp"] == 59 - 17
    assert "lacked" not in " ".join(table("cast shocking grasp ogre")["log"])


def test_the_players_log_has_a_conditions_name_in_words():
    table = Table(WIZARD, "add ogre init=1", "start", "cond Wiz noxious-miasma 1", "next", "next", "next")
    told = "\n".join(player_log(table.encounter.history))
    assert "Wiz loses a condition: noxious miasma" in told and "noxious-miasma" not in told


@pytest.mark.parametrize(
    ("line", "words", "retyped"),
    [
        ("hit Goblin 2 crit 4", "3 damage", "hit Goblin 2 crit 3"),
        ("hit Goblin 2 20 4 fire 1 cold", "damage 2 acid", "hit Goblin 2 20 2 acid"),
        ("hit Goblin 2 20 4 fire", "damage 2", "hit Goblin 2 20 2 fire"),
        ("shocking grasp Goblin 2 20 4", "damage 2", "shocking grasp Goblin 2 20 2"),
    ],
)
def test_a_new_damage_takes_the_place_of_the_amount_and_of_no_other_number(line, words, retyped):
    table = Table(WIZARD, "add 2 goblin init=1", "start", line, f"amend {words}")
    assert table.encounter.history.head.command.line == retyped


def test_the_offer_of_a_block_shows_its_working():
    ana = ("pc Ana ac=10 hp=30 str=16 level=3 reactions=dodge:never init=2", "arm Ana longsword")
    table = Table(
        *ana, "add ogre init=20", "start", "hit Ana 20 9", rules="block-and-dodge", asking="players"
    )
    assert "9 → 3 damage (less 6: Str 3 + proficiency 3)" in table.prompt.title
