"""The rules on damaged text, TeX, names and placeholders: what they report, and their edits."""

import json
import os
import random
import re
import subprocess
import unicodedata

import pytest
from harness import entry, findings, marked, records, rules, work

FAMILIES = "text,tex,name,field-placeholder,field-empty,field-label,duplicate-value"
DEFAULTS = ("--select", FAMILIES, "--ignore", "tex-unprotected-caps,name-suspect")
SAFE, UNSAFE = True, False


def edited(text, finding):
    data = text.encode()
    for edit in reversed(finding["fix"]["edits"]):
        start = edit["offset"]
        data = data[:start] + edit["text"].encode() + data[start + edit["length"]:]
    return data.decode()


def crossref(**changes):
    return json.dumps(work(**changes), ensure_ascii=False)


def ris(author):
    return f"TY  - JOUR\nAU  - {author}\nTI  - Moss\nJO  - Bog Letters\nPY  - 2019\nER  - \n"


def only_finding(text, rule, options=DEFAULTS):
    found = findings(text, *options)
    assert [finding["rule"] for finding in found] == [rule]
    return found[0]


@pytest.mark.parametrize("field, value", [
    ("author", "van der Berg, Jr., Ilse and others"),
    ("author", "García Holm, Ana María and Okoro, Tam"),
    ("author", "García Holm, Ana María and Tam Okoro"),
    ("author", "H. Holm, S. Per and Okoro, Tam"),
    ("author", "García H., Ana M. and Tam Okoro"),
    ("author", "Berg III, Per A and Holm, JR and Silva, Filho, Ana"),
    ("author", "{Moss, Fern, Lichen, and Peat; Ltd. \\& Sons}"),
    ("author", "family=Berg, given=Ilse, prefix=van, useprefix=true"),
    ("author", "Na You and Nan Null and Ilse Metal and Janet Al"),
    ("author", "Wang, Wei and Wang, Wei and Okonkwo, T. and Okonkwo, T."),
    ("author", "O´Neil, Pat and Gol´dberg, Tomáš and 山田, 太郎"),
    ("author", "I.{\\,}M. Varga and Per\u00a0Holm"),
    ("title", "Is moss a plant? A survey of List<T> where a <b and c> d"),
    ("title", "“IRMÃ” at 2 Å² in SÃO PAULO, 3\u00a0×\u00a0½, Voříšková, âgé\u00a0»"),
    ("title", "$H_2O$, $$x^2$$, \\(a_1\\), \\ensuremath{\\beta_2}, \\ce{H_2O} and 40\\% \\& \\$5"),
    ("title", "The set \\{a\\} and \\'{}\\^{}"),
    ("title", "می\u200cخواهم\u200f"),
    ("note", "\\url{https://example.org/a_b?c=1&amp;d%20#e}, \\verb|a_b|, \\cite[p. 3]{a_b}"),
    ("url", "https://example.org/a_b?c=1&d%20#e"),
    ("abstract", "<p>50% &amp; more</p>"),
    ("author", "José Ortega y Gasset and R. Sarmento e Castro and Pedro López y García Holm"),
    ("author", "J. Eliot B. Moss and Ed Holm and Bernard van der Andel and Other, Ann"),
    ("author", "{Institut für Moos und Torf} and {Food and Drug Board}"),
    ("author", "{Department of Moss, Fern and Peat}"),
    ("author", "David Holm, Maria Elena"),
    ("title", "Moss on walls?? Really???"),
    ("title", "Corrections to Zb¯b"),
    ("author", "Texas A\\&M and AT{\\&}T"),
    ("title", "$\\text{if $x_1$ grows}$ and $a \\mbox{ or $b^2$}_1$"),
    ("title", "\\gls{moss_a}, \\textcolor{bog_green}{peat}, a\\string_b and \\char`_"),
    ("volume", "XXX"),
    ("date", "XXXX"),
])
def test_sound_values(field, value):
    assert findings(entry(**{field: value}), *DEFAULTS) == []


@pytest.mark.parametrize("field, value, rule, mended, safe", [
    ("author", "Varga, I. and and Holm, P.", "name-malformed", "Varga, I. and Holm, P.", SAFE),
    ("author", "and Varga, I. and", "name-malformed", "Varga, I.", SAFE),
    ("author", "I. Varga, and P. Holm;", "name-malformed", "I. Varga and P. Holm", SAFE),
    ("author", "Ilse van Berg, Jr.", "name-malformed", "van Berg, Jr., Ilse", UNSAFE),
    ("author", "I.\\,M. Varga", "name-malformed", "I.{\\,}M. Varga", SAFE),
    ("author", "Berg, Ilse, Jr.", "name-malformed", "Berg, Jr., Ilse", UNSAFE),
    ("author", "Varga, Ilse; Holm, Per", "name-separator", "Varga, Ilse and Holm, Per", SAFE),
    ("author", "I. Varga, P. Holm", "name-separator", "I. Varga and P. Holm", UNSAFE),
    ("author", "van Berg IM, Li W", "name-separator", "van Berg, IM and Li, W", UNSAFE),
    ("author", "Varga, I., Holm, P., & Li, W.", "name-separator",
     "Varga, I. and Holm, P. and Li, W.", UNSAFE),
    ("author", "Ilse Varga, Per Holm, and Wei Li", "name-separator",
     "Ilse Varga and Per Holm and Wei Li", UNSAFE),
    *[("author", f"Ilse Varga{joint}Per Holm", "name-separator", "Ilse Varga and Per Holm", UNSAFE)
      for joint in (", ", " und ", " adn ", " / ", " and")],
    ("author", "I. Varga et P. Holm", "name-separator", "I. Varga and P. Holm", UNSAFE),
    ("author", "Varga, I.and Holm, P.", "name-separator", "Varga, I. and Holm, P.", UNSAFE),
    ("author", "{Varga, I and Holm, P}", "name-separator", "Varga, I and Holm, P", UNSAFE),
    ("author", "张三，李四、王五", "name-separator", "张三 and 李四 and 王五", UNSAFE),
    ("author", "AT&T", "tex-unescaped", "AT\\&T", SAFE),
    ("title", "\\textcolor{red}{a_b}", "tex-unescaped", "\\textcolor{red}{a\\_b}", UNSAFE),
    ("title", "$\\text{a}$ b_c", "tex-unescaped", "$\\text{a}$ b\\_c", UNSAFE),
    ("author", "Varga, I. and ...", "name-et-al", "Varga, I. and others", SAFE),
    ("author", "Varga, I. and others.", "name-et-al", "Varga, I. and others", SAFE),
    ("volume", "Vol.~3", "field-label", "3", UNSAFE),
    ("number", "No.\\ 117", "field-label", "117", UNSAFE),
    ("editor", "Holm, P. and Li, W. (Eds.)", "field-label", "Holm, P. and Li, W.", UNSAFE),
    ("author", "Varga, I., et al.", "name-et-al", "Varga, I. and others", SAFE),
    ("author", "I. Varga \\emph{et~al.}", "name-et-al", "I. Varga and others", SAFE),
    ("author", "I. Varga and {et al}", "name-et-al", "I. Varga and others", SAFE),
    ("author", "Tam Okonkwo and Li, W. and Tam Okonkwo", "duplicate-value",
     "Tam Okonkwo and Li, W.", UNSAFE),
    ("author", "MÃ¼ller, JÃ¶rg", "text-mojibake", "Müller, Jörg", SAFE),
    ("title", "Moss Ã¢â‚¬â€œ a survey", "text-mojibake", "Moss – a survey", SAFE),
    ("title", "ÐœÐ¾Ñ…", "text-mojibake", "Мох", SAFE),
    ("pages", "85â€“97", "text-mojibake", "85–97", SAFE),
    ("author", "Mu¨ller, Jos´e", "text-stray-accent", "Müller, José", UNSAFE),
    ("title", "Moss\u200b on\ufeff walls", "text-invisible", "Moss on walls", SAFE),
    ("title", "\\TeX\u200bbook", "text-invisible", "\\TeX{}book", SAFE),
    ("title", "Bryo\u00adphytes", "text-invisible", "Bryophytes", UNSAFE),
    ("author", "Varga\u00adHolm, Ilse", "text-invisible", "Varga-Holm, Ilse", UNSAFE),
    ("title", "A 5&quot; wall", "text-markup", "A 5'' wall", UNSAFE),
    ("title", "A wall\u0092s moss", "text-invisible", "A wall’s moss", UNSAFE),
    ("doi", "10.5555/moss\u00a0", "text-invisible", "10.5555/moss", SAFE),
    ("author", "I. Varga\u00a0and P. Holm", "text-invisible", "I. Varga and P. Holm", SAFE),
    ("author", "Mu\u0308ller, Ilse", "text-normalization", "Müller, Ilse", SAFE),
    ("title", "A &amp; B \\&amp; C {\\&}amp; D", "text-markup", "A \\& B \\& C \\& D", SAFE),
    ("author", "M&uuml;ller, Fran&#231;ois", "text-markup", 'M{\\"u}ller, Fran{\\c{c}}ois', SAFE),
    ("title", "<i>Bryum</i> walls", "text-markup", "\\textit{Bryum} walls", UNSAFE),
    ("url", "https://example.org/?a&amp;b", "text-markup", "https://example.org/?a&b", SAFE),
    ("title", "Moss & 50% of C#", "tex-unescaped", "Moss \\& 50\\% of C\\#", SAFE),
    ("title", "The moss_index", "tex-unescaped", "The moss\\_index", UNSAFE),
    ("title", "A $5 wall", "tex-unescaped", "A \\$5 wall", UNSAFE),
    ("title", "On \\beta diversity", "tex-malformed", "On $\\beta$ diversity", UNSAFE),
    ("pages", "??--??", "field-placeholder", None, UNSAFE),
    ("pages", "None-None", "field-placeholder", None, UNSAFE),
    ("doi", "10.1145/nnnnnnn.nnnnnnn", "field-placeholder", None, UNSAFE),
    ("issn", "0000-0000", "field-placeholder", None, UNSAFE),
    ("volume", "", "field-empty", None, SAFE),
    ("volume", "{}", "field-empty", None, SAFE),
])
def test_faults_with_a_fix(field, value, rule, mended, safe):
    text = entry(**{field: value})
    finding = only_finding(text, rule)
    assert edited(text, finding) == entry(**{field: mended})
    assert finding["fix"]["safe"] == safe
    assert findings(entry(**{field: mended}), *DEFAULTS) == []


@pytest.mark.parametrize("field, value, rule, span", [
    ("author", "Li, W. and Moss, Fern, Peat, Bog", "name-malformed", "Moss, Fern, Peat, Bog"),
    ("author", ", Ilse", "name-malformed", ", Ilse"),
    ("author", "Fern \\& Sons", "name-separator", "Fern \\& Sons"),
    ("author", "{Varga et al.}", "name-et-al", "et al.}"),
    ("author", "M\ufffdller, Ilse", "text-lost-character", "M\ufffdller"),
    ("author", "Fj??rtoft, Ilse", "text-lost-character", "Fj??rtoft"),
    ("author", "Varga, Andr??", "text-lost-character", "Andr??"),
    ("title", "A steady???state moss", "text-lost-character", "steady???state"),
    ("title", "A wall?s moss", "text-lost-character", "wall?s"),
    ("title", "Mï¿½ller on moss", "text-mojibake", "Mï¿½ller"),
    ("title", "Old wallsâ€ and moss", "text-mojibake", "wallsâ€"),
    ("author", "Varga, Germ´n", "text-stray-accent", "Germ´n"),
    ("author", "Garc´a, Ana", "text-stray-accent", "Garc´a"),
    ("title", "E\x0ecient moss", "text-invisible", "E\x0ecient"),
    ("title", "Moss #x2014;a survey", "text-markup", "#x2014;"),
    ("title", "Nai&amp;#x0308;ve moss", "text-markup", "&amp;#x0308;"),
    ("title", "Moss<br>walls", "text-markup", "<br>"),
    ("title", "CO_{2} & moss", "tex-unescaped", "_"),
    ("title", "Moss in 10 m^2", "tex-unescaped", "^"),
    ("title", "On $x_1 and moss", "tex-unescaped", "$"),
    ("author", 'M{\\"}uller, Ilse', "tex-malformed", '\\"'),
    ("title", "On \\(x and moss", "tex-malformed", "\\("),
    ("title", "On \\{moss}", "tex-malformed", "\\{"),
    ("title", "The wallÂ¿s moss", "text-mojibake", "wallÂ¿s"),
    ("title", "todo", "field-placeholder", "todo"),
    ("title", "TODO", "field-placeholder", "TODO"),
])
def test_faults_without_a_fix(field, value, rule, span):
    text = entry(**{field: value})
    finding = only_finding(text, rule)
    assert (marked(text, finding), finding["fix"]) == (span, None)


@pytest.mark.parametrize("author", ["Varga IM", "VARGA, Ilse", "M Varga, Ilse"])
def test_suspect_names(author):
    only_finding(entry(author=author), "name-suspect", ("--select", "name"))


@pytest.mark.parametrize("value", [
    "n/a", "#N/A", "NULL", "NaN", "None", "undefined", "[object Object]", "Not available", "FIXME",
    "TBD", "na", "n.a.", "Unknown", "missing", "pending", "N.PAG", "xx--xx", "XXXX", "{?}", "-",
])
def test_placeholders(value):
    only_finding(entry(pages=value), "field-placeholder")


def test_capitals_get_braces():
    text = entry(title="DNA of {RNA} in $pH$ by McKay, Real-Time")
    finding = only_finding(text, "tex-unprotected-caps", ("--select", "tex"))
    assert edited(text, finding) == entry(title="{DNA} of {RNA} in $pH$ by {McKay}, Real-Time")


def test_damage_hides_no_other_fault():
    found = findings(entry(title="Moss\u200b & fern", author="MÃ¼ller, I. et al."), *DEFAULTS)
    assert {finding["rule"] for finding in found} == {
        "text-invisible", "tex-unescaped", "text-mojibake", "name-et-al"}


def test_extended_names_are_a_fault_in_bibtex_alone():
    text = entry(author="family=Berg, given=Ilse")
    only_finding(text, "name-malformed", (*DEFAULTS, "--dialect", "bibtex"))
    assert findings(text, *DEFAULTS, "--dialect", "biblatex") == []


@pytest.mark.parametrize("changes, expected", [
    ({"title": ["<i>Bryum</i> &amp; 50% moss_index"]}, []),
    ({"title": ["Moss &amp;amp; fern"]}, ["text-markup"]),
    ({"author": [{"given": "Ilse"}, {"name": "Peat Board"}, {"given": "NA", "family": "Na"}]}, []),
    ({"author": [{"sequence": "first", "affiliation": []}]}, ["name-malformed"]),
    ({"author": [{"given": "Ilse", "family": "Varga,"}]}, ["name-malformed"]),
    ({"author": [{"family": "et al."}]}, ["name-et-al"]),
    ({"author": [{"name": "NA"}]}, ["field-placeholder"]),
    ({"author": []}, []),
    ({"reference": [{"key": "r1", "author": "Varga, I.; Holm, P. et al."}]}, []),
])
def test_crossref(changes, expected):
    assert [finding["rule"] for finding in findings(crossref(**changes), *DEFAULTS)] == expected


@pytest.mark.parametrize("author, expected", [
    ("Varga, I.; Holm, P.", ["name-separator"]),
    ("Varga, Ilse and Holm, Per", ["name-separator"]),
    ("I Varga, P Holm, T Okoro", ["name-separator"]),
    ("Moss and Fern Society,", []),
    ("Department of Moss, Fern & Peat, Bog University", []),
    ("Varga, Ilse, Jr.", []),
])
def test_one_name_to_a_field(author, expected):
    assert [finding["rule"] for finding in findings(ris(author), *DEFAULTS)] == expected


@pytest.mark.parametrize("encoding", ["latin-1", "cp1252"])
def test_mojibake_is_undone_as_python_made_it(encoding):
    chance = random.Random(1)
    letters = [chr(code) for code in [*range(0xC0, 0x17F), *range(0x3B1, 0x3C9), 0x2013, 0x2019]]
    letters = [c for c in letters if not set(c.encode()) & {0x81, 0x8D, 0x8F, 0x90, 0x9D}]
    titles = [f"Moss{chance.choice(letters)}s on wall{chance.choice(letters)}" for _ in range(200)]
    assert all(unicodedata.is_normalized("NFC", title) for title in titles)
    assert findings(crossref(title=titles), "--select", "text") == []
    text = crossref(title=[title.encode().decode(encoding) for title in titles])
    for finding in reversed(findings(text, "--select", "text")):
        text = edited(text, finding)
    assert text == crossref(title=titles)


def test_every_name_that_bibtex_refuses_is_reported(tmp_path):
    chance = random.Random(2)
    words = ["Ilse", "Varga", "P.", "van", "Holm,", "Li,", "I.,", "Jr.,", "{Moss, Ltd}", '{\\"O}rn']
    names = [" ".join(chance.choices(words, k=chance.randint(1, 6))) for _ in range(400)]
    text = "".join(entry(key=f"k{i}", author=name) for i, name in enumerate(names))
    (tmp_path / "t.bib").write_text(text)
    (tmp_path / "t.aux").write_text("\\citation{*}\n\\bibdata{t}\n\\bibstyle{t}\n")
    (tmp_path / "t.bst").write_text(
        'ENTRY {author}{}{}\nFUNCTION {article} { author #1 "{ll}" format.name$ pop$ }\n'
        "READ\nITERATE {call.type$}\n")
    log = subprocess.run(["bibtex", "t"], cwd=tmp_path, capture_output=True, text=True,
                         env={**os.environ, "BIBINPUTS": ".", "BSTINPUTS": "."}).stdout
    refused = set(re.findall(r"for entry (k\d+)", log))
    assert len(refused) > 100
    assert refused <= {finding["record"] for finding in findings(text, *DEFAULTS)}


def test_fixes_settle_on_any_mixture():
    chance = random.Random(3)
    pieces = ["Moss", "I. Varga", "Holm, P.", " ", " ", " and ", ", ", "; ", " et al.", "Jr.", "&",
              "&amp;", "\\&", "%", "_", "$", "\\beta", "Ã¼", "â€“", "u¨", "\u200b", "<i>a</i>",
              '{\\"o}', "\\url{a_b}"]
    text = "".join(
        entry(key=f"k{i}", **{chance.choice(["author", "title"]):
                              "".join(chance.choices(pieces, k=chance.randint(1, 7)))})
        for i in range(500))
    for _ in range(8):
        fixable = {f["record"]: f for f in findings(text, *DEFAULTS) if f["fix"]}
        for finding in reversed(fixable.values()):
            text = edited(text, finding)
    assert not fixable
    assert findings(text, "--select", "syntax") == []
    assert len(records(text)) == 500


@pytest.mark.parametrize("kind, field, value, options, mended", [
    ("inproceedings", "booktitle", "In Proceedings of Moss", (), "Proceedings of Moss"),
    ("incollection", "booktitle", "In: Old Walls", (), "Old Walls"),
    ("incollection", "booktitle", "In Search of Moss", (), None),
    ("techreport", "number", "No. 7", (), None),
    ("article", "number", "November 3", (), None),
    ("book", "edition", "2nd ed.", (), None),
    ("book", "edition", "2nd ed.", ("--dialect", "bibtex"), "2nd"),
    ("book", "edition", "Revised", ("--dialect", "bibtex"), None),
])
def test_labels_that_a_style_adds(kind, field, value, options, mended):
    text = entry(kind, **{field: value})
    found = findings(text, "--select", "field-label", *options)
    assert [edited(text, f) for f in found] == ([entry(kind, **{field: mended})] if mended else [])


def test_an_address_belongs_in_url():
    finding = only_finding(entry(note="At https://example.org/a_b"), "tex-unescaped")
    assert "\\url{}" in finding["message"]


def test_a_labelled_volume_is_one_finding():
    only_finding(entry(volume="Volume 9"), "field-label", ("--pedantic",))


def test_empty_braces_are_an_empty_name():
    assert rules(entry(author="Varga, Ilse and {}")) == ["name-malformed"]


def test_a_short_family_name_in_capitals_is_suspect():
    assert rules(entry(author="BERG, ILSE"), "--pedantic") == ["name-suspect"]


@pytest.mark.parametrize("key, author, is_two", [
    ("a", "Priya Varga, Per Holm", True),
    ("a", "Jos{\\'e} Varga, Wei Li", True),
    ("varga2019", "Ilka Varga, Per Holm", True),
    ("a", "García Holm, Ana María", False),
    ("holm2019", "García Holm, Ana María", False),
    ("carlos2019", "Carlos Aguirre, Ana Rubí", False),
])
def test_given_names_and_the_key_tell_two_people_from_one(key, author, is_two):
    assert rules(entry(key=key, author=author)) == ["name-separator"] * is_two


@pytest.mark.parametrize("field, value, rule", [
    ("abstract", "NA", "field-placeholder"),
    ("abstract", "Moss\u200b grows", "text-invisible"),
    ("keywords", "MÃ¼ller", "text-mojibake"),
])
def test_what_is_never_cited_is_a_note(field, value, rule):
    assert findings(entry(**{field: value})) == []
    found = findings(entry(**{field: value}), "--pedantic")
    assert [(finding["rule"], finding["severity"]) for finding in found] == [(rule, "note")]
