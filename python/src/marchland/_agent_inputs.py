"""What the games' `decode` functions share: checking what they are given, and cutting it into a part for each agent."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from marchland._errors import InputError
from marchland._shape import Shape


class Source(Protocol):
    """A policy's setup, an env or a batch."""

    @property
    def config(self) -> dict[str, Any]: ...

    @property
    def shape(self) -> Shape: ...


def _fold(name: object) -> str:
    return re.sub(r"[\s_-]", "", str(name).lower())


def index_of(what: str, name: str, names: Sequence[str]) -> int:
    """The place of a name, whatever its letter case, spaces, hyphens and underscores."""
    if name in names:
        return names.index(name)
    by_folded = {_fold(each): each for each in names}
    if _fold(name) in by_folded:
        return names.index(by_folded[_fold(name)])
    import difflib

    close = difflib.get_close_matches(_fold(name), by_folded, 1)
    advice = f'Did you mean "{by_folded[close[0]]}"? ' if close else ""
    raise InputError(f"Unknown {what} {name!r:.60}. {advice}Choose from: {', '.join(names)}.")


def check_source(title: str, actions: tuple[str, ...], given: Any) -> Source:
    """The source within any wrappers, which must be of the game with this title and these actions."""
    source: Source = getattr(given, "unwrapped", given)
    if not hasattr(source, "config") or not hasattr(source, "shape"):
        raise InputError(f"The first argument must be a policy's setup or an env, not {type(given).__name__}.")
    if tuple(getattr(source.shape, "plain_actions", None) or source.shape.actions) != actions:
        raise InputError(
            f"This setup or env is of another game than {title}. Import marchland.GAME for the game that you play."
        )
    return source


class Mask:
    """A copy of one agent's mask, if it was given."""

    def __init__(self, actions: Sequence[str], allowed: list[int] | None) -> None:
        self._actions = actions
        self._allowed = allowed

    def allows(self, action: str) -> bool:
        if self._allowed is None:
            raise InputError("Only a mask tells which actions are allowed. Give the masks after the observations.")
        return bool(self._allowed[index_of("action", action, self._actions)])


def _rows(what: str, given: Any, size: int, dtype: str) -> NDArray[Any]:
    try:
        array = np.asarray(given, dtype)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"The {what} must be an array with {size} entries for each agent: {error}") from None
    if array.shape != (0,) and array.shape[-1:] != (size,):
        raise InputError(f"The {what} must have {size} entries for each agent, but their shape is {array.shape}.")
    return array.reshape(-1, size)


def agent_inputs(shape: Shape, observations: Any, masks: Any) -> tuple[NDArray[Any], list[Mask]]:
    """A row and a mask for each agent, from arrays or from PettingZoo's dictionaries. The rows are not copies."""
    if isinstance(observations, Mapping):
        agents = [observations] if "observation" in observations else list(observations.values())
        observations = agents
        if all(isinstance(agent, Mapping) for agent in agents):
            observations = [agent["observation"] for agent in agents]
            masks = [agent["action_mask"] for agent in agents] if masks is None else masks
    rows = _rows("observations", observations, shape.observation.size, shape.observation.type)
    allowed = [None] * len(rows) if masks is None else _rows("masks", masks, len(shape.actions), "uint8").tolist()
    if len(allowed) != len(rows):
        raise InputError(f"There are {len(rows)} observations but {len(allowed)} masks. Give one for each agent.")
    return rows, [Mask(shape.actions, each) for each in allowed]
