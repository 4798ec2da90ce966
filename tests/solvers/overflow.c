/* Wrong on purpose: its total has eight bits, which last up to n = 8. */
#include <stdio.h>
#include <stdlib.h>

static int size, columns[32];
static unsigned char total;

static int is_safe(int row, int column) {
    for (int above = 0; above < row; above++) {
        int apart = abs(columns[above] - column);
        if (apart == 0 || apart == row - above) return 0;
    }
    return 1;
}

static void place(int row) {
    if (row == size) total++;
    for (int column = 0; row < size && column < size; column++) {
        columns[row] = column;
        if (is_safe(row, column)) place(row + 1);
    }
}

int main(void) {
    if (scanf("%d", &size) != 1 || size < 0 || size > 31) return 2;
    place(0);
    printf("%d\n", total);
    return 0;
}
