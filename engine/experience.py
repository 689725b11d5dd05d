"""Experience points: what a challenge rating is worth, and what a fight has earned."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from engine.record.state import State
from engine.text import without_form

_XP = {
    "0": 10,
    "1/8": 25,
    "1/4": 50,
    "1/2": 100,
    **{
        str(cr): xp
        for cr, xp in enumerate(
            (
                *(200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900),
                *(7_200, 8_400, 10_000, 11_500, 13_000, 15_000, 18_000, 20_000, 22_000, 25_000),
                *(33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000, 135_000, 155_000),
            ),
            start=1,
        )
    },
}
RATINGS = tuple(_XP)


def xp_for(cr: str | None) -> int:
    """The award for a creature. One with no rating is worth nothing."""
    return _XP.get(cr or "", 0)


class Haul(Struct, frozen=True):
    """Some foes and their XP. Kinds are told as `3 Goblin`, and `unrated` are those that have no rating."""

    xp: int
    rated: tuple[str, ...]
    unrated: tuple[str, ...]


class Award(Struct, frozen=True):
    """`standing` are the foes who took part and are still up: only the GM knows if they were overcome."""

    defeated: Haul
    standing: Haul
    characters: int

    @property
    def share(self) -> int:
        return self.defeated.xp // self.characters if self.characters else 0

    @property
    def headline(self) -> str:
        total = f"{self.defeated.xp:,} XP"
        if self.characters > 1:
            return f"{total}, {self.share:,} each for {self.characters} characters"
        return f"{total} for one character" if self.characters else f"{total}, and no player character"

    @property
    def caveats(self) -> list[str]:
        """What the total leaves out."""
        notes = []
        if self.defeated.unrated:
            notes.append(f"No XP for {', '.join(self.defeated.unrated)}: give a rating with set WHO cr=N.")
        if self.standing.xp:
            notes.append(
                f"Still up, and not counted: {', '.join(self.standing.rated)} ({self.standing.xp:,} XP)."
            )
        return notes


def award(state: State) -> Award:
    """A foe is defeated once it is dead or down, even if it was then cleared from the order."""
    present = [each for each in state.fighters if not each.awaited]
    foes = [c for c in present if c.label.own_side == "foes" and not (c.sheet.player or c.label.summoned)]
    fallen = [(each.sheet.name, each.sheet.xp_rating) for each in state.fighters if each.defeated]
    return Award(
        _haul([*state.cleared, *fallen]),
        _haul((each.sheet.name, each.sheet.xp_rating) for each in foes if each.health.status == "up"),
        sum(each.sheet.player and each.label.own_side != "foes" for each in present),
    )


def _haul(foes: Iterable[tuple[str, str | None]]) -> Haul:
    kinds = Counter((without_form(name), cr) for name, cr in foes)
    told = [
        (f"{count} {name}" if count > 1 else name, count * xp_for(cr)) for (name, cr), count in kinds.items()
    ]
    return Haul(
        sum(xp for _, xp in told),
        tuple(kind for kind, xp in told if xp),
        tuple(kind for kind, xp in told if not xp),
    )
