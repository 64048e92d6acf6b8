"""Generated records for --write-index, and a bibliography that cites some of them."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstvz" for vowel in "aeiou"]
RECORDS_IN_A_FILE = 50000
RECORDS_IN_A_VOLUME = 200


class Work(NamedTuple):
    doi: str
    title: str
    people: list[str]
    journal: str
    year: int
    volume: int
    page: int


def works(count: int) -> Iterator[Work]:
    """Whole volumes of many journals, with as many words and names as a real registry has."""
    chance = random.Random(1)
    words = ["".join(chance.choices(SYLLABLES, k=3)) for _ in range(50000)]
    names = [word.title() for word in words]
    for number in range(count):
        volume, place = divmod(number, RECORDS_IN_A_VOLUME)
        yield Work(
            doi=f"10.1234/w.{number}",
            title=" ".join(chance.choices(words, k=10)).capitalize(),
            people=chance.choices(names, k=4),
            journal=f"{names[volume // 20]} Letters",
            year=2000 + volume % 20,
            volume=1 + volume % 20,
            page=1 + place * 10,
        )


def as_crossref(work: Work) -> str:
    people = ",".join(f'{{"given":"Ilse","family":"{name}"}}' for name in work.people)
    return (
        f'{{"DOI":"{work.doi}","type":"journal-article","title":["{work.title}"],'
        f'"author":[{people}],"container-title":["{work.journal}"],"volume":"{work.volume}",'
        f'"page":"{work.page}-{work.page + 9}","issued":{{"date-parts":[[{work.year}]]}}}}\n'
    )


def as_citation(work: Work, number: int) -> str:
    """Every other one has no DOI. Of each ten, one has a wrong word and one is invented."""
    if number % 10 == 1:
        work = work._replace(title=work.title + " again")
    if number % 10 == 3:
        work = work._replace(title=work.title[::-1], people=[name[::-1] for name in work.people])
    doi = "" if number % 2 else f"doi = {{{work.doi}}},"
    return (
        f"@article{{r{number}, author = {{{' and '.join(f'{n}, I.' for n in work.people)}}},"
        f" title = {{{work.title}}}, journal = {{{work.journal}}}, year = {work.year}, {doi}"
        f" volume = {work.volume}, pages = {{{work.page}--{work.page + 9}}}}}\n"
    )


def write(dump: Path, bibliography: Path, records: int, references: int) -> None:
    dump.mkdir()
    citations: list[str] = []
    lines = []
    for number, work in enumerate(works(records), 1):
        lines.append(as_crossref(work))
        if number % (records // references) == 0:
            citations.append(as_citation(work, len(citations)))
        if len(lines) == RECORDS_IN_A_FILE or number == records:
            (dump / f"{number}.jsonl").write_text("".join(lines))
            lines.clear()
    bibliography.write_text("".join(citations))
