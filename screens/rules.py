"""The rules reference, for the ruleset in force."""

from collections.abc import Iterable
from functools import cache

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Input

from engine.errors import Refusal
from engine.play.machine import Refused
from engine.record.sheet import Sheet
from engine.record.state import Unit
from engine.rules.loader import BASE, load_ruleset
from engine.rules.reference import Entry, entries, search
from engine.rules.schema import Rules
from engine.terms import EDITIONS, Edition
from engine.text import quote
from saves.home import rules_folder
from saves.playing import Fight
from screens.base import Page
from screens.dialogs import Choice, Pick, plain, text_box
from screens.keys import KEYS
from screens.widgets.rows import Rows
from screens.widgets.spans import Line, paragraphs, spread, wrap
from screens.widgets.statblock import StatBlock
from screens.widgets.textpanel import TextPanel

NOTHING_FOUND = "Nothing matches. Type less, or press Esc."
_MONSTER = "Monster"


@cache
def spell_entries(noun: str, edition: Edition) -> list[Entry]:
    # Imported here because only a search needs the spells, and reading them takes a moment.
    from bestiary import editions

    found = []
    for spell in editions.every_spell(edition):
        facts = [f"Level {spell.level} {spell.school}" if spell.level else f"Cantrip {spell.school}"]
        facts += [spell.casting_time, spell.range, spell.components, spell.duration]
        heading = " · ".join(filter(None, [*facts, "concentration" if spell.concentration else ""]))
        command = f"cast {spell.name.casefold() if '/' not in spell.name else quote(spell.name)} [WHO]"
        found.append(Entry(spell.name, noun.capitalize(), f"{heading}\n{spell.text}", command))
    return found


class Passage(TextPanel):
    """One entry's text, under the command that does it."""

    entry: Entry | None = None

    def show(self, entry: Entry | None) -> None:
        self.entry = entry
        self.border_title = plain(entry.title) if entry else None
        self.border_subtitle = plain(entry.category) if entry else None
        self.scroll_home(animate=False)
        self.redraw()

    def content(self, width: int) -> list[Line]:
        if self.entry is None:
            return paragraphs("The rule that you pick shows here.", width, "muted")
        lines: list[Line] = []
        if self.entry.command:
            lines += [*wrap([("> ", "muted"), (self.entry.command, "bold primary")], width, indent=2), []]
        for point in filter(None, self.entry.text.split("\n")):
            lines += wrap([("• ", "muted"), (point, "")], width, indent=2)
        return lines


class RulesScreen(Page):
    """The search box keeps the focus. With no fight open it shows the ruleset of a new one."""

    TAB = "rules"
    AUTO_FOCUS = "Input"
    DEFAULT_CSS = """
    RulesScreen Rows { width: 2fr; max-width: 56; }
    RulesScreen Passage, RulesScreen StatBlock { width: 3fr; }
    RulesScreen StatBlock, RulesScreen.-monster Passage { display: none; }
    RulesScreen.-monster StatBlock { display: block; }
    RulesScreen.-narrow Rows { width: 36; }
    """
    BINDINGS = [
        Binding("up", "select(-1)", show=False),
        Binding("down", "select(1)", show=False),
        Binding("pageup", "scroll_text(-1)", show=False, priority=True),
        Binding("pagedown", "scroll_text(1)", "Read on", priority=True),
        Binding(KEYS["ruleset"].default, "change_rules", "Change ruleset", priority=True, id="ruleset"),
    ]

    def __init__(self, fight: Fight | None) -> None:
        super().__init__()
        self.fight = fight
        self._browsing: str | None = None
        self._rules: Rules | None = None
        self._rules_name = ""
        self._entries: list[Entry] = []
        self._box = text_box()
        self._list: Rows[Entry] = Rows(_row, empty=NOTHING_FOUND, focusable=False)
        self._passage, self._block = Passage(), StatBlock()

    def body(self) -> ComposeResult:
        yield self._box
        with Horizontal():
            yield self._list
            yield self._passage
            yield self._block

    def on_screen_resume(self) -> None:
        self._rules_name, rules = self._in_force()
        if self.fight is not None:
            self.show_fight(self.fight.name, self.fight.state)
        if rules != self._rules:
            self._rules, self._entries = rules, entries(rules)
            self._box.placeholder = (
                f"Search the rules, {rules.words.spell}s and monsters: prone, cover, bless, ogre"
            )
        self._search(keep_place=True)

    def _in_force(self) -> tuple[str, Rules]:
        if self.fight is not None:
            return self.fight.state.rules_name, self.fight.encounter.rules
        ruleset = load_ruleset(BASE)
        with self.refusals():
            ruleset = load_ruleset(self._browsing or self.host.settings.rules, rules_folder())
        return ruleset.name, ruleset.rules

    def _search(self, keep_place: bool = False) -> None:
        typed, before = self._box.value.strip(), self._list.current
        spells = (
            spell_entries(self._rules.words.spell, self._rules.books.edition) if typed and self._rules else []
        )
        monsters = [Entry(name, _MONSTER, "") for name in self._monster_names()] if typed else []
        found = search([*self._entries, *spells, *monsters], typed)
        titles = [(entry.title, entry.category) for entry in found]
        place = (before.title, before.category) if before and keep_place else None
        self._list.set_titles(f"Rules of {self._rules_name}", f"{len(found):,} found")
        self._list.show(found, titles.index(place) if place in titles else 0)

    @property
    def _edition(self) -> Edition:
        return self._rules.books.edition if self._rules else EDITIONS[0]

    def _monster_names(self) -> Iterable[str]:
        """A fight's catalog has the GM's own as well."""
        from bestiary import editions

        if self.fight is not None:
            return self.fight.encounter.catalog.monster_names()
        return [each.name for each in editions.monsters(self._edition).values()]

    def _monster(self, name: str) -> Sheet:
        from bestiary import editions

        if self.fight is not None:
            return self.fight.encounter.catalog.monster(name)
        return editions.monster(name, self._edition)

    def on_input_changed(self, _event: Input.Changed) -> None:
        self._search()

    @on(Rows.Changed)
    def _picked(self, event: Rows.Changed) -> None:
        is_a_monster = event.item is not None and event.item.category == _MONSTER
        self.set_class(is_a_monster, "-monster")
        if is_a_monster:
            with self.refusals():
                unit = self.fight.state.unit if self.fight else Unit()
                self._block.show_sheet(self._monster(event.item.title), unit)
        else:
            self._passage.show(event.item)

    def action_select(self, rows: int) -> None:
        self._list.action_move(rows)

    def action_scroll_text(self, pages: int) -> None:
        if self.has_class("-monster"):
            self._block.action_page(pages)
        else:
            self._passage.scroll_relative(y=pages * (self._passage.size.height - 1), animate=False)

    def action_change_rules(self) -> None:
        choices = [Choice(name, name, summary) for name, summary in self.host.rule_choices()]
        title = "Play on under which rules?" if self.fight else "Read which rules?"
        self.ask(Pick(title, choices, self._rules_name), self._change_rules)

    def _change_rules(self, name: str) -> None:
        if self.fight is None:
            self._browsing = name
        elif self.fight.encounter.paused:
            raise Refusal("Finish or cancel the half-finished action first.")
        elif isinstance(result := self.fight.submit(f"rules {quote(name)}"), Refused):
            raise result.refusal
        else:
            self.tell(f"The rules are now {name}. Undo takes that back.")
        self.on_screen_resume()

    async def action_back(self) -> None:
        if self._box.value:
            self._box.value = ""
        else:
            await super().action_back()


def _row(entry: Entry, width: int) -> Line:
    return spread([(entry.title, "")], [(f" {entry.category}", "muted")], width)
