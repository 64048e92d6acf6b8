"""What exporters, templates and text generators leave in a record."""

import json

import pytest
from harness import entry, findings, rules, run, work


def ris(title):
    return f"TY  - JOUR\nAU  - Varga, Ilse\nTI  - {title}\nJO  - Bog Letters\nPY  - 2019\nER  - \n"


@pytest.mark.parametrize("field, value, rule, mended", [
    ("doi", "10.5555/S123/FIGURES/3", "doi-suspect", "10.5555/S123"),
    ("doi", "10.5555/bog/12.3/SUPPL_FILE/S1.PDF", "doi-suspect", "10.5555/bog/12.3"),
    ("doi", "10.1101/2019.01.30.927871v2.full", "doi-suspect", "10.1101/2019.01.30.927871"),
    ("url", "https://example.org/a{\\_}b{~}c", "url-escaped", "https://example.org/a_b~c"),
    ("title", "Moss in Le{'o}n", "tex-garbled", "Moss in Le{\\'o}n"),
    ("title", "Moss\\textendashfern", "tex-garbled", "Moss{\\textendash}fern"),
    ("title", "The \\{DNA\\} of moss", "tex-garbled", "The {DNA} of moss"),
    ("title", "Moss on walls,", "text-fragment", "Moss on walls"),
    ("title", "Moss [cite: 12] on walls【4†source】", "text-chat-marker", "Moss on walls"),
    ("url", "https://example.org/a?utm_source=chatgpt.com", "text-chat-marker",
     "https://example.org/a"),
    ("primaryclass", "id='q-bio.PE' is_active=True", "arxiv-invalid", "q-bio.PE"),
])
def test_leftovers_that_can_be_mended(field, value, rule, mended):
    text = entry(**{field: value})
    assert rules(text) == [rule]
    result = run("--no-config", "--fix", "--unsafe", "-", text=text)
    assert result.stdout == entry(**{field: mended})


@pytest.mark.parametrize("changes, rule", [
    ({"journal": "Bog Letters 2019 8:1"}, "field-buried"),
    ({"journal": "Bog Letters, Vol. 8"}, "field-buried"),
    ({"journal": "Bog Letters, 8(1)"}, "field-buried"),
    ({"journal": "Master's Thesis, Bog University"}, "type-mismatch"),
    ({"journal": "… Journal of Bogs"}, "text-fragment"),
    ({"journal": "Dissertation"}, "type-mismatch"),
    ({"volume": "[Epub ahead of print]"}, "field-misplaced"),
    ({"author": "Kov{\\dbend}cs, Ilse"}, "text-lost-character"),
    ({"doi": "10.1016/j.bog.2019.xxxxxx.2"}, "field-placeholder"),
    ({"doi": "10.XXXX/moss"}, "field-placeholder"),
    ({"isbn": "978-3-XXX-XXXXX-1"}, "field-placeholder"),
    ({"url": "https://example.org/forum?id=XXXXXXX"}, "field-placeholder"),
    ({"note": "arXiv:1905.XXXXX"}, "field-placeholder"),
    ({"eprint": "1905.xxxxx", "eprinttype": "arxiv"}, "field-placeholder"),
    ({"eprint": "arXiv:1905.01234", "archiveprefix": "arXiv"}, "field-label"),
    ({"journal": "arXiv preprint arXiv:1913.01234"}, "arxiv-invalid"),
    ({"url": "https://arxiv.org/pdf/1905.0123v2.pdf"}, "arxiv-invalid"),
    ({"note": "arXiv:4905.01234"}, "arxiv-invalid"),
    ({"journal": "CoRR", "volume": "abs/2105.01234"}, "arxiv-mismatch"),
    ({"journal": "arXiv:1905.01234", "doi": "10.48550/arXiv.1905.04321"}, "arxiv-mismatch"),
    ({"eprint": "1905.01234", "url": "https://arxiv.org/abs/1905.04321"}, "arxiv-mismatch"),
    ({"title": "{RETRACTED} {ARTICLE}: Moss"}, "work-retracted"),
    ({"title": "Moss (Retracted article. See vol. 9, pg. 1, 2020)"}, "work-retracted"),
    ({"title": "WITHDRAWN: Moss"}, "work-retracted"),
])
def test_leftovers(changes, rule):
    assert rules(entry(**changes)) == [rule]


@pytest.mark.parametrize("changes", [
    {"doi": "10.5555/thesis/10251/1447"},
    {"doi": "10.5555/archives-XXXXVIII-4"},
    {"doi": "10.5555/rs.3.rs-2002756/v1"},
    {"url": "https://example.org/a\\_b?id={E3C5}"},
    {"title": 'M{"u}ller{\'s} moss \\textendash{} a survey [cited 12 times]'},
    {"journal": "Thesis Eleven"},
    {"journal": "Dissertation Abstracts International"},
    {"journal": "Ninth Conference on Moss (Volume 1: Long Papers)"},
    {"journal": "Moss 2000 (1)"},
    {"volume": "Suppl"},
    {"title": "And the moss grew …"},
    {"title": "Moss on $\\{AB\\}$ and \\{walls\\}"},
    {"eprint": "2105.01234", "archiveprefix": "arXiv"},
    {"journal": "arXiv preprint arXiv:2001.00012"},
    {"journal": "arXiv:1905.01234v2", "url": "https://arxiv.org/abs/1905.01234v1"},
    {"journal": "arXiv:1905.01234", "note": "Extends arXiv:1805.04321"},
    {"title": "Retracted papers on moss"},
    {"title": "Retraction: Moss on old walls"},
])
def test_their_sound_neighbours(changes):
    assert findings(entry(**changes)) == []


@pytest.mark.parametrize("title, rule", [
    ('M\\"uller\\textquoteright s moss', "tex-stray"),
    ("Moss \\& fern", "tex-stray"),
    ("Moss in {E}urope", "tex-stray"),
    ("Moss at $T_c$", "tex-stray"),
    ("Moss &amp; fern", "text-markup"),
    ("Moss for US$5 or $10 a sack", None),
    ("The folder C:\\data\\bog and the set {A}", None),
    ("Moss on Fe<sub>4</sub>N", None),
])
def test_formats_without_tex(title, rule):
    assert rules(ris(title)) == ([rule] if rule else [])


def test_a_registry_shows_mathematics():
    assert rules(json.dumps(work(title=["Moss at $\\text{T}_c$ &amp; below"]))) == []


@pytest.mark.parametrize("updates, is_retracted", [
    ({"updated_by": [{"type": "retraction"}]}, True),
    ({"updated_by": [{"type": "retraction"}, {"type": "reinstatement"}]}, False),
    ({"updated_by": [{"type": "correction"}]}, False),
    ({"update_to": [{"type": "retraction"}]}, False),
])
def test_a_registry_record_that_says_it_is_retracted(updates, is_retracted):
    assert rules(json.dumps(work(**updates))) == ["work-retracted"] * is_retracted


@pytest.mark.parametrize("changes, rule", [
    ({"journal": "Bog Letters, no. 5"}, "field-buried"),
    ({"journal": "Bog Letters, issue 3"}, "field-buried"),
    ({"journal": "Bog Letters Special Issue 3"}, None),
    ({"journal": "Masterarbeit, Universität Bogheim"}, "type-mismatch"),
    ({"journal": "Tesis doctoral, Universidad de Musgo"}, "type-mismatch"),
    ({"journal": "Tesis Psicológica"}, None),
    ({"journal": "In P. Holm and A. Berg, eds., Mosses"}, "type-mismatch"),
    ({"journal": "In Vivo"}, None),
    ({"journal": "arXiv preprint arXiv:XXXX.XXXXX"}, "field-placeholder"),
    ({"volume": "im Druck"}, "field-misplaced"),
    ({"volume": "в печати"}, "field-misplaced"),
    ({"title": "Moss on walls citeturn0search3"}, "text-chat-marker"),
])
def test_leftovers_in_other_words(changes, rule):
    assert rules(entry(**changes)) == ([rule] if rule else [])


def test_an_empty_type():
    assert rules(ris("Moss").replace("JOUR", "")) == ["type-unknown"]


def marc(*lines):
    coded = "=008  190501s2000" + "\\" * 4 + "xx" + "\\" * 18 + "eng\\d"
    head = ["=LDR  00000nam a2200000 a 4500", coded, "=245  00$aMoss."]
    return "\n".join([*head, *lines, ""])


@pytest.mark.parametrize("text, rule", [
    (entry(pages="arXiv:1901.00001", eprint="1901.00001"), "field-misplaced"),
    (entry(acknowledgement="X").replace("{X}", "ack-iv"), "macro-undefined"),
    (marc("=650  \\0$aMosses.", "=650  \\0$aMosses."), "duplicate-value"),
])
def test_what_does_no_harm_is_a_note(text, rule):
    assert rules(text) == []
    assert [found["severity"] for found in findings(text, "--select", rule)] == ["note"]


@pytest.mark.parametrize("date, expected", [
    ("c1999.", []), ("1999.", ["date-mismatch"]), ("c1990.", ["date-mismatch"]),
])
def test_a_book_may_appear_in_the_year_after_its_copyright(date, expected):
    assert rules(marc(f"=260  \\\\$c{date}")) == expected
