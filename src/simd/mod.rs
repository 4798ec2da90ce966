//! Vectors of `u32` lanes on four instruction sets, behind one trait.
//!
//! All of the library's `unsafe` is here, but for the system calls in `run/groups/windows.rs`. The
//! vector code rests on one rule: a token (a value of a type that implements [`Lanes`]) is made
//! only after the CPU was seen to have its features, and vectors are made only from a token.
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

/// Zips some pairs of rows into new rows. A loop would move them all through memory.
macro_rules! zip_rows {
    ($lanes:ident.$zip:ident, $rows:expr, $($one:literal $other:literal),*) => {{
        let rows = $rows;
        let zipped = [$($lanes.$zip(rows[$one], rows[$other])),*];
        [$(zipped[$one][0], zipped[$one][1]),*]
    }};
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod kernel;
mod line;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(test)]
mod tests;

pub(crate) use kernel::Backend;
pub use kernel::Kernel;
pub(crate) use line::{Line, prefetch};
use std::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr, Sub};

/// The most lanes that any back end has. Buffers keep this much slack for whole-vector stores.
pub(crate) const MAX_WIDTH: usize = 16;

/// Each lane's own number, to load as a vector.
pub(crate) static LANE_NUMBERS: [u32; MAX_WIDTH] =
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Four lanes. Vector instructions move bytes cheaply only within these.
pub(crate) type Piece = [u32; 4];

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
    /// The same back end with at least one [`Piece`] to a vector. Only the scalar one differs.
    type Wide: Pieces;

    fn wide(self) -> Self::Wide;
    /// A vector with `value` in every lane.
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
    /// Left-pack: writes the chosen lanes first, in order, then anything up to `WIDTH` values.
    fn pack(self, to: &mut [u32], vector: Self::Vector, mask: Self::Mask);

    /// The bits of `a` that are not in `b`.
    #[inline(always)]
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        a & (b ^ self.splat(u32::MAX))
    }

    /// One round of a transposition. Reading both as fields of `width` bits, it gives the even fields
    /// of `a` and `b` in turn, and their odd fields in turn.
    #[inline(always)]
    fn swap_bits(self, [a, b]: [Self::Vector; 2], width: u32) -> [Self::Vector; 2] {
        let differ = (a >> self.splat(width) ^ b) & self.splat(even_fields(width));
        [a ^ differ << self.splat(width), b ^ differ]
    }

    /// Adds three bits in each position, and gives the sums and the carries.
    #[inline(always)]
    fn add_bits(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> [Self::Vector; 2] {
        let differ = b ^ c;
        [a ^ differ, (b & c) | (a & differ)]
    }

    /// Each lane with only its lowest set bit left.
    #[inline(always)]
    fn lowest_bit(self, vector: Self::Vector) -> Self::Vector {
        vector & (self.splat(0) - vector)
    }
}

/// The mask of every other field of `width` bits, from the lowest.
#[inline(always)]
fn even_fields(width: u32) -> u32 {
    u32::MAX / ((1 << width) + 1)
}

/// The operations on vectors of whole pieces. A lane's bytes and halves count from its lowest bit.
pub(crate) trait Pieces: Lanes {
    /// The number of pieces in a vector.
    const PIECES: usize = Self::WIDTH / 4;

    /// Reads the first `PIECES` of `pieces`.
    fn load_pieces(self, pieces: [&Piece; 4]) -> Self::Vector;
    /// Reads the first `WIDTH / 2` values, and gives each of their bytes half a lane.
    fn load_bytes(self, from: &[u32]) -> Self::Vector;
    /// In each piece, takes bytes from `a` and `b` in turn: their first eight, and their last eight.
    fn zip_bytes(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// In each piece, takes halves of lanes from `a` and `b` in turn, as `zip_bytes` takes bytes.
    fn zip_halves(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// In each lane, low half times low half plus high half times high half. All must be below 2^15.
    fn multiply_halves(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// In each piece, transposes sixteen rows of sixteen bytes. A round of zips rotates the eight
    /// bits of each byte's row and column by one, so four rounds swap them.
    #[inline(always)]
    fn transpose_bytes(self, rows: [Self::Vector; 16]) -> [Self::Vector; 16] {
        macro_rules! round {
            ($rows:expr) => {
                zip_rows!(self.zip_bytes, $rows, 0 8, 1 9, 2 10, 3 11, 4 12, 5 13, 6 14, 7 15)
            };
        }
        round!(round!(round!(round!(rows))))
    }

    /// In each piece, transposes eight rows of eight halves.
    #[inline(always)]
    fn transpose_halves(self, rows: [Self::Vector; 8]) -> [Self::Vector; 8] {
        macro_rules! round {
            ($rows:expr) => {
                zip_rows!(self.zip_halves, $rows, 0 4, 1 5, 2 6, 3 7)
            };
        }
        round!(round!(round!(rows)))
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
