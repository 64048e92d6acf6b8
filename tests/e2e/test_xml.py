"""What all XML formats share: values and their spans, entities, faults, limits and edits."""

import random
import subprocess

import pytest
from harness import findings, marked, records, rules, run

DOCTYPE = '<!DOCTYPE article PUBLIC "-//NLM//DTD JATS v1.3//EN" "absent.dtd">'
DAMAGED = "MarrÃ£o"


def article(title="Moss", prolog=""):
    return (
        f"{prolog}<article><front><article-meta>\n"
        '<article-id pub-id-type="doi">10.5555/moss.7</article-id>\n'
        f"<title-group><article-title>{title}</article-title></title-group>\n"
        "</article-meta></front></article>\n"
    )


def article_set(*titles):
    return "<pmc-articleset>" + "".join(map(article, titles)) + "</pmc-articleset>"


def title_of(text):
    [record] = records(text)
    return next(field["value"] for field in record["fields"] if field["role"] == "title")


def declaring(declarations):
    return f"<!DOCTYPE article [{declarations}]>"


@pytest.mark.parametrize(
    "source, prolog, value",
    [
        ("  Moss  on walls ", "", "Moss  on walls"),
        ("\n  Moss\r\n  on\rwalls\n", "", "Moss on walls"),
        ("<italic>Bryum </italic>\n on H<sub>2</sub>O", "", "Bryum on H2O"),
        ('Moss<b title="a > b">es</b><!-- <b> --><?pi x?>', "", "Mosses"),
        ("Moss<break/>walls", "", "Moss walls"),
        ("A &amp; B &#233;&#x1F33F; &lt;", "", "A & B é🌿 <"),
        ("A <![CDATA[<b> &amp;]]> C", "", "A <b> &amp; C"),
        ("1&ndash;2 &eacute;&Ccaron;&lsqb;", DOCTYPE, "1–2 éČ["),
        ("&j;!", declaring('<!ENTITY j "&b; &#38;#38; Fen"><!ENTITY b "Bog">'), "Bog & Fen!"),
        ("&ndash;", declaring('<!ENTITY % sets SYSTEM "absent.ent"> %sets;'), "–"),
    ],
)
def test_values(source, prolog, value):
    assert title_of(article(source, prolog)) == value


@pytest.mark.parametrize(
    "source, place",
    [
        (f"A &amp; <i>B</i>\n  {DAMAGED}", "Ã£"),
        (f"<![CDATA[& {DAMAGED}]]>", "Ã£"),
        ("Marr&#195;&#xA3;o", "&#195;&#xA3;"),
    ],
)
def test_spans_lead_back_to_the_source(source, place):
    text = article(source)
    [finding] = findings(text, "--select", "text-mojibake")
    assert marked(text, finding).removeprefix("Marr").removesuffix("o") == place


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_declared_encodings(encoding):
    text = article("Mousse séchée", f'<?xml version="1.0" encoding="{encoding}"?>')
    assert title_of(text.encode(encoding)) == "Mousse séchée"


def test_invalid_bytes_do_not_stop_the_check():
    text = article_set("s\0ch\0e", DAMAGED).encode().replace(b"\0", b"\xe9")
    assert rules(text, "--select", "encoding,syntax,text-mojibake") == [
        "encoding-invalid",
        "text-mojibake",
    ]


def test_external_entities_are_not_read(tmp_path):
    (tmp_path / "other.txt").write_text("Elsewhere")
    prolog = declaring(f'<!ENTITY other SYSTEM "{tmp_path}/other.txt">')
    assert title_of(article("A &other;", prolog)) == "A &other;"


@pytest.mark.parametrize(
    "source, place, words",
    [
        ("Moss & walls", "&", "write &amp;"),
        ("R&D; walls", "&D;", "not declared"),
        ("R&D walls", "&", "write &amp;"),
        ("a < b", "<", "write &lt;"),
        ("<i>Bryum", "</article-title>", "<i>, which is still open"),
        ("a\x1bb", "\x1b", "U+001B"),
        ("a&#27;b", "&#27;", "does not allow"),
        ("a<!-- b", "<!", "never closed"),
        ("a<![CDATA[b", "<!", "never closed"),
    ],
)
def test_one_syntax_error_among_the_findings_of_the_other_records(source, place, words):
    text = article_set(DAMAGED, source, DAMAGED)
    first, fault, last = findings(text, "--select", "syntax,text-mojibake,field")
    assert [first["rule"], last["rule"]] == ["text-mojibake"] * 2
    assert fault["rule"] == "syntax-error"
    assert (marked(text, fault), fault["line"]) == (place, 7)
    assert words in fault["message"]
    assert fault["record"] == "10.5555/moss.7"


def test_a_file_cut_anywhere_gives_one_syntax_error():
    text = article("A &amp; <i a='1'>B</i><![CDATA[C]]><!-- d -->", DOCTYPE).rstrip()
    for size in random.Random(1).sample(range(1, len(text)), 60):
        assert rules(text[:size], "--from", "jats") == ["syntax-error"], text[:size]


@pytest.mark.parametrize(
    "above",
    ["\n\n", "This file has no style information.\n", "HTTP/2 200\r\nlink: <https://x>\r\n\r\n"],
)
def test_records_below_stray_text_are_checked(above):
    text = above + article(DAMAGED, '<?xml version="1.0"?>')
    assert rules(text) == ["syntax-error", "text-mojibake"]


DOUBLING = '<!ENTITY e0 "moss">' + "".join(
    f'<!ENTITY e{n + 1} "&e{n};&e{n};">' for n in range(40)
)


@pytest.mark.parametrize(
    "source, prolog, limit",
    [
        ("&e40;", declaring(DOUBLING), "16 MiB"),
        ("&e18;" * 40, declaring(DOUBLING), "16 MiB"),
        ("&a;", declaring('<!ENTITY a "&b;"><!ENTITY b "&a;">'), "circle"),
        ("<i>" * 300, "", "256 levels"),
        ("moss " * (4 << 20), "", "16 MiB"),
        ("<i/>" * 8_100_000, "", "8 million elements"),
        ("<i " + " ".join(f'a{n}=""' for n in range(50_000)) + "/>", "", "10,000 attributes"),
    ],
    ids=["doubling", "repeating", "circle", "nesting", "value", "elements", "attributes"],
)
def test_limits(source, prolog, limit):
    result = run("--no-config", "-", text=article(source, prolog))
    assert result.returncode == 2
    assert limit in result.stderr


def test_an_unread_rest_is_no_success_with_syntax_error_off():
    result = run("--no-config", "--select", "text", "-", text=article_set("A & B", DAMAGED))
    assert result.returncode == 2
    assert "could not be read" in result.stderr


@pytest.mark.parametrize("line_end", ["\n", "\r\n", ""])
def test_batches_change_no_finding(line_end):
    chance = random.Random(2)
    titles = [f"{'é ' * chance.randrange(900)}{DAMAGED}" for _ in range(400)]
    titles[200] = "<i>fen</i> " * 30000 + DAMAGED
    text = article_set(*titles).replace("\n", line_end).encode()
    found = findings(text, "--select", "text-mojibake,encoding,syntax")
    assert len(found) == len(titles)
    assert len({marked(text, finding) for finding in found}) == 1


@pytest.mark.parametrize(
    "source, mended",
    [
        (f"A &amp; <i>{DAMAGED}</i>", "A &amp; <i>Marrão</i>"),
        (f"<![CDATA[& {DAMAGED}]]>", "<![CDATA[& Marrão]]>"),
        ("Marr&#195;&#163;o", "Marr&#xE3;o"),
        ("a &amp;lt; b", "a &lt; b"),
        ("<![CDATA[a &lt; b]]>", "<![CDATA[a < b]]>"),
        ("MarrÃ<i>£o</i>", "MarrÃ<i>£o</i>"),
    ],
)
def test_edits_are_escaped(source, mended):
    result = run("--no-config", "--fix", "--unsafe", "-", text=article(source))
    assert result.stdout == article(mended)
    subprocess.run(["xmllint", "--noout", "-"], input=result.stdout.encode(), check=True)


def test_a_removed_element_takes_its_line():
    line = "  <elocation-id>e7</elocation-id>\r\n"
    once, twice = (article().replace("<title-g", line * n + "<title-g") for n in (1, 2))
    assert run("--no-config", "--fix", "--unsafe", "-", text=twice).stdout == once
