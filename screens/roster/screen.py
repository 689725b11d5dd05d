"""The roster screen: monsters to choose from, who is in the fight, and a stat block."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical

from engine.play.machine import Refused
from engine.record.creature import Creature
from engine.record.sheet import Sheet
from engine.resolve.fight.characters import masteries_due
from engine.text import quote
from saves import library
from saves.playing import Fight
from saves.prepared import parties_in
from screens.base import NOTICE_SECONDS
from screens.dialogs import Ask, Choice, Confirm, Pick
from screens.keys import KEYS, bindings, key_name
from screens.live import LivePage
from screens.newfight import ruleset_choices
from screens.pickfile import PickFile
from screens.roster.buttons import Button, Buttons
from screens.roster.byname import ByName
from screens.roster.lineup import SIDES, Danger, Lineup
from screens.roster.monster_list import MonsterList
from screens.roster.search import Monster
from screens.widgets.rows import Rows
from screens.widgets.statblock import StatBlock

_TOOLS = ("characters", "parties", "import", "ruleset", "forecast")
_COMMANDS = (
    ("e", "Edit", "edit"),
    ("w", "Weapons", "gear"),
    ("f", "Features", "features"),
    ("m", "Spells", "spells"),
    ("s", "Side", "side"),
    ("h", "Hide", "hide"),
    ("r", "Round", "delay"),
    ("l", "To library", "shelve"),
    ("delete", "Remove", "remove"),
    ("a", "Lair", "lair"),
    ("y", "Mastery", "masteries"),
)
_HOUSE_RULES = Choice("", "A file…", "House rules in a TOML file")


class RosterScreen(LivePage):
    """The stat block follows the list that was used last. If room is short, the other list gives way.

    Then a monster's block takes room from the creatures only while the GM is `-looking` for one.
    """

    TAB = "roster"
    AUTO_FOCUS = "SearchBox"
    DEFAULT_CSS = """
    RosterScreen #desk { layout: grid; grid-size: 3 1; grid-columns: 1fr 1fr 1fr; }
    RosterScreen.-huge #desk { grid-columns: 56 60 1fr; }
    RosterScreen.-narrow #desk { grid-size: 2 2; grid-columns: 1fr 1fr; grid-rows: 1fr 2fr; }
    RosterScreen.-narrow #fighters, RosterScreen.-narrow.-browsing MonsterList { row-span: 2; }
    RosterScreen.-narrow MonsterList Buttons { display: none; }
    RosterScreen.-narrow.-browsing MonsterList Buttons { display: block; }
    RosterScreen.-narrow.-browsing.-looking #desk { grid-rows: 6fr 5fr; }
    RosterScreen.-narrow.-browsing.-looking #fighters { row-span: 1; }
    RosterScreen.-narrow.-browsing StatBlock, RosterScreen.-narrow.-browsing #commands { display: none; }
    RosterScreen.-narrow.-browsing.-looking StatBlock { display: block; }
    RosterScreen #signpost { display: none; }
    RosterScreen.-narrow.-browsing #signpost { display: block; }
    RosterScreen.-narrow.-browsing.-looking #signpost { display: none; }
    RosterScreen.-empty Danger, RosterScreen.-empty #desk #fighters Buttons { display: none; }
    """
    BINDINGS = [
        *bindings(*_TOOLS),
        *(Binding(key, f"creature('{command}')", label, show=False) for key, label, command in _COMMANDS),
        Binding("backspace", "creature('remove')", show=False),
        Binding("left,slash", "browse", "Back to the search, which → leaves", show=False),
        Binding("shift+up", "scroll_block(-1)", "Scroll the stat block", show=False),
        Binding("shift+down", "scroll_block(1)", "Scroll the stat block", show=False),
        Binding("tab", "app.focus_next", "Next part", key_display="Tab"),
        # The start button stands for this key, which the footer would call Next turn.
        Binding(KEYS["next_turn"].default, "app.next_turn", show=False, priority=True, id="next_turn"),
    ]

    def __init__(self, fight: Fight) -> None:
        super().__init__(fight)
        edition = fight.encounter.catalog.edition
        self._monster_list = MonsterList(self._add, self._edit_monster, self._delete_monster, edition)
        self._lineup, self._danger, self._block = Lineup(), Danger(), StatBlock(empty="")
        self._commands, self._tools = Buttons(focusable=False, id="commands"), Buttons(last_at_right=True)
        self._signpost = Buttons(focusable=False, id="signpost")
        self._known = set(fight.state.creatures)
        self.add_class("-browsing")

    def body(self) -> ComposeResult:
        with Container(id="desk"):
            yield self._monster_list
            with Vertical(id="fighters", classes="panel") as fighters:
                fighters.border_title = "In the fight"
                yield from (self._lineup, self._danger, self._commands, self._signpost)
            yield self._block
        yield self._tools

    def on_mount(self) -> None:
        self._signpost.show(Button("→", "Edit them, or give them weapons", self._lineup.focus))
        for notice in library.notices():
            self.notify(notice, severity="warning", timeout=NOTICE_SECONDS, markup=False)

    def show_state(self) -> None:
        state, selected = self.fight.state, self._lineup.creature
        newcomers, self._known = state.creatures.keys() - self._known, set(state.creatures)
        if newcomers:
            self._monster_list.looking = False
        start = self.key_of("next_turn")
        self._lineup.empty = (
            f"Nobody yet. Three steps:\n\n1  {self.key_of('characters')} adds your characters\n"
            f"2  Type a monster, then Enter\n3  {start} starts the fight"
        )
        self._lineup.show_sides(state, max(newcomers, default=selected.id if selected else None))
        self._danger.show(state)
        self._monster_list.round_now = state.round
        self._monster_list.names_here = [each.name for each in state.fighters]
        self._monster_list.follow(self.fight.encounter.catalog.edition)
        self.set_class(not state.creatures, "-empty")
        if state.phase == "combat":
            back = self.key_of("initiative")
            onward = Button(back, "To the fight", partial(self._run, "app.show('initiative')"), lit=True)
        else:
            onward = Button(start, "Start fight", self.advance, lit=bool(state.fighters))
        tools = (
            Button(self.key_of(name), KEYS[name].label, partial(self._run, KEYS[name].action))
            for name in _TOOLS
        )
        self._tools.show(*tools, onward)

    def _applies(self, command: str, creature: Creature) -> bool:
        if command == "masteries":
            return masteries_due(self.fight.encounter.catalog, creature.sheet) > 0
        return command != "lair" or creature.sheet.has_a_lair

    def _show_commands(self, creature: Creature) -> None:
        """Masteries are lit until some are picked."""
        lit = "" if creature.sheet.masteries else "masteries"
        self._commands.show(
            *(
                Button(key_name(key), label, partial(self.action_creature, name), name == lit)
                for key, label, name in _COMMANDS
                if self._applies(name, creature)
            )
        )

    def _run(self, action: str) -> None:
        self.app.call_later(self.app.run_action, action, self)

    @on(Rows.Changed)
    @on(MonsterList.Moved)
    def _preview(self) -> None:
        creature, item, state = self._lineup.creature, self._monster_list.rows.current, self.fight.state
        self.set_class(self._monster_list.looking, "-looking")
        if creature:
            self._show_commands(creature)
        if creature and not self.has_class("-browsing"):
            self._block.show_live(self.fight, creature, state)
        elif item is None:
            self._block.show(None, state)
        else:
            with self.refusals():
                sheet = item.sheet() if isinstance(item, Monster) else Sheet(item.name)
                self._block.show_sheet(sheet, state.unit)

    def on_descendant_focus(self) -> None:
        if self.focused not in (None, self._tools):
            self.set_class(self.focused is not self._lineup, "-browsing")
            self._preview()

    @on(events.Click, "#monsters")
    def _monster_clicked(self) -> None:
        self._monster_list.looking = True
        self._preview()

    @on(events.Click, "#monsters, MonsterList Buttons")
    def action_browse(self) -> None:
        self._monster_list.box.focus()

    @on(MonsterList.Left)
    def _to_the_lineup(self) -> None:
        self._lineup.focus()

    def action_scroll_block(self, pages: int) -> None:
        self._block.action_page(pages)

    def _add(self, line: str) -> bool:
        return not isinstance(self.perform(line), Refused)

    def action_by_name(self) -> None:
        self.app.push_screen(ByName(self.fight, self.carry_out))

    def action_parties(self) -> None:
        from screens.roster.parties import Parties

        self.app.push_screen(Parties(self.fight, self.carry_out))

    def action_import(self) -> None:
        from screens.roster.importing import Import

        def closed(_: None) -> None:
            self.fight.catch_up()
            self.refresh_fight()

        state = self.fight.state
        dialog = Import(state.unit, self._monster_list.restock, self.carry_out, parties_in(state))
        self.app.push_screen(dialog, closed)

    def action_ruleset(self) -> None:
        def change(rules: str | Path) -> None:
            if rules:
                self.carry_out(f"rules {quote(str(rules))}")
            else:
                self.ask(PickFile("House rules", [".toml"]), change)

        choices = [*ruleset_choices(self.host), _HOUSE_RULES]
        self.ask(Pick("Ruleset", choices, self.fight.state.rules_name), change)

    def action_forecast(self) -> None:
        from screens.forecast import ForecastDialog

        self.app.push_screen(ForecastDialog(self.fight.state, self.fight.encounter.catalog))

    @on(Rows.Chosen, "#lineup")
    def _chosen(self) -> None:
        self.action_creature("edit")

    def action_creature(self, command: str) -> None:
        if (creature := self._lineup.creature) and self._applies(command, creature):
            self._lineup.focus()
            with self.refusals():
                getattr(self, f"_{command}")(creature)
        elif creature:
            lacks = "lair" if command == "lair" else "class that gives weapon masteries"
            self.tell(f"{creature.name} has no {lacks}.")

    def _edit(self, creature: Creature) -> None:
        from screens.roster.form import CreatureForm

        self.app.push_screen(CreatureForm(self.fight, creature.id, self.carry_out))

    def _gear(self, creature: Creature) -> None:
        from screens.roster.gear import Gear

        self.app.push_screen(Gear(self.fight, creature.id, self.carry_out))

    def _features(self, creature: Creature) -> None:
        from screens.roster.pickers import pick_features

        encounter, sheet = self.fight.encounter, creature.sheet
        picker = pick_features(encounter, sheet, sheet.feats)
        self.ask(picker, partial(self._set_list, creature, "feats", sheet.feats))

    def _spells(self, creature: Creature) -> None:
        from screens.roster.pickers import pick_spells

        known = [each.name for each in creature.sheet.spells]
        picker = pick_spells(self.fight.encounter.catalog, creature.sheet, known)
        self.ask(picker, partial(self._set_list, creature, "spells", known))

    def _masteries(self, creature: Creature) -> None:
        from screens.roster.pickers import pick_masteries

        encounter, sheet = self.fight.encounter, creature.sheet
        picker = pick_masteries(encounter.catalog, encounter.rules, sheet, sheet.masteries)
        self.ask(picker, partial(self._set_list, creature, "mastery", sheet.masteries))

    def _lair(self, creature: Creature) -> None:
        rows = (each.lair_of for each in self.fight.state.creatures.values())
        is_there = creature.sheet.in_lair or creature.id in rows
        self.carry_out(f"lair {quote(creature.name)}" + (" none" if is_there else ""))
        self.tell(f"{creature.name} is {'out of' if is_there else 'in'} its lair.")

    def _set_list(self, creature: Creature, key: str, was: Sequence[str], now: list[str]) -> None:
        if now != list(was):
            self.carry_out(f"set {quote(creature.name)} {key}={quote(','.join(now))}")

    def _side(self, creature: Creature) -> None:
        side = SIDES[SIDES.index(creature.label.side) - 1]
        self.carry_out(f"set {quote(creature.name)} side={side}")

    def _hide(self, creature: Creature) -> None:
        self.carry_out(f"set {quote(creature.name)} hidden={'no' if creature.label.hidden else 'yes'}")

    def _delay(self, creature: Creature) -> None:
        kind = (creature.sheet.name, creature.label.side)
        kin = [e for e in self.fight.state.fighters if (e.sheet.name, e.label.side) == kind and not e.dead]

        def delay(typed: str) -> str:
            round_, for_all, _ = typed.casefold().partition("all")
            who = ",".join(quote(each.name) for each in (kin if for_all else [creature]))
            self.carry_out(f"set {who} round={quote(round_.strip())}")
            return typed

        hint = "Until then it takes no turn, and the players do not see it. Empty means at once."
        hint += f' "2 all" sets it for all {len(kin)} of its kind.' if kin[1:] else ""
        title = f"The round that {creature.name} arrives in"
        self.app.push_screen(Ask(title, str(creature.label.arrives or ""), hint=hint, check=delay))

    def _remove(self, creature: Creature) -> None:
        self.carry_out(f"remove {quote(creature.name)}")
        self.tell(f"Removed {creature.name}. {self.key_of('undo')} takes that back.")

    def _shelve(self, creature: Creature) -> None:
        from screens.roster.monsters import ask_to_shelve

        self.ask(ask_to_shelve(creature), self._shelved)

    def _shelved(self, name: str) -> None:
        self._monster_list.restock(name)
        self.tell(f"{name} is saved in your library.")

    def _edit_monster(self, monster: Monster) -> None:
        from screens.roster.monsters import MonsterForm

        with self.refusals():
            self.ask(MonsterForm(self.fight, monster), self._shelved)

    def _delete_monster(self, monster: Monster) -> None:
        def delete(_: bool) -> None:
            library.remove(monster.name)
            self._monster_list.restock()

        question = f"Delete {monster.name} from your library for good? Fights that have it keep it."
        self.ask(Confirm("Delete a monster", question, "Delete"), delete)
