"""Every use of Textual's private API. Check each of these before moving its pin in pyproject.toml."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.command import CommandPalette
from textual.dom import DOMNode
from textual.geometry import Size
from textual.keys import _character_to_key
from textual.notifications import Notification
from textual.screen import Screen
from textual.theme import BUILTIN_THEMES, Theme
from textual.widget import Widget


class QuietlyFailing(App[None]):
    """An app that closes on a fault without printing Textual's traceback."""

    def failed(self, error: Exception) -> None:
        raise NotImplementedError

    def _fatal_error(self) -> None:
        self.failed(self._exception or RuntimeError("unknown"))
        self._close_messages_no_wait()


class Themed(App[None]):
    """An app that is in its theme from the start. Setting one afterwards has every style parsed twice."""

    def __init__(self, themes: Sequence[Theme], wanted: str) -> None:
        known = BUILTIN_THEMES | {each.name: each for each in themes}
        first = known.get(wanted, themes[0])
        self._first_theme: Theme | None = first
        super().__init__()
        self._disable_tooltips = True  # No widget has one, and every screen would style a box for it.
        for theme in themes:
            self.register_theme(theme)
        self.set_reactive(App.theme, first.name)
        self._first_theme = None

    def update_styles(self, node: DOMNode, animate: bool = True) -> None:
        """A widget that is still being made is styled when it is mounted."""
        if node.is_attached:
            super().update_styles(node, animate)

    @property
    def current_theme(self) -> Theme:
        return self._first_theme or super().current_theme


class Thrifty(Screen[None]):
    """A screen that paints no frame which would be thrown away, as the first is while the app starts."""

    def _compositor_refresh(self) -> None:
        if not self.app._batch_count:
            super()._compositor_refresh()

    def _clear_tooltip(self) -> None:
        """There is none, and Textual would look for one at every key."""


class Floor(Thrifty):
    """The screen under all the others. It never shows, so it needs no toasts, layout or restyling."""

    def _extend_compose(self, widgets: list[Widget]) -> None:
        pass

    def _refresh_layout(self, size: Size | None = None, scroll: bool = False) -> None:
        pass

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False


class Palette(CommandPalette):
    """Textual's command palette, less a fault of its own."""

    def _action_command_list(self, action: str) -> None:
        # Textual's list raises this on PgUp and PgDn while it has no rows, which would close the app.
        with suppress(KeyError):
            super()._action_command_list(action)


def toasts(app: App[Any]) -> list[Notification]:
    return list(app._notifications)


def withdraw(app: App[Any], toast: Notification) -> None:
    """Textual's public way clears them all."""
    app._unnotify(toast)


def whole_frame(app: App[Any]) -> RenderableType:
    """What the terminal shows, dialogs and toasts included."""
    return app.screen._compositor.render_update(full=True, screen_stack=app._background_screens) or ""


def paint_now(app: App[Any]) -> None:
    """Repaint what has changed, ahead of the round of messages by which Textual would hear of it."""
    if not app.screen_stack or app._batch_count or not app.screen.is_mounted:
        return
    screen = app.screen
    shown = screen._compositor.visible_widgets
    changed = {each for each in shown if each._repaint_regions}
    if changed and not any(each._layout_required or each._refresh_styles_required for each in shown):
        screen._compositor.update_widgets(changed)
        app._display(screen, screen._compositor.render_update(screen_stack=app._background_screens))
        time.sleep(0)  # Lets Textual's writing thread go ahead of those messages too.


def key_of_character(character: str) -> str:
    return _character_to_key(character)
