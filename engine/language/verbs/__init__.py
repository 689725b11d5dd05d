"""The commands, by subject. Importing a file puts its rows in the table."""

# The help and the palette list them in the order that they are imported.
from engine.language.verbs import equipment, mapping

# isort: split
from engine.language.verbs import (
    attacks,
    block_actions,
    called,
    conditions,
    downtime,
    endings,
    harm,
    magic,
    moving,
    order,
    parties,
    queries,
    rolls,
    roster,
    shapes,
    tactics,
)

__all__ = [
    "attacks",
    "block_actions",
    "called",
    "conditions",
    "downtime",
    "endings",
    "equipment",
    "harm",
    "magic",
    "mapping",
    "moving",
    "order",
    "parties",
    "queries",
    "rolls",
    "roster",
    "shapes",
    "tactics",
]
