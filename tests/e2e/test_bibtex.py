"""The BibTeX reader: values, macros, comments, dialects, recovery, limits and recognition."""

import random
import re
import subprocess

import pytest
from harness import entry, findings, marked, objects, records, rules, run

READER = ("--from", "bibtex", "--select", "syntax,key,macro-undefined,link,text-invisible")
DIALECTS = {"": (), "bibtex": ("--dialect", "bibtex"), "biblatex": ("--dialect", "biblatex")}
BEFORE, AFTER = entry(key="before"), entry(key="after")


def faults(text, *options):
    return [(found["rule"], marked(text, found)) for found in findings(text, *READER, *options)]


def values(text, *options):
    last = records(text, "--from", "bibtex", *options)[-1]
    return {field["name"]: field["value"] for field in last["fields"]}


def keys_by_bibtex(text, cited, folder):
    (folder / "x.bib").write_text(text)
    (folder / "x.bst").write_text(
        "ENTRY{title}{}{}\nFUNCTION{misc}{cite$ write$ newline$}\nREAD\nITERATE{misc}\n"
    )
    (folder / "x.aux").write_text(f"\\citation{{{cited}}}\n\\bibdata{{x}}\n\\bibstyle{{x}}\n")
    subprocess.run(["bibtex", "x"], cwd=folder, capture_output=True)
    return (folder / "x.bbl").read_text().split()


def keys(text, *options):
    return [record["id"] for record in records(text, "--from", "bibtex", *options)]


@pytest.mark.parametrize(
    "source, value",
    [
        ("{Moss {on} walls}", "Moss {on} walls"),
        ('"M{\\"u}ller"', 'M{\\"u}ller'),
        ('{a "b" c @ d % e}', 'a "b" c @ d % e'),
        ("{  a \r\n\t b  c }", "a b c"),
        ("2019", "2019"),
        ("JAN", "January"),
        ('jan # "~" # 5', "January~5"),
        ("{a } # { b}", "a b"),
        ("{a} # And # {b} # and", "a and b and"),
        ("and", "and"),
        ("{see\n@misc{x, title = {y}}\n}", "see @misc{x, title = {y}}"),
        ("{}", ""),
    ],
)
def test_values(source, value):
    for opener, closer in ("{}", "()"):
        text = f'@string{{and = " and "}}\n@misc{opener}k, note = {source}{closer}\n'
        assert values(text) == {"note": value}
        assert faults(text) == []


# Each text, and the dialects in which it is a fault; "" is none.
DISAGREEMENTS = [
    ("% @article{old,\n", ["bibtex"]),
    ("% @article{old,\n%  title = {b},\n% }\n", ["bibtex"]),
    ("% write to ilse@example.org\n", ["bibtex"]),
    ("write to ilse@example.org\n", ["", "bibtex", "biblatex"]),
    ("@misc{a, title = {b}, % why\n note = {c}}\n", ["bibtex"]),
    ("@comment words\n", ["biblatex"]),
    ("@comment{ {open }\n", ["biblatex"]),
    ("@misc{a}\n", ["biblatex"]),
    ("@misc(a)\n", ["", "bibtex", "biblatex"]),
    ("@misc(a, title = {b}}\n", ["bibtex"]),
    ("@string{a = {b},}\n", ["bibtex"]),
    ("@string{a = {b}, c = {d}}\n", ["", "bibtex", "biblatex"]),
    ("@misc{a, title = {b},, note = {c}}\n", ["", "bibtex", "biblatex"]),
    ("@misc{a, pages = 12-15}\n", ["", "bibtex", "biblatex"]),
    ("@misc{a(1), title = {b}}\n", ["biblatex"]),
    ("@misc{a b, title = {b}}\n", ["", "bibtex", "biblatex"]),
    ('@preamble{"\\def\\a{b}" # {c}}\n', []),
    ("@ Misc {a,}\nloose words\n", []),
]


@pytest.mark.parametrize("text, faulted", DISAGREEMENTS)
def test_dialects(text, faulted):
    for name, options in DIALECTS.items():
        assert len(faults(BEFORE + text + AFTER, *options)) == (name in faulted), name


@pytest.mark.parametrize("text, faulted", DISAGREEMENTS)
def test_bibtex_agrees(text, faulted, tmp_path):
    (tmp_path / "x.bib").write_text(BEFORE + text + AFTER)
    (tmp_path / "x.bst").write_text("ENTRY{title}{}{}\nFUNCTION{misc}{skip$}\nREAD\n")
    (tmp_path / "x.aux").write_text("\\citation{*}\n\\bibdata{x}\n\\bibstyle{x}\n")
    status = subprocess.run(["bibtex", "x"], cwd=tmp_path, capture_output=True).returncode
    assert (status >= 2) == ("bibtex" in faulted)


def test_entries_in_comments_are_live_only_for_bibtex():
    text = "% @misc{a,}\n@comment{ @misc{b,} }\n@misc{c,}\n"
    assert keys(text) == keys(text, "--dialect", "biblatex") == ["c"]
    assert keys(text, "--dialect", "bibtex") == ["a", "b", "c"]


def test_a_comment_may_hold_many_entries():
    text = "@comment{\n" + entry() * 200 + "}\n" + AFTER
    assert keys(text, "--dialect", "biblatex") == ["after"]


def test_jabref_names_the_dialect_unless_the_user_does():
    text = entry(key="a(1)") + "@Comment{jabref-meta: databaseType:biblatex;}\n"
    assert faults(text) == [("key-invalid", "a(1)")]
    assert faults(text, "--dialect", "bibtex") == []


@pytest.mark.parametrize(
    "old, new, rule, line, words",
    [
        ("walls},", "walls}", "syntax-error", 3, "comma is missing after title"),
        ("varga2019,", "varga2019", "syntax-error", 1, "comma is missing after the key"),
        ("walls},", "walls,", "syntax-error", 3, "{ that opens title is never closed"),
        ("old walls", "{{old walls", "syntax-error", 3, "{ that opens title is never closed"),
        ("old walls", "\\{ walls", "syntax-error", 3, "even after a backslash"),
        ("{2019},", "{2019,", "syntax-error", 4, "{ that opens year is never closed"),
        ("{Moss on old walls}", '"Moss', "syntax-error", 3, '" that opens title is never'),
        ("{Moss on old walls}", '"M\\"oss"', "syntax-error", 3, "even after a backslash"),
        ("{Moss on old walls}", '"Mo}ss"', "syntax-error", 3, "this } has no {"),
        ("{Moss on old walls}", "Moss on walls", "syntax-error", 3, "in braces"),
        ("{Moss on old walls},", "", "syntax-error", 3, "value of title is missing"),
        ("Moss on", "Moss} on", "syntax-error", 3, "this } ends title"),
        ("title =", "title", "syntax-error", 3, "expected ="),
        ("title =", "Main Title =", "syntax-error", 3, "has a blank"),
        (",\n}", ",\n", "syntax-error", 1, "never closed"),
        ("walls},", "walls}},", "syntax-stray-text", 3, "year and any fields after it"),
        ("varga2019,", "", "key-missing", 1, "no key"),
        ("varga2019,", "varga,2019,", "key-invalid", 1, "comma"),
        ("varga2019,", 'M{\\"u}ller2019,', "key-invalid", 1, "a }"),
        ("varga2019,", "varga\u200b2019,", "text-invisible", 1, "U+200B"),
        ("walls},\n  year = {2019", "walls,\n  year = {2019}", "syntax-stray-text", 3, "too late"),
        ("  title", "\u00a0 \u00a0title", "text-invisible", 3, "U+00A0"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_one_mistake_gives_one_finding(old, new, rule, line, words, line_end):
    text = (entry().replace(old, new) + entry(key="b", title="Ferns")).replace("\n", line_end)
    [found] = findings(text, "--from", "bibtex")
    assert (found["rule"], found["line"]) == (rule, line)
    assert words in found["message"]
    assert keys(text)[-1] == "b"


def test_a_half_typed_entry_gives_one_finding():
    whole = entry().rstrip()
    for size in range(1, len(whole)):
        text = f"{BEFORE}\n{whole[:size]}\n\n{AFTER}"
        [found] = findings(text, "--ignore", "duplicate")
        assert found["rule"] == "syntax-error" and 8 <= found["line"] <= 13, whole[:size]
        assert keys(text)[-1] == "after", whole[:size]


def test_a_lost_delimiter_costs_no_other_entry():
    whole = entry().replace("{Bog Letters}", '"Bog {L}etters"')
    for at in (hit.start() for hit in re.finditer('[{}"=]|,\n.*=', whole)):
        text = BEFORE + whole[:at] + whole[at + 1:] + AFTER
        assert len(faults(text)) == 1, text
        assert keys(text)[-1] == "after", text


def test_spans_stay_inside_damaged_text():
    chance = random.Random(1)
    pieces = [*'@{}()",#=% \n', "@misc{", "@string{", "@comment{", "a", "12", "b = "]
    pieces += ["\u00a0", "\0"]
    for _ in range(30):
        text = "".join(chance.choices(pieces, k=400))
        for options in DIALECTS.values():
            for found in findings(text, "--from", "bibtex", *options):
                assert found["offset"] + found["length"] <= len(text.encode())


def test_fields_moved_out_of_an_entry_are_no_fault():
    assert faults(BEFORE + "  note = {off},\n" + AFTER) == []
    assert faults(BEFORE + entry()[1:] + AFTER) == []


def test_thousands_of_unclosed_entries_are_each_reported():
    text = "".join(f"@misc{{k{n},\n  title = {{{{{{{{{{{{Moss,\n}}\n" for n in range(3000))
    assert faults(text) == [("syntax-error", "{")] * 3000


@pytest.mark.parametrize(
    "text, limit",
    [
        (entry(title="{" * 300 + "}" * 300), "256 levels"),
        ("@string{a = {moss}}\n" + "@string{a = a # a}\n" * 40, "16 MiB"),
        ("@string{a = {moss}}\n" + "@string{a = a # a}\n" * 20 + "@misc{k, x = a}\n" * 99,
         "macros"),
    ],
    ids=["nesting", "doubling", "many uses"],
)
def test_limits(text, limit):
    result = run("--no-config", "-", text=text)
    assert result.returncode == 2 and limit in result.stderr


def test_an_undefined_macro_is_reported_once_and_mended_everywhere():
    text = "@misc{a, month = sept}\n@misc{b, month = Sept}\n@misc{c, journal = tocs}\n"
    [found] = findings(text, *READER)
    assert marked(text, found) == "sept" and len(found["fix"]["edits"]) == 2
    assert len(faults(text, "--dialect", "biblatex")) == 2


def test_a_macro_must_be_defined_before_its_use():
    [found] = findings("@misc{a, journal = bog}\n@string{bog = {Bog}}\n", *READER)
    assert "not defined yet" in found["message"] and found["related"]


def test_a_fault_in_a_macro_is_reported_once():
    text = "@string{bog = {Bog & Fen}}\n@misc{a, journal = bog}\n@misc{b, journal = bog}\n"
    assert len(findings(text, "--select", "tex-unescaped")) == 1


def test_a_collection_shares_macros_and_keys(tmp_path):
    (tmp_path / "a.bib").write_text("@string{bog = {Bog}}\n")
    (tmp_path / "b.bib").write_text("@misc{b, journal = bog, crossref = {c}}\n")
    (tmp_path / "c.bib").write_text("@misc{c,}\n")
    arguments = ("--no-config", "-f", "jsonl", *READER, "a.bib", "b.bib", "c.bib")
    assert len(objects(*arguments, cwd=tmp_path)) == 2
    assert objects("--together", *arguments, cwd=tmp_path) == []


def test_ignore_comments():
    bad = [entry(key=f"a {n}") for n in range(2)]
    comment = "% citevet: ignore isbn, key-invalid\n"
    assert faults(comment + "".join(bad)) == [("key-invalid", "a 1")]
    assert faults("".join(bad) + "% citevet: ignore-file key\n") == []


@pytest.mark.parametrize(
    "name, text, is_read",
    [
        ("empty.bib", "", True),
        ("export.txt", "Scopus\nEXPORT DATE: 1 May 2019\n\n" + entry(), True),
        ("CITATION", "% Please cite\n" + entry(), True),
        ("README.md", entry(), False),
        ("README", "# Moss\n\n" + entry(), False),
        ("paper", "\\begin{filecontents}{x.bib}\n" + entry(), False),
        ("tool", '@route("/", methods = ["GET"])\n', False),
        ("style.css", "@media{a, b { color: red }}\n", False),
        ("data.json", '{"bibtex":\n"' + entry() + '"}', False),
    ],
)
def test_recognition_in_a_folder(name, text, is_read, tmp_path):
    (tmp_path / name).write_text(text)
    (tmp_path / "refs.bib").write_text(AFTER)
    dumped = objects("--no-config", "--dump", cwd=tmp_path)
    assert len(dumped) == 1 + (is_read and bool(text))


@pytest.mark.parametrize("ending, lost", [("", ["b"]), ("\n", ["b"]), ("\n\n", [])])
def test_bibtex_reads_one_entry_on_the_last_line(ending, lost, tmp_path):
    text = "@misc{a,\n title = {A}} @misc{b, title = {B}}" + ending
    assert faults(text) == []
    assert faults(text, "--dialect", "bibtex") == [("syntax-stray-text", key) for key in lost]
    assert keys_by_bibtex(text, "*", tmp_path) == [key for key in "ab" if key not in lost]


def test_a_parent_above_its_child_is_fragile(tmp_path):
    child, parent = "@misc{c, crossref = {p}}\n", "@misc{p, title = {P}}\n"
    for text, is_found in ((child + parent, True), (parent + child, False)):
        assert faults(text) == ([] if is_found else [("link-fragile", "p")])
        assert faults(text, "--dialect", "biblatex") == []
        keys_by_bibtex(text, "c", tmp_path)
        assert ("bad cross reference" not in (tmp_path / "x.blg").read_text()) == is_found


def test_keys_that_differ_in_case_are_one_only_to_bibtex():
    text = "@misc{ab, title = {A}}\n@misc{AB, title = {B}}\n"
    for name, options in DIALECTS.items():
        [found] = findings(text, "--select", "key,duplicate-key", *options)
        assert found["rule"] == ("duplicate-key" if name == "bibtex" else "key-case")


def test_an_alias_must_be_free():
    text = "@misc{a, ids = {a, b, x}}\n@misc{b, ids = {x, y}}\n"
    found = findings(text, "--select", "duplicate-key", "--dialect", "biblatex")
    assert [(f["record"], marked(text, f)) for f in found] == [("a", "b"), ("b", "x")]


def test_a_macro_is_not_changed_into_one_of_a_style():
    [found] = findings("@misc{a, journal = loplas}", *READER)
    assert '"toplas"' in found["message"] and found["fix"] is None


@pytest.mark.parametrize("start", ["x", " x", "x\n"])
def test_a_short_string_may_quote_many_entries_however_it_is_spaced(start):
    assert "syntax-error" not in rules(entry(annote=start + ", @a{}" * 70))
