//! What an audit has found out about one saved count. `Audit::run` takes each step through a method
//! here, and `report` then reads the result.

use super::budget::TimeBudget;
use super::check::Check;
use super::method_checks::{METHOD_CHECKS, MethodOutcome};
use super::part_time::{PartTime, time_part};
use super::recount::{RecountedPart, Recounter, recount};
use super::sample::{SavedPart, draw, favoring_cheap, saved_parts};
use super::step::StepRunner;
use crate::checkpoint::Checkpoints;
use crate::engine::SelfChecks;
use crate::error::{Error, Result};
use crate::ledger::Ledger;
use crate::run::Runner;
use std::collections::BTreeMap;

pub(super) struct Evidence<'a> {
    pub saved: &'a Checkpoints,
    pub plan: &'a dyn SelfChecks,
    pub seed: u64,
    /// Every part that the checkpoints hold, in rising order.
    pub saved_parts: Vec<SavedPart>,
    /// The parts that the next recount takes, in that order.
    drawn: Vec<SavedPart>,
    steps: StepRunner<'a>,
    /// The checks of the files and of the method. Those of the recounts follow from `recounts`.
    pub checks: Vec<Check>,
    /// A sentence for each check of the method that the time did not allow.
    pub checks_left_out: Vec<String>,
    /// The strictest recount of each part that had one, by the part's number.
    pub recounts: BTreeMap<usize, RecountedPart>,
    pub part_time: Option<PartTime>,
}

impl<'a> Evidence<'a> {
    /// Draws the parts to recount, and starts the workers for them. Nothing is checked yet.
    pub fn new(
        saved: &'a Checkpoints,
        runner: &'a Runner,
        sample_size: Option<usize>,
        seed: u64,
    ) -> Result<Self> {
        let plan = saved.job.tuned_plan("be audited")?;
        let saved_parts = saved_parts(saved.ledger(), plan);
        let mut drawn = draw(&saved_parts, seed);
        if let Some(size) = sample_size {
            drawn.truncate(size);
        }
        // The workers are sized as for a count of the drawn parts from their start.
        let numbers: Vec<usize> = drawn.iter().map(|part| part.number).collect();
        let workers = runner.start_pool(plan, &Ledger::new(plan.units()), &numbers)?;
        Ok(Self {
            saved,
            plan,
            seed,
            saved_parts,
            drawn: favoring_cheap(&drawn),
            steps: StepRunner::new(runner, workers),
            checks: Vec::new(),
            checks_left_out: Vec::new(),
            recounts: BTreeMap::new(),
            part_time: None,
        })
    }

    /// Times the first drawn part that holds solutions, since the audit needs one such to pass.
    pub fn time_one_part(&mut self, budget: TimeBudget) -> Result<()> {
        let with_solutions = self.drawn.iter().find(|part| part.claimed_sum > 0);
        if let Some(part) = with_solutions.or(self.drawn.first()) {
            let time = time_part(part, self.saved, self.plan, &self.steps, budget)?;
            self.part_time = Some(time);
        }
        Ok(())
    }

    /// Makes all the [`METHOD_CHECKS`].
    pub fn check_method(&mut self, budget: TimeBudget) -> Result<()> {
        for check in METHOD_CHECKS {
            match check.run(self.plan, &self.steps, budget, self.seed, self.drawn.len())? {
                MethodOutcome::Made(check) => self.checks.push(check),
                MethodOutcome::OutOfTime(sentence) => self.checks_left_out.push(sentence),
                MethodOutcome::NotApplicable => {}
            }
        }
        Ok(())
    }

    /// Recounts as many of the drawn parts as `budget` allows.
    pub fn recount(&mut self, recounter: Recounter, budget: TimeBudget) -> Result<()> {
        for part in recount(&self.drawn, recounter, self.plan, &self.steps, budget)? {
            self.recounts.insert(part.saved.number, part);
        }
        // A part that the engine could not finish is far out of the plain search's reach.
        self.drawn
            .retain(|part| self.recounts.contains_key(&part.number));
        Ok(())
    }

    pub fn has_failed_check(&self) -> bool {
        self.checks.iter().any(|check| !check.passed())
    }

    pub fn has_wrong_part(&self) -> bool {
        self.recounts.values().any(|part| !part.is_right())
    }

    /// The parts whose strictest recount was by `recounter`, in rising order.
    pub fn recounted_by(&self, recounter: Recounter) -> impl Iterator<Item = &RecountedPart> {
        self.recounts
            .values()
            .filter(move |part| part.recounter == recounter)
    }

    /// The check that compares the recounts by `recounter` with the saved sums, if there were any.
    pub fn check_recounts(&self, recounter: Recounter) -> Option<Check> {
        let count = self.recounted_by(recounter).count();
        if count == 0 {
            return None;
        }
        let outcome = match self.recounted_by(recounter).find(|part| !part.is_right()) {
            Some(wrong) => Err(self.blame(wrong)),
            None => Ok(()),
        };
        let name = format!("parts recounted by {}: {count}", recounter.name());
        Some(Check::new(name, outcome))
    }

    /// The error for a part that is saved with a wrong sum. It names the file.
    fn blame(&self, wrong: &RecountedPart) -> Error {
        let problem = format!(
            "is wrong: part {} sums to {}, but a recount gives {}",
            wrong.saved.number, wrong.saved.claimed_sum, wrong.found_sum
        );
        Error::mismatch(problem).about(self.saved.file_of(wrong.saved.number))
    }
}
