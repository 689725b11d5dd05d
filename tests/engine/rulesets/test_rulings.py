"""Each ruling that the code plays is a setting: a house rule changes it, and play changes with it."""

import pytest

from tests.engine.rulesets.duel import SHOT, SWING, duel, house, offers

WARD = 'conditions.ward.modifiers = [{ on = "damaged", effect = "add", value = -4 }]'
BLOCKING = "block.enabled = true"
DODGING = "dodge.enabled = true"
DODGE = "Thug: attack Kit +0 4 dodge"


def hp(name):
    return lambda table: table[name]["hp"]


def counter(name, which):
    return lambda table: table[name]["counters"][which]


def outcome(table):
    return table.roll["outcome"]


def active(table):
    return table.last["state"]["active"]


def warned(table):
    return bool(table.warnings)


def failures(table):
    return table["Pip"]["death_saves"]["failures"]


# The change, what it needs, the lines played, what to look at, and its value without and with the change.
RULINGS = [
    ("damage.round_up = true", "", "set Thug resist=fire; save Thug dex 1 9 fire", hp("Thug"), 78, 77),
    ("damage.reductions_first = false", WARD, "c Thug ward; save Thug dex 1 20 fire", hp("Thug"), 72, 74),
    ("damage.temp_hp_stacks = true", "", "temp Kit 3; temp Kit 4; Kit 7", hp("Kit"), 47, 50),
    ("dying.foes_die = false", "", "Thug 80", lambda t: t["Thug"]["status"], "dead", "down"),
    ("dying.massive_damage = false", "", "Pip 40", lambda t: t["Pip"]["status"], "dead", "down"),
    ("dying.healing_clears = false", "", "Pip 20; Pip 1; Pip +1; Pip 1", failures, 0, 1),
    ('dying.save_at = "end"', "", "Pip 20; next", lambda t: len(t.last["rolls"]), 1, 0),
    (
        "concentration.through_temp_hp = false",
        "",
        "conc Kit x; temp Kit 9; Kit 2",
        lambda t: len(t.last["rolls"]),
        1,
        0,
    ),
    ("turns.skip_dead = false", "", "Pip 40; next", active, "Thug", "Pip"),
    ("turns.newcomers_wait = false", "", "pc Oz init=30; next", active, "Pip", "Oz"),
    ('turns.rounds_end = "end"', "", "c Pip hasted 1; next; next; next", lambda t: t["Pip"]["ac"], 12, 14),
    ('turns.reaction_returns = "round"', "", "Pip: opp Thug; next", counter("Pip", "reaction"), 1, 0),
    ('checks.contest_ties = "actor"', "", "contest Pip str Thug str / 9 / 9", outcome, "failure", "success"),
    (
        'checks.contest_ties = "actor"',
        "",
        "do hide 1 / 8; Thug: do search / 10",
        outcome,
        "failure",
        "success",
    ),
    ("conditions.hasted.stacks = true", "", "c Pip hasted; c Pip hasted", lambda t: t["Pip"]["ac"], 14, 16),
    ("movement.standing_jump_divisor = 4", "", "jump Kit long standing", lambda t: t.last["value"], 8, 4),
    ("block.needs_weapon = false", BLOCKING, f"Thug: attack Kit {SWING} / 19", offers, [], ["Kit block"]),
    (
        'block.missiles = "always"',
        BLOCKING,
        f"arm Kit mace; Thug: attack Kit {SHOT} / 19",
        offers,
        [],
        ["Kit block"],
    ),
    (
        'block.missiles = "never"',
        BLOCKING,
        f"arm Kit shield; Thug: attack Kit {SHOT} / 19",
        offers,
        ["Kit block"],
        [],
    ),
    (
        "block.costs_reaction = false",
        BLOCKING,
        f"arm Kit mace; Thug: attack Kit {SWING} block / 19",
        counter("Kit", "reaction"),
        0,
        1,
    ),
    ("dodge.costs_reaction = false", DODGING, DODGE, counter("Kit", "reaction"), 0, 1),
    ("dodge.wins_ties = false", DODGING, f"{DODGE} / 12 / 10", outcome, "miss", "hit"),
    ("dodge.replaces_ac = false", DODGING, f"{DODGE} / 12 / 2", outcome, "hit", "miss"),
    ("dodge.naturals = true", DODGING, f"{DODGE} / 2 / 1", outcome, "miss", "hit"),
    (
        "attacks.deadly_strike_stat_blocks = true",
        "attacks.deadly_strike_level = 1",
        "add ogre init=1; ogre: attack Kit greatclub / hit / =5",
        lambda t: "4d8+4" in t.log,
        False,
        True,
    ),
    (
        "attacks.multi_attack_penalty = 5",
        "",
        f"attack Thug {SWING} / 2; attack Thug {SWING} / 2",
        lambda t: t.roll["total"],
        7,
        2,
    ),
    ("poise.refills = false", "poise.enabled = true", "spend Pip poise 11", counter("Pip", "poise"), 11, 0),
    ("luck.plain = false", "", "c Kit poisoned; luck Kit 10", lambda t: len(t.roll["faces"]), 1, 2),
    ("mounts.larger_too = false", "", "set Pip size=huge; mount Pip", warned, False, True),
]


@pytest.mark.parametrize(
    ("change", "needs", "lines", "look", "before", "after"), RULINGS, ids=[r[0] for r in RULINGS]
)
def test_a_ruling_is_a_setting(tmp_path, change, needs, lines, look, before, after):
    seen = [look(duel(house(tmp_path, f"{needs}\n{text}"), *lines.split("; "))) for text in ("", change)]
    assert seen == [before, after]


def test_attacks_of_opportunity_suffer_no_multi_attack_penalty(tmp_path):
    rules = house(tmp_path, "attacks.multi_attack_penalty = 5")
    assert duel(rules, "attack Thug / 2", "next", "Kit: opp Thug / 2").roll["total"] == 7


def test_odds_follow_a_dodge_that_leaves_ac_standing(tmp_path):
    table = duel(house(tmp_path, f"{DODGING}\ndodge.replaces_ac = false"), "set Kit ac=19 dex=10")
    # Only 19 and 20 reach the AC, and the Dodge fails against them on 18 and 19 faces of 20.
    assert table(f"odds {DODGE}")["odds"]["hit"] == pytest.approx((18 + 19) / 400)
