"""HP over time as inline SVG: a small chart for each creature, so that no line hides another."""

from html import escape
from itertools import groupby

from engine.review.summary import Series

WIDTH, HEIGHT = 260, 110
LEFT, RIGHT, TOP, FLOOR = 30, 254, 8, 90
MOST_ROUND_LABELS = 8


def charts(series: list[Series], rounds: list[int]) -> str:
    grid = _grid(rounds)
    return "\n".join(_figure(line, grid) for line in series)


def _x(moment: int, moments: int) -> float:
    return round(LEFT + (RIGHT - LEFT) * moment / moments, 1)


def _grid(rounds: list[int]) -> str:
    starts = [
        moment for moment, now in enumerate(rounds) if now and (not moment or now != rounds[moment - 1])
    ]
    marks, room = [], 0.0
    for moment in starts:
        x = _x(moment, len(rounds))
        if x >= room:
            room = x + (RIGHT - LEFT) / MOST_ROUND_LABELS
            marks.append(
                f'<path class="grid" d="M{x} {TOP}V{FLOOR}"/>'
                f'<text x="{x}" y="{FLOOR + 14}" text-anchor="middle">R{rounds[moment]}</text>'
            )
    return "".join(marks)


def _figure(line: Series, grid: str) -> str:
    known = [hp for hp in line.hp if hp is not None]
    most = max(*known, line.max_hp or 0, 1)
    runs = _runs(line.hp, most)
    strokes = "".join(f"M{x} {y}{steps}" for x, y, steps in runs)
    areas = "".join(f"M{x} {FLOOR}V{y}{steps}V{FLOOR}Z" for x, y, steps in runs)
    told = f"{line.name}: from {known[0]} to {known[-1]} HP, lowest {min(known)}"
    return (
        f'<figure class="{line.side}"><figcaption><b>{escape(line.name)}</b>'
        f"<span>{known[0]} → {known[-1]}</span></figcaption>"
        f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img"><title>{escape(told)}</title>{grid}'
        f'<path class="grid" d="M{LEFT} {FLOOR}H{RIGHT}"/>'
        f'<text x="{LEFT - 5}" y="{TOP + 4}" text-anchor="end">{most}</text>'
        f'<text x="{LEFT - 5}" y="{FLOOR + 3}" text-anchor="end">0</text>'
        f'<path class="area" d="{areas}"/><path class="hp" d="{strokes}"/></svg></figure>'
    )


def _runs(values: list[int | None], most: int) -> list[tuple[float, float, str]]:
    """Each stretch in which HP is known: where it starts, and the steps from there."""
    runs: list[tuple[float, float, str]] = []
    moment, broken = 0, True
    for hp, same in groupby(values):
        start, moment = moment, moment + len(list(same))
        if hp is not None:
            y = round(FLOOR - (FLOOR - TOP) * max(hp, 0) / most, 1)
            x, first, steps = (_x(start, len(values)), y, "") if broken else runs.pop()
            runs.append((x, first, f"{steps}V{y}H{_x(moment, len(values))}"))
        broken = hp is None
    return runs
