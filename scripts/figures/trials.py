"""Trials of the promises that a test is too short for: kills and the score."""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from statistics import median

from measuring import ROOT, Program, build, table

TASK_ENTRY = "pub fn count(&self, task: usize) -> Option<Subtotal> {"
# Each task spins on for a tenth of the time that it took. Its steps stay the same.
SLOWDOWN = """
    struct Spin(std::time::Instant);
    impl Drop for Spin {
        fn drop(&mut self) {
            let end = self.0.elapsed().mul_f64(1.1);
            while self.0.elapsed() < end {}
        }
    }
    let _spin = Spin(std::time::Instant::now());
"""


def kills(program: Program) -> dict[str, str]:
    rows = []
    chance = random.Random(1)
    kernels = program.json("info")["kernels"]
    for job in ["17 --engine bitmask", "19 --engine color-split"]:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "saved")
            command = f"{job} --checkpoint {file} --checkpoint-every 0.01"
            killed, totals = 0, []
            while killed < 100:
                settings = f"--threads {chance.randint(1, 3)} --kernel {chance.choice(kernels)}"
                process = subprocess.Popen(
                    program.command(f"{command} {settings}"), stdout=subprocess.PIPE, text=True
                )
                time.sleep(chance.uniform(0, 0.4))
                process.kill()
                printed = process.communicate()[0].strip()
                if process.returncode > 0:
                    sys.exit(f"`{job}` failed with {process.returncode}")
                killed += process.returncode < 0
                if process.returncode == 0:
                    totals.append(printed)
                    file.unlink()
            between_kills = len(totals)
            totals.append(program.text(command).strip())
            rows.append([f"`nqueens {job}`", between_kills, ", ".join(sorted(set(totals)))])
    return {"kills": table(["Count", "Finished between kills", "Every total"], rows)}


@cache
def slowed() -> Program:
    with tempfile.TemporaryDirectory() as folder:
        source = shutil.copytree(
            ROOT, Path(folder, "slow"), ignore=shutil.ignore_patterns("target", ".*")
        )
        plan = source / "src/engine/plan.rs"
        before, after = plan.read_text().split(TASK_ENTRY)
        plan.write_text(before + TASK_ENTRY + SLOWDOWN + after)
        return build(source, ROOT / "target/slowed")


def scores(program: Program) -> dict[str, str]:
    def brief(which: Program, threads: int) -> float:
        return float(which.json(f"score --seconds 1 --threads {threads}")["all_threads"])

    def two_processes() -> float:
        with ThreadPoolExecutor(2) as pool:
            return sum(pool.map(brief, [program] * 2, [1, 1]))

    slow = slowed()
    reports = [program.json("score") for _ in range(10)]
    rows = []
    for name, key in [("1 thread", "single_thread"), ("All threads", "all_threads")]:
        points = [report[key] for report in reports]
        spread = median(abs(each / median(points) - 1) for each in points)
        rows.append([name, *(f"{each:.1f}" for each in points), f"±{spread:.1%}"])
    scaling = median(brief(program, 2) / two_processes() for _ in range(11))
    loss = 1 - median(brief(slow, 1) / brief(program, 1) for _ in range(11))
    text = [
        table(["Score", *range(1, 11), "Spread"], rows),
        f"Those are ten runs in a row, on {program.machine()}.",
        (
            f"Two threads score {scaling:.0%} of what two one-thread processes do together, and a build\n"
            f"that takes 10% longer scores {loss:.1%} less. Each is the median of 11 pairs of short runs."
        ),
    ]
    return {"scores": "\n\n".join(text)}
