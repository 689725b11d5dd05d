"""One resolution in progress: the state so far, the events that led there, and the way to ask."""

from collections import defaultdict
from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import Dice
from engine.record.apply import apply
from engine.record.creature import Condition, Creature
from engine.record.events import (
    ConditionsSet,
    Event,
    HealthSet,
    Left,
    Mounted,
    Offered,
    Said,
    SheetSet,
    StreakSet,
    Tone,
    Used,
)
from engine.record.history import Answer
from engine.record.state import State
from engine.resolve.core.asking import Asker
from engine.resolve.core.layout import Layout
from engine.resolve.core.options import Options, reaction_title
from engine.resolve.core.profile import Profile
from engine.resolve.core.prompts import Offer, Part, Prompt
from engine.resolve.core.referee import Referee
from engine.resolve.core.stresses import spans_of

# The events that can change what a profile is made from.
_RESHAPING = (HealthSet, ConditionsSet, SheetSet, Mounted, Left)

# A final total may be so far above its dice without seeming a slip: a score's modifier, or 2 and a slot.
_LIKELY_BONUS = 11


class Odds(Struct, frozen=True):
    """Exact chances. `success` is an attack's chance to hit, criticals included. The rest are an attack's."""

    success: float
    crit: float | None = None
    damage: float | None = None
    drop: float | None = None


class Stake(Struct, frozen=True):
    """A d20 test as it stood before the roll, for previews. `odds` gives None if there is no known DC.

    An attack also has `odds_at_ac`: its odds if the target had some other AC.
    `unknown` are the scores in it that nobody has given, so that its odds are not to be shown as known.
    """

    who: int
    target: int | None
    kind: str
    title: str
    formula: str
    parts: tuple[Part, ...]
    odds: Callable[[], Odds | None]
    odds_at_ac: Callable[[int], Odds | None] | None = None
    ranged: bool = False
    unknown: tuple[str, ...] = ()


class Run:
    """Nothing here is kept unless the whole command finishes, so a refusal at any point changes nothing.

    A `quiet` run writes no log. A `simulated` one is of a forecast, where no line names a feature, so
    `heard_of` need not have every moment. Give `stakes` a list to collect the tests that are made.
    `chain` has the triggers now being played, each set off by the one before. `late` is a creature and a
    reaction of its that may belong to the action before this one. While a spell is being cast,
    `once_a_spell` has the triggers that it has used up.
    """

    declined: tuple[object, ...] = ()  # The offers to which the table has said no in this command.
    being_cast: tuple[tuple[int, str], ...] = ()  # Casters yet to finish, and what each takes of the turn.
    fallen: tuple[int, ...] = ()  # Those who have taken a fall in this command.
    # Who has struck with a second weapon that halves the first, and the words that the first's line needs.
    first_weapon: tuple[int, str] | None = None

    def __init__(
        self, state: State, referee: Referee, asker: Asker, quiet: bool = False, simulated: bool = False
    ) -> None:
        self.state = state
        self.asker = asker
        self.quiet = quiet or simulated
        self.simulated = simulated
        self.events: list[Event] = []
        self.options = Options()
        self.value: int | None = None
        self.odds: Odds | None = None
        self.stakes: list[Stake] | None = None
        self.implied: set[str] = set()  # Choices that were not typed, but that a typed one follows.
        self.reacted: set[tuple[int, str]] = set()
        self._later: list[Callable[[], None]] = []
        self._last: list[Callable[[], None]] = []
        self._keys: dict[str, int] = {}
        self.lent: dict[int, tuple[Condition, ...]] = {}
        self.chain: list[str] = []
        self.set_off = 0
        self.routine = ""  # The name of an action of several parts that was used, for its preview.
        self.guessed = ""  # A number that a script did without, so that odds resting on it are not shown.
        self.once_a_spell: set[str] | None = None
        self.late: tuple[int, str] | None = None
        self._layout: Layout | None = None
        self._told: set[Said] = set()
        self.adopt(referee)
        asker.streak = state.streak

    def adopt(self, referee: Referee) -> None:
        self.referee = referee
        self.rules = referee.rules
        self.heard = referee.heard
        self.heard_of = referee.heard_of if self.simulated else defaultdict(lambda: referee.heard)
        referee.meet(self.state)
        self._profiles: dict[int, Profile] = {}
        self.asker.karma = self.rules.karmic_dice if self.rules.karmic_dice.enabled else None

    def __getitem__(self, who: int) -> Creature:
        return self.state.creatures[who]

    def profile(self, who: int) -> Profile:
        # An attack asks a dozen times, so it is kept until an event changes what it is made from.
        if who in self._profiles and not self.lent:
            return self._profiles[who]
        creature = self.state.creatures[who]
        if creature.mount is not None or self.lent:
            mount = None if creature.mount is None else self[creature.mount]
            return self.referee.profile(creature, mount, self.lent.get(who, ()))
        profile = self._profiles[who] = self.referee.profile(creature)
        return profile

    def hears(self, moment: str, who: int) -> bool:
        """Whether a trigger may be waiting for this moment of that creature's."""
        return moment in self.heard_of[who] and bool(
            moment in self.referee.overheard or self.options.reactions or moment in self.profile(who).triggers
        )

    def lend(self, who: int, condition: Condition) -> None:
        """For part of a command. Whoever began that part puts `lent` back as it was."""
        self.lent = {**self.lent, who: (*self.lent.get(who, ()), condition)}
        self.profile(who)

    @property
    def in_combat(self) -> bool:
        return self.state.phase == "combat"

    def emit(self, event: Event) -> None:
        self.events.append(event)
        before, self.state = self.state, apply(self.state, event)
        if isinstance(event, _RESHAPING) and not (
            type(event) is HealthSet and event.health.status == before.creatures[event.who].health.status
        ):
            self._profiles.pop(event.who, None)
        if self._layout is not None and not self._layout.outlasts(event, self.state):
            self._layout = None

    @property
    def layout(self) -> Layout:
        if self._layout is None:
            self._layout = Layout(self.state)
        return self._layout

    def line(self, text: str, *about: int | None, tone: Tone = "result") -> Said:
        """A line for the log, with its dice and outcomes marked."""
        whom, creatures = tuple(who for who in about if who is not None), self.state.creatures
        if tone not in ("action", "result"):
            return Said(text, tone, whom)
        return Said(
            text, tone, whom, spans_of(text, (creatures[who].name for who in whom if who in creatures))
        )

    def say(self, text: str, *about: int | None, tone: Tone = "result") -> None:
        if not self.quiet:
            line = self.line(text, *about, tone=tone)
            if tone in ("warning", "reminder"):
                if line in self._told:
                    return
                self._told.add(line)
            self.events.append(line)

    def announce(self, text: str, *about: int | None) -> None:
        """What the command is doing, as against what comes of it."""
        self.say(text, *about, tone="action")

    def note_use(self, use: Used) -> None:
        """For recaps and the players' log, which do not read the GM's."""
        if not self.quiet:
            self.events.append(use)

    def warn(self, text: str, *about: int | None) -> None:
        """Against the rules, and done anyway."""
        self.say(text, *about, tone="warning")

    def remind(self, text: str, *about: int | None, offer: str = "") -> None:
        """Left for the GM to do or to judge. `offer` is the command that does it."""
        if offer and not self.quiet:
            self.events.append(replace(self.line(text, *about, tone="reminder"), offer=offer))
        else:
            self.say(text, *about, tone="reminder")

    def doubt(self, title: str, total: int, bounds: tuple[int, int], who: int | None) -> None:
        """Warn of a total that the dice cannot reach, unless the roller's sheet is only on paper."""
        low, high = bounds
        if not low <= total <= high and (who is None or self[who].sheet.scores):
            self.warn(f"{title}: the dice give {low} to {high}, and {total} was taken.", who)

    def key(self, name: str) -> str:
        """A name for a prompt that is the same each time the command is run, amended or not."""
        count = self._keys[name] = self._keys.get(name, 0) + 1
        return name if count == 1 else f"{name}#{count}"

    def times_asked(self, name: str) -> int:
        """How many keys this name has had."""
        return self._keys.get(name, 0)

    def ask(self, prompt: Prompt) -> Answer:
        return self.asker.roll(prompt, prompt.who is not None and self[prompt.who].sheet.player)

    def roll(self, key: str, dice: Dice, title: str, who: int | None) -> tuple[int, str]:
        """The total of some dice, and its working for the log. With no dice nothing is asked."""
        return self.throw(key, dice, title, who)[:2]

    def roll_alone(self, key: str, dice: Dice, title: str, who: int, what: str = "") -> tuple[int, str]:
        """Of dice that their roller adds nothing to. `what` is the feature, if it is the roller's own."""
        return self.throw(key, dice, title, who, alone=not dice.flat, what=what)[:2]

    def throw(
        self,
        key: str,
        dice: Dice,
        title: str,
        who: int | None,
        is_partial: bool = False,
        alone: bool = False,
        what: str = "",
    ) -> tuple[int, str, tuple[int, ...]]:
        """A roll with its faces too, unless only a total was typed. One that `is_partial` lacks a bonus."""
        if not dice.pools:
            return dice.flat, "", ()
        formula = "" if self.quiet else str(dice)
        key = self.key(key)
        answer = self.ask(Prompt(key, "dice", title, who, dice.sides, formula, what=what, alone=alone))
        if answer.total is not None:
            is_final = self.asker.note_if_final(key, answer, who is not None and self[who].sheet.player)
            if not (is_partial or (is_final and 0 < answer.total - dice.bounds[1] <= _LIKELY_BONUS)):
                self.doubt(title, answer.total, dice.bounds, who)
            return answer.total, f"{formula} = {answer.total}", ()
        if self.quiet:
            return dice.total(answer.faces), "", answer.faces
        return dice.total(answer.faces), f"{Dice(dice.pools)} {dice.working(answer.faces)}", answer.faces

    def amount(self, key: str, title: str, who: int) -> str:
        """A number or dice that only the table knows, such as the damage of one who is just a name."""
        answer = self.ask(Prompt(self.key(key), "dice", title, who, takes_dice=True))
        return answer.choice or str(max(0, answer.total or 0))

    def choose(
        self,
        key: str,
        title: str,
        choices: tuple[str, ...],
        who: int | None,
        default: str | None = None,
        kind: Literal["choice", "offer", "verdict"] = "choice",
        offers: tuple[Offer, ...] = (),
        also: tuple[str, ...] = (),
        unasked: str = "",
        what: str = "",
    ) -> tuple[str, bool]:
        """A choice, and whether somebody made it. A script takes `default`, or else the first."""
        key, default = self.key(key), default or choices[0]
        prompt = Prompt(key, kind, title, who, choices=choices, default=default, offers=offers, what=what)
        return self.asker.choose(replace(prompt, also=also, unasked=unasked) if also or unasked else prompt)

    def later(self, step: Callable[[], None]) -> None:
        """Put off a roll that damage has caused until the next attack, or the end of the command."""
        self._later.append(step)

    def make_rolls_due(self) -> None:
        """Before an attack, which must not meet a spell that the last one broke.

        Answers on the line keep their order, in which these rolls are last.
        """
        if self._later and self.asker.typed:
            self.asker.out_of_order = True
            return
        while self._later:
            self._later.pop(0)()

    def last(self, step: Callable[[], None]) -> None:
        """Put off a creature's leaving until nothing else can be about it."""
        self._last.append(step)

    def catch_up(self) -> None:
        while self._later or self._last:
            (self._later or self._last).pop(0)()

    def finish(self) -> None:
        self.catch_up()
        if self.options.reactions:
            came_up = {event.reaction for event in self.events if isinstance(event, Offered)}
            for reaction in sorted(
                self.options.reactions.keys() - came_up - self.implied - {name for _, name in self.reacted}
            ):
                self.remind(f"There was no moment for {reaction_title(reaction)}.")
        if self.asker.streak != self.state.streak:
            self.emit(StreakSet(self.asker.streak))
