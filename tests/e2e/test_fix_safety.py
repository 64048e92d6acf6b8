"""A safe fix changes no meaning, and an unsafe one writes no nonsense."""

import json

import pytest
from harness import entry, findings, rules, run, work

LEADER = "=LDR  00000nam a2200000 a 4500\n=001  1\n=245  00$aMoss\n"


def fixed(text, *options):
    result = run("--no-config", "--fix", "--pedantic", *options, "-", text=text)
    assert result.returncode != 2, result.stderr
    return result.stdout


def with_line(line):
    return entry().replace("  year", f"  {line}\n  year")


@pytest.mark.parametrize(
    "note",
    [
        r"$\pmatrix{A&B\cr C&0}$",
        r"$\cases{1&odd\cr 0&even}$",
        r"\cases{1&odd}",
        r"$\bordermatrix {&a\cr b&1}$",
        r"\mintinline{c}{a&b}",
        r"\mintinline[style=bw]{c}|a&b_c|",
    ],
)
def test_an_ampersand_that_parts_columns_or_is_code_is_no_fault(note):
    assert rules(entry(note=note)) == []
    assert rules(entry(note=note + " moss & peat")) == ["tex-unescaped"]


@pytest.mark.parametrize(
    "fields",
    [
        {"note": r"$\smallgrid{1&2}$"},
        {"note": r"\mytable[2]{a}{b&c}"},
        {"note": r"\code{#define}"},
        {"note": "Report 2019%\n    b"},
        {"title": r"Growth as \(x^AB\)"},
        {"title": r"The \verb|getURL| call"},
        {"title": "Moss on Mu\u0308\u2126"},
        {"title": "Zweite Auf\u200clage"},
        {"title": "Walls of 19\u200b20"},
        {"doi": "10.5555/moss\u20104"},
        {"doi": "10.5555/a\u202810.5555/b"},
        {"date": "3/2019", "year": None},
        {"keywords": "stars; rotation; stars; late-type"},
    ],
)
def test_a_fix_that_rests_on_a_guess_is_unsafe(fields):
    text = entry(**fields)
    assert fixed(text) == text != fixed(text, "--unsafe")


@pytest.mark.parametrize(
    "before, after",
    [
        (r"\emph{Moss & peat}", r"\emph{Moss \& peat}"),
        (r"\code{a} & peat", r"\code{a} \& peat"),
        ("$x$ & 50% peat", r"$x$ \& 50\% peat"),
        ("Mo\u200bss on Mu\u0308ll", "Moss on Müll"),
    ],
)
def test_a_plain_fault_keeps_its_safe_fix(before, after):
    assert fixed(entry(note=before)) == entry(note=after)


@pytest.mark.parametrize("note", ["Gr\\o\u0301n", "Gra\\ss&#101;r"])
def test_no_edit_changes_the_name_of_a_command(note):
    assert fixed(entry(note=note), "--unsafe") == entry(note=note)


def test_a_subject_heading_is_not_cut_at_its_commas():
    text = entry(keywords="Mosses Handbooks, manuals, etc. Ferns Handbooks, manuals, etc.")
    assert fixed(text, "--unsafe") == text


def test_the_order_of_entries_that_lend_fields_is_kept():
    text = "@xdata{one, note = {1}}\n@xdata{two, note = {2}}\n" + entry(xdata="one,two,one")
    assert fixed(text) == text


def test_a_marc_field_may_be_paired_with_another_by_its_place():
    paired = LEADER + "=074  \\\\$a0999\n" * 2 + "=086  0\\$aZ 1:7\n=086  0\\$aZ 1:8\n"
    assert (rules(paired), fixed(paired, "--unsafe")) == ([], paired)
    media = LEADER + "=337  \\\\$aunmediated\n" * 2 + "=338  \\\\$avolume\n=338  \\\\$asheet\n"
    assert fixed(media) == media


def test_the_json_member_that_counts_is_not_removed():
    text = json.dumps(work(page="3")).replace('"page"', '"page": "3", "page": "4", "page"')
    assert json.loads(fixed(text, "--unsafe"))["page"] == "3"


@pytest.mark.parametrize("line", ["funding_text\u00a01={The Fern Fund},", "@location = {Fernby},"])
def test_a_name_that_bibtex_reads_is_left_as_it_is(line):
    assert (rules(with_line(line)), fixed(with_line(line), "--unsafe")) == ([], with_line(line))


@pytest.mark.parametrize("hidden", ["\u200b", "\u00a0", "\ufeff", "\u00ad"])
def test_a_hidden_character_is_taken_out_of_a_known_name(hidden):
    text = entry().replace("title", f"ti{hidden}tle")
    assert "text-invisible" in rules(text) and "field-typo" not in rules(text)
    assert fixed(text) == entry()


@pytest.mark.parametrize(
    "meant", ["Norway’s walls", "Müller", "Étude à part", "Łódź", "25°C", "β-cells", "Москва"]
)
@pytest.mark.parametrize("misreadings", [["mac_roman"], ["cp1252", "mac_roman"]])
def test_mac_roman_mojibake_is_undone(meant, misreadings):
    text = meant
    for encoding in misreadings:
        text = "".join(
            bytes([byte]).decode(encoding, "ignore") or chr(byte) for byte in text.encode()
        )
    (finding,) = findings(entry(note=text))
    assert finding["rule"] == "text-mojibake" and "Mac OS Roman" in finding["message"]
    assert fixed(entry(note=text), "--unsafe") == entry(note=meant)


@pytest.mark.parametrize(
    "note", ["2√π", "n≈∞", "‚Äpfel‘", "Nord–Österreich", "¬∑x", "cœur—à vif", "SÃO"]
)
def test_honest_text_is_not_taken_for_mac_roman(note):
    assert rules(entry(note=note)) == []


@pytest.mark.parametrize("note", ["Monta¯na", "Montan¯a", "NorwayÑ¢s"])
def test_no_letter_is_made_up(note):
    assert rules(entry(note=note)) != []
    assert fixed(entry(note=note), "--unsafe") == entry(note=note)


def test_quotation_marks_are_written_as_tex_has_them():
    text = entry(note="The &quot;green&quot; wall (&#34;moss&#34;)")
    assert fixed(text, "--unsafe") == entry(note="The ``green'' wall (``moss'')")


@pytest.mark.parametrize("options", [["--select", "text"], ["--ignore", "syntax"], []])
def test_fixes_that_would_break_the_syntax_are_refused(tmp_path, options):
    # Without its zero-width space, the title's second line begins a record.
    text = "TY  - BOOK\nTI  - Moss in the\n\u2060TY  - BOOK\nER  - \n"
    (tmp_path / "refs.ris").write_text(text, encoding="utf-8")
    result = run("--fix", *options, cwd=tmp_path)
    assert (result.returncode, (tmp_path / "refs.ris").read_text(encoding="utf-8")) == (2, text)
    assert "harder to read" in result.stderr


def test_a_syntax_error_is_not_mended_when_its_rule_is_off():
    text = with_line("volume = {3} doi = {doi:10.5555/moss.4},")
    assert fixed(text, "--select", "doi") == text.replace("doi:", "")


def test_capitals_become_initials_only_among_such_names():
    def people(names):
        text = fixed(entry(author=names), "--unsafe", "--select", "name-separator")
        return text.split("{")[2].split("}")[0]

    assert people("Varga I, Holm PJ, Okoro T") == "Varga, I and Holm, PJ and Okoro, T"
    assert people("Ilse Varga, Per Holm, Fernby NLP") == "Ilse Varga and Per Holm and Fernby NLP"
    assert people("Fernby NLP, Ilse Varga, Per Holm") == "Fernby NLP and Ilse Varga and Per Holm"
