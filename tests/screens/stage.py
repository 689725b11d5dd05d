"""A fight written by hand and a bare app, so that a screen can be tested apart from the rules."""

import asyncio
import functools

from msgspec.structs import replace
from rich.cells import cell_len
from textual.app import App

from docs.shoot import screen_text
from engine.record import events as ev
from engine.record.action import Action, Area, Attack, Damage, Limit, Save
from engine.record.creature import Concentration, Condition, Creature, Expiry, Health, Label, Readout
from engine.record.history import Command, Cursor, Entry, History
from engine.record.sheet import Defense, Sheet, Trait, Weapon
from engine.record.state import Unit
from saves.settings import load_settings
from screens.base import Page
from screens.keys import APP_KEYS
from screens.textual_internals import toasts
from screens.widgets.spans import safe
from tests.screens.pace import brisk
from tui.theme import STYLESHEET, THEMES

ECONOMY = {"action": 1, "bonus-action": 1, "reaction": 1}
ANA, NEWT, BO, RAT, SPY = 1, 2, 3, 4, 5
SALAMANDER = Sheet(
    "Cinder Newt",
    size="large",
    type="beast",
    cr="4",
    ac=15,
    hp=60,
    hp_dice="8d10+16",
    speeds={"swim": 30},
    scores={"str": 18, "dex": 13, "con": 14, "int": 5},
    bonuses={"con-save": 4, "stealth": 3},
    resist=(Defense("cold"), Defense("slashing", ("magical",))),
    senses={"darkvision": 60},
    traits=(Trait("Smouldering", "Dry things that it touches begin to smoke, and soon after they burn."),),
    actions=(
        Action("Multiattack", routines=(("Bite", "Tail", "Tail"),)),
        Action("Bite", attack=Attack(6, 5, damage=(Damage("1d10+4", "piercing"), Damage("1d6", "fire")))),
        Action("Tail", attack=Attack(6, 10, damage=(Damage("1d8+4", "bludgeoning"),))),
        Action(
            "Ember Spit",
            "It coughs up a shower of coals.",
            limit=Limit("ember-spit", recharge=5),
            save=Save("dex", 13, (Damage("5d6", "fire"),), half=True),
            area=Area("cone", 15),
        ),
    ),
)


def creature(who, name, hp=None, ac=None, side="foes", sheet=None, hidden=False, **fields):
    player = side == "party"
    sword = (Weapon("Longsword", (Damage("1d8", "slashing"),), properties={"versatile": 1}),)
    return Creature(
        who,
        Label(name, side, hidden, death_saves=player),
        sheet or Sheet(name, player=player, weapons=sword * player, level=3 if player else None),
        Health(hp, hp),
        readout=Readout(ac, hp, 30, 30, counters=ECONOMY),
        **fields,
    )


class Script:
    """Builds a history an entry at a time."""

    def __init__(self):
        self.history = History([Entry(0, None, Command(""), (ev.RulesSet("5e", {}, Unit()),))])

    def add(self, line, *events, correction=False):
        history = self.history
        entry = Entry(len(history.entries), history.cursor.head, Command(line), events, correction)
        history.extend([entry], Cursor(entry.id))

    def undo(self):
        self.history.cursor = Cursor(self.history.head.parent)

    def name(self, who):
        return self.history.state.creatures[who].name

    def join(self, joiner):
        self.add("add", ev.Joined(joiner), ev.Said(f"{joiner.name} joins", "action", (joiner.id,)))

    def turn(self, who, round=None):
        start = [ev.PhaseSet("combat")] * (round == 1) + [ev.RoundBegan(round)] * bool(round)
        said = f"Round {round or self.history.state.round} · {self.name(who)}"
        self.add("next", *start, ev.TurnBegan(who), ev.Said(said, "turn", (who,)))

    def hit(self, who, target, face, amount, *more):
        health = self.history.state.creatures[target].health
        hp = None if health.hp is None else max(0, health.hp - amount)
        fallen = "down" if self.history.state.creatures[target].label.death_saves else "dead"
        health = replace(health, hp=hp, taken=health.taken + amount, status=fallen if hp == 0 else "up")
        attack = f"{self.name(who)} attacks {self.name(target)}: d20 [{face}] +5 = {face + 5} vs AC 14: hit"
        self.add(
            "attack",
            ev.Rolled(who, "attack", "Bite", (face,), 20, face, face + 5, 14, "hit", target),
            ev.Said(attack, "action", (who, target)),
            ev.HealthSet(target, health, "damage", amount, who),
            ev.Said(f"{self.name(target)} takes {amount} slashing", "result", (target,)),
            *more,
        )


def ambush():
    """Three rounds with a hidden spy, a note, and one attack that was undone."""
    script = Script()
    script.join(creature(ANA, "Ana", 30, 16, "party", initiative=21))
    script.join(creature(NEWT, "Cinder Newt", 60, 15, sheet=SALAMANDER, initiative=15))
    script.join(creature(BO, "Zoë 竜", 20, 12, "party", initiative=9))
    script.join(creature(RAT, "[/]", initiative=7))
    script.join(creature(SPY, "Lurker", 11, 13, hidden=True, initiative=3))
    script.turn(ANA, 1)
    script.hit(ANA, NEWT, 14, 9, ev.ConcentrationSet(ANA, Concentration("Bless", Expiry(11, ANA))))
    script.turn(NEWT)
    script.hit(NEWT, BO, 17, 14, ev.Said("It has no reaction left", "warning", (NEWT,)))
    script.turn(BO)
    script.hit(BO, RAT, 12, 4)
    script.turn(ANA, 2)
    script.hit(ANA, RAT, 11, 6)
    script.undo()
    dazed = (Condition("prone"), Condition("poisoned", expiry=Expiry(5, ANA), save=("con", 13), source=ANA))
    script.hit(ANA, NEWT, 19, 25, ev.ConditionsSet(NEWT, dazed))
    script.add("note", ev.Said("The key is under the anvil", "note"))
    script.turn(NEWT)
    script.hit(NEWT, BO, 15, 8, ev.Said("Smouldering: the straw catches", "reminder", (NEWT,)))
    script.turn(ANA, 3)
    script.hit(ANA, NEWT, 10, 12)
    return script


class Stage(App):
    """Shows one screen, and notes in `calls` what it asks of the app."""

    CSS = STYLESHEET
    BINDINGS = APP_KEYS

    def __init__(self, make_screen):
        super().__init__()
        self.make_screen = make_screen
        self.calls = []
        self.settings = load_settings()
        for theme in THEMES:
            self.register_theme(theme)
        self.theme = self.settings.theme

    def on_mount(self):
        self.set_keymap(self.settings.keys)
        self.push_screen(self.make_screen())

    def action_show(self, name):
        self.calls.append(("show", name))

    async def action_back(self):
        self.calls.append(("back",))

    def play(self, name):
        self.calls.append(("play", name))

    def new_fight(self, name, rules):
        self.calls.append(("new_fight", name, rules))

    def demo(self):
        self.calls.append(("demo",))

    def replay(self, name_or_path):
        self.calls.append(("replay", name_or_path))

    def leave_fight(self, name):
        self.calls.append(("leave_fight", name))

    def rule_choices(self):
        return [("5e", "The fifth edition rules"), ("bg3", "Stacked advantage and quick turns")]

    @property
    def text(self):
        return screen_text(self)

    @property
    def toasts(self):
        return [each.message for each in toasts(self)]


def piloted(test):
    """Runs an async test."""

    @functools.wraps(test)
    def run(*args, **kwargs):
        with brisk():
            asyncio.run(test(*args, **kwargs))

    return run


def staged(widget):
    """An app that shows one widget."""

    class Bare(Page):
        def body(self):
            yield widget

    return Stage(Bare)


def drawn(widget, width, height):
    return [
        "".join(safe(text) for text, _ in line).replace("\xa0", " ") for line in widget.draw(width, height)
    ]


async def click_on(pilot, words):
    await pilot.pause()
    y, line = next((y, line) for y, line in enumerate(pilot.app.text.splitlines()) if words in line)
    await pilot.click(offset=(cell_len(line[: line.index(words)]), y))
    await pilot.pause()


async def until(pilot, words):
    async with asyncio.timeout(20):
        while words not in pilot.app.text:
            await pilot.pause(0.02)
    await pilot.pause()
