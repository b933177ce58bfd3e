"""The envs in one engine process, of which every public interface is a view. See src/node/python/service.ts."""

import contextlib
import copy
import math
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from marchland._callables import Callables, Policy
from marchland._child import DEFAULT_TIMEOUT, Child
from marchland._config import config_layers
from marchland._errors import InputError, PolicyError
from marchland._policies.host import Host
from marchland._shape import read_shape
from marchland._step_result import StepResult, read_layout

Autoreset = Literal["never", "sameStep", "nextStep"]

_NAMING_SECONDS = 2


def warn_of(messages: Sequence[str]) -> None:
    for message in dict.fromkeys(messages):
        warnings.warn(message, stacklevel=4)


def action_fields(actions: object) -> tuple[bytes, dict[str, Any]]:
    """Numbers travel as an array. Aimed actions travel as JSON, and so does nonsense, for the engine to name."""
    try:
        array = np.asarray(actions)
    except ValueError as error:
        raise InputError(f"The actions must be one for each agent, not lists of several lengths: {error}") from error
    if array.dtype.kind in "iuf":
        return array.astype(np.float64).tobytes(), {}
    return b"", {"actions": np.asarray(actions, dtype=object).ravel().tolist()}


class EngineBatch:
    # What pickles from before these were kept fall back on.
    _folder: str | None = None
    _has_failed = False
    _callables = Callables()
    _own_config: dict[str, Any] | None = None

    def __init__(
        self,
        game: str,
        count: int,
        /,
        *,
        teammates: Policy | Sequence[Policy] | None = None,
        opponents: Policy | Sequence[Policy] | None = None,
        teacher: Policy | Sequence[Policy] | None = None,
        controlled: Sequence[int] | None = None,
        step_limit: int | None = None,
        control: str = "actions",
        discount: float | None = None,
        timeout: float | None = DEFAULT_TIMEOUT,
        **config: Any,
    ) -> None:
        if opponents is not None and config.get("seats") is not None:
            raise InputError("opponents play every seat that Python does not. Choose seats with controlled, not seats.")
        if controlled is not None and np.ndim(controlled) != 1:
            raise InputError(f"controlled must be a list of agents' numbers, such as [0, 1], not {controlled!r:.60}.")
        specs = {"teammates": teammates, "opponents": opponents, "teacher": teacher}
        self._callables = Callables()
        self._request = {
            "game": game,
            "count": count,
            "config": config_layers(config),
            "controlled": controlled,
            "stepLimit": step_limit,
            "control": control,
            "discount": discount,
            **{
                option: None if spec is None else self._callables.team_of(option, spec)
                for option, spec in specs.items()
            },
        }
        self._timeout = timeout
        # Specs may name files relative to it, and a copy may be opened elsewhere.
        with contextlib.suppress(FileNotFoundError):
            self._folder = str(Path.cwd())
        self._child: Child | None = None
        facts = self._open(self._request)
        warn_of(facts["warnings"])
        self.game: str = facts["game"]
        self._keep_config(facts["config"])
        self.controlled: list[int] = facts["controlled"]
        self.shape = read_shape(facts["shape"])
        self.count = int(count)
        self.is_taught = teacher is not None
        self.last: StepResult | None = None
        # Kept apart from the arrays that callers get, and may change.
        self.seeds: NDArray[np.uint32] | None = None

    @property
    def has_skills(self) -> bool:
        return self.shape.plain_actions is not None

    @property
    def child(self) -> Child:
        if self._child is None:
            self._reopen()
        assert self._child is not None
        return self._child

    @property
    def result(self) -> StepResult:
        if self.last is None:
            raise InputError("No episode has begun. Call reset first.")
        return self.last

    def reset(self, seeds: Sequence[int | None]) -> StepResult:
        """Starts an episode in each env whose seed is not None."""
        if None in seeds:
            _ = self.result
        else:
            self._revive()
        return self._look("reset", seeds=seeds)

    def step(self, actions: object, autoreset: Autoreset = "never", next_seeds: bytes = b"") -> StepResult:
        _ = self.result
        ids, fields = action_fields(actions)
        return self._look("step", next_seeds, ids, autoreset=autoreset, **fields)

    def snapshot(self) -> bytes:
        _ = self.result
        return self.child.call("snapshot")[1][0].tobytes()

    def restore(self, snapshot: bytes) -> StepResult:
        if not isinstance(snapshot, bytes | bytearray | memoryview):
            raise InputError(f"restore takes the bytes that snapshot() returned, not {snapshot!r:.60}.")
        self._revive()
        self._load(bytes(snapshot))
        return self._look("resume")

    def ask(self, name: str, **message: Any) -> Any:
        _ = self.result
        return self.child.call(name, **message)[0]

    def close(self) -> None:
        if self._child is not None:
            self._child.close()

    def __getstate__(self) -> dict[str, Any]:
        is_live = self.last is not None and not self.child.is_gone
        if self.last is not None and not is_live and not self.child.was_closed:
            warnings.warn("This env's engine is gone, so its copy has no episode until a reset.", stacklevel=2)
        state = {"last": self.last, "snapshot": self.snapshot()} if is_live else {"last": None, "snapshot": None}
        return {**self.__dict__, "_child": None, **state}

    def __setstate__(self, state: dict[str, Any]) -> None:
        snapshot = state.pop("snapshot")
        self.__dict__.update(state)
        if snapshot is None:
            return
        try:
            self._load(snapshot)
            self.child.call("resume")
        except PolicyError:
            if not self._has_failed:
                raise

    def _load(self, snapshot: bytes) -> None:
        loaded, _ = self.child.call("load", snapshot)
        if loaded["config"] is not None:
            self._keep_config(loaded["config"])
        # A call for each env, so that the timeout is for one episode, however many there are.
        for env in range(loaded["reminders"]):
            self.child.call("remind", env=env)

    def _keep_config(self, config: dict[str, Any]) -> None:
        self.config = config
        # Callers get the other one, and may change it.
        self._own_config = copy.deepcopy(config)

    def _reopen(self) -> None:
        # With every key filled in, since a pickle may be older than one of the defaults.
        request = {**self._request, "config": self._own_config or self.config, "controlled": self.controlled}
        try:
            self._open(request)
        except InputError:
            if self._folder is None or not Path(self._folder).is_dir():
                raise
            self._open(request, self._folder)

    def _open(self, request: Mapping[str, Any], folder: str | None = None) -> Any:
        child = Child(self._timeout, folder, Host(self._callables))
        try:
            facts, _ = child.call("open", **request, callables=bool(self._callables), timeout=self._policy_timeout())
        except BaseException:
            child.close()
            raise
        self._child = child
        self._layout = read_layout(facts["layout"])
        return facts

    def _policy_timeout(self) -> float | None:
        """Short of the engine's own, so that a policy's process that hangs is named before the engine is stopped."""
        if self._timeout is None or math.isinf(self._timeout):
            return None
        return float(max(self._timeout - _NAMING_SECONDS, self._timeout / 2))

    def _revive(self) -> None:
        if self.child.is_gone:
            self.child.close()
            self._reopen()
            self.last = None

    def _look(self, name: str, *arrays: bytes, **message: Any) -> StepResult:
        try:
            _, parts = self.child.call(name, *arrays, **message)
        except PolicyError:
            self._has_failed = True
            raise
        self._has_failed = False
        self.last = StepResult(parts, self._layout)
        self.seeds = self.last.seeds.copy()
        return self.last
