"""Reactions that are written as a Trigger and a Response."""

import re

from msgspec.structs import replace

from bestiary.mechanics import powers
from bestiary.mechanics.pieces import END, at, changing, saying, told
from bestiary.prose.deeds import DEEDS, Deed, alarm
from bestiary.prose.phrases import Found, harm_in
from bestiary.prose.saves import read_save
from bestiary.prose.wording import DAMAGE_TYPE, ability_named, dice_in, rounds_in, sentences
from engine.record.action import Action, Area, Inflict, Save, Step, Trigger, Zone
from engine.rules.shorthands import raises_ac
from engine.terms import SIZES
from engine.text import quote, slug

_IS_HIT = "trigger: an attack roll hits the"


def _offers(deed: Deed, *triggers: Trigger) -> None:
    limit = deed.action.limit
    cost = ("reaction", *([limit.counter] if limit else []))
    deed.action = replace(deed.action, triggers=tuple(replace(e, choice=True, cost=cost) for e in triggers))


def _tells(deed: Deed, trigger: Trigger, words: str) -> None:
    """Of a response that only the GM can make, while it could be made."""
    limit = deed.action.limit
    able = (
        "not self:no-reaction",
        "not out-of:reaction",
        *([f"not out-of:{limit.counter}"] if limit else []),
    )
    step = told(f"{words} To take it: use {quote(deed.action.name)}")
    deed.action = replace(deed.action, triggers=(replace(trigger, do=(step,), when=(*trigger.when, *able)),))


@DEEDS.reads(
    "trigger:",
    r"trigger: MONSTER is hit by a melee attack roll(?: while holding a \w+)?\. Response: MONSTER adds "
    r"(?P<ac>\d{1,2}) to its AC against that attack, possibly causing it to miss"
    r"(?:\. On a miss, MONSTER makes one (?P<attack>WORDS) attack "
    r"against the triggering creature if within range)?",
)
def _parries(deed: Deed, found: Found) -> None:
    higher_ac = raises_ac(int(found["ac"]))
    higher_ac = replace(higher_ac, when=tuple(each for each in higher_ac.when if each != "sees"))
    if found["attack"]:
        back = at("attacked", END, Step(attack=found["attack"], to="other", when=("failure",)))
        higher_ac = replace(
            higher_ac,
            do=(
                *higher_ac.do,
                powers.on_itself("riposting", saying("it strikes back at a miss", back), "turn-end"),
            ),
        )
    _offers(deed, higher_ac)


@DEEDS.reads(
    "trigger:",
    r"trigger: MONSTER is hit by an attack roll\. Response: MONSTER "
    r"adds (?P<ac>\d{1,2}) to its AC against the "
    r"attack, possibly causing the attack to miss, and MONSTER teleports "
    r"up to FEET to an unoccupied space it can see",
)
def _slips_aside(deed: Deed, found: Found) -> None:
    def rest(said: list[str]) -> list[str]:
        steps = (Step(ac=found["ac"]), Step(teleport=found["feet"]), *map(told, said))
        _offers(deed, Trigger("about-to-be-hit", steps))
        return said

    deed.rest = rest


@DEEDS.reads(
    "amulet",
    rf"{_IS_HIT} wearer of MONSTER's amulet while the wearer is "
    rf"within FEET of MONSTER\. Response: The wearer "
    r"gains a \+(?P<ac>\d) bonus to AC, including ANYTHING, until the start of MONSTER's next turn",
)
def _guards(deed: Deed, found: Found) -> None:
    effect = saying(f"+{found['ac']} AC", changing("ac", "add", int(found["ac"])))
    step = Step(give=Inflict("guarded", until="source-start", effect=effect))
    _offers(
        deed,
        Trigger("about-to-be-hit", (step,), ("other:amulet",), whose="others", within=int(found["feet"])),
    )


@DEEDS.reads(
    "starts its turn",
    r"trigger: a creature MONSTER can see starts its turn within FEET of MONSTER and can see MONSTER\. "
    r"Response ?[—-] ?(?P<rest>.{1,600})",
)
def _unnerves(deed: Deed, found: Found) -> bool:
    said = sentences(found["rest"].replace("end of its turn", "end of this turn"))
    if "Saving Throw: DC" not in said[0]:
        return False
    forced = read_save(deed.action.name, said)
    deed.action = replace(deed.action, save=forced.save)
    _offers(deed, *powers.aura(forced.save, int(found["feet"]), "enemies", ("sees", "seen")).triggers)
    deed.rest = lambda _: forced.unread
    return True


@DEEDS.reads(
    "splits",
    r"trigger: while MONSTER is Large or Medium and has "
    r"(?P<hp>\d{1,3})\+ hit points, it becomes bloodied or is "
    r"subjected to (?P<types>TYPE(?: or TYPE)?) damage\. Response: "
    r"MONSTER splits into two ANYTHING\. Each new "
    r"\w+ is one size smaller ANYTHING\. The original ANYTHING divided evenly ANYTHING",
)
def _splits(deed: Deed, found: Found) -> None:
    cut = powers.splits(re.findall(DAMAGE_TYPE, found["types"].lower()), "medium", int(found["hp"]))
    crossing = ("self.hp * 2 <= self.max_hp", "(self.hp + damage) * 2 > self.max_hp")
    bloodied = replace(cut, at="damaged", when=(*cut.when[1:], *crossing))
    deed.does(Step(split=True), triggers=(cut, bloodied))


@DEEDS.reads(
    "swap places",
    r"trigger: a creature MONSTER can see makes an attack roll against "
    r"it\. Response: MONSTER chooses a Small or "
    r"Medium ally within FEET of itself\. MONSTER and that ally swap "
    r"places, and the ally becomes the target ANYTHING",
)
def _hides_behind(deed: Deed, found: Found) -> None:
    fits = (f"other.size >= {SIZES.index('small')}", f"other.size <= {SIZES.index('medium')}")
    swaps = Step(
        then=(Step(swap=True), Step(redirect=True)),
        to="allies",
        within=int(found["feet"]),
        most="1",
        when=fits,
    )
    _offers(
        deed,
        Trigger("targeted", (swaps,), ("sees",), says="an ally next to it takes its place, and the attack"),
    )


@DEEDS.reads(
    "to the roll",
    r"trigger: MONSTER or another creature within FEET makes an ability check or a saving throw\. "
    r"Response: MONSTER adds (?P<more>\d) to the roll",
)
def _lends_a_hand(deed: Deed, found: Found) -> None:
    when = ("check|save", "not success")
    _offers(
        deed, Trigger("rolled", (Step(add=found["more"]),), when, whose="allies", within=int(found["feet"]))
    )


@DEEDS.reads(
    "redirect",
    r"trigger: MONSTER is hit by a ranged attack roll and takes "
    r"(?P<types>[\w ,]{1,60}) damage from it\. Response: "
    r"MONSTER reduces the damage it takes from the attack by "
    r"(?P<less>AMOUNT), and if that damage is reduced to 0, "
    r"ANYTHING\. (?P<ability>ABILITY) Saving Throw: DC (?P<dc>\d{1,2}), "
    r"one creature MONSTER can see within FEET\. "
    r"Failure: HARM",
)
def _deflects(deed: Deed, found: Found) -> bool:
    harm, less = harm_in(found), dice_in(found["less"])
    if not (harm and less):
        return False
    save = Save(ability_named(found["ability"]), int(found["dc"]), (harm,))
    deed.action = replace(deed.action, save=save)
    back = Step(save=save, to="other", when=("rolled >= damage", "chose:at-the-attacker"))
    elsewhere = Step(save=save, to="enemies", within=int(found["feet"]), most="1")
    steps = (
        Step(reduce="rolled"),
        back,
        Step(then=(elsewhere,), when=("rolled >= damage", "chose:at-another")),
    )
    when = ("ranged", "attack", "|".join(re.findall(DAMAGE_TYPE, found["types"].lower())))
    says = f"take {less} less, and throw back a missile that does nothing"
    picks = ("at-the-attacker", "at-another")
    _offers(
        deed, Trigger("about-to-take-damage", (Step(roll=less, then=steps),), when, picks=picks, says=says)
    )
    return True


@DEEDS.reads(
    "ends its move",
    r"trigger: another creature MONSTER can see ends its move within "
    r"FEET of MONSTER\. Response: MONSTER uses "
    r"Teleport, but (?P<where>its destination ANYTHING)",
)
def _pursues(deed: Deed, found: Found) -> None:
    deed.does(Step(teleport=found["feet"]))
    _tells(deed, Trigger("moved", when=("sees",), whose="enemies"), f"it may follow, and {found['where']}.")


@DEEDS.reads(
    "releases ink",
    r"trigger: (?:MONSTER takes damage|a creature ends its turn within (?P<near>\d{1,3}) feet of MONSTER) "
    r"while underwater\. Response: MONSTER releases ink that fills a FEET cube centered on itself, and "
    r"MONSTER (?P<flees>moves ANYTHING)\. The cube is heavily obscured for (?P<time>TIME) or until ANYTHING",
)
def _inks(deed: Deed, found: Found) -> None:
    near, ink = found["near"], changing("obscured", "at-least", 2)
    trigger = Trigger("turn-end", whose="enemies", within=int(near)) if near else Trigger("damaged")
    zone = Zone(Area("cube", int(found["feet"])), effect=ink, here="stays")
    deed.does(zone=zone, rounds=rounds_in(found["time"]))
    _tells(deed, trigger, f"underwater, it may leave a cloud of ink, and then it {found['flees']}.")


@DEEDS.reads(
    "shriek", r"trigger: (?P<when>a creature or ANYTHING)\. Response: (?P<then>MONSTER emits ANYTHING)"
)
def _shrieks(deed: Deed, found: Found) -> None:
    _tells(deed, Trigger("initiative"), f"when {found['when'].lower()}, {found['then'].lower()}.")
    if feet := re.search(r"within (\d{1,3}) feet", found["when"]):
        deed.action = replace(deed.action, triggers=(*deed.action.triggers, alarm(deed, int(feet[1]))))
    deed.rest = lambda said: [f"{found['then']}.", *said]


def answering_a_hit(action: Action, others: list[Action]) -> Action:
    """A reaction that uses another action's save on whoever has hit it."""
    used = next((each for each in others if action.routines == ((each.name,),)), None)
    if not (used and used.save and action.text.lower().startswith(_IS_HIT)):
        return action
    step = Step(save=used.save, to="other")
    trigger = Trigger(
        "struck",
        (step,),
        needs=("adjacent",),
        choice=True,
        cost=("reaction",),
        picks=used.picks,
        name=slug(action.name),
    )
    return replace(action, triggers=(trigger,), reminder="")
