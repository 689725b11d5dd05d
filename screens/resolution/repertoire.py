"""The list of actions: what the creature last did, then the rest of its own, and then the folds."""

from collections.abc import Iterator, Sequence
from itertools import islice

from engine.language import matching
from engine.language.parse import verb_of
from engine.language.words import split_words, without_actors
from engine.play import recall
from engine.record.creature import Creature
from engine.record.events import HealthSet, Rolled, TurnBegan
from engine.record.history import Entry
from saves.playing import Fight, one_side_is_left
from screens.resolution import effect_items, own_items, spell_items, table_items
from screens.resolution.menu_item import Fold, MenuItem
from screens.widgets.fields import ON

_ENTRIES_RECALLED = 300
_LONGEST_NAME = 5


def repertoire(fight: Fight, actor: Creature | None) -> list[MenuItem | Fold]:
    state, rules = fight.state, fight.encounter.rules
    rows: list[MenuItem | Fold] = [*_own(fight, actor)] if actor else []
    # An aura is there all fight, so it does not earn a place in view as a spell's area does.
    areas = list(effect_items.area_items(fight))
    pressing, folded = (areas, []) if effect_items.has_a_spells_area(state) else ([], areas)
    rows += [*effect_items.form_items(state, actor), *pressing, table_items.CHANGE]
    occasional = list(table_items.occasional_items(state, rules))
    if one_side_is_left(state):
        # In view, but not first, where the Enter that picks an attack would end the fight.
        rows.insert(1, occasional.pop(occasional.index(table_items.END)))
    folds = {
        "Common actions": own_items.general_items(fight, actor) if actor else (),
        "Damage and healing": table_items.health_items(state, rules, _just_hurt(fight)),
        "Saves and checks": table_items.roll_items(rules),
        "Conditions, effects": [
            *effect_items.condition_items(state, rules, fight.selected),
            *table_items.concentration_items(state, rules),
            *folded,
        ],
        "Forms and summons": effect_items.shape_items(fight),
        "Gear, rests, other": occasional,
    }
    return [*rows, *(Fold(label, found) for label, items in folds.items() if (found := list(items)))]


def _own(fight: Fight, actor: Creature) -> Iterator[MenuItem]:
    rules = fight.encounter.rules
    own = [*own_items.signature_items(fight, actor), *spell_items.known_spells(fight, actor)]
    armed = any(item.aim == "foe" and item.targets == "one" for item in own)
    other = own_items.other_attack(rules, armed)
    if numbers := recall.last_numbers(fight.encounter.history, actor, rules.damage.types):
        _fill(other, numbers)
    own.insert(len(own) if any(item.aim == "foe" for item in own) else 0, other)
    own += [own_items.called_hit(rules)] if actor.sheet.player else []
    used = [item for entry in _actions_of(fight, actor) if (item := _item_used(fight, actor, entry, own))]
    # Enter takes the top row, so it is not for what is spent, or is done to oneself once, as a rage is.
    first = {item.label: item for item in used if not (item.spent or item.aim == "self")}
    unlisted = {item.label: item for item in used if all(item.label != each.label for each in own)}
    own = [*first.values(), *(item for item in (*own, *unlisted.values()) if item.label not in first)]
    own.sort(key=lambda item: item.has_to_wait)
    if fight.state.active not in (None, actor.id):
        legendary = {each.name for each in actor.sheet.actions if each.cost == "legendary"}
        own.sort(
            key=lambda item: (item.label not in legendary, item.label in legendary and item.aim == "self")
        )
    yield from own
    yield MenuItem(f"Cast a {rules.words.spell}", [], "any", opens="spells")
    yield spell_items.described_item(fight)
    yield from own_items.pressing_items(fight, actor)


def _fill(attack: MenuItem, numbers: recall.Numbers) -> None:
    attack.detail = f"{numbers.hit} {numbers.damage}".strip()
    for each in attack.fields:
        value = getattr(numbers, each.key)
        each.value = ON if value and each.kind == "switch" else value


def _actions_of(fight: Fight, actor: Creature) -> Iterator[Entry]:
    """The latest first."""
    for entry in islice(reversed(fight.encounter.history.path()), _ENTRIES_RECALLED):
        opening = next((said for said in entry.log if said.tone == "action"), None)
        if opening and opening.about[:1] == (actor.id,):
            yield entry


def last_target(fight: Fight, actor: Creature) -> int | None:
    """Whom it last attacked, if they are still up."""
    for entry in _actions_of(fight, actor):
        for event in reversed(entry.events):
            if isinstance(event, Rolled) and (event.kind, event.who) == ("attack", actor.id):
                target = fight.state.creatures.get(event.target or 0)
                return target.id if target and target.health.status == "up" else None
    return None


def _just_hurt(fight: Fight) -> int | None:
    """Who last took damage on this turn and is still up, unless the GM has selected somebody."""
    state = fight.state
    if fight.selected not in (None, state.active):
        return None
    for entry in islice(reversed(fight.encounter.history.path()), _ENTRIES_RECALLED):
        for event in reversed(entry.events):
            if isinstance(event, TurnBegan):
                return None
            if isinstance(event, HealthSet) and event.cause == "damage":
                hurt = state.creatures.get(event.who)
                if hurt and hurt.health.status == "up":
                    return hurt.id
    return None


def _item_used(fight: Fight, actor: Creature, entry: Entry, own: Sequence[MenuItem]) -> MenuItem | None:
    line, items = without_actors(entry.command.line), {item.label: item for item in own}
    verb, typed = verb_of(line), []
    if verb is not None and verb.name == "hit":
        return items.get("Called hit")
    if verb is None or verb.name in ("use", "cast"):
        typed = [word.text for word in split_words(line)[verb is not None :]]
    referee = fight.encounter.referee_for(fight.state)
    for count in range(min(len(typed), _LONGEST_NAME), 0, -1):
        name = " ".join(typed[:count])
        if found := matching.starting(name, items) or matching.containing(name, items):
            return items[found[0]]
        if verb and verb.name == "cast" and (spell := referee.spell(name)):
            return spell_items.spell_item(fight, actor, spell)
    attacks = (each.what for each in entry.events if isinstance(each, Rolled) and each.kind == "attack")
    return items.get(next(attacks, ""))
