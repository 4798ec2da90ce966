//! One lane, on any CPU.

use super::{Lanes, Vectorized};

#[derive(Clone, Copy)]
pub(crate) struct Scalar;

#[derive(Clone, Copy)]
pub(crate) struct Vector(u32);

impl Scalar {
    #[inline(never)]
    pub(super) fn enter<W: Vectorized>(self, work: W) -> W::Output {
        work.run(self)
    }
}

macro_rules! plain_operators {
    ($($operator:ident $method:ident $function:expr;)*) => {$(
        impl std::ops::$operator for Vector {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($function(self.0, other.0))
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

impl Lanes for Scalar {
    const WIDTH: usize = 1;
    type Vector = Vector;
    type Mask = bool;

    #[inline(always)]
    fn splat(self, value: u32) -> Vector {
        Vector(value)
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> Vector {
        Vector(from[0])
    }

    #[inline(always)]
    fn store(self, to: &mut [u32], vector: Vector) {
        to[0] = vector.0;
    }

    #[inline(always)]
    fn overlap(self, a: Vector, b: Vector) -> bool {
        a.0 & b.0 != 0
    }

    #[inline(always)]
    fn count(self, mask: bool) -> usize {
        usize::from(mask)
    }

    #[inline(always)]
    fn nonzero(self, vector: Vector) -> u32 {
        u32::from(vector.0 != 0)
    }

    #[inline(always)]
    fn ones_per_byte(self, Vector(bits): Vector) -> Vector {
        let twos = bits - (bits >> 1 & 0x5555_5555);
        let fours = (twos & 0x3333_3333) + (twos >> 2 & 0x3333_3333);
        Vector((fours + (fours >> 4)) & 0x0f0f_0f0f)
    }

    #[inline(always)]
    fn pack(self, to: &mut [u32], vector: Vector, _: bool) {
        self.store(to, vector);
    }
}
