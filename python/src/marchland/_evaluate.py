import os
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from marchland._callables import Callables, Policy
from marchland._config import config_layers
from marchland._engine_call import USUAL_TIMEOUT, call_engine, output_path
from marchland._errors import EngineError, InputError, PolicyError
from marchland._seeds import seed_list
from marchland._setup import PolicySetup as PolicySetup  # Pickles from the first release name this module.

File = str | os.PathLike[str]

_USUAL_SEEDS = range(100)


def evaluate(
    game: str,
    policy: Policy | Sequence[Policy | Sequence[Policy]],
    *,
    suite: str | None = None,
    seeds: Iterable[int] | str = _USUAL_SEEDS,
    maps: Iterable[File] | None = None,
    team: Policy | Sequence[Policy] | None = None,
    replace: int | Sequence[int] = 1,
    round_robin: bool = False,
    workers: int | None = None,
    report: File | None = None,
    csv: File | None = None,
    failures: File | None = None,
    overwrite: bool = False,
    timeout: float | None = USUAL_TIMEOUT,
    **config: Any,
) -> dict[str, Any]:
    """Scores one policy, or compares a list of them, and gives what `marchland eval --json` prints.

    A policy is a spec, or a function from observations and masks to actions, with a row for each of its agents.
    One that needs a memory is a class: each episode makes an instance from a `PolicySetup`, and calls its `act`.
    Episodes are played one at a time, with functions and classes in this process. With `workers`, each gets a copy.

    A `suite`, such as "standard", fixes the configs, seeds and other players, and adds the published baselines.

    A policy that fails loses only that episode, and a warning says so.
    """
    policies = policy if isinstance(policy, list | tuple) else [policy]
    if not policies:
        raise InputError("Give at least one policy.")
    callables = Callables()
    request = {
        "game": game,
        "policies": callables.rivals_of(policies),
        "seeds": seed_list(seeds),
        "scenarios": _scenarios(maps, config),
        "roundRobin": round_robin,
    }
    if suite is not None:
        is_given = {
            "seeds": seeds is not _USUAL_SEEDS,
            "maps": maps is not None,
            "team": team is not None,
            "replace": np.ravel(replace).tolist() != [1],
            "round-robin": round_robin,
        }
        request["suite"] = {"name": str(suite), "beside": [name for name in is_given if is_given[name]]}
    elif team is not None:
        counts = list(dict.fromkeys(np.ravel(replace).tolist()))
        request["team"] = {"spec": callables.team_of("team", team), "replace": counts}
    elif np.ravel(replace).tolist() != [1]:
        warnings.warn('replace is ignored without a team. Give one, such as team="smart".', stacklevel=2)
    options = {
        "workers": workers,
        "report": output_path(report, overwrite),
        "csv": output_path(csv, overwrite),
        "failures": None if failures is None else os.fspath(failures),
    }
    given = {name: value for name, value in options.items() if value is not None}
    request.update(given, force=overwrite)
    answer, cause = call_engine("evaluate", request, callables, timeout, is_here=workers is None)
    evaluation: dict[str, Any] = answer["evaluation"]
    if answer["loss"] is not None:
        error = EngineError(f"{answer['loss']} Its `result` covers the episodes that were finished.")
        error.result = evaluation
        raise error
    _tell_of_failures(evaluation, cause, may_raise=not given)
    return evaluation


def _tell_of_failures(evaluation: dict[str, Any], cause: BaseException | None, *, may_raise: bool) -> None:
    episodes = evaluation.get("episodes", [])
    failed = [episode for episode in episodes if "failure" in episode]
    if not failed:
        return
    error = PolicyError.of(failed[0]["failure"], failed[0]["seed"], evaluation)
    if may_raise and len(failed) == len(episodes):
        # There is no result to lose, and the exception itself is the most help.
        raise cause if isinstance(cause, Exception) else error
    warnings.warn(f"{len(failed)} of {len(episodes)} episodes failed, and count as 0. The first: {error}", stacklevel=3)


def _scenarios(maps: Iterable[str | os.PathLike[str]] | None, config: dict[str, Any]) -> list[dict[str, Any]]:
    if maps is None:
        return [{"map": None, "config": config_layers(config)}]
    if config.get("map") is not None:
        warnings.warn("map is ignored beside maps. Give only one of them.", stacklevel=3)
    paths = [Path(path) for path in ([maps] if isinstance(maps, str | os.PathLike) else maps)]
    if not paths or len({path.resolve() for path in paths}) < len(paths):
        raise InputError("maps must list at least one file, and each only once.")
    return [{"map": str(path), "config": config_layers({**config, "map": path})} for path in paths]
