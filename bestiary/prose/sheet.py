"""A whole stat block, from prose to a sheet."""

from bestiary.block import Block
from engine.record.action import Action
from engine.record.sheet import Sheet, Trait
from engine.text import one_line


def to_sheet(block: Block) -> Sheet:
    return Sheet(
        name=one_line(block.name),
        ac=block.ac,
        hp=block.hp,
        cr=block.cr.partition(" ")[0] or None,
        scores=block.scores,
        traits=tuple(Trait(each.name, each.text) for each in block.traits),
        actions=tuple(Action(each.name, each.text) for each in block.actions),
    )
