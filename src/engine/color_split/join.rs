//! Counting one unit: each color's two halves are joined into tallies, which are then multiplied.
//!
//! The halves in even rows are sliced into blocks, and those in odd rows are listed. Each is made
//! once, and meets all of the unit's halves of the other kind.

use super::Unit;
use super::block::Tables;
use super::cost;
use super::dense::{Dense, DenseJoin};
use super::half::{Enumerate, Half, Lattice, Placements};
use super::sparse::{Scratch, SparseJoin};
use super::symmetry::Symmetry;
use super::tallies::{ABREAST, Tallies};
use super::tree::Tree;
use crate::board::low_bits;
use crate::engine::{Stop, Tally};
use crate::simd::Backend;

/// A color's number is also the parity of its columns in even rows.
const COLORS: [usize; 2] = [0, 1];

/// What either kind of join takes, besides the sliced half.
pub(super) struct Join<'a> {
    pub half: &'a Half,
    pub listed: &'a Placements,
    pub tables: &'a mut Tables,
    pub tallies: &'a mut Tallies,
    pub stop: &'a Stop,
}

/// A half that is ready to be joined.
struct Sliced {
    blocks: Blocks,
    /// The column set in each slot of the tallies.
    sets: Vec<usize>,
}

enum Blocks {
    Dense(Dense),
    Sparse(Tree),
}

/// One thread's means to count units.
pub(super) struct Joiner<'a> {
    symmetry: Symmetry,
    backend: Backend,
    stop: &'a Stop,
    placements: [Placements; 2],
    tallies: [Tallies; 2],
    spare: Placements,
    tables: Tables,
    scratch: Scratch,
}

impl<'a> Joiner<'a> {
    pub fn new(symmetry: Symmetry, backend: Backend, stop: &'a Stop) -> Self {
        let (placements, tallies, spare, tables, scratch) = Default::default();
        Self { symmetry, backend, stop, placements, tallies, spare, tables, scratch }
    }

    pub fn count(&mut self, unit: &Unit) -> Option<Tally> {
        let symmetry = self.symmetry;
        let columns = [unit.even_columns, unit.odd_columns];
        // Sets are in order of rank, so those that rank below the even rows come first.
        let outranked = |even_rows: u32| {
            [
                unit.even_columns.partition_point(|&set| symmetry.even_rank(set) < even_rows),
                unit.odd_columns.partition_point(|&set| symmetry.odd_rank(set) < even_rows),
            ]
        };
        let mut sliced = Vec::new();
        let lattices = COLORS.map(|color| self.lattice(color, color, columns[color]));
        for &even_rows in unit.even_rows {
            let skipped = outranked(even_rows);
            let white = self.slice(0, even_rows, &lattices[0], skipped[0])?;
            let black = self.slice(1, even_rows, &lattices[1], skipped[1])?;
            sliced.push((even_rows, skipped, [white, black]));
        }
        let lattices = COLORS.map(|color| self.lattice(color, 1 - color, columns[1 - color]));
        let mut tally = Tally::default();
        for &odd_rows in &unit.odd_rows {
            let halves = COLORS.map(|color| self.half(color, 1, odd_rows));
            for color in COLORS {
                self.enumerate(color, &halves[color], &lattices[color])?;
            }
            for (even_rows, skipped, sliced) in &sliced {
                if symmetry.odd_rank(odd_rows) < *even_rows {
                    break;
                }
                for color in COLORS {
                    self.placements[color].skipped = skipped[1 - color];
                    tally.steps += u128::from(self.join(color, &sliced[color], &halves[color])?);
                }
                let columns = [0, 1].map(|parity| &columns[parity][skipped[parity]..]);
                tally.sum += self.multiply([*even_rows, odd_rows], columns, sliced);
            }
        }
        Some(tally)
    }

    /// A color's lines of one parity, given white's: black has those that white leaves.
    fn lines(&self, color: usize, parity: usize, white: u32) -> u32 {
        let all = low_bits([self.symmetry.even_lines(), self.symmetry.odd_lines()][parity]);
        if color == 0 { white } else { white ^ all }
    }

    fn half(&self, color: usize, parity: usize, white_rows: u32) -> Half {
        Half::new(self.symmetry.size, self.lines(color, parity, white_rows), parity, color ^ parity)
    }

    fn lattice(&self, color: usize, parity: usize, white_columns: &[u32]) -> Lattice {
        Lattice::new(white_columns.iter().map(|&set| self.lines(color, parity, set)).collect())
    }

    fn enumerate(&mut self, color: usize, half: &Half, lattice: &Lattice) -> Option<()> {
        let Self { placements, spare, stop, .. } = self;
        let found = &mut placements[color];
        self.backend.dispatch(Enumerate { half, lattice, found, spare, stop })
    }

    fn slice(
        &mut self,
        color: usize,
        even_rows: u32,
        lattice: &Lattice,
        skipped: usize,
    ) -> Option<Sliced> {
        self.enumerate(color, &self.half(color, 0, even_rows), lattice)?;
        let (size, placements) = (self.symmetry.size, &mut self.placements[color]);
        placements.skipped = skipped;
        let white = 2 * even_rows.count_ones() as usize - size % 2;
        Some(if cost::is_dense(size, [white, size - white][color]) {
            let (dense, sets) = Dense::new(placements);
            Sliced { blocks: Blocks::Dense(dense), sets }
        } else {
            let sets = (0..placements.groups().len()).collect();
            Sliced { blocks: Blocks::Sparse(Tree::new(size, placements)), sets }
        })
    }

    fn join(&mut self, color: usize, sliced: &Sliced, half: &Half) -> Option<u64> {
        let (listed, tallies) = (&self.placements[color], &mut self.tallies[color]);
        tallies.reset(listed.groups().len(), sliced.sets.len());
        let join = Join { half, listed, tables: &mut self.tables, tallies, stop: self.stop };
        match &sliced.blocks {
            Blocks::Dense(dense) => self.backend.dispatch(DenseJoin(dense, join)),
            Blocks::Sparse(tree) => {
                self.backend.dispatch(SparseJoin(tree, &mut self.scratch, join))
            }
        }
    }

    /// The weighted sum of white's tallies times black's. White's slots are black's rows, and the
    /// other way around.
    fn multiply(&self, rows: [u32; 2], columns: [&[u32]; 2], sliced: &[Sliced; 2]) -> u128 {
        let [white, black] = &self.tallies;
        let [even_sets, odd_sets] = [&sliced[0].sets, &sliced[1].sets];
        let ties = |set| self.symmetry.odd_rank(set) == rows[0];
        let weight = |even_set: usize, more_ties: u32| {
            let odd_ties = u32::from(ties(rows[1])) + more_ties;
            u128::from(self.symmetry.weight(rows[0], columns[0][even_set], odd_ties))
        };
        let mut sum = 0;
        for (first, sets) in (0..).step_by(ABREAST).zip(even_sets.chunks(ABREAST)) {
            let factors = std::array::from_fn(|slot| black.row(sets[slot.min(sets.len() - 1)]));
            let products = white.products(first, odd_sets, factors);
            sum += sets
                .iter()
                .zip(products)
                .map(|(&set, ways)| weight(set, 0) * u128::from(ways))
                .sum::<u128>();
        }
        // The one or two odd sets that tie weigh less than the loop above gave them.
        let tied = columns[1].partition_point(|&set| ties(set));
        for (odd_slot, &odd_set) in odd_sets.iter().enumerate().filter(|&(_, &set)| set < tied) {
            for (&ways, &even_set) in white.row(odd_set).iter().zip(even_sets) {
                let ways = u128::from(ways) * u128::from(black.row(even_set)[odd_slot]);
                sum -= (weight(even_set, 0) - weight(even_set, 1)) * ways;
            }
        }
        sum
    }
}
