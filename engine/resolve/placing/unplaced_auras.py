"""An aura that changes rolls does nothing off the map until the GM says who is in it, so the GM is told."""

from engine.record.action import Feature
from engine.resolve.core.run import Run
from engine.resolve.placing import zones
from engine.resolve.placing.zones import Field
from engine.rules.facts import clauses
from engine.text import quote, title_of


def tell(run: Run, active: int | None = None) -> None:
    """As combat starts, and then at each round's first turn that it could change, until someone is in it."""
    for field in zones.fields(run):
        if not (field.aura and field.blast is None and _waits_for_the_gm(run, field)):
            continue
        others = [each for each in run.state.fighters if each.id != field.owner and not each.out_of_play]
        company = [each.id for each in others if zones.is_for(run, field, each.id)]
        if not company or any(field.is_borne_as(each) for who in company for each in run[who].conditions):
            continue
        earlier = set(run.state.acted).intersection(company) - {active}
        if active is None or (active in company and not earlier):
            name, feet = title_of(field.name), run.state.unit.show(field.zone.feet)
            told = f"{run[field.owner].name}'s {name} reaches {feet}. With no map, say who is in it"
            run.remind(f"{told}: enter WHO {quote(name.lower())}", field.owner)


def _waits_for_the_gm(run: Run, field: Field) -> bool:
    if not (field.zone.feet and field.zone.effect and field.zone.effect.modifiers):
        return False
    auras = run.profile(field.owner).auras
    return not any(_is_offered_off_the_map(held.feature) for held in auras if held.name == field.name)


def _is_offered_off_the_map(feature: Feature) -> bool:
    """As a paladin's is, at the roll."""
    asked = (clause for trigger in feature.triggers for clause in clauses(trigger.when))
    return any(not clause.wanted and "mapped" in clause.facts for clause in asked)
