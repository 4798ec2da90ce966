/* Counts the solutions for the size in its argument, and prints the total alone. */
#include <stdio.h>
#include <stdlib.h>

static long count(unsigned all, unsigned columns, unsigned left, unsigned right) {
    if (columns == all) return 1;
    long total = 0;
    for (unsigned open = all & ~(columns | left | right); open; open &= open - 1) {
        unsigned queen = open & -open;
        total += count(all, columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    return total;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("give one size\n", stderr);
        return 2;
    }
    printf("%ld\n", count((1u << atoi(argv[1])) - 1, 0, 0, 0));
    return 0;
}
