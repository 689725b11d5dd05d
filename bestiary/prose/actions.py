"""A stat block's passages as the actions that the engine plays."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bestiary.block import Block, Passage
from bestiary.prose.aiming import aimed_action
from bestiary.prose.area import area_in
from bestiary.prose.attacks import read_attack
from bestiary.prose.damage import read_damage
from bestiary.prose.deeds import read_deed
from bestiary.prose.follow_ups import with_follow_ups
from bestiary.prose.outcome import Outcome, size_in
from bestiary.prose.phrases import count_of, phrase
from bestiary.prose.revised.casting import as_parts, own_shapechange, read_casting
from bestiary.prose.revised.reactions import answering_a_hit
from bestiary.prose.revised.shapes import in_their_forms, read_shapes
from bestiary.prose.revised.whole_action import lifted
from bestiary.prose.routines import ROLLED, Repertoire, read_routines, thrown_routines
from bestiary.prose.saves import find_save, has_caveat, read_save
from bestiary.prose.titles import read_title
from bestiary.prose.who import no_larger_than, read_who
from bestiary.prose.wording import AMOUNT, MAX_PARSED, SIZE, dice_in, pattern, sentences, tidy
from engine.record.action import Action, Cost, Inflict, Step
from engine.rules.shorthands import raises_ac
from engine.text import slug

_OFFERS_OPTIONS = pattern(r"of the following(?! spells)|detailed below")
_ORDINALS = {"First": 1, "Second": 2, "Third": 3, "Fourth": 4}
_STRIKES = pattern(r"(?:melee|ranged)[\w ]{0,30} attack(?: roll)?:")
_ONE_OF = pattern(r"one of the following (?:\w+ )?effects")
_ONLY_OFFERS = pattern(r"[^.]{0,60} uses one of the following [\w ]{1,30}[.:]?")
_OPTION = re.compile(r"(?:^|(?<=[.:] ))(?:[-•*] |\d{1,2}[.:] )?([A-Z][\w'-]+(?: [A-Z][\w'-]+){0,3})\. ", re.M)
_SOMEONE = r"(?:the|one|a) (?:(?!\b(?:if|when|can|that)\b)[\w' -]){1,60}? "
_HEALS = pattern(rf"{_SOMEONE}regains ({AMOUNT}) hit points(?! at the)")
_GIVES_TEMP_HP = pattern(rf"{_SOMEONE}gains ({AMOUNT}) temporary hit points")
_HURTS = pattern(r"(?:the target|one creature(?:(?!\b(?:if|when|that)\b)[\w' -]){0,60}?) takes ")
_VANISHES = pattern(rf"{_SOMEONE}(?:(?:turns?|becomes?) invisible|ha(?:s|ve) the invisible condition)")
_RAISES_AC = pattern(
    r"the [\w' -]{1,40} adds (\d{1,2}) to its AC "
    r"against one melee attack that would hit it\."
    r"(?: to do so, [^.]{0,120}\.)?"
)
_BORROWS = pattern(r"[^.]{0,160}\b(?:makes|uses)\b")
_IF_IT_HITS = pattern(
    r"if the attack hits, (?:(?:that creature|the target) takes the \w+'s damage(?:,| and) )?"
)
_SIZED = pattern(rf"(?P<size>{SIZE}) or smaller")
_CONCENTRATES = pattern(r"lasts as long as [\w' -]{1,40} maintains concentration")
_AFTER_HITS = pattern(r"\bif (?:that attack hits|(?:both|all) (?:of those )?attacks hit)([^.]{1,200})")
_CASTS_ONE = pattern(r"and casts (?:one|a) spell(?=\.)")
_BOLTS = r"creates (?P<count>COUNT) WORDS, each of which can strike a target"
_AS_MANY = pattern(r"as many ([\w ]{1,30}) as it has (\w+)")


def read_actions(block: Block) -> list[Action]:
    """Every action of the block, each under a name of its own, with the traits that force a save last."""
    sections: tuple[tuple[Cost, list[Passage]], ...] = (
        ("action", block.actions),
        ("bonus-action", block.bonus_actions),
        ("reaction", block.reactions),
        ("legendary", block.legendary_actions),
        ("lair", block.lair_actions),
    )
    printed = [
        each
        for cost, passages in sections
        for passage in _with_options(passages)
        for each in _options(_unread(passage, cost))
    ]
    plain = [lifted(each.text) if len(each.text) <= MAX_PARSED else (each.text, []) for each, _ in printed]
    actions = [
        _read(
            replace(action, text=text, reminder=text.replace("\n", " ")) if amendments else action,
            intro,
            block,
        )
        for (action, intro), (text, amendments) in zip(printed, plain, strict=True)
    ]
    for trait in block.traits:
        cost: Cost = "bonus-action" if trait.text.lower().startswith("as a bonus action") else "free"
        action = _read(_unread(trait, cost))
        if action.save:
            actions.append(replace(action, triggers=()))
    actions = list(_named_apart([*actions, *own_shapechange(actions)]))
    parts = [each for each in actions if each.cost in ("action", "bonus-action") and not is_multiattack(each)]
    lore = " ".join(trait.text[:MAX_PARSED] for trait in block.traits)
    known = Repertoire(parts)
    actions = [_with_routines(action, known, parts, lore) for action in actions]
    actions = with_follow_ups(actions, known)
    actions = [aimed_action(answering_a_hit(_as_that_attack(each, actions), actions)) for each in actions]
    for place, ((whole, _), (_, amendments)) in enumerate(zip(printed, plain, strict=True)):
        for amend, found in amendments:
            actions[place] = amend(replace(actions[place], text=whole.text), found)
    return in_their_forms(actions)


def is_multiattack(action: Action) -> bool:
    return slug(action.name).startswith(("multiattack", "multi-attack"))


def _unread(passage: Passage, cost: Cost) -> Action:
    name, limit, legendary_cost = read_title(passage.name)
    text = tidy(passage.text)
    return Action(name, text, cost, legendary_cost, limit, reminder=text.replace("\n", " "))


def _with_options(passages: Sequence[Passage]) -> list[Passage]:
    """Put back under "Breath Weapons" the breaths that a format lists as passages of their own."""
    merged: list[Passage] = []
    for passage in passages:
        last = merged[-1] if merged else Passage("")
        kind = passage.name.lower().strip(" .").rpartition(" ")[2]
        if kind and kind in last.name.lower() and _OFFERS_OPTIONS.search(last.text[:MAX_PARSED]):
            merged[-1] = Passage(last.name, f"{last.text}\n{passage.name.strip(' .')}. {passage.text}")
        else:
            merged.append(passage)
    return merged


def _options(action: Action) -> Iterator[tuple[Action, str]]:
    """The action, or each option that it offers with the words that introduce them. They share its limit."""
    intro, *options = _OPTION.split(action.text)
    if len(options) < 4 or not _OFFERS_OPTIONS.search(intro) or _STRIKES.match(intro):
        yield action, ""
        return
    intro = "" if _ONLY_OFFERS.fullmatch(intro.strip()) else " ".join(intro.split())
    for name, text in zip(options[::2], options[1::2], strict=True):
        nth = _ORDINALS.get(name.split()[0], 0) if action.limit else 0
        yield replace(action, name=name, text=text.strip(), reminder=" ".join(text.split()), nth=nth), intro


def _read(action: Action, intro: str = "", block: Block | None = None) -> Action:
    if len(action.text) > MAX_PARSED or is_multiattack(action):
        return action
    said = sentences(action.text)
    if action.cost == "reaction" and "melee" in action.text and (guard := _RAISES_AC.match(action.reminder)):
        rest = action.reminder[guard.end() :].strip()
        action = replace(action, triggers=(raises_ac(int(guard[1]), rest),), reminder=rest)
    elif struck := _attack_and_its_choices(action):
        action = struck
    elif (deed := read_casting(action, block) or (block and read_shapes(action, block))) or (
        deed := read_deed(action, block.ac if block else None)
    ):
        action = deed
    elif (place := find_save(said)) is not None:
        action = _with_its_save(action, said, place, intro)
    else:
        action = _without_a_roll(action, said)
    if intro:
        # An introduction that only gives the order of its options is played.
        told = "" if action.nth and intro.endswith(":") else intro
        action = replace(action, text=f"{intro}\n{action.text}", reminder=f"{told} {action.reminder}".strip())
    return action


def _with_its_save(action: Action, said: list[str], place: int, intro: str) -> Action:
    forced = read_save(action.name, said[place:])
    lead = " ".join([intro, *said[: place + 1]])
    before = [read_who(each) for each in said[:place]]
    whos = [*before, forced.who, *([read_who(intro)] if intro else [])]
    unread = [each for each, who in zip(said, before, strict=False) if has_caveat(who.rest)]
    return replace(
        action,
        save=forced.save,
        area=area_in(lead),
        shots=count_of(bolts["count"]) if (bolts := phrase(_BOLTS).search(lead)) else 1,
        magical=bool(pattern(r"(?<!non)magic").search(lead)),
        reminder=" ".join([*unread, *forced.unread]),
        only=tuple(fact for who in whos for fact in who.only),
        needs=tuple(fact for who in whos for fact in who.needs),
        whose=forced.who.whose,
        concentration=bool(_CONCENTRATES.search(lead)),
        triggers=forced.triggers,
    )


def _attack_and_its_choices(action: Action) -> Action | None:
    """Effects that a hit chooses among are for the GM, from the sentence that offers them."""
    said = sentences(action.reminder)
    hit = next((n for n, each in enumerate(said) if "Hit:" in each), len(said))
    offer = next((n for n, each in enumerate(said) if n >= hit and _ONE_OF.search(each)), None)
    if offer is None:
        return read_attack(action, action.reminder)
    certain = max(offer, hit + 1)
    struck = read_attack(action, " ".join(said[:certain]))
    return struck and replace(struck, reminder=" ".join([struck.reminder, *said[certain:]]).strip())


def _without_a_roll(action: Action, said: Sequence[str]) -> Action:
    """Healing, damage or invisibility stated outright. The text stays as the reminder unless that is all."""
    for sentence in said[:2]:
        if found := _HEALS.match(sentence):
            whole = found.end() >= len(action.text) - 1
            return replace(action, healing=dice_in(found[1]), reminder="" if whole else action.reminder)
        if found := _GIVES_TEMP_HP.match(sentence):
            return replace(action, temp_hp=dice_in(found[1]))
        if (found := _HURTS.match(sentence)) and (dealt := read_damage(sentence, found.end())):
            return replace(action, damage=dealt.damage)
        if _VANISHES.match(sentence):
            return replace(action, conditions=(Inflict("invisible"),))
    return action


def _named_apart(actions: Sequence[Action]) -> Iterator[Action]:
    """A legendary Bite that borrows the ordinary Bite needs another name, or neither could be chosen."""
    taken: dict[str, int] = {}
    for action in actions:
        name = action.name
        if slug(name) in taken:
            name = f"{action.name} ({action.cost.replace('-', ' ').title()})"
        while slug(name) in taken:
            taken[slug(action.name)] += 1
            name = f"{action.name} ({taken[slug(action.name)]})"
        taken[slug(name)] = 1
        yield replace(action, name=name)


def _with_routines(action: Action, known: Repertoire, parts: list[Action], lore: str) -> Action:
    if (
        any(
            (
                action.attack,
                action.save,
                action.conditions,
                action.triggers,
                action.do,
                action.text[MAX_PARSED:],
            )
        )
        or action.casts
    ):
        return action
    if is_multiattack(action):
        counted = _counted(action.text, lore)
        text, spells = as_parts(counted, parts)
        if _CASTS_ONE.search(text):
            text, spells = _CASTS_ONE.sub("and uses Spellcasting", text), [*spells, Action("Spellcasting")]
        routines, unread = read_routines(text, Repertoire([*parts, *spells]) if spells else known)
        reminder = " ".join(unread) if routines and counted == action.text else action.reminder
        if routines and ROLLED.search(text) and not sentences(text)[1:]:
            return replace(action, routines=routines, reminder=reminder, rolls_count=True)
        after_hits = tuple(known.named(found[1])) if (found := _AFTER_HITS.search(counted)) else ()
        if routines and counted != action.text and (many := _AS_MANY.search(action.text)):
            action = replace(action, for_each=slug(many[2]))
            reminder = " ".join(unread) if f"one of its {many[2]} dies" in lore else reminder
        thrown = thrown_routines(text, routines, known)
        return replace(action, routines=routines, reminder=reminder, after_hits=after_hits, thrown=thrown)
    first, *later = sentences(action.text) or [""]
    if action.cost == "reaction" and first.startswith("Trigger:") and later:
        first, later = later[0], [first, *later[1:]]
    if not _BORROWS.match(first) or re.search(r"^(?:if|when|for)\b|to cast", first, re.IGNORECASE):
        return action
    routines, unread = read_routines(first, known)
    routines = tuple(routine for routine in routines if action.name not in routine)
    return replace(
        action, routines=routines, reminder=action.reminder if unread or later or not routines else ""
    )


def _as_that_attack(action: Action, actions: Sequence[Action]) -> Action:
    """One that makes another's attack and does more if it hits, as Swallow does, is an attack itself."""
    first, *later = sentences(action.text) or [""]
    hits = _IF_IT_HITS.match(later[0]) if later and len(action.routines) == 1 else None
    attacks = [each.attack for each in actions if hits and (each.name,) == action.routines[0] and each.attack]
    if not (hits and attacks) or is_multiattack(action):
        return action
    size = size_in(_SIZED.search(first))
    outcome = Outcome(action.name, size)
    outcome.begin(later[0], hits.end())
    for sentence in later[1:]:
        outcome.follow(sentence)
    outcome.settle(timed_alone=False)
    steps = (*attacks[0].hit, *(Step(give=each) for each in outcome.given), *outcome.all_steps)
    if steps == attacks[0].hit or outcome.damage or outcome.push:
        return action
    return replace(
        action,
        attack=replace(attacks[0], hit=steps),
        routines=(),
        needs=(*read_who(first).needs, *([no_larger_than(size)] if size else [])),
        reminder=" ".join(outcome.unread),
    )


def _counted(text: str, lore: str) -> str:
    """The text with "as many bites as it has heads" put as the number of heads that a trait gives."""
    found = _AS_MANY.search(text)
    count = found and re.search(rf"has (\w+) {found[2]}", lore)
    return text.replace(found[0], f"{count[1]} {found[1]}") if found and count else text
