"""What players may answer for themselves, in words that give nothing away.

A prompt is written for the GM: it names DCs, foes' features and hidden creatures. A question copies only
what is listed here.
"""

from typing import Literal

from msgspec import Struct

from engine.dice import parse_dice
from engine.errors import Refusal
from engine.play.called_saves import tests_ahead
from engine.play.encounter import Encounter
from engine.play.machine import Paused
from engine.record.apply import apply, fold
from engine.record.history import Answer
from engine.record.state import State
from engine.resolve.core.prompts import ALL, NONE, SAVES, Prompt
from engine.review.own_sheet import takes_a_seat
from engine.review.secrets import is_ours, is_seen, unseen_auras
from engine.review.seen_events import sightings
from engine.text import quote, title_of

_IN_ANY_ORDER = (*SAVES, "initiative")
_D20_TOTALS = (-100, 1000)
_AMOUNTS = (0, 9999)
_CONTEXT_LINES = 2
_ALONE = "These dice alone, with nothing added"
_TITLES = {"initiative": "Initiative", "roll-off": "Roll-off for initiative", "attack": "Attack"}


class Question(Struct, frozen=True):
    """`wants` a `total`, the `face` of the die, or one of `choices`. `dice` is empty if none can be rolled.

    `naturals` are the faces that decide a roll whatever its total, and `context` is what has just been seen.
    """

    title: str
    wants: Literal["total", "face", "choice"]
    dice: str = ""
    least: int = 0
    most: int = 0
    naturals: tuple[int, ...] = ()
    choices: tuple[str, ...] = ()
    context: tuple[str, ...] = ()


class Reply(Struct, frozen=True, forbid_unknown_fields=True):
    """One of these: a number, a natural face, a choice by its place, or word that the app is to roll."""

    number: int | None = None
    natural: int | None = None
    choice: int | None = None
    roll: bool = False


class Asked(Struct, frozen=True):
    """A question and what lies behind it. Initiative before the fight starts has no `prompt`.

    `identity` is the same for as long as the same thing is asked. `answers` go with the choices.
    """

    who: int
    name: str
    question: Question
    identity: tuple[object, ...]
    prompt: Prompt | None = None
    answers: tuple[str, ...] = ()


def open_questions(encounter: Encounter, calling_the_roll: bool) -> list[Asked]:
    """At most one for each character."""
    paused, pending = encounter.paused, encounter.history.cursor.pending
    if paused is None or pending is None:
        return _initiatives(encounter.state, calling_the_roll)
    last_test = paused.stakes[-1].kind if paused.stakes else ""
    # The GM may be about to roll a check in secret.
    if last_test == "check":
        return []
    base = encounter.base_of(pending)
    state, prompts = fold(paused.events, base), [paused.prompt]
    if last_test in _IN_ANY_ORDER and (pending.ask_all or encounter.asking != "none"):
        for prompt in tests_ahead(base, encounter.referee_for(base), pending.command):
            if prompt.test == "attack":
                break
            if prompt.test == last_test:
                prompts.append(prompt)
    found: dict[int, Asked] = {}
    for prompt in prompts:
        who = prompt.who or 0
        if who in found or not takes_a_seat(state, who):
            continue
        if prompt.kind == "offer":
            question, answers = _offer(prompt, state, _just_seen(paused, base, state))
        elif prompt.kind == "choice" and _is_its_own_choice(prompt, state):
            question, answers = _choice(prompt, state), prompt.choices
        elif prompt.is_roll:
            prompt = prompt.whole or prompt
            question, answers = _roll(prompt, paused, state), ()
        else:
            continue
        identity = (paused.command.stamp, paused.command.line, prompt.key, question)
        found[who] = Asked(who, state.creatures[who].name, question, identity, prompt, answers)
    return list(found.values())


def _initiatives(state: State, calling_the_roll: bool) -> list[Asked]:
    if not (calling_the_roll or state.phase == "initiative"):
        return []
    question = Question(_TITLES["initiative"], "total", "initiative", *_D20_TOTALS)
    return [
        Asked(each.id, each.name, question, ("initiative", each.id, each.name))
        for each in state.fighters
        if each.initiative is None and takes_a_seat(state, each.id)
    ]


def _roll(prompt: Prompt, paused: Paused, state: State) -> Question:
    if prompt.is_one_die:
        return Question(_dice_title(prompt, paused, state), "face", prompt.formula, 1, prompt.sides[0])
    if prompt.kind == "dice":
        least, most = (-_AMOUNTS[1] if not prompt.sides else _AMOUNTS[0]), _AMOUNTS[1]
        title, context = _dice_title(prompt, paused, state), (_ALONE,) if prompt.alone else ()
        return Question(title, "total", prompt.formula, least, most, context=context)
    title = _TITLES.get(prompt.test) or prompt.what[:1].upper() + prompt.what[1:]
    if prompt.test == "death-save":
        return Question(title, "face", prompt.formula, 1, prompt.sides[0])
    if prompt.test == "contest":
        title += " check"
    if prompt.test == "attack":
        title += f" {state.creatures[prompt.target or 0].name}" if is_seen(state, prompt.target) else ""
        title += f" with {prompt.what}" if prompt.what else ""
    return Question(title, "total", prompt.formula, *_D20_TOTALS, naturals=prompt.naturals)


def _dice_title(prompt: Prompt, paused: Paused, state: State) -> str:
    """The title of a save, and so of a die that is added to it, names whatever forced it."""
    if any(name in prompt.key for name in unseen_auras(state, state.creatures[prompt.who or 0])):
        return "Dice"
    if prompt.sides and paused.stakes and paused.stakes[-1].kind in SAVES:
        added = (part.name for part in paused.stakes[-1].parts if part.dice and part.name in prompt.key)
        return prompt.what or title_of(next(added, "dice"))
    unseen = (each.name for each in state.creatures.values() if not is_seen(state, each.id))
    if any(name in prompt.title for name in unseen):
        return (prompt.what or "Dice") if prompt.sides else "The number that the GM asks for"
    return prompt.title


def _is_its_own_choice(prompt: Prompt, state: State) -> bool:
    """One that has a hidden creature among its answers stays with the GM."""
    unseen = {each.name for each in state.creatures.values() if not is_seen(state, each.id)}
    return bool(prompt.what) and unseen.isdisjoint(prompt.choices)


def _choice(prompt: Prompt, state: State) -> Question:
    names = {each.name for each in state.creatures.values()}
    labels = tuple(each if each in names else title_of(each) for each in prompt.choices)
    return Question(prompt.title, "choice", choices=labels)


def _offer(prompt: Prompt, state: State, context: tuple[str, ...]) -> tuple[Question, tuple[str, ...]]:
    """An outlook stays with the GM, since it may hold a foe's total. The party's damage is public."""
    names = [title_of(each.name) for each in prompt.offers]
    damage = [each.outlook if _is_one_of_us(state, each.harmed) else "" for each in prompt.offers]
    if len(names) == 1:
        [offer], title = prompt.offers, f"Use {names[0]}?"
        options = f"{offer.name}={quote(state.creatures[offer.who].name)} {offer.name}="
        slots = [(f"Yes, with a level {n} slot", f"{options}{n}") for n in offer.higher_slots]
        ways = [(f"Yes, with {title_of(way.name)} {way.pick}".strip(), way.answer) for way in offer.ways]
        choices = [("Yes", "yes"), *slots, *ways, ("No", NONE)]
        context += tuple(filter(None, damage))
        # A brace is a number that nobody has given yet.
        context += (offer.summary,) if offer.summary and "{" not in offer.summary else ()
    else:
        title = "Use which?"
        context += tuple(f"{name}: {told}" for name, told in zip(names, damage, strict=True) if told)
        choices = [*zip(names, prompt.choices, strict=False), ("All", ALL), ("None", NONE)]
    labels, answers = zip(*choices, strict=True)
    return Question(title, "choice", choices=labels, context=context), answers


def _is_one_of_us(state: State, who: int | None) -> bool:
    return is_seen(state, who) and is_ours(state.creatures[who or 0])


def _just_seen(paused: Paused, state: State, now: State) -> tuple[str, ...]:
    """The end of the half-finished action, as the players' log would have it."""
    lines = []
    for event in paused.events:
        before, state = state, apply(state, event)
        for words in (each.words for each in sightings(event, before, state)):
            if all(isinstance(word, str) or is_seen(now, word) for word in words):
                lines.append("".join(w if isinstance(w, str) else now.creatures[w].name for w in words))
    return tuple(lines[-_CONTEXT_LINES:])


def as_typed(asked: Asked, reply: Reply) -> str:
    """What the GM would type: at the prompt if there is one, or else as a line. May refuse."""
    question, prompt = asked.question, asked.prompt
    if sum(each is not None for each in (reply.number, reply.natural, reply.choice)) + reply.roll != 1:
        raise Refusal("Give one answer.")
    if reply.choice is not None and 0 <= reply.choice < len(asked.answers):
        return asked.answers[reply.choice]
    if reply.natural in question.naturals:
        return f"nat {reply.natural}"
    if reply.roll and question.dice:
        return "" if prompt else f"init {quote(asked.name)} roll /"
    if reply.number is None or question.wants == "choice":
        raise Refusal("That does not answer this question.")
    # A die that is taken away is called as it shows.
    taken_away = question.dice.startswith("-")
    number = abs(reply.number) if taken_away else reply.number
    if not question.least <= number <= question.most:
        raise Refusal(f"Give a number from {question.least} to {question.most}.")
    if prompt is None:
        return f"init {quote(asked.name)} {number}"
    return f"nat {number}" if question.wants == "face" else f"={-number if taken_away else number}"


def rolled_text(prompt: Prompt, answer: Answer) -> str:
    """What the app's dice showed, as `[14] +5 = 19`. A die that is added is asked for, and told, apart."""
    faces = list(answer.faces)
    if prompt.kind == "dice":
        return f"{faces} = {parse_dice(prompt.formula).total(answer.faces)}"
    flat = sum(part.value for part in prompt.parts if part.on and part.effect == "add")
    natural = min(faces) if prompt.keeps_lowest else max(faces)
    return f"{faces} {flat:+} = {natural + flat}" if flat or faces[1:] else str(natural)
