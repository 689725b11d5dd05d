"""Shape-Shift: each form is a condition, which has that form's size and speeds."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bestiary.block import Block
from bestiary.mechanics.hindrances import AMONG_OTHERS
from bestiary.mechanics.pieces import END, at, changing, joined, saying
from bestiary.prose.header import read_size, read_speeds
from bestiary.prose.phrases import phrase
from bestiary.prose.wording import sentences
from engine.record.action import Action, Feature, Inflict, Step
from engine.record.modifier import Selector
from engine.terms import SIZES, Size

_SHIFTS = (
    r"(?P<exposed>if MONSTER isn't in sunlight or running water, )?MONSTER shape-shifts (?:into|to resemble) "
    r"(?P<forms>.{1,300}?)(?: while retaining its game statistics)?, or it returns to its (?:true )?"
    r"(?P<own>\w+ )?form\. ?"
)
_FORM = (
    r"\ban? (?P<sizes>SIZE(?: or SIZE)? )?(?:[\w-]+ ){0,2}?(?P<word>\w+)(?: form)?"
    r"(?: \((?P<speeds>[^()]{1,80})\))?(?=, | or an? |$)"
)
_PLAYED = (
    r"(?:other than its size, )?its game statistics|any equipment|anything it is wearing|while in \w+ form, "
    r"MONSTER can't (?:speak\.|take any actions)|it has resistance to all damage, except"
    r"|it is weightless|if air can pass"
)
_ONLY_AS = re.compile(r"\(([\w ]{1,40}) Form Only\)")
_FASTER_AS = re.compile(r", (\d{1,3}) ft\. \((\w+) form only\)")
_MODES: tuple[Selector, ...] = ("climb", "swim")
_SHIFTED = joined(Feature(implies=("shape-shifted",)), at("death", END))
MIST = joined(
    Feature("no actions; it resists all damage but the sun's; it goes wherever air can"),
    changing("action", "set", 0),
    changing("opportunity", "set", 0),
    AMONG_OTHERS,
    changing("damaged", "resist", when=("not radiant",)),
    changing("damaged", "resist", when=("radiant", "spell|attack|save")),
)


class Form(NamedTuple):
    word: str
    effect: Feature


def _forms(text: str, size: Size, grounded: bool) -> Iterator[Form]:
    for found in phrase(_FORM).finditer(text):
        effect = joined(
            _moving(found["speeds"]) if found["speeds"] else None,
            changing("fly", "set", 0) if grounded else None,
        )
        sizes = re.findall(r"\w{4,}", (found["sizes"] or size).lower())
        for number, each in enumerate(sorted(sizes, key=lambda each: each != "medium")):
            grows = SIZES.index(each) - SIZES.index(size)
            word = (f"{each}-" if number else "") + found["word"].lower()
            yield Form(word, saying(each, effect, Feature(grows=grows)))


def _moving(line: str) -> Feature:
    speeds = read_speeds(line)
    gained = (changing(mode, "at-least", speeds[mode]) for mode in _MODES if mode in speeds)
    return joined(
        changing("walk", "set", speeds.get("walk", 0)), changing("fly", "set", speeds.get("fly", 0)), *gained
    )


def read_shapes(action: Action, block: Block) -> Action | None:
    found = "shape-shifts" in action.text and phrase(_SHIFTS).match(action.reminder)
    if not found:
        return None
    later = action.reminder[found.end() :]
    forms = list(
        _forms(found["forms"], read_size(block.size), "Fly Speed is available only in its true form" in later)
    )
    faster = {word.lower(): int(feet) for feet, word in _FASTER_AS.findall(block.speed)}
    forms = [
        Form(word, joined(effect, changing("walk", "set", faster[word]) if word in faster else None))
        for word, effect in forms
    ]
    if "Resistance to all damage" in later:
        forms = [Form(word, joined(effect, MIST if word == "mist" else None)) for word, effect in forms]
    forms = [Form(word, joined(effect, _SHIFTED)) for word, effect in forms]
    forms.append(Form((found["own"] or "true").strip().lower(), Feature("its true form")))
    steps = [Step(end=tuple(f"{each.word}-form" for each in forms))]
    steps += (
        Step(give=Inflict(f"{word}-form", effect=effect), when=(f"chose:{word}",))
        for word, effect in forms
        if word not in ("true", "blob")
    )
    return replace(
        action,
        do=tuple(steps),
        picks=tuple(each.word for each in forms),
        needs=("not self:sunlit|self:wading",) if found["exposed"] else (),
        reminder=" ".join(each for each in sentences(later) if not phrase(_PLAYED).match(each)),
    )


def in_their_forms(actions: Sequence[Action]) -> list[Action]:
    """One that only some forms can use warns in any other. Until a form is picked, nothing does."""
    forms = next((each.picks for each in actions if "shape-shifts" in each.text), ())

    def limited(action: Action) -> Action:
        found = _ONLY_AS.search(action.name)
        barred = [f"self:{each}-form" for each in forms if found and each not in found[1].lower().split()]
        return replace(action, needs=(*action.needs, f"not {'|'.join(barred)}")) if barred else action

    return [limited(each) for each in actions] if forms else list(actions)
