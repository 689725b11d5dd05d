"""Traits about being hurt, and about magic that is cast at it."""

from bestiary.mechanics import afflictions, heads, powers
from bestiary.mechanics.pieces import at, changing, joined
from bestiary.prose.phrases import Found, count_of, harm_in
from bestiary.prose.rolls import edge_on
from bestiary.prose.titles import read_title
from bestiary.prose.trait_powers.reading import POWERS, Reading
from bestiary.prose.wording import rounds_in
from engine.record.action import Counter, Feature, Inflict, Save, Step
from engine.text import quote

_READS_THOUGHTS = "named:probe|named:read-thoughts"


@POWERS.reads(
    "subjected",
    r"whenever MONSTER is subjected to (?P<type>TYPE) damage, it "
    r"(?:takes no damage and (?:instead )?)?regains a number of "
    r"hit points equal to the TYPE damage dealt",
)
def _absorbs(reading: Reading, found: Found) -> None:
    reading.adds(powers.absorbs(found["type"].lower()))


@POWERS.reads(
    "or less",
    r"if MONSTER takes (?P<most>\d{1,3}) damage or less that would "
    r"reduce it to 0 hit points, it is reduced to 1 hit point instead",
)
def _relentless(reading: Reading, found: Found) -> None:
    limit = read_title(reading.title).limit
    counter = (
        Counter(limit.uses, reading.name, "short" if limit.rest == "round" else limit.rest) if limit else None
    )
    reading.adds(powers.clings_to_life(reading.name, int(found["most"]), counter))


@POWERS.reads(
    "only half",
    r"if MONSTER is subjected to an effect that allows it to make "
    r"a Dexterity saving throw to take only half ANYTHING if it fails",
)
def _evades(reading: Reading, found: Found) -> None:
    reading.adds(powers.evades())


@POWERS.reads(
    "other half",
    r"while (?:attached to|it is grappling) a creature, MONSTER takes only half the damage dealt to it"
    r"(?: \(rounded down\))?[.,] and ANYTHING takes the other half",
)
def _shares_damage(reading: Reading, found: Found) -> None:
    reading.adds(powers.shares_damage())


@POWERS.reads(
    "next turn",
    r"if MONSTER takes (?P<type>TYPE) damage, (?:it has disadvantage on (?P<rolls>[\w ,]{1,80})"
    r"|(?:it [\w ]{1,30}; )?its speed (?:is reduced|decreases) by FEET) until the end of its next turn",
)
def _flinches(reading: Reading, found: Found) -> bool:
    effect = (
        edge_on(found["rolls"], "disadvantage")
        if found["rolls"]
        else changing("speed", "add", -int(found["feet"]))
    )
    step = powers.on_itself(f"{found['type'].lower()}-shocked", effect, "target-end") if effect else None
    return reading.adds(at("damaged", step, when=(found["type"].lower(),)) if step else None)


@POWERS.reads("temporary", r"MONSTER can't regain hit points or gain temporary hit points")
def _never_heals(reading: Reading, found: Found) -> None:
    reading.adds(afflictions.NO_HEALING, changing("temp-hp", "set"))


@POWERS.reads(
    "berserk",
    r"whenever MONSTER starts its turn with (?P<hp>\d{1,3}) "
    r"hit points or fewer, roll a d(?P<sides>\d{1,2})\. On a "
    r"(?P<face>\d{1,2}), MONSTER goes berserk\. On each ANYTHING\. "
    r"If no creature ANYTHING\. Once ANYTHING all its hit points"
    r"(?:\. MONSTER's creator, ANYTHING\. ANYTHING DC (?P<dc>\d{1,2}) Charisma \(Persuasion\) check\. "
    r"If the check succeeds, ANYTHING\. If it takes damage ANYTHING)?",
)
def _berserk(reading: Reading, found: Found) -> None:
    calmed_by = int(found["dc"]) if found["dc"] else None
    hurt, whole = f"self.hp <= {int(found['hp'])}", "self.wounds == 0"
    reading.adds(powers.goes_berserk(hurt, whole, f"1d{found['sides']}", int(found["face"]), calmed_by))


@POWERS.reads(
    " takes ",
    r"MONSTER takes HARM (?:when|if) it (?P<edge>starts|ends) its turn in (?P<where>sunlight|running water)",
)
def _harmed_there(reading: Reading, found: Found) -> bool:
    harm, starts = harm_in(found), found["edge"].lower() == "starts"
    place = "sunlit" if found["where"].lower() == "sunlight" else "wading"
    return reading.adds(
        powers.harmed_while(place, "turn-start" if starts else "turn-end", harm) if harm else None
    )


@POWERS.reads("inside an object", r"it takes HARM if it ends its turn inside an object")
def _hurt_inside_things(reading: Reading, found: Found) -> bool:
    harm, hint = harm_in(found), "it ended its turn inside an object"
    return reading.adds(
        powers.only_if_said(reading.name, "turn-end", afflictions.hurting(harm), hint) if harm else None
    )


@POWERS.reads(
    "gallon",
    (
        r"for every DISTANCE MONSTER moves in water, "
        r"or for every gallon ANYTHING, it takes HARM"
    ),
)
def _hurt_by_water(reading: Reading, found: Found) -> bool:
    harm = harm_in(found)
    step = Step(damage=f"({harm.dice}) * amount", type=harm.type, to="self") if harm else None
    asks = Step(remind=f"for so many squares in water, or gallons on it: use {quote(reading.title)} N")
    return bool(step and reading.adds(powers.when_used(reading.title, step, "free"), at("initiative", asks)))


@POWERS.reads(
    "driven into",
    (
        r"MONSTER is (?P<dies>destroyed) if a piercing "
        r"weapon made of wood is driven into ANYTHING"
    ),
)
@POWERS.reads(
    "driven into",
    (
        r"if a piercing weapon made of wood is driven into "
        r"ANYTHING is paralyzed until the stake is removed"
    ),
)
def _staked(reading: Reading, found: Found) -> None:
    reading.adds(powers.staked(found[0].strip(), bool(found.groupdict())))


@POWERS.reads(
    "mist",
    r"when it drops to 0 hit points outside its resting "
    r"place, MONSTER transforms into a cloud of mist ANYTHING "
    r"running water\. If it can't transform, it is destroyed"
    r"(?:\. While it has 0 hit points in mist form, [^.]{1,200}\. Once in its resting place, [^.]{1,80}\. "
    r"It is then paralyzed until it regains at least 1 hit point\. After spending 1 hour [^.]{1,80})?",
)
def _escapes_as_mist(reading: Reading, found: Found) -> None:
    form = joined(
        changing("damaged", "immune", when=("not magical",)),
        changing("save", "advantage", when=("str|dex|con",)),
    )
    reading.adds(powers.slips_away(form, "change-form", Step(form="none")))


@POWERS.reads(
    "nonmagical",
    r"it has advantage on (?P<rolls>[\w ,]{1,60} saving throws), and it is immune to all nonmagical damage, "
    r"except the damage it takes from sunlight",
)
def _is_mist(reading: Reading, found: Found) -> None:
    if "mist form" in reading.monster.lower():
        proof = changing("damaged", "immune", when=("not magical|radiant",))
        reading.adds(edge_on(found["rolls"], "advantage"), proof, powers.TAKES_NO_ACTIONS)


@POWERS.reads(
    "can grant",
    r"MONSTER can grant resistance to (?P<type>TYPE) damage "
    r"to (?:anyone riding it|a rider while it is on MONSTER)",
)
def _shields_its_rider(reading: Reading, found: Found) -> None:
    reading.adds(powers.shields_its_rider(found["type"].lower()))


@POWERS.reads(
    "transferred",
    (
        r"if MONSTER is within FEET of the amulet's wearer, "
        r"half of any damage ANYTHING transferred to MONSTER"
    ),
)
def _bound(reading: Reading, found: Found) -> None:
    reading.adds(powers.takes_a_share_for("amulet", int(found["feet"])))


@POWERS.reads(
    "heads",
    r"MONSTER has (?P<heads>COUNT) heads\. While it has more than one head, MONSTER has advantage on "
    r"(?P<rolls>[^.]{1,200})\. Whenever MONSTER takes (?P<damage>\d{1,3}) or more damage in a single turn, "
    r"one of its heads dies\. If all its heads die, MONSTER "
    r"dies\. At the end of its turn, it grows two heads "
    r"for each ANYTHING unless it has taken (?P<type>TYPE) damage since its last turn\. "
    r"MONSTER regains (?P<hp>\d{1,3}) hit points for each head regrown in this way",
)
def _many_headed(reading: Reading, found: Found) -> bool:
    wary = edge_on(found["rolls"], "advantage")
    numbers = count_of(found["heads"]), int(found["damage"]), f"{2 * int(found['hp'])} * rank"
    return reading.adds(heads.many_heads(*numbers, found["type"].lower(), wary) if wary else None)


@POWERS.reads("head", r"for each head MONSTER has beyond one, it gets an extra reaction ANYTHING attacks")
def _a_reaction_a_head(reading: Reading, found: Found) -> None:
    """The condition that counts its heads gives them."""


@POWERS.reads(
    "affected",
    r"MONSTER can't be affected or detected by spells of "
    r"(?P<level>\d)\w\w level or lower unless it wishes to be\. "
    r"It has advantage on saving throws against all other spells and magical effects",
)
def _proof_against_spells(reading: Reading, found: Found) -> None:
    stops = at("affected", Step(cancel=True), when=("spell", "not ally", f"spell_level <= {found['level']}"))
    reading.adds(stops, changing("save", "advantage", when=("magical",)))


@POWERS.reads("alter its form", r"MONSTER is immune to any spell or effect that would alter its form")
def _immutable(reading: Reading, found: Found) -> None:
    spells = (
        "polymorph",
        "true-polymorph",
        "animal-shapes",
        "flesh-to-stone",
        "enlarge-reduce",
        "gaseous-form",
    )
    reading.adds(at("affected", Step(cancel=True), when=("|".join(f"named:{each}" for each in spells),)))


@POWERS.reads(
    "dispel magic",
    r"if targeted by dispel magic, MONSTER must succeed on a "
    r"Constitution saving throw against the caster's spell save DC "
    r"or fall unconscious for (?P<time>TIME)",
)
def _dispellable(reading: Reading, found: Found) -> None:
    falls = Inflict("unconscious", rounds_in(found["time"]))
    step = Step(save=Save("con", "other.spell_dc", conditions=(falls,)))
    reading.adds(at("affected", step, when=("named:dispel-magic",)))


@POWERS.reads("antimagic", r"MONSTER is incapacitated while in the area of an antimagic field")
def _needs_magic(reading: Reading, found: Found) -> None:
    inert = Feature("incapacitated", implies=("incapacitated",))
    reading.adds(powers.while_it_has("in-antimagic-field", inert))


@POWERS.reads(
    "reflected",
    r"any time MONSTER is targeted by a magic missile spell, a "
    r"line spell, or a spell that requires a ranged attack roll, "
    r"roll a d6\. On a 1 to 5, MONSTER is unaffected\. On a 6, ANYTHING into the target",
)
def _reflects(reading: Reading, found: Found) -> None:
    back = Step(remind="the spell is reflected: its caster is now the target.", when=("rolled == 6",))
    steps = (Step(roll="1d6", then=(back,)), Step(cancel=True))
    reading.unread.append(found[0].strip())
    reading.adds(
        at("affected", *steps, when=("spell", "darts|line")),
        at("targeted", *steps, when=("spell", "ranged")),
    )


@POWERS.reads(
    "frightened", r"MONSTER can't be frightened while it can see an allied creature within FEET of it"
)
def _steadfast(reading: Reading, found: Found) -> None:
    reading.adds(powers.shrugs_off("frightened"))


@POWERS.reads(
    "difficult terrain",
    r"MONSTER ignores difficult terrain, and magical effects can't reduce its speed or cause it to be "
    r"restrained\. It can spend FEET of movement to escape from nonmagical restraints or being grappled",
)
def _unhindered(reading: Reading, found: Found) -> None:
    reading.adds(powers.unhindered(int(found["feet"])))


@POWERS.reads(
    "refuses",
    r"MONSTER is immune to any effect that ANYTHING, as well as any (?P<school>\w+) spell that it refuses",
)
def _refuses_a_school(reading: Reading, found: Found) -> None:
    reading.adds(at("affected", Step(cancel=True), when=(f"school:{found['school'].lower()}", "enemy")))
    if "thoughts" in found[0]:
        reading.adds(at("affected", Step(cancel=True), when=(_READS_THOUGHTS,)))


@POWERS.reads("scrying", r"MONSTER is immune to scrying and to any effect that ANYTHING its location")
def _shielded_mind(reading: Reading, found: Found) -> None:
    finds = "named:scrying|named:locate-creature"
    reading.adds(at("affected", Step(cancel=True), when=(f"{finds}|{_READS_THOUGHTS}",)))
