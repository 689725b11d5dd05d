"""Spells, scrolls and concentration."""

import re

from msgspec.structs import replace

from engine.errors import Refusal
from engine.language import matching, values
from engine.language.args import Args
from engine.language.called_numbers import CalledNumbers, with_total
from engine.language.option_words import option_names
from engine.language.own_choices import read_bare_form, read_own_choice, read_pick_from_name
from engine.language.spoken_levels import with_spoken_level
from engine.language.table import Plan, verb
from engine.language.verbs.block_actions import or_selected, using
from engine.language.verbs.described_spells import DESCRIBING, Description, with_damage
from engine.language.verbs.shapes import reacting
from engine.record.action import Action, Step
from engine.record.binding import steps_in
from engine.record.spell import Spell
from engine.resolve.actions import actions, casting_actions, magic_items, spells
from engine.resolve.actions.castings import Given
from engine.resolve.core import conditions, costs
from engine.resolve.core.options import Options
from engine.resolve.core.run import Run
from engine.resolve.core.spoken_spells import run_together
from engine.resolve.fight import roster
from engine.rules import rule_text
from engine.text import listed, one_line, quote, slug

GROUP = "Magic"
_LONGEST_NAME = 5
_ANY_LEVEL = "10"


def _known_spell(args: Args) -> tuple[Spell | None, bool]:
    """The spell, and whether it was named in full. The caster's own come first, so a prefix will do."""
    edition, start = args.actor.sheet.edition, args.at
    everything = list(
        dict.fromkeys([*args.catalog.in_edition(edition).spell_names(), *args.catalog.spell_names()])
    )
    own = [matching.exact(each.name, everything) or each.name for each in args.actor.sheet.spells]
    if name := args.name([*own, *everything], loosely=False) or _by_a_books_name(args):
        return args.referee.spell(name, edition), True
    name = args.name(own) or args.name(everything) or _run_together(args, everything)
    if name is None:
        args.at = start
    return (args.referee.spell(name, edition) if name else None), False


def _run_together(args: Args, names: list[str]) -> str | None:
    """`firebolt`, unless the line or the sheet says that it is a spell of its own."""
    word = args.peek()
    if word is None or word.quoted or any(each.key == "level" for each in args.words):
        return None
    if matching.starting(word.text, (each.name for each in args.actor.sheet.spells)):
        return None
    name = run_together(word.text, names)
    args.at += name is not None
    return name


def _by_a_books_name(args: Args) -> str | None:
    for count in range(_LONGEST_NAME, 0, -1):
        words = args.words[args.at : args.at + count]
        name = " ".join(each.text for each in words)
        if len(words) == count and (spell := args.referee.spell(name, args.actor.sheet.edition)):
            args.at += count
            return spell.name
    return None


def _new_name(args: Args) -> tuple[str, int | None]:
    """Of a spell that the app does not have, with its level if it needs none to be typed."""
    sheet = args.actor.sheet
    own = {each.name: each for each in sheet.spells if args.referee.spell(each.name, sheet.edition) is None}
    if name := args.name(own):
        return name, own[name].level or 0
    first = args.take("The spell")
    words = [first.text]
    while not first.quoted and _continues_a_name(args):
        words.append(args.take("The spell").text)
    name = one_line(" ".join(words))
    roster.check_name(name)
    return name, 0 if first.quoted else None


def _continues_a_name(args: Args) -> bool:
    word = args.peek()
    if (
        word is None
        or word.key
        or not re.fullmatch(r"[^\W\d][\w'’-]*", word.plain)
        or re.search(r"\d", word.plain)
    ):
        return False
    if word.plain in (*DESCRIBING, *option_names(args.rules), *matching.GROUPS):
        return False
    # "The" would find The Lich, and is seldom meant to.
    return word.plain in ("of", "the") or not matching.starting(
        word.text, (c.name for c in args.state.fighters)
    )


@verb(
    "cast SPELL [WHO] [level=N] [DICE TYPE...] [dc=N] [hit=N] [form=MONSTER] [inside=WHO] [on=WHO]"
    " [spare=WHO] [not-yet] [anew] [options]",
    "Cast a spell, or use one again. Describe one that the app lacks:"
    " `level=1 conc save=dex 2d6 fire half prone`",
    GROUP,
    "action",
)
def cast(args: Args) -> Plan:
    args.words = with_spoken_level(args.words, args.at + 1, [each.name for each in args.state.fighters])
    start, described = args.at, any(word.key == "level" for word in args.words)
    try:
        spell, in_full = _known_spell(args)
    except Refusal:
        if not described:
            raise
        spell, in_full = None, False
    if spell is not None:
        read_pick_from_name(args, spell, [word.text for word in args.words[start : args.at]])
        try:
            return _casting(args, spell)
        except Refusal:
            # "Mind sliver" begins like Mind Blank.
            if in_full or not described:
                raise
    args.at, args.options = start, Options()
    return _casting(args, None)


def by_an_action(args: Args, action: Action) -> Plan:
    """`use` of a stat block's action that casts. Of several spells, the line names one."""
    names = [each.spell for each in action.casts]
    if not names:
        if args.peek():
            return cast(args)
        raise Refusal(f"Say which spell: {listed((each.name for each in args.actor.sheet.spells), 'or')}.")
    name = args.name(names, loosely=bool(names[1:])) if args.peek() else None
    if name is None and names[1:] and action.shots == 1:
        raise Refusal(f"Say which spell {action.name} casts: {listed(names, 'or')}.")
    spell = args.referee.spell(name or names[0], args.actor.sheet.edition)
    if spell is None:
        return lambda run: actions.use(
            run, args.actor.id, replace(action, reminder=action.text), [], run.options
        )
    return _casting(args, spell, Given(by=action))


def _casting(args: Args, known: Spell | None, given: Given = spells.AS_USUAL) -> Plan:
    if known and (own := casting_actions.in_place_of(args.actor.sheet, known)):
        return using(args, own)
    if known and known.destroys and any(word.key == "spell" for word in args.words):
        known = _at_another_spell(args, known)
    caster, said = args.actor.id, Description()
    name, level = (known.name, known.level) if known else _new_name(args)
    if level is None and not any(word.key == "level" for word in args.words):
        raise _likely_a_slip(args, name)
    effect = known.effect if known else None
    args.own_area = known.area_at(_level_ahead(args, known)) if known else None
    args.own_words.update(DESCRIBING)
    targets: list[int] | None = None
    called = CalledNumbers(name, effect, bool(known and known.shots))
    while (picked := read_own_choice(args, effect)) or args.more():
        if picked or read_own_choice(args, effect) or (known is None and said.read_flag(args)):
            continue
        if more := _read_given(args, known, given):
            given = more
        elif read_bare_form(args, effect):
            continue
        elif (creatures := None if said.parts or said.given else args.maybe_creatures()) is not None:
            targets = [*(targets or ()), *creatures]
        elif called.read(args) or said.read_damage(args):
            continue
        elif known is None:
            said.read_condition(args)
        elif (creatures := args.maybe_creatures()) is not None:
            targets = [*(targets or ()), *creatures]
        else:
            raise args.stray(creature.name for creature in args.state.fighters)
    to_hit = None if known else said.take_total_to_hit()
    if known is None:
        said.assume_save(next((each.save for each in args.actor.sheet.spells if each.name == name), None))
        spell = said.spell(name, (level or 0) if given.level is None else given.level)
        given = replace(given, level=given.level or None)
    else:
        said.check_numbers(name)
        spell = with_damage(known, tuple(said.parts))
    darts = known.effect_at(_level_ahead(args, known)) if known and known.shots and known.level else None
    plan = with_total(_plan(args, caster, spell, targets, given), caster, to_hit)
    return called.given_to(
        plan, caster, targets or ([args.selected] if args.selected else []), darts.shots if darts else 0
    )


def _at_another_spell(args: Args, spell: Spell) -> Spell:
    """It then only ends that one, whatever its level."""
    named = slug(next(word.value for word in args.words if word.key == "spell"))
    if named not in spell.destroys:
        raise Refusal(f"{spell.name} destroys only {listed(spell.destroys, 'or')}.")
    return replace(spell, effect=Action(spell.name, do=(Step(dispel=_ANY_LEVEL),), magical=True))


def _level_ahead(args: Args, spell: Spell) -> int:
    """An area is aimed as it is read, which may be before the level is."""
    typed = next((word.value for word in args.words if word.key == "level"), "")
    sheet = args.actor.sheet
    usual = spells.usual_level(sheet, spell, costs.known_spell(sheet, spell))
    return int(typed) if re.fullmatch("[0-9]", typed) else usual


def _likely_a_slip(args: Args, name: str) -> Refusal:
    unknown = matching.unknown(name, args.catalog.spell_names(), args.rules.words.spell)
    ways = "To cast it all the same, add level=N (0 for a cantrip), put it in quotes, or set WHO spells=…"
    return Refusal(" ".join([str(unknown), ways, *args.catalog.problems()]), brief=str(unknown))


def _read_given(args: Args, known: Spell | None, given: Given) -> Given | None:
    if args.flag("anew"):
        return replace(given, anew=True)
    if known and known.zone and args.flag("not-yet"):
        return replace(given, not_yet=True)
    if (text := args.keyed("level")) is not None:
        cantrip = known is not None and not known.level
        level = values.number(text, "level", int(known is not None and not cantrip), 30 if cantrip else 9)
        return replace(given, level=level if level or known is None else None)
    if (text := args.keyed("dc")) is not None:
        return replace(given, dc=values.number(text, "dc", 0, 100))
    if (text := args.keyed("hit")) is not None:
        return replace(given, to_hit=values.number(text, "hit", -100, 100))
    if known and known.zone and (text := args.keyed("inside")) is not None:
        return replace(given, inside=(*given.inside, *matching.each_creature(args.state, text)))
    splashes = known is not None and any(step.around == "other" for step in steps_in(known))
    if known and splashes and (text := args.keyed("inside")) is not None:
        args.options.singled_out[slug(known.name)] = matching.each_creature(args.state, text)
        return given
    if known and known.zone and (text := args.keyed("on")) is not None:
        return replace(given, on=matching.one_creature(args.state, text))
    if (text := args.keyed("spare")) is not None:
        return replace(given, spared=(*given.spared, *matching.each_creature(args.state, text)))
    return None


def _is_not_for_the_selected(args: Args, spell: Spell) -> bool:
    """A boon is not meant for an enemy, nor for whoever was selected when another's name began the line."""
    effect, selected = spell.effect, args.state.creatures.get(args.selected or 0)
    if effect is None or selected is None or spell.zone:
        return False
    if not rule_text.is_only_for_the_willing(spell) or any(step.dispel for step in steps_in(spell)):
        return False
    is_aid = bool(effect.healing or effect.stabilises)
    return selected.opposes(args.actor) or (args.named_actor is not None and not is_aid)


def _plan(args: Args, caster: int, spell: Spell, targets: list[int] | None, given: Given) -> Plan:
    effect, cast = spell.effect, casting_actions.cast_of(given.by, spell) if given.by else None
    if cast and cast.on_itself and not targets:
        targets = [caster]
    harmful = effect is not None and (spell.moves or effect.needs_target)
    on_itself = effect is None or (spell.range.casefold() == "self" and not harmful) or bool(given.inside)
    on_itself = on_itself or any(step.brings for step in steps_in(spell))
    if targets is None and not (on_itself or spell.zone or spell.triggers):
        targets = args.around_the_actor()
    on_itself = on_itself or (not harmful and _is_not_for_the_selected(args, spell))
    chosen = (targets or []) if on_itself else or_selected(args, targets, harmful)
    if spell.moves and not chosen:
        raise Refusal(f"Name a target for {spell.name}.")
    answers = bool(spell.triggers) and not targets
    rides_a_hit = any(each.at == "hit" for each in spell.triggers)
    if rides_a_hit or (answers and harmful and not chosen):
        return reacting(caster, slug(spell.name))

    def plan(run: Run) -> None:
        run.late = (caster, slug(spell.name)) if answers else None
        if cast and cast.on_itself and chosen != [caster]:
            run.warn(f"That way {run[caster].name} casts {spell.name} only on itself.", caster)
        spells.cast(run, caster, spell, chosen, run.options, given)

    return plan


@verb("conc WHO SPELL", "Begin concentrating", GROUP)
def conc(args: Args) -> Plan:
    who, spell = args.creature(spare=1), one_line(args.rest())
    if not spell:
        raise args.missing("The spell")
    return lambda run: conditions.concentrate(run, who, spell)


@verb("unconc WHO", "Stop concentrating, and end what is tied to it", GROUP)
def unconc(args: Args) -> Plan:
    creature = args.state.creatures[args.creature()]
    if creature.concentration is None:
        raise Refusal(f"{creature.name} is not concentrating.")
    return lambda run: conditions.end_concentration(run, creature.id)


@verb("scroll WHO LEVEL [copy]", "The check to cast from a scroll, or to copy it", GROUP, "action")
def scroll(args: Args) -> Plan:
    who, level, copy = (
        args.creature(spare=1),
        args.number("The scroll's level", 0, 9),
        bool(args.flag("copy")),
    )
    args.more()
    return lambda run: magic_items.scroll(run, who, level, copy, run.options)


@verb("surge WHO", "Roll for a Wild Magic surge", GROUP, "action")
def surge(args: Args) -> Plan:
    who = args.creature()
    granted = args.referee.profile(args.state.creatures[who]).actions.values()
    namesake = next((each.name for each in granted if "surge" in slug(each.name).split("-")), None)

    def plan(run: Run) -> None:
        if namesake and "wild-magic" not in run.profile(who).tags:
            command = f"amend instead {quote(run[who].name)}: use {quote(namesake)}"
            run.remind(f"This is Wild Magic. For {namesake}: {command}", who, offer=command)
        spells.surge_check(run, who)

    return plan
