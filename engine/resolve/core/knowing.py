"""What a cue can know: whether a `when` holds, and what the names in a formula come to."""

from collections.abc import Callable
from collections.abc import Set as AbstractSet
from functools import lru_cache, partial

from msgspec import Struct

from engine.dice import Dice
from engine.formula import worked_out
from engine.record.creature import Creature
from engine.record.picks import CHOSE
from engine.resolve.core import counters, durations, marks, position, scores, sight, stats, surroundings
from engine.resolve.core.profile import Profile
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue
from engine.rules.facts import Clause, clauses
from engine.terms import SIZES, SQUARE_FEET

DECLARED = "declared"

Question = Callable[[Run, Cue], bool]


class Unknown(Exception):
    """A number that nobody has given. Its text is like `Ana's HP`."""


def _adjacent(run: Run, cue: Cue, other: int) -> bool:
    if "attack" in cue.scene.facts and {cue.owner, other} == {cue.scene.who, cue.scene.other}:
        return "adjacent" in cue.scene.facts
    feet = position.distance(run.state, run[cue.owner], run[other])
    return feet is not None and feet <= SQUARE_FEET


def _sources(run: Run, cue: Cue) -> list[int]:
    return [each.source for each in cue.conditions if each.source and each.source in run.state.creatures]


def _is_immune(run: Run, who: int, what: str) -> bool:
    """To a condition or a type of damage, whatever its source."""
    profile = run.profile(who)
    defences = (each.type for each in profile.sheet.immune if not (each.unless or each.note))
    effects = profile.find("damaged" if what in run.rules.damage.types else "condition", {what})
    stated = what in (*profile.sheet.condition_immune, *defences)
    return stated or any(each.modifier.effect == "immune" for each in effects)


# These are from the side of the feature's owner, whoever's moment it is.
_BETWEEN_THE_TWO: dict[str, Callable[[Run, Cue, int], bool]] = {
    "sees": lambda run, cue, other: sight.sees(run, cue.owner, other),
    "seen": lambda run, cue, other: sight.sees(run, other, cue.owner),
    "adjacent": _adjacent,
    "oneself": lambda run, cue, other: other == cue.owner,
    "mapped": lambda run, cue, other: None not in (run[cue.owner].position, run[other].position),
    "source": lambda run, cue, other: any(each.source == other for each in cue.conditions),
    "ally": lambda run, cue, other: run[other].label.side == run[cue.owner].label.side,
    "source-side": lambda run, cue, other: any(
        run[each].label.side == run[other].label.side for each in _sources(run, cue)
    ),
    "rider": lambda run, cue, other: run[other].mount == cue.owner,
    "another": lambda run, cue, other: other != cue.owner,
    "yet-to-act": lambda run, cue, other: other not in run.state.acted,
    "source-far": lambda run, cue, other: (
        "attack" in cue.scene.facts
        and any(position.is_far(run.state, each, other) for each in cue.conditions)
    ),
    "enemy": lambda run, cue, other: run[other].opposes(run[cue.owner]),
}
_OF_THE_OWNER: dict[str, Question] = {
    "own-turn": lambda run, cue: run.state.active == cue.owner,
    "shadowed": lambda run, cue: (
        surroundings.light_on(run, run[cue.owner]) != "bright" or run.profile(cue.owner).affects("darkened")
    ),
    "in-combat": lambda run, cue: run.in_combat,
    "concentrating": lambda run, cue: run[cue.owner].concentration is not None,
    "source-out-of-sight": lambda run, cue: any(
        not sight.sees(run, cue.owner, e) for e in _sources(run, cue)
    ),
    "first-round": lambda run, cue: run.in_combat and run.state.round == 1,
    "holds-nobody": lambda run, cue: (
        not any(
            each.source == cue.owner and (each.held or (each.effect and each.effect.carrier == "bearer"))
            for creature in run.state.fighters
            for each in creature.conditions
        )
    ),
    DECLARED: lambda run, cue: run.options.names(cue.name, cue.owner),
    "sees-third": lambda run, cue: (
        cue.scene.other is not None and sight.sees(run, cue.owner, cue.scene.other)
    ),
    "involved": lambda run, cue: cue.scene.other == cue.owner,
    "suspended": lambda run, cue: marks.why_suspended(run, cue.owner, cue.name) is not None,
    "expiring": lambda run, cue: any(
        durations.is_due(each.expiry, run.state.round, run.state.active, "end") for each in cue.conditions
    ),
}


def _has_from(run: Run, bearer: int | None, name: str, source: int | None) -> bool:
    if bearer is None or source is None:
        return False
    return any((each.name, each.source) == (name, source) for each in run[bearer].conditions)


def _did(name: str, run: Run, cue: Cue) -> bool:
    return cue.other is not None and marks.noted_of(name, cue.other) in run[cue.owner].turn.marks


def _was_used(run: Run, cue: Cue, name: str) -> bool:
    """At this moment, or earlier in the attack that it has modified."""
    return name in cue.scene.fired or any(each.name == name for each in run.lent.get(cue.owner, ()))


def _is_stated(run: Run, cue: Cue, fact: str) -> bool:
    # What is so of the effect that gave a condition is not so of the moment at which it fires.
    of_the_origin = fact in cue.origin.facts and (cue.scene.moment is None or fact.startswith(CHOSE))
    return of_the_origin or fact in cue.scene.facts or fact in run.options.facts


def _went(run: Run, cue: Cue, fact: str) -> bool:
    roll = cue.scene.roll
    if roll is None:
        return _is_stated(run, cue, fact)
    return roll.outcome is not None and roll.succeeded == (fact == "success")


# Each is given what follows its prefix.
_PREFIXED: dict[str, Callable[[str, Run, Cue], bool]] = {
    "spent:": lambda name, run, cue: run[cue.owner].spent.get(name, 0) > 0,
    "used:": lambda name, run, cue: _was_used(run, cue, name) or _is_stated(run, cue, f"used:{name}"),
    "did:": _did,
    "gave:": lambda name, run, cue: _has_from(run, cue.other, name, cue.owner),
    "got:": lambda name, run, cue: _has_from(run, cue.owner, name, cue.other),
    "immune:": lambda name, run, cue: _is_immune(run, cue.target or cue.owner, name),
    "out-of:": lambda name, run, cue: not counters.left(run, cue.owner, name),
    CHOSE: lambda name, run, cue: _is_stated(run, cue, CHOSE + name),
}


def _question(fact: str) -> Question | None:
    """How a fact is worked out. With none, it is so only if it is stated."""
    if between := _BETWEEN_THE_TWO.get(fact):
        return lambda run, cue: cue.other is not None and between(run, cue, cue.other)
    if fact in ("success", "failure"):
        return partial(_went, fact=fact)
    for prefix, question in _PREFIXED.items():
        if fact.startswith(prefix):
            return partial(question, fact.removeprefix(prefix))
    return _OF_THE_OWNER.get(fact)


class _Reading(Struct, frozen=True):
    """A clause, with its alternatives sorted by where the answer lies.

    Facts that are `stated` come with the moment or the line, `noted` ones are among the owner's marks, and
    `tags` are in its profile, as `theirs` are in the other's. All the rest are `questions`.
    """

    clause: Clause
    wanted: bool
    stated: frozenset[str]
    noted: frozenset[str]
    tags: frozenset[str]
    theirs: frozenset[str]
    questions: tuple[Question, ...]


@lru_cache(maxsize=4096)
def _readings(when: tuple[str, ...]) -> tuple[_Reading, ...]:
    return tuple(map(_reading, clauses(when)))


def _reading(clause: Clause) -> _Reading:
    noted = frozenset(fact for fact in clause.facts if fact.startswith(marks.NOTED))
    asked = {fact: question for fact in sorted(clause.facts) if (question := _question(fact))}
    questions, ours, theirs = list(asked.values()), clause.own & sight.SENSES, clause.other & sight.SENSES
    if clause.certain:
        questions.append(lambda run, cue: True)
    if ours:
        questions.append(lambda run, cue: _senses(run, cue.owner, cue.other, ours))
    if theirs:
        questions.append(
            lambda run, cue: cue.other is not None and _senses(run, cue.other, cue.owner, theirs)
        )
    # Comparisons come last, since they may hang on a number that is unknown.
    questions += [partial(_compares, each) for each in clause.written]
    stated = clause.facts.difference(noted, asked)
    return _Reading(
        clause, clause.wanted, stated, noted, clause.own - ours, clause.other - theirs, tuple(questions)
    )


def _compares(comparison: str, run: Run, cue: Cue) -> bool:
    return bool(dice(run, cue, comparison).flat)


@lru_cache(maxsize=4096)
def asked_of_the_scene(when: tuple[str, ...]) -> tuple[tuple[frozenset[str], ...], tuple[str, ...]]:
    """Sets of facts, of each of which the moment must have one, and the items that are left to ask.

    That rules much out at a glance. `declared` stands for the line's naming anything.
    """
    asked, rest = [], []
    for item, each in zip(when, _readings(when), strict=True):
        declared = DECLARED in each.clause.facts
        plain = (
            each.wanted and not (each.noted or each.tags or each.theirs) and len(each.questions) == declared
        )
        if plain:
            asked.append(each.clause.facts)
        if declared or not plain:
            rest.append(item)
    return tuple(asked), tuple(rest)


def is_ruled_out(when: tuple[str, ...], tags: AbstractSet[str]) -> bool:
    """Whether it cannot hold for a creature with those tags, whatever the moment."""
    for each in _readings(when):
        if not each.tags.isdisjoint(tags):
            if not each.wanted:
                return True
        elif each.wanted and not (each.stated or each.noted or each.theirs or each.questions):
            return True
    return False


@lru_cache(maxsize=4096)
def marks_against(when: tuple[str, ...]) -> frozenset[str]:
    """With any of these it cannot hold."""
    return frozenset(mark for each in _readings(when) if not each.wanted for mark in each.noted)


@lru_cache(maxsize=4096)
def facts_against(when: tuple[str, ...]) -> frozenset[str]:
    """At a moment with any of these it cannot hold."""
    return frozenset(fact for each in _readings(when) if not each.wanted for fact in each.stated)


def _senses(run: Run, who: int, other: int | None, senses: frozenset[str]) -> bool:
    """A sense counts only if it reaches the other."""
    feet = None if other is None else sight.apart(run, who, other)
    return not senses.isdisjoint(sight.as_sensing(run.profile(who), feet).tags)


def unmet(run: Run, cue: Cue, when: tuple[str, ...]) -> Clause | None:
    """The first item of `when` that does not hold. Raises Unknown."""
    scene = cue.scene
    for each in _readings(when):
        stated = each.stated
        if (
            (stated and not (stated.isdisjoint(scene.facts) and stated.isdisjoint(run.options.facts)))
            or (scene.moment is None and not stated.isdisjoint(cue.origin.facts))
            or (each.noted and not each.noted.isdisjoint(run[cue.owner].turn.marks))
            or (each.tags and not each.tags.isdisjoint(run.profile(cue.owner).tags))
            or (
                each.theirs
                and cue.other is not None
                and not each.theirs.isdisjoint(run.profile(cue.other).tags)
            )
        ):
            true = True
        else:
            true = False
            for question in each.questions:
                if true := question(run, cue):
                    break
        if true != each.wanted:
            return each.clause
    return None


def holds(run: Run, cue: Cue, when: tuple[str, ...]) -> bool:
    """What hangs on an unknown number does not hold, and is left to the GM."""
    try:
        return not when or unmet(run, cue, when) is None
    except Unknown as unknown:
        if not cue.trigger.choice:
            leave_to_the_gm(run, cue, unknown)
        return False


def leave_to_the_gm(run: Run, cue: Cue, unknown: Unknown) -> None:
    run.remind(f"{cue.title} depends on {unknown}, which is unknown: judge it yourself.", cue.owner)


def dice(run: Run, cue: Cue, formula: str | int) -> Dice:
    """Raises Unknown."""
    if isinstance(formula, int):
        return Dice(flat=formula)
    return worked_out(formula, partial(value, run, cue))


def number(run: Run, cue: Cue, formula: str | int) -> int:
    if isinstance(formula, int) or formula.isdecimal():
        return int(formula)
    return dice(run, cue, formula).flat


def value(run: Run, cue: Cue, name: str) -> int:
    if name == "attack_mod":
        scores.require_for_attack(run, cue.scene.who, cue.scene.facts, cue.title)
    for values in (cue.values, cue.scene.values, cue.origin.values):
        if name in values:
            return values[name]
    whose, _, what = name.rpartition(".")
    if whose == "damage":
        return 0
    if whose:
        return _of_a_creature(run, cue.owner if whose == "self" else cue.other, what)
    if name in ("natural", "lowest", "total", "margin"):
        return _of_the_roll(cue, name)
    if name == "rank":
        return cue.conditions[0].level if cue.conditions else cue.source.held.rank
    if name == "count":
        return (cue.conditions[0].value or 0) if cue.conditions else 0
    if name == "source_feet":
        return max(
            (position.distance(run.state, run[cue.owner], run[e]) or 0 for e in _sources(run, cue)), default=0
        )
    if name == "other_feet":
        return 0 if cue.other is None else position.distance(run.state, run[cue.owner], run[cue.other]) or 0
    if name == "dc":
        return stats.save_dc(run.profile(cue.owner), "spell") if cue.origin.dc is None else cue.origin.dc
    return run.profile(cue.owner).numbers.get(name, 0)


def _of_the_roll(cue: Cue, name: str) -> int:
    roll = cue.roll or cue.scene.roll
    if name in ("natural", "lowest"):
        # A typed total is never a natural.
        return 0 if roll is None else (roll.natural or 0) if name == "natural" else min(roll.faces, default=0)
    if roll is None or roll.total is None:
        raise Unknown("the roll's total")
    if name == "total":
        return roll.total
    if roll.test.dc is None:
        raise Unknown("the number to beat")
    return roll.total - roll.test.dc


def _of_a_creature(run: Run, who: int | None, name: str) -> int:
    if who is None:
        raise Unknown("who the other creature is")
    creature, profile = run[who], run.profile(who)
    if name in profile.numbers:
        return profile.numbers[name]
    if (found := _OF_A_CREATURE[name](creature, profile)) is None:
        raise Unknown(f"{creature.name}'s HP")
    return found


def _wounds(creature: Creature, profile: Profile) -> int:
    health = creature.health
    return health.taken if health.hp is None else (stats.max_hp(profile, creature) or 0) - health.hp


_OF_A_CREATURE: dict[str, Callable[[Creature, Profile], int | None]] = {
    "hp": lambda creature, profile: creature.health.hp,
    "max_hp": lambda creature, profile: stats.max_hp(profile, creature),
    "temp_hp": lambda creature, profile: creature.health.temp_hp,
    "wounds": _wounds,
    "speed": lambda creature, profile: stats.speed(profile),
    "moved": lambda creature, profile: creature.turn.moved_feet,
    "size": lambda creature, profile: SIZES.index(creature.size),
    "cr_eighths": lambda creature, profile: stats.cr_eighths(creature.sheet),
    "spell_dc": lambda creature, profile: stats.save_dc(profile, "spell"),
    "int_score": lambda creature, profile: creature.sheet.score("int"),
}
