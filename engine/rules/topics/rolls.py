"""The reference on d20 tests."""

from collections.abc import Iterator

from engine.rules.meanings import ABILITY_TITLES, title_of
from engine.rules.schema import Rules
from engine.rules.topics import Topic, names_of, numbers_of
from engine.text import listed


def rolls(rules: Rules) -> Iterator[Topic]:
    checks, naturals, skill = rules.checks, rules.naturals, rules.proficiency
    mode = {
        "cancel": "Any disadvantage cancels all advantage. At most two dice are rolled.",
        "majority": "Whichever has more sources wins. At most two dice are rolled.",
        "stack": "They cancel one for one, and each that is left adds a die.",
    }[rules.advantage.mode]
    yield (
        "Advantage and disadvantage",
        "check WHO SKILL adv dis",
        [
            "Advantage keeps the highest d20, and disadvantage the lowest.",
            mode,
            "With advantage the roller may keep another die: 3 15 keep 3." if rules.advantage.choose else "",
        ],
    )
    saves = {"never": [], "dialogue": ["saves in dialogue"], "always": ["saves"]}[naturals.saves]
    decided = [
        *(["attacks"] if naturals.attacks else []),
        *(["checks"] if naturals.checks else []),
        *saves,
        "death saves",
    ]
    yield "Natural 1 and 20", "", [f"A 1 always fails and a 20 always succeeds on {listed(decided)}."]
    again = "All the d20s of the roll are" if rules.advantage.reroll == "all" else "The roll's lowest d20 is"
    pool = ["A feature that rerolls one d20 rerolls them all."] if rules.advantage.whole_pool else []
    yield "Rerolls", "reroll", [f"{again} thrown again, with the same advantage.", *pool]
    yield (
        "DCs by difficulty",
        "check WHO SKILL hard",
        [
            "A total that meets the DC succeeds.",
            *(f"{title_of(name)}: {dc}" for name, dc in rules.difficulty.items()),
        ],
    )
    yield (
        "Abilities and skills",
        "check WHO SKILL [DC]",
        [
            "A modifier is half of the score less 10, rounded down.",
            *(
                f"{title}: {names_of(own, 'and')}"
                for ability, title in ABILITY_TITLES.items()
                if (own := tuple(name for name in rules.skills if rules.skills[name] == ability))
            ),
        ],
    )
    tools = [f"{title_of(name)}: {ABILITY_TITLES[ability]}" for name, ability in rules.tools.items()]
    yield "Tools", "check WHO TOOL [DC]", ["Proficiency with a tool adds to checks made with it.", *tools]
    yield (
        "Proficiency and ranks",
        "rank WHO WHAT",
        [
            f"The bonus from level 1 up: {numbers_of(skill.by_level)}.",
            f"Ranks from the first add the bonus plus {numbers_of(skill.ranks)}."
            if len(skill.ranks) > 1
            else "",
            f"Expertise counts the bonus {skill.expertise} times.",
        ],
    )
    yield (
        "Passive scores",
        "passive WHO SKILL",
        [
            f"{checks.passive_base} + the check's modifiers.",
            f"Advantage adds {checks.passive_advantage}, and disadvantage takes as much away.",
            "An unhurried check takes the better of its roll and this score." if checks.unhurried else "",
        ],
    )
    yield "Group checks", "check party SKILL DC group", ["The group succeeds if at least half of it does."]
    ties = {"nothing": "changes nothing", "actor": "goes to the actor", "other": "goes to the defender"}
    yield (
        "Contests",
        "contest WHO SKILL WHO SKILL",
        [f"The higher total wins. A tie {ties[checks.contest_ties]}."],
    )
    base = rules.save_dcs.base
    yield (
        "Saving throws and save DCs",
        "save WHO ABILITY DC|spell|weapon|best [DICE TYPE]",
        [
            "Damage is rolled once. A success halves it, or avoids it if you add none.",
            f"A {rules.words.spell} DC is {base} + proficiency + the casting ability.",
            f"A weapon DC is {base + rules.save_dcs.weapon_bonus} + proficiency + Strength or Dexterity.",
        ],
    )
    if rules.luck.enabled:
        yield (
            "Luck checks",
            "luck WHO DC",
            ["A d20 + luck against the DC.", "Nothing else is added." if rules.luck.plain else ""],
        )
    if (karma := rules.karmic_dice).enabled:
        yield (
            "Karmic Dice",
            "",
            [
                f"After {karma.streak} d20s of {karma.margin} or less, the app's next is 11 or more. After "
                "as "
                f"many of {21 - karma.margin} or more, it is 10 or less.",
                "The mean is unchanged, typed dice are untouched, and odds assume fair dice.",
            ],
        )
