//! Narrowing, or constraint propagation: closing the squares that no solution can use, without a
//! search. Counting, listing and solving a position all start with it.

use super::matching::{Choices, usable};
use super::{Open, attacks};
use crate::board::{MAX_SIZE, bits};
use std::array::from_fn;

/// A queen attacks at most this many squares of another row.
const MOST_ATTACKED_IN_A_ROW: u32 = 3;

impl Open {
    /// The same solutions on fewer open squares, with a queen on each square that is forced.
    /// It is `None` if the rules show that there is no solution.
    pub fn narrowed(mut self) -> Option<Self> {
        loop {
            let before = self.rows;
            // Each rule is written for rows, and then runs on the columns too.
            for _ in 0..2 {
                self.close_attackers_of_whole_rows();
                self.close_unmatchable_squares()?;
                self = self.transposed();
            }
            if self.rows == before {
                return Some(self.with_forced_queens());
            }
        }
    }

    /// Closes each square that attacks all the open squares of another row.
    fn close_attackers_of_whole_rows(&mut self) {
        for row in 0..self.size {
            let squares = self.rows[row];
            if squares.count_ones() > MOST_ATTACKED_IN_A_ROW {
                continue;
            }
            for other in (0..self.size).filter(|&other| other != row) {
                let mut attackers = u32::MAX;
                for column in bits(squares) {
                    attackers &= attacks(row, column)[other];
                }
                self.rows[other] &= !attackers;
            }
        }
    }

    /// Each row needs a column of its own, and a diagonal of its own in each direction. This closes
    /// the squares that no such matching uses, and returns `None` if there is no matching.
    fn close_unmatchable_squares(&mut self) -> Option<()> {
        // Shifted by these, a row's mask names its columns, or its diagonals of one direction.
        let shifts: [fn(usize) -> usize; 3] = [|_| 0, |row| row, |row| MAX_SIZE - 1 - row];
        for shift in shifts {
            let choices: Choices = from_fn(|row| u64::from(self.rows[row]) << shift(row));
            let choices = usable(choices, self.size)?;
            self.rows = from_fn(|row| (choices[row] >> shift(row)) as u32);
        }
        Some(())
    }

    /// Puts a queen in each free row that has one open square.
    fn with_forced_queens(mut self) -> Self {
        for row in bits(self.free_rows) {
            if self.rows[row].is_power_of_two() {
                let column = self.rows[row].trailing_zeros() as usize;
                self = self.with_queen(row, column);
            }
        }
        self
    }
}
