"""Output that cannot be written is status 2, with the true cause, once."""

import os
import signal
import subprocess

import pytest
from harness import CITEVET, ENVIRONMENT, entry

pytestmark = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")

FORMATS = ["text", "pretty", "jsonl", "sarif", "github", "gitlab", "html", "statistics"]
FORMATS += ["csv", "summary"]


def complaints(folder, count, *arguments):
    """What a run says about writing, when its standard output is full."""
    faulty = (entry(key=f"k{n}", title=f"Peat & fen {n}", pages="45--41") for n in range(count))
    (folder / "refs.bib").write_text("".join(faulty))
    with open("/dev/full", "wb") as full:
        result = subprocess.run(
            [CITEVET, "--no-config", *arguments],
            stdout=full, stderr=subprocess.PIPE, cwd=folder, env=ENVIRONMENT, text=True,
        )
    assert result.returncode == 2
    lines = result.stderr.splitlines()
    return [line.split(": ")[-1] for line in lines if "/dev/full" in line or "output: " in line]


@pytest.mark.parametrize("count", [1, 300])
@pytest.mark.parametrize("name", FORMATS)
def test_each_format_names_the_cause(tmp_path, name, count):
    for options in (["-o", "out", "--report", f"{name}=/dev/full"], ["--format", name]):
        assert complaints(tmp_path, count, *options, "refs.bib") == ["No space left on device"]


@pytest.mark.parametrize("count", [1, 300])
@pytest.mark.parametrize("option", ["--format=text", "--dump", "--diff", "--list-rules"])
def test_a_later_failure_does_not_take_its_place(tmp_path, option, count):
    said = complaints(tmp_path, count, option, "refs.bib", "absent.bib", "absent.ris")
    assert said == ["No space left on device"]


@pytest.mark.parametrize("option", ["--format=text", "--dump", "--diff", "--list-rules"])
def test_a_closed_pipe_is_quiet_even_without_its_signal(tmp_path, option):
    """Which is how Windows has it."""
    (tmp_path / "refs.bib").write_text(entry(pages="45--41", doi="doi:10.5555/moss"))
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(
        [CITEVET, "--no-config", option, "refs.bib"], stdout=writer, stderr=subprocess.PIPE,
        cwd=tmp_path, env=ENVIRONMENT, text=True,
        preexec_fn=lambda: signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGPIPE]),
    )
    os.close(writer)
    assert result.returncode == 2 and "citevet:" not in result.stderr
