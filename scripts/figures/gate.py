"""The figures of docs/gate.md: how often the gate fails a candidate."""

import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import ROOT, Program, table
from trials import slowed

TRIALS = 20
SECONDS = 10
SPIN_AT_EXIT = """
#include <time.h>
__attribute__((destructor)) static void spin(void) {
    clock_t end = clock() * (100 + AMOUNT) / 100;
    while (clock() < end) {}
}
"""
SLEEP_AND_START = """
#include <unistd.h>
int main(int argc, char **argv) {
    usleep(1000 * AMOUNT);
    return execv(PROGRAM, argv);
}
"""


def compiled(source: str, amount: int, path: Path) -> str:
    command = ["cc", "-O2", f"-DAMOUNT={amount}", "-x", "c", "-", "-o", str(path)]
    subprocess.run(command, input=source, text=True, check=True)
    return str(path)


def solvers(folder: Path, percent: int) -> list[str]:
    """Arguments that compare a solver in C with itself, slowed by `percent`."""
    source = (ROOT / "tests/solvers/argument.c").read_text() + SPIN_AT_EXIT
    pair = [compiled(source, 0, folder / "old"), compiled(source, percent, folder / "new")]
    return ["--size=11", "--commands", *(f"{shlex.quote(path)} {{n}}" for path in pair)]


def late_starts(program: Program, folder: Path, milliseconds: int) -> list[str]:
    """Arguments that compare `program` with itself, started `milliseconds` late."""
    source = f'#define PROGRAM "{program.path}"\n{SLEEP_AND_START}'
    pair = [compiled(source, 0, folder / "old"), compiled(source, milliseconds, folder / "new")]
    return ["--engine=color-split", *pair]


def alarms(program: Program, arguments: list[str], seconds: float = SECONDS) -> str:
    command = program.command(f"compare --seconds {seconds}") + arguments
    codes = [subprocess.run(command, check=False).returncode for _ in range(TRIALS)]
    if set(codes) - {0, 1}:
        sys.exit(f"the gate ended with {codes}")
    return f"{sum(codes)} of {TRIALS}"


def measure(program: Program) -> dict[str, str]:
    def against(candidate: Program) -> list[str]:
        return ["--engine=color-split", str(program.path), str(candidate.path)]

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rows = [
            ["The same build", alarms(program, against(program))],
            ["Slowed by 10%", alarms(program, against(slowed()))],
            ["Started 10 ms late", alarms(program, late_starts(program, folder, 10))],
            ["A solver in C, the same", alarms(program, solvers(folder, 0))],
            ["A solver in C, slowed by 10%", alarms(program, solvers(folder, 10))],
        ]
    header = ["Candidate", "Runs that failed the gate"]
    return {"gate": table(header, rows) + f"\n\nOn {program.machine()}."}
