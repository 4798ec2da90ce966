//! The record of a timed case. It holds samples, and every figure is worked out from those.

use super::fault::{Fault, Kind};
use super::stats;
use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as, skip_serializing_none};

/// One checked run, with the keys of a count's JSON. Only `nqueens` tells what is optional.
#[serde_as]
#[derive(Default, Deserialize)]
pub struct Run {
    /// For a program, those of the whole process.
    pub seconds: f64,
    /// What a program says that its count took.
    pub count_seconds: Option<f64>,
    #[serde_as(as = "DisplayFromStr")]
    pub count: u128,
    #[serde_as(as = "Option<DisplayFromStr>")]
    pub steps: Option<u128>,
    pub engine: Option<String>,
    pub kernel: Option<String>,
    pub threads: Option<usize>,
}

impl From<n_queens::Count> for Run {
    fn from(count: n_queens::Count) -> Self {
        Self {
            seconds: count.elapsed.as_secs_f64().max(1e-9),
            count_seconds: None,
            count: count.solutions,
            steps: Some(count.steps),
            engine: Some(count.engine.to_string()),
            kernel: Some(count.kernel.to_string()),
            threads: Some(count.threads),
        }
    }
}

/// Whether a time can be divided and divided by.
pub fn is_time(seconds: f64) -> bool {
    (1e-12..1e12).contains(&seconds)
}

/// It has samples, or a fault in place of them.
#[serde_as]
#[skip_serializing_none]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Case {
    #[serde(default)]
    pub name: String,
    pub n: usize,
    /// Present if it was timed as a whole process.
    pub program: Option<String>,
    pub engine: Option<String>,
    pub kernel: Option<String>,
    /// As asked for. A small board may use fewer.
    pub threads: Option<usize>,
    pub threads_used: Option<usize>,
    /// These two are strings in JSON, whose numbers lose digits past 2^53.
    #[serde_as(as = "Option<DisplayFromStr>")]
    pub count: Option<u128>,
    #[serde_as(as = "Option<DisplayFromStr>")]
    pub steps: Option<u128>,
    /// The seconds for one count, in the order that they were taken.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub samples: Vec<f64>,
    /// Where a sample is no run but an interval full of them, its length.
    pub interval_seconds: Option<f64>,
    /// Where the samples are whole processes, what each said that its count took.
    #[serde(skip)]
    pub count_samples: Vec<f64>,
    #[serde(flatten)]
    pub fault: Option<Fault>,
}

/// A case that has samples, with their figures.
#[derive(Serialize)]
pub struct Figures<'a> {
    #[serde(flatten)]
    pub case: &'a Case,
    pub median_seconds: f64,
    /// The median distance from the median.
    pub spread_seconds: f64,
    pub min_seconds: f64,
    pub max_seconds: f64,
    pub solutions_per_second: Option<f64>,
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

impl Case {
    pub fn add(&mut self, run: Run) -> Result<(), Fault> {
        if self.count.is_some() && (self.count, self.steps) != (Some(run.count), run.steps) {
            let message = format!("two runs of {} differ in count or steps", self.name);
            return Err(Kind::WrongAnswer.because(message));
        }
        (self.count, self.steps) = (Some(run.count), run.steps);
        (self.engine, self.kernel, self.threads_used) = (run.engine, run.kernel, run.threads);
        self.samples.push(run.seconds);
        self.count_samples.extend(run.count_seconds);
        Ok(())
    }

    pub fn median(&self) -> f64 {
        stats::median(self.samples.iter().copied())
    }

    /// Counts a second.
    pub fn rates(&self) -> Vec<f64> {
        self.samples.iter().map(|seconds| 1.0 / seconds).collect()
    }

    /// Its figures among the cases that are `timed`.
    pub fn figures(&self, timed: &[&Case]) -> Figures<'_> {
        let median = self.median();
        let rate = |amount: u128| (amount as f64 / median).round();
        let rivals = || timed.iter().filter(|other| other.n == self.n);
        let alone = rivals().find(|other| {
            (&other.engine, &other.kernel, other.threads) == (&self.engine, &self.kernel, Some(1))
        });
        let speedup = alone.map(|alone| alone.median() / median);
        let fastest = self
            .program
            .as_ref()
            .and(rivals().map(|it| it.median()).reduce(f64::min));
        let smaller = timed
            .iter()
            .filter(|it| it.program == self.program && it.n < self.n);
        let previous = self
            .program
            .as_ref()
            .and(smaller.max_by_key(|other| other.n));
        Figures {
            case: self,
            median_seconds: median,
            spread_seconds: stats::median_deviation(&self.samples),
            min_seconds: self.samples.iter().copied().fold(median, f64::min),
            max_seconds: self.samples.iter().copied().fold(median, f64::max),
            solutions_per_second: self.count.map(rate),
            steps_per_second: self.steps.map(rate),
            speedup,
            efficiency: speedup
                .zip(self.threads)
                .map(|(speedup, all)| speedup / all as f64),
            growth: previous.map(|it| (median / it.median()).powf(1.0 / (self.n - it.n) as f64)),
            over_fastest: fastest.map(|fastest| median / fastest),
        }
    }
}
