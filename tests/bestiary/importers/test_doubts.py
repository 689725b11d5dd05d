import json

import pytest

from bestiary.importers import read_text

BITE = "Actions\nBite. Melee Weapon Attack: +3 to hit, reach 5 ft. Hit: 4 (1d6 + 1) piercing damage."


def record(**fields):
    return json.dumps({"name": "Eel", "armor_class": 12, "hit_points": 9, "challenge_rating": "1"} | fields)


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        (record(hit_points="lots"), "HP"),
        (record(challenge_rating="deadly"), "CR"),
        (f"Eel\nArmor Class 12\nHit Points 9\nSpeed 30 ft.\nChallenge hard\n{BITE}", "CR"),
    ],
)
def test_a_number_that_cannot_be_read_is_noted(text, missing):
    assert read_text(text).notes == [f"Eel has no {missing} that could be read."]


@pytest.mark.parametrize(
    "text",
    [
        record(name="\x1b[32mEel\x1b[0m"),
        f"\x1b[1;32mEel\x1b[m\n\x1b[1mArmor Class\x1b[0m 12\nHit Points 9\n{BITE}",
        "Name,AC\n\x1b[32mEel\x1b[0m,\x1b[31m12\n",
    ],
)
def test_colour_codes_leave_nothing_behind(text):
    assert [(sheet.name, sheet.ac) for sheet in read_text(text).sheets] == [("Eel", 12)]
