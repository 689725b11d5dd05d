"""One who cannot attack is offered no opportunity attack."""

import pytest

from tests.table import Table


def is_offered(monster, *lines, rules):
    table = Table("pc Ana hp=50 ac=10 init=20", f"add {monster} init=1", rules=rules)
    table("place Ana @c3", f"place {monster} @d3", "start", *lines)
    table.encounter.asking = "players"
    table("move @a3")
    return table.encounter.paused is not None


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
@pytest.mark.parametrize(
    ("monster", "line"),
    [("vampire", "vampire 400"), ("ogre", "cond ogre familiar"), ("ogre", "cond ogre gaseous")],
)
def test_a_mist_or_a_familiar_lets_a_foe_walk_away(monster, line, rules):
    assert is_offered(monster, rules=rules) and not is_offered(monster, line, rules=rules)


@pytest.mark.parametrize(("roll", "warned"), [("19 / 1", True), ("1", False)])
def test_a_declared_opportunity_attack_warns_after_shocking_grasp(roll, warned):
    table = Table("pc Ana hp=50 ac=10 init=20 class=wizard:1 int=16", "add ogre init=1", rules="5e-2024")
    table("start", f"cast shocking grasp ogre / {roll}", "ogre: opp Ana / 2")
    assert ("cannot make opportunity attacks" in table.warnings) == warned
