"""The six casting classes of the 2024 rules, by SRD 5.2.1."""

import pytest

from tests.content import martial
from tests.content.martial import ROUND, dealt, has, offered

SCORES = "str=10 dex=14 con=14 int=16 wis=16 cha=16"
MAP = ("place Ana @a1", "place Bo @b2", "place Brute @c1")


def fight(keys, *lines, **how):
    return martial.fight(f"{SCORES} {keys}", *lines, rules="5e-2024", **how)


def left(table, counter):
    return table["Ana"]["counters"][counter]


# What Ana is, what is typed, and what is then so. None of it brings a warning.
CASES = {
    "jack-of-all-trades is for skills": ("bard:5", "check Ana history 15 / 11", "total=15"),
    "and not for a bare ability": ("bard:5", "check Ana int 15 / 11", "total=14"),
    "inspiration lasts": ("bard:5", "use bardic Bo; save Bo wis 12 bardic / 5 / 8", "total=13"),
    "a slot buys inspiration": (
        "bard:5",
        "use bardic Bo; use font 2",
        "Ana.bardic-inspiration=3 Ana.slot-2=2 Ana.action=1",
    ),
    "countercharm": (
        "bard:7",
        "save Bo wis 15 frightened countercharm / 3 / 2 16",
        "total=16 Ana.reaction=0",
    ),
    "peerless skill that fails": (
        "bard:14 subclass=lore",
        "check Ana int 30 peerless / 2 / 1",
        "Ana.bardic-inspiration=3",
    ),
    "peerless skill on an attack": (
        "bard:14 subclass=lore",
        "attack Brute +0 5 fire peerless / 9 / 3",
        "Ana.bardic-inspiration=2 Brute.hp=195",
    ),
    "words of creation": ("bard:20", "Brute 150; cast power word kill Brute,Bo", "Brute.hp=0 Bo.hp=0"),
    "thaumaturge": ("cleric:1 feats=thaumaturge", "check Ana religion 10 / 10", "total=16"),
    "spark heals a friend": (
        "cleric:7",
        "Bo 30; use divine-spark Bo / 4 5",
        "Bo.hp=22 Ana.channel-divinity=2",
    ),
    "spark hurts a foe": ("cleric:2", "use divine-spark Brute necrotic / 8 / 20", "Brute.hp=195"),
    "supreme spark": ("cleric:17 subclass=life", "Bo 39; use divine-spark Bo", "Bo.hp=28"),
    "one channel a short rest": (
        "cleric:2",
        "use divine-spark Bo / 1; use divine-spark Bo free / 1; end; rest short",
        "Ana.channel-divinity=1",
    ),
    "two classes' channels": (
        "cleric:2,paladin:3",
        "spend Ana channel-divinity 2; spend Ana paladin-channel-divinity 1; end; rest short",
        "Ana.channel-divinity=1 Ana.paladin-channel-divinity=2",
    ),
    "divine strike once": (
        "cleric:14 feats=divine-strike",
        "attack Brute mace / 15 / 1 / 4 4; attack Brute mace free / 15 / 1",
        "Brute.hp=190",
    ),
    "divine strike's other type": (
        "cleric:7 feats=divine-strike",
        "set Brute resist=radiant; attack Brute mace divine-strike=necrotic / 15 / 1 / 8",
        "Brute.hp=191",
    ),
    "divine strike avoids an immunity": (
        "cleric:7 feats=divine-strike",
        "set Brute immune=radiant; attack Brute mace / 15 / 1 / 8",
        "Brute.hp=191",
    ),
    "potent spellcasting": (
        "cleric:14 feats=potent-spellcasting",
        "cast sacred flame Brute / 1 1 1 / 2",
        "Brute.hp=194 Ana.temp_hp=6",
    ),
    "vitality for another": (
        "cleric:14 feats=potent-spellcasting",
        "cast sacred flame Brute vitality=Bo / 1 1 1 / 2",
        "Bo.temp_hp=6 Ana.temp_hp=0",
    ),
    "not on a wizard's cantrip": (
        "cleric:7 feats=potent-spellcasting",
        "cast fire bolt Brute / 15 / 1 1",
        "Brute.hp=198",
    ),
    "disciple and blessed healer": (
        "cleric:6 subclass=life",
        "Bo 30; Ana 10; cast cure wounds Bo / =10",
        "Bo.hp=23 Ana.hp=93",
    ),
    "intervention takes no slot, so neither": (
        "cleric:10 subclass=life",
        "Bo 30; Ana 10; cast healing word Bo intervention / =7",
        "Bo.hp=17 Ana.hp=90 Ana.slot-1=4 Ana.action=0 Ana.bonus-action=1 Ana.divine-intervention=0",
    ),
    "preserve life": ("cleric:3 subclass=life", "Bo 30; use preserve-life Ana,Bo", "Bo.hp=20"),
    "magician": ("druid:1 feats=magician", "check Ana nature 10 / 10", "total=16"),
    "a second shape": (
        "druid:6",
        "use wild-shape wolf; Ana 4; use wild-shape boar free",
        "Ana.temp_hp=6 Ana.wild-shape=1 Ana.hp=100",
    ),
    "primal strike in a shape": (
        "druid:7 feats=primal-strike",
        "use wild-shape cat; attack Brute scratch primal=cold / 15 / 8",
        "Brute.hp=191",
    ),
    "wild companion": (
        "druid:2",
        "cast find familiar form=owl companion / 10",
        "Ana.wild-shape=1 Ana.slot-1=3",
    ),
    "a slot for a shape": (
        "druid:5",
        "spend Ana wild-shape 2; use wild-resurgence 2",
        "Ana.wild-shape=1 Ana.slot-2=2",
    ),
    "a shape for a slot": ("druid:5", "use resurgent-slot", "Ana.wild-shape=1 Ana.slot-1=5"),
    "nature magician": ("druid:20", "use nature-magician 4", "Ana.wild-shape=2 Ana.slot-4=4"),
    "land's aid": (
        "druid:10 subclass=land",
        "Bo 20; use lands-aid Brute / 2 2 2 / 1; use flowers Bo / 3 3 3",
        "Brute.hp=194 Bo.hp=29 Ana.wild-shape=2",
    ),
    "a free circle spell": (
        "druid:6 subclass=land feats=arid",
        "cast fireball Brute recovery / =20 / 1",
        "Ana.slot-3=3 Ana.circle-casting=0",
    ),
    "nature's ward": ("druid:10 subclass=land feats=polar", "Ana 10 cold; Ana 10 fire", "Ana.hp=85"),
    "sanctuary with no map": (
        "druid:14 subclass=land feats=arid",
        "use natures-sanctuary Bo; Bo 10 fire; Brute: attack Bo +0 5 cold free / 13",
        "Bo.hp=35 Ana.wild-shape=2",
    ),
    "innate sorcery aims": (
        "sorcerer:1",
        "use innate; cast fire bolt Brute / 1 15 / 5",
        "Brute.hp=195 Ana.innate-sorcery=1",
    ),
    "and raises the DC": ("sorcerer:1", "use innate; cast burning hands Brute / 2 2 2 / 13", "Brute.hp=194"),
    "a slot converts for no action": (
        "sorcerer:3",
        "use create-slot 2; use convert-slot 1",
        "Ana.sorcery-points=1 Ana.slot-2=3",
    ),
    "restoration": (
        "sorcerer:7",
        "spend Ana sorcery-points 6; end; rest short",
        "Ana.sorcery-points=4",
    ),
    "careful": (
        "sorcerer:5 feats=careful-spell",
        "cast fireball Bo,Brute careful / =20 / 1",
        "Bo.hp=40 Brute.hp=180",
    ),
    "seeking": (
        "sorcerer:2 feats=seeking-spell",
        "cast fire bolt Brute seeking / 2 / 15 / 5",
        "Brute.hp=195 Ana.sorcery-points=1",
    ),
    "transmuted": (
        "sorcerer:6 subclass=draconic feats=transmuted-spell,cold-affinity",
        "set Brute immune=fire; cast fireball Brute transmuted=cold / =20 / 1",
        "Brute.hp=177",
    ),
    "twinned": (
        "sorcerer:3 feats=twinned-spell",
        "cast hold person Brute,Bo twinned / 1 / 1",
        "Ana.sorcery-points=2 Ana.slot-2=1",
    ),
    "two metamagics": (
        "sorcerer:7 feats=subtle-spell,distant-spell",
        "use innate; cast fire bolt Brute subtle distant / 1 1",
        "Ana.sorcery-points=5",
    ),
    "the first is free at 20": (
        "sorcerer:20 feats=quickened-spell,distant-spell",
        "use innate free; cast fire bolt Brute quickened distant / 1 1",
        "Ana.sorcery-points=19",
    ),
    "wings": (
        "sorcerer:14 subclass=draconic",
        "use dragon-wings; use restore-wings",
        "Ana.dragon-wings=1 Ana.sorcery-points=11",
    ),
    "charisma with a blade": (
        "warlock:1 feats=pact-of-the-blade",
        "attack Brute mace / 7 / 1",
        "Brute.hp=196",
    ),
    "a blade's other damage": (
        "warlock:1 feats=pact-of-the-blade",
        "set Brute immune=bludgeoning; attack Brute mace blade=psychic / 7 / 1",
        "Brute.hp=196",
    ),
    "eldritch smite": (
        "warlock:5 feats=pact-of-the-blade,eldritch-smite",
        "attack Brute mace smite / 15 / 1 / 1 1 1 1",
        "Brute.hp=192 Ana.slot-3=1",
    ),
    "lifedrinker": (
        "warlock:9 feats=pact-of-the-blade,lifedrinker",
        "Ana 20; attack Brute mace drink / 15 / 1 / 6 / 5",
        "Brute.hp=190 Ana.hp=87 Ana.hit-dice=8",
    ),
    "agonizing another cantrip": (
        "warlock:2 feats=agonizing-blast",
        "cast fire bolt Brute agonizing / 15 / 1",
        "Brute.hp=196",
    ),
    "agonizing adds once": (
        "warlock:2 feats=agonizing-blast",
        "cast eldritch blast Brute / 15 / 1",
        "Brute.hp=196",
    ),
    "magical cunning": ("warlock:11", "spend Ana slot-5 3; end; Ana: use magical-cunning", "Ana.slot-5=2"),
    "eldritch master": ("warlock:20", "spend Ana slot-5 4; end; Ana: use magical-cunning", "Ana.slot-5=4"),
    "contact patron": (
        "warlock:9",
        "cast contact other plane",
        "Ana.slot-5=2 Ana.hp=100 Ana.contact-patron=0",
    ),
    "protectors, once": (
        "warlock:9 feats=gift-of-the-protectors",
        "use inscribe Bo; use inscribe Ana; Bo 45; Ana 100",
        "Bo.hp=1 Ana.hp=0",
    ),
    "shadows": ("warlock:5 feats=one-with-shadows", "cast invisibility Ana shadows", "Ana.slot-3=2"),
    "blessing by another's kill": (
        "warlock:3 subclass=fiend",
        f"{'; '.join(MAP)}; Bo: attack Brute +9 200 fire free / 15",
        "Ana.temp_hp=6",
    ),
    "luck by charisma": (
        "warlock:6 subclass=fiend",
        "save Ana str 15 luck / 9 / 6",
        "total=15 Ana.dark-ones-own-luck=2",
    ),
    "resilience against magic too": (
        "warlock:10 subclass=fiend",
        "use fiendish-resilience slashing; Ana 10 slashing magical",
        "Ana.hp=95",
    ),
    "potent cantrip on a miss": ("wizard:3 subclass=evoker", "cast fire bolt Brute / 2 / 9", "Brute.hp=196"),
    "empowered even then": ("wizard:10 subclass=evoker", "cast fire bolt Brute / 2 / 4 5", "Brute.hp=194"),
}


@pytest.mark.parametrize("case", CASES)
def test_it_plays(case):
    keys, lines, expected = CASES[case]
    table = fight(f"class={keys}", weapons="mace")
    for line in lines.split("; "):
        table(line)
        assert not table.warnings, line
    for what, value in (each.split("=") for each in expected.split()):
        who, _, field = what.partition(".")
        found = (table[who] | table[who]["counters"])[field] if field else table.roll[what]
        assert found == int(value), (what, table.log)


@pytest.mark.parametrize(
    ("keys", "lines", "warning"),
    [
        ("cleric:10", "cast fireball Brute intervention", "cannot use Divine Intervention"),
        ("druid:2", "use wild-shape black bear", "Black Bear"),
        ("druid:7", "use wild-shape owl", "Owl"),
        ("druid:2", "use wild-shape wolf; cast thunderwave Brute", "cannot cast"),
        ("sorcerer:4", "use create-slot 3", "Create Slot"),
        ("sorcerer:7 feats=subtle-spell,distant-spell", "cast fire bolt Brute subtle distant", "only one"),
        ("sorcerer:5 feats=twinned-spell", "cast fire bolt Brute twinned", "cannot use Twinned"),
        (
            "sorcerer:5 feats=quickened-spell",
            "cast fire bolt Brute quickened; cast fireball Brute",
            "only cantrips",
        ),
        (
            "sorcerer:5 feats=quickened-spell",
            "cast fireball Brute; cast fire bolt Brute quickened",
            "cannot use Quickened",
        ),
        ("wizard:18", "cast misty step mastery", "cannot use Spell Mastery"),
    ],
)
def test_what_the_rules_forbid_is_warned_of(keys, lines, warning):
    table = fight(f"class={keys}")
    table(*lines.split("; "))
    assert warning in table.warnings


def test_countercharm_is_offered_only_if_a_new_roll_could_save():
    table = fight("class=bard:7")
    for line, offers in (
        ("15 charmed / 3", ["countercharm"]),
        ("15 charmed / 18", []),
        ("25 charmed / 3", []),
        ("15 prone / 3", []),
    ):
        table(f"save Bo wis {line}")
        assert offered(table) == offers


def test_twinned_is_offered_for_one_target_too_many():
    table = fight("class=sorcerer:5 feats=twinned-spell")
    for line, offers in (("Brute", []), ("Brute,Bo level=3", []), ("Brute,Bo", ["twinned-spell"])):
        table(f"cast hold person {line} free")
        assert offered(table) == offers


@pytest.mark.parametrize(("spent", "begins_with"), [(3, 2), (2, 2), (0, 3)])
def test_superior_inspiration_tops_up_to_two(spent, begins_with):
    table = fight("class=bard:18", *[f"spend Ana bardic-inspiration {spent}"] * bool(spent))
    assert left(table, "bardic-inspiration") == begins_with


@pytest.mark.parametrize("ending", ["Ghoul 1", "cond Ana stunned"])
def test_the_seared_stay_turned_until_hurt_or_the_cleric_is_down(ending):
    table = fight("class=cleric:5", "add Ghoul hp=30 ac=12 init=1 type=undead")
    table("use turn-undead Ghoul,Brute / 2 3 4 / 1")
    assert (table["Ghoul"]["hp"], table["Brute"]["hp"], has(table, "Ghoul", "turned")) == (21, 200, True)
    table(ending)
    assert not has(table, "Ghoul", "turned")


def test_a_druid_in_a_shape_is_no_beast():
    table = fight("class=druid:2")
    table("use wild-shape wolf", "Brute: cast hold person Ana dc=15 free / 1")
    assert (has(table, "Ana", "paralyzed"), table["Ana"]["form"], table["Ana"]["ac"]) == (True, None, 15)


def test_the_sanctuary_moves_for_a_bonus_action_and_falls_with_the_druid():
    table = fight("class=druid:14 subclass=land feats=polar", *MAP)
    table("use natures-sanctuary @b2")
    assert [has(table, who, "in-natures-sanctuary") for who in ("Bo", "Brute")] == [True, False]
    table("use natures-sanctuary @h8")
    assert (
        has(table, "Bo", "in-natures-sanctuary"),
        left(table, "bonus-action"),
        left(table, "wild-shape"),
    ) == (False, 0, 2)
    table("place Bo @h8", "Bo 10 cold", "cond Ana stunned", "Bo 10 cold")
    assert table["Bo"]["hp"] == 25


def test_heightened_spoils_every_save_against_that_spell_alone():
    table = fight("class=sorcerer:5 feats=heightened-spell")
    table(
        "cast hold person Brute heightened / 20 1",
        "cast acid splash Brute free / 1 1",
        "save Brute wis 10 / 15",
    )
    assert (table.roll["total"], left(table, "sorcery-points")) == (15, 3)
    table("next", "next", "next / 20 1")
    assert has(table, "Brute", "paralyzed")
    table("Ana: dismiss hold person")
    assert not table["Brute"]["conditions"]


def test_extended_steadies_concentration():
    table = fight("class=sorcerer:5 feats=extended-spell")
    table("cast fly Ana extended", "Ana 5 / 1 15")
    assert table.roll["total"] == 20


def test_draconic_resilience_adds_charisma_to_ac():
    table = fight("class=wizard", "pc Cy class=sorcerer:3 subclass=draconic dex=14 cha=18 hp=20 init=1")
    assert table["Cy"]["ac"] == 16


def test_fiendish_vigor_rolls_nothing():
    table = fight("class=warlock:2 feats=fiendish-vigor")
    table("cast false life")
    assert "at its maximum" in table.log
    assert left(table, "slot-1") == 2


def test_hurl_through_hell_allows_a_save_and_hurts_at_once():
    table = fight("class=warlock:14 subclass=fiend", weapons="mace")
    assert dealt(table, "attack Brute mace hurl / 15 / 1 / 20") == 1
    assert dealt(table, "use restore-hurl") == 0
    table(*ROUND)
    assert dealt(table, "attack Brute mace hurl / 15 / 1 / 1 / =40") == 41
    table(*ROUND, "next")
    assert (has(table, "Brute", "hurled"), table["Brute"]["hp"], left(table, "slot-5")) == (False, 158, 2)


def test_a_chained_familiar_fights_with_its_warlocks_power():
    table = fight("class=warlock:5 feats=pact-of-the-chain,investment-of-the-chain-master")
    table("cast find familiar form=skeleton / 1")
    assert (table.warnings, "1 hour" in table.log) == ("", False)
    table("set Brute immune=piercing")
    assert dealt(table, "Skeleton: attack Brute shortsword reaction familiar-strike=radiant / 15 / 1") > 0
    assert not table.warnings
    assert dealt(table, "Skeleton 10 familiar-resistance", "Skeleton") == 5


def test_repelling_blast_spares_the_huge():
    table = fight("class=warlock:2 feats=repelling-blast", *MAP)
    table(
        "cast eldritch blast Brute / 15 / 1", "set Brute size=huge", "cast eldritch blast Brute free / 15 / 1"
    )
    assert table["Brute"]["position"] == "e1"
