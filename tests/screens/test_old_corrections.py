"""What the bar says of a correction that is too far back for the log to show."""

from tests.gm import at_the_table
from tests.screens.stage import piloted


@piloted
async def test_the_bar_tells_what_an_old_correction_changed_however_long_the_entry():
    cast = [f"pc {name} hp=50 init={20 - n}" for n, name in enumerate(("Ana", "Bo", "Cy", "Di"))]
    blast = "save party dex 15 20 fire half / =3 / =4 / =5 / =6"
    async with at_the_table(*cast, "start", blast, *["next"] * 12) as gm:
        await gm.enter("amend #6 Di 19")
        assert "#6 Di's Dex save: total = 19" in gm.text
