//! How many threads a run gets, how many units they keep open, and the memory that this takes.
//!
//! The memory is the sum of what can exist at once: the open units, the threads' own buffers, and a
//! budget that the running bundles of tasks reserve from.

use super::memory::MemoryLimits;
use crate::engine::MemoryNeed;

/// Threads share units, and so their blocks in the cache, until none has over this many bytes.
const CACHED_BYTES_PER_THREAD: u64 = 2 << 20;
/// This many threads are enough for a unit, since preparing it takes under a quarter of its time.
const THREADS_PER_UNIT: usize = 4;
/// The largest units are shared among more threads, so that none stands for more bytes than this.
const UNIT_BYTES_PER_THREAD: u64 = 160 << 20;
/// When memory is short, up to this many threads share a unit. More would mostly wait for it.
const MOST_THREADS_PER_UNIT: usize = 16;

/// What the program takes whatever it counts: its code, its plan and its small allocations.
const PROGRAM_BYTES: u64 = 12 << 20;
/// What each part of the ledger takes, with its place in the schedule and in a checkpoint's text.
const BYTES_PER_PART: u64 = 400;
/// What a thread takes beside its buffers: the used part of its stack, and its small allocations.
const THREAD_BYTES: u64 = 512 << 10;

/// The work that a capacity is chosen for.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    pub need: MemoryNeed,
    /// The parts of the plan's ledger.
    pub parts: usize,
    pub wanted_threads: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Capacity {
    pub threads: usize,
    pub open_units: usize,
    /// The bytes that running bundles may reserve.
    pub bundle_budget: u64,
    /// The most bytes in the buffer pool, which includes those.
    pub pooled_bytes: u64,
    /// The most bytes of the whole process.
    pub total_bytes: u64,
}

impl Demand {
    /// The capacity where memory is plenty.
    pub fn preferred(&self) -> Capacity {
        let threads = self.wanted_threads;
        self.capacity(threads, self.preferred_open_units(threads))
    }

    /// The least that can do the work.
    pub fn least(&self) -> Capacity {
        self.capacity(1, 1)
    }

    /// The best capacity within `limits`. It opens fewer units before it gives up threads.
    pub fn within(&self, limits: &MemoryLimits) -> Option<Capacity> {
        (1..=self.wanted_threads).rev().find_map(|threads| {
            let allowance = limits.tightest(threads, self.need.sparse_per_thread);
            let fewest = threads.div_ceil(MOST_THREADS_PER_UNIT);
            let most = self.preferred_open_units(threads);
            (fewest.min(most)..=most)
                .rev()
                .map(|open_units| self.capacity(threads, open_units))
                .find(|capacity| capacity.total_bytes <= allowance.bytes())
        })
    }

    fn preferred_open_units(&self, threads: usize) -> usize {
        let unit_bytes = self.need.per_unit.max(1);
        let within_cache = threads as u64 * CACHED_BYTES_PER_THREAD / unit_bytes;
        let threads_per_unit =
            THREADS_PER_UNIT.max(unit_bytes.div_ceil(UNIT_BYTES_PER_THREAD) as usize);
        let to_fill_threads = threads / threads_per_unit;
        // With two, one unit can be prepared while the other is counted.
        let wanted = within_cache.max(to_fill_threads as u64).max(2);
        wanted.min(threads as u64) as usize
    }

    fn capacity(&self, threads: usize, open_units: usize) -> Capacity {
        let need = &self.need;
        let (thread_count, unit_count) = (threads as u64, open_units as u64);
        let bundle_budget = self.bundle_budget(thread_count, unit_count);
        let pooled_bytes = need.for_spares
            + unit_count * need.per_unit
            + thread_count * need.per_thread
            + bundle_budget;
        let unpooled_bytes = PROGRAM_BYTES
            + self.parts as u64 * BYTES_PER_PART
            + thread_count * (THREAD_BYTES + need.written_sparse_per_thread);
        Capacity {
            threads,
            open_units,
            bundle_budget,
            pooled_bytes,
            total_bytes: pooled_bytes + unpooled_bytes,
        }
    }

    /// Enough for every thread to prepare, or else for every thread to count.
    fn bundle_budget(&self, threads: u64, open_units: u64) -> u64 {
        let need = &self.need;
        let preparing = (threads * need.per_preparing_task).min(open_units * need.per_preparation);
        // A bundle ends on one thread, with its products. There is room for a quarter of the threads
        // to be at such an end, and for a task to wait for each thread beside the one that it runs.
        let ending = (1 + threads / 4) * need.per_bundle;
        let running = 2 * threads * need.per_bundled_task;
        let counting = (ending + running).min(threads * need.per_bundle);
        preparing.max(counting)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIB: u64 = 1 << 20;

    fn demand(threads: usize, unit_mib: u64) -> Demand {
        Demand {
            need: MemoryNeed {
                per_unit: unit_mib * MIB,
                per_thread: 10 * MIB,
                ..MemoryNeed::default()
            },
            parts: 1,
            wanted_threads: threads,
        }
    }

    #[test]
    fn large_units_are_shared_and_small_ones_are_not() {
        let open_units = |threads, unit_mib| demand(threads, unit_mib).preferred().open_units;
        assert_eq!(
            [1, 2, 8, 128].map(|threads| open_units(threads, 200)),
            [1, 2, 2, 32]
        );
        assert_eq!(
            [1, 4, 1280].map(|unit_mib| open_units(128, unit_mib)),
            [128, 64, 16]
        );
    }

    #[test]
    fn short_memory_costs_open_units_before_threads() {
        let within = |mebibytes| {
            let capacity = demand(16, 200).within(&MemoryLimits::only_free(mebibytes * MIB))?;
            Some((capacity.threads, capacity.open_units))
        };
        assert_eq!(within(1000), Some((16, 4)));
        assert_eq!(within(900), Some((16, 3)));
        assert_eq!(within(400), Some((16, 1)));
        assert_eq!(within(300), Some((8, 1)));
        assert_eq!(within(200), None);
    }
}
