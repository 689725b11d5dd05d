"""From a line to a plan. Nothing is rolled or changed until the whole line has made sense."""

import re

from engine.errors import Refusal, did_you_mean
from engine.language import matching
from engine.language.args import Args
from engine.language.table import VERBS, Plan, Verb
from engine.language.words import GIVING_UP, KILLING, Word, split_words
from engine.limits import MAX_WORDS_FOR_ALL
from engine.record.creature import Creature
from engine.record.state import State
from engine.resolve.attacks import totals
from engine.resolve.core.options import Options
from engine.resolve.core.referee import Referee
from engine.resolve.core.run import Run
from engine.resolve.core.spoken_spells import leading_spell, run_together
from engine.text import quote

_DRINKING = ("drink", "quaff")
# These tell what has become of a creature, so they are never short for a spell.
_FATES = ("dead", "dies")
_IMPLIED_LETTERS = 4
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
    args.expect(sorted({row.name for row in VERBS.values() if takes(args.state, row.name)}))
    word = args.peek()
    if word is None:
        raise Refusal("Type a command, such as: add 4 goblin")
    row = VERBS.get(word.plain)
    if row is None:
        row = VERBS[_implied_verb(args, word)]
    elif row.yields and _hurts_someone(args):
        row = VERBS["damage"]
    else:
        args.at += 1
    if row.read is None:
        raise Refusal(f"{row.name} stands at the start of its own line.")
    if not takes(args.state, row.name):
        raise Refusal(_WRONG_PHASE.get(args.state.phase, "The fight has not begun. Begin it with start."))
    args.usage = row.usage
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


def _is_an_item(args: Args, text: str) -> bool:
    features = map(args.referee.feature, matching.starting(text, args.catalog.feature_names()))
    return any(each and each.item and each.actions for each in features)


def _whose_action(args: Args) -> list[Creature]:
    """Those with an action whose whole name the line begins with."""
    typed = matching.key_of(" ".join(each.text for each in args.words[args.at :])) + "-"

    def has_it(creature: Creature) -> bool:
        names = [*(each.name for each in creature.sheet.actions), *args.referee.profile(creature).actions]
        return any(typed.startswith(f"{matching.key_of(name)}-") for name in names)

    return [each for each in args.state.fighters if not each.dead and has_it(each)]


def _anothers_spell(args: Args, word: Word) -> str | None:
    """The line with a caster before it, if it begins with a spell. One who alone has the spell is named."""
    text = args.line[word.start :]
    spell = leading_spell(args.referee, text)
    if spell is None:
        return None
    living = (each for each in args.state.fighters if not each.dead)
    names = [each.name for each in living if any(one.name == spell.name for one in each.sheet.spells)]
    return f"{quote(names[0]) if len(names) == 1 else 'WHO'}: cast {text}"


def _implied_verb(args: Args, word: Word) -> str:
    """A line with no verb is damage or healing (`g1 7`, `+7`), or else names an action (`dash`, `breath`)."""
    start = args.at
    try:
        after = args.peek() if args.maybe_creatures(spare=1) is not None else None
        if after and after.plain in GIVING_UP:
            return GIVING_UP[after.plain]
        if after and (after.plain.rstrip("s") in VERBS or after.plain.rstrip("s") in _DRINKING):
            raise Refusal(f"To say who acts, use a colon: {word.text}: {after.plain.rstrip('s')} …")
        if after and after.plain in KILLING:
            return "down"
        if after and after.plain in args.rules.conditions:
            return "cond"
        if args.at > start or (args.selected is not None and args.dice() is not None):
            return "damage"
    finally:
        args.at = start
    verbs = [row.name for row in VERBS.values()]
    begun = matching.starting(word.text, verbs)
    if args.named_actor or args.state.active:
        sheet, profile = args.actor.sheet, args.referee.profile(args.actor)
        tables = {
            "do": args.rules.actions,
            "use": [*(action.name for action in sheet.actions), *profile.actions],
            "cast": [spell.name for spell in sheet.spells],
            "react": [*profile.choices],
        }
        # Two whole words tell `cure wounds` from an action that also begins with the first.
        pair = [matching.key_of(each.text) for each in args.words[start : start + 2]]
        for verb, names in tables.items() if pair[1:] else ():
            if any(matching.key_of(name).split("-")[:2] == pair for name in names):
                return verb
        spell = leading_spell(args.referee, args.line[word.start :]) if sheet.slots else None
        if spell and " " in spell.name:
            return "cast"
        enough, first = not begun and len(word.text) >= _IMPLIED_LETTERS, word.key or word.text
        for verb, names in reversed(tables.items()) if word.key else tables.items():
            if word.plain in _FATES:
                names = [name for name in names if matching.key_of(name).split("-")[0] == word.plain]
            elif word.plain in KILLING:
                names = [name for name in names if word.plain in matching.key_of(name).split("-")]
            if enough and (matching.starting(first, names) or matching.containing(first, names)):
                return verb
        if enough and _is_an_item(args, first):
            return "use"
        if enough and (spell or (sheet.slots and run_together(first, args.catalog.spell_names()))):
            return "cast"
    if word.plain in KILLING:
        return "down"
    if word.plain in GIVING_UP:
        return GIVING_UP[word.plain]
    if word.plain.rstrip("s") in _DRINKING:
        args.at += 1
        args.flag("a")
        return "use"
    owners = [] if begun or args.named_actor else _whose_action(args)
    if len(owners) == 1 and args.state.active is None:
        args.named_actor = owners[0].id
        return "use"
    if owners:
        line = f"{quote(owners[0].name)}: {args.line[word.start :]}"
        raise Refusal(f"To say who acts, use a colon: {line[:80]}")
    hint = did_you_mean(word.text, begun or [*verbs, *(each.name for each in args.state.creatures.values())])
    if not (begun or args.named_actor) and args.state.active and (cast := _anothers_spell(args, word)):
        hint = f" It is {args.actor.name}'s turn. To say who casts: {cast[:80]}"
    elif (args.named_actor or args.state.active) and args.actor.sheet.slots and args.words[start + 2 :]:
        hint += " For a spell that the app lacks: cast NAME WHO level=N, and what it does."
    raise Refusal(f'"{word.text[:40]}" is not a command or a creature.{hint}')
