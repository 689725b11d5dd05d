"""A saving throw that a passage forces, with what failing it brings."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from bestiary.prose.outcome import Outcome, size_in
from bestiary.prose.wording import ABILITY, CONDITION, SIZE, ability_named, pattern
from engine.record.action import Inflict, Save, Spared
from engine.text import slug

SAVE = pattern(
    rf"DC (?P<dc>\d{{1,2}}) (?P<ability>{ABILITY})(?P<choice> or {ABILITY})? sav(?:ing throw|e)\b"
    rf"|(?P<ability_2024>{ABILITY}) Saving Throw: DC (?P<dc_2024>\d{{1,2}})"
    rf"|(?P<ability_first>{ABILITY}) sav(?:ing throw|e) \(DC (?P<dc_last>\d{{1,2}})\)"
)
# The creature's own saves, and those of a bystander or a later turn, are not what the action forces.
_NOT_FORCED = pattern(r"damage or more|with a successful|thrown at|saving throw at the (?:start|end)")
_FAILING = pattern(
    r"(?P<aside>(?: against (?:this )?\w+| \([^)]{0,120}\))?)"
    r"(?:,? or |,? (?:and )?(?=(?:taking|takes?|becoming|falling|being) )| (?=is |becomes ))"
)
_FAILURE = pattern(
    r"(?:on (?:a )?fail(?:ed save|ed saving throw|ure)|if (?:it|the save) fails|unless the save succeeds),? "
    r"|(?:first )?failure: "
    r"|(?=[^,]{0,80}takes .{0,120} on a fail)"
)
_ON_FAILURE = pattern(
    r" on a fail(?:ed save|ed saving throw|ure)(?:,? (?:or|and) (?:tak\w+ )?half[^.,]{0,60})?"
)
_HALF = pattern(r"\bhalf (?:as much|(?:the |that |this )?(?:\w+ )?damage)|\bor half on")
_SUCCESS = pattern(r"on a success|if the sav(?:e|ing throw) (?:is successful|succeeds)|success:")
_ONLY_HALF = pattern(
    r"(?:success: half damage(?: only)?|[^,]{0,40}, (?:the \w+|it) takes (?:only )?half (?:as much|the)"
    rf"(?: \w+)? damage(?: and isn't (?:knocked )?{CONDITION})?)\.?$"
)
_CAVEAT = pattern(
    r"\b(?:if|unless|provided|while|when(?:ever)?|isn't|not|non\w*|other than|starts|ends|enters"
    r"|moves?|jumps?"
    r"|teleports|spends|hear|lasts|obscured|humanoids?|beasts?|living|choice|smaller|two|three|four|five|enemy"
    rf"|willing|hit points|damage|{CONDITION})\b"
)
_HARMLESS = pattern(
    rf"if the target is (?:a creature|(?:a )?{SIZE} or smaller(?: creature)?),"
    r"|is subjected to the following effect"
)
_IMMUNE_AFTER = pattern(
    r"(?P<when>[^.]{0,120}\bsucce[^.]{0,120}?) is immune to (?P<what>[^.]{1,80}) 24 hours\."
)
_SIZE_LIMIT = pattern(rf"(?P<size>{SIZE}) or smaller")


class Forced(NamedTuple):
    """`unread` are the sentences, from the save's own onward, that the GM must still read."""

    save: Save
    unread: list[str]


def find_save(sentences: list[str]) -> int | None:
    """Which sentence forces a saving throw."""
    first = next((place for place, sentence in enumerate(sentences) if SAVE.search(sentence)), None)
    return None if first is None or _NOT_FORCED.search(sentences[first]) else first


def has_caveat(lead: str) -> bool:
    """Whether words that lead up to a save say more than where it falls and what it looks like."""
    return bool(_CAVEAT.search(_HARMLESS.sub("", lead)))


def read_save(name: str, sentences: list[str], start: int = 0) -> Forced:
    """The save forced by `sentences[0]`, whose first `start` characters have been read already."""
    first, *later = sentences
    found = SAVE.search(first)
    assert found, "find_save chose this sentence"
    halved = [each for each in sentences if _HALF.search(each) and re.search("success", each, re.IGNORECASE)]
    outcome = Outcome(
        size_in(_SIZE_LIMIT.search(first, 0, len(first) if found["dc_2024"] else found.start()))
    )
    failing = None if found["dc_2024"] else _FAILING.match(first, found.end())
    aside = failing["aside"] if failing else first[found.end() :]
    doubtful = has_caveat(first[start : found.start()] + aside) or bool(found["choice"])
    if failing:
        outcome.begin(first[: failing.end()] + _ON_FAILURE.sub("", first[failing.end() :]), failing.end())
    elif not found["dc_2024"]:
        doubtful |= not pattern(r"(?: against this \w+)?\.?").fullmatch(aside)
    unread = [first] if doubtful or outcome.unread else []
    begun = failing is not None
    spares: Spared = "nobody"
    for sentence in later:
        seen = len(outcome.unread)
        if immune := _IMMUNE_AFTER.fullmatch(sentence):
            spares = "everyone" if re.search(r"\bends\b", immune["when"]) else "saved"
            # Only this creature's use of it is tracked, so immunity to all of its kind is left to the GM.
            unread += [sentence] * bool(re.search(r"\b(?:all|any)\b", immune["what"]))
            continue
        if not begun and (failure := _FAILURE.match(sentence)):
            begun = True
            outcome.begin(_ON_FAILURE.sub("", sentence), failure.end())
        elif _SUCCESS.match(sentence) and _ONLY_HALF.match(sentence):
            continue
        elif begun:
            outcome.follow(sentence)
        else:
            unread.append(sentence)
        if len(outcome.unread) > seen:
            unread.append(sentence)
    conditions = outcome.conditions
    if not conditions and outcome.lasting != Inflict(""):
        # An effect with no condition to its name still has to be timed and shaken off.
        conditions = [replace(outcome.lasting, condition=slug(name))]
    save = Save(
        ability=ability_named(found["ability"] or found["ability_2024"] or found["ability_first"]),
        dc=int(found["dc"] or found["dc_2024"] or found["dc_last"]),
        damage=tuple(outcome.damage),
        half=bool(halved and outcome.damage),
        conditions=tuple(conditions),
        push=outcome.push,
        spares=spares,
    )
    if outcome.variants:
        unread = sentences
    return Forced(save, unread)
