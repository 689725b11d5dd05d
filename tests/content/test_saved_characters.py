from screens.roster.pickers import pick_features
from tests.saves.evening import crew, here, opened, play
from tui.script import as_json


def test_a_saved_party_carries_classes_counters_habits_and_what_lasts():
    crew()
    play(
        "One",
        "join crew",
        "set Ana class=barbarian:11,monk:2 subclass=berserker species=red-dragonborn speed=50 init=20",
        "set Ana reactions=reckless-attack:always con=14",
        "add rat",
        "start / 1 / 1",
        "use frenzy",
        "use patient-defense free",
        "Ana 30 cold / 19",
        "use end-rage free",
        "end",
    )
    ana = here(play("Two", "join crew"))
    assert [ana.readout.counters[each] for each in ("rage", "ki", "breath-weapon")] == [3, 1, 1]
    assert (ana.readout.speed, ana.habit("reckless-attack")) == (50, "always")
    assert {"exhaustion", "relentless"} <= set(ana.readout.conditions)
    assert "str" in ana.sheet.unknown_scores and "con" not in ana.sheet.unknown_scores
    ana = here(play("Two", "rest short", "level Ana class=monk hp=5"))
    assert [ana.readout.counters[each] for each in ("rage", "ki")] == [3, 3]
    assert "deflect-missiles" in ana.readout.features and "relentless" not in ana.readout.conditions


def test_a_feature_whose_file_is_gone_is_warned_of_as_the_party_joins(home):
    def warnings_on_joining(name):
        with opened(name) as fight:
            result = fight.submit("join crew")
            return as_json(fight.state, result)["warnings"]

    crew()
    file = home / "content" / "own.toml"
    file.parent.mkdir(parents=True)
    file.write_text('[features.ember]\nmodifiers = [{ on = "ac", effect = "add", value = 1 }]\n')
    play("One", "join crew", "set Ana class=paladin:5 species=dwarf feats=ember")
    assert warnings_on_joining("Two") == []
    file.unlink()
    assert warnings_on_joining("Three") == [
        "Ana's Ember will not play here: no file in the content folder has it."
    ]
    for name, told in (("One", "In this fight only"), ("Three", "Only kept as a reminder")):
        with opened(name) as fight:
            rows = pick_features(fight.encounter, here(fight).sheet, ["ember"])._all
        assert next(each.detail for each in rows if each.value == "ember").startswith(told)


def test_a_feat_that_never_played_is_not_warned_of_again():
    crew()
    play("One", "join crew", "set Ana feats=basket-weaver")
    with opened("Two") as fight:
        result = fight.submit("join crew")
        assert as_json(fight.state, result)["warnings"] == []
        assert any("basket-weaver" in each.sheet.feats for each in fight.state.creatures.values())
