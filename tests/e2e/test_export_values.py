"""Values in the forms that exports other than BibTeX give them."""

import pytest
from exports import assert_marked, csl, datacite, dublin_core, marc, medline, pubmed, ris


def identifier(text):
    return dublin_core(f"<identifier>{text}</identifier>")


def pagination(last, whole):
    pages = f"<StartPage>39</StartPage><EndPage>{last}</EndPage><MedlinePgn>{whole}</MedlinePgn>"
    return pubmed(f"<Pagination>{pages}</Pagination>")


def location(attribute, doi):
    return pubmed(f'<ELocationID EIdType="doi" {attribute}>{doi}</ELocationID>')


def doi_and_link(subfields):
    return marc(f"=024  7\\$a10.5555/moss.7$2doi\n=856  40{subfields}")


CASES = [
    ("issn-format", ris("SN  - «0028-083»")),
    ("isbn-format", ris("SN  - «978-0-306-4061-7» (ISBN)", "BOOK")),
    (None, ris("SN  - 2019-083", "RPRT")),
    ("date-invalid", ris("DA  - «FEB 30»")),
    (None, ris("DA  - FEB 29\nY2  - May 98")),
    ("date-invalid", medline("EDAT- «2019/02/30 06:00»")),
    ("date-order", medline(
        "PHST- 2018/05/01 00:00 [received]\nPHST- «2018/01/01 00:00» [accepted]")),
    ("duplicate-key", medline("\nPMID- «31001»\nTI  - Ferns")),
    ("pages-reversed", pagination("«21»", "39-41")),
    ("pages-reversed", pagination("21", "«39-21»")),
    ("doi-syntax", location('ValidYN="Y"', "«10.5555»")),
    ("doi-syntax", location("", "«10.5555»")),
    (None, location('ValidYN="N"', "10.5555")),
    ("doi-url-mismatch", doi_and_link("$u«https://doi.org/10.5555/moss.8»")),
    (None, doi_and_link("$3Supplement$uhttps://doi.org/10.5555/moss.8")),
    ("url-invalid", doi_and_link("$3Supplement$u«https://example.org/a b»")),
    ("url-invalid", identifier("«https://example.org/a b»")),
    ("doi-syntax", identifier("«10.5555/a b»")),
    ("isbn-checksum", identifier("«9780306406158»")),
    ("issn-checksum", identifier("info:eu-repo/semantics/altIdentifier/issn/«1234-5678»")),
    (None, identifier("10.5/moss 7")),
    (None, identifier("1234567890123")),
    (None, dublin_core("<creator>Berg, J. H. (Jon Henrik), 1901-1980, author</creator>")),
    ("orcid-invalid", marc("=100  1\\$aVarga, Ilse$0«(orcid)0000-0002-1825-0098»")),
    (None, marc("=100  1\\$aVarga, Ilse$0(orcid)0000-0002-1825-0097$0(DE-588)118540238")),
    ("date-mismatch", marc(
        f"=008  {'190228s«2019»':42}\n=264  \\1$c1919.\n=773  0\\$gVol. 3 (2019)")),
    ("name-et-al", csl('"author": [{"literal": "«et al.»"}]')),
    (None, csl('"author": [{"literal": "Moss, Fern, and Lichen Survey,"}]')),
    ("date-implausible", datacite(year="«2091»")),
    (None, datacite(year="2035")),
]


@pytest.mark.parametrize(("rule", "text"), CASES, ids=range(len(CASES)))
def test_case(rule, text):
    assert_marked(rule, text)
