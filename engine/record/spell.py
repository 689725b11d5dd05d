"""A spell, as data."""

import re

from msgspec.structs import replace

from engine.formula import filled_in
from engine.record.action import Action, Area, Cost, Feature, Trigger, Zone
from engine.record.base import Record
from engine.record.binding import bound
from engine.terms import SQUARE_FEET

_CANTRIP_TIERS = (1, 5, 11, 17)
_MOST_SHOTS = 100


class Longer(Record, frozen=True):
    """How long a spell lasts from that `slot` up. With no `rounds`, until it is ended."""

    slot: int
    rounds: int | None = None
    concentration: bool | None = None


class Spell(Record, frozen=True, cache_hash=True):
    """A spell with neither an `effect` nor a `zone` is logged with its text.

    `again` is what its effect costs on later turns, and one that `moves` then leaves its last target.
    `targets` and `shots` are formulas. A reaction spell has `triggers`, which whoever knows it has.
    `note` is what only the GM can judge, where the effect's `reminder` is a rule that is not played.
    One that `sees` needs its caster to see the target. Its caster `bears` that while it lasts.
    One whose use is `apart` from its casting costs `again` the first time too.
    It is `dispelled_from` no lower a level than that, and at 10 never.
    It can be cast at a spell that it `destroys`, in place of a creature.
    """

    name: str = ""
    level: int = 0
    school: str = ""
    casting_time: str = "1 action"
    range: str = ""
    components: str = ""
    duration: str = ""
    concentration: bool = False
    rounds: int | None = None
    classes: tuple[str, ...] = ()
    text: str = ""
    effect: Action | None = None
    zone: Zone | None = None
    triggers: tuple[Trigger, ...] = ()
    again: Cost | None = None
    moves: bool = False
    targets: str | None = None
    shots: str | None = None
    note: str = ""
    sees: bool = False
    apart: bool = False
    dispelled_from: int = 0
    destroys: tuple[str, ...] = ()
    bears: Feature | None = None
    longer: tuple[Longer, ...] = ()

    @property
    def cost(self) -> Cost:
        time = self.casting_time.casefold()
        return "reaction" if "reaction" in time else "bonus-action" if "bonus" in time else "action"

    @property
    def feet(self) -> int | None:
        """Its range, if that is a distance that a map could hold."""
        found = re.match(r"(\d{1,5}) ?(?:ft|feet|foot)|touch", self.range, re.IGNORECASE)
        return found and int(found[1] or SQUARE_FEET)

    @property
    def needs_a_path(self) -> bool:
        """Walls do not stop one that goes for miles, or that finds its target from the caster's own mind."""
        effect = self.effect or Action()
        return self.feet is not None or not self.range or bool(effect.within or effect.area)

    def lasting_at(self, level: int) -> "Spell":
        """With the duration that it has in a slot of that level."""
        row = max((each for each in self.longer if each.slot <= level), key=lambda e: e.slot, default=None)
        if row is None:
            return self
        concentration = self.concentration if row.concentration is None else row.concentration
        return replace(self, rounds=row.rounds, concentration=concentration)

    def values_at(self, level: int) -> dict[str, int]:
        """`level` is the slot's, or for a cantrip the caster's."""
        if self.level:
            return {"slot": max(level, self.level), "tier": 1, "base_level": self.level}
        return {"slot": 0, "tier": max(1, sum(level >= start for start in _CANTRIP_TIERS)), "base_level": 0}

    def effect_at(self, level: int) -> Action | None:
        if self.effect is None:
            return None
        values = self.values_at(level)
        effect = bound(self.effect, values)
        if effect.area and effect.area.widens:
            effect = replace(effect, area=self.area_at(level))
        if self.shots is None:
            return effect
        return replace(effect, shots=max(1, min(_MOST_SHOTS, int(filled_in(self.shots, values)))))

    def area_at(self, level: int) -> Area | None:
        """Its effect's, or else its zone's."""
        area = (self.effect.area if self.effect else None) or (self.zone.area if self.zone else None)
        return area and replace(area, size=area.size + area.widens * max(0, level - self.level), widens=0)

    def targets_at(self, level: int) -> int | None:
        return None if self.targets is None else int(filled_in(self.targets, self.values_at(level)))
