"""Against an unknown AC, the GM is asked only what earlier answers leave open."""

import pytest

from tests.table import Table


def after_a_hit_and_a_miss(asking="players"):
    lines = ("pc Ana init=20", "add Thug blank init=1", "add Other blank init=1", "start")
    return Table(*lines, "hit Thug 18 1 / hit", "hit Thug 12 1 / miss", asking=asking)


@pytest.mark.parametrize(("total", "outcome"), [(18, "hit"), (19, "hit"), (12, "miss"), (11, "miss")])
def test_a_total_beyond_one_already_judged_is_not_asked(total, outcome):
    t = after_a_hit_and_a_miss()
    t(f"hit Thug {total} 1")
    assert (t.encounter.paused, t.roll["outcome"], t.warnings) == (None, outcome, "")


@pytest.mark.parametrize(
    "lines",
    [["hit Thug 15 1"], ["hit Other 19 1"], ["hit Thug 19 1 cover=half"], ["Thug prone", "hit Thug 19 1"]],
)
def test_anything_else_is_asked(lines):
    t = after_a_hit_and_a_miss()
    t(*lines)
    assert t.prompt.kind == "verdict"


@pytest.mark.parametrize("lines", [["hit Thug 19 1 / miss"], ["hit Thug 19 1", "amend miss"]])
def test_the_gm_can_overrule_it(lines):
    t = after_a_hit_and_a_miss()
    t(*lines)
    assert t.roll["outcome"] == "miss"


@pytest.mark.parametrize(("face", "outcome"), [(15, "hit"), (14, None), (2, None)])
def test_a_bare_die_is_a_hit_unasked_only_if_no_ability_could_bring_it_short(face, outcome):
    lines = ("pc Ana init=1", "add Thug blank init=20", "start")
    t = Table(*lines, "hit Ana 10 1 / hit", "hit Ana 8 1 / miss", asking="all")
    t("attack Ana 1 fire", str(face))
    assert (None if t.encounter.paused else t.roll["outcome"]) == outcome


def test_a_script_still_assumes_ten():
    t = after_a_hit_and_a_miss("script")
    t("hit Thug 11 1")
    assert (t.roll["outcome"], "10 was assumed" in t.warnings) == ("hit", True)
