//! The checks of one route, and what they have found so far.

use super::clock::Clock;
use super::recount::{Recounter, draw, favoring_cheap, recount};
use crate::checkpoint::Checkpoints;
use crate::engine::{Probe, SelfChecks};
use crate::error::{Error, Result};
use crate::ledger::Ledger;
use crate::published;
use crate::run::{Runner, WorkerPool};
use std::collections::BTreeMap;

/// However short the audit, timing a part may take this long, so that it can say what would do.
const TIMING_SECONDS: f64 = 1.0;
/// The most that each step before the recounts may take of the time that is left.
const TIMING_SHARE: f64 = 0.3;
const WEIGHTS_SHARE: f64 = 0.3;
const TALLIES_SHARE: f64 = 0.1;
const TALLIES_PER_PART: usize = 16;
const MOST_TALLIES: usize = 1 << 14;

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
        Self {
            name: name.into(),
            problem: outcome.err().map(|error| error.to_string()),
        }
    }

    /// Whether it found nothing wrong.
    pub fn passed(&self) -> bool {
        self.problem.is_none()
    }
}

pub(super) struct Evidence<'a> {
    pub saved: &'a Checkpoints,
    pub plan: &'a dyn SelfChecks,
    workers: WorkerPool,
    pub seed: u64,
    /// The parts to recount, in that order.
    pub drawn: Vec<usize>,
    /// All but the recounts.
    pub checks: Vec<Check>,
    /// The tests of the method that the time did not allow, in sentences.
    pub gaps: Vec<String>,
    /// For each part, its strictest recount and the sum that it gave.
    pub recounts: BTreeMap<usize, (Recounter, u128)>,
    /// How long the engine needs for one part, in words, if any is drawn.
    pub part_time: Option<String>,
}

impl<'a> Evidence<'a> {
    /// Makes the checks that take no time.
    pub fn new(
        saved: &'a Checkpoints,
        runner: &Runner,
        sample: Option<usize>,
        seed: u64,
    ) -> Result<Self> {
        let (plan, ledger) = (saved.job.tuned_plan("be audited")?, saved.ledger());
        let mut drawn = draw(ledger, seed);
        drawn.truncate(sample.unwrap_or(usize::MAX));
        Ok(Self {
            saved,
            plan,
            workers: runner.start_pool(plan, &Ledger::new(plan.units()), &drawn)?,
            seed,
            drawn: favoring_cheap(&drawn, ledger, plan),
            checks: check_total(saved)
                .into_iter()
                .chain(check_agreement(saved))
                .collect(),
            gaps: Vec::new(),
            recounts: BTreeMap::new(),
            part_time: None,
        })
    }

    pub fn saved_sum(&self, part: usize) -> u128 {
        self.saved.ledger().records()[part].subtotal.sum
    }

    /// Times the first part whose recount would confirm something.
    pub fn time_one_part(&mut self, clock: Clock) -> Result<()> {
        let first_filled = self.drawn.iter().find(|&&part| self.saved_sum(part) > 0);
        let Some(&part) = first_filled.or(self.drawn.first()) else {
            return Ok(());
        };
        let (plan, ledger, backend) = (self.plan, self.saved.ledger(), clock.runner.backend);
        let (unit, units) = (
            ledger.units_of(part).start,
            ledger.records()[part].done as f64,
        );
        let limit = TIMING_SECONDS.max(TIMING_SHARE * clock.seconds_left());
        let times = clock
            .ending_in(limit)
            .repeat(&self.workers, 1, |_, stop| plan.time(unit, backend, stop))?;
        let threads = (units * plan.useful_threads(unit) as f64).min(self.workers.threads as f64);
        let timed = times
            .first()
            .map(|time| (time.opening + time.tasks) * units);
        // Where even timing takes too long, the saved count's own pace may tell more.
        let steps = ledger.records()[part].subtotal.steps as f64;
        let saved = self.saved.histories.core_seconds_per_step() * steps;
        self.part_time = Some(match timed.or((saved > limit * threads).then_some(saved)) {
            Some(seconds) => format!("about {} s", (seconds / threads).ceil().max(1.0)),
            None => format!("over {} s", limit.floor()),
        });
        Ok(())
    }

    pub fn test_method(&mut self, clock: Clock) -> Result<()> {
        let (plan, backend) = (self.plan, clock.runner.backend);
        let weights = clock
            .share(WEIGHTS_SHARE)
            .repeat(&self.workers, 1, |_, stop| plan.check_weights(stop))?;
        self.enter("test of the weights".into(), &weights);
        let first_seed = fastrand::Rng::with_seed(self.seed).u64(..);
        let wanted = MOST_TALLIES.min(TALLIES_PER_PART * self.drawn.len().max(1));
        let tallies =
            clock
                .share(TALLIES_SHARE)
                .repeat(&self.workers, wanted as u64, |number, stop| {
                    plan.check_tally(first_seed.wrapping_add(number), backend, stop)
                })?;
        self.enter(
            format!("random tallies, against a plain search: {}", tallies.len()),
            &tallies,
        );
        Ok(())
    }

    fn enter(&mut self, name: String, probes: &[Probe]) {
        match probes
            .iter()
            .find(|&probe| *probe != Probe::Agreed)
            .or(probes.first())
        {
            None => self
                .gaps
                .push(format!("Left out for want of time: {name}.")),
            Some(Probe::NotApplicable) => {}
            Some(Probe::Agreed) => self.checks.push(Check {
                name,
                problem: None,
            }),
            Some(Probe::Differed(how)) => self.checks.push(Check {
                name,
                problem: Some(how.into()),
            }),
        }
    }

    pub fn recount(&mut self, clock: Clock, recounter: Recounter) -> Result<()> {
        let sums = recount(
            clock,
            &self.workers,
            self.plan,
            self.saved.ledger(),
            recounter,
            &self.drawn,
        )?;
        self.recounts
            .extend(sums.into_iter().map(|(part, sum)| (part, (recounter, sum))));
        // A part that the engine could not finish is far out of the plain route's reach.
        self.drawn.retain(|part| self.recounts.contains_key(part));
        Ok(())
    }

    /// Fails if a recounted `part` was saved with another sum.
    pub fn compare(&self, part: usize) -> Result<()> {
        let (claimed, found) = (self.saved_sum(part), self.recounts[&part].1);
        if claimed == found {
            return Ok(());
        }
        let problem =
            format!("is wrong: part {part} sums to {claimed}, but a recount gives {found}");
        Err(Error::mismatch(problem).about(self.saved.source(part)))
    }

    pub fn has_wrong_part(&self) -> bool {
        self.recounts
            .keys()
            .any(|&part| self.compare(part).is_err())
    }
}

fn check_total(saved: &Checkpoints) -> Vec<Check> {
    let Some(total) = saved.ledger().total() else {
        return Vec::new();
    };
    let scale = saved.job.plan().scale();
    let outcomes = match total.sum.is_multiple_of(scale) {
        true => published::checks(saved.board(), total.sum / scale),
        false => vec![(
            "total, as a whole number",
            saved.job.solutions(total.sum).map(drop),
        )],
    };
    let check = |(name, outcome): (&str, Result<()>)| {
        Check::new(name, outcome.map_err(|error| saved.naming_the_files(error)))
    };
    outcomes.into_iter().map(check).collect()
}

fn check_agreement(saved: &Checkpoints) -> Option<Check> {
    match (saved.check_agreement(), saved.histories.counted_twice.len()) {
        (Ok(()), 0) => None,
        (Ok(()), parts) => Some(Check::new(format!("parts counted twice: {parts}"), Ok(()))),
        (conflict, _) => Some(Check::new("parts that several files have", conflict)),
    }
}
