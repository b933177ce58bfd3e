"""Tells an env's options from the config keys that share its keywords."""

import contextlib
from typing import Any

from marchland._child import Child
from marchland._config import as_list
from marchland._errors import InputError

_OUR_GAMES = ("cogsguard", "empire")
_BATCH_OPTIONS = ("workers", "copy")
# The first release lacked these, so a user's game may have taken their names.
_LATER_OPTIONS = (*_BATCH_OPTIONS, "control", "discount", "encoding", "stage", "configs", "reward_terms")


def options_of_batch(game: str, keywords: dict[str, Any]) -> dict[str, Any]:
    """A keyword that is both a later option and a key of the game is the key, and so moves into `config`."""
    named = [name for name in _LATER_OPTIONS if name in keywords]
    if not named or game in _OUR_GAMES:
        return keywords
    with contextlib.closing(Child()) as child:
        known = [key.lower().replace("_", "") for key in child.call("configKeys", game=game)[0]]
    keys = {name: keywords[name] for name in named if name.replace("_", "") in known}
    rest = {name: value for name, value in keywords.items() if name not in keys}
    return {**rest, "config": [*as_list(rest.get("config")), keys]}


def options_of_one_env(game: str, keywords: dict[str, Any]) -> dict[str, Any]:
    options = options_of_batch(game, keywords)
    for name in _BATCH_OPTIONS:
        if name in options:
            raise InputError(f"{name} is for many envs. Give it to marchland.make_batch or gymnasium.make_vec.")
    return options
