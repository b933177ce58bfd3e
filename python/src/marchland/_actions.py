"""A step's actions on their way to the engines."""

import functools
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from marchland._child import encode, request_of
from marchland._errors import InputError
from marchland._pipe import frame_of

# A larger byte may be a negative id.
_BYTE_IDS = 128


@functools.cache
def _message(call: str, autoreset: str, place: int, in_bytes: bool) -> bytes:
    return encode({"call": call, "autoreset": autoreset, "place": place, "inBytes": in_bytes})


@functools.cache
def _ids_below(most: int) -> bytes:
    return bytes(range(most))


def _valid_bytes(ids: NDArray[Any], most: int) -> bytes | None:
    """The ids as bytes, if all are valid. NumPy's loops are slower in a cache that a step has just emptied."""
    if ids.dtype.kind not in "iu" or not ids.dtype.isnative or sys.byteorder != "little":
        return None
    whole = ids.tobytes()
    low, widened = whole[:: ids.itemsize], bytearray(len(whole))
    widened[:: ids.itemsize] = low
    return low if widened == whole and not low.translate(None, _ids_below(most)) else None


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
        valid = _valid_bytes(array, most)
        self.are_valid = valid is not None
        if valid is not None or array.dtype.kind in "iuf":
            self._values = valid or array.astype(np.float64).tobytes()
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
