"""The subcommands and their flags. Each names its handler, as `module:function`."""

import argparse
import re
from typing import NoReturn

from engine.errors import did_you_mean
from engine.text import one_line

USAGE_ERROR = 2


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
