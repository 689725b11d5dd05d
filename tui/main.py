"""The command line. Each subcommand imports what it needs, so that none pays for another."""

import argparse
import errno
import gc
import io
import os
import re
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NoReturn

from engine.errors import Refusal, did_you_mean
from engine.text import one_line
from tui.collector import for_good

USAGE_ERROR = 2
INTERRUPTED = 130
# A reader that has gone, as `head` does, is no fault.
_OUTPUT_FAULTS = {
    errno.EPIPE: "",
    errno.ENOSPC: "the disk is full",
    errno.EBADF: "it is not open for writing",
}


class Parser(argparse.ArgumentParser):
    """Reports a mistake in one line, with a suggestion."""

    def error(self, message: str) -> NoReturn:
        hint = ""
        if wrong := re.search(r"invalid choice: '(.*?)' \(choose from (.*)\)", message):
            message = f'there is no command "{wrong[1]}"'
            hint = did_you_mean(wrong[1], re.findall(r"[a-z]+", wrong[2]))
        elif stray := re.search(r"unrecognized arguments: (--\S+)", message):
            hint = did_you_mean(stray[1].partition("=")[0], _FLAGS)
        self.exit(
            USAGE_ERROR, one_line(f"roundkeeper: {message}.{hint or f' See {self.prog} --help.'}") + "\n"
        )


class Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"roundkeeper {version('roundkeeper')}")
        parser.exit()


_FLAGS = [
    "--rules", "--seed", "--save", "--json", "--keep-going", "--dry-run", "--fights", "--player-safe",
    "--overwrite", "--party", "--port", "--lan", "--new-address", "--help", "--version",
]  # fmt: skip
_RULES = "a bundled ruleset's name, or a TOML file's path"


def parser() -> Parser:
    top = Parser(
        prog="roundkeeper",
        description="A terminal encounter manager for live d20 combat. With no command, it opens the app.",
        epilog="Fights are kept in your data folder, or in ROUNDKEEPER_HOME if that is set.",
    )
    top.add_argument(
        "--version", action=Version, nargs=0, default=argparse.SUPPRESS, help="print the version"
    )
    top.set_defaults(handler="launch:home")
    commands = top.add_subparsers(metavar="COMMAND")

    def command(name: str, handler: str, summary: str) -> Parser:
        sub = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        sub.set_defaults(handler=handler)
        return sub

    command("demo", "launch:demo", "play a ready fight")

    sub = command("play", "launch:play", "make or resume a named fight")
    sub.add_argument("name", metavar="NAME")
    sub.add_argument("--rules", metavar="R", help=_RULES)

    sub = command("run", "script:run_script", "run a script of commands with no screen")
    sub.add_argument("script", metavar="SCRIPT", help="a file, or - for standard input")
    sub.add_argument("--rules", metavar="R", help=_RULES)
    sub.add_argument("--seed", metavar="N", type=int, help="make the app's dice repeatable")
    sub.add_argument("--save", metavar="NAME", help="make or continue a saved fight")
    sub.add_argument(
        "--json", dest="json_lines", action="store_true", help="print an object for each command"
    )
    sub.add_argument("--keep-going", action="store_true", help="carry on after a refused line")

    sub = command("replay", "reports:replay", "step through a saved fight")
    sub.add_argument("name", metavar="NAME|FILE")
    sub.add_argument("--json", dest="as_json", action="store_true", help="print an object for each entry")

    command("list", "reports:list_fights", "list the saved fights")

    sub = command("copy", "opening:copy_fight", "copy a fight as it was prepared, to play it again")
    sub.add_argument("name", metavar="NAME")
    sub.add_argument("new_name", metavar="NEW")
    sub.add_argument("--party", metavar="P", help="a saved party to take the place of the fight's own")

    sub = command("export", "reports:export_fight", "write a fight to one file, or write its recap")
    sub.add_argument("name", metavar="NAME")
    sub.add_argument("file", metavar="FILE", help="ending in .json, .md or .html")
    sub.add_argument("--player-safe", action="store_true", help="leave the GM's secrets out of a recap")
    sub.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")

    sub = command("rules", "reports:rules", "list the rulesets, or print one as TOML")
    sub.add_argument("action", nargs="?", choices=["show"])
    sub.add_argument("name", nargs="?", metavar="R", help=_RULES)

    sub = command("import", "importing:import_files", "bring in stat blocks, parties and spells")
    sub.add_argument("files", nargs="+", metavar="PATH", help="a file, a folder or a zip")
    sub.add_argument(
        "--forget", action="store_true", help="take the imported spells of these names out again"
    )
    sub.add_argument("--dry-run", action="store_true", help="say what would come in, and keep nothing")
    sub.add_argument("--json", dest="as_json", action="store_true", help="print what was read as one list")

    sub = command("watch", "launch:watch", "follow a fight as the players may see it")
    sub.add_argument("name", nargs="?", metavar="NAME", help="the fight last played, if left out")

    sub = command("serve", "serving:serve", "show a fight on the players' phones or a TV")
    sub.add_argument("name", nargs="?", metavar="NAME", help="the fight last played, if left out")
    sub.add_argument("--port", metavar="N", help="the page's usual port, if left out; 0 for any that is free")
    sub.add_argument("--lan", action="store_true", help="let the local network in, not only this computer")
    sub.add_argument("--new-address", action="store_true", help="make the old address stop working")

    sub = command("forecast", "forecasting:forecast", "play a fight many times, and report how it goes")
    sub.add_argument("name", metavar="NAME")
    sub.add_argument("--fights", metavar="N", type=int, help="how many times to play it")
    sub.add_argument("--rules", metavar="R", help=_RULES)
    sub.add_argument("--seed", metavar="N", type=int, help="make the forecast repeatable")
    sub.add_argument("--json", dest="as_json", action="store_true", help="print one object")
    return top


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
    arguments = vars(parser().parse_args(argv))
    module, _, function = arguments.pop("handler").partition(":")
    with for_good():
        handler: Callable[..., int | None] = getattr(import_module(f"tui.{module}"), function)
    return handler(**arguments) or 0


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
