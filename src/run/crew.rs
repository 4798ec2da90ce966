//! How many threads a run gets, and how many units they keep open.

use super::memory::Room;
use crate::engine::Memory;
use crate::error::{Error, Result};

/// Each thread may have a unit of its own while all of those take less memory than this.
const AMPLE_BYTES: u64 = 256 << 20;
/// Past that, this many CPUs share a unit. Preparing it takes under a quarter of its time.
const CPUS_PER_UNIT: usize = 4;
/// A need below this is not worth the time that it takes to ask what is free.
const TRIFLE: u64 = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Crew {
    pub threads: usize,
    pub open_units: usize,
    /// Whether memory allowed fewer threads than were wanted.
    pub short_of_memory: bool,
}

impl Crew {
    /// As many of `threads` as fit in memory.
    pub fn new(threads: usize, memory: Memory) -> Result<Self> {
        // Asking costs a moment, which the shortest counts would notice.
        let cpus = if threads > 2 { num_cpus::get() } else { threads };
        let of = |threads| Self::of(threads, cpus, memory);
        let room = Room::detect(of(threads).bytes(memory) > TRIFLE);
        let mut crews = (1..=threads).rev().map(of);
        let crew = crews.find(|crew| room.holds(crew.bytes(memory), crew.threads));
        let crew = crew.ok_or_else(|| {
            let mebibytes = of(1).bytes(memory).div_ceil(1 << 20);
            Error::system(format!(
                "memory is too short even for one thread, which needs about {mebibytes} MiB"
            ))
        })?;
        Ok(Self { short_of_memory: crew.threads < threads, ..crew })
    }

    pub(super) fn of(threads: usize, cpus: usize, memory: Memory) -> Self {
        let ample = (AMPLE_BYTES / memory.per_unit.max(1)) as usize;
        // With two, one unit can be opened while the other is counted.
        let open_units = ample.max(threads.min(cpus).div_ceil(CPUS_PER_UNIT)).max(2).min(threads);
        Self { threads, open_units, short_of_memory: false }
    }

    fn bytes(self, memory: Memory) -> u64 {
        self.open_units as u64 * memory.per_unit + self.threads as u64 * memory.per_thread
    }
}
