"""The ways that a creature has of dealing damage, each weighed by its average."""

from collections.abc import Collection, Iterator
from math import ceil

from msgspec import Struct

from engine.dice import is_dice, parse_dice
from engine.forecast.aids import paid_levels, price
from engine.record.action import Action, Cost, Damage, Step
from engine.record.binding import bound
from engine.record.sheet import Sheet
from engine.record.spell import Spell
from engine.resolve.actions import castings, routines
from engine.resolve.attacks import strikes
from engine.resolve.attacks.strikes import Strike
from engine.resolve.core.profile import Profile
from engine.rules.content import slow_casting

# With no map, an area catches one enemy for each so many feet of its size.
FEET_FOR_EACH_CAUGHT = {"cone": 10, "cube": 5, "cylinder": 5, "line": 30, "sphere": 5}
# Whatever an action needs of its target, or of where the two stand, is taken to be so.
_OF_ITS_OWN = ("self:", "noted:", "spent:")


class Blow(Struct, frozen=True):
    """A weapon's `strike`, a stat block's `action`, or a `spell` with its effect at `level` as the action.

    `damage` is the average against one enemy if it all lands, and `counter` what it uses up.
    """

    action: Action
    damage: float
    counter: str | None = None
    strike: Strike | None = None
    spell: Spell | None = None
    level: int | None = None

    @property
    def attacks(self) -> int:
        action = self.action
        return action.shots * (bool(action.attack) + sum([bool(step.attack) for step in action.do]))

    @property
    def catches(self) -> int:
        area = self.action.area
        return 1 if area is None else max(1, ceil(area.size / FEET_FOR_EACH_CAUGHT[area.shape]))


class Move(Struct, frozen=True):
    """What one action buys. `price` is in legendary actions, and `counters` must each have a use left.

    It `needs` those facts of whoever makes it.
    """

    name: str
    cost: Cost
    blows: tuple[Blow, ...]
    price: int = 1
    counter: str | None = None
    needs: tuple[str, ...] = ()

    @property
    def counters(self) -> list[str]:
        return [each for each in (self.counter, *(blow.counter for blow in self.blows)) if each]

    def worth(self, enemies: int) -> float:
        return sum(blow.damage * min(blow.catches, enemies) for blow in self.blows) / max(1, self.price)


def moves_of(profile: Profile) -> list[Move]:
    """A creature with nothing else still has its fists."""
    sheet = profile.sheet
    moves = [_with_weapon(profile, strikes.of(weapon)) for weapon in sheet.weapons if weapon.damage]
    for action in sheet.actions:
        moves += _from_action(profile, action)
    for action in profile.actions.values():
        moves += _from_feature(profile, action)
    for known in sheet.spells:
        if spell := profile.holdings.spell(known.name):
            moves += _castings(profile, spell)
    moves = [move for move in moves if move.worth(1) > 0]
    if not any(move.cost == "action" and not move.counters for move in moves):
        moves.append(_with_weapon(profile, strikes.of(strikes.unarmed(profile.rules))))
    return moves


def granted_moves(profile: Profile, usual: Collection[str]) -> list[Move]:
    """Those of actions that it has only for now, as while it is in a frenzy."""
    granted = (action for name, action in profile.actions.items() if name not in usual)
    return [move for action in granted for move in _from_feature(profile, action) if move.worth(1) > 0]


def _mean(parts: tuple[Damage, ...]) -> float:
    return sum(parse_dice(part.dice).times(2).average + parse_dice(part.dice).flat for part in parts) / 2


def _damage(action: Action) -> float:
    attack, save = action.attack, action.attack.save if action.attack else action.save
    parts = (*action.damage, *(attack.damage if attack else ()), *(save.damage if save else ()))
    return _mean(parts) * action.shots


def _damage_in(steps: tuple[Step, ...]) -> float:
    """To a spell's target, if every save fails. What hangs on a fact is taken not to be so."""
    return sum(_damage_in(step.otherwise) if step.when else _damage_of(step) for step in steps)


def _damage_of(step: Step) -> float:
    if step.to in ("self", "source", "allies"):
        return 0
    parts = [Damage(step.damage, step.type)] if step.damage else []
    parts += step.save.damage if step.save else ()
    known = tuple(each for each in parts if is_dice(each.dice))
    return _mean(known) + _damage_in(step.then + (step.save.failed if step.save else ())) + _of_a_table(step)


def _of_a_table(step: Step) -> float:
    """Each row counts for as many totals as it covers."""
    if not (step.table and step.roll and is_dice(step.roll)):
        return 0
    lowest, highest = parse_dice(step.roll).bounds
    rows = (next((e for e in step.table if total <= e.up_to), None) for total in range(lowest, highest + 1))
    return sum(_damage_in(row.do) for row in rows if row) / (highest - lowest + 1)


def _of_a_spell(effect: Action) -> float:
    attack, save = effect.attack, effect.attack.save if effect.attack else effect.save
    steps = (*effect.do, *(attack.hit if attack else ()), *(save.failed if save else ()))
    return _damage(effect) + _damage_in(steps) * effect.shots


def _attacks(sheet: Sheet) -> int:
    """In one Attack action. A Multiattack's count holds only for its own routines."""
    return (
        1 if any(action.routines and action.cost == "action" for action in sheet.actions) else sheet.attacks
    )


def _with_weapon(profile: Profile, strike: Strike) -> Move:
    damage = _mean(strike.attack.damage) + strikes.damage_bonus(profile, strike)
    blow = Blow(Action(strike.name, attack=strike.attack), damage, strike=strike)
    slow = any(profile.rules.item_property(name).once_per_turn for name in strike.properties)
    return Move(strike.name, "action", (blow,) * (1 if slow else _attacks(profile.sheet)))


def _blow(action: Action) -> Blow:
    return Blow(action, _damage(action), action.limit.counter if action.limit else None)


def _from_action(profile: Profile, action: Action) -> Iterator[Move]:
    if not action.routines:
        repeats = (
            _attacks(profile.sheet) if action.attack and action.cost == "action" and not action.limit else 1
        )
        yield Move(action.name, action.cost, (_blow(action),) * repeats, action.legendary_cost)
    for routine in action.routines:
        steps = routines.steps_of(profile.sheet, routine, {action.name})
        blows = tuple(_blow(step) for step in steps if step.attack or _damage(step))
        counter = action.limit.counter if action.limit else None
        yield Move(action.name, action.cost, blows, action.legendary_cost, counter)


def _from_feature(profile: Profile, action: Action) -> Iterator[Move]:
    """One that needs no judging: it takes any target, and costs at most one of one counter."""
    counters = price(action)
    if counters is None or sum(counters.values()) > 1 or action.only or action.picks or action.routines:
        return
    weapons = strikes.choices(profile.rules, profile.sheet)
    kinds = (step.attack for step in action.do if step.attack)
    made = [weapons[-1] if kind == "unarmed" else strikes.first_of_kind(weapons, kind) for kind in kinds]
    damage = sum(_with_weapon(profile, strikes.of(each)).blows[0].damage for each in made) * action.shots
    counter = next((name for name, amount in counters.items() if amount), None)
    blow = Blow(action, damage + _damage(action), counter)
    repeats = _attacks(profile.sheet) if action.attack and action.cost == "action" and not counter else 1
    needs = tuple(each for each in action.needs if each.removeprefix("not ").startswith(_OF_ITS_OWN))
    yield Move(action.name, action.cost, (blow,) * repeats, needs=needs)


def _castings(profile: Profile, spell: Spell) -> Iterator[Move]:
    """One for each slot that could pay for it. A lasting spell is left out: its worth depends on the map."""
    if spell.rounds or spell.cost != "action" or slow_casting(spell):
        return
    for level, counter in paid_levels(profile, spell):
        if effect := spell.effect_at(level):
            effect = bound(effect, castings.numbers_for(profile, spell))
            yield Move(
                spell.name, "action", (Blow(effect, _of_a_spell(effect), counter, None, spell, level),)
            )
