"""Actions and reactions that are neither an attack nor a plain save, known by how they open."""

import re
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from bestiary.mechanics import afflictions, powers
from bestiary.mechanics.pieces import END, as_it_is_used, at, changing, joined, saying, told
from bestiary.prose.outcome import Outcome
from bestiary.prose.phrases import Found, Phrases, count_of, harm_in, phrase, save_in
from bestiary.prose.saves import find_save, read_save
from bestiary.prose.who import no_larger_than
from bestiary.prose.wording import CONDITION, DAMAGE_TYPE, dice_in, rounds_in, sentences
from engine.record.action import (
    Action,
    Area,
    Check,
    Feature,
    Inflict,
    Keeps,
    Moment,
    Step,
    Summon,
    Trigger,
    Zone,
)
from engine.record.modifier import Modifier
from engine.terms import SIZES
from engine.text import quote, slug


class Deed(Struct):
    """`ac` is the stat block's. `rest` reads the sentences that follow, and returns those that it cannot."""

    action: Action
    ac: int | None
    rest: Callable[[list[str]], list[str]] = list

    @property
    def name(self) -> str:
        return slug(self.action.name.partition(" (")[0])

    def does(self, *steps: Step, **terms: object) -> None:
        self.action = replace(self.action, do=steps, **terms)

    def gives(self, given: Inflict, **terms: object) -> None:
        self.action = replace(self.action, conditions=(given,), **terms)


DEEDS = Phrases[Deed](r"(?:\.+ ?|$)")
_GEAR = r"(?: Any equipment [^.]{1,120}\.)?"
_NEXT_TURN = r"until the end of (?:its|MONSTER's) next turn"
_CURES = {"blindness": "blinded", "deafness": "deafened", "poison": "poisoned"}


def read_deed(action: Action, ac: int | None) -> Action | None:
    deed, text = Deed(action, ac), action.reminder
    end = DEEDS.read(deed, text)
    if end is None:
        return None
    unread = deed.rest(sentences(text[end:]))
    if find_save(unread) is not None:
        return None
    return replace(deed.action, reminder=" ".join(unread), magical="magic" in text[:end])


@DEEDS.reads(
    "invisible",
    r"the WORDS (?:magically )?(?:turns?|becomes?) invisible "
    r"until (?:it|she|he) (?P<ends>[\w ,]{1,80}?),? or until ITS "
    r"concentration (?:ends|is broken)(?:, up to (?P<time>TIME))?(?: \(as if concentrating on a spell\))?"
    r"(?:\. While invisible, she leaves no [^.]{1,120})?(?:\. Any equipment [^.]{1,80} invisible with \w+)?",
)
def _vanishes(deed: Deed, found: Found) -> bool:
    moments: list[Moment] = []
    actions = []
    for ending in re.split(r",? or |, ", found["ends"].lower()):
        if ending in ("attacks", "casts a spell"):
            moments.append("attack" if ending == "attacks" else "cast")
        elif used := re.fullmatch(r"uses (?:its |her |his )?(.+)", ending):
            actions.append(slug(used[1]))
        else:
            return False
    deed.gives(powers.vanishes(moments, actions, rounds_in(found["time"] or "")), concentration=True)
    return True


@DEEDS.reads(
    "teleports",
    r"MONSTER (?:magically )?teleports(?:, along with ANYTHING,)? "
    r"up to FEET to an unoccupied space (?:it|she|he) can see",
)
def _teleports(deed: Deed, found: Found) -> None:
    deed.does(Step(teleport=found["feet"]))


@DEEDS.reads(
    "ethereal", r"MONSTER (?:magically )?enters the Ethereal Plane from the Material Plane, or vice versa"
)
def _crosses_over(deed: Deed, found: Found) -> None:
    deed.does(powers.crosses_over("ethereal"))


@DEEDS.reads(
    "willing", r"MONSTER and up to COUNT willing ANYTHING enter the Ethereal Plane from ANYTHING vice versa"
)
@DEEDS.reads(
    "willing",
    r"MONSTER and up to COUNT willing creatures within FEET of it teleport to the Ethereal Plane ANYTHING",
)
def _takes_them_over(deed: Deed, found: Found) -> None:
    crosses = powers.crosses_over("ethereal")
    deed.does(
        replace(
            crosses,
            when=("another", *crosses.when),
            otherwise=(Step(then=crosses.otherwise, when=("another",)),),
        )
    )
    own = Step(end=("ethereal",), when=("self:ethereal",), otherwise=crosses.otherwise)
    deed.action = as_it_is_used(deed.action, own)


@DEEDS.reads(
    "polymorphs",
    r"MONSTER magically polymorphs into a humanoid or beast that has a challenge rating "
    r"(?:no higher than|equal to or less than) its own, or "
    rf"back into its true form\. It reverts [^.]{{1,40}}\.{_GEAR}"
    r"(?: In a new form, MONSTER retains its alignment, hit "
    r"points, [^.]{1,300}\. Its statistics [^.]{1,200}|(?= In))",
)
@DEEDS.reads(
    "polymorphs",
    r"MONSTER magically polymorphs into a humanoid or beast that has a challenge ANYTHING true form",
)
def _changes_shape(deed: Deed, found: Found) -> None:
    keep: tuple[Keeps, ...] = ("hp", "mind", "features")
    if "retains its game statistics" in (text := deed.action.text):
        keep += ("nature",) if "other actions are replaced" in text else ("nature", "actions")
    deed.does(powers.takes_a_form(keep, ("humanoid", "beast"), by_rating=True))


@DEEDS.reads(
    "splits",
    r"when an? WORDS that is (?P<size>SIZE) or larger is "
    r"subjected to (?P<types>TYPE(?: or TYPE)?) damage, it splits "
    r"into two new \w+ if it has at least (?P<hp>\d{1,3}) "
    r"hit points\. Each new \w+ has hit points equal to half "
    r"ANYTHING\. New \w+ are one size smaller than the original \w+",
)
def _splits(deed: Deed, found: Found) -> None:
    size = next(each for each in SIZES if each == found["size"].lower())
    trigger = powers.splits(re.findall(DAMAGE_TYPE, found["types"].lower()), size, int(found["hp"]))
    deed.does(Step(split=True), triggers=(trigger,))


@DEEDS.reads(
    "touches",
    r"MONSTER touches another creature(?: with its \w+)?\. "
    r"The target magically regains (?P<amount>AMOUNT) hit points"
    r"(?P<cures> and is freed from any [\w ,]{1,80}|\. In addition, the touch removes all [\w ]{1,80})",
)
def _heals_and_cures(deed: Deed, found: Found) -> None:
    named = re.findall("curse|disease|poison|blindness|deafness", found["cures"].lower())
    cures = Step(cure=tuple(_CURES.get(each, each) for each in named))
    deed.does(*[cures] * bool(named), healing=dice_in(found["amount"]))


@DEEDS.reads(
    "equal to",
    r"one creature charmed by MONSTER takes HARM, and MONSTER regains hit points equal to the damage WORDS",
)
def _drains(deed: Deed, found: Found) -> bool:
    if harm := harm_in(found):
        step = replace(afflictions.hurting(harm), then=(Step(heal="damage", to="self"),))
        deed.does(step, harmful=True, needs=("gave:charmed",))
    return bool(harm)


@DEEDS.reads("perception", r"MONSTER makes a Wisdom \(Perception\) check")
def _looks_about(deed: Deed, found: Found) -> None:
    deed.does(Step(check=Check("perception")))


@DEEDS.reads(
    "casts a", r"MONSTER casts a (?P<what>spell|cantrip)(?: from its list of ANYTHING spell slot as normal)?"
)
def _casts_any(deed: Deed, found: Found) -> bool:
    deed.action = replace(deed.action, allows=found["what"].lower() * (deed.action.cost == "legendary"))
    return bool(deed.action.allows)


@DEEDS.reads(
    "animate",
    r"up to (?P<count>COUNT) (?P<thing>\w+)s MONSTER can see ANYTHING animate under "
    r"[^.]{1,160}(?=\..{0,300} to make one additional)",
)
def _animates(deed: Deed, found: Found) -> None:
    words = f"each animated {found['thing']} that holds nobody adds an attack to Multiattack: attack WHO free"
    effect = joined(at("turn-start", told(words)), at("disabled", END))
    deed.gives(Inflict(deed.name, effect=saying(f"up to {count_of(found['count'])} more attacks", effect)))


@DEEDS.reads("pulls", r"MONSTER pulls each creature grappled by it up to FEET straight toward it")
def _reels(deed: Deed, found: Found) -> None:
    deed.does(Step(pull=found["feet"], to="captives"))


@DEEDS.reads("engulfs", r"MONSTER engulfs a (?P<size>SIZE) or smaller creature grappled by it")
def _engulfs(deed: Deed, found: Found) -> None:
    def rest(said: list[str]) -> list[str]:
        outcome = Outcome(deed.action.name)
        outcome.add(Inflict("engulfed", during="grappled"))
        for sentence in said:
            outcome.follow(sentence)
        needs = ("gave:grappled", no_larger_than(found["size"]))
        deed.does(*(Step(give=each) for each in outcome.given), harmful=True, needs=needs)
        return outcome.unread

    deed.rest = rest


@DEEDS.reads(
    "thrown",
    r"one (?P<size>SIZE) or smaller object held or creature "
    r"grappled by MONSTER is thrown up to FEET in a random "
    r"direction and knocked prone",
)
def _flings(deed: Deed, found: Found) -> None:
    told = Step(remind=f"it is thrown up to {found['feet']} ft in a random direction.")
    steps = (Step(end=("gave:grappled",)), Step(give=Inflict("prone")), told)
    deed.does(*steps, harmful=True, needs=("gave:grappled", no_larger_than(found["size"])))


@DEEDS.reads(
    "bonus to",
    rf"{_NEXT_TURN}, MONSTER magically gains a \+(?P<ac>\d) "
    r"bonus to its AC, has advantage on Dexterity saving throws, "
    r"and can use its (?P<attack>WORDS) attack as a bonus action",
)
def _hastens(deed: Deed, found: Found) -> None:
    strikes = powers.when_used(f"Quick {found['attack'].title()}", Step(attack=found["attack"]))
    effect = joined(
        changing("ac", "add", int(found["ac"])), changing("save", "advantage", when=("dex",)), strikes
    )
    summary = (
        f"+{found['ac']} AC; advantage on Dex saves; a {found['attack']} as a bonus action: use quick WHO"
    )
    deed.gives(Inflict("quickened", until="source-end", effect=saying(summary, effect)))


@DEEDS.reads(
    "bonus to",
    r"MONSTER creates ANYTHING around itself or another creature it can see within FEET of it\. "
    rf"The target gains a \+(?P<ac>\d) bonus to AC {_NEXT_TURN}",
)
def _shields(deed: Deed, found: Found) -> None:
    given = Inflict(deed.name, until="source-end", effect=changing("ac", "add", int(found["ac"])))
    deed.gives(given, within=int(found["feet"]))


@DEEDS.reads(
    "enlarged",
    r"for (?P<time>TIME), MONSTER magically increases in size, "
    r"ANYTHING\. While enlarged, ANYTHING\(included in the "
    r"attacks\), and makes Strength checks and Strength saving throws with advantage",
)
def _enlarges(deed: Deed, found: Found) -> None:
    stronger = Feature(modifiers=(Modifier(("check", "save"), "advantage", when=("str",)),), grows=1)
    deed.gives(Inflict("enlarged", rounds_in(found["time"]), effect=stronger))


@DEEDS.reads(
    "add a d",
    r"for (?P<time>TIME), MONSTER can utter ANYTHING a nonhostile "
    r"creature that it can see within FEET of it makes an "
    r"attack roll or a saving throw\. The creature can add "
    r"a d(?P<sides>\d{1,2}) to its roll provided it can hear "
    r"ANYTHING\. A creature can benefit from only one WORDS "
    r"at a time\. This effect ends if MONSTER is incapacitated",
)
def _leads(deed: Deed, found: Found) -> None:
    adds = Modifier(("attack", "save"), "add", f"1d{found['sides']}", when=("not self:deafened",))
    heard = powers.around_it(int(found["feet"]), Feature(modifiers=(adds,)), "allies")
    deed.gives(Inflict(deed.name, rounds_in(found["time"]), effect=joined(heard, at("disabled", END))))
    asks = Step(remind=f"with no map, say who is within {found['feet']} ft: enter WHO {deed.name}")
    deed.action = as_it_is_used(deed.action, asks)


@DEEDS.reads(
    "darkness",
    r"a FEET radius of magical darkness extends out from MONSTER, "
    r"moves with it, ANYTHING\. The darkness lasts as long as "
    r"MONSTER maintains concentration, up to (?P<time>TIME)ANYTHING\. Darkvision can't penetrate ANYTHING",
)
@DEEDS.reads(
    "darkness fills",
    r"magical darkness fills a FEET emanation originating from MONSTER\. This effect lasts while MONSTER "
    r"maintains concentration on it, up to (?P<time>TIME)\. Darkvision can't penetrate ANYTHING",
)
def _darkens(deed: Deed, found: Found) -> None:
    effect = powers.around_it(int(found["feet"]), changing("darkened", "at-least", 1))
    deed.gives(Inflict(deed.name, rounds_in(found["time"]), effect=effect), concentration=True)


@DEEDS.reads(
    "duplicates",
    r"MONSTER magically creates (?P<count>COUNT) illusory "
    r"duplicates of itself ANYTHING\.(?: [^.]{1,300}\.){4} "
    r"A duplicate has MONSTER's AC and uses its saving throws",
)
def _duplicates(deed: Deed, found: Found) -> bool:
    if deed.ac is not None:
        deed.gives(powers.duplicates(deed.name, count_of(found["count"]), deed.ac))
        deed.rest = lambda said: ["Bright light ends them, and a harmful spell may fall on one too.", *said]
    return deed.ac is not None


@DEEDS.reads(
    "can't regain",
    rf"(?:[^.]{{1,80}}\. )?creatures within FEET of MONSTER, ANYTHING can't regain hit points {_NEXT_TURN}",
)
def _stops_healing(deed: Deed, found: Found) -> None:
    given = Inflict(deed.name, until="source-end", effect=afflictions.NO_HEALING)
    deed.gives(given, area=Area("sphere", int(found["feet"]), from_self=True))


@DEEDS.reads(
    "starts its turn",
    r"a FEET radius of WORDS extends out from MONSTER\. The "
    r"gas spreads around corners, and its area is lightly "
    r"obscured\. It lasts for (?P<time>TIME) or until a strong "
    r"wind disperses it(?=\. Any creature that starts its turn)",
)
def _fumes(deed: Deed, found: Found) -> bool:
    def rest(said: list[str]) -> list[str]:
        forced = read_save(deed.action.name, said, said[0].index("must"))
        feet = int(found["feet"])
        haze = powers.around_it(feet, changing("obscured", "at-least", 1))
        effect = joined(powers.aura(forced.save, feet, "others", ()), haze)
        summary = f"whoever starts a turn within {feet} ft makes a save; the air there is lightly obscured"
        deed.does(powers.on_itself(deed.name, saying(summary, effect), rounds=rounds_in(found["time"])))
        return forced.unread

    forces = phrase(r"\. [^.]{1,80} must succeed on a SAVE").match(found.string, found.end() - 2)
    deed.rest = rest if forces else list
    return bool(forces)


@DEEDS.reads(
    "starts its turn",
    r"when a creature MONSTER can see starts its turn within FEET "
    r"of MONSTER, ANYTHING\. If the creature can see MONSTER, "
    rf"it must succeed on a SAVE or be (?P<state>{CONDITION}) until the end of its turn",
)
def _unnerves(deed: Deed, found: Found) -> None:
    save = replace(save_in(found), conditions=(Inflict(found["state"].lower(), until="turn-end"),))
    [trigger] = powers.aura(save, int(found["feet"]), "enemies", ("sees", "seen")).triggers
    deed.action = replace(
        deed.action, save=save, triggers=(replace(trigger, choice=True, cost=("reaction",)),)
    )


@DEEDS.reads(
    "catch",
    r"if a rock or similar object is hurled at MONSTER, "
    r"MONSTER can, with a successful SAVE, catch the missile and "
    r"take no bludgeoning damage from it",
)
def _catches(deed: Deed, found: Found) -> None:
    save = replace(save_in(found), saved=(Step(reduce="damage.bludgeoning"),))
    trigger = Trigger("about-to-take-damage", (Step(save=save),), ("ranged", "bludgeoning"))
    deed.action = replace(deed.action, triggers=(replace(trigger, choice=True, cost=("reaction",)),))


@DEEDS.reads(
    "grants",
    r"when a creature makes an attack against the wearer of "
    r"MONSTER's amulet, MONSTER grants a \+(?P<ac>\d) bonus to "
    r"the wearer's AC if MONSTER is within FEET of the wearer",
)
def _guards(deed: Deed, found: Found) -> None:
    when = (f"margin < {found['ac']}", "natural != 20", "not other:construct")
    trigger = Trigger(
        "about-to-be-hit", (Step(ac=found["ac"]),), when, whose="allies", within=int(found["feet"])
    )
    guard = replace(trigger, choice=True, cost=("reaction",), name="guard-wearer")
    deed.action = replace(deed.action, triggers=(guard,))


@DEEDS.reads(
    "rises as",
    r"MONSTER targets a humanoid within FEET of it that has "
    r"been dead ANYTHING\. The target's spirit rises as an? "
    r"(?P<monster>\w+) in the space of its corpse ANYTHING\. The \w+ is under MONSTER's control",
)
def _raises(deed: Deed, found: Found) -> None:
    step = Step(summon=Summon(found["monster"], ends="stays"))
    deed.does(step, harmful=True, within=int(found["feet"]), needs=("other:humanoid", "other:dead"))


@DEEDS.reads(
    "animates",
    r"MONSTER magically animates one or (?P<count>COUNT) \w+ it can see within FEET of it"
    r"(?=\. These \w+ have the same statistics as an? (?P<monster>\w+),)",
)
def _wakes_its_like(deed: Deed, found: Found) -> None:
    picks = (found["count"].lower(), "one")
    comes = {each: Summon(found["monster"], str(count_of(each)), "stays") for each in picks}
    deed.does(*(Step(summon=comes[each], when=(f"chose:{each}",)) for each in picks), picks=picks)


@DEEDS.reads("provoking", r"MONSTER moves up to (?:half )?its speed without provoking opportunity attacks")
def _slips_past(deed: Deed, found: Found) -> None:
    deed.gives(Inflict("disengaged", until="turn-end"))
    deed.rest = lambda said: [found[0].partition(" without")[0] + ".", *said]


@DEEDS.reads(
    "immune to all",
    r"MONSTER magically transforms into WORDS, moves up to "
    r"FEET, and reverts to its normal form\. While in \w+ form, "
    r"MONSTER is immune to all damage, and it can't be (?P<states>[\w ,]{1,100})",
)
def _whirls(deed: Deed, found: Found) -> None:
    states = "|".join(re.findall(CONDITION, found["states"].lower()))
    proof = joined(changing("damaged", "immune"), changing("condition", "immune", when=(states,)))
    deed.gives(Inflict(deed.name, until="turn-end", effect=joined(proof, at("moved", END))))
    deed.rest = lambda said: [f"It moves up to {found['feet']} ft.", *said]


@DEEDS.reads(
    "hover",
    r"MONSTER releases its (?P<weapon>\w+) to hover ANYTHING DISTANCE "
    r"of it\. If MONSTER can see the \w+, MONSTER can mentally "
    r"command it as a bonus action to fly up to FEET and "
    r"either make one attack against a target or return ANYTHING",
)
def _dancing_weapon(deed: Deed, found: Found) -> None:
    strikes = powers.when_used(f"Hovering {found['weapon'].title()}", Step(attack=found["weapon"]))
    summary = f"a bonus action flies it {found['feet']} ft and attacks: use hovering WHO"
    deed.gives(Inflict(deed.name, effect=saying(summary, strikes)))


@DEEDS.reads(
    "calls",
    r"MONSTER magically calls (?P<swarms>DICE) swarms of bats or "
    r"rats, provided ANYTHING\. While outdoors, MONSTER can call "
    r"(?P<wolves>DICE) wolves instead\. The called creatures arrive in (?P<delay>DICE) rounds, ANYTHING",
)
def _calls(deed: Deed, found: Found) -> bool:
    swarms, wolves, delay = (dice_in(found[each]) or "0" for each in ("swarms", "wolves", "delay"))
    groups = {
        "bats": ("Swarm of Bats", swarms),
        "rats": ("Swarm of Rats", swarms),
        "wolves": ("Wolf", wolves),
    }
    if step := powers.calls(groups, delay):
        deed.does(step, picks=tuple(groups))
    return bool(step)


@DEEDS.reads(
    "thoughts",
    r"MONSTER magically reads the surface thoughts of one creature "
    r"within FEET of it\. .{1,500} While reading the target's "
    r"mind, MONSTER has advantage on Wisdom \(Insight\) "
    r"and Charisma \([\w ,]{1,60}\) checks against the target",
)
def _reads_thoughts(deed: Deed, found: Found) -> None:
    easier = changing("checked", "advantage", when=("source", "insight|deception|intimidation|persuasion"))
    step = Step(give=Inflict("mind-read", effect=easier))
    deed.does(step, harmful=True, concentration=True, within=int(found["feet"]))


@DEEDS.reads(
    "enters",
    r"MONSTER moves up to its speed\. While doing so, it can "
    r"enter (?P<size>SIZE) or smaller creatures' spaces\. Whenever "
    r"MONSTER enters a creature's space, the creature must make "
    r"a SAVE\. On a successful save, (?P<saved>[^.]{1,120})\. "
    r"A creature that chooses not to be pushed suffers the consequences of a failed saving throw",
)
def _rolls_over(deed: Deed, found: Found) -> None:
    def rest(said: list[str]) -> list[str]:
        forced = read_save(
            deed.action.name, [(f"It must make a DC {found['dc']} {found['ability']} saving throw."), *said]
        )
        save = replace(forced.save, saved=(told(f"{found['saved']}, or else fails."),))
        deed.action = replace(deed.action, save=save, only=(no_larger_than(found["size"]),))
        deed.action = as_it_is_used(deed.action, Step(dash=True, when=("own-turn",)))
        return forced.unread

    deed.rest = rest


def alarm(deed: Deed, feet: int) -> Trigger:
    """Once a round, it tells of a foe that has come near on the map."""
    step = told(f"a creature is within {feet} feet of it: use {quote(deed.action.name)}")
    able = ("mapped", "not self:no-reaction", "not out-of:reaction")
    return Trigger("moved", (step,), able, whose="enemies", within=feet, once="round")


@DEEDS.reads("shriek", r"when bright light or a creature is within FEET of MONSTER, it emits ANYTHING")
def _shrieks(deed: Deed, found: Found) -> None:
    at_first = Trigger("initiative", (told(f"it has a reaction, {deed.action.name}. {found[0].strip()}"),))
    deed.action = replace(deed.action, triggers=(at_first, alarm(deed, int(found["feet"]))))
    deed.rest = lambda said: [found[0].strip(), *said]


_INK = changing("obscured", "at-least", 2)


@DEEDS.reads(
    "cloud of ink",
    r"a FEET[ -]radius cloud of ink extends all around MONSTER if it is underwater\. The area is heavily "
    r"obscured for (?P<time>TIME), although a significant current can disperse the ink",
)
def _inks(deed: Deed, found: Found) -> None:
    zone = Zone(Area("sphere", int(found["feet"])), effect=_INK, here="stays")
    deed.does(zone=zone, rounds=rounds_in(found["time"]))
    deed.rest = lambda said: ["Only underwater, and a current disperses it.", *said]


@DEEDS.reads(
    "ink cloud",
    r"while underwater, MONSTER expels an ink cloud in a FEET radius\. The cloud spreads around corners, and "
    r"that area is heavily obscured to creatures other than MONSTER\. (?P<save>Each creature other than "
    r"MONSTER that ends its turn there [^.]{1,240}\.) A strong current disperses the cloud, which otherwise "
    r"disappears at the end of MONSTER's next turn",
)
def _poisons_the_water(deed: Deed, found: Found) -> None:
    feet = int(found["feet"])
    stings = at("turn-end", Step(save=read_save(deed.action.name, [found["save"]]).save))
    zone = Zone(Area("sphere", feet), "others", joined(_INK, stings), here="stays")
    clears = at("turn-end", Step(end=(deed.name,)), END)
    sees = saying("it sees through its ink", changing("blindsight", "at-least", 2 * feet), clears)
    deed.gives(Inflict("inking", effect=sees), zone=zone, rounds=2)
    deed.rest = lambda said: ["Only underwater, and a strong current disperses it.", *said]


@DEEDS.reads(
    "opaque wall",
    r"MONSTER magically forms an opaque wall of WORDS on a solid surface it can see within FEET of it\. "
    r"The wall is 1 foot thick and up to (?P<long>\d{1,3}) feet long [^.]{1,120}\. "
    r"When the wall appears, each creature in its space is pushed out [^.]{1,40}\. The creature chooses "
    r"[^.]{1,120}\. (?P<appears>The creature then makes a DC [^.]{1,160}\.) "
    r"The wall lasts for (?P<time>TIME) or until MONSTER is incapacitated or dies\. "
    r"The wall can be damaged and breached; (?P<section>each [^.]{1,200}\.) If a section is destroyed, "
    r"[^.]{1,120}\. Whenever a creature finishes moving through [^.]{1,80}?, "
    r"(?P<crossed>the creature must make a DC [^.]{1,160}\.) The WORDS dissipates when [^.]{1,60}",
)
def _raises_a_wall(deed: Deed, found: Found) -> None:
    appears, crossed = (read_save(deed.action.name, [found[each]]).save for each in ("appears", "crossed"))
    crossing = (told("only a broken section can be crossed."), Step(save=crossed))
    inside = Feature(triggers=(Trigger("entering", crossing, once="turn"),))
    rounds = rounds_in(found["time"])
    falls = saying("its wall falls if it is incapacitated", at("disabled", Step(end=(deed.name,)), END))
    deed.does(
        Step(end=(f"in-{deed.name}",), when=("not mapped",)),
        conditions=(Inflict("wall-raiser", rounds, effect=falls),),
        save=appears,
        area=Area("line", int(found["long"]), wall=True),
        zone=Zone(effect=inside, at_once=True, cover="total"),
        rounds=rounds,
        within=int(found["feet"]),
    )
    deed.rest = lambda said: [f"Whoever it cuts through is pushed aside, and {found['section']}", *said]
