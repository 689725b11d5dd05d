"""Whether letters that were taken for keys could be the beginning of a command line."""

from engine.language import matching
from engine.language.table import VERBS
from engine.play.encounter import Encounter
from engine.play.likely_words import likely_words

_NUMBERS = "0123456789-,"


def could_begin(encounter: Encounter, text: str) -> bool:
    """Its first word is a command, a creature or an action, or the start of one if it is unfinished."""
    word, space, _ = text.replace(":", " ").partition(" ")
    word = word.casefold().partition(",")[0]
    stem = word.rstrip(_NUMBERS)
    if not stem:
        return bool(word)
    names = [*matching.GROUPS, *(each.name for each in encounter.state.creatures.values())]
    kinds = [stem, *matching.singulars(stem)]
    if word in VERBS or any(matching.starting(each, names) for each in kinds):
        return True
    if not space and matching.starting(word, VERBS):
        return True
    own = [each.word for each in likely_words(encounter, word, None) if each.word not in VERBS]
    return bool(matching.starting(word, [*own, *encounter.rules.actions]))


def could_name_anything(encounter: Encounter, text: str) -> bool:
    """Its first word could begin any spell or item in the books, whoever has it."""
    word, catalog = text.partition(" ")[0], encounter.catalog
    return any(matching.starting(word, names()) for names in (catalog.spell_names, catalog.feature_names))
