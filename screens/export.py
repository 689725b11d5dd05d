"""The dialog that writes a fight, or a recap of it, to a file."""

import os
from pathlib import Path
from typing import NamedTuple

from textual.app import ComposeResult
from textual.widgets import Static

from engine.errors import Refusal
from engine.record.history import History
from engine.text import slug
from screens.dialogs import Choice, Choices, ListDialog, text_box
from screens.pickfile import typed_path


class Form(NamedTuple):
    ending: str
    player_safe: bool


FORMS = [
    Choice(Form(".html", False), "Web page", "The GM's recap, with the chart"),
    Choice(Form(".html", True), "Web page, player-safe", "No secrets, and none of the foes' numbers"),
    Choice(Form(".md", False), "Markdown", "The GM's recap, for your notes"),
    Choice(Form(".md", True), "Markdown, player-safe", "No secrets, and none of the foes' numbers"),
    Choice(Form(".json", False), "The whole fight", "To replay or resume on another machine"),
]


class Export(ListDialog[str]):
    """Gives a sentence that says where the file went."""

    def __init__(self, name: str, history: History) -> None:
        super().__init__("Export", accept="Export", keys="↑↓ format · Enter exports · Esc cancels")
        self._fight, self._history = name, history
        self._suggested = self._suggestion(FORMS[0].value)
        self._box = text_box(self._suggested)
        self._forms = Choices(FORMS)
        self._in_the_way: Path | None = None

    def body(self) -> ComposeResult:
        yield Static("File", classes="hint")
        yield self._box
        yield self._forms

    def _suggestion(self, form: Form) -> str:
        stem = slug(self._fight) if any(map(str.isalnum, self._fight)) else "fight"
        return stem + ("-players" if form.player_safe else "") + form.ending

    def on_rows_changed(self, event: Choices.Changed) -> None:
        form = event.item.value
        untouched, self._suggested = self._box.value == self._suggested, self._suggestion(form)
        self._box.value = self._suggested if untouched else self._ending_in(form.ending)
        self._box.action_end()
        if untouched:
            self._box.select_all()

    def _ending_in(self, ending: str) -> str:
        stem, old = os.path.splitext(self._box.value)
        return (stem if _is_ending(old) else self._box.value) + ending

    def answer(self) -> str:
        # Imported here because the recaps are not needed to start up.
        from saves.export import FileInTheWay, export

        form = FORMS[self._forms.index].value
        path = typed_path(self._box.value)
        if os.path.isdir(path):
            path /= self._suggestion(form)
        elif not path.suffix:
            path = path.with_suffix(form.ending)
        try:
            written = export(self._fight, self._history, path, form.player_safe, path == self._in_the_way)
        except FileInTheWay:
            self._in_the_way = path
            raise Refusal(
                f"{path} already exists. Press Enter again to replace it, or change the name."
            ) from None
        return f"Exported to {written}"


def _is_ending(suffix: str) -> bool:
    return any(suffix.lower() == each.value.ending for each in FORMS)
