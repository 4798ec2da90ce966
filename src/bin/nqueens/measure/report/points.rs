//! The report of `score` in points. A *point* is one count of a fixed workload each second.

use super::conditions::Conditions;
use super::file::{self, Damage};
use crate::measure::stats;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub struct PointsReport {
    pub conditions: Conditions,
    /// Points compare only within one version of the workload.
    pub workload_version: u64,
    pub kernel: String,
    /// The number of threads in the phase `all_threads`.
    pub threads: usize,
    pub single_thread: ScorePhase,
    pub all_threads: ScorePhase,
}

/// A stretch of time in which the same threads worked, cut into equal intervals.
#[derive(Serialize, Deserialize)]
pub struct ScorePhase {
    pub interval_seconds: f64,
    /// The rate in each interval. There is none if the run was cut short before the first ended.
    pub points: Vec<f64>,
}

impl ScorePhase {
    /// The score of the phase, which is the median of its rates.
    pub fn score(&self) -> Option<f64> {
        if self.points.is_empty() {
            return None;
        }
        Some(stats::median(self.points.iter().copied()))
    }

    /// The median absolute deviation of the rates.
    pub fn spread(&self) -> Option<f64> {
        if self.points.is_empty() {
            return None;
        }
        Some(stats::median_deviation(&self.points))
    }

    pub fn slowest(&self) -> Option<f64> {
        self.points.iter().copied().reduce(f64::min)
    }

    pub fn seconds(&self) -> f64 {
        self.interval_seconds * self.points.len() as f64
    }

    fn from_json(report: &Value, key: &str) -> Result<Self, Damage> {
        let phase = Self::deserialize(&report[key])?;
        let seconds_per_count = phase.points.iter().map(|rate| 1.0 / rate);
        file::check_times(key, seconds_per_count.chain([phase.interval_seconds]))?;
        Ok(phase)
    }
}

impl PointsReport {
    pub(super) fn from_json(json: &Value) -> Result<Self, Damage> {
        let threads = usize::deserialize(&json["threads"])?;
        file::check_threads("the score", threads)?;
        Ok(Self {
            conditions: Conditions::deserialize(json)?,
            workload_version: u64::deserialize(&json["workload_version"])?,
            kernel: String::deserialize(&json["kernel"])?,
            threads,
            single_thread: ScorePhase::from_json(json, "single_thread_samples")?,
            all_threads: ScorePhase::from_json(json, "all_threads_samples")?,
        })
    }

    /// The score on all threads over that on one.
    pub fn ratio(&self) -> Option<f64> {
        Some(self.all_threads.score()? / self.single_thread.score()?)
    }

    /// The share by which the slow intervals fell short of the fast ones, in the less steady phase.
    pub fn swing(&self) -> Option<f64> {
        [&self.single_thread, &self.all_threads]
            .into_iter()
            .filter_map(|phase| stats::swing(phase.points.clone()))
            .reduce(f64::max)
    }

    pub fn warnings(&self) -> Vec<String> {
        self.conditions.warnings(self.swing())
    }
}
