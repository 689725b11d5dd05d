"""A forecast in words, for the dialog and the command line alike."""

from rich.cells import cell_len

from engine.forecast.fights import ROUND_LIMIT
from engine.forecast.findings import Findings
from engine.forecast.tactics import TACTICS
from engine.forecast.tally import Estimate
from engine.resolve.core.odds import percent
from engine.text import listed
from screens.widgets.spans import Line, fit, wrap

_COLUMN = 18


def forecast_lines(findings: Findings, width: int) -> list[Line]:
    tally = findings.tally
    (mean, low, high), (short, long) = tally.mean_rounds, tally.usual_rounds
    usually = str(short) if short == long else f"{short} to {long}"
    wins, interval = _told(tally.chance(tally.wins))
    lines: list[Line] = [
        [(f"The party wins {wins}", "bold"), (interval, "muted")],
        [
            (f"It lasts {mean:.1f} rounds", ""),
            (f" ({low:.1f}–{high:.1f})", "muted"),
            (f", and {usually} in nine fights of ten", ""),
        ],
        *([(f"! {caution}", "warn")] for caution in _cautions(findings)),
        [],
        *_fates(findings, width),
    ]
    if assumed := findings.lineup.assumed:
        lines += [[], [("Assumed", "bold")]]
        lines += [[(f"{name} ", ""), (f"{told}.", "muted")] for name, told in assumed.items()]
    if unused := findings.unused:
        lines += [[], [("Never used", "bold")]]
        lines += [[(f"{name}: ", ""), (", ".join(idle), "muted")] for name, idle in unused.items()]
    lines += [[], [("Tactics", "bold")], *([(f"· {rule}", "muted")] for rule in TACTICS)]
    return [piece for line in lines for piece in wrap(line, width, indent=2)]


def _told(chance: Estimate) -> tuple[str, str]:
    return percent(chance.value), f" ({percent(chance.low).rstrip('%')}–{percent(chance.high)})"


def _fates(findings: Findings, width: int) -> list[Line]:
    characters = findings.characters
    names = min(max(map(cell_len, characters)), max(8, width - 2 * _COLUMN - 2))
    lines: list[Line] = [[(" " * (names + 2) + fit("Drops", _COLUMN) + "Dies", "bold")]]
    for name, chances in characters.items():
        line: Line = [(fit(name, names) + "  ", "primary")]
        for value, interval in map(_told, chances):
            line += [(fit(value, 4, right=True), ""), (fit(interval, _COLUMN - 4), "muted")]
        lines.append(line)
    return lines


def _cautions(findings: Findings) -> list[str]:
    """What makes the figures less than the whole story."""
    tally = findings.tally
    lines = [f"{name} {why}, and was left out." for name, why in findings.lineup.left_out.items()]
    if unarmed := findings.unarmed:
        lines.append(f"{listed(unarmed, 'and')} had no weapon or spell to use, and fought unarmed.")
    lineup = findings.lineup
    if typical := lineup.typical:
        lines.append(f"Scores that were never given are typical of class and level, for {listed(typical)}.")
    played = (each for each in lineup.state.fighters if each.name not in lineup.left_out)
    if blank := [each.name for each in played if each.sheet.player and not each.sheet.scores]:
        lines.append(f"With no class or scores, {listed(blank)} fought with all 10s, which is far too weak.")
    if tally.stalemates:
        share = percent(tally.stalemates / tally.fights)
        lines.append(f"{share} of the fights were undecided after {ROUND_LIMIT} rounds, and are not wins.")
    return lines
