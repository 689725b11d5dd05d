"""What is kept in view of an entry that is taller than the log."""

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.record.creature import Creature
from engine.record.events import ConditionsSet, HealthSet, Rolled, Said, SheetSet
from engine.record.history import Entry, History
from engine.text import unnumbered
from screens.widgets import vitals

# What goes last when there is no room for everything.
_RANKS = {"warning": 0, "turn": 0, "reminder": 2}
TALLY_RANK, _OTHERS = 1, 3
_MOST_NAMED = 3


def tally(history: History, entry: Entry) -> Said | None:
    """What came of it, in one line: `2 of 3 hit · Ana −14 (31/45) prone · Kobold 1, Kobold 2 dead`."""
    before, after = (history.state_at(each).creatures for each in (entry.parent or 0, entry.id))
    touched = (each.who for each in entry.events if isinstance(each, HealthSet | ConditionsSet))
    alike: dict[str, list[str]] = {}
    saves = [each for each in entry.events if type(each) is Rolled and each.kind == "save"]
    # Several saves are counted, and a failed one shows in what it brought.
    saved = {each.who: ["saved"] for each in saves if len(saves) == 1 and each.outcome == "success"}
    for who in dict.fromkeys([*touched, *saved]):
        if who not in before or who not in after:
            continue
        if told := " ".join([*_changes(before[who], after[who]), *saved.get(who, ())]):
            alike.setdefault(told, []).append(after[who].name)
    text = " · ".join([*_counts(entry), *(f"{_together(names)} {told}" for told, names in alike.items())])
    return Said(text, "result") if text else None


def _together(names: list[str]) -> str:
    """Many of one kind are counted, which leaves room for the others."""
    kinds = Counter(map(unnumbered, names))
    shown = (f"{unnumbered(e)} ×{n}" if (n := kinds[unnumbered(e)]) > _MOST_NAMED else e for e in names)
    return ", ".join(dict.fromkeys(shown))


def _counts(entry: Entry) -> Iterator[str]:
    for kind, word in (("attack", "hit"), ("save", "saved")):
        rolls = [each for each in entry.events if type(each) is Rolled and each.kind == kind]
        # Not those that an area's damage then forced, as to shake off a charm.
        alike = [each for each in rolls if (each.what, each.dc) == (rolls[0].what, rolls[0].dc)]
        outcomes = [each.outcome for each in (alike if kind == "save" and alike[1:] else rolls)]
        if outcomes[1:]:
            yield f"{sum(each in ('hit', 'crit', 'success') for each in outcomes)} of {len(outcomes)} {word}"


def _changes(before: Creature, after: Creature) -> Iterator[str]:
    old, new = before.health, after.health
    if after.dead:
        yield from () if before.dead else ("dead",)
        return
    gained = (new.hp or 0) + new.temp_hp - new.taken - ((old.hp or 0) + old.temp_hp - old.taken)
    if before.form != after.form:
        yield f"({vitals.hp_text(after)})"
    elif gained:
        yield f"{gained:+}".replace("-", "−") + ("" if new.hp is None else f" ({vitals.hp_text(after)})")
    if new.status != old.status:
        yield new.status
    had = {each.name for each in before.conditions}
    yield from dict.fromkeys(vitals.words(each.name) for each in after.conditions if each.name not in had)
    if before.concentration and not after.concentration:
        yield f"loses {before.concentration.spell}"


def ranks(entry: Entry | None, lines: Sequence[Said]) -> list[int]:
    """Of each line. Damage is in the tally, so ranks below the rolls that tell how it came about.

    The tally says nothing of a lone attack, so that one's rolls rank above what followed from them.
    """
    events = entry.events if entry else ()
    is_lone = sum(type(each) is Rolled and each.kind == "attack" for each in events) == 1
    below, due = dict[Said, int](), 1
    for event in events:
        if type(event) is Said:
            below[event], due = due, 1
        elif type(event) is Rolled:
            due = 0 if is_lone else 1
        elif type(event) is HealthSet:
            due = 2 if event.cause == "damage" else 1
    return [_RANKS.get(said.tone, _OTHERS + below.get(said, 1)) for said in lines]


def opening_asides(entry: Entry) -> Iterator[Said]:
    """Scores that a command asked for are put on their sheets, and told, ahead of what it did."""
    for change, said in zip(entry.events[::2], entry.events[1::2], strict=False):
        if type(change) is not SheetSet or type(said) is not Said or said.tone != "result":
            return
        yield said


def count_pressing(ranked: Sequence[int]) -> int:
    """Warnings, turns and reminders."""
    return sum(rank < _OTHERS for rank in ranked)


def kept(ranked: Sequence[tuple[int, int]], room: int) -> list[int]:
    """How many lines each gets, given its rank and its height. Among equals the latest come first."""
    given = [0] * len(ranked)
    order = sorted(range(len(ranked)), key=lambda at: (ranked[at][0], -at))
    pressing = [at for at in order if ranked[at][0] < _OTHERS]
    for at in pressing[:room]:
        given[at] = 1
    for at in order:
        wanted, left = ranked[at][1] - given[at], room - sum(given)
        if at in pressing or wanted <= left:
            given[at] += min(wanted, left)
    return given
