"""Takes the size as an argument, and answers in a sentence with thousands separators."""

import sys


def count(free: int, left: int, right: int) -> int:
    total = 0 if free else 1
    untried = free & ~(left | right)
    while untried:
        queen = untried & -untried
        untried ^= queen
        total += count(free ^ queen, (left | queen) << 1, (right | queen) >> 1)
    return total


size = int(sys.argv[1])
print(f"This board has {count((1 << size) - 1, 0, 0):,} solutions.")
