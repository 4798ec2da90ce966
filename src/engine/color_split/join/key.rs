//! Keys: the diagonals that covering and filtering look at, in one word.
//!
//! A key has the 12 middle diagonals of each direction. The outer ones are too seldom taken to
//! filter much.

use crate::board::bits;
use crate::engine::color_split::half::{Both, Half, Taken};
use crate::engine::color_split::numbering::lines::{MAX_LINES, Set};
use crate::simd::Lanes;

pub(super) type Key = u32;

pub(super) const KEY_BITS: usize = 24;
/// The bits for each direction, and their mask.
const MIDDLE: u32 = KEY_BITS as u32 / 2;
const MIDDLE_MASK: u32 = (1 << MIDDLE) - 1;

/// Makes keys for one size of board.
#[derive(Clone, Copy)]
pub(super) struct Keys {
    /// The diagonals that are left out before the middle ones.
    outer: u32,
}

impl Keys {
    #[inline(always)]
    pub fn new(size: usize) -> Self {
        Self { outer: (size as u32).saturating_sub(MIDDLE) / 2 % 16 }
    }

    #[inline(always)]
    pub fn of(self, Both { rising, falling }: Taken) -> Key {
        (rising >> self.outer & MIDDLE_MASK) | (falling >> self.outer & MIDDLE_MASK) << MIDDLE
    }

    #[inline(always)]
    pub fn of_lanes<L: Lanes>(self, lanes: L, taken: Both<L::Vector>) -> L::Vector {
        let (outer, mask) = (lanes.splat(self.outer), lanes.splat(MIDDLE_MASK));
        (taken.rising >> outer & mask) | (taken.falling >> outer & mask) << lanes.splat(MIDDLE)
    }

    /// The diagonals of a key.
    pub fn diagonals(self, key: Key) -> Taken {
        Both { rising: (key & MIDDLE_MASK) << self.outer, falling: key >> MIDDLE << self.outer }
    }
}

/// How well diagonals filter the listed placements. A strength of s lets one in e^s through, so the
/// strengths of several diagonals add up.
pub struct Strengths {
    each: [f32; KEY_BITS],
    /// For each byte of a key and each value of it, the sum in 64ths.
    by_byte: [[u16; 256]; KEY_BITS / 8],
}

impl Strengths {
    /// An estimate for the listed halves with these rows, on these sets of their own columns.
    pub fn new(halves: &[Half], column_sets: &[Set]) -> Self {
        let half = &halves[0];
        // For each row, the share of the halves that have it, and its open picks.
        let mut rows = [(0.0, 0); 32];
        for (&row, &open) in halves.iter().flat_map(|half| half.rows.iter().zip(&half.open_picks)) {
            rows[row] = (rows[row].0 + 1.0 / halves.len() as f32, open);
        }
        let mut pick_shares = [0.0; MAX_LINES];
        for pick in column_sets.iter().flat_map(|&set| bits(set)) {
            pick_shares[pick] += 1.0_f32;
        }
        // The queens that each diagonal would have if they did not avoid each other.
        let mut queens = [0.0_f32; KEY_BITS];
        for (row, (row_share, open)) in rows.into_iter().enumerate() {
            let all_shares = bits(open).map(|pick| pick_shares[pick]).sum::<f32>().max(1.0);
            for pick in bits(open) {
                for diagonal in bits(Keys::new(half.size).of(half.masks(row, pick))) {
                    queens[diagonal] += row_share * pick_shares[pick] / all_shares;
                }
            }
        }
        // They do avoid each other, so a crowded diagonal is taken less often than that.
        // The formula is a fit, and its limits keep every strength above 0 and finite.
        let taken = queens.map(|queens| (1.2 * queens / (1.0 + 0.5 * queens)).clamp(0.001, 0.9));
        let each = taken.map(|taken| -(1.0 - taken).ln());
        let mut by_byte = [[0; 256]; KEY_BITS / 8];
        for (sums, each) in by_byte.iter_mut().zip(each.chunks(8)) {
            for value in 1..256_usize {
                let lowest = (64.0 * each[value.trailing_zeros() as usize]) as u16;
                sums[value] = sums[value & (value - 1)] + lowest;
            }
        }
        Self { each, by_byte }
    }

    /// The strength of the diagonal at a bit of the key.
    pub(super) fn of_diagonal(&self, bit: usize) -> f32 {
        self.each[bit]
    }

    /// The strength of all of a key's diagonals, in 16ths.
    pub(super) fn of_key(&self, key: Key) -> u8 {
        let [a, b, c, _] = key.to_le_bytes().map(usize::from);
        ((self.by_byte[0][a] + self.by_byte[1][b] + self.by_byte[2][c]) / 4).min(255) as u8
    }
}
