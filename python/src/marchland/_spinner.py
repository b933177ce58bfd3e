"""Waking a sleeping process can take longer than a single env's whole step, so each end first waits awake."""

from collections.abc import Callable
from time import perf_counter

_MOST_SECONDS = 0.00015
_MOST_SKIPPED = 4096


class Spinner:
    """Waits for a moment without sleeping. It fails if the other end is slow or has no core, and then tries rarely."""

    def __init__(self) -> None:
        # The waits that are still to be skipped, and how many the next failure costs.
        self._skipped = 0
        self._penalty = 1

    def wait(self, poll: Callable[[int], object]) -> bool:
        """`poll` takes a timeout, which is 0."""
        if self._skipped > 0:
            self._skipped -= 1
            return False
        end = perf_counter() + _MOST_SECONDS
        while not poll(0):
            if perf_counter() > end:
                self._skipped, self._penalty = self._penalty, min(_MOST_SKIPPED, 4 * self._penalty)
                return False
        self._penalty = self._penalty >> 1 or 1
        return True
