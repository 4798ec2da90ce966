//! Keeping some threads busy for a time, and measuring their rate in each interval of it.

use crate::failure::{Failure, Outcome};
use crate::measure::case::Case;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{OnceLock, mpsc};
use std::time::{Duration, Instant};

/// An interval is about a second, unless that would make fewer or more than these.
const INTERVALS: [usize; 2] = [10, 1000];

/// The counts that were finished in each interval. Times are in intervals from the start.
struct Log {
    /// A count that spans several intervals is shared among them, by the time that it spent in each.
    counts: Vec<f64>,
    /// For each thread, when its latest count ended.
    ends: Vec<f64>,
}

impl Log {
    fn add(&mut self, thread: usize, end: f64) {
        let start = std::mem::replace(&mut self.ends[thread], end);
        let spanned = self
            .counts
            .iter_mut()
            .enumerate()
            .take(end.ceil() as usize)
            .skip(start as usize);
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
}

/// Has each thread of `case` repeat `count`, and gives it a sample for each interval that was
/// complete before any `stop`. Meanwhile `show` gets the latest rate, once there is one.
pub fn run(
    case: Case,
    length: Duration,
    stop: &AtomicBool,
    count: impl Fn() -> Outcome + Sync,
    show: impl Fn(Option<f64>),
) -> Outcome<Case> {
    let threads = case.threads.unwrap_or(1);
    let intervals = (length.as_secs() as usize).clamp(INTERVALS[0], INTERVALS[1]);
    let interval = length.as_secs_f64().max(1e-6) / intervals as f64;
    let mut log = Log {
        counts: vec![0.0; intervals],
        ends: vec![0.0; threads],
    };
    let (count, started) = (&count, &OnceLock::<Instant>::new());
    std::thread::scope(|scope| -> Outcome {
        // Threads work until nobody listens, so that the load stays even to the end.
        let (sender, ends) = mpsc::channel();
        let workers = (0..threads).map(|thread| {
            let sender = sender.clone();
            let work = move || {
                let started = started.wait();
                while sender.send((thread, count(), started.elapsed())).is_ok() {}
            };
            std::thread::Builder::new().spawn_scoped(scope, || n_queens::as_worker(work))
        });
        let workers = workers.collect::<Result<Vec<_>, _>>();
        started.get_or_init(Instant::now);
        let workers = workers.map_err(|cause| {
            Failure::usage(format!(
                "cannot start {threads} threads: {cause}; ask for fewer"
            ))
        })?;
        // A worker ends early only by a panic, which the scope passes on.
        let is_stopped = || stop.load(Relaxed) || workers.iter().any(|it| it.is_finished());
        while log.complete().len() < intervals && !is_stopped() {
            // Waking for each count would cost points.
            std::thread::sleep(Duration::from_millis(50));
            for (thread, outcome, end) in ends.try_iter() {
                outcome.map(|()| log.add(thread, end.as_secs_f64() / interval))?;
            }
            show(log.complete().last().map(|counts| counts / interval));
        }
        Ok(())
    })?;
    let samples = log
        .complete()
        .iter()
        .map(|counts| interval / counts)
        .collect();
    Ok(Case {
        samples,
        interval_seconds: Some(interval),
        ..case
    })
}

#[test]
fn a_count_is_shared_among_the_intervals_that_it_spans() {
    let mut log = Log {
        counts: vec![0.0; 3],
        ends: vec![0.0; 2],
    };
    log.add(0, 0.5);
    log.add(0, 2.5);
    assert_eq!(
        (&log.counts[..], log.complete()),
        (&[1.25, 0.5, 0.25][..], &[][..])
    );
    log.add(1, 4.0);
    assert_eq!(log.complete(), [1.5, 0.75]);
    log.add(0, 3.5);
    assert_eq!(log.complete(), [1.5, 0.75, 1.0]);
}

#[test]
fn one_wrong_result_ends_a_long_run() {
    let counts = std::sync::atomic::AtomicUsize::new(0);
    let faulty = || {
        std::thread::sleep(Duration::from_millis(1));
        if counts.fetch_add(1, Relaxed) == 4 {
            Err(Failure::check("wrong"))
        } else {
            Ok(())
        }
    };
    let (case, stop) = (
        Case {
            threads: Some(3),
            ..Case::default()
        },
        AtomicBool::new(false),
    );
    assert_eq!(
        run(case, Duration::from_secs(1 << 20), &stop, faulty, drop)
            .err()
            .unwrap()
            .code,
        1
    );
}
