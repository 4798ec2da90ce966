//! The step after a count that `--unique` asks for.

use crate::failure::Outcome;
use crate::running::progress;
use crate::running::watch::Watch;
use n_queens::{Board, Count, Counter};
use std::time::Instant;

/// The unique solutions. Their search is added to the time of `count`.
pub fn of(count: &mut Count, threads: usize, progress: &progress::Args) -> Outcome<u128> {
    let started = Instant::now();
    let size = count.size;
    let total = count.solutions;
    let counter = Counter::new(Board::new(size)?).threads(threads);
    let unique = Watch::new(progress, format!("n = {size}, symmetric solutions"))
        .run(counter, |counter| counter.unique(total))
        .map_err(|failure| failure.adding(&format!("the total was counted as {total}")))?;
    count.elapsed = count.elapsed.saturating_add(started.elapsed());
    Ok(unique)
}
