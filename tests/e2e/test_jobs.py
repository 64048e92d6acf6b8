"""Long runs: the number of threads changes nothing in the output, and progress is shown."""

import os
import pty
import re
import select
import subprocess

import pytest
from harness import CITEVET, ENVIRONMENT, run
from samples import SAMPLES, json_lines


def outputs(*arguments, cwd):
    results = [run("-j", jobs, "-f", "jsonl", *arguments, cwd=cwd) for jobs in (1, 2, 7)]
    return {(result.returncode, result.stdout, result.stderr) for result in results}


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.__name__)
def test_one_large_file(sample, tmp_path):
    (tmp_path / "a").write_text(sample(4000), encoding="utf-8")
    (tmp_path / "b").write_text(sample(50), encoding="utf-8")
    ((status, found, _),) = outputs("--together", "a", "b", cwd=tmp_path)
    assert status == 1
    assert found.count("\n") == 400 + 5 + 50


@pytest.mark.parametrize("options", [[], ["--together"], ["--dump"]])
def test_many_files(options, tmp_path):
    for number in range(90):
        sample = SAMPLES[number % len(SAMPLES)]
        text = sample(900 if number % 20 == 0 else 4)
        (tmp_path / f"{number:02}").write_text(text, encoding="utf-8")
    ((status, found, complaints),) = outputs(*options, ".", "gone", cwd=tmp_path)
    assert status == 2 and "gone" in complaints
    assert found.count("\n") >= 90


def test_a_long_run_shows_progress_on_a_terminal():
    ours, theirs = pty.openpty()
    block = json_lines(1000).encode()
    command = [CITEVET, "--no-config", "--select", "isbn", "-"]
    shown = b""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=theirs, env=ENVIRONMENT) as child:
        os.close(theirs)
        for _ in range(600):
            child.stdin.write(block)
            if select.select([ours], [], [], 0.1)[0]:
                shown = os.read(ours, 200)
                break
    os.close(ours)
    assert re.match(rb"\rchecking: \d+ records, \d+ MB", shown)
