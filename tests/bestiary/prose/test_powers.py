"""Wordings play for any stat block, with its own numbers, and whatever is left is told."""

import msgspec
import pytest

from bestiary import srd
from bestiary.block import Block, Passage
from bestiary.monster_census import entries
from bestiary.prose import to_sheet
from bestiary.prose.changes import changing
from bestiary.prose.traits import unplayed
from engine.record.action import Damage, Step
from engine.record.binding import steps_in
from engine.record.sheet import Sheet
from tests.table import Table

HIT = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) slashing damage"


def hook(tail):
    return to_sheet(Block(name="Marsh Thing", actions=[Passage("Hook", HIT + tail)])).actions[0]


def trait(text):
    return to_sheet(Block(name="Marsh Thing", traits=[Passage("Bog Gift", text)])).traits[0].effect


def test_clauses_combine_under_the_condition_that_they_last_with():
    action = hook(
        ". If the target is a beast or a plant, it must succeed on a DC 17 Wisdom saving throw or be "
        "frightened for 1 hour. While frightened in this way, the target can't take reactions, its speed is "
        "halved, and it takes 9 (2d8) cold damage at the end of each of the marsh thing's turns."
    )
    [fear] = action.attack.save.conditions
    [later] = fear.effect.triggers
    assert (action.reminder, action.attack.save.only) == ("", ("other:beast|other:plant",))
    assert [(each.on, each.effect) for each in fear.effect.modifiers] == [
        ("reaction", "set"),
        ("speed", "halve"),
    ]
    assert (later.at, later.whose, later.do) == ("turn-end", "source", (Step(damage="2d8", type="cold"),))


def test_a_worse_failure_has_the_blocks_own_margin():
    action = hook(
        ", and the target must succeed on a DC 12 Constitution saving throw or be poisoned for 1 minute. "
        "If the saving throw fails by 3 or more, the target is also blinded while poisoned in this way."
    )
    [worse] = action.attack.save.failed
    assert (worse.when, worse.give.condition, worse.give.during) == (("margin <= -3",), "blinded", "poisoned")


@pytest.mark.parametrize(
    "sentence",
    [
        "It must repeat the saving throw at the end of its next turn.",
        "The reduction lasts until the target finishes a long rest.",
        "The thing can have only one creature swallowed at a time.",
        "The target dies if this effect reduces its hit point maximum to 0.",
    ],
)
def test_a_sentence_about_something_that_was_not_read_stays_a_reminder(sentence):
    assert hook(f". {sentence}").reminder == sentence


def test_an_unknown_later_effect_is_told_again_on_its_turn():
    later = "At the start of each of its turns, the target sinks 1 foot."
    [held] = hook(f", and the target is restrained. {later}").attack.conditions
    assert [(each.at, each.do[0].remind) for each in held.effect.triggers] == [("turn-start", later)]


def test_an_aura_is_known_by_its_words_and_not_its_name():
    [aura] = trait(
        "Any humanoid that starts its turn within 15 feet of the marsh thing must succeed on a DC 9 Wisdom "
        "saving throw or take 3 (1d6) psychic damage."
    ).triggers
    save = aura.do[0].save
    assert (aura.within, aura.when) == (15, ("other:humanoid",))
    assert (save.ability, save.dc, save.damage) == ("wis", 9, (Damage("1d6", "psychic"),))


def test_a_trait_that_names_no_moment_is_told_as_the_fight_starts():
    assert [each.at for each in trait("The thing's AC rises by 2 in mud.").triggers] == ["initiative"]
    assert trait("The thing can breathe mud.") is None


def test_whatever_is_left_of_an_srd_trait_is_told():
    for sheet in map(srd.monster, srd.monster_names()):
        for each in sheet.traits:
            if changing(unplayed(each, sheet)) and "Spellcasting" not in each.name:
                assert any(step.remind for step in steps_in(each.effect)), (sheet.name, each.name)


def special(sheet):
    return [each for each in sheet.actions if each.do or each.triggers or any(steps_in(each))]


def test_every_special_action_of_the_srd_can_be_saved_and_played_through_a_round(sample):
    seen, names = set(), sample(srd.monster_names(), 50)
    for sheet in map(srd.monster, names):
        fresh = [each for each in special(sheet) if (each.name, len(each.text) // 40) not in seen]
        if not fresh or not any(entries(sheet)):
            continue
        seen.update((each.name, len(each.text) // 40) for each in fresh)
        assert msgspec.json.decode(msgspec.json.encode(sheet), type=Sheet) == sheet
        table = Table("pc Ana hp=900 ac=1 init=5", f'add "{sheet.name}" init=9 name=Foe', "start")
        table("set Ana saves=str-20,dex-20,con-20,wis-20,cha-20")
        for action in fresh:
            more = "Ana" if action.needs_target or action.area else "wolf" * ("Shape" in action.name)
            table(f'Foe: use "{action.name}" {more}')
        table("next", "next", "next", "Foe 2000")
    assert len(seen) > len(names) / 7


def test_a_condition_that_only_helps_is_not_needed():
    text = (
        "Melee Attack Roll: +5 (with Advantage if the target is Grappled by the thing), reach 5 ft. Hit: 3."
    )
    assert to_sheet(Block(name="Thing", actions=[Passage("Hook", text)])).actions[0].needs == ()
