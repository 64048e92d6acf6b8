"""Gathers each `const Check CHECK_…` that a C file below a folder defines into one table.

Usage: checks.py FOLDER TABLE.c DEPFILE
"""

import re
import sys
from pathlib import Path

from c_source import write_depfile

ROW = re.compile(r"^const Check (\w+) =", re.MULTILINE)


def table(names: list[str]) -> str:
    declarations = "".join(f"extern const Check {name};\n" for name in names)
    rows = "".join(f"    &{name},\n" for name in names)
    return (
        f'#include "check/check.h"\n\n{declarations}\n'
        f"const Check *const CHECKS[] = {{\n{rows}    NULL,\n}};\n"
    )


def main() -> None:
    folder, table_path, depfile = map(Path, sys.argv[1:])
    paths = list(folder.glob("**/*.c"))
    names = sorted(name for path in paths for name in ROW.findall(path.read_text(encoding="utf-8")))
    table_path.write_text(table(names), encoding="utf-8")
    write_depfile(depfile, table_path, {folder, *paths, *(path.parent for path in paths)})


if __name__ == "__main__":
    main()
