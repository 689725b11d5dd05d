"""A recap in Markdown."""

import re

from engine.review.recap import Recap
from engine.text import one_line
from saves.recaps.words import LUCK_NOTE, sections, subtitle, summary_table

# Inline marks, what begins a list or a rule, and what turns a bare address into a link.
_MARKS = re.compile(
    r"[\\`*_\[\]|#~$@]|^[-+](?![0-9])|(?<=\d)[.)](?= |$)|:(?=//)|(?<=www)\.|%(?=%)|=(?==)", re.IGNORECASE
)


def escaped(text: str) -> str:
    # Entities, because not every renderer lets a backslash disarm HTML.
    marked = _MARKS.sub(r"\\\g<0>", one_line(text))
    return marked.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def markdown(name: str, recap: Recap) -> str:
    lines = [f"# {escaped(name)}", "", escaped(subtitle(recap))]
    if recap.standings:
        headings, *rows = ([escaped(cell) for cell in row] for row in summary_table(recap))
        rule = ["---"] * 3 + ["--:"] * (len(headings) - 3)
        table = (f"| {' | '.join(row)} |" for row in (headings, rule, *rows))
        lines += ["", "## Summary", "", *table, "", LUCK_NOTE]
    for heading, log in sections(recap):
        lines += ["", f"## {escaped(heading)}", ""]
        indent = ""
        for line in log:
            if line.tone == "turn":
                lines.append(f"- **{escaped(line.text)}**")
                indent = "  "
            else:
                lines.append(f"{indent}- {escaped(line.text)}")
    return "\n".join(lines) + "\n"
