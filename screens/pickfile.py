"""A dialog that finds a file, by typing or pasting its path or by walking through folders."""

import os
from collections.abc import Sequence
from pathlib import Path

from textual.app import ComposeResult
from textual.widgets import Input

from engine.errors import Refusal
from engine.text import clean, listed
from screens.dialogs import Choice, Choices, ListDialog, text_box


def typed_path(text: str) -> Path:
    """A path as typed, or as a terminal pastes one that was dropped on it."""
    return Path(os.path.abspath(os.path.expanduser(clean(text).strip().strip("\"'"))))


class PickFile(ListDialog[Path]):
    """Lists folders and the files that end in one of `endings`. Any file can be typed."""

    def __init__(self, title: str, endings: Sequence[str]) -> None:
        super().__init__(title, keys="↑↓ move · Enter opens · Esc cancels")
        self._endings = tuple(endings)
        self._box = text_box(os.path.join(os.getcwd(), ""), "Type or paste a path")
        self._list: Choices[Path] = Choices([], one_click=True)
        self._list.styles.height = 10
        self._list.empty = f"No folder or {listed(endings, 'or')} file matches."

    def body(self) -> ComposeResult:
        yield self._box
        yield self._list

    def on_input_changed(self, event: Input.Changed) -> None:
        path = typed_path(event.value)
        whole = not os.path.basename(event.value)
        folder, start = (path, "") if whole else (path.parent, path.name.casefold())
        try:
            names = sorted(os.listdir(folder), key=str.casefold)
        except OSError:
            names = []
        paths = [
            folder / name for name in names if name.casefold().startswith(start) and (start or name[0] != ".")
        ]
        files = [Choice(each, each.name) for each in paths if each.name.lower().endswith(self._endings)]
        folders = [Choice(each, each.name + os.sep) for each in paths if os.path.isdir(each)]
        up = [Choice(folder.parent, f"..{os.sep}")] if whole and folder.parent != folder else []
        self._list.show(files + folders + up, 0)

    def answer(self) -> Path:
        typed = typed_path(self._box.value)
        if os.path.isfile(typed) and not self._list.index:
            return typed
        if self._list.current is None:
            raise Refusal("There is no such file.")
        return self._list.current.value

    def accept(self) -> None:
        chosen = self._list.current
        if chosen and os.path.isdir(chosen.value) and not os.path.isfile(typed_path(self._box.value)):
            self._box.value = os.path.join(chosen.value, "")
            self._box.action_end()
        else:
            super().accept()
