import pytest
from msgspec.structs import replace
from tinydb import TinyDB

from engine.errors import Refusal
from engine.record.creature import Concentration, Condition, Expiry, Health
from engine.record.sheet import Sheet
from saves import library
from tests.saves.by_hand import creature, files_in, save_party

EEL = Sheet("Bog Eel", size="large", type="beast", cr="1/2", hp=19, slots={1: 2}, notes="Wet.\nVery wet.")


def test_an_empty_library_is_read_without_making_anything(home):
    assert (library.monster_names(), library.party_names(), library.notices()) == ([], [], [])
    assert not home.exists()


def test_a_monster_is_kept_whole_in_tinydb_and_listed_for_filters(home):
    assert library.add([EEL]).added == ["Bog Eel"]
    assert library.monster("bog eel") == EEL
    assert [(card.name, card.cr, card.type, card.size) for card in library.index()] == [
        ("Bog Eel", "1/2", "beast", "large")
    ]
    with TinyDB(home / "library" / "monsters.json", access_mode="r") as database:
        assert database.table("monsters").all()[0]["hp"] == 19


def test_a_namesake_is_skipped_if_identical_and_numbered_if_not():
    library.add([EEL])
    report = library.add([EEL, replace(EEL, hp=30), replace(EEL, name="BOG EEL", hp=40), replace(EEL, hp=30)])
    assert report.renamed == [("Bog Eel", "Bog Eel (2)"), ("BOG EEL", "Bog Eel (3)")]
    assert report.identical == ["Bog Eel", "Bog Eel"]
    assert len(report.remarks()) == 4
    assert [library.monster(name).hp for name in library.monster_names()] == [19, 30, 40]


def test_importing_a_file_twice_adds_nothing():
    sheets = [EEL, replace(EEL, hp=30), Sheet("Goblin")]
    assert library.add(sheets, reserved=["goblin"]).added == ["Bog Eel", "Bog Eel (2)", "Goblin (2)"]
    assert library.add(sheets, reserved=["goblin"]).added == []


def test_one_bad_monster_does_not_lose_the_rest():
    report = library.add([Sheet(" "), Sheet("Blob", size="vast"), EEL])
    assert (report.added, [name for name, _ in report.refused]) == (["Bog Eel"], ["", "Blob"])


def test_replacing_and_removing_are_asked_for_by_name():
    library.add([EEL, Sheet("Imp")])
    library.replace(replace(EEL, hp=5))
    assert library.monster("Bog Eel").hp == 5
    with pytest.raises(Refusal, match="already"):
        library.replace(EEL, name="Imp")
    library.replace(Sheet("Elf"), name="Imp")
    library.remove("bog eel")
    assert library.monster_names() == ["Elf"]
    with pytest.raises(Refusal, match='Did you mean "Elf"'):
        library.remove("Elff")


def test_a_damaged_library_gives_what_is_whole_and_is_kept(home):
    library.add(Sheet(f"Imp {number}") for number in range(10))
    path = home / "library" / "monsters.json"
    damaged = path.read_bytes()[:-12]
    path.write_bytes(damaged)
    assert len(library.monster_names()) == 9
    assert "damaged" in library.notices()[0]
    library.add([EEL])
    assert (len(library.monster_names()), library.notices()) == (10, [])
    assert damaged in files_in(home).values()


def test_a_newer_library_is_explained_and_never_overwritten(home):
    library.add([EEL])
    path = home / "library" / "monsters.json"
    path.write_text(path.read_text().replace('"format":2', '"format":3'))
    before = files_in(home)
    assert library.monster_names() == [] and "newer" in library.notices()[0]
    with pytest.raises(Refusal, match="newer"):
        library.add([Sheet("Imp")])
    assert files_in(home) == before


def test_a_party_carries_hp_slots_and_lasting_conditions_and_nothing_of_the_fight():
    conditions = (
        Condition("exhaustion", level=2, source=9, against=9),
        Condition("blinded", expiry=Expiry(3)),
        Condition("bless", source=4, tied=True),
        Condition("grappled", source=9, held=True),
    )
    spent = {"slot-1": 2, "action": 1, "bonus-action": 1, "reaction": 1, "opportunity": 1, "legendary": 1}
    ana = creature(
        4, "Ana", "party", conditions=conditions, spent=spent, initiative=12, position=(1, 1), mount=9
    )
    ana = replace(ana, health=Health(7, 20), concentration=Concentration("Bless"))
    save_party("Friday", [ana])
    [kept] = library.party("friday")
    assert (kept.label, kept.sheet, kept.health) == (ana.label, ana.sheet, Health(7, 20))
    assert (kept.spent, kept.conditions) == ({"slot-1": 2}, (Condition("exhaustion", level=2),))
    assert (kept.initiative, kept.position, kept.mount, kept.concentration) == (None,) * 4


def test_importing_a_party_again_neither_heals_nor_replaces_it():
    ana = Sheet("Ana", player=True, hp=20)
    library.add_party("Friday", [ana])
    [rested] = library.party("Friday")
    assert (rested.health, rested.label.side, rested.label.death_saves) == (Health(20, 20), "party", True)
    save_party("Friday", [replace(rested, health=Health(3, 20))])
    assert library.add_party("Friday", [ana]).identical == ["Friday"]
    assert library.add_party("Friday", [ana, Sheet("Bo")]).added == ["Friday (2)"]
    assert library.party("Friday")[0].health.hp == 3
    library.remove_party("Friday")
    assert library.party_names() == ["Friday (2)"]


def test_a_party_of_nobody_is_refused():
    with pytest.raises(Refusal, match="at least one"):
        save_party("Friday", [])
