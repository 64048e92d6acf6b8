"""Refreshes the table of ISO 639 codes and names from an installed copy of iso-codes.

Usage: languages.py /usr/share src/value/language_table.c

The build does not run this. Names are taken in English, in French and in the language itself.
"""

import gettext
import json
import re
import sys
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from string import ascii_lowercase

from c_source import wrapped

TEMPLATE = """\
// The codes and names of ISO 639, as the iso-codes project lists them.
// Written by src/tools/generate/languages.py.
#include "value/language.h"

// clang-format off
const char LANGUAGE_CODES[] =
{codes};

const char LANGUAGE_NAMES[] =
{names};
"""

Language = dict[str, str]


def read(share: Path, part: str) -> list[Language]:
    text = (share / f"iso-codes/json/iso_{part}.json").read_text(encoding="utf-8")
    return list(json.loads(text)[part])


def packed(codes: set[str]) -> Iterator[str]:
    """For each two letters, the third letters that follow them; a dot if they are a code alone."""
    for start, members in groupby(sorted(codes), lambda code: code[:2]):
        yield start + "".join(code[2:] or "." for code in members)


def first_words(share: Path, language: Language) -> Iterator[str]:
    for locale in ("en", "fr", language.get("alpha_2", "en")):
        catalogue = gettext.translation("iso_639-2", share / "locale", [locale], fallback=True)
        for name in catalogue.gettext(language["name"]).split(";"):
            letters = unicodedata.normalize("NFD", name.strip().lower())
            bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
            word = re.split(r"[ ,(-]", bare)[0]
            if len(word) > 3 and set(word) <= set(ascii_lowercase):
                yield word


def main() -> None:
    share, table = map(Path, sys.argv[1:])
    common = read(share, "639-2")
    codes = {
        language[key]
        for language in common + read(share, "639-3")
        for key in ("alpha_2", "alpha_3", "bibliographic")
        if language.get(key, "-").isalpha()
    }
    names = {word for language in common for word in first_words(share, language)}
    text = TEMPLATE.format(codes=wrapped(packed(codes)), names=wrapped(sorted(names)))
    table.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
