//! A score in points, and the JSON files that keep scores. `docs/score.md` has the formats.

use super::conditions::{self, Conditions};
use super::{whole, workload};
use crate::common::reports::machine::Machine;
use crate::common::reports::stats;
use crate::common::reports::stored::Stored;
use n_queens::Kernel;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Serialize, Deserialize)]
pub struct Report {
    format: String,
    format_version: u64,
    pub workload_version: u64,
    pub label: String,
    pub machine: Machine,
    pub kernel: String,
    pub threads: usize,
    /// These two are the medians of their samples. A run that was cut short may lack them.
    pub single_thread: Option<f64>,
    pub all_threads: Option<f64>,
    /// Worked out whenever a report is made, and never trusted from a file.
    #[serde(skip_deserializing)]
    pub ratio: Option<f64>,
    /// The median distance from the median, in points.
    pub single_thread_spread: Option<f64>,
    pub all_threads_spread: Option<f64>,
    pub single_thread_samples: Samples,
    pub all_threads_samples: Samples,
    #[serde(flatten)]
    pub conditions: Conditions,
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

    fn score_and_spread(&self) -> (Option<f64>, Option<f64>) {
        let both =
            |points: &[f64]| (stats::median(points.to_vec()), stats::median_deviation(points));
        (!self.points.is_empty()).then(|| both(&self.points)).unzip()
    }
}

impl Report {
    pub fn new(
        label: String,
        machine: Machine,
        kernel: Kernel,
        threads: usize,
        [single, all]: [Samples; 2],
        conditions: Conditions,
    ) -> Self {
        let (single_thread, single_thread_spread) = single.score_and_spread();
        let (all_threads, all_threads_spread) = all.score_and_spread();
        let report = Self {
            format: Saved::format(),
            format_version: 1,
            workload_version: workload::VERSION,
            label,
            machine,
            kernel: kernel.to_string(),
            threads,
            single_thread,
            all_threads,
            ratio: None,
            single_thread_spread,
            all_threads_spread,
            single_thread_samples: single,
            all_threads_samples: all,
            conditions,
        };
        report.completed()
    }

    /// The report, with what is not read from a file.
    fn completed(mut self) -> Self {
        self.ratio = self.all_threads.zip(self.single_thread).map(|(all, single)| all / single);
        let phases = [&self.single_thread_samples, &self.all_threads_samples];
        let swings = phases.iter().filter_map(|samples| conditions::swing(&samples.points));
        self.conditions.swing = swings.reduce(f64::max);
        self.conditions.add_warnings();
        self
    }

    fn damage(&self) -> Option<String> {
        let is_in = |least: f64, points: Option<f64>| {
            points.map_or(self.conditions.cut_short, |points| (least..1e12).contains(&points))
        };
        let is_sound = is_in(1e-6, self.single_thread)
            && is_in(1e-6, self.all_threads)
            && is_in(0.0, self.single_thread_spread)
            && is_in(0.0, self.all_threads_spread)
            && self.threads > 0;
        (!is_sound).then(|| "its scores, their spreads or its threads are out of range".into())
    }
}

/// A score of either kind, from a file.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub enum Saved {
    Points(Box<Report>),
    Whole(Box<whole::Report>),
}

impl TryFrom<Value> for Saved {
    type Error = serde_json::Error;

    fn try_from(json: Value) -> Result<Self, Self::Error> {
        if json["format_version"] == 1 {
            return Ok(Self::Points(Report::deserialize(json)?.completed().into()));
        }
        let mut report = whole::Report::deserialize(json)?;
        report.conditions.add_warnings();
        Ok(Self::Whole(report.into()))
    }
}

impl Stored for Saved {
    const COMMAND: &str = "score";
    const VERSION: u64 = 2;

    fn damage(&self) -> Option<String> {
        match self {
            Self::Points(report) => report.damage(),
            Self::Whole(report) => report.damage(),
        }
    }
}
