"""Seats, answers and proposals, over HTTP."""

import asyncio

import pytest

from engine.record.history import History
from screens.web.limits import MAX_PROPOSALS
from screens.web.room import TOO_LATE
from tests.screens.stage import piloted
from tests.screens.web.phones import FIGHT, PARTY, served

FIREBALL = "save Ana,Bo dex 15 10 fire"


@piloted
async def test_everyone_sees_the_turn_and_what_conditions_mean():
    async with served(*FIGHT, "cond Ogre prone") as page, page.phone() as tv:
        fight = (await tv.view())["fight"]
        assert (fight["round"], fight["turn"], fight["next"]) == (1, "Ana", "Ogre")
        assert "disadvantage" in " ".join(fight["meanings"]["Ogre"]["prone"]).lower()
        page("next", "undo")
        assert (await tv.view())["fight"] == fight


@piloted
async def test_a_seat_has_one_player_who_sees_its_slots():
    async with served() as page, page.phone("Ana") as ana, page.phone() as other:
        assert (await ana.you())["sheet"]["slots"][0] == {"name": "Level 1", "left": 2, "most": 2}
        assert [(await other.post("sit", name=name))[0] for name in ("Ana", "Ogre")] == [409, 409]
        page.room.unseat("Ana")
        assert await other.post("sit", name="Ana") == (200, "You are Ana.")
        assert await ana.you() is None


@pytest.mark.parametrize("first", [0, 1])
@piloted
async def test_players_answer_one_fireball_in_any_order_as_one_entry(first):
    async with served() as page, page.phone("Ana") as ana, page.phone("Bo") as bo:
        page(FIREBALL)
        calls = [(ana, (await ana.you())["asking"], 15), (bo, (await bo.you())["asking"], 14)]
        for phone, ticket, total in calls[first:] + calls[:first]:
            assert (await phone.post("answer", asking=ticket, reply={"number": total}))[0] == 200
        assert (page.hp("Ana"), page.hp("Bo")) == (25, 10)
        assert History(page.fight.encounter.history.entries).state == page.fight.state
        page("undo")
        assert (page.hp("Ana"), page.hp("Bo")) == (30, 20)


@piloted
async def test_a_late_repeated_or_borrowed_answer_changes_nothing():
    async with served() as page, page.phone("Ana") as ana, page.phone("Bo") as bo:
        page(FIREBALL)
        hers, his = (await ana.you())["asking"], (await bo.you())["asking"]
        assert await bo.post("answer", asking=hers, reply={"number": 1}) == (409, TOO_LATE)
        page("=20")
        assert await ana.post("answer", asking=hers, reply={"number": 1}) == (409, TOO_LATE)
        twice = await asyncio.gather(*(bo.post("answer", asking=his, reply={"number": 1}) for _ in "12"))
        assert sorted(status for status, _ in twice) == [200, 409]
        page(FIREBALL)
        assert await bo.post("answer", asking=his, reply={"number": 1}) == (409, TOO_LATE)
        assert (page.hp("Ana"), page.hp("Bo")) == (25, 10)


@piloted
async def test_an_attack_asks_for_its_roll_and_then_its_damage():
    async with served() as page, page.phone("Ana") as ana:
        page("attack Ogre longsword")
        assert (await ana.you())["question"]["title"] == "Attack Ogre with Longsword"
        await ana.answer(natural=20)
        assert (await ana.you())["question"]["dice"] == "2d8+3"
        await ana.answer(number=12)
        assert page.hp("Ogre") == 59 - 12


@piloted
async def test_a_tap_rolls_and_tells_the_dice():
    async with served() as page, page.phone("Bo") as bo:
        page("save Bo dex 15")
        _, told = await bo.answer(roll=True)
        (face,) = next(iter(page.fight.encounter.history.head.command.answers.values())).faces
        assert told.endswith(f"you rolled [{face}] +2 = {face + 2}")


@piloted
async def test_a_death_save_goes_by_its_face():
    async with served(*FIGHT, "Bo 20", "next") as page, page.phone("Bo") as bo:
        page("next")
        assert (await bo.view())["fight"]["turn"] == "Bo"
        assert await bo.answer(number=21) == (409, "Give a number from 1 to 20.")
        await bo.answer(number=20)
        assert page.hp("Bo") == 1


@pytest.mark.parametrize(("choice", "hp", "slots"), [("Yes", 30, 1), ("No", 24, 2)])
@piloted
async def test_a_reaction_is_offered_to_its_owner(choice, hp, slots):
    async with served() as page, page.phone("Ana") as ana, page.phone("Bo") as bo:
        page("Ogre: hit Ana 16 6")
        question = (await ana.you())["question"]
        assert (question["title"], (await bo.you())["question"]) == ("Use Shield?", None)
        await ana.answer(choice=question["choices"].index(choice))
        assert (page.hp("Ana"), (await ana.you())["sheet"]["slots"][0]["left"]) == (hp, slots)


@piloted
async def test_a_player_may_pay_with_a_higher_slot():
    paladin = "pc Pal class=paladin:5 str=16 dex=10 con=10 cha=14 hp=40", "arm Pal longsword"
    async with served(*paladin, "add ogre", "init Pal 20 Ogre 1", "start") as page, page.phone("Pal") as pal:
        page("attack Ogre longsword / 15")
        choices = (await pal.you())["question"]["choices"]
        assert (await pal.answer(choice=choices.index("Yes, with a level 2 slot")))[0] == 200
        assert (await pal.you())["question"]["dice"] == "4d8+3"
        assert (await pal.answer(roll=True))[0] == 200 and page.hp("Ogre") <= 59 - 7


@piloted
async def test_start_asks_every_player_for_initiative_at_once():
    async with served(*PARTY, "add ogre") as page, page.phone("Ana") as ana, page.phone("Bo") as bo:
        page("start")
        await bo.answer(number=40)
        await ana.answer(number=30)
        assert [each.initiative for each in page.fight.state.ordered][:2] == [40, 30]
        assert page.fight.state.phase == "combat"


@pytest.mark.parametrize(
    ("proposal", "change"),
    [
        ({"kind": "hit", "to_hit": 19, "type": "slashing", "critical": True}, -7),
        ({"kind": "hit", "to_hit": -3}, 0),
        ({"kind": "damage", "type": "fire"}, -7),
        ({"kind": "heal"}, 7),
    ],
)
@pytest.mark.parametrize("name", ["Ogre", 'Big "Al" / 20', "note", "hp=1"])
@piloted
async def test_a_proposal_does_nothing_until_its_line_is_played(proposal, change, name):
    rename = 'set Ogre name="{}"'.format(name.replace('"', '""'))
    async with served(*FIGHT, "Ogre 20", rename) as page, page.phone("Ana") as ana:
        assert await ana.post("propose", target=name, amount=7, **proposal) == (200, "Sent to the GM.")
        assert page.hp(name) == 39
        page(page.room.line_of(*page.room.waiting))
        assert page.hp(name) == 39 + change


@piloted
async def test_a_proposed_hit_may_name_one_of_its_makers_weapons():
    hit = {"kind": "hit", "target": "Ogre", "to_hit": 19, "amount": 7}
    async with served(*FIGHT, "arm Ana shortsword", "arm Ana longbow") as page, page.phone("Ana") as ana:
        assert (await ana.you())["weapons"][-2:] == ["Shortsword", "Longbow"]
        assert await ana.post("propose", weapon="crit", **hit) == (409, "That is not one of your weapons.")
        await ana.post("propose", weapon="Longbow", **hit)
        assert page.room.line_of(*page.room.waiting) == "Ana: hit Ogre 19 7 Longbow"


@piloted
async def test_proposals_are_limited_and_need_a_seat():
    body = {"kind": "damage", "target": "Ogre", "amount": 1}
    async with served() as page, page.phone("Ana") as ana, page.phone() as tv:
        assert await tv.post("propose", **body) == (409, "Pick your character first.")
        statuses = [(await ana.post("propose", **body))[0] for _ in range(MAX_PROPOSALS + 1)]
        assert statuses == [200] * MAX_PROPOSALS + [409]
        await ana.post("leave")
        assert page.room.waiting == []
