//! Checking a saved count.
//!
//! | Module | Job |
//! |---|---|
//! | `recount` | Draws parts, and counts them again |
//! | `timed`, `batch` | Choose the checks, and the parts, that fit in a given time |
//! | `report` | Says what was checked, and what was not |

mod batch;
mod recount;
mod report;
#[cfg(test)]
mod tests;
mod timed;

pub use report::{AuditReport, Check};

use super::Checkpoints;
use crate::board::Board;
use crate::error::Result;
use crate::published;
use crate::run::Runner;
use recount::{Recounts, draw};
use std::path::Path;
use std::time::Duration;

const DEFAULT_SAMPLE: usize = 8;
/// A count that has failed already gets this long to show its wrong part, and not hours.
const AFTER_A_FAILURE: Duration = Duration::from_secs(2);

/// The checks to make of a saved count. [`Counter::run_audit`](crate::Counter::run_audit) runs them.
///
/// ```
/// use n_queens::{Audit, Board, Counter};
///
/// let folder = tempfile::tempdir()?;
/// let counter = Counter::new(Board::new(12)?).checkpoint(folder.path());
/// counter.run()?;
/// let report = counter.run_audit(&Audit::open([folder.path()], 7)?.sample(3))?;
/// report.verdict()?;
/// assert_eq!((report.solutions, report.recounted_parts.len()), (Some(14_200), 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Audit {
    saved: Checkpoints,
    seed: u64,
    sample: Option<usize>,
    time: Option<Duration>,
}

impl Audit {
    /// Reads checkpoint files, and folders of them. `seed` decides every random choice.
    ///
    /// # Errors
    /// As [`Checkpoints::open`], but records that disagree are left for the report.
    pub fn open(paths: impl IntoIterator<Item = impl AsRef<Path>>, seed: u64) -> Result<Self> {
        Ok(Self { saved: Checkpoints::read(paths)?, seed, sample: None, time: None })
    }

    /// Recounts up to this many parts, in place of 8, or of as many as the time allows.
    pub fn sample(self, parts: usize) -> Self {
        Self { sample: Some(parts), ..self }
    }

    /// Ends in about this time, and spends it on the checks that fit.
    pub fn within(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// The board that was counted.
    pub fn board(&self) -> &Board {
        self.saved.board()
    }

    pub(crate) fn run(&self, runner: &Runner) -> Result<AuditReport> {
        let mut checks = self.check_total();
        checks.extend(self.check_agreement());
        let has_failed = checks.iter().any(|check| !check.passed());
        let sample = if self.time.is_some() { usize::MAX } else { DEFAULT_SAMPLE };
        let parts = draw(self.saved.ledger(), self.sample.unwrap_or(sample), self.seed);
        let mut recounts = Recounts::new(&self.saved)?;
        let mut gaps = Vec::new();
        match self.time.or(has_failed.then_some(AFTER_A_FAILURE)) {
            _ if parts.is_empty() => {}
            Some(time) => {
                let method = timed::audit(runner, time, &mut recounts, parts, self.seed)?;
                checks.extend(method.checks);
                gaps = method.gaps;
            }
            None => recounts.all_by_plain_route(runner, &parts)?,
        }
        Ok(AuditReport::new(&recounts, self.seed, checks, gaps))
    }

    fn check_total(&self) -> Vec<Check> {
        let Some(total) = self.saved.ledger().total() else { return Vec::new() };
        let (job, scale) = (&self.saved.job, self.saved.job.plan().scale());
        let outcomes = match total.sum.is_multiple_of(scale) {
            true => published::checks(self.board(), total.sum / scale),
            false => vec![("total, as a whole number", job.solutions(total.sum).map(drop))],
        };
        let check = |(name, outcome): (&str, Result<()>)| {
            Check::new(name, outcome.map_err(|error| self.saved.naming_the_files(error)))
        };
        outcomes.into_iter().map(check).collect()
    }

    fn check_agreement(&self) -> Option<Check> {
        match (self.saved.check_agreement(), self.saved.histories.counted_twice.len()) {
            (Ok(()), 0) => None,
            (Ok(()), parts) => Some(Check::new(format!("parts counted twice: {parts}"), Ok(()))),
            (conflict, _) => Some(Check::new("parts that several files have", conflict)),
        }
    }
}

/// Recounts up to `sample` parts by the plain route, and returns how many.
pub(crate) fn recount_sample(
    runner: &Runner,
    saved: &Checkpoints,
    sample: usize,
    seed: u64,
) -> Result<usize> {
    let (parts, mut recounts) = (draw(saved.ledger(), sample, seed), Recounts::new(saved)?);
    recounts.all_by_plain_route(runner, &parts)?;
    parts.iter().try_for_each(|&part| recounts.compare(part))?;
    Ok(parts.len())
}
