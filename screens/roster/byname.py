"""The dialog that adds characters, or blank foes, one after another from their names."""

from collections.abc import Callable
from itertools import count

from textual.app import ComposeResult
from textual.widgets import Button, Static

from engine.errors import Refusal
from engine.text import listed, one_line, quote
from screens.dialogs import Dialog, plain
from screens.fight import Fight
from screens.widgets.fields import Field, Fields

_CHARACTER, _FOE = "player character", "blank foe"


class ByName(Dialog[None]):
    """It stays open for the next name. `carry_out` takes a command line, and raises Refusal."""

    DEFAULT_CSS = """
    ByName > VerticalGroup { width: 60; }
    ByName Fields { height: 6; margin: 1 0; }
    """

    def __init__(self, fight: Fight, carry_out: Callable[[str], object]) -> None:
        super().__init__("Add by name", accept="Add", keys="↑↓ move · Enter adds · Esc when done")
        self._fight, self._carry_out = fight, carry_out
        self._added: list[str] = []
        self._who = Field("name", "Name")
        self._level = Field("level", "Level", hint="optional")
        self._numbers = [
            Field("ac", "AC", hint="optional"),
            Field("hp", "HP", hint="optional"),
            Field("init_bonus", "Initiative bonus", hint="optional"),
        ]
        self._kind = Field("kind", "Add as", "choice", _CHARACTER, (_CHARACTER, _FOE))
        self._form = Fields()
        self._form.items = [self._who, self._level, *self._numbers, self._kind]
        self._form.remove_class("panel")
        self._progress = Static("Nobody added yet.", classes="hint")

    def body(self) -> ComposeResult:
        yield Static("A name is enough. Type it, press Enter, type the next.", classes="hint")
        yield self._form
        yield self._progress

    def on_mount(self) -> None:
        self.query_one("#cancel", Button).label = "Done"
        self.on_fields_edited()

    def on_fields_edited(self) -> None:
        stem = "Player" if self._kind.value == _CHARACTER else "Foe"
        taken = {each.name.casefold() for each in self._fight.state.fighters}
        self._who.hint = next(name for n in count(1) if (name := f"{stem} {n}").casefold() not in taken)
        self._form.redraw()

    def accept(self) -> None:
        typed = one_line(self._who.value)
        if not typed and self._added and self._form.has_focus:
            self.dismiss(None)
            return
        name, player = typed or self._who.hint, self._kind.value == _CHARACTER
        fields = [self._level, *self._numbers] if player else self._numbers
        keys = [f"{each.key}={quote(each.value.strip())}" for each in fields if each.value.strip()]
        try:
            self._carry_out(" ".join([f"pc {quote(name)}" if player else f"add {quote(name)} blank", *keys]))
        except Refusal as refusal:
            self.complain(refusal)
            return
        self._added.append(name)
        self._progress.update(plain(f"Added {listed(self._added[-6:])}."))
        self.query_one(".problem").display = False
        # The level stays, since a party usually shares one.
        for field in (self._who, *self._numbers):
            field.value = ""
        self._form.action_move(-self._form.index)
        self._form.focus()
        self.on_fields_edited()
