"""The fight that the ruleset tests start from. Their expected values are model-labelled, from the rules."""

from tests.table import Table

SWING = "+5 1d8+3 slashing"
SHOT = "+5 1d8+3 piercing ranged"


def duel(rules, *lines):
    """Kit (Str +3, Dex +2, Con +1, Int +4) acts first, then Pip, then the foe Thug. All are of level 1."""
    return Table(
        "pc Kit hp=50 ac=14 init=18 str=16 dex=14 con=12 int=18",
        "pc Pip hp=20 ac=12 init=12",
        "add Lout name=Thug hp=80 ac=12 init=6",
        "start",
        *lines,
        rules=rules,
    )


def kept(table, line):
    """Whether a line's first d20 test has `advantage`, `disadvantage`, or is `plain` or `lost` unrolled."""
    for faces, names in (("4", {4: "plain"}), ("4 16", {16: "advantage", 4: "disadvantage"})):
        table.submit(f"{line} / {faces}")
        if table.last["ok"] and table.roll["faces"]:
            natural = next(e.natural for e in table.encounter.history.head.events if hasattr(e, "natural"))
            table("undo")
            return names[natural]
        if table.last["ok"]:
            table("undo")
    table(line)
    assert table.roll["faces"] == [], table.log
    table("undo")
    return "lost"


def offers(table):
    return [f"{offer['who']} {offer['reaction']}" for offer in table.last["offers"]]


def house(folder, text, name="house"):
    path = folder / f"{name}.toml"
    path.write_text(text, encoding="utf-8")
    return path
