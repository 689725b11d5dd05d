"""The tools that paint terrain and light."""

from collections.abc import Sequence
from typing import ClassVar

from engine.grid.spaces import rectangle
from engine.play.preview import Preview
from engine.record.board import Square, square_name
from screens.map.tool import Proposal, Tool, at
from screens.widgets import guide
from screens.widgets.tabletop import Overlay


class Paint(Tool):
    """Paints the cursor's square, or the block between it and a marked corner."""

    KEYS = (("Space", "mark a corner"), ("Drag", "paints a block"))
    ACTS = False
    BRUSHES: ClassVar[dict[str, str]]

    def options(self) -> Sequence[tuple[str, str]]:
        return [(name.title(), sample) for name, sample in self.BRUSHES.items()]

    def mark(self, cursor: Square) -> None:
        self.marks = [] if self.marks == [cursor] else [cursor]

    def propose(self, cursor: Square) -> Proposal:
        brush, corner = list(self.BRUSHES)[self.choice], self.marks[0] if self.marks else cursor
        block = at(corner) + (f"-{square_name(cursor)}" if corner != cursor else "")
        says = guide.previewed(Preview(True, f"Paint {block[1:]}: {brush}"))
        overlay = Overlay(area=set(rectangle(corner, cursor)) if self.marks else ())
        return Proposal(says, f"{self.NAME.lower()} {block} {brush}", overlay)


class Terrain(Paint):
    NAME = "Terrain"
    BRUSHES = {"wall": "███", "difficult": ":::", "water": "~~~", "clear": " · "}


class Lighting(Paint):
    NAME = "Light"
    BRUSHES = {"dark": "▒·▒", "dim": "░·░", "bright": "'·'", "ambient": " · "}
