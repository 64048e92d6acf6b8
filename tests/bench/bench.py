"""Runs citevet beside its peers on the same files, and prints the ratios."""

import argparse
import gzip
import os
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import generate
import index
import lsp
import thesis

Command = Sequence[str | Path]

BIBLIOGRAPHIES = "dealii contextlab nime beebe-tugboat zotero-asysd wos-wusterram".split()
TURNS = 9
READ_ONLY_STYLE = "ENTRY {author title journal booktitle year volume pages doi} {} {}\nREAD\n"
CITE_EVERYTHING = "\\citation{*}\n\\bibstyle{read}\n\\bibdata{joined}\n"


class Bench:
    def __init__(self, citevet: Path, folder: Path) -> None:
        self.citevet = citevet
        self.folder = folder

    def check(self, name: str, *options: str) -> Command:
        """One thread, every default rule, and the findings written out."""
        return [self.citevet, "--no-config", "-j1", "-o", "findings", *options, name]

    def once(self, command: Command) -> float:
        quiet = subprocess.DEVNULL
        start = time.perf_counter()
        result = subprocess.run(command, cwd=self.folder, stdout=quiet, stderr=quiet)
        if command[0] == self.citevet and result.returncode not in (0, 1):
            raise SystemExit(f"citevet could not do the job: {command}")
        return time.perf_counter() - start

    def best(self, commands: list[Command], turns: int = TURNS) -> list[float]:
        """The commands take turns, so that a busy moment slows them all."""
        times = [[self.once(command) for command in commands] for _ in range(turns)]
        return [min(column) for column in zip(*times)]

    def compare(self, name: str, peer: str, command: Command, turns: int = TURNS) -> None:
        if not shutil.which(command[0]):
            print(f"{name:16} {peer:26} not installed")
            return
        path = self.folder / name
        files = path.iterdir() if path.is_dir() else [path]
        megabytes = sum(file.stat().st_size for file in files) / 1e6
        ours, theirs = self.best([self.check(name), command], turns)
        print(
            f"{name:16} {peer:26} {megabytes:6.1f} MB  citevet {megabytes / ours:5.0f} MB/s"
            f"  peer {megabytes / theirs:6.2f} MB/s  ratio {theirs / ours:7.2f}"
        )

    def instructions(self, command: Command) -> int:
        counter = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=count"]
        self.once([*counter, *command])
        return int((self.folder / "count").read_text().split("summary:")[1])

    def peak_memory(self, command: Command) -> tuple[float, float]:
        """Seconds and MiB. A child of this process would start with this process's memory."""
        seconds = self.once(["time", "-q", "-f", "%M", "-o", "memory", *command])
        return seconds, int((self.folder / "memory").read_text()) / 1024

    def convert(self, source: str, target: str, *options: str) -> None:
        with (self.folder / target).open("wb") as file:
            subprocess.run(["yaz-marcdump", *options, source], cwd=self.folder, stdout=file)

    def take_corpus(self, corpus: Path) -> None:
        files = [p for name in BIBLIOGRAPHIES for p in sorted(corpus.glob(f"bibtex/{name}/*"))]
        (self.folder / "joined.bib").write_bytes(b"\n".join(p.read_bytes() for p in files))
        dumps = sorted(corpus.glob("crossref-json/crossrefindexer/D*"))
        lines = (gzip.decompress(p.read_bytes()).rstrip() + b"\n" for p in dumps)
        (self.folder / "works.jsonl").write_bytes(b"".join(lines))
        shutil.copy(next(corpus.glob("marc-iso2709/uva/*")), self.folder / "catalogue.mrc")
        self.convert("catalogue.mrc", "catalogue.xml", "-fmarc8", "-tutf8", "-omarcxml")

    def generate_corpus(self) -> None:
        (self.folder / "joined.bib").write_text(generate.bibtex(12000), encoding="utf-8")
        (self.folder / "works.jsonl").write_bytes(b"".join(generate.crossref_lines(30 * 10**6)))
        (self.folder / "catalogue.xml").write_text(generate.marcxml(8000), encoding="utf-8")
        self.convert("catalogue.xml", "catalogue.mrc", "-imarcxml", "-omarc")

    def write_small_files(self, count: int) -> list[str]:
        """One work in each, as the API gives it."""
        (self.folder / "small").mkdir()
        lines = (self.folder / "works.jsonl").read_bytes().splitlines()
        works = [line for line in lines if len(line) < 30000]
        names = [f"small/{number}.json" for number in range(count)]
        for number, name in enumerate(names):
            reply = b'{"status":"ok","message-type":"work","message":%s}'
            (self.folder / name).write_bytes(reply % works[number % len(works)])
        return names

    def against_readers(self) -> None:
        (self.folder / "read.bst").write_text(READ_ONLY_STYLE)
        (self.folder / "read.aux").write_text(CITE_EVERYTHING)
        bibtex = ["env", "max_strings=500000", "bibtex", "-terse", "read"]
        self.compare("joined.bib", "bibtex, READ only", bibtex)
        self.compare("works.jsonl", "jq empty", ["jq", "empty", "works.jsonl"])
        self.compare("small", "jq empty", ["jq", "empty", *self.write_small_files(1000)])
        xmllint = ["xmllint", "--stream", "--noout", "catalogue.xml"]
        self.compare("catalogue.xml", "xmllint --stream --noout", xmllint)
        self.compare("catalogue.mrc", "yaz-marcdump -n", ["yaz-marcdump", "-n", "catalogue.mrc"])

    def against_checkers(self) -> None:
        # biber and bibtex-tidy stop at the first syntax error, so they get a file that has none.
        (self.folder / "sound.bib").write_text(generate.bibtex(1000), encoding="utf-8")
        self.compare("joined.bib", "bibclean", ["bibclean", "joined.bib"], 5)
        biber = ["biber", "--tool", "--validate-datamodel", "--nolog", "-O", "out", "sound.bib"]
        self.compare("sound.bib", "biber --validate-datamodel", biber, 3)
        tidy = ["bibtex-tidy", "sound.bib", "--duplicates=doi,key,citation", "-o", "out"]
        self.compare("sound.bib", "bibtex-tidy", tidy, 3)
        self.compare("catalogue.mrc", "marclint", ["marclint", "catalogue.mrc"], 3)

    def start(self, program: Path) -> None:
        (self.folder / "one.bib").write_text(generate.bibtex(1), encoding="utf-8")
        subprocess.run([program, "-q", "one.bib"], cwd=self.folder, check=True)
        ours, least = self.best([[program, "one.bib"], [shutil.which("true") or "true"]])
        print(
            f"one entry, start to exit of {program.name}: {ours * 1000:.2f} ms;"
            f" {ours / least:.1f} times that of true"
        )

    def responsiveness(self) -> None:
        text = (self.folder / "joined.bib").read_text(encoding="utf-8", errors="replace")
        text = re.sub(r"\n@[^@]*\Z", "\n", text[: 2 * 10**6])
        (self.folder / "typed.bib").write_text(text, encoding="utf-8")
        latency = lsp.latency(self.citevet, text)
        (full,) = self.best([self.check("typed.bib")])
        print(
            f"keystroke to diagnostics in 2 MB, 95th percentile: {latency * 1000:.0f} ms;"
            f" {latency / full:.2f} of a full check"
        )

    def fixing(self) -> None:
        if not shutil.which("valgrind"):
            print("--fix: valgrind is not installed")
            return
        original = (self.folder / "joined.bib").read_bytes()
        (self.folder / "fixed.bib").write_bytes(original)
        plain = self.instructions(self.check("fixed.bib"))
        fixing = self.instructions(self.check("fixed.bib", "--fix"))
        changed = (self.folder / "fixed.bib").read_bytes() != original
        print(
            f"--fix, with {'something' if changed else 'nothing'} to fix:"
            f" {fixing / plain:.2f} times the instructions of a plain check"
        )

    def manuscripts(self) -> None:
        names = thesis.write(self.folder)
        for name, seconds in zip(names, self.best([self.check(name) for name in names])):
            print(f"{name}, 300 pages, start to exit: {seconds * 1000:.1f} ms")

    def write_dump(self, name: str, size: int, distinct: bool, one_line: bool = False) -> None:
        lines = generate.crossref_lines(size, distinct)
        with (self.folder / name).open("wb") as file:
            file.write(b'{"items":[' + next(lines)[:-1] if one_line else b"")
            file.writelines(b"," + line[:-1] if one_line else line for line in lines)
            file.write(b"]}" if one_line else b"")

    def scale(self, size: int) -> None:
        for label, distinct, one_line in [
            ("JSON Lines", True, False),
            ("on one line", True, True),
            ("all duplicates", False, False),
        ]:
            self.write_dump("tenth", size // 10, distinct, one_line)
            self.write_dump("dump", size, distinct, one_line)
            os.sync()  # or writing the files back would take the second core
            commands = [self.check("tenth"), self.check("dump"), self.check("dump", "-j2")]
            tenth, single, double = self.best(commands, 5)
            _, memory = self.peak_memory(self.check("dump", "-j2", "-f", "sarif"))
            print(
                f"{size / 1e9:g} GB, {label:15} {size / 1e6 / single:4.0f} MB/s;"
                f" {single / tenth:.1f} times a tenth's time; two threads {single / double:.2f}"
                f" times as fast; {memory:.0f} MiB with SARIF"
            )

    def two_threads(self, label: str, name: str) -> None:
        """The serial share is what Amdahl's law makes of the ratio."""
        single, double = self.best([self.check(name), self.check(name, "-j2")])
        print(
            f"{label}: two threads {single / double:.2f} times as fast;"
            f" serial share {2 * double / single - 1:.0%}"
        )

    def threads(self) -> None:
        (self.folder / "long.xml").write_text(generate.marcxml(100000), encoding="utf-8")
        self.convert("long.xml", "long.mrc", "-imarcxml", "-omarc")
        works = (self.folder / "works.jsonl").read_bytes().splitlines()
        (self.folder / "items.json").write_bytes(b'{"items":[%s]}' % b",".join(works))
        (self.folder / "many").mkdir()
        text = generate.bibtex(200)
        for number in range(500):
            (self.folder / "many" / f"{number}.bib").write_text(text, encoding="utf-8")
        os.sync()
        self.two_threads("one BibTeX file", "joined.bib")
        self.two_threads("one JSON document", "items.json")
        self.two_threads("one file of MARCXML", "long.xml")
        self.two_threads("one file of ISO 2709", "long.mrc")
        self.two_threads("500 BibTeX files", "many")

    def verification(self, records: int) -> None:
        index.write(self.folder / "registry", self.folder / "cited.bib", records, 1000)
        seconds, memory = self.peak_memory([self.citevet, "--write-index", "index", "registry"])
        size = (self.folder / "index").stat().st_size
        print(
            f"an index of {records} records: {records / seconds:.0f} a second; {memory:.0f} MiB;"
            f" {size / records:.0f} bytes each"
        )
        command = self.check("cited.bib", "--against", "index")
        (seconds,), (_, memory) = self.best([command]), self.peak_memory(command)
        print(f"1000 references against it: {seconds:.2f} s; {memory:.0f} MiB")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("citevet", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("corpus", type=Path, nargs="?", help="real files; else they are generated")
    parser.add_argument("--gigabytes", type=float, default=0.5, help="the size of the large dump")
    parser.add_argument("--records", type=int, default=500000, help="the size of the index")
    parser.add_argument("--released", type=Path, help="the program whose start is timed")
    parser.add_argument("--short", action="store_true", help="no other checkers, index or dump")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.citevet.resolve(), Path(folder))
        if arguments.corpus:
            bench.take_corpus(arguments.corpus)
        else:
            bench.generate_corpus()
        os.sync()
        bench.against_readers()
        bench.threads()
        bench.start((arguments.released or arguments.citevet).resolve())
        bench.responsiveness()
        bench.fixing()
        bench.manuscripts()
        if not arguments.short:
            bench.against_checkers()
            bench.verification(arguments.records)
            bench.scale(int(arguments.gigabytes * 1e9))


if __name__ == "__main__":
    main()
