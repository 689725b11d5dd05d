"""The GM's own features, spells, classes and so on: TOML files in the data folder, read as they change."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from bestiary import content
from engine.errors import Refusal
from engine.record.spell import Spell
from engine.rules.content import Content, finished, read_content, self_contained
from engine.text import one_line, title_of
from saves.home import data_folder


class OwnContent(NamedTuple):
    """All of the files that load, and what is wrong with any file.

    `doubts` are those of the `problems` that leave a file playing, each with the slug that it is about.
    """

    content: Content
    problems: tuple[str, ...]
    doubts: tuple[tuple[str, str], ...]


def own_content() -> OwnContent:
    versions = []
    with suppress(OSError):
        paths = sorted((data_folder() / "content").iterdir())
        versions = [(path, *_version(path)) for path in paths]
    return _read(tuple(versions))


def _version(path: Path) -> tuple[int, int]:
    try:
        found = path.stat()
    except OSError:
        return 0, 0
    return found.st_mtime_ns, found.st_size


def _is_toml(path: Path) -> bool:
    return path.suffix.lower() == ".toml"


@lru_cache(maxsize=1)
def _read(versions: tuple[tuple[Path, int, int], ...]) -> OwnContent:
    paths = [path for path, *_ in versions if _is_toml(path)]

    def elsewhere() -> Iterable[str]:
        yield from content.names()
        for path in paths:
            with suppress(Refusal):
                other = read_content(path)
                yield from (*other.features, *other.conditions)

    files, problems = {}, [told for path, *_ in versions if (told := _why_unread(path))]
    for path in paths:
        try:
            files[path.name] = read_content(path, elsewhere, as_written=True)
        except Refusal as refusal:
            problems.append(str(refusal))
    whole, doubts = Content(), tuple(_doubts(files))
    shared = {name: each for part in files.values() for name, each in part.conditions.items()}
    for file, written in files.items():
        try:
            part = self_contained(written, shared)
        except Refusal as refusal:
            problems.append(one_line(f"{file}: {refusal}"))
            continue
        for table in Content.__struct_fields__:
            getattr(whole, table).update(getattr(part, table))
    whole.spells.update({name: _completed(name, spell) for name, spell in whole.spells.items()})
    return OwnContent(whole, (*problems, *(told for _, told in doubts)), doubts)


def _why_unread(path: Path) -> str:
    """Notepad adds `.txt` to a name, and Windows then hides it. Any other ending puts a file by."""
    if path.name.lower().endswith(".toml.txt"):
        return one_line(f"{path.name}: it is not read until its name ends in .toml.")
    return ""


def _doubts(files: dict[str, Content]) -> Iterator[tuple[str, str]]:
    if not files:
        return
    from engine.rules.slips import Slips  # Start-up pays for it only where the GM has files.

    slips = Slips(files.values(), content.everything)
    homes: dict[tuple[str, str], tuple[str, object]] = {}
    for file, part in files.items():
        yield from ((name, one_line(f"{file}: {told}")) for name, told in slips.of(part))
        for table in Content.__struct_fields__:
            for name, entry in getattr(part, table).items():
                earlier, its_entry = homes.get((table, name), (file, entry))
                if its_entry != entry:
                    yield name, one_line(f"{file}: {table}.{name}: it replaces the one in {earlier}.")
                homes[table, name] = file, entry


def _completed(name: str, spell: Spell) -> Spell:
    """A duration that is written as a book would says how long it lasts, and if it needs concentration."""
    if spell.duration:
        from bestiary.prose.wording import rounds_in

        held = spell.concentration or spell.duration.casefold().startswith("concentration")
        spell = replace(spell, concentration=held, rounds=spell.rounds or rounds_in(spell.duration))
    return finished(replace(spell, name=spell.name or title_of(name)))
