//! A plan that counts the solutions that a half turn or a quarter turn leaves as they are.
//! `Counter::unique` runs it, to get the unique solutions from the total.
//!
//! From n = 2 on no reflection fixes a solution, so by Burnside's lemma
//! 8 × unique = total + half_turn + 2 × quarter_turn. This plan sums the last two terms.
//!
//! It fills the rows above the middle, from the middle outward. Each queen brings her opposite: the
//! queen that a half turn maps her to. So it finds just the solutions that a half turn fixes, and
//! those include all that a quarter turn fixes.

use super::{Plan, Stop, Subtotal, TINY_ROWS, Tasks};
use crate::board::{MAX_SIZE, bits, low_bits};
use crate::error::{Error, Result};
use crate::simd::Backend;

/// From this size on, three rows make a unit instead of two.
const THREE_SPLIT_ROWS_FROM: usize = 22;

/// The plan for an empty board.
pub(crate) struct Turns {
    size: usize,
    /// The number of rows whose columns a unit's number spells out, in base `size`.
    split_rows: usize,
}

/// The lines that have a queen.
#[derive(Clone, Copy)]
struct OccupiedLines {
    columns: u32,
    /// The diagonals of one direction, numbered by row + column.
    sums: u64,
    /// The diagonals of the other, numbered by column − row + size − 1.
    differences: u64,
}

impl Turns {
    pub fn new(size: usize) -> Self {
        let wanted = if size < THREE_SPLIT_ROWS_FROM { 2 } else { 3 };
        Self {
            size,
            split_rows: wanted.min(size / 2),
        }
    }

    /// The unique solutions, from the total and this plan's sum. It tests the total modulo 8.
    pub fn unique(&self, total: u128, sum: u128) -> Result<u128> {
        if self.size < 2 {
            return Ok(total);
        }
        // The caller's total can be any number, so it is divided before anything is added to it.
        let remainder = total % 8;
        if (remainder + sum).is_multiple_of(8) {
            return Ok(total / 8 + (remainder + sum) / 8);
        }
        let size = self.size;
        let expected = (8 - sum % 8) % 8;
        Err(Error::mismatch(format!(
            "wrong count for n = {size}: {total} leaves {remainder} modulo 8, but the symmetric \
             solutions call for {expected}"
        )))
    }

    fn count_unit(&self, unit: u64, stop: &Stop) -> Option<Subtotal> {
        let half = self.size / 2;
        // A queen on a long diagonal would attack her opposite. An odd board's center has a queen.
        let long_diagonal = 1 << (self.size - 1);
        let occupied = OccupiedLines {
            columns: (self.size as u32 % 2) << half,
            sums: long_diagonal,
            differences: long_diagonal,
        };
        // The search sets every column but that of the queen in the center.
        let mut columns = [half; MAX_SIZE];
        let sum = self.fill(&self.allowed_squares(unit), occupied, &mut columns, stop)?;
        Some(Subtotal {
            // The units cover the left half of the first row, and the mirror does the rest.
            sum: 2 * sum,
            steps: 0,
        })
    }

    /// The squares that `unit` allows in each row above the middle, top first.
    fn allowed_squares(&self, unit: u64) -> Vec<u32> {
        let half = self.size / 2;
        let mut allowed = vec![low_bits(self.size); half];
        let mut digits = unit as usize;
        for squares in &mut allowed[half - self.split_rows..] {
            *squares = 1 << (digits % self.size);
            digits /= self.size;
        }
        allowed
    }

    /// Fills the top rows, which each have a mask in `allowed`, and sums the weights of the
    /// solutions. `columns` holds the column of each queen so far.
    fn fill(
        &self,
        allowed: &[u32],
        occupied: OccupiedLines,
        columns: &mut [usize],
        stop: &Stop,
    ) -> Option<u128> {
        let Some((&squares, above)) = allowed.split_last() else {
            return Some(self.weight(columns));
        };
        stop.check()?;
        let row = above.len();
        let last = self.size - 1;
        let attacked = (occupied.sums >> row | occupied.differences >> (last - row)) as u32;
        let mut sum = 0;
        for column in bits(squares & !(occupied.columns | attacked)) {
            columns[row] = column;
            columns[last - row] = last - column;
            sum += self.fill(above, self.with_pair(occupied, row, column), columns, stop)?;
        }
        Some(sum)
    }

    /// Adds the lines of a queen and of her opposite.
    fn with_pair(&self, occupied: OccupiedLines, row: usize, column: usize) -> OccupiedLines {
        let last = self.size - 1;
        let with_opposite = |diagonal: usize| 1 << diagonal | 1 << (2 * last - diagonal);
        OccupiedLines {
            columns: occupied.columns | 1 << column | 1 << (last - column),
            sums: occupied.sums | with_opposite(row + column),
            differences: occupied.differences | with_opposite(column + last - row),
        }
    }

    /// What a solution adds to the sum: 1 for the half turn, and 2 more if a quarter turn fixes it.
    fn weight(&self, columns: &[usize]) -> u128 {
        let last = self.size - 1;
        let has_quarter_turn = (0..self.size).all(|row| columns[columns[row]] == last - row);
        if has_quarter_turn { 3 } else { 1 }
    }
}

impl Plan for Turns {
    fn units(&self) -> u64 {
        // The row that is filled first takes the left half only.
        let other_rows = self.split_rows.saturating_sub(1) as u32;
        (self.size / 2 * self.size.pow(other_rows)) as u64
    }

    fn open<'a>(&'a self, unit: u64, _: Backend, stop: &'a Stop) -> Option<Tasks<'a>> {
        Some(Tasks::one(move || self.count_unit(unit, stop)))
    }

    fn is_tiny(&self) -> bool {
        self.size <= TINY_ROWS
    }
}
