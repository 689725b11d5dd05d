"""The dialogs for weapons and armour. They submit `arm`, `stow` and `wear`."""

import re
from collections.abc import Callable, Iterable, Mapping

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from engine.errors import Refusal
from engine.language import matching
from engine.record.action import Attack
from engine.record.sheet import Armor, Sheet, Weapon
from engine.resolve.actions.gear import listed_armor, listed_weapon
from engine.resolve.attacks.strikes import STATED
from engine.rules.schema import ArmorKind, Rules
from engine.text import one_line, quote, slug
from saves.playing import Fight
from screens.dialogs import Choice, Dialog, Pick, plain
from screens.roster.buttons import Button, Buttons
from screens.widgets.feature_text import summary_of
from screens.widgets.fields import ON, Field
from screens.widgets.form_fields import FormFields
from screens.widgets.rows import Rows
from screens.widgets.sheet_text import SHIELD, properties_of
from screens.widgets.spans import Line, fit
from screens.widgets.vitals import words

_OWN = "Something else…"
_ATTACK = re.compile(r"(?:(?!d?[0-9])(.*?)[ ,:]+)??([+-] ?[0-9]+)(?: to hit)?[ ,:]+([0-9d].*)", re.I)
_FINAL = (
    "As on the character's sheet. With this, no ability, proficiency or bonus is added to it or to damage"
)


def written_attack(text: str) -> tuple[str, str] | None:
    """`Axe +7 1d8+4 slashing` as its name, which may be empty, and the words that `arm` takes after that."""
    found = _ATTACK.fullmatch(one_line(text))
    return (found[1] or "", f"{found[3]} hit={found[2].replace(' ', '')}") if found else None


def _detail(rules: Rules, item: Weapon | Armor, wielded: Attack | None = None) -> str:
    if isinstance(item, Armor):
        kind = "" if item.kind in ("none", slug(item.name)) else f", {words(item.kind)}"
        numbers = f"base AC {item.base}{kind}"
    else:
        numbers = " + ".join(f"{part.dice} {part.type}".strip() for part in (wielded or item).damage)
        to_hit = wielded.to_hit if wielded else item.properties.get(STATED)
        numbers = numbers if to_hit is None else f"{to_hit:+} {numbers}"
    properties = properties_of({name: n for name, n in item.properties.items() if name != STATED}, rules)
    return ", ".join(filter(None, [numbers, *properties]))


def _on_offer(rules: Rules, item: Weapon | Armor) -> str:
    """Armour says what is added to it, which is all that tells a monk's from none."""
    kind = rules.armor_kinds.get(item.kind) if isinstance(item, Armor) else None
    if kind is None:
        return _detail(rules, item)
    dex = f"Dex (up to {kind.dex_cap})" if kind.dex_cap < ArmorKind().dex_cap else "Dex"
    added = [*([dex] if kind.dex else []), *(each.title() for each in kind.plus)]
    base, comma, rest = _detail(rules, item).partition(", ")
    return " + ".join([base, *added]) + comma + rest


def _word(field: Field) -> str:
    """A field as words of `arm` or `wear`. A to-hit may be written in front of the damage too."""
    value = field.value.strip()
    if field.kind == "switch":
        return field.key
    if field.key:
        return f"{field.key}={quote(value.removesuffix('to hit').strip())}"
    attack = written_attack(value)
    return attack[1] if attack and not attack[0] else value


class Gear(Dialog[None]):
    """What a creature wields and wears. `carry_out` takes a command line, and raises Refusal."""

    DEFAULT_CSS = "Gear Rows { height: 7; } Gear .hint { margin: 0 1 1 1; }"
    BINDINGS = [
        Binding("w", "choose_weapon", show=False),
        Binding("a", "choose_armor", show=False),
        Binding("delete,backspace", "put_away", show=False),
    ]

    def __init__(self, fight: Fight, who: int, carry_out: Callable[[str], object]) -> None:
        super().__init__(
            f"Weapons and armour of {fight.state.creatures[who].name}", keys="↑↓ move · Esc when done"
        )
        self._fight, self._who, self._carry_out = fight, who, carry_out
        self._rules = fight.encounter.rules
        self._items = Rows(
            self._row, lasting=True, empty="Nothing yet. Press w for a weapon, or a for armour."
        )
        self._items.remove_class("panel")
        self._ac, self._buttons = Static(classes="hint"), Buttons(focusable=False, last_at_right=True)

    @property
    def _sheet(self) -> Sheet:
        return self._fight.state.creatures[self._who].sheet

    def _row(self, item: Weapon | Armor, width: int) -> Line:
        wielded = self._fight.weapon_attacks(self._fight.state.creatures[self._who]).get(item.name)
        return [
            (fit(item.name, 20), "bold"),
            (f" {_detail(self._fight.encounter.rules, item, wielded)}", "muted"),
        ]

    def body(self) -> ComposeResult:
        yield from (self._items, self._ac, self._buttons)

    def on_mount(self) -> None:
        self._buttons.show(
            Button("w", "Weapon", self.action_choose_weapon),
            Button("a", "Armour", self.action_choose_armor),
            Button("Enter", "Change", self.accept),
            Button("Del", "Put away", self.action_put_away),
            Button("Esc", "Done", self.action_back, lit=True),
        )
        self._list()

    def _list(self) -> None:
        sheet, ac = self._sheet, self._fight.state.creatures[self._who].readout.ac
        self._items.show([*([sheet.armor] if sheet.armor else []), *sheet.weapons])
        self._ac.update(f"AC {'?' if ac is None else ac}")

    def _do(self, verb: str, rest: str) -> None:
        self._carry_out(f"{verb} {quote(self._fight.state.creatures[self._who].name)} {rest}")
        self.query_one(".problem").display = False
        self._list()

    def _try(self, verb: str, name: str) -> None:
        try:
            self._do(verb, quote(name))
        except Refusal as refusal:
            self.complain(refusal)

    def _choose(self, title: str, listed: Iterable[Weapon | Armor], own: Weapon | Armor) -> None:
        def chosen(item: Weapon | Armor | None) -> None:
            if item is own:
                self._describe(own)
            elif item is not None:
                self._try("wear" if isinstance(item, Armor) else "arm", item.name)

        choices = [Choice(own, _OWN, "Describe your own")]
        choices += [Choice(each, each.name, _on_offer(self._rules, each)) for each in listed]
        self.app.push_screen(Pick(title, choices), chosen)

    def action_choose_weapon(self) -> None:
        self._choose("Weapon or shield", self._weapons(), Weapon(""))

    def _weapons(self) -> list[Weapon]:
        return [listed_weapon(self._rules, name) for name in self._rules.weapons]

    def action_choose_armor(self) -> None:
        listed: list[Weapon | Armor] = [listed_armor(self._rules, name) for name in self._rules.armor]
        listed += [each for each in self._weapons() if SHIELD in each.properties]
        self._choose("Armour or shield", listed, Armor("", 10, next(iter(self._rules.armor_kinds), "")))

    def action_put_away(self) -> None:
        if isinstance(item := self._items.current, Weapon):
            self._try("stow", item.name)
        elif item is not None:
            self._try("wear", "none")

    def accept(self) -> None:
        if self._items.current is not None:
            self._describe(self._items.current)

    def _describe(self, item: Weapon | Armor) -> None:
        self.app.push_screen(Item(self._fight, item, self._do))


class Item(Dialog[None]):
    """One weapon or suit of armour, with each property that the ruleset has."""

    DEFAULT_CSS = """
    Item > VerticalGroup { height: 23; padding: 0 1; }
    Item .hint { height: 2; margin: 1 1 0 1; }
    Item .problem, Item #buttons { margin-top: 0; }
    """

    def __init__(self, fight: Fight, item: Weapon | Armor, do: Callable[[str, str], object]) -> None:
        kind = "Armour" if isinstance(item, Armor) else "Weapon"
        super().__init__(kind, accept="Save", keys="Tab moves · Space switches · Enter saves · Esc cancels")
        self._item, self._do, self._rules = item, do, fight.encounter.rules
        if isinstance(item, Armor):
            numbers = [
                Field("base", "Base AC", value=str(item.base)),
                Field("", "Kind", "choice", item.kind, list(self._rules.armor_kinds)),
            ]
        else:
            unit = fight.state.unit
            reach = "/".join(str(feet // unit.feet) for feet in (item.range, item.long_range) if feet)
            damage = " ".join(f"{part.dice} {part.type}".strip() for part in item.damage)
            stated = f"{item.properties[STATED]:+}" if STATED in item.properties else ""
            numbers = [
                Field("hit", "To hit", value=stated, hint="+7, or leave it to be worked out"),
                Field("", "Damage", value=damage, hint="1d8 slashing 1d6 fire"),
                Field("bonus", "Magic bonus", value=str(item.bonus)),
                Field("rank", "Proficiency rank", value=str(item.rank)),
                Field("range", "Range", value=reach, hint="near/far", note=unit.name),
                Field("ranged", "Ranged", "switch", ON if item.ranged else ""),
            ]
        named = Field("name", "Name", value=item.name)
        self._form = FormFields([named, *numbers, *self._properties(item.properties)])
        self._hint = Static(classes="hint")

    def _properties(self, held: Mapping[str, int]) -> Iterable[Field]:
        """Those that it has come first, then armour's usual ones. `wear` takes Light as a kind."""
        rules, is_armor = self._rules, isinstance(self._item, Armor)
        kinds = rules.armor_kinds if is_armor else {}
        usual = {name for each in rules.armor if is_armor for name in listed_armor(rules, each).properties}
        listed = (listed_weapon(rules, each) for each in rules.weapons if is_armor)
        for_weapons = {name for each in listed if each.damage for name in each.properties} - usual - set(held)
        offered = (name for name in rules.properties if name not in for_weapons)
        for name in sorted(offered, key=lambda name: (name not in held, name not in usual)):
            rule, label = rules.properties[name], words(name).capitalize()
            if rule.numbered:
                yield Field(name, label, value=str(held.get(name, "")), hint="—")
            elif name not in kinds:
                yield Field(name, label, "switch", ON if name in held else "")

    def body(self) -> ComposeResult:
        yield from (self._form, self._hint)

    @on(Rows.Changed)
    def _explain(self, event: Rows.Changed) -> None:
        key = event.item.key
        meaning = summary_of(self._rules, self._rules.item_property(key))
        self._hint.update(plain(_FINAL if key == "hit" else meaning))

    def answer(self) -> None:
        named, *fields = self._form.items
        name, armor = one_line(named.value), isinstance(self._item, Armor)
        if not name:
            raise Refusal("It needs a name.")
        self._check_against_the_list(name, {field.key for field in fields if not field.value.strip()})
        said = [_word(field) for field in fields if field.value.strip()]
        self._do("wear" if armor else "arm", " ".join([quote(name), *said]))
        if not armor and self._item.name and not matching.exact(name, [self._item.name]):
            self._do("stow", quote(self._item.name))

    def _check_against_the_list(self, name: str, unset: set[str]) -> None:
        """A listed name brings all that the list gives it, so switching some of that off would do nothing."""
        armor = isinstance(self._item, Armor)
        if listed := matching.exact(name, self._rules.armor if armor else self._rules.weapons):
            given = (listed_armor if armor else listed_weapon)(self._rules, listed).properties
            if dropped := [each for each in given if each in unset]:
                raise Refusal(f"{name} always has {words(dropped[0])}. Give it another name to drop that.")
