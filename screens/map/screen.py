"""The map screen: a cursor on the board, and a tool that says what Enter will do there."""

from itertools import islice

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from engine.errors import Refusal
from engine.grid.boards import grown
from engine.play.machine import Done, Refused, Result
from engine.record.board import Square, square_name
from engine.record.creature import Creature
from engine.record.state import State
from engine.resolve.core import position
from engine.text import quote
from saves.playing import Fight
from screens.live import LivePage
from screens.map.attacking import Aim, Attack
from screens.map.files import ask_about_the_map
from screens.map.moving import Move, Place
from screens.map.painting import Lighting, Paint, Terrain
from screens.map.panel import ToolPanel
from screens.map.tool import Proposal, Tool, advice
from screens.map.typing import Restore, Typed
from screens.widgets.board import BoardView
from screens.widgets.commandbar import CommandBar
from screens.widgets.log import Log
from screens.widgets.order import Order
from screens.widgets.spans import fit
from screens.widgets.tabletop import Tabletop, tabletop_of
from screens.widgets.vitals import hp_text

_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_STRIDE = 5
_LABEL = 16
_FOLLOWING = 2
_TOOL_KEYS = (
    ("m", "tool('Move')", "Move"),
    ("a", "attack", "Attack"),
    ("z", "tool('Area')", "Area"),
    ("p", "tool('Place')", "Place"),
    ("t", "tool('Terrain')", "Terrain"),
    ("l", "tool('Light')", "Light"),
    ("f", "file", "Map file"),
    ("colon", "type", "Command"),
)


def _with_hp(creature: Creature) -> str:
    """The name gives way, so that both fit under the narrowest panel."""
    hp = hp_text(creature)
    return creature.name if hp == "?" else f"{fit(creature.name, _LABEL - len(hp)).rstrip()} {hp}"


def _turns(state: State) -> str:
    """Who is up and who follows, since a small terminal has no room for the order."""
    if state.phase != "combat" or state.active is None:
        return ""
    waiting = [who for who in state.order if who not in state.acted]
    coming = (state.creatures[who] for who in dict.fromkeys([*waiting, *state.order]) if who != state.active)
    following = islice((each for each in coming if not (each.dead or each.awaited)), _FOLLOWING)
    up, *rest = (fit(each.name, _LABEL).rstrip() for each in (state.creatures[state.active], *following))
    return f"▶ {up} · next {', '.join(rest)}" if rest else f"▶ {up}"


class MapScreen(LivePage):
    """The board has the focus, so letters are keys.

    The command bar takes it for dice, on `:`, and once a letter that is no key shows that a line is meant.
    """

    TAB = "map"
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    MapScreen #table { height: 1fr; }
    MapScreen #side { width: 27; }
    MapScreen.-wide #side, MapScreen.-huge #side { width: 46; }
    MapScreen Log { height: 4; }
    MapScreen.-tall Log { height: 8; }
    MapScreen.-narrow Order, MapScreen.-short Order { display: none; }
    MapScreen ToolPanel { height: 3fr; }
    MapScreen Order { height: 2fr; }
    """
    BINDINGS = [
        *(
            Binding(key, f"step({x}, {y})", "Move the cursor", show=False)
            for key, (x, y) in _DIRECTIONS.items()
        ),
        *(
            Binding(f"shift+{key}", f"step({x * _STRIDE}, {y * _STRIDE})", f"{_STRIDE} squares", show=False)
            for key, (x, y) in _DIRECTIONS.items()
        ),
        *(
            Binding(str(n + 1), f"choose({n})", "Pick from the tool's list", show=False, key_display="1-9")
            for n in range(9)
        ),
        Binding("enter", "commit", "Do what the bar says", show=False),
        Binding("space", "mark", "Mark a waypoint, or a block's corner", show=False),
        Binding("tab", "select(1)", "Next or previous creature", show=False),
        Binding("shift+tab", "select(-1)", "Next or previous creature", show=False),
        Binding("plus,equals_sign", "resize(1)", "Size an area", show=False),
        Binding("minus", "resize(-1)", "Size an area", show=False),
        Binding("c", "cover", "Overrule an attack's cover", show=False),
        Binding("delete", "unplace", "Take off the map", show=False),
        Binding("pageup", "scroll_log(-1)", "Scroll the log", show=False, priority=True),
        Binding("pagedown", "scroll_log(1)", "Scroll the log", show=False, priority=True),
        *(Binding(*each, show=False) for each in _TOOL_KEYS),
    ]

    def __init__(self, fight: Fight) -> None:
        super().__init__(fight)
        self.board = BoardView(focusable=True)
        self.bar = CommandBar(fight, self.perform, lambda: self._proposal.says)
        self.cursor: Square = (0, 0)
        self._stood: Square | None = None
        self._panel, self._order, self._story = (
            ToolPanel([(key, name) for key, _, name in _TOOL_KEYS]),
            Order(),
            Log(),
        )
        self._move, self._attack, self._aim, self._place = (
            Move(fight),
            Attack(fight),
            Aim(fight),
            Place(fight),
        )
        tools = (self._move, self._attack, self._aim, self._place, Terrain(fight), Lighting(fight))
        self._tools = {tool.NAME: tool for tool in tools}
        self._in_hand: Tool = self._move
        self._tabletop, self._proposal = Tabletop(), advice("")
        self._typed = Typed(fight)
        self.bar.with_earlier_keys = lambda line: self._typed.take_more(line)
        self._selected: int | None = None
        self._moved_on = False
        self._grip: Square | None = None
        self._release_commits = False
        self._pressed_on: tuple[int | None, Square] = (None, (0, 0))

    def body(self) -> ComposeResult:
        with Horizontal(id="table"):
            with Vertical():
                yield self.board
                yield self._story
            with Vertical(id="side"):
                yield self._panel
                yield self._order
        yield self.bar

    @property
    def tool(self) -> Tool:
        """Move stands in for two others: it places whoever is not on the map, and attacks a foe."""
        creature = self._move.creature
        if self._in_hand is not self._move:
            return self._in_hand
        if creature is None or creature.position is None:
            return self._place
        target = None if self._move.marks or self._grip else self._attack.target(self.cursor)
        fighting = self.fight.state.phase == "combat"
        return (
            self._attack
            if fighting and target and target.opposes(creature) and not target.dead
            else self._move
        )

    def show_state(self) -> None:
        fight, encounter = self.fight, self.fight.encounter
        state = fight.state_so_far
        self._typed.clear()
        if fight.selected != self._selected:
            self._selected, self._moved_on = fight.selected, False
            for tool in self._tools.values():
                tool.reset()
            creature = self._move.creature
            self.cursor = (creature and creature.position) or self.cursor
        # Left behind by a typed move, the cursor would have Enter walk it back.
        stands = self._move.creature and self._move.creature.position
        if stands and self.cursor == self._stood:
            self.cursor = stands
        self._stood = stands or None
        self._tabletop = tabletop_of(state, fight.selected)._replace(board=grown(state.board, []))
        self._order.show(state, fight.selected)
        self.show_log(self._story)
        self._story.set_titles("Log", _turns(state))
        self.set_focus(self.bar.box if encounter.paused or self.bar.text else self.board)
        self._point(self.cursor)

    def _point(self, square: Square) -> None:
        board = grown(self._tabletop.board, [])
        self.cursor = max(0, min(square[0], board.width - 1)), max(0, min(square[1], board.height - 1))
        tool = self.tool
        try:
            self._proposal = self._propose(tool)
        except Refusal as refusal:
            self._proposal = advice(str(refusal))
        there = [_with_hp(each) for each in position.on_square(self.fight.state, self.cursor)]
        self.board.show(self._tabletop, self._proposal.overlay, self.cursor)
        self._panel.show(tool, self._proposal.details, " ".join([square_name(self.cursor), *there[:1]]))
        self.bar.update()

    def _propose(self, tool: Tool) -> Proposal:
        if self.fight.encounter.paused:
            return Proposal([], details=[[("Answer in the bar below.", "accent")]])
        if tool is self._move and (other := self._bystander()) is not None:
            name = self.fight.state.creatures[other].name
            return Proposal([("⏎ ", "bold primary"), (f"Select {name}", "")])
        return tool.propose(self.cursor)

    def _bystander(self) -> int | None:
        """A creature under the cursor that Enter selects, where it would be odd to walk onto it."""
        there = [
            each.id for each in position.on_square(self.fight.state, self.cursor) if not each.out_of_play
        ]
        free_hand = self.tool is self._move and not (self._move.marks or self._grip)
        return there[0] if free_hand and there and self._selected not in there else None

    def report(self, result: Result) -> None:
        self.bar.report(result)
        if isinstance(result, Refused) and self.bar.text:
            self.set_focus(self.bar.box)

    def on_key(self, event: events.Key) -> None:
        character = (event.character or "") if event.is_printable else ""
        if self.focused is not self.board:
            return
        if event.key == "enter" and self._typed.is_a_whole_line():
            self._go_on_typing(self._typed.take())
            self.bar.action_submit()
        elif not character or (event.key == "colon" and not self._names_someone(self._typed.text)):
            self._typed.clear()
            return
        elif event.key in self.active_bindings and event.key != "colon":
            self._typed.note(character, self._way_back())
            return
        elif self.bar.box.on_its_own(character):
            self._typed.clear()
        else:
            self._go_on_typing(self._typed.take(character))
        event.stop()
        event.prevent_default()

    def _names_someone(self, text: str) -> bool:
        """`t1:` says who acts, whereas `t` and then `:` are two keys."""
        names = (each.name.casefold() for each in self.fight.state.creatures.values())
        return bool(text[1:]) and any(name.startswith(text.rstrip("0123456789-") or " ") for name in names)

    def _way_back(self) -> Restore:
        in_hand, cursor = self._in_hand, self.cursor
        settings = [(tool, tool.settings()) for tool in self._tools.values()]

        def restore() -> None:
            for tool, kept in settings:
                tool.restore(kept)
            self._in_hand = in_hand
            self._point(cursor)

        return restore

    def _go_on_typing(self, line: str) -> None:
        self.bar.fill(line)
        self.action_type()

    def _select(self, who: int) -> None:
        self.fight.selected = who
        self.show_state()

    def action_step(self, across: int, down: int) -> None:
        self.bar.drop_notice()
        self._point((self.cursor[0] + across, self.cursor[1] + down))

    def action_select(self, step: int) -> None:
        """Placing a creature has gone on to the next already, so a Tab straight after it stays there."""
        order = [each.id for each in self.fight.state.ordered if not (each.lair or each.dead)]
        stay, self._moved_on = self._moved_on and step > 0, False
        if order and not stay:
            self._select(
                order[(order.index(self._selected) + step) % len(order) if self._selected in order else 0]
            )

    def action_tool(self, name: str) -> None:
        """A tool's key, pressed again, goes round its options."""
        tool = self._tools[name]
        if tool is self.tool and (options := tool.options()):
            tool.choose((tool.choice + 1) % len(options))
        else:
            tool.marks = []
        self._in_hand = tool
        self._point(self.cursor)

    def action_attack(self) -> None:
        """At whoever is under the cursor, or else the nearest foe, and then each further one."""
        foes, target = self._attack.foes(), self._attack.target(self.cursor)
        if target is not None and self.tool is not self._attack:
            self._in_hand = self._attack
        elif foes:
            self._in_hand, self._move.marks = self._attack, []
            self.cursor = foes[(foes.index(self.cursor) + 1) % len(foes) if self.cursor in foes else 0]
        else:
            # A toast would outstay the key, which may be only a letter of a line.
            self.bar.report(Refused("There is no foe of the selected creature on the map."))
        self._point(self.cursor)

    def action_choose(self, number: int) -> None:
        if number < len(self.tool.options()):
            self.tool.choose(number)
            self._point(self.cursor)

    def action_mark(self) -> None:
        (self._move if self._in_hand is self._move else self.tool).mark(self.cursor)
        self._point(self.cursor)

    def action_resize(self, squares: int) -> None:
        if self.tool is self._aim:
            self._aim.resize(squares)
            self._point(self.cursor)

    def action_cover(self) -> None:
        if self.tool is self._attack:
            self._attack.cycle_cover()
            self._point(self.cursor)

    def action_commit(self) -> None:
        line, tool = self._proposal.line, self.tool
        if not self.fight.encounter.paused and (other := self._bystander()) is not None:
            self._select(other)
        elif line is not None and self._proposal.unfinished:
            self._in_hand = self._move
            self._go_on_typing(line)
        elif line is not None:
            tool.marks = []
            if tool in (self._attack, self._aim):
                self._in_hand = self._move
            if isinstance(self.perform(line), Done) and tool is self._place:
                self._select_the_unplaced()

    def _select_the_unplaced(self) -> None:
        state = self.fight.state
        waiting = [
            each.id for each in state.ordered if each.position is None and not (each.lair or each.dead)
        ]
        if waiting:
            self._select(waiting[0])
            self._moved_on = True
        elif self._in_hand is self._move and state.active is not None:
            self._select(state.active)

    def action_unplace(self) -> None:
        if creature := self._attack.target(self.cursor) or self._move.creature:
            self.perform(f"unplace {quote(creature.name)}")

    def action_file(self) -> None:
        def go_on(more: str) -> None:
            self._typed = typed
            self._go_on_typing(typed.take(more))

        typed, self._typed = self._typed, Typed(self.fight)
        if not typed.text:
            typed.note("f", self._way_back())
        ask_about_the_map(self, self.fight.state, self.perform, go_on)

    def action_type(self) -> None:
        self.set_focus(self.bar.box)

    def action_scroll_log(self, pages: int) -> None:
        self._story.action_page(pages)

    async def action_back(self) -> None:
        """One thing at a time: the bar, the marks, the tool, and then the screen."""
        typing = self.focused is self.bar.box
        if self.bar.escape() or typing:
            self.show_state()
        elif self._in_hand.marks or self._in_hand is not self._move:
            if not self._in_hand.marks:
                self._in_hand = self._move
            self._in_hand.marks = []
            self._point(self.cursor)
        else:
            await super().action_back()

    @on(Order.Selected)
    def _order_clicked(self, event: Order.Selected) -> None:
        self._select(event.who)

    @on(ToolPanel.Chosen)
    def _option_clicked(self, event: ToolPanel.Chosen) -> None:
        self.action_choose(event.number)

    @on(BoardView.Pointed)
    def _pointed(self, event: BoardView.Pointed) -> None:
        """A click shows what would happen and a second click does it. A drag does it on letting go."""
        if self.fight.encounter.paused:
            self.set_focus(self.bar.box)
        elif event.how == "down":
            self._pressed(event)
        elif event.how == "drag":
            self._dragged(event.square)
        else:
            if self._release_commits:
                self.action_commit()
            self._grip, self._release_commits = None, False
            self._point(self.cursor)

    def _pressed(self, event: BoardView.Pointed) -> None:
        self._typed.clear()
        self.bar.drop_notice()
        again = event.square == self.cursor
        self._pressed_on = (event.who, event.square)
        if event.other_button and event.who is not None:
            self._select(event.who)
        elif event.other_button:
            self.cursor = event.square
            self.action_mark()
        else:
            self._point(event.square)
            tool = self.tool
            if isinstance(tool, Paint):
                tool.marks = tool.marks or [event.square]
            elif tool is self._place and event.who is not None:
                self._select(event.who)
                return
            self._release_commits = (
                again or tool is self._place or isinstance(tool, Paint) or bool(self._bystander())
            )

    def _dragged(self, square: Square) -> None:
        """A token is carried by the square that it was picked up by."""
        who, start = self._pressed_on
        carried = self.fight.state.creatures.get(who or 0)
        if self._grip is None and carried and self._in_hand in (self._move, self._place):
            self._select(carried.id)
            x, y = carried.position or start
            self._grip = (start[0] - x, start[1] - y)
        self._release_commits = self._grip is not None or isinstance(self.tool, Paint | Place)
        dx, dy = self._grip or (0, 0)
        self._point((square[0] - dx, square[1] - dy))
