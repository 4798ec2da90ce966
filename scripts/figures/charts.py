"""The pictures of docs/internals/color-split.md."""

from itertools import product

from matplotlib import rcParams
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from measuring import ROOT, Program

# Each is a row and a column.
Queens = list[tuple[int, int]]


def draw(name: str, boards: dict[str, Queens]) -> None:
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    for place, (title, queens) in enumerate(boards.items(), start=1):
        axes = figure.add_subplot(1, len(boards), place)
        rows, columns = ({queen[axis] for queen in queens} for axis in (0, 1))
        for row, column in product(range(8), repeat=2):
            wood = ["#f0d9b5", "#b58863"][(row + column) % 2]
            alpha = 1 if row in rows and column in columns else 0.2
            axes.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, facecolor=wood, alpha=alpha))
        for row, column in queens:
            axes.text(column, row, "♛", size=20, ha="center", va="center")
        axes.set(xlim=(-0.5, 7.5), ylim=(7.5, -0.5), aspect="equal", title=title)
        axes.set(xticks=range(8), yticks=range(8))
        axes.tick_params(length=0)
    figure.supxlabel("Bright squares lie in a row and a column that those queens take.", size=11)
    # Without a date or random ids, the same picture gives the same file.
    rcParams["svg.hashsalt"] = name
    figure.savefig(ROOT / "docs/internals" / name, metadata={"Date": None, "Creator": None})


def color_split(program: Program) -> dict[str, str]:
    columns = program.text("list 8 --limit 1 --format columns").split()
    queens = [(row, int(column) - 1) for row, column in enumerate(columns)]
    split = {
        "A solution": queens,
        "Its queens on white": [queen for queen in queens if sum(queen) % 2 == 0],
        "Its queens on black": [queen for queen in queens if sum(queen) % 2 == 1],
    }
    draw("color-split.svg", split)
    shape = [(0, 4), (1, 7), (2, 0), (5, 5)]
    titles = ["A shape, on white", "Slid by one, on black", "Slid by two, on white"]
    slid = ([(row + by, column) for row, column in shape] for by in range(len(titles)))
    draw("sliding.svg", dict(zip(titles, slid, strict=True)))
    return {}
