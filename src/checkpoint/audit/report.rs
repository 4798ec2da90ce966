//! What an audit found, and what it leaves open.

use super::recount::{Recounts, Route};
use crate::board::Board;
use crate::checkpoint::MachineTime;
use crate::engine::Engine;
use crate::error::{Error, ErrorKind, Result};
use crate::published;

/// One check of an audit.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// What was checked.
    pub name: String,
    /// What is wrong, if it failed.
    pub problem: Option<String>,
}

impl Check {
    pub(super) fn new(name: impl Into<String>, outcome: Result<()>) -> Self {
        Self { name: name.into(), problem: outcome.err().map(|error| error.to_string()) }
    }

    /// Whether it found nothing wrong.
    pub fn passed(&self) -> bool {
        self.problem.is_none()
    }
}

/// The record of a saved count: what it is, who counted it, and how it was checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AuditReport {
    /// The board that was counted.
    pub board: Board,
    /// The engine that counted it.
    pub engine: Engine,
    /// The version of that engine's numbering of units.
    pub plan_version: u64,
    /// How many parts the whole count has.
    pub parts: usize,
    /// What the parts add up to, right or wrong, once none is missing.
    pub solutions: Option<u128>,
    /// If work is missing: how much, and what to run.
    pub missing: Option<String>,
    /// The checks that were made.
    pub checks: Vec<Check>,
    /// What they cover and what they do not, in sentences.
    pub coverage: Vec<String>,
    /// Who did the work, second counts included.
    pub machines: Vec<MachineTime>,
    /// The parts that two counts, begun apart, have finished with the same sum.
    pub parts_counted_twice: Vec<usize>,
    /// The seed of the audit's random choices.
    pub seed: u64,
    /// The parts that the audit counted again, by either route.
    pub recounted_parts: Vec<usize>,
    /// Those of them for which there was only time by the engine itself.
    pub recounted_by_engine: Vec<usize>,
}

impl AuditReport {
    pub(super) fn new(recounts: &Recounts, seed: u64, others: Vec<Check>, gaps: Vec<&str>) -> Self {
        let saved = recounts.saved;
        let (name, ledger) = (&saved.job.name, saved.ledger());
        let routes = [(Route::Plain, "another route"), (Route::Engine, "the engine")];
        let recounted = routes.into_iter().filter_map(|(route, by)| {
            let parts = recounts.parts_by(route);
            let outcome = parts.iter().try_for_each(|&part| recounts.compare(part));
            let name = format!("parts recounted by {by}: {}", parts.len());
            (!parts.is_empty()).then(|| Check::new(name, outcome))
        });
        let missing = saved.total().err().filter(|error| error.kind() == ErrorKind::Incomplete);
        Self {
            board: name.board.clone(),
            engine: name.engine,
            plan_version: name.plan_version,
            parts: ledger.records().len(),
            solutions: ledger.total().map(|total| total.sum / recounts.plan.scale()),
            missing: missing.map(|error| error.to_string()),
            checks: recounted.chain(others).collect(),
            coverage: coverage(recounts)
                .into_iter()
                .chain(gaps.into_iter().map(Into::into))
                .collect(),
            machines: saved.histories.machines(),
            parts_counted_twice: saved.histories.counted_twice.iter().copied().collect(),
            seed,
            recounted_parts: recounts.parts().collect(),
            recounted_by_engine: recounts.parts_by(Route::Engine),
        }
    }

    /// Whether the count has passed.
    ///
    /// # Errors
    /// [`ErrorKind::Mismatch`] with the problem of each check that failed.
    /// [`ErrorKind::Incomplete`] if nothing could be checked, for want of saved work or of time.
    pub fn verdict(&self) -> Result<()> {
        let problems: Vec<&str> =
            self.checks.iter().filter_map(|check| check.problem.as_deref()).collect();
        if !problems.is_empty() {
            return Err(Error::mismatch(problems.join("; ")));
        }
        // A position that plainly has no solution has no parts, and so nothing to check.
        if self.checks.is_empty() && self.parts > 0 {
            let reason = self.missing.as_deref().unwrap_or("the time was too short for any check");
            return Err(Error::new(ErrorKind::Incomplete, reason));
        }
        Ok(())
    }
}

fn coverage(recounts: &Recounts) -> Vec<String> {
    let (ledger, twice) = (recounts.saved.ledger(), &recounts.saved.histories.counted_twice);
    let sum = |parts: &[usize]| -> u128 {
        parts.iter().map(|&part| ledger.records()[part].subtotal.sum).sum()
    };
    let mut saved = ledger.all_parts();
    saved.retain(|&part| ledger.records()[part].done > 0);
    let whole = if ledger.total().is_some() { "the total" } else { "the sum so far" };
    let some = |parts: &[usize]| {
        let share = percent(sum(parts), sum(&saved));
        format!("{} of {} parts, with {share} of {whole}", parts.len(), saved.len())
    };
    let mut unchecked = saved.clone();
    unchecked.retain(|part| !recounts.has(*part) && !twice.contains(part));
    let groups = [
        ("Recounted by the plain route", recounts.parts_by(Route::Plain), ""),
        (
            "Recounted by the engine",
            recounts.parts_by(Route::Engine),
            " That finds a fault of a machine or a file, but not one of the method.",
        ),
        ("Counted twice before this audit", twice.iter().copied().collect(), ""),
        (
            "Not counted a second time",
            unchecked,
            " An error in those shows only if a check of the total finds it.",
        ),
    ];
    let groups = groups.iter().filter(|(_, parts, _)| !parts.is_empty());
    let mut sentences: Vec<String> =
        groups.map(|(what, parts, remark)| format!("{what}: {}.{remark}", some(parts))).collect();
    sentences.extend(match ledger.total() {
        Some(_) => published::gap(recounts.saved.board()).map(Into::into),
        None => Some("Work is missing, so there is no total to check.".into()),
    });
    sentences
}

/// To a tenth. Only all is 100%, and only nothing is 0%.
fn percent(some: u128, all: u128) -> String {
    match 100.0 * some as f64 / all as f64 {
        _ if some == all => "100%".into(),
        _ if some == 0 => "0%".into(),
        ..0.1 => "under 0.1%".into(),
        99.9.. => "over 99.9%".into(),
        percent => format!("{percent:.1}%"),
    }
}
