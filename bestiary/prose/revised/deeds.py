"""Actions with no attack and no save, in the later wording."""

import re

from msgspec.structs import replace

from bestiary.mechanics import afflictions, powers
from bestiary.mechanics.pieces import END, as_it_is_used, at, at_its_sources, changing, joined, saying
from bestiary.prose.deeds import DEEDS, Deed
from bestiary.prose.outcome import Outcome
from bestiary.prose.phrases import Found, count_of, harm_in
from bestiary.prose.who import no_larger_than
from bestiary.prose.wording import ability_named, dice_in, rounds_in
from engine.record.action import Area, Inflict, Save, Step, Summon
from engine.text import slug

_GENERAL = r"(?:dash|disengage|dodge|hide)"


@DEEDS.reads(
    " action",
    rf"(?P<where>while in [\w ]{{1,40}}, )?(?:at the end of this "
    rf"movement, )?MONSTER (?P<may>can take|takes) the "
    rf"(?P<what>{_GENERAL}(?:(?:,|,? or| and) {_GENERAL}){{0,3}}) actions?",
)
def _takes_an_action(deed: Deed, found: Found) -> None:
    what = tuple(re.findall(_GENERAL, found["what"].lower()))
    if found["may"].lower() == "can take":
        deed.does(Step(act=what[0], when=(f"chose:{what[0]}",)), picks=(what[0], "no"))
    elif " or " in found["what"]:
        deed.does(*(Step(act=each, when=(f"chose:{each}",)) for each in what), picks=what)
    else:
        deed.does(*(Step(act=each) for each in what))
    if found["where"]:
        deed.rest = lambda said: [f"Only {found['where'].lower().rstrip(', ')}.", *said]


@DEEDS.reads(
    "teleports itself",
    r"MONSTER teleports itself or a willing \w+ within "
    r"(?P<near>\d{1,3}) feet of itself up to FEET to ANYTHING",
)
def _teleports_one(deed: Deed, found: Found) -> None:
    deed.does(Step(teleport=found["feet"]), within=int(found["near"]))


@DEEDS.reads(
    "tree",
    r"if within (?P<near>\d) feet of a WORDS tree, MONSTER teleports to "
    r"(?P<where>ANYTHING within FEET of the previous tree)",
)
def _strides_between_trees(deed: Deed, found: Found) -> None:
    deed.does(Step(teleport=str(int(found["feet"]) + 2 * int(found["near"]))))
    deed.rest = lambda said: [f"From beside such a tree, it goes to {found['where']}.", *said]


@DEEDS.reads(
    "it left",
    r"MONSTER teleports up to (?P<far>\d{1,3}) feet to an unoccupied space it can see, and each creature "
    r"within FEET of the space it left takes HARM",
)
def _leaves_harm_behind(deed: Deed, found: Found) -> bool:
    """The map knows who was near. Without one, they are those who are named."""
    if harm := harm_in(found):
        hurts = afflictions.hurting(harm)
        near = replace(hurts, to="others", within=int(found["feet"]))
        deed.does(replace(hurts, when=("another", "not mapped")))
        deed.action = as_it_is_used(deed.action, near, Step(teleport=found["far"]))
    return bool(harm)


@DEEDS.reads("ethereal", r"MONSTER teleports from the Material Plane to the Ethereal Plane or vice versa")
def _crosses_over(deed: Deed, found: Found) -> None:
    deed.does(powers.crosses_over("ethereal"))


@DEEDS.reads(
    "pulls one",
    r"MONSTER pulls one creature within (?P<near>\d{1,3}) feet of "
    r"itself that is (?P<state>STATE) by its WORDS "
    r"up to FEET straight toward itself",
)
def _reels_one(deed: Deed, found: Found) -> None:
    needs = (f"gave:{found['state'].lower()}",)
    deed.does(Step(pull=found["feet"]), harmful=True, within=int(found["near"]), needs=needs)


@DEEDS.reads(
    "temporary",
    r"MONSTER or one creature of its choice ANYTHING gains (?P<amount>AMOUNT) temporary hit points and has "
    r"advantage on attack rolls until the start of MONSTER's next turn",
)
def _rallies(deed: Deed, found: Found) -> None:
    effect = saying("advantage on its attacks", changing("attack", "advantage"))
    deed.gives(Inflict(deed.name, until="source-start", effect=effect), temp_hp=dice_in(found["amount"]))


@DEEDS.reads(
    "temporary",
    r"MONSTER targets itself or one creature it can see within FEET of itself\. The target gains "
    r"(?P<amount>AMOUNT) temporary hit points, and its AC increases by "
    r"(?P<ac>\d) until the end of MONSTER's next turn",
)
def _shields(deed: Deed, found: Found) -> None:
    effect = saying(f"+{found['ac']} AC", changing("ac", "add", int(found["ac"])))
    given = Inflict(deed.name, until="source-end", effect=effect)
    deed.gives(given, temp_hp=dice_in(found["amount"]), within=int(found["feet"]), sees=True)


@DEEDS.reads(
    "ablaze",
    r"MONSTER sets itself ablaze ANYTHING\. While ablaze, MONSTER sheds bright light in a FEET radius and "
    r"dim light for an additional (?P<more>\d{1,3}) feet",
)
def _lights_up(deed: Deed, found: Found) -> None:
    light = powers.shining(int(found["feet"]), int(found["feet"]) + int(found["more"]))
    deed.does(powers.switches("ablaze", light))


@DEEDS.reads(
    "its light",
    r"MONSTER and its light have the invisible condition until MONSTER's concentration ends on this effect, "
    r"which ends early immediately after MONSTER makes an attack roll or uses (?P<action>WORDS)",
)
def _winks_out(deed: Deed, found: Found) -> None:
    unseen = powers.vanishes(["attack"], [slug(found["action"])], None, rolled=True)
    dark = joined(changing("bright-light", "set", 0), changing("dim-light", "set", 0))
    deed.gives(replace(unseen, effect=joined(unseen.effect, dark)), concentration=True)


@DEEDS.reads(
    "remains animate",
    r"MONSTER magically animates up to (?P<count>COUNT) \w+ it can see ANYTHING\. Each \w+ uses the "
    r"(?P<monster>WORDS) stat block, except it has Intelligence and Charisma scores of (?P<score>\d), "
    r"it can't speak, and it lacks this action\. The \w+ takes its turn immediately after ANYTHING\. "
    r"A \w+ remains animate for (?P<days>\d) days? or until it dies, MONSTER dies, or it is more than "
    r"FEET from MONSTER\. The \w+ then takes root if possible",
)
def _animates_for_a_time(deed: Deed, found: Found) -> None:
    score, feet = int(found["score"]), found["feet"]
    summon = Summon(found["monster"], str(count_of(found["count"])), "stays", "summoner")
    summon = replace(summon, scores=(0, 0, 0, score, 0, score), lacks=(deed.action.name,))
    effect = saying(
        f"it takes root if its source dies or is more than {feet} ft away",
        at_its_sources("death", END),
        at("turn-start", END, when=(f"source_feet > {feet}",)),
        at("ending", Step(leave=True)),
    )
    animate = Inflict("animate", rounds_in(f"{found['days']} day"), effect=effect)
    deed.does(Step(summon=summon, then=(Step(give=animate),)))


@DEEDS.reads(
    "animates",
    r"MONSTER magically animates up to (?P<count>COUNT) \w+ it can see ANYTHING"
    r"(?=\. Each \w+ uses the (?P<monster>WORDS) stat block)",
)
def _animates(deed: Deed, found: Found) -> None:
    deed.does(Step(summon=Summon(found["monster"], str(count_of(found["count"])), "stays", "summoner")))


@DEEDS.reads(
    "shock wave",
    r"at the end of this movement, MONSTER creates an instantaneous "
    r"shock wave in a FEET emanation ANYTHING\. "
    r"Creatures in that area lose concentration and, if (?P<size>SIZE) or smaller, have the prone condition",
)
def _shakes_the_ground(deed: Deed, found: Found) -> None:
    falls = Step(give=Inflict("prone"), when=(no_larger_than(found["size"]),))
    area = Area("sphere", int(found["feet"]), from_self=True)
    deed.does(Step(end=("concentration",)), falls, harmful=True, area=area)


@DEEDS.reads(
    "drops that",
    r"if MONSTER has a creature grappled, MONSTER (?P<flight>flies up to "
    r"half its Fly Speed) ANYTHING and drops that creature",
)
def _drops_its_prey(deed: Deed, found: Found) -> None:
    lets_go = Step(end=("gave:grappled",), to="captives")
    deed.does(Step(give=Inflict("disengaged", until="turn-end"), to="self"), lets_go)
    deed.rest = lambda said: [f"It {found['flight']} first. For the drop: fall WHO FEET", *said]


@DEEDS.reads("swallows a", r"MONSTER swallows a (?P<size>SIZE) or smaller target it is grappling")
def _swallows(deed: Deed, found: Found) -> None:
    def rest(said: list[str]) -> list[str]:
        outcome = Outcome(deed.action.name)
        outcome.add(Inflict("swallowed"))
        for sentence in said:
            outcome.follow(sentence)
        lets_go = Step(end=("gave:grappled",), when=("gave:swallowed",))
        needs = ("gave:grappled", no_larger_than(found["size"]))
        deed.does(*(Step(give=each) for each in outcome.given), lets_go, harmful=True, needs=needs)
        return outcome.unread

    deed.rest = rest


@DEEDS.reads(
    "metal object",
    r"MONSTER targets one nonmagical metal object—armor or a "
    r"weapon—worn or carried by a creature within FEET "
    r"of itself\. (?P<ability>ABILITY) Saving Throw: DC "
    r"(?P<dc>\d{1,2}), the creature with the object\. Failure: "
    r"The object takes a -1 penalty ANYTHING\. Armor is destroyed if ANYTHING reaches -5",
)
def _rusts(deed: Deed, found: Found) -> None:
    failed = (
        replace(afflictions.corroded_armor(), when=("chose:armor",)),
        replace(afflictions.corroded_weapon("attack"), when=("chose:weapon",)),
    )
    save = Save(ability_named(found["ability"]), int(found["dc"]), failed=failed)
    deed.does(save=save, picks=("armor", "weapon"), within=int(found["feet"]))
