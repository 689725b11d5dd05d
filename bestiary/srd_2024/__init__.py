"""The monsters and spells of SRD 5.2.1. No page is read until something of it is asked for."""

from functools import cache
from typing import cast

from msgspec.structs import replace

from bestiary.listing import Listing
from engine.record.sheet import Sheet
from engine.record.spell import Spell
from engine.terms import Size


@cache
def monster_names() -> tuple[str, ...]:
    from bestiary.srd_2024 import monster_text

    return tuple(monster_text.cuttings())


@cache
def monster_index() -> tuple[Listing, ...]:
    from bestiary.srd_2024 import monster_text

    found = monster_text.cuttings().items()
    return tuple(Listing(name, each.cr, each.type, cast(Size, each.size), 2024) for name, each in found)


@cache
def monster(name: str) -> Sheet:
    # Imported here because the parser compiles many patterns, and a search should not pay.
    from bestiary.importers import sheets
    from bestiary.srd_2024 import monster_text

    return replace(sheets.monster(monster_text.block(name)), edition=2024)


@cache
def spell_names() -> tuple[str, ...]:
    from bestiary.srd_2024 import spell_text

    return tuple(spell_text.cuttings())


@cache
def spell(name: str) -> Spell:
    from bestiary.spells import playing
    from bestiary.srd_2024 import spell_text

    return playing(spell_text.printed(name), 2024)
