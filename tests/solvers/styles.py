"""Prints its answer as public solvers do, with a bug if asked: styles.py STYLE BUG N."""

import sys

style, bug, size = sys.argv[1], sys.argv[2], int(sys.argv[3])


def search(slopes: list[int]) -> list[list[int]]:
    """The boards on which no two queens share a line of one of these slopes."""
    boards: list[list[int]] = [[]]
    for row in range(size):
        longer = []
        for board in boards:
            taken = {
                at + slope * (row - y) for y, at in enumerate(board) for slope in slopes
            }
            longer += [
                [*board, column] for column in range(size) if column not in taken
            ]
        boards = longer
    return boards


right = search([-1, 0, 1])
boards = search([0, 1]) if bug == "diagonal" else list(right)
if bug == "mirror":
    boards += [board for board in right if 2 * board[0] + 1 == size]
count = len(boards)
pictures = [
    "\n".join("Q".rjust(at + 1, ".").ljust(size, ".") for at in board)
    for board in boards
]
verdict = "PASS" if boards == right else "FAIL"
outputs = {
    "bare": str(count),
    "timed": f"N = {size}: {count:,} solutions in 12 ms",
    "self-check": f"N {size}, got {count}, expected {len(right)}: {verdict}",
    "progress": "\r".join(f"{percent}%" for percent in range(101))
    + f"\nTotal: {count}",
    "boards": "\n\n".join(pictures),
    "exit-30": f"Models: {count}",
}
print(outputs[style])
sys.exit(30 if style == "exit-30" else 0)
