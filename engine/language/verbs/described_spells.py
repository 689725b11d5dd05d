"""The words after a spell's name that add to it, or describe one that the app does not have."""

from msgspec.structs import replace

from engine.errors import Refusal
from engine.language import matching
from engine.language.args import Args
from engine.language.effect_words import read_effect
from engine.language.setters import ability
from engine.language.verbs.conditions import read_condition
from engine.record.action import Action, Attack, Damage, Inflict, Save
from engine.record.spell import Spell
from engine.terms import ABILITIES, ABILITY_NAMES, SQUARE_FEET, Ability

# Further than any map, since the GM has not said how far it reaches.
_ANY_RANGE = 10_000
DESCRIBING = ("conc", "attack", "melee", "half", "repeat", "heal", "temp")
_NO_ROLL = "No save was rolled. For one, name its ability: amend wis, or amend dex half"
_NO_HALF = "The save is the one on the sheet. If a success takes half damage: amend half"


def with_damage(spell: Spell, parts: tuple[Damage, ...]) -> Spell:
    """More parts for whatever roll it has. An untyped one takes the type of its first."""
    if not parts:
        return spell
    effect = spell.effect or Action(spell.name, magical=True, reminder=spell.text)

    def joined(own: tuple[Damage, ...]) -> tuple[Damage, ...]:
        return (*own, *(replace(each, type=each.type or (own[0].type if own else "")) for each in parts))

    if effect.healing and not any(each.type for each in parts):
        effect = replace(effect, healing="+".join([effect.healing, *(each.dice for each in parts)]))
    elif effect.attack:
        effect = replace(effect, attack=replace(effect.attack, damage=joined(effect.attack.damage)))
    elif effect.save and not effect.damage:
        effect = replace(effect, save=replace(effect.save, damage=joined(effect.save.damage)))
    elif effect.damage and spell.shots:
        raise Refusal(f"Each of {spell.name}'s darts would deal that. Type the extra damage on its own line.")
    else:
        effect = replace(effect, damage=joined(effect.damage))
    return replace(spell, effect=effect)


class Description:
    """`[conc] [attack|melee|dex] [DICE TYPE...] [half] [heal|temp] [CONDITION [ROUNDS] [repeat]]`."""

    def __init__(self) -> None:
        self.parts: list[Damage] = []
        self.flags: set[str] = set()
        self.save: Ability | None = None
        self.given: list[Inflict] = []
        self.doubt = ""
        self.adds = False  # Whether a part has a plus sign, as in `9 +4`.

    def read_flag(self, args: Args) -> bool:
        """The words that can be nobody's name."""
        if flag := args.flag(*DESCRIBING):
            self.flags.add(flag)
        elif (text := args.keyed("save")) is not None:
            self.save = ability(text)
        elif self.given and (effect := read_effect(args, self.given[-1].effect)):
            self.given[-1] = replace(self.given[-1], effect=effect)
        elif self.given and _is_duration(args):
            self.given[-1] = replace(self.given[-1], rounds=args.number("The rounds", 1, 100_000))
        else:
            return False
        return True

    def read_damage(self, args: Args) -> bool:
        word, part = args.peek(), args.damage()
        if word and part:
            self.parts.append(part)
            self.adds |= word.text.startswith("+")
        return part is not None

    def read_condition(self, args: Args) -> None:
        word = args.words[args.at]
        if self.save is None and word.plain in (*ABILITIES, *ABILITY_NAMES):
            self.save = ability(word.plain)
            args.at += 1
            args.flag("save")
            return
        name = None if word.key else read_condition(args)
        # Any text may be a condition, but an unknown word straight after dice is a mistyped damage type.
        after_dice = bool(self.parts) and not self.parts[-1].type
        if name is None or (after_dice and name not in args.rules.conditions and not word.quoted):
            args.at -= name is not None
            raise args.stray([*args.rules.damage.types, *args.rules.conditions, *DESCRIBING])
        self.given.append(Inflict(name))

    def take_total_to_hit(self) -> int | None:
        """Of two plain numbers the first is that, as it is for a spell that the app has."""
        is_no_attack = self.save and self.flags.isdisjoint({"attack", "melee"})
        first_two = self.parts[:2]
        if is_no_attack or self.adds or not self.flags.isdisjoint({"heal", "temp"}) or len(first_two) < 2:
            return None
        if first_two[0].type or not all(each.dice.isdecimal() for each in first_two):
            return None
        self.flags.add("attack")
        return int(self.parts.pop(0).dice)

    def assume_save(self, save: Ability | None) -> None:
        """The one on the caster's sheet, unless the line says how the spell works."""
        is_said = self.save or not self.flags.isdisjoint({"attack", "melee", "heal", "temp"})
        if save and not is_said and (self.parts or self.given):
            self.save = save
            self.doubt = _NO_HALF if self.parts and "half" not in self.flags else ""

    def check_numbers(self, name: str) -> None:
        """Two plain numbers are likely a total to hit and its damage, and not to be added up."""
        plain = [each.dice for each in self.parts[:2] if each.dice.isdecimal()]
        if plain[1:] and not (self.adds or self.parts[0].type):
            first, second = plain
            raise Refusal(
                f"{name} has no roll for {first}. For an attack: hit WHO {first} {second}."
                f" To add them up, write {first} +{second}."
            )

    def spell(self, name: str, level: int) -> Spell:
        spell = Spell(name, level, concentration="conc" in self.flags)
        spell = replace(
            spell, text="It is not in the SRD: describe it on the line, or use attack, save or cond."
        )
        rolls = self.save or not self.flags.isdisjoint({"attack", "melee"})
        return replace(spell, effect=self._effect(name)) if rolls or self.parts or self.given else spell

    def _effect(self, name: str) -> Action:
        action, parts = Action(name, magical=True), tuple(self.parts)
        given = tuple(replace(each, repeat_save="repeat" in self.flags) for each in self.given)
        if not self.flags.isdisjoint({"half", "repeat"}) and self.save is None:
            raise Refusal("half and repeat go with a save, such as save=dex.")
        if not self.flags.isdisjoint({"heal", "temp"}):
            amount = "+".join(each.dice for each in parts) or None
            healing, temp_hp = (amount, None) if "heal" in self.flags else (None, amount)
            return replace(action, healing=healing, temp_hp=temp_hp, conditions=given)
        if self.flags.isdisjoint({"attack", "melee"}):
            if self.save is None:
                return replace(action, damage=parts, conditions=given, reminder=_NO_ROLL if parts else "")
            save = Save(self.save, None, parts, "half" in self.flags, given)
            return replace(action, save=save, reminder=self.doubt)
        reach, range = (SQUARE_FEET, None) if "melee" in self.flags else (None, _ANY_RANGE)
        attack = Attack(reach=reach, range=range, spell=True, magical=True, damage=parts, conditions=given)
        if self.save:
            attack = replace(attack, conditions=(), save=Save(self.save, conditions=given))
        return replace(action, attack=attack)


def _is_duration(args: Args) -> bool:
    """After a condition a number is its rounds, unless a damage type follows."""
    word, *following = args.words[args.at : args.at + 2]
    return word.plain.isdecimal() and not any(
        matching.exact(e.plain, args.rules.damage.types) for e in following
    )
