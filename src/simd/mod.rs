//! Vectors of `u32` lanes on four instruction sets, behind one trait.
//!
//! All of the library's `unsafe` is here. It rests on one rule: a token (a value of a type that
//! implements [`Lanes`]) is made only after the CPU was seen to have its features, and vectors are
//! made only from a token.
#![allow(unsafe_code)]

/// Implements operators for a vector type by the intrinsics that its token has checked for.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! operators {
    ($vector:ty: $($operator:ident $method:ident $intrinsic:expr;)*) => {$(
        impl std::ops::$operator for $vector {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: a vector comes from a token, and `detect` checked the token's features.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )*};
}

/// Transposes sixteen vectors of sixteen bytes, given the two functions that interleave bytes.
/// A round rotates the eight bits of each byte's row and column by one, so four rounds swap them.
macro_rules! transpose_by_zips {
    ($vectors:expr, $zip_low:expr, $zip_high:expr) => {
        for _ in 0..4 {
            let before = $vectors;
            for row in 0..8 {
                $vectors[2 * row] = $zip_low(before[row], before[row + 8]);
                $vectors[2 * row + 1] = $zip_high(before[row], before[row + 8]);
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod kernel;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(test)]
mod tests;

pub(crate) use kernel::Backend;
pub use kernel::Kernel;
use std::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr, Sub};

/// The most lanes that any back end has. Buffers keep this much slack for whole-vector stores.
pub(crate) const MAX_WIDTH: usize = 16;

/// Sixteen rows of bytes, each as long as the widest vector.
pub(crate) type ByteRows = [[u8; 4 * MAX_WIDTH]; 16];
/// The same bytes, column by column.
pub(crate) type ByteColumns = [[u8; 16]; 4 * MAX_WIDTH];

/// The operations of one instruction set. Arithmetic wraps, and shifts must be below 32.
pub(crate) trait Lanes: Copy {
    const WIDTH: usize;
    type Vector: Copy
        + BitAnd<Output = Self::Vector>
        + BitOr<Output = Self::Vector>
        + BitXor<Output = Self::Vector>
        + Add<Output = Self::Vector>
        + Sub<Output = Self::Vector>
        + Shl<Output = Self::Vector>
        + Shr<Output = Self::Vector>;
    /// A yes or no for each lane.
    type Mask: Copy + BitAnd<Output = Self::Mask>;

    fn splat(self, value: u32) -> Self::Vector;
    /// Reads the first `WIDTH` values.
    fn load(self, from: &[u32]) -> Self::Vector;
    /// Writes the first `WIDTH` values.
    fn store(self, to: &mut [u32], vector: Self::Vector);
    /// The lanes in which `a` and `b` share a bit.
    fn overlap(self, a: Self::Vector, b: Self::Vector) -> Self::Mask;
    /// The lanes in which `a` and `b` share no bit.
    fn disjoint(self, a: Self::Vector, b: Self::Vector) -> Self::Mask;
    /// How many lanes say yes.
    fn count(self, mask: Self::Mask) -> usize;
    /// Whether any bit is set.
    fn any(self, vector: Self::Vector) -> bool;
    /// The position of each lane's lowest set bit. A lane that is zero gives anything.
    fn trailing_zeros(self, vector: Self::Vector) -> Self::Vector;
    /// For each byte, the number of set bits in its low four bits, and in its high four.
    fn ones_per_nibble(self, vector: Self::Vector) -> [Self::Vector; 2];
    /// Adds byte to byte. A sum above 255 becomes 255.
    fn add_bytes_saturating(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Writes a matrix of bytes column by column.
    fn transpose(self, rows: &ByteRows, columns: &mut ByteColumns);
    /// Left-pack: writes the chosen lanes first, in order, then anything up to `WIDTH` values.
    fn pack(self, to: &mut [u32], vector: Self::Vector, mask: Self::Mask);

    /// The bits of `a` that are not in `b`.
    #[inline(always)]
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        a & (b ^ self.splat(u32::MAX))
    }

    /// Each lane with only its lowest set bit left.
    #[inline(always)]
    fn lowest_bit(self, vector: Self::Vector) -> Self::Vector {
        vector & (self.splat(0) - vector)
    }
}

/// Work written once for every back end, to hand to [`Backend::dispatch`].
///
/// `run`, and all that it calls with lanes, must be `#[inline(always)]` and no closure. Otherwise
/// it is compiled without the CPU's features, and every intrinsic becomes a call.
pub(crate) trait Vectorized {
    type Output;
    fn run<L: Lanes>(self, lanes: L) -> Self::Output;
}
