"""Records a policy by making it the teacher of an env, and doing as it says."""

import contextlib
import json
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from marchland._callables import Callables, Policy
from marchland._dataset import Dataset, File, check_destination
from marchland._engine_batch import EngineBatch
from marchland._errors import InputError
from marchland._json import ENCODER
from marchland._memory import free_bytes
from marchland._options import options_of_one_env
from marchland._seeds import seed_list

_KEPT_OPTIONS = ("encoding", "control", "discount", "step_limit", "stage", "reward_terms")
_PLAYERS = ("teammates", "opponents")
# Of a row's numbers other than its observation and mask.
_OTHER_BYTES = 34
# Steps are kept as the env gave them until there are this many, and then packed.
_STEPS_IN_HAND = 256


class _Columns:
    """Arrays that grow in place, since joining parts at the end would take twice the memory."""

    def __init__(self) -> None:
        self._bytes: defaultdict[str, bytearray] = defaultdict(bytearray)
        self._kinds: dict[str, tuple[np.dtype[Any], tuple[int, ...]]] = {}

    def add(self, **parts: NDArray[Any]) -> None:
        for name, part in parts.items():
            self._bytes[name] += part.tobytes()
            self._kinds[name] = part.dtype, part.shape[1:]

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {
            name: np.frombuffer(self._bytes[name], dtype).reshape(-1, *shape)
            for name, (dtype, shape) in self._kinds.items()
        }


class _Recorder:
    def __init__(self, envs: EngineBatch) -> None:
        self.envs = envs
        self.columns = _Columns()
        self.aims: dict[str, int] = {}

    def play_on(self, seed: int) -> None:
        """Plays the episode that has just been reset to its end."""
        envs, tick = self.envs, 0
        results, orders = [envs.result], []
        while True:
            orders.append(envs.ask("advice"))
            results.append(last := envs.step(orders[-1]))
            has_ended = last.terminated[0] or last.truncated[0]
            if has_ended or len(orders) == _STEPS_IN_HAND:
                arrays = {name: np.array([vars(each)[name] for each in results]) for name in vars(results[0])}
                tick = self._add_steps(arrays, orders, seed, tick)
                results, orders = [last], []
            if has_ended:
                break
        self.columns.add(
            episode_seeds=last.seeds,
            hashes=np.array([envs.ask("hash")]),
            scores=last.scores[None],
            final_observations=last.observations[None],
        )

    def _add_steps(self, results: dict[str, NDArray[Any]], orders: list[list[Any]], seed: int, tick: int) -> int:
        """`results` are of the state before the steps, and then after each. It returns the tick after the last."""
        steps, slots = before = np.nonzero(results["playing"][:-1])
        after = steps + 1, slots
        passed = results["ticks_passed"][1:, 0] if self.envs.has_skills else np.ones(len(orders))
        ticks = np.cumsum([tick, *passed], dtype=np.int32)
        split = np.array([[self._split(order) for order in step] for step in orders], np.int64)[before]
        self.columns.add(
            observations=results["observations"][before],
            masks=results["masks"][before],
            actions=split[:, 0],
            targets=split[:, 1].astype(np.int32),
            rewards=results["rewards"][after],
            terminations=results["terminated"][steps + 1, 0] | ~results["playing"][after],
            truncations=results["truncated"][steps + 1, 0],
            seeds=np.full(len(steps), seed, np.uint32),
            ticks=ticks[steps],
            ticks_passed=np.diff(ticks)[steps],
            agents=np.array(self.envs.controlled, np.int32)[slots],
        )
        return int(ticks[-1])

    def _split(self, order: int | dict[str, Any]) -> tuple[int, int]:
        if isinstance(order, int):
            return order, -1
        aim = {key: value for key, value in order.items() if key != "action"}
        return order["action"], self.aims.setdefault(ENCODER.encode(aim), len(self.aims)) if aim else -1


def _check_memory(envs: EngineBatch, episodes: int, ticks: int) -> None:
    row = envs.result.observations[0].nbytes + envs.result.masks[0].nbytes + _OTHER_BYTES
    each, free = (ticks + 1) * len(envs.controlled) * row, free_bytes()
    if episodes * each > free:
        fewer = f"Record at most {free // each:,} seeds in a call, or give" if each <= free else "Give"
        raise InputError(
            f"With up to {ticks:,} ticks an episode, the data set may take {episodes * each / 1e9:,.1f} GB, and "
            f"{free / 1e9:,.1f} GB of memory is free. {fewer} a lower step_limit or a smaller encoding."
        )


def record(
    game: str,
    policy: Policy | Sequence[Policy],
    *,
    seeds: Iterable[int] | str = range(10),
    path: File | None = None,
    overwrite: bool = False,
    **config: Any,
) -> Dataset:
    """Plays the episodes that `run` would, and gives what each agent saw, did and earned as arrays.

    Other keywords are an env's options, such as `encoding` and `control`, and its config. `path` is an .npz to save.
    """
    config = options_of_one_env(game, config)
    if "teacher" in config or "seed" in config:
        raise InputError("record takes a policy and seeds, such as seeds=[7], and no teacher or seed.")
    spec, listed = Callables().team_of("The policy", policy), seed_list(seeds)
    if path is not None:
        check_destination(path, overwrite)
    options = {name: config[name] for name in _KEPT_OPTIONS if config.get(name) is not None}
    options |= {name: Callables().team_of(name, config[name]) for name in _PLAYERS if config.get(name) is not None}
    # One env, so that a callable sees the episodes one after another, as it does in `run` and `evaluate`.
    with contextlib.closing(EngineBatch(game, 1, {"isRecorded": True}, teacher=policy, **config)) as envs:
        recorder, configs = _Recorder(envs), []
        all_seeds = envs.workers.call(0, "seeds", text=listed)[0]
        for number, seed in enumerate(all_seeds):
            envs.reset([seed])
            if number == 0 or envs.has_scenarios:
                scenario = envs.ask("scenario")
                configs.append(scenario["config"])
                limits = (scenario["config"]["maxSteps"], scenario.get("stepLimit"), options.get("step_limit"))
                _check_memory(envs, len(all_seeds) if number == 0 else 1, int(min(each or math.inf for each in limits)))
            recorder.play_on(seed)
    if options.keys() & _PLAYERS:
        options["controlled"] = envs.controlled
    data = Dataset(
        game=envs.game,
        policy=spec,
        config=envs.config,
        options=json.loads(ENCODER.encode(options)),
        episode_configs=configs if envs.has_scenarios else None,
        action_names=list(envs.shape.actions),
        aims=[json.loads(text) for text in recorder.aims],
        **recorder.columns.arrays(),
    )
    if path is not None:
        data.save(path, overwrite=overwrite)
    return data
