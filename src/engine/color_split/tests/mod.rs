mod brute_force;
mod numbering;
mod slices;

use super::lines::{Color, Parity, Set};
use super::numbering::{Numbering, Version};
use crate::board::Board;
use crate::position::Open;

fn numbering(size: usize, version: Version) -> Numbering {
    Numbering::new(&Board::new(size).unwrap(), version)
}

fn empty(size: usize) -> Open {
    Open::of(&Board::new(size).unwrap())
}

/// A set as a mask of the board's own lines.
fn board_lines(parity: Parity, set: Set) -> u32 {
    parity.lines(set).map(|line| 1 << line).sum()
}

/// The ways to put a queen in each of `rows`, on `columns` and on squares of `color`, by trying
/// every square. The masks are of the board's own lines.
fn plain_search(color: Color, rows: u32, columns: u32) -> u128 {
    fn ways(color: Color, rows: &[usize], columns: u32, sums: u64, differences: u64) -> u128 {
        let Some((&row, rows)) = rows.split_first() else { return 1 };
        let of_color = [0x5555_5555, 0xaaaa_aaaa][(row + color as usize) % 2];
        let attacked = (sums >> row | differences >> (31 - row)) as u32;
        let with_queen = |column: usize| {
            let (sum, difference) = (1 << (column + row), 1 << (column + 31 - row));
            ways(color, rows, columns ^ 1 << column, sums | sum, differences | difference)
        };
        crate::board::bits(columns & of_color & !attacked).map(with_queen).sum()
    }
    let mut rows: Vec<usize> = crate::board::bits(rows).collect();
    rows.sort_by_key(|&row| row % 2);
    ways(color, &rows, columns, 0, 0)
}
