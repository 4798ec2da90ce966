//! Timing the fixed cases of a score.

use super::{figures, phase, workload};
use crate::failure::Outcome;
use crate::measure::report::Report;
use crate::measure::stats;
use crate::measure::subject::{Setting, published_total};
use crate::running::progress::Display;
use n_queens::ErrorKind;
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// One thread gets half of the time, but no more than this: a long run is for loading all of them.
const LONGEST_ALONE: Duration = Duration::from_secs(10);
/// A count's own rate is uneven, so the machine's is taken for this long before it and after it.
const PROBE: Duration = Duration::from_millis(500);

/// The workload's rate on one thread, and on all.
pub fn points(
    setting: Setting,
    length: Duration,
    stop: &AtomicBool,
    display: &Display,
) -> Outcome<Report> {
    let count = || workload::count(setting.kernel);
    // A warm-up.
    count()?;
    let started = Instant::now();
    let phase = |threads, its_length| {
        let case = Setting { threads, ..setting }.case();
        phase::run(case, its_length, stop, count, |rate| {
            let elapsed = started.elapsed();
            display.set_detail(rate.map(|rate| format!("threads {threads}: {rate:.1} points")));
            let fraction = elapsed.div_duration_f64(length).min(0.999);
            display.show(fraction, elapsed, Some(length.saturating_sub(elapsed)));
        })
    };
    let alone = LONGEST_ALONE.min(length / 2);
    let cases = vec![phase(1, alone)?, phase(setting.threads, length - alone)?];
    let (cut_short, workload_version) = (stop.load(Ordering::Relaxed), Some(workload::VERSION));
    Ok(Report {
        cases,
        cut_short,
        workload_version,
        ..Report::default()
    })
}

/// The time of one whole count, on a machine with `cpus`.
pub fn whole(
    setting: Setting,
    cpus: usize,
    stop: &AtomicBool,
    display: &Display,
) -> Outcome<Report> {
    published_total(setting.size)?;
    let probe = || -> Outcome<Option<f64>> {
        let case = workload::setting(setting.kernel, setting.threads.min(cpus)).case();
        Ok(figures::points(&phase::run(
            case,
            PROBE,
            stop,
            || workload::count(setting.kernel),
            drop,
        )?))
    };
    let (before, started, fraction) = (probe()?, Instant::now(), Cell::new(0.0));
    let counter = workload::whole(setting)?
        .cancel_on(stop)
        .on_progress(|progress| {
            fraction.set(progress.fraction);
            display.update(progress);
        });
    let mut case = setting.case();
    match counter.run() {
        Ok(count) => case.add(count.into())?,
        Err(it) if it.kind() == ErrorKind::Cancelled => {
            case.samples.push(started.elapsed().as_secs_f64())
        }
        Err(error) => return Err(error.into()),
    }
    let cut_short = case.count.is_none();
    let fraction_done = Some(if cut_short { fraction.get() } else { 1.0 });
    let probed_swing = before
        .zip(probe()?)
        .and_then(|rates| stats::swing(vec![rates.0, rates.1]));
    Ok(Report {
        cases: vec![case],
        cut_short,
        fraction_done,
        probed_swing,
        ..Report::default()
    })
}
