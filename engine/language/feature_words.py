"""A feature named on the line: `NAME`, `NAME=2`, `NAME=Bo`. It never takes a word that means more."""

import re
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from engine.errors import Refusal
from engine.language import matching, values
from engine.language.spoken_levels import spoken_level
from engine.language.words import Word
from engine.record.binding import steps_in
from engine.resolve.core.costs import SLOTS
from engine.resolve.core.holdings import HeldTrigger
from engine.resolve.core.options import ANYWAY, REACTIONS
from engine.resolve.core.profile import Profile
from engine.text import listed, slug, title_of

if TYPE_CHECKING:
    from engine.language.args import Args

_SHORTEST_FEATURE_WORD = 3
_CRITICAL = ("crit", "nat", "nat20")
# These take no condition, so `stun` can only be a feature.
_ATTACKS = ("attack", "hit", "opp")
_WITH_OWN_CHOICES = (*_ATTACKS, "use")
# A stat block's word for a choice whose own name is another, since that word is a command too.
_ALSO_CALLED = {"grapple": "grab"}


def nameable(profile: Profile) -> dict[str, tuple[str, ...]]:
    """Its choices, feats and whatever reaches others, each with the picks that it takes."""
    found: dict[str, tuple[str, ...]] = {held.name: () for held in profile.auras}
    features = profile.sheet.features
    found |= {held.name: () for held in profile.holdings.held if held.name in features}
    for queue in profile.triggers.values():
        for each in queue:
            if each.trigger.choice or each.trigger.within is not None or each.trigger.picks:
                found[each.name] = (*found.get(each.name, ()), *each.trigger.picks)
    return found


def read_feature(args: "Args", word: Word) -> bool:
    """Note the word in the options if it names one, and say whether it does."""
    if _read_slot_and_feature(args):
        return True
    typed, options = word.key or word.plain, args.options
    if typed in _ALSO_CALLED and _ALSO_CALLED[typed] in _actors_choices(args):
        typed = _ALSO_CALLED[typed]
    if word.key in args.rules.properties and values.is_number(word.value):
        return False
    name = typed if typed in REACTIONS or typed in args.rules.reactions else _feature_meant(args, slug(typed))
    if name is None and word.key and any(_spreading(profile, slug(typed)) for profile in args.profiles):
        name = slug(typed)
    if name is None and (name := _spell_meant(args, word)) is None:
        return False
    value = slug(word.value) if word.key else _spoken_slot_after(args, name) or _slot_after(args, name)
    picks = [pick for profile in args.profiles for pick in nameable(profile).get(name, ())] if value else []
    if pick := value if value.isdecimal() or value == ANYWAY else _picks_meant(word.value, picks):
        options.reactions[name] = pick
    else:
        if picks and word.key:
            _check_picks(args, name, word.value, picks)
        options.reactions.setdefault(name, "")
        if word.key and _names_its_targets(args, name, word.value):
            options.singled_out[name] = matching.each_creature(args.state, word.value)
        elif word.key:
            options.reactors.setdefault(name, set()).update(matching.each_creature(args.state, word.value))
    return True


def takes_a_slot(args: "Args", held: HeldTrigger) -> bool:
    return (
        not SLOTS.isdisjoint(held.trigger.cost)
        or args.referee.spell(held.name, args.actor.sheet.edition) is not None
    )


def _spoken_slot(args: "Args", first: int) -> tuple[str, int] | None:
    """A level said in an attack's line as a spell's is, and where its words end."""
    word = args.words[first] if first < len(args.words) else None
    if word is None or args.verb not in _ATTACKS:
        return None
    if word.key == "level" and re.fullmatch("[1-9]", word.value):
        return word.value, first + 1
    said = spoken_level(args.words, first, [each.name for each in args.state.creatures.values()])
    return said if said and said[0] != "0" else None


def _is_paid_with_a_slot(args: "Args", name: str) -> bool:
    return name in _actors_choices(args) and takes_a_slot(
        args, args.referee.profile(args.actor).choices[name]
    )


def _read_slot_and_feature(args: "Args") -> bool:
    """`2nd level smite`."""
    said = _spoken_slot(args, args.at)
    if said is None or said[1] == len(args.words):
        return False
    level, end = said
    name = _feature_meant(args, slug(args.words[end].plain))
    if name is None or args.words[end].key or not _is_paid_with_a_slot(args, name):
        return False
    args.options.reactions[name], args.at = level, end
    return True


def _spoken_slot_after(args: "Args", name: str) -> str:
    """The 2 of `smite 2nd` or `smite level 2`, which can be no damage."""
    said = _spoken_slot(args, args.at + 1)
    if said is None or not _is_paid_with_a_slot(args, name):
        return ""
    args.at = said[1] - 1
    return said[0]


def _slot_after(args: "Args", name: str) -> str:
    """The 2 of `smite 2`, if the actor has such slots and the number is not wanted as an attack's damage."""
    level, kind, *_ = *(each.plain for each in args.words[args.at + 1 : args.at + 3]), "", ""
    if not (args.verb in _ATTACKS and re.fullmatch("[1-9]", level) and name in _actors_choices(args)):
        return ""
    totals = sum(each.plain.isdecimal() or each.plain in _CRITICAL for each in args.words[: args.at])
    lacks_damage = totals < 2 if args.verb == "hit" else totals == 1
    if lacks_damage or (kind and matching.starting(kind, args.rules.damage.types)):
        return ""
    if not (args.actor.sheet.slots.get(int(level)) and _is_paid_with_a_slot(args, name)):
        return ""
    args.at += 1
    return level


def _actors_choices(args: "Args") -> Collection[str]:
    acting = args.named_actor or args.state.active
    is_an_attack = args.verb in _WITH_OWN_CHOICES
    return args.referee.profile(args.state.creatures[acting]).choices if acting and is_an_attack else ()


def _spell_meant(args: "Args", word: Word) -> str | None:
    """`SPELL=WHO`, in full, for a reaction spell that is on nobody's sheet. `SPELL=5` may follow it."""
    name = slug(word.key)
    if not name or name in args.options.reactions:
        return name or None
    if values.is_number(word.value) or name in args.own_words or f"{name}=" in args.usage:
        return None
    if not any(each.name.casefold().startswith(word.value.casefold()) for each in args.state.fighters):
        return None
    spell = args.referee.spell(name)
    return name if spell and spell.triggers and slug(spell.name) == name else None


def _picks_meant(text: str, picks: list[str]) -> str:
    """With commas between, or nothing unless each is a pick."""
    found = [matching.find(slug(each), picks) or "" for each in text.split(",")] if picks else []
    return ",".join(dict.fromkeys(found)) if all(found) else ""


def _check_picks(args: "Args", name: str, text: str, picks: list[str]) -> None:
    """After a feature that has picks, a word that names nobody was meant as one."""
    if matching.creatures_named(args.state, text) is not None:
        return
    for each in text.split(","):
        if not matching.find(slug(each), picks) and matching.creatures_named(args.state, each) is None:
            choices = listed(dict.fromkeys(picks), "or")
            raise Refusal(f'{title_of(name)} has no "{each[:40]}" here. Choose {choices}.')


def _names_its_targets(args: "Args", name: str, text: str) -> bool:
    """Of a choice that strikes all who are near, one who has it is named as whoever takes it."""
    if any(_chooses(profile, name) for profile in args.profiles):
        return not _names_its_owner(args, name, text)
    held = [each for profile in args.profiles for each in _spreading(profile, name)]
    if not any(each.trigger.choice or each.trigger.within is not None for each in held):
        return bool(held)
    named = (args.state.creatures[who] for who in matching.each_creature(args.state, text))
    return not all(_spreading(args.referee.profile(each), name) for each in named)


def _names_its_owner(args: "Args", name: str, text: str) -> bool:
    """One who has it, and could not be among those whom it chooses."""
    who, *others = matching.each_creature(args.state, text)
    profile = args.referee.profile(args.state.creatures[who])
    held = (each for queue in profile.triggers.values() for each in queue if each.name == name)
    whom = {step.to for each in held for step in steps_in(each.trigger) if step.most}
    alone = sum(_chooses(each, name) for each in args.profiles) == 1
    return bool(whom) and alone and not others and "allies" not in whom


def _spreading(profile: Profile, name: str) -> list[HeldTrigger]:
    """Its triggers of that name with a step for everyone within some distance."""
    held = (each for queue in profile.triggers.values() for each in queue if each.name == name)
    return [each for each in held if any(step.within is not None for step in steps_in(each.trigger))]


def _chooses(profile: Profile, name: str) -> bool:
    """After such a feature's name, creatures are those that it falls on."""
    held = (each for queue in profile.triggers.values() for each in queue if each.name == name)
    return any(step.most for each in held for step in steps_in(each.trigger))


def _feature_meant(args: "Args", typed: str) -> str | None:
    """Of several that fit, the actor's come first, and choices, and a spell that a class gives free."""
    if len(typed) < _SHORTEST_FEATURE_WORD:
        return None
    fits = [(p, name) for p in args.profiles for name in nameable(p) if f"-{typed}" in f"-{name}"]
    if not fits:
        return None
    whole = [each for each in fits if each[1] == typed]
    acting = args.named_actor or args.state.active
    actor = args.referee.profile(args.state.creatures[acting]) if acting else None
    if _means_something_else(args, typed, whole=bool(whole), actor=actor):
        return None
    fits = whole or fits
    if args.verb == "do":
        fits = [(p, name) for p, name in fits if name in map(slug, p.actions)] or fits
    fits = [(p, name) for p, name in fits if name in p.choices] or fits
    fits = [
        (p, name) for p, name in fits if any(e.free and slug(e.name) == name for e in p.sheet.spells)
    ] or fits
    names = list(dict.fromkeys(name for _, name in [each for each in fits if each[0] is actor] or fits))
    if names[1:]:
        raise matching.ambiguous(typed, names)
    return names[0]


def _means_something_else(args: "Args", typed: str, whole: bool, actor: Profile | None) -> bool:
    actions = actor.sheet.actions if actor else ()
    if any(slug(v.name) == typed for each in actions if each.attack for v in each.attack.variants):
        return True
    if actor and any(
        each.attack and each.attack.abilities and slug(name).startswith(typed)
        for name, each in actor.actions.items()
    ):
        return not (whole and typed in actor.choices)
    if whole:
        return any(slug(each.name) == typed for each in args.state.creatures.values())
    if typed in args.own_words or typed in re.findall("[a-z-]+", args.usage):
        return True
    try:
        if matching.creatures_named(args.state, typed) is not None:
            return True
    except Refusal:
        return True
    words = list(_other_words(args, actor))
    return bool(matching.starting(typed, words) or matching.containing(typed, words))


def _other_words(args: "Args", actor: Profile | None) -> Iterator[str]:
    rules = args.rules
    if args.verb not in _WITH_OWN_CHOICES:
        yield from rules.conditions
    for table in (rules.damage.types, rules.weapons, rules.properties, rules.difficulty):
        yield from table
    yield from (*rules.skills, "unarmed-strike", "half", "none", "level", "save", "attack", "damage", "push")
    if actor:
        yield from (each.name for each in actor.sheet.weapons)
        yield from (each.name for each in actor.sheet.actions if each.attack)
