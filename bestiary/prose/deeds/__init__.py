"""Actions and reactions that are neither an attack nor a plain save, known by how they open.

Each module adds to one table.
"""

from bestiary.prose.deeds import areas, on_itself, on_others, reactions, summons
from bestiary.prose.deeds.reactions import alarm
from bestiary.prose.deeds.reading import DEEDS, Deed, read_deed

__all__ = ["DEEDS", "Deed", "alarm", "areas", "on_itself", "on_others", "reactions", "read_deed", "summons"]
