"""What the table says a little loosely, and what the app tells it then."""

from engine.play.suggestions import suggestions
from tests.table import Table

FIGHT = ("pc Ana hp=40 ac=15 level=5 str=16 init=20", "arm Ana longsword", "add ogre init=10", "start")
GOLIATH = (*FIGHT, "set Ana species=goliath feats=frosts-chill")


def test_a_feature_taken_at_a_called_hits_offer_asks_for_its_dice():
    table = Table(*GOLIATH, "hit ogre 20 9", "y", rules="5e-2024", asking="players")
    assert table.prompt.formula == "1d6"
    table("4")
    assert table["Ogre"]["hp"] == 55 and "9 slashing + 4 cold" in table.log


def test_a_feature_named_with_a_called_hit_is_in_its_total_without_a_word():
    table = Table(*GOLIATH, "hit ogre 20 9 frosts-chill", rules="5e-2024", asking="players")
    assert table["Ogre"]["hp"] == 59 and "added no dice" not in table.log


def test_a_name_that_fits_two_is_the_one_who_has_arrived():
    table = Table(*FIGHT, 'add "adult green dragon" init=5', 'add "green dragon wyrmling" round=3 init=4')
    table("dragon 7")
    assert table["Adult Green Dragon"]["hp"] == 200
    assert "could be" in table.refuses("set dragon round=4")


def test_readying_a_spell_tells_of_its_slot_and_its_concentration():
    table = Table(*FIGHT, "set Ana slots=4,3", "do ready cast hold person when he runs")
    assert "Hold Person is cast as it is readied. Its slot is spent" in table.log
    table("undo", "do ready strike when he runs")
    assert "is cast as" not in table.log


def test_one_who_cannot_act_is_not_reminded_of_what_it_readied():
    table = Table(*FIGHT, "do ready strike", "next")
    assert "has readied" in table.log
    table("undo", "cond Ana stunned", "next")
    assert "has readied" not in table.log


def test_a_listed_name_with_a_space_is_told_to_take_quotes():
    table = Table(*FIGHT)
    assert '"absorb elements"' in table.refuses("set Ana spells=shield,absorb elements")
    table('set Ana spells=shield,"absorb elements"')


def test_giving_up_advantage_is_not_offered_once_a_total_is_called_but_can_be_named():
    barbarian = ("pc Ana class=barbarian:9 hp=90 ac=15 str=18 init=20", *FIGHT[1:])
    table = Table(*barbarian, "hit ogre 20 9 reckless", rules="5e-2024", asking="players")
    assert table.encounter.paused is None
    table("hit ogre 20 9 brutal=hamstring")
    assert "hamstrung" in table["Ogre"]["conditions"]


def test_a_caster_casts_an_unlisted_spell_by_its_whole_name_alone():
    table = Table(*FIGHT)
    assert "not a command" in table.refuses("hold monster ogre")
    table("set Ana slots=4,3,3,3,1 int=18", "hold monster ogre / 1")
    assert "paralyzed" in table["Ogre"]["conditions"]


def test_an_action_typed_as_a_key_is_refused_with_the_way_to_write_it():
    assert "do disengage" in Table("pc Ana init=20", "start").refuses("do dis=")


def offers(table):
    return [said.offer for said in table.encounter.history.head.log if said.offer]


def test_a_called_hit_that_becomes_critical_offers_the_extra_dice_once():
    table = Table(*FIGHT, "cond ogre paralyzed", "hit ogre 19 9", asking="players")
    assert table["Ogre"]["hp"] == 50 and offers(table) == ["amend 1d8 slashing"]
    table("amend 1d8 slashing", "4")
    assert table["Ogre"]["hp"] == 46 and "added no dice" not in table.log


def test_a_hit_that_was_called_as_critical_has_its_dice_already():
    assert "added no dice" not in Table(*FIGHT, "cond ogre paralyzed", "hit ogre 19 9 crit").log


def test_an_uncalled_critical_with_an_unknown_weapon_asks_for_the_extra_dice():
    table = Table("pc Bo init=20", "add ogre init=1", "start", "cond ogre paralyzed", "hit ogre 19 9")
    assert "add what they roll: amend N" in table.log
    table("amend 4")
    assert table["Ogre"]["hp"] == 46 and "added no dice" not in table.log


def test_a_shield_that_changes_the_ac_says_the_new_one():
    table = Table("pc Kara hp=20 ac=18", "arm Kara longsword,shield", rules="block-and-dodge")
    assert table.last["log"][:2] == ["Kara wields Longsword", "Kara wields Shield: AC 20"]


def test_a_multiattack_with_no_target_asks_for_that_before_its_routine():
    table = Table("pc Ana init=1", "add veteran init=20", "start", asking="players")
    table("use Multiattack")
    assert table.prompt.title == "Multiattack: at whom?"
    table("Ana")
    assert table.prompt.title == "Which Multiattack?"


def test_a_spell_typed_on_anothers_turn_says_whose_turn_it_is_and_how_to_name_the_caster():
    table = Table(*FIGHT)
    told = '"guiding" is not a command or a creature. It is Ana\'s turn. To say who casts:'
    assert table.refuses("guiding bolt ogre 24 12") == f"{told} WHO: cast guiding bolt ogre 24 12"
    table("add priest init=1")
    assert table.refuses("guiding bolt ogre 24 12") == f"{told} Priest: cast guiding bolt ogre 24 12"
    table("Priest: cast guiding bolt ogre 24 12")
    assert table["Ogre"]["hp"] == 47


def after_a_shot():
    return Table(*FIGHT, "arm Ana longbow", "hit ogre 19 5 longbow", "next", "next", asking="players")


def test_the_suggested_hit_names_the_last_weapon_and_takes_the_totals_after_it():
    table = after_a_shot()
    line = suggestions(table.encounter, None)[0].line
    assert line == "hit Ogre Longbow"
    assert "6 piercing" in " ".join(table(f"{line} 19 6")["log"])
    assert "6 slashing" in " ".join(table("undo", f"{line} 19 6 longsword")["log"])


def test_amending_a_hit_with_another_name_tells_of_instead():
    table = Table(*FIGHT, "add zombie init=1", "hit ogre 19 6")
    assert "amend #6 instead LINE" in table.refuses("amend #6 zombie")


def test_a_hold_by_the_dead_is_given_with_a_warning():
    table = Table("pc Ana hp=9", "add goblin", "goblin 99", "cond Ana grappled by=goblin")
    assert "can hold nobody" in table.warnings
    assert "grappled" in table["Ana"]["conditions"]
