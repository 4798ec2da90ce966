"""The figures of docs/speed.md."""

import contextlib
import shlex
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from statistics import harmonic_mean, median

from measuring import ROOT, Program, rounded, table

SIZES = range(16, 21)
# A counter that takes longer than this at one size is left out from there on.
TIMEOUT_SECONDS = 20

# By counter and by size.
Figures = dict[str, dict[int, float]]


def race(program: Program, peers: dict[str, str]) -> dict[str, str]:
    arguments = ["bench", *map(str, SIZES), "--plot", str(ROOT / "docs/speed.svg")]
    arguments += ["--engine=color-split", "--threads=1", "--runs=5", f"--timeout={TIMEOUT_SECONDS}"]
    # As a command, so that all are timed as whole processes even without a peer.
    bitmask = shlex.join(program.command("{n} --engine bitmask --threads 1"))
    for name, command in {"nqueens, bitmask": bitmask, **peers}.items():
        arguments += [f"--name={name}", f"--command={command}"]
    times: Figures = defaultdict(dict)
    for case in program.json(shlex.join(arguments))["cases"]:
        name = f"nqueens, {case['engine']}" if "engine" in case else case["program"]
        times[name][case["n"]] = case["median_seconds"]
    ours = times["nqueens, color-split"]
    leads = {
        f"Lead over {name}": {n: seconds / ours[n] for n, seconds in times[name].items()}
        for name in peers
    }

    def rows(figures: Figures, unit: str) -> list[list[str]]:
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
    return {"threads": table(["Command", "Rounds", "Two threads against two processes"], rows)}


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
