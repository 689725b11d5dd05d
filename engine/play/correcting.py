"""Amendments that take something away from an entry: a result, a number, its line, or all of it."""

import re
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from engine.errors import Refusal
from engine.language.parse import arguments, as_read, name_first, verb_of
from engine.language.places import is_place
from engine.language.readings import Amount
from engine.language.words import without_actors
from engine.play import called_saves
from engine.play.amending import LOOK_BACK, amended
from engine.play.machine import Paused, Refused
from engine.play.resolving import resolve
from engine.record.events import HealthSet, Said
from engine.record.history import Answer, Command, Entry, History
from engine.record.state import State
from engine.resolve.core.asking import Asker
from engine.resolve.core.d20 import D20_KEY
from engine.resolve.core.prompts import Prompt, read_roll
from engine.resolve.core.referee import Referee
from engine.text import quote

_INSTEAD = re.compile(r"instead(?: +(.*))?", re.IGNORECASE)
_RESULTS = {"hit": "attack", "miss": "attack", "crit": "attack", "success": "save", "failure": "save"}
_DAMAGE_KEY = re.compile(r":(damage[0-9]*|amount)(#[0-9]+)?$")
_WHOLE_KEY = re.compile(r":whole[0-9]+$")
_DAMAGE_WAS = re.compile(r"(?:damage|dmg)[ =]([0-9]{1,7})|([0-9]{1,7}) (?:damage|dmg)", re.IGNORECASE)
_DAMAGE_FIRST = re.compile(r"(?:damage|dmg) [0-9]", re.IGNORECASE)
_TYPED_AMOUNTS = re.compile(r"(?:[0-9]{1,7} [^\W\d]+(?: |$))+")
_NUMBER = re.compile(r"(?<= )[0-9]+(?= |$)|^[0-9]+$")


class _Listener(Asker):
    """Notes each d20 test and each roll of damage that an entry had."""

    def __init__(self, command: Command) -> None:
        super().__init__(Random(0), "script", command.answers)
        self.tests: list[Prompt] = []
        self.damage: list[Prompt] = []
        self.wholes: list[Prompt] = []
        self.of_players: list[Prompt] = []

    def roll(self, prompt: Prompt, by_player: bool) -> Answer:
        if by_player:
            self.of_players.append(prompt)
        answer = super().roll(prompt, by_player)
        if prompt.kind == "d20":
            self.tests.append(prompt)
        elif _DAMAGE_KEY.search(prompt.key) and answer.choice is None:  # A formula's roll comes next.
            self.damage.append(prompt)
        elif _WHOLE_KEY.search(prompt.key) and answer.choice is None:
            self.wholes.append(prompt)
        return answer

    @property
    def amounts(self) -> list[Prompt]:
        """Its rolls of damage, where one number for all of a hit's dice stands for their parts."""
        hits = tuple(_WHOLE_KEY.sub(part, each.key) for each in self.wholes for part in (":damage", "@"))
        return self.wholes + [each for each in self.damage if not each.key.startswith(hits)]


def new_line(words: str) -> str | None:
    """The line of `instead LINE`."""
    found = _INSTEAD.fullmatch(words)
    if found and not found[1]:
        raise Refusal("Type the line as it should have been, such as: amend instead g2 7")
    return found[1] if found else None


def retyped(history: History, entry: Entry, line: str) -> Command:
    """The entry's command with another line. Later entries rest on who is there and on whose turn it is."""
    if _has_to_stay(history, entry):
        raise Refusal(
            f'"{entry.command.line}" changed the turn, the rules or who is in the fight, so it has to stay.'
        )
    return replace(entry.command, line=name_first(line, history.state_at(entry.parent or 0)))


def struck_out(history: History, entry: Entry) -> Command:
    return retyped(history, entry, f"note Taken back: {entry.command.line[:200]}")


def latest_to_retype(history: History) -> Entry:
    """Any line may be typed again, and not only an action."""
    recent = reversed(history.path()[1:][-LOOK_BACK:])
    entry = next((each for each in recent if not _has_to_stay(history, each)), None)
    if entry is None:
        raise Refusal("There is no line to type again yet.")
    return entry


def _has_to_stay(history: History, entry: Entry) -> bool:
    return _frame(history.state_at(entry.parent or 0)) != _frame(history.state_at(entry.id))


def _frame(state: State) -> object:
    return state.next_id, state.phase, state.round, state.active, state.rules


def without_the_tables_dice(command: Command) -> Command:
    """What the app rolled stands, and so do the choices made."""
    kept = {key: each for key, each in command.answers.items() if each.by_app or each.choice is not None}
    return replace(command, answers=kept)


def with_results(state: State, referee: Referee, command: Command, words: str) -> Command | None:
    """The command answered anew, if the words are `Bo 19` for its roll, or `miss` for its one attack."""
    if recalled := _with_called_damage(state, referee, command, words):
        return recalled
    if _splits_the_total(state, referee, command, words):
        return _with_called_damage(state, referee, command, f"damage {words}")
    if told := _DAMAGE_WAS.fullmatch(words):
        return _with_damage(state, referee, command, told[1] or told[2])
    kind = _RESULTS.get(words.casefold())
    if kind is None and not called_saves.is_worded(words):
        return None
    listener = _Listener(command)
    resolve(state, referee, command, listener)
    if kind is None:
        savers = [each.who for each in listener.tests if each.test in called_saves.CALLED]
        calls: called_saves.Calls = []
        with suppress(Refusal):
            calls = called_saves.read_calls(state, words, savers)
        if not any(who in savers for who, _ in calls):
            return None
        found = called_saves.matched(state, calls, listener.tests, called_saves.CALLED)
        return called_saves.with_answers(command, found, False)
    tests = [each for each in listener.tests if each.test == kind]
    as_option = replace(command, line=f"{command.line} {words}")
    if not isinstance(resolve(state, referee, as_option, _Listener(command)), Refused):
        return None
    if len(tests) != 1:
        raise Refusal(
            f'That entry rolled {len(tests) or "no"} {kind}s, and "{words}" is for one. To type it again:'
            " amend #N instead LINE. To take it back: undo #N"
        )
    return called_saves.with_answers(command, [(tests[0], read_roll(tests[0], words))], False)


def aimed_anew(state: State, referee: Referee, command: Command, words: str) -> Command | None:
    """The command with the square or area that the words begin with in place of its own."""
    place, _, rest = words.partition(" ")
    if not is_place(place):
        return None
    args = as_read(state, referee, command.line, command.selected)
    aims = [each for each in args.words if is_place(each.text) and not each.quoted]
    if len(aims) != 1 or args.options.area is None or (args.own_area and args.own_area.several):
        return None
    [old] = aims
    shape = old.text.partition("@")[0] if place.startswith("@") else ""
    line = command.line[: old.start] + shape + place + command.line[old.end :]
    return amended(replace(command, line=line), rest)


def _called_amounts(state: State, referee: Referee, command: Command) -> list[Amount] | None:
    """Where its damage stands on the line, if it is a called hit."""
    args = as_read(state, referee, command.line, command.selected)
    return list(args.amounts.values()) if args.is_called else None


def _beside_the_total(state: State, referee: Referee, command: Command, words: str) -> tuple[int, list[int]]:
    """A called hit's damage, and the amounts of words such as `10 slashing 15 radiant`. Or else none."""
    had = _called_amounts(state, referee, command) if _TYPED_AMOUNTS.fullmatch(words) else None
    if not had or not _with_called_damage(state, referee, command, f"damage {words}"):
        return 0, []
    total = sum(int(command.line[each.start : each.number_end]) for each in had)
    return total, [int(each) for each in words.split()[::2]]


def _splits_the_total(state: State, referee: Referee, command: Command, words: str) -> bool:
    total, amounts = _beside_the_total(state, referee, command, words)
    return len(amounts) > 1 and sum(amounts) == total


def _with_called_damage(state: State, referee: Referee, command: Command, words: str) -> Command | None:
    """A called hit with `damage 8 piercing 7 fire` in place of every part that it had."""
    told = arguments(words, state, referee, None) if _DAMAGE_FIRST.match(words) else None
    had = _called_amounts(state, referee, command) if told else None
    if told is None or had is None:
        return None
    told.take("damage")
    while (word := told.peek()) and word.text.isdecimal():
        told.damage()
    new = words[told.words[1].start :]
    if told.peek() or (new.isdecimal() and len(had) != 1):
        return None
    if not had:
        return amended(command, new)
    line = command.line
    for later in reversed(had[1:]):
        line = line[: later.start].rstrip() + line[later.end :]
    # A new amount alone keeps the type that was called.
    end = had[0].number_end if new.isdecimal() else had[0].end
    return replace(command, line=line[: had[0].start] + new + line[end:])


def _with_damage(state: State, referee: Referee, command: Command, amount: str) -> Command:
    """With `amount` in place of its one roll of damage, or of the one amount on its line."""
    listener = _Listener(command)
    resolve(state, referee, command, listener)
    rolls, parts = listener.amounts, listener.damage
    if len(rolls) == 1:
        answer = read_roll(rolls[0], f"={amount}")
        listener = _Listener(answered := called_saves.with_answers(command, [(rolls[0], answer)], False))
        resolve(state, referee, answered, listener)
        if listener.used[rolls[0].key].total == answer.total:
            return answered
    args = as_read(state, referee, command.line, command.selected)
    had = list(args.amounts.values())
    is_typed = args.verb in ("damage", "hit") or verb_of(without_actors(command.line)) is None
    # A spell's or a feature's total to hit is read as the first of its amounts.
    totals = 1 if args.verb != "hit" and any(each.test == "attack" for each in listener.tests) else 0
    if parts[1:] or not (rolls or is_typed) or len(had) != totals + 1:
        raise Refusal("That entry has no single amount of damage. To type it again: amend #N instead LINE")
    return replace(command, line=command.line[: had[-1].start] + amount + command.line[had[-1].number_end :])


def with_hit_and_damage(
    state: State, referee: Referee, command: Command, prompt: Prompt, to_hit: str, amount: str
) -> Command:
    """Both totals of the attack that `prompt` is for. If it misses, nothing takes the damage."""
    listener = _Listener(called_saves.with_answers(command, [(prompt, Answer(outcome="hit"))], False))
    listener.totals = prompt.totals
    resolve(state, referee, replace(command, answers=dict(listener.kept)), listener)
    attack = prompt.key.removeprefix(D20_KEY).rpartition(":roll")[0]
    own = [each for each in listener.damage if f"{attack}:" in each.key][:1]
    found = [
        (each, read_roll(each, f"={total}"))
        for each, total in zip([prompt, *own], (to_hit, amount), strict=False)
    ]
    return called_saves.with_answers(command, found, True)


def rolled_for_players(state: State, referee: Referee, had: Command, now: Command, number: int) -> list[str]:
    """A line for each die of a player's that the app had to roll in playing entry `number` again."""
    new = {
        key: each.faces
        for key, each in now.answers.items()
        if each.by_app and each.faces and not (key in had.answers and had.answers[key].by_app)
    }
    if not new:
        return []
    listener = _Listener(now)
    resolve(state, referee, now, listener)

    def way(prompt: Prompt) -> str:
        first = next(
            (e for e in listener.tests if e.who == prompt.who and e.test in called_saves.CALLED), None
        )
        if prompt is first and prompt.who in state.creatures:
            return f"amend #{number} {quote(state.creatures[prompt.who].name)} TOTAL"
        if listener.amounts == [prompt]:
            return f"amend #{number} damage TOTAL"
        return f"undo #{number}, and type it again"

    return [
        f"The app rolled {' '.join(map(str, new[each.key]))} for {each.title}. To change it: {way(each)}"
        for each in listener.of_players
        if each.key in new
    ]


def offer_to_replace(history: History, entry: Entry, line: str) -> Said | None:
    """`amend 12` adds to typed damage, and may have been meant in its place."""
    old = entry.command.line
    added, row = line.removeprefix(f"{old} "), verb_of(without_actors(old))
    if not added.isdecimal() or entry.command.answers or (row and row.name not in ("damage", "hit")):
        return None
    numbers = list(_NUMBER.finditer(old))
    if not numbers or not any(isinstance(each, HealthSet) for each in entry.events):
        return None
    last = numbers[-1]
    command = f"amend #{history.number(entry.id)} instead {old[: last.start()]}{added}{old[last.end() :]}"
    return Said(f"{added} was added to {last[0]}. In its place: {command}", "reminder", offer=command)


def offer_of_a_split(history: History, referee: Referee, entry: Entry, line: str) -> Said | None:
    """`amend 10 slashing 14 radiant` adds to a called hit, and may have been meant in its place."""
    added = line.removeprefix(f"{entry.command.line} ")
    if not _TYPED_AMOUNTS.fullmatch(added):
        return None
    total, amounts = _beside_the_total(history.state_at(entry.parent or 0), referee, entry.command, added)
    if not amounts:
        return None
    command = f"amend #{history.number(entry.id)} damage {added}"
    return Said(f"{added} was added to {total}. In its place: {command}", "reminder", offer=command)


def offer_to_retype(paused: Paused | None) -> Said | None:
    """A half-finished action's doubt about its own line, which need not wait for its dice."""
    said = (each for each in (paused.events if paused else ()) if isinstance(each, Said))
    return next((each for each in said if each.offer.startswith("amend instead ")), None)
