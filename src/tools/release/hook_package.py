"""The build backend (PEP 517) that pyproject.toml names. It needs nothing to be installed."""

from pathlib import Path

from commands import VERSION
from wheels import write_wheel


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    metadata = f"Requires-Dist: citevet=={VERSION}\n"
    return write_wheel(Path(wheel_directory), "citevet_pre_commit", "any", metadata, {}).name
