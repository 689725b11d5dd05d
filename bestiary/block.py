"""A stat block as prose: what every format is read into before `bestiary.prose.to_sheet` parses it."""

from msgspec import Struct

from engine.terms import Ability


class Passage(Struct, frozen=True):
    """A named paragraph in plain text. The name keeps any "(Recharge 5-6)" or "(Costs 2 Actions)"."""

    name: str
    text: str = ""


class Block(Struct, kw_only=True):
    """Each text field is the line as a book prints it, without its label. `None` and "" are unknown.

    `saves` and `skills` read like "Dex +6, Con +13". `immunities` may hold conditions as well as damage, as
    the 2024 layout does. `cr` may carry its XP: "1/4 (50 XP)". `legendary_count` wins over the number in
    `legendary_intro`, and with neither a creature that has legendary actions gets three.
    """

    name: str
    size: str = ""
    type: str = ""
    alignment: str = ""
    ac: int | None = None
    ac_note: str = ""
    hp: int | None = None
    hp_dice: str = ""
    init_bonus: int | None = None
    speed: str = ""
    scores: dict[Ability, int] = {}
    saves: str = ""
    skills: str = ""
    resistances: str = ""
    immunities: str = ""
    vulnerabilities: str = ""
    condition_immunities: str = ""
    senses: str = ""
    languages: str = ""
    cr: str = ""
    source: str = ""
    notes: str = ""
    traits: list[Passage] = []
    actions: list[Passage] = []
    bonus_actions: list[Passage] = []
    reactions: list[Passage] = []
    legendary_actions: list[Passage] = []
    lair_actions: list[Passage] = []
    legendary_intro: str = ""
    legendary_count: int | None = None
    regional: list[str] = []
