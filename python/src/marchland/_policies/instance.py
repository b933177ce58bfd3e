"""One policy in one episode."""

import inspect
import json
import numbers
from collections.abc import Mapping
from typing import Any

import numpy as np

from marchland._json import plain
from marchland._policies.definition import Act, Definition, Notes
from marchland._random import PolicyRandom
from marchland._setup import PolicySetup
from marchland._shape import read_shape


class NonsenseError(Exception):
    """A policy gave something that cannot be actions. The engine checks the rest."""


def _shown(value: object) -> object:
    """A note is only shown, so a part that makes no sense spoils nothing else."""
    try:
        return plain(value)
    except TypeError:
        return getattr(value, "__dict__", None)


class Instance:
    def __init__(self, start: dict[str, Any]) -> None:
        self.start = start
        self.id: int = start["id"]
        shape = read_shape(start["shape"])
        self.rows = rows = len(start["agents"])
        self.type = np.dtype(shape.observation.type)
        self.row_shape = shape.observation.shape
        self.layout = (
            rows * shape.observation.size * self.type.itemsize,
            rows * len(shape.actions),
            rows,
            self.type.char,
            shape.observation.shape,
        )
        """The bytes of its observations and of its masks, and what else decides how they are read."""
        self.state = np.zeros(start["stateSize"], np.int32) if start["stateSize"] else None
        self.act: Act | None = None
        self.notes: Notes | None = None
        self._shape = shape

    def create(self, definition: Definition) -> Act:
        start = self.start
        params, random = definition.params.read(start["params"]), PolicyRandom(start["words"])
        setup = PolicySetup(
            start["seed"], tuple(start["agents"]), start["config"], self._shape, params, random, self.state
        )
        self.act, notes = definition.create(setup)
        self.notes = notes if start["takesNotes"] else None
        return self.act

    def answer(self, given: Any) -> Any:
        """What to send for what `act` gave: plain ids as bytes, a list, a dict with notes, or a future."""
        ids = given.tolist() if type(given) is np.ndarray else given
        if self.notes is None and type(ids) is list and len(ids) == self.rows and type(ids[0]) is not bool:
            try:
                return bytes(ids)
            except (TypeError, ValueError):
                pass
        if inspect.isawaitable(given):
            from marchland._policies.awaiting import begin

            return begin(given)
        notes = None
        if isinstance(given, Mapping) and "actions" in given:
            given, notes = given["actions"], given.get("notes")
        actions = self._actions(given)
        if not self.start["takesNotes"]:
            return actions
        notes = self.notes() if notes is None and self.notes else notes
        text = json.dumps(notes, default=_shown, skipkeys=True)
        return {"actions": actions, "notes": json.loads(text, parse_constant=lambda _: None)}

    def _actions(self, given: Any) -> list[Any]:
        array = np.asarray(given) if hasattr(given, "__array__") and not hasattr(given, "tolist") else given
        value = array.tolist() if hasattr(array, "tolist") else array
        if isinstance(value, list | tuple | range):
            return list(value)
        if isinstance(value, numbers.Real | Mapping):
            return [value]
        count = len(self.start["agents"])
        raise NonsenseError(
            f"It must return a list of one action for each agent that it plays ({count}), not {given!r:.60}."
        )
