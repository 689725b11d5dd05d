"""An action that is being rolled, or has been: each target's result, and the `amend` that each change is."""

from collections.abc import Iterator, Sequence

from engine.play.inspection import Inspection
from engine.play.what_if import WhatIf
from engine.record.events import Event, HealthSet, Offered, Rolled
from engine.resolve.core.options import SHARES
from engine.resolve.core.run import Stake
from engine.resolve.core.sight import NO_COVER
from engine.text import quote
from screens.resolution import switches
from screens.resolution.menu_item import choice
from screens.widgets.fields import Field
from screens.widgets.vitals import words

_RESULT = "result:"
_ADD = "add:"
SCOPE = "scope"
REROLL = "reroll"


def targets_of(stakes: Sequence[Stake], events: Sequence[Event]) -> list[int]:
    struck = [
        stake.target if stake.kind == "attack" else stake.who
        for stake in stakes
        if stake.kind in ("attack", "save")
    ]
    struck += [event.who for event in events if isinstance(event, HealthSet) and event.cause != "other"]
    return [who for who in dict.fromkeys(struck) if who is not None]


def fields(seen: Inspection, scope: str) -> tuple[list[Field], list[Field]]:
    """The changes that would matter, and the rest.

    `scope` is the name of the one target that cover and advantage are for, or empty for all.
    """
    judged = list(_judged(seen, scope))
    return [each for each, shown in judged if shown], [each for each, shown in judged if not shown]


def _judged(seen: Inspection, scope: str) -> Iterator[tuple[Field, bool]]:
    state, rules, options, stakes, events = seen.state, seen.rules, seen.options, seen.stakes, seen.events
    targets = [who for who in targets_of(stakes, events) if who in state.creatures]
    what_if = WhatIf(state, seen.referee, seen.command, seen.actor)
    for who in targets:
        result = choice(f"{_RESULT}{who}", state.creatures[who].name, SHARES, "as rolled")
        result.value = options.shares.get(who, "")
        yield result, True
    yield from _features(seen, targets, what_if)
    kind = stakes[0].kind if stakes else ""
    if kind == "save" and targets[1:]:
        whom = choice(SCOPE, "Change for", (state.creatures[who].name for who in targets), "everyone")
        whom.value = scope
        yield whom, True
    if kind in ("attack", "save"):
        who_only = next((who for who in targets if state.creatures[who].name == scope), None)
        cover = choice("cover", "Cover", [*rules.cover, NO_COVER], "usual")
        cover.value = options.cover.get(who_only) or options.cover.get(None, "")
        yield cover, bool(cover.value) or switches.cover_matters(what_if, cover.choices[1])
    if stakes:
        yield Field(f"{_ADD}adv", "Add advantage", "button"), True
        yield Field(f"{_ADD}dis", "Add disadvantage", "button"), True
    alike = [stake for stake in stakes if stake.kind == kind]
    for modifier in switches.modifier_fields(alike, the_gms_too=True):
        yield modifier, switches.is_situational(modifier, alike)
    unsaid = [name for name in rules.circumstances if name not in options.facts] if targets or stakes else []
    facts = switches.circumstances_that_matter(what_if, unsaid, stakes)
    yield from ((Field(_ADD + name, f"Add: {words(name)}", "button"), name in facts) for name in unsaid)
    if any(isinstance(each, Rolled) for each in events) and stakes:
        yield Field(REROLL, "Reroll the d20", "button"), True


def _features(seen: Inspection, targets: list[int], what_if: WhatIf) -> Iterator[tuple[Field, bool]]:
    """Those that were passed up, or that would have changed the result, and then any other of theirs."""
    state, referee, events = seen.state, seen.referee, seen.events
    offered = {(each.reaction, each.who): each.taken for each in events if isinstance(each, Offered)}
    involved = [*([] if seen.actor is None else [seen.actor]), *targets]
    is_an_attack = any(each.kind == "attack" for each in seen.stakes)
    lendable = switches.lent_reactions(state, referee, targets) if seen.stakes else ()
    lent = [each for each in lendable if is_an_attack or what_if.allows(each.words(), for_the_result=True)]
    found = {(e.name, e.owner.id): e for e in (*switches.features(state, referee, involved), *lent)}
    for name, who in offered:
        if who in state.creatures:
            found.setdefault((name, who), switches.Nameable(name, state.creatures[who], {}))
    for key, each in found.items():
        if offered.get(key) or seen.options.names(*key):
            continue
        # A stat block says what it has. So does a class, but for a caster's spells.
        sheet = each.owner.sheet
        may_have_more = sheet.player and bool(sheet.slots or not sheet.classes)
        could_have = may_have_more or each.name in each.owner.readout.choices or each.ways
        # The actor's own may only have a cost to pay, as on a hit whose damage was called whole.
        for_the_result = each.owner.id != seen.actor
        matters = key in offered or bool(could_have and what_if.allows(each.words(), for_the_result))
        for way in each.ways if len(each.ways) > 1 else [""]:
            label, note = f"Use {each.title}", way or each.note(found.values(), involved)
            yield Field(_ADD + each.words(way), label, "button", note=note), matters


def amendment(field: Field, scope: str) -> str:
    """The options that make the change just made to `field`."""
    if field.key.startswith(_RESULT):
        return f"{field.value or 'rolled'}={quote(field.label)}"
    if field.key.startswith(switches.MODIFIER):
        return f"{'apply' if field.value else 'ignore'}={quote(field.key.removeprefix(switches.MODIFIER))}"
    if field.key == "cover":
        return f"cover={quote(scope) + ':' if scope else ''}{field.value or 'none'}"
    name = field.key.removeprefix(_ADD)
    return f"{name}={quote(scope)}" if scope and name in ("adv", "dis") else name
