"""A whole stat block, from prose to a sheet."""

from collections.abc import Sequence

from bestiary.block import Block
from bestiary.mechanics.pieces import changing
from bestiary.prose import header
from bestiary.prose.actions import is_multiattack, read_actions
from bestiary.prose.defenses import conditions_named, read_conditions, read_defenses
from bestiary.prose.spellcasting import with_spellcasting
from bestiary.prose.traits import legendary_resistance, read_trait, with_traits, without_variants
from bestiary.prose.wording import DICE, MAX_PARSED, dice_in, number_after, pattern, tidy
from engine.dice import parse_dice
from engine.experience import xp_for
from engine.record.action import Action
from engine.record.sheet import Lair, Sheet, Trait
from engine.text import clean, one_line

_USUAL_SPEED = 30
_USUAL_LEGENDARY_ACTIONS = 3


def to_sheet(block: Block) -> Sheet:
    """Never refuses: what is not understood is kept as text, and as the reminder of its action."""
    traits = (
        tuple(read_trait(each, block.name) for each in block.traits)
        + _piercing_sight(block)
        + _hovering(block)
    )
    actions = with_traits(read_actions(block), traits)
    speeds = header.read_speeds(block.speed)
    speed = speeds.pop("walk", 0) if speeds else _USUAL_SPEED
    rolled = pattern(DICE).search(tidy(f"({block.hp_dice})"))
    hp_dice = dice_in(rolled[0]) if rolled else None
    immune_to = read_conditions(block.condition_immunities) + conditions_named(block.immunities)
    sheet = Sheet(
        name=one_line(block.name),
        size=header.read_size(block.size),
        type=one_line(block.type),
        alignment=one_line(block.alignment),
        source=one_line(block.source),
        cr=header.read_cr(block.cr),
        ac=block.ac,
        ac_note=one_line(block.ac_note) or header.read_armor(block.notes),
        hp=max(1, parse_dice(hp_dice).average) if block.hp is None and hp_dice else block.hp,
        hp_dice=hp_dice,
        init_bonus=block.init_bonus,
        speed=speed,
        speeds=speeds,
        scores=dict(block.scores),
        bonuses=header.read_saves(block.saves) | header.read_skills(block.skills),
        # The trait in which a type is chosen gives the resistance.
        resist=() if "type chosen for" in block.resistances else read_defenses(block.resistances),
        immune=read_defenses(block.immunities),
        vuln=read_defenses(block.vulnerabilities),
        condition_immune=tuple(dict.fromkeys(immune_to)),
        senses=header.read_senses(block.senses),
        languages=one_line(block.languages),
        traits=without_variants(traits, actions),
        actions=tuple(actions),
        attacks=_attacks_a_turn(actions),
        legendary=_legendary_actions(block),
        legendary_resistance=legendary_resistance(traits),
        lair=_lair(block, traits),
        regional=tuple(map(one_line, block.regional)),
        notes=clean(block.notes),
    )
    return with_spellcasting(sheet, [*block.traits, *block.actions, *block.bonus_actions, *block.reactions])


def _attacks_a_turn(actions: list[Action]) -> int:
    attacks = {action.name for action in actions if action.attack}
    routines = [routine for action in actions if is_multiattack(action) for routine in action.routines]
    return max([1, *(sum(name in attacks for name in routine) for routine in routines)])


def _piercing_sight(block: Block) -> tuple[Trait, ...]:
    feet = number_after(
        r"darkvision (\d{1,4}) ft\.? \(unimpeded by magical darkness", tidy(block.senses[:MAX_PARSED])
    )
    effect = changing("see-in-darkness", "at-least", feet or 0)
    return (Trait("Darkvision", "Magical darkness does not impede it.", effect=effect),) if feet else ()


def _hovering(block: Block) -> tuple[Trait, ...]:
    if "hover" not in block.speed.casefold() or any(each.name == "Hover" for each in block.traits):
        return ()
    return (Trait("Hover", "It stays aloft when it cannot move.", effect=changing("hover", "at-least", 1)),)


def _lair(block: Block, traits: Sequence[Trait]) -> Lair | None:
    resistance = " ".join(each.name for each in traits)
    xp = number_after(r"or (\d{1,6}) in lair", block.cr.replace(",", ""))
    lair = Lair(
        number_after(r"\((\d{1,2}) in lair", tidy(block.legendary_intro)) or 0,
        number_after(r"or (\d{1,2}) ?/ ?day in lair", resistance) or 0,
        next((cr for cr in map(str, range(1, 31)) if xp_for(cr) == xp), None) if xp else None,
    )
    return None if lair == Lair() else lair


def _legendary_actions(block: Block) -> int:
    if not block.legendary_actions:
        return block.legendary_count or 0
    stated = number_after(r"(?:take|uses:) (\d{1,2})\b", tidy(block.legendary_intro))
    return block.legendary_count or stated or _USUAL_LEGENDARY_ACTIONS
