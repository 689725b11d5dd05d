"""A command line typed on the board, where some of its letters are the tools' keys."""

from collections.abc import Callable

from engine.play.beginnings import could_begin, could_name_anything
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
        self._standing: list[tuple[str, Restore]] = []
        self._taken = ""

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
        keys, text = self._keys, self.text + more
        self.clear()
        first = 0 if keyed_answers.goes_on(self._fight, text) else self._start_of(text)
        if first:
            # An answer's key is no part of a line that begins after other keys.
            self._fight.keyed = []
        return self._from(first, keys, text)

    def take_more(self, line: str) -> str | None:
        """The line with the keys that stood, once it shows that they began it: `p`, and then `otion`."""
        if not (self._standing and line.startswith(self._taken)):
            self._standing = []
            return None
        text = "".join(character for character, _ in self._standing) + line
        first = self._start_of(text, len(self._standing))
        if first < len(self._standing):
            return self._from(first, self._standing, text)
        if " " in line:
            self._standing = []
        return None

    def _start_of(self, text: str, latest: int | None = None) -> int:
        """What is in the fight is likelier than what is only in the books."""
        starts = [n for n, each in enumerate(text) if each.isalpha() and (latest is None or n <= latest)]
        tests, encounter = (could_begin, could_name_anything), self._fight.encounter
        return next((n for begins in tests for n in starts if begins(encounter, text[n:])), 0)

    def _from(self, first: int, keys: list[tuple[str, Restore]], text: str) -> str:
        for _, restore in keys[first : first + 1]:
            restore()
        self._standing, self._taken = keys[:first], text[first:]
        return self._taken
