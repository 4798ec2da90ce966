//! Who did the work in a file, and which files are counts of their own and not copies.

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
    /// This machine's entry, for any length of run.
    pub(super) fn here(kernel: Kernel, threads: usize) -> impl Fn(Duration) -> Self {
        let system =
            System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
        let cpu = system
            .cpus()
            .first()
            .map(|cpu| cpu.brand().trim().to_owned());
        let (cpu, cores) = (
            cpu.filter(|brand| !brand.is_empty()),
            threads.min(usable_cpus()),
        );
        move |elapsed| Self {
            cpu: cpu.clone(),
            kernel: kernel.to_string(),
            threads,
            version: Some(env!("CARGO_PKG_VERSION").into()),
            seconds: elapsed.as_secs_f64(),
            core_seconds: elapsed.as_secs_f64() * cores as f64,
        }
    }

    pub(super) fn unnamed(kernel: &str, threads: usize, seconds: f64) -> Self {
        let (kernel, core_seconds) = (kernel.into(), seconds * threads as f64);
        Self {
            cpu: None,
            kernel,
            threads,
            version: None,
            seconds,
            core_seconds,
        }
    }

    fn kind(&self) -> impl PartialEq {
        (&self.cpu, &self.kernel, self.threads, &self.version)
    }

    fn add_to(self, machines: &mut Vec<Self>) {
        match machines
            .iter()
            .position(|other| other.kind() == self.kind())
        {
            Some(same) => {
                machines[same].seconds += self.seconds;
                machines[same].core_seconds += self.core_seconds;
            }
            None => machines.push(self),
        }
    }
}

/// The history of one file.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct History {
    /// Drawn when the file is begun, and kept by every copy of it. A file that has none never gets
    /// one, since two copies of it would then pass for two counts.
    pub origin: Option<String>,
    pub machines: Vec<MachineTime>,
}

impl History {
    pub fn begin() -> Self {
        // Unlike fastrand's, these keys come from the system, and no application can seed them.
        let origin = format!("{:016x}", RandomState::new().hash_one(()));
        Self {
            origin: Some(origin),
            machines: Vec::new(),
        }
    }

    pub fn with(&self, run: MachineTime) -> Self {
        let mut history = self.clone();
        run.add_to(&mut history.machines);
        history
    }
}

/// The copy of a file that has run longest.
struct Longest {
    elapsed: Duration,
    steps: u128,
    machines: Vec<MachineTime>,
}

/// The histories of several files, with copies taken once.
#[derive(Default)]
pub(crate) struct Histories {
    files: BTreeMap<(Shard, Option<String>), Longest>,
    /// The longest time that any file of each shard took.
    pub(super) times: BTreeMap<Shard, Duration>,
    /// For each finished part, the first origin that it was seen with.
    first_origins: BTreeMap<usize, String>,
    pub counted_twice: BTreeSet<usize>,
}

impl Histories {
    /// Enters a finished part whose record agrees with all earlier ones.
    pub(super) fn add_part(&mut self, history: &History, part: usize) {
        if let Some(origin) = &history.origin
            && self
                .first_origins
                .entry(part)
                .or_insert_with(|| origin.clone())
                != origin
        {
            self.counted_twice.insert(part);
        }
    }

    pub(super) fn add_file(
        &mut self,
        history: &History,
        shard: Shard,
        elapsed: Duration,
        steps: u128,
    ) {
        let History { origin, machines } = history.clone();
        self.times
            .entry(shard)
            .and_modify(|time| *time = elapsed.max(*time))
            .or_insert(elapsed);
        let key = (shard, origin);
        if self
            .files
            .get(&key)
            .is_none_or(|longest| longest.elapsed < elapsed)
        {
            self.files.insert(
                key,
                Longest {
                    elapsed,
                    steps,
                    machines,
                },
            );
        }
    }

    /// Each kind once, with the one that did most first.
    pub fn machines(&self) -> Vec<MachineTime> {
        let mut all = Vec::new();
        for machine in self.files.values().flat_map(|file| &file.machines) {
            machine.clone().add_to(&mut all);
        }
        all.sort_by(|one, other| other.core_seconds.total_cmp(&one.core_seconds));
        all
    }

    pub fn core_seconds_per_step(&self) -> f64 {
        let core_seconds: f64 = self
            .machines()
            .iter()
            .map(|machine| machine.core_seconds)
            .sum();
        core_seconds
            / self
                .files
                .values()
                .map(|file| file.steps as f64)
                .sum::<f64>()
    }
}
