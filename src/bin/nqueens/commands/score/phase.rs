//! Keeping some threads busy for a time, and measuring their rate in each interval of it.
//! The module `measure` runs one such phase for each number of threads.

use crate::failure::{Failure, Outcome};
use crate::measure::report::ScorePhase;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{OnceLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

/// An interval is about a second, unless that would make fewer or more of them than these limits.
const FEWEST_INTERVALS: usize = 10;
const MOST_INTERVALS: usize = 1000;
/// The results are collected this often. Waking for each count would cost points.
const POLL_PERIOD: Duration = Duration::from_millis(50);

/// What a worker sends after each count.
struct FinishedCount {
    thread: usize,
    outcome: Outcome,
    /// The time since the start of the phase.
    end: Duration,
}

/// A histogram of the counts over time. Its times are in intervals from the start.
struct Histogram {
    /// The counts in each interval. One that spans several is shared by the time spent in each.
    counts: Vec<f64>,
    /// The time at which each thread's latest count ended.
    latest_ends: Vec<f64>,
}

impl Histogram {
    fn new(intervals: usize, threads: usize) -> Self {
        Self {
            counts: vec![0.0; intervals],
            latest_ends: vec![0.0; threads],
        }
    }

    /// Adds a count, which began when the same thread's previous one ended.
    fn add(&mut self, thread: usize, end: f64) {
        let start = std::mem::replace(&mut self.latest_ends[thread], end);
        let length = (end - start).max(f64::MIN_POSITIVE);
        let after_last = self.counts.len().min(end.ceil() as usize);
        for interval in start as usize..after_last {
            let overlap = end.min(interval as f64 + 1.0) - start.max(interval as f64);
            self.counts[interval] += overlap / length;
        }
    }

    /// The counts of the intervals that every thread has reported on.
    fn complete(&self) -> &[f64] {
        let reported = self.latest_ends.iter().copied().fold(f64::MAX, f64::min);
        &self.counts[..self.counts.len().min(reported as usize)]
    }
}

/// Has each of `threads` repeat `count` for `length`. If `stop` is set sooner, the phase has only
/// the intervals that were complete. Meanwhile `show_rate` gets the latest rate, once there is one.
pub fn run(
    threads: usize,
    length: Duration,
    stop: &AtomicBool,
    count: impl Fn() -> Outcome + Sync,
    show_rate: impl Fn(Option<f64>),
) -> Outcome<ScorePhase> {
    let intervals = (length.as_secs() as usize).clamp(FEWEST_INTERVALS, MOST_INTERVALS);
    let interval_seconds = length.as_secs_f64().max(1e-6) / intervals as f64;
    let rate = |counts: &f64| counts / interval_seconds;
    let mut histogram = Histogram::new(intervals, threads);
    let started = OnceLock::new();
    thread::scope(|scope| -> Outcome {
        let (sender, receiver) = mpsc::channel();
        let spawn = |thread| {
            let (sender, count, started) = (sender.clone(), &count, &started);
            let work = move || repeat_count(thread, count, started, &sender);
            thread::Builder::new().spawn_scoped(scope, || n_queens::as_worker(work))
        };
        let workers: Result<Vec<_>, _> = (0..threads).map(spawn).collect();
        // This releases the workers. It comes before any return, or they would wait for ever.
        started.get_or_init(Instant::now);
        let workers = workers.map_err(|cause| {
            Failure::usage(format!(
                "cannot start {threads} threads: {cause}; ask for fewer"
            ))
        })?;
        while histogram.complete().len() < intervals {
            // A worker ends early only by a panic, which the scope passes on.
            let has_panicked = workers.iter().any(|worker| worker.is_finished());
            if has_panicked || stop.load(Ordering::Relaxed) {
                break;
            }
            thread::sleep(POLL_PERIOD);
            for finished in receiver.try_iter() {
                finished.outcome?;
                histogram.add(
                    finished.thread,
                    finished.end.as_secs_f64() / interval_seconds,
                );
            }
            show_rate(histogram.complete().last().map(rate));
        }
        Ok(())
    })?;
    Ok(ScorePhase {
        interval_seconds,
        points: histogram.complete().iter().map(rate).collect(),
    })
}

/// The work of one thread. It goes on until nobody listens, so that the load is even to the end.
fn repeat_count(
    thread: usize,
    count: impl Fn() -> Outcome,
    started: &OnceLock<Instant>,
    sender: &mpsc::Sender<FinishedCount>,
) {
    let started = started.wait();
    loop {
        let outcome = count();
        let end = started.elapsed();
        if sender
            .send(FinishedCount {
                thread,
                outcome,
                end,
            })
            .is_err()
        {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::atomic::AtomicUsize;

    #[test]
    fn a_count_is_shared_among_the_intervals_that_it_spans() {
        let mut histogram = Histogram::new(3, 2);
        histogram.add(0, 0.5);
        histogram.add(0, 2.5);
        assert_eq!(histogram.counts, [1.25, 0.5, 0.25]);
        assert!(histogram.complete().is_empty());
        histogram.add(1, 4.0);
        assert_eq!(histogram.complete(), [1.5, 0.75]);
        histogram.add(0, 3.5);
        assert_eq!(histogram.complete(), [1.5, 0.75, 1.0]);
    }

    #[test]
    fn one_wrong_result_ends_a_long_run() {
        let counts = AtomicUsize::new(0);
        let fails_once = || {
            thread::sleep(Duration::from_millis(1));
            match counts.fetch_add(1, Ordering::Relaxed) {
                4 => Err(Failure::check("wrong")),
                _ => Ok(()),
            }
        };
        let days = Duration::from_secs(1 << 20);
        let phase = run(3, days, &AtomicBool::new(false), fails_once, drop);
        assert_eq!(phase.err().unwrap().code, 1);
    }
}
