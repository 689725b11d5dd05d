"""Scores that were never given. A character's is asked for when it is first needed, and then kept.

Asking stops the command. When it runs again, the answer is on the sheet before anything reads it, so a
mechanic may ask after it has used the number. A script is never asked, and counts a missing score as 10.
"""

from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.errors import Refusal
from engine.record.action import Action
from engine.record.binding import names_in, price_of, steps_in
from engine.record.events import SheetSet
from engine.record.sheet import Sheet
from engine.resolve.core import stats
from engine.resolve.core.profile import Effect
from engine.resolve.core.prompts import Part, Prompt
from engine.resolve.core.rolls import Test
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue, Origin
from engine.rules.meanings import ABILITY_TITLES
from engine.terms import ABILITIES
from engine.text import quote, slug, title_of

ATTACK_BONUS = "attack"
"""Among a sheet's bonuses: what a character with no weapon on its sheet adds to hit."""

_HIGHEST_MODIFIER, _HIGHEST_SCORE = 5, 50
_TESTS = frozenset({"attack", "save", "check", "initiative"})


def _key(who: int, ability: str) -> str:
    return f"score:{who}:{ability}"


def recall(run: Run) -> None:
    """Put on their sheets the scores that this command has been told."""
    for who in run.state.creatures if run.asker.kept else ():
        if (bonus := _told(run, who, ATTACK_BONUS)) is not None:
            if abs(bonus) > _HIGHEST_SCORE:
                raise Refusal(f"Give a bonus up to {_HIGHEST_SCORE}.")
            sheet = run[who].sheet
            run.emit(SheetSet(who, replace(sheet, bonuses={**sheet.bonuses, ATTACK_BONUS: bonus})))
            run.say(f"{run[who].name} has {bonus:+} to hit, until given a weapon with arm", who)
        for ability in run[who].sheet.unknown_scores:
            if (number := _told(run, who, ability)) is not None:
                sheet, score = run[who].sheet, _as_a_score(number)
                run.emit(SheetSet(who, replace(sheet, scores={**sheet.scores, ability: score})))
                run.say(f"{run[who].name}'s {ABILITY_TITLES[ability]} is {score}", who)


def _told(run: Run, who: int, what: str) -> int | None:
    answer = run.asker.kept.get(_key(who, what))
    if answer is None:
        return None
    run.asker.used[_key(who, what)] = answer
    return answer.total


def _as_a_score(number: int) -> int:
    if not -_HIGHEST_MODIFIER <= number <= _HIGHEST_SCORE:
        raise Refusal(f"Give a score up to {_HIGHEST_SCORE}, or a modifier from -5 to +5.")
    return max(1, 10 + 2 * number) if number <= _HIGHEST_MODIFIER else number


def may_be_asked(run: Run, who: int) -> bool:
    """One with no class is only a name, whose player calls totals."""
    return run.asker.asking != "script" and bool(run[who].sheet.classes and run[who].sheet.unknown_scores)


def require(run: Run, who: int, names: Iterable[str], why: str = "") -> None:
    """Whichever of these names stand for a score that it lacks. `why` names what needs it."""
    if may_be_asked(run, who):
        sheet, wanted = run[who].sheet, {name.removesuffix("_score") for name in names}
        wanted.update([stats.casting_ability(sheet)] if "mod" in wanted else [])
        for ability in (each for each in sheet.unknown_scores if each in wanted):
            title = f"{run[who].name}'s {ABILITY_TITLES[ability]} score or modifier, to be remembered"
            title += f" ({why} needs it)" if why else ""
            run.asker.fact(Prompt(_key(who, ability), "dice", title, who))


def _require_for(run: Run, who: int, parts: Iterable[Struct]) -> None:
    require(run, who, [name for part in parts for name in names_in(part)])


def _require_for_feature(run: Run, who: int, feature: str, parts: Sequence[Struct], why: str) -> None:
    """A second casting class's goes by that class's ability, for its modifier and for its DC."""
    names = {name for part in parts for name in names_in(part)}
    if ability := stats.own_ability(run[who].sheet, feature):
        saves = (getattr(each, "save", None) for part in parts for each in (part, *steps_in(part)))
        if "mod" in names or (not run[who].sheet.spell_dc and any(map(stats.has_no_dc, saves))):
            names = names - {"mod"} | {ability}
    require(run, who, names, why)


def require_for_attack(run: Run, who: int, facts: Collection[str], why: str) -> None:
    """The ability that an attack is made with, which a weapon's finished numbers do not tell."""
    for ability in (each for each in run[who].sheet.unknown_scores if each in facts and not run.quiet):
        require(run, who, [ability], why)
        tell_of_guess(run, who, ability, why)


def tell_of_guess(run: Run, who: int, ability: str, why: str) -> None:
    name, title = run[who].name, ABILITY_TITLES[ability]
    run.remind(f"{why} takes {name}'s {title} for 10. To give it: set {quote(name)} {ability}=N", who)


def require_for_dc(run: Run, origin: Origin) -> None:
    """The score behind its source's spell save DC, unless it has a DC of its own."""
    who = origin.source
    if who is None or who not in run.state.creatures or not run[who].sheet.unknown_scores:
        return
    if origin.dc in (None, stats.save_dc(run.profile(who), "spell")):
        require_on_screen(run, who, stats.behind_dc(run[who].sheet, "spell"), f"{origin.name}'s DC")


def require_on_screen(run: Run, who: int, names: Collection[str], why: str) -> None:
    """Asked of a character with a class, and told of any other. A script counts them as 10."""
    if run.asker.asking != "script":
        require_for_attack(run, who, names, why)


def require_for_damage(run: Run, who: int, facts: Collection[str], effects: Iterable[Effect]) -> None:
    """The modifier that a second blow takes out of finished numbers, and those that features add."""
    sheet = run[who].sheet
    if "stated" in facts and "off-hand" in facts and sheet.classes:
        require_for_attack(run, who, facts, "The second blow")
    for effect in effects:
        require_for_attack(run, who, _names_behind(run, who, effect), title_of(effect.name))


def _names_behind(run: Run, who: int, effect: Effect) -> set[str]:
    """Those in the formula of one of its features' modifiers, as that was written."""
    sheet, bound = run[who].sheet, effect.modifier
    written = run.referee.feature(effect.name, sheet.edition) if effect.name in sheet.features else None
    alike = (
        each
        for each in (written.modifiers if written else ())
        if (each.on, each.when) == (bound.on, bound.when)
    )
    return {name for each in alike for name in names_in(each)}


def require_for_trigger(run: Run, cue: Cue) -> None:
    held = cue.source.held
    if held.of_the_sheet and may_be_asked(run, cue.owner) and (written := run.referee.feature(held.name)):
        pairs = zip(held.feature.triggers, written.triggers, strict=False)
        # One whose pick has been made is a copy.
        own = [each for bound, each in pairs if bound == cue.trigger]
        own = own or [each for each in written.triggers if each.picks and each.at == cue.trigger.at]
        parts = [*own, *_counters_behind(run, cue.owner, cue.trigger.cost)]
        _require_for_feature(run, cue.owner, held.name, parts, cue.title)


def _counters_behind(run: Run, who: int, prices: Iterable[str]) -> list[Struct]:
    """As they were written, by whichever of its features counts them."""
    wanted = {price_of(each)[1] for each in prices}
    features = {name: run.referee.feature(name) for name in run[who].sheet.features if wanted}
    return [
        counter
        for name, written in features.items()
        for counter in (written.counters if written else ())
        if slug(counter.name or name) in wanted
    ]


def require_for_action(run: Run, who: int, action: Action) -> None:
    for name in run[who].sheet.features if may_be_asked(run, who) else ():
        if written := run.referee.feature(name):
            used = [each for each in written.actions if (each.name or title_of(name)) == action.name]
            spent = [*written.counters, *_counters_behind(run, who, action.spend)] if used else []
            _require_for_feature(run, who, name, [*used, *spent], action.name)


def require_for_test(run: Run, test: Test) -> None:
    """Its roller's ability, and whatever its own features or another's aura add."""
    names = {part.name for part in test.parts if part.on}
    require(run, test.who, names.intersection(ABILITIES))
    if test.kind == "attack":
        require_for_attack(run, test.who, names, "The attack")
    if test.kind == "attack" and test.dc is not None and test.target and may_be_asked(run, test.target):
        for effect in run.profile(test.target).find("ac") if run[test.target].sheet.ac is None else ():
            require(run, test.target, _names_behind(run, test.target, effect), title_of(effect.name))
    if test.kind == "attack" and test.dc is not None and test.target and run[test.target].conditions:
        _require_for_armour(run, test.target)
    if ATTACK_BONUS in names and run[test.who].sheet.player and run[test.who].sheet.classes:
        title = f"{run[test.who].name}'s bonus to hit, to be remembered"
        run.asker.fact(Prompt(_key(test.who, ATTACK_BONUS), "dice", title, test.who))
    for name in sorted(names) if may_be_asked(run, test.who) else ():
        if written := run.referee.feature(name):
            _require_for(run, test.who, [e for e in written.modifiers if _TESTS.intersection(e.selectors)])
    for each in run[test.who].conditions:
        if each.inside and each.name in names and each.source and may_be_asked(run, each.source):
            written = run.referee.feature(each.name.removeprefix("in-"))
            _require_for(run, each.source, [written.aura] if written and written.aura else [])


def _require_for_armour(run: Run, who: int) -> None:
    """An AC that a condition gives is added to Dexterity, and may be the better."""
    borne = {each.name for each in run[who].conditions}
    for effect in run.profile(who).find("ac") if "dex" in run[who].sheet.unknown_scores else ():
        if effect.modifier.effect == "base" and effect.name in borne:
            require_for_attack(run, who, ["dex"], title_of(effect.name))


def unknown_in(run: Run, test: Test) -> tuple[str, ...]:
    """The scores that a test adds and nobody has given."""
    unknown = (*run[test.who].sheet.unknown_scores, ATTACK_BONUS)
    return tuple(each for each in unknown if any(part.on and part.name == each for part in test.parts))


def lacks_a_bonus(sheet: Sheet, parts: Iterable[Part]) -> bool:
    """Of an attack by someone who is only a name, whose +0 is no more than a blank."""
    return not (sheet.scores or sheet.weapons or sheet.actions or any(part.value for part in parts))
