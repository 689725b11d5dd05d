"""Lines of inked text, measured in terminal cells. Nothing here is markup, so any name is safe."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len, chop_cells, set_cell_size

from engine.text import clean

Span = tuple[str, str]
"""Text and its colours, such as `("24/30", "bold good")`. See `screens.widgets.colours`."""
Line = list[Span]

_WORDS = re.compile(r"[^ ]+ *| +")


def safe(text: str) -> str:
    """Text that stays on its line and cannot command the terminal."""
    return text if text.isprintable() else clean(text).replace("\n", " ")


@lru_cache(maxsize=4096)
def _cells(text: str) -> int:
    return cell_len(safe(text))


def width_of(line: Iterable[Span]) -> int:
    return sum([_cells(text) for text, _ in line])


def fit(text: str, width: int, *, right: bool = False) -> str:
    """Text exactly `width` cells wide: padded, or cut with an ellipsis."""
    text = safe(text)
    spare = width - cell_len(text)
    if spare < 0:
        return set_cell_size(text, width - 1) + "…" if width > 0 else ""
    return " " * spare + text if right else text + " " * spare


def fit_line(line: Sequence[Span], width: int) -> Line:
    """A line exactly `width` cells wide: padded, or cut with an ellipsis."""
    spare = width - width_of(line)
    if spare >= 0:
        return [*line, (" " * spare, "")]
    fitted: Line = []
    for text, colour in line:
        cells = _cells(text)
        if cells >= width:
            return [*fitted, (fit(text + "  ", width), colour)]
        fitted.append((text, colour))
        width -= cells
    return fitted


def spread(left: Sequence[Span], right: Sequence[Span], width: int) -> Line:
    """`left` and `right` at the two ends of a line. It is `left` that gives way."""
    return [*fit_line(left, max(0, width - width_of(right))), *right]


def joined(parts: Iterable[Sequence[Span]], between: Span = ("  ", "")) -> Line:
    line: Line = []
    for part in parts:
        if part:
            line += [between, *part] if line else part
    return line


def runs(cells: Iterable[Span]) -> Line:
    """Neighbours of one colour as one span, which is quicker to paint."""
    return [("".join(text for text, _ in run), colour) for colour, run in groupby(cells, key=itemgetter(1))]


def inked(line: Iterable[Span], colour: str) -> Line:
    return [(text, f"{own} {colour}") for text, own in line]


def marked(line: Line, width: int, selected: bool) -> Line:
    """A row with its margin, in which a bar marks the selection even without colour."""
    if selected:
        return inked(fit_line([("▌", "primary"), *line], width), "selected")
    return [(" ", ""), *line]


def flow(parts: Iterable[Sequence[Span]], width: int, between: Span = ("  ", "")) -> list[Line]:
    """As many parts to a line as fit, each kept whole if it can be."""
    lines: list[Line] = []
    for part in filter(None, parts):
        if lines and width_of([*lines[-1], between, *part]) <= width:
            lines[-1] += [between, *part]
        else:
            lines += wrap(part, width, indent=2)
    return lines


def wrap(line: Sequence[Span], width: int, indent: int = 0) -> list[Line]:
    """Break a line between words. Lines after the first are indented."""
    if width_of(line) <= width:
        return [list(line)]
    width = max(width, indent + 2)
    lines: list[Line] = [[]]
    used = 0
    for text, colour in line:
        for word in _WORDS.findall(safe(text)):
            too_long = cell_len(word.rstrip(" ")) > width - indent
            for piece in chop_cells(word, width - indent) if too_long else [word]:
                cells = cell_len(piece.rstrip(" "))
                if cells and used + cells > width:
                    lines.append([(" " * indent, "")])
                    used = indent
                piece = piece[: len(piece.rstrip(" ")) + max(0, width - used - cells)]
                current = lines[-1]
                if current and current[-1][1] == colour:
                    current[-1] = (current[-1][0] + piece, colour)
                else:
                    current.append((piece, colour))
                used += max(cell_len(piece), 1)
    return lines


def paragraphs(text: str, width: int, colour: str = "") -> list[Line]:
    """Prose with its own line breaks kept."""
    return [line for part in text.split("\n") for line in wrap([(part, colour)], width)]
