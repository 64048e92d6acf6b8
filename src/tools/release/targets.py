"""The systems that citevet is released for, and how meson builds for one of them with zig."""

import shutil
from pathlib import Path
from typing import NamedTuple

from commands import ROOT, VERSION, WORK, run, say
from library_sources import SOURCES, fetch_sources


class Target(NamedTuple):
    name: str
    zig: str
    system: str
    processor: str
    wheel: str = ""  # the platform tags
    vscode: str = ""

    @property
    def suffix(self) -> str:
        return ".exe" if self.system == "windows" else ""

    @property
    def program_name(self) -> str:
        return f"citevet-{VERSION}-{self.name}{self.suffix}"

    @property
    def folder(self) -> Path:
        return WORK / self.name


def linux(processor: str, vscode: str) -> Target:
    # A static program runs with either C library.
    tags = f"manylinux_2_17_{processor}.musllinux_1_1_{processor}"
    return Target(f"linux-{processor}", f"{processor}-linux-musl", "linux", processor, tags, vscode)


def macos(name: str, processor: str, vscode: str) -> Target:
    tag = f"macosx_13_0_{name}"
    return Target(f"macos-{name}", f"{processor}-macos.13.0", "darwin", processor, tag, vscode)


TARGETS = {
    target.name: target
    for target in [
        linux("x86_64", "linux-x64"),
        linux("aarch64", "linux-arm64"),
        Target(
            "windows-x86_64", "x86_64-windows-gnu", "windows", "x86_64", "win_amd64", "win32-x64"
        ),
        macos("arm64", "aarch64", "darwin-arm64"),
        macos("x86_64", "x86_64", "darwin-x64"),
        Target("web", "wasm32-wasi", "wasi", "wasm32"),
    ]
}


def compiler(target: Target) -> list[str]:
    return ["zig", "cc", "-target", target.zig, *(["-msimd128"] if target.system == "wasi" else [])]


def write_cross_file(target: Target, name: str, compiling: list[str], linking: list[str]) -> Path:
    prefix = target.folder / "prefix"
    path = target.folder / f"{name}.ini"
    (prefix / "lib").mkdir(parents=True, exist_ok=True)
    text = f"""[binaries]
c = {compiler(target)}
ar = ['zig', 'ar']
windres = ['zig', 'rc']
pkg-config = 'pkg-config'

[properties]
needs_exe_wrapper = true
pkg_config_libdir = '{prefix}/lib/pkgconfig'

[built-in options]
c_args = {['-g0', '-ffunction-sections', '-fdata-sections', f'-I{prefix}/include', *compiling]}
c_link_args = {['-s', f'-L{prefix}/lib', *linking]}
b_staticpic = false

[host_machine]
system = '{target.system}'
cpu_family = '{target.processor}'
cpu = '{target.processor}'
endian = 'little'
"""
    if not path.exists() or path.read_text() != text:
        # meson reads a cross file's options only once.
        shutil.rmtree(target.folder / name, ignore_errors=True)
        path.write_text(text)
    return path


def configure(cross_file: Path, source: Path, *options: str) -> Path:
    folder = cross_file.with_suffix("")
    again = ["--reconfigure"] if (folder / "build.ninja").exists() else []
    run("meson", "setup", *again, "--cross-file", cross_file, *options, folder, source)
    return folder


def build_libraries(target: Target) -> None:
    fetch_sources()
    options = [f"-Dsources={SOURCES}", f"--prefix={target.folder}/prefix", "--libdir=lib"]
    cross_file = write_cross_file(target, "libraries", [], [])
    folder = configure(cross_file, Path(__file__).parent / "libraries", *options)
    run("meson", "install", "--only-changed", "-C", folder)


def link_options(target: Target) -> list[str]:
    # Linux gives a program 8 MiB of stack, Windows 1, and WebAssembly less.
    stack = 8 << 20
    by_system = {
        "windows": [f"-Wl,--stack,{stack}", "-Wl,--no-allow-shlib-undefined"],
        "wasi": [f"-Wl,-z,stack-size={stack}"],
        "darwin": ["-Wl,-dead_strip"],
    }
    return by_system.get(target.system, [])


def build_program(target: Target) -> Path:
    say(f"Building for {target.name}")
    build_libraries(target)
    options = ["-Dstatic=true", "-Dtests=disabled", "-Db_lto=false"]
    # The web page looks nothing up, and opens a zip itself.
    options += [f"-Dauto_features={'disabled' if target.system == 'wasi' else 'enabled'}"]
    options += ["-Dmarc8=enabled", "-Dyaml=enabled"]
    # zig optimises across files reliably only for Linux.
    both = ["-flto"] if target.system == "linux" else []
    linking = both + link_options(target)
    # Offsets have 64 bits, but those that index memory fit a size_t of 32 like the memory itself.
    warnings = ["-Werror", *(["-Wno-shorten-64-to-32"] if target.system == "wasi" else [])]
    compiling = [*warnings, *both, f"-I{target.folder}/prefix/include/gnu"]
    cross_file = write_cross_file(target, "citevet", compiling, linking)
    folder = configure(cross_file, ROOT, *options)
    run("ninja", "-C", folder, f"citevet{target.suffix}")
    return folder / f"citevet{target.suffix}"
