"""What each folder of src/ may include and call."""

import re

from harness import ROOT

SOURCES = {
    str(path.relative_to(ROOT / "src")): path.read_text()
    for path in sorted((ROOT / "src").rglob("*.[ch]"))
    if "node_modules" not in path.parts
}
STANDARD_C = (
    "assert errno float inttypes limits math setjmp stdalign stdarg stdatomic stdbool stddef "
    "stdint stdio stdlib string time"
).split()
PORTABLE_LIBRARIES = (
    "archive archive_entry arm_neon cpuid curl/curl emmintrin iconv jansson libxml/.* md4c pcre2 "
    "sqlite3 tmmintrin utf8proc wasm_simd128 yaml yaz/.* zlib"
).split()


def matches(pattern, *apart_from):
    assert len(SOURCES) > 100
    return [
        (name, found)
        for name, text in SOURCES.items()
        if not name.startswith(apart_from)
        for found in re.findall(pattern, re.sub(r"//.*", "", text), re.M)
    ]


def calls(names):
    return r"(?<![\w.>])(" + "|".join(names.split()) + r")\("


def test_only_the_system_layer_includes_a_systems_headers():
    allowed = "|".join(STANDARD_C + PORTABLE_LIBRARIES)
    assert matches(rf"^\s*#\s*include\s*<(?!(?:{allowed})\.h>)(.*)>", "os/", "clients/") == []


def test_nor_does_anything_else_call_what_systems_add_to_the_standard_headers():
    names = (
        "memmem memrchr strcasestr strcasecmp strncasecmp strndup strsep strtok_r qsort_r asprintf "
        "vasprintf getline fmemopen open_memstream fileno fdopen popen realpath setenv mkstemp "
        "gmtime_r localtime_r timegm strptime clock_gettime nanosleep fopen getenv"
    )
    assert matches(calls(names), "os/", "clients/") == []


def test_only_the_front_ends_print_exit_or_change_the_process():
    names = "exit _Exit printf puts perror setlocale signal srand rand strtok atexit"
    assert matches(calls(names), "os/", "cli/", "clients/") == []
    assert matches(r"\b(stdout|stderr)\b", "os/", "cli/", "clients/") == []


def test_nothing_includes_a_front_end():
    assert matches(r'#include "(cli/.*)"', "cli/") == []
    assert matches(r'#include "((?:lsp|api)/.*)"', "cli/", "lsp/", "api/", "clients/") == []
