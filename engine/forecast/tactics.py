"""How a creature fights when nobody is playing it. Every roll goes through the real rules."""

from functools import lru_cache, partial
from random import Random

from engine.forecast.aids import Aid, Kind, aids_of
from engine.forecast.lineup import Lineup, standing
from engine.forecast.moves import Blow, Move, granted_moves, moves_of
from engine.record.action import Cost
from engine.record.creature import Creature
from engine.record.events import HealthSet, Labelled, Left, Offered
from engine.resolve.actions import actions, spells
from engine.resolve.actions.castings import Given
from engine.resolve.attacks import attack_action
from engine.resolve.core import counters, economy, knowing, repeating
from engine.resolve.core.options import Options
from engine.resolve.core.profile import Profile
from engine.resolve.core.referee import Referee
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Origin, cue_of
from engine.resolve.fight import turns
from engine.resolve.placing import movement
from engine.text import slug

ENEMY = {"party": "foes", "foes": "party"}
TACTICS = (
    "Everyone can reach everyone, picks an enemy at random, and keeps at it until it drops.",
    "Each takes the action with the most average damage that it can pay for, and any damaging bonus "
    "or legendary action. An area catches enemies by its size, and never allies.",
    "Reactions and chosen features are used whenever they could help, unless set to never, and Dodge only if "
    "set to always. Nothing is saved for a later fight.",
    "A fallen ally is healed first, by the quickest and cheapest means. A feature that heals its owner "
    "is used at half HP, and one that gives a boost or another action as soon as it can be.",
    "Nobody flees, attacks the fallen, or brings in another monster. Winners stabilise their dying; "
    "losers roll death saves.",
)
_ALONE, _IN_COMPANY = Options(), Options(facts={"ally-near"})


class Playbook:
    """Each fighter's moves, best first. They are ranked once for all the fights."""

    def __init__(self, lineup: Lineup, referee: Referee) -> None:
        fighters = [each for each in lineup.state.fighters if each.label.side in ENEMY and not each.dead]
        self.moves = {each.id: moves_of(referee.profile(each)) for each in fighters}
        self.aids = {
            each.id: _by_kind(each, found) for each in fighters if (found := aids_of(referee.profile(each)))
        }
        self.quick = {
            who
            for who, moves in self.moves.items()
            if "stance" in self.aids.get(who, ()) or any(move.cost == "bonus-action" for move in moves)
        }
        self._usual = {each.id: set(referee.profile(each).actions) for each in fighters}
        self._ranked: dict[tuple[object, ...], list[tuple[Move, list[str]]]] = {}

    def ranked(self, who: int, profile: Profile, cost: Cost, enemies: int) -> list[tuple[Move, list[str]]]:
        """Each move with the counters that it needs."""
        key = (who, cost, enemies, *profile.actions)
        if key not in self._ranked:
            moves = [*self.moves[who], *granted_moves(profile, self._usual[who])]
            moves = [move for move in moves if move.cost == cost]
            moves.sort(key=lambda move: -move.worth(enemies))
            self._ranked[key] = [(move, move.counters) for move in moves]
        return self._ranked[key]


def _by_kind(owner: Creature, aids: list[Aid]) -> dict[Kind, list[Aid]]:
    aids = [each for each in aids if owner.label.habits.get(slug(each.action.name)) != "never"]
    return {aid.kind: [each for each in aids if each.kind == aid.kind] for aid in aids}


def _is_bloodied(creature: Creature) -> bool:
    return 2 * (creature.health.hp or 0) <= (creature.health.max_hp or 0)


@lru_cache(maxsize=512)
def _may_not_cast(profile: Profile) -> bool:
    """At the table it would be warned at any spell, as one who rages is."""
    triggers = (each.trigger for each in profile.triggers.get("casting", ()))
    return any(step.warn and not (each.when or step.when) for each in triggers for step in each.do)


def _use(who: int, aid: Aid, target: int, run: Run) -> Aid:
    half = (run[target].health.max_hp or 0) // 2 + 1
    amount = min(half, counters.left(run, who, aid.pool)) if aid.pool else None
    actions.use(run, who, aid.action, [] if target == who else [target], Options(amount=amount))
    return aid


class Brawl:
    """One fight. `up` lists who stands on each side, and `used` each creature with a name that it used."""

    def __init__(self, run: Run, playbook: Playbook, rng: Random) -> None:
        self.run = run
        self.attacks = 0
        self.used: set[tuple[int, str]] = set()
        self.dropped = {each.id for each in run.state.fighters if each.health.status != "up"}
        self._playbook = playbook
        self._rng = rng
        self._quarry: dict[int, int] = {}
        self._legends = [who for who in playbook.moves if run[who].sheet.legendary]
        self._has_latecomers = any(each.awaited for each in run.state.fighters)
        self._count_the_standing()

    def take_stock(self) -> None:
        """Make the rolls that were put off, and see who still stands."""
        run = self.run
        run.finish()
        for event in run.events:
            if type(event) is HealthSet and (event.health.status != "up" or event.who in self.dropped):
                self.dropped.add(event.who)
                self._count_the_standing()
            elif type(event) is Offered and event.taken:
                self.used.add((event.who, event.reaction))
            elif type(event) in (Labelled, Left):
                self._count_the_standing()
        run.events.clear()

    def _count_the_standing(self) -> None:
        left = {side: standing(self.run.state, side) for side in ENEMY}
        if self._has_latecomers:
            self.up = {side: [who for who in left[side] if not self.run[who].awaited] for side in ENEMY}
        else:
            self.up = left
        self.over = not all(left.values())

    def take_turn(self, who: int) -> None:
        run = self.run
        if who in self._playbook.moves and not run.profile(who).incapacitated:
            conditions = run[who].conditions
            prone = conditions and movement.PRONE in [each.name for each in conditions]
            if prone and "immobile" not in run.profile(who).tags:
                movement.stand(run, who)
            if who in self._playbook.aids:
                self._act_with_aids(who, self._playbook.aids[who])
            else:
                self._act(who, "action")
            if who in self._playbook.quick:
                self._act(who, "bonus-action")
        for legend in self._legends:
            if legend != who and legend in run.state.creatures and economy.may_act_apart(run, legend):
                if run.rules.turns.legendary_after:
                    turns.close_turn(run)
                self._act(legend, "legendary")

    def _act_with_aids(self, who: int, aids: dict[Kind, list[Aid]]) -> None:
        """A spell cast as a bonus action leaves only cantrips for the action."""
        is_needed = "revive" in aids and self._fallen_ally(who) is not None
        healed = self._aid(who, aids["revive"]) if is_needed else None
        cantrips_only = healed is not None and healed.spell is not None
        if "recover" in aids and who in self.run.state.creatures and _is_bloodied(self.run[who]):
            self._aid(who, aids["recover"])
        if "stance" in aids:
            self._aid(who, aids["stance"])
        self._act(who, "action", cantrips_only)
        if "surge" in aids and self._aid(who, aids["surge"]):
            self._act(who, "action", cantrips_only)
        if "gift" in aids:
            self._aid(who, aids["gift"])

    def _aid(self, who: int, aids: list[Aid]) -> Aid | None:
        """Use the first that is wanted and can be paid for."""
        run = self.run
        if self.over or who not in run.state.creatures or run[who].health.status != "up":
            return None
        for aid in aids:
            if not self._can_pay(who, aid) or (target := self._wants(who, aid)) is None:
                continue
            self.used.add((who, aid.action.name))
            if aid.spell:
                spells.cast(run, who, aid.spell, [target], _ALONE, Given(aid.level))
            elif not repeating.repeated(run, aid.action, who, target, partial(_use, who, aid, target)):
                _use(who, aid, target, run)
            self.take_stock()
            return aid
        return None

    def _can_pay(self, who: int, aid: Aid) -> bool:
        run = self.run
        if aid.spell and _may_not_cast(run.profile(who)):
            return False
        for name, amount in aid.price.items():
            if counters.left(run, who, name) < amount:
                return False
        return aid.cost == "free" or counters.left(run, who, aid.cost) > 0

    def _wants(self, who: int, aid: Aid) -> int | None:
        """Whom it is for, if anyone."""
        run = self.run
        if aid.kind == "recover":
            return who
        if aid.kind in ("stance", "surge"):
            return None if aid.condition in run.profile(who).conditions else who
        if aid.kind == "gift":
            takers = (each for each in self.up[run[who].label.side] if each != who)
            return next((each for each in takers if aid.condition not in run.profile(each).conditions), None)
        return self._fallen_ally(who)

    def _fallen_ally(self, who: int) -> int | None:
        creatures = self.run.state.creatures
        for each in creatures.values() if self.dropped and who in creatures else ():
            if each.health.status in ("down", "stable") and each.label.side == creatures[who].label.side:
                return each.id
        return None

    def _act(self, who: int, cost: Cost, cantrips_only: bool = False) -> None:
        run = self.run
        if who not in run.state.creatures:
            return
        side, left = run[who].label.side, counters.left(run, who, cost)
        if not (left and self.up[ENEMY[side]]):
            return
        for move, needed in self._playbook.ranked(who, run.profile(who), cost, len(self.up[ENEMY[side]])):
            if move.price > left or (cantrips_only and (spell := move.blows[0].spell) and spell.level):
                continue
            if move.blows[0].spell and _may_not_cast(run.profile(who)):
                continue
            if needed and not all(counters.left(run, who, each) for each in needed):
                continue
            if not move.needs or knowing.holds(run, cue_of(Origin(who, move.name), who), move.needs):
                self._make(who, side, move)
                return

    def _make(self, who: int, side: str, move: Move) -> None:
        run = self.run
        if move.blows[0].spell is None:
            economy.pay(run, who, move.cost, move.price)
        if move.counter:
            counters.spend(run, who, move.counter)
        self.used.add((who, move.name))
        for blow in move.blows:
            if not self.up[ENEMY[side]] or who not in self.up[side]:
                return
            targets = self._targets(who, self.up[ENEMY[side]], blow)
            self._deal(who, blow, targets, _IN_COMPANY if len(self.up[side]) > 1 else _ALONE)
            self.take_stock()

    def _targets(self, who: int, enemies: list[int], blow: Blow) -> list[int]:
        if blow.action.area:
            return self._rng.sample(enemies, min(blow.catches, len(enemies)))
        if self._quarry.get(who) not in enemies:
            self._quarry[who] = self._rng.choice(enemies)
        return [self._quarry[who]]

    def _deal(self, who: int, blow: Blow, targets: list[int], options: Options) -> None:
        self.used.add((who, blow.action.name))
        self.attacks += blow.attacks
        if blow.spell:
            spells.cast(self.run, who, blow.spell, targets, options, Given(blow.level))
        elif blow.strike:
            attack_action.swing(self.run, who, targets[0], blow.strike, options)
        else:
            actions.perform(self.run, who, blow.action, targets, options)
