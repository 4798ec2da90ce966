//! The audit of a saved count. [`Counter::run_audit`](crate::Counter::run_audit) calls it.
//!
//! A **saved count** is all the checkpoints of one board that share a plan. Given counts by several
//! plans, the audit checks each, and compares their totals. The public names call such a count a
//! "route". Whatever its options, an audit takes these steps, in [`Audit::run`]:
//!
//! | Step | Module |
//! |---|---|
//! | Check the totals, and compare the files | `file_checks` |
//! | Draw the parts to recount | `sample` |
//! | Time one part | `part_time` |
//! | Test the engine's method | `method_checks` |
//! | Recount parts by the engine, and then by a plain search | `recount` |
//! | Work out which share of the work all that covers | `coverage` |
//! | Give the verdict | `report` |
//!
//! `evidence` holds what the steps have found for one count. `step` runs a step on the workers, and
//! stops it when its time from `budget` is up.
//!
//! # Adding a check
//!
//! | If it needs | Add |
//! |---|---|
//! | Only what the files hold | A function, and its line in `FILE_CHECKS`, in `file_checks.rs` |
//! | The engine, or more than a moment | A method of [`SelfChecks`](crate::engine::SelfChecks), and its entry in `METHOD_CHECKS`, in `method_checks.rs` |
//!
//! No other code changes: every format of the record lists the check, and its failure fails the audit.
//! A check that passes does not make an audit pass, and adds nothing to its shares. Only a recount
//! does. Name the check in `docs/reference/audit-record.md` and in the sample of `docs/audits.md`,
//! and show that it can fail in
//! `tests/cli/forgeries.rs`, or for a check of the method in this module's `tests.rs`.

mod budget;
mod check;
mod coverage;
mod evidence;
mod file_checks;
mod method_checks;
mod part_time;
mod recount;
mod report;
mod sample;
mod step;
#[cfg(test)]
mod tests;

pub use check::Check;
pub use report::AuditReport;

use crate::board::Board;
use crate::checkpoint::Checkpoints;
use crate::error::Result;
use crate::run::Runner;
use budget::TimeBudget;
use evidence::Evidence;
use recount::Recounter;
use std::path::Path;
use std::time::{Duration, Instant};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30);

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
    /// One saved count for each plan. There is at least one, and if there are more, all are complete.
    counts: Vec<Checkpoints>,
    seed: u64,
    sample_size: Option<usize>,
    time_limit: Option<Duration>,
}

impl Audit {
    /// Reads checkpoint files, and folders of them. They may hold complete counts of one board by
    /// several engines or plan versions. `seed` decides every random choice.
    ///
    /// # Errors
    /// As [`Checkpoints::open`], but records that disagree are left for the report.
    /// [`Incomplete`](crate::ErrorKind::Incomplete) if one of several counts is unfinished.
    pub fn open(paths: impl IntoIterator<Item = impl AsRef<Path>>, seed: u64) -> Result<Self> {
        let counts = Checkpoints::read_by_plan(paths)?;
        if counts.len() > 1
            && let Some(missing) = counts.iter().find_map(Checkpoints::what_is_missing)
        {
            return Err(missing.adding("until then, audit each plan's count by itself"));
        }
        Ok(Self {
            counts,
            seed,
            sample_size: None,
            time_limit: None,
        })
    }

    /// Draws this many parts of each count, in place of all. The audit then has no time limit,
    /// unless it is given one.
    pub fn sample(self, parts: usize) -> Self {
        Self {
            sample_size: Some(parts),
            ..self
        }
    }

    /// Ends in about this time, in place of 30 seconds, or sooner if nothing is left to check.
    pub fn within(self, time: Duration) -> Self {
        Self {
            time_limit: Some(time),
            ..self
        }
    }

    /// The board that was counted.
    pub fn board(&self) -> &Board {
        self.counts[0].board()
    }

    /// Takes the steps of the audit. A check that fails goes into the report. An error is a failure
    /// of the audit itself, such as a cancellation or a lack of memory.
    pub(crate) fn run(&self, runner: &Runner) -> Result<AuditReport> {
        let started = Instant::now();
        let mut all_evidence = Vec::new();
        for saved in &self.counts {
            let mut evidence = Evidence::new(saved, runner, self.sample_size, self.seed)?;
            evidence.checks = file_checks::check_count(saved);
            all_evidence.push(evidence);
        }
        let comparison = file_checks::compare_totals(&self.counts);
        let plans_agree = comparison.as_ref().is_some_and(Check::passed);
        if let Some(comparison) = comparison {
            all_evidence[0].checks.insert(0, comparison);
        }

        let budget = TimeBudget::new(started, self.time_limit_after(&all_evidence));
        let turns = budget.turns(all_evidence.len());
        for (evidence, turn) in all_evidence.iter_mut().zip(turns) {
            evidence.time_one_part(turn)?;
            evidence.check_method(turn)?;
            evidence.recount(Recounter::Engine, turn)?;
        }
        // The plain search is far slower, and has nothing to add once a wrong part is found.
        if !all_evidence.iter().any(Evidence::has_wrong_part) {
            let turns = budget.turns(all_evidence.len());
            for (evidence, turn) in all_evidence.iter_mut().zip(turns) {
                evidence.recount(Recounter::PlainSearch, turn)?;
            }
        }

        let mut report = AuditReport::new(&all_evidence[0], plans_agree);
        for evidence in &all_evidence[1..] {
            let other = AuditReport::new(evidence, plans_agree);
            report.other_routes.push(other);
        }
        Ok(report)
    }

    /// The time limit for the whole audit, given what the checks of the files have found.
    fn time_limit_after(&self, all_evidence: &[Evidence]) -> Option<Duration> {
        if self.time_limit.is_some() {
            return self.time_limit;
        }
        // A count that has failed already is not worth days of looking for its wrong part.
        let has_failed = all_evidence.iter().any(Evidence::has_failed_check);
        if self.sample_size.is_some() && !has_failed {
            return None;
        }
        Some(DEFAULT_TIME_LIMIT)
    }
}
