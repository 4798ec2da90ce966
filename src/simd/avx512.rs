//! Sixteen lanes, on Skylake servers, Zen 4 and later.

use super::avx2::Avx2;
use super::{Lanes, Piece, Pieces, Vectorized};
use bytemuck::cast;
use std::arch::x86_64::*;

/// Proof that the CPU has the features that `enter` enables.
#[derive(Clone, Copy)]
pub(crate) struct Avx512(Avx2);

#[derive(Clone, Copy)]
pub(crate) struct Vector(__m512i);

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        Avx2::detect().filter(|_| present).map(Self)
    }

    pub(super) fn narrower(self) -> Avx2 {
        self.0
    }

    pub(super) fn enter<W: Vectorized>(self, work: W) -> W::Output {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,popcnt")]
        fn with_features<W: Vectorized>(lanes: Avx512, work: W) -> W::Output {
            work.run(lanes)
        }
        // SAFETY: `detect` checked these features before it made `self`.
        unsafe { with_features(self, work) }
    }

    /// Any function of three bits, given as its truth table: bit 4a + 2b + c is the result.
    #[inline(always)]
    fn logic<const TABLE: i32>(self, a: Vector, b: Vector, c: Vector) -> Vector {
        // SAFETY: `detect` checked for AVX-512F.
        Vector(unsafe { _mm512_ternarylogic_epi32::<TABLE>(a.0, b.0, c.0) })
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

impl Lanes for Avx512 {
    const WIDTH: usize = 16;
    type Vector = Vector;
    type Mask = __mmask16;
    type Wide = Self;

    #[inline(always)]
    fn wide(self) -> Self {
        self
    }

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
        // The bit's position is its exponent as a float, less its bias of 127.
        ((Vector(float) >> self.splat(23)) - self.splat(127)) & self.splat(31)
    }

    #[inline(always)]
    fn swap_bits(self, [a, b]: [Vector; 2], width: u32) -> [Vector; 2] {
        /// The first input where the third has a one, and the second elsewhere.
        const SELECT: i32 = 0b1110_0100;
        let (even, width) = (self.splat(super::even_fields(width)), self.splat(width));
        [
            self.logic::<SELECT>(a, b << width, even),
            self.logic::<SELECT>(a >> width, b, even),
        ]
    }

    #[inline(always)]
    fn add_bits(self, a: Vector, b: Vector, c: Vector) -> [Vector; 2] {
        // The instruction overwrites its first input. Taking the carry from the sum saves a copy.
        let sum = self.logic::<0b1001_0110>(a, b, c);
        [sum, self.logic::<0b1101_0100>(b, c, sum)]
    }

    #[inline(always)]
    fn pack(self, to: &mut [u32], vector: Vector, mask: __mmask16) {
        // The zeroing and to-memory forms of this instruction are reported to be slow on Zen 4.
        // SAFETY: `detect` checked for AVX-512F.
        self.store(
            to,
            Vector(unsafe { _mm512_mask_compress_epi32(vector.0, mask, vector.0) }),
        );
    }
}

impl Pieces for Avx512 {
    #[inline(always)]
    fn load_pieces(self, pieces: [&Piece; 4]) -> Vector {
        // SAFETY: `detect` checked for AVX-512BW.
        Vector(unsafe {
            let one = _mm512_castsi128_si512(cast(*pieces[0]));
            let two = _mm512_inserti32x4::<1>(one, cast(*pieces[1]));
            let three = _mm512_inserti32x4::<2>(two, cast(*pieces[2]));
            _mm512_inserti32x4::<3>(three, cast(*pieces[3]))
        })
    }

    #[inline(always)]
    fn load_bytes(self, from: &[u32]) -> Vector {
        let bytes = bytemuck::pod_read_unaligned(bytemuck::cast_slice(&from[..8]));
        // SAFETY: `detect` checked for AVX-512BW.
        Vector(unsafe { _mm512_cvtepu8_epi16(bytes) })
    }

    #[inline(always)]
    fn zip_bytes(self, a: Vector, b: Vector) -> [Vector; 2] {
        // SAFETY: `detect` checked for AVX-512BW.
        unsafe {
            [
                Vector(_mm512_unpacklo_epi8(a.0, b.0)),
                Vector(_mm512_unpackhi_epi8(a.0, b.0)),
            ]
        }
    }

    #[inline(always)]
    fn zip_halves(self, a: Vector, b: Vector) -> [Vector; 2] {
        // SAFETY: `detect` checked for AVX-512BW.
        unsafe {
            [
                Vector(_mm512_unpacklo_epi16(a.0, b.0)),
                Vector(_mm512_unpackhi_epi16(a.0, b.0)),
            ]
        }
    }

    #[inline(always)]
    fn multiply_halves(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: `detect` checked for AVX-512BW.
        Vector(unsafe { _mm512_madd_epi16(a.0, b.0) })
    }
}
