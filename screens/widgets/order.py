"""The initiative order."""

from collections import Counter
from typing import NamedTuple

from textual import events
from textual.message import Message

from engine.record.creature import Creature
from engine.record.state import State
from engine.text import unnumbered
from screens.widgets import vitals
from screens.widgets.canvas import Panel
from screens.widgets.order_folds import THE_DEAD, Fold, Outline, outline_of, rows_of
from screens.widgets.spans import Line, fit, fit_line, flow, inked, joined, marked, width_of

# The marks, the AC, the shortest bar and the gaps between them.
_LEAST_BESIDE = 16
_BETWEEN_TAGS = (", ", "muted")
_A_WORD = len("paralyzed")


class _Columns(NamedTuple):
    initiative: int
    name: int
    hp: int
    bar: int
    ac_label: str


class Order(Panel):
    """One row a creature, or a fold. Conditions run on to further lines while the whole order still fits."""

    class Selected(Message):
        """The GM picked a creature by mouse or key."""

        def __init__(self, who: int, by_mouse: bool = False) -> None:
            super().__init__()
            self.who = who
            self.by_mouse = by_mouse

    def __init__(
        self, *, empty: str = "Nobody has joined yet.", id: str | None = None, focusable: bool = False
    ) -> None:
        super().__init__(id=id, focusable=focusable)
        self.empty = empty
        self.selected: int | None = None
        self._state = State()
        self._row_at: list[Creature | Fold] = []
        self._opened: set[int] = set()
        self._follow = True
        self.set_titles("Initiative")

    def show(self, state: State, selected: int | None = None) -> None:
        self._state, self.selected, self._follow = state, selected, True
        self.redraw()

    def action_move(self, lines: int) -> None:
        """Move the selection, and post `Selected`."""
        unfolded = rows_of(self._state, 0, None, {THE_DEAD, *self._state.order})
        order = [row.id for row in unfolded if isinstance(row, Creature)]
        if order:
            at = order.index(self.selected) + lines if self.selected in order else 0
            self._select(order[max(0, min(at, len(order) - 1))])

    def action_jump(self, share: float) -> None:
        self.action_move(len(self._state.order) * (1 if share else -1))

    def on_click(self, event: events.Click) -> None:
        y = self.line_at(event)
        row = self._row_at[y] if y is not None and y < len(self._row_at) else None
        if isinstance(row, Creature):
            self._select(row.id, by_mouse=True)
        elif row is not None:
            self._toggle(row)

    def _toggle(self, fold: Fold) -> None:
        """The selection cannot stay inside a fold that closes, so it goes back to whoever acts."""
        self._opened = self._opened - {fold.key} if fold.is_open else self._opened | {fold.key}
        outside = self._state.active or self._state.order[0]
        if fold.is_open and self.selected != outside and any(e.id == self.selected for e in fold.members):
            self._select(outside)
        self.redraw()

    def _select(self, who: int, by_mouse: bool = False) -> None:
        self.show(self._state, who)
        self.post_message(self.Selected(who, by_mouse))

    def draw(self, width: int, height: int) -> list[Line]:
        state = self._state
        rows = rows_of(state, height, self.selected, self._opened)
        ids = [row.id if isinstance(row, Creature) else None for row in rows]
        wanted = state.active if self.selected is None else self.selected
        if (self._follow or self.size != self._drawn_for) and wanted is not None and wanted in ids:
            at, margin = ids.index(wanted), int(height > 4)
            self.top = min(max(self.top, at + margin - height + 1), at - margin)
        self._follow = False
        self.settle(len(rows), height)
        self._row_at = []
        if not rows:
            return self.saying(self.empty, width)
        in_view = rows[self.top : self.top + height]
        everyone = state.ordered
        outlines = list(map(outline_of, everyone))
        with_news = sum(each.has_news for each in outlines)
        columns = _columns(outlines, width - 2, bool(with_news) or any(each.awaited for each in everyone))
        spare = height - len(in_view)
        if with_news > spare:
            columns = _making_room(columns, width - 2)
        lines: list[Line] = []
        for row in in_view:
            if isinstance(row, Fold):
                drawn = [_fold_row(row, state, columns, width - 2)]
            else:
                drawn = _rows(row, state, columns, width - 2, spare)
            spare -= len(drawn) - 1
            self._row_at += [row] * len(drawn)
            is_selected = isinstance(row, Creature) and row.id == self.selected
            lines += [marked(line, width - (self.total > height), is_selected) for line in drawn]
        return self.framed(lines, width, height)


def _fold_row(fold: Fold, state: State, columns: _Columns, width: int) -> Line:
    mark = ("− " if fold.is_open else "+ ", "bold primary")
    if fold.key == THE_DEAD:
        kinds = Counter(unnumbered(each.name) for each in fold.members)
        told = ", ".join(name + (f" ×{count}" if count > 1 else "") for name, count in kinds.items())
        return [mark, (f"{len(fold.members)} dead: {told}", "muted")]
    as_one = fold.as_one(columns.name - 2 * fold.members[0].secret)
    head, tags = [mark, *_head(as_one, False, columns)[1:]], fold.tags(state)
    if len(vitals.hp_text(as_one)) > columns.hp:
        head[-1] = (fit(vitals.hp_text(as_one).partition("/")[0], columns.hp, right=True) + " ", "")
    room, whole = width - width_of(head), joined(tags, _BETWEEN_TAGS)
    return head + (whole if not tags or width_of(whole) <= room else _abridged(tags, room))


def _columns(outlines: list[Outline], width: int, has_tags: bool) -> _Columns:
    name = max(each.name_width for each in outlines)
    hp = max(5, *(each.hp_width for each in outlines))
    initiative = max(2, *(each.initiative_width for each in outlines))
    # A long name gives way before the HP does.
    name = max(4, min(max(name, 8), max(8, width // 3), width - hp - initiative - _LEAST_BESIDE))
    room = width - name - hp - initiative
    bar = max(5, min(20, (room - 14) // 3))
    # Conditions need the label's room more than the AC does.
    labelled = room >= (28 if has_tags else 24)
    return _Columns(initiative, name, hp, bar, "AC " if labelled else "")


def _making_room(columns: _Columns, width: int) -> _Columns:
    """With no line to run on to and no room for one word, the bars go, and then a little of long names."""
    beside = width - _LEAST_BESIDE - columns.initiative - columns.hp - len(columns.ac_label)
    if beside - columns.name - (columns.bar - 5) >= _A_WORD:
        return columns
    name = max(min(columns.name, 10), min(columns.name, beside + 6 - _A_WORD))
    return columns._replace(name=name, bar=0)


def _rows(creature: Creature, state: State, columns: _Columns, width: int, spare: int) -> list[Line]:
    head = _head(creature, creature.id == state.active, columns)
    tags = vitals.tags(creature, state)
    if not columns.bar and creature.health.status == "down" and creature.label.death_saves:
        tags[0] = vitals.status_tag(creature.health, death_saves=True)
    room = width - width_of(head)
    if width_of(joined(tags, _BETWEEN_TAGS)) <= room:
        return [head + joined(tags, _BETWEEN_TAGS)]
    indent = columns.initiative + 5
    below = flow(tags, width - indent, _BETWEEN_TAGS)
    if len(below) <= spare:
        return [head, *([(" " * indent, ""), *line] for line in below)]
    if creature.concentration and tags[1:] and room >= len(vitals.CONCENTRATING):
        # Its spell's name may go, but the mark is what says that a blow brings a save.
        others = [tag for tag in tags if not tag[0][0].startswith(vitals.CONCENTRATING)]
        return [
            [*head, (vitals.CONCENTRATING, "secondary"), *_abridged(others, room - len(vitals.CONCENTRATING))]
        ]
    return [head + _abridged(tags, room)]


def _abridged(tags: list[Line], room: int) -> Line:
    """The tags that fit, and a sign that there are more. A name is cut before a count of rounds is."""
    for count in range(len(tags) - 1, 0, -1):
        for more in (f" +{len(tags) - count} more", ", …"):
            line = [*joined(tags[:count], _BETWEEN_TAGS), (more, "muted")]
            if width_of(line) <= room:
                return line
    name, *time = tags[0]
    if width_of(tags[0]) > room and not any(map(str.isdigit, "".join(text for text, _ in time))):
        time = []
    if tags[1:] and room - width_of(time) >= vitals.SHORTEST_NAME + len(", …"):
        time.append((", …", "muted"))
    if room - width_of(time) < vitals.SHORTEST_NAME:
        return fit_line([name], max(0, room))
    return [*fit_line([name], min(width_of([name]), room - width_of(time))), *time]


def _head(creature: Creature, active: bool, columns: _Columns) -> Line:
    """Everything before the conditions."""
    hidden = f"{vitals.HIDDEN_MARK} " if creature.secret else ""
    initiative = "–" if creature.initiative is None else str(creature.initiative)
    line: Line = [
        ("▶ " if active else "  ", "bold accent"),
        (fit(initiative, columns.initiative, right=True) + " ", "bold accent" if active else "muted"),
        ("⌂", "secondary") if creature.lair else vitals.SIDE_MARKS[creature.label.side],
        (" " + hidden, "secondary"),
        (
            vitals.fitted_name(creature.name, columns.name - len(hidden)),
            "bold accent" if active else ("italic" if hidden else ""),
        ),
        (" ", ""),
    ]
    if creature.lair:
        return line
    ac, health, most = creature.readout.ac, creature.health, vitals.max_hp(creature)
    line += [(columns.ac_label, "muted"), (fit("?" if ac is None else str(ac), 2, right=True) + " ", "")]
    ink = ""
    if not columns.bar:
        ink = vitals.health_colour(health.hp, most) if health.hp is not None and most else ""
    elif health.status == "down" and creature.label.death_saves:
        # The bar would be empty, and here the death saves are never cut off.
        line += fit_line(vitals.save_marks(health), columns.bar + 1)
    elif health.hp is not None and most:
        line += [*vitals.hp_bar(health.hp, most, health.temp_hp, columns.bar), (" ", "")]
    else:
        line.append((fit("taken" if health.taken else "", columns.bar, right=True) + " ", "muted"))
    line.append((fit(vitals.hp_text(creature), columns.hp, right=True) + " ", ink))
    return inked(line, "muted") if creature.out_of_play else line
