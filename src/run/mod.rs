//! The one runner: it spreads a plan's units over a rayon pool, and watches them from the caller's
//! thread, so that workers never wait for a display or a disk.

mod crew;
mod estimate;
#[cfg(any(windows, test))]
mod groups;
mod memory;
mod progress;
mod ranks;
mod schedule;
mod sharing;
#[cfg(test)]
mod tests;
mod threads;

pub(crate) use crew::Crew;
pub use progress::Progress;
pub use threads::{MAX_THREADS, as_worker, default_threads};
pub(crate) use threads::{chosen_threads, usable_cpus};

use crate::engine::{Plan, Stop, Subtotal, lock};
use crate::error::{Error, ErrorKind, Result};
use crate::ledger::Ledger;
use crate::simd::Backend;
use progress::Meter;
use schedule::Schedule;
use sharing::Work;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

pub(crate) const TICK: Duration = Duration::from_millis(100);

/// What every kind of run takes from the caller.
pub(crate) struct Runner<'a> {
    pub backend: Backend,
    /// `None` means every CPU.
    pub threads: Option<usize>,
    /// Whether the caller's thread has a checkpoint to keep up.
    pub saves: bool,
    /// How often the caller's thread looks at the workers.
    pub tick: Duration,
    pub cancel: Option<&'a AtomicBool>,
    pub on_progress: Option<&'a dyn Fn(Progress)>,
}

impl Runner<'_> {
    /// Starts the threads for what `ledger` lacks of `parts`.
    pub fn crew(&self, plan: &dyn Plan, ledger: &Ledger, parts: &[usize]) -> Result<Crew> {
        // One thread that nobody watches needs no pool, unless it would keep much memory afterwards.
        let is_watched = self.saves || self.cancel.is_some() || self.on_progress.is_some();
        let is_alone = || threads::wanted_threads(self.threads) == 1;
        if plan.is_tiny() || (!is_watched && is_alone() && plan.memory().per_thread == 0) {
            return Ok(Crew::ALONE);
        }
        self.pooled_crew(plan, ledger, parts)
    }

    /// As `crew`, but always in a pool, where the workers can be stopped.
    pub fn pooled_crew(&self, plan: &dyn Plan, ledger: &Ledger, parts: &[usize]) -> Result<Crew> {
        let threads = threads::wanted_threads(self.threads);
        let units = parts
            .iter()
            .flat_map(|&part| ledger.missing_from(part))
            .take(threads);
        let useful: usize = units.map(|unit| plan.useful_threads(unit)).sum();
        Crew::start(useful.clamp(1, threads), plan.memory())
    }

    /// Counts what `ledger` lacks of `parts`. At each tick, `on_tick` gets a way to copy the
    /// ledger, and may end the run with an error.
    pub fn run(
        &self,
        plan: &dyn Plan,
        crew: &Crew,
        ledger: &mut Ledger,
        parts: &[usize],
        mut on_tick: impl FnMut(&dyn Fn() -> Ledger) -> Result<()>,
    ) -> Result<()> {
        let work = Work {
            plan,
            backend: self.backend,
            stop: Stop::default(),
            schedule: Mutex::new(Schedule::new(plan, ledger, parts)),
            meter: Meter::new(plan, ledger, parts, crew),
            ledger: Mutex::new(ledger),
        };
        let report = || {
            self.on_progress
                .map(|on_progress| on_progress(work.meter.read()))
        };
        let count = || match crew.pool {
            Some(_) => work.share_out(crew.open_units),
            None => _ = work.count_alone(),
        };
        self.supervise(crew, &work.stop, count, || {
            report();
            on_tick(&|| lock(&work.ledger).clone())
        })?;
        report();
        Ok(())
    }

    /// Counts a whole plan, and returns its total and the threads used.
    pub fn run_all(&self, plan: &dyn Plan) -> Result<(Subtotal, usize)> {
        let mut ledger = Ledger::new(plan.units());
        let parts = ledger.all_parts();
        let crew = self.crew(plan, &ledger, &parts)?;
        self.run(plan, &crew, &mut ledger, &parts, |_| Ok(()))?;
        Ok((
            ledger.total().expect("a run ends early only with an error"),
            crew.threads,
        ))
    }

    /// Runs `work` in the crew's pool, if it has one. Meanwhile it calls `watch`
    /// at each tick. An error or a cancellation requests the `stop`.
    fn supervise(
        &self,
        crew: &Crew,
        stop: &Stop,
        work: impl FnOnce() + Send,
        mut watch: impl FnMut() -> Result<()>,
    ) -> Result<()> {
        let mut look = || match self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            true => Err(Error::new(ErrorKind::Cancelled, "stopped before the end")),
            false => watch(),
        };
        look()?;
        let Some(pool) = &crew.pool else {
            work();
            return Ok(());
        };
        pool.in_place_scope(|scope| {
            let _guard = StopOnPanic(stop);
            // Nothing is sent: the channel closes when the work drops its end.
            let (running, finished) = mpsc::channel::<()>();
            scope.spawn(move |_| {
                work();
                drop(running);
            });
            while finished.recv_timeout(self.tick) == Err(RecvTimeoutError::Timeout) {
                look().inspect_err(|_| stop.request())?;
            }
            Ok(())
        })
    }
}

/// Stops all the workers if its own thread panics. rayon would wait for them to finish first.
struct StopOnPanic<'a>(&'a Stop);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.request();
        }
    }
}
