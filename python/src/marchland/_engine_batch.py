"""The envs in some engine processes, of which every public interface is a view. See src/node/python/service.ts."""

import contextlib
import math
import numbers
import warnings
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from marchland._actions import Actions
from marchland._callables import Callables, Policy
from marchland._child import DEFAULT_TIMEOUT, check_timeout, request_of
from marchland._config import Configs, config_layers, configs_request
from marchland._errors import EngineError, InputError, PolicyError
from marchland._shape import read_shape
from marchland._step_result import StepResult
from marchland._workers import Answer, Workers

Autoreset = Literal["never", "sameStep", "nextStep"]
Seeds = NDArray[np.uint32]

_NAMING_SECONDS = 2
_MOST_ENVS = 16_384
_MOST_WORKERS = 256


def warn_of(messages: Sequence[str]) -> None:
    for message in dict.fromkeys(messages):
        warnings.warn(message, stacklevel=4)


def whole_number(what: str, value: object, least: int, most: int) -> int:
    if isinstance(value, numbers.Real) and not isinstance(value, bool) and value in range(least, most + 1):
        return int(float(value))
    raise InputError(f"{what} must be a whole number from {least} to {most}, not {value!r:.60}.")


def check_players(opponents: object, controlled: Sequence[int] | None, config: Mapping[str, Any]) -> None:
    if opponents is not None and config.get("seats") is not None:
        raise InputError("opponents play every seat that Python does not. Choose seats with controlled, not seats.")
    if controlled is not None and np.ndim(controlled) != 1:
        raise InputError(f"controlled must be a list of agents' numbers, such as [0, 1], not {controlled!r:.60}.")


def policy_timeout(timeout: float | None) -> float | None:
    """Short of the engine's own, so that a policy's process that hangs is named before the engine is stopped."""
    check_timeout(timeout)
    if timeout is None or math.isinf(timeout):
        return None
    return float(max(timeout - _NAMING_SECONDS, timeout / 2))


class EngineBatch:
    # What pickles from before these were kept fall back on.
    _folder: str | None = None
    _has_failed = False
    _callables = Callables()
    _own_config: dict[str, Any] | None = None
    _own_stage: str | None = None
    _keys: dict[str, Any] | None = None
    _configs: Configs | None = None
    _worker_count = 1
    _copies = True
    _state_names: tuple[str, ...] | None = None
    _workers: Workers | None = None
    # Whether the engines may be further on than `last`, and where a step that was sent will put its observations.
    _is_stale = False
    _awaited: int | None = None
    # What follows `seeds`, once a step has worked it out.
    _next_seeds = b""
    # Whether a call was cut short, after which one worker may refuse a step that another would play.
    _may_disagree = False
    has_scenarios = False
    """Whether an episode may have had a config of its own."""
    is_sent = False
    """Whether a step has been sent, and the caller has not yet asked for its result."""

    def __init__(
        self,
        game: str,
        count: int,
        fields: Mapping[str, Any] | None = None,
        /,
        *,
        teammates: Policy | Sequence[Policy] | None = None,
        opponents: Policy | Sequence[Policy] | None = None,
        teacher: Policy | Sequence[Policy] | None = None,
        controlled: Sequence[int] | None = None,
        step_limit: int | None = None,
        control: str | None = None,
        discount: float | None = None,
        encoding: str | None = None,
        stage: str | None = None,
        configs: Configs | None = None,
        reward_terms: Mapping[str, float] | None = None,
        workers: int = 1,
        copy: bool = True,
        timeout: float | None = DEFAULT_TIMEOUT,
        **config: Any,
    ) -> None:
        """`fields` are what one interface adds to the engine's request."""
        check_players(opponents, controlled, config)
        if not isinstance(copy, bool | np.bool_):
            raise InputError(f"copy must be True or False, not {copy!r:.60}.")
        self.count = whole_number("The number of envs", count, 1, _MOST_ENVS)
        self._worker_count = whole_number(
            "workers, with an env or more each,", workers, 1, min(self.count, _MOST_WORKERS)
        )
        self._copies = bool(copy)
        self.has_scenarios = configs is not None
        specs = {"teammates": teammates, "opponents": opponents, "teacher": teacher}
        self._callables = Callables()
        self._configs = configs if callable(configs) else None
        self._request = {
            **(fields or {}),
            "game": game,
            "count": self.count,
            "config": config_layers(config),
            "controlled": controlled,
            "stepLimit": step_limit,
            "control": control,
            "discount": discount,
            "encoding": encoding,
            "stage": stage,
            "configs": configs_request(configs),
            "rewardTerms": deepcopy(reward_terms),
            **{
                option: None if spec is None else self._callables.team_of(option, spec)
                for option, spec in specs.items()
            },
        }
        self._timeout = timeout
        # Specs may name files relative to it, and a copy may be opened elsewhere.
        with contextlib.suppress(FileNotFoundError):
            self._folder = str(Path.cwd())
        facts = self._open(self._request)
        warn_of(facts["warnings"])
        self.game: str = facts["game"]
        self._keys, self._request["configs"] = facts["keys"], facts["configs"]
        self._own_stage = self._request["stage"] = facts["own"].get("stage")
        self._keep_config(facts["own"]["config"])
        self.controlled: list[int] = facts["controlled"]
        self.shape = read_shape(facts["shape"])
        self.is_taught = teacher is not None
        self.last: StepResult | None = None
        # Kept apart from the arrays that callers get, and may change.
        self.seeds: Seeds | None = None

    @property
    def has_skills(self) -> bool:
        return self.shape.plain_actions is not None

    @property
    def workers(self) -> Workers:
        if self._workers is None:
            self._reopen()
        assert self._workers is not None
        return self._workers

    @property
    def state_names(self) -> tuple[str, ...]:
        return self._state_names or tuple(self.workers.facts["stateNames"])

    @property
    def source(self) -> str:
        """The game's name, or the module of a user's game."""
        return str(self._request["game"])

    @property
    def stage(self) -> str | None:
        stage = self._request.get("stage")
        return None if stage is None else str(stage)

    @property
    def result(self) -> StepResult:
        """Of the last reset or restore, or of the last step that has been received."""
        if self.last is None:
            raise InputError("No episode has begun. Call reset first.")
        if self._is_stale and self._awaited is None and not (self.workers.is_gone or self.workers.is_answering):
            return self._look("look")
        return self.last

    def last_seeds(self) -> Seeds | None:
        """From which the seeds of the next episodes follow."""
        if self.last is not None:
            # A reset follows, which starts other engines if these have died.
            with contextlib.suppress(EngineError):
                self._ready()
        return self.seeds

    def reset(self, seeds: Sequence[int | None], **fields: Any) -> StepResult:
        """Starts an episode in each env whose seed is not None."""
        if None in seeds:
            _ = self.result
        else:
            self._revive()
        self._finish_step()
        spans = zip(self.workers.firsts, self.workers.counts, strict=True)
        self.workers.call_each("planReset", [{"seeds": seeds[at : at + count], **fields} for at, count in spans])
        self.has_scenarios |= bool(fields)
        return self._look("reset")

    def send(
        self, actions: object, autoreset: Autoreset = "never", following: Callable[[Seeds], Seeds] | None = None
    ) -> None:
        """Begins a step. `following` gives the seeds of the episodes that come after some."""
        if self.is_sent:
            raise InputError("A step has been sent and not received. Receive it before you send the next.")
        last, workers = self.result, self.workers
        checked = Actions(actions, len(last.rewards), len(self.shape.actions))
        if not self._next_seeds and following is not None and self.seeds is not None:
            self._next_seeds = following(self.seeds).tobytes()
        seeds = self._next_seeds
        if self._worker_count > 1 and (self._may_disagree or autoreset == "never" or not checked.are_valid):
            workers.send("step", checked.requests("checkStep", autoreset, 0, seeds, workers.counts))
            workers.receive()
        place = self._free_place()
        requests = checked.requests("step", autoreset, place, seeds, workers.counts)
        self._is_stale = True
        workers.send("step", requests)
        self._awaited = place
        self.is_sent = True

    def receive(self) -> StepResult:
        if not self.is_sent:
            raise InputError("No step has been sent. Send the actions first.")
        self.is_sent = False
        self._finish_step()
        return self.result

    def step(
        self, actions: object, autoreset: Autoreset = "never", following: Callable[[Seeds], Seeds] | None = None
    ) -> StepResult:
        try:
            self.send(actions, autoreset, following)
            return self.receive()
        except BaseException as error:
            if not isinstance(error, Exception):
                # Interrupted between the two halves, so the caller has no step to receive.
                self.is_sent, self._awaited = False, None
            raise

    def snapshot(self) -> bytes:
        parts = [arrays[0].tobytes() for _, arrays in self.ask_all("snapshot")]
        if len(parts) == 1:
            return parts[0]
        sizes = [len(part) for part in parts]
        return self.workers.call(0, "join", b"".join(parts), sizes=sizes, counts=self.workers.counts)[1][0].tobytes()

    def restore(self, snapshot: bytes) -> StepResult:
        if not isinstance(snapshot, bytes | bytearray | memoryview):
            raise InputError(f"restore takes the bytes that snapshot() returned, not {snapshot!r:.60}.")
        self._revive()
        self._load(bytes(snapshot))
        return self._look("resume")

    def hash_of_all(self) -> str:
        answer = {"lanes": None}
        for worker in range(len(self._ready().children)):
            answer, _ = self.workers.call(worker, "hashAll", lanes=answer["lanes"])
        return str(answer["hash"])

    def set_stage(self, stage: str | None) -> None:
        self._finish_step()
        self.has_scenarios = True
        self._request["stage"] = self.workers.call_all("setStage", stage=stage)[0][0]

    def set_configs(self, configs: Configs | None) -> None:
        self._finish_step()
        request = self.workers.call_all("setConfigs", configs=configs_request(configs))[0][0]
        self.has_scenarios = True
        self._request["configs"], self._configs = request, configs if callable(configs) else None
        self.workers.take_configs(self._configs)

    def final_stats(self) -> list[dict[str, Any] | None]:
        self._finish_step()
        if hasattr(self.result, "final_stats"):
            return deepcopy(self.result.final_stats)
        return [stats for part, _ in self.ask_all("finalStats") for stats in part]

    def final_states(self) -> NDArray[np.float32]:
        self._finish_step()
        result = self.result
        if hasattr(result, "final_states"):
            return result.final_states.copy()
        states = self.states("finalStates")
        states[~(result.terminated | result.truncated)] = 0
        return states

    def states(self, call: str = "state") -> NDArray[np.float32]:
        parts = [arrays[0] for _, arrays in self.ask_all(call)]
        return np.concatenate(parts).view(np.float32).reshape(self.count, -1)

    def stages(self) -> list[dict[str, Any]]:
        self._finish_step()
        return list(self.workers.call(0, "stages")[0])

    def call_for(self, env: object, name: str, **message: Any) -> Answer:
        return self._ready().call_for(whole_number("The env", env, 0, self.count - 1), name, **message)

    def ask(self, name: str, env: object = 0, **message: Any) -> Any:
        return self.call_for(env, name, **message)[0]

    def ask_all(self, name: str) -> list[Answer]:
        return self._ready().call_all(name)

    def close(self) -> None:
        self.is_sent, self._awaited = False, None
        if self._workers is not None:
            self._workers.close()

    def __getstate__(self) -> dict[str, Any]:
        is_live = self.last is not None and not self.workers.is_gone
        if self.last is not None and not is_live and not self.workers.children[0].was_given_up:
            warnings.warn("This env's engine is gone, so its copy has no episode until a reset.", stacklevel=2)
        snapshot, last = (self.snapshot(), self._whole_result()) if is_live else (None, None)
        return {**self.__dict__, "_workers": None, "_awaited": None, "snapshot": snapshot, "last": last}

    def __setstate__(self, state: dict[str, Any]) -> None:
        snapshot = state.pop("snapshot")
        self.__dict__.update(state)
        if snapshot is None:
            return
        try:
            self._load(snapshot)
            self.workers.call_all("resume", place=0)
        except PolicyError:
            if not self._has_failed:
                raise
        self._is_stale = False
        if not self._copies and self.last is not None and self.workers.results is not None:
            # The copy's arrays must be those that its steps overwrite.
            for name, array in vars(self.workers.results.read(0)).items():
                array[...] = getattr(self.last, name)
                setattr(self.last, name, array)

    def _whole_result(self) -> StepResult:
        """For a copy, whose engines will not know how the last episodes ended."""
        result = self.result
        if not (result.terminated.any() or result.truncated.any()):
            return StepResult(dict(vars(result)))
        endings: dict[str, Any] = {"final_stats": self.final_stats(), "final_states": self.final_states()}
        return StepResult(vars(result) | endings)

    def _ready(self) -> Workers:
        """The engines, once an episode has begun and `result` is what they hold."""
        self._finish_step()
        _ = self.result
        return self.workers

    def _load(self, snapshot: bytes) -> None:
        self._finish_step()
        was_stale, self._is_stale = self._is_stale, True
        try:
            answers = [loaded for loaded, _ in self.workers.call_all("load", snapshot)]
        except InputError:
            self._is_stale = was_stale
            raise
        self.has_scenarios |= answers[0]["hasScenarios"]
        if answers[0]["config"] is not None:
            self._keep_config(answers[0]["config"])
        # A call for each env, so that the timeout is for one episode, however many there are.
        for env in range(sum(loaded["reminders"] for loaded in answers)):
            self.workers.call_for(env, "remind")

    def _keep_config(self, config: dict[str, Any]) -> None:
        self.config = config
        # Callers get the other one, and may change it.
        self._own_config = deepcopy(config)

    def _reopen(self) -> None:
        # With every key filled in, since a pickle may be older than one of the defaults.
        whole = self._own_config or self.config
        own = {"config": whole} if self._own_stage is None else {"config": whole, "stage": self._own_stage}
        keys = whole if self._keys is None else self._keys
        request = {**self._request, "config": keys, "own": own, "controlled": self.controlled}
        try:
            self._open(request)
        except InputError:
            if self._folder is None or not Path(self._folder).is_dir():
                raise
            self._open(request, self._folder)

    def _open(self, request: Mapping[str, Any], folder: str | None = None) -> dict[str, Any]:
        whole = {**request, "callables": bool(self._callables), "timeout": policy_timeout(self._timeout)}
        self._workers = Workers(
            whole,
            self._worker_count,
            self._callables,
            timeout=self._timeout,
            folder=folder,
            copy=self._copies,
            on_end=self._let_go,
        )
        self._workers.take_configs(self._configs)
        self._state_names = tuple(self._workers.facts["stateNames"])
        return self._workers.facts

    def _revive(self) -> None:
        with contextlib.suppress(EngineError):
            self._finish_step()
        if self.workers.is_gone:
            self.close()
            self._reopen()
            self.last = None

    def _let_go(self) -> None:
        """Once the engines are gone, the last result must not keep their shared memory."""
        if self.last is not None:
            self.last = StepResult({name: array.copy() for name, array in vars(self.last).items()})

    def _free_place(self) -> int:
        results = self.workers.results
        return 0 if results is None else results.free_place()

    def _look(self, name: str) -> StepResult:
        """Makes a call that writes a result. "look" changes nothing, and follows a call that was cut short."""
        self._finish_step()
        place = self._free_place()
        self._is_stale = True
        self.workers.send(name, [request_of(name, place=place)] * self._worker_count)
        has_failed, result = self._has_failed, self._collect(place)
        if name == "look":
            self._has_failed, self._may_disagree = has_failed, True
        else:
            self.is_sent = False
        return result

    def _finish_step(self) -> None:
        place, self._awaited = self._awaited, None
        if place is not None:
            self._collect(place)

    def _collect(self, place: int) -> StepResult:
        workers = self.workers
        try:
            answers = workers.receive()
        except Exception as error:
            self._has_failed |= isinstance(error, PolicyError)
            self.is_sent = False
            raise
        assert workers.results is not None
        last = workers.results.read(place)
        if finals := [arrays for _, arrays in answers if arrays]:
            observations, masks = (np.concatenate(parts) for parts in zip(*finals, strict=True))
            last.final_observations = observations.view(last.observations.dtype).reshape(
                -1, *last.observations.shape[1:]
            )
            last.final_masks = masks.view(np.int8).reshape(-1, last.masks.shape[1])
        if self.seeds is None or last.seeds.tobytes() != self.seeds.tobytes():
            self._next_seeds, self.seeds = b"", last.seeds.copy()
        self.last = last
        self._has_failed = self._is_stale = self._may_disagree = False
        return last
