"""Invented, seeded records that are shaped like real ones, for benchmarks without a corpus.

Usage: generate.py MEGABYTES > works.jsonl
"""

import json
import random
import sys
from collections.abc import Iterator
from typing import Any

WORDS = (
    "moss lichen peat bog wall cover growth survey northern upland drainage carbon flux spore "
    "habitat recovery grazing soil water table climate model analysis effects of in and the on"
).split()
FAMILIES = "Varga Okoro Holm Berg Lund Müller Tanaka Novák Reyes Ahmed Dubois Rossi".split()
GIVENS = "Ilse Tam Per Ana Wei José Noor Erik Maya Luc".split()


def words(chance: random.Random, count: int) -> str:
    return " ".join(chance.choices(WORDS, k=count)).capitalize()


def pages(chance: random.Random, dash: str) -> str:
    first = chance.randrange(300, 900)
    length = -250 if chance.random() < 0.01 else chance.randrange(2, 30)
    return f"{first}{dash}{first + length}"


def bibtex(count: int) -> str:
    chance = random.Random(1)
    entries = []
    for number in range(count):
        names = (f"{family}, {chance.choice(GIVENS)}" for family in chance.sample(FAMILIES, 3))
        fields = {
            "author": " and ".join(names),
            "title": f"{words(chance, 9)} {number}",
            "journal": words(chance, 3),
            "year": str(chance.randrange(1950, 2025)),
            "volume": str(chance.randrange(1, 90)),
            "pages": pages(chance, "--"),
            "issn": "1234-5679",
            "doi": f"10.5555/moss.{number}",
            "abstract": words(chance, 80 if number % 2 else 10),
        }
        body = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
        entries.append(f"@article{{key{number},\n{body}}}\n\n")
    return "".join(entries)


def reference(chance: random.Random, number: int) -> dict[str, str]:
    return {
        "key": f"ref{number}",
        "doi-asserted-by": "crossref",
        "first-page": str(chance.randrange(1, 900)),
        "DOI": f"10.5555/cited.{chance.randrange(10**9)}",
        "article-title": words(chance, 10),
        "volume": str(chance.randrange(1, 90)),
        "author": chance.choice(FAMILIES),
        "year": str(chance.randrange(1950, 2019)),
        "journal-title": words(chance, 3),
    }


def work(chance: random.Random) -> dict[str, Any]:
    moment = {
        "date-parts": [[2019, 3, 2]],
        "date-time": "2019-03-02T00:00:00Z",
        "timestamp": 1551484800000,
    }
    references = [reference(chance, number) for number in range(chance.randrange(70))]
    return {
        "DOI": "10.5555/moss.SERIAL",
        "type": "journal-article",
        "source": "Crossref",
        "title": [f"{words(chance, 9)} SERIAL"],
        "container-title": [words(chance, 3)],
        "author": [
            {"given": chance.choice(GIVENS), "family": family, "affiliation": []}
            for family in chance.sample(FAMILIES, 4)
        ],
        "ISSN": ["1234-5679"],
        "page": pages(chance, "-"),
        "issued": {"date-parts": [[2019, 5]]},
        **dict.fromkeys(["created", "deposited", "indexed"], moment),
        "references-count": len(references),
        "reference": references,
    }


def crossref_lines(size: int, distinct: bool = True) -> Iterator[bytes]:
    """JSON Lines of about `size` bytes. Unless they are `distinct`, all repeat the first."""
    chance = random.Random(2)
    works = [work(chance) for _ in range(500 if distinct else 1)]
    templates = [json.dumps(item, separators=(",", ":")).encode() + b"\n" for item in works]
    number = 0
    while size > 0:
        line = templates[number % len(templates)].replace(b"SERIAL", b"%d" % (number * distinct))
        yield line
        size -= len(line)
        number += 1


def marcxml(count: int) -> str:
    chance = random.Random(3)
    records = []
    for number in range(count):
        fields = [
            ("020", ["a9780306406157 (pbk.)"]),
            ("100", [f"a{chance.choice(FAMILIES)}, {chance.choice(GIVENS)},", "d1950-"]),
            ("245", [f"a{words(chance, 6)} {number} :", f"b{words(chance, 6)}."]),
            ("260", ["aLeeds :", "bFern Press,", "cc2019."]),
            ("300", ["axiv, 326 p. ;", "c24 cm."]),
            ("500", [f"a{words(chance, 20)}."]),
            *(("650", [f"a{words(chance, 2)}", f"x{words(chance, 3)}."]) for _ in range(3)),
        ]
        body = "".join(
            f'  <datafield tag="{tag}" ind1=" " ind2=" ">\n'
            + "".join(f'    <subfield code="{part[0]}">{part[1:]}</subfield>\n' for part in parts)
            + "  </datafield>\n"
            for tag, parts in fields
        )
        records.append(
            "<record>\n  <leader>00000nam a2200000 a 4500</leader>\n"
            f'  <controlfield tag="001">{number}</controlfield>\n{body}</record>\n'
        )
    return f'<collection xmlns="http://www.loc.gov/MARC21/slim">\n{"".join(records)}</collection>\n'


if __name__ == "__main__":
    sys.stdout.buffer.writelines(crossref_lines(int(sys.argv[1]) * 10**6))
