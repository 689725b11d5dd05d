"""The words after a verb, taken one at a time. What each step would accept is what Tab completes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property, partial

from engine.dice import is_dice, parse_dice
from engine.errors import Refusal, did_you_mean
from engine.grid.spaces import read_square
from engine.language import matching, places, values
from engine.language.option_words import option_names, read_option
from engine.language.readings import Amount, AssumedWeapon
from engine.language.words import Word
from engine.limits import MAX_MENTIONS, MAX_NUMBER
from engine.record.action import Area, Damage
from engine.record.creature import Creature
from engine.record.state import State
from engine.resolve.core import position, subclasses
from engine.resolve.core.options import Options
from engine.resolve.core.profile import Profile
from engine.resolve.core.referee import Referee
from engine.terms import Edition
from engine.text import title_of

CURSOR = "\0"
"""Stands for the word being completed. It matches nothing, and cannot be typed."""
_LONGEST_NAME = 8
_LISTS_OF_NAMES = ("spells", "feats", "mastery")


class Args:
    def __init__(
        self,
        line: str,
        words: Sequence[Word],
        state: State,
        referee: Referee,
        selected: int | None,
    ) -> None:
        self.line = line
        self.words = words
        self.at = 0
        self.state = state
        assert referee.catalog is not None, "a line cannot be read without a catalog"
        self.referee = referee
        self.rules = referee.rules
        self.catalog = referee.catalog
        self.selected = selected if selected in state.creatures else None
        self.named_actor: int | None = None
        self.group: Sequence[int] = ()  # All who act, if the line is read for each of several.
        self.verb = ""  # The command's own name, whichever alias was typed.
        self.usage = ""
        self.own_words: set[str] = set()  # The command's, beside those of its usage. No feature takes them.
        self.own_area: Area | None = None  # Of the spell or action being read, for a bare `@f6` to aim.
        self.options = Options()
        self.expected: list[tuple[int, Iterable[str]]] = []
        self.has_an_actor = False  # Whether the command has asked who acts.
        self.takes_one = False  # Whether it has asked for a single creature.
        self._takes_options = False
        self.mentioned: list[int] = []
        self.amounts: dict[int, Amount] = {}  # By their first word, since one may be read twice.
        self.is_called = False  # Whether it is an attack whose numbers are final.
        self.assumed_weapon: AssumedWeapon | None = None
        # With several actors the same words are read for each of them.
        self._creatures_named = cache(partial(matching.creatures_named, state))

    def turn_to(self, edition: Edition | None) -> None:
        """Read names from here on as this edition has them: the one typed, or else the one given."""
        typed = next((word.value for word in self.words if word.key == "edition"), None)
        self.catalog = self.catalog.in_edition(
            values.edition(typed) if typed and CURSOR not in typed else edition or self.rules.books.edition
        )

    @cached_property
    def profiles(self) -> list[Profile]:
        """Of everyone in the fight. Like creatures share one."""
        return list(dict.fromkeys(map(self.referee.profile, self.state.creatures.values())))

    def peek(self) -> Word | None:
        return self.words[self.at] if self.at < len(self.words) else None

    def take(self, what: str) -> Word:
        word = self.peek()
        if word is None:
            raise self.missing(what)
        self.at += 1
        return word

    def missing(self, what: str) -> Refusal:
        return Refusal(f"{what} is missing: {self.usage}", brief=f"{what} is missing.")

    def expect(self, names: Iterable[str], span: int = 1) -> None:
        """Offer `names` for completion, if the word being completed is among the next `span`."""
        if self.at < len(self.words) <= self.at + span and self.words[-1].text == CURSOR:
            self.expected.append((self.at, names))

    def more(self) -> bool:
        """Read any options that come next, and say whether another word follows them."""
        self._takes_options = True
        while (word := self.peek()) and read_option(self, word):
            self.at += 1
        self.expect(option_names(self.rules))
        self.expect(self._choices())
        return word is not None

    def _choices(self) -> Iterator[str]:
        for profile in self.profiles:
            yield from profile.choices

    def stray(self, also: Iterable[str] = ()) -> Refusal:
        """For a next word that nothing wants. `also` is what else could have stood there."""
        text = self.take("A word").text
        known = [*also, *(option_names(self.rules) if self._takes_options else ())]
        known += [creature.name for creature in self.state.creatures.values()]
        known = [name for name in known if name.casefold() != text.casefold()]
        problem, hint = (
            f'"{text[:40]}" makes no sense here.',
            self._way_to_write(text) or did_you_mean(text, known),
        )
        return Refusal(problem + (hint or f" Use: {self.usage}"), brief=problem + hint)

    def _way_to_write(self, text: str) -> str:
        """For a stray word that is a further target, a square, or the rest of a list's last name."""
        with suppress(Refusal):
            if self.mentioned and not self.takes_one and self._creatures_named(text, False):
                return " Put commas between targets, with no space."
            if self.own_area and self.state.board is not None and text[:1] != "@" and read_square(text):
                return f" For the square, write @{text}"
        before = self.words[self.at - 2] if self.at > 1 else None
        if before and before.key in _LISTS_OF_NAMES and text.isalpha():
            last = before.value.rpartition(",")[2]
            return f' A name with a space needs quotes, as in "{last} {text}".'
        return self.subclass_hint(text)

    def subclass_hint(self, text: str) -> str:
        """For a word that begins a feature which someone here may lack only for want of a subclass."""
        sheets = (each.sheet for each in self.state.fighters)
        if len(text) < matching.FEWEST_LETTERS or not any(
            not one.subclass for each in sheets for one in each.classes
        ):
            return ""
        sources = subclasses.sources(self.catalog)
        for name in matching.starting(text, sources):
            if not any(name in each.sheet.features for each in self.state.fighters):
                return f" Nobody has {title_of(name)}. {sources[name]}"
        return ""

    def finish(self) -> None:
        if self.peek() is not None:
            raise self.stray()

    def rest(self) -> str:
        """All that is left, as it was typed. One quoted word loses its quotes."""
        left, self.at = self.words[self.at :], len(self.words)
        if len(left) == 1:
            return left[0].text
        return self.line[left[0].start : left[-1].end] if left else ""

    def flag(self, *names: str) -> str | None:
        """The next word, if it is exactly one of `names`."""
        self.expect(names)
        self.own_words.update(names)
        if (word := self.peek()) and word.plain in names:
            self.at += 1
            return word.plain
        return None

    def keyed(self, key: str) -> str | None:
        """The value, if the next word is `key=value`."""
        self.expect([f"{key}="])
        self.own_words.add(key)
        if (word := self.peek()) and word.key == key:
            self.at += 1
            return word.value
        return None

    def _phrases(self, spare: int = 0) -> list[tuple[int, str]]:
        """The next few words joined, longest first, each with how many words it takes."""
        words = self.words[self.at : min(self.at + _LONGEST_NAME, max(self.at + 1, len(self.words) - spare))]
        count = next((n for n, word in enumerate(words) if word.key or word.text == CURSOR), len(words))
        return [(n, " ".join(word.text for word in words[:n])) for n in range(count, 0, -1)]

    def name(self, names: Iterable[str], loosely: bool = True) -> str | None:
        """One of `names`, in one word or several. With `loosely`, a prefix of it or of a later word."""
        names = list(names)
        self.expect(names, _LONGEST_NAME)
        # Slugs drop signs and punctuation, which would let "+5" or "@c4" pass as part of a name.
        phrases = [
            (n, text)
            for n, text in self._phrases()
            if (n == 1 and self.words[self.at].quoted) or not re.search(r"(^| )[+@-]", text)
        ]
        for count, text in phrases:
            if found := matching.exact(text, names):
                self.at += count
                return found
        for search in (matching.starting, matching.containing) if loosely else ():
            for count, text in phrases:
                if matches := search(text, names):
                    if len(set(map(str.casefold, matches))) > 1:
                        raise matching.ambiguous(text, matches)
                    self.at += count
                    return matches[0]
        return None

    def required_name(self, names: Iterable[str], what: str) -> str:
        names = list(names)
        return self.name(names) or self._no_such(names, what)

    def _no_such(self, names: list[str], what: str) -> str:
        raise matching.unknown(self.take(f"The {what}").text, names, what)

    def maybe_number(self, what: str, low: int = 0, high: int = MAX_NUMBER) -> int | None:
        word = self.peek()
        return self.number(what, low, high) if word and values.is_number(word.text) else None

    def number(self, what: str, low: int = 0, high: int = MAX_NUMBER) -> int:
        return values.number(self.take(what).text, what, low, high)

    def feet(self, what: str) -> int:
        feet = values.feet(self.take(what).text, what, self.state.unit)
        self.flag(self.state.unit.name)
        return feet

    def dice(self) -> str | None:
        """A number or an expression, which may have spaces round its signs."""
        word = self.peek()
        if word is None or word.quoted or not re.match(r"[+-]?(d?[0-9]|d%)", word.plain):
            return None
        text = self.take("Dice").text
        while (word := self.peek()) and (
            text[-1] in "+-"
            or word.text in ("+", "-")
            or ("d" in text.lower() and word.text[:1] in "+-" and is_dice(word.text))
        ):
            text += self.take("Dice").text
        return str(parse_dice(text))

    def damage(self) -> Damage | None:
        """Dice, and a type if one follows."""
        first, dice = self.at, self.dice()
        if dice is None:
            return None
        number = self.words[first] if self.at == first + 1 and self.words[first].text.isdecimal() else None
        self.expect(self.rules.damage.types)
        word = self.peek()
        is_option = word is not None and (
            word.key or word.plain in {*option_names(self.rules), *self.rules.properties}
        )
        kind = None if word is None or is_option else matching.find(word.text, self.rules.damage.types)
        self.at += kind is not None
        if number:
            self.amounts[first] = Amount(number.start, number.end, self.words[self.at - 1].end)
        return Damage(dice, kind or "")

    @property
    def actor(self) -> Creature:
        """Whoever is named before a colon, else whoever's turn it is, else the selected creature."""
        self.has_an_actor = True
        who = next(
            (each for each in (self.named_actor, self.state.active, self.selected) if each is not None), None
        )
        if who is None:
            example = next(
                (creature.name for creature in self.state.fighters if " " not in creature.name), "WHO"
            )
            raise Refusal(
                f"It is nobody's turn. Say who acts ({example}: {self.words[0].text} …), or start the fight."
            )
        creature = self.state.creatures[who]
        return creature if creature.lair_of is None else self.state.creatures[creature.lair_of]

    def maybe_creatures(self, spare: int = 0, the_dead_too: bool = False) -> list[int] | None:
        """WHO, if the next words name anyone. `spare` words at the end are never part of a name."""
        found = self._read_creatures(spare, the_dead_too)
        self.mentioned += found or ()
        if len(self.mentioned) > MAX_MENTIONS:
            raise Refusal(f"That line comes to more than {MAX_MENTIONS:,} targets. Split it up.")
        return found

    @cached_property
    def _by_name(self) -> dict[str, Creature]:
        return {creature.name.casefold(): creature for creature in self.state.creatures.values()}

    @cached_property
    def _names_to_offer(self) -> list[str]:
        return [*(creature.name for creature in self.state.ordered), *matching.GROUPS]

    def _read_creatures(self, spare: int, the_dead_too: bool) -> list[int] | None:
        self.expect(self._names_to_offer)
        names, word = self._by_name, self.peek()
        if word is None or word.key:
            return None
        for count, text in self._phrases(spare):
            pieces = [matching.fold(piece) for piece in text.split(",")]
            pieces = [matching.fold(text)] if matching.fold(text) in names else pieces
            if all(piece in names for piece in pieces):
                self.at += count
                return [names[piece].id for piece in pieces]
        if values.is_number(word.text) and not word.quoted:
            return None
        parts = matching.with_stems(self.state, word.parts) if word.parts[1:] else word.parts
        found = [
            self._at_place(part, the_dead_too)
            if places.is_place(part) and not word.quoted
            else self._creatures_named(part, the_dead_too)
            for part in parts
        ]
        if all(each is None for each in found):
            return None
        for part, each in zip(parts, found, strict=True):
            if each is None:
                raise matching.nobody(self.state, part)
        self.at += 1
        return [who for each in found for who in each or ()]

    def _at_place(self, text: str, the_dead_too: bool) -> list[int]:
        """Who an area catches. A bare square aims the action's own area, or else is whoever stands there."""
        if text[0] == "@" and self.own_area and self.own_area.wall:
            path = tuple(map(read_square, text.split("-")))
            wall = position.aim_area(self.state, self.own_area, path[0], self.actor, path if path[1:] else ())
            self.options.area = wall
            return [each.id for each in position.caught(self.state, wall, the_dead_too)]
        area, square = (
            (self.own_area, read_square(text)) if text[0] == "@" else places.read_area(text, self.state.unit)
        )
        if area is None:
            if there := position.on_square(self.state, square):
                return [there[0].id]
            raise Refusal(f"Nobody is at {text[1:]}. For an area, give its shape: sphere:20{text}")
        actor = self.actor if position.is_pointed(area) else None
        if actor and actor.position and area.shape == "sphere":
            square = actor.position
        self.options.area = position.aim_area(self.state, area, square, actor)
        return [each.id for each in position.caught(self.state, self.options.area, the_dead_too)]

    def around_the_actor(self) -> list[int] | None:
        """Who its own area catches, if that spreads from the actor on the map and so needs no aim."""
        area, square = self.own_area, self.actor.position
        if area is None or square is None or not (area.from_self and area.shape == "sphere"):
            return None
        selected = None if self.selected is None else self.state.creatures.get(self.selected)
        if selected is not None and selected.position is None:
            return None
        self.options.area = position.aim_area(self.state, area, square, self.actor)
        return [each.id for each in position.caught(self.state, self.options.area)]

    def creatures(self, spare: int = 0, the_dead_too: bool = False) -> list[int]:
        """WHO, each once, or else the selected creature."""
        found = self.maybe_creatures(spare, the_dead_too)
        if found == []:
            raise Refusal("That area catches nobody.")
        if found is not None:
            return list(dict.fromkeys(found))
        if self.selected is not None:
            return [self.selected]
        word = self.peek()
        raise self.missing("Who") if word is None or word.key else matching.nobody(self.state, word.text)

    def creature(self, spare: int = 0) -> int:
        self.takes_one = True
        found = self.creatures(spare)
        if len(found) > 1:
            raise Refusal(f"That is {len(found)} creatures, and one is needed: {self.usage}")
        return found[0]
