//! The engine's large arrays, and the pool that they come from.
//!
//! They are mapped straight from the operating system, for three reasons. A refusal is an error and
//! no abort. What is given back is really free, where an allocator would keep it for each thread. And
//! a mapping starts on a page, so no vector straddles two cache lines.

mod pool;

pub(crate) use pool::{BufferPool, PoolLimits};

use bytemuck::Pod;
use memmap2::MmapMut;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

/// An array that grows on request, and goes back to its pool when it is dropped.
///
/// It dereferences to all the room that it has, which may be more than was asked for. Fresh room
/// holds whatever its last user left there. A method that gives `None` has run out of memory, which
/// the pool remembers.
pub(crate) struct Buffer<T> {
    loan: Option<Loan>,
    item: PhantomData<T>,
}

struct Loan {
    mapping: MmapMut,
    /// The pool to return the mapping to. A sparse buffer has none.
    lender: Option<BufferPool>,
}

impl<T> Default for Buffer<T> {
    fn default() -> Self {
        Self {
            loan: None,
            item: PhantomData,
        }
    }
}

impl<T: Pod> Buffer<T> {
    /// A buffer with room for at least `len` items.
    pub fn with_room(len: usize, pool: &BufferPool) -> Option<Self> {
        let loan = Loan {
            mapping: pool.lend(len * size_of::<T>())?,
            lender: Some(pool.clone()),
        };
        Some(Self {
            loan: Some(loan),
            item: PhantomData,
        })
    }

    /// A buffer of zeros, most of which will never be written. Those take addresses but no memory, so
    /// the pool does not count them.
    pub fn sparse(len: usize, pool: &BufferPool) -> Option<Self> {
        let loan = Loan {
            mapping: pool.map_uncounted(len * size_of::<T>())?,
            lender: None,
        };
        Some(Self {
            loan: Some(loan),
            item: PhantomData,
        })
    }

    /// Makes room for `len` items. If it has to grow, its contents are lost.
    #[inline(always)]
    pub fn make_room(&mut self, len: usize, pool: &BufferPool) -> Option<()> {
        if self.len() < len {
            // The old room goes first, so that the two are never held together.
            *self = Self::default();
            *self = Self::with_room(len, pool)?;
        }
        Some(())
    }

    /// Moves to room for `len` items, and keeps the first `kept`.
    #[cold]
    pub fn grow(&mut self, len: usize, kept: usize, pool: &BufferPool) -> Option<()> {
        let mut larger = Self::with_room(len, pool)?;
        larger[..kept].copy_from_slice(&self[..kept]);
        *self = larger;
        Some(())
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        let Some(Loan { mapping, .. }) = &self.loan else {
            return &[];
        };
        bytemuck::cast_slice(&mapping[..whole_items::<T>(mapping.len())])
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        let Some(Loan { mapping, .. }) = &mut self.loan else {
            return &mut [];
        };
        let end = whole_items::<T>(mapping.len());
        bytemuck::cast_slice_mut(&mut mapping[..end])
    }
}

/// How many of `bytes` are taken up by whole items.
#[inline(always)]
fn whole_items<T>(bytes: usize) -> usize {
    bytes - bytes % size_of::<T>()
}

impl<T> Drop for Buffer<T> {
    fn drop(&mut self) {
        if let Some(Loan {
            mapping,
            lender: Some(pool),
        }) = self.loan.take()
        {
            pool.take_back(mapping);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIB: usize = 1 << 20;

    fn pool(budget_mib: u64, ceiling_mib: u64) -> BufferPool {
        let pool = BufferPool::default();
        pool.set_limits(PoolLimits {
            budget: budget_mib << 20,
            spares: 16 << 20,
            ceiling: ceiling_mib << 20,
        });
        pool
    }

    #[test]
    fn a_returned_buffer_is_lent_again() {
        let pool = pool(8, 8);
        Buffer::<u8>::with_room(MIB, &pool).unwrap()[5] = 7;
        assert_eq!(Buffer::<u8>::with_room(MIB, &pool).unwrap()[5], 7);
    }

    #[test]
    fn spare_buffers_make_way_within_the_budget() {
        let pool = pool(8, 100);
        for mebibytes in [1, 2, 4, 6, 3, 7] {
            drop(Buffer::<u8>::with_room(mebibytes * MIB, &pool).unwrap());
            assert!(pool.mapped_bytes() <= 8 << 20, "{mebibytes}");
        }
    }

    #[test]
    fn a_large_budget_is_not_filled_with_spares() {
        let pool = pool(1000, 1000);
        for mebibytes in [64, 32, 1] {
            drop(Buffer::<u8>::with_room(mebibytes * MIB, &pool).unwrap());
        }
        assert_eq!(pool.mapped_bytes(), 1 << 20);
    }

    #[test]
    fn buffers_in_use_may_pass_the_budget_but_not_the_ceiling() {
        let pool = pool(1, 6);
        let held = Buffer::<u8>::with_room(4 * MIB, &pool).unwrap();
        assert!(!pool.has_run_out());
        assert!(Buffer::<u8>::with_room(4 * MIB, &pool).is_none());
        assert!(pool.has_run_out());
        drop(held);
        assert!(Buffer::<u8>::with_room(5 * MIB, &pool).is_some());
    }

    #[test]
    fn a_refusal_by_the_system_is_no_abort() {
        let pool = BufferPool::default();
        assert!(Buffer::<u8>::with_room(usize::MAX / 4 * 3, &pool).is_none());
        assert!(pool.has_run_out());
        assert_eq!(pool.mapped_bytes(), 0);
    }

    #[test]
    fn growing_keeps_the_first_items() {
        let pool = BufferPool::default();
        let mut buffer = Buffer::<[u16; 5]>::with_room(2, &pool).unwrap();
        buffer[1] = [9; 5];
        buffer.grow(MIB, 2, &pool).unwrap();
        assert!(buffer.len() >= MIB);
        assert_eq!(buffer[1], [9; 5]);
    }
}
