"""Reads the size from standard input, as an online judge gives it, and prints the total."""


def count(size: int, queens: list[int]) -> int:
    row = len(queens)
    if row == size:
        return 1
    attacked = {
        column + slope * (row - above)
        for above, column in enumerate(queens)
        for slope in (-1, 0, 1)
    }
    return sum(count(size, [*queens, column]) for column in set(range(size)) - attacked)


print(count(int(input()), []))
