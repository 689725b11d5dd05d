"""How each kind of `key=value` is read into an edit. `keys.py` has the table of which key is which."""

import re
from collections.abc import Callable
from typing import Any, get_args

from msgspec.structs import replace

from engine.dice import parse_dice
from engine.errors import did_you_mean
from engine.language import matching, values
from engine.language.args import Args
from engine.limits import MAX_ARRIVAL
from engine.record.action import Action, Limit
from engine.record.creature import EVERY_REACTION, Habit
from engine.record.sheet import Defense, KnownSpell, Sheet
from engine.resolve.actions import gear
from engine.resolve.attacks.strikes import MATERIALS
from engine.resolve.core.options import REACTIONS
from engine.resolve.fight.editing import AUTO, ROLLED, Edit
from engine.terms import ABILITIES, ABILITY_NAMES, Ability
from engine.text import one_line, slug

Setter = Callable[[Args, Edit, str, str], None]
SENSES = ("darkvision", "blindsight", "truesight", "tremorsense")
HEROIC = "heroic-inspiration"
UNKNOWN = ("", "?", "none", "unknown")


def ability(text: str) -> Ability:
    return ABILITY_NAMES[matching.require(text, ABILITY_NAMES, "ability")]


def _change(edit: Edit, **fields: Any) -> None:
    edit.sheet.append(lambda sheet: replace(sheet, **fields))


def whole_number(low: int, high: int, optional: bool = False) -> Setter:
    def set_number(args: Args, edit: Edit, key: str, text: str) -> None:
        unknown = text.casefold() in (*UNKNOWN, AUTO)
        text = text.casefold().removeprefix("d") if key == "hit_die" else text
        _change(edit, **{key: None if optional and unknown else values.number(text, key, low, high)})

    return set_number


def hit_points(args: Args, edit: Edit, key: str, text: str) -> None:
    text = text.casefold()
    if text in UNKNOWN or text in (AUTO, ROLLED):
        edit.hp[key] = None if text in UNKNOWN else text
    else:
        edit.hp[key] = str(
            parse_dice(text) if "d" in text else values.number(text, key, int(key == "max_hp"))
        )


def armor_class(args: Args, edit: Edit, key: str, text: str) -> None:
    if text.casefold() == AUTO:
        bare = gear.listed_armor(args.rules, matching.require("none", args.rules.armor, "armour"))
        edit.sheet.append(lambda sheet: replace(sheet, ac=None, ac_note="", armor=sheet.armor or bare))
    elif text.casefold() in UNKNOWN:
        _change(edit, ac=None, ac_note="", armor=None)
    else:
        _change(edit, ac=values.number(text, key, 0, 100))


def initiative(args: Args, edit: Edit, key: str, text: str) -> None:
    edit.initiative[:] = [values.number(text, key, -100, 1000)]


def arrival(args: Args, edit: Edit, key: str, text: str) -> None:
    now = text.casefold() in ("", "now", "none", "0")
    since = args.state.round if text.startswith("+") else 0
    edit.label["arrives"] = None if now else since + values.number(text, "round (or now)", 1, MAX_ARRIVAL)


def score(args: Args, edit: Edit, key: str, text: str) -> None:
    which, score = ability(key), values.number(text, key, 1, 50)
    edit.sheet.append(lambda sheet: replace(sheet, scores={**sheet.scores, which: score}))


def speed(args: Args, edit: Edit, key: str, text: str) -> None:
    feet = values.feet(text or "0", key, args.state.unit)
    if key == "speed":
        _change(edit, speed=feet)
    else:
        edit.sheet.append(
            lambda s: replace(s, speeds={m: n for m, n in (s.speeds | {key: feet}).items() if n})
        )


def trained(args: Args, edit: Edit, key: str, text: str) -> None:
    """`stealth`, `stealth:2` for a rank, or `stealth+6` for a finished bonus. It replaces the old list."""
    rules = args.rules
    saves = {f"{each}-save" for each in ABILITIES}
    ranks, bonuses = {}, {}
    for item in values.items(text):
        parts = re.fullmatch(r"(.*?)(?::([0-9]+)|([+-][0-9]+))?", item)
        assert parts is not None
        if key == "saves":
            name = f"{ability(parts[1].strip())}-save"
        elif key == "skills":
            name = matching.require(parts[1], rules.skills, "skill")
        else:
            name = matching.find(parts[1], rules.tools) or slug(parts[1])
        if parts[3]:
            bonuses[name] = values.number(parts[3], name, -100, 100)
        else:
            ranks[name] = values.number(parts[2] or "1", f"The rank in {name}", 1, 10)
    tools = {*rules.tools, *ranks, *bonuses}
    replaced = {"saves": saves, "skills": set(rules.skills), "tools": tools}[key]

    def change(sheet: Sheet) -> Sheet:
        kept = [{k: v for k, v in old.items() if k not in replaced} for old in (sheet.ranks, sheet.bonuses)]
        return replace(sheet, ranks=kept[0] | ranks, bonuses=kept[1] | bonuses)

    edit.sheet.append(change)


def expertise(args: Args, edit: Edit, key: str, text: str) -> None:
    known = [*args.rules.skills, *args.rules.tools]
    _change(edit, expertise=tuple(matching.require(item, known, "skill") for item in values.items(text)))


def defenses(args: Args, edit: Edit, key: str, text: str) -> None:
    """`fire`, or `slashing:magical:silvered` with what gets past it. `immune` takes conditions too."""
    types, defenses, conditions = [*args.rules.damage.types, "all"], [], []
    for item in values.items(text):
        name, *unless = item.split(":")
        if (
            key == "immune"
            and not matching.starting(name, types)
            and (found := matching.find(name, args.rules.conditions))
        ):
            conditions.append(found)
        else:
            past = [
                matching.require(each.casefold().removeprefix("non"), sorted(MATERIALS), "material")
                for each in unless
            ]
            defenses.append(Defense(matching.require(name, types, "damage type"), tuple(past)))

    def change(sheet: Sheet) -> Sheet:
        # One that is listed again keeps its note, or it would begin to apply always.
        held = {replace(each, note=""): each for each in getattr(sheet, key)}
        return replace(sheet, **{key: tuple(held.get(each, each) for each in defenses)})

    edit.sheet.append(change)
    if conditions:
        _change(edit, condition_immune=tuple(conditions))


def known_or_any(field: str, table: str) -> Setter:
    def set_names(args: Args, edit: Edit, key: str, text: str) -> None:
        known = getattr(args.rules, table)
        _change(
            edit, **{field: tuple(matching.find(item, known) or slug(item) for item in values.items(text))}
        )

    return set_names


def senses(args: Args, edit: Edit, key: str, text: str) -> None:
    senses = {}
    for name, _, reach in (item.partition(":") for item in values.items(text)):
        feet = values.feet(reach, name, args.state.unit) if reach else args.rules.sight.darkvision_range
        senses["darkvision" if slug(name) == "night-vision" else matching.require(name, SENSES, "sense")] = (
            feet
        )
    _change(edit, senses=senses)


def slots(args: Args, edit: Edit, key: str, text: str) -> None:
    counts = [values.number(item, "A number of slots", 0, 99) for item in values.items(text)[:9]]
    _change(edit, slots={level: count for level, count in enumerate(counts, 1) if count})


def feats(args: Args, edit: Edit, key: str, text: str) -> None:
    """One that is not known is kept. A prefix means one of the ruleset's before any other."""
    names, idle, ours = [], [], [*args.rules.traits, *args.rules.features]
    for item in values.items(text):
        exact = args.referee.feature(slug(item), args.catalog.edition)
        found = slug(item) if exact else matching.find(item, ours)
        found = found or matching.find(item, args.catalog.feature_names())
        if found is None:
            hint = did_you_mean(item, [*ours, *args.catalog.feature_names()])
            edit.warnings += [f"{slug(item)} is not a feature that plays, so it is only kept.{hint}"]
            edit.warnings += args.catalog.problems()
            idle.append(slug(item))
        else:
            edit.warnings += args.catalog.doubts(found)
        names.append(found or slug(item))
    adds = text.startswith("+")

    def changed(sheet: Sheet) -> Sheet:
        earlier = [each for each in sheet.only_kept if adds and each not in names]
        held = dict.fromkeys([*(sheet.feats if adds else ()), *names])
        return replace(sheet, feats=tuple(held), only_kept=tuple(dict.fromkeys([*earlier, *idle])))

    edit.sheet.append(changed)


def masteries(args: Args, edit: Edit, key: str, text: str) -> None:
    """They are kept under rules that have none, for a fight that does."""
    kinds = () if text.casefold() in UNKNOWN else values.items(text.removeprefix("+"))
    named = [matching.require(each, args.rules.weapons, "weapon") for each in kinds]
    adds = text.startswith("+")
    edit.sheet.append(
        lambda s: replace(s, masteries=tuple(dict.fromkeys([*(s.masteries if adds else ()), *named])))
    )


def heroic(args: Args, edit: Edit, key: str, text: str) -> None:
    held = values.switch(text, key)
    edit.sheet.append(
        lambda s: replace(
            s, feats=(*(each for each in s.feats if each != HEROIC), *([HEROIC] if held else []))
        )
    )
    (edit.refilled if held else edit.emptied).append(HEROIC)


def summoner(args: Args, edit: Edit, key: str, text: str) -> None:
    edit.summoner = matching.one_creature(args.state, text)


def spells(args: Args, edit: Edit, key: str, text: str) -> None:
    def named(item: str) -> str:
        everything, spell = args.catalog.spell_names(), args.referee.spell(item, args.catalog.edition)
        if found := spell.name if spell else matching.find(item, everything):
            edit.warnings += args.catalog.doubts(slug(found))
            return found
        hint = did_you_mean(item, everything)
        edit.warnings += [f"{one_line(item)} is not in the SRD: describe it when it is cast.{hint}"]
        edit.warnings += args.catalog.problems()
        return one_line(item)

    def change(sheet: Sheet) -> Sheet:
        # An imported caster may have spells that the SRD lacks, and it keeps them.
        known = {slug(spell.name): spell for spell in sheet.spells}
        names = [item if slug(item) in known else named(item) for item in values.items(text)]
        return replace(sheet, spells=tuple(known.get(slug(name), KnownSpell(name)) for name in names))

    edit.sheet.append(change)


def uses(args: Args, edit: Edit, key: str, text: str) -> None:
    """`ki:5:short`: a counter of the GM's own, as an action with that many uses between rests."""
    actions = []
    for item in values.items(text):
        name, count, rest = [*item.split(":"), "", ""][:3]
        uses, short = (
            values.number(count or "1", name, 0, 1000),
            "short".startswith(rest.casefold() or "long"),
        )
        actions.append(
            Action(
                one_line(name), cost="free", limit=Limit(slug(name), uses, rest="short" if short else "long")
            )
        )

    def change(sheet: Sheet) -> Sheet:
        others = [each for each in sheet.actions if each.text or not each.limit]
        return replace(
            sheet, actions=(*others, *(each for each in actions if each.limit and each.limit.uses))
        )

    edit.sheet.append(change)


def challenge(args: Args, edit: Edit, key: str, text: str) -> None:
    if text.casefold() not in UNKNOWN and text not in ("1/8", "1/4", "1/2"):
        text = str(values.number(text, "cr (or 1/8, 1/4, 1/2)", 0, 30))
    _change(edit, cr=None if text.casefold() in UNKNOWN else text)


def reactions(args: Args, edit: Edit, key: str, text: str) -> None:
    habits = edit.label.setdefault("habits", {})
    for item in values.items(text) if key == "reactions" else [f"{key}:{text}"]:
        name, _, habit = item.rpartition(":")
        for reaction in [_reaction(args, name)] if name else [EVERY_REACTION, *REACTIONS]:
            habits[reaction] = matching.require(habit, get_args(Habit), "habit")


def _reaction(args: Args, text: str) -> str:
    """It may be of a feature that this same line gives, and so in nobody's profile yet."""
    here = [*REACTIONS, *args.rules.reactions, *(name for each in args.profiles for name in each.choices)]
    if found := matching.exact(text, here) or (slug(text) if args.referee.spell(text) else None):
        return found
    anywhere = [*args.rules.features, *args.catalog.feature_names()]
    return (
        matching.exact(text, anywhere)
        or matching.find(text, here)
        or matching.require(text, [*here, *anywhere], "reaction")
    )


def player(args: Args, edit: Edit, key: str, text: str) -> None:
    _change(edit, player=values.switch(text, key))
    edit.label.setdefault("death_saves", values.switch(text, key))


def on_label(read: Callable[[str, str], object]) -> Setter:
    return lambda args, edit, key, text: edit.label.update({key: read(text, key)})


def on_health(field: str, read: Callable[[str, str], object]) -> Setter:
    return lambda args, edit, key, text: edit.health.update({field: read(text, key)})


def on_sheet(read: Callable[[str, str], object]) -> Setter:
    return lambda args, edit, key, text: _change(edit, **{key: read(text, key)})


def one_of(*choices: str) -> Callable[[str, str], str]:
    return lambda text, key: matching.require(text, choices, key)
