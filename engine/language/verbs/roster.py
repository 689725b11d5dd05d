"""Who is in the fight, and under which rules."""

from engine.catalog import Catalog
from engine.errors import nearest
from engine.language import matching
from engine.language.args import CURSOR, Args
from engine.language.keys import KEYS, SWITCHES, read_edit
from engine.language.monster_names import monsters_meant, without_lair
from engine.language.table import Plan, verb
from engine.language.words import GIVING_UP
from engine.limits import MAX_CREATURES
from engine.record.creature import EVERY_REACTION
from engine.record.sheet import Sheet
from engine.resolve.core.options import reaction_title
from engine.resolve.core.run import Run
from engine.resolve.fight import editing, initiative, lairs, roster, rulebook, summons
from engine.resolve.fight.editing import Edit
from engine.rules.loader import bundled_names
from engine.text import one_line

GROUP = "Roster"
_FLAGS = (*SWITCHES, "group", "blank")
_HABITS = {
    "ask": "ask about {}",
    "always": "always use {}",
    "never": "never offer {}",
    "big": "offer {} only when much is at stake",
}


def _read_name(args: Args) -> str:
    """Every word up to the first key."""
    words: list[str] = []
    while (word := args.peek()) and not word.key and not (words and word.plain in _FLAGS):
        if word.text == CURSOR and words:
            break
        words.append(args.take("The name").text)
    if not words:
        raise args.missing("The name")
    return one_line(" ".join(words))


def _add(
    run: Run, sheet: Sheet, count: int | None, edit: Edit, grouped: bool, label: str | None = None
) -> list[int]:
    members = [
        roster.join(
            run,
            editing.edited(run, roster.fresh(sheet, label), edit, joining=True),
            numbered=count is not None,
        )
        for _ in range(count or 1)
    ]
    names = run[members[0]].name + (f" to {run[members[-1]].name} join" if members[1:] else " joins")
    arrives = run[members[0]].label.arrives
    run.announce(f"{names} the fight" + (f" in round {arrives}" if arrives else ""), *members)
    if edit.summoner is not None:
        for who in members:
            summons.adopt(run, who, edit.summoner)
    roster.enter_order(run, members, edit.initiative[0] if edit.initiative else None, grouped)
    return members


def _in_its_lair(name: str, catalog: Catalog) -> str | None:
    """The monster of `adult red dragon in lair`. Only a whole name counts, so `dragon lair` is a blank."""
    lord = without_lair(name)
    monster = matching.exact(lord, catalog.monster_names()) if lord else None
    return monster if monster and catalog.monster(monster).has_a_lair else None


@verb("pc NAME [key=value...]", "Add a player character. A name is enough", GROUP)
def pc(args: Args) -> Plan:
    args.turn_to(None)
    sheet, edit = Sheet(_read_name(args), player=True), read_edit(args)

    def plan(run: Run) -> None:
        _add(run, sheet, None, edit, grouped=False)

    return plan


@verb(
    "add [N] NAME [blank] [group] [key=value...]",
    "Add foes from the bestiary, or blank ones by any other name",
    GROUP,
)
def add(args: Args) -> Plan:
    named_later = any(not word.key for word in args.words[args.at + 1 :][:1] if word.plain not in _FLAGS)
    count = args.maybe_number("The number of creatures", 1, MAX_CREATURES) if named_later else None
    args.turn_to(None)
    names = args.catalog.monster_names()
    args.expect(names, span=6)
    name, flags = _read_name(args), set[str]()

    def read_flag() -> bool:
        flag = args.flag("blank", "group")
        flags.add(flag or "")
        return flag is not None

    edit = read_edit(args, read_flag)
    blank, grouped = "blank" in flags, "group" in flags
    lord = None if blank or count else _in_its_lair(name, args.catalog)
    name = lord or name
    matches, label = ([], name) if blank else monsters_meant(name, args.catalog, count is not None)
    sheet = args.catalog.monster(matches[0]) if len(matches) == 1 else Sheet(name)

    def plan(run: Run) -> None:
        members = _add(run, sheet, count, edit, grouped, label)
        if lord:
            lairs.enter(run, members[0])
        if len(matches) != 1 and not (blank or edit.hp or edit.sheet):
            close = matches[0] if matches else nearest(name, names)
            why = "could be several monsters" if matches else "is not in the bestiary"
            run.remind(f"{name} {why}, so it is blank." + (f" Did you mean {close}?" if close else ""))

    return plan


def _habits_told(edit: Edit) -> str:
    """For an edit of habits alone, which one key at an offer makes with no line typed."""
    habits = edit.label.get("habits")
    if not habits or edit != Edit(label={"habits": habits}, typed=edit.typed):
        return ""
    usual = habits.get(EVERY_REACTION)
    return ", ".join(
        _HABITS[habit].format("its choices and reactions" if name == EVERY_REACTION else reaction_title(name))
        for name, habit in habits.items()
        if name == EVERY_REACTION or habit != usual
    )


@verb("set WHO key=value...", "Correct anything. It sets off no rules", GROUP, "correction")
def set_keys(args: Args) -> Plan:
    who = args.creatures(the_dead_too=True)
    first = args.peek()
    if first is None:
        args.expect(f"{key}=" for key in KEYS)
        raise args.missing("A key=value")
    args.turn_to(args.state.creatures[who[0]].sheet.edition)
    edit = read_edit(args)

    told = _habits_told(edit) or args.line[first.start :]

    def plan(run: Run) -> None:
        run.announce(f"Set {', '.join(run[each].name for each in who)}: {told}", *who)
        for each in who:
            editing.correct(run, each, edit)
        if edit.initiative and edit.initiative[-1] is not None:
            initiative.group_the_alike(run, who)

    return plan


@verb("remove WHO", "Take creatures out of the fight", GROUP, "correction")
def remove(args: Args) -> Plan:
    who = args.creatures(the_dead_too=True)
    return lambda run: roster.remove(run, who)


@verb(
    "flee WHO [xp]",
    "Get away, and so leave the fight. `WHO flees` will do. With `xp` it counts as defeated",
    GROUP,
    "action",
    yields=True,
)
def flee(args: Args) -> Plan:
    who, counts = _who_gives_up(args), bool(args.flag("xp"))
    leavers = [args.state.creatures[each] for each in who]

    def plan(run: Run) -> None:
        if not counts and any(each.earns_xp and not each.defeated for each in leavers):
            run.remind("No XP is counted for those who flee. To count it: amend xp", offer="amend xp")
        roster.remove(run, who, "flees", overcome=counts)

    return plan


@verb(
    "surrender WHO",
    "Give up, and so leave the fight as defeated. `WHO surrenders` will do",
    GROUP,
    yields=True,
)
def surrender(args: Args) -> Plan:
    who = _who_gives_up(args)
    return lambda run: roster.remove(run, who, "surrenders", overcome=True)


def _who_gives_up(args: Args) -> list[int]:
    """The word may stand before the names or after them."""
    args.flag(*GIVING_UP)
    who = [args.named_actor] if args.named_actor and not args.peek() else args.creatures()
    args.flag(*GIVING_UP)
    return who


@verb("rules NAME|FILE", "Play on under other rules. What has happened stays as it was", GROUP, "correction")
def rules(args: Args) -> Plan:
    args.expect(bundled_names())
    name = args.rest()
    if not name:
        raise args.missing("The ruleset")
    ruleset = args.catalog.ruleset(name)
    return lambda run: rulebook.change_rules(run, ruleset)


@verb("note TEXT", "Write in the log, for your eyes only", GROUP, "correction")
def note(args: Args) -> Plan:
    text = args.rest()
    if not text:
        raise args.missing("The text")
    return lambda run: run.say(text, tone="note")
