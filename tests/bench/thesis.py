"""A thesis of 300 pages in each kind of markup, which cites 400 of a library's 2,000 entries."""

import random
import re
from pathlib import Path

import generate

CHAPTERS = 10
PARAGRAPHS = 200  # in each chapter; of 500 bytes, which is 3,300 to a page
WORDS = "the of moss on old walls grows where lichen does not and so we count each patch".split()
PREAMBLE = (
    "\\documentclass{book}\\usepackage{natbib}\n\\newcommand{\\term}[1]{\\emph{#1}\\index{#1}}\n"
)

# The main file, how it includes a chapter, and a paragraph's markup around a key.
KINDS = {
    "thesis.tex": (
        PREAMBLE + "\\begin{document}\n%s\\bibliography{library}\n\\end{document}\n",
        "\\include{%s}\n",
        "\\term{Moss} has $x_i^2 \\leq \\alpha$ in \\ref{fig} \\citep[p.~7]{%s}. %% check",
    ),
    "thesis.qmd": (
        "---\nbibliography: library.bib\n---\n%s",
        "{{< include %s.qmd >}}\n\n",
        "*Moss* has $x_i^2$ and `code` in @fig-map [@%s, p. 7]. <!-- check -->",
    ),
    "thesis.typ": (
        '%s#bibliography("library.bib")\n',
        '#include "%s.typ"\n',
        "#emph[Moss] has $x_i^2 <= alpha$ and `code` @%s[p. 7]. // check",
    ),
}


def write(folder: Path) -> list[str]:
    """Returns the names of the main files."""
    chance = random.Random(1)
    library = generate.bibtex(2000)
    (folder / "library.bib").write_text(library, encoding="utf-8")
    keys = chance.sample(re.findall(r"^@\w+\{([\w-]+),", library, re.MULTILINE), 400)
    for name, (main, include, markup) in KINDS.items():
        stems = [f"chapter{number}" for number in range(CHAPTERS)]
        (folder / name).write_text(main % "".join(include % stem for stem in stems))
        for stem in stems:
            paragraphs = (
                f"{' '.join(chance.choices(WORDS, k=100))} {markup % chance.choice(keys)}\n\n"
                for _ in range(PARAGRAPHS)
            )
            (folder / stem).with_suffix(Path(name).suffix).write_text("".join(paragraphs))
    return list(KINDS)
