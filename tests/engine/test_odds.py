"""The `odds` command, against icepool and against the real roll."""

from itertools import product
from statistics import fmean

import icepool
import pytest
from icepool import d4, d6, d8, d20

from engine.play.preview import preview
from tests.table import RULESETS, Table

ADVANTAGE, DISADVANTAGE = d20.highest(2), d20.lowest(2)
NOTHING = icepool.Die([0])


def duel(*lines, rules="5e"):
    return Table("pc Ana hp=30 ac=15 init=20", "add Brute hp=12 ac=15 init=10", "start", *lines, rules=rules)


def expected(natural, bonus, hit, crit, critical_from=20, ac=15, hp=12):
    outcome = icepool.map(
        lambda n, b: "crit" if n >= critical_from else "hit" if n > 1 and n + b >= ac else "miss",
        natural,
        bonus,
    )
    return told(outcome, hit, crit, hp)


def told(outcome, hit, crit, hp=12):
    dealt = outcome.map({"crit": crit, "hit": hit, "miss": 0})
    figures = {
        "hit": 1 - outcome.probability("miss"),
        "crit": outcome.probability("crit"),
        "damage": dealt.mean(),
        "drop": dealt.probability(">=", hp),
    }
    return pytest.approx({name: float(value) for name, value in figures.items()})


@pytest.mark.parametrize(
    ("rules", "options", "natural"),
    [
        ("5e", "", d20),
        ("5e", "adv", ADVANTAGE),
        ("5e", "dis dis", DISADVANTAGE),
        ("5e", "adv adv dis", d20),
        ("luck-and-poise", "adv adv", d20.highest(3)),
        ("luck-and-poise", "adv dis dis dis", d20.lowest(3)),
    ],
)
def test_an_attack_follows_the_rulesets_advantage(rules, options, natural):
    odds = duel(rules=rules)(f"odds attack Brute +5 1d8+3 slashing {options}")["odds"]
    assert odds == expected(natural, 5, d8 + 3, 2 @ d8 + 3)


@pytest.mark.parametrize(("condition", "bonus"), [("blessed", 5 + d4), ("baned", 5 - d4)])
def test_bless_and_bane_count(condition, bonus):
    odds = duel(f"cond Ana {condition}")("odds attack Brute +5 1d8+3 slashing")["odds"]
    assert odds == expected(d20, bonus, d8 + 3, 2 @ d8 + 3)


def test_a_wider_critical_range_and_cover_count():
    odds = duel("set Ana crit_range=2")("odds attack Brute +5 2d6 slashing adv cover=half")["odds"]
    assert odds == expected(ADVANTAGE, 5, 2 @ d6, 4 @ d6, critical_from=18, ac=17)


def test_every_hit_on_the_paralysed_is_critical():
    odds = duel("cond Brute paralyzed")("odds attack Brute +5 1d8 slashing")["odds"]
    assert odds == expected(ADVANTAGE, 5, NOTHING, 2 @ d8, critical_from=10)


def test_each_type_meets_its_own_defence_and_no_part_goes_below_zero():
    table = duel("set Brute resist=fire vuln=cold immune=acid", "temp Brute 3")
    odds = table("odds attack Brute +5 1d6 fire 1d4-2 cold 1d8 acid 1d4 fire")["odds"]
    hit, crit = ((n @ d6 + n @ d4) // 2 + (n @ d4 - 2).clip(0) * 2 for n in (1, 2))
    assert odds == expected(d20, 5, hit, crit, hp=15)


def test_a_hunters_mark_adds_its_die():
    odds = duel("cast hunter Brute")("odds attack Brute +5 1d8 piercing")["odds"]
    assert odds == expected(d20, 5, d8 + d6, 2 @ d8 + 2 @ d6)


def test_a_block_comes_off_before_resistance():
    table = duel("set Brute str=14 resist=fire", "arm Brute club", rules="block-and-dodge")
    hit, crit = ((n @ d8 + 1 - 4).clip(0) // 2 for n in (1, 2))
    assert table("odds attack Brute +5 1d8+1 fire block")["odds"] == expected(d20, 5, hit, crit)


def test_a_dodge_takes_the_place_of_ac():
    table = duel("set Brute dex=16", rules="block-and-dodge")
    outcome = icepool.map(
        lambda n, dodge: "miss" if dodge >= n + 5 else "crit" if n == 20 else "hit", d20, d20 + 3
    )
    assert table("odds attack Brute +5 1d8 slashing dodge")["odds"] == told(outcome, d8, 2 @ d8)


@pytest.mark.parametrize("rules", RULESETS)
def test_the_chance_to_hit_is_the_share_of_faces_that_really_hit(rules):
    table, hits = duel("cond Ana exhaustion", rules=rules), 0
    odds = table("odds attack Brute +3 1 slashing cover=half")["odds"]
    for face in range(1, 21):
        hits += table(f"attack Brute +3 1 slashing cover=half / {face}")["rolls"][0]["outcome"] != "miss"
        table("undo")
    assert odds["hit"] == pytest.approx(hits / 20)


def test_a_save_is_judged_by_its_dice_and_legendary_resistance_is_left_alone():
    table = duel("set Brute legendary_resistance=3 feats=magic-resistance")
    assert table("odds save Brute wis 11 legendary-resistance")["odds"] == {"success": pytest.approx(0.5)}
    assert table('odds cast "hold person" Brute dc=11')["odds"] == {"success": pytest.approx(0.75)}
    assert table["Brute"]["counters"]["legendary-resistance"] == 3
    assert table["Ana"]["concentration"] is None


def test_an_automatic_failure_has_no_chance():
    table = duel("cond Brute stunned", "cond Ana blinded")
    assert table("odds save Brute dex 1")["odds"] == {"success": 0}
    assert table("odds check Ana perception 1 sight")["odds"] == {"success": 0}
    assert table("odds contest Ana perception Brute stealth sight")["odds"] == {"success": 0}


def test_a_contest_is_won_only_by_the_higher_total():
    table = duel("set Ana str=16", "cond Brute poisoned")
    wins = float((d20 + 3 > DISADVANTAGE).probability(True))
    assert table("odds contest Ana athletics Brute athletics")["odds"] == {"success": pytest.approx(wins)}
    assert table("odds grapple Brute")["odds"] == {"success": pytest.approx(wins)}


def test_an_attack_shows_how_long_its_target_lasts_at_each_ac():
    table = duel("odds attack Brute +5 1d6+4 slashing")
    (row,) = [line for line in table.last["log"] if line.startswith("AC 15")]
    assert row.split() == ["AC", "15", "55%", "to", "hit", "4.3", "mean", "2.8", "rounds", "←"]


def test_dice_are_drawn_as_bars():
    log = duel()("odds 2d6 - 1")["log"]
    assert (log[0], len(log)) == ("2d6-1: from 1 to 11, mean 6.00", 12)
    assert max(log[1:], key=lambda line: line.count("█")).split()[0] == "6"


@pytest.mark.parametrize(
    "line",
    [
        "odds 1000d1000",
        "odds attack Brute +5 400d100 fire",
        "odds attack Brute +5 1d4 fire bonus=50d100",
        "odds contest Ana str Brute str bonus=50d100",
    ],
)
def test_a_huge_expression_is_refused(line):
    assert "too many dice" in duel().refuses(line)


@pytest.mark.parametrize(
    "line", ["odds", "odds next", "odds check Ana str", "odds " * 390 + "d6", "odds undo"]
)
def test_what_has_no_odds_is_refused(line):
    assert duel().refuses(line)


@pytest.mark.parametrize("start", ["Brute: odds", "odds Brute:"])
def test_the_actor_may_be_named_before_or_after_odds(start):
    table = duel("cond Brute poisoned", f"{start} attack Ana +4 1")
    assert table.last["odds"]["hit"] == pytest.approx(0.25)


def test_the_damage_of_a_save_that_follows_a_hit_counts():
    table = duel("set Ana hp=12", 'add "giant spider" init=1')
    poison = icepool.map(lambda save, dealt: dealt // 2 if save >= 11 else dealt, d20, 2 @ d8)
    odds = table("odds Giant: attack Ana bite")["odds"]
    assert odds == expected(d20, 5, d8 + 3 + poison, 2 @ d8 + 3 + poison)


@pytest.mark.parametrize("kind", ["slashing", "radiant"])
def test_undead_fortitude_lowers_the_chance_to_drop(kind):
    table = duel("add zombie init=1", "set Zombie hp=5")
    falls = icepool.map(
        lambda dealt, save: dealt >= 5 and (kind == "radiant" or save + 3 < 5 + dealt), d8, d20
    )
    wanted = 16 / 20 * falls.probability(True) + (2 @ d8).probability(">=", 5) / 20
    assert table(f"odds attack Zombie +4 1d8 {kind}")["odds"]["drop"] == pytest.approx(float(wanted))


@pytest.mark.parametrize(
    ("foe", "habit", "option", "ac"),
    [
        ("mage", "ask", "", 12),
        ("mage", "ask", "shield", 17),
        ("mage", "always", "", 17),
        ("knight", "always", "", 20),
        ("knight", "ask", "parry", 20),
        ("knight", "always", "ranged", 18),
    ],
)
def test_a_shield_or_a_parry_counts_when_it_is_sure_to_be_taken(foe, habit, option, ac):
    table = duel(f"add {foe} init=1 name=Mob hp=12 reactions={habit}")
    odds = table(f"odds attack Mob +5 1d8+3 {option}")["odds"]
    assert odds == expected(d20, 5, d8 + 3, 2 @ d8 + 3, ac=ac)


@pytest.mark.parametrize(
    ("option", "kept", "count"), [("", max, 1), ("adv", max, 2), ("dis", min, 2), ("dis dis", min, 3)]
)
def test_a_halflings_luck_counts(tmp_path, option, kept, count):
    def lucky(faces):
        return [kept([*faces[1:], again] if faces[0] == 1 else faces) for again in range(1, 21)]

    (stacking := tmp_path / "stacking.toml").write_text('advantage.mode = "stack"', encoding="utf-8")
    table = duel("set Ana species=halfling", rules=stacking)
    hits = [n >= 10 for faces in product(range(1, 21), repeat=count) for n in lucky(sorted(faces))]
    assert table(f"odds save Ana wis 10 {option}")["odds"] == {"success": pytest.approx(fmean(hits))}


def test_a_die_that_is_added_after_the_roll_counts_once_it_is_sure():
    table = duel("pc Bo class=bard:3 subclass=lore cha=16 init=1", "Bo: use bardic-inspiration Ana")
    assert table("odds save Ana wis 15")["odds"] == {"success": pytest.approx(0.3)}
    assert table("odds save Ana wis 15 bardic")["odds"] == {"success": pytest.approx(0.475)}
    odds = table("odds Brute: attack Ana +5 1d8 cutting")["odds"]
    assert odds == expected(d20, 5 - d6, d8, 2 @ d8, hp=30)


def test_a_second_try_at_a_save_counts():
    table = duel("set Ana class=fighter:9 reactions=indomitable:always")
    assert table("odds save Ana wis 11")["odds"] == {"success": pytest.approx(0.75)}


def test_a_miss_that_is_made_a_hit_counts():
    table = duel("set Ana class=rogue:20")
    assert table("odds attack Brute +0 4 stroke")["odds"]["hit"] == pytest.approx(1)


def test_the_damage_of_a_features_save_counts():
    table = duel("set Ana class=warlock:14 subclass=fiend spell_dc=11", rules="5e-2024")
    hurled = icepool.map(lambda save, dealt: dealt * (save < 11), d20, 8 @ icepool.d10)
    assert table("odds attack Brute +5 1d8 hurl")["odds"] == expected(d20, 5, d8 + hurled, 2 @ d8 + hurled)


def test_a_die_that_is_taken_off_the_damage_counts():
    table = duel("set Ana class=bard:3 subclass=lore cha=16")
    odds = table("odds Brute: attack Ana +5 1d8 cut-damage")["odds"]
    assert odds == expected(d20, 5, (d8 - d6).clip(0), (2 @ d8 - d6).clip(0), hp=30)


def test_a_resistance_that_is_taken_as_a_reaction_counts():
    table = duel("set Ana class=ranger:15 subclass=hunter", rules="5e-2024")
    odds = table("odds Brute: attack Ana +5 1d8 fire superior-hunters-defense")["odds"]
    assert odds == expected(d20, 5, d8 // 2, 2 @ d8 // 2, hp=30)


def test_a_line_with_too_many_dice_for_its_odds_is_not_previewed_as_refused():
    assert preview(duel().encounter, "save Ana,Brute dex 12 bonus=90d100").ok


def test_half_damage_on_a_miss_counts():
    odds = duel("set Brute hp=99")("odds cast acid arrow Brute hit=5")["odds"]
    assert odds["damage"] == pytest.approx(0.5 * 10 + 0.05 * 20 + 0.45 * float((4 @ d4 // 2).mean()))


def test_dice_at_their_maximum_count():
    table = duel("set Ana class=wizard:14 subclass=evocation", "set Brute hp=99")
    odds = table("odds cast inflict wounds Brute hit=5 overchannel")["odds"]
    assert odds["damage"] == pytest.approx(0.5 * 30 + 0.05 * 60)
