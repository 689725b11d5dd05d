"""What holds under every ruleset, whatever it is called."""

import re
from pathlib import Path

import pytest

from engine.rules.loader import load_ruleset, to_toml
from tests.engine.rulesets.duel import house
from tests.scenarios import test_scenarios as scenarios
from tests.table import RULESETS

ROOT = Path(__file__).parents[3]
MIXED = ROOT / "docs" / "examples" / "shield-wall.toml"
CASES = {case.id: case.values for case in scenarios.cases()}
# The base cases that a ruleset's own rules decide otherwise. Its own tests hold what it does instead.
DIFFERENT = {
    "bg3": ("a natural 1 is two failed death saves", "a typed initiative bonus replaces Dexterity"),
}
COMMON = [
    pytest.param(rules, lines, id=f"{title.removesuffix(' [5e]')} [{Path(rules).stem}]")
    for rules in [*RULESETS, MIXED]
    for title, (_, lines) in CASES.items()
    if title.startswith("combat:") and not any(name in title for name in DIFFERENT.get(rules, ()))
]


@pytest.mark.parametrize(("rules", "lines"), COMMON)
def test_common_case(rules, lines):
    scenarios.test_scenario(rules, lines)


@pytest.mark.parametrize("name", RULESETS)
def test_a_ruleset_shown_and_saved_under_another_name_plays_the_same(tmp_path, name):
    rules = load_ruleset(name).rules
    copy = house(tmp_path, to_toml(rules), name="5e" if name != "5e" else "bg3")
    assert load_ruleset(str(copy)).rules == rules
    own = [lines for title, (its, lines) in CASES.items() if its == name and not title.startswith("combat:")]
    assert own
    for lines in own[:8]:
        scenarios.test_scenario(copy, lines)


def test_the_mechanics_name_no_ruleset():
    names = "|".join(map(re.escape, RULESETS))
    for folder in ("resolve", "language"):
        for path in (ROOT / "engine" / folder).rglob("*.py"):
            assert not re.search(rf"rules_name|[\"']({names})[\"']", path.read_text(encoding="utf-8")), path
