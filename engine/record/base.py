"""The base of every saved value."""

from msgspec import Struct


class Record(Struct, frozen=True, omit_defaults=True):
    """Immutable, and saved without its defaults, so a field's default is part of the save format."""
