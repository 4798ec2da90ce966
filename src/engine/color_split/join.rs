//! Counting one unit: each color's two halves are joined into tallies, which are then multiplied.
//!
//! The halves in the even rows are the same throughout a unit, so they are sliced into blocks once.
//! The halves in the odd rows are listed anew for each set of odd rows.

use super::Unit;
use super::block::Tables;
use super::cost;
use super::dense::{Dense, DenseJoin};
use super::half::{Enumerate, Half, Lattice, Placements};
use super::sparse::{Sparse, SparseJoin};
use super::symmetry::Symmetry;
use super::tallies::Tallies;
use crate::board::low_bits;
use crate::engine::{Stop, Tally};
use crate::simd::Backend;

/// What either kind of join takes, besides the sliced half.
pub(super) struct Join<'a> {
    pub half: &'a Half,
    pub listed: &'a Placements,
    pub tables: &'a mut Tables,
    pub tallies: &'a mut Tallies,
    pub stop: &'a Stop,
}

/// One color's sliced half and tallies. Their memory serves unit after unit.
#[derive(Default)]
struct Color {
    is_dense: bool,
    dense: Dense,
    sparse: Sparse,
    /// The slot in the tallies of each column set of the sliced half.
    slots: Vec<usize>,
    tallies: Tallies,
}

/// One thread's means to count units.
pub(super) struct Joiner<'a> {
    symmetry: Symmetry,
    backend: Backend,
    stop: &'a Stop,
    /// White, then black. A color's number is also the parity of its columns in even rows.
    colors: [Color; 2],
    placements: Placements,
    spare: Placements,
    tables: Tables,
}

impl<'a> Joiner<'a> {
    pub fn new(symmetry: Symmetry, backend: Backend, stop: &'a Stop) -> Self {
        let (colors, placements, spare, tables) = Default::default();
        Self { symmetry, backend, stop, colors, placements, spare, tables }
    }

    pub fn count(&mut self, unit: &Unit) -> Option<Tally> {
        let size = self.symmetry.size;
        let all = [self.symmetry.even_lines(), self.symmetry.odd_lines()].map(low_bits);
        // Black has the lines that white leaves.
        let lines = |color: usize, parity: usize, set: u32| set ^ (all[parity] * color as u32);
        let lattice = |color: usize, parity: usize| {
            let sets = [unit.even_columns, unit.odd_columns][parity].iter();
            Lattice::new(&sets.map(|&set| lines(color, parity, set)).collect::<Vec<_>>())
        };
        let white_queens = 2 * unit.even_rows.count_ones() as usize - size % 2;
        for (color, queens) in [white_queens, size - white_queens].into_iter().enumerate() {
            let half = Half::new(size, lines(color, 0, unit.even_rows), 0, color);
            self.enumerate(&half, &lattice(color, color))?;
            let Color { is_dense, dense, sparse, slots, .. } = &mut self.colors[color];
            *is_dense = cost::is_dense(size, queens);
            *slots = match is_dense {
                true => dense.slice(&self.placements),
                false => sparse.slice(size, &self.placements),
            };
        }
        let lattices = [lattice(0, 1), lattice(1, 0)];
        let mut tally = Tally::default();
        for &odd_rows in &unit.odd_rows {
            for (color, lattice) in lattices.iter().enumerate() {
                let half = Half::new(size, lines(color, 1, odd_rows), 1, 1 - color);
                self.enumerate(&half, lattice)?;
                tally.steps += u128::from(self.join(color, &half)?);
            }
            tally.sum += self.multiply(unit, odd_rows);
        }
        Some(tally)
    }

    fn enumerate(&mut self, half: &Half, lattice: &Lattice) -> Option<()> {
        let Self { placements: found, spare, stop, .. } = self;
        self.backend.dispatch(Enumerate { half, lattice, found, spare, stop })
    }

    fn join(&mut self, color: usize, half: &Half) -> Option<u64> {
        let Self { placements: listed, tables, stop, .. } = self;
        let Color { is_dense, dense, sparse, slots, tallies } = &mut self.colors[color];
        tallies.reset(listed.groups().len(), slots.len());
        let join = Join { half, listed, tables, tallies, stop };
        match is_dense {
            true => self.backend.dispatch(DenseJoin(dense, join)),
            false => self.backend.dispatch(SparseJoin(sparse, join)),
        }
    }

    /// The weighted sum of white's tallies times black's. Products are `u64` and sums `u128`.
    fn multiply(&self, unit: &Unit, odd_rows: u32) -> u128 {
        let [white, black] = &self.colors;
        let ties = |set| self.symmetry.odd_rank(set) == unit.even_rows;
        // Sets are in order of rank, so those that tie come first.
        let tied = unit.odd_columns.partition_point(|&set| ties(set));
        let mut sum = 0;
        for (row, (&even_columns, &slot)) in unit.even_columns.iter().zip(&white.slots).enumerate() {
            let black_row = black.tallies.row(row);
            let white_rows = white.tallies.cells.chunks_exact(white.tallies.row_len);
            let mut products = white_rows.zip(&black.slots).map(|(white_row, &black_slot)| {
                u128::from(u64::from(white_row[slot]) * u64::from(black_row[black_slot]))
            });
            let weight = |more_ties| {
                let odd_ties = u32::from(ties(odd_rows)) + more_ties;
                u128::from(self.symmetry.weight(unit.even_rows, even_columns, odd_ties))
            };
            sum += weight(1) * products.by_ref().take(tied).sum::<u128>();
            sum += weight(0) * products.sum::<u128>();
        }
        sum
    }
}
