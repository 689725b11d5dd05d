"""A line box that shows, after the cursor, what one key would put there."""

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.reactive import reactive
from textual.strip import Strip
from textual.widgets.input import Selection

from screens.widgets.colours import Colours
from screens.widgets.linebox import LineBox
from screens.widgets.spans import Line, fit_line, safe, width_of


class GhostBox(LineBox):
    """Textual's own suggestions come late, from a worker, and never in an empty box."""

    ghost: reactive[Line] = reactive(list)
    _inks: tuple[Colours, Style] | None = None
    _offered: tuple[str, int, int] | None = None

    def offer(self, line: str, start: int, end: int) -> None:
        """Hold a line with a part selected. A letter types over that part, and all else adds to the line."""
        self.value = line
        self.selection = Selection(start, end)
        self._offered = (line, start, end)

    @property
    def is_offering(self) -> bool:
        return self._offered == (self.value, *self.selection)

    def on_key(self, event: events.Key) -> None:
        typed = event.character or ""
        if self.is_offering and event.is_printable and not (typed.isalpha() or typed in '"@'):
            if typed == ",":
                self.cursor_position = self.selection.end
            else:
                self.value += "" if typed == " " else " "
                self.cursor_position = len(self.value)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._inks = None

    def render_line(self, y: int) -> Strip:
        """Textual's way is slow, so it is left out for the empty box that follows every command."""
        used = width_of([(self.value, "")])
        room = self.scrollable_content_region.width - used
        has_a_ghost = self.ghost or not (self.value or self.placeholder)
        if y or not (has_a_ghost and self.has_focus and self.cursor_at_end) or room < 2:
            return super().render_line(y)
        if self._inks is None:
            cursor = self.rich_style + self.get_component_rich_style("input--cursor")
            self._inks = Colours(self.app.theme_variables, self.rich_style), cursor
        colours, cursor = self._inks
        ghost = Strip(Segment(safe(text), colours[ink]) for text, ink in fit_line(self.ghost, room))
        under = Strip(Segment(each.text, cursor) for each in ghost.crop(0, 1))
        typed = [super().render_line(y).crop(0, used)] if used else []
        return Strip.join([*typed, under, ghost.crop(1)])
