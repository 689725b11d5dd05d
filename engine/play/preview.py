"""What Enter would do, found by rehearsing the line with dice that are thrown away."""

from contextlib import suppress
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from engine.errors import Refusal
from engine.language.parse import arguments, name_first, parse, verb_of
from engine.language.table import Verb
from engine.language.words import split_answers, tidy
from engine.play import at_a_prompt
from engine.play.amending import is_an_amendment, numbered_entry
from engine.play.correcting import struck_out
from engine.play.encounter import Encounter
from engine.play.interruptions import check_can_wait
from engine.play.machine import Done
from engine.play.resolving import closed_turn
from engine.record.events import Event, Rolled, Said, Used
from engine.record.history import Command, Entry
from engine.record.state import State
from engine.resolve.core import odds, scores
from engine.resolve.core.asking import Asker
from engine.resolve.core.prompts import Prompt
from engine.resolve.core.run import Odds, Run, Stake
from engine.text import in_words

_TO_AN_ENTRY = {"amend": "Resolve again", "reroll": "Roll again", "undo": "Take back this alone"}


class Preview(Struct, frozen=True):
    """Unless it is `ok`, `text` is why not, and `brief` is that refusal's.

    `stakes` are the first test and its like: each target's save. It would play `ahead_of` a prompt.
    """

    ok: bool
    text: str
    warnings: tuple[str, ...] = ()
    stakes: tuple[Stake, ...] = ()
    brief: str = ""
    ahead_of: Prompt | None = None


def preview(encounter: Encounter, line: str, selected: int | None = None) -> Preview:
    try:
        line = encounter.as_meant(line)
        shown = _preview(encounter, line, selected)
        if encounter.moves_on(line) and at_a_prompt.is_passing_the_turn(encounter.paused):
            return Preview(True, "Declines the offer")
        if encounter.moves_on(line):
            return replace(shown, text=f"Declines the offer, and then: {shown.text}")
        if encounter.paused is not None and _goes_first(encounter, line, selected):
            return replace(shown, text=f"First: {shown.text}", ahead_of=encounter.paused.prompt)
        return shown
    except Refusal as refusal:
        return Preview(False, str(refusal), brief=refusal.brief)


def _goes_first(encounter: Encounter, line: str, selected: int | None) -> bool:
    """A line that the half-finished action could not wait for is refused."""
    row, history = verb_of(line), encounter.history
    if (row and row.kind in ("history", "query")) or history.cursor.pending is None:
        return False
    trial = encounter.rehearse(history.state, Command(split_answers(tidy(line))[0], selected))
    if isinstance(trial, Done) and trial.late:
        return False
    if isinstance(trial, Done) and encounter.paused is not None:
        check_can_wait(history, history.cursor.pending, encounter.paused, trial, encounter.rehearse)
    return True


def chances(stake: Stake) -> str:
    """A test's odds in words, or nothing if they cannot be worked out."""
    found = None if stake.unknown else _worked_out(stake)
    return odds.describe(found) if found else ""


def _worked_out(stake: Stake) -> Odds | None:
    """A roll that has too many dice for its odds can still be made."""
    with suppress(Refusal):
        return stake.odds()
    return None


def sources(stake: Stake) -> str:
    """Its advantage and disadvantage, with the reasons."""
    told = []
    for effect in ("advantage", "disadvantage"):
        names = dict.fromkeys(
            in_words(part.name) for part in stake.parts if part.on and part.effect == effect
        )
        barred = any(part.on and part.effect == "no-advantage" for part in stake.parts)
        if names and not (barred and effect == "advantage"):
            told.append(effect[:3] + ("" if list(names) == ["GM"] else f" ({', '.join(names)})"))
    return " ".join(told)


def _preview(encounter: Encounter, line: str, selected: int | None) -> Preview:
    text, _ = split_answers(name_first(tidy(line), encounter.state))
    row = verb_of(text)
    if row is not None and row.kind == "history":
        return _of_taking_back(encounter, text, row)
    pending = encounter.placed(Command(text, encounter.meant(text, selected)))
    shown = _of_a_command(encounter, encounter.base_of(pending), pending.command)
    return replace(shown, text=f"Before this turn: {shown.text}") if pending.goes_before else shown


def _of_a_command(encounter: Encounter, state: State, command: Command) -> Preview:
    if command.after_turn:
        state, _ = closed_turn(state, encounter.referee_for(state), command)
    args = arguments(command.line, state, encounter.referee_for(state), command.selected)
    row, plan = parse(args)
    run = Run(state, encounter.referee_for(state), Asker(Random(0)))
    run.options = args.options
    trial, stakes = odds.rehearse(run, plan, encounter.with_memory(Asker(Random(0))))
    # Whatever follows the first roll depends on dice that are not the real ones.
    thrown = (n for n, event in enumerate(trial.events) if isinstance(event, Rolled) and event.faces)
    rolled = next(thrown, len(trial.events))
    lines = [event for event in trial.events[:rolled] if isinstance(event, Said)]
    warnings = tuple(line.text for line in lines if line.tone == "warning")
    if stakes and row.kind == "action" and row.name not in ("damage", "hit"):
        shown = _of_tests(state, stakes, warnings)
        if trial.guessed:
            shown = replace(shown, text=f"{stakes[0].title} · {trial.guessed} will be asked for")
        if series := trial.routine or _series(trial.events, stakes):
            return replace(shown, text=f"{series}, first {stakes[0].kind}: {shown.text}")
        return shown
    told = [line.text for line in lines if line.tone != "warning"]
    if any(answer.faces and not key.startswith("d20:") for key, answer in trial.asker.used.items()):
        told = [line.text for line in lines[:1] if line.tone == "action" and row.name != "roll"]
    return Preview(True, " · ".join(told[:4]) or row.summary.replace("`", ""), warnings)


def _series(events: list[Event], stakes: list[Stake]) -> str:
    """The name of a spell that makes several attacks, of which the odds are of only one."""
    cast = next((each for each in events if isinstance(each, Used) and each.kind == "spell"), None)
    attacks = [stake for stake in stakes if stake.kind == "attack" and cast and stake.who == cast.who]
    return cast.what if cast and attacks[1:] else ""


def _of_taking_back(encounter: Encounter, text: str, row: Verb) -> Preview:
    """The entry is told, so that a slip in its number shows before Enter."""
    history, words = encounter.history, text.partition(" ")[2].strip()
    if row.name in _TO_AN_ENTRY and (named := numbered_entry(history, words)):
        if row.name == "undo":
            struck_out(history, named[0])
        return Preview(True, f"{_TO_AN_ENTRY[row.name]}: {_told(named[0])}")
    first = words.partition(" ")[0]
    if first.isdecimal() and row.name == "amend":
        return Preview(True, f"Add {first} to the last action. For entry {first}, write #{first}")
    if first.isdecimal() and row.name == "undo":
        raise Refusal(f"For entry {first}, write undo #{first}")
    if not words and encounter.paused is None:
        if row.name == "undo" and history.head.parent is not None:
            last = "the amendment" if is_an_amendment(history, history.head) else _told(history.head)
            return Preview(True, f"Take back: {last}")
        if row.name == "redo" and history.cursor.redo:
            return Preview(True, f"Bring back: {_told(history.entries[history.cursor.redo[-1]])}")
    return Preview(True, row.summary)


def _told(entry: Entry) -> str:
    told = [said.text for tone in ("action", "result") for said in entry.log if said.tone == tone]
    return told[0] if told else entry.command.line


def _percent(stake: Stake) -> str:
    found = None if stake.unknown else _worked_out(stake)
    return odds.percent(found.success) if found else "?"


def _lacks_a_bonus(state: State, stake: Stake) -> bool:
    if stake.kind != "attack" or stake.who not in state.creatures:
        return False
    return scores.lacks_a_bonus(state.creatures[stake.who].sheet, stake.parts)


def _against(stake: Stake) -> str:
    """What the GM may not expect: cover that the map gives, or a DC that was meant as a check's total."""
    against = stake.formula.partition(" vs ")[2]
    return against if against.endswith(" cover") or stake.kind == "check" else ""


def _of_tests(state: State, stakes: list[Stake], warnings: tuple[str, ...]) -> Preview:
    first = stakes[0]
    # Only the first test on each creature: the later ones hang on dice that are not the real ones.
    firsts: dict[tuple[int, int | None], Stake] = {}
    for stake in stakes:
        if stake.kind == first.kind:
            firsts.setdefault((stake.who, stake.target), stake)
    alike = tuple(firsts.values())
    if first.kind != "attack" and len(alike) > 1 and _worked_out(first):
        each = ", ".join(f"{state.creatures[stake.who].name} {_percent(stake)}" for stake in alike)
        return Preview(True, f"Chance to succeed: {each}", warnings, alike)
    known = "" if _lacks_a_bonus(state, first) else chances(first)
    pieces = [first.title, sources(first), _against(first) if known else "", known or first.formula]
    if first.kind == "attack" and (others := len({stake.who for stake in alike}) - 1):
        pieces[0] += f", and {others} more"
    return Preview(True, " · ".join(filter(None, pieces)), warnings, alike)
