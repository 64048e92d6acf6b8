""".citevet.json, ignore comments and rule packs."""

import json

import jsonschema
import pytest
from harness import ROOT, entry, objects, rules, run, work

REVERSED = entry(pages="45--41")
STYLE = entry(pages="11-19")
HOUSE_YEAR = {"id": "house-year", "kind": "forbid", "field": "year", "pattern": "^2019$"}


def validate(document, name):
    jsonschema.validate(document, json.loads((ROOT / f"schemas/{name}.schema.json").read_text()))


@pytest.fixture
def project(tmp_path):
    """Writes files and a valid configuration, and returns a function that checks them."""

    def make(config, files):
        validate(config, "config")
        for name, content in {".citevet.json": config, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            text = content if isinstance(content, (str, bytes)) else json.dumps(content, indent=1)
            (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return check

    def check(*arguments, folder=".", text=None):
        found = objects("-f", "jsonl", *arguments, cwd=tmp_path / folder, text=text)
        return [f"{f['path']} {f['severity']} {f['rule']}" for f in found]

    return make


def test_levels_come_from_the_nearest_file_and_options_win(project):
    check = project(
        {"rules": {"pages-style": "warning", "pages": "off"}},
        {"a.bib": STYLE, "b.bib": REVERSED, "own/.citevet.json": {}, "own/c.bib": REVERSED},
    )
    assert check() == ["a.bib warning pages-style", "own/c.bib error pages-reversed"]
    assert check("../a.bib", folder="own") == ["../a.bib warning pages-style"]
    assert check("b.bib", "--select", "pages-reversed") == ["b.bib error pages-reversed"]
    assert check("a.bib", "--ignore", "pages") == check("a.bib", "--no-config") == []
    assert check("own", "--config", ".citevet.json") == []
    assert check("-", "--stdin-name", "new/d.bib", text=STYLE) == ["new/d.bib warning pages-style"]


def test_overrides_apply_by_path(project, tmp_path):
    old = entry(author="Müller, Ilse", pages="45--41").encode("latin-1")
    override = {"path": "old/**", "encoding": "latin1", "rules": {"pages": "warning"}}
    check = project({"overrides": [override]}, {"old/a.bib": old, "b.bib": REVERSED})
    assert check() == ["b.bib error pages-reversed", "old/a.bib warning pages-reversed"]
    project({"fail-on": "warning", "overrides": [override]}, {})
    assert run("old", cwd=tmp_path).returncode == 1
    assert run("old", "--fail-on", "error", cwd=tmp_path).returncode == 0


def test_excluded_files_are_passed_over_even_when_named(project):
    files = {name: REVERSED for name in ["a.bib", "vendor/x/b.bib", "deep/c.old.bib"]}
    check = project({"exclude": ["vendor/**", "*.old.bib"]}, files)
    assert check() == ["a.bib error pages-reversed"]
    assert check("vendor/x/b.bib") == []


def test_naming_one_member_checks_its_collections_once(project):
    uses_macro = entry(journal=None).replace("}\n", "  journal = bl,\n}\n")
    files = {
        "abbrev.bib": '@string{bl = "Bog Letters"}\n' + entry(key="x", title="P", pages="9--3"),
        "a.bib": uses_macro,
        "b.bib": uses_macro.replace("bl,", "bll,"),
    }
    check = project({"collections": [["abbrev.bib", "a.bib"], ["abbrev.bib", "b*.bib"]]}, files)
    both = ["abbrev.bib error pages-reversed", "b.bib warning macro-undefined"]
    assert check("a.bib") == both[:1]
    assert check("abbrev.bib") == check() == both
    assert check("-", "--stdin-name", "b.bib", text=uses_macro) == both[:1]


def test_a_project_has_its_own_fields_types_and_macros(project):
    text = entry("sighting", habitat="bog").replace("}\n", "  note = wet,\n}\n")
    assert len(rules(text, "--select", "type,field-unknown,macro")) >= 2
    own = {"fields": ["habitat"], "types": "sighting", "macros": ["wet"]}
    assert project(own, {"a.bib": text})("--select", "type,field-unknown,macro") == []


def test_cited_documents_are_relative_to_the_configuration(project):
    files = {"paper.tex": "\\cite{okoro}\n", "bib/a.bib": entry()}
    assert project({"cited": ["paper.tex"]}, files)(folder="bib") == [
        "a.bib warning cite-unused",
        "../paper.tex error cite-missing",
    ]


@pytest.mark.parametrize(
    "ignore, covered",
    [
        ({"path": "old/**", "record": "varga2019", "field": "pages", "rule": "pages"}, True),
        ({"rule": ["isbn", "pages-reversed"], "reason": "as printed"}, True),
        ({"path": "old", "record": "okoro"}, False),
        ({"field": "page"}, False),
    ],
)
def test_an_ignore_covers_what_it_matches_or_is_unused(project, ignore, covered):
    check = project({"ignore": [ignore]}, {"old/a.bib": REVERSED})
    left = ["old/a.bib error pages-reversed", ".citevet.json note ignore-unused"]
    assert check("--pedantic") == ([] if covered else left)


def test_an_ignore_for_a_file_outside_the_run_is_not_unused(project):
    ignores = [{"path": "b.bib"}, {"path": "b.bib", "record": "okoro"}]
    assert project({"ignore": ignores}, {"a.bib": entry()})("--pedantic") == []


def test_an_ignore_for_a_record_that_is_gone_is_unused(project):
    check = project({"ignore": [{"record": "okoro"}]}, {"a.bib": entry()})
    assert check("--pedantic") == [".citevet.json note ignore-unused"]


@pytest.mark.parametrize("comment", ["ignore", "ignor pages", "disable=pages"])
def test_a_comment_that_names_no_rule_is_unused(comment):
    text = f"% citevet: {comment}\n{REVERSED}"
    assert rules(text, "--pedantic") == ["ignore-unused", "pages-reversed"]


@pytest.mark.parametrize(
    "option, word, advice",
    [
        ("--from", "bib", 'did you mean "bibtex"?'),
        ("--fail-on", "warn", 'did you mean "warning"?'),
        ("--dialect", "biber", "biblatex"),
        ("--select", "isbn,,doi", "the rule has no name"),
    ],
)
def test_a_wrong_name_gets_fitting_advice(option, word, advice):
    result = run(option, word, "-", text=entry())
    assert result.returncode == 2 and advice in result.stderr


def test_ignore_comments():
    second = entry(key="b", title="Peat", pages="9--3")
    assert rules("% citevet: ignore isbn, pages-reversed\n" + REVERSED + second) == [
        "pages-reversed"
    ]
    assert rules(REVERSED + "% citevet: ignore-file pages\n" + second) == []
    unused = "% citevet: ignore isbn\n" + entry()
    assert rules(unused, "--pedantic") == ["ignore-unused"]
    assert rules(unused, "--pedantic", "--ignore", "isbn") == []
    misspelt = run("--no-config", "--pedantic", "-", text="% citevet: ignore pags\n" + REVERSED)
    assert 'did you mean "pages"?' in misspelt.stdout


@pytest.mark.parametrize(
    "text, complaint",
    [
        ('{\n "ruls": {}}', '2:3: unknown key "ruls"; did you mean "rules"?'),
        ('{"rules": {"isbn-chksum": "off"}}', '1:13: unknown rule "isbn-chksum"; did you mean'),
        ('{"rules": {"isbn": "warn"}}', '1:20: unknown level "warn"'),
        ('{"rules": []}', '1:11: the value of "rules" must be an object'),
        ('{"exclude": ["!old"]}', "1:14: a pattern cannot be negated"),
        ('{"dialect": ["bibtex", "biblatx"]}', '1:24: unknown dialect "biblatx"; did you mean'),
        ('{"exclude": [7]}', '1:14: each item of "exclude" must be text'),
        ('{"collections": ["a.bib"]}', "1:18: a collection is a list"),
        ('{"collections": [["gone.bib"]]}', "1:19: there is no file gone.bib"),
        ('{"ignore": [{"reason": "x"}]}', "1:13: an ignore needs"),
        ('{"overrides": [{"rules": {}}]}', '1:16: an override needs "path"'),
        ('{"encoding": "klingon"}', "1:14: unknown encoding"),
        ('{"rules": {},}', "1:14: "),
        ("[]", "1:1: the file must be an object"),
    ],
)
def test_a_bad_configuration_names_its_place(tmp_path, text, complaint):
    (tmp_path / ".citevet.json").write_text(text)
    result = run("-", text=entry(), cwd=tmp_path)
    assert result.returncode == 2
    assert f"citevet: .citevet.json:{complaint}" in result.stderr


def with_pack(tmp_path, *pack_rules):
    (tmp_path / "house.json").write_text(json.dumps({"rules": pack_rules}))
    return ["--rules", tmp_path / "house.json"]


@pytest.mark.parametrize(
    "rule, text, count",
    [
        ({"kind": "forbid", "field": "YEAR", "pattern": "^2019$"}, entry(), 1),
        ({"kind": "forbid", "field": "year", "pattern": "9", "types": "book"}, entry(), 0),
        ({"kind": "forbid", "field": "year", "pattern": "9", "formats": ["ris"]}, entry(), 0),
        ({"kind": "require", "role": "doi", "pattern": r"^10\.1234/"}, work(), 1),
        ({"kind": "require", "role": "doi", "pattern": r"^10\.1234/"}, entry(), 0),
        ({"kind": "require", "field": "author.family", "pattern": r"^\p{Ll}"}, work(), 1),
        ({"kind": "forbid", "field": "author", "pattern": "Ilse|Varga"}, work(), 2),
        ({"kind": "forbid", "field": "member", "pattern": "1"}, work(), 1),
        ({"kind": "require", "role": "key", "pattern": r"^[a-z]+\d{4}$"}, entry(), 0),
        ({"kind": "require", "role": "key", "pattern": r"^[a-z]+\d{4}$"}, entry(key="Moss"), 1),
        ({"kind": "present", "role": "key"}, entry(), 0),
        ({"kind": "present", "field": "doi"}, entry(doi=""), 1),
        ({"kind": "present", "role": "doi"}, work(), 0),
        ({"kind": "present", "role": "doi"}, work(reference=[{"year": "1999"}]), 0),
        ({"kind": "present", "role": "doi", "references": True}, work(reference=[{"key": "a"}]), 1),
        ({"kind": "one-of", "field": "journal", "values": ["Bog Letters"]}, entry(), 0),
        ({"kind": "one-of", "field": "journal", "values": ["Bog", "Fen"]}, entry(), 1),
        ({"kind": "one-of", "fields": ["doi", "url"]}, entry(), 1),
        ({"kind": "one-of", "fields": ["doi", "year"]}, entry(), 0),
    ],
)
def test_house_rule(tmp_path, rule, text, count):
    rule = {"id": "house-rule", **rule}
    validate({"rules": [rule]}, "pack")
    text = text if isinstance(text, str) else json.dumps(text)
    assert rules(text, *with_pack(tmp_path, rule), "--select", "house") == ["house-rule"] * count


def test_house_rules_work_as_built_in_ones_do(project, tmp_path):
    pack = {"rules": [{**HOUSE_YEAR, "severity": "error", "message": "too old"}]}
    ignored = "% citevet: ignore house\n" + entry()
    config = {"packs": ["house.json"], "overrides": [{"path": "c.bib", "rules": {"house": "note"}}]}
    files = {"house.json": pack, "a.bib": entry(), "b.bib": ignored, "c.bib": entry()}
    assert project(config, files)() == ["a.bib error house-year", "c.bib note house-year"]
    assert 'varga2019: year "2019": too old [house-year]' in run("a.bib", cwd=tmp_path).stdout
    assert "must not match `^2019$`" in run("--explain", "house-year", cwd=tmp_path).stdout
    assert "house-year" in run("--list-rules", "--rules", "house.json", cwd=tmp_path).stdout
    sarif = json.loads(run("-f", "sarif", "a.bib", cwd=tmp_path).stdout)["runs"][0]
    assert "house-year" in [rule["id"] for rule in sarif["tool"]["driver"]["rules"]]


@pytest.mark.parametrize(
    "changes, complaint",
    [
        ({"pattern": "(20"}, "bad pattern: missing closing parenthesis"),
        ({"kind": "forbit"}, 'did you mean "forbid"?'),
        ({"severity": "fatal"}, "note, warning or error"),
        ({"role": "dio"}, 'did you mean "doi"?'),
        ({"feild": "x"}, 'did you mean "field"?'),
        ({"id": "isbn-checksum"}, "already called"),
        ({"kind": "present"}, 'takes no "pattern"'),
    ],
)
def test_a_bad_pack_is_refused(tmp_path, changes, complaint):
    result = run("-", *with_pack(tmp_path, HOUSE_YEAR | changes), text=entry())
    assert result.returncode == 2
    assert "house.json:1:" in result.stderr and complaint in result.stderr


def test_a_pattern_that_gives_up_is_no_pass(tmp_path):
    rule = HOUSE_YEAR | {"field": "note", "pattern": r"^(\w+\s?)+$", "severity": "warning"}
    result = run("-", *with_pack(tmp_path, rule), text=entry(note="moss" * 20 + "!"))
    assert result.returncode == 1
    assert "match limit" in result.stdout


@pytest.mark.parametrize(
    "name, text, expected",
    [
        ("submission", entry(journal="arXiv preprint"), ["doi", "locator", "preprint"]),
        ("submission", entry(doi="10.5555/moss.4", pages="11--19"), []),
        ("deposit", json.dumps(work()), ["abstract", "issn", "orcid"]),
        ("catalogue", "000000042 001__ 42\n000000042 245__ $$aMoss\n", ["imprint", "source"]),
    ],
)
def test_the_packs_that_are_shipped(name, text, expected):
    path = ROOT / f"rules/packs/{name}.json"
    validate(json.loads(path.read_text()), "pack")
    drawn = rules(text, "--rules", path, "--select", name)
    assert drawn == [f"{name}-{rule}" for rule in expected]
