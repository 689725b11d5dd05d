"""What a fight's first frame does without."""

import subprocess
import sys

from bestiary import content
from engine.language.table import VERBS
from saves.home import data_folder
from saves.settings import Settings, load_settings, save_settings
from screens.textual_internals import toasts
from tests.gm import at_the_table
from tests.screens.stage import piloted, until
from tui import later, main
from tui.arguments import parser


def printed_by(script):
    return subprocess.check_output([sys.executable, "-c", script], text=True).split()


def test_the_commands_the_steps_and_the_dialogs_are_not_imported_at_start_up():
    modules = printed_by("import sys, tui.later; tui.later.put_off(); import tui.launch; print(*sys.modules)")
    unwanted = ("engine.language.verbs", "engine.resolve.steps", "engine.resolve.actions", "screens.dialogs")
    unwanted += ("engine.resolve.fight.turns", "engine.resolve.placing", "tinydb", "tomllib")
    assert [name for name in modules if name.startswith(unwanted)] == []


RESUMING = """
import os, sys, types
from tui import later

def tell():
    run = [name for name, each in sys.modules.items() if type(each) is types.ModuleType]
    print(*run, file=sys.__stdout__, flush=True)
    os._exit(0)

later.put_off()
later.catch_up = tell
from tui.app import Roundkeeper
Roundkeeper(lambda app: app.play("Test")).run(headless=True)
"""


@piloted
async def test_a_fight_is_shown_before_what_is_put_off_has_run_and_before_the_gms_files_are_read():
    async with at_the_table("pc Lute class=bard:7 hp=9 init=9", "add orc init=1", "start"):
        pass
    (data_folder() / "content").mkdir()
    (data_folder() / "content" / "mine.toml").write_text('[features.luck]\nsummary = "Lucky."\n')
    run = set(printed_by(RESUMING))
    assert "screens.initiative" in run
    assert not run & {*later.MODULES, "engine.language.args", "engine.rules.slips", "tomllib"}


def test_all_that_is_put_off_is_there_and_has_run_after_catching_up():
    script = (
        "import sys; from tui import later; later.put_off(); import tui.launch; later.catch_up();"
        "print(*{type(sys.modules[name]).__name__ for name in later.MODULES})"
    )
    assert printed_by(script) == ["module"]


@piloted
async def test_a_mistake_in_the_gms_files_is_told_after_the_first_frame(monkeypatch):
    async with at_the_table("pc Ana hp=9 init=9", "start"):
        pass
    (data_folder() / "content").mkdir()
    (data_folder() / "content" / "mine.toml").write_text("[features")
    monkeypatch.setattr(VERBS, "is_filled", False)
    async with at_the_table(opening=lambda app: app.play("Test")) as gm:
        await until(gm.pilot, "fills it in")
        assert [each.message.split()[0] for each in toasts(gm.app)] == ["mine.toml"]


def test_the_short_way_to_a_fight_means_what_the_parser_would_make_of_it():
    for argv in (["play", "Goblin ambush"], ["play", "Ambush", "--rules", "bg3"]):
        assert main._arguments(argv) == vars(parser().parse_args(argv))


def test_each_table_fills_itself_when_it_is_first_read():
    script = (
        "from engine.resolve.core.triggers import STEP_TAKERS; print('damage' in STEP_TAKERS);"
        "from engine.language.table import VERBS; print(VERBS['a'].name)"
    )
    assert printed_by(script) == ["True", "attack"]


@piloted
async def test_a_resumed_fight_gets_its_suggestion_with_no_key_pressed(monkeypatch):
    async with at_the_table(opening=lambda app: app.demo()) as gm:
        await gm.enter("next")
        line, name = gm.app.screen.bar.ghosts.line, gm.app.fight.name
    monkeypatch.setattr(VERBS, "is_filled", False)
    async with at_the_table(opening=lambda app: app.play(name)) as gm:
        await until(gm.pilot, "fills it in")
        assert line and gm.app.screen.bar.ghosts.line == line


@piloted
async def test_a_fight_left_at_a_total_that_no_dice_would_ask_for_resumes_there():
    save_settings(Settings(totals=True), load_settings())
    async with at_the_table("pc Ana str=16 hp=9 ac=12 init=20", "add ogre init=1", "start") as gm:
        await gm.enter("cast zap ogre level=1 melee hit=5", "18")
        assert "Damage to Ogre" in gm.text
    async with at_the_table(opening=lambda app: app.play("Test")) as gm:
        assert "Damage to Ogre" in gm.text and gm["Ogre"]["hp"] == 59


@piloted
async def test_a_character_is_shown_and_added_with_no_other_class_read(monkeypatch):
    async with at_the_table("pc Lute class=bard:7 hp=9 init=9", "start"):
        pass
    read, files = content._read, set()
    monkeypatch.setattr(content, "_read", lambda path: files.add(path.stem) or read(path))
    async with at_the_table(opening=lambda app: app.play("Test")) as gm:
        assert "Bard 7" in gm.text
        await gm.enter("pc Vex class=rogue:7")
    assert "rogue" in files
    assert not files & {"monk", "wizard"}
