"""The rows of the order, with like creatures and the dead folded away."""

from collections import Counter
from collections.abc import Collection
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace
from rich.cells import cell_len

from engine.record.creature import Creature, Health
from engine.record.state import State
from engine.text import unnumbered
from screens.widgets import vitals
from screens.widgets.spans import Line, Span, fit

THE_DEAD = 0
_FEWEST_ALIKE = 3


class Outline(NamedTuple):
    """What the order needs to know of every creature, in view or not. The widths are in cells."""

    kind: object
    tags: object
    has_news: bool
    name_width: int
    hp_width: int
    initiative_width: int


_outlines: dict[int, tuple[Creature, Outline]] = {}


def outline_of(creature: Creature) -> Outline:
    """Kept, since a command leaves most of a horde as it was."""
    kept = _outlines.get(creature.id)
    if kept is None or kept[0] is not creature:
        outline = Outline(
            _kind(creature),
            vitals.behind_tags(creature),
            _has_news(creature),
            cell_len(creature.name) + 2 * creature.secret,
            len(vitals.hp_text(creature)),
            len(str(creature.initiative or 0)),
        )
        kept = _outlines[creature.id] = creature, outline
    return kept[1]


class Fold(NamedTuple):
    """The row that stands for several. Its `key` is the id of its first member, or `THE_DEAD`."""

    key: int
    members: list[Creature]
    is_open: bool

    def as_one(self, name_width: int) -> Creature:
        """To be drawn as a creature is, with all their HP. Its name is cut before its count is."""
        first, members = self.members[0], self.members
        count = f"×{len(members)}"
        stem = unnumbered(first.name)
        name = fit(stem, min(cell_len(stem) + 1, name_width - len(count)))
        hps, mosts = [each.health.hp for each in members], list(map(vitals.max_hp, members))
        known = None not in hps and all(mosts)
        hp, most = (sum(filter(None, hps)), sum(filter(None, mosts))) if known else (None, None)
        return replace(
            first,
            label=replace(first.label, name=name + count),
            health=Health(hp, most, taken=sum(each.health.taken for each in members)),
            readout=replace(
                first.readout, max_hp=most, ac=Counter(e.readout.ac for e in members).most_common()[0][0]
            ),
            conditions=(),
        )

    def tags(self, state: State) -> list[Line]:
        """How many have each condition."""
        alike: dict[object, list[Creature]] = {}
        for each in self.members:
            alike.setdefault(outline_of(each).tags, []).append(each)
        counts: Counter[Span] = Counter()
        for members in alike.values():
            for tag in vitals.tags(members[0], state):
                counts[tag[0]] += len(members)
        return [[(f"{count} {name}", colour)] for (name, colour), count in counts.items()]


def rows_of(
    state: State, height: int, selected: int | None, opened: Collection[int]
) -> list[Creature | Fold]:
    """Like neighbours fold only if the order would not fit. Whoever acts always has a row.

    A fold is open if its key is `opened`, or while the GM has one of its members selected.
    """

    def fold(key: int, members: list[Creature]) -> list[Creature | Fold]:
        is_open = key in opened or (selected != state.active and any(each.id == selected for each in members))
        return [
            Fold(key, members, is_open),
            *(each for each in members if is_open or each.id == state.active),
        ]

    everyone = state.ordered
    dead = [each for each in everyone if each.dead and not each.sheet.player and each.id != state.active]
    gone = {each.id for each in dead} if dead[1:] else set()
    standing = [each for each in everyone if each.id not in gone]
    rows: list[Creature | Fold] = []
    for _, run in groupby(standing, lambda each: outline_of(each).kind):
        alike = list(run)
        folds = len(alike) >= _FEWEST_ALIKE and len(standing) + bool(gone) > height
        rows += fold(alike[0].id, alike) if folds else alike
    return rows + fold(THE_DEAD, dead) if gone else rows


def _kind(creature: Creature) -> object:
    if creature.sheet.player or creature.lair:
        return creature.id
    return creature.sheet.name, unnumbered(creature.name), creature.label.side, creature.secret


def _has_news(creature: Creature) -> bool:
    """Whether it has a tag that the GM must be able to read, which standing in an aura is not."""
    borne = any(each.spell or not each.inside for each in creature.conditions)
    return not creature.dead and bool(borne or creature.concentration)
