"""Whole sentences that add to what a hit or a failed save has begun. Each module adds to one table."""

from bestiary.prose.riders import aftereffects, endings, holds, weapons
from bestiary.prose.riders.reading import CHECK, RIDERS, adds_to, tell_when_it_matters, way_out_in

__all__ = [
    "CHECK", "RIDERS", "adds_to", "aftereffects", "endings", "holds", "tell_when_it_matters", "way_out_in",
    "weapons",
]  # fmt: skip
