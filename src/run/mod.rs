//! The one runner: it spreads a plan's units over a rayon pool, and watches them from the caller's
//! thread, so that workers never wait for a display or a disk.

mod estimate;
mod memory;
mod progress;
mod schedule;
mod threads;

pub use progress::Progress;
pub(crate) use progress::share_done;
pub(crate) use threads::wanted_threads;
pub use threads::{MAX_THREADS, default_threads};

use crate::engine::{Plan, Stop, Tally};
use crate::error::{Error, Result};
use crate::ledger::Ledger;
use crate::simd::Backend;
use progress::Meter;
use schedule::Schedule;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub(crate) const TICK: Duration = Duration::from_millis(100);

/// What every kind of run takes from the caller.
pub(crate) struct Runner<'a> {
    pub backend: Backend,
    pub threads: usize,
    /// Whether the work takes less time than starting a pool would.
    pub tiny: bool,
    /// How often the caller's thread looks at the workers.
    pub tick: Duration,
    pub cancel: Option<&'a AtomicBool>,
    pub on_progress: Option<&'a dyn Fn(Progress)>,
}

impl Runner<'_> {
    /// Counts what `ledger` lacks of `parts`, and returns the threads used. At each tick,
    /// `on_tick` gets a way to copy the ledger, and may end the run with an error.
    pub fn run(
        &self,
        plan: &dyn Plan,
        ledger: &mut Ledger,
        parts: &[usize],
        mut on_tick: impl FnMut(&dyn Fn() -> Ledger) -> Result<()>,
    ) -> Result<usize> {
        let started = Instant::now();
        let schedule = Schedule::new(ledger, parts).balanced(plan);
        let units = ledger.units_left(parts);
        let threads = self.threads_for(plan, units);
        let short_of_memory = threads < self.useful_threads(units);
        let meter = self.on_progress.map(|_| Meter::new(plan, ledger, parts));
        let (schedule, ledger) = (Mutex::new(schedule), Mutex::new(ledger));
        let report = || {
            if let Some((on_progress, meter)) = self.on_progress.zip(meter.as_ref()) {
                let progress =
                    meter.read(&lock(&ledger), started.elapsed(), threads, short_of_memory);
                on_progress(progress);
            }
        };
        let backend = self.backend;
        let work = |stop: &Stop| {
            let mut count = plan.worker(backend, stop);
            loop {
                stop.check()?;
                let (part, unit) = lock(&schedule).next()?;
                let tally = count(unit)?;
                lock(&ledger).record(part, unit, tally);
            }
        };
        self.supervise(threads, work, || {
            report();
            on_tick(&|| lock(&ledger).clone())
        })?;
        report();
        Ok(threads)
    }

    /// Counts a whole plan, and returns its tally and the threads used.
    pub fn run_all(&self, plan: &dyn Plan) -> Result<(Tally, usize)> {
        let mut ledger = Ledger::new(plan.units());
        let parts = ledger.all_parts();
        let threads = self.run(plan, &mut ledger, &parts, |_| Ok(()))?;
        Ok((ledger.total().expect("a run ends early only with an error"), threads))
    }

    pub fn threads_for(&self, plan: &dyn Plan, units: u64) -> usize {
        memory::workers_that_fit(self.useful_threads(units), plan.worker_bytes())
    }

    fn useful_threads(&self, units: u64) -> usize {
        if self.tiny { 1 } else { units.clamp(1, self.threads as u64) as usize }
    }

    /// Runs `work` on each of `threads` threads until all return. Meanwhile it calls `watch` at each
    /// tick. An error or a cancellation stops the workers.
    fn supervise(
        &self,
        threads: usize,
        work: impl Fn(&Stop) -> Option<()> + Sync,
        mut watch: impl FnMut() -> Result<()>,
    ) -> Result<()> {
        let mut look = || match self.cancel {
            Some(flag) if flag.load(Ordering::Relaxed) => Err(Error::cancelled()),
            _ => watch(),
        };
        let stop = Stop::default();
        look()?;
        if self.tiny {
            work(&stop);
            return Ok(());
        }
        threads::pool(threads)?.in_place_scope(|scope| {
            let _stop_on_exit = StopOnDrop(&stop);
            // Nothing is sent: the channel closes when the last worker drops its end.
            let (running, finished) = mpsc::channel::<()>();
            for _ in 0..threads {
                let (running, work, stop) = (running.clone(), &work, &stop);
                scope.spawn(move |_| {
                    work(stop);
                    drop(running);
                });
            }
            drop(running);
            while finished.recv_timeout(self.tick) == Err(RecvTimeoutError::Timeout) {
                look()?;
            }
            Ok(())
        })
    }
}

/// Stops the workers however the watcher leaves, a panic in the caller's callback included.
struct StopOnDrop<'a>(&'a Stop);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.request();
    }
}

/// rayon passes a worker's panic on to the caller, so poisoning has nothing to add.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
