//! Predicting a count's time from a sample of its units.

use super::schedule::scattered;
use super::threads::usable_cpus;
use super::{Progress, Runner, StopOnPanic, lock};
use crate::engine::{Stop, TunedPlan, UnitTime};
use crate::error::Result;
use crate::ledger::Ledger;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// It samples for this long, and then on until it has `WANTED_SAMPLES`.
const SAMPLING_TIME: Duration = Duration::from_secs(3);
const WANTED_SAMPLES: usize = 16;
/// One sample of a large board takes many seconds. None is begun after the first of these times.
/// At the second, those that are under way are dropped, unless no other has ended.
const LAST_START: Duration = Duration::from_secs(32);
const DEADLINE: Duration = Duration::from_secs(55);
/// The parts share so many seconds for timing a unit again, which matters only if they are few.
const REPEATING_SECONDS: f64 = 24.0;
/// A machine's pace over a long run strays about this far from its pace in a short one.
const DRIFT: f64 = 0.15;
/// A count of a moment strays further: by this share at most, and by this many seconds.
const JITTER: f64 = 0.6;
const JITTER_SECONDS: f64 = 0.003;

#[derive(Clone, Copy)]
struct Sample {
    cost: f64,
    time: UnitTime,
}

impl Runner<'_> {
    /// Predicts the time of `parts` of an empty `ledger`: the most likely, the least and the most, and
    /// on how many threads. It samples on many at once, since they slow each other down as they will
    /// in the run. `planning` is the time that the plan took.
    pub fn predict(
        &self,
        plan: &dyn TunedPlan,
        ledger: &Ledger,
        parts: &[usize],
        planning: Duration,
    ) -> Result<([f64; 3], usize)> {
        let workers = self.start_workers(plan, ledger, parts)?;
        if parts.is_empty() {
            return Ok(([0.0; 3], workers.threads));
        }
        let costs: Vec<f64> = parts
            .iter()
            .map(|&part| ledger.cost_of(part, plan).total)
            .collect();
        let draws = Mutex::new(
            draw(&costs)
                .into_iter()
                .map(|index| parts[index])
                .enumerate(),
        );
        let (backend, stop, samples) = (self.backend, Stop::default(), Mutex::new(Vec::new()));
        let started = Instant::now();
        let sample = || -> Option<()> {
            let _guard = StopOnPanic(&stop);
            loop {
                let (taken, part) = lock(&draws).next()?;
                // A sample that was begun is finished, or slow units would be missed.
                (taken == 0 || share_done(taken, started.elapsed()) < 1.0).then_some(())?;
                let unit = fastrand::Rng::with_seed(part as u64).u64(ledger.units_of(part));
                let seconds = REPEATING_SECONDS / parts.len() as f64;
                let time = mean_time(seconds, || plan.time(unit, backend, &stop))?;
                lock(&samples).push(Sample {
                    cost: plan.cost(unit),
                    time,
                });
            }
        };
        let samplers = workers.open_units.min(parts.len());
        let sample_all = || match workers.pool {
            Some(_) => _ = rayon::broadcast(|thread| (thread.index() < samplers).then(sample)),
            None => _ = sample(),
        };
        self.supervise(&workers, &stop, sample_all, || {
            let (taken, elapsed) = (lock(&samples).len(), started.elapsed());
            if taken > 0 && elapsed > DEADLINE {
                stop.request();
            }
            let fraction = share_done(taken, elapsed).min(0.99);
            let progress = Progress {
                fraction,
                elapsed,
                ..Progress::at_start(&workers)
            };
            self.on_progress
                .inspect(|on_progress| on_progress(progress));
            Ok(())
        })?;
        // Threads past the CPUs gain nothing, unless the samples were slowed by them already.
        let parallel = workers.threads.min(usable_cpus()).max(samplers);
        let seconds = extrapolate(&lock(&samples), costs.iter().sum(), parallel as f64);
        let seconds = with_jitter(seconds.map(|seconds| seconds + planning.as_secs_f64()));
        Ok((seconds, workers.threads))
    }
}

/// One timing of a long unit can be off by half. So it takes more, for up to a tenth of that time.
fn mean_time(seconds: f64, time: impl Fn() -> Option<UnitTime>) -> Option<UnitTime> {
    let (started, mut times) = (Instant::now(), vec![time()?]);
    while started.elapsed().as_secs_f64() < seconds.min(times[0].tasks / 10.0) {
        times.push(time()?);
    }
    let mean = |of: fn(&UnitTime) -> f64| times.iter().map(of).sum::<f64>() / times.len() as f64;
    Some(UnitTime {
        opening: mean(|time| time.opening),
        tasks: mean(|time| time.tasks),
    })
}

/// How far the sampling has come. It ends at 1.
fn share_done(samples: usize, elapsed: Duration) -> f64 {
    let of_samples = samples as f64 / WANTED_SAMPLES as f64;
    of_samples
        .min(elapsed.div_duration_f64(SAMPLING_TIME))
        .max(elapsed.div_duration_f64(LAST_START))
}

/// Indices into `costs`, each at most once, with the odds of their costs and spread evenly.
fn draw(costs: &[f64]) -> Vec<usize> {
    let running_sums = costs.iter().scan(0.0, |sum, cost| {
        *sum += cost;
        Some(*sum)
    });
    let ends: Vec<f64> = running_sums.collect();
    let mut is_drawn = vec![false; costs.len()];
    let draws = (1..=4 * costs.len()).map(|draw| {
        let point = ends[ends.len() - 1] * f64::from(scattered(draw)) / 2_f64.powi(32);
        ends.partition_point(|&end| end < point)
    });
    draws
        .filter(|&index| !std::mem::replace(&mut is_drawn[index], true))
        .collect()
}

/// The samples' own time, and the rest of the cost at their mean pace. The range is two standard
/// errors and the drift to either side.
fn extrapolate(samples: &[Sample], total_cost: f64, threads: f64) -> [f64; 3] {
    let seconds = |sample: &Sample| sample.time.opening + sample.time.tasks;
    let sampled_seconds: f64 = samples.iter().map(seconds).sum();
    if sampled_seconds == 0.0 {
        return [0.0; 3];
    }
    let paces: Vec<f64> = samples
        .iter()
        .map(|sample| seconds(sample) / sample.cost)
        .collect();
    let pace = paces.iter().sum::<f64>() / paces.len() as f64;
    let error = paces
        .iter()
        .map(|each| (each - pace).powi(2))
        .sum::<f64>()
        .sqrt()
        / paces.len() as f64;
    let rest = (total_cost - samples.iter().map(|sample| sample.cost).sum::<f64>()).max(0.0);
    let thread_seconds = sampled_seconds + rest * pace;
    // No unit ends sooner than this, however few others there are to fill the threads.
    let alone = |Sample { time, .. }: &Sample| time.opening + time.tasks / threads;
    let likely = samples
        .iter()
        .map(alone)
        .fold(thread_seconds / threads, f64::max);
    let margin = 1.0 + DRIFT + 2.0 * error * rest / thread_seconds;
    [likely, likely / margin, likely * margin]
}

/// Widens the range of a short count, in which a busy moment of the machine does not average out.
fn with_jitter([likely, least, most]: [f64; 3]) -> [f64; 3] {
    let factor = 1.0 + JITTER / (1.0 + likely / SAMPLING_TIME.as_secs_f64());
    [likely, least / factor, most * factor + JITTER_SECONDS]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(opening: f64, tasks: f64) -> Sample {
        Sample {
            cost: 2.0,
            time: UnitTime { opening, tasks },
        }
    }

    #[test]
    fn the_range_widens_with_the_scatter_of_the_samples() {
        let steady = extrapolate(&[sample(0.0, 2.0); 2], 400.0, 1.0);
        assert_eq!(steady, [400.0, 400.0 / 1.15, 400.0 * 1.15]);
        let scattered = extrapolate(&[sample(0.0, 1.0), sample(1.0, 2.0)], 400.0, 1.0);
        assert_eq!(scattered[0], 400.0);
        assert!((scattered[2] - 740.0).abs() < 0.1, "{scattered:?}");
        assert_eq!(extrapolate(&[], 0.0, 1.0), [0.0; 3]);
    }

    #[test]
    fn threads_do_not_shorten_the_opening_of_a_lone_unit() {
        assert_eq!(extrapolate(&[sample(1.0, 20.0)], 2.0, 10.0)[0], 3.0);
    }

    #[test]
    fn costly_parts_are_drawn_first_and_none_twice() {
        assert_eq!(draw(&[1.0, 1000.0, 1.0, 1000.0]), [3, 1]);
        assert_eq!(draw(&[]), [0; 0]);
    }
}
