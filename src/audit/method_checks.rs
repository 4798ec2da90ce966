//! The checks of an engine's method. A recount by the engine would repeat a fault of its method, and
//! a plain search reaches few parts of a large board, so these test the method directly, at the
//! board's real size. `Evidence` runs them before the recounts.

use super::budget::TimeBudget;
use super::check::Check;
use super::step::StepRunner;
use crate::engine::{Probe, SelfChecks, Stop};
use crate::error::{Error, Result};
use crate::simd::Backend;

/// The checks of the method, in the order in which they run.
pub(super) const METHOD_CHECKS: &[MethodCheck] = &[
    MethodCheck {
        name: "test of the weights",
        time_share: 0.3,
        trials: TrialCount::One,
        run_trial: |plan, trial| plan.check_weights(trial.stop),
    },
    MethodCheck {
        name: "random tallies, against a plain search",
        time_share: 0.1,
        trials: TrialCount::PerDrawnPart {
            each: 16,
            at_most: 1 << 14,
        },
        run_trial: |plan, trial| plan.check_tally(trial.seed, trial.backend, trial.stop),
    },
];

/// A check that a plan makes of its own method.
pub(super) struct MethodCheck {
    /// The name in the record. The number of trials is added to it, if there can be several.
    name: &'static str,
    /// The most that it may take of the time that is left when it starts, from 0 to 1.
    time_share: f64,
    trials: TrialCount,
    /// Runs one trial on one thread. It must look at `trial.stop` often, and give `None` once that
    /// is requested. An engine that has nothing to test gives [`Probe::NotApplicable`], and the
    /// record then leaves the check out.
    run_trial: fn(&dyn SelfChecks, Trial) -> Option<Probe>,
}

/// How many trials a check runs, if its time allows.
enum TrialCount {
    One,
    /// A smaller sample of parts asks for a shorter audit, and so for fewer trials.
    PerDrawnPart {
        each: usize,
        at_most: usize,
    },
}

/// What one trial is given.
struct Trial<'a> {
    /// The source of its random choices. It differs for each trial, and follows from the audit's seed.
    seed: u64,
    backend: Backend,
    stop: &'a Stop,
}

/// What came of a [`MethodCheck`].
pub(super) enum MethodOutcome {
    /// At least one trial ended.
    Made(Check),
    /// No trial ended in time. The sentence says so for the record.
    OutOfTime(String),
    NotApplicable,
}

impl MethodCheck {
    /// Runs as many trials as end within this check's share of `budget`.
    pub fn run(
        &self,
        plan: &dyn SelfChecks,
        steps: &StepRunner,
        budget: TimeBudget,
        audit_seed: u64,
        drawn_parts: usize,
    ) -> Result<MethodOutcome> {
        let wanted = match self.trials {
            TrialCount::One => 1,
            TrialCount::PerDrawnPart { each, at_most } => at_most.min(each * drawn_parts.max(1)),
        };
        // Hashing the seed keeps audits with neighboring seeds from sharing their trials.
        let first_seed = fastrand::Rng::with_seed(audit_seed).u64(..);
        let backend = steps.backend();
        let budget = budget.share(self.time_share);
        let probes = steps.repeat(budget, wanted as u64, |number, stop| {
            let trial = Trial {
                seed: first_seed.wrapping_add(number),
                backend,
                stop,
            };
            (self.run_trial)(plan, trial)
        })?;
        Ok(self.outcome_of(&probes))
    }

    fn outcome_of(&self, probes: &[Probe]) -> MethodOutcome {
        if probes.is_empty() {
            let gap = format!("Left out for want of time: {}.", self.name);
            return MethodOutcome::OutOfTime(gap);
        }
        let mut trials_made = 0;
        let mut outcome = Ok(());
        for probe in probes {
            match probe {
                Probe::NotApplicable => continue,
                Probe::Agreed => {}
                Probe::Differed(how) => outcome = outcome.and(Err(Error::mismatch(how))),
            }
            trials_made += 1;
        }
        if trials_made == 0 {
            return MethodOutcome::NotApplicable;
        }
        let name = match self.trials {
            TrialCount::One => self.name.to_owned(),
            TrialCount::PerDrawnPart { .. } => format!("{}: {trials_made}", self.name),
        };
        MethodOutcome::Made(Check::new(name, outcome))
    }
}
