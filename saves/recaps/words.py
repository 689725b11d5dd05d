"""The words of a recap that are the same in every form. All of it is plain text, still to be escaped."""

from collections.abc import Callable

from engine.review.deeds import AFTERWARDS
from engine.review.recap import Recap
from engine.review.story import Line
from engine.review.summary import Tally

_LUCK_NOTE = "Luck is how far a creature's mean d20 lies from a fair die's 10.5, and in how many rolls."


def subtitle(recap: Recap) -> str:
    rounds = f"{recap.round} round{'' if recap.round == 1 else 's'}"
    progress = {"combat": f"In round {recap.round}", "ended": f"Ended after {rounds}"}
    parts = (progress.get(recap.phase, "Not yet begun"), "Players' recap" if recap.player_safe else "")
    return " · ".join(filter(None, (*parts, recap.rules and f"Rules: {recap.rules}")))


def round_name(number: int) -> str:
    return {0: "Before the fight", AFTERWARDS: "After the fight"}.get(number, f"Round {number}")


def table_note(recap: Recap) -> str:
    tallies = [each.tally for each in recap.standings if each.tally]
    spare = 0 if recap.player_safe else sum(each.taken - each.dealt for each in tallies)
    return _LUCK_NOTE + (f" {spare} of the damage taken is credited to nobody." if spare > 0 else "")


def _luck(tally: Tally) -> str:
    return "–" if tally.luck is None else f"{tally.luck:+.1f} in {len(tally.d20s)}"


_COLUMNS: dict[str, Callable[[Tally], object]] = {
    "Dealt": lambda tally: tally.dealt,
    "Taken": lambda tally: tally.taken,
    "Healing": lambda tally: tally.healing,
    "Attacks": lambda tally: tally.attacks,
    "Hits": lambda tally: tally.hits,
    "Criticals": lambda tally: tally.criticals,
    "Luck": _luck,
}


def summary_table(recap: Recap) -> list[list[str]]:
    """The headings, then a row for each creature. The first three columns are words, the rest numbers."""
    columns = [name for name in _COLUMNS if name != "Dealt" or not recap.player_safe]
    rows = [
        [each.name, each.side, each.health]
        + [str(_COLUMNS[name](each.tally)) if each.tally else "–" for name in columns]
        for each in recap.standings
    ]
    return [["Creature", "Side", "Health", *columns], *rows]


def sections(recap: Recap) -> list[tuple[str, list[Line]]]:
    """The log under its headings. A warning, a reminder or a note says that it is one."""
    found: list[tuple[str, list[Line]]] = [(round_name(0), [])]
    for line in recap.log:
        if line.tone == "round":
            found.append((line.text, []))
        elif line.tone in ("warning", "reminder", "note"):
            label = f"{line.tone.capitalize()}: "
            found[-1][1].append(Line(label + line.text.removeprefix(label), line.tone))
        else:
            found[-1][1].append(line)
    return [(heading, lines) for heading, lines in found if lines]
