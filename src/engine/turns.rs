//! The solutions that a half turn or a quarter turn leaves as they are.
//!
//! From n = 2 on no reflection fixes a solution, so by Burnside's lemma
//! 8 × unique = total + half_turn + 2 × quarter_turn. This plan sums the last two terms.

use super::{Plan, Stop, Subtotal, TINY_ROWS, Tasks};
use crate::board::{MAX_SIZE, bits, low_bits};
use crate::error::{Error, Result};
use crate::simd::Backend;

/// Rows above the middle are filled from the middle outward, and each queen brings her opposite.
pub(crate) struct Turns {
    size: usize,
    /// The rows whose columns a unit's number spells out, in base `size`.
    split_rows: usize,
}

#[derive(Clone, Copy, Default)]
struct Taken {
    columns: u32,
    sums: u64,
    differences: u64,
}

impl Turns {
    pub fn new(size: usize) -> Self {
        Self {
            size,
            split_rows: (size / 2).min(if size < 22 { 2 } else { 3 }),
        }
    }

    /// The unique solutions, from the total and this plan's sum. It tests the total modulo 8.
    pub fn unique(&self, total: u128, sum: u128) -> Result<u128> {
        match self.size {
            0 | 1 => Ok(total),
            _ if (total % 8 + sum).is_multiple_of(8) => Ok(total / 8 + (total % 8 + sum) / 8),
            size => Err(Error::mismatch(format!(
                "wrong count for n = {size}: {total} leaves {} modulo 8, but the symmetric solutions call for {}",
                total % 8,
                (8 - sum % 8) % 8
            ))),
        }
    }

    fn with_pair(&self, taken: Taken, row: usize, column: usize) -> Taken {
        let last = self.size - 1;
        let both = |line: usize| 1 << line | 1 << (2 * last - line);
        Taken {
            columns: taken.columns | 1 << column | 1 << (last - column),
            sums: taken.sums | both(row + column),
            differences: taken.differences | both(column + last - row),
        }
    }

    /// Fills the top `rows` rows, each only within its mask in `allowed`.
    fn fill(
        &self,
        rows: usize,
        taken: Taken,
        allowed: &[u32],
        columns: &mut [usize],
        stop: &Stop,
    ) -> Option<u128> {
        let last = self.size - 1;
        let Some(row) = rows.checked_sub(1) else {
            let turns_a_quarter = (0..self.size).all(|row| columns[columns[row]] == last - row);
            return Some(if turns_a_quarter { 3 } else { 1 });
        };
        stop.check()?;
        let attacked = (taken.sums >> row | taken.differences >> (last - row)) as u32;
        let mut sum = 0;
        for column in bits(allowed[row] & !(taken.columns | attacked)) {
            (columns[row], columns[last - row]) = (column, last - column);
            sum += self.fill(
                row,
                self.with_pair(taken, row, column),
                allowed,
                columns,
                stop,
            )?;
        }
        Some(sum)
    }
}

impl Plan for Turns {
    fn units(&self) -> u64 {
        // The first row takes the left half only, and the mirror does the rest.
        (self.size / 2 * self.size.pow(self.split_rows.saturating_sub(1) as u32)) as u64
    }

    fn open<'a>(&'a self, unit: u64, _: Backend, stop: &'a Stop) -> Option<Tasks<'a>> {
        Some(Tasks::one(move || {
            let (size, half) = (self.size, self.size / 2);
            let mut allowed = vec![low_bits(size); half];
            let mut digits = unit as usize;
            for mask in &mut allowed[half - self.split_rows..] {
                *mask = 1 << (digits % size);
                digits /= size;
            }
            // A queen on a long diagonal attacks her opposite. An odd board's center has a queen.
            let long = 1 << (size - 1);
            let taken = Taken {
                columns: (size as u32 % 2) << half,
                sums: long,
                differences: long,
            };
            let sum = self.fill(half, taken, &allowed, &mut [half; MAX_SIZE], stop)?;
            Some(Subtotal {
                sum: 2 * sum,
                steps: 0,
            })
        }))
    }

    fn is_tiny(&self) -> bool {
        self.size <= TINY_ROWS
    }
}
