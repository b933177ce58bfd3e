import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from marchland._config import reset_fields
from marchland._engine_batch import EngineBatch
from marchland._options import options_of_batch
from marchland._seeds import SEED_COUNT, check_seed
from marchland._views import ManyEnvsView, Picture, draw


class Batch(ManyEnvsView):
    """Many envs of one shape, stepped together. An env whose episode ends starts its next within the same step.

    Arrays have a row for each agent, env by env, unless they say otherwise. Every step makes new ones, unless
    `copy` is False.
    """

    def __init__(self, game: str, count: int, **config: Any) -> None:
        self._envs = EngineBatch(game, count, **options_of_batch(game, config))
        self.count = self._envs.count
        self.agent_count = len(self._envs.controlled)
        self.action_count = len(self.shape.actions)
        self.reset(0)
        self._was_reset = False

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Starts env `n` with `seed + n`. Without a seed, each goes on to its next; the first time, to seed `n`.

        The options `config` and `stage` hold for these episodes alone.
        """
        last = self._envs.last_seeds() if seed is None and self._was_reset else None
        if last is not None:
            seeds = self._following(last).tolist()
        else:
            first = 0 if seed is None else check_seed(seed)
            seeds = [(first + env) % SEED_COUNT for env in range(self.count)]
        self._envs.reset(seeds, **reset_fields(options))
        self._was_reset = True

    def step(self, actions: Any) -> None:
        """Plays one tick in every env, with `count * agent_count` actions, env by env, in an array of any shape.

        With the control "skills" they are skills, and each env plays ticks until one of its agents has a choice.
        """
        self._envs.step(self._checked(actions), "sameStep", self._following)

    def send(self, actions: Any) -> None:
        """The first half of `step`. It returns at once, and the envs play while you do something else."""
        self._envs.send(self._checked(actions), "sameStep", self._following)

    def recv(self) -> None:
        """The second half: it waits until the arrays show the step that was sent."""
        self._envs.receive()

    def restore(self, snapshot: bytes) -> None:
        self._envs.restore(snapshot)
        self._was_reset = True

    def render(self, env: int = 0, mode: str = "ansi") -> str | Picture | None:
        return draw(self._envs, env, mode)

    def close(self) -> None:
        self._envs.close()

    def __enter__(self) -> "Batch":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def observations(self) -> NDArray[Any]:
        return self._envs.result.observations

    @property
    def masks(self) -> NDArray[np.int8]:
        """1 where an action is allowed."""
        return self._envs.result.masks

    @property
    def rewards(self) -> NDArray[np.float32]:
        return self._envs.result.rewards

    @property
    def terminated(self) -> NDArray[np.bool_]:
        """One entry an env: whether the last step ended its episode by the rules."""
        return self._envs.result.terminated

    @property
    def truncated(self) -> NDArray[np.bool_]:
        """One entry an env: whether the last step cut its episode off at `step_limit`."""
        return self._envs.result.truncated

    @property
    def seeds(self) -> NDArray[np.uint32]:
        """One entry an env: the seed of its present episode."""
        return self._envs.result.seeds

    @property
    def ticks_passed(self) -> NDArray[np.int64]:
        """One entry an env: the ticks that the last step played. Without skills it is always 1."""
        envs = self._envs
        return envs.result.ticks_passed.astype(np.int64) if envs.has_skills else np.ones(self.count, np.int64)

    @property
    def teacher_actions(self) -> NDArray[np.int64] | None:
        """The id of what the teacher would do next, if there is a teacher."""
        return self._envs.result.advice.astype(np.int64) if self._envs.is_taught else None

    @property
    def final_observations(self) -> NDArray[Any]:
        """The last observations of the episodes that the last step ended, and zeros in the rows of other envs."""
        result = self._envs.result
        final = np.zeros(result.observations.shape, result.observations.dtype)
        if (ended := self._ended_rows()).any():
            final[ended] = result.final_observations
        return final

    @property
    def final_scores(self) -> NDArray[np.float64]:
        """Likewise, their scores."""
        return np.where(self._ended_rows(), self._envs.result.scores, 0.0)

    def _ended_rows(self) -> NDArray[np.bool_]:
        return np.repeat(self.terminated | self.truncated, self.agent_count)

    def _following(self, seeds: NDArray[np.uint32]) -> NDArray[np.uint32]:
        return seeds + np.uint32(self.count)

    def _checked(self, actions: Any) -> Any:
        fitting = (self.count, self.agent_count)
        if getattr(actions, "shape", None) == fitting[::-1] != fitting and 1 not in fitting:
            warnings.warn(f"Actions are read env by env, but these look transposed. Give {fitting}.", stacklevel=3)
        return actions


def make_batch(game: str, count: int, **config: Any) -> Batch:
    """All agents of `count` envs as flat arrays, such as `make_batch("cogsguard", 256)`. This is the fast path."""
    return Batch(game, count, **config)
