"""What the interfaces have in common, beyond their own standards."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from marchland._errors import InputError
from marchland._replay import Replay
from marchland._room import Room
from marchland._shape import Shape

Picture = NDArray[np.uint8]

RENDER_MODES = ["ansi", "rgb_array"]
RENDER_FPS = 30


def check_render_mode(mode: str | None) -> str | None:
    if mode is None or mode in RENDER_MODES:
        return mode
    raise InputError(f'render_mode must be "ansi", "rgb_array" or None, not {mode!r}. To watch, use replay().')


def draw(room: Room, env: int, mode: str | None) -> str | Picture | None:
    if check_render_mode(mode) is None:
        return None
    if mode == "ansi":
        return str(room.ask("text", env=env))
    _ = room.outlook
    size, (pixels,) = room.child.call("picture", env=env)
    return pixels.reshape(size["height"], size["width"], 3)


class RoomView:
    _room: Room

    @property
    def config(self) -> dict[str, Any]:
        """The rules in force, with every default filled in."""
        return self._room.config

    @property
    def shape(self) -> Shape:
        """The action names and the parts of an observation."""
        return self._room.shape

    @property
    def engine_pid(self) -> int:
        """The id of the Node process."""
        return self._room.child.pid

    def snapshot(self) -> bytes:
        """The whole state, which `restore` takes in any process with the same game, config and players."""
        return self._room.snapshot()

    def hash(self, env: int | None = None) -> str:
        """16 hexadecimal digits that stand for the state of one env, or of all. Node gives the same."""
        return str(self._room.ask("hash", env=env))

    def replay(self, env: int = 0, *, previous: bool = False) -> Replay:
        """The present episode so far, or the one before it."""
        return Replay(self._room.ask("replay", env=env, previous=previous))

    def map_text(self, env: int = 0) -> str:
        """The starting map, for the config key `map`."""
        return str(self._room.ask("mapText", env=env))

    def teacher_orders(self, env: int = 0) -> list[int | dict[str, Any]]:
        """What the teacher would do with each of Python's agents, with the targets of aimed actions."""
        if not self._room.is_taught:
            raise InputError('There is no teacher. Give one when you make the env, such as teacher="marshal".')
        return list(self._room.ask("advice", env=env))


class OneEnvView(RoomView):
    @property
    def episode_seed(self) -> int:
        return int(self._room.outlook.seeds[0])

    def stats(self) -> dict[str, Any]:
        """Every counter of the present episode."""
        return dict(self._room.ask("stats", env=0))

    def score(self, agent: int | None = None) -> float:
        """From 0 to 1, for the agent of this number. The default is Python's first."""
        return float(self._room.ask("score", env=0, agent=self._room.controlled[0] if agent is None else agent))


class ManyEnvsView(RoomView):
    def stats(self, env: int | None = None) -> Any:
        """Every counter of one env's present episode, or a list of those of all."""
        return self._room.ask("stats", env=env)
