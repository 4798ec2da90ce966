"""The figures of counts that take minutes or more."""

import json
import math
import tempfile
from typing import Any

from measuring import Program, rounded, table

HOUR = 3600
MIB = 1 << 20
# These sizes take from seconds to minutes.
TIMED = ["21", "22", "23"]
# The times that the author of pnqueens reports for one RTX 5090, in seconds.
GPU_SECONDS = {22: 8.6, 23: 72.5, 24: 282, 25: 2635}
GPU_SECONDS |= {26: 3.1 * HOUR, 27: 27.5 * HOUR, 28: 125 * HOUR, 29: 1637 * HOUR}


def estimate_row(job: str, estimate: Any, done: Any, peak_mib: float) -> list[str]:
    guess, seconds = estimate["estimated_seconds"], done["seconds"]
    error = round(100 * (guess / seconds - 1))
    times = [f"{rounded(guess)} s", f"{rounded(seconds)} s", f"{error:+}%"]
    memory = [f"{math.ceil(estimate['memory_bytes'] / MIB):,} MiB", f"{peak_mib:,.0f} MiB"]
    return [f"`{job}`", done["count"], *times, *memory]


def estimates(program: Program) -> dict[str, str]:
    rows = []
    for job in TIMED:
        estimate = program.json(f"{job} --estimate")
        with tempfile.TemporaryDirectory() as folder:
            peak_mib, output = program.peak_mib(f"{job} --checkpoint {folder} --format json")
        rows.append(estimate_row(job, estimate, json.loads(output), peak_mib))
    header = ["Job", "Count", "Estimate", "Real time", "Error", "Stated memory", "Peak memory"]
    return {"estimates": table(header, rows) + f"\n\nOn {program.machine()}."}


def large_sizes(program: Program) -> dict[str, str]:
    def roughly(value: float) -> str:
        return rounded(float(f"{value:.2g}"))

    rows = []
    for n in range(22, 31):
        estimate = program.json(f"{n} --estimate --threads 1")
        beside = ["", ""]
        if gpu := GPU_SECONDS.get(n):
            gpu_time = f"{gpu / HOUR:,g} h" if gpu > HOUR else f"{gpu:,} s"
            least, most = estimate["low_seconds"] / gpu, estimate["high_seconds"] / gpu
            beside = [gpu_time, f"{least:.0f} to {most:.0f}"]
        rows.append([n, roughly(estimate["core_seconds"] / HOUR), *beside])
    header = ["n", "Our core-hours", "pnqueens", "Cores that equal it"]
    return {"large": table(header, rows) + f"\n\nOn {program.machine()}."}
