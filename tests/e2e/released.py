"""What ./dev release has made, for the tests that try it as a new user would."""

import os
from pathlib import Path

import pytest
from harness import ROOT, VERSION

RELEASE = Path(os.environ.get("CITEVET_RELEASE", ROOT / "build" / "release"))


def released(pattern):
    """The one file with such a name. A test is skipped if its target was not made."""
    found = list(RELEASE.glob(pattern.replace("VERSION", VERSION)))
    if not found:
        pytest.skip(f"the release has no {pattern}")
    (path,) = found
    return path
