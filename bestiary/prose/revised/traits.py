"""Traits in the later wording."""

import re

from msgspec.structs import replace

from bestiary.mechanics import afflictions, heads, powers
from bestiary.mechanics.pieces import END, at, changing, saying, told
from bestiary.prose.phrases import Found, count_of, harm_in
from bestiary.prose.revised.clauses import burning
from bestiary.prose.revised.shapes import MIST
from bestiary.prose.revised.targets import UNDERWATER
from bestiary.prose.rolls import edge_on
from bestiary.prose.saves import read_save
from bestiary.prose.titles import read_title
from bestiary.prose.trait_powers.reading import POWERS, Reading
from bestiary.prose.wording import DAMAGE_TYPE, sentences
from engine.record.action import Counter, Feature, Inflict, Row, Save, Step, Summon, Trigger
from engine.text import quote

BLOODIED = "self.hp * 2 <= self.max_hp"
_ABLE = "not self:incapacitated"
_SAVE = r"(?P<save>ABILITY Saving Throw: DC \d{1,2}, )"
_RESULTS = r"(?P<results>\. (?:First )?Failure: .{1,2000})"
_EMANATION = r"in an? FEET emanation originating from MONSTER"
_UNLESS_OUT = r"(?P<able> (?:unless MONSTER has|while it doesn't have) the incapacitated condition)?"


def _forced(reading: Reading, found: Found, whom: str = "each creature") -> tuple[Save, list[str], bool]:
    """Its save, the facts of those who must make it, and whether they are only its enemies."""
    forced = read_save(reading.name, sentences(found["save"] + whom + found["results"]))
    reading.unread += forced.unread
    return forced.save, forced.who.only, forced.who.whose == "enemies"


# On those near it


@POWERS.reads("explodes", rf"MONSTER explodes when it dies\. {_SAVE}each creature {_EMANATION}{_RESULTS}")
def _death_burst(reading: Reading, found: Found) -> None:
    reading.adds(powers.bursts("death", Step(save=_forced(reading, found)[0]), int(found["feet"])))


@POWERS.reads(
    "starts its turn",
    rf"{_SAVE}(?P<who>any [\w ]{{1,40}}?) that starts its turn (?:in "
    rf"an?|within) FEET (?:emanation originating from|of) "
    rf"MONSTER(?P<more> and can see [\w' ]{{1,40}})?{_RESULTS}",
)
@POWERS.reads(
    "emanates",
    rf"MONSTER emanates an aura in an? FEET emanation{_UNLESS_OUT}\. {_SAVE}(?P<who>any \w+) that starts its "
    rf"turn in the aura(?P<more>){_RESULTS}",
)
def _aura(reading: Reading, found: Found) -> None:
    save, only, foes = _forced(reading, found, f"{found['who']} near{found['more'] or ''}")
    when = (*only, *([_ABLE] if found.groupdict().get("able") else []))
    reading.adds(powers.aura(save, int(found["feet"]), "enemies" if foes else "others", when))


@POWERS.reads(
    "babbles",
    rf"MONSTER babbles incoherently{_UNLESS_OUT}\. (?P<ability>\w+) Saving "
    rf"Throw: DC (?P<dc>\d{{1,2}}), any creature that "
    r"starts its turn within FEET of MONSTER while it is babbling\. "
    r"Failure: The target rolls (?P<dice>1d\d{1,2}) "
    r"to determine ANYTHING: (?P<rows>\d.{1,1000})",
)
def _gibbers(reading: Reading, found: Found) -> None:
    rows = tuple(
        Row(int(top), (told(words),)) for top, words in re.findall(r"(\d{1,2})\. ([^.]+\.)", found["rows"])
    )
    roll = read_save(reading.name, [f"{found['ability']} Saving Throw: DC {found['dc']}."]).save
    save = replace(roll, failed=(Step(roll=found["dice"], table=rows),))
    reading.adds(powers.aura(save, int(found["feet"]), "others", (_ABLE,) if found["able"] else ()))


@POWERS.reads(
    "mucus",
    rf"while underwater, ANYTHING\. {_SAVE}each creature {_EMANATION} "
    rf"at the end of MONSTER's turn\. Failure: The "
    r"target is cursed\. Until the curse ends, ANYTHING can't regain hit points unless it is underwater\. "
    r"(?P<later>While the cursed creature [^.]{1,240})",
)
def _slimes(reading: Reading, found: Found) -> None:
    dry = changing("healing", "set", 0, when=("not self:submerged",))
    curse = saying("it regains HP only while submerged", dry, at("short-rest", told(f"{found['later']}.")))
    roll = read_save(reading.name, [found["save"]]).save
    step = Step(save=replace(roll, conditions=(Inflict("cursed", effect=curse),), only=("not other:cursed",)))
    asks = Step(remind="it works only underwater: cond WHO submerged")
    reading.unread.append(f"{found['later']}.")
    reading.adds(
        at("turn-end", replace(step, to="others", within=int(found["feet"])), when=(UNDERWATER,)),
        at("initiative", asks, when=("not self:submerged",)),
    )


@POWERS.reads(
    "emanation",
    rf"at the end of each of MONSTER's turns, each creature "
    rf"(?P<chosen>of MONSTER's choice )?{_EMANATION} takes "
    rf"HARM{_UNLESS_OUT}(?P<burns>\. Creatures and flammable objects in the emanation start burning)?",
)
def _burns_its_neighbours(reading: Reading, found: Found) -> bool:
    if (harm := harm_in(found)) is None:
        return False
    step = replace(afflictions.hurting(harm), then=(Step(give=burning()),) if found["burns"] else ())
    around = replace(step, to="enemies" if found["chosen"] else "others", within=int(found["feet"]))
    return reading.adds(
        powers.when_used(reading.title, step, "free"),
        at("turn-end", around, when=(_ABLE,) if found["able"] else ()),
    )


@POWERS.reads(
    "its allies",
    rf"while {_EMANATION}, MONSTER and its allies have advantage on "
    rf"(?P<rolls>[\w ]{{1,80}}), provided MONSTER "
    r"doesn't have the incapacitated condition",
)
def _commands(reading: Reading, found: Found) -> bool:
    effect = edge_on(found["rolls"], "advantage")
    aura = effect and powers.around_it(int(found["feet"]), effect, "allies").aura
    return reading.adds(Feature(aura=replace(aura, when=(_ABLE,))) if aura else None)


@POWERS.reads(
    "inside the",
    r"creatures inside MONSTER have total cover, and (?P<room>MONSTER can hold ANYTHING)\. As an action, a "
    r"creature within DISTANCE of MONSTER can pull a creature or an object out of MONSTER by succeeding on "
    r"a DC (?P<dc>\d{1,2}) Strength \(Athletics\) check, and the puller takes HARM",
)
def _holds_inside(reading: Reading, found: Found) -> bool:
    harm = harm_in(found)
    return reading.adds(
        afflictions.enveloped("athletics", int(found["dc"]), harm, found["room"]) if harm else None
    )


@POWERS.reads(
    "creatures can enter",
    r"other creatures can enter (?:that|the) space, but a creature that does so is subjected to MONSTER's "
    r"(?P<action>\w+) and has disadvantage on the saving throw",
)
def _takes_in_who_enters(reading: Reading, found: Found) -> bool:
    """It is told, on the map at the step itself, and so still counts as the GM's."""
    line = f"NAME: use {found['action'].lower()} WHO dis free"
    step = told(f"whoever enters its space saves with disadvantage against its {found['action']} ({line}).")
    when = ("mapped", "other_feet == 0", "not gave:engulfed")
    reading.adds(Feature(triggers=(Trigger("moved", (step,), when, whose="others"),)))
    return False


@POWERS.reads("the ground", rf"the ground {_EMANATION} is difficult terrain")
def _bad_ground(reading: Reading, found: Found) -> None:
    reading.adds(powers.bad_ground(int(found["feet"])))


@POWERS.reads(
    "grappling",
    r"at the start of each of its turns, MONSTER deals HARM to any "
    r"creature it is grappling or any creature grappling it",
)
def _barbed(reading: Reading, found: Found) -> bool:
    harm = harm_in(found)
    step = harm and replace(afflictions.hurting(harm), to="others", when=("got:grappled|gave:grappled",))
    return reading.adds(at("turn-start", step) if step else None)


@POWERS.reads("melee attack roll", r"a creature that hits MONSTER with a melee attack roll takes HARM")
def _strikes_back(reading: Reading, found: Found) -> bool:
    harm = harm_in(found)
    return reading.adds(powers.strikes_back(afflictions.hurting(harm), None) if harm else None)


@POWERS.reads(
    "cumulative",
    r"any nonmagical weapon takes a cumulative -1 penalty to attack rolls immediately after ANYTHING\. "
    r"The weapon is destroyed if the penalty reaches -5",
)
def _corrodes(reading: Reading, found: Found) -> None:
    step = replace(afflictions.corroded_weapon("attack"), to="other")
    reading.adds(at("struck", step, when=("melee", "weapon", "not magical|unarmed", "damage > 0")))


@POWERS.reads(
    "first time", r"the first time it enters a creature's space on a turn, that creature takes HARM"
)
def _scorches(reading: Reading, found: Found) -> bool:
    harm = harm_in(found)
    asks = Step(remind=f"for each creature whose space it enters: use {quote(reading.title)} WHO")
    used = powers.when_used(reading.title, afflictions.hurting(harm), "free") if harm else None
    return reading.adds(used, at("turn-start", asks) if used else None)


@POWERS.reads(
    "rider", r"MONSTER can grant resistance to (?P<type>TYPE) damage to a rider while it is on MONSTER"
)
def _shields_its_rider(reading: Reading, found: Found) -> None:
    effect = changing("damaged", "resist", when=(found["type"].lower(), "self:mounted"))
    step = Step(give=Inflict(f"{found['type'].lower()}-warded", effect=effect, most=1, displaces=True))
    asks = Step(remind=f"for its rider: use {quote(reading.title)} WHO")
    reading.adds(powers.when_used(reading.title, step, "free"), at("initiative", asks))


# Its own rolls


@POWERS.reads("bloodied", r"while bloodied, MONSTER has advantage on (?P<rolls>[\w ]{1,60})")
@POWERS.reads("bloodied", r"MONSTER has advantage on (?P<rolls>[\w ]{1,60}?) while it is bloodied")
def _frenzied(reading: Reading, found: Found) -> bool:
    effect = edge_on(found["rolls"], "advantage")
    for each in effect.modifiers if effect else ():
        when = (*each.when, BLOODIED)
        rolling = at("rolling", Step(edge="advantage"), when=(*each.selectors, *when))
        reading.adds(powers.edge_on_attacks(*when) if each.on == "attack" else rolling)
    return bool(effect)


@POWERS.reads("are made with", rf"attack rolls against MONSTER are made with disadvantage{_UNLESS_OUT}")
def _blurred(reading: Reading, found: Found) -> None:
    reading.adds(changing("attacked", "disadvantage", when=(_ABLE,) if found["able"] else ()))


@POWERS.reads(
    "are made with", r"Wisdom \(Insight\) checks made to ascertain ANYTHING are made with disadvantage"
)
def _inscrutable(reading: Reading, found: Found) -> None:
    reading.adds(changing("checked", "disadvantage", when=("insight",)))


@POWERS.reads("can't use this trait", r"it can't use this trait if it has the incapacitated condition")
def _only_while_able(reading: Reading, found: Found) -> bool:
    triggers = tuple(replace(each, when=(*each.when, _ABLE)) for each in reading.effect.triggers)
    reading.effect = replace(reading.effect, triggers=triggers)
    return bool(triggers)


# Magic that is cast at it


@POWERS.reads(
    "automatically",
    r"MONSTER automatically succeeds on saving throws against spells "
    r"and other magical effects, and the attack "
    r"rolls of spells automatically miss it",
)
def _proof_against_magic(reading: Reading, found: Found) -> None:
    saves = changing("save", "succeed", when=("magical", "not concentration"))
    reading.adds(saves, changing("attacked", "fail", when=("spell",)))


@POWERS.reads(
    "reflects",
    r"if MONSTER is targeted by a magic missile spell or a spell that "
    r"requires a ranged attack roll, roll 1d6\. "
    r"On a 1-5, MONSTER is unaffected\. On a 6, ANYTHING into the target",
)
def _reflects(reading: Reading, found: Found) -> None:
    darts = Step(remind="the darts are reflected at their caster.", when=("rolled == 6",))
    back = Step(redirect=True, to="other", when=("rolled == 6",), otherwise=(Step(cancel=True),))
    reading.adds(
        at("affected", Step(roll="1d6", then=(darts,)), Step(cancel=True), when=("spell", "darts")),
        at("targeted", Step(roll="1d6", then=(back,)), when=("spell", "ranged")),
    )


@POWERS.reads("can't shape-shift", r"MONSTER can't shape-shift")
def _immutable(reading: Reading, found: Found) -> None:
    POWERS.read(reading, "It is immune to any spell or effect that would alter its form.")


# Its body


@POWERS.reads(
    "moves out of", r"MONSTER doesn't provoke an opportunity attack when it moves out of an enemy's reach"
)
def _agile(reading: Reading, found: Found) -> None:
    reading.adds(changing("flyby", "at-least", 2))


@POWERS.reads("needn't", r"MONSTER needn't spend extra movement to move a creature it is grappling")
def _abducts(reading: Reading, found: Found) -> None:
    reading.adds(changing("hindrance", "immune", when=("dragging",)))


@POWERS.reads(
    "gallon",
    r"MONSTER takes (?P<harm>HARM) for every DISTANCE MONSTER moves in water or for every gallon ANYTHING",
)
def _hurt_by_water(reading: Reading, found: Found) -> bool:
    older = f"For every 5 feet it moves in water, or for every gallon splashed, it takes {found['harm']}."
    return POWERS.read(reading, older) is not None


@POWERS.reads(
    "berserk",
    r"whenever MONSTER starts its turn bloodied, roll "
    r"(?P<dice>1d\d{1,2})\. On a (?P<face>\d{1,2}), MONSTER goes "
    r"berserk\. On each ANYTHING\. If no creature ANYTHING\. Once ANYTHING no longer bloodied"
    r"(?:\. MONSTER's creator, ANYTHING DC (?P<dc>\d{1,2}) Charisma "
    r"\(Persuasion\) check; ANYTHING\. If this check [^.]{1,200})?",
)
def _berserk(reading: Reading, found: Found) -> None:
    calmed_by = int(found["dc"]) if found["dc"] else None
    reading.adds(
        powers.goes_berserk(BLOODIED, f"not {BLOODIED}", found["dice"], int(found["face"]), calmed_by)
    )


@POWERS.reads(
    "heads",
    r"MONSTER has (?P<heads>COUNT) heads\. Whenever MONSTER takes "
    r"(?P<damage>\d{1,3}) damage or more on a single "
    r"turn, one of its heads dies\. MONSTER dies if all its heads are "
    r"dead\. At the end of ANYTHING unless it has "
    r"taken (?P<type>TYPE) damage since its last turn\. MONSTER regains "
    r"(?P<hp>\d{1,3}) hit points when it grows new heads",
)
def _many_headed(reading: Reading, found: Found) -> None:
    count, damage = count_of(found["heads"]), int(found["damage"])
    reading.adds(heads.many_heads(count, damage, found["hp"], found["type"].lower(), Feature()))


@POWERS.reads(
    "severed",
    r"if MONSTER ends any turn bloodied and took "
    r"(?P<damage>\d{1,3})\+ (?P<type>TYPE) damage during that turn, "
    r"ANYTHING becomes an? (?P<monster>WORDS)\. The \w+ acts "
    r"immediately after MONSTER's turn\. MONSTER has 1 "
    r"Exhaustion level for each missing \w+, and it grows "
    r"replacement \w+ the next time it regains hit points",
)
def _loses_limbs(reading: Reading, found: Found) -> None:
    limit, kind = read_title(reading.title).limit, found["type"].lower()
    others = told("exhaustion that it had from anything else should stay: cond WHO exhaustion")
    maimed = saying("a limb is missing for each level", at("healed", Step(end=("exhaustion",)), others, END))
    severs = (
        Step(spend=(reading.name,)),
        Step(summon=Summon(found["monster"], ends="stays", initiative="summoner")),
        Step(give=Inflict("maimed", adds=True, effect=maimed)),
        Step(give=Inflict("exhaustion")),
    )
    when = (f"rank >= {int(found['damage'])}", BLOODIED, f"not out-of:{reading.name}")
    ends = Trigger("turn-end", (Step(then=severs, to="self", when=when), END), whose="anyone")
    tally = Feature(f"the {kind} damage that it has taken this turn", triggers=(ends,))
    counts = at(
        "damaged", Step(give=Inflict("gashed", level=f"damage.{kind}", adds=True, effect=tally)), when=(kind,)
    )
    reading.adds(counts, Feature(counters=(Counter(limit.uses if limit else 99, reading.name),)))


@POWERS.reads(
    "related to",
    r"MONSTER is related to ANYTHING following damage types \(GM's choice\): "
    r"(?P<types>[\w ,]{1,80})\. This choice affects ANYTHING",
)
def _has_an_origin(reading: Reading, found: Found) -> None:
    kinds = tuple(re.findall(DAMAGE_TYPE, found["types"].lower()))
    steps = tuple(
        Step(
            give=Inflict(
                f"{each}-{reading.name}",
                effect=saying(f"it resists {each}", changing("damaged", "resist", when=(each,))),
            ),
            when=(f"chose:{each}",),
        )
        for each in kinds
    )
    unchosen = "not " + "|".join(f"self:{each}-{reading.name}" for each in kinds)
    reading.adds(Feature(triggers=(Trigger("initiative", steps, (unchosen,), picks=kinds),)))


@POWERS.reads(
    "driven into",
    r"MONSTER is (?P<dies>destroyed) if a weapon that deals piercing damage is driven into ANYTHING",
)
@POWERS.reads(
    "driven into",
    r"if a weapon that deals piercing damage is driven into ANYTHING until the weapon is removed",
)
def _staked(reading: Reading, found: Found) -> None:
    reading.adds(powers.staked(found[0].strip(), bool(found.groupdict())))


@POWERS.reads(
    "become mist",
    r"if MONSTER drops to 0 hit points outside its resting place, MONSTER uses Shape-Shift to become mist "
    r"ANYTHING\. If it can't use Shape-Shift, it is destroyed"
    r"\. While it has 0 hit points in mist form, [^.]{1,200}\. "
    r"Once in its resting place, [^.]{1,200}",
)
def _escapes_as_mist(reading: Reading, found: Found) -> None:
    reading.adds(powers.slips_away(MIST, "shape-shift", Step(end=("bat-form", "mist-form"))))
