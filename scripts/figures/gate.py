"""The figures of docs/gate.md: how often the gate stops a candidate."""

import subprocess
import sys
from collections import Counter

from measuring import Program, table
from trials import slowed

TRIALS = 20
SECONDS = 5
PASSED, FAILED, UNDECIDED = 0, 1, 3


def verdicts(base: Program, candidate: Program) -> list[int]:
    """How many runs passed, failed and were undecided."""
    command = base.command(f"compare --seconds {SECONDS} --engine color-split")
    command += [str(base.path), str(candidate.path)]
    codes = Counter(subprocess.run(command, check=False).returncode for _ in range(TRIALS))
    if set(codes) - {PASSED, FAILED, UNDECIDED}:
        sys.exit(f"the gate ended with {codes}")
    return [codes[PASSED], codes[FAILED], codes[UNDECIDED]]


def measure(program: Program) -> dict[str, str]:
    candidates = {"The same build": program, "Slowed by 10%": slowed()}
    rows = [[name, *verdicts(program, candidate)] for name, candidate in candidates.items()]
    header = ["Candidate", "Passed", "Failed", "Undecided"]
    method = f"Each run is `nqueens compare --seconds {SECONDS} --engine color-split`"
    return {"gate": f"{table(header, rows)}\n\n{method}, on {program.machine()}."}
