"""Tables that a package fills as it is imported."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import TypeVar

Row = TypeVar("Row")


class Registry(Mapping[str, Row]):
    """The package is imported when a row is first wanted, so that a fight is on screen before that."""

    def __init__(self, package: str) -> None:
        self._package = package
        self._rows: dict[str, Row] = {}
        self.is_filled = False

    def update(self, rows: Mapping[str, Row]) -> None:
        self._rows.update(rows)

    def filled(self) -> dict[str, Row]:
        if not self.is_filled:
            import_module(self._package)
            self.is_filled = True
        return self._rows

    def __getitem__(self, name: str) -> Row:
        return self.filled()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.filled())

    def __len__(self) -> int:
        return len(self.filled())
