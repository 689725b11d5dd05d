"""What the GM has chosen, remembered from one evening to the next."""

from pathlib import Path
from typing import Literal

import msgspec

from engine.errors import Refusal
from engine.text import decode
from saves.decoding import decoded
from saves.disk import keep_damaged, read_file, refusing, replace_file
from saves.home import data_folder
from saves.tables import UNREADABLE


class Settings(msgspec.Struct):
    """`ask` is whose dice the app stops for, `keys` maps a binding's id to its key, and `rules` is the
    ruleset of a new fight."""

    theme: str = "roundkeeper"
    ask: Literal["players", "all", "none"] = "players"
    keys: dict[str, str] = {}
    rules: str = "5e"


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


def save_settings(settings: Settings) -> None:
    path = settings_path()
    with refusing("save the settings"):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and _stored() is None:
            keep_damaged(path.parent, [path])
        replace_file(path, msgspec.json.format(msgspec.json.encode(settings)) + b"\n")
