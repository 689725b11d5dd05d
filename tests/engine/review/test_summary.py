from engine.record import events as ev
from engine.record.creature import Health, Label
from engine.record.history import Cursor
from engine.review.summary import hp_series, summarise
from tests.saves.by_hand import begun, creature, hurt, play


def duel():
    history = begun(creature(1, "Ana", "party"), creature(2, "Ogre"), creature(3, "Lair", lair=True))
    play(history, ev.Rolled(1, "attack", faces=(20, 4), outcome="crit"), hurt(2, 8, 12, 1))
    play(history, ev.Rolled(1, "attack", outcome="miss"), ev.Rolled(1, "luck", faces=(4,), sides=4))
    play(history, hurt(1, 15, 5, 1), ev.HealthSet(2, Health(11, 20), "healing", 3, 1))
    return play(history, ev.HealthSet(1, Health(2, 20)), correction=True)


def test_damage_and_healing_go_to_who_did_them_and_a_correction_is_neither():
    ana, ogre = summarise(duel())
    assert (ana.dealt, ana.taken, ana.healing, ana.healed) == (12, 5, 3, 0)
    assert (ogre.dealt, ogre.taken, ogre.healing, ogre.healed) == (0, 12, 0, 3)


def test_a_critical_is_a_hit_and_luck_counts_every_d20_rolled():
    ana, ogre = summarise(duel())
    assert (ana.attacks, ana.hits, ana.criticals, ana.luck, ogre.luck) == (2, 1, 1, 1.5, None)


def test_what_was_undone_does_not_count():
    history = duel()
    history.extend([], Cursor(0))
    play(history, hurt(2, 19, 1, 1))
    assert (summarise(history)[0].dealt, summarise(history, tip=4)[0].dealt) == (1, 12)
    assert [line.hp for line in hp_series(history)] == [[20, 20], [20, 19]]


def test_hp_is_given_after_every_entry_for_as_long_as_a_creature_is_there():
    history = play(duel(), ev.Joined(creature(4, "Imp", hp=5)), ev.Left(2))
    play(history, ev.Labelled(4, Label("Pip", "party")), ev.Joined(creature(5, "Ghost", hp=None)))
    assert {line.name: line.hp for line in hp_series(history)} == {
        "Ana": [20, 20, 20, 15, 2, 2, 2],
        "Ogre": [20, 8, 8, 11, 11, None, None],
        "Pip": [None] * 5 + [5, 5],
        "Ghost": [None] * 7,
    }
