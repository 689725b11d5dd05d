"""A GM's file that loads either does what it seems to say, or has that doubted."""

import pytest

from bestiary import content
from engine.rules.content import read_content
from engine.rules.slips import Slips
from tui.own_content import own_content


def on_a_hit(keys):
    return f'[features.odd]\ntriggers = [{{ at = "hit", {keys} }}]\n'


def creature(table, name):
    return table.last["state"]["creatures"][name]


def write(home, name, text):
    (home / "content").mkdir(parents=True, exist_ok=True)
    (home / "content" / name).write_text(text, encoding="utf-8")


SAPPED = '[conditions.sore-feet]\nmodifiers = [{ on = "ac", effect = "add", value = -2 }]\n'
THREE = "do = [{ damage = 3 }]"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (on_a_hit('do = [{ give = "poisened" }]'), 'does nothing. Did you mean "poisoned"'),
        (on_a_hit(f'when = ["with:heavvy"], {THREE}'), 'Did you mean "with:heavy"'),
        (on_a_hit(f'when = ["gave:sore-fet"], {THREE}') + SAPPED, 'Did you mean "gave:sore-feet"'),
        (on_a_hit(f'when = ["gave:Sore Feet"], {THREE}') + SAPPED, 'Did you mean "gave:sore-feet"'),
        (on_a_hit(f'when = ["named:light hammer"], {THREE}'), 'Did you mean "named:light-hammer"'),
        (on_a_hit(f'cost = "spark", {THREE}') + 'counters = [{ name = "sparks" }]', 'Did you mean "sparks"'),
        (on_a_hit(f'cost = "fizz", {THREE}'), 'triggers[1].cost: no feature has a counter "fizz"'),
        (on_a_hit('when = ["melee"]'), "triggers[1]: it has no steps"),
        ('features.odd.modifiers = [{ on = "ac", effect = "add" }]', "does nothing without a value"),
        (on_a_hit(THREE).replace("odd", "oddd") + "[features.odd]", '"oddd" is another feature'),
    ],
)
def test_a_likely_slip_is_told_as_the_feature_is_given_and_the_file_still_plays(fight, text, told):
    warnings = fight(text, "set Ana feats=odd").warnings
    assert "own.toml: features.odd" in warnings and told in warnings and "only kept" not in warnings


@pytest.mark.parametrize(
    "keys",
    [
        'do = [{ give = "marked-out" }]',
        'do = [{ give = "dazed" }]',
        f'when = ["with:keen"], cost = ["reaction", "2 ki", "slot"], {THREE}',
    ],
)
def test_a_word_of_ones_own_or_of_another_ruleset_is_not_doubted(fight, keys):
    assert not fight(on_a_hit(keys), "set Ana feats=odd").warnings


def test_no_slip_is_found_in_the_bundled_files():
    slips = Slips(content.everything(), tuple)
    files = (read_content(path, as_written=True) for path in content.files())
    assert [told for each in files for _, told in slips.of(each)] == []


def test_of_two_features_with_one_name_the_later_files_plays_and_that_is_told(fight, home):
    write(home, "older.toml", on_a_hit("do = [{ damage = 9 }]"))
    table = fight(on_a_hit(THREE), "set Ana feats=odd")
    assert "own.toml: features.odd: it replaces the one in older.toml" in table.warnings
    table("attack Brute / 15 / 1")
    assert creature(table, "Brute")["hp"] == 200 - 4 - 3


def test_a_file_that_notepad_renamed_is_told_of(fight, home):
    write(home, "mine.toml.txt", on_a_hit(THREE))
    assert "mine.toml.txt: it is not read until" in fight("", "set Ana feats=odd").warnings


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('summary = "Hot', "A quotation mark is missing"),
        ("summary = “Hot”", "straight quotes"),
        ("stacks = True", "true or false"),
        ("[features.Hot Hand]", "hyphens"),
        ("triggers = [{ at = hit }]", "go in quotes"),
        ("actions = [{ healing = 1d4 }]", "go in quotes"),
        ('triggers = [{ at = "hit",\nchoice = true }]', "on one line"),
        ('triggers = [{ at = "hit" choice = true }]', "A comma is missing"),
        ('triggers = [{ at = "hit", cost = "reaction, ki" }]', 'a list: ["reaction", "ki"]'),
        ('triggers = [{ at = "hit", do = [{ damage = "1d6 fire" }] }]', 'damage = "1d6", type = "fire"'),
    ],
)
def test_a_slip_of_the_pen_is_told_by_its_cause(home, line, cause):
    write(home, "own.toml", f"[features.odd]\n{line}\n")
    assert cause in own_content().problems[0]


def test_a_condition_has_its_effect_however_its_name_is_spelt(fight):
    table = fight(
        on_a_hit('do = [{ give = "Sore Feet" }]') + SAPPED, "set Ana feats=odd", "attack Brute / 15"
    )
    assert creature(table, "Brute")["ac"] == 10


def test_a_condition_has_its_effect_from_another_file(fight, home):
    write(home, "shared.toml", SAPPED)
    table = fight(on_a_hit('do = [{ give = "sore-feet" }]'), "set Ana feats=odd", "attack Brute / 15")
    assert creature(table, "Brute")["ac"] == 10


@pytest.mark.parametrize(("pick", "ac", "speed"), [("shell", 17, 30), ("wing", 15, 40), ("plain", 15, 30)])
def test_a_chosen_condition_has_its_own_effect(fight, pick, ac, speed):
    text = """
        features.odd.actions = [{ picks = ["shell", "wing", "plain"], conditions = ["chosen"] }]
        conditions.shell.modifiers = [{ on = "ac", effect = "add", value = "prof - 1" }]
        conditions.wing.modifiers = [{ on = "speed", effect = "add", value = 10 }]
    """
    ana = creature(fight(text, "set Ana feats=odd", f"use odd {pick}"), "Ana")
    assert (ana["ac"], ana["speed"], list(ana["conditions"])) == (ac, speed, [pick])


def test_what_a_caster_bears_has_the_type_that_was_chosen(fight):
    text = """
        [spells.shroud]
        level = 1
        range = "Self"
        picks = ["cold", "radiant"]
        bears.triggers = [{ at = "hit", do = [{ damage = 5, type = "chosen" }] }]
    """
    table = fight(text, "cast shroud radiant", "attack Brute free / 15 / 1")
    assert "5 radiant" in " ".join(table.last["log"])


def test_a_duration_as_a_book_gives_it_is_kept_to(fight):
    text = '[spells.pep]\nlevel = 1\nduration = "Concentration, up to 1 round"\nconditions = ["blessed"]'
    table = fight(text, "cast pep Bo")
    assert creature(table, "Ana")["concentration"] == "Pep"
    table("next", "next", "next")
    assert not creature(table, "Bo")["conditions"]


@pytest.mark.parametrize("names", ["half cover, long range", "Half-Cover, long-range"])
def test_a_hindrance_is_ignored_however_its_name_is_spelt(fight, names):
    text = f'features.odd.modifiers = [{{ on = "attack", effect = "ignore", text = "{names}" }}]'
    table = fight(text, "set Ana feats=odd", "arm Ana longbow", "attack Brute longbow cover=half long-range")
    (roll,) = table.last["rolls"]
    assert (len(roll["faces"]), roll["dc"]) == (1, 12)


def test_those_named_for_an_action_that_strikes_all_who_are_near_are_the_ones_struck(fight):
    steps = '{ damage = 4, to = "enemies", within = 10 }, { damage = 1, to = "self" }'
    lines = ("add Mook hp=20 init=1", "add Far hp=20 init=1", "set Ana feats=odd", "use odd Brute,Mook")
    table = fight(f"features.odd.actions = [{{ do = [{steps}] }}]", *lines)
    assert [creature(table, name)["hp"] for name in ("Ana", "Brute", "Mook", "Far")] == [39, 196, 16, 20]


def test_a_condition_that_only_gives_an_action_names_it(fight):
    text = """
        features.odd.actions = [{ conditions = ["armed"] }]
        conditions.armed.actions = [{ name = "Jab", attack = { reach = 5, damage = ["1d4 force"] } }]
    """
    assert "(to use: Jab)" in fight(text, "set Ana feats=odd", "use odd").last["log"][-1]


@pytest.mark.parametrize(("rules", "dice"), [("5e", "4"), ("block-and-dodge", "3 1")])
def test_deadly_strike_doubles_a_weapon_that_a_feature_gives(fight, rules, dice):
    attack = '{ reach = 5, abilities = ["str"], damage = ["1d6 psychic"] }'
    text = f'features.odd.actions = [{{ name = "Jab", attack = {attack} }}]'
    table = fight(text, "set Ana feats=odd level=11", f"attack Brute jab / 15 / {dice}", rules=rules)
    assert creature(table, "Brute")["hp"] == 193
