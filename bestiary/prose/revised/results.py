"""The results of a save, each under its label: Failure, Second Failure, Success and the rest."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from bestiary.mechanics import afflictions
from bestiary.prose.outcome import Outcome
from bestiary.prose.phrases import phrase
from bestiary.prose.wording import pattern, sentences
from engine.record.action import Inflict, Save, Step, Trigger
from engine.record.binding import names_in

LABEL = re.compile(
    r"((?:First |Second )?Failure(?: by \d{1,2} or More| or Success)?|Subsequent Failures|Success): "
)
_SAVES_AGAIN = pattern(
    r"(?: and|\. The target) repeats the save at the end of its next turn if it is still \w+, ending the "
    r"effect on itself on a success| until the end of its next turn, "
    r"(?:at which point|when) it repeats the save"
)
_INSTEAD = pattern(r",? instead of the \w+ condition,?")
_HALF = pattern(r"half damage(?: only)?(?:\.$|, and )")
_IMMUNE = pattern(r"the target is immune to this [^.]{1,80} for (?:the next )?24 hours\.$")
_BY_ITS_HP = pattern(
    r"if the \w+ has (?P<hp>\d{1,4}) hit points or fewer, (?P<few>[^.]{1,300}\.) "
    r"(?:otherwise, the target|it otherwise) (?P<more>[^.]{1,300}\.)$"
)


class Results(Struct):
    """`unread` sentences keep their label. `triggers` and `needs` are for the action."""

    save: Save
    unread: list[str] = []
    triggers: list[Trigger] = []
    needs: list[str] = []


def read_results(name: str, roll: Save, text: str) -> Results:
    """`text` starts at its first label."""
    _, *parts = LABEL.split(text)
    sections = list(zip(parts[::2], parts[1::2], strict=True))
    results, first = Results(roll), Outcome(name, save=roll)
    staged = any(label == "Second Failure" for label, _ in sections)
    for label, said in ((label, said.strip()) for label, said in sections):
        if label in ("Failure", "First Failure"):
            unread = _failure(results, first, _SAVES_AGAIN.sub("", said) if staged else said)
        elif label == "Second Failure":
            unread = _second_failure(results, first, said, bool(_SAVES_AGAIN.search(text)))
        elif label.startswith("Failure by"):
            unread = _bad_failure(results, first, said, int(label.split()[2]))
        elif label == "Success":
            unread = _success(results, name, said)
        elif label == "Failure or Success":
            unread = _either_way(results, name, said)
        else:
            unread = sentences(said)
        results.unread += [f"{label}: {each}" if said.startswith(each) else each for each in unread]
    save = results.save
    # What is as much as the damage follows from half of it too.
    more_than_half = save.half and "Half damage only" not in text
    halved = (step for step in first.all_steps if more_than_half and "damage" in names_in(step))
    results.save = replace(
        save,
        damage=tuple(first.damage),
        half=save.half and bool(first.damage),
        conditions=first.given,
        push=first.push,
        failed=(*first.all_steps, *save.failed),
        saved=(*first.saved, *save.saved, *halved),
    )
    results.triggers += first.triggers
    results.needs += first.needs
    return results


def _read(outcome: Outcome, said: str) -> Outcome:
    for number, sentence in enumerate(sentences(said)):
        if number or sentence.startswith("While "):
            outcome.follow(sentence)
        else:
            outcome.begin(sentence)
    outcome.settle(timed_alone=not outcome.unread)
    return outcome


def _steps(outcome: Outcome, without: tuple[Inflict, ...] = ()) -> Iterator[Step]:
    """All that it does, for a result that has no keys of its own in a save."""
    yield from map(afflictions.hurting, outcome.damage)
    yield from (Step(give=each) for each in outcome.given if each not in without)
    if outcome.push:
        yield Step(push=str(outcome.push))
    yield from outcome.all_steps


def _fails_with(results: Results, *steps: Step) -> None:
    results.save = replace(results.save, failed=(*results.save.failed, *steps))


def _failure(results: Results, first: Outcome, said: str) -> list[str]:
    if found := _BY_ITS_HP.match(said):
        few, more = (_read(Outcome(first.name, save=first.save), found[each]) for each in ("few", "more"))
        if not (few.unread or more.unread):
            when = (f"other.hp <= {int(found['hp'])}",)
            _fails_with(results, Step(then=tuple(_steps(few)), when=when, otherwise=tuple(_steps(more))))
            return []
    _read(first, said)
    return sentences(said) if first.variants else first.unread


def _second_failure(results: Results, first: Outcome, said: str, is_timed: bool) -> list[str]:
    second = _read(Outcome(first.name, save=first.save), _INSTEAD.sub("", said))
    if not (is_timed and first.main and second.given) or second.damage or second.all_steps:
        return sentences(said)
    first.change(first.main, until="target-end")
    first.attach(afflictions.second_save(results.save, *second.given), first.main)
    return second.unread


def _bad_failure(results: Results, first: Outcome, said: str, by: int) -> list[str]:
    """One that names a condition again gives it afresh, for its own time."""
    worse = Outcome(first.name, save=first.save)
    worse.conditions = list(first.conditions) if said.startswith("While ") else []
    _read(worse, said)
    again = [each.condition for each in worse.given if each not in first.given and first.find(each.condition)]
    steps = (*(Step(end=(f"gave:{each}",)) for each in again), *_steps(worse, first.given))
    if steps:
        _fails_with(results, Step(then=steps, when=(f"margin <= -{by}",)))
    return worse.unread


def _success(results: Results, name: str, said: str) -> list[str]:
    if _IMMUNE.match(said):
        results.save = replace(results.save, spares="saved")
        return []
    if half := _HALF.match(said):
        results.save, said = replace(results.save, half=True), said[half.end() :]
    if phrase(r"the \w+ disappears\.$").match(said):
        return []
    outcome = _read(Outcome(name), said)
    results.save = replace(results.save, saved=tuple(_steps(outcome)))
    return outcome.unread


def _either_way(results: Results, name: str, said: str) -> list[str]:
    outcome = _read(Outcome(name), said)
    steps = tuple(_steps(outcome))
    results.save = replace(results.save, saved=(*results.save.saved, *steps))
    _fails_with(results, *steps)
    results.triggers += outcome.triggers
    return outcome.unread
