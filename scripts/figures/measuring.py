"""Running the program, and writing down what it did."""

import json
import re
import shlex
import subprocess
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
# The exit code of `timeout`.
TIMED_OUT = 124


@dataclass(frozen=True)
class Program:
    path: Path

    def command(self, arguments: str) -> list[str]:
        return [str(self.path), *shlex.split(arguments)]

    def text(self, arguments: str) -> str:
        return subprocess.check_output(self.command(arguments), text=True)

    def json(self, arguments: str) -> Any:
        return json.loads(self.text(f"{arguments} --format json"))

    def seconds(self, arguments: str) -> float:
        """The wall time of the whole process."""
        started = time.perf_counter()
        self.text(arguments)
        return time.perf_counter() - started

    def peak_mib(self, arguments: str, stop_after: int = 0) -> tuple[float, str]:
        """Its peak memory and its output. It is stopped after that many seconds, unless 0."""
        command = ["time", "-f", "%M", "timeout", str(stop_after), *self.command(arguments)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode not in (0, TIMED_OUT):
            raise RuntimeError(done.stderr)
        return int(done.stderr.split()[-1]) / 1024, done.stdout

    def machine(self) -> str:
        info = self.json("info")
        model = f" ({info['cpu_id']})" if info["cpu_id"] else ""
        return f"{info['cpu']}{model}, {info['threads']} CPUs, kernel `{info['kernels'][0]}`"


def build(source: Path, target: Path) -> Program:
    command = ["cargo", "build", "--quiet", "--release", "--locked", "--target-dir", str(target)]
    subprocess.run(command, cwd=source, check=True)
    return Program(target / "release/nqueens")


def rounded(value: float) -> str:
    """Three digits, without an exponent."""
    return f"{float(f'{value:.3g}'):,.10f}".rstrip("0").rstrip(".")


def table(header: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    def line(cells: Iterable[object]) -> str:
        texts = (re.sub(r"([|<\[*_])", r"\\\1", str(cell)) for cell in cells)
        return f"| {' | '.join(texts)} |"

    names = list(header)
    return "\n".join([line(names), "|---|" + "--:|" * (len(names) - 1), *map(line, rows)])
