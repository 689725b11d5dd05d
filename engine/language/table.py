"""The table of commands, which is also the state machine: each row says which phases take it.

To add a command, write one function with `@verb` in the fitting file of `verbs/`. It reads its words and
returns a plan; help, completion, previews, undo and saving follow from the row.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from engine.record.state import Phase
from engine.registry import Registry

if TYPE_CHECKING:
    from engine.language.args import Args
    from engine.resolve.core.run import Run

Plan = Callable[["Run"], None]
Reader = Callable[["Args"], Plan]
Kind = Literal["action", "step", "correction", "query", "history"]

EVERY_PHASE: tuple[Phase, ...] = ("setup", "initiative", "combat", "ended")
COMBAT: tuple[Phase, ...] = ("combat",)
OUT_OF_COMBAT: tuple[Phase, ...] = ("setup", "initiative", "ended")


class Verb(Struct, frozen=True):
    """An `action` is what `amend` looks for. A `correction` is kept from the players. A `query` leaves no
    entry. A `history` command has no reader: it works on the history, so the encounter carries it out.
    One that `yields` is newer than lines such as `form 7`, which still hurt a creature whose name begins so.
    """

    name: str
    usage: str
    summary: str
    group: str
    kind: Kind
    read: Reader | None = None
    aliases: tuple[str, ...] = ()
    phases: tuple[Phase, ...] = EVERY_PHASE
    yields: bool = False


VERBS = Registry[Verb]("engine.language.verbs")
"""By name and by alias."""


def register(row: Verb) -> None:
    VERBS.update(dict.fromkeys((row.name, *row.aliases), row))


def verb(
    usage: str,
    summary: str,
    group: str,
    kind: Kind = "step",
    aliases: tuple[str, ...] = (),
    phases: tuple[Phase, ...] = EVERY_PHASE,
    yields: bool = False,
) -> Callable[[Reader], Reader]:
    """The command's name is the first word of `usage`."""

    def add(read: Reader) -> Reader:
        register(Verb(usage.split()[0], usage, summary, group, kind, read, aliases, phases, yields))
        return read

    return add


for _usage, _summary, _aliases in (
    ("undo [#N]", "Take back the last action, the last die of a half-finished one, or entry N alone", ("u",)),
    ("redo", "Bring back what undo took, with the same dice", ()),
    (
        "amend [#N] OPTIONS",
        "Resolve the last action, or entry N, again with the options added and its dice kept."
        " `instead LINE` retypes it",
        (),
    ),
    ("reroll [#N]", "Resolve it again with new d20s for its first roll", ()),
    ("cancel", "Drop a half-finished action", ()),
):
    register(Verb(_usage.split()[0], _usage, _summary, "Taking it back", "history", aliases=_aliases))
