"""`help amend`, `help prone`: one command, rule, feature or spell, read without leaving the fight."""

from collections.abc import Iterator

from engine.errors import Refusal, did_you_mean
from engine.language import matching
from engine.language.table import VERBS
from engine.resolve.core import subclasses
from engine.rules.reference import Entry, entries, search
from engine.text import slug, title_of
from saves.playing import Fight
from screens.base import Page
from screens.dialogs import Choice, Notice, Pick
from screens.help import language_topics
from screens.rules import spell_entries
from screens.widgets.feature_text import summary_of

_MOST_LISTED = 40


def look_up(page: Page, fight: Fight, topic: str) -> None:
    """All that goes by that name is shown at once. Otherwise whatever mentions it is listed."""
    if not topic:
        page.app.call_later(page.app.run_action, "show('help')")
        return
    topic = VERBS[topic.casefold()].name if topic.casefold() in VERBS else topic.strip('"')
    known = [*_of_the_language(), *_of_the_rules(fight, topic)]
    named = [each for each in known if matching.key_of(each.title) == matching.key_of(topic)]
    found = named or search(known, topic)[:_MOST_LISTED]
    if not found:
        hint = did_you_mean(topic, [each.title for each in known])
        raise Refusal(f'No command, rule, feature or spell is called "{topic[:40]}".{hint}')

    def show(shown: list[Entry]) -> None:
        lines = [line for each in shown for line in ("", *_lines(each))]
        page.app.push_screen(Notice(shown[0].title, lines[1:]))

    if named or not found[1:]:
        show(found)
    else:
        page.ask(
            Pick(f"Help: {topic[:40]}", [Choice([each], each.title, each.category) for each in found]), show
        )


def _lines(entry: Entry) -> list[str]:
    heading = f"{entry.category}: {entry.command}" if entry.command else entry.category
    return [heading, *filter(None, entry.text.replace("`", '"').split("\n"))]


def _of_the_language() -> Iterator[Entry]:
    for group, rows in language_topics():
        for usage, summary in rows:
            yield Entry(usage.split()[0].partition("=")[0], group, summary, usage)


def _of_the_rules(fight: Fight, topic: str) -> Iterator[Entry]:
    """The fight's catalog has the GM's own features and spells as well."""
    rules, catalog = fight.encounter.rules, fight.encounter.catalog
    yield from entries(rules)
    sources = subclasses.sources(catalog)
    for name in catalog.feature_names():
        if feature := catalog.feature(name):
            yield Entry(
                title_of(name), "Feature", f"{summary_of(rules, feature)}\n{sources.get(name, '')}".strip()
            )
    built_in = spell_entries(rules.words.spell, rules.books.edition)
    yield from built_in
    for name in sorted(set(catalog.spell_names()) - {each.title for each in built_in}):
        yield Entry(name, rules.words.spell.capitalize(), catalog.spell(name).text)
    borne = {each.name: each.effect for one in fight.state.creatures.values() for each in one.conditions}
    borne[slug(topic)] = borne.get(slug(topic)) or catalog.condition(slug(topic))
    for name, effect in borne.items():
        if effect and name not in rules.conditions:
            yield Entry(title_of(name), "Condition", summary_of(rules, effect))
