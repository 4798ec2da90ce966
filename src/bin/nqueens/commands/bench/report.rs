//! A benchmark's results, and the JSON file that keeps them. `docs/benchmarking.md` has the format.

use crate::common::reports::machine::Machine;
use crate::common::reports::stats;
use crate::common::reports::stored::Stored;
use n_queens::Count;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Report {
    format: String,
    format_version: u64,
    pub machine: Machine,
    pub cases: Vec<Case>,
}

#[derive(Serialize, Deserialize)]
pub struct Case {
    pub name: String,
    pub n: usize,
    pub engine: String,
    pub kernel: String,
    /// As asked for. A small board may use fewer.
    pub threads: usize,
    pub threads_used: usize,
    #[serde(with = "decimal")]
    pub count: u128,
    #[serde(with = "decimal")]
    pub steps: u128,
    /// Worked out from the samples whenever a report is made, and never trusted from a file.
    #[serde(flatten, skip_deserializing)]
    pub summary: Summary,
    /// Seconds, in the order that they were taken.
    pub samples: Vec<f64>,
}

#[derive(Default, Serialize)]
pub struct Summary {
    pub median_seconds: f64,
    /// The median distance from the median.
    pub spread_seconds: f64,
    pub min_seconds: f64,
    pub max_seconds: f64,
    pub solutions_per_second: f64,
    pub steps_per_second: f64,
    /// Over the same case on one thread, if the report has it.
    pub speedup: Option<f64>,
    pub efficiency: Option<f64>,
}

/// Large numbers as strings, since a JSON number loses digits past 2^53.
pub mod decimal {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(number: &u128, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(number)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<u128, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

/// A case's name. Tools keep history by it, so it must never change.
pub fn name(
    engine: impl std::fmt::Display,
    kernel: impl std::fmt::Display,
    n: usize,
    threads: usize,
) -> String {
    format!("{engine}/{kernel}/n{n}/t{threads}")
}

/// Whether a time can be divided and divided by.
pub fn is_time(seconds: f64) -> bool {
    (1e-12..1e12).contains(&seconds)
}

impl Case {
    /// A case with one sample.
    pub fn new(count: &Count, threads: usize) -> Self {
        Self {
            name: name(count.engine, count.kernel, count.size, threads),
            n: count.size,
            engine: count.engine.to_string(),
            kernel: count.kernel.to_string(),
            threads,
            threads_used: count.threads,
            count: count.solutions,
            steps: count.steps,
            summary: Summary::default(),
            samples: vec![count.elapsed.as_secs_f64().max(1e-9)],
        }
    }

    fn median(&self) -> f64 {
        stats::median(self.samples.iter().copied())
    }

    fn summarize(&self, all: &[Case]) -> Summary {
        let median = self.median();
        let alone = name(&self.engine, &self.kernel, self.n, 1);
        let speedup = all.iter().find(|case| case.name == alone).map(|case| case.median() / median);
        Summary {
            median_seconds: median,
            spread_seconds: stats::median_deviation(&self.samples),
            min_seconds: self.samples.iter().copied().fold(median, f64::min),
            max_seconds: self.samples.iter().copied().fold(median, f64::max),
            solutions_per_second: (self.count as f64 / median).round(),
            steps_per_second: (self.steps as f64 / median).round(),
            speedup,
            efficiency: speedup.map(|speedup| speedup / self.threads as f64),
        }
    }
}

impl Report {
    pub fn new(machine: Machine, mut cases: Vec<Case>) -> Self {
        for index in 0..cases.len() {
            cases[index].summary = cases[index].summarize(&cases);
        }
        Self { format: Self::format(), format_version: Self::VERSION, machine, cases }
    }
}

impl Stored for Report {
    const COMMAND: &str = "bench";
    const VERSION: u64 = 1;

    fn damage(&self) -> Option<String> {
        let mut names = std::collections::HashSet::new();
        self.cases.iter().find_map(|Case { name, samples, .. }| {
            if samples.is_empty() || !samples.iter().all(|&seconds| is_time(seconds)) {
                return Some(format!("the samples of {name} are not times"));
            }
            (!names.insert(name)).then(|| format!("it has {name} twice"))
        })
    }
}
