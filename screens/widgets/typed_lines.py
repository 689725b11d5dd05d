"""The lines that have been typed in the command bar, to go back through."""

from functools import cached_property

from saves.playing import Fight

_KEPT = 200


class TypedLines:
    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._back = 0

    @cached_property
    def _lines(self) -> list[str]:
        """Latest last. A resumed fight starts with its own."""
        lines = [entry.command.line for entry in self._fight.encounter.history.entries[1:][-_KEPT:]]
        return list(reversed(dict.fromkeys(reversed(lines))))

    def go_back(self, step: int) -> str:
        """Going forward past the latest gives an empty line."""
        self._back = max(0, min(self._back + step, len(self._lines)))
        return self._lines[-self._back] if self._back else ""

    def start_again(self) -> None:
        """Before a line is played, so that it is not also read from the fight."""
        self._lines, self._back = self._lines[-_KEPT:], 0

    def add(self, line: str) -> None:
        self._lines = [*(each for each in self._lines if each != line), line]
