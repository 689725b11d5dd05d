"""Ability checks: alone, as a group, passive, opposed, and on luck."""

from collections.abc import Sequence
from collections.abc import Set as AbstractSet
from functools import partial

from msgspec.structs import replace

from engine.distribution import check_size
from engine.resolve.core import d20, sight, stats, triggers
from engine.resolve.core.options import Options
from engine.resolve.core.profile import NO_FACTS
from engine.resolve.core.prompts import Part
from engine.resolve.core.rolls import Roll, Test
from engine.resolve.core.run import Odds, Run
from engine.resolve.core.scene import Scene
from engine.resolve.core.second_chances import SecondChances
from engine.rules.schema import Rules

_TIES = {"nothing": 0, "actor": 1, "other": -1}


def check_test(
    run: Run,
    who: int,
    what: str,
    dc: int | None,
    options: Options,
    *,
    kind: str = "check",
    other: int | None = None,
    facts: AbstractSet[str] = NO_FACTS,
    tool: str | None = None,
) -> Test:
    """A check of a skill, a tool or an ability. With `tool`, that proficiency counts if it is the better."""
    creature, profile, ability = run[who], run.profile(who), stats.ability_of(run.rules, what)
    facts = {
        *facts,
        *options.facts,
        *sight.lost_sources(run, who),
        "check",
        what,
        tool or what,
        ability,
    }
    facts.update(["skill"] if what in run.rules.skills else ())
    view = sight.view(run, who, who if other is None else other, options.distance, past_stealth=True)
    facts.update([view.light, "sees"] if view.sees else [view.light])
    trainings = [stats.bonus_parts(run.rules, creature.sheet, ability, each) for each in (what, tool or what)]
    parts = max(trainings, key=lambda found: sum(part.value for part in found))
    facts.update(stats.training(run.rules, creature.sheet, (what, tool or what)))
    opposed = None
    if other is not None:
        feet = sight.apart(run, who, other)
        profile, opposed = sight.as_sensing(profile, feet), sight.as_sensing(run.profile(other), feet)
    parts += d20.effect_parts(run, who, profile.find("check", facts, opposed, other))
    if opposed is not None:
        parts += d20.effect_parts(run, who, opposed.find("checked", facts, profile, who), "target ")
    name = what.replace("-", " ").title()
    test = Test(
        who=who,
        kind=kind,
        what=name,
        title=f"{creature.name}'s {name} check",
        parts=d20.with_options(parts, who, options),
        dc=dc,
        against="" if dc is None else f"DC {dc}",
        target=other,
        naturals=run.rules.naturals.checks,
        keep=options.keep,
        facts=facts,
    )
    if options.unhurried:
        test.floor = max(test.floor or 0, passive_score(run, test))
        if not run.rules.checks.unhurried:
            run.warn("These rules have no unhurried checks.")
    return test


def passive_score(run: Run, test: Test) -> int:
    edge = d20.edge(run.rules.advantage.mode, test)
    return (
        run.rules.checks.passive_base
        + test.flat
        + run.rules.checks.passive_advantage * ((edge > 0) - (edge < 0))
    )


def passive(run: Run, who: int, what: str, options: Options) -> int:
    return passive_score(run, check_test(run, who, what, None, options))


def make_check(run: Run, test: Test, key: str = "") -> Roll:
    result = d20.roll(run, test, key or f"check:{test.who}")
    d20.tell(run, result, tone="action")
    _made(run, result)
    return result


def _made(run: Run, result: Roll) -> None:
    if "check" in run.heard:
        test = result.test
        triggers.fire(run, Scene("check", test.who, test.target, test.facts, result.key, roll=result))


def check(
    run: Run,
    checkers: Sequence[int],
    what: str,
    dc: int | None,
    options: Options,
    other: int | None = None,
    tool: str | None = None,
) -> None:
    """Each of `checkers` makes the check. As a group, they succeed if at least half of them do."""
    results = [
        make_check(run, check_test(run, who, what, dc, options, other=other, tool=tool)) for who in checkers
    ]
    if options.group and dc is not None:
        passed = sum(result.succeeded for result in results)
        run.value = int(passed * 2 >= len(results))
        run.say(f"The group {'succeeds' if run.value else 'fails'}: {passed} of {len(results)}", *checkers)


def best_of(run: Run, who: int, allowed: Sequence[str]) -> str:
    """The skill or ability with the highest bonus."""
    rules, sheet = run.rules, run[who].sheet
    return max(
        allowed,
        key=lambda what: sum(
            p.value for p in stats.bonus_parts(rules, sheet, stats.ability_of(rules, what), what)
        ),
    )


def contest(
    run: Run,
    actor: int,
    actor_uses: str,
    other: int,
    other_uses: str,
    options: Options,
    facts: AbstractSet[str] = NO_FACTS,
) -> int:
    """1 if the actor wins, -1 if it loses, and 0 for a tie, which changes nothing."""
    test = check_test(run, actor, actor_uses, None, options, kind="contest", other=other, facts=facts)
    answer = check_test(run, other, other_uses, None, options.aside(), kind="contest", other=actor)
    if run.stakes is not None:
        then = [d20.second_chances(run, each) for each in (test, answer)]
        for winner, each in ((1, test), (-1, answer)):
            odds = partial(_contest_odds, run.rules, test, answer, then, winner)
            run.stakes.append(replace(d20.stake(run, each), odds=odds))
    ours = d20.roll(run, test, f"contest:{actor}")
    if ours.total is None:
        run.say(f"{test.title}: {ours}", actor, other)
        _made(run, ours)
        return 1 if ours.succeeded else -1
    theirs = d20.roll(run, answer, f"contest:{other}")
    margin = _winner(run.rules, ours, theirs)
    for result, won, rival in ((ours, margin > 0, theirs), (theirs, margin < 0, ours)):
        d20.decide(run, result, won, to_meet(run, rival.total, result is ours), against="")
        run.say(f"{result.test.title}: {result.working or result.outcome}", result.test.who)
        _made(run, result)
    run.say(
        f"{run[actor if margin > 0 else other].name} wins" if margin else "A tie: nothing changes",
        actor,
        other,
    )
    return margin


def _contest_odds(
    rules: Rules, actor: Test, other: Test, then: list[SecondChances | None], winner: int
) -> Odds:
    """The chance that `contest` comes out as `winner`."""
    if actor.named("fail"):
        return Odds(float(winner == -1))
    ours, theirs = (
        [
            (Roll(test, "", "", natural, max(total, test.floor or total), outcome), p)
            for natural, total, outcome, p in d20.endings(rules.advantage.mode, test, its)
        ]
        for test, its in zip((actor, other), then, strict=True)
    )
    if other.named("fail"):
        theirs = [(Roll(other, "", outcome="failure"), 1.0)]
    check_size(len(ours) * len(theirs) * 20)
    return Odds(min(1.0, sum(p * q for a, p in ours for b, q in theirs if _winner(rules, a, b) == winner)))


def to_meet(run: Run, rival_total: int | None, as_actor: bool = True) -> int | None:
    """The lowest total that wins a contest."""
    wins_ties = run.rules.checks.contest_ties == ("actor" if as_actor else "other")
    return None if rival_total is None else rival_total + (not wins_ties)


def _winner(rules: Rules, ours: Roll, theirs: Roll) -> int:
    """Compares the totals, unless a natural or a stated outcome has decided. One that failed never wins."""
    if ours.outcome == theirs.outcome == "failure":
        return 0
    if theirs.total is None:
        return -1 if theirs.succeeded else 1
    a, b = (({"success": 1, "failure": -1}.get(r.outcome or "", 0), r.total or 0) for r in (ours, theirs))
    return (a > b) - (a < b) or _TIES[rules.checks.contest_ties]


def luck_check(run: Run, who: int, dc: int | None, options: Options) -> None:
    """Luck is added. Whatever modifies a check counts too, unless luck checks are `plain`."""
    creature = run[who]
    if not run.rules.luck.enabled:
        run.warn("These rules have no luck checks.", who)
    parts = [Part("luck", value=creature.sheet.luck)]
    if not run.rules.luck.plain:
        parts += d20.effect_parts(run, who, run.profile(who).find("check", options.facts))
    elif options.bonuses:
        run.warn("Nothing but luck is added to a luck check, unless something says so.", who)
    title, against = f"{creature.name}'s luck check", "" if dc is None else f"DC {dc}"
    parts = d20.with_options(parts, who, options)
    test = Test(who, "luck", "luck", title, parts, dc, against, keep=options.keep)
    run.announce(f"{test.title}: {d20.roll(run, test, f'luck:{who}')}", who)
