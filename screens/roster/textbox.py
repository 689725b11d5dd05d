"""A box for several lines of anyone's text."""

from dataclasses import dataclass

from textual import events
from textual.message import Message
from textual.widgets import TextArea

from engine.text import COLOUR_CODE, UNSAFE, clean

_MOST_SHOWN = 100_000


class TextBox(TextArea):
    """What is pasted loses its control characters, which the terminal would obey."""

    # The least width leaves room inside the border, as Textual fails to wrap a placeholder in none.
    DEFAULT_CSS = """
    TextBox, TextBox:focus { height: 1fr; min-width: 8; padding: 0 1; background: $background; }
    """

    @dataclass
    class Flooded(Message):
        """More was pasted than the box could lay out without freezing, so it was not put in."""

        text: str

    def __init__(self, text: str = "", placeholder: str = "") -> None:
        super().__init__(clean(text), placeholder=placeholder, highlight_cursor_line=False, classes="panel")

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        # Tabs stay, since they part the cells of rows copied from a spreadsheet.
        text = UNSAFE.sub("", COLOUR_CODE.sub("", event.text).replace("\r\n", "\n").replace("\r", "\n"))
        if len(text) > _MOST_SHOWN:
            self.post_message(self.Flooded(text))
        else:
            self.replace(text, *self.selection, maintain_selection_offset=False)
