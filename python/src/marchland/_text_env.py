from copy import deepcopy
from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec

from marchland._config import reset_fields
from marchland._errors import InputError
from marchland._options import options_of_one_env
from marchland._seeds import check_seed
from marchland._text_engine import AnyText, Info, Result, TextEngine, TextView
from marchland._views import RENDER_FPS, RENDER_MODES, check_render_mode


class TextEnv(TextView, gymnasium.Env[str, str]):
    """One player of a game, from text to text. A step lasts until there is something to decide."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012

    def __init__(self, game: str, render_mode: str | None = None, seating: str = "side", **config: Any) -> None:
        self.render_mode = check_render_mode(render_mode)
        self._engine = TextEngine(game, seating, **options_of_one_env(game, config))
        count = len(self._engine.briefing["players"])
        if count != 1:
            self.close()
            raise InputError(
                f"A Gymnasium env has one player, but Python would have {count}. "
                "Give teammates or opponents for the others, or use marchland.parallel_text_env."
            )
        self.observation_space = AnyText()
        self.action_space = AnyText()

    @property
    def rules(self) -> str:
        """The game's rules under the present episode's config, its commands, and how to answer."""
        return str(self._engine.briefing["players"][0]["rules"])

    @property
    def tools(self) -> list[dict[str, Any]]:
        """The commands, each with a `name`, a `description` and a JSON schema of its `parameters`."""
        return deepcopy(list(self._engine.briefing["players"][0]["tools"]))

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[str, Info]:
        super().reset(seed=None if seed is None else check_seed(seed))
        return self._view(self._engine.reset(seed, self.np_random, **reset_fields(options)))

    def step(self, action: str) -> tuple[str, float, bool, bool, Info]:
        result = self._engine.step([action])
        observation, info = self._view(result)
        return observation, float(result["players"][0]["reward"]), result["terminated"], result["truncated"], info

    def restore(self, snapshot: bytes) -> tuple[str, Info]:
        return self._view(self._engine.restore(snapshot))

    def _view(self, result: Result) -> tuple[str, Info]:
        return result["players"][0]["observation"], self._engine.info(result, 0)


def text_env(game: str, **config: Any) -> TextEnv:
    """A Gymnasium env from text to text, such as `text_env("empire", difficulty="easy")`."""
    env = TextEnv(game, **config)
    # With a spec, Gymnasium can make another like it, as its checker does.
    env.spec = EnvSpec("marchland/Text-v0", "marchland:TextEnv", kwargs={"game": game, **config})
    return env
