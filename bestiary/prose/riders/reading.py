"""The table of riders, and what its rows share."""

from bestiary.mechanics import afflictions
from bestiary.mechanics.pieces import at, told
from bestiary.prose.draft import Draft
from bestiary.prose.phrases import TO_THE_END, Found, Phrases, phrase
from bestiary.prose.wording import ability_named
from engine.record.action import Feature, Moment
from engine.text import slug

RIDERS = Phrases[Draft](TO_THE_END)
CHECK = r"DC (?P<dc>\d{1,2}) (?P<ability>ABILITY)(?: \((?P<skill>WORDS)\))?(?: check)?"
SHAKEN = r"another creature (?:can use|takes|uses) an action to shake (?:it|the target) awake"
_LATER = (
    r"\bat the (?P<edge>start|end) of (?:each of )?(?:its|"
    r"the target's) (?:next )?turns?|(?P<day>\bevery 24 hours)"
)


def adds_to(draft: Draft, effect: Feature, *names: str) -> bool:
    """To one of those conditions if any are named, or else to whatever the passage is about."""
    held = draft.find(*names or (draft.main,))
    if held or (draft.lasting.effect and not names):
        draft.attach(effect, held.condition if held else "")
        return True
    return False


def way_out_in(found: Found, anyone: bool) -> Feature:
    if not found["dc"]:
        return afflictions.way_out()
    check = slug(found["skill"]) if found["skill"] else ability_named(found["ability"])
    return afflictions.way_out(check, int(found["dc"]), anyone)


def tell_when_it_matters(draft: Draft, sentence: str) -> None:
    """A sentence that is not played comes up again at the moment that it names."""
    if (
        (found := phrase(_LATER).search(sentence))
        and draft.main
        and "repeat the saving throw at" not in sentence
    ):
        moment: Moment = (
            "long-rest" if found["day"] else "turn-start" if found["edge"] == "start" else "turn-end"
        )
        draft.attach(at(moment, told(sentence)), draft.main)
