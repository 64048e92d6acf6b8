"""Lists the files below a folder that match some patterns, for meson, which cannot.

Usage: sources.py FOLDER PATTERN...
"""

import sys
from pathlib import Path


def main() -> None:
    folder = Path(sys.argv[1])
    found = {path for pattern in sys.argv[2:] for path in folder.glob(pattern)}
    print(*sorted(path.relative_to(folder).as_posix() for path in found), sep="\n")


if __name__ == "__main__":
    main()
