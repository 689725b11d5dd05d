"""From a line to a plan. Nothing is rolled or changed until the whole line has made sense."""

import re
from contextlib import suppress

from engine.errors import Refusal
from engine.language import matching
from engine.language.args import Args
from engine.language.implied import implied_verb
from engine.language.table import VERBS, Plan, Verb
from engine.language.words import Word, split_words
from engine.limits import MAX_WORDS_FOR_ALL
from engine.record.state import State
from engine.resolve.attacks import totals
from engine.resolve.core.options import Options
from engine.resolve.core.referee import Referee
from engine.resolve.core.run import Run

_WRONG_PHASE = {
    "combat": "The fight is already on.",
    "ended": "The fight has ended. Take it up again with start.",
}


def takes(state: State, name: str) -> bool:
    """Whether the fight's phase takes a command."""
    return state.phase in VERBS[name].phases


def verb_of(line: str) -> Verb | None:
    """The command that a line begins with, if it begins with one."""
    return VERBS.get(line.split(maxsplit=1)[0].casefold()) if line.strip() else None


def name_first(line: str, state: State) -> str:
    """An exact name wins over a command: with a creature called M, `M 3` is damage and not a move."""
    begins = re.match(r"(\w+) +[+-]?d?[0-9]", line)
    word = begins[1].casefold() if begins else ""
    clash = word in VERBS and any(each.name.casefold() == word for each in state.creatures.values())
    if word in VERBS and VERBS[word].yields:
        clash = any(each.name.casefold().startswith(word) for each in state.creatures.values())
    return f"damage {line}" if clash else line


def arguments(line: str, state: State, referee: Referee, selected: int | None) -> Args:
    # A note is all text, so an odd quotation mark in it is no mistake.
    note = re.fullmatch(r'(note)\s+(?!"[^"]*"$)(.+)', line, re.IGNORECASE)
    words = [Word(note[n], *note.span(n), quoted=n == 2) for n in (1, 2)] if note else split_words(line)
    return Args(line, words, state, referee, selected)


def as_read(state: State, referee: Referee, line: str, selected: int | None) -> Args:
    """What the parser notes of a line, as far as it makes sense. An odd quotation mark is still refused."""
    args = arguments(line, state, referee, selected)
    with suppress(Refusal):
        parse(args)
    return args


def parse(args: Args) -> tuple[Verb, Plan]:
    actors = _read_actors(args)
    if len(actors) > 1:
        return _for_each(args, actors)
    args.named_actor = actors[0] if actors else args.named_actor
    return _read_command(args)


def _for_each(args: Args, actors: list[int]) -> tuple[Verb, Plan]:
    """`k1-6: attack Ana` is that command for each of them in turn, as one entry."""
    if len(actors) * (len(args.words) - args.at) > MAX_WORDS_FOR_ALL:
        raise Refusal(f"That line is too long to play for {len(actors)} creatures. Split it up.")
    start, steps, args.group = args.at, [], actors
    for actor in actors:
        args.at, args.named_actor, args.options = start, actor, Options()
        row, step = _read_command(args)
        # Every step is read against the state before the first, so a second `remove` would find nobody.
        if not (args.has_an_actor or row.kind == "action" or row.name == "roll"):
            raise Refusal(f"No creature does {row.name}, so leave out the names before the colon.")
        steps.append((args.options, step))

    def plan(run: Run) -> None:
        since = len(run.events)
        for run.options, step in steps:
            step(run)
        totals.sum_up(run, actors, since)

    return row, plan


def _read_command(args: Args) -> tuple[Verb, Plan]:
    args.expect(sorted({row.name for row in VERBS.values() if args.state.phase in row.phases}))
    word = args.peek()
    if word is None:
        raise Refusal("Type a command, such as: add 4 goblin")
    row = VERBS.get(word.plain)
    if row is None:
        row = VERBS[implied_verb(args, word)]
    elif row.yields and _hurts_someone(args):
        row = VERBS["damage"]
    else:
        args.at += 1
    if row.read is None:
        raise Refusal(f"{row.name} stands at the start of its own line.")
    if not takes(args.state, row.name):
        raise Refusal(_WRONG_PHASE.get(args.state.phase, "The fight has not begun. Begin it with start."))
    args.verb, args.usage = row.name, row.usage
    plan = row.read(args)
    args.finish()
    if not args.options.reactions:
        return row, plan

    def vouched(run: Run) -> None:
        from engine.resolve.placing import zones  # A fight opens without it.

        zones.vouch(run)
        plan(run)

    return row, vouched


def _read_actors(args: Args) -> list[int]:
    """`Brute: attack Ana`. The name may be several words, but a command's own colons are not this."""
    words = args.words[args.at : args.at + 8]
    count = next((n for n, word in enumerate(words, 1) if word.colon), 0)
    if not count or words[0].key:
        return []
    name = " ".join(word.text for word in words[:count])
    known = any(matching.fold(name) == creature.name.casefold() for creature in args.state.creatures.values())
    if count > 1 and not known and words[0].plain in VERBS:
        return []
    args.at += count
    parts = words[0].parts if count == 1 and not known else (name,)
    named = [matching.creatures_required(args.state, part) for part in matching.with_stems(args.state, parts)]
    able = (who for each in named for who in each if _takes_part(args, who, alone=not each[1:]))
    return list(dict.fromkeys(able)) or named[0][:1]


def _takes_part(args: Args, who: int, alone: bool) -> bool:
    """A range leaves out those who cannot act. One that is named `alone` acts, with a warning."""
    creature = args.state.creatures[who]
    if creature.dead or alone:
        return not creature.dead
    profile = args.referee.profile(creature)
    return not (profile.incapacitated or "no-action" in profile.tags or creature.awaited)


def _hurts_someone(args: Args) -> bool:
    """Whether the line is damage by name, as `Hit Man 7` is."""
    start, mentioned = args.at, list(args.mentioned)
    try:
        return args.maybe_creatures(spare=1) is not None and args.dice() is not None
    except Refusal:
        return False
    finally:
        args.at, args.mentioned = start, mentioned
