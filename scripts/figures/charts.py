"""The picture of docs/color-split.md."""

from itertools import product

from matplotlib import rcParams
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from measuring import ROOT, Program


def save(figure: Figure, name: str) -> None:
    # Without a date or random ids, the same figures give the same file.
    rcParams["svg.hashsalt"] = name
    figure.savefig(ROOT / "docs" / name, metadata={"Date": None, "Creator": None})


def color_split(program: Program) -> dict[str, str]:
    columns = program.text("list 8 --limit 1 --format columns").split()
    queens = [(row, int(column) - 1) for row, column in enumerate(columns)]
    parts = {
        "A solution": queens,
        "Its queens on white": [queen for queen in queens if sum(queen) % 2 == 0],
        "Its queens on black": [queen for queen in queens if sum(queen) % 2 == 1],
    }
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    for place, (title, shown) in enumerate(parts.items(), start=1):
        axes = figure.add_subplot(1, len(parts), place)
        rows, files = ({queen[axis] for queen in shown} for axis in (0, 1))
        for row, file in product(range(8), repeat=2):
            wood = ["#f0d9b5", "#b58863"][(row + file) % 2]
            alpha = 1 if row in rows and file in files else 0.2
            axes.add_patch(Rectangle((file - 0.5, row - 0.5), 1, 1, facecolor=wood, alpha=alpha))
        axes.set(xlim=(-0.5, 7.5), ylim=(7.5, -0.5), aspect="equal")
        for row, file in shown:
            axes.text(file, row, "♛", size=20, ha="center", va="center")
        axes.set_title(title)
        axes.set_xticks(range(8), list("abcdefgh"))
        axes.set_yticks(range(8), list("87654321"))
        axes.tick_params(length=0)
    figure.supxlabel("Bright squares lie in a row and a column that those queens take.", size=11)
    save(figure, "color-split.svg")
    return {}
