"""What no command gave, and what the app does not know, are both said."""

from tests.table import Table


def test_conditions_that_add_up_to_helpless_say_so_once():
    t = Table("pc Bo hp=20", "Bo restrained", rules="block-and-dodge")
    assert "helpless" not in t.log
    t("Bo prone")
    assert "Bo is now helpless" in t.log
    t("Bo poisoned")
    assert "helpless" not in t.log


def test_a_blanks_save_says_that_no_bonus_is_known():
    t = Table("add Thug blank", "add commoner", "save Thug dex 12 / 9")
    assert "no bonus known" in t.log
    t("save commoner dex 12 / 9")
    assert "no bonus known" not in t.log
