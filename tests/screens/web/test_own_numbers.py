"""What a player decides by, in the middle of an action."""

from tests.screens.stage import piloted
from tests.screens.web.phones import FIGHT, PARTY, served

SORCERER = "pc Sol class=sorcerer:5 cha=16 hp=30 ac=12 feats=transmuted-spell spells=burning-hands init=4"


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


@piloted
async def test_an_offer_that_lessens_damage_says_by_how_much_and_one_on_a_roll_keeps_its_total():
    rogue = "pc Vex class=rogue:5 hp=40 ac=14 dex=16 init=5"
    async with served(*FIGHT, rogue) as page, page.phone("Vex") as vex, page.phone("Ana") as ana:
        page("Ogre: hit Vex 17 31")
        assert "31 → 15 damage" in (await vex.you())["question"]["context"]
        page("cancel", "Ogre: hit Ana 17 31")
        assert "17" not in " ".join((await ana.you())["question"]["context"])


@piloted
async def test_an_offer_does_not_tell_its_player_what_the_gm_types():
    lines = (*FIGHT, "set Bo feats=+heroic-inspiration")
    async with served(*lines, rules="5e-2024") as page, page.phone("Bo") as bo:
        page("save Bo dex 15", "3")
        assert (await bo.you())["question"]["context"][-1] == "Throw one die again, and keep the new face."


@piloted
async def test_a_player_makes_the_choice_within_their_own_feature():
    async with served(*FIGHT, SORCERER, rules="5e-2024") as page, page.phone("Sol") as sol:
        page("Sol: cast burning hands Ogre transmuted")
        question = (await sol.you())["question"]
        assert question["title"] == "Transmuted Spell: which?"
        await sol.answer(choice=question["choices"].index("Cold"))
        await sol.answer(number=10)
        assert "cold" in " ".join(each.text for each in page.fight.encounter.history.head.log)
