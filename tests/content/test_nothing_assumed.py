"""No number is made up or dropped in silence. Each test plays a thing in two ways that must agree."""

import re

import pytest

from engine.play.machine import Paused, Refused
from tests.table import Table
from tui.catalog import Books

SCORES = "str=18 dex=18 con=18 int=18 wis=18 cha=18"
SUBCLASSES = {
    "barbarian": "berserker",
    "bard": "lore",
    "cleric": "life",
    "druid": "land",
    "fighter": "champion",
    "monk": "open-hand",
    "paladin": "devotion",
    "ranger": "hunter",
    "rogue": "thief",
    "sorcerer": "draconic",
    "warlock": "fiend",
    "wizard": "evocation",
}
EDITIONS = {"5e": 2014, "5e-2024": 2024}
in_both_editions = pytest.mark.parametrize("rules", EDITIONS)
A_ROUND = ("Ana: attack Brute club free", "next", "Brute: attack Ana +9 2d6 slashing", "next", "next")


def fight(keys, rules="5e", order=("Ana", "Brute", "Bo")):
    count = dict(zip(order, (20, 15, 10), strict=True))
    table = Table(
        f"pc Ana hp=145 ac=16 init={count['Ana']} {keys}",
        f"pc Bo hp=90 ac=12 init={count['Bo']} {SCORES}",
        f"add Brute blank hp=400 ac=12 init={count['Brute']} type=undead",
        *("arm Ana shortsword", "arm Ana club", "Ana 60", "start"),
        rules=rules,
    )
    table.encounter.asking = "all"
    return table


def answer_to(prompt, takes_offers):
    """Every score is 18, so a caster of level 17 has DC 18. Attacks hit and saves fail."""
    if prompt.key.startswith(("score:", "spell-dc:")):
        return "18"
    if prompt.kind == "offer":
        return "no" if not takes_offers else "yes" if "yes" in prompt.choices else "all"
    if not prompt.is_roll:
        return prompt.default or prompt.choices[0]
    d20 = "14" if prompt.test == "attack" else "6"
    return " ".join(d20 if sides == 20 else "1" for sides in prompt.sides[len(prompt.held) :]) or "7"


def play(table, *lines, takes_offers=False):
    """All that is said, up to a line that is refused."""
    said = []
    for line in lines:
        result = table.submit(line)
        while isinstance(result, Paused):
            result = table.submit(answer_to(result.prompt, takes_offers))
        if isinstance(result, Refused):
            break
        said += [*table.last["log"], *table.last["warnings"]]
    return said


def tried(table, *lines):
    """The table is left as it was."""
    start = table.encounter.history.cursor.head
    said = play(table, *lines, takes_offers=True)
    table.encounter.go_to(start)
    return [each for each in said if not re.fullmatch(r"Ana's \w+ is 18", each)]


def assert_alike(unknown, known, *lines):
    said = tried(unknown, *lines)
    if not any("To give it" in each for each in said):
        assert said == tried(known, *lines), lines[0]


@in_both_editions
def test_a_class_asks_for_each_score_that_it_needs(rules, sample):
    for name in sample(SUBCLASSES, 3):
        keys = f"class={name}:17 subclass={SUBCLASSES[name]}"
        unknown, known = fight(keys, rules), fight(f"{keys} {SCORES}", rules)
        state = known.encounter.state
        for action in known.encounter.referee_for(state).profile(state.creatures[1]).actions:
            assert_alike(unknown, known, f'use "{action}" Brute', *A_ROUND)
        for line in ("attack Brute", "attack Brute sneak", "grapple Brute", "save Ana wis 15", "passive Ana"):
            assert_alike(unknown, known, line, *A_ROUND)


@in_both_editions
def test_a_spell_asks_for_each_score_that_it_needs(rules, sample):
    unknown, known = fight("class=cleric:17", rules), fight(f"class=cleric:17 {SCORES}", rules)
    awkward = ["Stinking Cloud", "True Strike", "Shillelagh", "Magic Weapon", "Mirror Image"]
    for spell in [*awkward, *sample(Books(EDITIONS[rules]).spell_names(), 15)]:
        for target in ("Brute", "Ana"):
            assert_alike(unknown, known, f'cast "{spell}" {target}', *A_ROUND)


@pytest.mark.parametrize(
    ("keys", "rules", "line", "told"),
    [
        ("class=cleric:17", "5e", "use turn-undead Brute", "DC 18"),
        ("class=cleric:17", "5e", "save Brute dex spell", "DC 18"),
        ("class=fighter:17", "5e-2024", "grapple Brute", "DC 18"),
        ("class=rogue:17", "5e-2024", "attack Brute sneak adv cunning=trip", "DC 18"),
        ("class=bard:7 subclass=lore", "5e", "Brute: attack Ana +0 1d6 cutting", "3 bardic inspiration"),
        ("class=cleric:7", "5e", "Brute: do hide", "Ana's Wisdom is 18"),
        ("", "5e", "cast fire bolt Brute", "takes Ana's level for 1"),
        ("", "5e", "attack Brute club", "takes Ana's Strength for 10"),
    ],
)
def test_what_hangs_on_an_unknown_number_asks_or_says_so(keys, rules, line, told):
    assert told in "\n".join(play(fight(keys, rules), line))


@in_both_editions
def test_every_number_called_with_a_spell_is_used_or_spoken_of(rules, sample):
    table = fight(f"class=wizard:17 {SCORES}", rules)
    awkward = ["Fireball", "Contagion", "Alarm", "True Strike"]
    for spell in [*awkward, *sample(Books(EDITIONS[rules]).spell_names(), 30)]:
        said = " ".join(tried(table, f'cast "{spell}" Brute 23 17'))
        assert not said or {"23", "17"} <= set(re.findall(r"\d+", said)), spell


@pytest.mark.parametrize("line", ["cast eldritch blast Brute 22 13", "cast true strike Brute 22 13"])
def test_a_spells_called_damage_has_its_riders_in_it(line):
    table = fight(f"class=warlock:4 {SCORES}", "5e-2024")
    play(table, "cast hex Brute", line)
    assert table["Brute"]["hp"] == 387


@in_both_editions
@pytest.mark.parametrize(("keys", "word"), [("class=paladin:5", "smite"), ("class=rogue:5", "sneak")])
def test_a_feature_added_after_the_total_offers_its_dice_once(rules, keys, word):
    table = fight(f"{keys} {SCORES}", rules)
    assert "added no dice" not in " ".join(tried(table, f"hit Brute 23 14 {word}", "amend adv"))
    [offer] = re.findall(
        r"lacked them: (amend .*)", "\n".join(play(table, "hit Brute 23 14", f"amend {word}"))
    )
    assert table["Brute"]["hp"] == 386
    assert "added no dice" not in " ".join(play(table, offer))
    assert table["Brute"]["hp"] < 386


def test_a_bonus_added_after_the_total_is_offered_too():
    table = fight(f"class=barbarian:9 {SCORES}", "5e-2024")
    assert "amend 1d10" in " ".join(play(table, "hit Brute 23 14 reckless", "amend brutal"))
    assert "amend 1d10" not in " ".join(play(table, "amend 1d10 piercing"))
    assert table["Brute"]["hp"] == 385


def two_rounds(table):
    turns = []
    for _ in range(6):
        turns.append(table.last["state"])
        play(table, "next")
    return turns


BLOW = "Brute: attack Ana +3 2d6 slashing"


@in_both_editions
@pytest.mark.parametrize("order", [("Ana", "Brute", "Bo"), ("Brute", "Ana", "Bo"), ("Ana", "Bo", "Brute")])
@pytest.mark.parametrize(
    ("whose", "before", "late"),
    [
        ("Ana", (), "Ana: move 20"),
        ("Ana", (), "Ana: use patient"),
        ("Ana", (), "Ana: attack Brute stunning"),
        ("Ana", (), "Ana: cast shield of faith Bo"),
        ("Brute", (BLOW,), "Ana: cast shield"),
        ("Brute", (BLOW,), "Ana: cast hellish rebuke Brute"),
        ("Brute", (), "Ana: opp Brute 20 9"),
    ],
)
def test_what_is_typed_just_after_the_turn_passed_is_timed_as_before_it(rules, order, whose, before, late):
    results = []
    for lines in ((late, "next"), ("next", late)):
        table = fight(f"class=monk:5,wizard:5 spells=shield,hellish-rebuke {SCORES}", rules, order)
        assert play(table, *["next"] * order.index(whose), *before, *lines)
        assert table.last["ok"]
        results.append(two_rounds(table))
    assert results[0] == results[1]


def test_a_reaction_stays_in_its_own_turn_if_that_began_with_damage():
    table = fight(f"class=wizard:5 {SCORES}", order=("Brute", "Ana", "Bo"))
    play(table, "Brute: cast moonbeam inside=Ana dc=15", "next", "Ana: attack Brute reaction")
    assert table.encounter.history.head.command.line == "Ana: attack Brute reaction"


@pytest.mark.parametrize(
    "change", ["kill Brute", "remove Brute", "init Brute 12", "add Imp blank hp=9 init=30"]
)
@pytest.mark.parametrize("edge", ["start", "end"])
def test_a_duration_keeps_its_round_whatever_becomes_of_the_order(change, edge):
    table = fight(SCORES)
    play(table, f"c Ana poisoned until={edge}:Brute", change, "next")
    while table.last["state"]["active"] != "Bo":
        table("next")
    assert (table.last["state"]["round"], list(table["Ana"]["conditions"])) == (1, [])
