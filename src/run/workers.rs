//! The threads that a run gets, and how many units they keep open.

use super::memory::Room;
use super::threads::{pool, usable_cpus};
use crate::engine::Memory;
use crate::error::{Error, Result};
use rayon::ThreadPool;

/// Threads share units, and so their blocks in the cache, until none has over so many bytes of them.
const CACHED_BYTES: u64 = 2 << 20;
/// But this many CPUs are enough for a unit. Preparing it takes under a quarter of its time.
const CPUS_PER_UNIT: usize = 4;
/// The largest units are shared among more CPUs, so that none stands for more memory than this.
const BYTES_PER_CPU: u64 = 320 << 20;

pub(crate) struct WorkerPool {
    /// `None` if the caller's own thread does the work.
    pub(super) pool: Option<ThreadPool>,
    pub threads: usize,
    pub(super) open_units: usize,
    /// Whether memory allowed fewer threads than were wanted.
    pub(super) short_of_memory: bool,
}

impl WorkerPool {
    pub(super) const ALONE: Self = Self {
        pool: None,
        threads: 1,
        open_units: 1,
        short_of_memory: false,
    };

    /// Starts as many of `wanted` threads as memory and the system allow.
    pub(super) fn start(wanted: usize, memory: Memory) -> Result<Self> {
        // Asking costs a moment, which the shortest counts would notice.
        let cpus = if wanted > 2 { usable_cpus() } else { wanted };
        let bytes = |threads: usize| bytes(threads, cpus, memory);
        let room = Room::for_need(bytes(wanted));
        let fitting = (1..=wanted)
            .rev()
            .find(|&threads| room.holds(bytes(threads), threads));
        let fitting = fitting.ok_or_else(|| {
            let mebibytes = room.needed_alone(bytes(1)).div_ceil(1 << 20);
            let leaner = memory
                .leaner_version
                .map(|version| format!(": --plan-version {version} needs less"));
            let error = Error::system(format!(
                "memory is too short even for one thread, which needs about {mebibytes} MiB{}",
                leaner.unwrap_or_default()
            ));
            match room.ranks {
                1 => error,
                ranks => error.adding(format_args!("{ranks} ranks share this node")),
            }
        })?;
        let pool = pool(fitting)?;
        let threads = pool.current_num_threads();
        let open_units = open_units(threads, cpus, memory);
        Ok(Self {
            pool: Some(pool),
            threads,
            open_units,
            short_of_memory: fitting < wanted,
        })
    }
}

pub(super) fn bytes(threads: usize, cpus: usize, memory: Memory) -> u64 {
    open_units(threads, cpus, memory) as u64 * memory.per_unit + threads as u64 * memory.per_thread
}

pub(super) fn open_units(threads: usize, cpus: usize, memory: Memory) -> usize {
    let cached = (threads as u64 * CACHED_BYTES / memory.per_unit.max(1)).min(threads as u64);
    let sharing = CPUS_PER_UNIT.max(memory.per_unit.div_ceil(BYTES_PER_CPU) as usize);
    // With two, one unit can be prepared while the other is counted.
    (cached as usize)
        .max(threads.min(cpus) / sharing)
        .max(2)
        .min(threads)
}
