"""The figures of docs/speed.md."""

import contextlib
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from statistics import harmonic_mean, median

import charts
from measuring import ROOT, Program, rounded, table, timed

SIZES = range(16, 21)
# The largest size for counters that take minutes above it.
SLOW_UP_TO = 18


def race(program: Program, peers: dict[str, str]) -> dict[str, str]:
    runs: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))

    def run_ours(engine: str, n: int) -> str:
        seconds, count = timed(program.command(f"{n} --engine {engine} --threads 1"))
        runs[f"nqueens, {engine}"][n].append(seconds)
        return count.strip()

    for n in SIZES:
        count = run_ours("color-split", n)
        for _ in range(7 if n <= SLOW_UP_TO else 4):
            if n < SLOW_UP_TO:
                run_ours("bitmask", n)
            for name, command in peers.items() if n <= SLOW_UP_TO else []:
                seconds, output = timed(shlex.split(command.replace("{n}", str(n))))
                if count not in re.findall(r"\d+", output):
                    sys.exit(f"{name} did not print {count} for n = {n}")
                runs[name][n].append(seconds)
            run_ours("color-split", n)
    times = {name: {n: median(all) for n, all in by_n.items()} for name, by_n in runs.items()}
    ours = times["nqueens, color-split"]
    leads = {
        f"Lead over {name}": {n: seconds / ours[n] for n, seconds in times[name].items()}
        for name in peers
    }
    charts.time_against_size(times)

    def rows(figures: charts.Times, unit: str) -> list[list[str]]:
        return [
            [name, *(rounded(by_n[n]) + unit if n in by_n else "" for n in SIZES)]
            for name, by_n in figures.items()
        ]

    header = ["One thread", *(f"n = {n}" for n in SIZES)]
    text = table(header, rows(times, " s") + rows(leads, "×")) + f"\n\nOn {program.machine()}."
    return {"headline": text, "race": text}


def kernels(program: Program) -> dict[str, str]:
    names = program.json("info")["kernels"]
    rows = []
    for engine, n in [("bitmask", 15), ("color-split", 17)]:
        command = f"bench {n} --engine {engine} --kernel {','.join(names)} --threads 1 --runs 7"
        seconds = [case["median_seconds"] for case in program.json(command)["cases"]]
        rows.append([engine, n, *(f"{seconds[-1] / each:.1f}×" for each in seconds[:-1])])
    return {"kernels": table(["Engine", "n", *names[:-1]], rows)}


def scaling(program: Program) -> dict[str, str]:
    def against_processes(arguments: str, rounds: int) -> str:
        def two_processes() -> float:
            """The time that they need for one count between them."""
            with ThreadPoolExecutor(2) as pool:
                return harmonic_mean(list(pool.map(program.seconds, [f"{arguments} -t 1"] * 2))) / 2

        ratios = []
        before = two_processes()
        for _ in range(rounds):
            threads, after = program.seconds(f"{arguments} -t 2"), two_processes()
            ratios.append((before + after) / 2 / threads)
            before = after
        return f"{median(ratios):.0%}"

    cases = [("16 --engine bitmask", 15), ("18", 21), ("19", 7)]
    rows = [(f"`nqueens {case}`", each, against_processes(case, each)) for case, each in cases]
    test = (
        "cargo test --quiet --release --lib --no-default-features replay -- --ignored --nocapture"
    )
    printed = subprocess.check_output(test.split(), cwd=ROOT, text=True).splitlines()
    replays = [line.split()[1:] for line in printed if line.startswith("replay ")]
    return {
        "threads": table(["Command", "Rounds", "Two threads against two processes"], rows),
        "replay": table(["Engine", "n", "Units", "Tasks", "16 threads", "64", "128"], replays),
    }


def costs(program: Program) -> dict[str, str]:
    def milliseconds(arguments: str, runs: int) -> str:
        return rounded(1e3 * median(program.seconds(arguments) for _ in range(runs))) + " ms"

    commands = [
        ("8", 101),
        ("list 14 --format columns", 3),
        ("list 32 --limit 1", 3),
        ("solve 1000000", 5),
        ("check million.txt", 5),
    ]
    (ROOT / "target/million.txt").write_text(program.text("solve 1000000"))
    with contextlib.chdir(ROOT / "target"):
        rows = [
            (
                f"`nqueens {command}`",
                milliseconds(command, runs),
                f"{program.peak_mib(command)[0]:.0f} MiB",
            )
            for command, runs in commands
        ]
    extra = median(program.seconds("18 --unique") / program.seconds("18") - 1 for _ in range(21))
    return {
        "costs": table(["Command", "Time", "Peak memory"], rows)
        + f"\n\n`--unique` adds {extra:.0%} to the time at n = 18, as the median of 21 pairs."
    }
