"""The loader keeps what it has read and checked. That must not show."""

import pytest

from engine.errors import Refusal
from engine.rules.loader import from_plain, load_ruleset, to_plain


def test_rules_that_were_sound_are_checked_again_once_changed():
    plain = to_plain(load_ruleset("5e").rules)
    from_plain(plain)
    plain["conditions"]["prone"]["implies"] = ["winded"]
    for _ in range(2):
        with pytest.raises(Refusal, match="winded"):
            from_plain(plain)


def test_a_house_rule_does_not_leak_into_the_next_ruleset_with_the_same_parent(tmp_path):
    (tmp_path / "house.toml").write_text(
        '[borrow]\nblock = "block-and-dodge"\n[conditions.prone]\nimplies = ["blinded"]\n'
    )
    (tmp_path / "plain.toml").write_text('extends = "5e"\n')
    before = to_plain(load_ruleset("plain", tmp_path).rules)
    assert load_ruleset("house", tmp_path).rules.conditions["prone"].implies == ("blinded",)
    assert to_plain(load_ruleset("plain", tmp_path).rules) == before
