"""The figures of docs/long-counts.md."""

import json
import tempfile
from pathlib import Path

from measuring import Program, rounded, table

SAMPLE_SECONDS = 40


def steps_by_part(checkpoint: Path) -> dict[int, int]:
    records = (line.split("\t") for line in checkpoint.read_text().splitlines()[2:-1])
    return {int(part): int(steps) for part, _, _, steps in records}


def estimates(program: Program) -> dict[str, str]:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for n in range(19, 23):
            guess = program.json(f"{n} --estimate")["estimated_seconds"]
            memory, output = program.peak_mib(f"{n} --checkpoint {folder}/{n} --format json")
            count = json.loads(output)
            seconds, steps = count["seconds"], int(count["steps"])
            pace = 1e9 * seconds * count["threads"] / steps
            times = [f"{rounded(guess)} s", f"{rounded(seconds)} s", f"{guess / seconds - 1:+.0%}"]
            rows.append([n, count["count"], *times, f"{pace:.1f} ns", f"{memory:.0f} MiB"])
        shards = [0] * 64
        for part, steps in steps_by_part(Path(folder, "20")).items():
            shards[part % 64] += steps
    header = ["n", "Count", "Estimate", "Real time", "Error", "Per step", "Peak memory"]
    return {
        "estimates": table(header, rows) + f"\n\nOn {program.machine()}.",
        "shards": f"Of 64 shards at n = 20, the largest has {64 * max(shards) / sum(shards):.2f}"
        " times the mean number of steps.",
    }


def large_sizes(program: Program) -> dict[str, str]:
    rows = []
    for n in [*range(23, 30), 32]:
        guess = program.json(f"{n} --estimate")
        likely, low, high = (
            rounded(float(f"{guess[f'{name}_seconds'] * guess['threads'] / 3600:.2g}"))
            for name in ("estimated", "low", "high")
        )
        sampled = sample(program, n) if n % 4 == 0 else ["", ""]
        rows.append([n, likely, f"{low} to {high}", *sampled])
    header = ["n", "Estimated core-hours", "Range", "Per step", "Peak memory"]
    return {"large": table(header, rows)}


def sample(program: Program, n: int) -> list[str]:
    """The time per step and the memory, over the start of a count."""
    with tempfile.TemporaryDirectory() as folder:
        checkpoint = Path(folder, "sample")
        memory, _ = program.peak_mib(f"{n} --checkpoint {checkpoint}", SAMPLE_SECONDS)
        header = json.loads(checkpoint.read_text().splitlines()[1])
        steps = sum(steps_by_part(checkpoint).values())
    pace = f"{1e9 * header['seconds'] * header['threads'] / steps:.1f} ns" if steps else ""
    return [pace, f"{memory:.0f} MiB"]
