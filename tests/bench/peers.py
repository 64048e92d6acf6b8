"""Puts everyday faults into a BibTeX file, one at a time, and prints which checkers notice each.

A checker notices a fault if it says something that it does not say of the clean file. What it says
need not be right, so the count errs in favour of every tool alike.
"""

import argparse
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

CLEAN = """\
@string{bog = {Bog Letters}}

@article{varga2019,
  author = {Varga, Ilse and Holm, Per},
  title = {Moss on old walls},
  journal = bog,
  year = {2019},
  month = sep,
  volume = {12},
  pages = {101--118},
  issn = {0378-5955},
  doi = {10.5555/moss.7},
}

@book{lund2015,
  author = {Lund, Eva},
  title = {Ferns in shade},
  publisher = {Fern Press},
  year = {2015},
  isbn = {978-0-306-40615-7},
  url = {https://example.org/ferns},
  urldate = {2020-02-28},
}
"""
SAME_WORK = """@book{ferns,
  author = {Eva Lund},
  title = {Ferns in Shade},
  publisher = {Fern Press},
  year = {2015},
}

@book{lund2015,"""

# Each fault, the text that it replaces, and the text that it puts there.
FAULTS = [
    ("missing comma", "old walls},", "old walls}"),
    ("brace never closed", "old walls},", "old walls,"),
    ("one brace too many", "volume = {12},", "volume = {12}},"),
    ("no key", "{lund2015,", "{,"),
    ("key used twice", "lund2015", "varga2019"),
    ("field given twice", "volume = {12},", "volume = {12},\n  volume = {13},"),
    ("work entered twice", "@book{lund2015,", SAME_WORK),
    ("DOI used twice", "year = {2015},", "year = {2015},\n  doi = {10.5555/moss.7},"),
    ("undefined macro", "= sep,", "= sept,"),
    ("crossref to nothing", "volume = {12},", "volume = {12},\n  crossref = {walls},"),
    ("misspelt type", "@article", "@artcle"),
    ("misspelt field", "publisher =", "pubisher ="),
    ("no journal", "  journal = bog,\n", ""),
    ("ISBN check digit", "40615-7", "40615-8"),
    ("ISSN check digit", "0378-5955", "0378-5954"),
    ("ISSN in `isbn`", "978-0-306-40615-7", "0378-5955"),
    ("DOI without its slash", "10.5555/moss", "10.5555moss"),
    ("DOI as a URL", "{10.5555", "{https://doi.org/10.5555"),
    ("broken URL", "https://example", "https:/example"),
    ("pages reversed", "101--118", "118--101"),
    ("placeholder", "101--118", "n/a"),
    ("letter O in the year", "{2019}", "{2O19}"),
    ("year 2109", "{2019}", "{2109}"),
    ("30 February", "02-28", "02-30"),
    ("authors joined by commas", "Varga, Ilse and Holm, Per", "I. Varga, P. Holm, N. Berg"),
    ("`and and`", "Ilse and", "Ilse and and"),
    ("literal `et al.`", "Holm, Per", "Holm, Per et al."),
    ("bare `&`", "Fern Press", "Fern & Sons"),
    ("HTML in a title", "Moss on", "<i>Bryum</i> on"),
    ("mojibake", "Lund, Eva", "MÃ¼ller, Eva"),
]

# The command with which each checks the most. bibclean's standard output is the tidied file.
PEERS = {
    "biber": "biber --tool --validate-datamodel --output-resolve --nolog -O out.bib refs.bib",
    "bibclean": "bibclean refs.bib >out.bib",
    "bibtex-tidy": "bibtex-tidy refs.bib --no-backup --duplicates=doi,key,citation",
}
CHATTER = re.compile(r"^INFO|^NOTICE|^Tidying|^Done")


def remarks(command: str, text: str) -> set[str]:
    """What a checker prints, without the numbers that move with the text."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "refs.bib").write_text(text, encoding="utf-8")
        output = subprocess.run(
            command, shell=True, cwd=folder, timeout=120,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        ).stdout.decode(errors="replace")
    lines = (line.strip() for line in output.splitlines())
    return {re.sub(r"\d+", "0", line) for line in lines if line and not CHATTER.search(line)}


def installed(citevet: Path) -> dict[str, str]:
    commands = {"citevet": f"{shlex.quote(str(citevet.resolve()))} --no-config --quiet refs.bib"}
    for name, command in PEERS.items():
        if shutil.which(name):
            commands[name] = command
        else:
            print(f"{name} is not installed, and is left out.\n")
    return commands


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("citevet", type=Path)
    parser.add_argument("--verbose", action="store_true", help="show what each checker says")
    arguments = parser.parse_args()
    commands = installed(arguments.citevet)
    usual = {name: remarks(command, CLEAN) for name, command in commands.items()}
    totals = dict.fromkeys(commands, 0)
    print_row("Fault", *commands)
    print_row(*["---"] * (len(commands) + 1))
    for fault, old, new in FAULTS:
        if CLEAN.count(old) != 1:
            raise SystemExit(f"{fault}: {old!r} must stand once in the clean file")
        said = {
            name: remarks(command, CLEAN.replace(old, new)) - usual[name]
            for name, command in commands.items()
        }
        print_row(fault, *("yes" if lines else "" for lines in said.values()))
        for name, lines in said.items():
            totals[name] += bool(lines)
            if lines and arguments.verbose:
                print(f"    {name}:", " / ".join(sorted(lines)))
    print_row(f"**noticed, of {len(FAULTS)}**", *totals.values())
    print_row("lines said of the clean file", *map(len, usual.values()))
    if not all(totals.values()):
        raise SystemExit("a checker noticed nothing; see whether its command runs")


if __name__ == "__main__":
    main()
