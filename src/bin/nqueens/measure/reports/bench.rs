//! A benchmark's results, and the JSON file that keeps them. `docs/benchmarking.md` has the format.

use super::machine::Machine;
use super::stored::Stored;
use super::{decimal, stats};
use crate::measure::fault::Fault;
use crate::measure::{Run, is_time};
use n_queens::{MAX_SIZE, MAX_THREADS};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Report {
    format: String,
    format_version: u64,
    pub machine: Machine,
    pub cases: Vec<Case>,
    #[serde(default)]
    pub faults: Vec<Faulty>,
    /// A signal stopped it, so cases or runs are missing.
    #[serde(default)]
    pub cut_short: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Case {
    pub name: String,
    pub n: usize,
    /// Present if it was timed as a whole process.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub program: Option<String>,
    #[serde(flatten)]
    pub ours: Option<Ours>,
    #[serde(with = "decimal")]
    pub count: u128,
    /// Worked out from the samples whenever a report is made, and never trusted from a file.
    #[serde(flatten, skip_deserializing)]
    pub summary: Summary,
    /// Seconds, in the order that they were taken.
    pub samples: Vec<f64>,
}

/// What is known only of a case that `nqueens` counted.
#[derive(Serialize, Deserialize)]
pub struct Ours {
    pub engine: String,
    pub kernel: String,
    /// As asked for. A small board may use fewer.
    pub threads: usize,
    pub threads_used: usize,
    #[serde(with = "decimal")]
    pub steps: u128,
}

/// A case that has a fault in place of a time.
#[derive(Serialize, Deserialize)]
pub struct Faulty {
    pub name: String,
    pub n: usize,
    pub program: Option<String>,
    #[serde(flatten)]
    pub fault: Fault,
}

#[derive(Default, Serialize)]
pub struct Summary {
    pub median_seconds: f64,
    /// The median distance from the median.
    pub spread_seconds: f64,
    pub min_seconds: f64,
    pub max_seconds: f64,
    pub solutions_per_second: f64,
    pub steps_per_second: Option<f64>,
    /// Over the same case on one thread, if the report has it.
    pub speedup: Option<f64>,
    pub efficiency: Option<f64>,
    /// The factor by which a program's time grew with each size, since its previous one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub growth: Option<f64>,
    /// A program's time over that of the fastest at its size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub over_fastest: Option<f64>,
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

/// The name of a case that is timed as a whole process. It must never change either.
pub fn program_name(program: &str, n: usize) -> String {
    format!("{program}/n{n}")
}

impl Case {
    /// A case with one sample. `threads` are those that `nqueens` was asked for.
    pub fn new(program: Option<String>, n: usize, threads: Option<usize>, run: Run) -> Self {
        let ours = run.work.zip(threads).map(|(work, threads)| Ours {
            engine: work.engine,
            kernel: work.kernel,
            threads,
            threads_used: work.threads,
            steps: work.steps,
        });
        let name = match (&program, &ours) {
            (None, Some(ours)) => name(&ours.engine, &ours.kernel, n, ours.threads),
            (program, _) => program_name(program.as_deref().unwrap_or_default(), n),
        };
        let (summary, samples) = (Summary::default(), vec![run.seconds]);
        Self { name, n, program, ours, count: run.count, summary, samples }
    }

    pub fn steps(&self) -> Option<u128> {
        self.ours.as_ref().map(|ours| ours.steps)
    }

    pub fn median(&self) -> f64 {
        stats::median(self.samples.iter().copied())
    }

    fn speedup(&self, all: &[Case]) -> Option<f64> {
        let ours = self.ours.as_ref()?;
        let is_alone = |other: &Ours| {
            (&other.engine, &other.kernel, other.threads) == (&ours.engine, &ours.kernel, 1)
        };
        let alone =
            all.iter().find(|case| case.n == self.n && case.ours.as_ref().is_some_and(is_alone));
        Some(alone?.median() / self.median())
    }

    fn growth(&self, all: &[Case]) -> Option<f64> {
        self.program.as_ref()?;
        let smaller = all.iter().filter(|case| case.program == self.program && case.n < self.n);
        let previous = smaller.max_by_key(|case| case.n)?;
        Some((self.median() / previous.median()).powf(1.0 / (self.n - previous.n) as f64))
    }

    fn over_fastest(&self, all: &[Case]) -> Option<f64> {
        self.program.as_ref()?;
        let rivals = all.iter().filter(|case| case.n == self.n);
        Some(self.median() / rivals.map(Case::median).reduce(f64::min)?)
    }

    fn summarize(&self, all: &[Case]) -> Summary {
        let (median, speedup) = (self.median(), self.speedup(all));
        let threads = self.ours.as_ref().map(|ours| ours.threads as f64);
        Summary {
            median_seconds: median,
            spread_seconds: stats::median_deviation(&self.samples),
            min_seconds: self.samples.iter().copied().fold(median, f64::min),
            max_seconds: self.samples.iter().copied().fold(median, f64::max),
            solutions_per_second: (self.count as f64 / median).round(),
            steps_per_second: self.steps().map(|steps| (steps as f64 / median).round()),
            speedup,
            efficiency: speedup.zip(threads).map(|(speedup, threads)| speedup / threads),
            growth: self.growth(all),
            over_fastest: self.over_fastest(all),
        }
    }

    fn damage(&self) -> Option<String> {
        let name = &self.name;
        if self.samples.is_empty() || !self.samples.iter().all(|&seconds| is_time(seconds)) {
            return Some(format!("the samples of {name} are not times"));
        }
        let has_threads = |ours: &Ours| (1..=MAX_THREADS).contains(&ours.threads);
        let is_sound = self.ours.as_ref().map_or(self.program.is_some(), has_threads);
        (!is_sound || self.n > MAX_SIZE)
            .then(|| format!("the size, engine, kernel, threads or steps of {name} are not valid"))
    }
}

impl Report {
    pub fn new(machine: Machine, cases: Vec<Case>, faults: Vec<Faulty>, cut_short: bool) -> Self {
        let format = Self::format();
        let mut report = Self { format, format_version: 1, machine, cases, faults, cut_short };
        // Any other report is still one that earlier releases read.
        if report.has_programs() {
            report.format_version = 2;
        }
        report.summarized()
    }

    /// The report, with what is not read from a file.
    pub fn summarized(mut self) -> Self {
        for index in 0..self.cases.len() {
            self.cases[index].summary = self.cases[index].summarize(&self.cases);
        }
        self
    }

    /// Whether its cases were timed as whole processes.
    pub fn has_programs(&self) -> bool {
        self.cases.iter().any(|case| case.program.is_some())
            || self.faults.iter().any(|faulty| faulty.program.is_some())
    }
}

impl Stored for Report {
    const COMMAND: &str = "bench";
    const VERSION: u64 = 2;

    fn damage(&self) -> Option<String> {
        let mut names = std::collections::HashSet::new();
        self.cases.iter().find_map(|case| {
            let name = &case.name;
            case.damage().or_else(|| (!names.insert(name)).then(|| format!("it has {name} twice")))
        })
    }
}
