"""The lines above the command bar: what Enter will do, what is being asked, or what went wrong."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from textual import events
from textual.message import Message

from engine.resolve.core.prompts import Prompt, auras_text, match_choice
from screens.widgets.canvas import Canvas
from screens.widgets.spans import Line, fit_line, width_of, wrap

if TYPE_CHECKING:
    from engine.play.preview import Preview

_NARROWEST, _MOST_LINES = 80, 4
OTHER_TARGET: Line = [("For another target, type its name, press ↑ ↓ or click it", "muted")]


class Chip(NamedTuple):
    """Something to click. `value` is what the bar is then given, and `sends` whether it is entered too."""

    line: Line
    value: str | None = None
    sends: bool = False


class Guide(Canvas):
    """A message and a row of chips. Without chips, the message may take both lines."""

    DEFAULT_CSS = "Guide { height: 2; }"

    class Clicked(Message):
        def __init__(self, chip: Chip) -> None:
            super().__init__()
            self.chip = chip

    _message: Line = []
    _rows: Sequence[Chip] = ()
    _chips: Sequence[Chip] = ()

    def show(
        self, message: Line, chips: Sequence[Chip] = (), rows: Sequence[Chip] = (), whole: bool = False
    ) -> None:
        """It grows by a line for each of `rows`, and by as many as a message needs to be shown `whole`."""
        opening = self.in_lines(message) if whole else [message]
        if opening[1:] and not chips:
            chips = [Chip(opening.pop())]
        rows = [*map(Chip, opening[1:]), *rows]
        if len(rows) != len(self._rows):
            self.styles.height = 2 + len(rows)
        self._message, self._rows, self._chips = opening[0], rows, chips
        self.redraw()

    def in_lines(self, message: Line) -> list[Line]:
        return wrap(message, max(_NARROWEST, self.size.width) - 1, indent=2)[:_MOST_LINES]

    def draw(self, width: int, height: int) -> list[Line]:
        if self._chips:
            chips = [span for chip in self._chips for span in (*chip.line, ("  ", ""))][:-1]
            lines = [self._message, *(row.line for row in self._rows), chips]
        else:
            first, *rest = wrap(self._message, width - 1, indent=2)
            lines = [first, [span for line in rest for span in line]] if rest else [[], first]
        return [fit_line([(" ", ""), *line], width) for line in lines]

    def on_click(self, event: events.Click) -> None:
        x, row = event.x - 1, event.y - 1
        for chip in () if row < 0 else self._rows[row : row + 1] or self._chips:
            if 0 <= x < width_of(chip.line) and chip.value is not None:
                self.post_message(self.Clicked(chip))
            x -= width_of(chip.line) + 2


def key_chip(key: str, label: str, value: str | None = None) -> Chip:
    return Chip([(key, "bold primary"), (f" {label}" if label else "", "")], value, sends=True)


def hints(*tips: tuple[str, str]) -> Line:
    """Keys, each with what it does."""
    return [span for key, does in tips for span in ((key, "bold muted"), (f" {does}   ", "muted"))]


def ghost(text: str, does: str) -> Line:
    """Text that is not typed yet, and the key that takes it."""
    return [(text.rstrip(), "muted italic"), ("   → ", "bold primary"), (does, "muted")]


def problem(reason: str) -> Line:
    return [("✗ ", "bold bad"), (reason, "bad")]


def previewed(preview: "Preview") -> Line:
    if not preview.ok:
        return [(preview.text, "muted")]
    warnings = [(f"  !\N{NO-BREAK SPACE}{warning}", "warn") for warning in preview.warnings]
    return [("⏎ ", "bold primary"), (preview.text, ""), *warnings]


def kept_waiting(prompt: Prompt) -> Line:
    """Under the preview of a command that is typed at a prompt."""
    what = "offer" if prompt.offers else "roll" if prompt.is_roll else "question"
    return [(f"This plays before the {what}, which waits: ", "warn"), (prompt.title, "muted")]


def question(prompt: Prompt) -> Line:
    kept = f" (kept: {', '.join(map(str, prompt.held))})" if prompt.held else ""
    return [
        ("? ", "bold accent"),
        (f"{prompt.formula}{kept}  " if prompt.sides else "", "bold accent"),
        (prompt.title, "bold"),
        (f" vs {prompt.against}" if prompt.against else "", ""),
        (f" · includes {auras_text(prompt.auras)}" if prompt.auras else "", "warn"),
        (f" · or ==total for all of {prompt.whole.formula}" if prompt.whole else "", "muted"),
    ]


def answers(prompt: Prompt, typed: str, refused: bool = False) -> list[Chip]:
    """A click on Enter does what the key would: it takes what is `typed`, and rolls only if nothing is."""
    cancel = key_chip("Esc", "drop the action", "cancel")
    enter = [] if refused else [key_chip("Enter", "take it" if typed else "roll", typed)]
    if prompt.is_roll and not prompt.sides:
        return [Chip([(f"Type {prompt.hint}", "muted")]), *(enter if typed else []), cancel]
    if prompt.is_roll:
        wanted = len(prompt.sides) - len(prompt.held)
        faces = "Type the face" if wanted == 1 else f"Type {wanted} faces"
        keep = ", keep N" if prompt.may_keep else ""
        total = "Type the total, or nat 20" if prompt.kind == "d20" else "Type the total"
        either = "No bonus known: type =total" if prompt.lacks_bonus else f"{faces}{keep} or =total"
        if prompt.is_one_die:
            either = f"Type {prompt.hint}"
        elif prompt.alone:
            total = "Type the sum of these dice alone"
        outcomes = [key_chip(each, "", each) for each in prompt.choices]
        return [
            Chip([(total if prompt.totals else either, "muted")]),
            *outcomes,
            *enter,
            cancel,
        ]
    keys = one_key_answers(prompt)
    meant = match_choice(prompt, typed) if typed else prompt.default
    guess = [key_chip("Enter", meant, typed)] if prompt.kind == "verdict" and meant else []
    return [*(key_chip(key.upper(), choice, choice) for key, choice in keys.items()), *guess, cancel]


def one_key_answers(prompt: Prompt) -> dict[str, str]:
    """The key for each choice: its initial if those all differ, or else its number. Offers are numbered."""
    if prompt.offers[1:]:
        offered, others = prompt.choices[: len(prompt.offers)], prompt.choices[len(prompt.offers) :]
        return {str(n): each for n, each in enumerate(offered[:9], 1)} | {each[0]: each for each in others}
    initials = {choice[0].lower(): choice for choice in prompt.choices}
    if prompt.kind != "choice" and len(initials) == len(prompt.choices):
        return initials
    return {str(number): choice for number, choice in enumerate(prompt.choices[:9], 1)}
