"""Each fixtures/**/NAME.expected holds a command and the output that it must give.

With UPDATE_FIXTURES=1 the output is written anew; read the difference before you commit it.
"""

import os
import shlex

import pytest
from harness import FIXTURES, run


@pytest.mark.parametrize(
    "path", sorted(FIXTURES.rglob("*.expected")), ids=lambda path: str(path.relative_to(FIXTURES))
)
def test_fixture(path):
    command, _, expected = path.read_text(encoding="utf-8").partition("\n")
    assert command.startswith("$ citevet ")
    result = run(*shlex.split(command)[2:], cwd=path.parent)
    actual = result.stdout + (result.stderr if result.returncode == 2 else "")
    actual += f"[status {result.returncode}]\n"
    if os.environ.get("UPDATE_FIXTURES"):
        path.write_text(f"{command}\n{actual}", encoding="utf-8")
    else:
        assert actual == expected
