"""Plays the cases in the .txt files here. Their expected values are model-labelled.

== title [5e bg3]    a case, for each ruleset named; the lines before the first case begin every one
command              is accepted             ! command        is refused, and changes nothing
? Ana.hp = 23        a field of the output   ? Ana has prone  or lacks
? warned             or not warned           ? offered Ana block, or not offered
? state as 2 ago     the state is that of two commands earlier
"""

import json
from pathlib import Path

import pytest

from tests.table import Table


def cases():
    for path in sorted(Path(__file__).parent.glob("*.txt")):
        opening, *blocks = ("\n" + path.read_text(encoding="utf-8")).split("\n== ")
        for block in blocks:
            heading, *body = block.splitlines()
            title, _, rulesets = heading.partition(" [")
            lines = [line for line in [*opening.splitlines(), *body] if line and not line.startswith("#")]
            for rules in rulesets.rstrip("]").split() or ["5e"]:
                yield pytest.param(rules, lines, id=f"{path.stem}: {title} [{rules}]")


def field(output, path):
    found = output | output["state"] | output["state"]["creatures"]
    for step in path.split("."):
        found = found[int(step) if isinstance(found, list) else step]
    return found


def check(claim, outputs):
    output, words = outputs[-1], claim.removeprefix("not ").split()
    wanted = not claim.startswith("not ")
    if " = " in claim:
        path, text = claim.split(" = ")
        found = field(output, path)
        try:
            value = json.loads(text)
        except ValueError:
            value = text.split(", ") if isinstance(found, list) else text
        assert found == (pytest.approx(value, abs=1e-4) if isinstance(value, float) else value), claim
    elif words == ["warned"]:
        assert bool(output["warnings"]) == wanted, claim
    elif words[0] == "offered":
        offers = [f"{offer['who']} {offer['reaction']}" for offer in output["offers"]]
        assert (" ".join(words[1:]) in offers) == wanted, claim
    elif words[0] == "state":
        assert output["state"] == outputs[-1 - int(words[2])]["state"], claim
    else:
        *name, verb, condition = words
        assert (condition in field(output, f"{' '.join(name)}.conditions")) == (verb == "has"), claim


@pytest.mark.parametrize(("rules", "lines"), list(cases()))
def test_scenario(rules, lines):
    table, outputs = Table(rules=rules), []
    for line in lines:
        if line.startswith("? "):
            check(line[2:], outputs)
            continue
        if line.startswith("! "):
            assert table.refuses(line[2:])
        else:
            table(line)
        outputs.append(table.last)
