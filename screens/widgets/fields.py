"""A form as a list: each row is a switch, a choice or a line of text, edited where it stands."""

import dataclasses
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from rich.cells import cell_len
from textual import events
from textual.binding import Binding
from textual.message import Message

from engine.limits import MAX_LINE
from engine.text import one_line
from screens.dialogs import Choice, Pick
from screens.widgets.rows import Rows
from screens.widgets.spans import Line, fit, fit_line, spread, width_of

ON = "on"
_SHORTEST_NOTE = 6
_CYCLED_BY_CLICK = 6
_SHORTEST_WORD = 3


@dataclass
class Field:
    """A switch's value is `ON` or empty. `hint` stands in for an empty value, and `note` is at the right.

    A `shortlist` is worked out only when the choices are listed. Typing still finds any of the others.
    """

    key: str
    label: str
    kind: Literal["text", "choice", "switch", "button"] = "text"
    value: str = ""
    choices: Sequence[str] = ()
    hint: str = ""
    note: str = ""
    shortlist: Callable[[], Sequence[Choice[str]]] | None = dataclasses.field(default=None, kw_only=True)


class Fields(Rows[Field]):
    """Typing edits text or finds a choice, ← and → go through choices, and Space or a click does the rest."""

    BINDINGS = [Binding("left", "turn(-1)", show=False), Binding("right", "turn(1)", show=False)]

    @dataclass
    class Edited(Message):
        field: Field

    def __init__(self, *, empty: str = "", id: str | None = None) -> None:
        super().__init__(self._field, empty=empty, id=id)
        # What has been typed since the selection came to this row. The first key replaces the old value.
        self._typed: tuple[str, str] | None = None

    def _field(self, field: Field, width: int) -> Line:
        note: Line = [(f" {field.note}", "muted")] if field.note else []
        if field.kind == "switch":
            box = ("[x] ", "bold good") if field.value else ("[ ] ", "muted")
            named = [box, (field.label, "" if field.value else "muted")]
            # Its name matters more than its note, which gives way down to a few cells.
            room = max(width - width_of(named), _SHORTEST_NOTE)
            return spread(named, fit_line(note, room) if width_of(note) > room else note, width)
        if field.kind == "button":
            return spread([("▸ ", "bold primary"), (field.label, "primary")], note, width)
        labels = max(cell_len(each.label) for each in self.items if each.kind in ("text", "choice"))
        label = fit(field.label, min(labels, width // 2)) + " "
        value, room = field.value, width - cell_len(label) - 1
        while field.kind == "text" and cell_len(value) > room > 1:
            value = "…" + value[2:]
        shown: Line = [(value, "bold")] if value else [(field.hint, "muted italic")]
        if field.kind == "choice":
            shown = [("‹", "muted"), *shown, ("›", "muted")]
        elif self.has_focus and field is self.current:
            shown.insert(len(shown) if value else 0, ("▏", "bold primary"))
        return spread([(label, ""), *shown], note, width)

    def _set(self, field: Field, value: str) -> None:
        field.value = value
        self.redraw()
        self.post_message(self.Edited(field))

    def action_move(self, lines: int) -> None:
        self._typed = None
        super().action_move(lines)

    def on_blur(self) -> None:
        self._typed = None

    def action_turn(self, step: int) -> None:
        field, self._typed = self.current, None
        if field is not None and field.kind == "choice" and field.choices:
            at = field.choices.index(field.value) + step if field.value in field.choices else 0
            self._set(field, field.choices[at % len(field.choices)])

    def press(self, field: Field) -> None:
        if field.kind in ("switch", "button"):
            self._set(field, "" if field.value else ON)
        elif len(field.choices) > _CYCLED_BY_CLICK:
            self.pick(field, field.choices)
        else:
            self.action_turn(1)

    def pick(self, field: Field, choices: Sequence[str]) -> None:
        rows = field.shortlist() if field.shortlist else ()
        self.app.push_screen(
            Pick(field.label, rows or [Choice(each, each or field.hint) for each in choices], field.value),
            lambda value: None if value is None else self._set(field, value),
        )

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        y = self.line_at(event)
        if y is not None and self.top + y < len(self.items):
            self._typed = None
            self.select(self.top + y)
            self.press(self.items[self.index])

    def on_key(self, event: events.Key) -> None:
        field = self.current
        if field is None or not (event.is_printable or event.key in ("backspace", "ctrl+u")):
            return
        event.stop()
        typed = self._typed[1] if self._typed and self._typed[0] == field.key else None
        if event.key == "space" and field.kind != "text" and not typed:
            self.press(field)
        elif event.key == "ctrl+u":
            self._type(field, "")
        elif event.key == "backspace":
            self._type(field, (field.value if typed is None else typed)[:-1])
        else:
            self._type(field, (typed or "") + (event.character or ""))

    def has_no_use_for(self, character: str) -> bool:
        """Whether it is a first character that the selected row would only swallow."""
        field = self.current
        if field is None or field.kind == "text" or self._typed or not character.strip().isprintable():
            return False
        finds = field.kind == "choice" and _best_match(field.choices, character.casefold()) is not None
        return not (finds or character.isspace())

    def on_paste(self, event: events.Paste) -> None:
        if self.current is not None:
            self._type(self.current, one_line(event.text))

    def _type(self, field: Field, text: str) -> None:
        if field.kind == "text":
            self._typed = (field.key, text[:MAX_LINE])
            self._set(field, text[:MAX_LINE])
        elif field.kind == "choice":
            self._typed = (field.key, text)
            found = _best_match(field.choices, text.casefold())
            self._set(field, field.value if found is None else found)


def _best_match(choices: Sequence[str], typed: str) -> str | None:
    """A whole word wins over the start of one, so that `bear` is a Black Bear and no Bearded Devil."""
    names = [(f" {each.casefold()} ", each) for each in choices]
    found = [each for name, each in names if name == f" {typed} "]
    found += [each for name, each in names if name.startswith(f" {typed} ")]
    found += [each for name, each in names if f" {typed} " in name and typed[_SHORTEST_WORD - 1 :]]
    found += [each for name, each in names if name.startswith(f" {typed}")]
    found += [each for name, each in names if f" {typed}" in name]
    return next(iter(found), None)
