"""Textual's command palette, less a fault of its own."""

from contextlib import suppress

from textual.command import CommandPalette


class Palette(CommandPalette):
    def _action_command_list(self, action: str) -> None:
        # Textual's list raises this on PgUp and PgDn while it has no rows, which would close the app.
        with suppress(KeyError):
            super()._action_command_list(action)
