//! Drawing saved parts, and counting them again.

use crate::checkpoint::Checkpoints;
use crate::engine::{Plan, Stop, Tasks, TunedPlan};
use crate::error::{Error, Result};
use crate::ledger::Ledger;
use crate::run::{Crew, Runner};
use crate::simd::Backend;
use std::collections::BTreeMap;

/// Each part weighs its sum and this share of the mean, so that one that was wrongly saved as 0 can
/// be drawn too.
const LEAST_WEIGHT: f64 = 1.0 / 16.0;

/// Up to `sample` of the saved parts, each with the odds of its share of their sum. A smaller sample
/// is the start of a larger one.
pub(super) fn draw(saved: &Ledger, sample: usize, seed: u64) -> Vec<usize> {
    let mut parts = saved.all_parts();
    parts.retain(|&part| saved.records()[part].done > 0);
    let sum = |part: usize| saved.records()[part].subtotal.sum as f64;
    let mean = parts.iter().copied().map(sum).sum::<f64>() / parts.len() as f64;
    let least = LEAST_WEIGHT * mean.max(1.0);
    // A race: each part arrives after a random wait, at the rate of its weight.
    let mut random = fastrand::Rng::with_seed(seed);
    let mut wait = |part| -(1.0 - random.f64()).ln() / (sum(part) + least);
    let mut arrivals: Vec<(f64, usize)> = parts.iter().map(|&part| (wait(part), part)).collect();
    arrivals.sort_by(|one, other| one.0.total_cmp(&other.0));
    arrivals.into_iter().take(sample).map(|(_, part)| part).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Route {
    /// It shares little with the engine, and is tens of times slower.
    Plain,
    /// It would repeat a fault of the method, but not one of a machine or a file.
    Engine,
}

/// A plan that counts the units that a ledger has, and passes over the rest.
struct SavedUnits<'a> {
    plan: &'a dyn TunedPlan,
    saved: &'a Ledger,
    route: Route,
}

impl Plan for SavedUnits<'_> {
    fn units(&self) -> u64 {
        self.plan.units()
    }

    fn open<'a>(&'a self, unit: u64, backend: Backend, stop: &'a Stop) -> Option<Tasks<'a>> {
        match self.route {
            _ if !self.saved.has(unit) => Some(Tasks::none()),
            Route::Plain => self.plan.recount(unit, stop),
            Route::Engine => self.plan.open(unit, backend, stop),
        }
    }

    fn cost(&self, unit: u64) -> f64 {
        self.plan.cost(unit)
    }
}

/// The parts that an audit has counted again so far.
pub(super) struct Recounts<'a> {
    pub saved: &'a Checkpoints,
    pub plan: &'a dyn TunedPlan,
    /// The route that each took, and the sum that it gave.
    found: BTreeMap<usize, (Route, u128)>,
}

impl<'a> Recounts<'a> {
    pub fn new(saved: &'a Checkpoints) -> Result<Self> {
        Ok(Self { saved, plan: saved.job.tuned_plan("be audited")?, found: BTreeMap::new() })
    }

    pub fn crew(&self, runner: &Runner, parts: &[usize]) -> Result<Crew> {
        runner.pooled_crew(self.plan, &Ledger::new(self.plan.units()), parts)
    }

    pub fn all_by_plain_route(&mut self, runner: &Runner, parts: &[usize]) -> Result<()> {
        let crew = self.crew(runner, parts)?;
        self.add(Route::Plain, parts, |plan, ledger| {
            runner.run(plan, &crew, ledger, parts, |_| Ok(()))
        })
    }

    /// Lets `run` count `parts`, and keeps those that it finishes.
    pub fn add(
        &mut self,
        route: Route,
        parts: &[usize],
        run: impl FnOnce(&dyn Plan, &mut Ledger) -> Result<()>,
    ) -> Result<()> {
        let mut again = Ledger::new(self.plan.units());
        run(&SavedUnits { plan: self.plan, saved: self.saved.ledger(), route }, &mut again)?;
        for &part in parts.iter().filter(|&&part| again.missing_from(part).is_empty()) {
            self.found.insert(part, (route, again.records()[part].subtotal.sum));
        }
        Ok(())
    }

    pub fn has(&self, part: usize) -> bool {
        self.found.contains_key(&part)
    }

    /// In rising order.
    pub fn parts(&self) -> impl Iterator<Item = usize> {
        self.found.keys().copied()
    }

    pub fn parts_by(&self, route: Route) -> Vec<usize> {
        self.parts().filter(|part| self.found[part].0 == route).collect()
    }

    /// Fails if a recounted `part` was saved with another sum.
    pub fn compare(&self, part: usize) -> Result<()> {
        let (claimed, found) =
            (self.saved.ledger().records()[part].subtotal.sum, self.found[&part].1);
        if claimed == found {
            return Ok(());
        }
        let problem =
            format!("is wrong: part {part} sums to {claimed}, but a recount gives {found}");
        Err(Error::mismatch(problem).about(self.saved.source(part)))
    }

    pub fn all_agree(&self) -> bool {
        self.parts().all(|part| self.compare(part).is_ok())
    }
}
