"""A creature's stat block, with what the GM needs this turn at the top and the prose at the bottom."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from engine.record.action import Attack
from engine.record.board import square_name
from engine.record.creature import Condition, Creature, Expiry, Readout
from engine.record.sheet import Sheet
from engine.record.spell import Spell
from engine.record.state import State, Unit
from engine.resolve.core.profile import Profile
from engine.resolve.core.referee import Referee
from engine.rules.schema import Rules
from engine.terms import ROUNDS_A_MINUTE
from engine.text import title_of
from saves.playing import Fight
from screens.widgets import feature_text, sheet_text, spell_text, vitals
from screens.widgets.canvas import Panel
from screens.widgets.sheet_text import stat
from screens.widgets.spans import Line, flow, paragraphs

_SLOT = "slot-"
_COUNTER_NAMES = {"bonus-action": "Bonus", "legendary-resistance": "Leg. resistance"}


class StatBlock(Panel):
    """Shows a creature in a fight, or a sheet outside one."""

    def __init__(
        self,
        *,
        empty: str = "Select a creature to see it here.",
        id: str | None = None,
        focusable: bool = False,
    ) -> None:
        super().__init__(id=id, focusable=focusable)
        self.empty = empty
        self._subject: object = None
        self._shown_live: object = None
        # Prose is slow to wrap and seldom changes, so the last of it is kept with what it was made from.
        self._details: tuple[object, list[Line]] = (None, [])
        self._write: Callable[[int], list[Line]] = self._nothing

    def show(
        self,
        creature: Creature | None,
        state: State,
        strikes: Mapping[str, Attack] | None = None,
        referee: Referee | None = None,
    ) -> None:
        """Without `strikes` a weapon shows its bare dice, and without a `referee` a feature only its name."""
        if creature is None:
            self._become(None, "", "", self._nothing)
            return
        hidden = f"{vitals.HIDDEN_MARK} hidden · " if creature.label.hidden else ""
        due = f"arrives in round {creature.label.arrives} · " if creature.awaited else ""
        classes = f"{sheet_text.classes_of(creature.sheet)} · " if creature.sheet.classes else ""
        side = "" if creature.lair else due + hidden + classes + creature.label.side
        self._become(
            creature.id,
            creature.name,
            side,
            lambda w: self._creature(creature, state, strikes or {}, referee, w),
        )

    def show_live(self, fight: Fight, creature: Creature | None, state: State) -> None:
        """With what the fight's rules make of it."""
        if creature is None:
            self.show(None, state)
            return
        state, referee = _as_it_concerns(creature, state), fight.encounter.referee_for(fight.state)
        # Most commands are about someone else.
        if self._shown_live != (creature, state, referee):
            self.show(creature, state, fight.weapon_attacks(creature), referee)
            self._shown_live = (creature, state, referee)

    def show_sheet(self, sheet: Sheet, unit: Unit, strikes: Mapping[str, Attack] | None = None) -> None:
        """`strikes` are its weapons as it wields them."""
        self._become(sheet.name, sheet.name, "", lambda width: self._sheet(sheet, unit, width, strikes or {}))

    def show_spell(self, spell: Spell, unit: Unit) -> None:
        self._become(spell.name, spell.name, "", lambda width: spell_text.lines(spell, unit, width))

    def content(self, width: int) -> list[Line]:
        return self._write(width)

    def _become(self, subject: object, title: str, subtitle: str, write: Callable[[int], list[Line]]) -> None:
        if subject != self._subject:
            self.top = 0
        self._subject, self._write, self._shown_live = subject, write, None
        self.set_titles(title, subtitle)
        self.redraw()

    def _nothing(self, width: int) -> list[Line]:
        return paragraphs(self.empty, width, "muted")

    def _prose(
        self,
        sheet: Sheet,
        unit: Unit,
        width: int,
        counters: Mapping[str, int],
        live: tuple[State, Profile] | None = None,
        effects: Sequence[tuple[str, str]] = (),
    ) -> list[Line]:
        uses = [counters.get(each.limit.counter) for each in sheet.spells if each.limit]
        made_from = (sheet, unit, width, uses, live and live[1].holdings, effects)
        if self._details[0] != made_from:
            features = feature_text.own_features(*live) if live else []
            self._details = (made_from, sheet_text.details(sheet, unit, width, counters, features, effects))
        return self._details[1]

    def _sheet(self, sheet: Sheet, unit: Unit, width: int, strikes: Mapping[str, Attack]) -> list[Line]:
        numbers = [
            stat("AC", "?" if sheet.ac is None else sheet.ac),
            [*stat("HP", sheet.hp or "?"), (f" ({sheet.hp_dice})" if sheet.hp_dice else "", "muted")],
            stat("Init", f"{sheet.init_bonus:+}") if sheet.player and sheet.init_bonus is not None else [],
            stat("Speed", unit.show(sheet.speed)),
            *sheet_text.other_speeds(sheet.speeds, unit),
            stat("Legendary actions", sheet.legendary) if sheet.legendary else [],
        ]
        return [
            *paragraphs(sheet_text.kind(sheet), width, "muted italic"),
            *flow(numbers, width),
            *sheet_text.abilities(sheet, width),
            *sheet_text.attacks(sheet, unit, width, {}, strikes),
            *self._prose(sheet, unit, width, {}),
        ]

    def _creature(
        self,
        creature: Creature,
        state: State,
        strikes: Mapping[str, Attack],
        referee: Referee | None,
        width: int,
    ) -> list[Line]:
        sheet, counters = creature.sheet, creature.readout.counters
        attacks = sheet_text.attacks(
            sheet, state.unit, width, counters, strikes, referee.rules if referee else None
        )
        live = (state, referee.profile(creature)) if referee else None
        effects = _long_effects(creature, state, referee) if referee else []
        prose = self._prose(sheet, state.unit, width, counters, live, effects)
        if creature.lair:
            return attacks + prose or paragraphs("Lair actions come up on this count.", width, "muted")
        return [
            *flow(_numbers(creature, state.unit), width),
            *flow(_counters(creature, feature_text.uncounted(state, sheet)), width),
            *flow(_slots(creature), width),
            *flow(_conditions(creature, state, referee.rules if referee else None), width),
            *sheet_text.abilities(sheet, width),
            *attacks,
            *prose,
            *paragraphs(sheet_text.kind(sheet), width, "muted italic"),
        ]


def _as_it_concerns(creature: Creature, state: State) -> State:
    """The state with only the creatures that its stat block may name, or count turns by."""
    endings = [each.expiry for each in (*creature.conditions, creature.concentration) if each]
    named = [creature.id, *(each.anchor for each in endings if each)]
    named += [who for each in creature.conditions for who in (each.source, each.against)]
    return replace(state, creatures={who: state.creatures[who] for who in named if who in state.creatures})


def _numbers(creature: Creature, unit: Unit) -> list[Line]:
    health, readout = creature.health, creature.readout
    if health.hp is None:
        hp = stat("Damage taken", health.taken) + (stat("  Temp", health.temp_hp) if health.temp_hp else [])
    else:
        hp = stat(
            "HP", vitals.hp_text(creature), f"bold {vitals.health_colour(health.hp, vitals.max_hp(creature))}"
        )
    left = "" if readout.movement == readout.speed else f"{readout.movement}/"
    return [
        stat("AC", "?" if readout.ac is None else readout.ac),
        hp,
        stat("Move", f"{left}{readout.speed} {unit.name}"),
        *sheet_text.other_speeds(creature.sheet.speeds if readout.speeds is None else readout.speeds, unit),
        stat("At", square_name(creature.position)) if creature.position else [],
        vitals.status_tag(health, creature.label.death_saves),
    ]


def _counters(creature: Creature, uncounted: set[str]) -> list[Line]:
    """Those of limited actions and spells are left out, since they stand beside their names."""
    sheet, readout = creature.sheet, creature.readout
    limits = [each.limit for each in sheet.actions] + [each.limit for each in sheet.spells]
    elsewhere = {limit.counter for limit in limits if limit}
    if not sheet.player:
        elsewhere.add("hit-dice")
    return [
        [
            (f"{_COUNTER_NAMES.get(name) or title_of(name)} ", "muted"),
            *(
                [("?", "bold")]
                if name in uncounted
                else sheet_text.pips(left, max(left, readout.capacity.get(name, 1)))
            ),
        ]
        for name, left in readout.counters.items()
        if name not in elsewhere and not name.startswith(_SLOT)
    ]


def _slots(creature: Creature) -> list[Line]:
    """`Slots 1 ●●●○  2 ●○○`."""
    readout = creature.readout
    levels: list[Line] = [
        [
            (f"{name.removeprefix(_SLOT)} ", "muted"),
            *sheet_text.pips(left, max(left, readout.capacity.get(name, 1))),
        ]
        for name, left in readout.counters.items()
        if name.startswith(_SLOT)
    ]
    return [[("Slots ", "muted"), *levels[0]], *levels[1:]] if levels else []


def _conditions(creature: Creature, state: State, rules: Rules | None) -> list[Line]:
    lines = [_condition(each, creature.id, state, rules) for each in creature.conditions]
    if form := creature.form:
        own = (
            f" own HP {vitals.hp_text(replace(creature.in_own_shape, readout=Readout()))}"
            if form.health
            else ""
        )
        lines.insert(0, [(f"In {form.name} form", "bold secondary"), (own, "muted")])
    borne = {each.name for each in creature.conditions}
    if implied := [vitals.words(name) for name in creature.readout.conditions if name not in borne]:
        lines.append([("also " if borne else "", "muted"), (", ".join(implied), "warn")])
    if held := creature.concentration:
        lines.append(
            [
                (f"◆ Concentrating on {held.spell}", "secondary"),
                (vitals.time_left(held.expiry, state), "muted"),
            ]
        )
    return lines


def _condition(condition: Condition, bearer: int, state: State, rules: Rules | None) -> Line:
    source, against = (state.creatures.get(who or 0) for who in (condition.source, condition.against))
    facts = [
        _ending(condition.expiry, state) if condition.expiry else "",
        f"{condition.save[0].title()} save DC {condition.save[1]}" if condition.save else "",
        f"escape DC {condition.escape_dc}" if condition.escape_dc else "",
        f"from {source.name}" if source and source.id != bearer else "",
        f"against {against.name}" if against else "",
        "" if condition.value is None else str(condition.value),
        condition.note,
    ]
    does = feature_text.what_it_does(state, rules, condition)
    return [
        (vitals.levelled(condition.name, condition.level), "bold warn"),
        (f" {', '.join(filter(None, facts))}".rstrip(), "muted"),
        (f" · {does}" if does and feature_text.is_brief(condition, does) else "", ""),
    ]


def _long_effects(creature: Creature, state: State, referee: Referee) -> list[tuple[str, str]]:
    """What its conditions do, where that would push the attacks out of view. Each text comes once."""
    names = {
        feature_text.at_length(referee, state, each): title_of(each.name)
        for each in creature.conditions
        if not feature_text.is_brief(each, feature_text.what_it_does(state, referee.rules, each))
    }
    return [(name, text) for text, name in names.items()]


def _ending(expiry: Expiry, state: State) -> str:
    rounds, anchor = vitals.rounds_left(expiry, state), state.creatures.get(expiry.anchor or 0)
    if anchor and rounds <= 1:
        return f"until {anchor.name}'s turn {expiry.edge}s"
    if rounds >= 10 * ROUNDS_A_MINUTE:
        return f"{vitals.time_left(expiry, state).strip()} left"
    return f"{rounds} round{'s' if rounds != 1 else ''} left"
