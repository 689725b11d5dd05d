from bestiary.importers import read_text


def fence(body):
    return f"```statblock\n{body}\n```\n"


def test_a_reference_to_an_srd_monster_takes_overrides():
    body = (
        "monster: goblin\nname: Nib\nhp: 12\nactions-: [Shortbow]\nactions+:\n- name: Kick\n  desc: It kicks."
    )
    [nib] = read_text(fence(body)).sheets
    assert (nib.name, nib.ac, nib.hp, nib.hp_dice) == ("Nib", 15, 12, None)
    assert [each.name for each in nib.actions] == ["Scimitar", "Kick"]


def test_a_reference_may_be_to_the_same_note_and_an_unknown_one_is_reported():
    note = (
        fence("name: Eel\nac: 12\nhp: 5")
        + fence("name: Old Eel\nextends: Eel\nac: 13")
        + fence("monster: Kelpie")
    )
    found = read_text(note)
    assert [(each.name, each.ac, each.hp) for each in found.sheets] == [("Eel", 12, 5), ("Old Eel", 13, 5)]
    assert [each.name for each in found.skipped] == ["Kelpie"]


def test_front_matter_is_a_creature_and_counts_once():
    front = "---\nstatblock: inline\nname: Eel\nac: 12\nhp: 5\n---\n"
    for rest in ("", "It lives in wells.", fence("monster: Eel")):
        assert [(each.name, each.hp) for each in read_text(front + rest).sheets] == [("Eel", 5)]


def test_an_admonition_holds_markdown():
    found = read_text(
        "```ad-statblock\ntitle: Eel\n*Small beast*\n- **Armor Class** 12\n- **Hit Points** 5 (`2d4`)\n```"
    )
    assert (found.format, found.sheets[0].name, found.sheets[0].hp_dice) == ("Obsidian", "Eel", "2d4")


def test_one_broken_fence_does_not_lose_the_others():
    found = read_text(fence("name: Pike\nac: [") + fence("name: Eel\nac: 12\nhp: 5"))
    assert ([each.name for each in found.sheets], [each.name for each in found.skipped]) == (
        ["Eel"],
        ["Pike"],
    )
