//! Keeping some threads busy for a time, and measuring their rate in each interval of it.

use crate::failure::{Failure, Outcome};
use crate::measure::case::Case;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

/// An interval is about a second, unless that would make fewer or more than these.
const INTERVALS: [usize; 2] = [10, 1000];

pub struct Phase {
    /// It gives the threads, and gets a sample for each interval.
    pub case: Case,
    pub length: Duration,
}

/// The counts that were finished in each interval. Times are in intervals from the start.
struct Log {
    /// A count that spans several intervals is shared among them, by the time that it spent in each.
    counts: Vec<f64>,
    /// For each thread, when its latest count ended.
    ends: Vec<f64>,
    failure: Option<Failure>,
}

impl Log {
    fn add(&mut self, thread: usize, end: f64) {
        let start = std::mem::replace(&mut self.ends[thread], end);
        let spanned =
            self.counts.iter_mut().enumerate().take(end.ceil() as usize).skip(start as usize);
        for (interval, counts) in spanned {
            let overlap = end.min(interval as f64 + 1.0) - start.max(interval as f64);
            *counts += overlap / (end - start).max(f64::MIN_POSITIVE);
        }
    }

    /// The intervals that every thread has reported on.
    fn complete(&self) -> &[f64] {
        let reported = self.ends.iter().copied().fold(f64::MAX, f64::min);
        &self.counts[..self.counts.len().min(reported as usize)]
    }

    /// Threads work on past the end until all have reached it, so that the load stays even.
    fn is_over(&self) -> bool {
        self.failure.is_some() || self.complete().len() == self.counts.len()
    }
}

fn lock(log: &Mutex<Log>) -> MutexGuard<'_, Log> {
    log.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Phase {
    /// Has each thread repeat `count`. Meanwhile `show` gets the latest rate, once there is one.
    /// After `stop`, the samples are those of the intervals that were complete.
    pub fn run(
        self,
        stop: &AtomicBool,
        count: &(impl Fn() -> Outcome + Sync),
        show: &impl Fn(Option<f64>),
    ) -> Outcome<Case> {
        let threads = self.case.threads.unwrap_or(1);
        let intervals = (self.length.as_secs() as usize).clamp(INTERVALS[0], INTERVALS[1]);
        let interval_seconds = self.length.as_secs_f64().max(1e-6) / intervals as f64;
        let log = Log { counts: vec![0.0; intervals], ends: vec![0.0; threads], failure: None };
        let (log, started) = (&Mutex::new(log), &OnceLock::<Instant>::new());
        let is_stopped = &|| stop.load(Ordering::Relaxed);
        let work = &|thread| {
            let started = started.wait();
            while !lock(log).is_over() && !is_stopped() {
                let (result, elapsed) = (count(), started.elapsed());
                match result {
                    Ok(()) => lock(log).add(thread, elapsed.as_secs_f64() / interval_seconds),
                    Err(failure) => lock(log).failure = Some(failure),
                }
            }
        };
        std::thread::scope(|scope| {
            let start = |thread| {
                let worker = move || n_queens::as_worker(|| work(thread));
                std::thread::Builder::new().spawn_scoped(scope, worker)
            };
            let workers = (0..threads).map(start).collect::<Result<Vec<_>, _>>();
            let workers = workers.unwrap_or_else(|cause| {
                let problem = format!("cannot start {threads} threads: {cause}; ask for fewer");
                lock(log).failure = Some(Failure::usage(problem));
                Vec::new()
            });
            started.get_or_init(Instant::now);
            // A worker ends only when the phase is over, or by a panic, which the scope passes on.
            while !workers.is_empty() && !workers.iter().any(|worker| worker.is_finished()) {
                let latest = lock(log).complete().last().copied();
                show(latest.map(|counts| counts / interval_seconds));
                std::thread::sleep(Duration::from_millis(50));
            }
            // After a panic, the others would wait for that thread for ever.
            let log = &mut *lock(log);
            if !log.is_over() && !is_stopped() {
                log.failure = Some(Failure::usage("a thread ended early"));
            }
        });
        let log = &mut *lock(log);
        let samples = log.complete().iter().map(|counts| interval_seconds / counts).collect();
        let case = Case { samples, interval_seconds: Some(interval_seconds), ..self.case };
        log.failure.take().map_or(Ok(case), Err)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_shared_among_the_intervals_that_it_spans() {
        let mut log = Log { counts: vec![0.0; 3], ends: vec![0.0; 2], failure: None };
        log.add(0, 0.5);
        log.add(0, 2.5);
        assert_eq!((&log.counts[..], log.complete()), (&[1.25, 0.5, 0.25][..], &[][..]));
        log.add(1, 4.0);
        assert_eq!((log.complete(), log.is_over()), (&[1.5, 0.75][..], false));
        log.add(0, 3.5);
        assert_eq!((log.complete(), log.is_over()), (&[1.5, 0.75, 1.0][..], true));
    }
}
