"""Auras, clouds and walls."""

from bestiary.mechanics import afflictions, powers
from bestiary.mechanics.pieces import END, as_it_is_used, at, changing, joined, saying, told
from bestiary.prose.deeds.reading import DEEDS, NEXT_TURN, Deed
from bestiary.prose.phrases import Found, phrase
from bestiary.prose.saves import read_save
from bestiary.prose.wording import rounds_in
from engine.record.action import (
    Area,
    Feature,
    Inflict,
    Step,
    Trigger,
    Zone,
)
from engine.record.modifier import Modifier

_INK = changing("obscured", "at-least", 2)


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
    "can't regain",
    rf"(?:[^.]{{1,80}}\. )?creatures within FEET of MONSTER, ANYTHING can't regain hit points {NEXT_TURN}",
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
