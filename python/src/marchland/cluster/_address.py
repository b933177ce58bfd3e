"""Quick checks before Ray is asked, which tries a wrong address for many minutes."""

import importlib.util
import re
import socket

_KNOCK_SECONDS = 5
_HOST_AND_PORT = re.compile(r"(?:\[([\da-fA-F:.]+)\]|([\w.-]+)):(\d{1,5})")


class RefusedError(Exception):
    """The cluster cannot be used as it is. The message says what to do."""


def check_address(address: str) -> None:
    if importlib.util.find_spec("ray") is None:
        raise RefusedError("Ray is not installed. Install marchland with its extra, as `marchland[ray]`.")
    if address != "auto":
        _knock(address)


def _knock(address: str) -> None:
    match = _HOST_AND_PORT.fullmatch(address)
    if match is None or not 0 < int(match[3]) < 1 << 16:
        raise RefusedError(
            f"{address!r} is not an address. Give the HOST:PORT that `ray start --head` printed, or `auto`."
        )
    try:
        socket.create_connection((match[1] or match[2], int(match[3])), _KNOCK_SECONDS).close()
    except (OSError, UnicodeError) as error:
        raise RefusedError(
            f"Nothing answers at {address} ({error}). Start the cluster with `ray start --head`, or check the address."
        ) from None
