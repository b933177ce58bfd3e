"""The `timeout` of a vector env's `step_wait`, `reset_wait` and `call_wait`."""

import contextlib
import multiprocessing
from collections.abc import Iterator

from marchland._child import check_timeout
from marchland._engine_batch import EngineBatch
from marchland._errors import EngineTimeoutError


class WaitTimeoutError(EngineTimeoutError, multiprocessing.TimeoutError):
    """Also what users of `AsyncVectorEnv` catch."""


@contextlib.contextmanager
def waiting_at_most(envs: EngineBatch, seconds: float | None) -> Iterator[None]:
    check_timeout(seconds)
    usual = {child: child.timeout for child in envs.workers.children if seconds is not None}
    try:
        for child in usual:
            child.timeout = seconds
        yield
    except EngineTimeoutError as error:
        raise WaitTimeoutError(str(error)) from None
    finally:
        for child, timeout in usual.items():
            child.timeout = timeout
