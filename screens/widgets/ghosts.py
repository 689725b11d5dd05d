"""What the command bar's ghost text is just now, and what taking it does."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.language import complete, picking
from engine.play import likely_words
from engine.text import quote
from saves.playing import Fight
from screens.widgets import guide
from screens.widgets.ghostbox import GhostBox
from screens.widgets.spans import Line

if TYPE_CHECKING:
    from engine.play.suggestions import Suggestion


class Ghosts:
    """`line` is what the box would hold with its ghost taken, or nothing if there is none to take."""

    def __init__(self, fight: Fight, box: GhostBox) -> None:
        self.line = ""
        self._fight, self._box = fight, box
        self._suggest: Callable[[], list[Suggestion]] = list
        self._suggested: list[Suggestion] = []
        self._suggested_for: object = None
        # The line as it stood when the GM last moved the selection.
        self._pointed_from: str | None = None

    def suggest_from(self, suggest: Callable[[], list["Suggestion"]]) -> None:
        """`suggest` gives the likely lines. Until then an empty bar has no ghost."""
        self._suggest, self._suggested_for = suggest, None

    def show(self, ghost: Line, line: str = "") -> None:
        self._box.ghost, self.line = ghost, line

    def of_the_empty_bar(self) -> None:
        now = (self._fight.encounter.history.cursor, self._fight.selected)
        if now != self._suggested_for:
            self._suggested, self._suggested_for = self._suggest(), now
        self._pointed_from = None
        if self._suggested:
            self.show(guide.ghost(self._suggested[0].line, "fills it in"), self._suggested[0].line)

    def of_a_begun_line(self, likeliest: "complete.Completion | None") -> None:
        """The creature that the GM has moved to, or else the rest of the word."""
        creature, text = self._fight.state.creatures.get(self._fight.selected or 0), self._box.value
        if self._box.is_offering:
            return
        if creature and self._pointed_from == text and (line := self._with_pick(creature.id)):
            does = "picks it" if quote(creature.name) in line else "leaves it out"
            self.show(guide.ghost((" " if text[-1] != " " else "") + creature.name, does), line)
        elif likeliest and (rest := likely_words.rest_of(likeliest.word, text)):
            self.show(guide.ghost(rest, ""), likeliest.line)

    def completions(self) -> list["complete.Completion"]:
        """In the order that Tab goes round them, which begins with the ghost."""
        fight, text = self._fight, self._box.value
        if text:
            expected = self._suggested[0].line if self._suggested else ""
            return likely_words.likely_words(fight.encounter, text, fight.selected, expected)
        lines = [complete.Completion(each.label or each.line.strip(), each.line) for each in self._suggested]
        return lines + likely_words.likely_words(fight.encounter, text, fight.selected)

    def take(self, line: str) -> None:
        """A suggestion's targets come selected, to be typed over."""
        found = next((each for each in self._suggested if each.line == line and each.targets), None)
        if found is None:
            self._box.value, self._box.cursor_position = line, len(line)
        else:
            self._box.offer(line, len(found.before), len(found.before + found.targets))

    def pick(self, who: int) -> None:
        """Put a creature among the line's targets or take it out, if a name can stand there."""
        box = self._box
        if box.is_offering:
            (start, end), name = box.selection, quote(self._fight.state.creatures[who].name)
            box.offer(box.value[:start] + name + box.value[end:], start, start + len(name))
        elif line := self._with_pick(who):
            self.take(line)

    def point_at(self, who: int) -> None:
        """The GM has moved the selection there by key."""
        self._pointed_from = self._box.value
        if self._box.is_offering:
            self.pick(who)

    def _with_pick(self, who: int) -> str | None:
        encounter = self._fight.encounter
        return picking.with_pick(
            self._box.value, who, encounter.state, encounter.referee_for(encounter.state)
        )
