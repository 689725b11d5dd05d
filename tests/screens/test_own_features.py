"""A character's own features on the resolution screen and on its card."""

import pytest

from saves.home import data_folder
from screens.resolution.lists import Targets
from screens.resolution.own_items import signature_items
from screens.resolution.spell_items import spell_item
from screens.widgets import vitals
from tests.gm import at_the_table
from tests.screens.stage import piloted

OGRE = ("add ogre init=1", "start")


def listed(item):
    return {each.value for each in item.fields[0].shortlist()}


@piloted
async def test_wild_shape_lists_the_beasts_that_the_druid_may_take():
    async with at_the_table("pc Fern class=druid:2 wis=16 hp=20 init=20", *OGRE) as gm:
        await gm.press("ctrl+r", *"wild", "enter", "enter")
        assert "CR 1/4" in gm.text
        await gm.press(*"wolf")
        assert "Dire Wolf" not in gm.text
        await gm.press("enter", "enter")
        assert gm.app.fight.state.creatures[1].form.name == "Wolf"
        state = gm.app.fight.state
        assert [tag[0][0] for tag in vitals.tags(state.creatures[1], state)] == ["wild shape"]


@pytest.mark.parametrize(
    ("level", "allowed", "barred"), [(2, "Wolf", "Crocodile"), (4, "Crocodile", "Owl"), (8, "Owl", "Mammoth")]
)
@piloted
async def test_the_list_of_forms_follows_the_druids_level(level, allowed, barred):
    async with at_the_table(f"pc Fern class=druid:{level} wis=16 init=20", *OGRE) as gm:
        fight = gm.app.fight
        [item] = (e for e in signature_items(fight, fight.state.creatures[1]) if e.label == "Wild Shape")
        assert allowed in listed(item) and listed(item).isdisjoint({barred, "Goblin"})
        assert barred in item.fields[0].choices


@pytest.mark.parametrize(
    ("spell", "allowed", "barred"),
    [
        ("Polymorph", "Giant Ape", "Ogre"),
        ("Find Steed", "Pony", "Wolf"),
        ("Conjure Animals", "Wolf", "Mammoth"),
    ],
)
@piloted
async def test_a_spell_lists_what_it_may_bring(spell, allowed, barred):
    async with at_the_table("pc Fern class=druid:9 wis=16 init=20", *OGRE) as gm:
        fight = gm.app.fight
        item = spell_item(fight, fight.state.creatures[1], fight.encounter.catalog.spell(spell))
        [form] = (each for each in item.fields if each.key == "form")
        names = {each.value for each in form.shortlist()}
        assert allowed in names and barred not in names


@piloted
async def test_a_feature_for_oneself_lists_no_other_target():
    async with at_the_table("pc Brak class=barbarian:3 str=18 init=20", *OGRE) as gm:
        await gm.press("ctrl+r", *"rage")
        assert [each.name for each in gm.app.screen.query_one(Targets).items] == ["Brak"]


@piloted
async def test_a_home_made_feature_with_no_reach_may_still_be_aimed_at_another():
    folder = data_folder() / "content"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "mine.toml").write_text('[features.pep-talk]\nactions = [{ temp_hp = "3" }]\n')
    async with at_the_table("pc Ana feats=pep-talk init=20", *OGRE) as gm:
        await gm.press("ctrl+r", *"pep")
        assert "Pep Talk" in gm.text and "Ogre" in [
            getattr(each, "name", each) for each in gm.app.screen.query_one(Targets).items
        ]


@pytest.mark.parametrize(("score", "detail"), [("", ""), ("cha=16", "4 left")])
@piloted
async def test_uses_that_rest_on_an_unknown_score_are_not_counted(score, detail):
    async with at_the_table(f"pc Pal class=paladin:3 {score} init=20", *OGRE) as gm:
        items = signature_items(gm.app.fight, gm.app.fight.state.creatures[1])
        assert [each.detail for each in items if each.label == "Divine Sense"] == [detail]


@piloted
async def test_the_card_changes_every_speed_with_the_walking_speed():
    async with at_the_table("add adult green dragon init=20", "pc Ana init=1", "start") as gm:
        assert "fly 80 ft" in gm.text
        await gm.enter("c dragon exhaustion level=2")
        assert "fly 40 ft" in gm.text and "swim 20 ft" in gm.text
