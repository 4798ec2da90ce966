//! Keys: the diagonals that covering and filtering look at, in one word.
//!
//! A key has the 15 middle diagonals of each direction, or 12 if it shares its word with a group.
//! The outer ones are too seldom taken to filter much.

use crate::board::{bits, low_bits};
use crate::engine::color_split::half::{Both, Half, Taken};
use crate::engine::color_split::numbering::lines::{MAX_LINES, Set};
use crate::simd::Lanes;

pub(super) type Key = u32;

/// The most that a key has.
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
    /// The diagonals of each direction that a key has, and those left out before them.
    middle: u32,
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
        let (Self { middle, outer }, mask) = (self, low_bits(self.middle as usize));
        (rising >> outer & mask) | (falling >> outer & mask) << middle
    }

    #[inline(always)]
    pub fn of_lanes<L: Lanes>(self, lanes: L, taken: Both<L::Vector>) -> L::Vector {
        let (outer, mask) = (
            lanes.splat(self.outer),
            lanes.splat(low_bits(self.middle as usize)),
        );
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
    each: [f32; KEY_BITS],
    /// For each byte of a key and each value of it, the sum in 64ths.
    by_byte: [[u16; 256]; 4],
}

impl Strengths {
    /// An estimate for the listed halves with these rows, on these sets of their own columns.
    pub fn new(halves: &[Half], column_sets: &[Set]) -> Self {
        let (half, keys) = (&halves[0], Keys::of_listed(&halves[0]));
        // For each row, the share of the halves that have it, and its open picks.
        let mut rows = [(0.0, 0); 32];
        for (&row, &open) in halves
            .iter()
            .flat_map(|half| half.rows.iter().zip(&half.open_picks))
        {
            rows[row] = (rows[row].0 + 1.0 / halves.len() as f32, open);
        }
        let mut pick_shares = [0.0; MAX_LINES];
        for pick in column_sets.iter().flat_map(|&set| bits(set)) {
            pick_shares[pick] += 1.0_f32;
        }
        // The queens that each diagonal would have if they did not avoid each other.
        let mut queens = [0.0_f32; KEY_BITS];
        for (row, (row_share, open)) in rows.into_iter().enumerate() {
            let all_shares = bits(open)
                .map(|pick| pick_shares[pick])
                .sum::<f32>()
                .max(1.0);
            for pick in bits(open) {
                for diagonal in bits(keys.of(half.masks(row, pick))) {
                    queens[diagonal] += row_share * pick_shares[pick] / all_shares;
                }
            }
        }
        // They do avoid each other, so a crowded diagonal is taken less often than that.
        // The formula is a fit, and its limits keep every strength above 0 and finite.
        let taken = queens.map(|queens| (1.2 * queens / (1.0 + 0.5 * queens)).clamp(0.001, 0.9));
        let each = taken.map(|taken| -(1.0 - taken).ln());
        let mut by_byte = [[0; 256]; 4];
        for (sums, each) in by_byte.iter_mut().zip(each.chunks(8)) {
            for value in 1..256_usize {
                let lowest =
                    (64.0 * each.get(value.trailing_zeros() as usize).unwrap_or(&0.0)) as u16;
                sums[value] = sums[value & (value - 1)] + lowest;
            }
        }
        Self {
            keys,
            each,
            by_byte,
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
        (bytes
            .map(|(sums, byte)| sums[usize::from(byte)])
            .sum::<u16>()
            / 4)
        .min(255) as u8
    }
}
