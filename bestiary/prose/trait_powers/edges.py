"""Traits that bear on its own rolls and hits."""

from msgspec.structs import replace

from bestiary.mechanics import powers
from bestiary.mechanics.pieces import at, changing, saying
from bestiary.prose.phrases import Found, harm_in, save_in
from bestiary.prose.rolls import edge_on
from bestiary.prose.trait_powers.reading import POWERS, Reading
from engine.record.action import Feature, Inflict, Step, Trigger
from engine.record.modifier import Modifier
from engine.text import slug


@POWERS.reads(
    "advantage",
    r"(?P<sun>while in sunlight, )?MONSTER has (?P<edge>(?:dis)?advantage) on (?P<rolls>[^.]{1,200})",
)
def _has_an_edge(reading: Reading, found: Found) -> bool:
    when = (powers.IN_SUNLIGHT,) if found["sun"] else ()
    rolls = found["rolls"].replace(" and on ", " and ")
    return reading.adds(
        edge_on(rolls, "advantage" if len(found["edge"]) == len("advantage") else "disadvantage", when)
    )


@POWERS.reads("bright light", r"while in bright light, MONSTER has disadvantage on (?P<rolls>[^.]{1,200})")
def _dazzled(reading: Reading, found: Found) -> bool:
    effect = edge_on(found["rolls"], "disadvantage", (f"{powers.IN_SUNLIGHT}|self:dazzled",))
    asks = at("initiative", Step(remind="while it is in bright light: cond WHO dazzled"))
    return reading.adds(effect, asks if effect else None)


@POWERS.reads(
    "turn undead",
    r"MONSTER and any (?P<kin>\w+)s within FEET of it have advantage "
    r"on (?P<rolls>saving throws against effects that turn undead)",
)
def _defies_turning(reading: Reading, found: Found) -> bool:
    effect = edge_on(found["rolls"], "advantage")
    words = f"with no map, for {found['kin']}s within {found['feet']} ft of it: amend {reading.name}"
    asks = at("affected", Step(remind=words), when=("named:turn-undead", "not mapped"))
    return bool(effect and reading.adds(powers.around_it(int(found["feet"]), effect, kin=found["kin"]), asks))


@POWERS.reads("insight", r"Wisdom \(Insight\) checks made to ascertain MONSTER's WORDS have disadvantage")
def _inscrutable(reading: Reading, found: Found) -> None:
    reading.adds(changing("checked", "disadvantage", when=("insight",)))


@POWERS.reads(
    "all its hit points",
    r"MONSTER has advantage on (?P<melee>melee )?attack rolls "
    r"against any creature that doesn't have all its hit points",
)
def _smells_blood(reading: Reading, found: Found) -> None:
    reading.adds(powers.edge_on_attacks(*(["melee"] if found["melee"] else []), "other.wounds > 0"))


@POWERS.reads("grappled", r"MONSTER has advantage on attack rolls against any creature grappled by it")
def _grappler(reading: Reading, found: Found) -> None:
    reading.adds(powers.edge_on_attacks("gave:grappled"))


@POWERS.reads(
    "surprised",
    r"(?:in the first round of (?:a )?combat, )?MONSTER has "
    r"advantage on attack rolls against any creature it has surprised",
)
def _ambusher(reading: Reading, found: Found) -> None:
    reading.adds(changing("attack", "advantage", when=("other:surprised",)))


@POWERS.reads(
    "surprises",
    r"if MONSTER surprises a creature and hits it with an attack during the first round of combat, "
    r"the target takes an extra AMOUNT (?:TYPE )?damage from the attack",
)
def _surprise_attack(reading: Reading, found: Found) -> None:
    """Its attacks add the damage against one who is marked as surprised. This is for one who is not."""
    words = f"if it surprised its target, amend {reading.name}."
    reading.adds(at("hit", Step(remind=words, to="self"), when=("first-round", "not other:surprised")))


@POWERS.reads(
    "first turn",
    r"during its first turn, MONSTER has advantage on attack "
    r"rolls against any creature that hasn't taken a turn",
)
def _strikes_first(reading: Reading, found: Found) -> None:
    reading.adds(powers.edge_on_attacks("first-round", "own-turn", "yet-to-act"))


@POWERS.reads("critical", r"any hit MONSTER scores against a surprised creature is a critical hit")
def _assassinates(reading: Reading, found: Found) -> None:
    reading.adds(changing("attack", "critical", when=("other:surprised",)))


@POWERS.reads(
    "can gain",
    r"at the start of its turn, MONSTER can gain advantage on all "
    r"melee weapon attack rolls (?:it makes )?during that turn, "
    r"but attack rolls against it have advantage until the start of its next turn",
)
def _reckless(reading: Reading, found: Found) -> None:
    reading.adds(powers.reckless())


@POWERS.reads(
    "then hits it",
    r"if MONSTER moves at least FEET straight toward a (?:creature|"
    r"target) and then hits it with an? (?P<attack>WORDS) "
    r"attack on the same turn, that target must succeed on a SAVE or be knocked prone"
    r"(?:\. If the target is prone, MONSTER can make (?P<more>[\w ]{1,50}) against it as a bonus action)?",
)
def _pounces(reading: Reading, found: Found) -> None:
    steps = [Step(save=replace(save_in(found), conditions=(Inflict("prone"),)))]
    if found["more"]:
        words = f"it can make {found['more']} against the prone target: add bonus-action to that attack."
        steps.append(Step(remind=words, when=("other:prone",)))
    attack = slug(found["attack"]).removesuffix("s")
    named = f"named:{attack}|named:{attack}s"
    reading.adds(powers.after_a_run(reading.name, int(found["feet"]), (named,), tuple(steps)))


@POWERS.reads(
    "adhered",
    r"a (?P<size>SIZE) or smaller creature adhered to MONSTER "
    r"(?:is also grappled by it|has the grappled condition) \(escape DC (?P<dc>\d{1,2})\)\. "
    r"Ability checks made to escape this grapple have disadvantage",
)
def _adheres(reading: Reading, found: Found) -> None:
    sticky = saying("disadvantage to escape", changing("check", "disadvantage", when=("escape",)))
    held = Inflict("grappled", escape_dc=int(found["dc"]), max_size=found["size"].lower(), effect=sticky)  # type: ignore[arg-type]
    sticks, disguised = (Step(give=held, to="other"),), "self:object-form"
    touches = (
        Trigger("hit", sticks, ("melee", "not gave:grappled"), name=reading.name),
        Trigger("struck", sticks, ("unarmed", "not gave:grappled"), name=reading.name),
    )
    # The GM may not have said which form it is in.
    sure = (replace(each, when=(*each.when, disguised)) for each in touches)
    offered = (replace(each, when=(*each.when, f"not {disguised}"), choice=True) for each in touches)
    words = f"in object form it grapples whoever touches it: cond WHO grappled escape={found['dc']}"
    seized = Modifier("checked", "remind", when=("maneuver", "not other:grappled"), text=words)
    reading.adds(Feature(triggers=(*sure, *offered), modifiers=(seized,)))


_ALLY_NEAR = r"is within 5 (?:ft\.?|feet) of an ally of MONSTER that isn't incapacitated"


@POWERS.reads(
    "ally",
    r"(?:once per turn, )?MONSTER deals an extra HARM when it "
    r"hits a target with a weapon attack and has advantage on the "
    rf"attack roll, or when the target {_ALLY_NEAR} and MONSTER doesn't have disadvantage on the attack roll",
)
def _sneak_attack(reading: Reading, found: Found) -> bool:
    harm, needs = harm_in(found), ("advantage|ally-near", "not disadvantage")
    return reading.adds(
        powers.extra_damage(reading.name, harm, needs, "an ally is next to the target") if harm else None
    )


@POWERS.reads(
    "ally",
    r"once per turn, MONSTER can deal an extra HARM to a creature "
    rf"it hits with a weapon attack if that creature {_ALLY_NEAR}",
)
def _martial_advantage(reading: Reading, found: Found) -> bool:
    harm = harm_in(found)
    return reading.adds(
        powers.extra_damage(reading.name, harm, ("ally-near",), "an ally is next to the target")
        if harm
        else None
    )


@POWERS.reads(
    "spell slot",
    r"as a bonus action, MONSTER can expend a spell slot to "
    r"cause its melee weapon attacks to magically deal an extra "
    r"\d{1,3} \((?P<count>\d{1,2})d(?P<sides>\d{1,2})\) (?P<type>TYPE) "
    r"damage to a target on a hit\. This benefit lasts until "
    r"the end of the turn\. If ANYTHING increases by 1d(?P=sides) for each level above 1st",
)
def _empowered(reading: Reading, found: Found) -> None:
    dice = f"(slot + {int(found['count']) - 1})d{found['sides']}"
    reading.adds(powers.empowered(dice, found["type"].lower()))
