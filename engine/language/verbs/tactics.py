"""General actions, grapples and shoves."""

import re
from collections.abc import Callable, Sequence

from engine.dice import parse_dice
from engine.errors import Refusal
from engine.language import matching, setters, values
from engine.language.args import Args
from engine.language.called_numbers import with_total
from engine.language.table import Plan, verb
from engine.language.verbs.moving import read_shift
from engine.language.verbs.rolls import read_dc
from engine.language.words import Word
from engine.resolve.actions import freeing, tactics
from engine.resolve.attacks import grapple as grappling
from engine.resolve.core import checks
from engine.resolve.core.run import Run
from engine.rules.schema import ActionRule

GROUP = "Attacks and actions"


def _dash(args: Args, actor: int, rule: ActionRule) -> Plan:
    return lambda run: tactics.dash(run, actor)


def _help(args: Args, actor: int, rule: ActionRule) -> Plan:
    whom = args.creature()
    against = args.creature() if args.more() else None
    return lambda run: tactics.help_out(run, actor, whom, against)


def _bare_number(args: Args) -> Word | None:
    word = args.peek()
    return word if word is not None and word.plain.isdecimal() else None


def _take_total(args: Args) -> int | None:
    """`=19`, wherever it stands. The last counts, so that an amendment corrects it."""
    totals = [each for each in args.words[args.at :] if re.fullmatch("=[0-9]+", each.plain)]
    args.words = [each for each in args.words if each not in totals]
    return values.number(totals[-1].text[1:], "The total", 0, 100) if totals else None


def _doubting(args: Args, actor: int, dc: Word | None, total: int | None, plan: Plan) -> Plan:
    """A bare number is the DC, though from a player who calls no `total` it may well be that."""
    if dc is None or total is not None:
        return with_total(plan, actor, total, ("check", "contest", "save"))
    command = f"amend instead {args.line[: dc.start]}={args.line[dc.start :]}"

    def doubted(run: Run) -> None:
        if run[actor].sheet.player:
            run.remind(f"{dc.text} is taken as the DC. If it is the total: {command}", actor, offer=command)
        plan(run)

    return doubted


def _hide(args: Args, actor: int, rule: ActionRule) -> Plan:
    total, bare, dc = _take_total(args), _bare_number(args), read_dc(args)
    dc = (rule.dc or None) if dc is None else dc
    return _doubting(args, actor, bare, total, lambda run: tactics.hide(run, actor, dc, run.options))


def _skill(args: Args, skills: tuple[str, ...]) -> str:
    return (args.more() and args.name(skills)) or skills[0]


def _assist(args: Args, actor: int, rule: ActionRule) -> Plan:
    whom = args.creature()
    skill = args.name([*args.rules.skills, *args.rules.tools], loosely=False) if args.more() else None
    foe = args.creature() if skill is None and args.more() else None
    return lambda run: tactics.assist(run, actor, whom, foe, skill, rule)


def _check(args: Args, actor: int, rule: ActionRule) -> Plan:
    total = _take_total(args)
    other = args.maybe_creatures() if rule.dc_score and args.more() else None
    skill, bare, dc = _skill(args, rule.skills), _bare_number(args), read_dc(args)
    if dc is None and rule.dc:
        scores = [args.state.creatures[who].sheet.score(rule.dc_score or "int") for who in other or ()]
        dc = max([rule.dc, *scores])
    whom = other[0] if other else None
    return _doubting(
        args, actor, bare, total, lambda run: checks.check(run, [actor], skill, dc, run.options, whom)
    )


def _heal(args: Args, actor: int, rule: ActionRule) -> Plan:
    whom = (args.maybe_creatures() if args.more() else None) or [actor]
    dice = parse_dice((args.dice() if args.more() else None) or rule.healing or "0")
    return lambda run: tactics.give_healing(run, actor, whom[0], dice)


def _search(args: Args, actor: int, rule: ActionRule) -> Plan:
    total = _take_total(args)
    skill = _skill(args, rule.skills or ("perception", "investigation"))
    bare, dc = _bare_number(args), read_dc(args)
    return _doubting(args, actor, bare, total, lambda run: tactics.search(run, actor, skill, dc, run.options))


def _ready(args: Args, actor: int, rule: ActionRule) -> Plan:
    trigger = args.rest()
    if not trigger:
        raise Refusal("Say what is readied, and for when: do ready shoot whoever opens the door")
    return lambda run: tactics.ready(run, actor, trigger)


_MECHANICS: dict[str, Callable[[Args, int, ActionRule], Plan]] = {
    "dash": _dash,
    "help": _help,
    "hide": _hide,
    "search": _search,
    "ready": _ready,
    "shift": lambda args, actor, _: read_shift(args, actor),
    "assist": _assist,
    "check": _check,
    "heal": _heal,
}


@verb(
    "do ACTION [...]",
    "A general action: `dash`, `dodge`, `help WHO [FOE]`, `hide [DC]`, `ready TEXT`, `search` and others",
    GROUP,
    "action",
)
def do(args: Args) -> Plan:
    actor, actions = args.actor.id, args.rules.actions
    name = args.name(name for name, rule in actions.items() if not rule.refused)
    if name is None:
        refused = matching.require(args.take("The action").text, actions, "action")
        raise Refusal(actions[refused].refused or f"Name the action with a word alone: do {refused}")
    rule = actions[name]
    mechanic = _MECHANICS[rule.does](args, actor, rule) if rule.does in _MECHANICS else None
    args.more()

    def plan(run: Run) -> None:
        tactics.begin(run, actor, name, rule)
        if mechanic is not None:
            mechanic(run)

    return plan


def _outcome(args: Args, *choices: str) -> str | None:
    outcome = None
    while args.more():
        if (ability := args.keyed("save")) is not None:
            args.options.picks.add(setters.ability(ability))
        elif outcome or not (outcome := args.name(choices)):
            break
    return outcome


@verb(
    "grapple WHO [TOTAL] [restrain|prone|push] [save=ABILITY] [options]",
    "Take hold of a creature, or wrestle with it",
    GROUP,
    "action",
)
def grapple(args: Args) -> Plan:
    return _contest(args, grappling.OUTCOMES, shoves=False)


def _contest(args: Args, outcomes: Sequence[str], shoves: bool) -> Plan:
    """The actor's called total may stand before the outcome or after it."""
    if args.selected == args.actor.id:
        args.selected = None
    actor, target = args.actor.id, args.creature()
    total, outcome = args.maybe_number("The total", 0, 100), _outcome(args, *outcomes)
    if total is None and (total := args.maybe_number("The total", 0, 100)) is not None:
        args.more()

    def plan(run: Run) -> None:
        usual = run.rules.grapple.shove if shoves else None
        grappling.grapple(run, actor, target, outcome or usual, run.options)

    return with_total(plan, actor, total)


@verb(
    "shove WHO [TOTAL] [prone|push] [save=ABILITY] [options]",
    "Knock a creature down, or push it away",
    GROUP,
    "action",
)
def shove(args: Args) -> Plan:
    return _contest(args, ("prone", "push"), shoves=True)


@verb(
    "escape [grapple] [=TOTAL] [DC] [restrain|prone|push] [options]",
    "Try to break free of a grapple or a restraint",
    GROUP,
    "action",
)
def escape(args: Args) -> Plan:
    actor, total = args.actor.id, _take_total(args)
    only_grapple, bare = bool(args.flag("grapple")), _bare_number(args)
    dc, outcome = args.maybe_number("The DC", 0, 100), _outcome(args, *grappling.OUTCOMES)

    def plan(run: Run) -> None:
        if not only_grapple and (condition := freeing.what_to_escape(run, actor)):
            freeing.free(run, actor, actor, condition, dc, run.options)
        else:
            grappling.escape(run, actor, outcome, dc, run.options, only_grapple)

    return _doubting(args, actor, bare, total, plan)


@verb("release [WHO]", "Let go of a captive", GROUP)
def release(args: Args) -> Plan:
    actor, captive = args.actor.id, args.creature() if args.peek() else None
    return lambda run: grappling.let_go(run, actor, captive)
