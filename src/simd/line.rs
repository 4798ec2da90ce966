//! Memory that starts on a cache line. A vector that straddles two lines costs two loads.

use super::{MAX_WIDTH, Piece};
use bytemuck::{Pod, Zeroable};

/// One cache line, which is one of the widest vectors.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Line(pub [u32; MAX_WIDTH]);

impl Line {
    #[inline(always)]
    pub fn pieces(&self) -> &[Piece; 4] {
        bytemuck::cast_ref(self)
    }
}

/// Asks for all of a value to be brought into the cache, ahead of its use. It is only a hint.
#[inline(always)]
pub(crate) fn prefetch<T: ?Sized>(value: &T) {
    for offset in (0..size_of_val(value)).step_by(size_of::<Line>()) {
        let _line = std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset);
        // SAFETY: every x86-64 CPU has this instruction, and it reads and writes nothing.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(_line);
        }
        // SAFETY: every aarch64 CPU has this instruction, and it reads and writes nothing.
        #[cfg(target_arch = "aarch64")]
        unsafe {
            std::arch::asm!("prfm pldl2keep, [{}]", in(reg) _line, options(nostack, readonly));
        }
    }
}
