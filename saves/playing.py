"""The fight being played, as screens and scripts share it. It draws nothing."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from engine.errors import Refusal
from engine.play.encounter import Encounter
from engine.play.machine import Refused, Result
from engine.record.action import Attack
from engine.record.apply import fold
from engine.record.creature import Creature
from engine.record.history import Cursor
from engine.record.sheet import Weapon
from engine.record.state import State
from engine.resolve.attacks import printed, strikes
from engine.resolve.core.prompts import Prompt
from saves.home import log_crash
from saves.party.carrying import Carrier


class KeyedAnswer(NamedTuple):
    """An answer that was given with one key, and where the fight stood `before` it."""

    key: str
    prompt: Prompt
    before: Cursor


class Fight:
    """`selected` is who a command means when it names nobody. It moves to each creature as its turn comes."""

    def __init__(self, name: str, encounter: Encounter) -> None:
        self.name = name
        self.encounter = encounter
        self.selected: int | None = None
        self.types_every_die = False
        self.pasted: deque[str] = deque()  # Lines that wait to be run, whichever screen shows.
        self.keyed: list[KeyedAnswer] = []  # Those given since anything else was played.
        self.rolls_after_a_key = False  # Whether the GM has shown that Enter after such a key is meant.
        self.changed: Callable[[], None] = lambda: None  # Called whenever the fight may have changed.
        self._problems_told: Sequence[str] = ()
        self._carrier = Carrier(name, encounter)
        self.opening_notices: list[str] = []
        # If the disk refuses, the action is still there at the next opening.
        with suppress(Refusal):
            self.opening_notices = encounter.finish_unasked()
        self._carrier.opened()
        self._follow(None)

    def take_notices(self) -> list[str]:
        """What the GM has yet to be told about the fight's saved parties."""
        notices, self._carrier.notices = self._carrier.notices, []
        return notices

    def take_content_problems(self) -> list[str]:
        """What has gone wrong with the GM's own files since this was last asked."""
        told, self._problems_told = self._problems_told, self.encounter.catalog.problems()
        return [each for each in self._problems_told if each not in told]

    def catch_up(self) -> None:
        """If the fight has not started, take its members as their party now stands."""
        self._carrier.catch_up()
        self._follow(self.state)

    def save_party(self, name: str, members: Sequence[int]) -> None:
        self._carrier.writes.save_party(name, members)

    @property
    def state(self) -> State:
        return self.encounter.state

    @property
    def state_so_far(self) -> State:
        """With as much of a half-finished action as has happened: a move, or a new turn."""
        paused, pending = self.encounter.paused, self.encounter.history.cursor.pending
        return fold(paused.events, self.encounter.base_of(pending)) if paused and pending else self.state

    def submit(self, line: str, ask_all: bool = False, use_selection: bool = True) -> Result:
        """Carry out a line. A fault of ours in one command leaves the fight as it was."""
        selected = self.selected if use_selection else None
        return self._played(line, lambda: self.encounter.submit(line, selected, ask_all))

    def answer(self, prompt: Prompt, text: str) -> Result:
        """Like `submit`, for one particular prompt of the half-finished action."""
        return self._played(text, lambda: self.encounter.answer(prompt, text))

    def return_to(self, cursor: Cursor) -> bool:
        """Put the fight back as it stood then, and say whether that could be saved."""
        return not isinstance(self._played("undo", lambda: self.encounter.return_to(cursor)), Refused)

    def _played(self, line: str, play: Callable[[], Result]) -> Result:
        before, history, self.keyed = self.state, self.encounter.history, []
        try:
            self._carrier.about_to_move(line)
            head = history.cursor.head
            result = play()
        except Exception as error:
            return Refused(f"Roundkeeper failed on that, and nothing changed. See {log_crash(error)}")
        self._follow(before)
        # A die typed for a half-finished action is no name for what it did.
        is_new = history.head.parent == head and history.head is history.entries[-1]
        self._carrier.write_back(history.head.command.line if is_new else line)
        return result

    def roll_the_rest(self) -> Result | None:
        """Let the app roll until the half-finished action is done or needs a choice."""
        result = None
        while (paused := self.encounter.paused) and paused.prompt.sides and not isinstance(result, Refused):
            result = self.submit("")
        return result

    def as_wielded(self, creature: Creature, weapon: Weapon) -> Attack:
        """A weapon with its numbers in that creature's hands, to be shown. An unknown score is only named."""
        profile = self.encounter.referee_for(self.state).profile(creature)
        attack, unknown = printed.as_printed(profile, weapon), creature.sheet.unknown_scores
        parts = strikes.to_hit(profile, strikes.with_weapon(weapon)) if unknown else []
        if lacking := next((part.name for part in parts if part.name in unknown), None):
            named = [replace(each, dice=f"{each.dice}+{lacking.title()}") for each in attack.damage[:1]]
            return replace(attack, to_hit=None, damage=(*named, *attack.damage[1:]))
        return attack

    def weapon_attacks(self, creature: Creature) -> dict[str, Attack]:
        return {each.name: self.as_wielded(creature, each) for each in creature.sheet.weapons if each.damage}

    def go_to(self, entry_id: int) -> Result:
        self.keyed = []
        self._carrier.about_to_move()
        result = self.encounter.go_to(entry_id)
        self._carrier.write_back(f"return to #{self.encounter.history.number(entry_id)}")
        self._follow(None)
        return result

    def _follow(self, before: State | None) -> None:
        state = self.state
        if state.active is not None and (before is None or before.active != state.active):
            self.selected = state.active
        if self.selected not in state.creatures:
            self.selected = next(iter(state.order), None)
        self.changed()


def one_side_is_left(state: State) -> bool:
    sides = {creature.label.own_side for creature in state.fighters}
    standing = {creature.label.own_side for creature in state.fighters if creature.health.status == "up"}
    return state.phase == "combat" and len(standing) == 1 < len(sides)
