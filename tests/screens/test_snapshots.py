"""The main screens, as text. To renew them: pytest tests/screens/test_snapshots.py --renew"""

from pathlib import Path

import pytest

from docs.take_screenshots import midfight, won
from tests.gm import at_the_table
from tests.screens.stage import piloted
from tui.app import Roundkeeper
from tui.demo import finished_demo

SNAPSHOTS = Path(__file__).parent / "snapshots"
SMALL, LARGE = (80, 24), (120, 40)


def empty(app):
    app.new_fight("Test", "5e")


def duel(app):
    app.new_fight("Duel", "block-and-dodge")
    for line in (
        "pc Ana hp=30 ac=14 init=9",
        "add veteran ac=10 dex=18 init=1",
        "start",
        "attack vet +5 1d8+3 slashing",
    ):
        app.fight.submit(line)
    app.action_resolve()


# Each is what opens, the keys then pressed, and the terminal's size.
SCREENS = {
    "new-fight": (lambda app: app.action_show("home"), "n", SMALL),
    "roster-empty": (empty, "", SMALL),
    "roster": (midfight, ["f2", *"2 owlb"], LARGE),
    "demo": (Roundkeeper.demo, "", SMALL),
    "initiative": (midfight, "a rog shortbow adv ", LARGE),
    "choosing": (Roundkeeper.demo, ["ctrl+n", "ctrl+r"], SMALL),
    "reaction": (duel, "", SMALL),
    "map": (Roundkeeper.demo, ["f5", "right", "down"], SMALL),
    "aftermath": (won, ["ctrl+n"], SMALL),
    "replay": (lambda app: app.show_reading(finished_demo()), "7", LARGE),
}


@pytest.mark.parametrize("name", SCREENS)
@piloted
async def test_a_screen_looks_as_it_did(name, request):
    opening, keys, size = SCREENS[name]
    async with at_the_table(opening=opening, size=size) as gm:
        await gm.press(*keys)
        await gm.pilot.pause()
        shown = "".join(f"{line.rstrip()}\n" for line in gm.text.replace("\xa0", " ").splitlines())
    snapshot = SNAPSHOTS / f"{name}.txt"
    if request.config.getoption("--renew"):
        snapshot.write_text(shown, encoding="utf-8")
    assert shown == snapshot.read_text(encoding="utf-8")
