//! Counting a slab's hits, for tallying in bulk. Plainly:
//!
//! ```text
//! for each listed group h of the slab:
//!     for each candidate of h:
//!         for each slot s that fits it:
//!             counts[h][s] += 1
//! ```
//!
//! The innermost loop is one addition of binary numbers, for all slots at once: a group's counts are
//! a bitmap of ones, one of twos, one of fours and one of eights, which stay in registers. Where hits
//! are few, the first two are enough, and leave half as much to transpose.

use super::block::WORDS;
use super::candidates::GroupRun;
use super::cells::cold_path;
use super::tables::{MAX_TABLES, Tables, with_table_count};
use super::tallies::SLAB;
use crate::simd::{Lanes, Line, Vectorized};

/// The most bits of a slot's count.
pub(super) const MAX_BITS: usize = 4;

/// There is a row for each listed group of a slab, with a part for each bit of a count. Field j of
/// word w in part p is the count of slot 32w + `BITS` × j + p.
pub(super) type Counts<const BITS: usize> = [[Line; BITS]; SLAB];

/// The slots whose count with a listed group has wrapped around once more.
#[derive(Clone, Copy)]
pub(super) struct Overflow {
    pub slots: Line,
    pub group: usize,
}

/// Fills the rows of `counts` for the `runs` of one slab, which start at candidate `first`. It is
/// dispatched by itself, so that its loops get all the registers.
pub(super) struct CountSlab<'a, const BITS: usize> {
    pub tables: &'a Tables,
    pub picks: [&'a [u32]; 2],
    pub runs: &'a [GroupRun],
    pub first: usize,
    pub counts: &'a mut Counts<BITS>,
    pub overflows: &'a mut Vec<Overflow>,
}

impl<const BITS: usize> Vectorized for CountSlab<'_, BITS> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        with_table_count!(self.tables, count_slab::<BITS>(lanes.wide(), self));
    }
}

#[inline(always)]
fn count_slab<L: Lanes, const TABLES: usize, const BITS: usize>(lanes: L, slab: CountSlab<BITS>) {
    let CountSlab {
        tables,
        picks: [low, high],
        runs,
        mut first,
        counts,
        overflows,
    } = slab;
    // Slices of one length share their bounds checks.
    let low = &low[..low.len().min(high.len())];
    let high = if TABLES > 4 { &high[..low.len()] } else { low };
    for run in runs {
        let group = std::mem::replace(&mut first, run.end())..run.end();
        let (low, high) = (&low[group.clone()], &high[group]);
        // The first few candidates cannot overflow, so they go without a check.
        let chunk = 2 * BITS;
        let few = low.len().min((1 << BITS) - chunk + low.len() % chunk);
        debug_assert!(few < 1 << BITS && (low.len() - few) % chunk == 0);
        let mut sums =
            Sums::<L, TABLES, BITS>::of_one_or_none(lanes, tables, [low[0], high[0]], few % 2);
        for (low, high) in low[..few]
            .as_rchunks::<2>()
            .1
            .iter()
            .zip(high[..few].as_rchunks::<2>().1)
        {
            sums.add_two([low, high]);
        }
        for (low, high) in low[few..]
            .chunks_exact(chunk)
            .zip(high[few..].chunks_exact(chunk))
        {
            if let Some(slots) = sums.add_chunk([low, high]) {
                overflows.push(Overflow {
                    slots,
                    group: run.group(),
                });
            }
        }
        sums.store_as_fields(&mut counts[run.group() % SLAB]);
    }
}

/// The picks of a few candidates, as a slice for each of their two words.
type PickWords<'a> = [&'a [u32]; 2];

/// A listed group's count for each slot.
struct Sums<'a, L: Lanes, const TABLES: usize, const BITS: usize> {
    lanes: L,
    tables: &'a Tables,
    /// The ones, twos, fours and eights, for each vector of a bitmap. The narrowest has four lanes.
    vectors: [[L::Vector; MAX_BITS]; WORDS / 4],
}

impl<'a, L: Lanes, const TABLES: usize, const BITS: usize> Sums<'a, L, TABLES, BITS> {
    const VECTORS: usize = WORDS / L::WIDTH;

    /// Starts with the hits of a candidate if `times` is 1, and with none if it is 0. A branch on
    /// that would be mispredicted.
    #[inline(always)]
    fn of_one_or_none(lanes: L, tables: &'a Tables, picks: [u32; 2], times: usize) -> Self {
        let mut sums = Self {
            lanes,
            tables,
            vectors: [[lanes.splat(0); MAX_BITS]; WORDS / 4],
        };
        let keep = lanes.splat((times as u32).wrapping_neg());
        for vector in 0..Self::VECTORS {
            sums.vectors[vector][0] = sums.hits(picks, vector) & keep;
        }
        sums
    }

    #[inline(always)]
    fn hits(&self, picks: [u32; 2], vector: usize) -> L::Vector {
        self.tables
            .hits::<L, TABLES>(self.lanes, picks, vector * L::WIDTH)
    }

    /// A carry-save adder: adds two bitmaps to one `bit` of the counts, and gives the carries.
    #[inline(always)]
    fn add_at(&mut self, vector: usize, bit: usize, [one, other]: [L::Vector; 2]) -> L::Vector {
        let [sums, carries] = self.lanes.add_bits(self.vectors[vector][bit], one, other);
        self.vectors[vector][bit] = sums;
        carries
    }

    /// Adds the hits of two candidates to the ones, and gives the carries into the twos.
    #[inline(always)]
    fn carries_of_two(&mut self, vector: usize, [low, high]: PickWords, first: usize) -> L::Vector {
        let (one, other) = ([low[first], high[first]], [low[first + 1], high[first + 1]]);
        self.add_at(
            vector,
            0,
            [self.hits(one, vector), self.hits(other, vector)],
        )
    }

    /// Adds the hits of four candidates to the ones and twos, and gives the carries into the fours.
    #[inline(always)]
    fn carries_of_four(&mut self, vector: usize, picks: PickWords, first: usize) -> L::Vector {
        let twos = [
            self.carries_of_two(vector, picks, first),
            self.carries_of_two(vector, picks, first + 2),
        ];
        self.add_at(vector, 1, twos)
    }

    /// Adds the hits of two candidates. The caller must know that no count can overflow.
    #[inline(always)]
    fn add_two(&mut self, picks: PickWords) {
        for vector in 0..Self::VECTORS {
            let carries = self.carries_of_two(vector, picks, 0);
            let [_, twos, fours, eights] = &mut self.vectors[vector];
            *eights = *eights | *fours & *twos & carries;
            *fours = *fours ^ *twos & carries;
            *twos = *twos ^ carries;
        }
    }

    /// Adds four candidates to two bits, or eight to four. It gives the slots that overflow, if any.
    #[inline(always)]
    fn add_chunk(&mut self, picks: PickWords) -> Option<Line> {
        let (lanes, mut slots, mut any) = (self.lanes, Line::default(), self.lanes.splat(0));
        for vector in 0..Self::VECTORS {
            let mut carries = self.carries_of_four(vector, picks, 0);
            if BITS == MAX_BITS {
                let fours = [carries, self.carries_of_four(vector, picks, 4)];
                let more = self.add_at(vector, 2, fours);
                let eights = &mut self.vectors[vector][3];
                (carries, *eights) = (*eights & more, *eights ^ more);
            }
            lanes.store(&mut slots.0[vector * L::WIDTH..], carries);
            any = any | carries;
        }
        if lanes.any(any) {
            cold_path();
            return Some(slots);
        }
        None
    }

    /// Stores the counts as a row of [`Counts`].
    /// One or two rounds of a transposition bring each slot's bits together.
    #[inline(always)]
    fn store_as_fields(self, row: &mut [Line; BITS]) {
        let lanes = self.lanes;
        for (vector, &[ones, twos, fours, eights]) in
            self.vectors[..Self::VECTORS].iter().enumerate()
        {
            let (low, high) = (
                lanes.swap_bits([ones, twos], 1),
                lanes.swap_bits([fours, eights], 1),
            );
            let [even, odd] = [
                lanes.swap_bits([low[0], high[0]], 2),
                lanes.swap_bits([low[1], high[1]], 2),
            ];
            let parts: &[_] = if BITS == 2 {
                &low
            } else {
                &[even[0], odd[0], even[1], odd[1]]
            };
            for (line, &part) in row.iter_mut().zip(parts) {
                lanes.store(&mut line.0[vector * L::WIDTH..], part);
            }
        }
    }
}
