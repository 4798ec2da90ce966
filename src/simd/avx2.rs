//! Eight lanes, on Haswell, Zen and later.

use super::{Lanes, Piece, Pieces, Vectorized};
use bytemuck::cast;
use std::arch::x86_64::*;

/// Proof that the CPU has the features that `enter` enables.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

#[derive(Clone, Copy)]
pub(crate) struct Vector(__m256i);

/// A mask has all ones in the lanes that say no: AVX2 can only compare for equality.
#[derive(Clone, Copy)]
pub(crate) struct Mask(__m256i);

#[repr(align(32))]
struct Permutations([[u32; 8]; 256]);

/// For each set of lanes that say no, the other lanes in order.
static PACK: Permutations = {
    let mut table = [[0; 8]; 256];
    let mut dropped = 0;
    while dropped < 256 {
        let (mut lane, mut kept) = (0, 0);
        while lane < 8 {
            table[dropped][kept] = lane;
            kept += !dropped >> lane & 1;
            lane += 1;
        }
        dropped += 1;
    }
    Permutations(table)
};

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    pub(super) fn enter<W: Vectorized>(self, work: W) -> W::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_features<W: Vectorized>(lanes: Avx2, work: W) -> W::Output {
            work.run(lanes)
        }
        // SAFETY: `detect` checked these features before it made `self`.
        unsafe { with_features(self, work) }
    }

    #[inline(always)]
    fn dropped_lanes(self, mask: Mask) -> u8 {
        // SAFETY: `detect` checked for AVX2.
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(mask.0)) as u8 }
    }
}

operators! { Vector:
    BitAnd bitand _mm256_and_si256;
    BitOr bitor _mm256_or_si256;
    BitXor bitxor _mm256_xor_si256;
    Add add _mm256_add_epi32;
    Sub sub _mm256_sub_epi32;
    Shl shl _mm256_sllv_epi32;
    Shr shr _mm256_srlv_epi32;
}

operators! { Mask: BitAnd bitand _mm256_or_si256; }

impl Lanes for Avx2 {
    const WIDTH: usize = 8;
    type Vector = Vector;
    type Mask = Mask;
    type Wide = Self;

    #[inline(always)]
    fn wide(self) -> Self {
        self
    }

    #[inline(always)]
    fn splat(self, value: u32) -> Vector {
        // SAFETY: `detect` checked for AVX2.
        Vector(unsafe { _mm256_set1_epi32(value as i32) })
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> Vector {
        // SAFETY: `detect` checked for AVX2, and the slicing checks the length.
        Vector(unsafe { _mm256_loadu_si256(from[..Self::WIDTH].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [u32], vector: Vector) {
        // SAFETY: `detect` checked for AVX2, and the slicing checks the length.
        unsafe { _mm256_storeu_si256(to[..Self::WIDTH].as_mut_ptr().cast(), vector.0) }
    }

    #[inline(always)]
    fn overlap(self, a: Vector, b: Vector) -> Mask {
        // SAFETY: `detect` checked for AVX2.
        Mask(unsafe { _mm256_cmpeq_epi32((a & b).0, _mm256_setzero_si256()) })
    }

    #[inline(always)]
    fn disjoint(self, a: Vector, b: Vector) -> Mask {
        Mask((Vector(self.overlap(a, b).0) ^ self.splat(u32::MAX)).0)
    }

    #[inline(always)]
    fn count(self, mask: Mask) -> usize {
        Self::WIDTH - u32::from(self.dropped_lanes(mask)).count_ones() as usize
    }

    #[inline(always)]
    fn any(self, vector: Vector) -> bool {
        // SAFETY: `detect` checked for AVX2.
        unsafe { _mm256_testz_si256(vector.0, vector.0) == 0 }
    }

    #[inline(always)]
    fn trailing_zeros(self, vector: Vector) -> Vector {
        // SAFETY: `detect` checked for AVX2.
        let float = unsafe { _mm256_castps_si256(_mm256_cvtepi32_ps(self.lowest_bit(vector).0)) };
        // The bit's position is its exponent as a float, less its bias of 127.
        ((Vector(float) >> self.splat(23)) - self.splat(127)) & self.splat(31)
    }

    #[inline(always)]
    fn pack(self, to: &mut [u32], vector: Vector, mask: Mask) {
        let order = self.load(&PACK.0[usize::from(self.dropped_lanes(mask))]);
        // SAFETY: `detect` checked for AVX2.
        self.store(
            to,
            Vector(unsafe { _mm256_permutevar8x32_epi32(vector.0, order.0) }),
        );
    }
}

impl Pieces for Avx2 {
    #[inline(always)]
    fn load_pieces(self, pieces: [&Piece; 4]) -> Vector {
        // SAFETY: `detect` checked for AVX2.
        Vector(unsafe { _mm256_set_m128i(cast(*pieces[1]), cast(*pieces[0])) })
    }

    #[inline(always)]
    fn load_bytes(self, from: &[u32]) -> Vector {
        let bytes = bytemuck::pod_read_unaligned(bytemuck::cast_slice(&from[..4]));
        // SAFETY: `detect` checked for AVX2.
        Vector(unsafe { _mm256_cvtepu8_epi16(bytes) })
    }

    #[inline(always)]
    fn zip_bytes(self, a: Vector, b: Vector) -> [Vector; 2] {
        // SAFETY: `detect` checked for AVX2.
        unsafe {
            [
                Vector(_mm256_unpacklo_epi8(a.0, b.0)),
                Vector(_mm256_unpackhi_epi8(a.0, b.0)),
            ]
        }
    }

    #[inline(always)]
    fn zip_halves(self, a: Vector, b: Vector) -> [Vector; 2] {
        // SAFETY: `detect` checked for AVX2.
        unsafe {
            [
                Vector(_mm256_unpacklo_epi16(a.0, b.0)),
                Vector(_mm256_unpackhi_epi16(a.0, b.0)),
            ]
        }
    }

    #[inline(always)]
    fn multiply_halves(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: `detect` checked for AVX2.
        Vector(unsafe { _mm256_madd_epi16(a.0, b.0) })
    }
}
