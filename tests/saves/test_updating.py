"""Importing a character again updates that member, and keeps its wounds and the GM's edits."""

import json

from bestiary.importers import read_text
from saves import library
from saves.party import store
from screens.roster import intake
from tests.bestiary.importers.characters.made_up import beyond, taken, thing, weapon
from tests.saves.by_hand import save_party
from tests.saves.evening import here, play, saved

RAPIER = weapon("Rapier", 8, "Finesse")
WREN = beyond(classes=[taken("Fighter", 4)], inventory=[RAPIER])
RAISED = beyond(inventory=[RAPIER, thing("Plate", armorTypeId=3, armorClass=18)], baseHitPoints=36)


def found(*records):
    return read_text(json.dumps(records))


def keep(*records, name="crew"):
    return "\n".join(intake.keep(found(*records), name).lines)


def test_a_level_comes_in_over_wounds_spent_uses_and_edits():
    keep(WREN)
    play("One", "join crew", "add rat", "start", "Wren 12", "Wren: use action-surge", "arm Wren whip", "end")
    play("One", "set Wren speed=25", "set Wren name=Jenny")
    assert "This updates" in "".join(intake.foresee(found(RAISED), "wren").lines)
    assert saved().sheet.level == 4
    said = keep(RAISED, name="wren")
    assert "Jenny: fighter 4 → fighter 5; maximum HP 38 → 46; AC 14 → 18" in said
    assert "gains Extra Attack" in said
    jenny = saved()
    assert (library.party_names(), jenny.health.hp, jenny.spent) == (["crew"], 34, {"action-surge": 1})
    assert (jenny.sheet.speed, [each.name for each in jenny.sheet.weapons]) == (25, ["Rapier", "Whip"])
    assert "Jenny is unchanged" in keep(RAISED)


def test_an_edit_that_the_sheet_disagrees_with_stays_and_is_named():
    keep(WREN)
    play("One", "join crew", "add rat", "start", "set Wren ac=15 max_hp=40", "end")
    assert "keeps your AC 15, where the sheet has 18 and your +2 to its maximum HP" in keep(RAISED)
    assert (saved().sheet.ac, saved().health.max_hp) == (15, 48)


def test_a_level_that_was_also_gained_here_counts_once():
    keep(WREN)
    play("One", "join crew", "add rat", "start", "Wren 5", "end", "level Wren hp=3")
    keep(RAISED)
    assert (saved().sheet.level, saved().health.max_hp, saved().health.hp) == (5, 46, 41)


def test_an_earlier_wound_can_still_be_undone_and_the_fallen_stay_down():
    keep(WREN, WREN | {"name": "Osk"})
    play("One", "join crew", "add rat", "start", "Osk 38", "Wren 10", "end")
    keep(RAISED, RAISED | {"name": "Osk"})
    assert (saved(1).health.hp, saved(1).health.status) == (0, "down")
    play("One", "undo", "undo")
    assert (saved().health.hp, saved().health.max_hp) == (46, 46)


def test_a_typed_member_takes_its_sheet_and_a_prepared_fight_follows():
    typed = play("One", "pc Wren class=fighter:3 hp=20 ac=11", "arm Wren whip", "Wren 4")
    save_party("crew", typed.state.fighters)
    play("Two", "join crew")
    assert "Osk joins it" in keep(RAISED, beyond("Osk"), name="sheets")
    fight = play("Two")
    wren = here(fight, "Wren")
    assert (wren.sheet.ac, wren.health.hp, len(wren.sheet.weapons), here(fight, "Osk").sheet.level) == (
        18,
        42,
        2,
        5,
    )


def test_a_namesake_of_another_class_or_among_strangers_is_another_party():
    keep(WREN)
    keep(beyond(classes=[taken("Rogue", 5)]), name="rogues")
    keep(RAISED, beyond("Osk"), beyond("Ila"), name="others")
    assert (sorted(library.party_names()), saved().sheet.level) == (["crew", "others", "rogues"], 4)


def test_an_import_that_is_taken_back_can_be_made_again():
    keep(WREN)
    keep(RAISED)
    store.restore("crew", store.read("crew").earlier[-1])
    assert saved().sheet.ac == 14
    keep(RAISED)
    assert (saved().sheet.ac, saved().health.max_hp) == (18, 46)
