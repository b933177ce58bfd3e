"""The driver's side of Ray: connects, checks the machines and submits tasks."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import numpy as np
import ray
from ray.exceptions import GetTimeoutError, RayError, RayTaskError, WorkerCrashedError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from marchland._node import engine_build
from marchland.cluster._address import RefusedError
from marchland.cluster._process import EngineLostError
from marchland.cluster._worker import perform

_TRIES = 6
_INSPECTION_SECONDS = 120


def connect(address: str) -> None:
    try:
        ray.init(address, logging_level=logging.ERROR)
    except (ConnectionError, RayError, RuntimeError, ValueError) as error:
        raise RefusedError(f"Ray cannot join the cluster at {address}: {error}") from error


def _inspector() -> Callable[[str], str | None]:
    """Ray sends an inner function as code, so it also runs on a machine without this package."""

    def inspect(build: str) -> str | None:
        try:
            from marchland.cluster._worker import find_fault
        except ImportError as error:
            return f"It cannot import marchland ({error}). Install the same wheel on every machine."
        return find_fault(build)

    return inspect


def _fault_in(answer: Any) -> str | None:
    try:
        fault: str | None = ray.get(answer, timeout=_INSPECTION_SECONDS)
    except GetTimeoutError:
        return f"It started no worker in {_INSPECTION_SECONDS} s. See Ray's logs there."
    except RayTaskError as error:
        return f"{error.cause!r}. Install the same wheel on every machine."
    except RayError:
        # It has left the cluster, or lost that worker. Every engine is checked again as it starts.
        return None
    return fault


def inspect_machines() -> int:
    """Refuses a cluster in which any machine with cores is unfit, and otherwise counts the cores."""
    machines = [node for node in ray.nodes() if node["Alive"] and node["Resources"].get("CPU", 0) >= 1]
    inspect = ray.remote(num_cpus=0)(_inspector())
    places = [NodeAffinitySchedulingStrategy(machine["NodeID"], soft=False) for machine in machines]
    answers = [inspect.options(scheduling_strategy=place).remote(engine_build()) for place in places]
    for machine, answer in zip(machines, answers, strict=True):
        if fault := _fault_in(answer):
            raise RefusedError(
                f"The machine {machine['NodeManagerHostname']} ({machine['NodeName']}) is not fit. {fault}"
            )
    return sum(int(machine["Resources"]["CPU"]) for machine in machines)


def submitter(kit: bytes) -> Callable[[bytes], Future[bytes]]:
    """Ray does a task again if its worker, engine or machine is lost. The same task always gives the same answer."""
    stored = ray.put(np.frombuffer(kit, np.uint8))
    remote = ray.remote(num_cpus=1, max_retries=_TRIES - 1, retry_exceptions=[EngineLostError])(perform)
    return lambda task: remote.remote(engine_build(), stored, task).future()


def explain(error: BaseException) -> str:
    cause = error.cause if isinstance(error, RayTaskError) else error
    if isinstance(cause, EngineLostError | WorkerCrashedError):
        return f"A task lost its worker {_TRIES} times. {cause}"
    return f"A task failed. {cause}"
