"""The dialog that adds characters, or blank foes, one after another from their names."""

from collections.abc import Callable
from itertools import count

from textual.app import ComposeResult
from textual.widgets import Button, Static

from engine.errors import Refusal
from engine.resolve.core import subclasses
from engine.text import listed, one_line, quote, slug
from saves.playing import Fight
from screens.dialogs import Dialog, plain
from screens.roster.class_words import class_keys, split_name
from screens.roster.gear import written_attack
from screens.roster.scratch import ScratchFight
from screens.widgets.fields import Field
from screens.widgets.form_fields import FormFields
from screens.widgets.sheet_text import classes_of

_CHARACTER, _FOE = "player character", "blank foe"
_EXAMPLE = "+7 1d8+4 slashing"


class ByName(Dialog[None]):
    """It stays open for the next name. `carry_out` takes a command line, and raises Refusal."""

    DEFAULT_CSS = """
    ByName > VerticalGroup { width: 66; }
    ByName Fields { height: 9; margin: 1 0; }
    """

    def __init__(self, fight: Fight, carry_out: Callable[[str], object]) -> None:
        super().__init__("Add by name", accept="Add", keys="Tab moves · Enter adds · Esc when done")
        self._fight, self._carry_out = fight, carry_out
        self._added: list[str] = []
        self._who = Field("name", "Name")
        self._class = Field("class", "Class and level")
        self._usual_level: int | None = None
        self._numbers = [
            Field("ac", "AC", hint="optional"),
            Field("hp", "HP", hint="optional"),
            Field("init_bonus", "Initiative bonus", hint="optional"),
        ]
        self._attack = Field("attack", "Attack", hint=f"optional: mace, or {_EXAMPLE}")
        self._powers = [
            Field("attacks", "Attacks per action", hint="by its class, or 1"),
            Field("spell_dc", "Spell DC", hint="optional"),
        ]
        self._kind = Field("kind", "Add as", "choice", _CHARACTER, (_CHARACTER, _FOE))
        self._form = FormFields(
            [self._who, self._class, *self._numbers, self._attack, *self._powers, self._kind]
        )
        self._refused = False
        self._progress = Static("Nobody added yet.", classes="hint")

    def body(self) -> ComposeResult:
        yield Static("A name is enough. Type it, press Enter, type the next.", classes="hint")
        yield self._form
        yield self._progress

    def on_mount(self) -> None:
        self.query_one("#cancel", Button).label = "Done"
        self.on_fields_edited()

    def on_fields_edited(self) -> None:
        self._refused = False
        stem = "Player" if self._kind.value == _CHARACTER else "Foe"
        taken = {each.name.casefold() for each in self._fight.state.fighters}
        self._who.hint = next(name for n in count(1) if (name := f"{stem} {n}").casefold() not in taken)
        usual = self._usual_level
        self._class.hint = (
            f"level {usual}, or like: rogue {usual}"
            if usual
            else "optional: rogue 7, thief rogue 7, or just 7"
        )
        self._form.redraw()

    @property
    def _personal(self) -> list[Field]:
        """What is cleared for the next name. The level is remembered, since a party usually shares one."""
        return [self._who, self._class, *self._numbers, self._attack, *self._powers]

    @property
    def _begun(self) -> bool:
        return any(field.value.strip() for field in self._personal)

    def accept(self) -> None:
        if not self._begun and self._added and self._form.has_focus:
            self.dismiss(None)
        else:
            self._add()

    def action_back(self) -> None:
        """Whoever is typed in is added first. One who was just refused is given up."""
        if self.app.screen is self and (self._refused or not self._begun or self._add()):
            super().action_back()

    def _weapon(self) -> str:
        """The words for `arm`. They are tried first, so that a slip does not leave someone half added."""
        if not self._attack.value.strip():
            return ""
        rules = self._fight.encounter.rules
        if (listed_name := slug(self._attack.value)) in rules.weapons:
            return listed_name
        attack = written_attack(self._attack.value)
        if attack is None:
            raise Refusal(f"Write the attack as {_EXAMPLE}, or a weapon's name, or the name and then that.")
        weapon = f"{quote(attack[0] or 'Weapon')} {attack[1]}"
        scratch = ScratchFight(self._fight)
        scratch.carry_out("pc Anyone")
        scratch.carry_out(f"arm Anyone {weapon}")
        typed = scratch.state.creatures[max(scratch.state.creatures)].sheet.weapons[0]
        usual = rules.weapons.get(slug(typed.name))
        return f"{weapon} {usual.type}" if usual and typed.damage and not typed.damage[0].type else weapon

    def _add(self) -> bool:
        name, player = one_line(self._who.value) or self._who.hint, self._kind.value == _CHARACTER
        catalog, said = self._fight.encounter.catalog, self._class.value.strip()
        if not said:
            name, said = split_name(catalog, name)
        keys = class_keys(catalog, said, self._usual_level if player else None)
        fields = [*self._numbers, *self._powers]
        keys += [f"{each.key}={quote(each.value.strip())}" for each in fields if each.value.strip()]
        try:
            weapon = self._weapon()
            self._carry_out(" ".join([f"pc {quote(name)}" if player else f"add {quote(name)} blank", *keys]))
            if weapon:
                creatures = self._fight.state.creatures
                self._carry_out(f"arm {quote(creatures[max(creatures)].name)} {weapon}")
        except Refusal as refusal:
            named = next((each for each in fields if each.key == refusal.field), None)
            self.complain(Refusal(str(refusal).replace(named.key, named.label, 1)) if named else refusal)
            self._refused = True
            return False
        creatures = self._fight.state.creatures
        sheet = creatures[max(creatures)].sheet
        self._usual_level = sheet.level if player else self._usual_level
        self._added.append(f"{name} ({classes_of(sheet)})" if sheet.classes else name)
        due = subclasses.unchosen(catalog, sheet)
        lacking = f" {name} has no subclass: set {quote(name)} subclass={'|'.join(due)}" if due else ""
        self._progress.update(plain(f"Added {listed(self._added[-6:])}.{lacking}"))
        self.query_one(".problem").display = False
        for field in self._personal:
            field.value = ""
        self._form.go_to(0)
        self._form.focus()
        self.on_fields_edited()
        return True
