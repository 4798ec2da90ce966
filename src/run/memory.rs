//! How much memory a run may take.

use super::ranks::ranks_on_this_node;
use std::fs;
use std::path::Path;
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// A need below this is not worth the time that it takes to ask what is free.
const TRIFLE: u64 = 16 << 20;
/// Margins for each thread under `ulimit -d`, and under `ulimit -v`, which also counts the addresses
/// that an allocator reserves and never fills.
const THREAD_DATA: u64 = 3 << 20;
const THREAD_ADDRESSES: u64 = 130 << 20;
/// The addresses that the program takes before it counts.
const PROGRAM_ADDRESSES: u64 = 24 << 20;

/// The limits that are known.
pub(super) struct Room {
    free: Option<u64>,
    group: Option<u64>,
    /// The processes that share those two.
    pub ranks: u64,
    /// Those of `ulimit -d` and `ulimit -v`.
    data: Option<u64>,
    addresses: Option<u64>,
}

impl Room {
    pub fn for_need(bytes: u64) -> Self {
        let ranks = ranks_on_this_node();
        let is_trifle = bytes.saturating_mul(ranks) <= TRIFLE;
        let [free, group] = if is_trifle {
            [None; 2]
        } else {
            [available(), group_limit()]
        };
        let [data, addresses] = process_limits();
        Self {
            free,
            group,
            ranks,
            data,
            addresses,
        }
    }

    pub fn holds(&self, bytes: u64, threads: usize) -> bool {
        let within = |limit: Option<u64>, need: u64| limit.is_none_or(|limit| need <= limit);
        let of_all_ranks = bytes.saturating_mul(self.ranks);
        // The other ranks may have taken theirs already, so they never rule out the last thread.
        within(self.free, if threads == 1 { bytes } else { of_all_ranks })
            && within(self.group, of_all_ranks)
            && within(self.data, bytes + threads as u64 * THREAD_DATA)
            && within(self.addresses, addresses(bytes, threads))
    }

    /// The limit under which one thread would have room.
    pub fn needed_alone(&self, bytes: u64) -> u64 {
        if self.addresses.is_some() {
            addresses(bytes, 1)
        } else {
            bytes + THREAD_DATA
        }
    }
}

fn addresses(bytes: u64, threads: usize) -> u64 {
    // A lone thread gets by with less, so that a small count runs under a small limit.
    let margin = match threads {
        1 => bytes.min(THREAD_ADDRESSES) / 2,
        _ => threads as u64 * THREAD_ADDRESSES,
    };
    PROGRAM_ADDRESSES + bytes + margin
}

fn available() -> Option<u64> {
    let system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    );
    // On macOS, `available_memory` includes the pages that programs are using.
    Some(system.total_memory().saturating_sub(system.used_memory())).filter(|&bytes| bytes > 0)
}

/// The tightest limit on this process's control groups, as containers, Slurm and systemd set them.
/// sysinfo ignores `memory.high`, past which the kernel all but stops a process.
fn group_limit() -> Option<u64> {
    tightest_limit(
        Path::new("/sys/fs/cgroup"),
        &fs::read_to_string("/proc/self/cgroup").ok()?,
    )
}

/// `memberships` has a line of `number:controller:/group` for each hierarchy under `root`.
fn tightest_limit(root: &Path, memberships: &str) -> Option<u64> {
    let mut files = Vec::new();
    for line in memberships.lines() {
        let (hierarchy, group, names) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => (root.into(), group, &["memory.max", "memory.high"][..]),
            [_, "memory", group] => (root.join("memory"), group, &["memory.limit_in_bytes"][..]),
            _ => continue,
        };
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            files.extend(names.iter().map(|name| hierarchy.join(group).join(name)));
        }
    }
    files
        .iter()
        .filter_map(|file| fs::read_to_string(file).ok()?.trim().parse().ok())
        .min()
}

#[cfg(unix)]
fn process_limits() -> [Option<u64>; 2] {
    use rustix::process::{Resource, getrlimit};
    [Resource::Data, Resource::As].map(|limit| getrlimit(limit).current)
}

#[cfg(not(unix))]
fn process_limits() -> [Option<u64>; 2] {
    [None; 2]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_share_the_node_and_the_group_but_not_a_process_limit() {
        let unlimited = Room {
            free: None,
            group: None,
            ranks: 4,
            data: None,
            addresses: None,
        };
        let limit = Some(1 << 30);
        for shared in [
            Room {
                free: limit,
                ..unlimited
            },
            Room {
                group: limit,
                ..unlimited
            },
        ] {
            assert!(shared.holds(256 << 20, 2) && !shared.holds(257 << 20, 2));
        }
        assert!(
            Room {
                data: limit,
                ..unlimited
            }
            .holds(900 << 20, 2)
        );
    }

    #[test]
    fn the_tightest_limit_of_a_group_or_its_parents_holds() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit, tightest) in [
            ("job/step/memory.max", "max", None),
            ("other/memory.max", "1", None),
            ("memory.max", "900", Some(900)),
            ("job/memory.high", "700", Some(700)),
            ("job/step/memory.high", "800", Some(700)),
            ("memory/job/memory.limit_in_bytes", "600", Some(600)),
        ] {
            let file = root.path().join(file);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, format!("{limit}\n")).unwrap();
            let memberships = "4:memory:/job/step\n1:cpu:/other\n0::/job/step\n";
            assert_eq!(tightest_limit(root.path(), memberships), tightest);
        }
    }
}
