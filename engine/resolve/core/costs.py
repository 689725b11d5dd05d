"""What a trigger or a feature's action costs: whether it can be paid, and paying it."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.errors import Refusal
from engine.record.action import Limit, Trigger
from engine.record.binding import price_of
from engine.record.events import SpentSet
from engine.record.sheet import KnownSpell, Sheet
from engine.record.spell import Spell
from engine.resolve.core import counters, knowing, marks, pact_slots
from engine.resolve.core.profile import Profile
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Bill, Cue
from engine.text import slug

SLOT = "slot"
PACT_SLOT = "pact-slot"
SLOTS = frozenset({SLOT, PACT_SLOT})
SLOTTED = "slotted"
_CHEAPENED = "first-cost"
_OF_A_TURN = ("action", "bonus-action", "reaction")


def known_spell(sheet: Sheet, spell: Spell) -> KnownSpell | None:
    return next((each for each in sheet.spells if slug(each.name) == slug(spell.name)), None)


def as_payable(run: Run, caster: int, spell: Spell, level_named: bool) -> KnownSpell | None:
    """A free casting goes before a slot, unless a level is named. With no slots there is no other way."""
    sheet = run[caster].sheet
    known = known_spell(sheet, spell)
    if known is None or known.free not in counters.capacities(run.profile(caster)):
        return known
    spared = counters.left(run, caster, known.free) and not level_named
    return replace(known, limit=Limit(known.free)) if spared or not sheet.slots else known


def takes_slot(spell: Spell, known: KnownSpell | None) -> bool:
    return spell.level > 0 and not (known and (known.at_will or known.limit))


def counter_for(sheet: Sheet, spell: Spell, known: KnownSpell | None, level: int) -> str | None:
    """What a casting uses up. Slots are counted only for a creature that has been given some."""
    if known and known.limit:
        return known.limit.counter
    return f"slot-{level}" if sheet.slots and takes_slot(spell, known) else None


def is_a_slot(counter: str | None) -> bool:
    return counter is not None and counter.startswith("slot-")


def _slot_level(run: Run, cue: Cue, least: int, among: Iterable[int] = ()) -> int:
    """The one named, as in `smite=2`, or else the lowest that is left."""
    named = run.options.reactions.get(cue.name, "")
    if cue.scene.moment is None and run.options.amount:
        named = str(run.options.amount)
    if named.isdecimal():
        if not least <= int(named) <= 9:
            raise Refusal(f"{cue.title} takes a slot of level {least} to 9, and not {named}.")
        return int(named)
    lowest = None
    for level in sorted(among or run[cue.owner].sheet.slots):
        if level >= least:
            if counters.left(run, cue.owner, f"slot-{level}"):
                return level
            lowest = lowest or level
    return lowest or least


def priced(run: Run, cue: Cue, prices: tuple[str, ...]) -> dict[str, int]:
    """Each counter and how much of it. The level of a slot among them becomes the cue's `slot`."""
    found: dict[str, int] = {}
    for price in prices:
        amount, counter = price_of(price)
        if counter in SLOTS:
            among = pact_slots.of(run[cue.owner].sheet) if counter == PACT_SLOT else ()
            level = cue.values[SLOT] = _slot_level(run, cue, 1, among)
            if run[cue.owner].sheet.slots:
                found[f"slot-{level}"] = 1
        else:
            found[counter] = 1 if amount == "1" else max(0, knowing.number(run, cue, amount))
    return found


def _bill(run: Run, cue: Cue) -> Bill:
    """It is asked for to judge a trigger, and at once again to pay."""
    if cue.bill is not None and cue.bill.state is run.state:
        return cue.bill
    bill, spell = priced(run, cue, cue.trigger.cost), cue.source.held.spell
    if spell is not None:
        sheet = run[cue.owner].sheet
        known = as_payable(run, cue.owner, spell, run.options.reactions.get(cue.name, "").isdecimal())
        level = _slot_level(run, cue, spell.level) if takes_slot(spell, known) else spell.level
        cue.values[SLOT] = (known and known.level) or level
        counter = counter_for(sheet, spell, known, level)
        cue.values[SLOTTED] = takes_slot(spell, known)
        bill |= {spell.cost: 1} | ({counter: 1} if counter else {})
    first = _first_costs(run, cue, bill) if run.profile(cue.owner).affects("first-cost") else {}
    cue.bill = Bill(run.state, bill | first, bool(first))
    return cue.bill


def sure_costs(profile: Profile, trigger: Trigger) -> tuple[str, ...]:
    """The counters of which it takes one, however things stand."""
    prices = () if profile.affects("first-cost") else map(price_of, trigger.cost)
    return tuple(counter for amount, counter in prices if amount == "1" and counter not in SLOTS)


def _first_costs(run: Run, cue: Cue, counted: Iterable[str]) -> dict[str, int]:
    """What the first choice on its own turn costs instead."""
    who, profile = cue.owner, run.profile(cue.owner)
    if run.state.active != who or _CHEAPENED in run[who].turn.marks:
        return {}
    return {name: each.number for name in counted for each in profile.find("first-cost", {f"named:{name}"})}


def once_a_turn(run: Run, name: str) -> str:
    """The mark of a trigger that has been used on this turn."""
    return f"used:{name}:{run.state.round}:{run.state.active}"


def _once(run: Run, cue: Cue) -> str | None:
    """The mark that says it has been used. Marks last from one of its turns to the next, which is a round."""
    once = cue.trigger.once
    if once == "turn":
        return once_a_turn(run, cue.name)
    if once == "target":
        return f"{once_a_turn(run, cue.name)}:{cue.other}"
    return f"used:{cue.name}:" if once == "round" else None


def _spell_share(cue: Cue) -> str | None:
    """What is spent by a trigger that serves each spell once. It comes back with the trigger's counter."""
    spell = cue.scene.spell
    if cue.trigger.once != "each-spell" or spell is None or not cue.trigger.cost:
        return None
    return f"{price_of(cue.trigger.cost[0])[1]}{counters.SHARE}{slug(spell.name)}"


def lack(run: Run, cue: Cue) -> str:
    """Why it cannot be paid for, or nothing."""
    who, trigger = cue.owner, cue.trigger
    if not (trigger.cost or trigger.once or trigger.group or cue.source.held.spell):
        return ""
    costly = trigger.cost or cue.source.held.spell
    for counter, amount in _bill(run, cue).amounts.items() if costly else ():
        unable = counter in _OF_A_TURN and run.profile(who).incapacitated
        if unable or counters.left(run, who, counter) < amount:
            what = counters.counted(counter)
            return f"it has no {what}" if counter in _OF_A_TURN else f"it has not enough {what} left"
    pact = pact_slots.of(run[who].sheet) if PACT_SLOT in trigger.cost else ()
    if pact and cue.values[SLOT] not in pact:
        return f"it takes a pact slot, which is of level {max(pact)}"
    if trigger.group and (used := cue.scene.groups.count(trigger.group)):
        most = run.profile(who).number("group", 1, facts={f"named:{trigger.group}"})
        if used >= most:
            return f"only {'one' if most == 1 else most} {trigger.group} can be used at a time"
    return _why_not_again(run, cue) if trigger.once else ""


def _why_not_again(run: Run, cue: Cue) -> str:
    who = cue.owner
    if cue.trigger.once == "spell" and (run.once_a_spell is None or cue.key("") in run.once_a_spell):
        return "it is used once, as a spell is cast"
    if cue.trigger.once == "each-spell" and _spell_share(cue) in run[who].spent:
        return "it has been used on that spell already"
    if _once(run, cue) in run[who].turn.marks:
        return f"it has been used this {'round' if cue.trigger.once == 'round' else 'turn'}"
    return ""


def pay(run: Run, cue: Cue) -> list[str]:
    """Take what there is, since any lack has been warned of. Returns the counters that outlast a turn."""
    lasting = []
    if cue.trigger.cost or cue.source.held.spell:
        bill = _bill(run, cue)
        for counter, amount in bill.amounts.items():
            if counter not in _OF_A_TURN:
                lasting.append(counter)
            elif not run.in_combat:
                continue
            counters.spend(run, cue.owner, counter, min(amount, counters.left(run, cue.owner, counter)))
        if bill.cheapened:
            marks.mark(run, cue.owner, _CHEAPENED)
    if cue.trigger.once:
        _note_use(run, cue)
    return lasting


def _note_use(run: Run, cue: Cue) -> None:
    if cue.trigger.once == "spell" and run.once_a_spell is not None:
        run.once_a_spell.add(cue.key(""))
    if (share := _spell_share(cue)) and share not in run[cue.owner].spent:
        run.emit(SpentSet(cue.owner, run[cue.owner].spent | {share: 1}))
    if once := _once(run, cue):
        marks.mark(run, cue.owner, once)
