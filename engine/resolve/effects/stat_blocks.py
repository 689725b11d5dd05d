"""The monster that a form or a summons names, and whether it is one that the effect allows."""

from fractions import Fraction

from engine.errors import Refusal, did_you_mean
from engine.record.action import Allowed
from engine.record.sheet import Sheet
from engine.resolve.core import knowing, stats
from engine.resolve.core.profile import kinds_of_creature
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue
from engine.terms import SIZES
from engine.text import listed, slug

CHOSEN = "chosen"


def named(run: Run, name: str) -> Sheet:
    catalog = run.referee.catalog
    names = catalog.monster_names() if catalog else ()
    found = next((each for each in names if each == name), None)
    found = found or next((each for each in names if slug(each) == slug(name)), None)
    if catalog is None or found is None:
        raise Refusal(f'There is no monster "{name}".{did_you_mean(name, names)}')
    return catalog.monster(found)


def warn_unless_allowed(run: Run, cue: Cue, sheet: Sheet, allowed: Allowed | None) -> None:
    if allowed and (fault := fault_of(run, cue, sheet, allowed)):
        run.warn(f"{cue.title} does not allow {sheet.name}: {fault}.", cue.owner)


def fault_of(run: Run, cue: Cue, sheet: Sheet, allowed: Allowed) -> str:
    kinds = kinds_of_creature(sheet.type)
    if allowed.names and slug(sheet.name) not in allowed.names:
        return f"only {listed((each.replace('-', ' ') for each in allowed.names), 'or')}"
    if allowed.types and kinds.isdisjoint(allowed.types):
        return f"it is no {listed(allowed.types, 'or')}"
    if not kinds.isdisjoint(allowed.barred):
        return f"no {listed(allowed.barred, 'or')} will do"
    if moves := [mode for mode in allowed.barred_speeds if sheet.speeds.get(mode)]:
        return f"it can {listed(moves)}"
    if allowed.max_size and SIZES.index(sheet.size) > SIZES.index(allowed.max_size):
        return f"it is larger than {allowed.max_size}"
    if allowed.cr_eighths is not None:
        most = knowing.number(run, cue, allowed.cr_eighths)
        if stats.cr_eighths(sheet) > most:
            return f"its challenge rating is above {Fraction(most, 8)}"
    return ""
