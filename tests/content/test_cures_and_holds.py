"""What a hold or a swallowing does to cures and to areas."""

import pytest

from tests.table import Table


def fight(monster, *lines, keys="", rules="5e-2024"):
    foe = f'add "{monster}" name=Foe init=30'
    return Table(foe, f"pc Ana hp=100 ac=10 init=20 {keys}", "start", *lines, rules=rules)


@pytest.mark.parametrize(
    ("monster", "line", "cured"),
    [
        ("roper", "attack Ana tentacle / 19", "poisoned"),
        ("animated rug of smothering", "attack Ana grapple / 19", "blinded"),
        ("shambling mound", "use engulf Ana / 1", "blinded"),
    ],
)
def test_lesser_restoration_leaves_the_grapple(monster, line, cured):
    table = fight(monster, line, "next", "cast lesser restoration Ana")
    assert "grappled" in table["Ana"]["conditions"] and cured not in table["Ana"]["conditions"]
    table("kill Foe")
    assert not table["Ana"]["conditions"]


def test_self_restoration_does_not_slip_a_ropers_tentacle():
    table = fight("roper", "attack Ana tentacle / 19", "next", "next", keys="class=monk:10")
    assert list(table["Ana"]["conditions"]) == ["grappled"]


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
def test_heal_does_not_bring_the_swallowed_out(rules):
    swallow = "use swallow Ana" + " / hit" * (rules == "5e")
    table = fight("giant toad", "attack Ana bite / 19", swallow, "next", "cast heal Ana", rules=rules)
    assert {"swallowed", "blinded"} <= set(table["Ana"]["conditions"])
    assert "Ana is still swallowed" in table.log


def test_lesser_restoration_passes_over_a_cloaker_for_what_it_can_end():
    table = fight("cloaker", "attack Ana attach / 19", "cond Ana poisoned", "next")
    table("cast lesser restoration Ana")
    assert set(table["Ana"]["conditions"]) == {"attached", "blinded"}


@pytest.mark.parametrize(
    ("line", "shut_off"),
    [
        ("Bo: cast fireball Foe,Ana free", ["Ana"]),
        ("Ana: cast fireball Foe,Bo free", ["Bo"]),
        ("Bo: cast fireball Foe free", []),
    ],
)
def test_an_area_with_named_targets_warns_of_a_body_in_its_way(line, shut_off):
    table = fight("giant toad", "pc Bo hp=100 init=1", "attack Ana bite / 19", "use swallow Ana", line)
    assert [name for name in ("Ana", "Bo", "Foe") if f"{name} has total cover" in table.warnings] == shut_off
