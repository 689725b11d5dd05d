"""What a creature does to itself: it vanishes, moves, changes shape or grows stronger."""

import re

from msgspec.structs import replace

from bestiary.mechanics import powers
from bestiary.mechanics.pieces import END, as_it_is_used, at, changing, joined, saying, told
from bestiary.prose.deeds.reading import DEEDS, NEXT_TURN, Deed
from bestiary.prose.phrases import Found, count_of
from bestiary.prose.wording import CONDITION, rounds_in
from engine.record.action import (
    Check,
    Feature,
    Inflict,
    Keeps,
    Moment,
    Step,
)
from engine.record.modifier import Modifier
from engine.text import slug

_GEAR = r"(?: Any equipment [^.]{1,120}\.)?"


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


@DEEDS.reads("perception", r"MONSTER makes a Wisdom \(Perception\) check")
def _looks_about(deed: Deed, found: Found) -> None:
    deed.does(Step(check=Check("perception")))


@DEEDS.reads(
    "casts a", r"MONSTER casts a (?P<what>spell|cantrip)(?: from its list of ANYTHING spell slot as normal)?"
)
def _casts_any(deed: Deed, found: Found) -> bool:
    deed.action = replace(
        deed.action, allows=found["what"].lower() if deed.action.cost == "legendary" else ""
    )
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


@DEEDS.reads(
    "bonus to",
    rf"{NEXT_TURN}, MONSTER magically gains a \+(?P<ac>\d) "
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
    "enlarged",
    r"for (?P<time>TIME), MONSTER magically increases in size, "
    r"ANYTHING\. While enlarged, ANYTHING\(included in the "
    r"attacks\), and makes Strength checks and Strength saving throws with advantage",
)
def _enlarges(deed: Deed, found: Found) -> None:
    stronger = Feature(modifiers=(Modifier(("check", "save"), "advantage", when=("str",)),), grows=1)
    deed.gives(Inflict("enlarged", rounds_in(found["time"]), effect=stronger))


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
