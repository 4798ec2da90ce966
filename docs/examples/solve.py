import sys
from collections.abc import Iterator


def solutions(n: int, queens: list[int]) -> Iterator[list[int]]:
    row = len(queens)
    if row == n:
        yield queens
    for column in range(n):
        if all(abs(column - c) not in (0, row - r) for r, c in enumerate(queens)):
            yield from solutions(n, [*queens, column])


print(len(list(solutions(int(sys.argv[1]), []))))
