"""One fault in a small export gives one finding, at its place."""

import pytest
from exports import assert_marked, citation, csl, datacite, datacite_json, dublin_core, jats, marc
from harness import run

REGISTERED = "<titles><title>Moss</title></titles><doi_data><doi>«10.5555»</doi></doi_data>"
CITES = '<relatedIdentifier relatedIdentifierType="DOI" relationType="{}">{}</relatedIdentifier>'


def related(*pairs):
    items = "".join(CITES.format(*pair) for pair in pairs)
    return datacite(f"<relatedIdentifiers>{items}</relatedIdentifiers>")


CASES = [
    ("doi-syntax", f"<journal_article>{REGISTERED}</journal_article>"),
    ("doi-syntax", f"<journal><journal_article>{REGISTERED}</journal_article></journal>"),
    ("doi-syntax", '<citation_list><citation key="a"><doi>«10.5»</doi></citation></citation_list>'),
    ("issn-checksum", '<m:a xmlns:m="m"><m:ArticleSet><m:Article><m:Journal>'
        "<m:Issn>«1234-5678»</m:Issn></m:Journal></m:Article></m:ArticleSet></m:a>"),
    ("isbn-checksum", "<a><article-meta><isbn>«0306406153»</isbn></article-meta></a>"),
    ("date-invalid", "<ref><element-citation><month>«13»</month></element-citation></ref>"),
    ("pages-reversed", "<xml><records><record><pages>«39-21»</pages></record></records></xml>"),
    ("issn-checksum", "<ArticleSet><Article><Journal><Issn>«1234-5678»</Issn></Journal>"
        "</Article></ArticleSet>"),
    ("isbn-checksum", "%0 Book\n%T Moss\n%@ «9780306406158»\n"),
    (None, "OWN - ERIC\nISSN- ISSN-0028-0836\nISSN- EISSN-1476-4687\nISBN- ISBN-0-306-40615-2\n"),
    ("issn-checksum", '[{"id": 1, "title": "Moss", "ISSN": "«1234-5678»"}]'),
    ("date-invalid", csl('"issued": {"raw": "«2019-02-30»"}')),
    (None, csl('"issued": {"raw": "Spring 2019"}, "references": "Berg 2001"')),
    ("name-separator", datacite(creator="«Varga, Ilse; Berg, Jon»")),
    ("name-et-al", datacite(creator="Varga, Ilse «et al.»")),
    (None, datacite(creator="Centre for Moss, Fern and Lichen; Bog Survey")),
    ("duplicate-value", related(("Cites", "10.5555/a"), ("Cites", "«10.5555/a»"))),
    (None, related(("Cites", "10.5555/a"), ("IsPartOf", "10.5555/a"))),
    ("issn-checksum", datacite_json(
        '"container": {"identifier": "«1234-5678»", "identifierType": "ISSN"}')),
    ("date-order", datacite_json('"created": "2021-01-01", "updated": "«2020-01-01»"')),
    ("name-separator", dublin_core("<creator>«Varga, Ilse; Berg, Jon»</creator>")),
    ("date-invalid", dublin_core("<issued>«2019-02-30»</issued>")),
    ("orcid-invalid", '<mods><titleInfo><title>Moss</title></titleInfo><name valueURI='
        '"«https://orcid.org/0000-0003-0614-7227»"><namePart>Berg, Ola</namePart></name></mods>'),
    ("pmcid-invalid", "<mods><titleInfo><title>Moss</title></titleInfo>"
        '<identifier type="pmc">«PMCx1»</identifier></mods>'),
    (None, dublin_core("<subject>moss</subject><subject>moss</subject>")),
    (None, jats("<kwd-group><kwd>moss</kwd><kwd>moss</kwd></kwd-group>")),
    ("date-invalid", jats('<pub-date iso-8601-date="«2019-13»"><year>2019</year></pub-date>')),
    ("pages-count-mismatch", jats(
        '<fpage>11</fpage><lpage>19</lpage><counts><page-count count="«20»"/></counts>')),
    ("isbn-checksum", citation(". Fern &amp; Co. ISBN «978-0-306-40615-8».")),
    ("text-mojibake", citation(", «MÃ¼nster» and Bergen, <year>2019</year>.")),
    (None, citation(" [n.d.], <fpage>11</fpage>–<lpage>19</lpage>. <!-- ISBN 0306406153 -->")),
    ("doi-syntax", citation('<ext-link ext-link-type="doi" xlink:href="«10.5»">DOI</ext-link>')),
    ("ismn-invalid", marc("=024  2\\$a«9790260000439»")),
    (None, marc("=024  2\\$aM260000438 (score) :$z123")),
    ("isbn-checksum", marc("=024  3\\$a«9780306406158»")),
    (None, marc("=024  3\\$a4006381333931\n=024  8\\$a9780306406158")),
    ("name-separator", marc("=100  1\\$a«Varga, Ilse; Berg, Jon»", leader="")),
    (None, marc("=100  1\\$aVarga, Ilse,\n=700  1\\$aBerg, Jon H., Jr.,", leader="")),
]


@pytest.mark.parametrize(("rule", "text"), CASES, ids=range(len(CASES)))
def test_case(rule, text):
    assert_marked(rule, text)


def test_fix_between_the_parts_of_a_citation():
    text = citation(", MÃ¼nster &amp; Bergen: <year>2019</year>.")
    fixed = run("--no-config", "--fix", "--unsafe", "-", text=text).stdout
    assert fixed == text.replace("Ã¼", "ü")
