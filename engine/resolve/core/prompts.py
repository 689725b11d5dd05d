"""What a paused resolution asks, and how a typed reply is read."""

import re
from typing import Literal

from msgspec import Struct

from engine.dice import Dice, is_dice, parse_dice
from engine.errors import Refusal
from engine.limits import MAX_NUMBER
from engine.record.events import Outcome
from engine.record.history import Answer
from engine.text import listed, title_of

YES_NO = ("yes", "no")
SAVES = ("save", "concentration", "death-save")
ALL, NONE = "all", "no"
_OUTCOME_WORDS: dict[str, Outcome] = {
    "hit": "hit",
    "miss": "miss",
    "crit": "crit",
    "critical": "crit",
    "success": "success",
    "pass": "success",
    "save": "success",
    "failure": "failure",
    "fail": "failure",
    "succeed": "success",
}


class Part(Struct, frozen=True):
    """One named contribution to a roll. One that is not `on` was switched off by the GM."""

    name: str
    effect: str = "add"
    value: int = 0
    dice: Dice | None = None
    on: bool = True


class Way(Struct, frozen=True):
    """An `answer` that takes an offer, and with it the feature `name` and any `pick` of that feature's."""

    answer: str
    name: str
    pick: str = ""
    outlook: str = ""


class Offer(Struct, frozen=True):
    """One feature that a prompt offers. `higher_slots` are those left above the one that it would take.

    `summary` is that of a feature on its owner's sheet, which its player may read.
    If the outlook is only what becomes of some damage, `harmed` is who would take that.
    It is `small` if little hangs on it.
    """

    name: str
    who: int
    outlook: str = ""
    higher_slots: tuple[int, ...] = ()
    summary: str = ""
    harmed: int | None = None
    ways: tuple[Way, ...] = ()
    small: bool = False


class Prompt(Struct, frozen=True):
    """A roll or a choice that is needed. `who` rolls or chooses, and is None for the GM's own dice.

    A `d20` or `dice` prompt wants a face for each of `sides`; `held` are faces kept from before an amend.
    With no `sides` it wants a plain number, which the app cannot roll.
    If that one `takes_dice`, a formula will do, and is the answer's choice.
    An `offer` is a reaction, answered yes or no. A `verdict` is the outcome of a roll with no known DC.
    `test` is a d20's kind of test. With `totals`, one bare number is the total.
    `what` and `target` are its test's, and `naturals` are the faces that decide it whatever the total.
    A `choice` has `what` if it belongs to a feature or an action of the chooser's own.
    A choice `also` takes some answers that it does not list, and is `unasked` if it has that answer already.
    The first part of a hit's damage has the prompt for the `whole`, which may be answered in its place.
    Dice that are `alone` change another roll or go by their faces, so their roller adds nothing to them.
    """

    key: str
    kind: Literal["d20", "dice", "choice", "offer", "verdict"]
    title: str
    who: int | None = None
    sides: tuple[int, ...] = ()
    formula: str = ""
    parts: tuple[Part, ...] = ()
    held: tuple[int, ...] = ()
    choices: tuple[str, ...] = ()
    default: str = ""
    may_keep: bool = False
    against: str = ""
    test: str = ""
    totals: bool = False
    offers: tuple[Offer, ...] = ()
    what: str = ""
    target: int | None = None
    naturals: tuple[int, ...] = ()
    keeps_lowest: bool = False
    lacks_bonus: bool = False  # Its roller's is unknown, and will not be asked for.
    also: tuple[str, ...] = ()
    unasked: str = ""
    whole: "Prompt | None" = None
    takes_dice: bool = False
    auras: tuple[Part, ...] = ()  # Those of a save's `parts` that come of where its roller stands.
    alone: bool = False

    @property
    def is_roll(self) -> bool:
        return self.kind in ("d20", "dice")

    @property
    def is_one_die(self) -> bool:
        """Whether the answer is only what one die shows."""
        return self.alone and len(self.sides) == 1

    @property
    def is_a_natural(self) -> bool:
        """A d20's face decides critical hits, so no other number may stand in for it."""
        return self.alone and self.sides == (20,) and not self.formula.startswith("-")

    @property
    def hint(self) -> str:
        """What may be typed."""
        if not self.is_roll:
            return listed(self.choices, "or")
        if not self.sides:
            return "the number, or dice to roll as typed" if self.takes_dice else "the number"
        if self.is_one_die:
            return "what the die shows"
        if self.totals:
            return listed(["the total", *self.choices], "or")
        wanted = len(self.sides) - len(self.held)
        faces = f"{wanted} faces" if wanted > 1 else "the face"
        return listed([faces, "=total", *self.choices], "or")


def auras_text(auras: tuple[Part, ...]) -> str:
    return listed([f"{each.value:+} {title_of(each.name.removeprefix('in-'))}" for each in auras])


def match_choice(prompt: Prompt, text: str, asked: bool = True) -> str | None:
    """The choice or outcome that `text` names: whole, by a unique prefix, or by its number in the list.

    Yes and no answer "Is it a hit?" only once it has been `asked`. After a `/` they are for an offer.
    """
    word = text.strip().casefold()
    if asked and prompt.kind == "verdict" and word in ("y", "yes", "n", "no"):
        return prompt.choices[word.startswith("n")]
    word = _OUTCOME_WORDS.get(word, word)
    matches = [choice for choice in (*prompt.choices, *prompt.also) if choice.casefold() == word]
    matches = matches or [choice for choice in prompt.choices if word and choice.casefold().startswith(word)]
    return matches[0] if len(matches) == 1 else None


def read_choice(prompt: Prompt, text: str) -> Answer:
    choice = match_choice(prompt, text) if text.strip() else prompt.default
    if choice is None:
        raise Refusal(f"{prompt.title} Answer {prompt.hint}.")
    return Answer(choice=choice)


def read_roll(prompt: Prompt, text: str) -> Answer:
    """Faces, a total or an outcome. The faces may be only those that are not held."""
    text = text.strip().casefold()
    if outcome := match_choice(prompt, text):
        return Answer(outcome=_OUTCOME_WORDS[outcome])
    bare = prompt.totals or not prompt.sides
    if total := re.fullmatch(r"= ?([+-]?[0-9]{1,7})", f"={text.lstrip('=')}" if bare else text):
        if abs(int(total[1])) > MAX_NUMBER:
            raise Refusal(f"Numbers stop at {MAX_NUMBER:,}.")
        if prompt.is_a_natural:
            _check_faces(prompt, (int(total[1]),))
        counted = tuple(part.name for part in prompt.parts if part.on)
        return Answer(total=int(total[1]), sides=prompt.sides, includes=counted)
    # With a sign in front, dice are a bonus or healing.
    if prompt.takes_dice and text[:1].isalnum() and is_dice(text):
        return Answer(choice=str(parse_dice(text)))
    has_a_face = prompt.kind == "d20" or prompt.is_one_die
    if has_a_face and (natural := re.fullmatch(r"nat ?([0-9]{1,7})", text)):
        text = " ".join([natural[1]] * len(prompt.sides))
    typed = re.fullmatch(r"([0-9]{1,7}(?:[ ,]+[0-9]{1,7})*)(?: +keep +([0-9]{1,7}))?", text)
    if typed is None or not prompt.sides:
        raise Refusal(f'{prompt.title}: "{text[:30]}" is not an answer. Type {prompt.hint}.')
    faces = tuple(int(face) for face in re.split("[ ,]+", typed[1]))
    if len(faces) != len(prompt.sides):
        faces = prompt.held + faces
    _check_faces(prompt, faces)
    keep = int(typed[2]) if typed[2] else None
    if keep is not None:
        check_keep(prompt, faces, keep)
    return Answer(faces=faces, sides=prompt.sides, keep=keep)


def is_answer(prompt: Prompt, text: str) -> bool:
    try:
        (read_roll if prompt.is_roll else read_choice)(prompt, text)
    except Refusal:
        return False
    return True


def check_keep(prompt: Prompt, faces: tuple[int, ...], keep: int) -> None:
    if not prompt.may_keep:
        raise Refusal(f"{prompt.title}: the roller does not choose which die counts here.")
    if keep not in faces:
        raise Refusal(f"{prompt.title}: {keep} is not among the faces rolled.")


def _check_faces(prompt: Prompt, faces: tuple[int, ...]) -> None:
    typed = faces[len(prompt.held) :]

    def refused(problem: str) -> Refusal:
        brief = f"{prompt.title}: {problem}."
        if prompt.is_a_natural:
            return Refusal(f"{brief} Type what the die shows, with nothing added.")
        if len(typed) != 1:
            return Refusal(brief)
        return Refusal(f"{brief} For a total, type ={typed[0]}.", brief=brief, suggestion=f"={typed[0]}")

    if len(faces) != len(prompt.sides):
        wanted = len(prompt.sides) - len(prompt.held)
        needs = f"{wanted} faces" if wanted > 1 else "one face"
        raise refused(f"{prompt.formula} needs {needs}, not {len(typed)}")
    for face, sides in zip(faces, prompt.sides, strict=True):
        if not 1 <= face <= sides:
            raise refused(f"a d{sides} cannot show {face}")
