//! Lanes in plain Rust, on any CPU. The scalar kernel has one, and tests also run sixteen.

use super::{ByteColumns, ByteRows, Lanes, Vectorized};
use std::array::from_fn;

#[derive(Clone, Copy)]
pub(crate) struct Portable<const WIDTH: usize>;

#[derive(Clone, Copy)]
pub(crate) struct Vector<const WIDTH: usize>([u32; WIDTH]);

impl<const WIDTH: usize> Portable<WIDTH> {
    #[inline(never)]
    pub(super) fn enter<W: Vectorized>(self, work: W) -> W::Output {
        work.run(self)
    }
}

impl<const WIDTH: usize> Vector<WIDTH> {
    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(u32, u32) -> u32) -> Self {
        Self(from_fn(|lane| operation(self.0[lane], other.0[lane])))
    }
}

macro_rules! plain_operators {
    ($($operator:ident $method:ident $function:expr;)*) => {$(
        impl<const WIDTH: usize> std::ops::$operator for Vector<WIDTH> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $function)
            }
        }
    )*};
}

plain_operators! {
    BitAnd bitand u32::bitand;
    BitOr bitor u32::bitor;
    BitXor bitxor u32::bitxor;
    Add add u32::wrapping_add;
    Sub sub u32::wrapping_sub;
    Shl shl u32::shl;
    Shr shr u32::shr;
}

impl<const WIDTH: usize> Lanes for Portable<WIDTH> {
    const WIDTH: usize = WIDTH;
    type Vector = Vector<WIDTH>;
    /// 1 in the lanes that say yes.
    type Mask = Vector<WIDTH>;

    #[inline(always)]
    fn splat(self, value: u32) -> Self::Vector {
        Vector([value; WIDTH])
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> Self::Vector {
        Vector(from_fn(|lane| from[lane]))
    }

    #[inline(always)]
    fn store(self, to: &mut [u32], vector: Self::Vector) {
        to[..WIDTH].copy_from_slice(&vector.0);
    }

    #[inline(always)]
    fn overlap(self, a: Self::Vector, b: Self::Vector) -> Self::Mask {
        a.zip(b, |a, b| u32::from(a & b != 0))
    }

    #[inline(always)]
    fn disjoint(self, a: Self::Vector, b: Self::Vector) -> Self::Mask {
        a.zip(b, |a, b| u32::from(a & b == 0))
    }

    #[inline(always)]
    fn count(self, mask: Self::Mask) -> usize {
        mask.0.iter().sum::<u32>() as usize
    }

    #[inline(always)]
    fn any(self, vector: Self::Vector) -> bool {
        vector.0 != [0; WIDTH]
    }

    #[inline(always)]
    fn trailing_zeros(self, vector: Self::Vector) -> Self::Vector {
        Vector(vector.0.map(u32::trailing_zeros))
    }

    #[inline(always)]
    fn ones_per_nibble(self, bits: Self::Vector) -> [Self::Vector; 2] {
        let twos = bits - (bits >> self.splat(1) & self.splat(0x5555_5555));
        let (pairs, nibbles) = (self.splat(0x3333_3333), self.splat(0x0f0f_0f0f));
        let fours = (twos & pairs) + (twos >> self.splat(2) & pairs);
        [fours & nibbles, fours >> self.splat(4) & nibbles]
    }

    #[inline(always)]
    fn add_bytes_saturating(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        a.zip(b, |a, b| {
            // Seven bits at a time, so that no carry leaves its byte.
            const TOPS: u32 = 0x8080_8080;
            let low = (a & !TOPS) + (b & !TOPS);
            let carries = (a & b | (a | b) & low) & TOPS;
            low | (a | b) & TOPS | (carries - (carries >> 7))
        })
    }

    #[inline(always)]
    fn transpose(self, rows: &ByteRows, columns: &mut ByteColumns) {
        for (first, columns) in (0..).step_by(16).zip(columns.as_chunks_mut::<16>().0) {
            *columns = from_fn(|row| from_fn(|column| rows[row][first + column]));
            transpose_by_zips!(*columns, zip::<0>, zip::<8>);
        }
    }

    #[inline(always)]
    fn pack(self, to: &mut [u32], vector: Self::Vector, mask: Self::Mask) {
        // Like the real ones, it needs room for a whole vector, and overwrites it.
        self.store(to, vector);
        let mut len = 0;
        for (value, keep) in vector.0.into_iter().zip(mask.0) {
            to[len] = value;
            len += keep as usize;
        }
    }
}

/// Interleaves eight bytes of each, from `FIRST` on.
#[inline(always)]
fn zip<const FIRST: usize>(a: [u8; 16], b: [u8; 16]) -> [u8; 16] {
    from_fn(|at| [a, b][at % 2][FIRST + at / 2])
}
