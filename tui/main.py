"""The command line. Each subcommand imports what it needs, so that none pays for another."""

import errno
import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

from engine.errors import Refusal
from engine.text import one_line
from tui import later
from tui.collector import for_good

INTERRUPTED = 130
# A reader that has gone, as `head` does, is no fault.
_OUTPUT_FAULTS = {
    errno.EPIPE: "",
    errno.ENOSPC: "the disk is full",
    errno.EBADF: "it is not open for writing",
}


def main(argv: Sequence[str] | None = None) -> int:
    _prepare_streams()
    # Textual paints on a timer, and at its usual 60 a second most of a key's delay is the wait for it.
    os.environ.setdefault("TEXTUAL_FPS", "250")
    # A long history is many small objects with no cycles, which the collector would go over again and again.
    gc.set_threshold(20_000)
    try:
        try:
            return _dispatch(argv)
        finally:
            sys.stdout.flush()
    except Refusal as refusal:
        print(f"roundkeeper: {one_line(str(refusal))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        _report_fault(error)
        return 1


def _dispatch(argv: Sequence[str] | None) -> int:
    arguments = _arguments(sys.argv[1:] if argv is None else argv)
    module, _, function = arguments.pop("handler").partition(":")
    with for_good():
        if module == "launch":
            later.put_off()
        handler: Callable[..., int | None] = getattr(import_module(f"tui.{module}"), function)
    return handler(**arguments) or 0


def _arguments(argv: Sequence[str]) -> dict[str, Any]:
    """The usual way back to a fight does not wait for every subcommand's parser to be built."""
    if len(argv) == 2 and argv[0] == "play" and not argv[1].startswith("-"):
        return {"handler": "launch:play", "name": argv[1], "rules": None}
    from tui.arguments import parser

    return vars(parser().parse_args(argv))


def _prepare_streams() -> None:
    """A closed stream becomes the null device. Left free, its number would go to a save's file."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            stream = open(os.devnull, mode)  # noqa: SIM115
            os.set_inheritable(stream.fileno(), True)
            setattr(sys, name, stream)
        if mode == "w" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _report_fault(error: Exception) -> None:
    if isinstance(error, OSError) and error.errno in _OUTPUT_FAULTS:
        # Python would fail on the same output again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if cause := _OUTPUT_FAULTS[error.errno]:
            print(f"roundkeeper: the output cannot be written, because {cause}.", file=sys.stderr)
        return
    from saves.home import log_crash

    print(
        f"roundkeeper: something went wrong. Nothing saved is lost. See {log_crash(error)}", file=sys.stderr
    )
