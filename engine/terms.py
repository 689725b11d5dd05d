"""The words that every ruleset and stat block shares."""

from typing import Literal, get_args

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Edition = Literal[2014, 2024]
Light = Literal["bright", "dim", "dark"]
Shape = Literal["cone", "cube", "cylinder", "line", "sphere"]

ABILITIES: tuple[Ability, ...] = get_args(Ability)
SIZES: tuple[Size, ...] = get_args(Size)
EDITIONS: tuple[Edition, ...] = get_args(Edition)
LIGHTS: tuple[Light, ...] = get_args(Light)
SHAPES: tuple[Shape, ...] = get_args(Shape)
ABILITY_NAMES: dict[str, Ability] = {
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "intelligence": "int",
    "wisdom": "wis",
    "charisma": "cha",
}
SQUARE_FEET = 5
ROUNDS_A_MINUTE = 10


def modifier(score: int) -> int:
    """An ability score's modifier."""
    return (score - 10) // 2
