"""What was written for, or stored by, an earlier release must keep working.

Everything in fixtures/promises/ is as commit 58bf3d2 reads or wrote it. Never update those files to
make a test pass: a later release may add names, members and findings, but must keep these.
"""

import json
import re
import shutil

import pytest
import yaml
from harness import FIXTURES, ROOT, objects, run

PROMISES = FIXTURES / "promises"
RELEASED = json.loads((PROMISES / "interface.json").read_text(encoding="utf-8"))
ACCEPTED = json.loads((PROMISES / "accepted.json").read_text(encoding="utf-8"))["findings"]
FAULTS = ["--no-config", "--pedantic", "faults"]


def members(value, path=""):
    """Each member at any depth, with the type of its value, as in "fix.edits.text: str"."""
    if isinstance(value, dict):
        return {m for name, inner in value.items() for m in members(inner, f"{path}.{name}")}
    if isinstance(value, list):
        return {member for item in value for member in members(item, path)}
    return {f"{path[1:]}: {type(value).__name__}"}


def members_written(*options):
    text = run(*options, *FAULTS, cwd=PROMISES).stdout
    whole = options[-1] in ("sarif", "gitlab")
    return members(json.loads(text) if whole else [json.loads(line) for line in text.splitlines()])


def project_findings(*options):
    found = objects("--format", "jsonl", *options, cwd=PROMISES / "project")
    return [f"{f['path']}:{f['line']}: {f['severity']} {f['rule']}" for f in found]


def first_words(*options):
    return {line.split()[0] for line in run("--no-config", *options).stdout.splitlines() if line}


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_a_command_keeps_its_status(command, tmp_path):
    folder = shutil.copytree(PROMISES, tmp_path / "promises")
    result = run(*command.split(), cwd=folder, text="@misc{a, title = {Moss}, pages = {9--3}}")
    assert result.returncode == RELEASED["commands"][command], result.stderr


def test_the_help_has_every_option():
    assert set(RELEASED["options"]) <= set(re.findall(r"-[\w-]+", run("--help").stdout))


def test_rules_and_formats_keep_their_names():
    assert set(RELEASED["rules"]) <= first_words("--list-rules")
    assert set(RELEASED["formats"]) <= first_words("--list-formats")


@pytest.mark.parametrize("options", RELEASED["members"])
def test_an_output_keeps_its_members(options):
    assert set(RELEASED["members"][options]) <= members_written(*options.split())


def test_hooks_and_the_action_keep_their_names():
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text(encoding="utf-8"))
    assert set(RELEASED["hooks"]) <= {hook["id"] for hook in hooks}
    action = yaml.safe_load((ROOT / "action.yml").read_text(encoding="utf-8"))
    assert set(RELEASED["action inputs"]) <= set(action["inputs"])


def test_a_configuration_a_pack_and_comments_keep_their_meaning():
    found = project_findings()
    assert [line for line in found if line.split()[-1] in RELEASED["project rules"]] == RELEASED[
        "project findings"
    ]


def test_every_stored_ignore_is_still_used():
    assert not [line for line in project_findings("--pedantic") if "ignore-unused" in line]


def test_findings_keep_their_fingerprints(tmp_path):
    folder = shutil.copytree(PROMISES, tmp_path / "promises")
    assert run("--write-baseline", "now.json", *FAULTS, cwd=folder).returncode == 0
    now = json.loads((folder / "now.json").read_text(encoding="utf-8"))["findings"]
    assert [entry for entry in ACCEPTED if entry not in now] == []


def test_a_baseline_still_accepts_its_findings():
    left = objects("--baseline", "accepted.json", "--format", "jsonl", *FAULTS, cwd=PROMISES)
    accepted = {(entry["path"], entry["rule"], entry.get("field")) for entry in ACCEPTED}
    assert [f for f in left if (f["path"], f["rule"], f["field"]) in accepted] == []
