"""Grappling, swallowing and clinging on: how many are held, and what becomes of them."""

from msgspec.structs import replace

from bestiary.mechanics import afflictions
from bestiary.mechanics.pieces import at_its_sources, joined
from bestiary.prose.draft import Draft
from bestiary.prose.phrases import Found, count_of, save_in
from bestiary.prose.riders.reading import RIDERS, adds_to
from bestiary.prose.who import no_larger_than
from bestiary.prose.wording import ability_named
from engine.record.action import Inflict, Step
from engine.terms import SQUARE_FEET


@RIDERS.reads(
    "each of which", r"MONSTER has (?P<count>COUNT) \w+, each of which can grapple (?:only )?one target"
)
def _so_many_limbs(draft: Draft, found: Found) -> bool:
    draft.change("grappled", most=count_of(found["count"]))
    return bool(draft.find("grappled"))


@RIDERS.reads(
    "at a time",
    r"(?:MONSTER|an? WORDS) can have only (?P<count>COUNT) (?:creature|target)s? (?P<state>STATE) at a time",
)
def _so_many_at_once(draft: Draft, found: Found) -> bool:
    draft.change(found["state"].lower(), most=count_of(found["count"]))
    return bool(draft.find(found["state"].lower()))


@RIDERS.reads("another", r"if it \w+ another, the effect on the previous target ends")
def _displaces(draft: Draft, found: Found) -> bool:
    held = draft.find(draft.main)
    if held and held.most:
        draft.change(held.condition, displaces=True)
    return bool(held and held.most)


@RIDERS.reads(
    "swallowed",
    r"if the target is a (?P<size>SIZE) or smaller creature grappled "
    r"by MONSTER, that creature is swallowed, and the grapple ends",
)
def _swallows_the_held(draft: Draft, found: Found) -> None:
    draft.add(Inflict("swallowed"), ("gave:grappled", no_larger_than(found["size"])))
    draft.steps.append(Step(end=("gave:grappled",), when=("gave:swallowed",)))


@RIDERS.reads(
    "regurgitate",
    r"if MONSTER takes (?P<damage>\d{1,3}) damage or more on a single "
    r"turn from (?:a creature inside it|the swallowed creature), "
    r"MONSTER must succeed on a SAVE at the end of that turn "
    r"or regurgitate (?:the creature|all swallowed creatures), "
    r"(?:each of )?which falls? (?:prone )?in a space within "
    r"DISTANCE of MONSTER(?: (?:and has|with) the prone condition)?",
)
def _regurgitates(draft: Draft, found: Found) -> bool:
    return adds_to(draft, afflictions.spat_out(int(found["damage"]), save_in(found)), "swallowed")


@RIDERS.reads(
    "corpse",
    r"if MONSTER dies, (?:an?y?|the) swallowed (?:creature|target) (?:is no longer "
    r"restrained(?: by it)?|no longer has the restrained condition) "
    r"and can escape from the corpse (?:by )?using FEET of movement, "
    r"exiting (?:prone|with the prone condition)",
)
def _climbs_out(draft: Draft, found: Found) -> bool:
    words = Step(remind=f"climbing out of the corpse takes {found['feet']} ft of its movement.")
    if swallowed := draft.find("swallowed"):
        # First, or the condition would have ended before it could tell.
        effect = joined(at_its_sources("death", words), swallowed.effect, afflictions.COMES_OUT_PRONE)
        draft.change("swallowed", effect=effect)
    return bool(swallowed)


@RIDERS.reads("moves with it", r"(?:when|if) MONSTER moves, the engulfed \w+ moves with it")
def _carried(draft: Draft, found: Found) -> bool:
    return bool(draft.find("engulfed"))


@RIDERS.reads(
    "detach itself",
    r"(?:on its turn, )?MONSTER can detach itself (?:from the target )?by \w+ DISTANCE of (?:its )?movement",
)
def _rides_along(draft: Draft, found: Found) -> bool:
    """`release` detaches it, and it has no square but its victim's."""
    return bool(draft.find("attached"))


@RIDERS.reads(
    "moves with",
    r"MONSTER's speed also becomes 0, it can't benefit from "
    r"any bonus to its speed, and it moves with the target",
)
@RIDERS.reads(
    "moves with",
    r"its speed becomes 0, it can't benefit from any bonus to its speed, and it moves with the target",
)
def _has_no_speed(draft: Draft, found: Found) -> bool:
    return adds_to(draft, afflictions.STOPS_ITS_SOURCE, "attached")


@RIDERS.reads(
    "drains",
    r"it does so after it drains (?P<hp>\d{1,3}) hit points of blood from the target or the target dies",
)
def _sated(draft: Draft, found: Found) -> bool:
    draft.change("attached", effect=afflictions.sated_after(draft.effect_of("attached"), int(found["hp"])))
    return bool(draft.find("attached"))


@RIDERS.reads(
    "head",
    r"if (?:the target is (?P<size>SIZE) or smaller and )?MONSTER "
    r"has advantage (?:against the target|on the attack roll), "
    r"ANYTHING head, and the target is (?:also )?blinded and "
    r"unable to breathe while MONSTER is attached(?: in this way)?",
)
def _over_its_head(draft: Draft, found: Found) -> bool:
    small = (no_larger_than(found["size"]),) if found["size"] else ()
    if attached := draft.find("attached"):
        draft.triggers.append(afflictions.over_its_head(draft.name, small))
    return bool(attached)


@RIDERS.reads(
    "instead of", r"instead of dealing damage, MONSTER can grapple the target \(escape DC (?P<dc>\d{1,2})\)"
)
def _grabs_instead(draft: Draft, found: Found) -> None:
    draft.triggers += afflictions.grabs_instead(draft.name, Inflict("grappled", escape_dc=int(found["dc"])))


@RIDERS.reads(
    "contest",
    r"if the target is a (?P<size>SIZE) or smaller creature, "
    r"it must succeed on a (?P<ability>ABILITY) contest "
    r"against MONSTER or be pulled up to FEET toward MONSTER",
)
def _hauled(draft: Draft, found: Found) -> None:
    step = afflictions.hauls(ability_named(found["ability"]), found["feet"])
    draft.steps.append(replace(step, when=(no_larger_than(found["size"]),)))


@RIDERS.reads("pushed out", r"if the saving throw is successful, the target is pushed out of MONSTER's space")
def _pushed_out(draft: Draft, found: Found) -> None:
    draft.saved.append(Step(push=str(SQUARE_FEET)))


@RIDERS.reads(
    "one time",
    (
        r"MONSTER can grapple one Large creature or up to "
        r"(?P<count>COUNT) Medium or smaller creatures at one time"
    ),
)
def _holds_so_many(draft: Draft, found: Found) -> bool:
    """Whether a large one has filled it is left to the GM."""
    draft.change("grappled", most=count_of(found["count"]))
    return False
