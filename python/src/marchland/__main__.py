"""`python -m marchland ...` is the command line `marchland ...`."""

import os
import sys

from marchland._errors import EngineError
from marchland._node import node_command
from marchland.cluster._launch import command_environment

if __name__ == "__main__":
    try:
        command = node_command(*sys.argv[1:])
    except EngineError as error:
        sys.exit(f"error: {error}")
    os.execve(command[0], command, command_environment())
