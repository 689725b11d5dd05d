"""Answers given with one key, which may turn out to be the first letters of a line: `n`, and then `ext`."""

from engine.play import beginnings, preview
from engine.resolve.core.prompts import match_choice
from saves.playing import Fight

# Each begins something of its own: a total, healing, an amendment.
# Names are matched without their punctuation, so `n=` would pass for the start of `next`.
_SIGNS = ("=", "+", "!")


def taken_back(fight: Fight, text: str, is_entered: bool) -> str | None:
    """The whole line, if `text` makes sense only after those keys. Their questions are then open again."""
    encounter = fight.encounter
    if not (fight.keyed and text.strip()) or text.lstrip().startswith(_SIGNS):
        return None
    if is_entered:
        stands = preview.preview(encounter, text, fight.selected).ok
    else:
        stands = beginnings.could_begin(encounter, text.lstrip())
    for first, answer in enumerate(() if stands else fight.keyed):
        line = "".join(each.key for each in fight.keyed[first:]) + text
        if line[0].isalpha() and beginnings.could_begin(encounter, line + " " if is_entered else line):
            fight.keyed = []
            return line if fight.return_to(answer.before) else None
    return None


def letters(fight: Fight) -> str:
    return "".join(each.key for each in fight.keyed if each.key.isalpha())


def goes_on(fight: Fight, text: str) -> bool:
    """Whether those keys and then `text` could begin a line."""
    return bool(letters(fight)) and beginnings.could_begin(fight.encounter, letters(fight) + text)


def may_end_the_answer(fight: Fight) -> bool:
    """Whether Enter alone may be from habit, and would roll a die or settle an offer."""
    paused = fight.encounter.paused
    if not (fight.keyed and paused):
        return False
    if paused.prompt.sides:
        is_anothers = paused.prompt.who != fight.keyed[-1].prompt.who
        # Where totals are called the players roll, whatever the app was once left to do.
        return fight.encounter.totals or (is_anothers and not fight.rolls_after_a_key)
    return paused.prompt.kind == "offer"


def spells_it_out(fight: Fight, text: str) -> bool:
    """Whether `text` is only the rest of the last answer, as `es` is of yes."""
    return any(text.isalpha() and match_choice(each.prompt, each.key + text) for each in fight.keyed[-1:])
