"""The import dialog: paste or pick a file, see what it holds, and keep it. The work is done in threads."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Thread
from time import monotonic

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.timer import Timer
from textual.widgets import ProgressBar, TextArea

from bestiary.importers import Found, Progress, read_paths, read_text
from bestiary.importers.characters import totals
from bestiary.importers.files import ENDINGS
from engine.errors import Refusal
from engine.record.sheet import Sheet
from engine.record.spell import Spell
from engine.record.state import State, Unit
from engine.text import one_line, quote
from saves.home import log_crash
from saves.names import key
from screens.base import key_shown
from screens.dialogs import Confirm, Dialog
from screens.keys import KEYS
from screens.pickfile import PickFile, dropped_paths
from screens.roster import intake
from screens.roster.buttons import Button, Buttons
from screens.roster.intake import Outcome, Prospect
from screens.roster.textbox import TextBox
from screens.widgets.canvas import Panel
from screens.widgets.rows import Rows
from screens.widgets.sheet_text import classes_of
from screens.widgets.spans import Line, spread, wrap
from screens.widgets.spell_text import level_of
from screens.widgets.statblock import StatBlock

_PASTED_PARTY = "Pasted party"
_PAUSE_IN_TYPING = 0.2
_BETWEEN_REPORTS = 0.1
_ADVICE = (
    "Characters: D&D Beyond JSON, fillable PDF, Foundry or CSV. Monsters and spells: text, Markdown,"
    " Obsidian, 5etools, Open5e, Fight Club, Foundry and more. A zip will do. Nothing is kept until you"
    " import it."
)


class Superseded(Exception):
    """Stops a reading that nobody waits for any more."""


def _row(sheet: Sheet | Spell, width: int) -> Line:
    if isinstance(sheet, Spell):
        return spread([(sheet.name, "")], [(f" {level_of(sheet)}", "muted")], width)
    return spread(
        [(sheet.name, "")],
        [(f" {classes_of(sheet) or 'character'}" if sheet.player else f" CR {sheet.cr or '?'}", "muted")],
        width,
    )


class Remarks(Panel):
    """The first line is the news, and the rest are its details."""

    _said: tuple[str, ...] = ()
    _colour = ""
    _wrapped: tuple[int, list[Line]] = (0, [])

    def say(self, colour: str, *said: str) -> None:
        self._said, self._colour, self._wrapped, self.top = said, colour, (0, []), 0
        self.redraw()

    def content(self, width: int) -> list[Line]:
        # A large file can have thousands of remarks, which are too many to wrap at every scroll.
        if self._wrapped[0] != width:
            inked = [(text, "" if at else self._colour) for at, text in enumerate(self._said)]
            self._wrapped = (
                width,
                [
                    line
                    for at, span in enumerate(inked)
                    for line in wrap([span], width, indent=2 if at > 0 else 0)
                ],
            )
        return self._wrapped[1]


class Import(Dialog[None]):
    """`restock` is given a monster that came in. `carry_out` takes a command line, and raises Refusal.

    `here` are the parties that are in the fight already.
    """

    DEFAULT_CSS = """
    Import > VerticalGroup { width: 140; height: 44; padding: 0; }
    Import Horizontal { height: 1fr; }
    Import Remarks { height: 1fr; }
    Import Rows { height: 30%; min-height: 5; }
    Import ProgressBar { display: none; width: 100%; padding: 0 1; }
    Import ProgressBar Bar { width: 1fr; }
    Import Rows, Import.-kept TextBox { display: none; }
    Import.-filed TextBox { height: 4; }
    Import.-many Rows { display: block; }
    """
    BINDINGS = [
        Binding("ctrl+s", "keep", show=False, priority=True),
        Binding(KEYS["import"].default, "pick", show=False, priority=True, id="import"),
    ]

    @dataclass
    class Finished(Message):
        job: int
        result: Prospect | Outcome | Refusal

    @dataclass
    class Advanced(Message):
        job: int
        doing: str
        done: int
        total: int

    def __init__(
        self,
        unit: Unit,
        restock: Callable[[str], object],
        carry_out: Callable[[str], object],
        here: Collection[str] = (),
    ) -> None:
        super().__init__("Import", keys="Tab moves · Esc closes")
        self._unit, self._restock, self._carry_out = unit, restock, carry_out
        self._box = TextBox(placeholder="Paste here, or drop files or a folder on the window.")
        self._bar = ProgressBar(show_eta=False)
        self._remarks, self._sheets = Remarks(focusable=True), Rows(_row, lasting=True)
        self._block = StatBlock(empty="What is read shows here.", focusable=True)
        self._buttons = Buttons(last_at_right=True)
        self._found: Found | None = None
        self._outcome: Outcome | None = None
        self._party_name, self._job, self._keeping = _PASTED_PARTY, 0, False
        self._waiting: Timer | None = None
        self._pasted, self._here = False, set(map(key, here))

    def body(self) -> ComposeResult:
        with Horizontal():
            with Vertical():
                yield from (self._box, self._remarks, self._bar)
            with Vertical():
                yield from (self._sheets, self._block)
        yield self._buttons

    def on_mount(self) -> None:
        self._box.border_title = "Paste"
        self._sheets.set_titles("Found")
        self._show(None, "muted", _ADVICE)

    @property
    def _newcomers(self) -> str:
        """The party that was imported, unless it is in the fight."""
        return self._outcome.party if self._outcome and key(self._outcome.party) not in self._here else ""

    def _show(self, found: Found | None, colour: str, *said: str) -> None:
        self._found, self._bar.display = found, False
        self._remarks.say(colour, *said)
        self._remarks.set_titles("Result" if self._outcome else "Preview", found.format if found else "")
        self._sheets.show([*found.sheets, *found.spells] if found else [], 0)
        self.set_class(len(self._sheets.items) > 1, "-many")
        self.set_class(found is not None and not self._pasted, "-filed")
        self.set_class(self._outcome is not None, "-kept")
        buttons = [Button(key_shown(self.app, "import"), "Choose a file or folder", self.action_pick)]
        if self._newcomers:
            buttons.append(Button("Esc", "Close", self.action_back))
            buttons.append(Button("Enter", "Bring the party in", self.action_accept, lit=True))
        elif self._outcome:
            buttons.append(Button("Enter", "Done", self.action_accept, lit=True))
        else:
            buttons.append(Button("Esc", "Close", self.action_back))
            buttons += (
                [Button("^S", f"Import {len(self._sheets.items):,}", self.action_keep, lit=True)]
                if found
                else []
            )
        self._buttons.show(*buttons)

    @on(Rows.Changed)
    def _preview(self, event: Rows.Changed) -> None:
        if isinstance(event.item, Spell):
            self._block.show_spell(event.item, self._unit)
        elif event.item and event.item.player and event.item.source:
            self._block.show_sheet(totals.printed(event.item), self._unit, totals.attacks(event.item))
        elif event.item:
            self._block.show_sheet(event.item, self._unit)
        else:
            self._block.show(None, State())

    def _start(self, saying: str, work: Callable[[Progress], Prospect | Outcome]) -> None:
        """Only the latest job is heard from. Reading must not hold up quitting, and keeping must finish."""
        self._job += 1

        job, told = self._job, monotonic()

        def report(doing: str, done: int, total: int) -> None:
            nonlocal told
            if job != self._job:
                raise Superseded
            if monotonic() - told > _BETWEEN_REPORTS:
                told = monotonic()
                self.post_message(self.Advanced(job, doing, done, total))

        def run() -> None:
            try:
                result: Prospect | Outcome | Refusal = work(report)
            except Superseded:
                return
            except Refusal as refusal:
                result = refusal
            except Exception as error:
                result = Refusal(f"Roundkeeper failed on that. See {log_crash(error)}")
            self.post_message(self.Finished(job, result))

        self._remarks.say("muted", saying)
        Thread(target=run, daemon=not self._keeping).start()

    def on_unmount(self) -> None:
        self._job += 1

    @on(Advanced)
    def _advanced(self, event: Advanced) -> None:
        if event.job == self._job:
            self._bar.display = True
            self._bar.update(total=event.total, progress=event.done)
            self._remarks.say("muted", f"{event.doing}: {event.done:,} of {event.total:,}")

    @on(Finished)
    def _finished(self, event: Finished) -> None:
        if event.job != self._job:
            return
        result, was_keeping, self._keeping = event.result, self._keeping, False
        if isinstance(result, Refusal):
            self._show(self._found if was_keeping else None, "bad", str(result))
        elif isinstance(result, Prospect):
            self._show(result.found, "bold", *result.lines)
        else:
            self._outcome = result
            self._show(self._found, "bold good", *result.lines)
            self._buttons.focus_last()
            if result.monsters:
                self._restock(result.monsters[0])

    def _read(self, source: str | list[Path]) -> None:
        if self._keeping:
            return
        self._found = self._outcome = None
        if isinstance(source, list):
            self._party_name = party = intake.party_name(source)
            self._start(
                f"Reading {one_line(party)}…", lambda told: intake.foresee(read_paths(source, told), party)
            )
        elif source.strip():
            self._party_name = _PASTED_PARTY
            self._start(
                "Reading…", lambda told: intake.foresee(read_text(source, progress=told), _PASTED_PARTY)
            )
        else:
            self._job += 1
            self._show(None, "muted", _ADVICE)

    @on(TextArea.Changed)
    def _typed(self) -> None:
        text = self._box.text
        dropped = dropped_paths(text)
        self._pasted = bool(text.strip()) and not dropped
        if self._waiting is not None:
            self._waiting.stop()
        if not self._keeping:
            self._found, self._job = None, self._job + 1
        self._waiting = self.set_timer(_PAUSE_IN_TYPING, partial(self._read, dropped or text))

    @on(TextBox.Flooded)
    def _flooded(self, event: TextBox.Flooded) -> None:
        self._pasted = True
        self._read(event.text)

    def action_pick(self) -> None:
        self.app.push_screen(
            PickFile("Import a file or folder", ENDINGS, folders=True),
            lambda path: self._read([path]) if path else None,
        )

    def action_keep(self) -> None:
        if self._found and not self._outcome and not self._keeping:
            self._keeping = True
            found, party = self._found, self._party_name
            self._start("Importing…", lambda told: intake.keep(found, party))

    def accept(self) -> None:
        super().accept() if self._outcome else self.action_keep()

    def answer(self) -> None:
        if self._newcomers:
            self._carry_out(f"join {quote(self._newcomers)}")

    def action_back(self) -> None:
        """The result of an import is never missed, and pasted text is not lost to one key."""
        if self._keeping or self.app.screen is not self:
            return
        if self._pasted and not self._outcome:
            question = Confirm("Nothing is imported yet", "Discard the text that you pasted?", "Discard")
            self.app.push_screen(question, self._discard)
        else:
            super().action_back()

    def _discard(self, sure: bool | None) -> None:
        if sure:
            self.dismiss(None)
