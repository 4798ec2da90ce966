//! Lanes in plain Rust, on any CPU. The scalar kernel has one, and tests also run sixteen.

use super::{Lanes, Piece, Pieces, Vectorized};
use bytemuck::{Pod, cast};
use std::array::from_fn;

/// `WIDE` is the width for work on whole pieces.
#[derive(Clone, Copy)]
pub(crate) struct Portable<const WIDTH: usize, const WIDE: usize>;

#[derive(Clone, Copy)]
pub(crate) struct Vector<const WIDTH: usize>([u32; WIDTH]);

impl<const WIDTH: usize, const WIDE: usize> Portable<WIDTH, WIDE> {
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

impl<const WIDTH: usize, const WIDE: usize> Lanes for Portable<WIDTH, WIDE> {
    const WIDTH: usize = WIDTH;
    type Vector = Vector<WIDTH>;
    /// A mask has 1 in the lanes that say yes.
    type Mask = Vector<WIDTH>;
    type Wide = Portable<WIDE, WIDE>;

    #[inline(always)]
    fn wide(self) -> Self::Wide {
        Portable
    }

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
    fn pack(self, to: &mut [u32], vector: Self::Vector, mask: Self::Mask) {
        // Like the vector instructions, this needs room for a whole vector, and overwrites it.
        self.store(to, vector);
        let mut len = 0;
        for (value, keep) in vector.0.into_iter().zip(mask.0) {
            to[len] = value;
            len += keep as usize;
        }
    }
}

impl<const WIDTH: usize> Pieces for Portable<WIDTH, WIDTH> {
    #[inline(always)]
    fn load_pieces(self, pieces: [&Piece; 4]) -> Self::Vector {
        Vector(from_fn(|lane| pieces[lane / 4][lane % 4]))
    }

    #[inline(always)]
    fn load_bytes(self, from: &[u32]) -> Self::Vector {
        let spread = |two_bytes: u32| two_bytes & 0xff | (two_bytes & 0xff00) << 8;
        Vector(from_fn(|lane| spread(from[lane / 2] >> (lane % 2 * 16))))
    }

    #[inline(always)]
    fn zip_bytes(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2] {
        zip_parts::<u8, 16, WIDTH>(a, b)
    }

    #[inline(always)]
    fn zip_halves(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2] {
        zip_parts::<u16, 8, WIDTH>(a, b)
    }

    #[inline(always)]
    fn transpose_bytes(self, rows: [Self::Vector; 16]) -> [Self::Vector; 16] {
        transpose_parts::<u8, 16, WIDTH>(rows)
    }

    #[inline(always)]
    fn transpose_halves(self, rows: [Self::Vector; 8]) -> [Self::Vector; 8] {
        transpose_parts::<u16, 8, WIDTH>(rows)
    }

    #[inline(always)]
    fn multiply_halves(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        a.zip(b, |a, b| {
            (a & 0x7fff) * (b & 0x7fff) + (a >> 16 & 0x7fff) * (b >> 16 & 0x7fff)
        })
    }
}

/// Zips pieces that have `LEN` parts each.
#[inline(always)]
fn zip_parts<Part: Pod, const LEN: usize, const WIDTH: usize>(
    a: Vector<WIDTH>,
    b: Vector<WIDTH>,
) -> [Vector<WIDTH>; 2] {
    let mut zipped = [a, b];
    for piece in 0..WIDTH / 4 {
        let [a, b]: [[Part; LEN]; 2] =
            [a, b].map(|vector| cast(vector.0.as_chunks::<4>().0[piece].map(u32::to_le)));
        for (vector, first) in zipped.iter_mut().zip([0, LEN / 2]) {
            let parts: [Part; LEN] = from_fn(|at| [a, b][at % 2][first + at / 2]);
            vector.0.as_chunks_mut().0[piece] = cast::<_, Piece>(parts).map(u32::from_le);
        }
    }
    zipped
}

#[inline(always)]
fn transpose_parts<Part: Pod, const LEN: usize, const WIDTH: usize>(
    mut rows: [Vector<WIDTH>; LEN],
) -> [Vector<WIDTH>; LEN] {
    for piece in 0..WIDTH / 4 {
        let mut square = [[Part::zeroed(); LEN]; LEN];
        for (parts, row) in square.iter_mut().zip(&rows) {
            *parts = cast(row.0.as_chunks::<4>().0[piece].map(u32::to_le));
        }
        transpose_square(&mut square);
        for (row, parts) in rows.iter_mut().zip(square) {
            row.0.as_chunks_mut().0[piece] = cast::<_, Piece>(parts).map(u32::from_le);
        }
    }
    rows
}

/// Inlined, its parts would be seen as bits of lanes, and moved one by one.
#[inline(never)]
fn transpose_square<Part: Pod, const LEN: usize>(square: &mut [[Part; LEN]; LEN]) {
    for _ in 0..LEN.ilog2() {
        let before = *square;
        for row in 0..LEN / 2 {
            let rows = [before[row], before[row + LEN / 2]];
            square[2 * row] = from_fn(|at| rows[at % 2][at / 2]);
            square[2 * row + 1] = from_fn(|at| rows[at % 2][LEN / 2 + at / 2]);
        }
    }
}
