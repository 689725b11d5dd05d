"""The modules that the app's first frame does without, though the ones that draw it import them.

Each is run when something in it is first used. So whatever the first frame needs must import it whole, as in
`from engine.play import amending`, and quote its names in annotations.
"""

import sys
from importlib.util import LazyLoader, find_spec, module_from_spec
from types import ModuleType

from tui.collector import for_good

_BY_PACKAGE = {
    "engine": "toml_files",
    "engine.rules": "meanings",
    "engine.language": "complete matching parse picking",
    "engine.play": "amending assumed_weapon at_a_prompt beginnings called_saves correcting early_dice"
    " interruptions late_actions late_initiative likely_words preview recall resolving",
    "engine.resolve.core": "passing scores surroundings",
    "engine.resolve.attacks": "printed strikes",
    "bestiary": "content editions srd",
    "saves": "library spellbook",
    "saves.party": "identities ledger store",
    "screens.widgets": "board tabletop",
    "tui": "own_content",
}
MODULES = [f"{package}.{name}" for package, names in _BY_PACKAGE.items() for name in names.split()]
_waiting: list[ModuleType] = []


def put_off() -> None:
    for name in MODULES:
        if name not in sys.modules and (spec := find_spec(name)) and spec.loader:
            spec.loader = LazyLoader(spec.loader)
            sys.modules[name] = module = module_from_spec(spec)
            spec.loader.exec_module(module)
            package, _, leaf = name.rpartition(".")
            setattr(sys.modules[package], leaf, module)
            _waiting.append(module)


def catch_up() -> None:
    """Run them all. No thread may use one before this, since it could find it half run."""
    if _waiting:
        with for_good():
            while _waiting:
                vars(_waiting.pop())
