"""The figures of docs/internals/hard-positions.md."""

import random
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from measuring import ROOT, Program, rounded, table

# Sizes, and the share of their squares to block so that a count takes up to some seconds.
BLOCKED = [(22, 0.54), (24, 0.6), (26, 0.65), (28, 0.7), (32, 0.76)]
BOARDS_OF_EACH = 8


def orientations(rows: list[str]) -> Iterator[str]:
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows, strict=True)]
        yield "\n".join(rows)
        rows = rows[::-1]
        yield "\n".join(rows)


def hard(program: Program) -> str:
    def milliseconds(command: str, board: str) -> float:
        started = time.perf_counter()
        arguments = program.command(f"{command} --board -")
        done = subprocess.run(arguments, input=board, text=True, capture_output=True, check=False)
        if done.returncode > 1:
            raise RuntimeError(done.stderr)
        return 1e3 * (time.perf_counter() - started)

    def slowest(command: str, path: Path) -> str:
        boards = orientations(path.read_text().split())
        times = (median(milliseconds(command, board) for _ in range(5)) for board in boards)
        return f"{max(times):.0f} ms"

    commands = ["count", "list", "solve"]
    rows = [
        [path.stem, program.text(f"--board '{path}'").strip()]
        + [slowest(command, path) for command in commands]
        for path in sorted((ROOT / "tests/data/hard").iterdir())
    ]
    return table(["Board", "Solutions", *commands], rows)


def nearly_empty(program: Program) -> str:
    def ratio(n: int, position: str, rounds: int) -> str:
        empty, ratios = program.seconds(f"{n} -t 1"), []
        for _ in range(rounds):
            before, seconds = empty, program.seconds(f"{n} -t 1 {position}")
            empty = program.seconds(f"{n} -t 1")
            ratios.append(2 * seconds / (before + empty))
        return f"{median(ratios):.1f}×"

    positions = [f"--queen {square}" for square in ["a1", "a10", "e6", "f5", "j10"]]
    rows = [[f"`{each}`", ratio(18, each, 9), ratio(20, each, 2)] for each in positions]
    rows.append(["`--block e5`", ratio(18, "--block e5", 5), ""])
    return table(["Position", "n = 18", "n = 20"], rows)


def estimates(program: Program) -> str:
    dice, times, hits = random.Random(1), [], 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "board"
        for n, share in BLOCKED * BOARDS_OF_EACH:
            rows = ("".join(dice.choices("*.", [share, 1 - share], k=n)) for _ in range(n))
            path.write_text("\n".join(rows))
            guess = program.json(f"--board '{path}' --estimate")
            times.append(program.json(f"--board '{path}'")["seconds"])
            hits += guess["low_seconds"] <= times[-1] <= guess["high_seconds"]
    return (
        f"On {len(times)} random, mostly blocked boards from n = 22 to 32, the real time lay in the range\n"
        f"of `--estimate` {hits} times. They took from {rounded(min(times))} s to {rounded(max(times))} s."
    )


def measure(program: Program) -> dict[str, str]:
    return {
        "hard": hard(program),
        "nearly-empty": nearly_empty(program),
        "blocked-estimates": estimates(program),
    }
