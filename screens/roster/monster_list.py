"""The panel that finds monsters, and says how many to add and in what way."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple, get_args

from textual import on
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.message import Message
from textual.widgets import Input

from engine.experience import RATINGS
from engine.language.monster_names import without_lair
from engine.limits import MAX_CREATURES, MAX_LINE
from engine.record.creature import Side
from engine.terms import Edition
from engine.text import one_line, quote
from screens.dialogs import Choice, Pick
from screens.keys import STEERING_KEYS
from screens.roster.buttons import Button, Buttons, setting
from screens.roster.search import Index, Monster, count_and_name, is_meant
from screens.widgets.linebox import LineBox
from screens.widgets.rows import Rows
from screens.widgets.spans import Line, fit, spread

ANY = "any"
_NOW = "now"
_ROUNDS_OFFERED = 20
_BANDS = (("0", "1"), ("2", "4"), ("5", "10"), ("11", "16"), ("17", "30"))
_RATINGS = {
    ANY: (),
    **{f"{low}-{high}": RATINGS[RATINGS.index(low) : RATINGS.index(high) + 1] for low, high in _BANDS},
    **{rating: (rating,) for rating in RATINGS},
}
_SOURCES = {"all": None, "mine": True, "SRD": False}
_CYCLED = {
    "source": tuple(_SOURCES),
    "hp": ("average", "rolled"),
    "side": ("foes", *(side for side in get_args(Side) if side != "foes")),
    "seen": ("seen", "hidden"),
}


class Blank(NamedTuple):
    """A row of every search: a creature with the typed name and no numbers, unless that `is_an_edit`."""

    name: str
    is_an_edit: bool = False

    @property
    def is_a_character(self) -> bool:
        """It is a whole `pc` line, as the command bar takes."""
        return self.name.casefold().startswith("pc ")


def _is_an_edit(typed: str, names: Iterable[str]) -> bool:
    """`arm Kara shield` is a command if Kara is here. Otherwise it may be a name, as Arm of Stone is.

    An `add` with keys is one too, and any other is a search.
    """
    verb, _, rest = typed.casefold().replace('"', "").partition(" ")
    who = rest.split()[:1]
    if verb == "add" and "=" in rest:
        return True
    return verb in ("arm", "set") and any(name.casefold().split()[:1] == who for name in names)


def _row(item: Monster | Blank, width: int, edition: Edition) -> Line:
    """Only a monster that is not of the fight's `edition` says which it is of."""
    if isinstance(item, Blank) and item.is_a_character:
        return [("+ ", "bold primary"), ("The character ", "muted"), (item.name.partition(" ")[2], "italic")]
    if isinstance(item, Blank) and item.is_an_edit:
        return [("> ", "bold primary"), ("The command ", "muted"), (item.name, "italic")]
    if isinstance(item, Blank):
        return [("+ ", "bold primary"), ("A blank called ", "muted"), (item.name, "italic")]
    name: Line = [(item.name, ""), (" ★" if item.own else "", "accent")]
    kind = fit(item.type, 12) if width >= 49 else ""
    other = "" if item.edition in (None, edition) else f" {item.edition}"
    return spread(
        name,
        [(f"{other} {kind}", "muted"), ("CR ", "muted"), (fit(item.cr or "?", 3), "muted")],
        width,
    )


class SearchBox(LineBox):
    def action_cursor_right(self, select: bool = False) -> None:
        if self.cursor_at_end and not select:
            self.post_message(MonsterList.Left())
        super().action_cursor_right(select)

    def replace(self, text: str, start: int, end: int) -> None:
        super().replace(text if text.isprintable() else one_line(text), start, end)


class MonsterList(Vertical):
    """`add` takes a command line. `edit` and `delete` take the selected monster.

    It lists one `edition`. It is `looking` once the GM has searched or moved through the list.
    """

    DEFAULT_CLASSES = "panel"
    DEFAULT_CSS = (
        "MonsterList Rows { border-top: solid $foreground 20%; border-bottom: solid $foreground 20%; }"
    )
    BINDINGS = STEERING_KEYS

    class Moved(Message):
        """Another monster is selected. `Rows.Changed` stops here when it is this list that moved it."""

    class Left(Message):
        """→ was pressed at the end of the search."""

    def __init__(
        self,
        add: Callable[[str], bool],
        edit: Callable[[Monster], object],
        delete: Callable[[Monster], object],
        edition: Edition,
    ) -> None:
        super().__init__()
        self._add, self._edit, self._delete = add, edit, delete
        self.edition = self._fights_edition = edition
        self._index = Index(edition)
        self._count = 1
        self.looking = False
        self.round_now = 0
        self.names_here: list[str] = []
        self._chosen = {"cr": ANY, "type": ANY, "round": _NOW} | {
            name: values[0] for name, values in _CYCLED.items()
        }
        self.box = SearchBox(placeholder="Search: goblin, or 4 gob", compact=True, max_length=MAX_LINE)
        self.rows: Rows[Monster | Blank] = Rows(
            lambda item, width: _row(item, width, self._fights_edition), focusable=False, id="monsters"
        )
        self.rows.remove_class("panel")
        self._filters, self._ways, self._commands = Buttons(), Buttons(), Buttons()
        self.border_title = "Monsters"

    def compose(self) -> ComposeResult:
        yield from (self.box, self._filters, self.rows, self._ways, self._commands)

    def on_mount(self) -> None:
        self._search()

    def restock(self, name: str | None = None) -> None:
        """Read the library again, and show the monster called `name` if there is one."""
        self._index = Index(self.edition)
        if name is not None:
            self._chosen |= {"cr": ANY, "type": ANY, "source": "mine"}
            self.looking = True
            with self.box.prevent(Input.Changed):
                self.box.clear()
        self._search(name)

    def follow(self, edition: Edition) -> None:
        """The fight's edition, which the list turns to whenever it changes."""
        if edition != self._fights_edition:
            self._fights_edition = edition
            self._turn_to(edition)

    def _turn_to(self, edition: Edition) -> None:
        self.edition = edition
        self.restock()

    @on(Input.Changed)
    def _typed(self) -> None:
        self._count = min(count_and_name(self.box.value)[0] or self._count, MAX_CREATURES)
        self.looking = bool(self.box.value.strip())
        self._search()

    def _search(self, select: str | None = None) -> None:
        name, chosen = one_line(count_and_name(self.box.value)[1]), self._chosen
        kind = "" if chosen["type"] == ANY else chosen["type"]
        found = self._index.find(name, _RATINGS[chosen["cr"]], kind, _SOURCES[chosen["source"]])
        # Enter would otherwise add a blank in place of the monster that a filter hides.
        hidden = self._index.find(name, _RATINGS[ANY], "", None) if name and not found else []
        found = found or hidden
        self.rows.empty = (
            "You have no monsters of your own yet. Import some, or copy one of the SRD's."
            if (chosen["source"], chosen["cr"], kind) == ("mine", ANY, "")
            else "Nothing fits these filters."
        )
        at = next((at for at, each in enumerate(found) if each.name == select), 0)
        rows: list[Monster | Blank] = [*found]
        if _is_an_edit(self.box.value.strip(), self.names_here):
            rows.insert(0, Blank(name, is_an_edit=True))
        elif name:
            # Enter takes the top row, which must not turn a name of the GM's own into some monster.
            rows.insert(len(rows) if found and is_meant(name, found[0]) else 0, Blank(name))
        self.rows.show(rows, at)
        self.border_subtitle = f"{len(found):,} found" + (" outside these filters" if hidden else "")

    @on(Rows.Changed)
    def _moved(self, event: Rows.Changed) -> None:
        event.stop()
        self._show_buttons()
        self.post_message(self.Moved())

    def _show_buttons(self) -> None:
        chosen, item = self._chosen, self.rows.current
        self._filters.show(
            setting("CR", chosen["cr"], partial(self._pick, "cr", "Challenge rating", list(_RATINGS))),
            setting("Type", chosen["type"], partial(self._pick, "type", "Type", [ANY, *self._index.types])),
            setting("", chosen["source"], partial(self._turn, "source")),
            setting("", str(self.edition), partial(self._turn_to, 2014 if self.edition == 2024 else 2024)),
        )
        self._ways.show(
            *(
                setting(label, chosen[name], partial(self._turn, name))
                for name, label in (("hp", "HP"), ("side", ""), ("seen", ""))
            ),
            setting("Round", chosen["round"], self._pick_the_round),
        )
        commands = [
            Button("", "−", partial(self._count_by, -1)),
            Button(str(self._count), " +", partial(self._count_by, 1)),
            Button("Enter", "Add", self._add_selected, lit=True),
        ]
        if isinstance(item, Monster):
            commands.append(Button("", "Edit" if item.own else "Edit a copy", partial(self._edit, item)))
            commands += [Button("", "Delete", partial(self._delete, item))] if item.own else []
        self._commands.show(*commands)

    def _choose(self, name: str, value: str | None) -> None:
        if value is not None:
            self._chosen[name] = value
            self._search() if name in ("cr", "type", "source") else self._show_buttons()

    def _pick(self, name: str, title: str, values: list[str]) -> None:
        choices = [Choice(each, each) for each in values]
        self.app.push_screen(Pick(title, choices, self._chosen[name]), partial(self._choose, name))

    def _pick_the_round(self) -> None:
        first = max(self.round_now, 1) + 1
        self._pick(
            "round", "The round that they arrive in", [_NOW, *map(str, range(first, first + _ROUNDS_OFFERED))]
        )

    def _turn(self, name: str) -> None:
        values = _CYCLED[name]
        self._choose(name, values[(values.index(self._chosen[name]) + 1) % len(values)])

    def _count_by(self, step: int) -> None:
        self._count = max(1, min(self._count + step, MAX_CREATURES))
        self._show_buttons()

    def action_steer(self, rows: int) -> None:
        self.looking = True
        self.rows.action_move(rows)

    @on(Input.Submitted)
    @on(Rows.Chosen)
    def _add_selected(self) -> None:
        item, chosen = self.rows.current, self._chosen
        if item is None:
            return
        if isinstance(item, Blank) and (item.is_a_character or item.is_an_edit):
            if self._add(self.box.value):
                self.box.clear()
            return
        in_lair = self._count == 1 and without_lair(self.box.value) is not None
        words = [
            str(self._count) if self._count > 1 else "",
            quote(item.name) if isinstance(item, Blank) else item.as_typed(self._fights_edition, in_lair),
            "blank" if isinstance(item, Blank) else "hp=roll" if chosen["hp"] == "rolled" else "",
            "" if chosen["side"] == "foes" else f"side={chosen['side']}",
            "hidden" if chosen["seen"] == "hidden" else "",
            "" if chosen["round"] == _NOW else f"round={chosen['round']}",
        ]
        if self._add(" ".join(["add", *filter(None, words)])):
            self._count = 1
            # The search stays for another Enter, and the next letter typed replaces it.
            with self.box.prevent(Input.Changed):
                self.box.value = count_and_name(self.box.value)[1]
            self.box.select_all()
            self._show_buttons()
