"""What the GM has chosen, remembered from one evening to the next."""

from copy import copy
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import asdict, replace

from engine.errors import Refusal
from engine.text import decode
from saves.decoding import decoded
from saves.disk import keep_damaged, read_file, refusing, replace_file
from saves.home import data_folder
from saves.locks import WAIT_FOR_LOCK, Lock
from saves.tables import UNREADABLE


class Settings(msgspec.Struct):
    """`ask` is whose dice the app stops for, `keys` maps a binding's id to its key, and `rules` is the
    ruleset of a new fight. With `totals`, a player's bare number is a total. It is None until chosen.
    With `final_totals` too, it holds what the player's own features add.
    The first new fight asks for the edition, and then it is `edition_asked`."""

    theme: str = "roundkeeper"
    ask: Literal["players", "all", "none"] = "players"
    keys: dict[str, str] = {}
    rules: str = "5e"
    edition_asked: bool = False
    totals: bool | None = None
    final_totals: bool = False


def settings_path() -> Path:
    return data_folder() / "settings.json"


def _stored() -> Settings | None:
    try:
        return decoded(decode(read_file(settings_path())).encode(), Settings)
    except (*UNREADABLE, OSError, Refusal):
        return None


def load_settings() -> Settings:
    """The defaults, if the file is missing or damaged."""
    return _stored() or Settings()


def save_settings(settings: Settings, was: Settings | None = None) -> None:
    """Write what differs from `was`, or else everything. What another terminal has chosen meanwhile stays."""
    path = settings_path()
    purpose = "save the settings"
    with Lock("The settings", wait=WAIT_FOR_LOCK, to=purpose), refusing(purpose):
        stored = _stored()
        if path.exists() and stored is None:
            keep_damaged(path.parent, [path])
        if stored and was:
            chosen = {name: value for name, value in asdict(settings).items() if value != getattr(was, name)}
            settings = replace(stored, **chosen | {"keys": _keys(stored.keys, was.keys, settings.keys)})
        replace_file(path, msgspec.json.format(msgspec.json.encode(settings)) + b"\n")


def keep_edition(settings: Settings, rules: str) -> None:
    """The answer to the first new fight's question."""
    was = copy(settings)
    settings.rules, settings.edition_asked = rules, True
    save_settings(settings, was)


def _keys(stored: dict[str, str], was: dict[str, str], now: dict[str, str]) -> dict[str, str]:
    """A key that two terminals gave to different things goes to the later."""
    moved = {name: key for name, key in now.items() if was.get(name) != key}
    dropped = was.keys() - now.keys()
    return {
        name: key for name, key in stored.items() if name not in dropped and key not in moved.values()
    } | moved
