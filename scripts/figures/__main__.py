"""Measures every figure and draws every chart in the docs, and writes them in place.

Run it as `python3 -B scripts/figures`. All sections take about two hours on two cores, with nothing
else running. It needs Linux, GNU time, a C compiler and matplotlib.
"""

import argparse
import os
import re
from collections.abc import Callable

import charts
import gate
import long_counts
import positions
import speed
import trials
from measuring import ROOT, Program, build

Figures = dict[str, str]


def write(figures: Figures) -> None:
    """Puts each figure between its two marks, on whichever page has them."""
    for name, text in figures.items():
        marks = re.compile(f"<!-- {name} -->\n.*?<!-- /{name} -->", re.DOTALL)
        block = f"<!-- {name} -->\n{text}\n<!-- /{name} -->"
        pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
        (page,) = (page for page in pages if marks.search(page.read_text()))
        page.write_text(block.join(marks.split(page.read_text())))
        print(f"{page.name}: {name}\n{text}\n", flush=True)


def main() -> None:
    peers: dict[str, str] = {}
    sections: dict[str, Callable[[Program], Figures]] = {
        "picture": charts.color_split,
        "race": lambda program: speed.race(program, peers),
        "kernels": speed.kernels,
        "scaling": speed.scaling,
        "costs": speed.costs,
        "positions": positions.measure,
        "estimates": long_counts.estimates,
        "large": long_counts.large_sizes,
        "gate": gate.measure,
        "scores": trials.scores,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("section", nargs="*", help=f"default: all of {', '.join(sections)}")
    parser.add_argument(
        "--peer",
        action="append",
        default=[],
        metavar="NAME=COMMAND",
        help="a counter to race; its command runs on one thread, as for `bench --command`",
    )
    arguments = parser.parse_args()
    for peer in arguments.peer:
        name, _, command = peer.partition("=")
        if not command:
            parser.error(f"{peer!r} is not NAME=COMMAND")
        peers[name] = command
    for unknown in set(arguments.section) - set(sections):
        parser.error(f"there is no section {unknown!r}: use {', '.join(sections)}")
    os.environ.pop("RAYON_NUM_THREADS", None)
    program = build(ROOT, ROOT / "target")
    for section in arguments.section or sections:
        write(sections[section](program))


if __name__ == "__main__":
    main()
