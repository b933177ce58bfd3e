from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class ObservationPart:
    name: str
    offset: int
    shape: tuple[int, ...]
    about: str


@dataclass(frozen=True)
class ObservationSpec:
    type: str
    """The NumPy dtype: "uint8" or "float32"."""
    size: int
    parts: tuple[ObservationPart, ...]
    range: tuple[float, float] | None = None
    """The least and the most that a float32 entry can be, if the game knows."""


@dataclass(frozen=True)
class Shape:
    """What is fixed once the config is."""

    actions: tuple[str, ...]
    """The name of each action id, or with the control "skills" of each skill."""
    observation: ObservationSpec
    plain_actions: tuple[str, ...] | None = None
    """Where `actions` are skills: the names of the game's own actions."""


def read_shape(given: dict[str, Any]) -> Shape:
    spec = given["observation"]
    parts = tuple(ObservationPart(p["name"], p["offset"], tuple(p["shape"]), p["about"]) for p in spec["parts"])
    bounds = (spec["range"][0], spec["range"][1]) if "range" in spec else None
    plain = tuple(given["plainActions"]) if "plainActions" in given else None
    return Shape(tuple(given["actions"]), ObservationSpec(spec["type"], spec["size"], parts, bounds), plain)
