"""Lasting areas and auras. Whoever is inside one bears its condition.

On the map the squares decide who that is. Off it the GM does, with `enter` and `leave`.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.grid import walls
from engine.grid.areas import Blast
from engine.grid.spaces import Space
from engine.record.action import Margin, Zone
from engine.record.creature import Casting, Condition, Creature
from engine.resolve.core import conditions, costs, knowing, marks, position, stats, triggers
from engine.resolve.core.referee import AURA
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Origin, Scene, cue_of
from engine.resolve.core.surroundings import blast_of
from engine.resolve.placing import clashing
from engine.terms import SQUARE_FEET
from engine.text import in_words, listed, slug


class Field(Struct, frozen=True):
    """A zone in force. `name` is its spell's or its feature's, and `blast` its squares, if it has any."""

    name: str
    owner: int
    zone: Zone
    condition: Condition
    blast: Blast | None
    spared: tuple[int, ...] = ()
    aura: bool = False
    on: int | None = None

    def is_borne_as(self, condition: Condition) -> bool:
        return condition.inside and (condition.name, condition.source) == (self.condition.name, self.owner)


def fields(run: Run) -> Iterator[Field]:
    run.referee.meet(run.state)  # A condition or a level that was only just given may bring an aura.
    casters, radiating = run.layout.zone_owners, run.referee.radiating
    for who, owner in run.state.creatures.items() if casters or radiating else ():
        if who in casters:
            yield from _of_spells(run, owner)
        if who in radiating and not owner.out_of_play:
            yield from _auras(run, owner)


def _of_spells(run: Run, owner: Creature) -> Iterator[Field]:
    for casting in owner.castings:
        if zone := casting.zone:
            dc = stats.save_dc(run.profile(owner.id), "spell") if casting.dc is None else casting.dc
            tied = owner.concentration is not None and owner.concentration.casting is casting
            origin = Origin(owner.id, casting.spell, dc, magical=True, tied=tied, slot=casting.level)
            condition = replace(
                origin.condition(f"in-{slug(casting.spell)}"), effect=zone.effect, inside=True
            )
            blast = blast_of(run.state, owner, zone, casting)
            field = Field(casting.spell, owner.id, zone, condition, blast, casting.spared, on=casting.on)
            if not zone.fleeting:
                yield field
            if zone.margin:
                yield _margin(field, zone.margin)


def names_of(casting: Casting) -> list[str]:
    """What `enter` and `leave` call its zones."""
    if casting.zone is None:
        return []
    return [casting.spell, *([f"{casting.spell} {casting.zone.margin.name}"] if casting.zone.margin else [])]


def _margin(wall: Field, margin: Margin) -> Field:
    name, blast = f"{wall.name} {margin.name}", wall.blast
    if blast is not None and blast.path:
        blast = replace(blast, squares=walls.beside(blast.path, margin.feet // SQUARE_FEET, margin.one_side))
    condition = replace(wall.condition, name=f"in-{slug(name)}", effect=margin.effect)
    return replace(wall, name=name, condition=condition, blast=blast if blast and blast.path else None)


def _auras(run: Run, owner: Creature) -> Iterator[Field]:
    for held in run.profile(owner.id).auras:
        zone = held.feature.aura
        if zone and knowing.holds(run, cue_of(Origin(owner.id, held.called), owner.id), zone.when):
            condition = Condition(f"in-{held.name}", source=owner.id, effect=zone.effect, inside=True)
            around = replace(zone, area=zone.area and replace(zone.area, size=zone.feet, from_self=True))
            yield Field(held.name, owner.id, zone, condition, blast_of(run.state, owner, around), aura=True)


def is_for(run: Run, field: Field, who: int) -> bool:
    kin = slug(field.zone.kin)
    if kin and who != field.owner and f"-{kin}-" not in f"-{slug(run[who].sheet.name)}-":
        return False
    return triggers.is_among(run, field.zone.whose, field.owner, who)


def _is_inside(run: Run, field: Field, creature: Creature) -> bool | None:
    """None is for the GM to say."""
    who = creature.id
    if creature.out_of_play or creature.lair or who in field.spared:
        return False
    counts = is_for(run, field, who)
    if who == field.owner and (field.aura or (field.zone.area and field.zone.area.from_self)):
        return counts and (field.aura or field.zone.whose == "allies")
    if who == field.on:
        return counts
    space = position.space(run.state, creature)
    if field.blast is None or space is None:
        return None
    return counts and (all if field.zone.whole else any)(square in field.blast for square in space.squares)


def _is_warded(run: Run, field: Field, who: int) -> bool:
    """What is sure to keep a spell from affecting a creature keeps the spell's area off it too."""
    if field.aura or "affected" not in run.heard or "affected" not in run.profile(who).triggers:
        return False
    name, slot = field.condition.spell, field.condition.slot or 0
    spell = run.referee.spell(name)
    values = {"spell_level": slot, "base_level": spell.level if spell else slot}
    scene = Scene(
        "affected", who, field.owner, {"spell", "magical", "area", f"named:{slug(name)}"}, "", values
    )
    cues = (cue for cue in triggers.sure_cues(run, scene) if not cue.trigger.choice)
    return any(step.cancel and not step.when for cue in cues for step in cue.trigger.do)


def changes(run: Run) -> list[tuple[int, Condition, bool]]:
    """Each condition that is due to be gained or lost."""
    in_force = list(fields(run))
    due, named = [], {who for field in in_force for who in (field.owner, field.on)}
    measured = any(field.blast is not None for field in in_force)
    for creature in run.state.creatures.values():
        borne = [each for each in creature.conditions if each.inside] if creature.conditions else []
        if not (measured or borne or creature.id in named):
            continue
        for field in in_force:
            inside, had = _is_inside(run, field, creature), next(filter(field.is_borne_as, borne), None)
            if (inside or (had and inside is None)) and _is_warded(run, field, creature.id):
                inside = False
            if had and inside is not False:
                borne.remove(had)
                if had.effect != field.condition.effect:
                    due += [(creature.id, had, False), (creature.id, field.condition, True)]
            elif inside:
                due.append((creature.id, field.condition, True))
        due += [(creature.id, each, False) for each in borne]
    return due


def unstruck(run: Run, spell: str, creatures: Sequence[int]) -> list[int]:
    """Those that a sweeping zone has yet to strike on this turn. They now count as struck."""
    mark, found = costs.once_a_turn(run, f"in-{slug(spell)}"), []
    for who in dict.fromkeys(creatures):
        if marks.mark(run, who, mark):
            run.say(f"{spell} has reached {run[who].name} on this turn already", who)
        else:
            found.append(who)
    return found


def sweeping(run: Run, movers: Collection[int]) -> list[Condition]:
    """The conditions of the sweeping zones that go along with those creatures."""
    return [
        each.condition
        for each in (fields(run) if movers else ())
        if each.zone.sweeps
        and (each.owner if each.zone.area and each.zone.area.from_self else each.on) in movers
    ]


def settle(run: Run, movers: Collection[int] = (), drifted: str = "") -> None:
    """`movers` have entered a zone that they are now in. It came to the rest, which counts if it sweeps.

    `drifted` is a spell whose zone has moved by itself.
    """
    clashing.settle(run)
    if not (due := changes(run)):
        return
    swept = sweeping(run, movers) + [e.condition for e in fields(run) if e.zone.sweeps and e.name == drifted]
    anew = {(who, each.name, each.source): each for who, each, gained in due if gained}
    told = _tell_together(run, due)
    for who, condition, gained in due:
        quietly = (who, condition.name) in told
        if not gained and (renewed := anew.get((who, condition.name, condition.source))):
            conditions.change(run, who, condition, renewed)
        elif not gained:
            conditions.remove(run, who, condition.__eq__, quietly=quietly)
        elif condition not in run[who].conditions:
            enter(run, who, condition, who in movers or condition in swept, quietly)


def _tell_together(run: Run, due: list[tuple[int, Condition, bool]]) -> set[tuple[int, str]]:
    """One line for all whom an aura reaches or leaves at once. Returns each who is in it, with the aura."""
    crowds: dict[tuple[str, int | None, bool], list[int]] = {}
    changing = Counter((who, each.name) for who, each, _ in due)
    for who, each, gained in due:
        others = any(e.name == each.name and e != each for e in run[who].conditions)
        if not (each.spell or others or run[who].secret) and changing[who, each.name] == 1:
            crowds.setdefault((each.name, each.source, gained), []).append(who)
    told = set()
    for (name, source, gained), crowd in crowds.items():
        named = [who for who in crowd if not (gained and who == source)]
        if named[1:]:
            names, verb = listed(run[who].name for who in named), "are" if gained else "are no longer"
            run.say(f"{names} {verb} {in_words(name)}", *named)
            told |= {(who, name) for who in named}
    return told


def enter(run: Run, who: int, condition: Condition, moving: bool = True, quietly: bool = False) -> None:
    conditions.add(run, who, condition, quietly=quietly or who == condition.source)
    if run.hears("afflicted", who):
        facts = conditions.with_implied(run, condition.name, condition.effect)
        triggers.fire(run, Scene("afflicted", who, condition.source, facts, f"afflicted:{who}"))
    if moving and "entering" in run.heard:
        cues = triggers.cues_of(run, Scene("entering", who, key=f"entering:{who}"))
        triggers.play(run, [cue for cue in cues if condition in cue.conditions])


def drag_through(run: Run, who: int, way: Sequence[Space]) -> None:
    """Ground that hurts for each step hurts one that is pushed over it too."""
    for field in list(fields(run)):
        blast, effect = field.blast, field.zone.effect
        if blast is None or effect is None or all(each.at != "moved" for each in effect.triggers):
            continue
        feet = SQUARE_FEET * sum(any(square in blast for square in space.squares) for space in way)
        if feet and who not in field.spared and triggers.is_among(run, field.zone.whose, field.owner, who):
            lent = run.lent
            if field.condition not in run[who].conditions:
                run.lend(who, field.condition)
            cues = triggers.cues_of(run, Scene("moved", who, key=f"moved:{who}", values={"feet": feet}))
            triggers.play(run, [cue for cue in cues if field.condition in cue.conditions])
            run.lent = lent


def vouch(run: Run) -> None:
    """An aura that the line names reaches, for this command, everyone that it could be for."""
    for field in fields(run) if AURA in run.heard else ():
        if field.aura and run.options.names(field.name, field.owner):
            run.reacted.add((field.owner, field.name))
            for who in run.state.creatures:
                if is_for(run, field, who):
                    run.lend(who, field.condition)
