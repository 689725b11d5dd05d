"""Putting a ruleset in force."""

from engine.resolve.core.referee import Referee
from engine.resolve.core.run import Run
from engine.resolve.effects import afflict
from engine.rules.loader import Ruleset, rules_event
from engine.rules.name_checks import checked_features


def change_rules(run: Run, ruleset: Ruleset) -> None:
    run.emit(rules_event(ruleset))
    run.adopt(Referee(ruleset.rules, run.referee.catalog, run.state, afresh=True))
    run.announce(f"The rules are now {ruleset.name}")
    problems = run.referee.catalog.problems() if run.referee.catalog else ()
    for doubt in (*checked_features(ruleset.rules), *problems):
        run.warn(doubt)
    for who in run.state.creatures:
        afflict.fit_hp(run, who)
