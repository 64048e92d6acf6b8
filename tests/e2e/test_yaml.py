"""The YAML reader: its syntax, limits and edits, and which files it takes."""

import json

import pytest
import yaml
from harness import findings, marked, records, rules, run

AUTHORS = "authors:\n  - family-names: Varga\n    given-names: Ilse\n"
CFF = "cff-version: 1.2.0\nmessage: Please cite it.\ntitle: Mosscount\n" + AUTHORS
CSL = "references:\n- id: a\n  type: book\n  title: Moss on old walls\n"
HAYAGRIVA = "a:\n  type: book\n  title: Moss on old walls\n  author: Varga, Ilse\n"


def fixed(text, *options):
    return run("--no-config", "--fix", *options, "-", text=text).stdout


def values(text, name):
    fields = records(text)[0]["fields"]
    return [field["value"] for field in fields if field["name"] == name]


@pytest.mark.parametrize("text, name", [(CFF, "cff"), (CSL, "csl-yaml"), (HAYAGRIVA, "hayagriva")])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: f"# Ours\n\n---\n{text}...\n",
        lambda text: text.encode("utf-16"),
        lambda text: yaml.dump(yaml.safe_load(text), default_flow_style=None),
    ],
)
def test_a_clean_file_however_it_is_saved(text, name, save):
    assert findings(save(text)) == [] and records(save(text))[0]["format"] == name


@pytest.mark.parametrize(
    "title",
    [
        "Mössy MÃ¼nster",
        "'It''s  é MÃ¼nster'",
        '"\\u00e9\\t\\\n    é MÃ¼nster"',
        "Mössy\n    old\n\n    MÃ¼nster",
        "> # é\n    Mössy\n    MÃ¼nster: # all\n",
        "&name !!str |-\n    é\n    MÃ¼nster",
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_fault_is_placed_and_fixed_in_every_style_of_scalar(title, line_end):
    text = CSL.replace("Moss on old walls", title).replace("\n", line_end)
    (finding,) = findings(text, "--select", "text-mojibake")
    assert marked(text, finding).rstrip(":") == "MÃ¼nster"
    assert fixed(text, "--select", "text-mojibake") == text.replace("Ã¼", "ü")


def test_a_fix_never_turns_text_into_syntax():
    for before in ["Moss&#58; walls", "Moss &#35;5", "'Moss&#39;s'", '"A &quot;B"']:
        text = HAYAGRIVA.replace("Moss on old walls", before)
        after = fixed(text, "--unsafe")
        assert values(after, "title") == [yaml.safe_load(after)["a"]["title"]]
    assert "'Moss''s'" in fixed(HAYAGRIVA.replace("Moss on old walls", "'Moss&#39;s'"), "--unsafe")


def test_scalars_stay_as_they_are_written():
    assert values(CFF + "version: 1.10\n", "version") == ["1.10"]
    assert rules(CFF + "    country: NO\ndate-released: 2020-05-29\n") == []


def test_pandoc_reads_its_values_as_markdown():
    text = CSL + "  DOI: 10.5555/moss\\_7\n"
    assert values(text, "DOI") == ["10.5555/moss_7"] and rules(text) == []


@pytest.mark.parametrize(
    "line, at, words",
    [
        ("abstract: Moss: a survey", ":", "quotation marks"),
        ("abstract: 'Moss's walls'", "s", "already ended"),
        ('abstract: "Moss', '"', "never closed"),
        ('abstract: "C:\\moss"', "\\", "backslash"),
        ("abstract: @moss", "@", "cannot begin"),
        ("abstract: *Moss* walls", "*", "alias"),
        ("contact:\n\t- name: Bogs", "\t", "tab"),
        ("keywords: [moss, walls", "[", "not closed"),
        ("   orcid: x", "o", "indentation"),
        ("---\ntitle: Ferns", "t", "second YAML document"),
    ],
)
def test_a_syntax_error_is_explained_and_never_passed(line, at, words):
    text = CFF + line + "\n"
    (finding,) = [each for each in findings(text) if each["rule"] == "syntax-error"]
    assert marked(text, finding) == at and words in finding["message"]
    assert run("--no-config", "--ignore", "syntax-error", "-", text=text).returncode == 2


def test_records_above_a_syntax_error_are_checked():
    text = CSL + "  page: 45-41\n- id: b\n  title: A: b\n"
    assert rules(text) == ["pages-reversed", "syntax-error"]


def test_a_bad_byte_does_not_end_the_reading():
    text = CSL.encode().replace(b"Moss", b"M\xf6ss") + b"  page: 45-41\n"
    assert rules(text) == ["encoding-invalid", "pages-reversed"]
    assert "syntax-error" in rules(CSL.replace("Moss", "Mo\x07ss"))


def test_a_mistyped_name_is_mended_whatever_it_holds():
    text = HAYAGRIVA + '  editors: ["Holm, Per", {name: Berg}]\n'
    assert rules(text) == ["field-typo"]
    assert fixed(text, "--unsafe") == text.replace("editors", "editor")


def test_tabs_do_not_hide_the_format():
    assert rules(HAYAGRIVA.replace("  ", "\t")) == ["syntax-error"]


def test_a_name_given_twice():
    assert rules(CFF + "title: Ferns\n") == ["duplicate-field"]
    assert rules(HAYAGRIVA + HAYAGRIVA.replace("Moss on old", "Ferns of")) == ["duplicate-key"]


def test_aliases_and_merges_are_followed_and_never_edited():
    text = CFF.replace("authors:", "authors: &us") + "    orcid: 0000-0002-1825-0097\n"
    text += "references:\n  - &first {type: book, title: Moss, authors: *us}\n"
    text += "  - {<<: *first, title: Ferns}\n"
    found = findings(text)
    assert [marked(text, each) for each in found] == ["0000-0002-1825-0097", "*us", "*first"]
    assert [bool(each["fix"]) for each in found] == [True, False, False]
    assert findings(fixed(text)) == []


def test_the_limits():
    def refusal(text):
        result = run("--no-config", "-", text=CFF + text)
        assert result.returncode == 2
        return result.stderr

    levels = [f"k{n + 1}: &k{n + 1} [{f'*k{n}, ' * 9}]\n" for n in range(12)]
    assert "aliases stand for more" in refusal("k0: &k0 [moss]\n" + "".join(levels))
    assert "256 levels" in refusal("keywords: " + "[" * 100_000)
    chain = [f"k{n + 1}: &k{n + 1} [*k{n}]\n" for n in range(300)]
    assert "256 levels" in refusal("k0: &k0 []\n" + "".join(chain))
    assert rules(CFF + "keywords: &a [*a]\n") == ["syntax-error"]


def test_other_yaml_in_a_folder_is_passed_over(tmp_path):
    others = {
        "compose.yml": "services:\n  blog:\n    type: web\n    title: Moss\n    url: x\n",
        "site.yml": "name: Bogs\nblog:\n  type: blog\n  title: Moss\n  author: Ilse\n",
        "rule.yaml": "id: 7\ntitle: Moss\nauthor: Ilse\nreferences:\n  - https://example.org\n",
        "talks.yml": "- id: 1\n  title: Moss\n  type: video\n  author: Ilse\n",
        "broken.yml": "a: b: c\n",
        "font.cff": "\x01\x00\x04\x02",
    }
    ours = {"citation.cff": "title: Mosscount\n", "a.yaml": CSL, "b.yml": HAYAGRIVA}
    for name, text in (others | ours).items():
        (tmp_path / name).write_text(text)
    result = run("--no-config", "--dump", ".", cwd=tmp_path)
    read = {json.loads(line)["path"] for line in result.stdout.splitlines()}
    assert result.returncode == 0 and read == set(ours)


def test_what_stops_a_reader_is_an_error_unless_a_level_is_chosen(tmp_path):
    (tmp_path / "CITATION.cff").write_text(CFF + "github: moss\n")
    assert run(".", cwd=tmp_path).returncode == 1
    (tmp_path / ".citevet.json").write_text('{"rules": {"field-shape": "warning"}}')
    result = run(".", cwd=tmp_path)
    assert result.returncode == 0 and "field-shape" in result.stdout
    assert [each["severity"] for each in findings(HAYAGRIVA + "  doi: 10.5555/a\n")] == ["warning"]


def test_a_preferred_citation_may_restate_the_work():
    work = "{type: article, title: Moss, authors: [{name: Bog Survey}], doi: 10.5555/moss.7}"
    assert rules(CFF + f"doi: 10.5555/moss.7\npreferred-citation: {work}\n") == []


def test_an_earlier_version_has_its_own_demands():
    old = CFF.replace("1.2.0", "1.1.0")
    assert rules(old) == ["field-missing"] * 2
    assert rules(old + "version: '2'\ndate-released: 2020-05-29\n") == []


@pytest.mark.parametrize(
    "text, added",
    [
        (CSL + "  issued: 2019 # or so\n  author: [Ilse Varga]", "\n  DOI: 10.1000/moss.7"),
        (HAYAGRIVA + "  date: 2019 # or so", "\n  serial-number:\n    doi: 10.1000/moss.7"),
    ],
)
def test_a_field_is_added_in_the_layout_of_its_record(text, added, tmp_path):
    source = tmp_path / "source.bib"
    source.write_text(
        "@book{a, author = {Varga, Ilse}, title = {Moss on old walls}, year = 2019,"
        " publisher = {Fern Press}, doi = {10.1000/moss.7}}"
    )
    options = ["--against", source, "--unsafe", "--select", "work-doi-missing"]
    assert fixed(text + "\n", *options) == text + added + "\n"


def test_a_field_is_removed_only_where_it_has_its_lines_and_leaves_others():
    options = ["--unsafe", "--select", "field-empty"]
    assert fixed(CSL + "  note: ''\n  volume: 3\n", *options) == CSL + "  volume: 3\n"
    for kept in [CSL + "  note: '' # later\n", CSL + "  note: &n ''\n  annote: *n\n"]:
        assert fixed(kept, *options) == kept


def test_a_last_page_alone_is_valid_cff(tmp_path):
    (tmp_path / "CITATION.cff").write_text(
        "cff-version: 1.2.0\nmessage: Cite it.\ntitle: Walls\nauthors: &all\n- name: Bog Society\n"
        "references:\n- {type: generic, title: Moss, authors: *all, end: 12}\n")
    result = run("CITATION.cff", cwd=tmp_path)
    assert result.returncode == 0 and "no first page" in result.stdout


@pytest.mark.parametrize("entity", ["&#36;", "&#123;", "&#92;"])
def test_no_fix_writes_markup_for_typst(entity, tmp_path):
    path = tmp_path / "works.yml"
    path.write_text(text := f"moss:\n  type: book\n  title: 'Moss for {entity}5'\n  date: 2019\n")
    assert "[text-markup]" in run("--fix", path).stdout and path.read_text() == text


def indented(text, depth):
    return "".join(" " * depth + line for line in text.splitlines(keepends=True))


FERNS = "b:\n  type: book\n  title: Ferns\n"


@pytest.mark.parametrize("text, place", [
    (HAYAGRIVA + indented(FERNS, 2), "b"),
    (HAYAGRIVA + "  parent:\n    type: book\n    title: Bogs\n" + indented(FERNS, 4), "b"),
    (HAYAGRIVA + "  parent:\n  - type: book\n    title: Bogs\n" + indented(FERNS, 4), "b"),
    (HAYAGRIVA + "  url:\n    value: https://example.org\n" + indented(FERNS, 4), "b"),
    (HAYAGRIVA + "  serial-number:\n    doi: 10.5555/a\n" + indented(FERNS, 4), "b"),
    (CSL + "  tags:\n  - moss\n  - id: b\n    type: book\n    title: Ferns\n", "id"),
])
def test_an_entry_that_is_indented_into_another(text, place):
    (finding,) = findings(text)
    assert (finding["rule"], marked(text, finding)) == ("field-shape", place)
    assert "is not checked" in finding["message"]


@pytest.mark.parametrize("name, expected", [("parent", []), ("parnet", ["field-typo"])])
def test_a_parent_is_no_stray_entry(name, expected):
    own = "  shelf:\n    type: oak\n"
    assert rules(HAYAGRIVA + own + indented(FERNS.replace("b:", name + ":"), 2)) == expected


def test_a_parent_that_is_not_indented():
    text = HAYAGRIVA + FERNS.replace("b:", "parent:")
    assert [(f["severity"], marked(text, f)) for f in findings(text)] == [("warning", "parent")]
    assert rules(text + "  author: Parent, Anne\n") == []
