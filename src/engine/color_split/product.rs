//! Multiplying white's tallies by black's.
//!
//! White's sliced half has the even columns and its listed half the odd ones. Black's are the other
//! way around. So one color's tallies are transposed on the way, a square of 32 by 32 at a time.

use super::join::{OUTGROWN, SLAB, Strip, Tallies};
use crate::simd::{ByteRows, Lanes, Vectorized};
use bytemuck::Zeroable;

/// For one set of even rows and each set of even columns, sums white's cells times black's over
/// the sets of odd columns. Gives false, and useless sums, unless the cells are small enough.
pub(super) struct Products<'a> {
    pub white: &'a Tallies,
    pub black: &'a Tallies,
    /// Which of the unit's sets of even rows.
    pub even_rows: usize,
    pub odd_sets: usize,
    /// One for each set of even columns.
    pub sums: &'a mut [u32],
}

impl Vectorized for Products<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> bool {
        let Self { white, black, even_rows, odd_sets, sums } = self;
        let (first_white, first_black) = (even_rows * sums.len(), even_rows * odd_sets);
        let (mut white_bits, mut black_bits) = ([0; SLAB], [0; SLAB]);
        let [mut upper, mut lower] = Zeroable::zeroed();
        let mut padded = [Strip::zeroed(); SLAB];
        for (even_slab, sums) in sums.chunks_mut(SLAB).enumerate() {
            let black = &black.slab(even_slab)[first_black..][..odd_sets];
            let mut totals = [0_u32; SLAB];
            for (odd_slab, black) in black.chunks(SLAB).enumerate() {
                let white = &white.slab(odd_slab)[first_white + even_slab * SLAB..][..sums.len()];
                let white: &[Strip; SLAB] = white.try_into().unwrap_or_else(|_| {
                    padded[..white.len()].copy_from_slice(white);
                    &padded
                });
                let rows = bytemuck::cast_ref::<_, [ByteRows; 2]>(white);
                lanes.transpose(&rows[0], &mut upper);
                lanes.transpose(&rows[1], &mut lower);
                let columns = upper.as_chunks::<2>().0.iter().zip(lower.as_chunks::<2>().0);
                for (Strip(black), (upper, lower)) in black.iter().zip(columns) {
                    let mut white = [0; SLAB];
                    for at in 0..SLAB / 2 {
                        white[at] = u16::from_ne_bytes([upper[0][at], upper[1][at]]);
                        white[SLAB / 2 + at] = u16::from_ne_bytes([lower[0][at], lower[1][at]]);
                    }
                    for at in 0..SLAB {
                        let product = u32::from(white[at]) * u32::from(black[at]);
                        totals[at] = totals[at].wrapping_add(product);
                        white_bits[at] |= white[at];
                        black_bits[at] |= black[at];
                    }
                }
            }
            sums.copy_from_slice(&totals[..sums.len()]);
        }
        let [white, black] =
            [white_bits, black_bits].map(|bits| bits.into_iter().max().unwrap_or(0));
        let greatest_sum = u64::from(white) * u64::from(black) * odd_sets as u64;
        white.max(black) < OUTGROWN && greatest_sum <= u32::MAX.into()
    }
}
