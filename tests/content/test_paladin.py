import pytest

from tests.content.martial import dealt, fight, has, offered
from tests.table import Table

ON_THE_MAP = ("place Ana @c3", "place Bo @h3", "place Brute @c4")


@pytest.mark.parametrize(("slot", "kind", "dice"), [(4, "beast", 5), (5, "beast", 5), (5, "fiend", 6)])
def test_a_smite_has_a_limit_and_is_rolled_apart_from_the_improved_one(slot, kind, dice):
    table = fight("class=paladin:17 str=10", f"set Brute type={kind}", weapons="mace")
    assert dealt(table, f"attack Brute smite={slot} / 15 / 1 / 8 / {'2 ' * dice}") == 9 + 2 * dice


def test_improved_divine_smite_needs_a_melee_weapon():
    table = fight("class=paladin:11 str=10")
    assert dealt(table, "attack Brute unarmed / 15") == 1


def test_lay_on_hands_asks_how_much_cures_and_passes_over_the_undead():
    table = fight("class=paladin:3", "Bo 20", "cond Bo poisoned", "set Brute type=undead", asking="none")
    table("use lay-on-hands Bo", "6", "use cure-poison Bo free")
    assert (table["Bo"]["hp"], table["Ana"]["counters"]["lay-on-hands"]) == (26, 4)
    assert not has(table, "Bo", "poisoned")
    assert table("Brute 5", "use lay-on-hands Brute 2 free") and table["Brute"]["hp"] == 195


def test_counters_and_their_rests():
    table = fight("class=paladin:14 cha=16")
    names = ("divine-sense", "cleansing-touch", "channel-divinity")
    table(*(f"spend Ana {name}" for name in names), "rest short")
    assert [table["Ana"]["counters"][name] for name in names] == [3, 2, 1]


def test_a_cleric_and_a_paladin_share_one_channel_divinity():
    assert fight("class=paladin:3,cleric:2")["Ana"]["counters"]["channel-divinity"] == 1


def test_divine_health():
    table = fight("class=paladin:3")
    assert (
        table("save Ana,Bo con 30 diseased")
        and not has(table, "Ana", "diseased")
        and has(table, "Bo", "diseased")
    )


@pytest.mark.parametrize(("level", "total"), [(17, 10), (18, 11)])
def test_auras_widen_at_18_and_give_at_least_1(level, total):
    table = fight(f"class=paladin:{level} cha=8", *ON_THE_MAP)
    assert table("save Bo con 12 / 10") and table.roll["total"] == total


def test_without_a_map_the_aura_is_offered_only_when_it_would_turn_a_save():
    table = fight("class=paladin:6 cha=16")
    assert table("save Bo wis 13 / 10") and offered(table) == ["aura-of-protection"]
    assert table("save Bo wis 14 / 10") and offered(table) == []
    assert table("save Ana wis 18 / 10") and offered(table) == []
    assert table("save Bo wis 15 aura-of-protection / 10") and table.roll["total"] == 13


@pytest.mark.parametrize(("targets", "dice"), [("Ana,Bo", "1 / 12"), ("Bo,Ana", "12 / 1")])
def test_the_aura_counts_against_the_blast_that_drops_its_paladin(targets, dice):
    table = fight("class=paladin:6 cha=16", "Ana 90")
    table(f"Brute: save {targets} con 15 20 cold / {dice}")
    assert table["Ana"]["hp"] == 0 and offered(table) == ["aura-of-protection"]
    table("amend aura-of-protection")
    assert (table["Ana"]["hp"], table["Bo"]["hp"]) == (0, 30)


def test_on_the_map_the_aura_and_a_blessing_count_against_the_blast_that_ends_them():
    table = fight("class=paladin:6 cha=16 con=10", "place Ana @c3", "place Bo @d3", "Ana 90", asking="all")
    table("cast bless Bo", "Brute: save Ana,Bo con 15 20 cold", "1", "8", "4")
    assert (table["Ana"]["hp"], table["Bo"]["hp"]) == (0, 30) and not has(table, "Bo", "blessed")


@pytest.mark.parametrize(("condition", "aura"), [("frightened", "courage"), ("charmed", "devotion")])
def test_auras_against_fear_and_charm(condition, aura):
    table = fight("class=paladin:10 subclass=devotion")
    table(f"save Ana,Bo wis 40 {condition}")
    assert not has(table, "Ana", condition) and has(table, "Bo", condition)
    assert offered(table) == [f"aura-of-{aura}"]
    table(f"amend {aura}")
    assert not has(table, "Bo", condition)


def test_cleansing_touch_ends_one_spell():
    table = fight("class=paladin:14")
    table("Brute: cast bane Bo / 1", "Bo: cast mage armor Bo", "use cleansing-touch Bo / bane")
    assert not has(table, "Bo", "baned") and has(table, "Bo", "mage-armor")


def test_a_sacred_weapon_is_magical_until_she_falls():
    table = fight(
        "class=paladin:3 subclass=devotion str=10", "set Brute immune=slashing:magical", weapons="longsword"
    )
    table("use sacred-weapon")
    assert dealt(table, "attack Brute free / 15 / 4") == 4
    assert table("Ana 100") and not has(table, "Ana", "sacred-weapon")


def test_turn_the_unholy():
    table = fight("class=paladin:3 subclass=devotion cha=14", "set Brute type=fiend")
    assert len(table("use turn-the-unholy Brute,Bo / 3")["rolls"]) == 1 and table.roll["dc"] == 12
    assert has(table, "Brute", "turned") and table["Brute"]["counters"]["reaction"] == 0
    assert table("Brute 1") and not has(table, "Brute", "turned")


def test_purity_of_spirit():
    table = fight("class=paladin:15 subclass=devotion", "set Brute type=fey")
    assert table("Brute: attack Ana +0 1 / 18 2") and table.roll["total"] == 2


def test_holy_nimbus():
    table = fight("class=paladin:20 subclass=devotion", *ON_THE_MAP)
    table("use holy-nimbus", "next", "next")
    assert (table["Bo"]["hp"], table["Brute"]["hp"]) == (40, 190)


def test_a_called_hit_spends_a_smite_only_if_it_is_named():
    table = fight("class=paladin:2 reactions=divine-smite:always", weapons="mace")
    assert dealt(table, "hit Brute 20 9") == 9 and table["Ana"]["counters"]["slot-1"] == 2
    assert dealt(table, "hit Brute 20 15 smite free") == 15 and table["Ana"]["counters"]["slot-1"] == 1


def test_in_2014_only_a_level_that_says_so_gives_another_channel_divinity():
    assert fight("class=cleric:6,paladin:4")["Ana"]["counters"]["channel-divinity"] == 2


@pytest.mark.parametrize(
    ("classes", "clerics", "paladins"),
    [
        ("cleric:6,paladin:3", "channel-divinity", "paladin-channel-divinity"),
        ("paladin:3,cleric:6", "cleric-channel-divinity", "channel-divinity"),
    ],
)
def test_in_2024_each_class_spends_and_regains_its_own_channel_divinity(classes, clerics, paladins):
    table = Table(
        f"pc Ana class={classes} wis=16 cha=14 hp=60 init=9", "add zombie init=1", "start", rules="5e-2024"
    )

    def left(*lines):
        table(*lines)
        return [table["Ana"]["counters"][name] for name in (clerics, paladins)]

    assert left() == [3, 2]
    assert left("use divine-sense", "use divine-sense") == [3, 0]
    assert left("use turn-undead Zombie", "use divine-spark Ana heal") == [1, 0]
    assert left("end", "rest short") == [2, 1]
    assert left("rest long") == [3, 2]


def test_an_aura_comes_with_the_level_that_gives_it():
    table = Table("pc Ana class=paladin:5 hp=44 ac=18 cha=16", "level Ana / 6")
    assert "in-aura-of-protection" in table.encounter.state.creatures[1].readout.conditions
