from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class ObservationPart:
    name: str
    offset: int
    shape: tuple[int, ...]
    about: str
    names: tuple[str, ...] | None = None
    """In the rows of an encoding: the name of each input, cue or plane."""


@dataclass(frozen=True)
class ObservationSpec:
    type: str
    """The NumPy dtype: "uint8" or "float32"."""
    size: int
    parts: tuple[ObservationPart, ...]
    range: tuple[float, float] | None = None
    """The least and the most that a float32 entry can be, if the game knows."""

    @property
    def shape(self) -> tuple[int, ...]:
        """Of one agent's array: flat, except that the encoding "planes" gives channels, rows and columns."""
        first = self.parts[0] if len(self.parts) == 1 else None
        return first.shape if first and first.names and len(first.shape) == 3 else (self.size,)


@dataclass(frozen=True)
class Shape:
    """What is fixed once the config is."""

    actions: tuple[str, ...]
    """The name of each action id, or with the control "skills" of each skill."""
    observation: ObservationSpec
    plain_actions: tuple[str, ...] | None = None
    """Where `actions` are skills: the names of the game's own actions."""
    encoding: str | None = None
    """Where `observation` describes the rows of an encoding: its name."""


def _read_part(given: dict[str, Any]) -> ObservationPart:
    names = tuple(given["names"]) if "names" in given else None
    return ObservationPart(given["name"], given["offset"], tuple(given["shape"]), given["about"], names)


def read_shape(given: dict[str, Any]) -> Shape:
    spec = given["observation"]
    parts = tuple(map(_read_part, spec["parts"]))
    bounds = (spec["range"][0], spec["range"][1]) if "range" in spec else None
    plain = tuple(given["plainActions"]) if "plainActions" in given else None
    observation = ObservationSpec(spec["type"], spec["size"], parts, bounds)
    return Shape(tuple(given["actions"]), observation, plain, given.get("encoding"))
