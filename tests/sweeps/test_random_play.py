"""Seeded fights and rolls with whatever is bundled."""

import pytest

from engine.text import quote
from screens.resolution.own_items import signature_items
from screens.resolution.spell_items import spell_item
from tests.sweeps.lineups import character
from tests.sweeps.random_fight import EDITIONS, RandomFight
from tests.sweeps.real_rolls import disagreements, staged
from tests.sweeps.untold_scores import first_difference
from tests.table import Table

SHARES = 2


@pytest.mark.parametrize("share", range(SHARES))
def test_a_random_fight_can_be_played_reloaded_undone_amended_and_retold(share, sample):
    for seed in sample(range(share, 20, SHARES), 1):
        fight = RandomFight(seed)
        fight.play()
        assert len(fight.encounter.history.entries) > 25


def test_a_score_that_is_told_only_when_asked_for_changes_nothing(sample):
    for seed in sample(range(36, 60), 2):
        assert first_difference(seed) is None


@pytest.mark.parametrize("rules", EDITIONS)
def test_every_monster_does_all_that_it_can(rules, sample):
    for seed, name in sample(enumerate(Table(rules=rules).encounter.catalog.monster_names()), 3):
        try_a_monster(seed, rules, name)


def try_a_monster(seed, rules, name):
    RandomFight(seed, rules).try_out(f"add {quote(name)} name=Mob", signature_items)


@pytest.mark.parametrize("rules", EDITIONS)
def test_every_spell_is_cast_and_borne(rules, sample):
    for seed, name in sample(enumerate(Table(rules=rules).encounter.catalog.spell_names()), 3):
        try_a_spell(seed, rules, name)


def try_a_spell(seed, rules, name):
    caster = f"pc Mob side=foes hp=99 ac=12 level=17 casting=int int=18 spells={quote(name)}"
    RandomFight(seed, rules).try_out(
        caster, lambda fight, mob: [spell_item(fight, mob, fight.encounter.catalog.spell(name))]
    )


@pytest.mark.parametrize("rules", EDITIONS)
def test_every_subclass_does_all_that_it_can(rules, sample):
    names = Table(rules=rules).encounter.catalog.progression_names("subclasses")
    for seed, name in sample(enumerate(names), 1):
        try_a_subclass(seed, rules, name)


def try_a_subclass(seed, rules, name):
    fight = RandomFight(seed, rules)
    line, *_ = character(fight.rng, fight.encounter.catalog, "Mob", name, level=20)
    fight.try_out(f"{line} side=foes", signature_items)


def test_the_odds_agree_with_many_real_rolls(sample):
    found = {seed: disagreements(*staged(seed), seed) for seed in sample(range(40), 3)}
    assert {seed: apart for seed, apart in found.items() if apart} == {}
    assert {} in found.values()


def test_real_rolls_would_show_odds_that_are_wrong(monkeypatch):
    table = Table("pc Ana init=20", "add Foe hp=900 ac=15 init=1", "start")
    monkeypatch.setattr("engine.resolve.attacks.foresight.ac_gained", lambda run, aim: 4)
    monkeypatch.setattr("tests.sweeps.real_rolls.ROLLS_AND_ERRORS", [(400, 3)])
    assert "success" in disagreements(table, "attack Foe +5 1d8", 0)
