"""The smallest clean record of each format, around the text that a test is about."""

import re

from harness import findings, marked


def assert_marked(rule, text):
    """The text draws one finding, of this rule, at what stands in «»; with no rule, none."""
    plain = re.sub("[«»]", "", text)
    expected = [(rule, re.search("«(.*)»", text)[1])] if rule else []
    assert [(found["rule"], marked(plain, found)) for found in findings(plain)] == expected


def ris(line, kind="JOUR"):
    return f"TY  - {kind}\nTI  - Moss\nJO  - Bog Letters\nPY  - 2019\n{line}\nER  - \n"


def medline(lines):
    return f"PMID- 31001\nTI  - Moss\n{lines}\n"


def marc(line, leader="=LDR  00000nam a2200000 i 4500\n"):
    return f"{leader}{line}\n=245  00$aMoss.\n"


def dublin_core(inner):
    return f"<dc><title>Moss</title>{inner}</dc>"


def datacite(inner="", creator="Varga, Ilse", year="2019"):
    return (
        '<resource><identifier identifierType="DOI">10.5555/moss.7</identifier>'
        f"<creators><creator><creatorName>{creator}</creatorName></creator></creators>"
        "<titles><title>Moss</title></titles><publisher>Fern Press</publisher>"
        f"<publicationYear>{year}</publicationYear>"
        f'<resourceType resourceTypeGeneral="Text"/>{inner}</resource>'
    )


def datacite_json(inner):
    return (
        '{"doi": "10.5555/moss.7", "titles": [{"title": "Moss"}], "publisher": "Fern Press",'
        f' "creators": [{{"name": "Varga, Ilse"}}], "publicationYear": 2019,'
        f' "types": {{"resourceTypeGeneral": "Text"}}, {inner}}}'
    )


def csl(inner):
    return f'[{{"id": "a", "type": "book", "title": "Moss", {inner}}}]'


def jats(inner):
    return f"<article><front><article-meta>{inner}</article-meta></front></article>"


def citation(inner):
    return (
        '<ref-list xmlns:xlink="http://www.w3.org/1999/xlink"><ref><mixed-citation>'
        f"<source>Bogs</source>{inner}</mixed-citation></ref></ref-list>"
    )


def pubmed(inner):
    return f"<MedlineCitation><PMID>31001</PMID><Article>{inner}</Article></MedlineCitation>"
