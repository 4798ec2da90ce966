//! Keys: the diagonals that covering and filtering look at, in one word.
//!
//! A key has the 15 middle diagonals of each direction, or 12 if it shares its word with a group.
//! The outer ones are too seldom taken to filter much.

use crate::board::{bits, low_bits};
use crate::engine::color_split::half::{Both, Half, Taken};
use crate::engine::color_split::numbering::lines::{MAX_LINES, Set};
use crate::simd::Lanes;

pub(super) type Key = u32;

/// The most diagonals that a key has.
pub(super) const KEY_BITS: usize = 30;

/// The word of a candidate that has its group, for a listed half with so many rows. Word 0 has the key.
#[inline(always)]
pub(super) fn group_word(rows: usize) -> usize {
    match rows {
        ..=6 => 1,
        7 | 8 => 0,
        9.. => 2,
    }
}

/// Makes the keys of one join.
#[derive(Clone, Copy)]
pub(super) struct Keys {
    /// How many diagonals of each direction a key has.
    middle: u32,
    /// How many diagonals are left out before those.
    outer: u32,
}

impl Keys {
    #[inline(always)]
    pub fn of_listed(half: &Half) -> Self {
        let middle = if group_word(half.rows.len()) == 0 {
            12
        } else {
            KEY_BITS as u32 / 2
        };
        Self {
            middle,
            outer: (half.size as u32).saturating_sub(middle) / 2 % 16,
        }
    }

    #[inline(always)]
    pub fn of(self, Both { rising, falling }: Taken) -> Key {
        let Self { middle, outer } = self;
        let mask = low_bits(middle as usize);
        (rising >> outer & mask) | (falling >> outer & mask) << middle
    }

    #[inline(always)]
    pub fn of_lanes<L: Lanes>(self, lanes: L, taken: Both<L::Vector>) -> L::Vector {
        let outer = lanes.splat(self.outer);
        let mask = lanes.splat(low_bits(self.middle as usize));
        (taken.rising >> outer & mask) | (taken.falling >> outer & mask) << lanes.splat(self.middle)
    }

    /// The diagonals of a key.
    pub fn diagonals(self, key: Key) -> Taken {
        let Self { middle, outer } = self;
        Both {
            rising: (key & low_bits(middle as usize)) << outer,
            falling: key >> middle << outer,
        }
    }
}

/// How well diagonals filter the listed placements. A strength of s lets one in e^s through, so the
/// strengths of several diagonals add up.
pub struct Strengths {
    pub(super) keys: Keys,
    /// The strength of the diagonal at each bit of a key.
    each: [f32; KEY_BITS],
    /// For each byte of a key and each value of it, the sum in 64ths.
    by_byte: [[u16; 256]; 4],
}

impl Strengths {
    /// Estimates the strengths for the listed halves with these rows, on these sets of their
    /// columns.
    pub fn new(halves: &[Half], column_sets: &[Set]) -> Self {
        let keys = Keys::of_listed(&halves[0]);
        let queens = expected_queens(halves, column_sets, keys);
        // Queens avoid each other, so a crowded diagonal is taken less often than that.
        // The formula is a fit, and its limits keep every strength above 0 and finite.
        let taken = queens.map(|queens| (1.2 * queens / (1.0 + 0.5 * queens)).clamp(0.001, 0.9));
        let each = taken.map(|taken| -(1.0 - taken).ln());
        Self {
            keys,
            each,
            by_byte: sums_by_byte(&each),
        }
    }

    /// The strength of the diagonal at a bit of the key.
    pub(super) fn of_diagonal(&self, bit: usize) -> f32 {
        self.each[bit]
    }

    /// The strength of all of a key's diagonals, in 16ths.
    #[inline]
    pub(super) fn of_key(&self, key: Key) -> u8 {
        let bytes = self.by_byte.iter().zip(key.to_le_bytes());
        let in_64ths: u16 = bytes.map(|(sums, byte)| sums[usize::from(byte)]).sum();
        (in_64ths / 4).min(255) as u8
    }
}

/// How the listed halves use one row of the board.
#[derive(Clone, Copy, Default)]
struct RowUse {
    /// The share of the halves that have the row.
    share: f32,
    open_picks: Set,
}

/// The queens that each diagonal of a key would have on average, if they did not avoid each other.
fn expected_queens(halves: &[Half], column_sets: &[Set], keys: Keys) -> [f32; KEY_BITS] {
    let mut rows = [RowUse::default(); 32];
    for half in halves {
        for (&row, &open_picks) in half.rows.iter().zip(&half.open_picks) {
            rows[row].share += 1.0 / halves.len() as f32;
            rows[row].open_picks = open_picks;
        }
    }
    let mut sets_with_pick = [0.0_f32; MAX_LINES];
    for pick in column_sets.iter().flat_map(|&set| bits(set)) {
        sets_with_pick[pick] += 1.0;
    }
    let mut queens = [0.0; KEY_BITS];
    for (row, RowUse { share, open_picks }) in rows.into_iter().enumerate() {
        let choices: f32 = bits(open_picks).map(|pick| sets_with_pick[pick]).sum();
        for pick in bits(open_picks) {
            for diagonal in bits(keys.of(halves[0].masks(row, pick))) {
                queens[diagonal] += share * sets_with_pick[pick] / choices.max(1.0);
            }
        }
    }
    queens
}

/// For each byte of a key and each value of it, the sum of its diagonals' `strengths` in 64ths.
fn sums_by_byte(strengths: &[f32; KEY_BITS]) -> [[u16; 256]; 4] {
    let mut by_byte = [[0; 256]; 4];
    for (sums, strengths) in by_byte.iter_mut().zip(strengths.chunks(8)) {
        for value in 1..256_usize {
            let lowest_bit = value.trailing_zeros() as usize;
            let strength = strengths.get(lowest_bit).unwrap_or(&0.0);
            sums[value] = sums[value & (value - 1)] + (64.0 * strength) as u16;
        }
    }
    by_byte
}
