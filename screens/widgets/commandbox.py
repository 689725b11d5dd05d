"""The box of the command bar, which tells a key of its own and a pasted script from what is typed."""

from collections.abc import Callable
from typing import Any

from textual import events
from textual.geometry import Offset, Region
from textual.message import Message

from screens.widgets.ghostbox import GhostBox


class CommandBox(GhostBox):
    """`on_its_own` is given each character typed into the empty box, and says whether it was a key."""

    on_its_own: Callable[[str], bool]

    class Script(Message):
        """Several lines were pasted. They include whatever was in the box."""

        def __init__(self, lines: list[str]) -> None:
            super().__init__()
            self.lines = lines

    def on_key(self, event: events.Key) -> None:
        if not self.value and event.character and self.on_its_own(event.character):
            event.stop()
            event.prevent_default()

    def paste(self, text: str) -> None:
        if len(text.strip().splitlines()) < 2:
            super().paste(text)
        else:
            start, end = sorted(self.selection)
            self.post_message(self.Script((self.value[:start] + text + self.value[end:]).splitlines()))

    def scroll_to_region(self, region: Region, **how: Any) -> Offset:
        """Textual takes long to find that the cursor is in view in the empty box that follows a command."""
        return super().scroll_to_region(region, **how) if self.value or self.scroll_x else Offset()

    @property
    def content_width(self) -> int:
        """Never less than the box, because Textual lays the whole screen out again whenever this changes."""
        return max(super().content_width, self.scrollable_content_region.width)
