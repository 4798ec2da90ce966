//! The memory of this process's Linux control groups, as containers, Slurm and systemd limit it.
//! sysinfo reads that too, but it ignores `memory.high`, past which the kernel all but stops a process.

use std::fs;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct GroupMemory {
    pub limit: u64,
    /// The part of the limit that no process holds. Page cache counts as unused, since the kernel
    /// gives it up on demand.
    pub unused: u64,
}

impl GroupMemory {
    fn tighter(self, other: Self) -> Self {
        Self {
            limit: self.limit.min(other.limit),
            unused: self.unused.min(other.unused),
        }
    }
}

/// Where one version of control groups keeps its figures.
struct GroupFiles {
    /// The hierarchy's folder, under the root of all.
    folder: &'static str,
    limit_files: &'static [&'static str],
    usage_file: &'static str,
    /// The keys of `memory.stat` that add up to the page cache.
    cache_keys: [&'static str; 2],
}

const VERSION_1: GroupFiles = GroupFiles {
    folder: "memory",
    limit_files: &["memory.limit_in_bytes"],
    usage_file: "memory.usage_in_bytes",
    cache_keys: ["total_active_file", "total_inactive_file"],
};

const VERSION_2: GroupFiles = GroupFiles {
    folder: "",
    limit_files: &["memory.max", "memory.high"],
    usage_file: "memory.current",
    cache_keys: ["active_file", "inactive_file"],
};

/// The tightest figures of this process's groups and their parents, if any has a limit.
pub(super) fn memory() -> Option<GroupMemory> {
    let memberships = fs::read_to_string("/proc/self/cgroup").ok()?;
    tightest(Path::new("/sys/fs/cgroup"), &memberships)
}

/// `memberships` has a line of `number:controller:/group` for each hierarchy under `root`.
fn tightest(root: &Path, memberships: &str) -> Option<GroupMemory> {
    let mut limited = Vec::new();
    for line in memberships.lines() {
        let (files, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => (VERSION_2, group),
            [_, "memory", group] => (VERSION_1, group),
            _ => continue,
        };
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            limited.extend(files.read(&root.join(files.folder).join(group)));
        }
    }
    limited.into_iter().reduce(GroupMemory::tighter)
}

impl GroupFiles {
    /// The figures of the group in `folder`, if it has a limit.
    fn read(&self, folder: &Path) -> Option<GroupMemory> {
        let text = |name: &str| fs::read_to_string(folder.join(name)).ok();
        let number = |name: &str| text(name)?.trim().parse::<u64>().ok();
        let limit = self
            .limit_files
            .iter()
            .filter_map(|name| number(name))
            .min()?;
        let usage = number(self.usage_file).unwrap_or(0);
        let cache = self.page_cache(&text("memory.stat").unwrap_or_default());
        Some(GroupMemory {
            limit,
            unused: limit.saturating_sub(usage.saturating_sub(cache)),
        })
    }

    fn page_cache(&self, statistics: &str) -> u64 {
        let entries = statistics.lines().filter_map(|line| line.split_once(' '));
        entries
            .filter(|(key, _)| self.cache_keys.contains(key))
            .filter_map(|(_, bytes)| bytes.parse::<u64>().ok())
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_group_holds_less_what_it_uses_beside_its_page_cache() {
        let root = tempfile::tempdir().unwrap();
        let memory = |limit, unused| Some(GroupMemory { limit, unused });
        let cache_of_version_2 = "anon 9\nactive_file 100\ninactive_file 50\nshmem 7";
        let cache_of_version_1 = "inactive_file 1\ntotal_inactive_file 90";
        for (file, text, expected) in [
            ("job/step/memory.max", "max", None),
            ("other/memory.max", "1", None),
            ("memory.max", "900", memory(900, 900)),
            ("job/memory.high", "700", memory(700, 700)),
            ("job/step/memory.high", "800", memory(700, 700)),
            ("memory.current", "500", memory(700, 400)),
            ("memory.stat", cache_of_version_2, memory(700, 550)),
            ("memory/job/memory.limit_in_bytes", "600", memory(600, 550)),
            ("memory/job/memory.usage_in_bytes", "400", memory(600, 200)),
            (
                "memory/job/memory.stat",
                cache_of_version_1,
                memory(600, 290),
            ),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{text}\n")).unwrap();
            let memberships = "4:memory:/job/step\n1:cpu:/other\n0::/job/step\n";
            assert_eq!(tightest(root.path(), memberships), expected, "{file}");
        }
    }
}
