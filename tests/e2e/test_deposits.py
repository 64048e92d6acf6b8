"""What a registry would refuse stops the gate, and what harms a record draws a warning."""

import json
import re

import pytest
from harness import FIXTURES, findings, marked, run, work

DEPOSIT = (FIXTURES / "deposits/clean.xml").read_text()
PAGE = "https://fernpress.org/bog/7"


def found(text, *options):
    return [(item["severity"], item["rule"]) for item in findings(text, *options)]


def changed(old, new, text=DEPOSIT):
    result, count = re.subn(old, new, text, count=1, flags=re.S)
    assert count == 1
    return result


def abstract(content):
    return f'<abstract xmlns="http://www.ncbi.nlm.nih.gov/JATS1">{content}</abstract>'


CROSSMARK = "<crossmark><crossmark_policy>10.21105/policy</crossmark_policy></crossmark>"
MATH = '<m:math xmlns:m="http://www.w3.org/1998/Math/MathML"><m:mi>x</m:mi><m:none/></m:math>'
REFUSED = [
    ("<doi_data>.*</doi_data>", "", "field-missing"),
    ('<publication_date media_type="online"><month>.*?</publication_date>', "", "field-missing"),
    ("<registrant>Fern Press", "<registrant>", "field-missing"),
    ("<surname>Varga</surname>", "", "field-missing"),
    (' sequence="first"', "", "field-missing"),
    ("<first_page>11</first_page>", "", "field-missing"),
    ('<citation key="r1">', "<citation>", "field-missing"),
    ("<contributors>.*</contributors>", "<contributors/>", "field-missing"),
    ("<ORCID>https://orcid.org/", "<ORCID>", "field-shape"),
    ("<resource>https://", "<resource>", "field-shape"),
    ("<month>02</month><day>26</day>", "<day>26</day><month>02</month>", "field-shape"),
    ("<month>02", "<month>Feb", "field-shape"),
    ("<volume>8", "<volume>" + "8" * 33, "field-shape"),
    ("<doi>10.5334", "<volume/><doi>10.5334", "field-shape"),
    ("<doi>10.5334", "<doi>\n  10.5334", "field-shape"),
    ("<pages>(.*)</pages>", r"<page>\1</page>", "field-shape"),
    ("</journal_article>", "</journal_article><journal_articel/>", "field-shape"),
    ("</surname>", "</surname><affiliation>Fen College</affiliation>", "field-shape"),
    ('"author"', '"Author"', "value-unknown"),
    ('"electronic"', '""', "value-unknown"),
    ('"vor"', '"final"', "value-unknown"),
    ("<doi>10.5334", "<doi>https://doi.org/10.5334", "doi-not-bare"),
    ("151</doi>", "151</doi><doi>10.5334/jors.152</doi>", "duplicate-field"),
    ("old walls", "<italic>old</italic> walls", "field-shape"),
    ("Bog Letters", "Bog <i>Letters</i>", "field-shape"),
    ("</contributors>", f"</contributors>{abstract('Moss grows.')}", "field-shape"),
    ("</contributors>", f"</contributors>{abstract('<p>Moss <b>grows</b>.</p>')}", "field-shape"),
    ("<titles>.*</titles>", r"\g<0>" * 21, "field-shape"),
    ("(<issn.*</issn>)", r"\1" * 7, "field-shape"),
    ("(<fr:program.*</fr:program>)\n(<ai:program.*</ai:program>)", r"\2\1", "field-shape"),
    ("(<ai:program.*</ai:program>)", r"\1\1", "field-shape"),
    ("<fr:program", f"{CROSSMARK}<fr:program", "field-shape"),
    ("(<doi_data>.*</doi_data>)\n(<citation_list>.*</citation_list>)", r"\2\1", "field-shape"),
    ("<pages>", "<volume>8</volume><pages>", "field-shape"),
    ("<volume>8", "<volume>\n" + " " * 32 + "8", "field-shape"),
    ("<journal_metadata>.*</journal_metadata>", "", "field-shape"),
    ("<last_page>19", "<last_page>", "field-shape"),
    ("<citation_list>.*</citation_list>", "<citation_list>Okoro</citation_list>", "field-shape"),
    (' name="funder_name">(.*</fr:assertion>)<fr:ass.*123</fr:assertion>', r">\1", "field-missing"),
    ("<given_name>Tam.*?</ORCID>", "", "field-missing"),
    ("<journal_article>", '<journal_article language="eng">', "value-unknown"),
    ("<resource>", '<resource mime_type="pdf">', "value-unknown"),
]


@pytest.mark.parametrize("old, new, rule", REFUSED)
def test_a_refusal_is_one_error(old, new, rule):
    assert found(changed(old, new)) == [("error", rule)]


@pytest.mark.parametrize(
    "old, new",
    [
        ("old walls", f"<i>old <sup>2</sup></i> {MATH} walls<!-- <italic> -->"),
        ("Bog Letters", "<![CDATA[Bog]]> Letters<?page 2?>"),
        ("</contributors>", f"</contributors>{abstract('<!-- x --><p>Moss <sc>b</sc>.</p>')}"),
        ("</title>", "</title><original_language_title>Moos</original_language_title>"
         "<subtitle>Ein Versuch</subtitle>"),
        ("<fr:program.*</ai:program>", CROSSMARK),
        ("<fr:program.*</ai:program>", "<crossmark/>"),
        ("<volume>8", "<volume>\n  8"),
    ],
)
def test_what_the_schema_allows_passes(old, new):
    assert found(changed(old, new)) == []


def test_a_book_needs_its_type():
    book = """<book book_type="monograph"><book_metadata><titles><title>Moss</title></titles>
    <publication_date><year>2019</year></publication_date><noisbn reason="monograph"/>
    <publisher><publisher_name>Fern Press</publisher_name></publisher></book_metadata></book>"""
    text = changed("<journal>.*</journal>", book)
    assert found(text) == []
    assert found(changed(' book_type="monograph"', "", text)) == [("error", "field-shape")]
    both = changed("<noisbn", "<isbn>9780306406157</isbn><noisbn", text)
    assert "noisbn may not stand beside isbn" in findings(both)[0]["message"]


def test_reading_every_field_for_a_pack_changes_no_finding(tmp_path):
    rule = {"id": "house-note", "kind": "forbid", "field": "note", "pattern": "."}
    (tmp_path / "pack.json").write_text(json.dumps({"rules": [rule]}))
    for text in [DEPOSIT] + [changed(old, new) for old, new, _ in REFUSED]:
        assert found(text, "--rules", tmp_path / "pack.json") == found(text)


@pytest.mark.parametrize(
    "old, new, rule",
    [
        ("<contributors>.*</contributors>", "", "field-missing"),
        ('<fr:assertion name="funder_name">.*?(</fr:assertion>){2}', "", "field-missing"),
        (PAGE, "https://doi.org/10.21105/BOG.7", "url-landing"),
        (PAGE, "http://localhost:8080/7", "url-landing"),
        (PAGE, "http://me@192.168.1.20/7", "url-landing"),
        (PAGE, "http://ojs/7", "url-landing"),
        (PAGE, "https://journal.test/7", "url-landing"),
    ],
)
def test_harm_is_one_warning(old, new, rule):
    assert found(changed(old, new)) == [("warning", rule)]


@pytest.mark.parametrize(
    "page", ["https://doi.org/10.21105/bog.8", "http://10.fernpress.org/7", "http://172.32.0.1/7"]
)
def test_other_landing_pages_pass(page):
    assert found(changed(PAGE, page)) == []


def test_two_articles_with_one_landing_page():
    article = re.search("<journal_article>.*</journal_article>", DEPOSIT, re.S)[0]
    other = article.replace("bog.7", "bog.8").replace("Moss on old walls", "Lichen returns")
    text = DEPOSIT.replace(article, article + other.replace(PAGE, "http" + PAGE[5:] + "/"))
    assert found(text) == [("warning", "duplicate-identifier")]
    assert ("warning", "duplicate-identifier") not in found(DEPOSIT.replace(article, article * 2))


def test_each_version_has_its_own_demands():
    affiliated = changed("</surname>", "</surname><affiliation>Fen College</affiliation>")
    assert found(affiliated.replace("5.3.1", "4.4.2")) == []
    three_letters = changed("<journal_article>", '<journal_article language="eng">')
    assert found(three_letters.replace("5.3.1", "5.4.0")) == []
    opts = changed("<journal_article>", '<journal_article reference_distribution_opts="any">')
    assert found(opts) == [] != found(opts.replace("5.3.1", "5.4.0"))
    roles = changed(' contributor_role="author">(.*?</surname>)', r'>\1<role type="author"/>')
    assert found(roles.replace("5.3.1", "5.5.0")) == [] != found(roles)


def test_what_crossref_already_holds_is_no_deposit():
    text = changed("<ORCID>https://orcid.org/", "<ORCID>")
    held = f"<doi_record><crossref>{re.search('<body>(.*)</body>', text, re.S)[1]}</crossref>"
    assert found(re.sub("(</?)(fr|ai):", r"\1", held) + "</doi_record>") == []
    author = {"given": "Ilse", "family": "Varga", "sequence": "second"}
    assert found(json.dumps(work(author=[author]))) == [("warning", "value-unknown")]


def test_a_level_that_the_user_chose_stays(tmp_path):
    (tmp_path / "a.xml").write_text(changed('"author"', '"Author"'))
    assert run(cwd=tmp_path).returncode == 1
    (tmp_path / ".citevet.json").write_text('{"rules": {"value": "warning"}}')
    result = run(cwd=tmp_path)
    assert result.returncode == 0 and "warning" in result.stdout


RESOURCE = """<resource xmlns="http://datacite.org/schema/kernel-4">
<identifier identifierType="DOI">10.5555/moss.7</identifier>
<creators><creator><creatorName nameType="Personal">Varga, Ilse</creatorName></creator></creators>
<titles><title xml:lang="en">Moss data</title></titles><publisher>Fern Press</publisher>
<publicationYear>2019</publicationYear><resourceType resourceTypeGeneral="Dataset"/>
<contributors><contributor contributorType="Editor">
<contributorName>Berg, Ola</contributorName></contributor></contributors>
<relatedIdentifiers><relatedIdentifier relatedIdentifierType="DOI" relationType="IsCitedBy"
>10.5555/fen.2</relatedIdentifier></relatedIdentifiers>
<geoLocations><geoLocation><geoLocationPoint><pointLongitude>12</pointLongitude>
<pointLatitude>47.5</pointLatitude></geoLocationPoint></geoLocation></geoLocations></resource>"""
ATTRIBUTES = """{"doi": "10.5555/moss.7", "titles": [{"title": "Moss data", "lang": "en"}],
"creators": [{"name": "Varga, Ilse", "nameType": "Personal"}], "publisher": "Fern Press",
"publicationYear": 2019, "types": {"resourceTypeGeneral": "Dataset"},
"contributors": [{"name": "Berg, Ola", "contributorType": "Editor"}],
"relatedIdentifiers": [{"relatedIdentifier": "10.5555/fen.2", "relatedIdentifierType": "DOI",
"relationType": "IsCitedBy"}],
"geoLocations": [{"geoLocationPoint": {"pointLongitude": 12, "pointLatitude": 47.5}}]}"""


@pytest.mark.parametrize("text", [RESOURCE, ATTRIBUTES], ids=["xml", "json"])
@pytest.mark.parametrize(
    "old, new, rule",
    [
        ("Personal", "Person", "value-unknown"),
        ("Dataset", "Datset", "value-unknown"),
        ("Editor", "Funder", "value-unknown"),
        ("IsCitedBy", "isCitedby", "value-unknown"),
        (r"47\.5", "123", "field-shape"),
        ('"en"', '"en_GB"', "field-shape"),
        ("Fern Press", "", "field-missing"),
        ('(,\n"| )relationType("?: |=)"IsCitedBy"', "", "field-missing"),
    ],
)
def test_datacite_in_xml_and_json_alike(text, old, new, rule):
    assert found(text) == []
    assert found(changed(old, new, text)) == [("error", rule)]


def test_datacite_takes_no_markup_and_no_open_polygon():
    assert found(changed("Moss data", "<i>Moss</i> data", RESOURCE)) == [("error", "field-shape")]
    point = re.search("<geoLocationPoint>.*</geoLocationPoint>", RESOURCE, re.S)[0]
    corner = point.replace("geoLocationPoint", "polygonPoint")
    for count, expected in (3, [("error", "field-missing")]), (4, []):
        polygon = f"<geoLocationPolygon>{corner * count}</geoLocationPolygon>"
        assert found(RESOURCE.replace(point, polygon)) == expected


@pytest.mark.parametrize(
    "old, new, rule",
    [
        ('"name": "Varga, Ilse", ', "", "name-malformed"),
        ('"Fern Press"', '{"lang": "en"}', "field-missing"),
    ],
)
def test_datacite_json_needs_names(old, new, rule):
    assert found(changed(old, new, ATTRIBUTES)) == [("error", rule)]


def test_an_identifier_does_not_take_its_neighbours_type():
    sample = '<relatedIdentifier relatedIdentifierType="IGSN" relationType="Cites">AB12'
    end = "</relatedIdentifiers>"
    assert found(changed(end, f"{sample}</relatedIdentifier>{end}", RESOURCE)) == []


def test_older_datacite_records_keep_their_own_rules():
    old = RESOURCE.replace("kernel-4", "kernel-3").replace("Editor", "Funder")
    prefixed = re.sub("<(/?)", r"<\1d:", old).replace("xmlns=", "xmlns:d=")
    assert found(old) == found(prefixed) == []
    held = ATTRIBUTES.replace("Editor", "Funder")[:-1] + ', "created": "2019-05-01T10:00:00Z"}'
    assert found(held) == [("warning", "value-unknown")]


def marc(*fields, number="m1", place="enk", language="eng"):
    fixed = f"190101s2019    {place:3}           000 0 {language} d"
    lines = ["=LDR  00000nam a2200000 a 4500", f"=001  {number}", f"=008  {fixed}", *fields]
    return "\n".join(lines).replace("##$", "\\\\$") + f"\n=245  00$aMoss {number}.\n\n"


@pytest.mark.parametrize(
    "text, fault",
    [
        (marc(place="qqq"), "qqq"),
        (marc(language="zzz"), "zzz"),
        (marc(place="xx", language="|||"), None),
        (marc(place="ge#", language="scc"), None),
        (marc("=041  ##$aenglish"), "english"),
        (marc("=041  ##$afrench"), "nch"),
        (marc("=041  ##$aengfre$hger"), None),
        (marc("=041  07$aen$2iso639-1"), None),
        (marc("=044  ##$aqq"), "qq"),
        (marc("=010  ##$a2019-12345678"), "2019-12345678"),
        (marc("=010  ##$asn 85012345 //r86"), None),
        (marc("=035  ##$a(OCoLC)abc"), "(OCoLC)abc"),
        (marc("=035  ##$a(OCoLC)ocn123456789", "=035  ##$a(DE-599)abc"), None),
        (marc("=100  1\\$aVarga, Ilse.", "=110  2\\$aFern Press."), "110"),
        (marc("=035  ##$a(OCoLC)ocm00000123", "=035  ##$a(OCoLC)123"), None),
        (marc("=035  ##$a(OCoLC)ocm012") + marc("=035  ##$a(OCoLC)12", number="m2"), "(OCoLC)12"),
        (marc("=035  ##$a(OCoLC)123") + marc("=035  ##$z(OCoLC)123", number="m2"), None),
    ],
)
def test_marc_codes_and_numbers(text, fault):
    assert [marked(text, item) for item in findings(text)] == ([fault] if fault else [])


def test_jats_cites_only_references_that_it_has():
    text = """<article><front><article-meta><title-group><article-title>Moss</article-title>
    </title-group></article-meta></front><body><p><xref ref-type="fig" rid="f9">1</xref>
    <xref ref-type="bibr" rid="r1 r9 r2 r3b">1-4</xref><xref ref-type="bibr" rid="r9"/></p></body>
    <back><ref-list><ref id="r1"><mixed-citation>Okoro T. Lichen.</mixed-citation></ref>
    <ref id="r2"><note><p>Said in passing.</p></note></ref><ref id="r3"><citation-alternatives>
    <mixed-citation id="r3b">Berg O. Fen.</mixed-citation></citation-alternatives></ref>
    </ref-list></back><sub-article><body><p><xref ref-type="bibr" rid="r3 r8"/></p></body>
    </sub-article></article>"""
    assert [(item["rule"], marked(text, item)) for item in findings(text)] == [
        ("cite-missing", "r9"),
        ("cite-missing", "r8"),
    ]
