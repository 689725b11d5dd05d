"""A GM in the real app, and two phones in Chromium."""

import re
import shutil
from contextlib import asynccontextmanager

import pytest

from tests.gm import at_the_table
from tests.screens.stage import piloted
from tests.screens.web.phones import PARTY, until

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
pytestmark = pytest.mark.skipif(BROWSER is None, reason="there is no chromium or google-chrome on the PATH")
MARKUP = "<img src=x onerror=alert(1)>"


@asynccontextmanager
async def browser():
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(
            executable_path=BROWSER, args=["--disable-gpu", "--disable-quic"]
        )


async def seated(chromium, address, name, faults):
    phone = await chromium.new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    phone.on("pageerror", faults.append)
    phone.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
    phone.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
    await phone.goto(address)
    await phone.get_by_role("button", name=name, exact=True).tap()
    await phone.get_by_role("heading", name=name, exact=True).wait_for()
    return phone


async def shows(phone, where, text):
    await phone.locator(where).filter(has_text=text).wait_for()


async def calls(phone, title, total):
    await phone.get_by_role("form", name=title).wait_for()
    await phone.get_by_label("Your total").fill(str(total))
    await phone.get_by_role("button", name="Send", exact=True).tap()
    await shows(phone, "#told", f"{title}: {total}")


@pytest.mark.sweep
@piloted
async def test_a_gm_and_two_phones_play_a_fight_across_a_restart(home):
    foes = f'add ogre name="{MARKUP}" init=15', "add goblin name=Spy hidden=yes init=12", "place Ana @b2"
    faults = []
    async with browser() as chromium:
        async with at_the_table(*PARTY, *foes) as gm:
            await gm.press("f10")
            await until(lambda: "http://" in gm.text)
            address = re.search(r"http://\S+", gm.text)[0]
            await gm.press("escape")
            ana, bo = [await seated(chromium, address, name, faults) for name in ("Ana", "Bo")]

            await gm.press("ctrl+n")
            await calls(bo, "Initiative", 18)
            await calls(ana, "Initiative", 20)
            await gm.press("enter")
            await shows(ana, "#alert", "Your turn")
            await shows(bo, "#alert", "You’re next")
            await shows(bo, "#order", MARKUP)
            await bo.get_by_role("img", name="Ana at b2").wait_for()
            assert (await bo.locator("img").count(), "Spy" in await bo.content()) == (0, False)

            await gm.enter("save Ana,Bo dex 40 10 fire")
            await bo.get_by_role("button", name="Roll for me").tap()
            await shows(bo, "#told", "you rolled")
            await calls(ana, "Dex save", 40)
            await shows(ana, "#sheet", "25/30")
            await shows(bo, "#sheet", "10/20")
            await gm.press("ctrl+z")
            await shows(bo, "#sheet", "20/20")

            await ana.get_by_text("Propose a hit").tap()
            await ana.get_by_label("Target").select_option(MARKUP)
            await ana.get_by_label("To hit").fill("23")
            await ana.get_by_label("Amount").fill("40")
            await ana.keyboard.press("Enter")
            await until(lambda: "Ana proposes: 23 to hit <img" in gm.text)
            await gm.press("f12")
            await shows(ana, "#proposals", "Accepted")
            await shows(bo, "#order", "bloodied")
            assert await ana.evaluate("document.documentElement.scrollWidth") == 360
            await gm.enter("add 2 kobold init=19", "kill k1-2")
            await shows(bo, "#order li:last-child", "Kobold 1, Kobold 2")

        await shows(bo, "#link", "Reconnecting")
        async with at_the_table(opening=lambda app: app.play("Test")) as gm:
            await gm.enter("save Bo wis 10")
            await calls(bo, "Wis save", 12)
            assert gm.prompt is None
    assert (faults, list(home.glob("*.log"))) == ([], [])
