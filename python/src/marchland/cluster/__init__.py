"""`marchland eval` and NEAT's `marchland train` on a Ray cluster, with the results of a local run."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from marchland.cluster._command import ClusterError, flags, run

__all__ = ["ClusterError", "evaluate", "train"]

_Spec = str | PathLike[str]


def evaluate(
    game: str,
    policies: _Spec | Iterable[_Spec] | None = None,
    *,
    address: str,
    seeds: str | Iterable[int] | None = None,
    config: _Spec | Mapping[str, Any] | None = None,
    **options: Any,
) -> dict[str, Any]:
    """What `marchland eval --json` prints. `options` are its other flags, such as `round_robin=True`."""
    given = {"cluster": str(address), "policy": policies, "seeds": _seed_list(seeds), **_config_option(config)}
    return run("eval", game, *flags(given), *flags(options))


def train(
    game: str, *, address: str, config: _Spec | Mapping[str, Any] | None = None, **options: Any
) -> dict[str, Any]:
    """What `marchland train --algo neat --json` prints. `options` are its other flags, such as `generations=50`."""
    return run("train", game, *flags({"cluster": str(address), "algo": "neat", **_config_option(config), **options}))


def _config_option(config: _Spec | Mapping[str, Any] | None) -> dict[str, Any]:
    return {"set" if isinstance(config, Mapping) else "config": config}


def _seed_list(seeds: str | Iterable[int] | None) -> str | None:
    if seeds is None or isinstance(seeds, str):
        return seeds
    # Written out, a long range would not fit on a command line.
    if isinstance(seeds, range) and seeds.step == 1 and seeds:
        return f"{seeds[0]}..{seeds[-1]}"
    return ",".join(map(str, seeds))
