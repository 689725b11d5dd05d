"""What is peculiar to one weapon: its critical hits, or what it does to armour."""

from bestiary.mechanics import afflictions
from bestiary.prose.draft import Draft
from bestiary.prose.phrases import Found
from bestiary.prose.riders.reading import RIDERS


@RIDERS.reads(
    "three times",
    (
        r"if MONSTER scores a critical hit, it rolls "
        r"damage dice three times, instead of twice"
    ),
)
def _brutal(draft: Draft, found: Found) -> None:
    draft.steps += map(afflictions.once_more_on_a_critical, draft.damage)


@RIDERS.reads(
    "armor",
    r"in addition, nonmagical armor worn by the target ANYTHING cumulative -1 penalty to the AC it offers",
)
def _eats_armor(draft: Draft, found: Found) -> None:
    draft.triggers.append(afflictions.eats_armor(draft.name))


@RIDERS.reads("destroyed", r"the armor is destroyed if the penalty reduces its AC to 10")
def _armor_gives_way(draft: Draft, found: Found) -> bool:
    return afflictions.eats_armor(draft.name) in draft.triggers
