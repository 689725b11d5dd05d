"""One random fight, and what must hold at every line of it. To search further than the tests do:

python -m tests.sweeps.random_fight FIRST_SEED LAST_SEED
"""

import os
import sys
import tempfile
import traceback
from contextlib import contextmanager
from random import Random

import msgspec
from msgspec.structs import replace

from engine.play.encounter import Encounter, new_history
from engine.play.inspection import inspect_pending
from engine.play.machine import Done, Refused
from engine.play.preview import preview
from engine.play.questions import open_questions
from engine.play.suggestions import suggestions
from engine.record.apply import fold
from engine.record.history import Cursor, Entry, History
from engine.resolve.core.prompts import is_answer
from engine.review.recap import gm_recap, player_recap
from engine.rules.loader import load_ruleset
from saves import fights
from saves.decoding import decoded
from saves.playing import Fight
from saves.recaps.markdown import markdown
from saves.recaps.page import page
from screens.web.view import Showing
from tests.sweeps.lineups import SECRET, opening, small_opening
from tests.sweeps.random_gm import RandomGM
from tests.sweeps.soundness import faults_in, unfinished_lines
from tests.table import RULESETS
from tui.catalog import Books

EDITIONS = ("5e", "5e-2024")
OTHERS = [each for each in RULESETS if each not in EDITIONS]
LINES = 90


def setting(seed):
    """The ruleset, and how many fights it has had. Of every five, each edition has two."""
    round_, at = divmod(seed, 5)
    return (EDITIONS[at % 2], 2 * round_ + at // 2) if at < 4 else (OTHERS[round_ % len(OTHERS)], round_)


def as_saved(record, kind):
    return decoded(msgspec.json.encode(record), kind)


def told(result):
    return result if isinstance(result, Refused) else replace(result, stakes=())


class RandomFight:
    """`typed` is every line so far, which a failure shows."""

    def __init__(self, seed, rules=None):
        self.rng, self.dice, self.typed = Random(seed), Random(seed), []
        self.rules, self.number = setting(seed)
        self.rules, self.name = rules or self.rules, f"Fight {seed}"
        asking = self.rng.choice(["script", "none", "players", "players", "all"])
        self.encounter = Encounter(new_history(load_ruleset(self.rules)), Books(), self.dice, None, asking)
        self.gm = RandomGM(self.rng, Fight(self.name, self.encounter))
        self.encounter.totals = self.rng.random() < 0.2
        self._saved = []
        self._secret_kept = True

    def play(self):
        with self._checked():
            for line in opening(self.rng, self.encounter.catalog, self.number, self.rng.random() < 0.5):
                self.typed.append(line)
                self.encounter.submit(line)
            for _ in range(LINES):
                if self.encounter.state.fighters:
                    self.submit(self.gm.line())
            self._check_the_save()

    def try_out(self, line, items_of):
        """The line brings Mob into a small fight. It does each of its items once, and a round goes by."""
        encounter, rng = self.encounter, self.rng
        encounter.asking = rng.choice(["none", "none", "players"])
        with self._checked():
            for each in small_opening(rng, line):
                self.typed.append(each)
                encounter.submit(each)
            mob = next(each for each in encounter.state.fighters if each.name == "Mob")
            for item in items_of(self.gm.fight, mob):
                if mob.id in encounter.state.creatures:
                    self.play_out(self.gm.line_of(item, mob))
            for each in ("Ana: attack Mob", *["next"] * 3, "Mob 999"):
                self.play_out(each)

    def play_out(self, line):
        self.submit(line)
        while paused := self.encounter.paused:
            self.submit(self.gm.answer(paused.prompt))

    @contextmanager
    def _checked(self):
        try:
            yield
            self._check_the_recaps()
        except Exception as error:
            error.add_note("\n".join([f"{self.name}, {self.rules}, {self.encounter.asking}:", *self.typed]))
            raise

    def submit(self, line):
        encounter, history = self.encounter, self.encounter.history
        self.typed.append(line)
        before, cursor = encounter.state, history.cursor
        frozen = msgspec.msgpack.encode(before)
        twin = self._reloaded() if encounter.paused else None
        if twin is None and self.rng.random() < 0.2:
            preview(encounter, line)
        is_an_answer = encounter.paused and (not line or is_answer(encounter.paused.prompt, line))
        result = encounter.submit(line)
        assert msgspec.msgpack.encode(before) == frozen, "the state that undo returns to was changed in place"
        if twin:
            assert told(twin.submit(line)) == told(result), "a reload changes the result"
            assert twin.state == encounter.state, "a reload changes the state"
        if isinstance(result, Refused):
            assert (encounter.state, history.cursor) == (before, cursor), "a refusal changed something"
            assert not (is_an_answer or line == "next"), f"the fight cannot go on: {result.reason}"
        elif encounter.paused:
            inspect_pending(encounter)
            assert (
                SECRET not in str([each.question for each in open_questions(encounter, False)])
                or not self._secret_kept
            )
        elif history.cursor.head > cursor.head and line != "undo":
            self._check_the_entry(before, cursor)
        self._secret_kept &= all(each.secret for each in encounter.state.fighters if SECRET in each.name)
        return result

    def _reloaded(self):
        """The same fight from its saved form, with the same dice to come. It has worked nothing out yet."""
        encounter, dice = self.encounter, Random()
        self._saved += [as_saved(each, Entry) for each in encounter.history.entries[len(self._saved) :]]
        history = History(self._saved, as_saved(encounter.history.cursor, Cursor))
        twin = Encounter(history, Books(), dice, None, encounter.asking)
        twin.totals, twin.new_stamp = encounter.totals, lambda: stamp
        stamp = str(len(self.typed))
        encounter.new_stamp = twin.new_stamp
        dice.setstate(self.dice.getstate())
        assert twin.paused and twin.paused.prompt == encounter.paused.prompt, "a reload asks something else"
        return twin

    def _check_the_entry(self, before, cursor):
        encounter, history = self.encounter, self.encounter.history
        entry, after = history.head, encounter.state
        suggestions(encounter, None)
        faults = [*faults_in(after, before, encounter.referee_for(after)), *unfinished_lines(entry.events)]
        assert not faults, faults
        if entry.parent == cursor.head and not cursor.waiting:
            again = encounter.rehearse(before, entry.command)
            assert isinstance(again, Done), "the same command and dice are refused"
            assert fold(again.events, before) == after, "the same command and dice give another state"
        if cursor.head in (entry.parent, entry.replaces):
            encounter.submit("undo")
            assert encounter.state == before, "undo leaves something behind"
            encounter.submit("redo")
            assert encounter.state == after, "redo loses something"

        if self.rng.random() < 0.15:
            self._check_an_amendment(self.rng.choice(history.path()[1:][-3:]))

    def _check_an_amendment(self, entry):
        """`rolled=` takes back an overruling. There is none, so nothing may change."""
        encounter, history = self.encounter, self.encounter.history
        head, state = history.cursor.head, encounter.state
        ends_in_text = entry.command.line.startswith(("cond", "conc", "note", "do "))
        if "none=" not in entry.command.line and not ends_in_text:
            self.typed.append(line := f"amend #{history.number(entry.id)} rolled=Ana")
            if not isinstance(encounter.submit(line), Refused):
                assert not encounter.paused, "an amendment that changes nothing asks for more"
                assert encounter.state == state, "an amendment that changes nothing gives another state"
                encounter.submit("undo")
                assert history.cursor.head == head, "undo does not take an amendment back"
            self.typed.pop()

    def _check_the_save(self):
        history = self.encounter.history
        fights.create(self.name, history).close()
        reading = fights.read(self.name)
        fights.delete(self.name)
        assert not reading.notices, reading.notices
        assert (reading.history.state, reading.history.cursor) == (history.state, history.cursor)

    def _check_the_recaps(self):
        history, showing = self.encounter.history, Showing()
        showing.show(history)
        ours, theirs = gm_recap(history), player_recap(history)
        assert markdown(self.name, ours) and page(self.name, ours)
        for text in (markdown(self.name, theirs), page(self.name, theirs), showing.document("").decode()):
            leaks = [line for line in text.splitlines() if SECRET in line]
            assert not (leaks and self._secret_kept), f"the players see a hidden creature: {leaks[0][:300]}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["ROUNDKEEPER_HOME"]:
        for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
            try:
                RandomFight(seed).play()
            except Exception:
                traceback.print_exc(file=sys.stdout)
