//! Checking a saved count. Whatever its options, an audit compares the totals and the files, tests
//! the engine's method, recounts parts by the engine, and recounts those again by the plain route.
//!
//! | Module | Job |
//! |---|---|
//! | `evidence` | Makes those checks of one route, which is a count under one numbering |
//! | `recount` | Draws parts, and counts them again |
//! | `clock` | Stops all of that on time |
//! | `report` | Says what was confirmed, and what was not |

mod clock;
mod evidence;
mod recount;
mod report;
#[cfg(test)]
mod tests;

pub use evidence::Check;
pub use report::AuditReport;

use crate::board::Board;
use crate::checkpoint::Checkpoints;
use crate::error::{Error, Result};
use crate::run::Runner;
use clock::Clock;
use evidence::Evidence;
use recount::Recounter;
use std::path::Path;
use std::time::{Duration, Instant};

const DEFAULT_TIME: Duration = Duration::from_secs(30);

/// The checks to make of a saved count. [`Counter::run_audit`](crate::Counter::run_audit) runs them.
///
/// ```
/// use n_queens::{Audit, Board, Counter};
///
/// let folder = tempfile::tempdir()?;
/// let counter = Counter::new(Board::new(12)?).checkpoint(folder.path());
/// counter.run()?;
/// let report = counter.run_audit(&Audit::open([folder.path()], 7)?.sample(3))?;
/// report.verdict()?;
/// assert_eq!((report.solutions, report.recounted_parts.len()), (Some(14_200), 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Audit {
    /// One or more. If there are several, all are complete.
    routes: Vec<Checkpoints>,
    seed: u64,
    sample: Option<usize>,
    time: Option<Duration>,
}

impl Audit {
    /// Reads checkpoint files, and folders of them. They may hold complete counts of one board by
    /// several engines or plan versions. `seed` decides every random choice.
    ///
    /// # Errors
    /// As [`Checkpoints::open`], but records that disagree are left for the report.
    /// [`Incomplete`](crate::ErrorKind::Incomplete) if one of several counts is unfinished.
    pub fn open(paths: impl IntoIterator<Item = impl AsRef<Path>>, seed: u64) -> Result<Self> {
        let routes = Checkpoints::read_by_numbering(paths)?;
        if routes.len() > 1
            && let Some(missing) = routes.iter().find_map(Checkpoints::what_is_missing)
        {
            return Err(missing.adding("until then, audit each route by itself"));
        }
        Ok(Self {
            routes,
            seed,
            sample: None,
            time: None,
        })
    }

    /// Draws this many parts of each route, in place of all. The audit then has no time limit,
    /// unless it is given one.
    pub fn sample(self, parts: usize) -> Self {
        Self {
            sample: Some(parts),
            ..self
        }
    }

    /// Ends in about this time, in place of 30 seconds, or sooner if nothing is left to check.
    pub fn within(self, time: Duration) -> Self {
        Self {
            time: Some(time),
            ..self
        }
    }

    /// The board that was counted.
    pub fn board(&self) -> &Board {
        self.routes[0].board()
    }

    pub(crate) fn run(&self, runner: &Runner) -> Result<AuditReport> {
        let started = Instant::now();
        let begin = |saved| Evidence::new(saved, runner, self.sample, self.seed);
        let mut routes: Vec<Evidence> = self.routes.iter().map(begin).collect::<Result<_>>()?;
        if routes.len() > 1 {
            let name = format!("totals of {} routes, against each other", routes.len());
            routes[0]
                .checks
                .insert(0, Check::new(name, self.compare_totals()));
        }
        // A count that has failed already is not worth days of looking for its wrong part.
        let has_failed = routes
            .iter()
            .flat_map(|route| &route.checks)
            .any(|check| !check.passed());
        let time = self
            .time
            .or((self.sample.is_none() || has_failed).then_some(DEFAULT_TIME));
        let clock = Clock::start(runner, started, time);
        for (route, clock) in routes.iter_mut().zip(clock.turns(self.routes.len())) {
            route.time_one_part(clock)?;
            route.test_method(clock)?;
            route.recount(clock, Recounter::Engine)?;
        }
        if routes.iter().all(|route| !route.has_wrong_part()) {
            for (route, clock) in routes.iter_mut().zip(clock.turns(self.routes.len())) {
                route.recount(clock, Recounter::Plain)?;
            }
        }
        let routes_agree = routes.len() > 1 && self.compare_totals().is_ok();
        let mut reports = routes
            .iter()
            .map(|route| AuditReport::new(route, routes_agree));
        let first = reports.next().expect("there is a route");
        Ok(AuditReport {
            other_routes: reports.collect(),
            ..first
        })
    }

    fn compare_totals(&self) -> Result<()> {
        let total = |saved: &Checkpoints| saved.unchecked_total().expect("routes are complete");
        if self
            .routes
            .iter()
            .all(|saved| total(saved) == total(&self.routes[0]))
        {
            return Ok(());
        }
        let claim = |saved: &Checkpoints| {
            let claim = format!("{} gives {}", saved.job.name, total(saved));
            saved.naming_the_files(Error::mismatch(claim)).to_string()
        };
        let claims: Vec<String> = self.routes.iter().map(claim).collect();
        Err(Error::mismatch(format!(
            "the routes differ: {}",
            claims.join("; but ")
        )))
    }
}
