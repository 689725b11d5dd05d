"""A fight's dealings with its saved parties: it takes its members from them, and writes back."""

import os
from collections.abc import Sequence
from contextlib import suppress

from engine.errors import Refusal
from engine.language import parse
from engine.language.table import OUT_OF_COMBAT
from engine.play.encounter import Encounter
from engine.text import quote
from saves import fights
from saves.fights import OpenFight
from saves.layout import Account, new_lineage
from saves.names import key
from saves.party import reading, store
from saves.party.writing_back import WriteBack
from saves.prepared import NOT_STARTED, parties_in


class Carrier:
    """No method refuses, since a fight must go on without its party. They add to `notices`."""

    def __init__(self, name: str, encounter: Encounter) -> None:
        self.notices: list[str] = []
        self._name, self._encounter = name, encounter
        self._saved = encounter.journal if isinstance(encounter.journal, OpenFight) else None
        history = encounter.history
        reading.stamp_old_entries(history)
        encounter.new_stamp = lambda: os.urandom(6).hex()
        account = self._saved.account if self._saved else Account(new_lineage(), history.cursor.head, True)
        self.writes = WriteBack(name, history, account)

    def opened(self) -> None:
        """Finish what a kill cut short, here and in other fights, and then catch up with the party."""
        if self._saved is None or self._saved.is_damaged:
            return
        self.notices += _settle_killed_fights(self._name)
        self.write_back("opening it")
        self.catch_up()

    def about_to_move(self, line: str = "") -> None:
        """A fight starts, and members rest or gain a level, from where the party now is."""
        if self._saved:
            self._saved.mark_unsettled()
        row = parse.verb_of(line)
        if row and self._encounter.paused is None and row.name in ("start", *reading.PROGRESS):
            self.catch_up(NOT_STARTED if row.name == "start" else OUT_OF_COMBAT)

    def write_back(self, line: str) -> None:
        try:
            self.notices += _settle(self.writes, self._saved, f"{self._name or 'A script'}: {line}")
        except Refusal as refusal:
            self.notices.append(
                f"The fight is saved, but its party is not. {refusal} It is tried again at the next command."
            )

    def catch_up(self, phases: Sequence[str] = NOT_STARTED) -> None:
        """If the fight is in one of those phases, take its members as their party now stands."""
        encounter = self._encounter
        pending = encounter.history.cursor.pending
        if encounter.state.phase not in phases or (pending and pending.amends is not None):
            return
        from saves.party.refreshing import refresh  # A fight in progress opens without it.

        try:
            for name in parties_in(encounter.state):
                # What the party has yet to be told would be lost from the fight.
                if key(name) in store.book.pages().cards and self.writes.is_settled:
                    party = store.read(name)
                    encounter.enter(f"join {quote(party.name)} again", refresh(encounter.history, party))
        except Refusal as refusal:
            self.notices.append(f"This fight could not catch up with its party. {refusal}")


def _settle(writes: WriteBack, saved: OpenFight | None, because: str) -> list[str]:
    before = writes.account.written
    notices = writes.settle(because)
    if saved:
        saved.settled(writes.account, at_once=writes.account.written != before)
    return notices


def _settle_killed_fights(but: str) -> list[str]:
    notices = []
    for name in fights.unsettled():
        if key(name) == key(but):
            continue
        # One that is open elsewhere looks after itself.
        with suppress(Refusal), fights.open_fight(name) as saved:
            if not saved.is_damaged:
                reading.stamp_old_entries(saved.history)
                notices += _settle(WriteBack(name, saved.history, saved.account), saved, f"{name}: repaired")
    return notices
