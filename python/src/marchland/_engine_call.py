"""One long call to an engine of its own, which plays episodes on the command line's workers."""

import contextlib
import numbers
import os
import signal
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from marchland._callables import Callables
from marchland._child import DEFAULT_TIMEOUT, Child, check_timeout
from marchland._engine_batch import warn_of
from marchland._policies.host import Host

# Nobody waits this long, and the engine takes only finite numbers.
_NO_LIMIT = 1e9


class _Default(float):
    """Tells the default from the same number given on purpose."""


USUAL_TIMEOUT: float = _Default(DEFAULT_TIMEOUT)


def output_path(path: str | os.PathLike[str] | None, overwrite: bool) -> str | None:
    if path is not None and Path(path).is_file() and not overwrite:
        raise FileExistsError(f"{path}: The file exists. Choose another name, or give overwrite=True.")
    return None if path is None else os.fspath(path)


@contextlib.contextmanager
def _stopping_gently(child: Child) -> Iterator[None]:
    """A first Ctrl-C lets the engine save what it has, and is raised after that. A second is raised at once."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return

    was_stopped = False

    def stop(*_: object) -> None:
        nonlocal was_stopped
        was_stopped = True
        signal.signal(signal.SIGINT, signal.default_int_handler)
        if child.is_gone:
            raise KeyboardInterrupt
        os.kill(child.pid, signal.SIGUSR2)

    signal.signal(signal.SIGINT, stop)
    try:
        yield
    finally:
        # A debugger may have put its own handler there, and may put this one back later.
        if signal.getsignal(signal.SIGINT) is stop:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        if was_stopped:
            raise KeyboardInterrupt


def call_engine(
    name: str, request: dict[str, Any], callables: Callables, timeout: float | None, *, is_here: bool = True
) -> tuple[Any, BaseException | None]:
    """Gives the answer, and the first exception of a callable that ran here. Unless `is_here`, workers get copies."""
    check_timeout(timeout)
    # A callable here may wait in a debugger, so it is timed only on request. Signals need the main thread.
    is_timed = isinstance(timeout, numbers.Real) and timeout is not USUAL_TIMEOUT
    is_main = threading.current_thread() is threading.main_thread()
    seconds = _NO_LIMIT if timeout is None else min(float(timeout), _NO_LIMIT)
    host = Host(callables, seconds if is_timed and is_main else None)
    with contextlib.ExitStack() as stack:
        place = (True if is_here else stack.enter_context(callables.pickled())) if callables else None
        child = stack.enter_context(contextlib.closing(Child(None, host=host)))
        with _stopping_gently(child):
            is_usual = timeout is USUAL_TIMEOUT
            answer, _ = child.call(name, **request, timeout=seconds, isUsualTimeout=is_usual, callables=place)
    warn_of(answer["warnings"])
    return answer, host.error
