//! The report of `score --size`, which is the time of one whole count.

use super::conditions::Conditions;
use super::file::{self, Damage};
use serde::Deserialize;
use serde_json::Value;
use serde_with::{DisplayFromStr, serde_as};

/// The `count`, `steps` and `engine` are missing if the count was cut short.
#[serde_as]
#[derive(Deserialize)]
pub struct WholeCountReport {
    #[serde(flatten)]
    pub conditions: Conditions,
    pub n: usize,
    pub seconds: f64,
    /// The share of the count that was done in that time.
    pub fraction_done: f64,
    #[serde_as(as = "Option<DisplayFromStr>")]
    pub count: Option<u128>,
    #[serde_as(as = "Option<DisplayFromStr>")]
    pub steps: Option<u128>,
    pub engine: Option<String>,
    pub kernel: String,
    /// The threads that ran.
    pub threads: usize,
    /// The share by which the machine's rates before the count and after it differ.
    pub swing: Option<f64>,
}

impl WholeCountReport {
    pub(super) fn from_json(json: &Value) -> Result<Self, Damage> {
        let report = Self::deserialize(json)?;
        file::check_times("the count", [report.seconds])?;
        file::check_size("the count", report.n)?;
        file::check_threads("the count", report.threads)?;
        if report.count.is_some() && report.count != n_queens::published_total(report.n) {
            return Err("its count is not the published total".into());
        }
        Ok(report)
    }

    pub fn warnings(&self) -> Vec<String> {
        self.conditions.warnings(self.swing)
    }
}
