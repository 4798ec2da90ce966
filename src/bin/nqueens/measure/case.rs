//! The record of a timed case, which `bench` and `compare` fill in run by run.
//!
//! A *case* is one thing to time, such as one engine at one size on four threads. It holds only
//! *samples*, the times of its runs. Every figure is worked out from those when it is shown.

use super::fault::{Fault, FaultKind};
use super::stats;
use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as, skip_serializing_none};

/// One checked run. It has the keys of a count's JSON, and is read from that.
/// The optional fields are known only if `nqueens` did the counting.
#[serde_as]
#[derive(Default, Deserialize)]
pub struct TimedRun {
    /// The time of the run. For a program, that is the time of its whole process.
    pub seconds: f64,
    /// The time that a program says its count took.
    pub count_seconds: Option<f64>,
    #[serde_as(as = "DisplayFromStr")]
    pub count: u128,
    #[serde_as(as = "Option<DisplayFromStr>")]
    pub steps: Option<u128>,
    pub engine: Option<String>,
    pub kernel: Option<String>,
    pub threads: Option<usize>,
}

impl From<n_queens::Count> for TimedRun {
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

/// Whether `seconds` is a plausible time, so that a ratio of two such is finite and above zero.
pub fn is_time(seconds: f64) -> bool {
    (1e-12..1e12).contains(&seconds)
}

/// A case has samples, or a fault in place of them. Its fields are keys of a saved report.
#[serde_as]
#[skip_serializing_none]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Case {
    #[serde(default)]
    pub name: String,
    pub n: usize,
    /// The name of the program, if the case was timed as a whole process.
    pub program: Option<String>,
    pub engine: Option<String>,
    pub kernel: Option<String>,
    /// The threads that were asked for.
    pub threads: Option<usize>,
    /// The threads that ran, which may be fewer.
    pub threads_used: Option<usize>,
    /// The count and the steps are strings in JSON, whose numbers lose digits past 2^53.
    #[serde_as(as = "Option<DisplayFromStr>")]
    pub count: Option<u128>,
    #[serde_as(as = "Option<DisplayFromStr>")]
    pub steps: Option<u128>,
    /// The seconds for one count, in the order that they were taken.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub samples: Vec<f64>,
    /// If the samples are whole processes, these are the times that they gave for their counts.
    #[serde(skip)]
    pub count_samples: Vec<f64>,
    #[serde(flatten)]
    pub fault: Option<Fault>,
}

impl Case {
    /// Adds a run as a sample. A run that disagrees with the earlier ones is a fault.
    pub fn add(&mut self, run: TimedRun) -> Result<(), Fault> {
        let is_first = self.count.is_none();
        let agrees = self.count == Some(run.count) && self.steps == run.steps;
        if !is_first && !agrees {
            let message = format!("two runs of {} differ in count or steps", self.name);
            return Err(FaultKind::WrongAnswer.because(message));
        }
        self.count = Some(run.count);
        self.steps = run.steps;
        self.engine = run.engine;
        self.kernel = run.kernel;
        self.threads_used = run.threads;
        self.samples.push(run.seconds);
        self.count_samples.extend(run.count_seconds);
        Ok(())
    }

    /// The median of the samples, of which there must be at least one.
    pub fn median(&self) -> f64 {
        stats::median(self.samples.iter().copied())
    }
}
