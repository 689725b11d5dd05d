"""`roundkeeper run`: the command language with no screen."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from random import Random
from typing import Any

from msgspec.structs import replace

from engine.errors import Refusal
from engine.limits import MAX_LINE, MAX_SCRIPT_BYTES
from engine.play.encounter import Encounter, new_history
from engine.play.machine import Done, Refused, Result
from engine.record.events import Event, Said
from engine.record.state import State
from engine.report import report
from engine.text import decode, one_line
from saves.playing import Fight
from tui.catalog import Books
from tui.opening import DEFAULT_RULES, open_or_create

_MARKS = {"warning": "! ", "reminder": "» ", "result": "  ", "note": "✎ "}


def run_script(
    script: str, rules: str | None, seed: int | None, save: str | None, json_lines: bool, keep_going: bool
) -> int:
    """Returns the exit status: 1 if any line was refused."""
    lines, books, status = _lines(script), Books(), 0
    with ExitStack() as stack:
        if save is None:
            history, saved = new_history(books.ruleset(rules or DEFAULT_RULES)), None
        else:
            saved = stack.enter_context(open_or_create(save, rules, DEFAULT_RULES))
            history = saved.history
            for notice in saved.notices:
                print(f"roundkeeper: {notice}", file=sys.stderr)
        # A continued save must not roll the dice of its first part again.
        rng = Random(seed if seed is None or len(history.entries) == 1 else f"{seed}:{len(history.entries)}")
        fight = Fight(save or "", Encounter(history, books, rng, saved))
        for notice in (*fight.opening_notices, *fight.take_notices()):
            print(f"roundkeeper: {notice}", file=sys.stderr)
        for number, line in enumerate(lines, 1):
            if not line.strip() or line.lstrip().startswith("#"):
                continue
            result = fight.submit(line, use_selection=False)
            if not isinstance(result, Refused):
                warnings = (Said(notice, "warning") for notice in fight.take_notices())
                result = replace(result, events=(*result.events, *warnings))
            if json_lines:
                print(json.dumps(as_json(fight.state, result)), flush=True)
            elif not isinstance(result, Refused):
                print_log(result.events)
            if isinstance(result, Refused):
                status = 1
                print(f"roundkeeper: line {number}: {result.reason}", file=sys.stderr)
                if not keep_going:
                    break
    return status


def print_log(events: tuple[Event, ...]) -> None:
    for event in events:
        if isinstance(event, Said):
            print(_MARKS.get(event.tone, "") + event.text, flush=True)


def as_json(state: State, result: Result) -> dict[str, Any]:
    if isinstance(result, Refused):
        return report(state, error=result.reason)
    if not isinstance(result, Done):
        return report(state) | {"prompt": result.prompt.title}
    told = report(state, result.events) | {"value": result.value}
    if odds := result.odds:
        attack = {"hit": odds.success, "crit": odds.crit, "damage": odds.damage, "drop": odds.drop}
        told["odds"] = {"success": odds.success} if odds.crit is None else attack
    return told


def _lines(script: str) -> Iterator[str]:
    if script == "-":
        if sys.__stdin__ is None:
            raise Refusal("Standard input is closed, so there is no script to run.")
        return _standard_input()
    path = Path(script)
    try:
        with path.open("rb") as file:
            content = file.read(MAX_SCRIPT_BYTES + 1)
    except OSError as error:
        raise Refusal(one_line(f"{script} cannot be read: {error.strerror}.")) from None
    if len(content) > MAX_SCRIPT_BYTES:
        raise Refusal(f"A script is at most {MAX_SCRIPT_BYTES // 2**20} MB.")
    return (line.removesuffix("\n") for line in io.StringIO(decode(content)))


def _read_line(limit: int) -> bytes:
    try:
        return sys.stdin.buffer.readline(limit)
    except OSError as error:
        raise Refusal(f"Standard input cannot be read: {error.strerror}.") from None


def _standard_input() -> Iterator[str]:
    """Line by line, so that another program can hold a conversation. An overlong line is never held whole."""
    limit = 4 * MAX_LINE + 8
    while chunk := _read_line(limit):
        tail = chunk
        while len(tail) == limit and not tail.endswith(b"\n"):
            tail = _read_line(limit)
        try:
            yield chunk.decode("utf-8-sig").rstrip("\r\n")
        except UnicodeDecodeError:
            yield chunk.decode("cp1252", errors="replace").rstrip("\r\n")
