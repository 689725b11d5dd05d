"""Which effects each selector of a modifier takes."""

from engine.record.modifier import Selector

_TEST = ("advantage", "disadvantage", "add", "fail", "remind", "warn", "ignore")
_OWN_TEST = (*_TEST, "least-face", "least-total")
_ATTACK = (*_TEST, "critical", "critical-range", "no-advantage")
_NUMBER = ("add", "halve", "halve-up", "double", "set", "at-least")
_TURN = ("damage", "heal", "remind")

EFFECTS_OF: dict[Selector, tuple[str, ...]] = {
    "attack": _ATTACK,
    "attacked": _ATTACK,
    "save": (*_OWN_TEST, "succeed"),
    "check": _OWN_TEST,
    "checked": _TEST,
    "initiative": _TEST,
    "damage": (
        *("add", "halve", "die-step", "pierce-block", "more-dice", "reroll"),
        *("least-face", "die", "either-type", "overcome"),
    ),
    "damaged": ("add", "resist", "immune", "vulnerable"),
    "dropped": ("save",),
    "healing": _NUMBER,
    "healing-dice": ("maximise",),
    "healing-given": ("add", "maximise"),
    "approach": ("at-least",),
    "damage-dice": ("maximise",),
    "temp-hp": (*_NUMBER, "maximise"),
    "group": ("add",),
    "first-cost": ("set",),
    "forced-dc": ("set",),
    "condition": ("immune",),
    "ac": (*_NUMBER, "base"),
    "speed": (*_NUMBER, "ignore"),
    "jump-feet": _NUMBER,
    "hindrance": ("immune",),
    "benefit": ("fail",),
    "walk": ("set",),
    "weapon": ("die", "finesse", "magical", "ability", "mastery", "strength"),
    "movement": ("add",),
    "second-turn": ("set",),
    "max-hp": _NUMBER,
    "save-dc": _NUMBER,
    "block": _NUMBER,
    "reach": _NUMBER,
    "cover": ("at-least",),
    "action": _NUMBER,
    "bonus-action": _NUMBER,
    "reaction": _NUMBER,
    "opportunity": _NUMBER,
    "legendary": _NUMBER,
    "darkvision": _NUMBER,
    "blindsight": _NUMBER,
    "truesight": _NUMBER,
    "see-invisible": _NUMBER,
    "see-in-darkness": _NUMBER,
    "obscured": ("at-least",),
    "darkened": ("at-least",),
    "bright-light": ("at-least", "set"),
    "dim-light": ("at-least", "set"),
    "fly": ("at-least", "walking", "set"),
    "swim": ("at-least", "walking"),
    "climb": ("at-least", "walking"),
    "jump": ("at-least",),
    "both-actions": ("set",),
    "most-attacks": ("set",),
    "spare-action": ("warn",),
    "outlined": ("at-least",),
    "hover": ("at-least",),
    "flyby": ("at-least",),
    "turn-start": _TURN,
    "turn-end": _TURN,
}
TAKES_DICE = frozenset(
    {
        (on, "add")
        for on in ("attack", "attacked", "save", "check", "checked", "initiative", "damage", "damaged")
    }
    | {(on, effect) for on in ("turn-start", "turn-end") for effect in ("damage", "heal")}
)
