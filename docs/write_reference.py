"""Writes docs/reference.md from the tables that the commands run on: python -m docs.write_reference"""

from pathlib import Path

from screens.help import language_topics

PAGE = Path(__file__).with_name("reference.md")
OPENING = """# Command reference

Every command, option and key. [Commands and keys](commands.md) explains the language, and F1 shows this list
in the app. This page is written by `python -m docs.write_reference`.
"""


def reference() -> str:
    page = [OPENING]
    for title, rows in language_topics():
        page += [f"## {title}\n", "| Type | Meaning |", "|---|---|"]
        for term, meaning in rows:
            typed = " ".join(f"`{each}`" for each in term.split("  ")).replace("|", "\\|")
            page.append(f"| {typed} | {meaning} |")
        page.append("")
    return "\n".join(page)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
