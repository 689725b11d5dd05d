"""What a spell or a feature lets its user choose: one of its picks, a monster to become, a square."""

from contextlib import suppress

from engine.errors import Refusal
from engine.grid.spaces import read_square
from engine.language import matching, values
from engine.language.args import Args
from engine.limits import MAX_CREATURES
from engine.record.action import Action, Step
from engine.record.binding import names_in, steps_in
from engine.record.spell import Spell
from engine.resolve.attacks import strikes
from engine.resolve.effects.stat_blocks import CHOSEN
from engine.text import slug

_STEM = 4


def takes_a_form(action: Action | None) -> bool:
    return action is not None and any(step.form == CHOSEN for step in steps_in(action))


def takes_a_number(action: Action) -> bool:
    """An amount, or the level of the slot that pays for it."""
    return "amount" in names_in(action) or "slot" in action.spend or shares_out(action)


def shares_out(action: Action) -> bool:
    return any(step.out_of for step in steps_in(action))


def _summons(action: Action | None) -> list[str]:
    return [step.summon.monster for step in steps_in(action) if step.summon] if action else []


def enchants(action: Action) -> bool:
    given = (*action.conditions, *(step.give for step in steps_in(action) if step.give))
    imbues = (each.effect.imbues for each in given if each.effect and each.effect.imbues)
    return any(each.one or CHOSEN in each.weapons for each in imbues)


def monster_called(args: Args, text: str) -> str:
    names = args.catalog.monster_names()
    found = matching.monsters_called(text, names, args.catalog.is_built_in) or matching.containing(
        text, names
    )
    if len(found) != 1:
        raise matching.ambiguous(text, found) if found else matching.unknown(text, names, "monster")
    return found[0]


def read_monster(args: Args) -> str:
    """In one word or several."""
    return args.name(args.catalog.monster_names(), loosely=False) or monster_called(
        args, args.take("The monster").text
    )


def _with_its_other_words(args: Args, text: str) -> str:
    """`form=giant ape` needs no quotes."""
    ends = [each.split(maxsplit=len(text.split()))[-1] for each in _longer_names(args, text)]
    return f"{text} {end}" if ends and (end := args.name(ends, loosely=False)) else text


def _longer_names(args: Args, text: str) -> list[str]:
    start = f"{matching.fold(text)} "
    return [each for each in args.catalog.monster_names() if each.casefold().startswith(start)]


def read_bare_form(args: Args, action: Action | None) -> bool:
    """A monster's whole name with no `form=`, unless those same words name someone in the fight."""
    start, mentioned = args.at, list(args.mentioned)
    if not (mentioned and takes_a_form(action)) or args.options.form:
        return False
    name = args.name(args.catalog.monster_names(), loosely=False)
    end, args.at = args.at, start
    if name is None:
        return False
    with suppress(Refusal):
        args.maybe_creatures()
    is_a_form, args.mentioned = args.at < end, mentioned
    args.at, args.options.form = (end, name) if is_a_form else (start, None)
    return is_a_form


def read_own_choice(args: Args, action: Action | None) -> bool:
    if action is not None and (pick := args.flag(*action.picks)):
        args.options.picks.add(pick)
    elif (takes_a_form(action) or CHOSEN in _summons(action)) and (text := args.keyed("form")) is not None:
        args.options.form = monster_called(args, _with_its_other_words(args, text))
    elif _summons(action) and (text := args.keyed("number")) is not None:
        args.options.number = values.number(text, "number", 1, MAX_CREATURES)
    elif action is not None and enchants(action) and (text := args.keyed("weapon")) is not None:
        args.options.weapon = text
    else:
        return action is not None and _read_for_a_step(args, list(steps_in(action)))
    return True


def _read_for_a_step(args: Args, steps: list[Step]) -> bool:
    word, options = args.peek(), args.options
    if word is not None and word.text.startswith("@") and any(step.teleport for step in steps):
        options.square = read_square(args.take("The square").text)
    elif any(step.attack for step in steps) and (text := args.keyed("weapon")) is not None:
        granted = strikes.granted(args.referee.profile(args.actor))
        weapons = [each.name for each in (*granted, *strikes.choices(args.rules, args.actor.sheet))]
        options.weapon = matching.require(text, weapons, "weapon")
    elif any(step.imbues for step in steps) and (
        name := args.name([each.name for each in args.actor.sheet.weapons], loosely=False)
    ):
        options.weapon = name
    elif any(step.dispel for step in steps) and (text := args.keyed("spell")) is not None:
        options.spell = text
    elif cured := args.flag(*(name for step in steps for name in step.cure)):
        options.picks.add(cured)
    else:
        return False
    return True


def read_pick_from_name(args: Args, spell: Spell, typed: list[str]) -> None:
    """Half of a double name says which half is meant: `cast reduce`, `cast deafness`."""
    if spell.effect and "/" in spell.name:
        stems = {word[:_STEM] for word in slug(" ".join(typed)).split("-")}
        meant = [pick for pick in spell.effect.picks if pick[:_STEM] in stems]
        if len(meant) == 1 and not any(word.plain in spell.effect.picks for word in args.words[args.at :]):
            args.options.picks.update(meant)


def check_form(args: Args, action: Action | None) -> None:
    if action is not None and args.options.form is None and takes_a_form(action):
        raise Refusal(f"Say which form {action.name} gives, such as form=wolf.", field="form")
