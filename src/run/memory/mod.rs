//! How much memory a run may take: the tightest of the limits that this process is under.

mod control_group;
mod slurm;

use control_group::GroupMemory;
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// A need below this is not worth the time that it takes to ask what is free.
const NEGLIGIBLE_BYTES: u64 = 32 << 20;

/// The addresses of a thread's stack. `ulimit -d` and `ulimit -v` count them, used or not.
const STACK_ADDRESSES: u64 = 2 << 20;
/// The addresses that glibc reserves for each thread's small allocations. While a thread starts it
/// takes twice as many. Only `ulimit -v` counts them.
const ARENA_ADDRESSES: u64 = 64 << 20;
/// The addresses of the program's code and libraries that are never read.
const PROGRAM_ADDRESSES: u64 = 16 << 20;

/// The limits that are known, in bytes.
#[derive(Clone, Copy)]
pub(super) struct MemoryLimits {
    /// The processes that `srun` or `mpirun` has started on this node. They share the next three.
    pub ranks: u64,
    free: Option<u64>,
    group: Option<GroupMemory>,
    slurm: Option<u64>,
    /// The limit of `ulimit -d`.
    data: Option<u64>,
    /// The limit of `ulimit -v`.
    addresses: Option<u64>,
}

/// What one limit leaves for a run.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    /// The limit's name, for a message.
    pub name: &'static str,
    pub limit: u64,
    /// The part of the limit that goes to addresses with no memory behind them.
    pub overhead: u64,
}

impl Allowance {
    const UNLIMITED: Self = Self {
        name: "the system",
        limit: u64::MAX,
        overhead: 0,
    };

    pub fn bytes(self) -> u64 {
        self.limit.saturating_sub(self.overhead)
    }
}

impl MemoryLimits {
    const NONE: Self = Self {
        ranks: 1,
        free: None,
        group: None,
        slurm: None,
        data: None,
        addresses: None,
    };

    /// The limits that matter to a run that would like `wanted_bytes`.
    pub fn read(wanted_bytes: u64) -> Self {
        let mut limits = Self {
            ranks: slurm::ranks_on_this_node(),
            slurm: slurm::memory_on_this_node(),
            ..Self::of_process()
        };
        if wanted_bytes.saturating_mul(limits.ranks) > NEGLIGIBLE_BYTES {
            limits.free = free_memory();
            limits.group = control_group::memory();
        }
        limits
    }

    #[cfg(unix)]
    fn of_process() -> Self {
        use rustix::process::{Resource, getrlimit};
        Self {
            data: getrlimit(Resource::Data).current,
            addresses: getrlimit(Resource::As).current,
            ..Self::NONE
        }
    }

    #[cfg(not(unix))]
    fn of_process() -> Self {
        Self::NONE
    }

    #[cfg(test)]
    pub fn only_free(bytes: u64) -> Self {
        Self {
            free: Some(bytes),
            ..Self::NONE
        }
    }

    /// The limit that leaves the least to so many threads, each with `sparse` bytes of addresses.
    pub fn tightest(&self, threads: usize, sparse: u64) -> Allowance {
        let share_of_limit = |bytes: u64| bytes / self.ranks;
        // The other ranks may have taken theirs already, so they never rule out the last thread.
        let share_of_rest = |bytes: u64| match threads {
            1 => bytes,
            _ => bytes / self.ranks,
        };
        let of_group =
            |group: GroupMemory| share_of_limit(group.limit).min(share_of_rest(group.unused));
        let data_overhead = threads as u64 * (STACK_ADDRESSES + sparse);
        let address_overhead = PROGRAM_ADDRESSES + data_overhead + self.arena_addresses(threads);
        let allowance = |name, limit: Option<u64>, overhead| {
            limit.map(|limit| Allowance {
                name,
                limit,
                overhead,
            })
        };
        let all = [
            allowance("the free memory", self.free.map(share_of_rest), 0),
            allowance("the control group", self.group.map(of_group), 0),
            allowance("the Slurm job", self.slurm.map(share_of_limit), 0),
            allowance("the limit on data", self.data, data_overhead),
            allowance("the limit on addresses", self.addresses, address_overhead),
        ];
        let known = all.into_iter().flatten();
        known
            .min_by_key(|allowance| allowance.bytes())
            .unwrap_or(Allowance::UNLIMITED)
    }

    fn arena_addresses(&self, threads: usize) -> u64 {
        match threads {
            // A thread that finds no room for an arena does without.
            1 if self.addresses <= Some(ARENA_ADDRESSES) => 0,
            // A lone thread has started before any buffer is mapped.
            1 => ARENA_ADDRESSES,
            _ => threads as u64 * 2 * ARENA_ADDRESSES,
        }
    }
}

fn free_memory() -> Option<u64> {
    let ram = MemoryRefreshKind::nothing().with_ram();
    let system = System::new_with_specifics(RefreshKind::nothing().with_memory(ram));
    // On macOS, `available_memory` includes the pages that programs are using.
    let free = system.total_memory().saturating_sub(system.used_memory());
    (free > 0).then_some(free)
}

#[cfg(test)]
mod tests {
    use super::*;

    const GIB: u64 = 1 << 30;
    const FOUR_RANKS: MemoryLimits = MemoryLimits {
        ranks: 4,
        ..MemoryLimits::NONE
    };

    #[test]
    fn ranks_share_the_node_the_group_and_the_job_but_not_a_process_limit() {
        let mut shared = [FOUR_RANKS; 3];
        shared[0].free = Some(GIB);
        shared[1].slurm = Some(GIB);
        shared[2].group = Some(GroupMemory {
            limit: 2 * GIB,
            unused: GIB,
        });
        for limits in shared {
            assert_eq!(limits.tightest(2, 0).bytes(), GIB / 4);
        }
        let own = MemoryLimits {
            data: Some(GIB),
            ..FOUR_RANKS
        };
        assert_eq!(own.tightest(2, 0).bytes(), GIB - 2 * STACK_ADDRESSES);
    }

    #[test]
    fn the_last_rank_to_start_still_gets_one_thread() {
        let group = Some(GroupMemory {
            limit: 4 * GIB,
            unused: GIB,
        });
        let limits = MemoryLimits {
            group,
            ..FOUR_RANKS
        };
        assert_eq!(limits.tightest(1, 0).bytes(), GIB);
    }
}
