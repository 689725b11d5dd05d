"""Spares a test of an app the pilot's sleeps, the frames that nobody sees, and parsing the same CSS again.

This uses Textual's private API, so check it before moving the pin.
"""

import asyncio
import threading
from contextlib import ExitStack, contextmanager
from functools import partial
from unittest.mock import patch

from textual._compositor import Compositor
from textual._context import active_app
from textual._wait import wait_for_idle
from textual.css.parse import parse

from tests import depth

_PATIENCE_SECONDS = 10
_GLANCE_SECONDS = 0.005
_render_update = Compositor.render_update
_parsed = {}


@contextmanager
def brisk():
    """With `--sweep` every frame is painted, and otherwise one for each time that the pilot waits."""
    wait = partial(_until_idle, set(threading.enumerate()))
    with ExitStack() as patches:
        patches.enter_context(patch("textual.pilot.wait_for_idle", wait))
        patches.enter_context(patch("textual.app.wait_for_idle", wait))
        patches.enter_context(patch("textual.css.stylesheet.parse", _parse_once))
        if not depth.sweeping:
            patches.enter_context(patch.object(Compositor, "render_update", _render_if_looked_at))
        yield


async def _until_idle(older_threads, min_sleep=0):
    """Textual sleeps 20 ms at a time until the process uses little CPU. Only a thread calls for that."""
    app = active_app.get()
    await _settle(app)
    if not older_threads.issuperset(threading.enumerate()):
        await wait_for_idle(min_sleep)
        await _settle(app)
    if app.screen_stack:
        _render_update(app.screen._compositor, screen_stack=app._background_screens)


async def _settle(app):
    """Until every message is handled, the screens are laid out, and nothing is moving."""
    loop = asyncio.get_running_loop()
    deadline = loop.time() + _PATIENCE_SECONDS
    while loop.time() < deadline:
        await asyncio.sleep(0)
        if loop._ready:
            continue
        if due := [each for each in app.screen_stack if each._update_timer._active.is_set()]:
            for screen in due:
                screen._on_timer_update()
        elif app.animator._animations or app._resize_timer:
            await asyncio.sleep(_GLANCE_SECONDS)
        else:
            return


def _render_if_looked_at(compositor, full=False, **options):
    """What is left unpainted stays marked as changed."""
    return _render_update(compositor, full, **options) if full else None


def _parse_once(scope, css, read_from, variable_tokens, **options):
    """Textual keeps parsed rules for one app only."""
    themes = _parsed.setdefault((scope, css, read_from, *options.items()), [])
    rules = next((rules for tokens, rules in themes if tokens == variable_tokens), None)
    if rules is None:
        rules = list(parse(scope, css, read_from, variable_tokens=variable_tokens, **options))
        themes.append((variable_tokens, rules))
    return rules
