//! Who did the work in a checkpoint, and which checkpoints are counts of their own and not copies.
//! `resume` adds each run to a file's [`History`], and `merge` gathers those into [`Histories`].

use super::shard::Shard;
use crate::run::usable_cpus;
use crate::simd::Kernel;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

/// The time that one kind of machine gave to a count. It names no user and no host.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MachineTime {
    /// The CPU's model. Not every file has it, and not every system tells.
    pub cpu: Option<String>,
    /// The kernel's name. A later release may have kernels that this one lacks.
    pub kernel: String,
    /// The threads that ran.
    pub threads: usize,
    /// The program's version, if the file has it.
    pub version: Option<String>,
    /// Wall time, added up over all runs.
    pub seconds: f64,
    /// That time for each thread that had a CPU.
    pub core_seconds: f64,
}

impl MachineTime {
    /// A function that gives this machine's entry for a run of any length. The system is asked only
    /// once, here, and not at each save.
    pub(super) fn here(kernel: Kernel, threads: usize) -> impl Fn(Duration) -> Self {
        let cpu = cpu_model();
        let cores = threads.min(usable_cpus());
        move |elapsed| Self {
            cpu: cpu.clone(),
            kernel: kernel.to_string(),
            threads,
            version: Some(env!("CARGO_PKG_VERSION").into()),
            seconds: elapsed.as_secs_f64(),
            core_seconds: elapsed.as_secs_f64() * cores as f64,
        }
    }

    /// The entry for a file that does not say which machines worked on it.
    pub(super) fn unnamed(kernel: &str, threads: usize, seconds: f64) -> Self {
        Self {
            cpu: None,
            kernel: kernel.into(),
            threads,
            version: None,
            seconds,
            core_seconds: seconds * threads as f64,
        }
    }

    fn is_same_kind(&self, other: &Self) -> bool {
        self.cpu == other.cpu
            && self.kernel == other.kernel
            && self.threads == other.threads
            && self.version == other.version
    }

    /// Adds this time to the entry of the same kind in `machines`, or as a new entry.
    fn add_to(self, machines: &mut Vec<Self>) {
        match machines.iter_mut().find(|other| other.is_same_kind(&self)) {
            Some(same) => {
                same.seconds += self.seconds;
                same.core_seconds += self.core_seconds;
            }
            None => machines.push(self),
        }
    }
}

fn cpu_model() -> Option<String> {
    let names_only = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
    let system = System::new_with_specifics(names_only);
    let model = system.cpus().first()?.brand().trim();
    (!model.is_empty()).then(|| model.to_owned())
}

/// The history of one file.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct History {
    /// A random name that is drawn when the file is begun, and kept by every copy of it. A file that
    /// has none never gets one, since two copies of it would then pass for two counts.
    pub origin: Option<String>,
    pub machines: Vec<MachineTime>,
}

impl History {
    /// The history of a new file.
    pub fn begin() -> Self {
        // Unlike fastrand's state, these keys come from the system, and no application can seed them.
        let origin = format!("{:016x}", RandomState::new().hash_one(()));
        Self {
            origin: Some(origin),
            machines: Vec::new(),
        }
    }

    /// This history, with one more `run`.
    pub fn with(&self, run: MachineTime) -> Self {
        let mut history = self.clone();
        run.add_to(&mut history.machines);
        history
    }
}

/// What all the copies of one file have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FileIdentity {
    shard: Shard,
    origin: Option<String>,
}

/// The copy of a file that has run longest.
struct LongestCopy {
    elapsed: Duration,
    steps: u128,
    machines: Vec<MachineTime>,
}

/// The histories of several files, with copies taken once.
#[derive(Default)]
pub(crate) struct Histories {
    files: BTreeMap<FileIdentity, LongestCopy>,
    /// For each finished part, the first origin that it was seen with.
    first_origins: BTreeMap<usize, String>,
    counted_twice: BTreeSet<usize>,
}

impl Histories {
    /// Enters a part that a file has finished, and whose record agrees with all earlier ones.
    pub(super) fn add_finished_part(&mut self, history: &History, part: usize) {
        let Some(origin) = &history.origin else {
            return;
        };
        let first_origin = self
            .first_origins
            .entry(part)
            .or_insert_with(|| origin.clone());
        if first_origin != origin {
            self.counted_twice.insert(part);
        }
    }

    /// Enters a file, unless a copy of it that ran at least as long is there already.
    pub(super) fn add_file(
        &mut self,
        history: &History,
        shard: Shard,
        elapsed: Duration,
        steps: u128,
    ) {
        let identity = FileIdentity {
            shard,
            origin: history.origin.clone(),
        };
        let earlier = self.files.get(&identity);
        if earlier.is_some_and(|earlier| earlier.elapsed >= elapsed) {
            return;
        }
        let copy = LongestCopy {
            elapsed,
            steps,
            machines: history.machines.clone(),
        };
        self.files.insert(identity, copy);
    }

    /// The parts that files of different origins have finished with the same sum. An origin is only
    /// what a file says, so this tells a second count from a plain copy, but not from an edited one.
    pub fn counted_twice(&self) -> &BTreeSet<usize> {
        &self.counted_twice
    }

    /// Each number of shards into which some file has cut the work.
    pub(super) fn shard_counts(&self) -> BTreeSet<usize> {
        self.files.keys().map(|file| file.shard.count()).collect()
    }

    /// The wall time of all shards. A shard that was counted twice adds only its longer time.
    pub(super) fn time_of_all_shards(&self) -> Duration {
        let mut longest_times = BTreeMap::<Shard, Duration>::new();
        for (identity, copy) in &self.files {
            let longest = longest_times.entry(identity.shard).or_default();
            *longest = copy.elapsed.max(*longest);
        }
        longest_times
            .into_values()
            .fold(Duration::ZERO, Duration::saturating_add)
    }

    /// Each kind of machine once, with the one that did most first.
    pub fn machines(&self) -> Vec<MachineTime> {
        let mut all = Vec::new();
        for machine in self.files.values().flat_map(|file| &file.machines) {
            machine.clone().add_to(&mut all);
        }
        all.sort_by(|one, other| other.core_seconds.total_cmp(&one.core_seconds));
        all
    }

    /// The pace of all files together. It is not finite if they have no steps.
    pub fn core_seconds_per_step(&self) -> f64 {
        let machines = self.machines();
        let core_seconds: f64 = machines.iter().map(|machine| machine.core_seconds).sum();
        let steps: f64 = self.files.values().map(|file| file.steps as f64).sum();
        core_seconds / steps
    }
}
