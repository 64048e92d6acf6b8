"""A baseline accepts today's faults wherever they move, and no others."""

import json
import random

import jsonschema
import pytest
import samples
from harness import ROOT, entry, objects, peak_memory, run

OLD = entry(pages="45--41")
NEW = entry(key="berg2020", title="Peat and fen", pages="45--41")


class Library:
    def __init__(self, folder):
        self.folder = folder
        self.baseline = folder / "accepted.json"

    def save(self, text, name="refs.bib"):
        (self.folder / name).write_bytes(text.encode())

    def accept(self, text):
        self.save(text)
        result = run("--write-baseline", "accepted.json", cwd=self.folder)
        assert (result.returncode, result.stdout) == (0, "")
        return json.loads(self.baseline.read_text(encoding="utf-8"))

    def check(self, *options):
        return run("--baseline", "accepted.json", *options, cwd=self.folder)

    def news(self):
        found = objects("--baseline", "accepted.json", "--format", "jsonl", cwd=self.folder)
        return [(item["path"], item["record"], item["rule"]) for item in found]


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path)


def test_old_faults_pass_and_a_new_one_fails(library):
    library.accept(OLD)
    result = library.check()
    assert (result.returncode, result.stdout) == (0, "") and "1 in the baseline" in result.stderr
    library.save(NEW + OLD)
    assert library.check().returncode == 1
    assert library.news() == [("refs.bib", "berg2020", "pages-reversed")]


def test_another_wrong_value_in_the_same_place_is_new(library):
    library.accept(OLD)
    library.save(entry(pages="46--41"))
    assert library.news() == [("refs.bib", "varga2019", "pages-reversed")]


def test_an_entry_covers_only_as_many_as_it_counts(library):
    def with_wrong_isbns(count):
        return "TY  - BOOK\nTI  - Moss\n" + "".join(
            f"SN  - 978-0-306-40615-8 (vol. {number + 1})\n" for number in range(count)
        ) + "ER  - \n"

    accepted = library.accept(with_wrong_isbns(2))["findings"]
    assert [item["count"] for item in accepted if item["rule"] == "isbn-checksum"] == [2]
    library.save(with_wrong_isbns(3))
    assert [rule for _, _, rule in library.news()].count("isbn-checksum") == 1


@pytest.mark.parametrize("others", [["Peat", "Moss"], ["Moss"]])
def test_a_record_without_an_id_is_known_by_its_title(library, others):
    nameless = "TY  - GEN\nAU  - Varga, I\nTI  - {}\nJO  - Bog\nSP  - 45-41\nER  - \n".format
    library.accept(nameless("Moss") + nameless("Peat"))
    library.save("".join(map(nameless, ["Fens", *others])))
    found = objects("--baseline", "accepted.json", "--format", "jsonl", cwd=library.folder)
    assert [item["line"] for item in found] == [5]


RECORDS = [
    OLD,
    entry(key="amp", title="Moss &\n  lichen", author="Varga, I., Berg, A., Lund, O."),
    entry(key="twin1", title="A long survey of the moss on old walls"),
    entry(key="twin2", title="A Long Survey of the {Moss} on Old Walls"),
    entry(key="doi1", title="Peat", doi="10.5555/moss.7"),
    entry(key="doi2", title="Fens", doi="10.5555/MOSS.7"),
    entry(key="same", title="Bogs"),
    entry(key="same", title="Mires"),
    entry(key="use1", title="Heath").replace("{Bog Letters}", "bogl"),
    entry(key="use2", title="Marsh").replace("{Bog Letters}", "bogl"),
]


def test_it_survives_records_that_are_reordered_and_laid_out_anew(library):
    accepted = library.accept("".join(RECORDS))["findings"]
    assert {"duplicate-doi", "duplicate-key", "duplicate-record", "macro-undefined"} < {
        item["rule"] for item in accepted
    }
    chance = random.Random(5)
    for indent in ["\n\t", " ", "\r\n        "] * 3:
        text = "\n".join(chance.sample(RECORDS, len(RECORDS))).replace("\n  ", indent)
        library.save(text.replace("pages = {45--41}", 'PAGES="45--41"'))
        assert library.news() == []
        assert "no longer" not in library.check().stderr


def test_it_survives_json_that_is_written_anew(library):
    library.accept(samples.json_one_line(40))
    library.save(json.dumps({"items": samples.works(40)[::-1]}, indent=4).replace("/", r"\/"))
    assert library.news() == [] and "4 in the baseline" in library.check().stderr


def test_a_file_may_be_renamed_but_not_copied(library):
    library.accept(OLD)
    library.save(OLD, "copy.bib")
    assert library.news() == [("copy.bib", "varga2019", "pages-reversed")]
    (library.folder / "refs.bib").unlink()
    assert library.news() == []


def test_paths_are_relative_to_the_baseline(library):
    library.accept(OLD)
    (library.folder / "paper").mkdir()
    for path in ["../refs.bib", library.folder]:
        result = run("--baseline", "../accepted.json", path, cwd=library.folder / "paper")
        assert result.returncode == 0


def test_the_summary_counts_what_is_no_longer_needed(library):
    library.save(OLD, "other.bib")
    library.accept(OLD + NEW)
    library.save(entry())
    assert "2 baseline entries are no longer needed" in library.check().stderr
    assert "no longer" not in library.check("other.bib").stderr
    assert "no longer" not in library.check("--ignore", "pages").stderr
    (library.folder / "other.bib").unlink()
    assert "3 baseline entries" in library.check().stderr


def test_the_file_is_sorted_has_a_line_for_each_entry_and_follows_its_schema(library):
    records = [entry(key=f"k{n}\x1b", title=f"Moss & {n}", pages="45--41") for n in range(20)]
    document = library.accept("".join(records))
    jsonschema.validate(document, json.loads((ROOT / "schemas/baseline.schema.json").read_text()))
    before = library.baseline.read_text().splitlines()
    library.accept("".join(records[:7:-1] + records[:7]))
    after = library.baseline.read_text().splitlines()
    assert len(after) < len(before) and after == [line for line in before if '"k7' not in line]
    assert library.accept(entry())["findings"] == [] and library.check().returncode == 0


def test_a_baseline_as_windows_saves_it(library):
    library.accept(OLD)
    library.save("\ufeff" + library.baseline.read_text().replace("\n", "\r\n"), "accepted.json")
    assert library.check().returncode == 0


@pytest.mark.parametrize(
    "text, reason",
    [
        (None, "No such file"),
        ("", "not a baseline"),
        ('{"version": 1,\n<<<<<<< HEAD\n', "line 2"),
        ('{"rules": {}}', "--write-baseline"),
        ('{"version": 2, "findings": []}', "upgrade"),
        ('{"findings": [{"file": 1}], "version": 2}', "upgrade"),
        ('{"version": 1, "findings": []}\n\n{}', "line 3"),
        ('{"version": 1, "findings": [\n', "line 2"),
        ('{"version": 1, "findings": {}}', "--write-baseline"),
        ('{"version": 1, "findings": [{"path": "refs.bib"}]}', "entry 1"),
    ],
)
def test_a_bad_baseline_is_refused(library, text, reason):
    library.save(OLD)
    if text is not None:
        library.save(text, "accepted.json")
    result = library.check()
    assert (result.returncode, result.stdout) == (2, "")
    assert "accepted.json" in result.stderr and reason in result.stderr


def test_nothing_is_written_by_an_incomplete_run_or_over_a_bibliography(library):
    library.save(OLD)
    for arguments in [("accepted.json", "refs.bib", "gone.bib"), ("refs.bib",), ("-",)]:
        assert run("--write-baseline", *arguments, cwd=library.folder).returncode == 2
    assert {path.name: path.read_text() for path in library.folder.iterdir()} == {"refs.bib": OLD}


def test_a_baseline_replaces_only_a_baseline(library):
    library.save(OLD)
    paper, accepted = library.folder / "paper.tex", library.folder / "accepted.json"
    paper.write_text("Moss grows on walls.")
    result = run("--write-baseline", paper, cwd=library.folder)
    assert result.returncode == 2 and "not a baseline" in result.stderr
    assert paper.read_text() == "Moss grows on walls."

    result = run("--write-baseline", accepted, "-o", "accepted.json", cwd=library.folder)
    assert result.returncode == 2 and "this is the baseline" in result.stderr

    run("--write-baseline", accepted, cwd=library.folder)
    written = accepted.read_text()
    accepted.write_text(f"<<<<<<< ours\n{written}=======\n>>>>>>> theirs\n")
    assert run("--write-baseline", accepted, cwd=library.folder).returncode == 0
    assert accepted.read_text() == written


@pytest.mark.parametrize("indent", [None, 2])
def test_a_baseline_that_a_formatter_rewrote(library, indent):
    document = library.accept(OLD)
    library.save(json.dumps(document, indent=indent, sort_keys=True), "accepted.json")
    assert library.check().returncode == 0


def test_a_large_baseline_takes_little_more_memory_than_its_size(library):
    (line,) = library.accept(OLD)["findings"]

    def peak_with(count):
        lines = [line | {"fingerprint": f"{n:016x}"} for n in range(count)]
        library.save(json.dumps({"version": 1, "findings": [line, *lines]}), "accepted.json")
        return peak_memory("--baseline", "accepted.json", cwd=library.folder)

    least = peak_with(0)
    assert peak_with(100_000) - least < 5 * library.baseline.stat().st_size
