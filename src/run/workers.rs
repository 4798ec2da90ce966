//! The threads of a run, with the memory that they may take.

use super::capacity::{Capacity, Demand};
use super::memory::MemoryLimits;
use super::threads::Threads;
use crate::buffer::{BufferPool, PoolLimits};
use crate::error::{Error, Result};

/// Spare buffers up to this size save most page faults of a short count. A long one hardly notices those.
const SPARE_BYTES_PER_THREAD: u64 = 32 << 20;

pub(crate) struct WorkerPool {
    /// `None` if the caller's own thread does the work.
    pub(super) threads: Option<Threads>,
    pub(super) capacity: Capacity,
    /// Whether memory allowed fewer threads than were wanted.
    pub(super) short_of_memory: bool,
    buffers: Option<BufferPool>,
}

impl WorkerPool {
    /// No threads but the caller's, for work that needs no memory to speak of.
    pub(super) fn on_this_thread(demand: &Demand, buffers: Option<&BufferPool>) -> Self {
        Self {
            threads: None,
            capacity: demand.least(),
            short_of_memory: false,
            buffers: buffers.cloned(),
        }
    }

    /// As many of the wanted threads as memory allows. It sets the limits of the plan's `buffers`.
    pub(super) fn start(demand: &Demand, buffers: Option<&BufferPool>) -> Result<Self> {
        let limits = MemoryLimits::read(demand.preferred().total_bytes);
        let capacity = demand
            .within(&limits)
            .ok_or_else(|| refusal(demand, &limits))?;
        if let Some(buffers) = buffers {
            let allowance = limits.tightest(capacity.threads, demand.need.sparse_per_thread);
            let to_spare = allowance.bytes() - capacity.total_bytes;
            buffers.set_limits(PoolLimits {
                budget: capacity.pooled_bytes,
                spares: capacity.threads as u64 * SPARE_BYTES_PER_THREAD,
                ceiling: capacity.pooled_bytes + to_spare,
            });
        }
        Ok(Self {
            threads: Some(Threads::start_first(capacity.threads)?),
            capacity,
            short_of_memory: capacity.threads < demand.wanted_threads,
            buffers: buffers.cloned(),
        })
    }

    /// How many threads work. It falls if the system refuses one, so it is final only once they
    /// have [all been started](Self::start_all).
    pub fn thread_count(&self) -> usize {
        self.threads.as_ref().map_or(1, Threads::count)
    }

    /// Starts the threads that are not running yet. A run does that itself, once its work is under way.
    pub fn start_all(&self) {
        if let Some(threads) = &self.threads {
            threads.start_others();
        }
    }

    pub(super) fn has_threads(&self) -> bool {
        self.threads.is_some()
    }

    /// An error if some task has given up for lack of memory.
    pub(super) fn check_memory(&self) -> Result<()> {
        if !self.buffers.as_ref().is_some_and(BufferPool::has_run_out) {
            return Ok(());
        }
        let advice = match self.thread_count() {
            1 => "give it more",
            _ => "give it more, or use fewer threads",
        };
        Err(Error::system(format!(
            "the count ran out of memory: {advice}"
        )))
    }
}

/// Says what one thread would need under the limit that is too tight.
fn refusal(demand: &Demand, limits: &MemoryLimits) -> Error {
    let allowance = limits.tightest(1, demand.need.sparse_per_thread);
    let needed = demand.least().total_bytes + allowance.overhead;
    let error = Error::system(format!(
        "memory is too short even for one thread, which needs about {} MiB, while {} leaves {} MiB",
        needed.div_ceil(1 << 20),
        allowance.name,
        allowance.limit >> 20,
    ));
    match limits.ranks {
        1 => error,
        ranks => error.adding(format_args!("{ranks} ranks share this node")),
    }
}
