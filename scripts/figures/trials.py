"""A build that is slower on purpose, and trials of the score."""

import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from statistics import median

from measuring import ROOT, Program, build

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
    scaling = median(brief(program, 2) / two_processes() for _ in range(11))
    loss = 1 - median(brief(slow, 1) / brief(program, 1) for _ in range(11))
    return {
        "scores": f"Two threads score {scaling:.0%} of what two one-thread processes do together, and a build\n"
        f"that takes 10% longer scores {loss:.1%} less. Each is the median of 11 pairs of short runs,\n"
        f"on {program.machine()}."
    }
