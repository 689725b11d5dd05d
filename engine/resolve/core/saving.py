"""One saving throw."""

from collections.abc import Set as AbstractSet

from engine.resolve.core import d20, sight, stats
from engine.resolve.core.options import Options
from engine.resolve.core.profile import NO_FACTS
from engine.resolve.core.prompts import Part
from engine.resolve.core.rolls import Roll, Test
from engine.resolve.core.run import Run
from engine.terms import Ability


def save_test(
    run: Run,
    who: int,
    ability: Ability | None,
    dc: int | None,
    options: Options,
    *,
    kind: str = "save",
    facts: AbstractSet[str] = NO_FACTS,
    source: int | None = None,
) -> Test:
    """A save as it stands. A death save has no ability."""
    creature, facts = run[who], {*facts, *options.facts, "save", kind, ability or kind}
    parts = stats.bonus_parts(run.rules, creature.sheet, ability, f"{ability}-save") if ability else []
    other = None if source is None else run.profile(source)
    parts += d20.effect_parts(run, who, run.profile(who).find("save", facts, other, source))
    if ability == "dex":
        cover, bonus = sight.cover(run, who, source if kind == "dodge" else None, options)
        parts += [Part(f"{cover} cover", value=bonus)] if bonus else []
    naturals = run.rules.naturals.saves
    what = f"{ability.title()} save" if ability and kind == "save" else kind.replace("-", " ")
    what += " save" if kind == "concentration" else ""
    return Test(
        who=who,
        kind=kind,
        what=what,
        title=f"{creature.name}'s {what}",
        parts=d20.with_options(parts, who, options),
        dc=dc,
        against="" if dc is None else f"DC {dc}",
        naturals=naturals == "always" or (naturals == "dialogue" and "dialogue" in facts),
        keep=options.keep,
        facts=facts,
        source=source,
        cause=kind if kind == "concentration" else "",
    )


def saving_throw(run: Run, test: Test, key: str) -> Roll:
    result = d20.roll(run, test, key)
    d20.tell(run, result)
    return result


def side_save(
    run: Run,
    who: int,
    ability: Ability,
    dc: int,
    why: str = "",
    kind: str = "save",
    facts: AbstractSet[str] = NO_FACTS,
) -> bool:
    """Whether a save that the command only set off succeeds. `why` is like `to stay mounted`."""
    test = save_test(run, who, ability, dc, run.options.aside(), kind=kind, facts=facts)
    test.title = f"{test.title} {why}".strip()
    return saving_throw(run, test, f"{kind}:{ability}:{who}").succeeded
