"""The formats for terminals and for programs, --report and --statistics."""

import fcntl
import json
import os
import pty
import re
import struct
import subprocess
import termios
import unicodedata
from collections import Counter
from urllib.parse import unquote

import jsonschema
import pytest
import samples
from harness import CITEVET, ENVIRONMENT, FIXTURES, ROOT, entry, findings, objects, run, work

FAULTY = FIXTURES / "output/faulty.bib"
FORMATS = ["text", "pretty", "jsonl", "sarif", "github", "gitlab", "html", "csv", "summary"]
COLOUR = re.compile(r"\x1b\[[\d;]*m")


def output(form, text, *options):
    return run("--no-config", "--format", form, *options, "-", text=text).stdout


def on_terminal(*arguments, columns=80, **env):
    reader, writer = pty.openpty()
    fcntl.ioctl(writer, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
    env = ENVIRONMENT | {"TERM": "xterm"} | env
    with subprocess.Popen([CITEVET, "-q", *arguments], stdout=writer, env=env):
        os.close(writer)
        screen = b""
        try:
            while chunk := os.read(reader, 1 << 16):
                screen += chunk
        except OSError:  # how Linux says that the other end has closed
            pass
    os.close(reader)
    return screen.decode().replace("\r\n", "\n")


def width(text):
    return sum(
        0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )


def above_the_carets(paragraph):
    lines = paragraph.split("\n")
    row = next(i for i, line in enumerate(lines) if re.fullmatch(r" +\| +\^+.*", line))
    source, carets = lines[row - 1], lines[row]
    return "".join(c for i, c in enumerate(source) if carets[width(source[:i]):][:1] == "^")


def test_a_terminal_gets_pretty_and_colour_unless_it_refuses():
    plain = on_terminal(FAULTY, NO_COLOR="1")
    assert "-->" in plain and not COLOUR.search(plain)
    coloured = on_terminal(FAULTY)
    assert coloured != plain == COLOUR.sub("", coloured) == on_terminal(FAULTY, TERM="dumb")
    assert "-->" not in run(FAULTY).stdout


@pytest.mark.parametrize("form", FORMATS)
def test_only_what_people_read_is_coloured(form):
    coloured = run("--color", "always", "--format", form, FAULTY).stdout
    assert bool(COLOUR.search(coloured)) == (form in ("text", "pretty"))
    assert COLOUR.sub("", coloured) == run("--format", form, FAULTY).stdout


@pytest.mark.parametrize("before", ["", "\t\t", "東京の苔", "Zu\u0308rich", "🌿\x1b", "peat " * 900])
def test_carets_stand_under_the_fault(before):
    text = entry(note=before, pages="45--41").replace("\n", " ")
    assert above_the_carets(output("pretty", text, "--select", "pages")) == "45--41"


@pytest.mark.parametrize("columns", [50, 80, 200])
def test_a_long_line_is_shown_through_a_window(tmp_path, columns):
    (tmp_path / "dump.json").write_text(samples.json_one_line(300), encoding="utf-8")
    screen = on_terminal("-v", tmp_path / "dump.json", columns=columns, NO_COLOR="1")
    assert [above_the_carets(part) for part in screen.strip().split("\n\n")] == ["45-41"] * 30
    windows = re.findall(r"^ 1 \| ….*…$", screen, re.MULTILINE)
    assert len(windows) == 30 and all(columns - 5 <= width(line) <= columns for line in windows)


def test_a_fault_of_several_lines_says_where_it_ends():
    text = entry(title="Moss on old stone walls\n  Moss on old stone walls")
    assert re.search(r"\^+ to line 4\n", output("pretty", text))


@pytest.mark.parametrize("form", FORMATS)
def test_no_control_character_gets_through(tmp_path, form):
    noise = "\x1b[2J\x07\x7f\x9b\u202e\u2028"
    text = entry(key="k\x1b[2J", title=f"Moss & {noise}", pages="45--41") * 2
    (tmp_path / f"a{noise}\n::b.bib").write_bytes(text.encode().replace(b"Moss", b"M\xf6\x00ss"))
    result = run("--format", form, cwd=tmp_path)
    assert result.returncode == 1
    output = result.stdout.replace("\r\n", "\n") if form == "csv" else result.stdout
    assert not re.search("[\0-\b\v-\x1f\x7f-\x9f\u202e\u2028]", output + result.stderr)
    assert "\n::b" not in result.stdout


def test_jsonl_follows_its_schema():
    schema = json.loads((ROOT / "schemas/finding.schema.json").read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    found = objects("--format", "jsonl", "--pedantic", FAULTY)
    found += [item for sample in samples.SAMPLES for item in findings(sample(5))]
    for item in found:
        validator.validate(item)
    for key in ["fix", "related", "record", "field"]:
        assert {bool(item[key]) for item in found} == {True, False}
    assert not validator.is_valid(found[0] | {"colour": "red"})


def test_the_edits_in_jsonl_are_those_that_fix_makes():
    data = ("\ufeff" + FAULTY.read_text(encoding="utf-8")).replace("\n", "\r\n").encode()
    fixes = [item["fix"] for item in findings(data) if item["fix"] and item["fix"]["safe"]]
    fixed = data
    for edit in reversed([edit for fix in fixes for edit in fix["edits"]]):
        start = edit["offset"]
        fixed = fixed[:start] + edit["text"].encode() + fixed[start + edit["length"]:]
    assert data != fixed == run("--no-config", "--fix", "-", text=data).stdout.encode()


def annotations(log):
    """Reads workflow commands as GitHub's runner does."""
    for line in log.splitlines():
        level, properties, message = re.fullmatch(r"::(\w+) (.*?)::(.*)", line).groups()
        pairs = (pair.split("=", 1) for pair in properties.split(","))
        yield {"level": level, "message": unquote(message)} | {k: unquote(v) for k, v in pairs}


def test_annotations_keep_names_and_messages_whole(tmp_path):
    name = "100%25, a::b=c.bib"
    (tmp_path / name).write_text(entry(key="a%0A::error::b", pages="45--41"))
    (finding,) = objects("--format", "jsonl", "--select", "pages", cwd=tmp_path)
    (shown,) = annotations(run("--format", "github", "--select", "pages", cwd=tmp_path).stdout)
    assert (shown["file"], shown["level"], shown["title"]) == (name, "error", "pages-reversed")
    assert "a%0A::error::b" in finding["message"] and finding["message"] in shown["message"]


def test_an_annotation_of_several_lines_has_no_columns():
    text = entry(title="Moss on old stone walls\n  Moss on old stone walls")
    (shown,) = annotations(output("github", text))
    assert (shown["line"], shown["endLine"], "col" in shown) == ("3", "4", False)


def test_a_file_that_cannot_be_checked_is_annotated(tmp_path):
    (shown,) = annotations(run("--format", "github", "gone.bib", cwd=tmp_path).stdout)
    assert (shown["level"], shown["file"]) == ("error", "gone.bib")


def test_code_hosts_get_paths_from_the_top_of_the_repository(tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / "paper").mkdir()
    (tmp_path / "paper/refs.bib").write_text(entry(pages="45--41"))
    (tmp_path / "paper/link.bib").symlink_to("refs.bib")
    for path in ["./refs.bib", "link.bib", tmp_path / "paper"]:
        github, gitlab = (
            run("--format", form, path, cwd=tmp_path / "paper").stdout
            for form in ("github", "gitlab")
        )
        assert {shown["file"] for shown in annotations(github)} == {"paper/refs.bib"}
        assert {item["location"]["path"] for item in json.loads(gitlab)} == {"paper/refs.bib"}


def test_a_code_quality_report(tmp_path):
    (tmp_path / "refs.bib").write_text(entry(pages="45--41"))
    (finding,) = objects("--format", "jsonl", cwd=tmp_path)
    assert json.loads(run("--format", "gitlab", cwd=tmp_path).stdout) == [
        {
            "description": finding["message"],
            "check_name": "pages-reversed",
            "fingerprint": "267672fade4ca172:1",  # stored by others, so no release may change it
            "severity": "major",
            "location": {"path": "refs.bib", "lines": {"begin": 6, "end": 6}},
        }
    ]


def test_gitlab_fingerprints_are_distinct_and_survive_a_move(tmp_path):
    def fingerprints(text):
        for name in ("a.bib", "b.bib"):
            (tmp_path / name).write_text(text)
        report = run("--format", "gitlab", "--select", "pages", cwd=tmp_path).stdout
        return [item["fingerprint"] for item in json.loads(report)]

    twice = entry(pages="45--41") * 2
    assert len(set(fingerprints(twice))) == 4
    assert fingerprints(twice) == fingerprints(entry(key="new") + twice)
    assert fingerprints(entry()) == []


def test_one_run_writes_every_report_and_the_next_does_not_read_them(tmp_path):
    (tmp_path / "refs.bib").write_bytes(FAULTY.read_bytes())
    (tmp_path / "work.json").write_text(json.dumps(work(page="45-41")))
    alone = {form: run("--format", form, cwd=tmp_path).stdout for form in FORMATS}
    for _ in range(2):
        result = run(*(f"--report={form}=out.{form}" for form in FORMATS), cwd=tmp_path)
        assert (result.returncode, result.stdout) == (1, alone["text"])
        for form in FORMATS:
            written = (tmp_path / f"out.{form}").read_bytes().decode()
            assert re.sub(r'(passed_?[oO]ver":)\d+', r"\g<1>0", written) == alone[form]
    assert run(cwd=tmp_path).stderr == result.stderr


@pytest.mark.parametrize(
    "report, reason",
    [
        ("sarif=/dev/full", "cannot write"),
        ("sarif=no/such/folder", "No such file"),
        ("sarif=refs.bib", "no report is written over it"),
        ("sarfi=out", "sarif"),
    ],
)
def test_a_report_that_cannot_be_written(tmp_path, report, reason):
    (tmp_path / "refs.bib").write_text(entry())
    result = run("--report", report, cwd=tmp_path)
    assert result.returncode == 2 and reason in result.stderr
    assert (tmp_path / "refs.bib").read_text() == entry()


@pytest.mark.parametrize("name", [".citevet.json", "pack.json", "paper.tex", "chapter.tex"])
def test_no_report_replaces_what_the_configuration_names(tmp_path, name):
    files = {
        "refs.bib": entry(),
        ".citevet.json": '{"cited": ["paper.tex"], "packs": ["pack.json"]}',
        "pack.json": min((ROOT / "rules/packs").glob("*.json")).read_text(),
        "paper.tex": r"\input{chapter}",
        "chapter.tex": r"\cite{varga2019}",
    }
    for file, text in files.items():
        (tmp_path / file).write_text(text)
    result = run("-o", name, "refs.bib", cwd=tmp_path)
    assert result.returncode == 2 and "no report is written over it" in result.stderr
    assert (tmp_path / name).read_text() == files[name]


def test_two_reports_do_not_share_standard_output(tmp_path):
    result = run("--report", "sarif=-", FAULTY)
    assert result.returncode == 2 and "one stream" in result.stderr
    result = run("--report", "sarif=-", "-o", tmp_path / "log", FAULTY)
    assert json.loads(result.stdout)["version"] == "2.1.0"


def test_a_report_gets_no_messages_when_standard_error_is_closed(tmp_path):
    script = '"$0" -f sarif -o out.sarif "$1" gone.bib 2>&-'
    result = subprocess.run(["sh", "-c", script, CITEVET, FAULTY], cwd=tmp_path)
    assert result.returncode == 2
    assert json.loads((tmp_path / "out.sarif").read_text())["version"] == "2.1.0"


def test_statistics_count_what_jsonl_lists():
    result = run("--statistics", "--format", "jsonl", "--pedantic", FAULTY)
    found = [json.loads(line) for line in result.stdout.splitlines()]
    table = run("--statistics", "--pedantic", FAULTY).stdout
    assert table in result.stderr
    rows = [line.split() for line in table.splitlines()[1:]]
    assert {row[1]: int(row[0]) for row in rows} == Counter(item["rule"] for item in found)
    fixes = Counter(item["fix"]["safe"] for item in found if item["fix"])
    assert [sum(int(row[i]) for row in rows) for i in (3, 4)] == [fixes[True], fixes[False]]
