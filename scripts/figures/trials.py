"""Trials of the score, for docs/score.md."""

from concurrent.futures import ThreadPoolExecutor
from statistics import median

from gate import EVERY_TASK, slowed
from measuring import Program


def scores(program: Program) -> dict[str, str]:
    def brief(which: Program, threads: int) -> float:
        return float(which.json(f"score --seconds 1 --threads {threads}")["all_threads"])

    def two_processes() -> float:
        with ThreadPoolExecutor(2) as pool:
            return sum(pool.map(brief, [program] * 2, [1, 1]))

    slow = slowed(EVERY_TASK)
    scaling = median(brief(program, 2) / two_processes() for _ in range(11))
    loss = 1 - median(brief(slow, 1) / brief(program, 1) for _ in range(11))
    return {
        "scores": f"Two threads score {scaling:.0%} of what two one-thread processes do together, and a build\n"
        f"that takes 10% longer scores {loss:.1%} less. Each is the median of 11 pairs of short runs,\n"
        f"on {program.machine()}."
    }
