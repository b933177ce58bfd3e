"""`marchland eval` and `marchland train` on a Ray cluster, with the results of a local run."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from os import PathLike, fspath
from typing import Any

from marchland._callables import Callables, Policy
from marchland.cluster._command import ClusterError, flags, run

__all__ = ["ClusterError", "evaluate", "train"]

_Spec = str | PathLike[str]


def evaluate(
    game: str,
    policies: Policy | Iterable[Policy] | None = None,
    *,
    address: str,
    seeds: str | Iterable[int] | None = None,
    config: _Spec | Mapping[str, Any] | None = None,
    **options: Any,
) -> dict[str, Any]:
    """What `marchland eval --json` prints. `options` are its other flags, such as `round_robin=True`."""
    callables = Callables()
    is_many = isinstance(policies, Iterable) and not isinstance(policies, str) and not callable(policies)
    listed: list[Any] = [] if policies is None else list(policies) if is_many else [policies]  # type: ignore[arg-type]
    # A path stays as it was given, since results name it so.
    specs = callables.rivals_of([fspath(each) if isinstance(each, PathLike) else each for each in listed])
    if not isinstance(options.get("team"), str | PathLike | None):
        options["team"] = callables.team_of("team", options["team"])
    given = {"cluster": str(address), "policy": specs, "seeds": _seed_list(seeds), **_config_option(config)}
    with callables.pickled(is_remote=True) if callables else nullcontext() as file:
        return run("eval", game, *flags(given), *flags({**options, "callables": file}))


def train(
    game: str, *, address: str, config: _Spec | Mapping[str, Any] | None = None, **options: Any
) -> dict[str, Any]:
    """What `marchland train --json` prints. `options` are its other flags, such as `generations=50`.

    The algorithm is NEAT unless `algo` names another. With `self_play`, `opponent` or a folder to resume, it is
    the command's own default.
    """
    is_stored = isinstance(options.get("resume"), str | PathLike)
    algo = None if is_stored or options.get("self_play") or options.get("opponent") else "neat"
    return run("train", game, *flags({"cluster": str(address), "algo": algo, **_config_option(config), **options}))


def _config_option(config: _Spec | Mapping[str, Any] | None) -> dict[str, Any]:
    return {"set" if isinstance(config, Mapping) else "config": config}


def _seed_list(seeds: str | Iterable[int] | None) -> str | None:
    if seeds is None or isinstance(seeds, str):
        return seeds
    # Written out, a long range would not fit on a command line.
    if isinstance(seeds, range) and seeds.step == 1 and seeds:
        return f"{seeds[0]}..{seeds[-1]}"
    return ",".join(map(str, seeds))
