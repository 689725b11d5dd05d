"""How a GM plays what is not bundled: conditions and effects, other forms, summons and lasting areas."""

import re
from collections.abc import Iterator
from functools import partial

from engine.language.effect_words import EFFECT_WORDS
from engine.record.creature import Creature
from engine.record.state import State
from engine.rules.schema import Rules
from engine.text import quote, title_of
from saves.playing import Fight
from screens.resolution.menu_item import (
    MenuItem,
    Worded,
    blanks,
    choice,
    choice_of_words,
    name_field,
    several,
    text,
)
from screens.widgets.fields import ON, Field
from screens.widgets.vitals import words

_EFFECTS = {
    "ac": ("AC", "like 2 or -1"),
    "attack": ("Its attacks", "1d4, -2, adv"),
    "saves": ("Its saves", "1d4, -2, dis"),
    "checks": ("Its checks", "1d4, -2, adv"),
    "attacked": ("Attacks on it", "adv or dis"),
    "damage": ("Its hits add", "1d6 fire"),
    "takes": ("Source's hits", "1d6 necrotic"),
    "resist": ("Resists", "fire, cold"),
    "immune": ("Immune to", "poison"),
    "vuln": ("Vulnerable to", "thunder"),
    "speed": ("Speed", "+10, half, 0"),
    "ongoing": ("Hurt each turn", "1d6 fire"),
    "max_hp": ("Maximum HP", "like 5 or -7"),
    "healing": ("Healing", "none or half"),
    "ends": ("Ends on", "damage, attack"),
}


def _one_word(between: str, typed: str) -> str:
    """`1d6 + 2 fire` as `1d6+2:fire`, and `fire cold` as `fire,cold`."""
    return between.join(re.split(r"[\s,:]+", re.sub(r"\s*([+-])\s*", r"\1", typed)))


def effect_fields() -> list[Field]:
    """One for each effect word."""
    return [
        Worded(key, label, hint=hint, write=partial(_one_word, ":" if ":" in word.example else ","))
        for key, word in EFFECT_WORDS.items()
        for label, hint in [_EFFECTS.get(key, (title_of(key), word.example))]
    ]


def _endings(state: State) -> list[Field]:
    names = [each.name for each in state.fighters]
    turns = {f"{name}'s turn {e}s": quote(f"{e}:{name}") for name in names for e in ("start", "end")}
    return [
        choice("by", "Source", names, "nobody"),
        choice_of_words("until", "Or until", turns, "no turn"),
        Worded("save", "Save ends", hint="like con 13", write=partial(_one_word, ":")),
    ]


def condition_items(state: State, rules: Rules, selected: int | None) -> Iterator[MenuItem]:
    def giving(label: str, name: Field, shown: list[Field], rare: list[Field], also: str) -> MenuItem:
        fields = [name, text("rounds", "For rounds", "until ended"), *_endings(state), *shown]
        line = ["cond", "{who}", *blanks(fields[:2]), *blanks([*fields[2:], *rare], keyed=True)]
        return MenuItem(label, line, targets="many", fields=fields, rare=rare, needs=name.key, also=also)

    listed = choice("name", "Condition", rules.conditions, "type its name")
    rare = [text("escape", "Escape DC", "none"), *effect_fields()]
    yield giving("Give a condition", listed, [text("level", "Level", "1")], rare, " ".join(rules.conditions))
    named = name_field("name", "Name", "any words")
    yield giving("Give your own effect", named, effect_fields(), [], "buff curse mark bonus custom")
    if borne := sorted({each.name for creature in state.fighters for each in creature.conditions}):
        # An area is left rather than ended, so its condition is the last to be meant.
        bearer, likely = min(
            ((each, condition) for each in state.fighters for condition in each.conditions),
            key=lambda pair: (pair[1].inside, pair[0].id != selected, pair[0].out_of_play),
        )
        field = choice("condition", "Condition", borne)
        field.value = likely.name
        line = ["uncond", "{who}", "{condition}"]
        yield MenuItem("End a condition", line, "", "many", fields=[field], meant_for=bearer.id)


def monster_field(fight: Fight, key: str, label: str) -> Field:
    return choice(key, label, sorted(fight.encounter.catalog.monster_names()), "type a name")


def shape_items(fight: Fight) -> Iterator[MenuItem]:
    state = fight.state
    keeps = several("keep", "Keeps its", ("hp", "mind", "features"), "nothing")
    yield MenuItem(
        "Take another form",
        ["form", "{who}", "{form}", "keep={keep}"],
        targets="many",
        aim="self",
        fields=[monster_field(fight, "form", "Form"), keeps],
        needs="form",
        also="shapechange transform",
    )
    if state.fighters:
        yield MenuItem(
            "Summon creatures",
            ["add", "{count}", "{monster}", "{group}", "by={who}", "init={init}"],
            targets="one",
            aim="self",
            fields=[
                monster_field(fight, "monster", "Creature"),
                text("count", "How many", "1"),
                text("init", "Initiative", "rolled"),
                Field("group", "They share a roll", "switch", ON),
            ],
            needs="monster",
            also="conjure familiar companion",
            about="Summoner",
        )


def form_items(state: State, actor: Creature | None) -> Iterator[MenuItem]:
    """What can be done only because someone has another form."""
    if shaped := [each for each in state.fighters if each.form]:
        who = choice("shaped", "Who", [each.name for each in sorted(shaped, key=lambda c: c is not actor)])
        yield MenuItem("Leave a form", ["form", "{shaped}", "none"], fields=[who], also="revert own shape")


def has_a_spells_area(state: State) -> bool:
    return any(each.zone for owner in state.fighters for each in owner.castings)


def area_items(fight: Fight) -> Iterator[MenuItem]:
    """For the lasting areas and auras that are in force."""
    state = fight.state
    areas = {
        f"{words(name)} ({owner.name})": f"{quote(name)} by={quote(owner.name)}"
        for owner in state.fighters
        for name in _areas_of(fight, owner)
    }
    # On the map the squares decide.
    if areas and not all(each.position for each in state.fighters):
        for verb in ("enter", "leave"):
            yield MenuItem(
                f"{verb.title()} an area",
                [verb, "{who}", "{area}"],
                targets="many",
                aim="self",
                rolls=verb == "enter",
                fields=[choice_of_words("area", "Area", areas)],
                also=" ".join(["zone aura inside", *areas]),
            )


def _areas_of(fight: Fight, owner: Creature) -> list[str]:
    auras = () if owner.out_of_play else fight.encounter.referee_for(fight.state).profile(owner).auras
    return [*(each.spell for each in owner.castings if each.zone), *(held.name for held in auras)]
