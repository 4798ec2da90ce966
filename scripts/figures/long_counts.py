"""The figures of counts that take minutes or more."""

import json
import tempfile
from statistics import median
from typing import Any

from measuring import Program, rounded, table

HOUR = 3600
# Whole counts, then shards that take minutes.
TIMED = ["21", "22", "23", "24", "26 --shard 77/400", "28 --shard 77/20000"]

# The times that the author of pnqueens reports for one RTX 5090, in seconds.
GPU_SECONDS = {22: 8.6, 23: 72.5, 24: 282, 25: 2635}
GPU_SECONDS |= {26: 3.1 * HOUR, 27: 27.5 * HOUR, 28: 125 * HOUR, 29: 1637 * HOUR}


def estimate_row(job: str, guess: float, done: Any, mebibytes: float) -> list[str]:
    seconds = done["seconds"]
    error = round(100 * (guess / seconds - 1))
    times = [f"{rounded(guess)} s", f"{rounded(seconds)} s", f"{error:+}%"]
    return [f"`{job}`", done.get("count", ""), *times, f"{mebibytes:.0f} MiB"]


def estimates(program: Program) -> dict[str, str]:
    rows = []
    for job in TIMED:
        with tempfile.TemporaryDirectory() as folder:
            guess = median(program.json(f"{job} --estimate")["estimated_seconds"] for _ in range(3))
            memory, output = program.peak_mib(f"{job} --checkpoint {folder} --format json")
        rows.append(estimate_row(job, guess, json.loads(output), memory))
    header = ["Job", "Count", "Estimate", "Real time", "Error", "Peak memory"]
    return {"estimates": table(header, rows) + f"\n\nOn {program.machine()}."}


def large_sizes(program: Program) -> dict[str, str]:
    def roughly(value: float) -> str:
        return rounded(float(f"{value:.2g}"))

    rows = []
    for n in range(22, 31):
        command = f"{n} --estimate --threads 1"
        ours = median(program.json(command)["estimated_seconds"] for _ in range(5))
        beside = ["", ""]
        if gpu := GPU_SECONDS.get(n):
            beside = [f"{gpu / HOUR:,g} h" if gpu > HOUR else f"{gpu:,} s", roughly(ours / gpu)]
        rows.append([n, roughly(ours / HOUR), *beside])
    header = ["n", "Our core-hours", "pnqueens", "Cores that equal it"]
    return {"large": table(header, rows) + f"\n\nOn {program.machine()}."}


def memory(program: Program) -> dict[str, str]:
    sizes = [26, 28, 30, 32]
    peaks = [f"{program.peak_mib(f'{n} --threads 2', stop_after=25)[0]:.0f} MiB" for n in sizes]
    return {"memory": table(["n", *sizes], [["Peak memory", *peaks]])}
