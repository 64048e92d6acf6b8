"""Options, paths and exit statuses."""

import json
import os
import re
import shlex
import signal
import subprocess

import pytest
from harness import CITEVET, ENVIRONMENT, ROOT, entry, objects, rules, run, work

ERROR = entry(key="bad", pages="45--41")
WARNING = entry(key="odd", title="Peat", doi="doi:10.5555/moss.4")
NOTE = entry(key="plain", title="Ferns", pages="11-19")


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def paths_reported(*arguments, cwd):
    return [finding["path"] for finding in objects("-f", "jsonl", *arguments, cwd=cwd)]


@pytest.mark.parametrize(
    "text, options, status",
    [
        (entry(), [], 0),
        (ERROR, [], 1),
        (WARNING, [], 0),
        (WARNING, ["--fail-on", "warning"], 1),
        (NOTE, ["--fail-on=note"], 0),
        (NOTE, ["--fail-on=note", "--pedantic"], 1),
        (ERROR, ["--fail-on", "never"], 0),
        (ERROR, ["--ignore", "pages"], 0),
        (ERROR, ["--dump"], 0),
    ],
)
def test_status(text, options, status):
    assert run("--no-config", *options, "-", text=text).returncode == status


def test_select_runs_only_those_named_notes_included():
    text = ERROR + WARNING + NOTE
    assert rules(text, "--select", "pages") == ["pages-reversed", "pages-style"]
    assert rules(text, "--select=pages,doi", "--ignore", "pages-style") == [
        "pages-reversed",
        "doi-not-bare",
    ]


@pytest.mark.parametrize(
    "arguments, complaint",
    [
        ("--pedantik", 'did you mean "--pedantic"?'),
        ("--ped", "unknown option"),
        ("-x", 'unknown option "-x"'),
        ("--select isbn-checksun", 'did you mean "isbn-checksum"?'),
        ("--select ''", "--select needs a value"),
        ("--format", "--format needs a value"),
        ("--fix=yes", "--fix takes no value"),
        ("-f serif", 'did you mean "sarif"?'),
        ("--from bibtx", 'did you mean "bibtex"?'),
        ("--dialect mab2", "unknown dialect"),
        ("--encoding klingon", "unknown encoding"),
        ("--encoding latin1//IGNORE", "unknown encoding"),
        ("--fail-on always", "never, note, warning or error"),
        ("-j0", "from 1 up"),
        ("--report sarif", "FORMAT=FILE"),
        ("--dump --fix", "cannot be given"),
        ("--explain nothing-like-it", "unknown rule"),
    ],
)
def test_misuse_is_explained(arguments, complaint):
    result = run("--no-config", "-", *shlex.split(arguments), text=entry())
    assert (result.returncode, result.stdout) == (2, "")
    assert complaint in result.stderr


def test_every_option_is_documented_and_completed():
    options = set(re.findall(r"--([a-z-]+)", run("--help").stdout))
    assert len(options) > 30
    for name in ["docs/usage.md", "docs/citevet.1", "src/cli/completions/_citevet"]:
        text = (ROOT / name).read_text().replace("\\-", "-")
        assert options <= set(re.findall(r"--([a-z-]+)", text)), name
    fish = (ROOT / "src/cli/completions/citevet.fish").read_text()
    assert options == set(re.findall(r"-l ([a-z-]+)", fish))


def test_rules_are_listed_and_explained():
    names = [line.split()[0] for line in run("--no-config", "--list-rules").stdout.splitlines()]
    pages = (ROOT / "rules").glob("*/*.md")
    assert names == sorted(f"{path.parent.name}-{path.stem}" for path in pages)
    page = (ROOT / "rules/isbn/checksum.md").read_text(encoding="utf-8")
    assert run("--explain", "isbn-checksum").stdout == page
    assert page in run("--explain", "isbn").stdout


def test_a_folder_is_walked_in_order_by_content(tmp_path):
    bad_work = json.dumps(work(page="45-41"))
    write(tmp_path, {"b/refs.txt": ERROR, "a.bib": ERROR, "c/export": bad_work, "-": ERROR})
    write(tmp_path, {".hidden/x.bib": ERROR, "package.json": '{"name": "x"}', "notes.md": "# Hi"})
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "dangling").symlink_to("nowhere")
    assert paths_reported(cwd=tmp_path) == ["-", "a.bib", "b/refs.txt", "c/export"]
    assert paths_reported("c/", "a.bib", "./a.bib", cwd=tmp_path) == ["c/export", "a.bib"]
    assert paths_reported("--from", "crossref-json", cwd=tmp_path) == ["c/export"]


@pytest.mark.parametrize(
    "name, text, reason",
    [
        ("gone.bib", None, "No such file"),
        ("notes.txt", "Dear diary\n", "no known format"),
        ("export.json", "", "empty"),
        ("export.json", '{"message-type": "work-list", "message": {"items": []}}', "no records"),
        ("export.json", '{"status": "failed", "message-type": "validation-failure"}', "error"),
        ("export.json", '{"errors": [{"status": "404", "title": "Not found"}]}', "error"),
    ],
)
def test_a_file_that_cannot_be_checked_fails_the_run_but_not_the_others(
    tmp_path, name, text, reason
):
    write(tmp_path, {"refs.bib": ERROR} | ({} if text is None else {name: text}))
    result = run(name, "refs.bib", "--fail-on", "never", cwd=tmp_path)
    assert result.returncode == 2
    assert re.search(f"citevet: {name}: .*{reason}", result.stderr)
    assert "pages-reversed" in result.stdout


@pytest.mark.parametrize("text", ["", "% nothing yet\n", '@string{bl = "Bog Letters"}\n'])
def test_a_bibliography_may_be_empty(tmp_path, text):
    write(tmp_path, {"refs.bib": text})
    assert run("refs.bib", cwd=tmp_path).returncode == 0


def test_a_folder_without_citation_files_fails(tmp_path):
    write(tmp_path, {"a/refs.bib": entry(), "b/notes.md": "# Hi"})
    result = run("a", "b", cwd=tmp_path)
    assert result.returncode == 2
    assert "b: there is no citation file" in result.stderr
    assert run(".", "a", cwd=tmp_path).returncode == 0


@pytest.mark.parametrize("target", ["..", "loop"])
def test_a_link_loop_is_reported(tmp_path, target):
    write(tmp_path, {"a/refs.bib": ERROR})
    (tmp_path / "a/loop").symlink_to(target)
    result = run(cwd=tmp_path)
    assert (result.returncode, result.stdout.count("pages-reversed")) == (2, 1)
    assert "citevet: a/loop: " in result.stderr


def test_files_are_separate_unless_together(tmp_path):
    write(tmp_path, {"a.bib": entry(), "b.bib": entry(title="Peat")})
    assert paths_reported("a.bib", "b.bib", cwd=tmp_path) == []
    (finding,) = objects("-f", "jsonl", "--together", "b.bib", "a.bib", cwd=tmp_path)
    assert (finding["rule"], finding["path"]) == ("duplicate-key", "a.bib")
    assert finding["related"][0]["path"] == "b.bib"


def test_one_run_writes_several_reports(tmp_path):
    write(tmp_path, {"refs.bib": ERROR})
    result = run("-o", "log", "--report", "sarif=a.sarif", "--report=jsonl=b.jsonl", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == "1 error in 1 record of 1 file\n"
    assert (tmp_path / "log").read_text().endswith("[pages-reversed]\n")
    assert len(json.loads((tmp_path / "a.sarif").read_text())["runs"][0]["results"]) == 1
    assert json.loads((tmp_path / "b.jsonl").read_text())["rule"] == "pages-reversed"
    assert run("-q", cwd=tmp_path).stderr == ""


@pytest.mark.parametrize("option", ["--output=", "--report=html=", "--write-baseline="])
def test_no_report_is_written_over_citation_data(tmp_path, option):
    write(tmp_path, {"refs.bib": ERROR, "other.bib": ERROR})
    assert run(option + "refs.bib", "other.bib", cwd=tmp_path).returncode == 2
    assert (tmp_path / "refs.bib").read_text() == ERROR


def test_a_full_disk_is_a_failure():
    result = run("--no-config", "-o", "/dev/full", "-", text=WARNING)
    assert result.returncode == 2
    assert "No space left" in result.stderr


def test_a_closed_pipe_ends_the_run_quietly(tmp_path):
    write(tmp_path, {"refs.bib": ERROR})
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(
        [CITEVET], stdout=writer, stderr=subprocess.PIPE, cwd=tmp_path, env=ENVIRONMENT
    )
    os.close(writer)
    assert (result.returncode, result.stderr) == (-signal.SIGPIPE, b"")


def test_control_characters_in_names_stay_off_the_terminal():
    result = run("--no-config", "gone\x1b[2J.bib")
    assert "gone<U+001B>[2J.bib" in result.stderr


def test_many_undefined_macros_point_to_collections():
    text = "".join(f"@misc{{k{n}, note = macro{n}}}\n" for n in range(10))
    assert "--together" in run("--no-config", "-", text=text).stderr
    assert "--together" not in run("--no-config", "--together", "-", text=text).stderr
