"""What the GM adds to a command to bend one resolution: `adv`, `cover=half`, `block`, `none=Bo`."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from engine.grid.areas import Blast
from engine.record.action import Cost
from engine.record.board import Square
from engine.text import title_of

Share = Literal["full", "half", "quarter", "none"]
SHARES: dict[Share, int] = {"full": 4, "half": 2, "quarter": 1, "none": 0}
"""Each share of some damage, in quarters."""

REACTIONS = {"block": "Block", "dodge": "Dodge", "opp": "an opportunity attack"}
"""Those that are settings of a ruleset. Every other is a feature."""


def reaction_title(name: str) -> str:
    return REACTIONS.get(name) or title_of(name)


def shared(share: Share, change: Share | Literal["halve"]) -> Share:
    halves: dict[Share, Share] = {"full": "half", "half": "quarter"}
    return halves.get(share, share) if change == "halve" else change


ANYWAY = "anyway"
"""The value of a named reroll that is for a success too."""


class Options(Struct):
    """In `advantage`, `disadvantage` and `cover`, None stands for the command's own rolls or every target.

    `facts` are the circumstances declared, `ignore` the names of modifiers switched off, and `variants` a
    stat block's conditional damage. `distance` is in feet. `area` is what picked the targets, if one did.
    Otherwise cover against a save is measured from whoever it is `aimed_by`.
    `reactions` are the features named, in order, each with any value. One is for whoever can take it, unless
    `reactors` says for whom. `singled_out` are those that a feature is told to choose.
    `picks` answer a feature's own choice, `form` is the monster to become or
    to summon, `number` how many come, and `amount` the number typed after a feature.
    `portions` are each target's part of a sum that is shared out.
    `spell` is the one to dispel, `weapon` the one to enchant, and `square` where to teleport.
    """

    advantage: list[int | None] = []
    disadvantage: list[int | None] = []
    bonuses: list[str] = []
    cover: dict[int | None, str] = {}
    facts: set[str] = set()
    ignore: set[str] = set()
    reactions: dict[str, str] = {}
    reactors: dict[str, set[int]] = {}
    singled_out: dict[str, list[int]] = {}
    variants: set[str] = set()
    picks: set[str] = set()
    form: str | None = None
    number: int | None = None
    spell: str | None = None
    weapon: str | None = None
    square: Square | None = None
    amount: int | None = None
    portions: dict[int, int] = {}
    shares: dict[int, Share] = {}
    adjacent: bool | None = None
    distance: int | None = None
    thrown: bool = False
    unhurried: bool = False
    group: bool = False
    keep: int | None = None
    cost: Cost | None = None
    area: Blast | None = None
    aimed_by: int | None = None

    def names(self, reaction: str, who: int) -> bool:
        """Whether the line says that this creature takes that reaction."""
        return reaction in self.reactions and who in self.reactors.get(reaction, (who,))

    def aim_at(self, creatures: Sequence[int]) -> None:
        """For a command with no roll of its own, a plain `adv` or `dis` is for the saves that it causes."""
        for sources in (self.advantage, self.disadvantage):
            sources += [who for _ in range(sources.count(None)) for who in creatures]

    def aside(self) -> "Options":
        """What still holds for a roll that the command only sets off, such as a concentration save."""
        return Options(
            advantage=[who for who in self.advantage if who is not None],
            disadvantage=[who for who in self.disadvantage if who is not None],
            ignore=self.ignore,
            reactions=self.reactions,
            reactors=self.reactors,
            singled_out=self.singled_out,
        )
