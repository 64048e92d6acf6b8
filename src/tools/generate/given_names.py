"""Refreshes the table of words that are given names far more often than family names.

Usage: given_names.py src/value/given_name_table.c DBLP.bib.gz...

The build does not run this. It counts the authors in BibTeX files from dblp, whose data is CC0.
The present table comes from 96,000 conference papers of 2000 to 2024.
"""

import gzip
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from c_source import wrapped

TEMPLATE = """\
// Given names in alphabetical order, as counted among the authors in dblp (https://dblp.org, CC0).
// Written by src/tools/generate/given_names.py.
#include "value/given_names.h"

// clang-format off
const char GIVEN_NAMES[] =
{names};

const size_t GIVEN_NAMES_SIZE = sizeof GIVEN_NAMES - 1;
"""

AUTHORS = re.compile(r"^ *author *= *\{(.*?)\},$", re.MULTILINE | re.DOTALL)
FEWEST = 3  # authors of that given name
ODDS = 2  # against its being a family name


def folded(words: Iterable[str]) -> Iterator[str]:
    """Those that are one word of Latin letters, in lower case and without their accents."""
    for word in words:
        letters = unicodedata.normalize("NFD", re.sub(r"\\\W|\\\w(?=\{)|[{}\\]", "", word).lower())
        bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
        if re.fullmatch("[a-z]{2,}", bare):
            yield bare


def count_authors(paths: list[Path], given: Counter[str], family: Counter[str]) -> None:
    people = {
        tuple(name.split())
        for path in paths
        for names in AUTHORS.findall(gzip.decompress(path.read_bytes()).decode())
        for name in re.split(r"\sand\s", names)
    }
    given.update(folded(words[0] for words in people if len(words) > 1))
    family.update(folded(words[-1] for words in people if len(words) > 1))


def main() -> None:
    table, *paths = map(Path, sys.argv[1:])
    given: Counter[str] = Counter()
    family: Counter[str] = Counter()
    count_authors(paths, given, family)
    names = [word for word, count in given.items() if count >= max(FEWEST, ODDS * family[word])]
    table.write_text(TEMPLATE.format(names=wrapped(sorted(names))), encoding="utf-8")


if __name__ == "__main__":
    main()
