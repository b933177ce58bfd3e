"""A step's actions on their way to the engines."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from marchland._child import encode, request_of
from marchland._errors import InputError
from marchland._pipe import frame_of

_BYTE_IDS = 256


@functools.cache
def _message(call: str, autoreset: str, place: int, in_bytes: bool) -> bytes:
    return encode({"call": call, "autoreset": autoreset, "place": place, "inBytes": in_bytes})


def _are_below(ids: NDArray[Any], most: int) -> bool:
    # Read without its sign, a negative id is a large one, so one pass checks both ends.
    return bool(ids.view(ids.dtype.str.replace("i", "u")).max() < min(most, 128 * ids.itemsize))


class Actions:
    """Valid ids travel as bytes, and other numbers as floats. Aimed actions travel as JSON, and so does nonsense."""

    def __init__(self, given: object, rows: int, action_count: int) -> None:
        most = min(action_count, _BYTE_IDS)
        self.are_valid = True
        self._values: bytes | list[Any]
        if (
            rows == 1
            and isinstance(given, int | np.integer)
            and given is not True
            and given is not False
            and 0 <= given < most
        ):
            self._values = bytes((given,))
            return
        try:
            array = np.asarray(given)
        except ValueError as error:
            raise InputError(
                f"The actions must be one for each agent, not lists of several lengths: {error}"
            ) from error
        if array.size != rows:
            wanted = "1 action" if rows == 1 else f"{rows} actions, one for each agent that Python plays"
            raise InputError(f"A step takes {wanted}, not {array.size}.")
        self.are_valid = array.dtype.kind in "iu" and _are_below(array, most)
        if array.dtype.kind in "iuf":
            self._values = array.astype(np.uint8 if self.are_valid else np.float64).tobytes()
        else:
            self._values = np.asarray(given, dtype=object).ravel().tolist()

    def requests(self, call: str, autoreset: str, place: int, seeds: bytes, counts: Sequence[int]) -> list[bytes]:
        """A frame for each engine, given the number of its envs and each env's next seed."""
        values = self._values
        if len(counts) == 1 and isinstance(values, bytes):
            return [frame_of(_message(call, autoreset, place, self.are_valid), seeds, values)]
        requests, total, first = [], sum(counts), 0
        for count in counts:
            end = first + count
            own_seeds = seeds[len(seeds) * first // total : len(seeds) * end // total]
            own = values[len(values) * first // total : len(values) * end // total]
            if isinstance(own, bytes):
                requests.append(frame_of(_message(call, autoreset, place, self.are_valid), own_seeds, own))
            else:
                requests.append(request_of(call, own_seeds, b"", autoreset=autoreset, place=place, actions=own))
            first = end
        return requests
