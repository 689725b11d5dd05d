"""Help: the keys and the command language, written out from the tables that they run on."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from engine.language.effect_words import EFFECT_WORDS
from engine.language.keys import KEYS as SHEET_KEYS
from engine.language.option_words import OPTION_HELP
from engine.language.table import VERBS
from screens.base import Page
from screens.dialogs import text_box
from screens.keys import KEYS, SECOND_FOR_FIXED, key_for, key_name, second_of
from screens.widgets.canvas import Panel
from screens.widgets.sheet_text import heading
from screens.widgets.spans import Line, fit, width_of, wrap

Topic = tuple[str, list[tuple[str, str]]]

_FIRST_GROUPS = (
    "Roster",
    "Order",
    "Damage and healing",
    "Attacks and actions",
    "Saves and checks",
    "Conditions",
)
_FIRST_STEPS = [
    ("1  Roster", "Add your party and their foes. A name is enough."),
    ("2  Next turn", "The first time, it takes initiative and starts the fight."),
    ("3  Resolve", "Pick an action, its targets and its dice. It shows the command that does the same."),
    ("4  Undo", "Takes back anything. There is no save key: what you see is saved."),
]
_EXAMPLES = [
    ("help prone", "Look up one command, option, rule, feature or spell"),
    ("add 4 gob", "Four goblins"),
    (
        "g1 7   g1 +7",
        "Goblin 1 takes 7 damage, or regains 7 HP. `g1-4`, `Ana,Bo`, `party` and `foes` name several",
    ),
    ("a bo scim adv", "Whoever's turn it is attacks Bo with a scimitar, with advantage"),
    ("hit g1 23 14", "A player calls 23 to hit and 14 damage"),
    ("Bo 18", "While saves are awaited: Bo calls a total of 18"),
    ("c g1 pois 3", "Goblin 1 is poisoned for 3 rounds"),
    ("s g1-4 dex 15 8d6 fire", "Four saves against one damage roll"),
    ("Bo: a g1", "Bo acts, whoever's turn it is"),
    ("a g1 / 17 / 5", "Each / answers the next die: faces, `=19` for a total, `hit`, or nothing to roll"),
    ("amend cover=half", "Wait, it had cover: the same dice, resolved again. `amend #12` goes further back"),
    (
        "amend #12 instead g2 7",
        "Retype entry 12. `amend #12 Bo 19` corrects a save, and `undo #12` takes it back",
    ),
]
_BAR_KEYS = [
    ("↑ ↓", "Select a creature. A command that names nobody means that one"),
    ("→", "Take the grey text: the likely line, the rest of a word, or the creature that ↑ ↓ moved to"),
    ("Tab", "Complete the word. Again for the next match"),
    ("!", "In the empty bar: apply what the last reminder offers, such as a resistance"),
    (">", "In the empty bar: open or close the log's reminders and totals"),
    ("^↑ ^↓  or  ^B ^F", "Earlier and later lines that you typed"),
    ("PgUp PgDn", "Scroll the log. Click a line of it to correct that action"),
    ("⇧↑ ⇧↓", "Scroll the stat block"),
    ("Esc", "Clear the line, or cancel a half-finished action"),
]
_CREDITS = [
    (
        "SRD 5.1",
        'This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by Wizards of'
        " the Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document. The"
        " SRD 5.1 is licensed under the Creative Commons Attribution 4.0 International License available at"
        " https://creativecommons.org/licenses/by/4.0/legalcode.",
    ),
    (
        "SRD 5.2.1",
        'This work includes material from the System Reference Document 5.2.1 ("SRD 5.2.1") by Wizards of the'
        " Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the Creative"
        " Commons Attribution 4.0 International License, available at"
        " https://creativecommons.org/licenses/by/4.0/legalcode.",
    ),
]


def topics(keymap: Mapping[str, str]) -> Iterator[Topic]:
    yield "A first fight", _FIRST_STEPS
    for title, local in (("Keys everywhere", False), ("Keys on some screens", True)):
        named = [(name, key) for name, key in KEYS.items() if bool(key.where) == local]
        yield (
            title,
            [(_both_ways(name, keymap), f"{key.label}. {key.where}".strip(". ")) for name, key in named],
        )
    yield "Keys in the command bar", _BAR_KEYS
    second = key_name(key_for("second", keymap))
    yield (
        "If VS Code, macOS or tmux takes a key",
        [
            (second, "Lists every key of the screen, with a letter or digit to press in its place"),
            *(
                (f"{second} {letter}", f"{label}, as {key_name(key)}")
                for key, (letter, label) in SECOND_FOR_FIXED.items()
            ),
        ],
    )
    yield from _screen_topics()
    yield "Commands by example", _EXAMPLES
    yield from language_topics()
    yield "Credits", _CREDITS


def _both_ways(name: str, keymap: Mapping[str, str]) -> str:
    first, letter = key_name(key_for(name, keymap)), second_of(name)
    return f"{first:4} or {key_name(key_for('second', keymap))} {letter}" if letter else first


def _screen_topics() -> Iterator[Topic]:
    # Imported here, since the manual's reference needs only the language.
    from screens.home import HomeScreen
    from screens.map.screen import MapScreen
    from screens.replay.screen import ReplayScreen
    from screens.roster.screen import RosterScreen

    yield "Keys on the roster", _described(RosterScreen.BINDINGS)
    yield "Keys on the map", _described(MapScreen.BINDINGS)
    yield "Keys in a replay", _described(ReplayScreen.BINDINGS)
    yield "Keys on Home", _described(HomeScreen.BINDINGS)


def _described(bindings: Iterable[BindingType]) -> list[tuple[str, str]]:
    """A screen's own keys. Those with the same words share a row."""
    rows: dict[str, dict[str, None]] = {}
    for each in bindings:
        if isinstance(each, Binding) and each.description and each.id not in KEYS:
            key = each.key_display or key_name(each.key.partition(",")[0])
            rows.setdefault(each.tooltip or each.description, {})[key] = None
    return [(" ".join(keys), does) for does, keys in rows.items()]


def language_topics() -> Iterator[Topic]:
    groups: dict[str, list[tuple[str, str]]] = {title: [] for title in _FIRST_GROUPS}
    for name, row in VERBS.items():
        if name == row.name:
            aliases = f" (or {', '.join(row.aliases)})" if row.aliases else ""
            groups.setdefault(row.group, []).append((row.usage, row.summary + aliases))
    yield from groups.items()
    yield "Options", list(OPTION_HELP.items())
    yield "Effects", [(f"{key}={word.example}", word.summary) for key, word in EFFECT_WORDS.items()]
    yield "Keys for pc, add and set", [(f"{name}=", key.summary) for name, key in SHEET_KEYS.items()]


class Manual(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.topics: list[Topic] = []
        self.wanted = ""

    def content(self, width: int) -> list[Line]:
        lines: list[Line] = []
        for title, rows in self.topics:
            kept = [row for row in rows if self.wanted in " ".join((title, *row)).casefold()]
            if kept:
                lines += [*([[]] if lines else []), heading(title, width)]
                longest = max(width_of([(term, "")]) for term, _ in kept)
                column = min(longest + 3, 44, width // 3)
                lines += [line for term, text in kept for line in _explained(term, text, column, width)]
        return lines or [[("Nothing matches. Type less, or press Esc.", "muted")]]


def _explained(term: str, text: str, column: int, width: int) -> list[Line]:
    """A term with its meaning beside it, or under it if it is long. Backticks mark what is typed."""
    meaning = wrap(
        [(part, "primary" if n % 2 else "") for n, part in enumerate(text.split("`"))], width - column
    )
    lines: list[Line] = [[(" " * column, ""), *line] for line in meaning]
    if width_of([(term, "")]) >= column:
        return [*wrap([(term, "bold primary")], width, indent=4), *lines]
    return [[(fit(term, column), "bold primary"), *meaning[0]], *lines[1:]]


class HelpScreen(Page):
    TAB = "help"
    DEFAULT_CSS = "HelpScreen Input.-textual-compact { padding: 0 1; }"
    BINDINGS = [
        Binding("down", "scroll(1)", "Scroll", key_display="↑↓"),
        Binding("up", "scroll(-1)", show=False),
        Binding("pagedown", "page(1)", show=False, priority=True),
        Binding("pageup", "page(-1)", show=False, priority=True),
    ]

    def __init__(self, mistakes: Sequence[str] = ()) -> None:
        """`mistakes` are those in the GM's own content files, each after its file's name."""
        super().__init__()
        self._manual = Manual()
        self._mistakes = [(name, told) for name, _, told in (each.partition(": ") for each in mistakes)]

    def body(self) -> ComposeResult:
        self._manual.topics = [
            ("Mistakes in content files", self._mistakes),
            *topics(self.host.settings.keys),
        ]
        self._manual.set_titles("Help")
        yield self._manual
        yield text_box(placeholder="Type to search the help")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._manual.wanted = event.value.strip().casefold()
        self._manual.scroll_share(0)

    def action_scroll(self, lines: int) -> None:
        self._manual.scroll_lines(lines)

    def action_page(self, pages: int) -> None:
        self._manual.action_page(pages)
