"""Traits that say what it is and what else it can do: shapes, senses, light and speed."""

import re

from msgspec.structs import replace

from bestiary.mechanics import powers
from bestiary.mechanics.pieces import at, changing, saying
from bestiary.prose.phrases import Found, count_of
from bestiary.prose.trait_powers.reading import POWERS, Reading
from engine.record.action import Action, Counter, Feature, Inflict, Step, Trigger
from engine.record.modifier import Modifier, Selector
from engine.text import slug


@POWERS.reads(
    "opportunity",
    (
        r"MONSTER doesn't provoke (?:an )?opportunity "
        r"attacks? when it flies out of an enemy's reach"
    ),
)
def _flyby(reading: Reading, found: Found) -> None:
    reading.adds(changing("flyby", "at-least", 1))


@POWERS.reads("invisible", r"MONSTER (?:is invisible|has the invisible condition)")
def _unseen(reading: Reading, found: Found) -> None:
    reading.adds(at("initiative", Step(give=Inflict("invisible")), when=("not self:invisible",)))


@POWERS.reads("blindsight", r"MONSTER can't use its blindsight while deafened")
def _echolocates(reading: Reading, found: Found) -> None:
    reading.adds(Feature(modifiers=(Modifier("blindsight", "set", 0, when=("self:deafened",)),)))


@POWERS.reads("reaction", r"MONSTER can take one reaction on every turn (?:in|of) (?:a )?combat")
def _reactive(reading: Reading, found: Found) -> None:
    reading.adds(
        Feature(triggers=(Trigger("turn-start", (Step(regain=("reaction",), to="self"),), whose="anyone"),))
    )


@POWERS.reads(
    "0 hit points",
    r"when MONSTER reduces a creature to 0 hit points with a "
    r"melee attack on its turn, MONSTER can take a bonus action to "
    r"(?P<what>[\w ]{1,80})",
)
def _rampages(reading: Reading, found: Found) -> None:
    how = ": add bonus-action to that attack" if "attack" in found["what"] else ""
    told = Step(remind=f"it can take a bonus action to {found['what']}{how}.")
    reading.adds(at("kill", told, when=("melee", "own-turn")))


@POWERS.reads(
    "ethereal",
    r"as a bonus action, MONSTER can magically shift from "
    r"the Material Plane to the Ethereal Plane, or vice versa",
)
def _jaunts(reading: Reading, found: Found) -> None:
    reading.adds(powers.when_used(reading.title, powers.crosses_over("ethereal")))


@POWERS.reads(
    "polymorph",
    r"(?:if ANYTHING, )?MONSTER can use its action to polymorph into (?P<forms>[^.]{1,100}?),? or back into "
    r"its true form(?:, which is (?P<true>humanoid))?"
    r"(?:\. Its statistics, other than [^.]{1,40}, are the same in each form)?",
)
def _shapechanger(reading: Reading, found: Found) -> bool:
    """For a creature that has a stat block for each form, named as in "Werewolf, Wolf Form"."""
    kind, _, form = reading.monster.partition(",")
    others = [each.split()[-1].lower() for each in found["forms"].split(" or ") if each.strip()]
    forms = ("human" if found["true"] else slug(kind), *others)
    shuns = "running water" in found[0]
    now = slug(form).removesuffix("-form")
    return reading.adds(powers.changes_form(kind, forms, now, found[0].strip(), shuns) if form else None)


@POWERS.reads(
    "polymorph",
    r"MONSTER can use its action to polymorph into (?:an? (?:SIZE or SIZE )?(?P<one>humanoid|object)"
    r"(?: it has seen)?|a beast form that resembles (?P<beasts>(?:[\w ,]{1,20}\([^()]{1,60}\)){1,6}))"
    r",? or back into its true(?:, \w+)? form(?P<grounded>\. Without wings, MONSTER loses its flying speed)?",
)
def _disguises(reading: Reading, found: Found) -> None:
    """For a creature whose one stat block does for every form."""
    forms = {
        name.lower(): _speeds(said) for name, said in re.findall(r"(\w+) \((.+?)\)", found["beasts"] or "")
    }
    if found["one"]:
        forms[found["one"].lower()] = (
            saying("it cannot fly", changing("fly", "set")) if found["grounded"] else Feature("a disguise")
        )
    reading.adds(powers.disguises(forms, found[0].strip()))


_OTHER_WAYS: tuple[Selector, ...] = ("climb", "swim")


def _speeds(said: str) -> Feature:
    stated = {mode.lower(): int(feet) for mode, feet in re.findall(r"(fly|climb|swim|) ?(\d{1,3})", said)}
    return saying(
        said,
        changing("walk", "set", stated.get("", 0)),
        changing("fly", "set", stated.get("fly", 0)),
        *(changing(mode, "at-least", stated[mode]) for mode in _OTHER_WAYS if mode in stated),
    )


@POWERS.reads(
    "jump",
    r"MONSTER(?:'s)? long jump is up to FEET,? "
    r"and its high jump is up to (?P<high>\d{1,3}) ?(?:ft\.?|feet),? "
    r"with or without a running start",
)
def _leaps(reading: Reading, found: Found) -> None:
    reading.adds(
        changing("jump-feet", "set", int(found["feet"]), when=("long",)),
        changing("jump-feet", "set", int(found["high"]), when=("not long",)),
    )


@POWERS.reads("jump", r"with a DISTANCE running start, MONSTER can long jump up to FEET")
def _leaps_at_a_run(reading: Reading, found: Found) -> None:
    reading.adds(changing("jump-feet", "set", int(found["feet"]), when=("long", "running")))


_SHEDS = (
    r"MONSTER sheds bright light in a FEET radius and dim light (?:for|in) an additional "
    r"(?P<more>\d{1,3}) ?(?:ft|feet)"
)


@POWERS.reads("sheds", _SHEDS)
def _shines(reading: Reading, found: Found) -> None:
    reading.adds(powers.shining(int(found["feet"]), int(found["feet"]) + int(found["more"])))


@POWERS.reads(
    "ablaze",
    (
        r"as a bonus action, MONSTER can set itself "
        rf"ablaze ANYTHING\. While ablaze, {_SHEDS}"
    ),
)
def _lights_up(reading: Reading, found: Found) -> None:
    light = powers.shining(int(found["feet"]), int(found["feet"]) + int(found["more"]))
    reading.adds(powers.when_used(reading.title, powers.switches("ablaze", light)))


@POWERS.reads(
    "radius",
    r"MONSTER sheds bright light in a (?P<least>\d{1,2})- to FEET radius and dim light for an additional "
    r"number of (?:ft\.|feet) equal to the chosen radius\. MONSTER can alter the radius as a bonus action",
)
def _shines_as_it_likes(reading: Reading, found: Found) -> None:
    least = int(found["least"])
    radius = f"max({least}, min(amount, {int(found['feet'])}))"
    brighter = Step(give=Inflict("shining", effect=powers.shining(radius, f"2 * {radius}")))
    alters = powers.when_used(reading.title, Step(then=(Step(end=("shining",)), brighter)))
    reading.adds(powers.shining(least, 2 * least), alters)


@POWERS.reads(
    "bonus action",
    r"on each of its turns, MONSTER can use a bonus action to take the (?P<what>[\w ,]{1,40}) action",
)
@POWERS.reads(
    "bonus action",
    r"MONSTER can take the (?P<what>[\w ,]{1,40}) action as a bonus action on each of its turns",
)
def _nimble(reading: Reading, found: Found) -> bool:
    what = tuple(re.findall("dash|disengage|dodge|hide", found["what"].lower()))
    return reading.adds(powers.quick_at(reading.title, what) if what else None)


@POWERS.reads("toward", r"as a bonus action, MONSTER can move up to its speed toward a hostile ANYTHING")
def _aggressive(reading: Reading, found: Found) -> None:
    toward = Step(remind="that movement must be toward a foe that it can see.")
    reading.adds(powers.when_used(reading.title, Step(then=(Step(dash=True), toward))))


@POWERS.reads(
    "dim light or darkness",
    r"while in dim light or darkness, MONSTER can take the Hide action as a bonus action"
    r"(?:\. Its stealth bonus is also improved to \+(?P<bonus>\d{1,2}))?",
)
def _hides_in_shadow(reading: Reading, found: Found) -> None:
    """Using it is the GM's word that the light is dim. Its usual bonus is taken to be a proficient one."""
    only = "Only while in dim light or darkness."
    hides = Action(reading.title, cost="bonus-action", do=(Step(act="hide"),), reminder=only)
    if found["bonus"]:
        more = f"{found['bonus']} - dex - prof"
        hides = replace(hides, modifiers=(Modifier("check", "add", more, when=("stealth",)),))
        reading.adds(at("rolling", Step(add=more), when=("stealth", "shadowed", f"not used:{reading.name}")))
    reading.adds(Feature(actions=(hides,)))


@POWERS.reads(
    "regrow",
    r"MONSTER has (?P<twenty>twenty-)?(?P<count>COUNT) (?P<what>WORDS)s\. "
    r"Used \w+ regrow when MONSTER finishes a long rest",
)
def _has_so_many_shots(reading: Reading, found: Found) -> None:
    attack = slug(found["what"])
    stock = Counter(count_of(found["count"]) + 20 * bool(found["twenty"]), f"{attack}s")
    uses_one = at("attack", Step(spend=(stock.name,)), when=(f"named:{attack}",))
    reading.adds(Feature(counters=(stock,)), uses_one)
