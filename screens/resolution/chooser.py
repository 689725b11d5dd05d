"""Choosing an action, its targets and its circumstances, which together make a command line."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message

from engine.language import matching
from engine.play.preview import preview
from engine.play.what_if import WhatIf
from engine.record.creature import Creature
from engine.record.history import Command
from engine.record.state import State
from engine.resolve.core import position
from engine.text import slug
from saves.playing import Fight
from screens.dialogs import Choice, Pick
from screens.resolution import own_items, switches
from screens.resolution.details import Details
from screens.resolution.lists import NOBODY, Menu, Targets
from screens.resolution.menu_item import Fold, MenuItem
from screens.resolution.repertoire import last_target, repertoire
from screens.resolution.spell_items import spell_item
from screens.widgets.fields import ON, Field, Fields
from screens.widgets.listings import spell_choices
from screens.widgets.rows import Rows

_SPELL_LETTERS = 3
_MOST_SPELLS = 12
_FEW = 4
_GO = Field("go", "Resolve", "button", note="Enter")
_ODDS = Field("odds", "Show the odds", "button")


class Chooser(Horizontal):
    """Enter moves on from one column to the next, and in the last one resolves."""

    DEFAULT_CSS = """
    Chooser Menu { width: 10fr; }
    Chooser Targets { width: 9fr; }
    Chooser Fields { width: 12fr; }
    """

    @dataclass
    class Composed(Message):
        """The command as it stands. With `ready`, the GM has asked for it."""

        line: str
        ready: bool = False

    class LookBack(Message):
        """The GM wants to change the last action."""

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight = fight
        self._begun_at: State | None = None
        self._actor: Creature | None = None
        self._item: MenuItem | None = None
        self._found_by = ""
        self._switches: switches.Switches | None = None
        self._spells: dict[str, MenuItem] = {}
        self._things: dict[str, MenuItem | None] = {}
        self._composed_for: list[int] = []
        self._menu, self._targets, self._details = Menu(self._further), Targets(), Details()
        self._details.set_titles("Details")
        self._every_die = Field("every-die", "Type foes' dice too", "switch", ON * fight.types_every_die)

    def compose(self) -> ComposeResult:
        yield self._menu
        yield self._targets
        yield self._details

    @property
    def is_stale(self) -> bool:
        """Whether the fight has changed under the lists, as an undo changes it."""
        return self._begun_at != self.fight.state

    def begin(self, actor: int | None = None) -> None:
        """Start again, with whoever's turn it is unless another is named."""
        state = self.fight.state
        self._begun_at, self._spells, self._things = state, {}, {}
        who = next((each for each in (actor, state.active, self.fight.selected) if each is not None), None)
        self._actor = None if who is None else state.creatures[state.creatures[who].lair_of or who]
        self._menu.offer(repertoire(self.fight, self._actor), self._actor.name if self._actor else "")
        self._take(self._menu.current)
        self._menu.focus()

    def _further(self, typed: str) -> list[MenuItem]:
        return [*self._items_like(typed), *self._spells_like(typed)]

    def _items_like(self, typed: str) -> list[MenuItem]:
        """What anyone may use, as a potion. They are found by name, since reading every feature is slow."""
        if self._actor is None or len(typed) < _SPELL_LETTERS:
            return []
        names = [each for each in self.fight.encounter.catalog.feature_names() if slug(typed) in each]
        names = sorted(names, key=len)[:_MOST_SPELLS]
        for name in names:
            if name not in self._things:
                self._things[name] = own_items.thing_item(self.fight, self._actor, name)
        return [item for name in names if (item := self._things[name])]

    def _spells_like(self, typed: str) -> list[MenuItem]:
        catalog, actor = self.fight.encounter.catalog, self._actor
        if actor is None or len(typed) < _SPELL_LETTERS:
            return []
        names = catalog.spell_names()
        found = dict.fromkeys([*matching.starting(typed, names), *matching.containing(typed, names)])
        spells = [catalog.spell(name) for name in list(found)[:_MOST_SPELLS]]
        if not spells and (by_a_books_name := catalog.find_spell(typed)):
            spells = [by_a_books_name]
        for spell in spells:
            if spell.name not in self._spells:
                self._spells[spell.name] = spell_item(self.fight, actor, spell)
        return [self._spells[spell.name] for spell in spells]

    def _pick_spell(self) -> None:
        def picked(name: str | None) -> None:
            if name is not None:
                self._menu.narrow(name.casefold())
                self._go_on()

        self.app.push_screen(Pick("Cast", spell_choices(self.fight.encounter.catalog)), picked)

    def step_back(self) -> bool:
        """To the column on the left. Returns whether there was one."""
        if self._menu.has_focus:
            return False
        (self._targets if self._details.has_focus and self._targets.items else self._menu).focus()
        return True

    def point_at(self, key: str) -> None:
        """Go to the field that a refusal was about."""
        if field := next((each for each in self._details.items if each.key == key), None):
            self._details.go_to(field)
            self._details.focus()

    @property
    def line(self) -> str:
        return self._line_at(self._targets.chosen)

    def _line_at(self, targets: Sequence[int]) -> str:
        if self._item is None or self.is_stale:
            return ""
        options = self._switches.words if self._switches else []
        return self._item.line(self.fight.state, self._actor.id if self._actor else None, targets, options)

    def _take(self, row: MenuItem | Fold | None) -> None:
        self._item = item = None if isinstance(row, Fold) else row
        rules, self._found_by = self.fight.encounter.rules, self._menu.wanted
        if item is not None:
            item.found_by(self._found_by)
        self._switches = switches.Switches(rules, item.acts) if item and item.rolls else None
        self._targets.aim(item, self._candidates(item), self._likely_target(item) if item else None)
        if isinstance(row, Fold):
            self._targets.tell_of(row)
        self._details.clear()
        self._recompose()

    def _candidates(self, item: MenuItem | None) -> list[Creature]:
        """By side, the likely one first. Last come those out of play, and the actor if it does harm."""
        actor, harmful = self._actor, item is not None and item.aim in ("foe", "foes")
        if actor is not None and item is not None and item.aimed and item.targets == "one":
            return [actor]

        def rank(each: Creature) -> tuple[bool, bool, bool]:
            if actor is None:
                return each.out_of_play, False, False
            return each.out_of_play, harmful and each.id == actor.id, each.opposes(actor) != harmful

        return sorted((each for each in self.fight.state.ordered if not each.lair), key=rank)

    def _likely_target(self, item: MenuItem) -> int | str | None:
        """The selected creature if that makes sense, or else the nearest foe or the last one attacked."""
        state, actor, selected = self.fight.state, self._actor, self.fight.selected
        if item.meant_for is not None:
            return item.meant_for
        if item.targets == "any":
            return NOBODY
        if item.aim in ("party", "foes"):
            return "foes" if item.aim == "foes" and actor and actor.label.side == "party" else "party"
        if actor is None or item.aim == "selected":
            return selected
        chosen = state.creatures.get(selected or 0)
        # The selection follows the turn, so there it says nothing of whom the GM means.
        meant = chosen and (chosen.id != state.active or chosen.opposes(actor) == (item.aim == "foe"))
        if meant and selected != actor.id and item.aim != "self":
            return selected
        others = [
            each for each in state.ordered if not (each.out_of_play or each.lair or each.id == actor.id)
        ]
        foes = [each for each in others if each.opposes(actor) and each.health.status == "up"]
        last = last_target(self.fight, actor)
        foes.sort(key=lambda each: (position.distance(state, actor, each) or 0, each.id != last))
        allies = [each for each in others if not each.opposes(actor)]
        allies.sort(key=lambda each: each.health.status == "up")
        return [*{"foe": foes, "ally": allies, "self": []}[item.aim], actor][0].id

    def _recompose(self) -> None:
        item, self._composed_for = self._item, self._targets.chosen
        if item is None or not self.line:
            self._details.lay_out([], [])
        else:
            shown, rest, last = self._sort_switches(self._switches) if self._switches else ([], [], [])
            filled = [each for each in item.rare if each.value]
            rest[:0] = [each for each in item.rare if not each.value]
            self._details.lay_out([_GO, *item.fields, *filled, *shown], rest, last, int(bool(item.fields)))
        self.post_message(self.Composed("" if item and item.lacks else self.line))

    def _sort_switches(self, options: switches.Switches) -> tuple[list[Field], list[Field], list[Field]]:
        """Those that matter, the rest, and the rows that end the list."""
        state, encounter = self.fight.state, self.fight.encounter
        referee, actor = encounter.referee_for(state), self._actor.id if self._actor else None
        targets = self._targets.chosen
        involved = list(dict.fromkeys([*([] if actor is None else [actor]), *targets]))
        options.offer(switches.features(state, referee, involved), involved)
        stakes = preview(encounter, self.line).stakes
        # One of each kind stands for a horde, which would be slow to rehearse a dozen times.
        kinds = {
            (id(c.sheet), c.conditions, c.position): c.id for c in map(state.creatures.__getitem__, targets)
        }
        line = self._line_at(list(kinds.values()) if targets[_FEW:] else targets)
        shown, rest = options.sorted_out(WhatIf(state, referee, Command(line), actor), stakes)
        return shown, rest, [self._every_die, _ODDS] if stakes else []

    @property
    def _has_moved(self) -> bool:
        """More letters may find the same item, and mean another of its choices."""
        item = self._menu.current
        retyped = isinstance(item, MenuItem) and bool(item.also) and self._menu.wanted != self._found_by
        return retyped or item is not self._item

    def _go_on(self) -> None:
        """From the list of actions, to whatever the chosen one needs next."""
        item = self._menu.current
        if isinstance(item, Fold):
            self._menu.toggle(item)
            return
        if self._has_moved:
            self._take(item)
        if item is not None and item.opens == "spells":
            self._pick_spell()
        elif item is not None and item.opens == "last-action":
            self.post_message(self.LookBack())
        elif self._targets.items and not (item and item.aimed):
            self._targets.focus()
        elif self._details.items[1:]:
            self._details.focus()
        else:
            self.post_message(self.Composed(self.line, ready=True))

    @on(Rows.Changed)
    def _moved(self, event: Rows.Changed) -> None:
        event.stop()
        if event.rows is self._menu and self._has_moved:
            self._take(self._menu.current)
        elif event.rows is self._targets and self._targets.chosen != self._composed_for:
            self._recompose()

    @on(Rows.Chosen)
    def _entered(self, event: Rows.Chosen) -> None:
        event.stop()
        if event.rows is self._menu:
            self._go_on()
        elif event.rows is not self._details:
            self._details.focus()
        else:
            self._send(event.item)

    def _send(self, pressed: Field) -> None:
        if lacking := self._item and self._item.lacks:
            self._details.go_to(lacking)
            if lacking.kind == "choice":
                self._details.pick(lacking, [each for each in lacking.choices if each])
        else:
            self.post_message(
                self.Composed(f"odds {self.line}" if pressed is _ODDS else self.line, ready=True)
            )

    @on(Fields.Edited)
    def _edited(self, event: Fields.Edited) -> None:
        event.stop()
        field = event.field
        if field.kind == "button":
            self._send(field)
            return
        self.fight.types_every_die = bool(self._every_die.value)
        if self._switches and field.key.startswith(switches.MODIFIER):
            self._switches.ignored ^= {field.key.removeprefix(switches.MODIFIER)}
        self._recompose()

    @on(Menu.ActorTurned)
    def _turn_actor(self, event: Menu.ActorTurned) -> None:
        ids = [
            each.id
            for each in self.fight.state.ordered
            if not each.lair and (not each.dead or each is self._actor)
        ]
        if event.step and ids:
            at = ids.index(self._actor.id) if self._actor and self._actor.id in ids else 0
            self.begin(ids[(at + event.step) % len(ids)])
        elif ids:
            choices = [Choice(who, self.fight.state.creatures[who].name) for who in ids]
            self.app.push_screen(
                Pick("Who acts", choices), lambda who: None if who is None else self.begin(who)
            )
