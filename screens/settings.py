"""Settings: the theme, whose dice the app asks for, the default rules, and the keys."""

from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Literal, NamedTuple

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.widgets import Static

from engine.errors import Refusal
from saves.settings import save_settings
from screens.base import Page
from screens.dialogs import Choice, Dialog, Pick, plain
from screens.keys import KEYS, key_for, key_name, rebound
from screens.newfight import ruleset_choices
from screens.widgets.rows import Rows
from screens.widgets.spans import Line, fit

Asking = Literal["players", "all", "none"]
DICE: list[Choice[Asking]] = [
    Choice("players", "Players roll", "Asks for the party's dice, and rolls for foes"),
    Choice("all", "Everyone rolls", "Asks for every die, the GM's too"),
    Choice("none", "The app rolls", "Rolls every die that you do not type"),
]
NUMBERS: list[Choice[str]] = [
    Choice("faces", "Faces", "A player's 17 is the die, and =23 the total"),
    Choice("totals", "Totals", "A player's 23 is the total, and nat 20 the die"),
    Choice("final", "Final totals", "Totals that hold their features' bonuses too"),
]


class Setting(NamedTuple):
    label: str
    value: str
    note: str
    change: Callable[[], None]


class SettingsScreen(Page):
    DEFAULT_CSS = """
    SettingsScreen { align-horizontal: center; }
    SettingsScreen > Vertical { max-width: 100; }
    SettingsScreen.-tall > Vertical { margin-top: 1; }
    SettingsScreen #table { height: 6; }
    SettingsScreen #keys { max-height: 23; }
    """
    BINDINGS = [
        Binding("enter", "change", "Change", priority=True),
        Binding("up", "move(-1)", show=False, priority=True),
        Binding("down", "move(1)", show=False, priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._table = Rows(_setting, one_click=True, id="table")
        self._keys = Rows(_setting, one_click=True, id="keys")

    def body(self) -> ComposeResult:
        with Vertical():
            yield self._table
            yield self._keys

    def on_mount(self) -> None:
        self.top_bar.show("Roundkeeper", status="Settings")
        self._table.set_titles("At the table")
        self._keys.set_titles("Keys", "Every change is saved at once")
        self._show()

    def _show(self) -> None:
        settings = self.host.settings
        dice = next(each for each in DICE if each.value == settings.ask)
        numbers = self._numbers()
        self._table.show(
            [
                Setting("Theme", self.app.theme, "", self._pick_theme),
                Setting("Dice", dice.label, dice.detail, self._pick_dice),
                Setting("Rules", settings.rules, "For new fights", self._pick_rules),
                Setting("Players call", numbers.label, numbers.detail, self._pick_numbers),
            ]
        )
        keys = [
            Setting(
                key.label,
                key_name(key_for(name, settings.keys)),
                f"Changed from {key_name(key.default)}" if name in settings.keys else key.where,
                partial(self._rebind, name),
            )
            for name, key in KEYS.items()
        ]
        self._keys.show([Setting("Reset all keys", "", "", lambda: self._set_keys({})), *keys])

    @property
    def _list(self) -> Rows[Setting]:
        return self._keys if self.focused is self._keys else self._table

    def action_move(self, rows: int) -> None:
        """The two lists are walked as one."""
        above = len(self._table.items)
        at = self._list.index + rows + (above if self._list is self._keys else 0)
        target, index = (self._table, at) if at < above else (self._keys, at - above)
        target.select(index)
        self.set_focus(target)

    @on(Rows.Chosen)
    def action_change(self) -> None:
        with self.refusals():
            self._list.items[self._list.index].change()

    def _keep(self, name: str, value: object) -> None:
        """A setting that cannot be saved still holds until the app is closed."""
        was = copy(self.host.settings)
        setattr(self.host.settings, name, value)
        self._show()
        save_settings(self.host.settings, was)

    def _pick_theme(self) -> None:
        themes = sorted(
            self.app.available_themes.values(), key=lambda each: ("roundkeeper" not in each.name, each.name)
        )
        choices = [Choice(each.name, each.name, "dark" if each.dark else "light") for each in themes]
        self.ask(Pick("Theme", choices, self.app.theme), self._set_theme)

    def _set_theme(self, theme: str) -> None:
        self.app.theme = theme
        self._keep("theme", theme)

    def _pick_dice(self) -> None:
        self.ask(Pick("Who rolls the dice", DICE, self.host.settings.ask), partial(self._keep, "ask"))

    def _pick_numbers(self) -> None:
        self.ask(Pick("What players call", NUMBERS, self._numbers().value), self._set_numbers)

    def _numbers(self) -> Choice[str]:
        faces, totals, final = NUMBERS
        if not self.host.settings.totals:
            return faces
        return final if self.host.settings.final_totals else totals

    def _set_numbers(self, chosen: str) -> None:
        was = copy(self.host.settings)
        self.host.settings.totals, self.host.settings.final_totals = chosen != "faces", chosen == "final"
        self._show()
        save_settings(self.host.settings, was)

    def _pick_rules(self) -> None:
        pick = Pick("Rules for new fights", ruleset_choices(self.host), self.host.settings.rules)
        self.ask(pick, partial(self._keep, "rules"))

    def _rebind(self, name: str) -> None:
        self.ask(PressKey(name, self.host.settings.keys), self._set_keys)

    def _set_keys(self, keymap: dict[str, str]) -> None:
        self.app.set_keymap(keymap)
        self._keep("keys", keymap)


class PressKey(Dialog[dict[str, str]], inherit_bindings=False):
    """Waits for the key that `name` should move to, and gives the new keymap."""

    def __init__(self, name: str, keymap: dict[str, str]) -> None:
        super().__init__(KEYS[name].label, keys="Backspace restores the default · Esc cancels")
        self._key_id = name
        self._keymap = keymap

    def body(self) -> ComposeResult:
        now = key_name(key_for(self._key_id, self._keymap))
        yield Static(plain(f"Press the new key for {KEYS[self._key_id].label}. It is {now} now."))

    def on_mount(self) -> None:
        # The app's own keys would act before this dialog saw them, so they are parked where no key is.
        self.app.set_keymap({name: f"parked-{name}" for name in KEYS})

    def on_key(self, event: events.Key) -> None:
        event.stop()
        keymap = None
        if event.key != "escape":
            key = KEYS[self._key_id].default if event.key == "backspace" else event.key
            try:
                keymap = rebound(self._keymap, self._key_id, key)
            except Refusal as refusal:
                self.complain(refusal)
                return
        if self.app.screen is self:
            self.app.set_keymap(self._keymap)
            self.dismiss(keymap)


def _setting(setting: Setting, width: int) -> Line:
    value = fit(setting.value, 16) if len(setting.value) < 16 else setting.value + " "
    return [(fit(setting.label, 15), ""), (value, "bold primary"), (setting.note, "muted")]
