"""Conditions and counters."""

from msgspec.structs import replace

from engine.errors import Refusal
from engine.language import matching, values
from engine.language.args import Args
from engine.language.effect_words import needs_a_source, read_effect
from engine.language.setters import ability
from engine.language.table import Plan, verb
from engine.limits import MAX_NAME
from engine.record.creature import Condition, Expiry
from engine.resolve.core import conditions, counters, durations
from engine.resolve.core.run import Run
from engine.resolve.effects import afflict
from engine.text import one_line

GROUP = "Conditions"


def known_condition(args: Args, loosely: bool = True) -> str | None:
    rules = args.rules.conditions
    aliases = {alias: name for name, rule in rules.items() for alias in rule.aliases}
    args.expect(rules)
    shown, args.expected = args.expected, []
    name = args.name([*rules, *aliases], loosely=False)
    args.expected = shown
    word = args.peek()
    if name is None and loosely and word is not None and not word.quoted and not word.key:
        name = matching.find(word.text, rules)
        args.at += name is not None
    return None if name is None else name if name in rules else aliases[name]


def read_condition(args: Args) -> str:
    """One of the rules' conditions, or any text."""
    name = known_condition(args) or one_line(args.take("The condition").text).casefold()
    if not 0 < len(name) <= MAX_NAME or values.is_number(name):
        raise Refusal(f"A condition needs a name, of at most {MAX_NAME} characters: {args.usage}")
    return name


def _until(args: Args, text: str) -> Expiry:
    edge, _, name = text.partition(":")
    edge = matching.require(edge, ("start", "end", "next-end"), "edge of a turn")
    who = matching.one_creature(args.state, name) if name else args.actor.id
    return durations.until(
        args.state, who, "start" if edge == "start" else "end", whole_turn=edge == "next-end"
    )


def read_ending(args: Args, condition: Condition) -> Condition | None:
    """`condition` with the next word applied, if that word says what it does, how it ends or whose it is."""
    if (rounds := args.maybe_number("The rounds", 1, 100_000)) is not None:
        expiry = durations.after_rounds(args.state, rounds, args.rules.turns.rounds_end)
        return replace(condition, expiry=expiry)
    if (text := args.keyed("until")) is not None:
        return replace(condition, expiry=_until(args, text))
    if (text := args.keyed("save")) is not None:
        name, _, dc = text.partition(":")
        return replace(
            condition, save=(ability(name), values.number(dc, "The DC, as in save=con:13,", 0, 100))
        )
    if (text := args.keyed("by")) is not None:
        source = args.state.creatures[matching.one_creature(args.state, text)]
        tied = source.concentration is not None
        held = condition.name == conditions.GRAPPLED and not (tied or source.dead)
        return replace(condition, source=source.id, tied=tied, held=held, magical=tied)
    if (text := args.keyed("escape")) is not None:
        return replace(condition, escape_dc=values.number(text, "escape", 0, 100))
    if (text := args.keyed("level")) is not None:
        return replace(condition, level=values.number(text, "level", 1, 100))
    if effect := read_effect(args, condition.effect):
        return replace(condition, effect=effect)
    return None


@verb(
    "cond WHO NAME [ROUNDS] [until=start:WHO|end:WHO] [save=con:13] [by=WHO] [level=N] [escape=DC] [effects]",
    "Give a condition. Any text may be one, and words such as `ac=2` say what it does",
    GROUP,
    aliases=("c",),
)
def cond(args: Args) -> Plan:
    who, condition = args.creatures(spare=1), Condition(read_condition(args))
    add_level = not any(word.key == "level" for word in args.words)
    while args.peek():
        ended = read_ending(args, condition)
        if ended is None:
            raise args.stray()
        condition = ended
    if needs_a_source(condition.effect) and condition.source is None:
        raise Refusal("takes= counts the hits of one creature. Say whose, with by=WHO.", field="by")

    def plan(run: Run) -> None:
        if condition.name == conditions.GRAPPLED and condition.source and run[condition.source].dead:
            run.warn(f"{run[condition.source].name} is dead, and can hold nobody.", condition.source)
        for each in who:
            if conditions.is_immune(run, each, condition.name):
                run.warn(f"{run[each].name} is immune to being {condition.name}.", each)
            afflict.afflict(run, each, afflict.as_defined(run, each, condition), add_level)

    return plan


@verb("uncond WHO NAME", "End a condition", GROUP, aliases=("uc",))
def uncond(args: Args) -> Plan:
    who = args.creatures(spare=1)
    creatures = [args.state.creatures[each] for each in who]
    borne = list(dict.fromkeys(each.name for creature in creatures for each in creature.conditions))
    name = args.name(borne) or read_condition(args)
    if name not in borne:
        names = ", ".join(creature.name for creature in creatures)
        if any(name in creature.readout.conditions for creature in creatures):
            raise Refusal(f"{names} is {name} because of something else: end that, or heal it.")
        raise Refusal(f"{names} is not {name}.")

    def plan(run: Run) -> None:
        for each in who:
            conditions.remove(run, each, lambda condition: condition.name == name)

    return plan


@verb("spend WHO COUNTER [N]", "Use up some of a counter. A negative N gives it back", GROUP)
def spend(args: Args) -> Plan:
    who = args.creature(spare=1)
    counter = args.required_name(args.state.creatures[who].readout.counters, "counter")
    amount = args.maybe_number("The amount", -10_000, 10_000)

    def plan(run: Run) -> None:
        afflict.use_up(run, who, counter, 1 if amount is None else amount)
        run.announce(f"{run[who].name} has {counters.told_left(run, who, counter)}", who)

    return plan
