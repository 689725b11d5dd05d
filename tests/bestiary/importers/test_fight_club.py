import pytest

from bestiary.importers import read_text


def monster(name, more=""):
    return f"<monster><name>{name}</name><ac>12</ac><hp>5 (2d4)</hp>{more}</monster>"


def one(more):
    return read_text(f"<compendium>{monster('Eel', more)}</compendium>").sheets[0]


def test_spells_and_items_are_counted_and_a_cut_file_keeps_what_is_whole():
    found = read_text(f"<compendium>{'<item><name>Oar</name></item>' * 3}{monster('Salt & Eel')}<monster><na")
    assert [each.name for each in found.sheets] == ["Salt & Eel"]
    assert [each.name for each in found.skipped] == ["The rest of the file", "3 item entries"]


def test_an_em_dash_in_dice_is_a_minus_and_a_bonus_action_is_marked_by_name():
    text = "Melee Weapon Attack: +1 to hit, reach 5 ft., one target. Hit: 2 (1d6 — 1) piercing damage."
    [nip] = one(f"<action><name>Nip (Bonus Action)</name><text>{text}</text></action>").actions
    assert (nip.name, nip.cost, nip.attack.damage[0].dice) == ("Nip", "bonus-action", "1d6-1")


@pytest.mark.parametrize("slots", ["3,2,0,", "0,3,2"])
def test_slots_may_count_from_cantrips_or_from_first_level(slots):
    sheet = one(f"<spells>Bless, Aid</spells><slots>{slots}</slots>")
    assert ([each.name for each in sheet.spells], sheet.slots) == (["Bless", "Aid"], {1: 3, 2: 2})


def test_lair_actions_and_regional_effects_are_told_from_legendary_ones():
    sheet = one(
        "<legendary><name>Dart</name><text>It darts.</text></legendary>"
        '<legendary category="lair"><name>Lair Actions</name><text>Pick:\n• Mud.</text></legendary>'
        '<legendary category="lair"><name>Regional Effects</name><text>• Milk sours.</text></legendary>'
    )
    assert [(each.cost, each.text) for each in sheet.actions] == [
        ("legendary", "It darts."),
        ("lair", "Mud."),
    ]
    assert sheet.regional == ("Milk sours.",)


def test_a_campaigns_pc_is_a_player_character():
    [wren] = read_text(
        "<campaign><pc><label>Wren</label><name>Elf</name><hp>9/22</hp></pc></campaign>"
    ).sheets
    assert (wren.name, wren.player, wren.hp) == ("Wren", True, 22)
