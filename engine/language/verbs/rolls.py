"""Saves, checks, contests and plain dice."""

from typing import get_args

from msgspec.structs import replace

from engine.dice import parse_dice
from engine.language import matching, values
from engine.language.args import Args
from engine.language.table import Plan, verb
from engine.language.verbs.conditions import read_condition, read_ending
from engine.record.action import Damage, Save
from engine.record.creature import Condition
from engine.resolve.core import checks, stats, targeting
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Origin
from engine.resolve.core.scores import require_on_screen
from engine.resolve.core.stats import DCKind
from engine.resolve.effects import save_effects
from engine.terms import ABILITIES, ABILITY_NAMES, Ability

GROUP = "Saves and checks"


def _ability(args: Args) -> Ability:
    args.expect(ABILITIES)
    return ABILITY_NAMES[matching.require(args.take("The ability").text, ABILITY_NAMES, "ability")]


def read_skill(args: Args, who: int) -> str:
    """A skill, a tool or an ability. The three letters of an ability are never a prefix of something else."""
    sheet, rules = args.state.creatures[who].sheet, args.rules
    if short := args.flag(*ABILITIES):
        return short
    own = [name for name in (*sheet.ranks, *sheet.bonuses) if not name.endswith("-save")]
    name = args.name([*rules.skills, *ABILITY_NAMES]) or args.required_name(
        [*rules.skills, *rules.tools, *own], "skill"
    )
    return ABILITY_NAMES.get(name, name)


def read_dc(args: Args) -> int | None:
    """A number, or a rung of the ruleset's ladder."""
    args.flag("dc")
    if not args.more():
        return None
    if (text := args.keyed("dc")) is not None:
        return values.number(text, "The DC", 0, 100)
    if (dc := args.maybe_number("The DC", 0, 100)) is not None:
        return dc
    name = args.name(args.rules.difficulty)
    return None if name is None else args.rules.difficulty[name]


@verb(
    "save WHO ABILITY DC [DICE TYPE...] [half|none] [CONDITION [ROUNDS] [repeat]] [options]",
    "A saving throw effect on any number of targets. The DC may be `spell`, `weapon` or `best`",
    GROUP,
    "action",
    aliases=("s",),
)
def save(args: Args) -> Plan:
    targets, ability = args.creatures(), _ability(args)
    kinds: tuple[DCKind, ...] = get_args(DCKind)
    word = args.flag(*kinds)
    kind = next((each for each in kinds if each == word), None)
    stated = None if kind else read_dc(args)
    if kind is None and stated is None:
        raise args.missing("The DC")
    doer = args.actor.id if kind or args.named_actor is not None else None
    source = args.state.active if doer is None else doer
    parts: list[Damage] = []
    given: list[Condition] = []
    half, repeat = True, False
    while args.more():
        if choice := args.flag("half", "none"):
            half = choice == "half"
        elif args.flag("repeat"):
            repeat = True
        elif given and _is_duration(args) and (ended := read_ending(args, given[-1])):
            given[-1] = ended
        elif part := args.damage():
            parts.append(part)
        else:
            given.append(_condition_on_failure(args, source, after_dice=bool(parts) and not parts[-1].type))

    def plan(run: Run) -> None:
        if kind and source is not None:
            require_on_screen(run, source, stats.behind_dc(run[source].sheet, kind), "The DC")
        dc = stats.save_dc(run.profile(source), kind) if kind and source is not None else stated
        conditions = [
            replace(each, save=(ability, dc)) if repeat and dc is not None else each for each in given
        ]
        origin = Origin(source, dc=dc, magical=kind == "spell" or "magical" in run.options.facts)
        run.announce(
            f"DC {dc} {ability.title()} save: {', '.join(run[who].name for who in targets)}", *targets
        )
        if doer is not None:
            targeting.check(run, doer, targets, targeting.Needs(harmful=True), run.options)
        save_effects.save_effect(
            run, targets, Save(ability, dc, tuple(parts), half), origin, run.options, conditions
        )

    return plan


def _is_duration(args: Args) -> bool:
    """After a condition a number is its rounds, unless a damage type follows."""
    following = args.words[args.at + 1 : args.at + 2]
    return not any(word.plain in args.rules.damage.types for word in following) or bool(
        args.words[args.at].key
    )


def _condition_on_failure(args: Args, source: int | None, after_dice: bool) -> Condition:
    word = args.words[args.at]
    name = None if word.key else read_condition(args)
    # Any text may be a condition, but an unknown word straight after dice is a mistyped damage type.
    if name is None or (after_dice and name not in args.rules.conditions and not word.quoted):
        args.at -= name is not None
        raise args.stray([*args.rules.damage.types, *args.rules.conditions])
    return Condition(name, source=source)


@verb(
    "check WHO SKILL|ABILITY|TOOL [DC] [tool=TOOL] [vs=WHO] [options]",
    "An ability check. The DC may be a name, such as `hard`",
    GROUP,
    "action",
)
def check(args: Args) -> Plan:
    who = args.creatures()
    what, dc, tool, other = read_skill(args, who[0]), read_dc(args), None, None
    while args.more():
        if (text := args.keyed("tool")) is not None:
            tool = matching.require(
                text, {*args.rules.tools, *args.state.creatures[who[0]].sheet.ranks}, "tool"
            )
        elif (text := args.keyed("vs")) is not None:
            other = matching.one_creature(args.state, text)
        else:
            raise args.stray(args.rules.difficulty)
    return lambda run: checks.check(run, who, what, dc, run.options, other, tool)


@verb("contest WHO SKILL WHO SKILL [options]", "Opposed checks. Options apply to the first", GROUP, "action")
def contest(args: Args) -> Plan:
    actor = args.creature()
    actor_uses, other = read_skill(args, actor), args.creature()
    other_uses = read_skill(args, other)
    args.more()

    def plan(run: Run) -> None:
        run.announce(f"{run[actor].name} contests {run[other].name}", actor, other)
        checks.contest(run, actor, actor_uses, other, other_uses, run.options)

    return plan


@verb("luck WHO DC", "A luck check", GROUP, "action")
def luck(args: Args) -> Plan:
    who, dc = args.creatures(spare=1), read_dc(args)
    args.more()

    def plan(run: Run) -> None:
        for each in who:
            checks.luck_check(run, each, dc, run.options)

    return plan


@verb("roll DICE", "Roll any dice: `2d6 + 3`, `2d20kh1`", GROUP, "correction", aliases=("r",))
def roll(args: Args) -> Plan:
    dice = parse_dice(args.rest() or "d20")

    def plan(run: Run) -> None:
        run.value, _ = run.roll("roll", dice, "Roll", None)
        faces = next((answer.faces for answer in run.asker.used.values()), ())
        run.announce(f"Roll {dice}: {dice.working(faces) + ' = ' if faces else ''}{run.value}")

    return plan
