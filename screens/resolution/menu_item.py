"""Something that can be picked on the resolution screen, and the command line that it comes to."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from engine.errors import Refusal
from engine.language import matching
from engine.record.state import State
from engine.text import quote
from screens.widgets.fields import Field

Targets = Literal["none", "one", "many", "each", "any"]
"""With `each`, a creature may be picked again, for a second ray or attack. With `any`, nobody need be."""
Aim = Literal["foe", "foes", "ally", "party", "self", "selected"]
Values = Mapping[str, str]
AND = " + "


@dataclass
class Worded(Field):
    """A field whose value `write` turns into the command's words."""

    write: Callable[[str], str] = str


class Leading(Field):
    """Said in one breath with the next field, so Enter after typing it goes on to that, if blank."""


class Several(Field):
    """A choice of any number, which its value lists with `AND` between."""

    @property
    def ticked(self) -> list[str]:
        return [each for each in self.choices[1:] if f"{AND}{each}{AND}" in f"{AND}{self.value}{AND}"]


@dataclass
class MenuItem:
    """`words` are the command's. `{key}` is a field's value, and a word with an empty one is left out.

    `{who}` is the targets, and `{actor}` whoever acts. `aim` is who the targets start on. One that `rolls`
    takes a roll's options. An item that `acts` is done by the actor, and begins `Actor:` out of turn.
    One that `opens` something has no command of its own. `rare` fields are folded away, and the one that it
    `needs` is asked for before it is resolved. Typing finds it by its label, or by what it is `also` called.
    `about` is what its targets are, if they are not targets. Enter passes over those of one already `aimed`,
    which lists its actor alone if it takes only `one`.
    Its targets start on the one that it is `meant_for`, whatever its `aim`.
    `brief` stands for a `detail` that has no room, and the label gives way to it.
    One that is `spent` has no use left.
    """

    label: str
    words: Sequence[str] | Callable[[Values], Sequence[str]]
    detail: str = ""
    targets: Targets = "none"
    aim: Aim = "selected"
    rolls: bool = False
    acts: bool = False
    fields: list[Field] = field(default_factory=list)
    opens: Literal["", "spells", "last-action"] = ""
    rare: list[Field] = field(default_factory=list)
    needs: str = ""
    also: str = ""
    about: str = ""
    aimed: bool = False
    meant_for: int | None = None
    brief: str = ""
    spent: bool = False
    has_to_wait: bool = False

    def line(self, state: State, actor: int | None, targets: Sequence[int], options: Iterable[str]) -> str:
        name = "" if actor is None else _named(state, actor)
        values = {each.key: _value(each) for each in (*self.fields, *self.rare)}
        values |= {"actor": name, "who": _all_named(state, targets)}
        words = [f"{name}:"] if self.words and self.acts and name and actor != state.active else []
        for word in self.words(values) if callable(self.words) else self.words:
            blank = _BLANK.fullmatch(word)
            if blank is None:
                words.append(word)
            elif value := values[blank[2]]:
                words.append(value if blank[1] == "+" and value[0] in "+-" else blank[1] + value)
        return " ".join([*words, *options])

    def found_by(self, typed: str) -> None:
        """If it was found by one of the choices that it `needs`, that one is chosen."""
        also = self.also.split()
        for needed in (each for each in self.fields if each.key == self.needs):
            if names := [each for each in needed.choices if each in also]:
                meant = (each for each in names if each.startswith(typed.replace(" ", "-")))
                needed.value = "" if typed in self.label.casefold() else min(meant, key=len, default="")

    @property
    def lacks(self) -> Field | None:
        return next((each for each in self.fields if each.key == self.needs and not each.value.strip()), None)


@dataclass
class Fold:
    """Items that take one row until it is opened."""

    label: str
    items: list[MenuItem]
    is_open: bool = False


_BLANK = re.compile(r"([a-z_=+]*)\{([\w-]+)\}")


def _named(state: State, who: int) -> str:
    return quote(state.creatures[who].name)


def _all_named(state: State, targets: Sequence[int]) -> str:
    """A whole side goes by its word."""
    for side in ("foes", "party") if targets[2:] else ():
        with suppress(Refusal):  # Nobody of that side is left.
            if matching.creatures_named(state, side) == list(targets):
                return side
    return ",".join(_named(state, who) for who in targets)


def _value(field: Field) -> str:
    value = field.value.strip()
    if not value or field.kind == "switch":
        return value and field.key
    if isinstance(field, Worded):
        return field.write(value)
    if isinstance(field, Several):
        return ",".join(map(quote, field.ticked))
    if field.key == "damage":
        return value.removeprefix("+").lstrip()  # With its sign, it would be read as the bonus to hit.
    return quote(field.value) if field.kind == "choice" else value


def blanks(fields: Iterable[Field], keyed: bool = False) -> list[str]:
    """A word for each field's value, or for its `key=value`."""
    return [f"{each.key}={{{each.key}}}" if keyed else f"{{{each.key}}}" for each in fields]


def text(key: str, label: str, hint: str = "", value: str = "") -> Field:
    return Field(key, label, value=value, hint=hint)


def name_field(key: str, label: str, hint: str, value: str = "") -> Field:
    """Any words, in quotes so that they are taken as they stand."""
    return Worded(key, label, value=value, hint=hint, write=lambda name: '"' + name.replace('"', '""') + '"')


def choice(key: str, label: str, choices: Iterable[str], blank: str = "") -> Field:
    """With `blank`, it starts empty and shows that word."""
    listed = [*([""] if blank else []), *choices]
    return Field(key, label, "choice", listed[0] if listed else "", listed, blank)


def choice_of_words(key: str, label: str, words: Mapping[str, str], blank: str = "") -> Field:
    """Each choice stands for its `words`."""
    listed = [*([""] if blank else []), *words]
    return Worded(key, label, "choice", listed[0], listed, blank, write=words.__getitem__)


def several(key: str, label: str, choices: Iterable[str], blank: str) -> Field:
    return Several(key, label, "choice", "", ["", *choices], blank)


def switch(key: str, label: str) -> Field:
    return Field(key, label, "switch")
