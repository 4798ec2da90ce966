//! How many workers fit in memory.

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// Needs below this are not worth the time it takes to ask.
const TRIFLE: u64 = 64 << 20;

/// How many of `threads` workers fit, if each needs `worker_bytes`. At least one.
pub(super) fn workers_that_fit(threads: usize, worker_bytes: u64) -> usize {
    if threads == 1 || threads as u64 * worker_bytes <= TRIFLE {
        return threads;
    }
    let system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    );
    let free = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    let room = [free, group_limit()].into_iter().flatten().map(|bytes| bytes / worker_bytes);
    let fit = room.chain(by_address_space(worker_bytes)).min().unwrap_or(u64::MAX);
    fit.clamp(1, threads as u64) as usize
}

/// The tightest limit on this process's control groups, as containers and Slurm set them.
fn group_limit() -> Option<u64> {
    let groups = std::fs::read_to_string("/proc/self/cgroup").ok()?;
    let limits =
        groups.lines().filter_map(|line| match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => Some(("", group, "memory.max")),
            [_, "memory", group] => Some(("/memory", group, "memory.limit_in_bytes")),
            _ => None,
        });
    let files = limits.flat_map(|(controller, group, file)| {
        let groups = std::path::Path::new(group).ancestors();
        groups.map(move |group| format!("/sys/fs/cgroup{controller}{}/{file}", group.display()))
    });
    files.filter_map(|file| std::fs::read_to_string(file).ok()?.trim().parse().ok()).min()
}

/// The workers that `ulimit -v` has room for.
#[cfg(unix)]
fn by_address_space(worker_bytes: u64) -> Option<u64> {
    /// glibc reserves twice 64 MiB of addresses while it sets up a thread's heap.
    const RESERVED: u64 = 128 << 20;
    let limit = rustix::process::getrlimit(rustix::process::Resource::As).current?;
    Some(limit / (worker_bytes + RESERVED))
}

#[cfg(not(unix))]
fn by_address_space(_: u64) -> Option<u64> {
    None
}
