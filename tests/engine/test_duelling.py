"""What a duel under `block-and-dodge` asks of the GM, and what it tells."""

import pytest

from tests.table import Table


def duel(*lines, **settings):
    kael = ("pc Kael hp=40 ac=18 str=16 dex=10 init=20", "arm Kael longsword")
    return Table(*kael, "add veteran init=5", "start", *lines, rules="block-and-dodge", **settings)


@pytest.mark.parametrize(("total", "chance"), [(19, 15), (21, 5)])
def test_the_offer_of_a_dodge_has_its_chance_against_a_called_total(total, chance):
    table = duel("set vet reactions=block:never", f"hit vet {total} 9", asking="players")
    assert f"d20+1, {chance}% to dodge the {total}" in table.prompt.title


def test_no_dodge_is_offered_against_a_called_total_that_it_cannot_reach():
    assert "use Block?" in duel("hit vet 22 9", asking="players").prompt.title


def test_no_dodge_is_offered_against_a_called_miss():
    table = duel("hit vet 12 9", asking="players")
    assert table.encounter.paused is None and table["Veteran"]["hp"] == 58


def test_a_hopeless_dodge_is_still_taken_if_it_is_named():
    assert "prone" in duel("hit vet 22 9 dodge", asking="players")["Veteran"]["conditions"]


def test_a_wrestler_who_breaks_free_is_told_what_it_may_do_instead():
    table = duel("grapple vet restrain / 20 / 1", "next", "escape / 20 / 1")
    assert "amend restrain, amend prone or amend push" in table.log
    table("amend restrain")
    assert "restrained" in table["Kael"]["conditions"]
    assert "restrained" not in table["Veteran"]["conditions"]


@pytest.mark.parametrize(("armor", "ac"), [("chain mail", 16), ('"chain mail"', 16), ("leather armor", 11)])
def test_arming_with_a_listed_armour_wears_it(armor, ac):
    assert Table("pc Ana dex=10", f"arm Ana {armor}")["Ana"]["ac"] == ac


def test_a_described_weapon_may_have_an_armours_name():
    assert "wields" in Table("pc Ana", "arm Ana plate 1d4 bludgeoning").log
