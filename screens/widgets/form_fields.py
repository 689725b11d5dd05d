"""The fields of a dialog, which Tab goes through."""

from collections.abc import Sequence

from textual.binding import Binding

from screens.widgets.fields import Field, Fields


class FormFields(Fields):
    """Tab goes round from the last field to the first, unless it `leads_on` to more of the dialog."""

    BINDINGS = [Binding("tab", "tab(1)", show=False), Binding("shift+tab", "tab(-1)", show=False)]

    def __init__(self, fields: Sequence[Field] = (), *, leads_on: bool = False) -> None:
        super().__init__()
        self.items = fields
        self._leads_on = leads_on
        self.remove_class("panel")

    def go_to(self, row: int) -> None:
        self.action_move(row - self.index)

    def action_tab(self, step: int) -> None:
        row = self.index + step
        if self._leads_on and not 0 <= row < len(self.items):
            self.screen.focus_next() if step > 0 else self.screen.focus_previous()
        else:
            self.go_to(row % len(self.items))
