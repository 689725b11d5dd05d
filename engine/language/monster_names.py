"""The stat block that a GM means by `goblins`, `werewolf` or `gob`, and the label that it fights under."""

import re
from collections.abc import Sequence

from engine.catalog import Catalog
from engine.language import matching
from engine.terms import EDITIONS
from engine.text import FORM

_NAMESAKE = re.compile(r"(.+) \([0-9]+\)")
# A shapechanger's own form is named after it. One with none fights best as a hybrid.
_USUAL_FORM = "Hybrid"


def without_lair(typed: str) -> str | None:
    """The `red dragon` of `red dragon in lair`."""
    found = re.fullmatch(r"(.+?)(?: in(?: its)?)? lair", typed.strip(), re.IGNORECASE)
    return found[1] if found else None


def monsters_meant(typed: str, catalog: Catalog, several: bool) -> tuple[list[str], str]:
    """The monsters that a name may be, and the label if it is one. `several` lets a prefix be plural too."""
    matches, label = _in_one_edition(typed, catalog, several)
    if len(matches) != 1 and catalog.edition != EDITIONS[0]:
        old, _ = _in_one_edition(typed, catalog.in_edition(EDITIONS[0]), several)
        if len(old) == 1 and (name := catalog.successor(old[0])) != old[0]:
            return [name], name
    return matches, label


def _in_one_edition(typed: str, catalog: Catalog, several: bool) -> tuple[list[str], str]:
    names = catalog.monster_names()
    matches = matching.monsters_called(typed, names, catalog.is_built_in)
    if len(matches) != 1:
        for name in (typed, *matching.singulars(typed)):
            if form := _usual_form(name, names):
                return [form[0]], form[1]
            if found := matching.exact(name, names):
                matches = [found]
                break
    if several and not matches and typed[-1:] in "sS":
        matches = matching.monsters_called(typed[:-1], names, catalog.is_built_in)
    stems = {shape[1] if (shape := FORM.fullmatch(each)) else "" for each in matches}
    if matches[1:] and len(stems) == 1 and (usual := _usual_form(stems.pop(), names)):
        return [usual[0]], usual[1]
    if len(matches) != 1:
        return matches, typed
    namesake = _NAMESAKE.fullmatch(matches[0])
    return matches, namesake[1] if namesake else matches[0]


def form_rank(name: str) -> tuple[bool, bool]:
    """Lowest for the form that a shapechanger usually fights in."""
    form = FORM.fullmatch(name)
    return (form[2] != form[1], form[2] != _USUAL_FORM) if form else (False, False)


def _usual_form(name: str, names: Sequence[str]) -> tuple[str, str] | None:
    """The stat block and the plain name of a monster that has several forms."""
    forms = [
        form
        for form in map(FORM.fullmatch, matching.starting(name, names))
        if form and matching.exact(name, [form[1]])
    ]
    best = min(forms, key=lambda form: form_rank(form[0]), default=None)
    return None if best is None else (best[0], best[1])
