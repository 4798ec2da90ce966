//! A score, and the JSON file that keeps it. `docs/score.md` has the format.

use super::workload;
use crate::common::reports::machine::Machine;
use crate::common::reports::stats;
use crate::common::reports::stored::Stored;
use n_queens::Kernel;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Report {
    format: String,
    format_version: u64,
    pub workload_version: u64,
    pub label: String,
    pub machine: Machine,
    pub kernel: String,
    pub threads: usize,
    /// These two are the medians of their samples.
    pub single_thread: f64,
    pub all_threads: f64,
    /// Worked out whenever a report is made, and never trusted from a file.
    #[serde(skip_deserializing)]
    ratio: f64,
    /// The median distance from the median, in points.
    pub single_thread_spread: f64,
    pub all_threads_spread: f64,
    pub single_thread_samples: Samples,
    pub all_threads_samples: Samples,
}

/// The rate in each of some equal intervals, in order.
#[derive(Debug, Serialize, Deserialize)]
pub struct Samples {
    pub interval_seconds: f64,
    pub points: Vec<f64>,
}

impl Samples {
    pub fn seconds(&self) -> f64 {
        self.interval_seconds * self.points.len() as f64
    }
}

impl Report {
    pub fn new(
        label: String,
        machine: Machine,
        kernel: Kernel,
        threads: usize,
        [single, all]: [Samples; 2],
    ) -> Self {
        let [single_thread, all_threads] =
            [&single, &all].map(|samples| stats::median(samples.points.iter().copied()));
        Self {
            format: Self::format(),
            format_version: Self::VERSION,
            workload_version: workload::VERSION,
            label,
            machine,
            kernel: kernel.to_string(),
            threads,
            single_thread,
            all_threads,
            ratio: all_threads / single_thread,
            single_thread_spread: stats::median_deviation(&single.points),
            all_threads_spread: stats::median_deviation(&all.points),
            single_thread_samples: single,
            all_threads_samples: all,
        }
    }

    /// A report from a file, with what is not read from there.
    pub fn completed(self) -> Self {
        Self { ratio: self.ratio(), ..self }
    }

    pub fn ratio(&self) -> f64 {
        self.all_threads / self.single_thread
    }
}

impl Stored for Report {
    const COMMAND: &str = "score";
    const VERSION: u64 = 1;

    fn damage(&self) -> Option<String> {
        let are_scores =
            [self.single_thread, self.all_threads].map(|score| (1e-6..1e12).contains(&score));
        let are_spreads = [self.single_thread_spread, self.all_threads_spread]
            .map(|spread| (0.0..1e12).contains(&spread));
        let is_sound = are_scores == [true; 2] && are_spreads == [true; 2] && self.threads > 0;
        (!is_sound).then(|| "its scores, their spreads or its threads are out of range".into())
    }
}

/// What must be said wherever these reports are ranked together.
pub fn warning(league: &[Report]) -> Option<String> {
    let mut versions = league.iter().map(|report| report.workload_version);
    let first = versions.next()?;
    versions.find(|&other| other != first).map(|other| {
        format!("warning: workloads {first} and {other} are mixed, and their points do not compare")
    })
}
