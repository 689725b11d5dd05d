"""Damage, healing and falls."""

from engine.dice import parse_dice
from engine.errors import Refusal
from engine.language.args import Args
from engine.language.table import Plan, verb
from engine.language.words import KILLING
from engine.record.action import Damage
from engine.resolve.core.options import SHARES
from engine.resolve.core.run import Run
from engine.resolve.effects import damage, dying, falling, healing, untyped

GROUP = "Damage and healing"


def _amount(args: Args) -> str:
    dice = args.dice()
    if dice is None:
        raise args.missing("The amount") if args.peek() is None else args.stray()
    if dice.startswith("-"):
        raise Refusal("The amount cannot be negative.")
    return dice


def _source(args: Args, who: list[int]) -> int | None:
    """Who is given the credit: the creature named, or else whoever's turn it is unless it is on the list."""
    if args.named_actor is not None:
        return args.named_actor
    return None if args.state.active in who else args.state.active


@verb(
    "damage WHO N [TYPE] [N TYPE...] [half]",
    "Deal damage. The word itself may be left out: `g1 7`, or `g1 +7` to heal",
    GROUP,
    "action",
)
def deal(args: Args) -> Plan:
    who = args.creatures(spare=1)
    word = args.peek()
    if word is not None and word.text.startswith("+"):
        args.flag("+")
        return _healing(args, who)
    parts: list[Damage] = []
    while not parts or args.more():
        if parts and read_late_words(args, who, parts):
            continue
        part = args.damage()
        if part is None:
            raise args.missing("The amount") if args.peek() is None else args.stray(args.rules.damage.types)
        # "g1 -7" is how many would write seven damage.
        parts.append(Damage(part.dice.removeprefix("-"), part.type))
    source = _source(args, who)
    args.options.aim_at(who)

    def plan(run: Run) -> None:
        harm = damage.roll_harm(run, "typed", parts, "Damage", None)
        for each in who:
            damage.hurt(run, each, harm, source, run.options.facts, run.options.shares.get(each, "full"))
            untyped.remind_of_defences(run, each, harm, run.options.facts)

    return plan


def read_late_words(args: Args, who: list[int], parts: list[Damage]) -> bool:
    """A share such as `half`, or the type of what has none yet, which `amend` may add after any option."""
    if share := args.flag(*SHARES):
        args.options.shares.update({each: name for each in who for name in SHARES if name == share})
    elif any(not part.type for part in parts) and (kind := args.flag(*args.rules.damage.types)):
        parts[:] = [Damage(part.dice, part.type or kind) for part in parts]
    else:
        return False
    return True


@verb("heal WHO N", "Restore HP, by a number or by dice", GROUP, "action")
def heal(args: Args) -> Plan:
    return _healing(args, args.creatures(spare=1))


def _healing(args: Args, who: list[int]) -> Plan:
    dice, source = parse_dice(_amount(args)), _source(args, who)
    args.more()

    def plan(run: Run) -> None:
        for each, (amount, working) in healing.roll_healing(
            run, "healing", dice, "Healing", None, who
        ).items():
            healing.heal(run, each, amount, source, working, run.options.shares.get(each, "full"))

    return plan


@verb("temp WHO N", "Give temporary HP", GROUP)
def temp(args: Args) -> Plan:
    who, dice = args.creatures(spare=1), parse_dice(_amount(args))

    def plan(run: Run) -> None:
        amount, working = run.roll("temp", dice, "Temporary HP", None)
        for each in who:
            healing.give_temp_hp(run, each, amount, working)

    return plan


@verb(
    "down WHO [dead]",
    "Drop to 0 HP, so a foe dies and a character is dying. `dead`, `kill WHO` or `WHO dies` kills anyone",
    GROUP,
    yields=True,
)
def down(args: Args) -> Plan:
    outright = _kills(args)
    who = args.creatures()
    outright |= _kills(args)

    def plan(run: Run) -> None:
        for each in who:
            dying.fell(run, each, outright)

    return plan


def _kills(args: Args) -> bool:
    word = args.peek()
    kills = word is not None and not word.quoted and word.plain in KILLING
    args.at += kills
    return kills


@verb("stabilise WHO", "Stop a dying creature's death saves", GROUP, aliases=("stabilize",))
def stabilise(args: Args) -> Plan:
    who = args.creature()
    if args.state.creatures[who].health.status != "down":
        raise Refusal(f"{args.state.creatures[who].name} is not dying.")
    return lambda run: dying.stabilise(run, who)


@verb("fall WHO N", "Fall a distance", GROUP, "action")
def fall(args: Args) -> Plan:
    who, feet = args.creatures(spare=1), args.feet("The distance")
    args.more()

    def plan(run: Run) -> None:
        for each in who:
            falling.fall(run, each, feet)

    return plan
