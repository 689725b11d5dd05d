"""Actions that cast a spell, and the Multiattacks that include one."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bestiary.block import Block
from bestiary.mechanics import powers
from bestiary.prose.titles import read_title
from bestiary.prose.wording import number_after, rounds_in, sentences
from engine.record.action import Action, Cast
from engine.record.sheet import KnownSpell, Sheet
from engine.text import slug

_SPELL = r"[A-Z][\w'/]+(?: (?:(?:of|and|from|with|to|the) ){0,2}[A-Z][\w'/]+){0,4}"
_VERSION = r"(?: \(level \d version\))?"
_ONE = re.compile(rf"({_SPELL})(?: \(level (\d) version\))?")
_SEVERAL = rf"{_SPELL}{_VERSION}(?:(?:, or|,| or) {_SPELL}{_VERSION}){{0,8}}"
_CASTS = re.compile(
    r"(?P<where>While [\w ]{1,40}, t|T)he [\w' -]{1,40}? (?P<touch>touches another creature [\w ]{0,30}and )?"
    rf"(?:casts|uses Spellcasting to cast) (?:the )?(?P<spells>{_SEVERAL})(?: spell)?(?P<twice> twice)?"
    r"(?P<itself> on itself)?(?: on that creature| in response to [\w' ]{1,30} trigger)?"
    r"(?:, (?:requiring no \w+ components(?: and )?)?(?:using [\w ]{1,60})?(?: \([^()]{1,60}\))?)?"
    r"(?:, and the duration is (?P<time>\d{1,3} \w+))?\.?$"
)
_INSTEAD = re.compile(rf"It can replace one {_SPELL} with (?P<spells>{_SEVERAL})\.$")
_LASTS = re.compile(r"The spell's duration is (\d{1,3} \w+)\.$")
_WILLING = re.compile(
    r"The Charmed target is a willing recipient of the [\w -]{1,40}'s (\w+), "
    r"the damage of which doesn't end the spell\.$"
)
_AS_A_PART = re.compile(rf"Spellcasting to cast ({_SPELL}){_VERSION}")
_OWN_SHAPECHANGE = re.compile(rf"({_SPELL}) \(((?:\w+ or )?\w+) form only, no Temporary Hit Points[^()]*\)")


def _casts_in(spells: str, like: Cast) -> tuple[Cast, ...]:
    return tuple(
        replace(like, spell=name, level=int(level or 0) or None) for name, level in _ONE.findall(spells)
    )


def _action_spared(sentence: str, block: Block | None) -> str:
    """The full name of the action whose damage does not end the spell."""
    found = _WILLING.match(sentence)
    names = (read_title(each.name)[0] for each in (block.actions if block else ()))
    return next((name for name in names if found and name.partition(" (")[0] == found[1]), "")


def read_casting(action: Action, block: Block | None = None) -> Action | None:
    first, *later = sentences(action.text) or [""]
    found = "cast" in first and _CASTS.match(first)
    if not found:
        return None
    lasts = found["time"] or next((each[1] for each in map(_LASTS.match, later) if each), "")
    like = Cast(
        "", None, number_after(r"spell save DC (\d{1,2})", first), bool(found["itself"]), rounds_in(lasts)
    )
    casts, unread = _casts_in(found["spells"], like), []
    for sentence in later:
        if instead := _INSTEAD.match(sentence):
            casts += _casts_in(instead["spells"], replace(like, substitute=True))
        elif spared := _action_spared(sentence, block):
            casts = tuple(replace(each, despite=spared) for each in casts)
        elif not _LASTS.match(sentence):
            unread.append(sentence)
    where = [f"Only w{found['where'][1:-3]}."] if found["where"] != "T" else []
    return replace(action, casts=casts, shots=2 if found["twice"] else 1, reminder=" ".join(where + unread))


def as_parts(text: str, parts: Sequence[Action]) -> tuple[str, list[Action]]:
    """A Multiattack's text with each spell named as an action is, and something to stand for each."""
    if used := re.search(r"(?<=and uses )\w+(?=\.$)", text):
        options = [each.name for each in parts if each.limit and each.limit.counter == slug(used[0])]
        text = f"{text[: used.start()]}{' or '.join(options or [used[0]])}."
    spells = [Action(name) for name in _AS_A_PART.findall(text)]
    return _AS_A_PART.sub(r"\1", re.sub(r"\([A-D]\) ", "", text)), spells


def own_shapechange(actions: Sequence[Action]) -> list[Action]:
    """One that gives no temporary HP and needs no concentration is not the spell, but a change of shape."""
    found = (
        each
        for action in actions
        if "form only" in action.text
        for each in _OWN_SHAPECHANGE.finditer(action.text)
    )
    return [
        Action(
            each[1],
            each[0],
            do=(powers.takes_a_form(("hp", "mind", "features"), tuple(each[2].lower().split(" or ")), True),),
            magical=True,
        )
        for each in found
    ]


def with_its_actions_spells(sheet: Sheet) -> Sheet:
    """A spell that is not listed under Spellcasting is cast by the first action that names it."""
    spells = {slug(each.name): each for each in sheet.spells}
    listed = set(spells)
    for action in reversed(sheet.actions):
        for cast in (each for each in action.casts if slug(each.spell) not in listed):
            known = KnownSpell(cast.spell, action.limit is None, action.limit, cast.level, by=action.name)
            spells[slug(cast.spell)] = known
        if action.do and _OWN_SHAPECHANGE.match(action.text) and slug(action.name) in spells:
            spells[slug(action.name)] = replace(spells[slug(action.name)], by=action.name, note="")
    return replace(sheet, spells=tuple(spells.values()))
