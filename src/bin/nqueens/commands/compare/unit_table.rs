//! The units that stand for large counts in the default gate and in the criterion benches, which
//! both include this file.
//!
//! Sliding starts at n = 18 and plan version 4 at n = 19, and a whole count of such a board is too
//! long to repeat dozens of times. But one of its smaller units takes some tens of milliseconds.
//! `docs/internals/color-split.md` explains the terms.

/// The size of the board.
pub const SIZE: usize = 20;
/// A released plan version never changes, so the numbers below hold for every build that has it.
pub const PLAN_VERSION: u64 = 4;
/// The plan has this many units, so each of as many shards is one unit.
pub const SHARDS: usize = 43;

/// One unit of the `color-split` engine.
#[derive(Clone, Copy)]
pub struct GatedUnit {
    /// Tools keep history by the name, so it must never change.
    pub name: &'static str,
    /// The shard that holds only this unit, from 1.
    pub shard: usize,
    /// The sum that its checkpoint must record. It comes from a whole count whose total was the
    /// published one.
    pub sum: u128,
}

/// The shares of time in these comments were measured with `perf`, on the AVX-512 kernel.
pub const GATED_UNITS: [GatedUnit; 3] = [
    // Each color has 10 queens, and slides. Half of the time goes to tallying in bulk.
    GatedUnit {
        name: "sliding-bulk",
        shard: 12,
        sum: 1_884_807_792,
    },
    // The heavy color has 12 queens, and slides. Over a quarter goes to tallying singly.
    GatedUnit {
        name: "sliding-singly",
        shard: 18,
        sum: 2_102_804_544,
    },
    // The heavy color has 14 queens, too many to slide. A sixth goes to tallying singly.
    GatedUnit {
        name: "heavy-singly",
        shard: 38,
        sum: 2_449_968,
    },
];

/// The sum in a checkpoint of one unit. Its only record follows the format's line and the header,
/// and has the part, the units done, the sum and the steps.
pub fn saved_sum(checkpoint: &str) -> Option<u128> {
    let record = checkpoint.lines().nth(2)?;
    record.split('\t').nth(2)?.parse().ok()
}
