"""What a creature's traits, reactions and actions with no roll do for it."""

from msgspec.structs import replace

from bestiary.mechanics.afflictions import BURNING, DOUSED, each_turn, for_rolled_time, hurting, way_out
from bestiary.mechanics.pieces import END, at, at_its_sources, changing, joined, saying
from engine.record.action import (
    Action,
    Allowed,
    Area,
    Company,
    Cost,
    Counter,
    Damage,
    Feature,
    Inflict,
    Keeps,
    Moment,
    Save,
    Step,
    Summon,
    Trigger,
    Until,
    Zone,
)
from engine.record.modifier import Modifier
from engine.terms import SIZES, SQUARE_FEET, Size
from engine.text import listed, quote

IN_SUNLIGHT = "sunlight|self:sunlit"
_LEAVES = Step(leave=True)
_HELD = "self:grappled|self:restrained"
_EXPOSED = "self:sunlit|self:wading"
NO_REGROWTH_EXPOSED = at("turn-start", Step(modify=(Modifier("healing", "set", 0),)), when=(_EXPOSED,))
TAKES_NO_ACTIONS = joined(
    Feature(modifiers=(Modifier("attack", "warn", text="a mist can take no actions"),)),
    changing("action", "set", 0),
    changing("opportunity", "set", 0),
    changing("hindrance", "immune", when=("occupied",)),
)
_AVERTED = joined(
    Feature("it does not look, so has disadvantage against that creature, which has advantage against it"),
    changing("attack", "disadvantage", when=("source",)),
    changing("attacked", "advantage", when=("source",)),
)


def on_itself(name: str, effect: Feature, until: Until | None = None, rounds: int | None = None) -> Step:
    return Step(give=Inflict(name, rounds, until, effect=effect), to="self")


def strikes_back(step: Step, feet: int | None) -> Feature:
    """At whoever hits it in melee from so near."""
    near = ("adjacent",) if feet is not None and feet <= SQUARE_FEET else ()
    return at("struck", replace(step, to="other"), when=("melee", *near))


def bursts(moment: Moment, step: Step, feet: int) -> Feature:
    return at(moment, replace(step, to="others", within=feet))


def aura(save: Save, feet: int, whose: Company, when: tuple[str, ...]) -> Feature:
    """A save for whoever starts a turn near it."""
    return Feature(triggers=(Trigger("turn-start", (Step(save=save),), when, whose=whose, within=feet),))


def avertable(gaze: Feature, unseen: bool) -> Feature:
    """Whoever is not surprised may look away instead. With `unseen`, it then cannot see the gazer."""
    effect = _AVERTED if unseen else changing("attack", "disadvantage", when=("source",))
    looks_away = Step(give=Inflict("averting", until="target-start", effect=effect))
    [trigger] = gaze.triggers
    either = replace(looks_away, when=("chose:looks-away",), otherwise=trigger.do)
    choosing = replace(
        trigger, do=(either,), when=(*trigger.when, "not other:surprised"), picks=("looks", "looks-away")
    )
    surprised = replace(trigger, when=(*trigger.when, "other:surprised"))
    return replace(gaze, triggers=(choosing, surprised))


def absorbs(kind: str) -> Feature:
    """It is healed by what it would have taken, so by half after a save for half."""
    whole = Step(heal=f"damage.{kind}")
    heals = Step(heal=f"damage.{kind} / 2", when=("halves", "success"), otherwise=(whole,))
    return joined(
        changing("damaged", "immune", when=(kind,)), at("about-to-take-damage", heals, when=(kind,))
    )


def clings_to_life(name: str, most: int, counter: Counter | None) -> Feature:
    when, cost = ("damage > 0", f"damage <= {most}", "not self:down"), (name,) if counter else ()
    trigger = Trigger("dropping", (Step(stay="1"),), when, cost=cost, name=name)
    return Feature(triggers=(trigger,), counters=(counter,) if counter else ())


def harmed_while(condition: str, moment: Moment, damage: Damage) -> Feature:
    """Only the GM knows where the sun falls or water runs, and says so with that condition."""
    asks = Step(
        remind=f"if it is {condition}, it takes {damage.dice} {damage.type} damage: cond WHO {condition}"
    )
    step = replace(
        hurting(damage), when=(f"self:{condition}",), otherwise=(asks,) if moment == "turn-start" else ()
    )
    return at(moment, step)


def evades() -> Feature:
    step = Step(share="none", when=("success",), otherwise=(Step(share="half"),))
    return at("about-to-take-damage", step, when=("save", "dex", "halves"))


def shares_damage() -> Feature:
    """With whoever it holds or has latched on to."""
    theirs = Step(damage="damage - damage / 2", to="others", when=("gave:attached|gave:grappled",))
    return at("about-to-take-damage", Step(share="halve"), theirs, when=("not holds-nobody",))


def edge_on_attacks(*when: str) -> Feature:
    """Advantage by facts that only a trigger can know."""
    return at("attacking", Step(modify=(Modifier("attack", "advantage"),)), when=when)


def when_named(trigger: Trigger, hint: str, offered_if: tuple[str, ...]) -> Feature:
    """A choice that is offered when the app knows it to be open, and is otherwise hinted at."""
    choice = replace(trigger, choice=True)
    hinted = replace(choice, offered=False, hint=hint, needs=())
    return Feature(triggers=(replace(choice, when=(*choice.when, *offered_if)), hinted))


def extra_damage(name: str, damage: Damage, needs: tuple[str, ...], hint: str) -> Feature:
    step = Step(damage=damage.dice, type=damage.type)
    return when_named(Trigger("hit", (step,), ("weapon",), needs, once="turn", name=name), hint, ())


def after_a_run(name: str, feet: int, when: tuple[str, ...], steps: tuple[Step, ...]) -> Feature:
    trigger = Trigger("hit", steps, when, name=name)
    return when_named(trigger, f"it ran {feet} ft straight at its target", (f"self.moved >= {feet}",))


def reckless() -> Feature:
    name = "all-out"
    effect = joined(
        changing("attacked", "advantage"),
        changing("attack", "advantage", when=("melee", "weapon", "not opportunity")),
        Feature("advantage on its melee attacks this turn, and on attacks against it"),
    )
    chosen = Trigger("turn-start", (on_itself(name, effect, "source-start"),), choice=True)
    late = replace(chosen, at="attacking", when=("own-turn", f"not self:{name}"), offered=False)
    return Feature(triggers=(chosen, late))


def empowered(dice: str, kind: str) -> Feature:
    """A bonus action and a slot, for more damage in melee until the turn ends."""
    effect = Feature(modifiers=(Modifier("damage", "add", dice, when=("melee", "weapon"), type=kind),))
    when = ("melee", "weapon", "not self:empowered")
    steps = (on_itself("empowered", effect, "turn-end"),)
    hint = "it spends a bonus action and a slot"
    trigger = Trigger("attacking", steps, when, choice=True, cost=("bonus-action", "slot"), offered=False)
    return Feature(triggers=(replace(trigger, hint=hint),))


def goes_berserk(hurt: str, healed: str, dice: str, face: int, calmed_by: int | None) -> Feature:
    effect = joined(
        way_out("persuasion", calmed_by) if calmed_by else None,
        Feature("it attacks the nearest creature that it sees, or else an object"),
        at("turn-start", Step(remind="it attacks the nearest creature that it sees.")),
        at("healed", END, when=(healed,)),
    )
    snaps = replace(on_itself("berserking", effect), when=(f"rolled >= {face}",))
    return at("turn-start", Step(roll=dice, then=(snaps,)), when=(hurt, "not self:berserking"))


def around_it(feet: int, effect: Feature, whose: Company = "anyone", kin: str = "") -> Feature:
    return Feature(aura=Zone(Area("sphere", feet), whose, effect, kin=kin))


def vanishes(moments: list[Moment], actions: list[str], rounds: int | None, rolled: bool = False) -> Inflict:
    """Invisible until one of those moments, or until it uses one of those actions.

    A grapple or a shove is an attack, unless the attack must be `rolled`.
    """
    shows = Step(end=("this", "concentration"))
    endings = [at(each, shows) for each in moments]
    endings += [at("using", shows, when=(f"named:{each}",)) for each in actions]
    if "attack" in moments and not rolled:
        endings.append(at("using", shows, when=("named:grapple|named:shove",)))
    deeds = [*(f"{each}s" for each in moments), *(f"uses {each}" for each in actions)]
    return Inflict("invisible", rounds, effect=saying(f"until it {listed(deeds, 'or')}", *endings))


def splits(kinds: list[str], smallest: Size, least_hp: int) -> Trigger:
    when = ("|".join(kinds), f"self.size >= {SIZES.index(smallest)}", f"self.hp >= {least_hp}")
    return Trigger("about-to-take-damage", (Step(split=True),), when, cost=("reaction",))


def takes_a_form(keep: tuple[Keeps, ...], types: tuple[str, ...] = (), by_rating: bool = False) -> Step:
    allowed = Allowed(types, cr_eighths="self.cr_eighths" if by_rating else None) if types else None
    return Step(form="chosen", keep=keep, allowed=allowed)


_UNMASKED = "unmasked"
"""The condition of one who is forced into its true form."""


def changes_form(kind: str, forms: tuple[str, ...], now: str, text: str, shuns: bool = False) -> Feature:
    """The first form is its true one. One that `shuns` sunlight and running water cannot change in them."""
    steps = tuple(Step(form=f"{kind}, {each.title()} Form", when=(f"chose:{each}",)) for each in forms)
    needs = (f"not {_EXPOSED}",) if shuns else ()
    reverts = at("afflicted", Step(form=steps[0].form), when=(_UNMASKED,)) if now != forms[0] else None
    return joined(
        Feature(actions=(Action("Change Form", text, do=steps, picks=forms, needs=needs),)), reverts
    )


def unhindered(feet: int) -> Feature:
    """By ground or by magic. So many feet of its movement get it out of any other hold."""
    steps = (Step(cure=("grappled", "restrained")), Step(stride=str(feet)))
    return joined(
        changing("hindrance", "immune", when=("difficult",)),
        changing("condition", "immune", when=("restrained", "magical")),
        Feature(unslowed=True, actions=(Action("Slip Free", cost="free", do=steps),)),
        at("turn-start", Step(remind=f"{feet} ft of movement free it: use slip-free"), when=(_HELD,)),
    )


def disguises(forms: dict[str, Feature], text: str) -> Feature:
    """Each form is a condition, and `own` is none of them."""
    names = {form: f"{form}-form" for form in forms}
    steps = (
        Step(give=Inflict(names[form], effect=joined(effect, at("death", END))), when=(f"chose:{form}",))
        for form, effect in forms.items()
    )
    do = (Step(end=tuple(names.values())), *steps)
    change = Action("Change Form", text, do=do, picks=(*forms, "own"))
    return joined(Feature(actions=(change,)), at("afflicted", do[0], when=(_UNMASKED,)))


def switches(name: str, effect: Feature) -> Step:
    """Gives a condition, or ends it if it is had."""
    return Step(end=(name,), when=(f"other:{name}",), otherwise=(Step(give=Inflict(name, effect=effect)),))


def crosses_over(name: str) -> Step:
    beyond = Feature("on another plane, until it crosses back", away=True, plane=name)
    return switches(name, joined(beyond, changing("hindrance", "immune", when=("wall|occupied",))))


def duplicates(name: str, count: int, ac: int) -> Inflict:
    """An attack falls on any of them as likely as on itself."""
    at_one = Step(decoy=str(ac), when=("rolled > 1",), then=(Step(lower=True),))
    sighted = ("not other:blinded|other:blindsight|other:truesight",)
    effect = at("targeted", Step(roll="1d(rank + 1)", then=(at_one,)), when=sighted)
    return Inflict(name, level=count, effect=replace(effect, summary="each level is a duplicate"))


def when_used(name: str, step: Step, cost: Cost = "bonus-action") -> Feature:
    aimed = bool(step.attack or step.damage) and step.to is None
    return Feature(actions=(Action(name, cost=cost, do=(step,), harmful=aimed),))


def sets_alight(title: str, now: Damage, later: str) -> Feature:
    """The GM says whose space it enters, by using the trait on them."""
    burns = joined(each_turn(Step(damage=later, type="fire"), "turn-start", False, BURNING), DOUSED)
    steps = (hurting(now), Step(give=Inflict(BURNING, effect=burns)))
    told = Step(remind=f"for each creature whose space it enters: use {quote(title)} WHO")
    return joined(
        Feature(actions=(Action(title, cost="free", do=steps, harmful=True),)), at("turn-start", told)
    )


def staked(text: str, dies: bool) -> Feature:
    step = Step(die=True) if dies else Step(give=Inflict("paralyzed", effect=way_out()))
    return Feature(
        actions=(Action("Stake to the Heart", text, "free", do=(step,), needs=("self:incapacitated",)),)
    )


def slips_away(form: Feature, shifts_by: str, own_form: Step) -> Feature:
    """At 0 HP it lives on as a mist, unless it is in sunlight or running water.

    Its action `shifts_by` does not bring it back. Its resting place does, with the step `own_form`.
    """
    awake, until_healed = Feature(suppresses=("unconscious", "prone")), at("healed", END)
    lies = saying("until it regains HP, as it does after an hour here", awake, until_healed)
    still = Step(give=Inflict("paralyzed", during="resting"), to="self")
    arrives = Step(then=(Step(end=("misty",)), own_form, on_itself("resting", lies), still))
    held = Step(warn="at 0 HP it stays a mist until it reaches its resting place: use resting-place")
    mist = saying(
        "a mist that must reach its resting place within 2 hours, unless it fell there: use resting-place",
        form,
        TAKES_NO_ACTIONS,
        awake,
        changing("speed", "set", 20),
        changing("fly", "set", 20),
        at("using", held, when=(f"named:{shifts_by}",)),
        when_used("Resting Place", arrives, "free"),
        until_healed,
    )
    rises = Step(end=("prone",), to="self")
    drifts = Step(then=(on_itself("misty", mist), rises), when=("not self:resting",))
    return at(
        "dropping", Step(stay="0"), Step(stabilise=True), drifts, when=(f"not {_EXPOSED}", "not sunlight")
    )


def shields_its_rider(kind: str) -> Feature:
    resists = Step(modify=(Modifier("damaged", "resist", when=(kind,)),))
    return Feature(triggers=(Trigger("about-to-take-damage", (resists,), (kind, "rider"), whose="others"),))


def only_if_said(name: str, moment: Moment, step: Step, hint: str) -> Feature:
    """For what the app cannot see: the GM is told when to name it."""
    return Feature(triggers=(Trigger(moment, (step,), choice=True, name=name, offered=False, hint=hint),))


def while_it_has(condition: str, effect: Feature) -> Feature:
    """An aura of no size, which so holds only its bearer, and comes and goes with that condition."""
    return Feature(aura=Zone(Area("sphere", 0), "allies", effect, when=(f"self:{condition}",)))


def takes_a_share_for(condition: str, feet: int) -> Feature:
    """Half the damage of the ally who has that condition, rounded up."""
    steps = (Step(share="halve"), Step(damage="damage - damage / 2", to="self"))
    when = (f"other:{condition}",)
    shares = Trigger("about-to-take-damage", steps, when, whose="others", within=feet)
    asks = Step(remind=f"say whom it guards: cond WHO {condition}")
    return joined(Feature(triggers=(shares,)), at("initiative", asks))


def calls(groups: dict[str, tuple[str, str]], delay: str) -> Step | None:
    """Each pick is a monster and the dice for how many. They come after some rounds, and go at its death."""
    stays = Inflict("called", effect=saying("it leaves if its caller dies", at_its_sources("death", _LEAVES)))
    options = []
    for pick, (monster, number) in groups.items():
        come = Step(summon=Summon(monster, number, "stays"), then=(Step(give=stays),))
        waiting = saying(f"then {number} {pick} come", at("ending", come, when=("expired",)))
        if (timed := for_rolled_time(Inflict("calling", effect=waiting), delay, 1)) is None:
            return None
        options.append(replace(timed, when=(f"chose:{pick}",)))
    return Step(then=tuple(options))


def quick_at(name: str, actions: tuple[str, ...]) -> Feature:
    """One of the ruleset's own actions, for a bonus action."""
    steps = tuple(Step(act=each, when=(f"chose:{each}",)) for each in actions)
    return Feature(actions=(Action(name, cost="bonus-action", do=steps, picks=actions),))


def shining(bright: int | str, dim: int | str) -> Feature:
    """Each is how far that light reaches."""
    return joined(changing("bright-light", "at-least", bright), changing("dim-light", "at-least", dim))


def bad_ground(feet: int) -> Feature:
    return Feature(aura=Zone(Area("sphere", feet), "others", difficult=True))


def shrugs_off(condition: str) -> Feature:
    """A failed save is offered as a success, for the GM to say whether what protects it holds."""
    when = ("save", "failure", condition)
    return Feature(triggers=(Trigger("rolled", (Step(outcome="success"),), when, choice=True),))
