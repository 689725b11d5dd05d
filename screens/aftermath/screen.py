"""The screen that a fight ends on. It has the ways on, or during a short rest each character's Hit Dice."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Input

from engine.errors import Refusal
from engine.language import matching
from engine.language.parse import name_first, verb_of
from engine.play.machine import Done, Paused, Result
from engine.record.creature import Creature
from engine.text import listed, quote
from saves.playing import Fight
from saves.prepared import parties_in, prepared_for_anyone, prepared_with
from screens.aftermath import tally
from screens.aftermath.panels import Earnings, PartyLeft
from screens.live import LivePage
from screens.newfight import NewFight
from screens.widgets.commandbar import CommandBar
from screens.widgets.guide import hints
from screens.widgets.log import Log
from screens.widgets.rows import Rows
from screens.widgets.spans import Line, fit

_SHORT_REST = "rest short"
_FIRST_FIGHT = 2
_DICE = "=?[0-9]+(?: +=?[0-9]+)*"


class Way(NamedTuple):
    label: str
    take: Callable[[], object]
    detail: str = ""


def _lead_for(name: str) -> str:
    return f"hitdie {quote(name)} / "


class _Bar(CommandBar):
    """Enter alone is `go_on`. In a rest `7` and `Bo 7` are Hit Dice and not damage, and `7 4` is two."""

    def __init__(
        self,
        fight: Fight,
        perform: Callable[[str], Result],
        advice: Callable[[], Line],
        go_on: Callable[[], object],
    ) -> None:
        super().__init__(fight, perform, advice)
        self.lead = ""
        self._go_on = go_on

    @on(Input.Changed)
    def _lead_in(self) -> None:
        paused = self.fight.encounter.paused
        if not self.lead or (paused and not self._is_named_during(paused)):
            return
        if several := re.fullmatch(r'(hitdie (?:"[^"]+"|\S+)) / ([0-9]+) dice\b *(.*)', self.text):
            self.fill(f"{several[1]} {several[2]} / {several[3]}")
            return
        words = self.text.split()
        for at in range(len(words)):
            dice = " ".join(words[at:])
            if re.fullmatch(_DICE, dice) and (lead := self._lead_of(" ".join(words[:at]))):
                self.fill(lead + dice)
                return

    def _is_named_during(self, paused: Paused) -> bool:
        """While a Hit Die waits on a roll, a bare number answers it, and `Bo 7` is still a Hit Die."""
        is_named = re.match(r'[^\W\d]|"', self.text.lstrip()) is not None
        return is_named and verb_of(paused.command.line) is verb_of("hitdie")

    def _lead_of(self, name: str) -> str:
        """For the one of the party that is meant, unless the line is a command or only a numbered name."""
        state = self.fight.state
        if not name:
            return self.lead
        is_command = verb_of(name) and name_first(self.text, state) == self.text
        if not (is_command or matching.exact(self.text, [each.name for each in state.fighters])):
            with suppress(Refusal):
                creature = state.creatures[matching.one_creature(state, name.strip('"'))]
                return _lead_for(creature.name) if creature in tally.the_party(state) else ""
        return ""

    def action_submit(self) -> None:
        self._lead_in()
        several = re.fullmatch(rf'(hitdie (?:"[^"]+"|\S+) / )({_DICE}) *', self.text)
        if several and several[2].split()[1:] and self.lead and self.fight.encounter.paused is None:
            for die in several[2].split():
                self.enter(several[1] + die)
                if self.text:
                    break
        elif self.text.strip() or self.fight.encounter.paused or self.fight.pasted:
            super().action_submit()
        else:
            self._go_on()


class AftermathScreen(LivePage):
    """The command bar keeps the focus, so a GM who types `end` can type straight on."""

    TAB = "aftermath"
    AUTO_FOCUS = "CommandBar Input"
    DEFAULT_CSS = """
    AftermathScreen #onward { height: 7; }
    AftermathScreen.-tall #onward { height: 1fr; }
    """
    BINDINGS = [
        Binding("up", "steer(-1)", show=False),
        Binding("down", "steer(1)", show=False),
        Binding("pageup", "scroll_party(-1)", show=False, priority=True),
        Binding("pagedown", "scroll_party(1)", show=False, priority=True),
    ]

    def __init__(self, fight: Fight) -> None:
        super().__init__(fight)
        self.bar = _Bar(fight, self.perform, self._advice, self._go_on)
        self._earnings, self._party, self._story = Earnings(), PartyLeft(), Log()
        self._ways = Rows[Way](
            lambda way, _: [(way.label, ""), (f"  {way.detail}", "muted")], one_click=True, focusable=False
        )
        # Finding them reads every prepared fight.
        self._prepared = cache(prepared_with)
        self._for_anyone = cache(prepared_for_anyone)
        self._spender: int | None = None
        self._selected_before = fight.selected

    def body(self) -> ComposeResult:
        yield from (self._earnings, self._party)
        with Horizontal(id="onward"):
            yield from (self._ways, self._story)
        yield self.bar

    def show_state(self) -> None:
        state = self.fight.state
        if state.phase != "ended":
            self.go_to("initiative")
            return
        if self._spender not in state.creatures or not self._is_after_a_short_rest():
            self._spender = None
        resting = self._spender is not None
        # Nothing marks a selection here outside a rest, so a line must name whom it means.
        self.fight.selected = self._spender
        self.bar.lead = "" if self._spender is None else _lead_for(state.creatures[self._spender].name)
        self._earnings.show(state)
        self._party.show(state, self.fight.encounter.rules, self._spender)
        self._party.set_titles("What the party has left")
        self._ways.set_titles("Short rest" if resting else "What next")
        if self._spender is None:
            self._ways.show(self._ways_on())
        else:
            self._ways.show(self._ways_of_resting(state.creatures[self._spender]), 0)
        self.show_log(self._story)
        self.bar.update()

    def on_screen_suspend(self) -> None:
        self.fight.selected = self.fight.state.active or self._selected_before

    def report(self, result: Result) -> None:
        self.bar.report(result)

    def settle(self, result: Result) -> Result:
        if isinstance(result, Done) and result.kind != "history":
            if result.command.line == _SHORT_REST:
                self._pass_the_dice(None)
            elif self._spender in self.fight.state.creatures:
                self._pass_the_dice(self._spender)
        return super().settle(result)

    def _advice(self) -> Line:
        if self._spender is None:
            return hints(
                ("↑↓ Enter", "picks"), ("Esc", "shows the order"), ("level", "and other commands work here")
            )
        name = self.fight.state.creatures[self._spender].name
        what = f"{name}'s total, with Con" if self.fight.encounter.totals else f"what {name} rolled"
        return hints(("Type", what), ("↑↓", "someone else"), ("Esc", "ends the rest"))

    def _ways_on(self) -> list[Way]:
        parties = parties_in(self.fight.state)
        ways = [
            Way("Short rest", partial(self.perform, _SHORT_REST), "Hit Dice, one by one"),
            Way("Long rest", self._rest_long),
        ]
        if self._is_after_a_short_rest() and any(
            map(tally.could_use_a_hit_die, tally.the_party(self.fight.state))
        ):
            ways[0] = Way("Go on with the short rest", self._resume_the_rest)
        waiting = dict.fromkeys(row.name for party in parties for row in self._prepared(party))
        ways += [Way(f"Next fight: {name}", partial(self.host.play, name)) for name in waiting]
        if len(parties) == 1:
            ways += [
                Way(f"Next fight: {row.name}", partial(self.host.play_with, row.name, parties[0]))
                for row in self._for_anyone()
            ]
        if parties:
            ways.append(Way(f"New fight with {listed(parties)}", partial(self._new_fight, parties)))
        else:
            ways += [
                Way(f"Next fight: {row.name}", self._save_the_party, "save party first")
                for row in self._for_anyone()
            ]
            ways.append(Way("Save the party", self._save_the_party, "to fight on with"))
        return [
            *ways,
            Way("Export the recap", self._export),
            Way("Take this fight up again", self.call_the_roll),
        ]

    def _export(self) -> None:
        from screens.export import Export

        self.ask(Export(self.fight.name, self.fight.encounter.history), self.tell)

    def _ways_of_resting(self, spender: Creature) -> list[Way]:
        """The first is what Enter takes, so it never wastes a die."""
        spend = Way(
            f"{fit(spender.name, 12).rstrip()} spends a Hit Die", partial(self.perform, self._hit_die())
        )
        end = Way("End the rest", self._end_the_rest)
        first, second = (spend, end) if tally.could_use_a_hit_die(spender) else (end, spend)
        return [first._replace(detail="Enter"), second]

    def _go_on(self) -> None:
        self._ways.action_choose()

    @on(Rows.Chosen)
    def _taken(self, event: Rows.Chosen) -> None:
        # A half-finished action would take the line as its answer.
        if self.fight.encounter.paused is None:
            with self.refusals():
                event.item.take()

    def advance(self) -> None:
        """The key that brings this screen up goes on to the next fight's row, which Enter then takes."""
        if self.fight.encounter.paused is None:
            self._end_the_rest()

    def _rest_long(self) -> None:
        self.perform("rest long")
        self._end_the_rest()

    def _new_fight(self, parties: list[str]) -> None:
        dialog = NewFight(self.host, self.fight.state.rules_name)
        self.ask(dialog, lambda chosen: self.host.new_fight(*chosen, parties))

    def _save_the_party(self) -> None:
        from screens.roster.parties import Parties

        dialog = Parties(self.fight, self.carry_out)
        self.app.push_screen(dialog)
        dialog.call_after_refresh(dialog.action_save)

    def _is_after_a_short_rest(self) -> bool:
        for entry in reversed(self.fight.encounter.history.path()):
            if (row := verb_of(entry.command.line)) and row.name in ("rest", "end"):
                return entry.command.line == _SHORT_REST
        return False

    def _hit_die(self) -> str:
        return f"hitdie {quote(self.fight.state.creatures[self._spender or 0].name)}"

    def _pass_the_dice(self, holder: int | None) -> None:
        """They go on to the next who could use one, once their holder cannot."""
        party = tally.the_party(self.fight.state)
        at = next((at for at, each in enumerate(party) if each.id == holder), 0)
        in_need = (each.id for each in party[at:] + party[:at] if tally.could_use_a_hit_die(each))
        self._spender = next(in_need, holder)

    def _resume_the_rest(self) -> None:
        self._pass_the_dice(None)
        self.refresh_fight()

    def _end_the_rest(self) -> None:
        self._spender = None
        self.refresh_fight()
        self._ways.select(_FIRST_FIGHT)

    def _hand_to(self, who: int) -> None:
        if self._spender is not None and self.fight.encounter.paused is None:
            self._spender = who
            self.bar.drop_notice()
            self.refresh_fight()

    @on(PartyLeft.Clicked)
    def _clicked(self, event: PartyLeft.Clicked) -> None:
        self._hand_to(event.who)

    def action_steer(self, rows: int) -> None:
        living = [each.id for each in tally.the_party(self.fight.state) if not each.dead]
        if self._spender in living:
            self._hand_to(living[(living.index(self._spender) + rows) % len(living)])
        else:
            self._ways.action_move(rows)

    def action_scroll_party(self, pages: int) -> None:
        self._party.action_page(pages)

    async def action_back(self) -> None:
        if self.bar.escape():
            return
        if self._spender is None:
            await super().action_back()
        else:
            self._end_the_rest()
