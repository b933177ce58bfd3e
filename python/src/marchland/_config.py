"""Hands configs to the engine, which lays them over each other as it does the command line's."""

import difflib
import os
import re
import warnings
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from marchland._errors import InputError

Config = Mapping[str, Any] | str | os.PathLike[str] | Sequence[Mapping[str, Any] | str | os.PathLike[str]]
Configs = Sequence[Config] | Callable[[int, int], Config | None]
"""An episode with seed `s` plays entry `s % len` of a list. A function gets the env's number and the seed."""

_ENV_OPTIONS = ("config", "stage", "seed", "step_limit", "max_cycles", "encoding", "control", "reward_terms")


def _read_map(path: os.PathLike[str]) -> str:
    try:
        return Path(path).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: The file is not UTF-8 text. Save it with the encoding UTF-8.") from error


def _layer(given: object) -> dict[str, Any]:
    if isinstance(given, str | os.PathLike):
        return {"file": os.fspath(given)}
    if not isinstance(given, Mapping):
        raise InputError(f"config must be a dict, the path of a file or a list of those, not {given!r:.60}.")
    has_map_file = isinstance(given.get("map"), os.PathLike)
    return {"keys": {**given, "map": _read_map(given["map"])} if has_map_file else dict(given)}


def as_list(config: object) -> list[Any]:
    if isinstance(config, list | tuple):
        return list(config)
    return [] if config is None else [config]


def config_layers(keywords: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Each entry of the keyword `config`, and then the other keywords."""
    keys = dict(keywords)
    beneath = as_list(keys.pop("config", None))
    return [_layer(given) for given in [*beneath, keys]]


def episode_layers(config: object) -> list[dict[str, Any]]:
    """With whole paths, since the engine stays in the folder in which it was started."""
    layers = map(_layer, as_list(config))
    return [{"file": str(Path(layer["file"]).absolute())} if "file" in layer else layer for layer in layers]


def configs_request(configs: Configs | None) -> list[list[dict[str, Any]]] | bool | None:
    """What the engine is told of the option `configs`. True stands for a function, which it calls back."""
    if configs is None:
        return None
    if callable(configs):
        return True
    if isinstance(configs, list | tuple):
        return [episode_layers(config) for config in configs]
    raise InputError(f"configs must be a list of configs or a function of the env and the seed, not {configs!r:.60}.")


def _resembles(name: object, names: Collection[str]) -> bool:
    folded = [re.sub(r"[\s_-]", "", str(each).lower()) for each in (name, *names)]
    return bool(difflib.get_close_matches(folded[0], folded[1:], cutoff=0.75))


def reset_fields(
    options: Mapping[str, Any] | None, known: Collection[str] = (), keys: Collection[str] | None = None
) -> dict[str, Any]:
    """What the engine is told of a reset's options. Wrappers add their own, so an unknown one only gets a warning.

    PettingZoo wants silence even then. Given the config's `keys`, it warns only of what seems meant for this env.
    """
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise InputError(f'options must be a dict such as {{"config": {{"max_steps": 200}}}}, not {options!r:.60}.')
    for name in options:
        if name not in ("config", "stage", *known) and (keys is None or _resembles(name, [*_ENV_OPTIONS, *keys])):
            advice = f'For a config key, write options={{"config": {{{name!r}: ...}}}}.'
            warnings.warn(f"The reset option {name!r} has no effect. {advice}", stacklevel=3)
    fields = {"stage": options["stage"]} if "stage" in options else {}
    if options.get("config") is not None:
        fields["config"] = episode_layers(options["config"])
    return fields
