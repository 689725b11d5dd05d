"""A command line typed on the board, where some of its letters are the tools' keys."""

from collections.abc import Callable

from engine.play.beginnings import could_begin
from engine.play.preview import preview
from saves.playing import Fight
from screens.widgets import keyed_answers

_LONGEST = 40
Restore = Callable[[], None]


class Typed:
    """The characters since the cursor last moved, each with the way to put back what it did as a key."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._keys: list[tuple[str, Restore]] = []

    @property
    def text(self) -> str:
        return "".join(character for character, _ in self._keys)

    def note(self, character: str, restore: Restore) -> None:
        self._keys = [*self._keys[-_LONGEST:], (character, restore)]

    def clear(self) -> None:
        self._keys = []

    def is_a_whole_line(self) -> bool:
        """Such as `m 15`, all of which are keys. As keys they would mark the square that Enter then takes."""
        fight = self._fight
        lines = {self.text.strip(), keyed_answers.letters(fight) + self.text.rstrip()}
        return any(" " in line and preview(fight.encounter, line, fight.selected).ok for line in lines)

    def take(self, more: str = "") -> str:
        """The line that was meant, its keys undone. Keys that came before its first word stand."""
        text, encounter = self.text + more, self._fight.encounter
        firsts = (n for n, each in enumerate(text) if each.isalpha() and could_begin(encounter, text[n:]))
        first = 0 if keyed_answers.goes_on(self._fight, text) else next(firsts, 0)
        for _, restore in self._keys[first : first + 1]:
            restore()
        self.clear()
        return text[first:]
