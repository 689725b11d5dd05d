"""`roundkeeper import`."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

from bestiary.importers import read_file, summary
from engine.errors import Refusal
from engine.record.sheet import Sheet
from engine.text import one_line
from screens.roster import intake


def import_files(files: Sequence[str], dry_run: bool, as_json: bool) -> int:
    """A file that is refused does not lose the others, but it makes the exit status 1."""
    sheets: list[Sheet] = []
    status = 0
    for path in map(Path, files):
        try:
            found = read_file(path)
            if dry_run:
                lines = [*intake.foresee(found, path.stem).lines, "Nothing was kept: this is a dry run."]
            else:
                lines = intake.keep(found, path.stem).lines
        except Refusal as refusal:
            print(f"roundkeeper: {one_line(str(refusal))}", file=sys.stderr)
            status = 1
            continue
        sheets += found.sheets
        heading = f"{one_line(path.name)} ({found.format})"
        print(heading, *lines, sep="\n  ", file=sys.stderr if as_json else sys.stdout)
    if as_json:
        print(json.dumps([summary(sheet) for sheet in sheets]))
    return status
