//! How long the engine needs to recount one part. An audit that was too short to recount any tells
//! its caller this. `Evidence` measures it first of all.

use super::budget::TimeBudget;
use super::sample::SavedPart;
use super::step::StepRunner;
use crate::checkpoint::Checkpoints;
use crate::engine::TunedPlan;
use crate::error::Result;
use std::fmt;

/// The most that the timing may take of the time that is left.
const TIME_SHARE: f64 = 0.3;
/// However short the audit is, the timing may take this long, or it could give no advice.
const LEAST_SECONDS: f64 = 1.0;

/// The wall time of one part, on the audit's threads.
#[derive(Clone, Copy, Debug)]
pub(super) enum PartTime {
    About {
        seconds: f64,
    },
    /// Even the timing did not end within these seconds.
    Over {
        seconds: f64,
    },
}

impl fmt::Display for PartTime {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::About { seconds } => write!(formatter, "about {} s", seconds.ceil().max(1.0)),
            Self::Over { seconds } => write!(formatter, "over {} s", seconds.floor()),
        }
    }
}

/// Predicts the time of `part` from a small share of the work in its first unit.
pub(super) fn time_part(
    part: &SavedPart,
    saved: &Checkpoints,
    plan: &dyn TunedPlan,
    steps: &StepRunner,
    budget: TimeBudget,
) -> Result<PartTime> {
    let first_unit = part.units.start;
    let units = part.unit_count() as f64;
    let useful_threads = units * plan.useful_threads(first_unit) as f64;
    let threads = useful_threads.min(steps.threads() as f64);

    let limit = LEAST_SECONDS.max(TIME_SHARE * budget.seconds_left());
    let backend = steps.backend();
    let unit_times = steps.repeat(budget.ending_in(limit), 1, |_, stop| {
        plan.time(first_unit, backend, stop)
    })?;
    if let Some(unit_time) = unit_times.first() {
        let seconds = (unit_time.opening + unit_time.tasks) * units / threads;
        return Ok(PartTime::About { seconds });
    }

    // The timing ran out of time, so the saved count's own pace may tell more.
    let saved_steps = saved.ledger().records()[part.number].subtotal.steps as f64;
    let seconds = saved.histories.core_seconds_per_step() * saved_steps / threads;
    if seconds.is_finite() && seconds > limit {
        Ok(PartTime::About { seconds })
    } else {
        Ok(PartTime::Over { seconds: limit })
    }
}
