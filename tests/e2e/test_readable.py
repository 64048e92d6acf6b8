"""What a person reads stays short, and says which record it is about."""

import re

from harness import entry, findings, run


def library(count, **fields):
    return "".join(entry(key=f"k{n}", title=f"Moss {n}", **fields) for n in range(count))


def headings(folder, *options):
    output = run("--no-config", "--format", "pretty", *options, cwd=folder).stdout
    return re.findall(r"^\w+\[[a-z-]+\]: (.*)", output, re.MULTILINE)


def test_the_first_few_of_a_rule_in_a_file_are_shown_and_the_rest_counted(tmp_path):
    (tmp_path / "a.bib").write_text(library(40, pages="9--3") + entry(issn="0317-8472"))
    (tmp_path / "b.bib").write_text(library(5, pages="9--3"))
    (tmp_path / "c.bib").write_text(library(7, pages="9--3"))
    five = [f"k{n}" for n in range(5)]
    assert [line.split(":")[0] for line in headings(tmp_path)] == [
        *five,
        "varga2019",
        "35 more in a.bib (--verbose shows all)",
        *five,
        *five,
        "2 more in c.bib (--verbose shows all)",
    ]
    assert len(headings(tmp_path, "--verbose")) == 53
    assert run("--no-config", "--format", "text", cwd=tmp_path).stdout.count("\n") == 53
    assert "53 errors" in run("--no-config", "--format", "pretty", cwd=tmp_path).stderr


def test_a_record_without_a_key_is_named_by_its_title():
    def name(lines):
        (finding,) = findings(f"TY  - GEN\n{lines}SN  - 0317-8472\nER  - \n")
        return finding["message"].partition("ISSN")[0]

    assert name("TI  - Moss on old walls\n") == '"Moss on old walls": '
    assert name("TI  - Moss on old walls\nID  - m1\n") == "m1: "
    long = "TI  - Moss on the old walls of the northern uplands, 1900 to 1950\n"
    assert name(long) == '"Moss on the old walls of the northern up…": '
    assert name("") == ""
