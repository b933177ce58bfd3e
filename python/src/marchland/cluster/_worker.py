"""What runs in a Ray worker. A worker serves one command, and keeps its engine from task to task."""

import functools
import hashlib
import socket
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from marchland._errors import EngineError
from marchland._node import node_command
from marchland.cluster._process import Engine, EngineLostError

_engine: Engine | None = None


class UnfitError(Exception):
    """A machine that joined during the work cannot do it."""


@functools.cache
def engine_build() -> str:
    """A digest of the engine's code, since two builds from git may have one version number and different rules."""
    scripts = sorted(Path(node_command()[1]).parent.glob("*.js"))
    return hashlib.sha256(b"".join(script.read_bytes() for script in scripts)).hexdigest()[:12]


def find_fault(build: str) -> str | None:
    """Why this machine might not give the results of a driver that has this build."""
    try:
        own = engine_build()
    except EngineError as error:
        return str(error)
    if own != build:
        return f"Its marchland is build {own}, and the driver's is {build}. Install the same wheel on every machine."
    return None


def perform(build: str, kit: NDArray[np.uint8], task: bytes) -> bytes:
    """The kit is an array because Ray hands those over without a copy, and only the first task reads it."""
    global _engine
    try:
        if _engine is None:
            if fault := find_fault(build):
                raise UnfitError(f"The machine {socket.gethostname()} joined the cluster, but is not fit. {fault}")
            _engine = Engine()
            _engine.tell(kit.tobytes())
        return _engine.ask(task)
    except EngineLostError:
        _engine = None
        raise
