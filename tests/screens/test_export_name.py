"""The name that the export dialog suggests."""

from tests.gm import at_the_table
from tests.screens.stage import piloted


@piloted
async def test_a_typed_path_replaces_the_name_after_a_format_is_chosen(tmp_path):
    async with at_the_table("pc Ana", "add rat", "start") as gm:
        await gm.enter("export")
        await gm.press("down", "down")
        await gm.enter(str(tmp_path / "notes.md"))
        assert (tmp_path / "notes.md").read_text().startswith("# Test")
