"""What a player decides by, in the middle of an action."""

from tests.screens.stage import piloted
from tests.screens.web.phones import FIGHT, PARTY, served


def row(view, name):
    return next(each for each in view["fight"]["order"] if each["name"] == name)


@piloted
async def test_a_phone_has_its_own_hp_ac_slots_and_reaction_as_they_stand_in_a_multiattack():
    lines = (*PARTY, "add owlbear", "init Owlbear 25 Ana 20 Bo 10", "start", "conc Ana bless")
    async with served(*lines) as page, page.phone("Ana") as ana:
        page("use multiattack Ana / 9 / yes / 19 / 1 1")
        view = await ana.view()
        you, numbers = view["table"]["you"], row(view, "Ana")["numbers"]
        assert you["question"]["title"].startswith("Concentration")
        assert (numbers["hp"], numbers["ac"], you["sheet"]["slots"][0]["left"]) == (23, 20, 1)
        assert {"name": "Reaction", "left": 0, "most": 1} in you["sheet"]["counters"]
        page("cancel")
        numbers = row(await ana.view(), "Ana")["numbers"]
        assert (numbers["hp"], numbers["ac"]) == (30, 15)


@piloted
async def test_a_foe_shows_nothing_of_a_half_finished_action():
    async with served(*FIGHT, "conc Bo bless") as page, page.phone("Bo") as bo:
        page("damage Ogre,Bo 15")
        view = await bo.view()
        assert (row(view, "Bo")["numbers"]["hp"], row(view, "Ogre")["health"]) == (5, "unhurt")
