"""Our widgets paint their own rows and keep them, to save time. They must be what Textual would paint."""

import pytest
from textual.widget import Widget

from screens.widgets.canvas import Canvas
from tests.gm import at_the_table
from tests.screens.stage import piloted


def cells(strips):
    """A space shows only its background."""
    return [
        [(char, style.bgcolor if char == " " else style) for text, style, _ in strip for char in text]
        for strip in strips
    ]


@pytest.mark.parametrize("no_color", [False, True])
@piloted
async def test_panels_look_as_textual_would_paint_them(no_color, monkeypatch):
    if no_color:
        monkeypatch.setenv("NO_COLOR", "1")
    async with at_the_table(opening=lambda app: app.demo(), size=(120, 40)) as gm:
        await gm.enter("add 竜 init=3", "g1 3")
        for theme, key in [
            ("roundkeeper", "f3"),
            ("roundkeeper-light", "ctrl+z"),
            ("ansi-dark", "f4"),
            ("nord", "tab"),
            ("nord", "f3"),
            ("nord", "ctrl+n"),
            ("nord", "down"),
        ]:
            gm.app.theme = theme
            await gm.press(key)
            panels = [each for each in gm.app.screen.query(Canvas) if each.size.area]
            assert len(panels) >= 3
            for panel in panels:
                whole = panel.outer_size.region
                assert cells(panel.render_lines(whole)) == cells(Widget.render_lines(panel, whole))
