"""Calculators. They answer a question and leave nothing in the history."""

from engine.dice import is_dice, parse_dice
from engine.errors import Refusal
from engine.language.args import Args
from engine.language.parse import parse, verb_of
from engine.language.table import Plan, verb
from engine.language.verbs.rolls import read_skill
from engine.resolve.core import checks, odds
from engine.resolve.core.run import Run
from engine.resolve.core.scores import tell_of_guess, unknown_in
from engine.resolve.placing import movement
from engine.text import quote

GROUP = "Calculators"


@verb(
    "odds COMMAND|DICE",
    "Exact chances for an attack, a check or a save, or the spread of some dice",
    GROUP,
    "query",
)
def chances(args: Args) -> Plan:
    word = args.peek()
    if word is None:
        raise args.missing("A command or dice")
    if is_dice(args.line[word.start :]):
        dice = parse_dice(args.rest())
        return lambda run: odds.tell_spread(run, dice)
    if sum(each.plain == "odds" for each in args.words) > 1:
        raise Refusal("Odds have no odds. Give an attack, a check, a save or some dice.")
    if len(args.words) == 2 and verb_of(word.text) is None:
        raise Refusal(f"Odds of what? Give a whole command or dice, such as: odds attack {quote(word.text)}")
    _, plan = parse(args)
    return lambda run: odds.tell_odds(run, plan)


@verb("jump WHO long|high [standing]", "How far a creature can jump", GROUP, "query")
def jump(args: Args) -> Plan:
    who, high = args.creature(), args.required_name(("long", "high"), "jump") == "high"
    standing = args.name(("standing", "running")) == "standing"

    def plan(run: Run) -> None:
        run.value = movement.jump(run, who, high, standing)

    return plan


@verb("passive WHO SKILL [adv|dis]", "A passive score", GROUP, "query")
def passive(args: Args) -> Plan:
    who = args.creatures()
    what = read_skill(args, who[0]) if args.more() else "perception"
    args.more()

    def plan(run: Run) -> None:
        scores = {each: checks.passive(run, each, what, run.options) for each in who}
        run.value = max(scores.values())
        told = ", ".join(f"{run[each].name} {score}" for each, score in scores.items())
        run.say(f"Passive {what.replace('-', ' ').title()}: {told}", *who)
        for each in who:
            for ability in unknown_in(run, checks.check_test(run, each, what, None, run.options)):
                tell_of_guess(run, each, ability, "That")

    return plan
