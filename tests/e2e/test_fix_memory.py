"""--fix takes little more memory than a check does."""

import pytest
from harness import peak_memory

ABSTRACT = " ".join(f"moss{number}" for number in range(60))
RECORDS = {
    "refs.bib": "@misc{{k{0},\n title = {{Moss}},\n abstract = {{{1}}},\n doi = {{{2}}},\n"
    + "".join(f" user{letter} = {{{{{letter}}}}},\n" for letter in "abcdef")
    + "}}\n",
    "refs.ris": "TY  - GEN\nTI  - Moss {0}\nAB  - {1}\nDO  - {2}\nER  - \n",
}


@pytest.mark.parametrize("name", RECORDS)
def test_a_fixed_file_takes_at_most_four_times_its_size_more(name, tmp_path):
    dois = (f"{'doi:' * (number % 10 == 0)}10.5555/{number}" for number in range(30_000))
    text = "".join(RECORDS[name].format(n, ABSTRACT, doi) for n, doi in enumerate(dois))
    (tmp_path / name).write_text(text)
    options = ["--select", "doi", "--fail-on", "never", name]
    check = peak_memory(*options, cwd=tmp_path)
    assert peak_memory("--fix", *options, cwd=tmp_path) < check + 4 * len(text)
    assert (tmp_path / name).read_text() == text.replace("doi:", "")
