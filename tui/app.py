"""The Textual app: it holds the open fight, and moves between screens."""

import time
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from textual.app import SystemCommand
from textual.notifications import SeverityLevel
from textual.screen import Screen
from textual.theme import ThemeProvider

from engine.errors import Refusal
from engine.play.encounter import Encounter, new_history
from engine.play.machine import Refused
from engine.text import quote
from saves import fights
from saves.fights import OpenFight
from saves.home import log_crash, page_keys_path
from saves.names import key
from saves.playing import Fight
from saves.settings import load_settings, save_settings
from screens.base import NOTICE_SECONDS
from screens.initiative import InitiativeScreen
from screens.keys import APP_KEYS, TABS
from screens.live import LivePage
from screens.textual_internals import Floor, Palette, QuietlyFailing, Themed
from tui import catalog, later
from tui.opening import change_party
from tui.pages import make_screen
from tui.theme import STYLESHEET, THEMES
from tui.typeahead import TypeAhead

if TYPE_CHECKING:
    from screens.players.hosting import Hosting


class Roundkeeper(Themed, TypeAhead, QuietlyFailing):
    """A `screens.base.Host`. `opening` shows the first screen, which is otherwise Home.

    The base screen is the open fight's initiative screen, or Home if none is open. Others lie on top of it.
    """

    CSS = STYLESHEET
    BINDINGS = APP_KEYS

    def __init__(
        self, opening: Callable[["Roundkeeper"], object] | None = None, rng: Random | None = None
    ) -> None:
        self.settings = load_settings()
        super().__init__(THEMES, self.settings.theme)
        self.fight: Fight | None = None
        self.crash_log: Path | None = None
        self.hosting: Hosting | None = None
        self._saved: OpenFight | None = None
        self._opening = opening
        self._dice = rng or Random()

    def get_default_screen(self) -> Screen[None]:
        return Floor()

    def on_mount(self) -> None:
        self.set_keymap(self.settings.keys)
        self.theme_changed_signal.subscribe(self, lambda _: self._remember_theme())
        if self._opening is None:
            self.action_show("home")
        else:
            self._opening(self)

    def on_unmount(self) -> None:
        if self.hosting is not None:
            self.hosting.close()
        self._close()

    def failed(self, error: Exception) -> None:
        """All is saved already, so note the fault and leave."""
        self.crash_log = log_crash(error)

    def _remember_theme(self) -> None:
        if self.theme != self.settings.theme:
            was = copy(self.settings)
            self.settings.theme = self.theme
            try:
                save_settings(self.settings, was)
            except Refusal as refusal:
                self.notify(str(refusal), severity="error", timeout=8, markup=False)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        from tui.palette import palette_commands

        return palette_commands(self)

    def action_command_palette(self) -> None:
        if not isinstance(self.screen, Palette):
            self.push_screen(Palette())

    def search_themes(self) -> None:
        self.push_screen(Palette([ThemeProvider], placeholder="Search for themes…"))

    def play(self, name: str) -> None:
        if self.fight is None or self._saved is None or key(self.fight.name) != key(name):
            self.take_up(fights.open_fight(name))
        elif self._saved.is_replaced:
            kept = self._saved.keep_aside()
            self._close()
            self.take_up(fights.open_fight(name))
            self._tell(
                [f'This is "{name}" as its files now are. The fight that was open is kept as "{kept}".']
            )
        else:
            self.fight.catch_up()
            self.action_show("initiative")

    def play_with(self, name: str, party: str) -> None:
        change_party(name, party)
        self.play(name)

    def new_fight(self, name: str, rules: str, parties: Sequence[str] = ()) -> None:
        self.take_up(fights.create(name, new_history(catalog.Books().ruleset(rules))))
        for party in parties:
            self.perform(f"join {quote(party)}")

    def demo(self) -> None:
        from tui.demo import ready_demo

        self.play(ready_demo())

    def take_up(self, saved: OpenFight) -> None:
        """Make a fight the open one."""
        try:
            encounter = Encounter(saved.history, catalog.Books(), self._dice, saved, self.settings.ask)
            encounter.final_totals = self.settings.final_totals
            encounter.totals = bool(self.settings.totals)
        except Refusal:
            saved.close()
            raise
        self._close()
        self._saved, self.fight = saved, Fight(saved.name, encounter)
        self.action_show("initiative")
        if not encounter.state.creatures:
            self.action_show("roster")
        self._tell([*saved.notices, *self.fight.opening_notices])
        if self.hosting is not None:
            self.hosting.follow(self.fight)
        elif page_keys_path().exists():
            self.call_after_refresh(self._resume_page)

    def _hosted(self) -> "Hosting":
        if self.hosting is None:
            from screens.players.hosting import Hosting

            self.hosting = Hosting(self)
            self.hosting.follow(self.fight)
        return self.hosting

    async def _resume_page(self) -> None:
        from saves.page_keys import was_left_on

        if self.hosting is None and was_left_on(time.time()):
            hosting = self._hosted()
            await hosting.turn_on()
            told = hosting.problem or "It is on again, at the same address."
            severity: SeverityLevel = "warning" if hosting.problem else "information"
            self.notify(told, title="The players' page", severity=severity, markup=False)

    async def action_players_page(self) -> None:
        from screens.players.dialog import PageDialog

        hosting = self._hosted()
        if hosting.server is None:
            await hosting.turn_on()
        self.push_screen(PageDialog(hosting))

    def settle_proposal(self, accepted: bool) -> None:
        if self.hosting is not None and self.live_page is not None:
            self.hosting.settle_proposal(self.live_page, accepted)

    def replay(self, name_or_path: str | Path) -> None:
        self.show_reading(fights.read(name_or_path))

    def show_reading(self, reading: fights.Reading) -> None:
        from screens.replay.screen import ReplayScreen

        if len(self.screen_stack) == 1:
            self.action_show("home")
        self.push_screen(ReplayScreen(reading.name, reading.history))
        self._tell(reading.notices)

    def leave_fight(self, name: str) -> None:
        if self.fight is not None and key(self.fight.name) == key(name):
            self._close()

    def rule_choices(self) -> Sequence[tuple[str, str]]:
        return catalog.rule_choices()

    def _close(self) -> None:
        if self._saved is not None:
            self._saved.close()
        self._saved = self.fight = None
        if self.hosting is not None:
            self.hosting.follow(None)

    def _tell(self, notices: Iterable[str]) -> None:
        for notice in notices:
            self.notify(notice, severity="warning", timeout=NOTICE_SECONDS, markup=False)

    def _show_over_the_base(self, top: Screen[Any] | None) -> None:
        """With no `top`, the base screen itself shows."""
        stack = self.screen_stack
        fits = len(stack) > 1 and getattr(stack[1], "fight", None) is self.fight
        for _ in stack[2 if fits else 1 :]:
            self.pop_screen()
        if not fits:
            self.push_screen(
                InitiativeScreen(self.fight, later.catch_up) if self.fight else make_screen("home", None)
            )
        if top is not None:
            self.push_screen(top)

    def _apply_settings(self) -> None:
        if self.fight is not None:
            self.fight.encounter.asking = self.settings.ask
            self.fight.encounter.final_totals = self.settings.final_totals
            self.fight.encounter.totals = bool(self.settings.totals)
            self.fight.changed()

    def action_show(self, name: str) -> None:
        fight = self.fight
        self._apply_settings()
        if name == ("initiative" if fight else "home"):
            self._show_over_the_base(None)
        elif fight is None and name in TABS and name != "rules":
            self.notify("No fight is open. Start or resume one first.")
        elif name == "replay" and fight is not None:
            from screens.replay.screen import ReplayScreen

            self._show_over_the_base(
                ReplayScreen(fight.name, fight.encounter.history, partial(self._return_to, fight))
            )
        else:
            self._open(make_screen(name, fight), aside=name in ("help", "settings"))

    def _open(self, screen: Screen[Any], aside: bool) -> None:
        """A screen that is `aside` opens over the present one, and its key closes it again."""
        if type(screen) is not type(self.screen):
            (self.push_screen if aside else self._show_over_the_base)(screen)
        elif aside:
            self.pop_screen()

    def _return_to(self, fight: Fight, entry: int) -> None:
        result = fight.go_to(entry)
        if isinstance(result, Refused):
            raise result.refusal
        self.action_show("initiative")

    async def action_back(self) -> None:
        self._apply_settings()
        if len(self.screen_stack) > 2:
            self.pop_screen()

    @property
    def live_page(self) -> LivePage | None:
        """The screen that plays the fight, if that is what is showing."""
        return self.screen if isinstance(self.screen, LivePage) else None

    def perform(self, line: str) -> None:
        if self.live_page is not None:
            self.live_page.perform(line)

    def action_undo(self) -> None:
        self.perform("undo")

    def action_redo(self) -> None:
        self.perform("redo")

    def action_next_turn(self) -> None:
        if self.live_page is not None:
            self.live_page.advance()

    def action_resolve(self, entry: int | None = None) -> None:
        """Choose an action, or with `entry` look again at one in the log."""
        from screens.resolution.screen import ResolutionScreen

        if isinstance(self.screen, ResolutionScreen):
            self.screen.begin()
        elif self.fight is not None:
            self._show_over_the_base(ResolutionScreen(self.fight, entry))
