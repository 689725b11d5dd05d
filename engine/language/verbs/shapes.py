"""Other forms, lasting areas, and a reaction that comes a moment late."""

from typing import get_args

from engine.errors import Refusal
from engine.language import matching, values
from engine.language.args import Args
from engine.language.feature_words import nameable
from engine.language.own_choices import read_monster
from engine.language.table import Plan, verb
from engine.record.action import Keeps
from engine.resolve.core import conditions, offers, triggers
from engine.resolve.core.knowing import DECLARED
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Scene
from engine.resolve.effects import forms, stat_blocks
from engine.resolve.placing import zones
from engine.text import slug

GROUP = "Magic"


@verb(
    "form WHO MONSTER|none [keep=hp,mind,features]",
    "Take another shape, keeping label, place and conditions, or go back to its own",
    GROUP,
    yields=True,
)
def form(args: Args) -> Plan:
    who = args.creatures(spare=1)
    if args.flag(forms.NONE):
        if not any(args.state.creatures[each].form for each in who):
            raise Refusal(f"{args.state.creatures[who[0]].name} is in its own form.")
        return lambda run: _each(run, who, None, ())
    name, kinds = read_monster(args), get_args(Keeps)
    keep = tuple(
        matching.require(each, kinds, "thing to keep") for each in values.items(args.keyed("keep") or "")
    )
    return lambda run: _each(run, who, name, tuple(each for each in kinds if each in keep))


def _each(run: Run, creatures: list[int], monster: str | None, keep: tuple[Keeps, ...]) -> None:
    for who in creatures:
        if run[who].lair or (monster and run[who].health.status != "up"):
            raise Refusal(f"{run[who].name} cannot change shape: only a creature that is up can.")
        if monster is None:
            forms.revert(run, who)
        else:
            forms.take(run, who, stat_blocks.named(run, monster), keep)


def _read_zone(args: Args) -> tuple[list[int], str, int | None]:
    who = args.creatures(spare=1)
    names = [name for each in args.state.fighters for held in each.castings for name in zones.names_of(held)]
    names += [held.name for profile in args.profiles for held in profile.auras]
    if not names:
        raise Refusal("There is no lasting area or aura in this fight.")
    # First, since an aura's name is also an option.
    name = args.name(dict.fromkeys(names), loosely=False) or (
        args.required_name(dict.fromkeys(names), "lasting area")
        if args.more() or len(set(names)) > 1
        else names[0]
    )
    args.more()
    owner = args.keyed("by")
    args.more()
    args.options.aim_at(who)
    return who, name, None if owner is None else matching.one_creature(args.state, owner)


def _field(run: Run, name: str, owner: int | None) -> zones.Field:
    found = [each for each in zones.fields(run) if each.name == name and owner in (None, each.owner)]
    if not found:
        raise Refusal(f"{name} is not in force.")
    if found[1:]:
        raise Refusal(f"Say whose {name}: by={run[found[0].owner].name} or by={run[found[1].owner].name}.")
    return found[0]


def _left_to_the_map(run: Run, field: zones.Field, who: int) -> None:
    if field.blast and run[who].position:
        raise Refusal(f"On the map the squares decide who is in {field.name}. Move {run[who].name} instead.")


@verb(
    "enter WHO SPELL [by=WHO]",
    "Without a map, go into a lasting area or an aura",
    GROUP,
    "action",
    yields=True,
)
def enter(args: Args) -> Plan:
    creatures, name, owner = _read_zone(args)

    def plan(run: Run) -> None:
        field = _field(run, name, owner)
        for who in creatures:
            _left_to_the_map(run, field, who)
            if any(map(field.is_borne_as, run[who].conditions)):
                run.warn(f"{run[who].name} is inside already.", who)
            else:
                zones.enter(run, who, field.condition)

    return plan


@verb("leave WHO SPELL [by=WHO]", "Without a map, go out of one", GROUP, yields=True)
def leave(args: Args) -> Plan:
    creatures, name, owner = _read_zone(args)

    def plan(run: Run) -> None:
        field = _field(run, name, owner)
        for who in creatures:
            _left_to_the_map(run, field, who)
            if not conditions.remove(run, who, field.is_borne_as):
                run.warn(f"{run[who].name} was not inside.", who)

    return plan


@verb(
    "react FEATURE",
    "Add a feature or a reaction to the action just past. The word may be left out: `Vex: uncanny`",
    "Taking it back",
    "action",
    yields=True,
)
def react(args: Args) -> Plan:
    actor = args.actor
    known = [*nameable(args.referee.profile(actor)), *args.rules.reactions]
    args.expect(known)
    if args.peek() is None:
        raise args.missing("The feature")
    args.more()
    if not args.options.reactions:
        raise matching.unknown(
            slug(args.take("The feature").text), known, f"feature of {actor.name}'s called"
        )
    name = next(iter(args.options.reactions))

    def plan(run: Run) -> None:
        _declare_ahead(run, actor.id, name)
        reacting(actor.id, name)(run)

    return plan


def _declare_ahead(run: Run, who: int, name: str) -> None:
    """A free choice that comes with a turn's attack, and only gives a condition, needs no attack yet."""
    if who != run.state.active:
        return
    scene = Scene("attacking", who, facts={DECLARED}, key=f"ahead:{who}")
    cues = [
        cue
        for cue in triggers.cues_of(run, scene)
        if (cue.owner, cue.name) == (who, name) and cue.trigger.choice and not cue.trigger.cost
        if all(step.give or step.warn for step in cue.trigger.do) and not offers.objection(run, cue)
    ]
    triggers.play(run, cues)


def reacting(who: int, name: str) -> Plan:
    """It does nothing itself: the encounter amends the action that it belongs to."""

    def plan(run: Run) -> None:
        run.late = (who, name)
        run.reacted.add((who, name))

    return plan
