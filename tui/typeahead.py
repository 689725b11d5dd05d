"""Keeps keys in the order that they were typed.

Textual hands a letter straight to the focused widget, but finds the binding for Enter only after the key has
bubbled up to the app. So when keys come in a burst, as over a slow link, later ones overtake earlier ones:
the next line is typed into the last, or into a screen that is about to close.
"""

import asyncio
from collections import deque
from contextlib import suppress

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

from screens.textual_internals import paint_now

# A key bubbles up, its action posts a message that bubbles up, and that may bring a new screen.
_PASSES = 3
_PATIENCE_SECONDS = 0.5
_PAINT_SECONDS = 0.04


class TypeAhead(App[None]):
    def __init__(self) -> None:
        super().__init__()
        self._waiting: deque[events.Event] = deque()
        self._another = asyncio.Event()
        self._released: events.Event | None = None
        self._settling: asyncio.Task[None] | None = None

    @property
    def has_keys_waiting(self) -> bool:
        return self._settling is not None

    @property
    def more_letters_follow(self) -> bool:
        """Whether the next key is already here and is text, so that a preview now would be wasted."""
        return (
            bool(self._waiting) and isinstance(self._waiting[0], events.Key) and self._waiting[0].is_printable
        )

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif self._settling is not None and event is not self._released:
            self._waiting.append(event)
            self._another.set()
        else:
            self._settling = asyncio.create_task(self._settle())
            await super().on_event(event)
            if not self._waiting:
                paint_now(self)

    async def _settle(self) -> None:
        """Wait for all that the last key set off, then let the next one in.

        Asking every widget takes a while, so the repaint goes first unless a key is waiting.
        """
        if not (self._waiting or self.is_headless):
            self._another.clear()
            await _wait(self._another, _PAINT_SECONDS)
        await _caught_up(self)
        for _ in range(_PASSES):
            for node in (self.focused or self.screen).ancestors_with_self if self.screen_stack else ():
                await _caught_up(node)
        if self._waiting:
            self._released = self._waiting.popleft()
            self.post_message(self._released)
        else:
            self._settling = None


async def _caught_up(node: MessagePump) -> None:
    """Until the node has handled the messages now in its queue.

    One that closes never will. Giving up on it, or on one slow handler, must not cut the other waits short.
    """
    done = asyncio.Event()
    if node.post_message(events.Callback(done.set)):
        await _wait(done, _PATIENCE_SECONDS)


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
