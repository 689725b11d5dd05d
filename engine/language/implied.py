"""The command that a line means when it begins with none: `g1 7`, `dash`, `fireball foes`, `kill g1`."""

from collections.abc import Callable, Iterable

from engine.errors import Refusal, did_you_mean
from engine.language import matching
from engine.language.args import Args
from engine.language.table import VERBS
from engine.language.words import GIVING_UP, KILLING, Word
from engine.record.action import Action
from engine.record.creature import Creature
from engine.resolve.core.knowing import is_ruled_out
from engine.resolve.core.spoken_spells import leading_spell, run_together
from engine.rules.facts import alternatives
from engine.text import quote, slug

_DRINKING = ("drink", "quaff")
# These tell what has become of a creature, so they are never short for a spell.
_FATES = ("dead", "dies")


def implied_verb(args: Args, word: Word) -> str:
    """`word` is the line's first. The first reading that fits is taken."""
    readings: list[Callable[[Args, Word], str | None]] = [_done_to_someone]
    if _someone_acts(args):
        readings += [_by_two_words, _by_one_word]
    for reading in (*readings, _in_plain_words, _by_a_short_word, _anothers_action, _by_what_it_gives):
        if verb := reading(args, word):
            return verb
    raise Refusal(f'"{word.text[:40]}" is not a command or a creature.{_hint(args, word)}')


def _someone_acts(args: Args) -> bool:
    return bool(args.named_actor or args.state.active)


def _verbs_begun(word: Word) -> list[str]:
    return matching.starting(word.text, [row.name for row in VERBS.values()])


def _done_to_someone(args: Args, word: Word) -> str | None:
    """`g1 7`, `g1 prone` or `g1 flees`, or an amount alone for the selected creature."""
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
        is_an_amount = args.at > start or (args.selected is not None and args.dice() is not None)
        return "damage" if is_an_amount else None
    finally:
        args.at = start


def _actors_names(args: Args) -> dict[str, Iterable[str]]:
    """What the actor could name, under the command that takes it."""
    sheet, profile = args.actor.sheet, args.referee.profile(args.actor)
    usable = [
        name
        for name, action in profile.actions.items()
        if not (slug(name) in profile.choices and _is_beside_the_point(args, action))
    ]
    return {
        "do": args.rules.actions,
        "use": [*(action.name for action in sheet.actions), *usable],
        "cast": [spell.name for spell in sheet.spells],
        "react": [*profile.choices],
    }


def _is_beside_the_point(args: Args, action: Action) -> bool:
    """Whether it cannot be used just now, so that its name alone means the choice that shares it."""
    actor = args.actor
    if len(args.words) - args.at > len(slug(action.name).split("-")):
        return False
    borne = (each for creature in args.state.fighters for each in creature.conditions)
    given = {f"gave:{each.name}" for each in borne if each.source == actor.id}
    wanted = (alternatives(each) for each in action.only if each.startswith("gave:"))
    lacks_a_target = any(map(given.isdisjoint, wanted))
    return lacks_a_target or is_ruled_out(action.needs, args.referee.profile(actor).tags)


def _by_two_words(args: Args, word: Word) -> str | None:
    """Two whole words tell `cure wounds` from an action that also begins with the first."""
    pair = [matching.key_of(each.text) for each in args.words[args.at : args.at + 2]]
    for verb, names in _actors_names(args).items() if pair[1:] else ():
        if any(matching.key_of(name).split("-")[:2] == pair for name in names):
            return verb
    spell = leading_spell(args.referee, args.line[word.start :]) if args.actor.sheet.slots else None
    return "cast" if spell and " " in spell.name else None


def _by_one_word(args: Args, word: Word) -> str | None:
    """Part of a name that the actor has, or else of an item's or of any spell's."""
    if _verbs_begun(word) or len(word.text) < matching.FEWEST_LETTERS:
        return None
    first, tables = word.key or word.text, _actors_names(args).items()
    for verb, every_name in reversed(tables) if word.key else tables:
        names = [name for name in every_name if _may_be_short_for(word, name)]
        if matching.starting(first, names) or matching.containing(first, names):
            return verb
    if _is_an_item(args, first):
        return "use"
    is_a_spell = args.actor.sheet.slots and (
        leading_spell(args.referee, args.line[word.start :])
        or run_together(first, args.catalog.spell_names())
    )
    return "cast" if is_a_spell else None


def _by_a_short_word(args: Args, word: Word) -> str | None:
    """It is too short to be taken for part of a name, but is the first word of one that the actor has."""
    if not _someone_acts(args) or _verbs_begun(word) or len(word.text) >= matching.FEWEST_LETTERS:
        return None
    for verb, names in _actors_names(args).items():
        if any(word.plain == matching.key_of(name).split("-")[0] for name in names):
            return verb
    return None


def _may_be_short_for(word: Word, name: str) -> bool:
    """A word for killing stands only for a name that has the whole of it."""
    parts = matching.key_of(name).split("-")
    if word.plain in _FATES:
        return parts[0] == word.plain
    return word.plain not in KILLING or word.plain in parts


def _in_plain_words(args: Args, word: Word) -> str | None:
    """`kill g1`, `flee` or `drink a potion`."""
    if word.plain in KILLING:
        return "down"
    if word.plain in GIVING_UP:
        return GIVING_UP[word.plain]
    if word.plain.rstrip("s") not in _DRINKING:
        return None
    args.at += 1
    args.flag("a")
    return "use"


def _anothers_action(args: Args, word: Word) -> str | None:
    """While it is nobody's turn, the only one who has the action takes it."""
    owners = [] if _verbs_begun(word) or args.named_actor else _whose_action(args)
    if not owners:
        return None
    if owners[1:] or args.state.active is not None:
        line = f"{quote(owners[0].name)}: {args.line[word.start :]}"
        raise Refusal(f"To say who acts, use a colon: {line[:80]}")
    args.named_actor = owners[0].id
    return "use"


def _by_what_it_gives(args: Args, word: Word) -> str | None:
    """`inspire Mira` is the action that leaves her inspired."""
    given = (f"{word.plain}d", f"{word.plain}ed")
    owners = {
        each.id: action.name
        for each in args.state.fighters
        for action in (() if each.dead else args.referee.profile(each).actions.values())
        if any(step.give and step.give.condition in given for step in action.do)
    }
    if not owners or _verbs_begun(word):
        return None
    actor = args.named_actor or args.state.active or (None if len(owners) > 1 else next(iter(owners)))
    if actor not in owners or actor is None:
        line = f"{quote(args.state.creatures[next(iter(owners))].name)}: {args.line[word.start :]}"
        raise Refusal(f"To say who acts, use a colon: {line[:80]}")
    if not _someone_acts(args):
        args.named_actor = actor
    name = Word(owners[actor], word.start, word.end, quoted=True)
    args.words = [*args.words[: args.at], name, *args.words[args.at + 1 :]]
    return "use"


def _hint(args: Args, word: Word) -> str:
    begun = _verbs_begun(word)
    if not (begun or args.named_actor) and args.state.active and (cast := _anothers_spell(args, word)):
        return f" It is {args.actor.name}'s turn. To say who casts: {cast[:80]}"
    if not (begun or args.named_actor) and args.state.active and (owner := _whose_action_begins(args, word)):
        line = f"{quote(owner.name)}: {args.line[word.start :]}"
        return f" It is {args.actor.name}'s turn. To say who acts: {line[:80]}"
    if not begun and (lacking := args.subclass_hint(word.text)):
        return lacking
    known = [*(row.name for row in VERBS.values()), *(each.name for each in args.state.creatures.values())]
    hint = did_you_mean(word.text, begun or known)
    if _someone_acts(args) and args.actor.sheet.slots and args.words[args.at + 2 :]:
        hint += " For a spell that the app lacks: cast NAME WHO level=N, and what it does."
    return hint


def _is_an_item(args: Args, text: str) -> bool:
    features = map(args.referee.feature, matching.starting(text, args.catalog.feature_names()))
    return any(each and each.item and each.actions for each in features)


def _whose_action(args: Args) -> list[Creature]:
    """Those with an action whose whole name the line begins with."""
    typed = matching.key_of(" ".join(each.text for each in args.words[args.at :])) + "-"
    return _with_an_action(args, lambda name: typed.startswith(f"{name}-"))


def _whose_action_begins(args: Args, word: Word) -> Creature | None:
    """The first who has an action with that for its first word."""
    begun = f"{matching.key_of(word.text)}-"
    return next(iter(_with_an_action(args, lambda name: name.startswith(begun))), None)


def _with_an_action(args: Args, fits: Callable[[str], bool]) -> list[Creature]:
    def has_it(creature: Creature) -> bool:
        names = [*(each.name for each in creature.sheet.actions), *args.referee.profile(creature).actions]
        return any(fits(matching.key_of(name)) for name in names)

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
