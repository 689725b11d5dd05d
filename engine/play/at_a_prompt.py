"""What the table says while a prompt is open, other than its plain answer."""

import re

from engine.dice import parse_dice
from engine.language import matching
from engine.language.parse import arguments, parse, verb_of
from engine.language.words import without_actors
from engine.play.machine import Paused
from engine.record.events import Rolled
from engine.record.state import State
from engine.resolve.core.prompts import Prompt, is_answer
from engine.resolve.core.referee import Referee
from engine.text import slug

_HIGHEST_FACE = 20


def both_totals(prompt: Prompt, text: str) -> tuple[str, str] | None:
    """`21 9` at an attack's d20: to hit, and damage. What could be meant as two faces needs its `=`."""
    found = re.fullmatch(r"(= ?)?([0-9]{1,7})[ ,]+([0-9]{1,7})", text)
    if found is None or prompt.test != "attack" or is_answer(prompt, text):
        return None
    return (found[2], found[3]) if found[1] or prompt.totals or int(found[2]) > _HIGHEST_FACE else None


def names_an_action(state: State, referee: Referee, text: str) -> bool:
    """Whether the line begins with an action of the active creature's that adds nothing to a roll."""
    word = text.partition(" ")[0]
    if state.active is None or len(word) < matching.FEWEST_LETTERS or not word.isalpha():
        return False
    profile = referee.profile(state.creatures[state.active])
    is_a_choice = matching.starting(word, profile.choices) or matching.containing(word, profile.choices)
    return bool(matching.starting(word, profile.actions)) and not is_a_choice


def is_a_deed(state: State, referee: Referee, text: str) -> bool:
    """That, or the whole name of one of the ruleset's actions or of the creature's spells."""
    spells = state.creatures[state.active].sheet.spells if state.active is not None else ()
    names = {*referee.rules.actions, *(slug(each.name) for each in spells)}
    return slug(text) in names or names_an_action(state, referee, text)


def just_struck(paused: Paused | None) -> Rolled | None:
    """The attack, if it is made and its maker is being offered something to go with it."""
    if paused is None or paused.prompt.kind != "offer":
        return None
    attacks = [each for each in paused.events if type(each) is Rolled and each.kind == "attack"]
    return attacks[-1] if attacks and attacks[-1].who == paused.prompt.who else None


def target_of(paused: Paused, state: State, referee: Referee) -> int | None:
    """Of the attack that waits on an offer."""
    if struck := just_struck(paused):
        return struck.target
    args = arguments(paused.command.line, state, referee, paused.command.selected)
    parse(args)
    return next(iter(args.mentioned), args.selected)


def is_passing_the_turn(paused: Paused | None) -> bool:
    """Whether the half-finished action itself begins a turn, so that to finish it is to move on."""
    row = verb_of(paused.command.line) if paused else None
    return row is not None and row.name in ("next", "start")


def holds_up(paused: Paused, line: str) -> bool:
    """Whether the line that declined an offer must wait for what is asked next.

    The next turn passes on the rest of the offers on one's own hit, and on none that nobody has seen.
    """
    return paused.prompt.is_roll or (verb_of(line) is verb_of("next") and just_struck(paused) is None)


def whole_total(prompt: Prompt, text: str) -> str | None:
    """At the first part of a hit's damage: `==28`, or a bare number that only all the parts can come to."""
    found = re.fullmatch(r"(== ?)?([0-9]{1,7})", text)
    if found is None or prompt.whole is None:
        return None
    most, (least, highest) = parse_dice(prompt.formula).bounds[1], parse_dice(prompt.whole.formula).bounds
    is_beyond = max(most + 1, least) <= int(found[2]) <= highest and not is_answer(prompt, text)
    return f"={found[2]}" if found[1] or is_beyond else None


def moves_on(paused: Paused | None, state: State, referee: Referee, text: str) -> bool:
    """Whether the line is the next turn, or that attacker's next attack, which says no to the offer."""
    row = verb_of(text)
    if row is not None and row.name == "next":
        return paused is not None and paused.prompt.kind == "offer"
    if paused is None or paused.prompt.who != state.active or without_actors(text) != text:
        return False
    if just_struck(paused) is None:
        # A called hit has been rolled at the table, though an offer comes before its roll here.
        first = verb_of(paused.command.line)
        return paused.prompt.kind == "offer" and row is not None and first is row and row.name == "hit"
    return row.name in ("hit", "attack") if row else is_a_deed(state, referee, text)
