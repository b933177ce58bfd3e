"""The process in which the engine runs Python policies. It answers frames on descriptor 3 until that closes.

Python 3.6 can read this file, so that one which is too old can say so.
"""

import json
import os
import struct
import sys
import types

_DESCRIPTOR = 3
_HEADER_WORDS = 16


def _refuse(fault: str) -> None:
    reason = f"This policy needs Python 3.10 or later with NumPy, but {sys.executable} {fault} in MARCHLAND_PYTHON."
    message = json.dumps({"failure": "refusal", "reason": reason}).encode()
    os.write(_DESCRIPTOR, struct.pack(f"<{_HEADER_WORDS}I", 1, len(message), *[0] * (_HEADER_WORDS - 2)) + message)
    sys.exit()


def main() -> None:
    if sys.version_info < (3, 10):  # noqa: UP036
        _refuse(f"is version {sys.version.split()[0]}. Name a newer one")
    package = os.path.dirname(os.path.dirname(__file__))  # noqa: PTH120
    sys.path[:] = [os.path.dirname(package), *(path for path in sys.path if path != os.path.dirname(__file__))]  # noqa: PTH120
    try:
        import numpy  # noqa: F401
    except ImportError:
        _refuse(f'has no NumPy. Run "{sys.executable} -m pip install numpy", or name another')

    # The package's own __init__ imports Gymnasium, which is slow. It runs only if a policy imports the package.
    sys.modules["marchland"] = types.ModuleType("marchland")
    sys.modules["marchland"].__path__ = [package]
    from marchland._policies.host import serve

    del sys.modules["marchland"]
    serve(_DESCRIPTOR, None if "--alone" in sys.argv else _DESCRIPTOR + 1)


if __name__ == "__main__":
    main()
