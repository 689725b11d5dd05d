"""The one d20 test behind attacks, saves, checks and initiative."""

from collections.abc import Iterable, Iterator
from functools import cache, partial

from msgspec.structs import replace

from engine.dice import Dice, parse_dice
from engine.distribution import combine, distribution
from engine.errors import Refusal
from engine.record.action import Moment
from engine.record.events import Rolled, Tone
from engine.record.history import Answer
from engine.resolve.core import listening, scores, sight, triggers
from engine.resolve.core.options import Options
from engine.resolve.core.profile import Effect
from engine.resolve.core.prompts import SAVES, Part, Prompt, auras_text, check_keep
from engine.resolve.core.rolls import Call, Roll, Test, judge, outcome_of
from engine.resolve.core.run import Odds, Run, Stake
from engine.resolve.core.scene import Scene
from engine.resolve.core.second_chances import Ending, SecondChances, chance_of
from engine.terms import ABILITIES
from engine.text import in_words, quote, slug

D20_KEY = "d20:"
ASSUMED_DC = 10
# A failure by more than this stands whatever its roller adds.
_HIGH_BONUS = 11
_WORST_BONUS = -5  # That of a score of 1.


def effect_parts(run: Run, who: int, effects: Iterable[Effect], prefix: str = "") -> list[Part]:
    """Effects as parts of `who`'s roll. Those that are only words go to the log."""
    parts = []
    for effect in effects:
        name, verb, value = prefix + effect.name, effect.modifier.effect, effect.modifier.value
        if verb in ("remind", "warn"):
            (run.remind if verb == "remind" else run.warn)(f"{run[who].name}, {wording(effect, prefix)}", who)
        elif verb == "ignore":
            continue
        elif isinstance(value, str):
            parts.append(added(name, parse_dice(value).times(effect.level if effect.modifier.scaled else 1)))
        else:
            parts.append(Part(name, verb, effect.number))
    return parts


def wording(effect: Effect, prefix: str = "") -> str:
    return f"{in_words(prefix + effect.name)}: {effect.modifier.text}."


def added(name: str, dice: Dice) -> Part:
    return Part(name, dice=dice) if dice.pools else Part(name, value=dice.flat)


def with_options(parts: list[Part], who: int, options: Options) -> list[Part]:
    """`parts` with what the GM added, and with what the GM switched off."""
    if not (options.bonuses or options.advantage or options.disadvantage or options.ignore):
        return parts
    for number, bonus in enumerate(options.bonuses, 1):
        parts.append(added("bonus" if number == 1 else f"bonus {number}", parse_dice(bonus)))
    for effect, sources in (("advantage", options.advantage), ("disadvantage", options.disadvantage)):
        if sources:
            parts += [Part("GM", effect) for each in sources if each in (None, who)]
    if options.ignore:
        return [replace(part, on=False) if slug(part.name) in options.ignore else part for part in parts]
    return parts


def edge(mode: str, test: Test) -> int:
    """How many extra dice are rolled: positive to keep the highest, negative the lowest."""
    up = down = 0
    for part in test.parts:
        if part.effect in ("advantage", "disadvantage") and part.on:
            up, down = (up + 1, down) if part.effect == "advantage" else (up, down + 1)
    if not (up or down):
        return 0
    if up and test.has("no-advantage"):
        up = 0
    if mode == "cancel":
        return bool(up) - bool(down)
    return up - down if mode == "stack" else (up > down) - (up < down)


def second_chances(run: Run, test: Test) -> SecondChances | None:
    if not (test.facts and run.hears("rolled", test.who)):
        return None
    return SecondChances(run, edge(run.rules.advantage.mode, test), edge_facts(run, test))


def endings(mode: str, test: Test, then: SecondChances | None = None) -> Iterator[Ending]:
    """Each natural and total that fair dice can give, with its outcome and its chance."""
    extra, least, added = edge(mode, test), test.least("least-face"), {test.flat: 1.0}
    for _, dice in test.bonus_dice:
        added = combine(added, distribution(dice))
    if then and then.may_come(test):
        yield from then(test, added)
        return
    for natural in range(1, test.sides + 1):
        chance = chance_of(natural, test.sides, extra)
        for bonus, share in added.items():
            total = max(natural, least) + bonus
            yield natural, total, judge(test, natural, total), chance * share


def success_odds(mode: str, test: Test, then: SecondChances | None = None) -> Odds | None:
    if test.named("fail"):
        return Odds(0.0)
    if test.named("succeed"):
        return Odds(1.0)
    if test.dc is None:
        return None
    chances = (chance for _, _, outcome, chance in endings(mode, test, then) if outcome == "success")
    return Odds(min(1.0, sum(chances, 0.0)))


def formula(mode: str, test: Test, unknown: Iterable[str] = ()) -> str:
    """`best of 2d20+5+1d4`, or `d20+3+Dex` with a score that is unknown."""
    extra = edge(mode, test)
    dice = (
        f"{'best' if extra > 0 else 'worst'} of {abs(extra) + 1}d{test.sides}" if extra else f"d{test.sides}"
    )
    bonus = "".join(f"+{each}" for _, each in test.bonus_dice).replace("+-", "-")
    return dice + (f"{test.flat:+}" if test.flat else "") + bonus + "".join(f"+{e.title()}" for e in unknown)


def stake(run: Run, test: Test) -> Stake:
    mode, unknown = run.rules.advantage.mode, scores.unknown_in(run, test)
    text = formula(mode, test, unknown) + (f" vs {test.against}" if test.against else "")
    return Stake(
        test.who,
        test.target,
        test.kind,
        test.title,
        text,
        tuple(test.parts),
        cache(partial(success_odds, mode, test, second_chances(run, test))),
        ranged="ranged" in test.facts,
        unknown=unknown,
    )


def roll(run: Run, test: Test, key: str) -> Roll:
    """Roll a test, or take what the GM typed, and judge it if it can be judged."""
    key = run.key(key)
    if "rolling" in run.heard_of[test.who] and listening.is_awake(run, "rolling", test.who, test.facts):
        _fire(run, "rolling", test, key)
    if run.stakes is not None and test.kind not in ("attack", "contest"):
        run.stakes.append(stake(run, test))
    result = Roll(test, key)
    if test.has("fail", "succeed"):
        failing = test.named("fail")
        result.working = f"no roll ({_reasons(test, 'fail' if failing else 'succeed')})"
        result.outcome = outcome_of(test, None, met=not failing)
    elif test.called is not None:
        _take_as_called(result, test.called)
    else:
        result.faces = roll_dice(run, result)
    if not run.quiet:
        result.event = len(run.events)
        run.events.append(_rolled(result))
        if result.faces and result.turns_with(_HIGH_BONUS) and _lacks_bonus(run, test):
            _remind_of_the_bonus(run, result)
        elif "save" in test.facts and not result.faces:
            _remind_of_auras(run, result)
    if "rolled" in run.heard_of[test.who] and listening.is_awake(run, "rolled", test.who, test.facts, result):
        _fire(run, "rolled", test, key, result)
    return result


def _take_as_called(result: Roll, call: Call) -> None:
    if call.hits is not None:
        result.outcome = outcome_of(result.test, None, call.hits)
        return
    if call.natural and not call.critical:
        _take_the_face(result, call.total)
        return
    result.natural, result.total = result.test.sides if call.critical else None, call.total
    result.outcome = "crit" if call.critical else judge(result.test, None, call.total)
    result.working = str(call.total)


def _take_the_face(result: Roll, face: int) -> None:
    test = result.test
    if not (test.naturals and (face == 1 or face >= test.critical_from)):
        raise Refusal(f"A natural {face} does not decide this attack, so give the total to hit.")
    result.natural = result.total = face
    result.outcome, result.working = judge(test, face, face), f"natural {face}"


def _rolled(result: Roll) -> Rolled:
    test = result.test
    return Rolled(
        test.who, test.kind, test.what, result.faces, test.sides,
        result.natural, result.total, test.dc, result.outcome, test.target,
    )  # fmt: skip


def edge_facts(run: Run, test: Test) -> set[str]:
    extra = edge(run.rules.advantage.mode, test)
    return {"advantage" if extra > 0 else "disadvantage"} if extra else set()


def _fire(run: Run, moment: Moment, test: Test, key: str, result: Roll | None = None) -> None:
    """Only attacks, saves and checks have facts. A roll-off is a plain die."""
    if test.facts:
        other = test.source if test.target is None else test.target
        facts = {*test.facts, *edge_facts(run, test)}
        triggers.fire(run, Scene(moment, test.who, other, facts, key, test=test, roll=result))


def tell(run: Run, result: Roll, *about: int, tone: Tone = "result") -> None:
    """Log a roll as it finally stands, ahead of whatever changed it."""
    if result.event is not None:
        line = run.line(f"{result.test.title}: {result}", result.test.who, *about, tone=tone)
        run.events.insert(result.event + 1, line)


def restate(run: Run, result: Roll) -> None:
    if result.event is not None:
        run.events[result.event] = _rolled(result)


def _answer(run: Run, result: Roll, extra: int) -> Answer:
    test, rule = result.test, run.rules.advantage
    sides = (test.sides,) * (abs(extra) + 1)
    if run.quiet and test.keep is None and (faces := run.asker.unasked(sides)):
        return Answer(faces)
    prompt = Prompt(
        key=D20_KEY + result.key,
        kind="d20",
        title=test.title,
        who=test.who,
        sides=sides,
        formula="" if run.quiet else formula(rule.mode, test, scores.unknown_in(run, test)),
        parts=tuple(test.parts),
        choices=test.outcomes,
        may_keep=rule.choose and extra > 0,
        against=test.against,
        test=test.kind,
        what=test.what,
        target=test.target,
        naturals=(1, *range(min(20, test.critical_from), 21)) if test.naturals and not run.quiet else (),
        keeps_lowest=extra < 0,
        lacks_bonus=_lacks_bonus(run, test),
        auras=_auras(run, test),
    )
    answer = run.ask(prompt)
    if test.keep is not None and answer.outcome is None:
        check_keep(prompt, answer.faces, test.keep)
    return answer


def roll_dice(run: Run, result: Roll) -> tuple[int, ...]:
    test = result.test
    extra = edge(run.rules.advantage.mode, test)
    answer = _answer(run, result, extra)
    if answer.outcome is not None:
        met = answer.outcome not in ("miss", "failure")
        result.outcome = "crit" if answer.outcome == "crit" else outcome_of(test, None, met)
        return ()
    if answer.total is None:
        if run.asker.asking != "script":
            scores.require_for_test(run, test)
        _doubt_faces(run, test, answer)
        result.natural = test.keep or answer.keep or (min(answer.faces) if extra < 0 else max(answer.faces))
        total = max(result.natural, test.least("least-face")) + test.flat
    else:
        total = answer.total + _changes_since(test, answer)
        _doubt(run, test, answer, total)
    shown = []
    for name, dice in test.bonus_dice:
        if name not in answer.includes:
            title = f"{test.title}, {in_words(name)}"
            amount, _ = run.roll_alone(f"{result.key}:{name}", dice, title, test.who)
            total += amount
            shown.append(f" {amount:+} {in_words(name)}")
    result.outcome = judge(test, result.natural, total)
    result.total = max(total, test.floor or total)
    if not run.quiet:
        why = _reasons(test, "least-total") if test.floor == test.least("least-total") else ""
        floor = f", taking {why or 'the passive'} {test.floor}" if result.total != total else ""
        result.working = f"{_dice_text(run, result, answer, extra)}{''.join(shown)} = {total}{floor}"
    return answer.faces


def _lacks_bonus(run: Run, test: Test) -> bool:
    """On screen, of a roll by one who has no class, and so is not asked for its numbers.

    An attack with a name has its weapon's or its spell's.
    """
    if run.asker.asking == "script" or (test.kind == "attack" and test.what) or run[test.who].sheet.classes:
        return False
    return bool(scores.unknown_in(run, test))


def _remind_of_the_bonus(run: Run, result: Roll) -> None:
    test, roller = result.test, run[result.test.who]
    if test.kind == "attack" and not roller.sheet.player:
        how = "add it: amend bonus=N"
    elif "save" in test.facts:
        how = f"give the total: amend {quote(roller.name)} TOTAL"
    else:
        how = "give the total: amend / =TOTAL"
    run.remind(f"If {result.total} lacks {roller.name}'s bonus, {how}", test.who)


def _auras(run: Run, test: Test) -> tuple[Part, ...]:
    """What a save adds for where its roller stands. That is on no player's sheet, so is easily left out."""
    if "save" not in test.facts:
        return ()
    inside = {each.name for each in run[test.who].conditions if each.inside}
    return tuple(e for e in test.parts if e.on and e.effect == "add" and e.value > 0 and e.name in inside)


def _remind_of_auras(run: Run, result: Roll) -> None:
    """Of a called total that fails, and would not with them."""
    test, auras = result.test, _auras(run, result.test)
    bonus = sum(each.value for each in auras)
    if result.total is None or not result.turns_with(bonus):
        return
    rolls = [e for e in run.events if isinstance(e, Rolled) and e.who == test.who and e.kind in SAVES]
    # An amendment by name means that creature's first save.
    command = "" if rolls[1:] else f"amend {quote(run[test.who].name)} {result.total + bonus}"
    how = command or f"undo, and give {result.total + bonus}"
    told = f"If {run[test.who].name}'s {result.total} lacks {auras_text(auras)}: {how}"
    run.remind(told, test.who, offer=command)


def _doubt(run: Run, test: Test, answer: Answer, total: int) -> None:
    """A roll with a score that nobody has typed in could come to anything."""
    scores = run[test.who].sheet.scores
    if all(part.name in scores for part in test.parts if part.name in ABILITIES):
        bounds = [(1 + test.flat, test.sides + test.flat)]
        bounds += [dice.bounds for name, dice in test.bonus_dice if name in answer.includes]
        low, high = map(sum, zip(*bounds, strict=True))
        run.doubt(test.title, total, (low, high), test.who)


def _doubt_faces(run: Run, test: Test, answer: Answer) -> None:
    """Where players call totals, an attack's two numbers may have been the total to hit and the damage."""
    is_called = run.asker.totals and test.kind == "attack" and run[test.who].sheet.player
    if is_called and not answer.by_app and len(answer.faces) == len(set(answer.faces)) == 2:
        first, second = answer.faces
        meant = f"For {first} to hit and {second} damage, undo and type ={first} {second}"
        run.warn(f"{first} and {second} were taken as the d20s' faces. {meant}", test.who)


def _changes_since(test: Test, answer: Answer) -> int:
    """What an amend has added to a typed total, or switched off in it."""
    adds = [part for part in test.parts if part.effect == "add"]
    return sum(part.value * (part.on - (part.name in answer.includes)) for part in adds)


def _reasons(test: Test, effect: str) -> str:
    return ", ".join(dict.fromkeys(map(in_words, test.named(effect))))


def _dice_text(run: Run, result: Roll, answer: Answer, extra: int) -> str:
    test = result.test
    if answer.total is not None:
        auras = _auras(run, test)
        return f"total (with {auras_text(auras)})" if auras else "total"
    karmic = " karmic" if answer.by_app and run.asker.karma and test.sides == 20 else ""
    text = f"d{test.sides}{karmic} {list(answer.faces)}"
    up, down = _reasons(test, "advantage"), _reasons(test, "disadvantage")
    if up and (barred := _reasons(test, "no-advantage")):
        text += f" no adv ({barred})"
        up = ""
    if up and down:
        text += f" {'adv' if extra > 0 else 'dis' if extra else 'even'} (adv: {up}; dis: {down})"
    elif extra:
        text += f" {'adv' if up else 'dis'}" + ("" if (up or down) == "GM" else f" ({up or down})")
    if extra > 0 and result.natural != max(answer.faces):
        text += f" keeping {result.natural}"
    if result.natural is not None and result.natural < (least := test.least("least-face")):
        text += f" as {least} ({_reasons(test, 'least-face')})"
    is_told = test.kind == "attack" or (test.kind == "save" and not run[test.who].sheet.player)
    if (is_told or _lacks_bonus(run, test)) and _is_bare(run, result):
        return f"{text}, no bonus known"
    return text + (f" {test.flat:+}" if test.flat else "")


def _is_bare(run: Run, result: Roll) -> bool:
    """Whether the total is only the die, because nobody has given what its roller adds."""
    test = result.test
    if result.natural is None or test.flat or test.bonus_dice:
        return False
    sheet = run[test.who].sheet
    is_blank = test.kind in ("attack", "save") and scores.lacks_a_bonus(sheet, test.parts)
    return is_blank or bool(scores.unknown_in(run, test))


def decide(run: Run, result: Roll, met: bool, dc: int | None = None, against: str | None = None) -> None:
    """Settle or change an outcome after the roll, as a Dodge does."""
    if not (met and result.outcome == "crit"):
        result.outcome = outcome_of(result.test, result.natural, met)
    if against is not None:
        result.test = replace(result.test, dc=dc, against=against)
    restate(run, result)


def _recall_verdict(run: Run, result: Roll, key: str, is_bare: bool) -> None:
    """It is kept as an answer, so that the entry plays the same whatever is undone before it."""
    asker, test = run.asker, result.test
    if test.kind != "attack" or test.target is None or result.total is None or asker.known_verdict is None:
        return
    if key in asker.kept or any(each.isalpha() for each in asker.typed[:1]):
        return
    covered = sight.cover(run, test.target, test.who, run.options)[1]
    # A bare die can be a sure hit, and never a sure miss.
    known = asker.known_verdict(run[test.target], result.total + _WORST_BONUS * is_bare)
    if known and not covered and (known == "hit" or not is_bare):
        asker.kept = {**asker.kept, key: Answer(choice=known)}


def verdict(run: Run, result: Roll, unknown: str) -> None:
    """With nothing to compare the total with, the GM says how it went."""
    if result.outcome is not None:
        return
    good, bad = result.test.outcomes[:2]
    likely = good if (result.total or 0) >= ASSUMED_DC else bad
    bare = " with no bonus added" if _is_bare(run, result) else ""
    title = f"{result.test.title}: {result.total}{bare}, and {unknown}. Is it a {good}?"
    if run.asker.known_verdict:
        _recall_verdict(run, result, f"{result.key}:verdict", bool(bare))
    choice, chosen = run.choose(
        f"{result.key}:verdict", title, (good, bad), result.test.target, likely, "verdict"
    )
    if not chosen:
        run.warn(f"As {unknown}, {ASSUMED_DC} was assumed. Answer / {good} or / {bad} to decide it.")
    decide(run, result, choice == good)
