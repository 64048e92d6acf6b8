"""Refreshes the table of ISBN ranges from the International ISBN Agency's RangeMessage.xml.

Usage: isbn_ranges.py RangeMessage.xml src/value/isbn_ranges.c

The build does not run this. The agency offers the file at
https://www.isbn-international.org/range_file_generation.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from c_source import wrapped

TEMPLATE = """\
// The ranges that the International ISBN Agency had assigned on {date}.
// Written by src/tools/generate/isbn_ranges.py.
#include "value/standard_number.h"

// clang-format off
// NOLINTBEGIN(bugprone-suspicious-missing-comma): a long row takes several lines
const char *const ISBN_GROUPS[] = {{
{rows}
    NULL,
}};
// NOLINTEND(bugprone-suspicious-missing-comma)
"""


def ranges(group: ElementTree.Element) -> Iterator[str]:
    for rule in group.iter("Rule"):
        size = int(rule.findtext("Length", "0"))
        if size:
            yield "-".join(end[:size] for end in rule.findtext("Range", "").split("-"))


def main() -> None:
    source, table = map(Path, sys.argv[1:])
    message = ElementTree.parse(source).getroot()
    groups = ([group.findtext("Prefix", ""), *ranges(group)] for group in message.iter("Group"))
    rows = "\n".join(wrapped(words) + "," for words in groups if len(words) > 1)
    if not rows:
        sys.exit(f"{source} holds no ranges")
    date = " ".join(message.findtext("MessageDate", "").split()[1:4])
    table.write_text(TEMPLATE.format(date=date, rows=rows), encoding="utf-8")


if __name__ == "__main__":
    main()
