"""libcitevet as it is installed: the manual's example, and the command line as its oracle."""

import ctypes
import os
import re
import shutil
import subprocess
from ctypes import POINTER, byref, c_bool, c_char_p, c_int, c_size_t, c_uint64, c_void_p
from pathlib import Path

import pytest
from harness import CITEVET, ENVIRONMENT, FIXTURES, ROOT, VERSION, entry, objects, run

MANUAL = (ROOT / "docs/library.md").read_text()
HEADER = re.sub(r"//.*", "", (ROOT / "src/api/citevet.h").read_text())
DECLARED = re.findall(r"^(\w[\w *]*?) ?(citevet_\w+)\(([^)]*)\);", HEADER, re.M)
INPUTS = [
    path
    for path in sorted(FIXTURES.glob("*/*"))
    if path.with_suffix(".expected").exists() and path.suffix not in (".expected", ".tex")
]


def shell(script, cwd, env):
    return subprocess.run(["bash", "-ec", script], cwd=cwd, env=env, capture_output=True, text=True)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The environment of a system on which it is installed."""
    root = tmp_path_factory.mktemp("root")
    install = ["meson", "install", "--quiet", "--no-rebuild", "--destdir", root]
    subprocess.run([*install, "-C", Path(CITEVET).parent], check=True)
    return ENVIRONMENT | {
        "PKG_CONFIG_SYSROOT_DIR": str(root),
        "PKG_CONFIG_LIBDIR": str(next(root.rglob("citevet.pc")).parent),
        "LD_LIBRARY_PATH": str(next(root.rglob("libcitevet.so")).parent),
    }


def c_type(text):
    if "char **" in text or "size_t *" in text:
        return POINTER(c_void_p if "char" in text else c_size_t)
    if "*" in text:
        return c_char_p if "char" in text else c_void_p
    plain = {"void": None, "bool": c_bool, "int": c_int, "size_t": c_size_t}
    return plain.get(text.split()[0], c_uint64)


@pytest.fixture(scope="module")
def c(installed):
    """Every function of the header, by its name without the prefix."""
    os.environ["SOURCE_DATE_EPOCH"] = ENVIRONMENT["SOURCE_DATE_EPOCH"]
    library = ctypes.CDLL(installed["LD_LIBRARY_PATH"] + "/libcitevet.so")
    for result, name, parameters in DECLARED:
        function = getattr(library, name)
        function.restype = c_void_p if name == "citevet_file_fixed" else c_type(result)
        function.argtypes = [c_type(each) for each in parameters.split(",") if each != "void"]
        setattr(library, name.removeprefix("citevet_"), function)
    return library


@pytest.fixture
def checker(c):
    handle = c.new()
    yield handle
    c.free(handle)


def each(function, owner, *outputs):
    index = 0
    while item := function(owner, index, *map(byref, outputs)):
        yield item
        index += 1


def as_jsonl(c, finding):
    def text(name):
        value = getattr(c, "finding_" + name)(finding)
        return value and value.decode()

    def extent(place):
        names = ["line", "column", "end_line", "end_column", "offset", "length"]
        return {name: getattr(c, "place_" + name)(place) for name in names}

    def located(place):
        return {"path": c.place_path(place).decode(), **extent(place)}

    said, size = c_void_p(), c_size_t()
    return {
        **located(c.finding_place(finding)),
        **{name: text(name) for name in ["severity", "rule", "message", "record", "field"]},
        "related": [
            {**located(place), "message": ctypes.string_at(said).decode()}
            for place in each(c.finding_related, finding, said)
        ],
        "fix": text("fix")
        and {
            "title": text("fix"),
            "safe": c.finding_fix_is_safe(finding),
            "edits": [
                {**extent(place), "text": ctypes.string_at(said, size.value).decode()}
                for place in each(c.finding_edit, finding, said, size)
            ],
        },
    }


def add(function, checker, path, data):
    assert function(checker, str(path).encode(), data, len(data))


def rules_of(c, result):
    return [c.finding_rule(finding).decode() for finding in each(c.result_finding, result)]


def test_the_example_in_the_manual(installed, tmp_path):
    source, command, printed = re.findall(r"```\w+\n(.*?)```", MANUAL, re.S)[:3]
    (tmp_path / "example.c").write_text(source)
    result = shell(command.replace("cc ", "cc -Wall -Wextra -Werror "), tmp_path, installed)
    assert (result.stdout, result.stderr) == (printed, "")


def test_it_exports_what_the_header_declares_and_no_more(installed):
    listed = shell('nm -Dj --defined-only "$LD_LIBRARY_PATH/libcitevet.so"', ROOT, installed)
    assert sorted(listed.stdout.split()) == sorted(name for _, name, _ in DECLARED)


def test_the_file_has_the_version_and_the_soname_has_not(installed):
    library = Path(installed["LD_LIBRARY_PATH"]) / "libcitevet.so"
    assert library.resolve().name == f"libcitevet.so.{VERSION}"
    assert "[libcitevet.so.0]" in shell(f"readelf -d {library}", ROOT, installed).stdout


def test_the_manual_names_every_setting():
    table = (ROOT / "src/engine/config/choices.c").read_text()
    names = re.findall(r'^ +\{"([\w-]+)", CHOICE_', table, re.M)
    assert "select" in names and [name for name in names if f"`{name}`" not in MANUAL] == []


@pytest.mark.parametrize("path", INPUTS, ids=lambda path: path.name)
def test_findings_and_fixes_are_those_of_the_program(c, checker, path, tmp_path, capfd):
    copy = Path(shutil.copy(path, tmp_path))
    assert c.set(checker, b"pedantic", b"true") and c.set(checker, b"unsafe", b"true")
    assert c.add_path(checker, bytes(copy))
    result = c.check(checker)
    found = [as_jsonl(c, finding) for finding in each(c.result_finding, result)]
    assert found == objects("--pedantic", "--format", "jsonl", copy)
    assert c.result_status(result) == run("--pedantic", copy).returncode
    c.result_free(result)

    result, size = c.fix(checker), c_size_t()
    fixed = c.file_fixed(c.result_file(result, 0), byref(size))
    assert copy.read_bytes() == path.read_bytes()
    run("--pedantic", "--fix", "--unsafe", copy)
    expected = ctypes.string_at(fixed, size.value) if fixed else path.read_bytes()
    assert copy.read_bytes() == expected
    c.result_free(result)
    assert capfd.readouterr() == ("", "")


def test_a_configuration_may_be_in_memory_too(c, checker, tmp_path):
    add(c.add_bytes, checker, tmp_path / "refs.bib", entry(pages="45--41").encode())
    assert rules_of(c, c.check(checker)) == ["pages-reversed"]
    add(c.provide, checker, tmp_path / ".citevet.json", b'{"rules": {"pages": "off"}}')
    assert rules_of(c, c.check(checker)) == []
    add(c.provide, checker, tmp_path / ".citevet.json", b"{")
    assert c.check(checker) is None and b".citevet.json" in c.error(checker)


def test_what_cannot_be_read_is_a_problem(c, checker, tmp_path):
    c.add_path(checker, bytes(tmp_path / "absent.bib"))
    add(c.add_bytes, checker, "notes.txt", b"Buy milk")
    result = c.check(checker)
    assert c.result_status(result) == 2 and c.result_count(result, b"problems") == 2
    assert [c.file_was_read_whole(file) for file in each(c.result_file, result)] == [False] * 2
    assert b"no known format" in c.result_problem(result, 1, None)


def test_misuse_is_explained(c, checker):
    assert not c.set(checker, b"pedantik", b"true") and b'"pedantic"' in c.error(checker)
    assert not c.set(checker, b"pedantic", b"yes") and b'"true"' in c.error(checker)
    assert not c.add_bytes(checker, b"a.bib", None, 5)
    assert c.check(checker) is None and c.error(checker) == b"nothing was given to check"
    assert c.set(checker, b"pedantic", b"false") and c.error(checker) is None


def test_a_schema_leaves_libxml2_as_it_was(c, checker):
    libxml2 = ctypes.CDLL("libxml2.so.2")
    libxml2.xmlGetExternalEntityLoader.restype = c_void_p
    before = libxml2.xmlGetExternalEntityLoader()
    assert c.set(checker, b"schema", bytes(FIXTURES / "promises/any.xsd"))
    assert c.add_path(checker, bytes(FIXTURES / "xml/jats.xml")) and c.check(checker)
    assert libxml2.xmlGetExternalEntityLoader() == before


@pytest.fixture(scope="module")
def starve(installed, tmp_path_factory):
    program = tmp_path_factory.mktemp("starve") / "starve"
    flags = "$(pkg-config --cflags --libs citevet)"
    built = shell(f"cc tests/e2e/library/starve.c {flags} -o {program}", ROOT, installed)
    assert built.returncode == 0, built.stderr
    return program


@pytest.mark.parametrize(
    "name",
    ["output/faulty.bib", "json/csl.json", "tagged/export.ris", "xml/oai-dc.xml", "yaml/csl.yaml"],
)
def test_any_allocation_may_fail(starve, installed, name):
    result = shell(f"{starve} {name}", FIXTURES, installed)
    assert result.returncode < 2 and result.stderr == "" and int(result.stdout) > 50
