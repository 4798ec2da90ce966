//! Every number of the engine that came from a measurement and may change, with what it trades.
//! None changes a sum. Those that cut a count into units are frozen, in `numbering/sizing.rs`, and
//! the fits that guess a unit's time and memory are in `cost.rs` and `memory.rs`.

/// The covering's first goal rises by this strength for twice the blocks. A higher one finds
/// stronger blocks, but more of the search is in vain. A goal of 7 lets one in 1,100 through.
pub const GOAL_PER_DOUBLING: f32 = 0.45;
/// The goal of the covering's last round, which any shared diagonal should meet.
pub const LAST_GOAL: f32 = 0.2;

/// How hard a covering looks for strong blocks. It trades time in slicing for steps in the joins.
#[derive(Clone, Copy)]
pub struct Patience {
    /// How far the goal falls from one round to the next.
    pub stride: f32,
    /// A longer shortlist gets a larger sample to choose its next diagonal by.
    pub members_per_sample: usize,
    /// A shortlist of under so many members gives up after three failed diagonals, not one.
    pub retries_below: usize,
}

impl Patience {
    /// The patience for blocks that will be joined with so many listed groups in all.
    pub fn of(listed_groups: usize) -> Self {
        match listed_groups {
            ..2000 => Self {
                stride: 0.8,
                members_per_sample: usize::MAX,
                retries_below: 0,
            },
            2000..50_000 => Self {
                stride: 0.5,
                members_per_sample: 8000,
                retries_below: 0,
            },
            50_000.. => Self {
                stride: 0.25,
                members_per_sample: 1000,
                retries_below: 8000,
            },
        }
    }

    /// How many diagonals in a row may fail before a shortlist of so many members is given up.
    pub fn failures(self, members: usize) -> u32 {
        if members < self.retries_below { 3 } else { 1 }
    }
}

/// Tallying a block in bulk costs as much for each listed group as so many single hits.
pub const HITS_WORTH_BULK: u64 = 10;
/// For more hits than this, all of a block's owners are fetched ahead. They fill as many lines.
pub const HITS_WORTH_ALL_OWNERS: u64 = 16;
/// Tallying singly waits for this many words with hits, so that its loops are long.
pub const ENOUGH_WORDS: usize = 256;

/// Counting a slab in two bits, in place of four, saves as much time as so many overflows take.
pub const OVERFLOWS_WORTH_FOUR_BITS: isize = 5;
/// Each overflow beyond those puts off the next try of two bits for so many slabs. Each one short
/// of them earns as many slabs of credit.
pub const SLABS_PER_OVERFLOW: isize = 4;
/// The most slabs of credit that can be saved up.
pub const MOST_CREDIT: isize = 100;

/// The most sets C in a patch of the products, and the most sets D. So many shapes fit in the cache.
pub const PATCH_SETS: usize = 48;

/// The most bytes of cells in a batch that is tallied in bulk. A workstation has from 1 to 4 MiB of
/// cache for each thread, which must also hold the candidates and the blocks that stream past.
pub const BULK_CELL_BYTES: usize = 1 << 20;
/// That limit holds if more than this share of the blocks is tallied in bulk. The classes that also
/// tally singly stay below it, and would lose more by fetching their many blocks again.
pub const MOSTLY_BULK: f64 = 0.75;

/// An estimate counts a unit in full if it should take fewer nanoseconds than this.
pub const SHORT_UNIT: f64 = 1e8;
/// In a longer unit, an estimate samples a quarter's joins for half as long as slicing took, and at
/// least for this long.
pub const LEAST_SAMPLE_SECONDS: f64 = 0.05;

/// Fewer terms than this are not worth another thread.
pub const TERMS_PER_THREAD: u64 = 100_000;
