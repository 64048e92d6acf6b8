"""The vector code for ARM and WebAssembly gives what its portable twins give."""

import shutil
import subprocess

import pytest
from harness import ROOT

DRIVER = r"""
#include "scan_twins.h"
#include <stdio.h>

#ifndef HAS_BLOCKS
#error this target would take the portable path
#endif

int main(void) {
    const char *name = differing_on_random_text();
    name = name ? name : differing_on_each_byte_in_each_place();
    printf("%s differs\n", name ? name : "nothing");
}
"""
RUN_WASI = """
const wasi = new (require("wasi").WASI)({ version: "preview1" });
const code = new WebAssembly.Module(require("fs").readFileSync(process.argv[1]));
wasi.start(new WebAssembly.Instance(code, { wasi_snapshot_preview1: wasi.wasiImport }));
"""
TARGETS = {
    "aarch64-linux-musl": ([], ["qemu-aarch64"]),
    "wasm32-wasi": (["-msimd128"], ["node", "-e", RUN_WASI]),
}


@pytest.mark.parametrize("target", TARGETS)
def test_vector_scans_agree_with_their_portable_twins(target, tmp_path):
    options, runner = TARGETS[target]
    if not shutil.which("zig") or not shutil.which(runner[0]):
        pytest.skip(f"needs zig and {runner[0]}")
    driver, program = tmp_path / "driver.c", tmp_path / "driver"
    driver.write_text(DRIVER)
    compiler = ["zig", "cc", "-target", target, "-O2", "-Wall", "-Wconversion", "-Werror", *options]
    sources = [driver, "src/base/scan.c", "src/base/classes.c"]
    command = [*compiler, "-Isrc", "-Itests/unit", *sources, "-o", program]
    subprocess.run(command, cwd=ROOT, check=True)
    result = subprocess.run([*runner, program], capture_output=True, text=True, timeout=300)
    assert result.stdout == "nothing differs\n", result.stderr
