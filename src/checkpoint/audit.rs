//! Checking saved parts by counting them again, by another route.

use super::Checkpoints;
use crate::engine::{Memory, Plan, Stop, Tasks, TunedPlan};
use crate::error::{Error, Result};
use crate::ledger::Ledger;
use crate::run::Runner;
use crate::simd::Backend;

/// A plan that recounts the units that a ledger has, and passes over the rest.
struct Recount<'a> {
    plan: &'a dyn TunedPlan,
    saved: &'a Ledger,
}

impl Plan for Recount<'_> {
    fn units(&self) -> u64 {
        self.plan.units()
    }

    fn open<'a>(&'a self, unit: u64, _: Backend, stop: &'a Stop) -> Option<Tasks<'a>> {
        if self.saved.has(unit) { self.plan.recount(unit, stop) } else { Some(Tasks::none()) }
    }

    fn cost(&self, unit: u64) -> f64 {
        self.plan.cost(unit)
    }

    fn useful_threads(&self, unit: u64) -> usize {
        self.plan.useful_threads(unit)
    }

    fn memory(&self) -> Memory {
        self.plan.memory()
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
    let plan = Recount { plan: saved.job.tuned_plan("be audited")?, saved: saved.ledger() };
    let mut again = Ledger::new(plan.units());
    runner.run(&plan, &runner.crew(&plan, &again, &parts)?, &mut again, &parts, |_| Ok(()))?;
    for &part in &parts {
        let (claimed, found) = (records[part].subtotal.sum, again.records()[part].subtotal.sum);
        if claimed != found {
            let problem =
                format!("is wrong: part {part} sums to {claimed}, but a recount gives {found}");
            return Err(Error::mismatch(problem).about(saved.source(part)));
        }
    }
    Ok(parts.len())
}
