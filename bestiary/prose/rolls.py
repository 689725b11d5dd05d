"""Lists of rolls, as in "Strength checks and saving throws against being charmed"."""

import re

from bestiary.prose.phrases import phrase
from bestiary.prose.wording import CONDITION, ability_named
from engine.record.action import Feature
from engine.record.modifier import Modifier, Selector, Verb
from engine.text import slug

_ABILITIES = r"(?P<abilities>ABILITY(?:(?:,|,? and|,? or) ABILITY){0,5})(?:-based)? "
_ROLL = (
    rf"(?:all )?(?:{_ABILITIES})?(?:\((?P<skills>[\w ,]{{3,60}})\) )?"
    r"(?P<kind>(?:melee )?attack rolls|(?:ability )?checks|saving throws|D20 Tests)"
)
_JOINT = r"(?:,? (?:and|as well as) (?:on )?|, )"
_SENSES = r" that rely on (?P<senses>(?:sight|hearing|smell)(?:(?:,|,? or) (?:sight|hearing|smell)){0,2})"
_STATES = r"(?:knocked )?STATE(?:(?:,|,? and|,? or) (?:knocked )?STATE){0,8}"
_AGAINST = rf" (?:against being|to avoid or end the) (?P<states>{_STATES})(?: conditions?)?"
_WHERE = r" made (?:to hide in WORDS terrain|while underwater)"
_TURNING = r" against (?:any effect that turns|effects that turn) undead"
_SELECTORS: dict[str, Selector | tuple[Selector, ...]] = {
    "rolls": "attack",
    "checks": "check",
    "throws": "save",
    "tests": ("attack", "check", "save"),
}


def edge_on(text: str, edge: Verb, when: tuple[str, ...] = ()) -> Feature | None:
    """Advantage or disadvantage on those rolls, if the whole of `text` is such a list."""
    modifiers: list[Modifier] = []
    at = 0
    while found := phrase(_ROLL).match(text, at):
        on, facts, at = _SELECTORS[found["kind"].lower().split()[-1]], list(when), found.end()
        if "melee" in found["kind"].lower():
            facts.append("melee")
        if found["skills"]:
            facts.append("|".join(map(slug, re.split(r",? (?:and|or) |, ", found["skills"]))))
        elif found["abilities"]:
            facts.append("|".join(map(ability_named, re.findall(r"\b(?!and|or)\w+", found["abilities"]))))
        limit, at = _limit(text, at)
        modifiers.append(Modifier(on, edge, when=(*facts, *filter(None, [limit]))))
        if on == "check" and limit:
            hint = f"for {edge}, amend {limit.replace('|', ' or ')} if that applies"
            modifiers.append(Modifier(on, "remind", when=(*facts, f"not {limit}"), text=hint))
        if at == len(text):
            return Feature(modifiers=tuple(modifiers))
        joint = phrase(_JOINT).match(text, at)
        if not joint:
            break
        at = joint.end()
    return None


def _limit(text: str, at: int) -> tuple[str, int]:
    """The fact that narrows a roll, if any, and where its words end."""
    if found := phrase(_SENSES).match(text, at):
        return "|".join(re.findall("sight|hearing|smell", found["senses"].lower())), found.end()
    if found := phrase(_AGAINST).match(text, at):
        return "|".join(re.findall(CONDITION, found["states"].lower())), found.end()
    if found := phrase(_WHERE).match(text, at):
        return "camouflaged", found.end()
    if found := phrase(_TURNING).match(text, at):
        return "turned|named:turn-undead", found.end()
    return "", at
