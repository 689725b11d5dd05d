"""The form that edits anything about a creature. What was changed is submitted as one `set`."""

import re
from collections.abc import Callable
from functools import partial

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.widgets import Static

from engine.errors import Refusal
from engine.language.values import is_number, items
from engine.record.creature import Creature
from engine.text import quote, slug
from saves.playing import Fight
from screens.dialogs import Dialog, Pick, Result, plain
from screens.roster import form_keys, pickers
from screens.roster.buttons import Button, Buttons
from screens.roster.gear import Gear
from screens.widgets.fields import Field, Fields
from screens.widgets.form_fields import FormFields
from screens.widgets.rows import Rows

_GEAR = Field("gear", "Weapons and armour…", "button", hint="These take effect at once")


class Section(FormFields):
    """Fields whose text can be added to, and whose ends lead to the sections on either side."""

    class RanOff(Message):
        def __init__(self, step: int) -> None:
            super().__init__()
            self.step = step

    class ListWanted(Message):
        def __init__(self, field: Field) -> None:
            super().__init__()
            self.field = field

    def press(self, field: Field) -> None:
        if field.key in form_keys.LISTED:
            self.post_message(self.ListWanted(field))
        else:
            super().press(field)

    def on_key(self, event: events.Key) -> None:
        if event.character == form_keys.LIST_KEY and self.current and self.current.key in form_keys.LISTED:
            event.stop()
            event.prevent_default()
            self.press(self.current)

    def action_move(self, lines: int) -> None:
        if abs(lines) == 1 and not 0 <= self.index + lines < len(self.items):
            self.post_message(self.RanOff(lines))
        super().action_move(lines)

    def action_tab(self, step: int) -> None:
        self.action_move(step)

    def action_turn(self, step: int) -> None:
        super().action_turn(step)
        if self.current is not None and self.current.kind == "text":
            self._typed = (self.current.key, self.current.value)

    def action_choose(self) -> None:
        if self.current is not None and self.current.kind == "button":
            self.press(self.current)
        else:
            super().action_choose()


class Form(Dialog[Result]):
    """`carry_out` takes a command line, and raises Refusal. The keys in `without` are left out."""

    DEFAULT_CSS = """
    Form > VerticalGroup { width: 80; height: 22; padding: 0 1; }
    Form Section { border-top: solid $foreground 20%; border-bottom: solid $foreground 20%; }
    Form .hint { height: 2; padding: 0 1; }
    Form .problem, Form #buttons { margin-top: 0; }
    """
    BINDINGS = [
        Binding("pagedown", "section(1)", show=False, priority=True),
        Binding("pageup", "section(-1)", show=False, priority=True),
        Binding("ctrl+s", "accept", show=False),
    ]

    def __init__(
        self,
        fight: Fight,
        who: int,
        carry_out: Callable[[str], object],
        without: frozenset[str] = frozenset(),
    ) -> None:
        super().__init__(
            f"Edit {fight.state.creatures[who].name}",
            accept="Save",
            keys="Tab: field · PgUp PgDn: section · → adds to a value · Enter saves",
        )
        self._fight, self._who, self._carry_out, self._without = fight, who, carry_out, without
        self.sections = self._read()
        self._was = {field.key: field.value for fields in self.sections.values() for field in fields}
        self.sections["Combat"].insert(0, _GEAR)
        self._open = next(iter(self.sections))
        self._tabs, self._fields, self._hint = Buttons(focusable=False), Section(), Static(classes="hint")

    @property
    def creature(self) -> Creature:
        return self._fight.state.creatures[self._who]

    def _read(self) -> dict[str, list[Field]]:
        return form_keys.sections(
            self.creature, self._fight.encounter.rules, self._fight.state.unit, self._without
        )

    def body(self) -> ComposeResult:
        yield from (self._tabs, self._fields, self._hint)

    def on_mount(self) -> None:
        self.open(self._open)

    def open(self, title: str, row: int = 0) -> None:
        self._open = title
        self._fields.show(self.sections[title], row % len(self.sections[title]))
        self._fields.action_move(0)
        self._tabs.show(
            *(Button("", each, partial(self.open, each), each == title) for each in self.sections)
        )

    def action_section(self, step: int, row: int = 0) -> None:
        titles = list(self.sections)
        self.open(titles[(titles.index(self._open) + step) % len(titles)], row)

    @on(Section.RanOff)
    def _ran_off(self, event: Section.RanOff) -> None:
        self.action_section(event.step, min(0, event.step))

    @on(Rows.Changed)
    def _explain(self, event: Rows.Changed) -> None:
        self._hint.update(plain(form_keys.hint(event.item)))

    @on(Fields.Edited)
    def _edited(self, event: Fields.Edited) -> None:
        if event.field is _GEAR:
            self.app.push_screen(Gear(self._fight, self._who, self._carry_out), lambda _: self._catch_up())

    @on(Section.ListWanted)
    def _pick(self, event: Section.ListWanted) -> None:
        field, sheet, encounter = event.field, self.creature.sheet, self._fight.encounter

        def fill(picked: str | list[str] | None) -> None:
            if picked is not None:
                field.value = ", ".join(picked) if isinstance(picked, list) else picked
                if field.key == "class":
                    field.value += f" {sheet.level or 1}"
                self._fields.action_move(0)

        if field.key == "feats":
            ticked = [slug(each) for each in items(field.value)]
            self.app.push_screen(pickers.pick_features(encounter, sheet, ticked), fill)
        elif field.key == "mastery":
            ticked = [slug(each) for each in items(field.value)]
            self.app.push_screen(
                pickers.pick_masteries(encounter.catalog, encounter.rules, sheet, ticked), fill
            )
        elif field.key == "spells":
            self.app.push_screen(pickers.pick_spells(encounter.catalog, sheet, items(field.value)), fill)
        else:
            classes = re.findall("[a-z-]+", self._field("class").value.casefold())
            choices = pickers.progressions(encounter.catalog.in_edition(sheet.edition), field.key, classes)
            self.app.push_screen(Pick(field.label, choices, field.value), fill)

    def _field(self, key: str) -> Field:
        return next(field for fields in self.sections.values() for field in fields if field.key == key)

    def _catch_up(self) -> None:
        """Armour changes AC. Whatever the GM has typed stays."""
        for now in (field for fields in self._read().values() for field in fields):
            if self._field(now.key).value == self._was[now.key]:
                self._field(now.key).value = now.value
            self._was[now.key] = now.value
        self._fields.redraw()

    def submit(self) -> None:
        changed = {key: field for key, was in self._was.items() if (field := self._field(key)).value != was}
        words = [form_keys.word(field) for field in changed.values()]
        health = self.creature.health
        unhurt = health.hp == health.max_hp and not changed.keys() & {"hp", "status"}
        if "max_hp" in changed and unhurt and is_number(most := changed["max_hp"].value.strip()):
            words.append(f"hp={most}")
        if words:
            self._carry_out(f"set {quote(self.creature.name)} {' '.join(words)}")
            self._was |= {key: field.value for key, field in changed.items()}

    def complain(self, refusal: Refusal) -> None:
        """Go to the field that the refusal names, if it names one."""
        super().complain(refusal)
        for title, fields in self.sections.items():
            for row, field in enumerate(fields):
                if refusal.field == field.key:
                    self.open(title, row)


class CreatureForm(Form[None]):
    def answer(self) -> None:
        self.submit()
