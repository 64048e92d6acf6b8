"""`python -m citevet` is the command, for when pip's scripts are not on PATH."""

import subprocess
import sys

from ._program import program_path

sys.exit(subprocess.call([program_path(), *sys.argv[1:]]))
