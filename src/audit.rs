//! Checking saved parts by counting them again, by another route.

use crate::checkpoint::Checkpoints;
use crate::engine::{Plan, Stop, Tally, Worker};
use crate::error::{Error, Result};
use crate::ledger::Ledger;
use crate::run::Runner;
use crate::simd::Backend;

/// A plan that recounts the units that a ledger has, and passes over the rest.
struct Recount<'a> {
    plan: &'a dyn Plan,
    saved: &'a Ledger,
}

impl Plan for Recount<'_> {
    fn units(&self) -> u64 {
        self.plan.units()
    }

    fn worker<'a>(&'a self, _: Backend, stop: &'a Stop) -> Worker<'a> {
        Box::new(move |unit| match self.saved.has(unit) {
            true => self.plan.recount(unit, stop),
            false => Some(Tally::default()),
        })
    }

    fn weight(&self, unit: u64) -> f64 {
        self.plan.weight(unit)
    }
}

/// Recounts up to `sample` parts, drawn by `seed`, and returns how many.
pub(crate) fn audit(
    runner: &Runner,
    saved: &Checkpoints,
    sample: usize,
    seed: u64,
) -> Result<usize> {
    let records = saved.ledger().records();
    let mut parts: Vec<usize> = (0..records.len()).filter(|&part| records[part].done > 0).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut parts);
    parts.truncate(sample);
    let plan = Recount { plan: &*saved.job.plan, saved: saved.ledger() };
    let mut again = Ledger::new(plan.units());
    runner.run(&plan, &mut again, &parts, |_| Ok(()))?;
    for &part in &parts {
        let (claimed, found) = (records[part].tally.sum, again.records()[part].tally.sum);
        if claimed != found {
            let problem =
                format!("is wrong: part {part} sums to {claimed}, but a recount gives {found}");
            return Err(Error::mismatch(problem).about(saved.source(part)));
        }
    }
    Ok(parts.len())
}
