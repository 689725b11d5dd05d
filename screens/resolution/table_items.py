"""What the GM can do to anyone: damage, saves, checks, gear, rests and the rest."""

from collections.abc import Iterator
from dataclasses import replace

from engine.record.state import State
from engine.rules.schema import Rules
from engine.terms import ABILITIES, LIGHTS
from screens.resolution.menu_item import MenuItem, choice, switch, text
from screens.resolution.own_items import damage_fields
from screens.widgets.fields import Field

END = MenuItem("End the fight", ["end"])
CHANGE = MenuItem("Change last action", [], opens="last-action", also="amend late")


def _on(label: str, verb: str, *fields: Field, detail: str = "", one: bool = False) -> MenuItem:
    """The usual shape: a verb, its targets, and then each field's value. A key with `=` is written out."""
    blanks = [
        f"{each.key}{{{each.key[:-1]}}}" if each.key.endswith("=") else f"{{{each.key}}}" for each in fields
    ]
    for each in fields:
        each.key = each.key.rstrip("=")
    return MenuItem(
        label, [*verb.split(), "{who}", *blanks], detail, "one" if one else "many", fields=list(fields)
    )


def health_items(state: State, rules: Rules, just_hurt: int | None) -> Iterator[MenuItem]:
    yield replace(_on("Damage", "damage", *damage_fields(rules, "Amount")), rolls=True, acts=True)
    heal = _on("Heal", "heal", text("amount", "Amount", "like 7 or 2d4+2"))
    active = state.creatures.get(state.active or 0)
    fallen = (each for each in state.fighters if each.health.status != "up" and not each.out_of_play)
    is_needed = active is not None and any(not each.opposes(active) for each in fallen)
    yield replace(heal, acts=True, aim="ally" if is_needed else "selected")
    yield _on("Temporary HP", "temp", text("amount", "Amount", "like 5"))
    felled = _on("Drop to 0 HP", "down", switch("dead", "Dead outright"))
    yield replace(felled, also="dead dies death kill slay down unconscious", meant_for=just_hurt)
    yield replace(_on("Leave the fight", "remove"), also="flee flees remove retreat surrender")
    if any(creature.health.status == "down" for creature in state.fighters):
        yield _on("Stabilise", "stabilise", one=True)


def roll_items(rules: Rules) -> Iterator[MenuItem]:
    skills = [*rules.skills, *ABILITIES, *rules.tools]
    save = _on(
        "Saving throw",
        "save",
        choice("ability", "Save", ["dex", *(each for each in ABILITIES if each != "dex")]),
        text("dc", "DC", "like 15, or spell"),
        *damage_fields(rules, hint="none"),
        switch("none", "No damage on a success"),
        choice("condition", "Failure gives", rules.conditions, "nothing"),
        text("rounds", "For rounds", "until ended"),
        switch("repeat", "Saves again each turn"),
    )
    yield replace(save, rolls=True, acts=True)
    check = _on(
        "Check",
        "check",
        choice("skill", "Skill", skills),
        text("dc", "DC", "like 15, or hard"),
        choice("tool=", "Tool", rules.tools, "none"),
        switch("group", "As a group"),
        *([switch("unhurried", "Unhurried")] if rules.checks.unhurried else []),
    )
    yield replace(check, rolls=True)
    fields = [choice("ours", "Actor uses", skills), choice("theirs", "Target uses", skills)]
    yield MenuItem(
        "Contest",
        ["contest", "{actor}", "{ours}", "{who}", "{theirs}"],
        "",
        "one",
        "foe",
        True,
        fields=fields,
    )
    if rules.luck.enabled:
        yield replace(_on("Luck check", "luck", text("dc", "DC", "like 15")), rolls=True)


def concentration_items(state: State, rules: Rules) -> Iterator[MenuItem]:
    yield _on("Concentrate", "conc", text("spell", "On", f"a {rules.words.spell}"), one=True)
    if any(creature.concentration for creature in state.fighters):
        yield _on("End concentration", "unconc", one=True)


def occasional_items(state: State, rules: Rules) -> Iterator[MenuItem]:
    counters = dict.fromkeys(name for creature in state.fighters for name in creature.readout.counters)
    names, skills = [each.name for each in state.ordered], [*rules.skills, *ABILITIES]
    ranked = [*rules.skills, *rules.tools, *(f"{each}-save" for each in ABILITIES), *rules.weapons]
    yield _on(
        "Spend a counter", "spend", choice("what", "Counter", counters), text("n", "Amount", "1"), one=True
    )
    yield replace(_on("Fall", "fall", text("far", f"Distance ({state.unit.name})", "like 30")), rolls=True)
    yield _on("Passive score", "passive", choice("skill", "Skill", skills, "perception"))
    scroll = _on(
        "Scroll", "scroll", choice("level", "Level", map(str, range(10))), switch("copy", "Copy it"), one=True
    )
    yield replace(scroll, rolls=True)
    if rules.wild_magic.enabled:
        yield _on("Wild Magic surge", "surge", one=True)
    yield _on(
        "Wield",
        "arm",
        choice("weapon", "Weapon", rules.weapons),
        text("more", "Properties", "like keen=1"),
    )
    if wielded := sorted({weapon.name for creature in state.fighters for weapon in creature.sheet.weapons}):
        yield _on("Stow", "stow", choice("weapon", "Weapon", wielded), one=True)
    yield _on(
        "Wear", "wear", choice("armor", "Armour", rules.armor), text("more", "Properties", "like noisy")
    )
    yield _on("Attune", "attune", text("item", "Item"), one=True)
    if attuned := sorted({item for creature in state.fighters for item in creature.sheet.attuned}):
        yield _on("End attunement", "unattune", choice("item", "Item", attuned), one=True)
    yield _on("Set initiative", "init", text("count", "Count", "rolled"))
    yield _on("Swap in the order", "swap", choice("other", "With", names), one=True)
    yield _on("Surprise", "surprise")
    lords = (each.id for each in state.fighters if each.sheet.has_a_lair or each.sheet.legendary)
    yield replace(_on("Add its lair", "lair", one=True), meant_for=next(lords, None))
    yield MenuItem("Light", ["light", "{light}"], state.light, fields=[choice("light", "Light", LIGHTS)])
    yield replace(_on("Short rest", "rest short", text("dice", "Hit Dice each", "0")), aim="party")
    yield _on("Spend a Hit Die", "hitdie", one=True)
    yield replace(_on("Long rest", "rest long"), aim="party")
    yield _on(
        "Gain a level",
        "level",
        choice("rank=", "New rank", ranked, "none"),
        text("hp=", "HP gained", "by the rules"),
    )
    yield _on("Gain a rank", "rank", choice("what", "In", ranked), one=True)
    yield MenuItem("XP so far", ["xp"])
    yield MenuItem("Roll dice", ["roll", "{dice}"], fields=[text("dice", "Dice", "d20")])
    yield MenuItem("Odds of dice", ["odds", "{dice}"], fields=[text("dice", "Dice", value="2d6")])
    yield MenuItem("Note", ["note", "{text}"], fields=[text("text", "Text")])
    if state.phase == "combat":
        yield END
