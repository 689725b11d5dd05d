"""A saving throw that a passage forces, with what failing it brings."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from bestiary.prose.outcome import Outcome, size_in
from bestiary.prose.revised.results import LABEL, read_results
from bestiary.prose.revised.targets import read_targets
from bestiary.prose.riders import RIDERS
from bestiary.prose.who import Who, read_who
from bestiary.prose.wording import ABILITY, CONDITION, SIZE, ability_named, pattern
from engine.record.action import Save, Spared, Step, Trigger
from engine.record.binding import names_in
from engine.text import slug

SAVE = pattern(
    rf"DC (?P<dc>\d{{1,2}}) (?P<ability>{ABILITY})(?: or (?P<choice>{ABILITY}))? sav(?:ing throw|e)\b"
    r"(?: \((?:the )?target's choice\))?"
    rf"|(?P<ability_2024>{ABILITY}) Saving Throw: DC (?P<dc_2024>\d{{1,2}})"
    rf"|(?P<ability_first>{ABILITY}) sav(?:ing throw|e) \(DC (?P<dc_last>\d{{1,2}})\)"
)
# The creature's own saves, and those of a bystander or a later turn, are not what the action forces.
_NOT_FORCED = pattern(r"damage or more|with a successful|thrown at|saving throw at the (?:start|end)")
_FAILING = pattern(
    r"(?P<aside>(?: against (?:this |being \w+ )?\w+| \([^)]{0,120}\))?)"
    r"(?:,? or |,? (?:and )?(?=(?:taking|takes?|becoming|falling|being) )| (?=is |becomes ))"
)
_FAILURE = pattern(
    r"(?:on (?:a )?fail(?:ed save|ed saving throw|ure)|if (?:it|the save) fails|unless the save succeeds),? "
    r"|failure: "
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
    r"|teleports|spends|hear|lasts|obscured|humanoids?|"
    r"beasts?|living|choice|smaller|two|three|four|five|enemy"
    rf"|willing|hit points|damage|{CONDITION})\b"
)
_HARMLESS = pattern(
    rf"if the target is (?:a creature|(?:a )?{SIZE} or smaller(?: creature)?),"
    r"|is subjected to the following effect"
)
_IMMUNE_AFTER = pattern(
    r"(?P<when>[^.]{0,120}\bsucce[^.]{0,120}?) is immune to (?P<what>[^.]{1,80}) 24 hours\."
)
_IMMUNE_EITHER_WAY = pattern(
    r"the target is immune to [^.]{1,80} for 24 hours "
    r"after succeeding on the saving throw or after the \w+ ends\."
)
_AGAINST = pattern(r" against (?:this|being \w+) \w+")
_SIZE_LIMIT = pattern(rf"(?P<size>{SIZE}) or smaller")


class Forced(NamedTuple):
    """`unread` are the sentences, from the save's own onward, that the GM must still read.

    `triggers` are for its action, and `on_a_hit` are steps of the hit that it rides on.
    """

    save: Save
    unread: list[str]
    who: Who
    triggers: tuple[Trigger, ...] = ()
    on_a_hit: tuple[Step, ...] = ()


def find_save(sentences: list[str]) -> int | None:
    """Which sentence forces a saving throw."""
    first = next((place for place, sentence in enumerate(sentences) if SAVE.search(sentence)), None)
    return None if first is None or _NOT_FORCED.search(sentences[first]) else first


def has_caveat(lead: str) -> bool:
    """Whether words that lead up to a save say more than where it falls and what it looks like."""
    return bool(_CAVEAT.search(_HARMLESS.sub("", lead)))


def _labelled(name: str, roll: Save, sentences: list[str], lead: str) -> Forced:
    """In the later layout, where `lead` says whom it is for and each result has a label."""
    who = read_targets(slug(name), lead)
    labelled = next((n for n, each in enumerate(sentences) if LABEL.match(each)), len(sentences))
    results = read_results(name, roll, " ".join(sentences[labelled:]))
    who.needs += results.needs
    unread = [*sentences[0 if has_caveat(who.rest) else 1 : labelled], *results.unread]
    return Forced(results.save, unread, who, tuple(results.triggers))


def read_save(name: str, sentences: list[str], start: int = 0) -> Forced:
    """The save forced by `sentences[0]`, whose first `start` characters have been read already."""
    first, *later = sentences
    found = SAVE.search(first)
    assert found, "find_save chose this sentence"
    halved = [each for each in sentences if _HALF.search(each) and re.search("success", each, re.IGNORECASE)]
    roll = Save(
        ability_named(found["ability"] or found["ability_2024"] or found["ability_first"]),
        int(found["dc"] or found["dc_2024"] or found["dc_last"]),
        or_ability=ability_named(found["choice"]) if found["choice"] else None,
    )
    if found["dc_2024"]:
        return _labelled(name, roll, sentences, first[start : found.start()] + first[found.end() :])
    size = size_in(_SIZE_LIMIT.search(first, 0, found.start()))
    outcome = Outcome(name, size, roll)
    failing = _FAILING.match(first, found.end())
    aside = failing["aside"] if failing else first[found.end() :]
    who = read_who(first[start : found.start()] + _AGAINST.sub("", aside))
    doubtful = has_caveat(who.rest)
    if failing:
        outcome.begin(first[: failing.end()] + _ON_FAILURE.sub("", first[failing.end() :]), failing.end())
    else:
        doubtful |= _AGAINST.sub("", aside) not in ("", ".")
    unread = [first] if doubtful or outcome.unread else []
    begun = failing is not None
    spares: Spared = "nobody"
    for sentence in later:
        seen = len(outcome.unread)
        if _IMMUNE_EITHER_WAY.fullmatch(sentence):
            spares = "everyone"
            continue
        if immune := _IMMUNE_AFTER.fullmatch(sentence):
            spares = "everyone" if re.search(r"\bends\b", immune["when"]) else "saved"
            if re.search(r"\b(?:all|any)\b", immune["what"]):
                if spares != "saved":
                    unread.append(sentence)
                spares = "saved-from-all" if spares == "saved" else spares
            continue
        if not begun and (failure := _FAILURE.match(sentence)):
            begun = True
            outcome.begin(_ON_FAILURE.sub("", sentence), failure.end())
        elif _SUCCESS.match(sentence) and _ONLY_HALF.match(sentence):
            continue
        elif begun:
            outcome.follow(sentence)
        elif RIDERS.read(outcome, sentence):
            begun = True
        else:
            unread.append(sentence)
        if len(outcome.unread) > seen:
            unread.append(sentence)
    outcome.settle(timed_alone=True)
    half, steps = bool(halved and outcome.damage), outcome.all_steps
    save = replace(
        roll,
        damage=tuple(outcome.damage),
        half=half,
        conditions=outcome.given,
        push=outcome.push,
        spares=spares,
        failed=steps,
        # What is as much as the damage follows from half of it too.
        saved=(*outcome.saved, *(step for step in steps if half and "damage" in names_in(step))),
    )
    who.needs += outcome.needs
    on_a_hit: tuple[Step, ...] = ()
    if again := outcome.find(outcome.again):
        who.only.append(f"not other:{again.condition}")
        on_a_hit = (Step(then=(Step(give=again),), when=(f"other:{again.condition}",)),)
    return Forced(save, sentences if outcome.variants else unread, who, tuple(outcome.triggers), on_a_hit)
