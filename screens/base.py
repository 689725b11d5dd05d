"""What every full screen has in common, and what screens need from the app."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, cast

from textual import events, on
from textual.actions import SkipAction
from textual.app import App, ComposeResult

from engine.errors import Refusal
from engine.record.state import State
from saves.settings import Settings
from screens.keys import TABS, bindings, key_for, key_name
from screens.textual_internals import Thrifty, toasts, withdraw
from screens.widgets.topbar import KeyBar, TopBar, moment

if TYPE_CHECKING:
    from screens.dialogs import Dialog, Result

# A toast that lasts this long is about a damaged save, and stays when the screen changes.
NOTICE_SECONDS = 20


class Host(Protocol):
    """The app, as screens see it. A method that cannot do its work raises Refusal.

    The app also has the actions that `screens.keys.KEYS` names, and `action_back`.
    """

    settings: Settings

    def play(self, name: str) -> None:
        """Open or resume a saved fight."""

    def play_with(self, name: str, party: str) -> None:
        """Open a prepared fight with that party in place of its own."""

    def new_fight(self, name: str, rules: str, parties: Sequence[str] = ()) -> None:
        """Make a fight with those parties, and open it. `rules` is a ruleset's name or a file's path."""

    def demo(self) -> None: ...

    def replay(self, name_or_path: str | Path) -> None: ...

    def leave_fight(self, name: str) -> None:
        """Close that fight if it is the open one, so that it can be renamed or deleted."""

    def settle_proposal(self, accepted: bool) -> None:
        """Carry out, or turn down, the oldest proposal from the players' page."""

    def rule_choices(self) -> Sequence[tuple[str, str]]:
        """Each ruleset's name and a one-line summary."""


def key_shown(app: App[Any], name: str) -> str:
    """The key that `name` is on now, as a footer shows it."""
    return key_name(key_for(name, cast(Host, app).settings.keys))


class Page(Thrifty):
    """A full screen: the top bar, what `body` yields, and the footer of keys.

    For CSS it is `-narrow`, `-wide` or `-huge`, and `-short` or `-tall`. It shows tabs if it has a `TAB`.
    """

    TAB: ClassVar[str | None] = None
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide"), (170, "-huge")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]
    BINDINGS = bindings("help", *TABS, "players", "back", "second", "palette", "home")

    def __init__(self) -> None:
        super().__init__()
        self.top_bar = TopBar(self.TAB)
        self._behind_a_dialog = self._has_shown = False

    def _fit(self) -> None:
        """Textual sets these classes only after a first layout, which would flash up in the wrong shape."""
        steps = (self.HORIZONTAL_BREAKPOINTS or [], self.VERTICAL_BREAKPOINTS or [])
        for cells, sizes in zip(self.app.size, steps, strict=True):
            self.add_class([name for least, name in sizes if cells >= least][-1], update=False)

    @property
    def host(self) -> Host:
        return cast(Host, self.app)

    def compose(self) -> ComposeResult:
        self._fit()
        yield self.top_bar
        yield from self.body()
        yield KeyBar()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def on_screen_suspend(self) -> None:
        self._behind_a_dialog = any(screen.is_modal for screen in self.app.screen_stack[-1:])

    @on(events.ScreenResume)
    def _style_once(self, event: events.ScreenResume) -> None:
        """Textual would apply every style again, though the first time it has only just done so."""
        event.refresh_styles &= self._has_shown
        self._has_shown = True

    def on_screen_resume(self) -> None:
        """What another screen had to say is left behind with it."""
        if not self._behind_a_dialog:
            for toast in toasts(self.app):
                if toast.timeout < NOTICE_SECONDS:
                    withdraw(self.app, toast)

    def show_fight(self, name: str, state: State) -> None:
        """Put the fight's name, ruleset and round in the top bar."""
        self.top_bar.show(name, state.rules_name, moment(state))

    def ask(self, dialog: "Dialog[Result]", then: "Callable[[Result], object]") -> None:
        """Open a dialog and, unless it is cancelled, pass its answer on. A Refusal of that is shown."""

        def answered(result: "Result | None") -> None:
            if result is not None:
                with self.refusals():
                    then(result)

        self.app.push_screen(dialog, answered)

    def tell(self, message: str) -> None:
        self.notify(message, markup=False)

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """Show a Refusal as a toast, and skip the rest of the block."""
        try:
            yield
        except Refusal as refusal:
            self.notify(str(refusal), severity="error", timeout=8, markup=False)

    def action_second_keys(self) -> None:
        """In a text box with a selection, the default key still cuts."""
        from screens.second_keys import SecondKeys, ways_on

        if getattr(self.focused, "selected_text", "") and not getattr(self.focused, "is_offering", False):
            raise SkipAction
        # Its action is run here, as a simulated key would wait behind those already typed.
        self.ask(
            SecondKeys(list(ways_on(self))),
            lambda way: self.app.call_later(self.app.run_action, way.bound.binding.action, way.bound.node),
        )

    async def action_back(self) -> None:
        await self.app.run_action("back")
