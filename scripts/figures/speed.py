"""The figures of docs/speed.md."""

import re
import shlex
import subprocess
import sys
from collections import defaultdict
from statistics import median

import charts
from measuring import ROOT, Program, rounded, table, timed

SIZES = range(16, 21)
# Seconds on one thread of a 2.0 GHz Skylake Xeon, where each was built with its own settings.
QUOTED: charts.Times = {
    "ColorSplit": {16: 0.73, 17: 2.6, 18: 16.5, 19: 62, 20: 428},
    "NQueensFAF": {16: 4.0},
    "m-queens": {16: 5.3},
}


def race(program: Program, peers: dict[str, str]) -> dict[str, str]:
    runs: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))

    def run_ours(engine: str, n: int) -> str:
        seconds, count = timed(program.command(f"{n} --engine {engine} --threads 1"))
        runs[f"nqueens, {engine}"][n].append(seconds)
        return count.strip()

    for n in SIZES:
        count = run_ours("color-split", n)
        for _ in range(3 if n <= 18 else 1):
            if n <= 18:
                run_ours("bitmask", n)
            for name, command in peers.items():
                seconds, output = timed(shlex.split(command.replace("{n}", str(n))))
                if count not in re.findall(r"\d+", output):
                    sys.exit(f"{name} did not print {count} for n = {n}")
                runs[name][n].append(seconds)
            run_ours("color-split", n)
    times = {name: {n: median(all) for n, all in by_n.items()} for name, by_n in runs.items()}
    ours = times["nqueens, color-split"]
    leads = {f"Lead over {name}": {n: times[name][n] / ours[n] for n in SIZES} for name in peers}
    quoted = {f"{name} †": by_n for name, by_n in QUOTED.items()}
    charts.time_against_size(times, quoted)

    def rows(figures: charts.Times, unit: str) -> list[list[str]]:
        return [
            [name, *(rounded(by_n[n]) + unit if n in by_n else "" for n in SIZES)]
            for name, by_n in figures.items()
        ]

    header = ["One thread", *(f"n = {n}" for n in SIZES)]
    measured = rows(times, " s") + rows(leads, "×")
    machine = f"\n\nOn {program.machine()}."
    return {
        "headline": table(header, measured) + machine,
        "race": table(header, measured + rows(quoted, " s")) + machine,
    }


def kernels(program: Program) -> dict[str, str]:
    listed = ",".join(program.json("info")["kernels"])
    command = f"bench 16 --engine bitmask,color-split --kernel {listed} --threads 1"
    return {
        "kernels": f"`nqueens {command}`\n\n" + program.text(f"{command} --format markdown").strip()
    }


def scaling(program: Program) -> dict[str, str]:
    def speedup(arguments: str, rounds: int) -> str:
        ratios = []
        before = program.seconds(f"{arguments} -t 1")
        for _ in range(rounds):
            two, after = (program.seconds(f"{arguments} -t {threads}") for threads in (2, 1))
            ratios.append((before + after) / 2 / two)
            before = after
        return f"{median(ratios):.2f}×"

    cases = [("16 --engine bitmask", 21), ("19 --engine color-split", 15)]
    rows = [(f"`nqueens {case}`", rounds, speedup(case, rounds)) for case, rounds in cases]
    test = (
        "cargo test --quiet --release --lib --no-default-features replay -- --ignored --nocapture"
    )
    printed = subprocess.check_output(test.split(), cwd=ROOT, text=True).splitlines()
    replays = [line.split()[1:] for line in printed if line.startswith("replay ")]
    return {
        "threads": table(["Command", "Rounds", "Two threads over one"], rows),
        "replay": table(["Engine", "n", "Units", "16 workers", "64", "128"], replays),
    }


def costs(program: Program) -> dict[str, str]:
    def milliseconds(arguments: str, runs: int) -> str:
        return rounded(1e3 * median(program.seconds(arguments) for _ in range(runs))) + " ms"

    commands = [
        ("8", 101),
        ("18", 9),
        ("18 --engine bitmask", 1),
        ("list 14 --format columns", 3),
        ("list 32 --limit 1", 3),
    ]
    rows = [
        (
            f"`nqueens {command}`",
            milliseconds(command, runs),
            f"{program.peak_mib(command)[0]:.0f} MiB",
        )
        for command, runs in commands
    ]
    extra = median(program.seconds("18 --unique") / program.seconds("18") - 1 for _ in range(41))
    return {
        "costs": table(["Command", "Time", "Peak memory"], rows)
        + f"\n\n`--unique` adds {extra:.0%} to the time at n = 18, as the median of 41 pairs."
    }
