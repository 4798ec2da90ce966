//! Four lanes, on aarch64.

use super::{Lanes, Piece, Pieces, Vectorized};
use bytemuck::cast;
use std::arch::aarch64::*;

/// Proof that the CPU has NEON.
#[derive(Clone, Copy)]
pub(crate) struct Neon(());

#[derive(Clone, Copy)]
pub(crate) struct Vector(uint32x4_t);

/// For each set of lanes that say yes, the bytes of those lanes in order.
static PACK: [[u8; 16]; 16] = {
    let mut table = [[0; 16]; 16];
    let mut chosen = 0;
    while chosen < 16 {
        let (mut byte, mut kept) = (0, 0);
        while byte < 16 {
            table[chosen][kept] = byte;
            kept += chosen >> (byte / 4) & 1;
            byte += 1;
        }
        chosen += 1;
    }
    table
};

impl Neon {
    /// The bits of `a` where `mask` has a one, and those of `b` elsewhere.
    #[inline(always)]
    fn select(self, mask: Vector, a: Vector, b: Vector) -> Vector {
        // SAFETY: `detect` checked for NEON.
        Vector(unsafe { vbslq_u32(mask.0, a.0, b.0) })
    }

    pub(super) fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }

    pub(super) fn enter<W: Vectorized>(self, work: W) -> W::Output {
        #[target_feature(enable = "neon")]
        #[inline(never)]
        fn with_features<W: Vectorized>(lanes: Neon, work: W) -> W::Output {
            work.run(lanes)
        }
        // SAFETY: `detect` checked for NEON before it made `self`.
        unsafe { with_features(self, work) }
    }

    #[inline(always)]
    fn chosen_lanes(self, mask: Vector) -> usize {
        // SAFETY: `detect` checked for NEON.
        unsafe { vaddvq_u32((mask & self.load(&[1, 2, 4, 8])).0) as usize & 15 }
    }
}

operators! { Vector:
    BitAnd bitand vandq_u32;
    BitOr bitor vorrq_u32;
    BitXor bitxor veorq_u32;
    Add add vaddq_u32;
    Sub sub vsubq_u32;
    Shl shl (|bits, by| vshlq_u32(bits, vreinterpretq_s32_u32(by)));
    Shr shr (|bits, by| vshlq_u32(bits, vnegq_s32(vreinterpretq_s32_u32(by))));
}

impl Lanes for Neon {
    const WIDTH: usize = 4;
    type Vector = Vector;
    /// A mask has all ones in the lanes that say yes.
    type Mask = Vector;
    type Wide = Self;

    #[inline(always)]
    fn wide(self) -> Self {
        self
    }

    #[inline(always)]
    fn splat(self, value: u32) -> Vector {
        // SAFETY: `detect` checked for NEON.
        Vector(unsafe { vdupq_n_u32(value) })
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> Vector {
        // SAFETY: `detect` checked for NEON, and the slicing checks the length.
        Vector(unsafe { vld1q_u32(from[..Self::WIDTH].as_ptr()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [u32], vector: Vector) {
        // SAFETY: `detect` checked for NEON, and the slicing checks the length.
        unsafe { vst1q_u32(to[..Self::WIDTH].as_mut_ptr(), vector.0) }
    }

    #[inline(always)]
    fn overlap(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: `detect` checked for NEON.
        Vector(unsafe { vtstq_u32(a.0, b.0) })
    }

    #[inline(always)]
    fn disjoint(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: `detect` checked for NEON.
        Vector(unsafe { vceqzq_u32((a & b).0) })
    }

    #[inline(always)]
    fn count(self, mask: Vector) -> usize {
        const ONES_IN_NIBBLE: u64 = 0x4332_3221_3221_2110;
        (ONES_IN_NIBBLE >> (4 * self.chosen_lanes(mask)) & 7) as usize
    }

    #[inline(always)]
    fn any(self, vector: Vector) -> bool {
        // SAFETY: `detect` checked for NEON.
        unsafe { vmaxvq_u32(vector.0) != 0 }
    }

    #[inline(always)]
    fn trailing_zeros(self, vector: Vector) -> Vector {
        // SAFETY: `detect` checked for NEON.
        self.splat(31) - Vector(unsafe { vclzq_u32(self.lowest_bit(vector).0) })
    }

    #[inline(always)]
    fn swap_bits(self, [a, b]: [Vector; 2], width: u32) -> [Vector; 2] {
        let (even, width) = (self.splat(super::even_fields(width)), self.splat(width));
        [
            self.select(even, a, b << width),
            self.select(even, a >> width, b),
        ]
    }

    #[inline(always)]
    fn add_bits(self, a: Vector, b: Vector, c: Vector) -> [Vector; 2] {
        [a ^ (b ^ c), self.select(b ^ c, a, b)]
    }

    #[inline(always)]
    fn pack(self, to: &mut [u32], vector: Vector, mask: Vector) {
        let order = &PACK[self.chosen_lanes(mask)];
        // SAFETY: `detect` checked for NEON, and `order` holds 16 bytes.
        let packed = unsafe {
            vreinterpretq_u32_u8(vqtbl1q_u8(
                vreinterpretq_u8_u32(vector.0),
                vld1q_u8(order.as_ptr()),
            ))
        };
        self.store(to, Vector(packed));
    }
}

impl Pieces for Neon {
    #[inline(always)]
    fn load_pieces(self, pieces: [&Piece; 4]) -> Vector {
        self.load(pieces[0])
    }

    #[inline(always)]
    fn load_bytes(self, from: &[u32]) -> Vector {
        // SAFETY: `detect` checked for NEON.
        Vector(cast(unsafe { vmovl_u8(cast([from[0], from[1]])) }))
    }

    #[inline(always)]
    fn zip_bytes(self, a: Vector, b: Vector) -> [Vector; 2] {
        let (a, b) = (cast(a.0), cast(b.0));
        // SAFETY: `detect` checked for NEON.
        unsafe { [Vector(cast(vzip1q_u8(a, b))), Vector(cast(vzip2q_u8(a, b)))] }
    }

    #[inline(always)]
    fn zip_halves(self, a: Vector, b: Vector) -> [Vector; 2] {
        let (a, b) = (cast(a.0), cast(b.0));
        // SAFETY: `detect` checked for NEON.
        unsafe {
            [
                Vector(cast(vzip1q_u16(a, b))),
                Vector(cast(vzip2q_u16(a, b))),
            ]
        }
    }

    #[inline(always)]
    fn multiply_halves(self, a: Vector, b: Vector) -> Vector {
        let (a, b) = (cast(a.0), cast(b.0));
        // SAFETY: `detect` checked for NEON.
        Vector(unsafe {
            vpaddq_u32(
                vmull_u16(vget_low_u16(a), vget_low_u16(b)),
                vmull_high_u16(a, b),
            )
        })
    }
}
