"""What is timed in hours goes from one fight to the next."""

from tests.saves.evening import crew, here, play, saved

BEGIN = ("join crew", "add vampire", "init Vampire 30", "start")


def _told(fight):
    return [line.text for line in fight.encounter.history.head.log]


def test_a_days_charm_is_there_in_the_next_fight_until_rests_have_used_it_up():
    crew()
    one = play("One", *BEGIN, "use charm Ana / 1", "flee vampire", "end")
    assert "Ana keeps this after the fight: charmed." in _told(one)
    play("One", "rest short")
    two = play(
        "Two", "join crew", "add rat", "start", "next", "next", "next", "end", "rest long", "rest long"
    )
    assert "charmed" in here(two).readout.conditions
    play("Three", "join crew", "rest long")
    assert not saved().conditions


def test_a_spell_of_hours_goes_on_working():
    crew()
    play("One", *BEGIN, "Bo: cast aid Ana", "end")
    ana = here(play("Two", "join crew"))
    assert (ana.health.hp, ana.readout.max_hp) == (35, 35)
    play("Two", "rest long")
    assert (saved().health.hp, saved().conditions) == (30, ())


def test_an_hours_spell_stays_behind_and_the_log_says_so():
    crew()
    one = play("One", *BEGIN, "Bo: cast longstrider Ana", "cond Ana poisoned 10", "end")
    assert "Ana will not have this in the next fight: longstrider." in _told(one)
    assert not here(play("Two", "join crew")).conditions


def test_a_form_of_hours_stays_behind():
    crew()
    one = play("One", "join crew", "set Ana class=druid:4", "Ana: use wild-shape wolf", "start", "end")
    assert "Ana will not have this in the next fight: beast shaped." in _told(one)
    assert (saved().form, saved().conditions) == (None, ())


def test_a_fright_of_days_stays_behind():
    crew()
    one = play("One", *BEGIN, "cond Ana frightened 9000 by=Vampire", "end")
    assert "Ana will not have this in the next fight: frightened." in _told(one)
    assert not saved().conditions
