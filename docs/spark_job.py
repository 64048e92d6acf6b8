"""Checks a Crossref dump in JSON Lines on a Spark cluster. Workers look for citevet on your PATH.

Usage: spark-submit spark_job.py DUMP OUTPUT_FOLDER
"""

import json
import os
import shlex
import sys

from pyspark import RDD, SparkContext


def through_citevet(lines: RDD[str], options: str) -> RDD[str]:
    # citevet fails when it reads nothing, so an empty partition must not reach it.
    command = f"citevet --no-config --from crossref-json --jobs 1 --quiet {options} -"
    script = f'IFS= read -r first || exit 0; {{ printf "%s\\n" "$first"; cat; }} | {command}'
    environment = {"PATH": os.environ["PATH"]}
    return lines.pipe(f"sh -c {shlex.quote(script)}", environment, checkCode=True)


def main(dump: str, output: str) -> None:
    lines = SparkContext.getOrCreate().textFile(dump)

    across_records = "duplicate-doi,duplicate-key,duplicate-record"
    findings = through_citevet(lines, f"-f jsonl --fail-on never --ignore {across_records}")
    findings.saveAsTextFile(f"{output}/findings")

    dois = through_citevet(lines, "--dump").map(lambda record: json.loads(record)["id"])
    counts = dois.filter(bool).map(lambda doi: (doi.lower(), 1)).reduceByKey(lambda a, b: a + b)
    repeated = counts.filter(lambda count: count[1] > 1)
    repeated.map(lambda count: f"{count[0]}\t{count[1]}").saveAsTextFile(f"{output}/repeated-dois")


if __name__ == "__main__":
    main(*sys.argv[1:])
