"""A question says what hangs on it."""

from engine.play.questions import open_questions
from tests.table import Table


def test_an_offer_on_a_save_names_its_cause_and_the_uses_left():
    ana = "pc Ana str=20 level=11 hp=90 mastery=maul init=20"
    t = Table(
        ana, "arm Ana maul", 'add "adult red dragon" name=Red init=1', rules="5e-2024", asking="players"
    )
    t("start", "a Red / 15 / 4 4 / 2")
    assert t.prompt.title == (
        "Red: use Legendary Resistance? 9 against DC 17 for Topple (prone): it succeeds instead. 3 left."
    )


def test_a_player_is_told_what_the_offered_feature_does_and_why_a_score_is_wanted():
    t = Table(
        "pc Ana class=rogue level=5 hp=30 init=20", "add ogre init=1", rules="5e-2024", asking="players"
    )
    t("arm Ana dagger", "start", "a ogre adv", "=20")
    [asked] = open_questions(t.encounter, False)
    assert "3d6" in asked.question.context[-1]
    t("yes")
    assert t.prompt.title.endswith("(Cunning Strike needs it)")


def test_what_stands_in_the_way_is_said_as_a_fact():
    table = Table("pc Brak class=barbarian:3 init=20", "add ogre init=1", "start", "rage", "rage")
    assert "Rage cannot be used now (it is raging)." in table.warnings


def test_a_condition_that_comes_with_a_form_lasts_while_that_does():
    assert "while wild shape lasts" in Table("pc Fern class=druid:2", "Fern: wild shape wolf").log


def test_an_offered_attack_is_named_in_plain_words():
    brak = "pc Brak class=barbarian:14 subclass=berserker ac=12 hp=90 init=1"
    table = Table(brak, "add ogre init=9", "start", "attack Brak greatclub / 15", asking="players")
    assert "use Retaliation? One melee attack." in table.prompt.title


def test_an_offer_on_a_concentration_save_says_so():
    t = Table(
        "pc Ana init=1", 'add "adult green dragon" name=Green init=20', rules="5e-2024", asking="players"
    )
    t("start", "conc Green geas", "Green 60")
    assert "against DC 30 for concentration on geas: it succeeds instead" in t.prompt.title
