//! How much memory a run may take.

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// The limits that are known.
pub(super) struct Room {
    memory: Option<u64>,
    addresses: Option<u64>,
}

impl Room {
    /// Asking what memory is free takes a moment, so it can be left out.
    pub fn detect(with_memory: bool) -> Self {
        let memory = with_memory.then(|| [available(), group_limit()].into_iter().flatten().min());
        Self { memory: memory.flatten(), addresses: address_limit() }
    }

    pub fn holds(&self, bytes: u64, threads: usize) -> bool {
        /// glibc reserves twice 64 MiB of addresses while it sets up a thread's heap.
        const RESERVED: u64 = 128 << 20;
        let addresses = bytes + (threads as u64 - 1) * RESERVED;
        self.memory.is_none_or(|limit| bytes <= limit)
            && self.addresses.is_none_or(|limit| addresses <= limit)
    }
}

fn available() -> Option<u64> {
    let system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    );
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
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

/// What `ulimit -v` allows.
#[cfg(unix)]
fn address_limit() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::As).current
}

#[cfg(not(unix))]
fn address_limit() -> Option<u64> {
    None
}
