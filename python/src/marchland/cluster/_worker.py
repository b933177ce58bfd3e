"""What runs in a Ray worker. A worker serves one command, and keeps its engine from task to task."""

import socket

import numpy as np
from numpy.typing import NDArray

from marchland._errors import EngineError
from marchland._node import engine_build
from marchland.cluster._process import Engine, EngineLostError

_engine: Engine | None = None


class UnfitError(Exception):
    """A machine that joined during the work cannot do it."""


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
