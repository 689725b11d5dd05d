"""5etools' `_copy`: a monster written as the changes to another, in the same file or in the SRD."""

import re
from collections.abc import Callable
from typing import Any

from bestiary.block import Block, Passage
from bestiary.importers.sheets import MAX_LIST, MAX_TEXT
from bestiary.importers.source import name_of
from bestiary.importers.srd_base import srd_original
from bestiary.importers.values import Data, dig, mapping, sequence, whole, words
from engine.errors import Refusal

_MAX_CHAIN = 20
_MAX_MODS = 100
_WORDED = ("entries", "entry", "items", "headerEntries", "footerEntries")
_PROSE = ("trait", "action", "bonus", "reaction", "legendary", "mythic", "spellcasting", "legendaryHeader")
# Patterns come from the file, and one that repeats or branches freely can take for ever to match.
_SAFE_PATTERN = re.compile(r"[^*+{?|]{1,200}(?:[?|][^*+{?|]{0,200}){0,3}")


class Originals:
    """The monsters of one file, for copies to be made from."""

    def __init__(self, records: list[Any], notes: list[str]) -> None:
        self._notes = notes
        self._named: dict[str, list[Data]] = {}
        for record in map(mapping, records):
            self._named.setdefault(name_of(record).casefold(), []).append(record)

    def resolved(self, record: Data, steps: int = _MAX_CHAIN) -> Data:
        """The record with all that it copies filled in."""
        copy = mapping(record.get("_copy"))
        if not copy:
            return record
        if not steps:
            raise Refusal("It copies monsters that copy it in turn.")
        merged = {**self.resolved(self._original(copy, record), steps - 1), **record}
        del merged["_copy"]
        left_out = [
            f"the template {name_of(each)}" for each in sequence(copy.get("_templates", copy.get("_trait")))
        ]
        mods = [(key, mod) for key, group in mapping(copy.get("_mod")).items() for mod in sequence(group)]
        if len(mods) > _MAX_MODS:
            raise Refusal(f"It makes more than {_MAX_MODS} changes to the monster that it copies.")
        for key, mod in mods:
            for field in _PROSE if key == "*" else [key]:
                if not _apply(merged, field, mod if isinstance(mod, dict) else {"mode": mod}):
                    left_out.append(f"the change {words(dig(mod, 'mode'))}")
        if left_out:
            self._notes.append(f"{name_of(record)} came in without {', '.join(dict.fromkeys(left_out))}.")
        return merged

    def _original(self, copy: Data, record: Data) -> Data:
        name, book = name_of(copy), words(copy.get("source"))
        namesakes = [each for each in self._named.get(name.casefold(), []) if each is not record]
        exact = [each for each in namesakes if words(each.get("source")).casefold() == book.casefold()]
        if exact or namesakes:
            return (exact or namesakes)[0]
        if block := srd_original(name):
            self._notes.append(f"{name_of(record)} is a copy of {name}, which was taken from the SRD 5.1.")
            return _as_record(block)
        raise Refusal(
            f'It is a copy of "{name}" ({book or "no source"}), which is neither in this file nor in the SRD.'
        )


def _as_record(block: Block) -> Data:
    def entries(passages: list[Passage]) -> list[Data]:
        return [{"name": each.name, "entries": [each.text]} for each in passages]

    return {
        **{str(ability): score for ability, score in block.scores.items()},
        "size": block.size,
        "type": block.type,
        "alignment": block.alignment,
        "ac": words([block.ac, block.ac_note], " "),
        "hp": {"average": block.hp, "formula": block.hp_dice},
        "speed": block.speed,
        "save": block.saves,
        "skill": block.skills,
        "resist": block.resistances,
        "immune": block.immunities,
        "vulnerable": block.vulnerabilities,
        "conditionImmune": block.condition_immunities,
        "senses": block.senses,
        "languages": block.languages,
        "cr": block.cr,
        "trait": entries(block.traits),
        "action": entries(block.actions),
        "bonus": entries(block.bonus_actions),
        "reaction": entries(block.reactions),
        "legendary": entries(block.legendary_actions),
    }


def _apply(record: Data, field: str, mod: Data) -> bool:
    """Make one change, if it is of a kind that is understood. The original's lists are left as they are."""
    old, items = sequence(record.get(field)), sequence(mod.get("items"))
    match mode := mod.get("mode"):
        case "remove":
            record[field] = None
        case "appendArr" | "appendIfNotExistsArr":
            record[field] = old + [each for each in items[:MAX_LIST] if each not in old]
        case "prependArr":
            record[field] = items + old
        case "insertArr":
            at = whole(mod.get("index")) or 0
            record[field] = old[:at] + items + old[at:]
        case "removeArr":
            gone = {_key(each) for each in sequence(mod.get("names")) + items}
            record[field] = [each for each in old if _key(each) not in gone]
        case "replaceArr" | "replaceOrAppendArr":
            keys, index = [_key(each) for each in old], whole(dig(mod, "replace.index"))
            wanted = _key(mod.get("replace"))
            at = index if index is not None else keys.index(wanted) if wanted in keys else len(old)
            record[field] = old[:at] + items + old[at + 1 :]
            return at < len(old) or mode == "replaceOrAppendArr"
        case "replaceTxt":
            return _replace_text(record, field, mod)
        case "addSenses":
            senses = map(mapping, sequence(mod.get("senses")))
            added = [f"{words(each.get('type'))} {words(each.get('range'))} ft." for each in senses]
            record["senses"] = sequence(record.get("senses")) + added
        case _:
            return False
    return True


def _key(entry: Any) -> str:
    """A name without its recharge or its form, which the SRD and 5etools write differently."""
    return re.split(r" [({]", words(entry))[0].casefold()


def _replace_text(record: Data, field: str, mod: Data) -> bool:
    pattern, new = words(mod.get("replace")), words(mod.get("with"))
    if not _SAFE_PATTERN.fullmatch(pattern) or len(new) > 200:
        return False
    template = re.sub(r"\$(\d)", r"\\g<\1>", new.replace("\\", "\\\\"))
    try:
        compiled = re.compile(pattern, re.I if "i" in words(mod.get("flags")) else 0)
        record[field] = _reworded(record.get(field), lambda text: compiled.sub(template, text))
    except re.error:
        return False
    return True


def _reworded(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, list):
        return [_reworded(each, change) for each in value]
    if isinstance(value, dict):
        return {key: _reworded(each, change) if key in _WORDED else each for key, each in value.items()}
    if not isinstance(value, str):
        return value
    if len(value) > MAX_TEXT:
        raise Refusal(f"Its changes make a passage of more than {MAX_TEXT:,} characters.")
    return change(value)
