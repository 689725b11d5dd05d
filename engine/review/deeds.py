"""What was done in each turn of a fight and what came of it, gathered from the events. No wording is here."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from engine.record import events as ev
from engine.record.apply import apply
from engine.record.creature import Creature, Status
from engine.record.history import Entry, History
from engine.record.state import State
from engine.review.credit import credited
from engine.review.secrets import apparent_turn, is_ours, is_seen
from engine.text import slug, title_of

Kind = Literal["attack", "spell", "action", "general", "death-save", "effect"]
AFTERWARDS = -1
_OPPORTUNITY = "opp"


class Deed(Struct):
    """An `effect` only happened, and may have no actor. Amounts are 0 where the reader may not know them.

    `rolls` counts the outcomes of its attacks by target, and `helped_by` names the features that it used.
    `broken` has each creature whose concentration it ended, with the spell if that is known.
    """

    actor: int | None
    kind: Kind
    name: str = ""
    targets: list[int] = []
    rolls: dict[int, Counter[str]] = {}
    helped_by: list[str] = []
    damage: dict[int, int] = {}
    healing: dict[int, int] = {}
    conditions: dict[str, list[int]] = {}
    resisted: list[int] = []
    fates: dict[int, Status] = {}
    broken: dict[int, str] = {}


class Turn(Struct):
    """Round 0 is all that came before the fight, and `AFTERWARDS` all since. Nobody has a turn in those."""

    round: int
    who: int | None
    deeds: list[Deed] = []


def _secret_at_last(history: History) -> set[int]:
    """Those who are hidden now, or were when they left."""
    last = dict.fromkeys(history.state.creatures, history.state)
    for entry in history.path():
        for event in entry.events:
            if type(event) is ev.Left:
                last[event.who] = history.state_at(entry.parent or 0)
    return {who for who, state in last.items() if not is_seen(state, who)}


class Chronicle:
    """`cast` has everyone who may be named, as last seen. `for_players`, it holds only what they saw."""

    def __init__(self, history: History, for_players: bool) -> None:
        self.turns = [Turn(0, None)]
        self.cast: dict[int, Creature] = {}
        self._for_players, self._end, self._state = for_players, history.state, State()
        self._secret = _secret_at_last(history) if for_players else set()
        for entry in history.path():
            self._read(entry)
        self.cast |= {who: each for who, each in self._end.creatures.items() if self._is_known(who)}

    def _is_known(self, who: int | None) -> bool:
        """As in the players' log, hiding a creature takes it out of earlier turns too."""
        if who not in self._state.creatures or not self._for_players:
            return who in self._state.creatures
        return is_seen(self._state, who) and who not in self._secret

    def _is_open(self, who: int) -> bool:
        """Whether its numbers, and the names of its powers, may be told."""
        return not self._for_players or is_ours(self._state.creatures[who])

    def _read(self, entry: Entry) -> None:
        self._fresh: list[Deed] = []
        self._features: list[tuple[int, str]] = []
        self._shaken: set[int] = set()
        for event in credited(entry):
            before, self._state = self._state, apply(self._state, event)
            if type(event) is ev.Left:
                self.cast[event.who] = before.creatures[event.who]
            elif type(event) is ev.TurnBegan:
                self._begin_turn(event.who)
            elif type(event) is ev.PhaseSet and event.phase == "ended":
                self.turns.append(Turn(AFTERWARDS, None))
            elif not (entry.correction and self._for_players) and self._is_known(getattr(event, "who", None)):
                self._take_in(event, before)
        self._place_features()

    def _begin_turn(self, who: int) -> None:
        """What happens in a hidden creature's turn falls at the end of the turn before."""
        self._place_features()
        self._fresh = []
        round_, shown = apparent_turn(self._state) if self._for_players else (self._state.round, who)
        if shown == who and self._is_known(who):
            self.turns.append(Turn(round_, who))
        elif self.turns[-1].round < 1:
            self.turns.append(Turn(round_, None))

    def _take_in(self, event: ev.Event, before: State) -> None:
        match event:
            case ev.Used(kind="spell") if self._rides_on_a_hit(event):
                self._features += [(event.who, slug(event.what))] if self._is_open(event.who) else []
            case ev.Used() if self._is_open(event.who) or event.kind != "action":
                name = event.what if self._is_open(event.who) or event.kind == "general" else ""
                self._begin(Deed(event.who, event.kind, name, [*filter(self._is_known, event.targets)]))
                if event.kind == "spell" and self._answers_a_casting(event):
                    # Whatever follows is the work of the spell that it broke in on.
                    self._fresh.insert(0, self._fresh.pop())
            case ev.Offered(taken=True) if self._is_open(event.who) and event.reaction != _OPPORTUNITY:
                self._features.append((event.who, event.reaction))
            case ev.Rolled():
                self._rolled(event)
            case ev.HealthSet():
                self._health(event, before.creatures[event.who])
            case ev.ConditionsSet():
                self._conditions(event, before.creatures[event.who])
            case ev.ConcentrationSet(concentration=None) if held := before.creatures[event.who].concentration:
                if event.who in self._shaken or self._state.creatures[event.who].health.status != "up":
                    self._befalling(event.who).broken[event.who] = held.spell * self._is_open(event.who)

    def _rides_on_a_hit(self, cast: ev.Used) -> bool:
        """A spell such as a smite is part of the attack that it is cast on."""
        deed = self._by(cast.who)
        spells = (each for each in self._end.spells.values() if each.name == cast.what)
        is_attacking = deed is not None and deed.kind == "attack"
        return is_attacking and any(trigger.at == "hit" for each in spells for trigger in each.triggers)

    def _answers_a_casting(self, cast: ev.Used) -> bool:
        spells = (each for each in self._end.spells.values() if each.name == cast.what and not each.effect)
        return any(trigger.at == "casting" for each in spells for trigger in each.triggers)

    def _begin(self, deed: Deed) -> Deed:
        self._fresh.append(deed)
        self.turns[-1].deeds.append(deed)
        return deed

    def _by(self, actor: int | None) -> Deed | None:
        """Its latest in this entry."""
        return next((each for each in reversed(self._fresh) if each.actor == actor), None)

    def _befalling(self, who: int) -> Deed:
        """The latest in this entry that touched it."""
        for deed in reversed(self._fresh):
            saving = deed.kind == "death-save" and deed.actor == who
            if saving or who in (*deed.damage, *deed.healing, *deed.rolls, *deed.targets):
                return deed
        return self._by(None) or self._begin(Deed(None, "effect"))

    def _rolled(self, roll: ev.Rolled) -> None:
        if roll.kind == "attack" and roll.target is not None and self._is_known(roll.target):
            deed = self._by(roll.who)
            if deed is None or deed.kind not in ("attack", "spell"):
                deed = self._begin(Deed(roll.who, "attack"))
            deed.rolls.setdefault(roll.target, Counter())[roll.outcome or "miss"] += 1
        elif roll.kind == "death-save" and self._is_open(roll.who):
            self._begin(Deed(roll.who, "death-save", roll.outcome or ""))
        elif roll.kind == "concentration" and roll.outcome == "failure":
            self._shaken.add(roll.who)
        elif roll.kind == "save" and roll.outcome == "success" and self._fresh:
            self._fresh[-1].resisted.append(roll.who)

    def _health(self, change: ev.HealthSet, was: Creature) -> None:
        who = change.who
        if change.cause != "other" and change.amount:
            source = change.source if self._is_known(change.source) else None
            deed = self._by(source) or self._begin(Deed(source, "effect"))
            amounts = deed.damage if change.cause == "damage" else deed.healing
            amounts[who] = amounts.get(who, 0) + change.amount * self._is_open(who)
        status = change.health.status
        # One who is stable from the moment that it drops has only gone down.
        untold = status == "stable" and (
            not self._is_open(who) or any(each.fates.get(who) == "down" for each in self._fresh)
        )
        if status != was.health.status and not untold:
            self._befalling(who).fates[who] = status

    def _conditions(self, change: ev.ConditionsSet, was: Creature) -> None:
        """Only the ruleset's own, which every reader knows, and not those that come of dropping."""
        rules, had = self._state.rules.get("conditions"), {each.name for each in was.conditions}
        took_back = self._for_players and change.who not in self._end.creatures
        if was.health.status != "up" or took_back or not isinstance(rules, dict):
            return
        for each in change.conditions:
            if each.name in rules and each.name not in had and not (each.inside or each.against):
                giver = self._by(each.source) if each.source else None
                if (deed := giver or self._befalling(change.who)).actor != change.who and not (
                    deed.actor is None and self._by(change.who)
                ):
                    deed.conditions.setdefault(each.name, []).append(change.who)

    def _place_features(self) -> None:
        """One that goes with its owner's attack or spell is part of that, and any other a deed of its own."""
        for who, name in dict.fromkeys(self._features):
            deed = self._by(who)
            if any(each.actor == who and slug(each.name) == name for each in self._fresh):
                continue
            if deed and deed.kind in ("attack", "spell"):
                deed.helped_by.append(title_of(name))
            elif deed and deed.kind == "effect":
                deed.kind, deed.name = "action", title_of(name)
            else:
                self._begin(Deed(who, "action", title_of(name)))
        self._features = []
