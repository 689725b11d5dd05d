"""A called total is final, so a die that the target's state changes is told of."""

from tests.table import Table


def test_a_light_weapon_against_the_grappled_is_told_its_die():
    lines = ("pc Ana dex=14 init=20", "arm Ana dagger", "add ogre init=1", "start", "hit ogre 18 4")
    t = Table(*lines, rules="block-and-dodge")
    assert "makes the damage" not in t.log
    t("ogre grappled", "hit ogre 18 4")
    assert "Light makes the damage 1d6+2 piercing against Ogre" in t.log
    t("amend damage 8")
    assert t["Ogre"]["hp"] == 59 - 4 - 8
