import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

pytestmark = [pytest.mark.heavy, pytest.mark.xdist_group("ray")]

PRINT_SOCKETS = """
from pathlib import Path
from local_ray import local_ray, ray

with local_ray(cores=1):
    print(*Path(ray._private.worker.global_worker.node.get_sockets_dir_path()).iterdir(), sep="\\n")
"""


# The longest temporary folder that is used, and one as long as macOS's.
@pytest.mark.parametrize(("length", "is_used"), [(18, True), (48, False)])
def test_sockets_fit_in_103_bytes(length: int, is_used: bool) -> None:
    with tempfile.TemporaryDirectory(dir="/tmp", prefix="t" * (length - len("/tmp/12345678"))) as folder:
        env = {**os.environ, "TMPDIR": folder}
        printed = subprocess.check_output([sys.executable, "-c", PRINT_SOCKETS], cwd=Path(__file__).parent, env=env)
    sockets = printed.splitlines()
    assert sockets and all(len(path) <= 103 for path in sockets)
    assert all(path.startswith(os.fsencode(folder)) == is_used for path in sockets)
