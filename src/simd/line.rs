//! Memory that starts on a cache line. A vector that straddles two lines costs two loads.

use super::{MAX_WIDTH, Piece};
use bytemuck::{Pod, Zeroable};
use std::ops::{Deref, DerefMut};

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

/// Words that start as zeros. Unlike zeroed [`Line`]s, they cost no memory until they are written.
#[derive(Default)]
pub(crate) struct Aligned {
    words: Vec<u32>,
    first: usize,
}

impl Aligned {
    pub fn zeros(len: usize) -> Self {
        let words = vec![0; len + MAX_WIDTH];
        let first = words.as_ptr().addr().wrapping_neg() % size_of::<Line>() / size_of::<u32>();
        Self { words, first }
    }

    /// Makes room for `len` words and one more vector. If that takes more memory, all are zeros.
    #[inline(always)]
    pub fn make_room(&mut self, len: usize) {
        if self.words.len() < len + 2 * MAX_WIDTH {
            *self = Self::zeros(len + len / 4 + MAX_WIDTH);
        }
    }
}

impl Deref for Aligned {
    type Target = [u32];

    #[inline(always)]
    fn deref(&self) -> &[u32] {
        &self.words[self.first..]
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u32] {
        &mut self.words[self.first..]
    }
}

/// Asks for all of a value to be brought near, ahead of its use. It is only a hint.
#[inline(always)]
pub(crate) fn prefetch<T: ?Sized>(value: &T) {
    for offset in (0..size_of_val(value)).step_by(size_of::<Line>()) {
        let _line = std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset);
        // SAFETY: every x86-64 CPU has this instruction, and it reads and writes nothing.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(_line);
        }
        // SAFETY: the same holds for aarch64.
        #[cfg(target_arch = "aarch64")]
        unsafe {
            std::arch::asm!("prfm pldl2keep, [{}]", in(reg) _line, options(nostack, readonly));
        }
    }
}

/// Asks Linux for huge pages behind a long list, before it is filled. It is only a hint.
pub(crate) fn prefer_huge_pages<T>(_room: &mut [std::mem::MaybeUninit<T>]) {
    #[cfg(target_os = "linux")]
    if size_of_val(_room) >= 4 << 20 {
        // To the start of a huge page. Asking rustix for the size of a page crashes under valgrind.
        let skipped = _room.as_ptr().addr().wrapping_neg() % (2 << 20);
        let start = _room.as_mut_ptr().wrapping_byte_add(skipped).cast();
        let advice = rustix::mm::Advice::LinuxHugepage;
        // SAFETY: the range is in `_room`, and this advice changes no contents.
        _ = unsafe { rustix::mm::madvise(start, size_of_val(_room) - skipped, advice) };
    }
}
