"""The manual is true: its examples run, its links lead somewhere, and its reference is current."""

import re
from pathlib import Path

import pytest

from docs.write_reference import PAGE, reference
from tests.table import RULESETS, Table
from tui.arguments import parser

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
TEXTS = {name: path.read_text(encoding="utf-8") for name, path in PAGES.items()}


@pytest.mark.parametrize("page", [name for name, text in TEXTS.items() if "```fight" in text])
def test_the_examples_play_as_shown(page, home):
    """A page's `fight` blocks are one fight. `>` marks a command, and the other lines are in its log.

    Its blocks of TOML that begin with a file's name are in the data folder.
    """
    (home / "content").mkdir(parents=True)
    for text, name in re.findall(
        r"^```toml\n(# (content/\S+)\n.*?)^```", TEXTS[page], re.DOTALL | re.MULTILINE
    ):
        (home / name).write_text(text, encoding="utf-8")
    table = Table()
    for block in re.findall(r"^```fight\n(.*?)^```", TEXTS[page], re.DOTALL | re.MULTILINE):
        for line in block.splitlines():
            if line.startswith("> "):
                table(line[2:])
            else:
                assert line.lstrip("!» ") in table.last["log"] + table.last["warnings"]


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", TEXTS[page])
    assert [target for target in targets if not (PAGES[page].parent / target).exists()] == []


def test_the_readme_lists_every_page():
    assert [
        name for name in PAGES if name != "README.md" and f"(docs/{name})" not in TEXTS["README.md"]
    ] == []


def test_the_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run: python -m docs.write_reference"


def test_every_subcommand_and_flag_is_in_the_manual():
    (subcommands,) = (action.choices for action in parser()._actions if action.choices)
    for name, subcommand in subcommands.items():
        row = next(
            line for line in TEXTS["commands.md"].splitlines() if line.startswith(f"| `roundkeeper {name}")
        )
        assert set(re.findall(r"--[a-z-]+", subcommand.format_usage())) == set(re.findall(r"--[a-z-]+", row))


def test_ci_runs_the_readmes_test_command():
    (command,) = (line for line in TEXTS["README.md"].splitlines() if "bin/pytest" in line)
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8")


@pytest.mark.parametrize("rules", RULESETS)
def test_every_property_that_takes_a_number_is_in_the_manual(rules):
    numbered = [name for name, rule in Table(rules=rules).encounter.rules.properties.items() if rule.numbered]
    assert numbered and [name for name in numbered if f"| `{name}=" not in TEXTS["library.md"]] == []
