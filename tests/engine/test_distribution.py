"""Dice expressions and their distributions, against icepool."""

from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.dice import Dice, Pool, is_dice, parse_dice
from engine.distribution import at_least, distribution, mean
from engine.errors import Refusal


@st.composite
def pools(draw):
    count = draw(st.integers(1, 5))
    return Pool(
        count, draw(st.integers(1, 12)), draw(st.sampled_from((1, -1))), draw(st.integers(-count, count))
    )


expressions = st.builds(Dice, st.lists(pools(), max_size=3).map(tuple), st.integers(-20, 20))


def oracle(dice):
    total = icepool.Die([dice.flat])
    for pool in dice.pools:
        pick = icepool.d(pool.sides).lowest if pool.keep < 0 else icepool.d(pool.sides).highest
        total += pick(pool.count, abs(pool.keep) or pool.count) * pool.sign
    return total


@given(expressions)
def test_a_distribution_agrees_with_icepool(dice):
    ours, theirs = distribution(dice), oracle(dice)
    assert ours == pytest.approx({total: float(theirs.probability(total)) for total in theirs.outcomes()})
    assert mean(ours) == pytest.approx(float(theirs.mean()), abs=1e-9)


@pytest.mark.parametrize("text", ["40d6", "20d6kh3", "1000d4kl1", "2d100kh1-3d20kl2+d%"])
def test_a_large_expression_keeps_its_precision(text):
    ours, theirs = distribution(parse_dice(text)), oracle(parse_dice(text))
    middle = theirs.median_low()
    assert sum(ours.values()) == pytest.approx(1)
    assert at_least(ours, middle) == pytest.approx(float(Fraction(theirs.probability(">=", middle))))


@pytest.mark.parametrize(
    "text", ["1000d1000", "1000d1000kh500", "1000d6", "100d100kh50", "2d1000kh1+2d1000kl1"]
)
def test_an_expression_too_large_for_exact_odds_is_refused(text):
    with pytest.raises(Refusal, match="too many dice"):
        distribution(parse_dice(text))


@pytest.mark.parametrize("text", ["1001d6", "600d6+600d6", "d1001", "9" * 5000 + "d6", "d0", "0d6", "2d6kh3"])
def test_dice_past_the_limits_are_refused(text):
    with pytest.raises(Refusal):
        parse_dice(text)


@given(expressions)
def test_an_expression_reads_back_as_it_is_written(dice):
    assert parse_dice(str(dice)) == dice


@given(expressions, st.randoms())
def test_a_total_is_one_that_the_distribution_allows(dice, rng):
    assert distribution(dice)[dice.total([rng.randint(1, sides) for sides in dice.sides])] > 0


@settings(max_examples=400)
@given(st.text("0123456789dDkhl%+-− .²٣\n", max_size=14) | st.text(max_size=8))
def test_any_text_is_dice_or_a_refusal(text):
    try:
        dice = parse_dice(text)
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert is_dice(text)
        assert parse_dice(str(dice)) == dice
