"""The figures of docs/gate.md: how often the default gate stops a candidate."""

import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median

from measuring import ROOT, Program, build, table

# The rates of false alarms and of misses need many trials. A large slowdown needs few.
MANY_TRIALS = 20
FEW_TRIALS = 3
PASSED, FAILED, UNDECIDED = 0, 1, 3

# At the start of a function, this makes it spin on until it has taken FACTOR times its own time.
SPIN = """
    struct Spin(std::time::Instant, f64);
    impl Drop for Spin {
        fn drop(&mut self) {
            let end = self.0.elapsed().mul_f64(self.1);
            while self.0.elapsed() < end {}
        }
    }
    let _spin = Spin(std::time::Instant::now(), FACTOR);
"""


@dataclass(frozen=True)
class Slowdown:
    """A change that slows some functions of one file, and leaves their steps as they are."""

    name: str
    file: str
    functions: tuple[str, ...]
    # This is an expression in Rust, which may use the functions' arguments.
    factor: str

    def apply(self, source: Path) -> None:
        path = source / self.file
        text = path.read_text()
        spin = SPIN.replace("FACTOR", self.factor)
        for function in self.functions:
            text, found = re.subn(rf"fn {function}[(<][^{{]*\{{", rf"\g<0>{spin}", text)
            if found != 1:
                sys.exit(f"{self.file} has {found} functions named {function}, and needs one")
        path.write_text(text)


EVERY_TASK = Slowdown("every-task", "src/engine/tasks.rs", ("count",), "1.1")
SLIDING_UNITS = Slowdown(
    "sliding-units",
    "src/engine/color_split/unit.rs",
    ("prepare", "count"),
    "if self.scope.terms.class.sliding == super::Sliding::None { 1.0 } else { 1.2 }",
)
SINGLE_TALLIES = Slowdown(
    "single-tallies", "src/engine/color_split/join/singly.rs", ("run",), "2.0"
)


@cache
def slowed(slowdown: Slowdown) -> Program:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "slow")
        # The copies get fresh times, so that cargo takes no file of an earlier build for current.
        ignored = shutil.ignore_patterns("target", ".*")
        shutil.copytree(ROOT, source, ignore=ignored, copy_function=shutil.copy)
        slowdown.apply(source)
        # The builds share their dependencies, so each program is copied out of the way of the next.
        built = build(source, ROOT / "target/slowed")
        return Program(Path(shutil.copy(built.path, built.path.with_name(slowdown.name))))


def trials(name: str, base: Program, candidate: Program, runs: int) -> list[object]:
    """A row of the table: how many runs of the gate ended in each way, and how long they took."""
    command = [*base.command("compare"), str(base.path), str(candidate.path)]
    codes: Counter[int] = Counter()
    seconds = []
    for _ in range(runs):
        started = time.perf_counter()
        codes[subprocess.run(command, check=False).returncode] += 1
        seconds.append(time.perf_counter() - started)
    if set(codes) - {PASSED, FAILED, UNDECIDED}:
        sys.exit(f"the gate ended with {codes}")
    times = [f"{median(seconds):.0f} s", f"{max(seconds):.0f} s"]
    return [name, codes[PASSED], codes[FAILED], codes[UNDECIDED], *times]


def block(program: Program, every_task: Program, sliding: Program, singly: Program) -> str:
    """The table for a program and its three slowed builds."""
    rows = [
        trials("The same build", program, program, MANY_TRIALS),
        trials("Every task takes 10% longer", program, every_task, MANY_TRIALS),
        trials("Only sliding units take 20% longer", program, sliding, FEW_TRIALS),
        trials("Only tallying singly takes twice as long", program, singly, FEW_TRIALS),
    ]
    header = ["Candidate", "Passed", "Failed", "Undecided", "Median time", "Longest"]
    method = "Each run is `nqueens compare BASE CANDIDATE` with no option"
    return f"{table(header, rows)}\n\n{method}, on {program.machine()}."


def measure(program: Program) -> dict[str, str]:
    builds = [slowed(slowdown) for slowdown in (EVERY_TASK, SLIDING_UNITS, SINGLE_TALLIES)]
    return {"gate": block(program, *builds)}
