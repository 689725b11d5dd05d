"""The resolution screen's two lists: what to do, and to whom."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from textual import events
from textual.binding import Binding
from textual.message import Message

from engine.record.creature import Creature
from screens.resolution.menu_item import Fold, MenuItem
from screens.widgets import vitals
from screens.widgets.rows import Rows
from screens.widgets.spans import Line, fit, spread, width_of

NOBODY = "nobody"
_SIDES = {"foes": "Every foe", "party": "The whole party", NOBODY: "Nobody yet"}


class Menu(Rows[MenuItem | Fold]):
    """Typing narrows the list, folds and all. ← and →, or a click on the title, change who acts."""

    BINDINGS = [
        Binding("right", "actor(1)", "Actor", key_display="←→"),
        Binding("left", "actor(-1)", show=False),
    ]

    @dataclass
    class ActorTurned(Message):
        """`step` is 0 for a click, which asks for the list."""

        step: int

    def __init__(self, further: Callable[[str], list[MenuItem]]) -> None:
        """`further` finds more items for what is typed than are on the list."""
        super().__init__(
            self._item, empty="Nothing matches. Backspace widens the list.", one_click=True, lasting=True
        )
        self._all: Sequence[MenuItem | Fold] = ()
        self._further = further
        self._actor = ""
        self.wanted = ""

    def _item(self, item: MenuItem | Fold, width: int) -> Line:
        if isinstance(item, Fold):
            return [("▾ " if item.is_open else "▸ ", "bold primary"), (item.label, "primary")]
        label = item.label if self.wanted or any(item is each for each in self._all) else f"  {item.label}"
        if item.brief and len(label) + len(item.detail) >= width:
            return [(fit(label, max(1, width - len(item.brief) - 1)), ""), (f" {item.brief}", "muted")]
        # What is left of a counter comes last, and matters most.
        details = (item.detail, item.detail.rpartition(", ")[2], "")
        detail = next(each for each in details if not each or len(label) + len(each) < width)
        return spread([(label, "")], [(detail, "muted")], width)

    def offer(self, items: Sequence[MenuItem | Fold], actor: str) -> None:
        self._all, self._actor = items, actor
        self.narrow("")

    def toggle(self, fold: Fold) -> None:
        fold.is_open = not fold.is_open
        self.show(list(self._rows()))
        if fold.is_open:
            # Its last item is brought into view, as far as its first stays there.
            self.top = min(self.index, max(self.top, self.index + len(fold.items) + 1 - self.size.height))
            self.select(self.index + 1)

    def _rows(self) -> Iterator[MenuItem | Fold]:
        for row in self._all:
            yield row
            yield from row.items if isinstance(row, Fold) and row.is_open else ()

    def narrow(self, wanted: str) -> None:
        self.wanted = wanted
        self.set_titles(
            f"‹ {self._actor} ›" if self._actor else "Action", f"find: {wanted}" if wanted else "type to find"
        )
        self.show(self._matches(wanted) if wanted else list(self._rows()), 0)

    def _matches(self, wanted: str) -> list[MenuItem]:
        """By label, then further afield, and last by another name, unless that is typed whole."""
        items = [item for row in self._all for item in (row.items if isinstance(row, Fold) else [row])]
        found = [item for item in items if wanted in item.label.casefold()]
        found += [item for item in self._further(wanted) if all(item.label != each.label for each in found)]
        others = (item for item in items if f" {wanted}" in f" {item.also.casefold()}")
        found += [item for item in others if all(item is not each for each in found)]

        def rank(item: MenuItem) -> tuple[bool, bool]:
            own = wanted in item.label.casefold() and any(item is each for each in self._all)
            meant = own or wanted in item.also.casefold().split()
            return not item.label.casefold().startswith(wanted), not meant

        return sorted(found, key=rank)

    def on_key(self, event: events.Key) -> None:
        if event.is_printable or event.key == "backspace":
            event.stop()
            self.narrow(
                self.wanted[:-1]
                if event.key == "backspace"
                else self.wanted + (event.character or "").casefold()
            )

    def on_click(self, event: events.Click) -> None:
        if event.y == 0:
            self.action_actor(0)

    def action_actor(self, step: int) -> None:
        self.post_message(self.ActorTurned(step))


class Targets(Rows[Creature | str]):
    """The highlighted creature is the target, unless some are ticked. A row of text ticks a whole side."""

    BINDINGS = [Binding("space", "tick", "Tick"), Binding("backspace", "clear", show=False)]

    def __init__(self) -> None:
        super().__init__(self._target, lasting=True)
        self._item: MenuItem | None = None
        self._ticked: list[int] = []
        self._typed = ""

    def aim(self, item: MenuItem | None, candidates: Sequence[Creature], first: int | str | None) -> None:
        """`first` is the creature, or the side, to start on."""
        self._item, self._ticked, self._typed = item, [], ""
        aimed = item is not None and item.targets != "none"
        rows: list[Creature | str] = [*candidates] if aimed else []
        self.empty = "Nobody is here yet. The Roster adds them." if aimed else "It needs no target."
        if self._several:
            rows[:0] = [side for side in _SIDES if any(each.label.side == side for each in candidates)]
        if item and item.targets == "any":
            rows.insert(0, NOBODY)
        keys = [row if isinstance(row, str) else row.id for row in rows]
        title = (item and item.about) or ("Targets" if self._several else "Target")
        self.set_titles(title, "Space ticks" if self._several else "")
        self.show(rows, keys.index(first) if first in keys else 0)

    def tell_of(self, fold: Fold) -> None:
        """What a fold holds, in the room that its targets would take."""
        self.aim(None, (), None)
        self.empty = "\n".join(item.label for item in fold.items)
        self.set_titles("Enter opens" if not fold.is_open else "Enter folds")
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        """Typing goes to a name, by its start or as the command language would read it."""
        if not event.is_printable or event.key == "space":
            self._typed = ""
            return
        event.stop()
        self._typed += (event.character or "").casefold()
        names = [(row if isinstance(row, str) else row.name).casefold() for row in self.items]
        letters = self._typed.rstrip("0123456789")
        fits = [n for n, name in enumerate(names) if name.endswith(self._typed[len(letters) :])]
        found = [n for n in fits if names[n].startswith(letters)] or [n for n in fits if letters in names[n]]
        if found:
            self.select(found[0])

    @property
    def _several(self) -> bool:
        return self._item is not None and self._item.targets in ("many", "each", "any")

    def _ids(self, row: Creature | str | None) -> list[int]:
        if isinstance(row, Creature):
            return [row.id]
        return [
            c.id for c in self.items if isinstance(c, Creature) and c.label.side == row and not c.out_of_play
        ]

    @property
    def chosen(self) -> list[int]:
        return self._ticked or self._ids(self.current)

    def _target(self, row: Creature | str, width: int) -> Line:
        if isinstance(row, str):
            return [(_SIDES[row], "italic")]
        # Where the order matters, each tick shows which attack or ray it is.
        turns = "".join(str(n) for n, who in enumerate(self._ticked, 1) if who == row.id)
        mark = turns if self._item and self._item.targets == "each" else "x"
        box = [(f"[{mark}] ", "bold good") if turns else ("[ ] ", "muted")]
        standing = f"round {row.label.arrives}" if row.awaited else vitals.hp_text(row)
        marks = [*box * self._several, vitals.SIDE_MARKS[row.label.side], (" ", "")]
        status = vitals.status_tag(row.health, death_saves=False)
        health = [("" if row.dead else f" {standing}", "muted"), (" " if status else "", ""), *status]
        name = vitals.fitted_name(row.name, max(0, width - width_of([*marks, *health])))
        return spread([*marks, (name, "muted" if row.out_of_play else "")], health, width)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "tick" or self._several

    def action_tick(self) -> None:
        """Again takes the tick off, except where a creature may be picked for several attacks."""
        ids, again = self._ids(self.current), self._item is not None and self._item.targets == "each"
        if set(ids) <= set(self._ticked) and not (again and ids and self._ticked.count(ids[0]) < 4):
            self._ticked = [who for who in self._ticked if who not in ids]
        else:
            self._ticked = self._ticked + [who for who in ids if again or who not in self._ticked]
        self.select(self.index)

    def action_clear(self) -> None:
        self._ticked = []
        self.select(self.index)

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        y = self.line_at(event)
        if y is not None and self.top + y < len(self.items):
            self.select(self.top + y)
            if self._several:
                self.action_tick()
