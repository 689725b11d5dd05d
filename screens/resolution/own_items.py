"""What one creature can do: its attacks, its stat block, its features, and the ruleset's actions."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.grid.areas import ROUND
from engine.record.action import Action, Attack
from engine.record.binding import names_in, price_of
from engine.record.creature import Creature
from engine.record.sheet import Weapon
from engine.resolve.actions import freeing
from engine.resolve.actions.multiattacks import SPELLCASTING
from engine.resolve.attacks import masteries, strikes
from engine.resolve.attacks.grapple import OUTCOMES
from engine.resolve.attacks.light_weapons import left_to_use
from engine.resolve.core import conditions
from engine.resolve.effects.reminders import PICKED_UNASKED
from engine.resolve.placing import movement
from engine.rules.schema import ActionRule, Rules
from engine.text import quote, slug, title_of
from saves.playing import Fight
from screens.resolution.mastery_fields import mastery_fields
from screens.resolution.menu_item import (
    Aim,
    Leading,
    MenuItem,
    Targets,
    blanks,
    choice,
    choice_of_words,
    switch,
    text,
)
from screens.resolution.own_choices import choice_fields
from screens.widgets.feature_text import is_for_rests, uncounted
from screens.widgets.fields import ON, Field
from screens.widgets.vitals import words


def signature_items(fight: Fight, actor: Creature) -> Iterator[MenuItem]:
    """Its attacks, its stat block's actions and its features' actions."""
    arsenal = strikes.choices(fight.encounter.rules, actor.sheet)
    granted = fight.encounter.referee_for(fight.state).profile(actor).actions.values()
    routines = [each for each in actor.sheet.actions if each.routines and each.cost == "action"]
    yield from (_use(fight, actor, each) for each in routines)
    yield from (_attack(fight, actor, each, arsenal) for each in arsenal[:-1])
    # A reaction with triggers is a choice at its moment, and nothing to use by itself.
    rest = [
        each for each in (*actor.sheet.actions, *granted) if not (each.triggers and each.cost == "reaction")
    ]
    yield from (
        _use(fight, actor, each)
        for each in rest
        if not (each in arsenal or each in routines or _only_casts(actor, each))
    )


def _only_casts(actor: Creature, action: Action) -> bool:
    """Each of its spells has a row instead."""
    return bool(action.casts or (action.name == SPELLCASTING and actor.sheet.spells))


def pressing_items(fight: Fight, actor: Creature) -> Iterator[MenuItem]:
    """What its own and its allies' conditions call for."""
    if movement.PRONE in actor.readout.conditions:
        yield MenuItem("Stand up", ["stand"], acts=True)
    state, rules = fight.state, fight.encounter.rules
    ways_out = {
        f"{each.name}: {words(condition.name)}": f"{quote(each.name)} {quote(condition.name)}"
        for each in state.fighters
        if each.conditions and not each.out_of_play and not each.opposes(actor)
        for condition in freeing.endable(rules, each, actor.id)
    }
    if ways_out:
        fields = [choice_of_words("what", "End", ways_out), text("dc", "DC", "its own")]
        also = " ".join(["douse shake wake", *ways_out])
        yield MenuItem(
            "Free, douse or wake", ["free", *blanks(fields)], rolls=True, acts=True, fields=fields, also=also
        )
    if going := conditions.spells_cast_by(state, actor):
        fields = [choice("spell", "End", going)]
        yield MenuItem(f"Dismiss a {rules.words.spell}", ["dismiss", "{spell}"], acts=True, fields=fields)
    if any(each.escape_dc or each.name in (conditions.GRAPPLED, "restrained") for each in actor.conditions):
        outcomes = OUTCOMES if rules.grapple.style == "wrestle" else ()
        fields = [text("dc", "DC", "the hold's"), choice("effect", "Then", outcomes, "be free")]
        yield MenuItem("Escape", ["escape", "{dc}", "{effect}"], rolls=True, acts=True, fields=fields)
        if outcomes and {conditions.GRAPPLED, "restrained"} <= {each.name for each in actor.conditions}:
            yield MenuItem("Escape the grapple, for free", ["escape", "grapple"], rolls=True, acts=True)


def general_items(fight: Fight, actor: Creature) -> Iterator[MenuItem]:
    """What anyone can do."""
    rules = fight.encounter.rules
    arsenal = strikes.choices(rules, actor.sheet)
    yield _attack(fight, actor, arsenal[-1], arsenal)
    yield from (_general(fight, name, rule) for name, rule in rules.actions.items() if not rule.refused)
    yield from _struggles(fight, actor, [each.name for each in arsenal])
    yield from _moves(fight, actor)


def damage_fields(rules: Rules, label: str = "Damage", hint: str = "like 7 or 2d6+3") -> list[Field]:
    return [text("damage", label, hint), choice("type", "Type", rules.damage.types, "none")]


def _numbers(attack: Attack) -> str:
    dice = " + ".join(part.dice for part in attack.damage)
    return dice if attack.to_hit is None else f"{attack.to_hit:+} {dice}"


def _variants(attack: Attack | None) -> list[Field]:
    names = [slug(each.name) for each in attack.variants if not each.when] if attack else []
    return [switch(name, words(name).capitalize()) for name in names if name not in PICKED_UNASKED]


def _attack(fight: Fight, actor: Creature, what: Weapon | Action, arsenal: list[Weapon | Action]) -> MenuItem:
    rules = fight.encounter.rules
    attack = fight.as_wielded(actor, what) if isinstance(what, Weapon) else what.attack or Attack()
    fields = _variants(attack)
    if attack.reach is not None and attack.range is not None:
        fields.append(switch("thrown", "Thrown"))
    light = [
        w.name
        for w in arsenal
        if isinstance(w, Weapon) and any(rules.item_property(p).off_hand for p in w.properties)
    ]
    if actor.id == fight.state.active and not actor.sheet.classes and what in left_to_use(rules, actor):
        # With a class, the attack is known to be the extra one and needs no word.
        fields.append(switch("off-hand", "Is the second weapon"))
        fields[-1].value = ON if rules.attacks.two_weapons == "halved" else ""
    elif what.name in light and light[1:]:
        fields.append(choice("off", "Second weapon", [name for name in light if name != what.name], "none"))
    named = [f"off={{{each.key}}}" if each.key == "off" else f"{{{each.key}}}" for each in fields]
    mastery = masteries.mastered(rules, actor.sheet, what.name)
    mastered = mastery_fields(fight, actor, what, mastery) if mastery else []
    return MenuItem(
        what.name,
        ["attack", "{who}", quote(what.name), *named, *blanks(mastered), "{damage}"],
        _numbers(attack),
        targets="one",
        aim="foe",
        rolls=True,
        acts=True,
        fields=[*mastered, *fields, text("damage", "More damage", "like 2d6 fire")],
    )


def other_attack(rules: Rules, armed: bool) -> MenuItem:
    """With no bonus the command would mean its first weapon, if it has one."""
    fields = [
        Leading("hit", "Hit bonus", hint="like +5"),
        *damage_fields(rules, hint="ask on a hit"),
        switch("ranged", "Ranged"),
    ]
    line = ["attack", "{who}", "+{hit}", "{damage}", "{type}", "{ranged}"]
    label, needs = ("Other attack", "hit") if armed else ("Attack", "")
    return MenuItem(label, line, "your numbers", "one", "foe", True, True, fields, needs=needs)


def called_hit(rules: Rules) -> MenuItem:
    fields = [
        Leading("total", "To hit", hint="their total"),
        *damage_fields(rules, hint="their total"),
        switch("crit", "Critical"),
    ]
    fields[2].hint = "the weapon's"
    line = ["hit", "{who}", *blanks(fields)]
    return MenuItem("Called hit", line, "totals", "one", "foe", True, True, fields, needs="total")


def aim_of(action: Action) -> Aim:
    """What spreads all round its user starts on every foe."""
    if action.needs_target and action.area and action.area.from_self and action.area.shape in ROUND:
        return "foes"
    return "foe" if action.needs_target or action.routines else "self" if action.within is None else "ally"


def _left(fight: Fight, actor: Creature, action: Action) -> list[str]:
    spent = [action.limit.counter] if action.limit else [price_of(each)[1] for each in action.spend]
    known = actor.readout.counters.keys() - uncounted(fight.state, actor.sheet)
    return [f"{actor.readout.counters[name]} left" for name in spent[:1] if name in known]


def _use(fight: Fight, actor: Creature, action: Action) -> MenuItem:
    notes = [words(action.cost).removesuffix(" action")] if action.cost != "action" else []
    saves = (action.save, *(step.save for step in action.do))
    dc = next((f"DC {save.dc}" for save in saves if save and str(save.dc).isdecimal()), "")
    left = _left(fight, actor, action)
    aim = aim_of(action)
    helpful = action.healing or action.temp_hp or action.conditions or action.do or action.stabilises
    targets: Targets = "each" if action.routines else "many" if aim != "self" or helpful else "none"
    chosen, choices = choice_fields(fight, actor, action)
    fields = [text("amount", "Amount", "1")] if "amount" in names_in(action) else []
    fields += _variants(action.attack)
    if action.routines[1:]:
        numbered = {", ".join(names): f"routine={n}" for n, names in enumerate(action.routines, 1)}
        fields.insert(0, choice_of_words("routine", "Attacks", numbered))
    line = ["use", quote(action.name), *choices, "{who}", *blanks(fields)]
    detail = ", ".join(filter(None, [*notes, dc, *left]))
    item = MenuItem(action.name, line, detail, targets, aim, True, True, [*chosen, *fields], needs="form")
    item.spent = left == ["0 left"]
    item.has_to_wait = is_for_rests(action) and fight.state.phase == "combat"
    item.brief = left[0] if dc and item.spent else dc
    # A stat block's prose may mean anyone. A feature that is for others gives its reach, or says WHO.
    may_mean_others = action.text and (action in actor.sheet.actions or "WHO" in action.text)
    item.aimed = aim == "self" and not (action.area or may_mean_others)
    if item.aimed and item.targets == "many" and not _is_home_made(fight, action):
        item.targets = "one"
    return item


def thing_item(fight: Fight, actor: Creature, name: str) -> MenuItem | None:
    """If that feature is an item that anyone may use."""
    feature = fight.encounter.referee_for(fight.state).feature(name)
    if feature is None or not (feature.item and feature.actions):
        return None
    action = feature.actions[0]
    item = _use(fight, actor, replace(action, name=action.name or title_of(name)))
    item.also = words(name)
    if action.healing:
        item.targets, item.aim = "one", "self"
        item.fields.append(text("total", "Heals", action.healing))
        item.words = ["use", quote(item.label), "{who}", *blanks(item.fields)]
    return item


def _is_home_made(fight: Fight, action: Action) -> bool:
    """The GM's own feature may be meant for others without saying so."""
    catalog = fight.encounter.catalog
    features = {name: catalog.feature(name) for name in catalog.own_feature_names()}
    names = (each.name or name for name, feature in features.items() if feature for each in feature.actions)
    return slug(action.name) in map(slug, names)


def _general(fight: Fight, name: str, rule: ActionRule) -> MenuItem:
    item = MenuItem(words(name).title(), [], acts=True)
    names = [each.name for each in fight.state.fighters]
    if rule.does == "help":
        item.targets, item.aim = "one", "ally"
        item.fields = [choice("against", "Against", names, "anything")]
    elif rule.does == "assist":
        item.targets, item.aim, item.rolls = "one", "foe", True
        item.fields = [choice("skill", "An ally's skill", fight.encounter.rules.skills, "none")]
    elif rule.does == "heal":
        item.targets, item.aim, item.fields = "one", "self", [text("dice", "Heals", rule.healing)]
    elif rule.does == "hide":
        item.rolls, item.fields = True, [text("dc", "DC", str(rule.dc or "best passive"))]
    elif rule.does in ("search", "check"):
        item.rolls, item.targets, item.aim = True, "one" if rule.dc_score else "none", "foe"
        skills = rule.skills or ("perception", "investigation")
        item.fields = [
            choice("skill", "Skill", skills),
            text("dc", "DC", "by the rules" if rule.dc else "none"),
        ]
    elif rule.does == "ready":
        item.fields = [text("trigger", "What and when", "in your words")]
    item.words = ["do", quote(name), "{who}", *blanks(item.fields)]
    return item


def _struggles(fight: Fight, actor: Creature, weapons: list[str]) -> Iterator[MenuItem]:
    wrestling = fight.encounter.rules.grapple.style == "wrestle"
    effect = choice(
        "effect", "Effect", OUTCOMES if wrestling else (), "choose on winning" if wrestling else "hold"
    )
    yield MenuItem("Grapple", ["grapple", "{who}", "{effect}"], "", "one", "foe", True, True, [effect])
    effect = choice("effect", "Effect", ("prone", "push"))
    yield MenuItem("Shove", ["shove", "{who}", "{effect}"], "", "one", "foe", True, True, [effect])
    if any(each.held and each.source == actor.id for c in fight.state.fighters for each in c.conditions):
        yield MenuItem("Let go", ["release"], acts=True)
    weapon = choice("weapon", "With", weapons, "its first")
    yield MenuItem("Opportunity attack", ["opp", "{who}", "{weapon}"], "", "one", "foe", True, True, [weapon])


def _moves(fight: Fight, actor: Creature) -> Iterator[MenuItem]:
    unit, foes = fight.state.unit.name, [each.name for each in fight.state.fighters if each.opposes(actor)]
    fields = [
        text("far", f"Distance ({unit})", value=str(actor.readout.movement)),
        choice("mode", "Way", movement.MODES[1:], "walk"),
        switch("difficult", "Difficult terrain"),
        choice("past", "Provokes", foes, "nobody"),
    ]
    line = ["move", "{far}", "{difficult}", "{mode}", "past={past}"]
    yield MenuItem("Move", line, f"{actor.readout.movement} {unit} left", acts=True, fields=fields)
    if actor.mount is None:
        yield MenuItem("Mount", ["mount", "{who}"], targets="one", aim="ally", acts=True)
    else:
        yield MenuItem("Dismount", ["dismount"], acts=True)
    fields = [choice("way", "Jump", ("long", "high")), switch("standing", "From standing")]
    yield MenuItem("Jump", ["jump", "{actor}", "{way}", "{standing}"], "how far", fields=fields)
