"""The figures of docs/long-counts.md."""

import json
import tempfile
from typing import Any

from measuring import Program, rounded, table

# Whole counts, then shards that take minutes.
TIMED = ["21", "22", "23", "24 --shard 5/100", "26 --shard 777/9000"]


def estimate_row(job: str, guess: float, done: Any, mebibytes: float) -> list[str]:
    seconds = done["seconds"]
    times = [f"{rounded(guess)} s", f"{rounded(seconds)} s", f"{guess / seconds - 1:+.0%}"]
    return [f"`{job}`", done.get("count", ""), *times, f"{mebibytes:.0f} MiB"]


def estimates(program: Program) -> dict[str, str]:
    rows = []
    for job in TIMED:
        with tempfile.TemporaryDirectory() as folder:
            guess = program.json(f"{job} --estimate")["estimated_seconds"]
            memory, output = program.peak_mib(f"{job} --checkpoint {folder} --format json")
        rows.append(estimate_row(job, guess, json.loads(output), memory))
    header = ["Job", "Count", "Estimate", "Real time", "Error", "Peak memory"]
    return {"estimates": table(header, rows) + f"\n\nOn {program.machine()}."}


def large_sizes(program: Program) -> dict[str, str]:
    rows = []
    for n in range(24, 30):
        guess = program.json(f"{n} --estimate")
        likely, low, high = (
            rounded(float(f"{guess[f'{name}_seconds'] * guess['threads'] / 3600:.2g}"))
            for name in ("estimated", "low", "high")
        )
        rows.append([n, likely, f"{low} to {high}"])
    return {"large": table(["n", "Estimated core-hours", "Range"], rows)}
