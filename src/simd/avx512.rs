//! Sixteen lanes, on Skylake servers, Zen 4 and later.

use super::avx2::{Avx2, ONES_IN_NIBBLE};
use super::{ByteColumns, ByteRows, Lanes, Vectorized};
use std::arch::x86_64::*;

/// Proof that the CPU has the features that `enter` enables. BITALG counts bits in hardware, from
/// Ice Lake and Zen 4 on.
#[derive(Clone, Copy)]
pub(crate) struct Avx512<const BITALG: bool>(Avx2);

#[derive(Clone, Copy)]
pub(crate) struct Vector(__m512i);

impl<const BITALG: bool> Avx512<BITALG> {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && (!BITALG || is_x86_feature_detected!("avx512bitalg"));
        Avx2::detect().filter(|_| present).map(Self)
    }
}

impl Avx512<false> {
    pub(super) fn enter<W: Vectorized>(self, work: W) -> W::Output {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,popcnt")]
        fn with_features<W: Vectorized>(lanes: Avx512<false>, work: W) -> W::Output {
            work.run(lanes)
        }
        // SAFETY: `detect` checked these features before it made `self`.
        unsafe { with_features(self, work) }
    }
}

impl Avx512<true> {
    pub(super) fn enter<W: Vectorized>(self, work: W) -> W::Output {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,popcnt")]
        #[target_feature(enable = "avx512bitalg")]
        fn with_features<W: Vectorized>(lanes: Avx512<true>, work: W) -> W::Output {
            work.run(lanes)
        }
        // SAFETY: `detect` checked these features before it made `self`.
        unsafe { with_features(self, work) }
    }
}

operators! { Vector:
    BitAnd bitand _mm512_and_si512;
    BitOr bitor _mm512_or_si512;
    BitXor bitxor _mm512_xor_si512;
    Add add _mm512_add_epi32;
    Sub sub _mm512_sub_epi32;
    Shl shl _mm512_sllv_epi32;
    Shr shr _mm512_srlv_epi32;
}

impl<const BITALG: bool> Lanes for Avx512<BITALG> {
    const WIDTH: usize = 16;
    type Vector = Vector;
    type Mask = __mmask16;

    #[inline(always)]
    fn splat(self, value: u32) -> Vector {
        // SAFETY: `detect` checked for AVX-512F.
        Vector(unsafe { _mm512_set1_epi32(value as i32) })
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> Vector {
        // SAFETY: `detect` checked for AVX-512F, and the slicing checks the length.
        Vector(unsafe { _mm512_loadu_si512(from[..Self::WIDTH].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [u32], vector: Vector) {
        // SAFETY: `detect` checked for AVX-512F, and the slicing checks the length.
        unsafe { _mm512_storeu_si512(to[..Self::WIDTH].as_mut_ptr().cast(), vector.0) }
    }

    #[inline(always)]
    fn overlap(self, a: Vector, b: Vector) -> __mmask16 {
        // SAFETY: `detect` checked for AVX-512F.
        unsafe { _mm512_test_epi32_mask(a.0, b.0) }
    }

    #[inline(always)]
    fn disjoint(self, a: Vector, b: Vector) -> __mmask16 {
        // SAFETY: `detect` checked for AVX-512F.
        unsafe { _mm512_testn_epi32_mask(a.0, b.0) }
    }

    #[inline(always)]
    fn count(self, mask: __mmask16) -> usize {
        u32::from(mask).count_ones() as usize
    }

    #[inline(always)]
    fn any(self, vector: Vector) -> bool {
        self.overlap(vector, vector) != 0
    }

    #[inline(always)]
    fn trailing_zeros(self, vector: Vector) -> Vector {
        // SAFETY: `detect` checked for AVX-512F.
        let float = unsafe { _mm512_castps_si512(_mm512_cvtepi32_ps(self.lowest_bit(vector).0)) };
        // The exponent of a power of two, less its bias of 127.
        ((Vector(float) >> self.splat(23)) - self.splat(127)) & self.splat(31)
    }

    #[inline(always)]
    fn ones_per_nibble(self, vector: Vector) -> [Vector; 2] {
        let (table, nibbles) = (self.load(&ONES_IN_NIBBLE).0, self.splat(0x0f0f_0f0f));
        let low = (vector & nibbles).0;
        if BITALG {
            let high = self.without(vector, nibbles).0;
            // SAFETY: `detect` checked for AVX-512 BITALG.
            unsafe { [Vector(_mm512_popcnt_epi8(low)), Vector(_mm512_popcnt_epi8(high))] }
        } else {
            let high = (vector >> self.splat(4) & nibbles).0;
            // SAFETY: `detect` checked for AVX-512BW.
            unsafe {
                [Vector(_mm512_shuffle_epi8(table, low)), Vector(_mm512_shuffle_epi8(table, high))]
            }
        }
    }

    #[inline(always)]
    fn add_bytes_saturating(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: `detect` checked for AVX-512BW.
        Vector(unsafe { _mm512_adds_epu8(a.0, b.0) })
    }

    #[inline(always)]
    fn transpose(self, rows: &ByteRows, columns: &mut ByteColumns) {
        self.0.transpose(rows, columns);
    }

    #[inline(always)]
    fn pack(self, to: &mut [u32], vector: Vector, mask: __mmask16) {
        // The zeroing and to-memory forms of this instruction are reported to be slow on Zen 4.
        // SAFETY: `detect` checked for AVX-512F.
        self.store(to, Vector(unsafe { _mm512_mask_compress_epi32(vector.0, mask, vector.0) }));
    }
}
