//! Closing the squares that no solution can use, without a search.

use super::matching::{Choices, usable};
use super::{Open, attacks};
use crate::board::{MAX_SIZE, bits};

impl Open {
    /// The same solutions on fewer open squares, with a queen on each square that is forced.
    /// `None` if it has become plain that there is no solution.
    pub fn narrowed(mut self) -> Option<Self> {
        loop {
            let before = self.rows;
            // Each rule is written for rows, and then runs on the columns too.
            for _ in 0..2 {
                self.protect_rows();
                self.match_rows()?;
                self = self.transposed();
            }
            if self.rows == before {
                break;
            }
        }
        for row in bits(self.free_rows) {
            if self.rows[row].is_power_of_two() {
                self = self.with_queen(row, self.rows[row].trailing_zeros() as usize);
            }
        }
        Some(self)
    }

    /// Closes each square that attacks all that is open in another row. It attacks at most three.
    fn protect_rows(&mut self) {
        for row in 0..self.size {
            let squares = self.rows[row];
            if squares.count_ones() <= 3 {
                for other in (0..self.size).filter(|&other| other != row) {
                    let attackers = bits(squares).map(|column| attacks(row, column)[other]);
                    self.rows[other] &= !attackers.fold(u32::MAX, |all, these| all & these);
                }
            }
        }
    }

    /// Each row needs a column of its own, and a diagonal of its own in each direction.
    fn match_rows(&mut self) -> Option<()> {
        // Shifted by these, a row's mask names its columns, or its diagonals of one direction.
        let shifts: [fn(usize) -> usize; 3] = [|_| 0, |row| row, |row| MAX_SIZE - 1 - row];
        for shift in shifts {
            let choices: Choices =
                std::array::from_fn(|row| u64::from(self.rows[row]) << shift(row));
            let choices = usable(choices, self.size)?;
            self.rows = std::array::from_fn(|row| (choices[row] >> shift(row)) as u32);
        }
        Some(())
    }
}
