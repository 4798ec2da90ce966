//! The one runner: it spreads a plan's units over a rayon pool, and watches them from the caller's
//! thread, so that workers never wait for a display or a disk.

mod progress;
mod schedule;
mod threads;

pub use progress::Progress;
pub(crate) use threads::wanted_threads;
pub use threads::{MAX_THREADS, default_threads};

use crate::engine::{Plan, Stop};
use crate::error::{Error, Result};
use crate::ledger::Ledger;
use crate::simd::Backend;
use progress::Meter;
use schedule::Schedule;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// How often the caller's thread looks at the workers.
const TICK: Duration = Duration::from_millis(100);

/// What every kind of run takes from the caller.
pub(crate) struct Runner<'a> {
    pub backend: Backend,
    pub threads: usize,
    /// Whether the work takes less time than starting a pool would.
    pub tiny: bool,
    pub cancel: Option<&'a AtomicBool>,
    pub on_progress: Option<&'a dyn Fn(Progress)>,
}

impl Runner<'_> {
    /// Counts what `ledger` lacks of `parts`, and returns the threads used.
    pub fn run(&self, plan: &dyn Plan, ledger: &mut Ledger, parts: &[usize]) -> Result<usize> {
        let started = Instant::now();
        let schedule = Schedule::new(ledger, parts);
        let threads = self.threads_for(schedule.units_left());
        let meter = self.on_progress.map(|_| Meter::new(plan, ledger, parts, threads));
        let (schedule, ledger) = (Mutex::new(schedule), Mutex::new(ledger));
        let report = || {
            if let Some((on_progress, meter)) = self.on_progress.zip(meter.as_ref()) {
                let progress = meter.read(&lock(&ledger), started.elapsed());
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
            Ok(TICK)
        })?;
        report();
        Ok(threads)
    }

    fn threads_for(&self, units: u64) -> usize {
        if self.tiny { 1 } else { units.clamp(1, self.threads as u64) as usize }
    }

    /// Runs `work` on each of `threads` threads until all return. Meanwhile it calls `watch`, which
    /// says how long to wait for the next call. An error or a cancellation stops the workers.
    fn supervise(
        &self,
        threads: usize,
        work: impl Fn(&Stop) -> Option<()> + Sync,
        mut watch: impl FnMut() -> Result<Duration>,
    ) -> Result<()> {
        let mut look = || match self.cancel {
            Some(flag) if flag.load(Ordering::Relaxed) => Err(Error::cancelled()),
            _ => watch(),
        };
        let stop = Stop::default();
        let mut pause = look()?;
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
            while finished.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                pause = look()?;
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
