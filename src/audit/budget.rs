//! The time of an audit, and how `Audit::run` and the steps divide it among themselves.

use std::time::{Duration, Instant};

/// The time that an audit, or one step of it, may still take.
#[derive(Clone, Copy)]
pub(super) struct TimeBudget {
    /// When the whole audit began.
    pub audit_started: Instant,
    /// The time limit for the whole audit, if it has one.
    pub audit_limit: Option<Duration>,
    /// When this budget runs out, or `None` if it never does.
    pub deadline: Option<Instant>,
}

impl TimeBudget {
    /// The budget of a whole audit.
    pub fn new(started: Instant, limit: Option<Duration>) -> Self {
        Self {
            audit_started: started,
            audit_limit: limit,
            deadline: limit.and_then(|limit| started.checked_add(limit)),
        }
    }

    /// The seconds until the deadline. They are infinite if there is none.
    pub fn seconds_left(&self) -> f64 {
        let Some(deadline) = self.deadline else {
            return f64::INFINITY;
        };
        let left = deadline.saturating_duration_since(Instant::now());
        left.as_secs_f64()
    }

    /// A budget that runs out `seconds` from now. A time too long for the clock never runs out.
    pub fn ending_in(self, seconds: f64) -> Self {
        let time = Duration::try_from_secs_f64(seconds).ok();
        Self {
            deadline: time.and_then(|time| Instant::now().checked_add(time)),
            ..self
        }
    }

    /// A budget for this share, from 0 to 1, of the time that is left.
    pub fn share(self, share: f64) -> Self {
        self.ending_in(share * self.seconds_left())
    }

    /// Equal budgets for `count` users, one after another. Each is worked out only when it is taken,
    /// so time that one user leaves goes to those after it.
    pub fn turns(self, count: usize) -> impl Iterator<Item = Self> {
        (0..count).map(move |turn| {
            let users_left = count - turn;
            self.share(1.0 / users_left as f64)
        })
    }
}
