"""What features and conditions do, in a line each, for stat blocks and lists."""

import re

from engine.record.action import Action, Feature
from engine.record.binding import bound, names_in
from engine.record.creature import Condition
from engine.record.sheet import Sheet, Trait
from engine.record.state import State
from engine.resolve.core.profile import Profile
from engine.resolve.core.referee import Referee
from engine.resolve.core.stats import class_numbers
from engine.rules import meanings
from engine.rules.schema import Rules
from engine.terms import ABILITIES
from engine.text import slug, title_of

_BRIEF = 48
_FORMULA = re.compile(r"\{([^{}]+)\}")
_ABILITY = re.compile(rf"\b({'|'.join(ABILITIES)})\b")


def summary_of(rules: Rules, feature: Feature) -> str:
    """A formula that nobody's numbers have filled in is shown in words: `(5 × class level)`."""
    text = feature.summary or meanings.effect_text(rules, feature)
    return _FORMULA.sub(_in_words, text[:1].upper() + text[1:])


def _in_words(formula: re.Match[str]) -> str:
    if table := re.fullmatch(r"table\([a-z_]+,(.*)\)", formula[1]):
        first, *rest = (row.partition(":")[2].strip() for row in table[1].split(","))
        return f"({first} to {rest[-1]})" if rest else first
    said = formula[1].replace("_", " ").replace("*", "×")
    said = _ABILITY.sub(lambda name: name[0].title(), said)
    return said if said.isalpha() else f"[{said}]" if "(" in said else f"({said})"


def _as_written(state: State, sheet: Sheet, name: str) -> Feature | None:
    """The fight's copy, before anyone's numbers are put in."""
    return state.features.get(f"{sheet.edition}:{name}") or state.features.get(name)


def _unknown(sheet: Sheet) -> set[str]:
    """The names in a formula that stand for a score which was never given."""
    scores = sheet.unknown_scores
    return {*scores, *(f"{each}_score" for each in scores), *(["mod"] if sheet.casting in scores else [])}


def own_features(state: State, profile: Profile) -> list[tuple[str, str]]:
    """Each that a class, a species or a feat gives, with its summary in the numbers that are known."""
    sheet, unknown, told = profile.sheet, _unknown(profile.sheet), []
    for held in (each for each in profile.holdings.held if each.name in sheet.features):
        feature = held.feature
        if unknown and (written := _as_written(state, sheet, held.name)):
            numbers = profile.holdings.numbers | class_numbers(sheet, held.name)
            feature = bound(written, {name: n for name, n in numbers.items() if name not in unknown})
        told.append((title_of(held.name), summary_of(profile.rules, feature)))
    return told


def is_for_rests(action: Action) -> bool:
    return "not in-combat" in action.needs


def uncounted(state: State, sheet: Sheet) -> set[str]:
    """The counters whose size rests on a score that was never given."""
    unknown = _unknown(sheet)
    features = ((name, _as_written(state, sheet, name)) for name in (sheet.features if unknown else ()))
    return {
        counter.name or name
        for name, feature in features
        for counter in (feature.counters if feature else ())
        if unknown & names_in(counter)
    }


def is_brief(condition: Condition, does: str) -> bool:
    """Whether it can stand beside its name, above the attacks. Triggers put into words never read so."""
    effect = condition.effect
    return len(does) <= _BRIEF and not (effect and effect.triggers and not effect.summary)


def at_length(referee: Referee, state: State, condition: Condition) -> str:
    """In somebody's own words if there are any: its summary, or the text of whatever gave it."""
    giver = state.creatures.get(condition.source or 0)
    if condition.effect and not condition.effect.summary:
        edition = giver.sheet.edition if giver else None
        spell = referee.spell(condition.spell, edition) if condition.spell else None
        powers: list[Action | Trait] = [*giver.sheet.actions, *giver.sheet.traits] if giver else []
        name = condition.name.removeprefix("in-")
        texts = [spell.text if spell else "", *(each.text for each in powers if slug(each.name) == name)]
        if written := next(filter(None, texts), ""):
            return written
    return what_it_does(state, referee.rules, condition)


def what_it_does(state: State, rules: Rules | None, condition: Condition) -> str:
    """Only what is its own. The ruleset's conditions are in the rules reference."""
    if condition.effect is None:
        return ""
    if condition.inside and (source := state.creatures.get(condition.source or 0)):
        written = _as_written(state, source.sheet, condition.name.removeprefix("in-"))
        if written and written.aura and _unknown(source.sheet) & names_in(written.aura):
            return ""
    return summary_of(rules, condition.effect) if rules else condition.effect.summary
