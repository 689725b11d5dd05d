"""The bundled features, spells, classes and species, as TOML. Each file is read when it is first needed.

The folder `2024` has that edition's. A file there holds only its differences from its namesake here.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from engine.record.action import Feature
from engine.rules.content import Content, read_content
from engine.rules.progression import Kind, Progression
from engine.terms import Edition

FOLDER = Path(__file__).parent
_LATER = FOLDER / "2024"
_HEADING = re.compile(r"^\[(features|classes|subclasses|species)\.([a-z0-9-]+)\]", re.MULTILINE)


def _base(path: Path) -> Path | None:
    namesake = FOLDER / path.relative_to(_LATER) if path.is_relative_to(_LATER) else None
    return namesake if namesake and namesake.exists() else None


@cache
def _read(path: Path) -> Content:
    return read_content(path, base=_base(path))


def checked(path: Path, elsewhere: Callable[[], Iterable[str]]) -> Content:
    return read_content(path, elsewhere, _base(path))


@cache
def files(pattern: str = "**/*.toml", edition: Edition = 2014) -> list[Path]:
    """An edition's own come last, so that they win."""
    first = sorted(path for path in FOLDER.glob(pattern) if not path.is_relative_to(_LATER))
    own = sorted(_LATER.glob(pattern)) if edition == 2024 else []
    replaced = set(map(_base, own))
    return [path for path in first if path not in replaced] + own


def spells_of_level(level: int, edition: Edition = 2014) -> Content:
    return _read(files(f"spells/level-{level}.toml", edition)[0])


def _of_characters(edition: Edition) -> list[Path]:
    paths = [*files("features/*.toml", edition), *files("classes/*.toml", edition)]
    return sorted(paths, key=lambda path: path.is_relative_to(_LATER))


@cache
def _homes(edition: Edition) -> dict[tuple[str, str], Path]:
    """The file that has each table's heading, so that a rogue does not wait for every class to be parsed."""
    paths = _of_characters(edition)
    inherited = [(base, path) for path in paths if (base := _base(path))]
    written = sorted(
        [*inherited, *zip(paths, paths, strict=True)], key=lambda pair: _LATER in pair[0].parents
    )
    return {each: home for path, home in written for each in _HEADING.findall(path.read_text("utf-8"))}


def progression_names(kind: Kind, edition: Edition = 2014) -> list[str]:
    return [name for table, name in _homes(edition) if table == kind]


def progression(kind: Kind, name: str, edition: Edition = 2014) -> Progression | None:
    home = _homes(edition).get((kind, name))
    return getattr(_read(home), kind).get(name) if home else None


def subclasses_beside(name: str, edition: Edition = 2014) -> dict[str, Progression]:
    """Those in a class's own file, which is where its subclasses are."""
    home = _homes(edition).get(("classes", name))
    return _read(home).subclasses if home else {}


def feature(name: str, edition: Edition = 2014) -> Feature | None:
    """A species may have a trait that monsters have."""
    home = _homes(edition).get(("features", name))
    return (
        _read(home).features.get(name) if home else traits(edition).get(name) or features(edition).get(name)
    )


@cache
def features(edition: Edition = 2014) -> dict[str, Feature]:
    """Those that a character may have."""
    return {name: each for path in _of_characters(edition) for name, each in _read(path).features.items()}


@cache
def traits(edition: Edition = 2014) -> dict[str, Feature]:
    """What a stat block's trait does, by its name."""
    return _read(files("traits.toml", edition)[0]).features


@cache
def conditions(edition: Edition = 2014) -> dict[str, Feature]:
    return {name: each for path in files(edition=edition) for name, each in _read(path).conditions.items()}


def everything() -> list[Content]:
    return [_read(path) for path in dict.fromkeys([*files(), *files(edition=2024)])]


def names(edition: Edition = 2014) -> list[str]:
    """Whatever a fact may name."""
    return [*features(edition), *traits(edition), *conditions(edition)]
