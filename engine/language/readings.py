"""What the parser notes of a line, for those who rewrite a part of it. Places count characters."""

from msgspec import Struct


class Amount(Struct, frozen=True):
    """A plain number of damage, which stands from `start` to `number_end`, and with its type up to `end`."""

    start: int
    number_end: int
    end: int


class AssumedWeapon(Struct, frozen=True):
    """A called hit named none, so took that `name`. `others` fit it too, and could be named `at` there."""

    at: int
    name: str
    others: tuple[str, ...]
