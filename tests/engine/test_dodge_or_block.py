"""Dodge and Block share a reaction, so a called hit brings the offer that is worth having."""

import pytest

from tests.table import Table


def struck(damage, keys="hp=40"):
    kara = f"pc Kara {keys} ac=12 str=18 dex=10 level=1 init=1"
    lines = ("pc Ana init=20 side=foes", kara, "arm Kara longsword", "start", f"hit Kara 19 {damage}")
    return Table(*lines, rules="block-and-dodge", asking="players")


def test_a_poor_dodge_gives_way_to_the_block():
    t = struck(15)
    assert [each.name for each in t.prompt.offers] == ["block"]
    t("no")
    assert "Dodge not offered (10% to dodge, and Block stops 6)" in t.log


@pytest.mark.parametrize(
    ("damage", "keys"), [(15, "hp=9"), (70, "hp=99"), (15, "hp=40 reactions=block:never")]
)
def test_it_is_offered_if_a_block_would_not_do(damage, keys):
    assert [each.name for each in struck(damage, keys).prompt.offers] == ["dodge"]
