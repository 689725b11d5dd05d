"""What an action or a spell lets its user choose: a pick, a form, a summons, or what it cures or ends."""

from functools import partial

from engine.language.own_choices import enchants, takes_a_form
from engine.record.action import Action
from engine.record.binding import steps_in
from engine.record.creature import Creature
from engine.resolve.actions.tactics import open_picks
from engine.resolve.effects.stat_blocks import CHOSEN
from saves.playing import Fight
from screens.resolution.effect_items import monster_field
from screens.resolution.menu_item import Worded, blanks, choice, text
from screens.resolution.shapes import allowed_choices
from screens.widgets.fields import Field


def choice_fields(fight: Fight, actor: Creature, action: Action | None) -> tuple[list[Field], list[str]]:
    """The fields, and the command's words for them."""
    if action is None:
        return [], []
    steps, state = list(steps_in(action)), fight.state
    summons = [step.summon.monster for step in steps if step.summon]
    keyed: list[Field] = []
    bare = [choice("pick", "Choose", open_picks(fight.encounter.rules, action))] if action.picks else []
    if takes_a_form(action) or CHOSEN in summons:
        keyed.append(monster_field(fight, "form", "Creature" if summons else "Form"))
        keyed[-1].hint, keyed[-1].shortlist = "Space lists", partial(allowed_choices, fight, actor, action)
    if enchants(action):
        keyed.append(text("weapon", "Weapon", "its first"))
    if summons:
        keyed.append(text("number", "How many", "all it allows"))
    if any(step.dispel for step in steps):
        spells = sorted({each.spell for c in state.fighters for each in c.conditions if each.spell})
        keyed += [choice("spell", "Ends", spells, "every spell")] if spells[1:] else []
    if (cures := list(dict.fromkeys(name for step in steps if step.one for name in step.cure)))[1:]:
        bare.append(choice("cure", "Cures", cures, "what it has"))
    if any(step.teleport for step in steps) and any(each.position for each in state.fighters):
        bare.append(
            Worded("square", "To square", hint="like F7", write=lambda typed: f"@{typed.lstrip('@')}")
        )
    return [*keyed, *bare], [*blanks(keyed, keyed=True), *blanks(bare)]
