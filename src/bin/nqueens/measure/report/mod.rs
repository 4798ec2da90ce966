//! The reports of `bench` and `score`: what was measured, and under which conditions.
//!
//! A report holds samples, and no figure that can be worked out from them. So the figures in a
//! saved file are for other programs, and are never read back. Each kind of report has a module
//! here that reads every version of its file. `docs/reference/reports.md` lists the keys.

mod bench;
mod conditions;
mod file;
mod kind;
mod points;
mod whole_count;

pub use bench::BenchReport;
pub use conditions::Conditions;
pub use file::{SavedReport, text_of};
pub use kind::ReportKind;
pub use points::{PointsReport, ScorePhase};
pub use whole_count::WholeCountReport;

use crate::failure::Outcome;
use file::{Contents, Damage};
use std::path::Path;

/// A saved report of `score`.
pub enum ScoreReport {
    Points(PointsReport),
    WholeCount(WholeCountReport),
}

impl ScoreReport {
    pub fn read(path: &Path) -> Outcome<Self> {
        // The report of a whole count has the highest version of this format.
        file::read(path, ReportKind::WholeCount, Self::from_contents)
    }

    fn from_contents(contents: &Contents) -> Result<Self, Damage> {
        if contents.format_version == ReportKind::Points.format_version() {
            PointsReport::from_json(&contents.json).map(Self::Points)
        } else {
            WholeCountReport::from_json(&contents.json).map(Self::WholeCount)
        }
    }
}
