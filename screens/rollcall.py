"""The form that begins combat: initiative typed in any order, and the rest rolled."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Button, Static

from engine.errors import Refusal
from engine.language import values
from engine.language.words import ROLLING
from engine.limits import MAX_LINE
from engine.record.creature import Creature
from engine.record.state import State
from engine.text import quote, slug
from screens.base import key_shown
from screens.dialogs import Dialog, plain
from screens.keys import KEYS
from screens.widgets.fields import ON, Field, Fields
from screens.widgets.form_fields import FormFields
from screens.widgets.rows import Rows

_SURPRISE = {"nobody": "", "the party": "party", "the foes": "foes"}
_NAMES_A_LINE = 20


class Opening(NamedTuple):
    """The commands that set the scene, and the one that starts the fight."""

    preparations: list[str]
    start: str


class Counts(FormFields):
    """A letter begins a `call`, such as `Dorn 17`, which finds the row as it is typed."""

    def __init__(self, counts: Sequence[Field], *others: Field) -> None:
        super().__init__([*counts, *others])
        self._counts = counts
        self.call, self.unheard = "", False
        # The next key may aim the call at another row, and then this one gets its count back.
        self._overwritten: tuple[Field, str] | None = None

    def select(self, index: int) -> None:
        self.call, self.unheard, self._overwritten = "", False, None
        super().select(index)

    def on_key(self, event: events.Key) -> None:
        typed = (event.character or "") if event.is_printable else ""
        begins = typed.isalpha() and self.items[self.index].kind != "choice"
        if begins or (self.call and (typed or event.key == "backspace")):
            event.prevent_default()
            event.stop()
            if self._begins_another(typed):
                self.call, self._overwritten = "", None
            self._hear((self.call + typed)[:MAX_LINE] if typed else self.call[:-1])

    def _begins_another(self, typed: str) -> bool:
        """The B of `Dorn 17 Bo 12`, unless a name goes on that way."""
        is_whole = self._overwritten is not None and self.call.endswith((" ", ","))
        return is_whole and typed.isalpha() and self._row_of(self.call + typed) is None

    def _hear(self, call: str) -> None:
        if self._overwritten:
            field, count = self._overwritten
            field.value = count
        row, count = self._row_of(call), ""
        if row is None and (parts := re.fullmatch(rf"(.+?)(?: {ROLLING})? *(-?[0-9]+)[, ]*", call)):
            row, count = self._row_of(parts[1]), parts[2]
        self.go_to(self.index if row is None else row)
        self.call, self.unheard = call, row is None and bool(call)
        field = self.items[self.index]
        if row is not None and count:
            self._overwritten, field.value = (field, field.value), count
        self.redraw()
        self.post_message(self.Edited(field))

    def _row_of(self, name: str) -> int | None:
        """The whole name, or else its start: `kob 2` is Kobold 2. One who has yet to call comes first."""
        starts = ".*-".join(
            re.escape(word) + (r"\b" if word.isdigit() else "") for word in slug(name).split("-")
        )
        found = [
            (slug(field.label) != slug(name), bool(field.value), row)
            for row, field in enumerate(self._counts)
            if name and re.search(rf"\b{starts}", slug(field.label))
        ]
        return min(found)[-1] if found else None


class RollCall(Dialog[Opening]):
    DEFAULT_CSS = """
    RollCall > VerticalGroup { width: 68; padding: 0 1; }
    RollCall Fields { margin: 1 0; }
    RollCall .hint { height: 1; }
    RollCall .problem, RollCall #buttons { margin-top: 0; }
    """
    BINDINGS = [Binding(KEYS["roll_the_rest"].default, "start", show=False, id="roll_the_rest")]

    def __init__(self, state: State, changed: Callable[[], None] = lambda: None) -> None:
        """`changed` is called when a count is typed or cleared."""
        key = key_shown(self.app, "roll_the_rest")
        super().__init__(
            "Initiative", accept=f"{key} Roll the rest and start", keys="↑↓ Tab move · Esc cancels"
        )
        # A dead character may yet be raised, so its player still calls.
        calling = [each for each in state.fighters if each.sheet.player or not each.dead] or state.fighters
        self._creatures = sorted(calling, key=lambda creature: not creature.sheet.player)
        self._counts = [_count(creature) for creature in self._creatures]
        self._grouped = Field("group", "Foes of one kind share a roll", "switch", ON)
        self._surprised = Field("surprise", "Surprised", "choice", "nobody", list(_SURPRISE))
        self._form = Counts(self._counts, self._grouped, self._surprised)
        self._next = Static(classes="hint")
        # The rows that Enter has left blank since anything was typed.
        self._passed: set[int] = set()
        self._changed = changed

    def body(self) -> ComposeResult:
        self._form.styles.height = max(3, min(len(self._form.items), self.app.size.height - 8))
        yield Static("Type each total as it is called: 17, or a name and 17.", classes="hint")
        yield from (self._form, self._next)

    def on_mount(self) -> None:
        self._edited()

    @on(Fields.Edited)
    def _edited(self) -> None:
        self._passed.clear()
        for field, leader in zip(self._counts, self._leaders(), strict=True):
            field.hint = "roll" if leader is field else f"{leader.value.strip()}, with {leader.label}"
        self._form.redraw()
        self._foretell()
        self._changed()

    @property
    def called(self) -> set[int]:
        """Those who have a count in the form."""
        return {int(field.key) for field in self._counts if field.value.strip()}

    def heard(self, creature: Creature) -> None:
        """Its player has given its initiative from a phone."""
        for row, field in enumerate(self._counts):
            if field.key == str(creature.id):
                self._creatures[row], field.value = creature, _count(creature).value
        self._edited()

    @on(Rows.Changed)
    def _foretell(self) -> None:
        form, row = self._form, self._next_blank()
        if form.unheard:
            said = "Nobody has that name."
        elif row is not None:
            said = f"Enter goes to {self._counts[row].label}."
        elif blanks := [self._counts[each].label for each in self._blank_players()]:
            said = f"Enter starts, and rolls for {', '.join(blanks)}."
        elif not all(leader.value.strip() for leader in self._leaders()):
            said = "Enter starts, and rolls for the rest. ↓ to type theirs."
        else:
            said = "Enter starts the fight."
        self._next.update(plain(f"{form.call}▏ {said}" if form.call else said))

    def _blank_players(self) -> list[int]:
        rows = enumerate(zip(self._creatures, self._counts, strict=True))
        return [row for row, (creature, field) in rows if creature.sheet.player and not field.value.strip()]

    def _next_blank(self) -> int | None:
        here = self._form.index
        waiting = (row for row in self._blank_players() if row != here and row not in self._passed)
        return min(waiting, key=lambda row: (row < here, row), default=None)

    def _leaders(self) -> list[Field]:
        """For each row, the one that holds its count: itself, or the first of its kind to have one."""
        rows = list(zip(self._creatures, self._counts, strict=True))
        firsts = {
            creature.sheet.name: field
            for creature, field in reversed(rows)
            if self._grouped.value and field.value.strip() and not creature.sheet.player
        }
        return [
            field if field.value.strip() or creature.sheet.player else firsts.get(creature.sheet.name, field)
            for creature, field in rows
        ]

    def accept(self) -> None:
        """Enter goes round the players who have not called, so that it cannot roll for them by surprise."""
        form, row = self._form, self._next_blank()
        if form.unheard:
            self.complain(Refusal(f'Nobody here is called "{form.call}".'))
            form.go_to(form.index)
        elif row is None:
            self.action_start()
        else:
            self.query_one(".problem").display = False
            self._passed.add(form.index)
            form.go_to(row)

    @on(Button.Pressed, "#accept")
    def _pressed(self, event: Button.Pressed) -> None:
        event.prevent_default()
        self.action_start()

    def action_start(self) -> None:
        if self.app.screen is self:
            super().accept()

    def answer(self) -> Opening:
        sharing: dict[str, list[Creature]] = {}
        for creature, leader in zip(self._creatures, self._leaders(), strict=True):
            sharing.setdefault(leader.key, []).append(creature)
        orders = [
            (sharing[field.key], values.number(field.value.strip(), field.label, -100, 1000))
            for field in self._counts
            if field.value.strip()
        ]
        preparations = _init_lines([(who, n) for who, n in orders if any(c.initiative != n for c in who)])
        surprised = _SURPRISE[self._surprised.value]
        preparations += [f"surprise {surprised}"] if surprised else []
        return Opening(preparations, "start group" if self._grouped.value else "start")


def _count(creature: Creature) -> Field:
    value = "" if creature.initiative is None else str(creature.initiative)
    note = f"round {creature.label.arrives}" if creature.awaited else creature.label.side
    return Field(str(creature.id), creature.name, value=value, note=note)


def _init_lines(orders: Sequence[tuple[list[Creature], int]]) -> list[str]:
    """As few `init` commands as will hold them."""
    lines: list[str] = []
    for who, count in orders:
        for first in range(0, len(who), _NAMES_A_LINE):
            words = f" {','.join(quote(each.name) for each in who[first : first + _NAMES_A_LINE])} {count}"
            if not lines or len(lines[-1] + words) > MAX_LINE:
                lines.append("init")
            lines[-1] += words
    return lines
