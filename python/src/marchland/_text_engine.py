"""The text env in an engine process, of which both text interfaces are views. See src/node/python/text-service.ts."""

import contextlib
import string
import warnings
from collections.abc import Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces

from marchland._callables import Callables, Policy
from marchland._child import DEFAULT_TIMEOUT, Child
from marchland._config import Configs, config_layers, configs_request
from marchland._engine_batch import check_players, policy_timeout, warn_of
from marchland._engine_call import USUAL_TIMEOUT
from marchland._errors import InputError
from marchland._gym_env import stats_for_info
from marchland._pipe import Bytes
from marchland._replay import Replay
from marchland._seeds import choose_seed
from marchland._views import Picture, check_render_mode
from marchland._workers import ConfigsHost

Info = dict[str, Any]
Result = dict[str, Any]

_LONGEST_TEXT = 100_000
_LONGEST_SAMPLE = 40


class AnyText(spaces.Text):
    """Text in any script. Gymnasium's own holds only listed characters, and its samples would be pages long."""

    def __init__(self) -> None:
        super().__init__(_LONGEST_TEXT, min_length=0, charset=string.printable)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str) and len(x) <= self.max_length

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        if mask is None and probability is None:
            mask = (int(self.np_random.integers(1, _LONGEST_SAMPLE)), None)
        return super().sample(mask, probability)

    def __repr__(self) -> str:
        return f"Text(0, {self.max_length})"


class TextEngine:
    def __init__(
        self,
        game: str,
        seating: str,
        /,
        *,
        teammates: Policy | Sequence[Policy] | None = None,
        opponents: Policy | Sequence[Policy] | None = None,
        controlled: Sequence[int] | None = None,
        step_limit: int | None = None,
        stage: str | None = None,
        configs: Configs | None = None,
        reward_terms: Mapping[str, float] | None = None,
        timeout: float | None = USUAL_TIMEOUT,
        **config: Any,
    ) -> None:
        check_players(opponents, controlled, config)
        self._callables = Callables()
        self._configs = configs if callable(configs) else None
        self._is_timeout_given = timeout is not USUAL_TIMEOUT
        self._timeout = timeout if self._is_timeout_given else DEFAULT_TIMEOUT
        specs = {"teammates": teammates, "opponents": opponents}
        self._request = {
            "game": game,
            "seating": seating,
            "config": config_layers(config),
            "controlled": deepcopy(controlled),
            "stepLimit": step_limit,
            "stage": stage,
            "configs": configs_request(configs),
            "rewardTerms": deepcopy(reward_terms),
            **{name: None if spec is None else self._callables.team_of(name, spec) for name, spec in specs.items()},
        }
        # Specs may name files relative to it, and a copy may be opened elsewhere.
        self._folder: str | None = None
        with contextlib.suppress(FileNotFoundError):
            self._folder = str(Path.cwd())
        facts = self._open()
        warn_of(facts["warnings"])
        self._request |= {"config": facts["keys"], "configs": facts["configs"]}
        self.source, self.game = game, str(facts["game"])
        self.briefing: dict[str, Any] = facts["briefing"]
        """The seed, the config and each player's agents, rules and tools."""
        self.has_begun = False

    def reset(self, seed: int | None, random: np.random.Generator, **fields: Any) -> Result:
        last = np.array([self.briefing["seed"]], np.uint32) if self.has_begun else None
        return self._begin("reset", seed=choose_seed(seed, last, random), **fields)

    def restore(self, snapshot: bytes) -> Result:
        if not isinstance(snapshot, bytes | bytearray | memoryview):
            raise InputError(f"restore takes the bytes that snapshot() returned, not {snapshot!r:.60}.")
        return self._begin("restore", bytes(snapshot))

    def step(self, answers: Sequence[object]) -> Result:
        for answer in answers:
            if not isinstance(answer, str):
                raise InputError(f'An answer is text, such as "wait", not {answer!r:.60}.')
        return dict(self.call("step", answers=answers)[0])

    def info(self, result: Result, player: int) -> Info:
        own = result["players"][player]
        info = {"tick": result["tick"], "ticks_passed": result["ticksPassed"], "refusals": own["refusals"]}
        if "briefing" in result:
            info["rules"] = self.briefing["players"][player]["rules"]
        if result["truncated"] or not own["isPlaying"]:
            info |= {"score": float(own["score"]), "stats": stats_for_info(self.call("stats")[0])}
        return info

    def call(self, method: str, **message: Any) -> tuple[Any, list[Bytes]]:
        if not self.has_begun:
            raise InputError("No episode has begun. Call reset first.")
        return self.child.call("inText", method=method, **message)

    def __getstate__(self) -> dict[str, Any]:
        is_live = self.has_begun and not self.child.is_gone
        if self.has_begun and not is_live and not self.child.was_given_up:
            warnings.warn("This env's engine is gone, so its copy has no episode until a reset.", stacklevel=2)
        snapshot = self.call("snapshot")[1][0].tobytes() if is_live else None
        return {**self.__dict__, "child": None, "has_begun": False, "snapshot": snapshot}

    def __setstate__(self, state: dict[str, Any]) -> None:
        snapshot = state.pop("snapshot")
        self.__dict__.update(state)
        self._open()
        if snapshot is not None:
            self.restore(snapshot)

    def _open(self) -> dict[str, Any]:
        host = ConfigsHost(self._callables)
        host.configs = self._configs
        request = {**self._request, "callables": bool(self._callables), "timeout": policy_timeout(self._timeout)}
        folder = self._folder if self._folder is not None and Path(self._folder).is_dir() else None
        self.child = Child(self._timeout, folder, host, holds_envs=True)
        try:
            facts: dict[str, Any] = self.child.call("openText", **request)[0]
        except BaseException:
            self.child.close()
            raise
        # A language model among the other players may think for minutes, and has a timeout of its own.
        if facts["hasTextPolicies"] and not self._is_timeout_given:
            self.child.timeout = None
        return facts

    def _begin(self, method: str, *arrays: bytes, **message: Any) -> Result:
        if self.child.is_gone:
            self.child.close()
            self.has_begun = False
            self._open()
        result: Result = self.child.call("inText", *arrays, method=method, **message)[0]
        self.briefing, self.has_begun = result["briefing"], True
        return result


class TextView:
    """What both text interfaces have, beyond their own standards."""

    _engine: TextEngine
    render_mode: str | None

    @property
    def config(self) -> dict[str, Any]:
        """Of the present episode, with every default filled in."""
        return deepcopy(dict(self._engine.briefing["config"]))

    @property
    def episode_seed(self) -> int:
        return int(self._engine.call("briefing")[0]["seed"])

    @property
    def engine_pid(self) -> int:
        return self._engine.child.pid

    def snapshot(self) -> bytes:
        """The episode so far, with standing commands and news, for a text env of the same game, config and players."""
        return self._engine.call("snapshot")[1][0].tobytes()

    def replay(self) -> Replay:
        """The episode so far, with every prompt and answer."""
        replay = Replay(self._engine.call("replay")[0])
        replay._game = self._engine.source
        return replay

    def hash(self) -> str:
        """16 hexadecimal digits that stand for the state. Node gives the same."""
        return str(self._engine.call("hash")[0])

    def score(self, agent: int | None = None) -> float:
        """From 0 to 1, for the agent of this number. The default is Python's first."""
        return float(self._engine.call("score", agent=agent)[0])

    def stats(self) -> dict[str, Any]:
        """Every counter of the present episode. Like `render`, it is the whole truth, and not for a player's eyes."""
        return dict(self._engine.call("stats")[0])

    def map_text(self) -> str:
        """The starting map, for the config key `map`."""
        return str(self._engine.call("mapText")[0])

    def render(self) -> Any:
        if check_render_mode(self.render_mode) != "rgb_array":
            return self.render_mode and str(self._engine.call("render")[0])
        size, (pixels,) = self._engine.call("picture")
        picture: Picture = pixels.reshape(size["height"], size["width"], 3)
        return picture

    def close(self) -> None:
        self._engine.child.close()
