"""docs/spark_job.py against a single run. It needs pyspark, so it is outside the default suite."""

import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))

from harness import CITEVET, ENVIRONMENT, ROOT, objects  # noqa: E402
from samples import json_lines  # noqa: E402


def read_parts(folder):
    return [line for part in folder.glob("part-*") for line in part.read_text().splitlines()]


def test_partitions_give_what_a_single_run_does(tmp_path):
    lines = json_lines(3000).splitlines(keepends=True)
    repeats = [line.replace("10.5555/moss", "10.5555/MOSS") for line in lines[::500]]
    (tmp_path / "dump").mkdir()
    for number, part in enumerate([lines[:1000], lines[1000:] + lines[-1:], [], repeats]):
        (tmp_path / f"dump/{number}.jsonl").write_text("".join(part), encoding="utf-8")
    subprocess.run(
        ["spark-submit", "--master", "local[2]", "--conf", "spark.driver.host=127.0.0.1"]
        + ["--conf", "spark.ui.enabled=false", ROOT / "docs/spark_job.py", "dump", "out"],
        cwd=tmp_path,
        env=ENVIRONMENT
        | {"PATH": f"{Path(CITEVET).parent}:{os.environ['PATH']}", "SPARK_LOCAL_IP": "127.0.0.1"},
        check=True,
    )
    single = objects("--together", "-f", "jsonl", "dump", cwd=tmp_path)
    repeated = {f["record"].lower() for f in single if f["rule"] == "duplicate-doi"}
    assert len(repeated) == 7
    assert {line.split("\t")[0] for line in read_parts(tmp_path / "out/repeated-dois")} == repeated
    spread = [json.loads(line) for line in read_parts(tmp_path / "out/findings")]
    expected = Counter(f["message"] for f in single if f["rule"] != "duplicate-doi")
    assert expected and Counter(f["message"] for f in spread) == expected
