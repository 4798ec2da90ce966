//! The checks that need nothing but what the checkpoints hold. They take no time, so `Audit::run`
//! makes them all first, whatever its time limit.

use super::check::Check;
use crate::checkpoint::Checkpoints;
use crate::error::{Error, Result};
use crate::published;

/// A check of one saved count, which may be unfinished. It returns an entry for the record for each
/// thing that it checked, and so none if it does not apply.
///
/// `saved.ledger().records()` has each part's numbers, from the file that has come furthest. A part
/// that no file has begun is there too, with `done == 0`. To name the file at fault, use
/// `error.about(saved.file_of(part))` for one part, or `saved.naming_the_files(error)` for them all.
type FileCheck = fn(&Checkpoints) -> Vec<Check>;

/// The checks of each saved count, in the order of the record.
const FILE_CHECKS: &[FileCheck] = &[check_total, check_shared_parts];

/// Makes all the [`FILE_CHECKS`].
pub(super) fn check_count(saved: &Checkpoints) -> Vec<Check> {
    FILE_CHECKS.iter().flat_map(|check| check(saved)).collect()
}

/// Compares a finished count's total with all that is published about it.
fn check_total(saved: &Checkpoints) -> Vec<Check> {
    let Some(total) = saved.ledger().total() else {
        return Vec::new();
    };
    let check = |name: &str, outcome: Result<()>| {
        Check::new(name, outcome.map_err(|error| saved.naming_the_files(error)))
    };
    let scale = saved.job.plan().scale();
    if !total.sum.is_multiple_of(scale) {
        let outcome = saved.job.solutions(total.sum).map(drop);
        return vec![check("total, as a whole number", outcome)];
    }
    published::checks(saved.board(), total.sum / scale)
        .into_iter()
        .map(|made| check(made.name, made.outcome))
        .collect()
}

/// Compares the parts that more than one file has.
fn check_shared_parts(saved: &Checkpoints) -> Vec<Check> {
    if let Err(conflict) = saved.check_agreement() {
        return vec![Check::new("parts that several files have", Err(conflict))];
    }
    match saved.histories.counted_twice().len() {
        0 => Vec::new(),
        parts => vec![Check::new(format!("parts counted twice: {parts}"), Ok(()))],
    }
}

/// Compares the totals of complete counts by different plans, if there are several.
pub(super) fn compare_totals(counts: &[Checkpoints]) -> Option<Check> {
    if counts.len() < 2 {
        return None;
    }
    let name = format!("totals of {} plans, against each other", counts.len());
    let total_of = |saved: &Checkpoints| {
        let total = saved.unchecked_total();
        total.expect("an audit takes several counts only if all are complete")
    };
    let first_total = total_of(&counts[0]);
    if counts.iter().all(|saved| total_of(saved) == first_total) {
        return Some(Check::new(name, Ok(())));
    }
    let mut claims = Vec::new();
    for saved in counts {
        let claim = Error::mismatch(format!("{} gives {}", saved.job.name, total_of(saved)));
        claims.push(saved.naming_the_files(claim).to_string());
    }
    let problem = format!("the totals differ: {}", claims.join("; but "));
    Some(Check::new(name, Err(Error::mismatch(problem))))
}
