//! What an unfinished count still lacks, and what that will cost. `merge` reports it.

use super::history::Histories;
use super::shard::Shard;
use crate::engine::Job;
use crate::error::{Error, ErrorKind};
use crate::ledger::{Ledger, percent_of_unfinished};
use std::collections::BTreeSet;

/// The shards to run, in order. Where the files cut the work into shards in several ways, they are
/// those of the cut that has the smallest share of its shards left.
pub(super) fn missing_shards(ledger: &Ledger, histories: &Histories) -> Vec<Shard> {
    let mut unfinished = ledger.all_parts();
    unfinished.retain(|&part| !ledger.missing_from(part).is_empty());
    let mut best = Vec::new();
    let mut best_share = f64::INFINITY;
    for shard_count in histories.shard_counts() {
        let shards = shards_owning(&unfinished, shard_count);
        let share = shards.len() as f64 / shard_count as f64;
        if share < best_share {
            best = shards;
            best_share = share;
        }
    }
    best
}

/// Those of `shard_count` shards that own one of the `parts`, in order.
fn shards_owning(parts: &[usize], shard_count: usize) -> Vec<Shard> {
    let numbers: BTreeSet<usize> = parts.iter().map(|part| part % shard_count + 1).collect();
    let shard = |number| Shard::new(number, shard_count).expect("a file has this many shards");
    numbers.into_iter().map(shard).collect()
}

/// The error for an unfinished count: how much is done, what is left, and what to run.
pub(super) fn no_total(job: &Job, ledger: &Ledger, histories: &Histories) -> Error {
    let share_done = ledger.share_done(job.plan(), &ledger.all_parts());
    let percent = percent_of_unfinished(share_done);
    let mut clauses = vec![format!("no total yet: {percent}% of {} is done", job.name)];
    if let Some(hours) = core_hours_left(ledger, histories, share_done) {
        clauses.push(match hours {
            ..0.1 => "under 0.1 core-hours are left".into(),
            ..10.0 => format!("about {hours:.1} core-hours are left"),
            _ => format!("about {hours:.0} core-hours are left"),
        });
    }
    let shards = missing_shards(ledger, histories);
    clauses.push(match shards[0].count() {
        1 => "run the count again to resume it".into(),
        count => format!("rerun shards {} of {count}", as_ranges(&shards)),
    });
    Error::new(ErrorKind::Incomplete, clauses.join("; "))
}

/// What the missing work would take at the pace so far, once there is a pace.
fn core_hours_left(ledger: &Ledger, histories: &Histories, share_done: f64) -> Option<f64> {
    // The time spent is worked out from steps, since that of a second count brings the end no nearer.
    let hours_spent = histories.core_seconds_per_step() * ledger.steps() as f64 / 3600.0;
    let hours_left = hours_spent * (1.0 - share_done) / share_done;
    hours_left.is_normal().then_some(hours_left)
}

/// The numbers of `shards` as `sbatch --array` takes them: `1-3,7`.
fn as_ranges(shards: &[Shard]) -> String {
    let numbers: Vec<usize> = shards.iter().map(|shard| shard.number()).collect();
    let mut ranges = Vec::new();
    for consecutive in numbers.chunk_by(|one, next| one + 1 == *next) {
        ranges.push(match consecutive {
            [first, .., last] => format!("{first}-{last}"),
            _ => consecutive[0].to_string(),
        });
    }
    ranges.join(",")
}
