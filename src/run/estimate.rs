//! Predicting a count's time from a sample of its units.
//!
//! Units are drawn with the odds of their cost, and timed on many threads at once, since those slow
//! each other down as they will in the count. The rest of the cost is taken at the samples' mean pace.

use super::schedule::scattered;
use super::threads::usable_cpus;
use super::{Progress, Runner, WorkerPool};
use crate::engine::{Stop, StopOnPanic, TunedPlan, UnitTime, lock};
use crate::error::Result;
use crate::ledger::Ledger;
use crate::simd::Backend;
use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

/// Sampling lasts for this long, and then goes on until it has `WANTED_SAMPLES`.
const SAMPLING_TIME: Duration = Duration::from_secs(3);
const WANTED_SAMPLES: usize = 16;
/// One sample of a large board takes many seconds, so none is begun after this time.
const LAST_START: Duration = Duration::from_secs(32);
/// At this time the samples that are under way are dropped, unless no other has ended.
const DEADLINE: Duration = Duration::from_secs(55);
/// The parts share this many seconds for timing a unit again, which matters only if they are few.
const REPEATING_SECONDS: f64 = 24.0;
/// A machine's pace over a long run strays by about this share from its pace in a short one.
const DRIFT: f64 = 0.15;
/// A count of a moment strays further: by this share at most, and by `JITTER_SECONDS`.
const JITTER: f64 = 0.6;
const JITTER_SECONDS: f64 = 0.003;

/// What a count would take.
pub(crate) struct Prediction {
    pub wall_time: SecondsRange,
    /// The seconds of all its threads together.
    pub core_seconds: f64,
    pub threads: usize,
    pub memory_bytes: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SecondsRange {
    pub likely: f64,
    pub least: f64,
    pub most: f64,
}

impl SecondsRange {
    fn after(self, seconds: f64) -> Self {
        Self {
            likely: self.likely + seconds,
            least: self.least + seconds,
            most: self.most + seconds,
        }
    }

    /// Widens the range of a short count, in which a busy moment of the machine does not average out.
    fn with_jitter(self) -> Self {
        let factor = 1.0 + JITTER / (1.0 + self.likely / SAMPLING_TIME.as_secs_f64());
        Self {
            likely: self.likely,
            least: self.least / factor,
            most: self.most * factor + JITTER_SECONDS,
        }
    }
}

#[derive(Clone, Copy)]
struct UnitSample {
    cost: f64,
    time: UnitTime,
}

impl UnitSample {
    fn seconds(&self) -> f64 {
        self.time.opening + self.time.tasks
    }
}

impl Runner<'_> {
    /// Predicts a count of `parts` of an empty `ledger`. `planning` is the time that the plan took.
    pub fn predict(
        &self,
        plan: &dyn TunedPlan,
        ledger: &Ledger,
        parts: &[usize],
        planning: Duration,
    ) -> Result<Prediction> {
        let workers = self.start_workers(plan, ledger, parts)?;
        workers.start_all();
        let mut prediction = Prediction {
            wall_time: SecondsRange::default(),
            core_seconds: 0.0,
            threads: workers.thread_count(),
            memory_bytes: workers.capacity.total_bytes,
        };
        if parts.is_empty() {
            return Ok(prediction);
        }
        let cost_of = |&part: &usize| ledger.cost_of(part, plan).total;
        let costs: Vec<f64> = parts.iter().map(cost_of).collect();
        let sampling = Sampling {
            plan,
            ledger,
            backend: self.backend,
            stop: Stop::default(),
            started: Instant::now(),
            repeating_seconds: REPEATING_SECONDS / parts.len() as f64,
            drawn_parts: Mutex::new(draw(&costs).into_iter().map(|at| parts[at]).collect()),
            begun: AtomicUsize::new(0),
            samples: Mutex::default(),
        };
        // Threads past the CPUs would gain nothing, and only slow the samples down.
        let parallel = prediction.threads.min(usable_cpus());
        let samplers = workers.capacity.open_units.min(parts.len()).min(parallel);
        self.take_samples(&sampling, &workers, samplers)?;

        let samples = lock(&sampling.samples);
        let work = CoreSeconds::extrapolate(&samples, costs.iter().sum());
        let wall_time = work.spread_over(parallel as f64, &samples);
        prediction.wall_time = wall_time.after(planning.as_secs_f64()).with_jitter();
        prediction.core_seconds = work.likely + planning.as_secs_f64();
        Ok(prediction)
    }

    fn take_samples(
        &self,
        sampling: &Sampling,
        workers: &WorkerPool,
        samplers: usize,
    ) -> Result<()> {
        let sample_all = || {
            if !workers.has_threads() {
                return sampling.sample_until_done();
            }
            rayon::scope(|scope| {
                for _ in 0..samplers {
                    scope.spawn(|_| sampling.sample_until_done());
                }
            });
        };
        self.supervise(workers, &sampling.stop, sample_all, || {
            let taken = lock(&sampling.samples).len();
            let elapsed = sampling.started.elapsed();
            if taken > 0 && elapsed > DEADLINE {
                sampling.stop.request();
            }
            self.report(Progress {
                fraction: share_done(taken, elapsed).min(0.99),
                elapsed,
                ..Progress::at_start(workers)
            });
            Ok(())
        })
    }
}

/// What the threads that take samples share.
struct Sampling<'a> {
    plan: &'a dyn TunedPlan,
    ledger: &'a Ledger,
    backend: Backend,
    stop: Stop,
    started: Instant,
    /// The most time to spend on timing one unit again.
    repeating_seconds: f64,
    /// The parts that wait for their turn.
    drawn_parts: Mutex<VecDeque<usize>>,
    begun: AtomicUsize,
    samples: Mutex<Vec<UnitSample>>,
}

impl Sampling<'_> {
    /// A sample that was begun is finished, or slow units would be missed.
    fn sample_until_done(&self) {
        let _guard = StopOnPanic(&self.stop);
        while let Some(part) = self.next_part() {
            let unit = fastrand::Rng::with_seed(part as u64).u64(self.ledger.units_of(part));
            let Some(time) = self.mean_time(unit) else {
                return self.stop.request();
            };
            let cost = self.plan.cost(unit);
            lock(&self.samples).push(UnitSample { cost, time });
        }
    }

    fn next_part(&self) -> Option<usize> {
        let begun = self.begun.fetch_add(1, Ordering::Relaxed);
        if begun > 0 && share_done(begun, self.started.elapsed()) >= 1.0 {
            return None;
        }
        lock(&self.drawn_parts).pop_front()
    }

    /// One timing of a long unit can be off by half. So it takes more, for up to a tenth of the time
    /// that the unit would take.
    fn mean_time(&self, unit: u64) -> Option<UnitTime> {
        let started = Instant::now();
        let mut times = vec![self.plan.time(unit, self.backend, &self.stop)?];
        let seconds = self.repeating_seconds.min(times[0].tasks / 10.0);
        while started.elapsed().as_secs_f64() < seconds {
            times.push(self.plan.time(unit, self.backend, &self.stop)?);
        }
        Some(UnitTime {
            opening: mean(times.iter().map(|time| time.opening)),
            tasks: mean(times.iter().map(|time| time.tasks)),
        })
    }
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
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
    let mut total = 0.0;
    let mut running_totals = Vec::new();
    for cost in costs {
        total += cost;
        running_totals.push(total);
    }
    let mut is_drawn = vec![false; costs.len()];
    let mut drawn = Vec::new();
    for attempt in 1..=4 * costs.len() {
        let point = total * f64::from(scattered(attempt)) / 2_f64.powi(32);
        let index = running_totals.partition_point(|&end| end < point);
        if !std::mem::replace(&mut is_drawn[index], true) {
            drawn.push(index);
        }
    }
    drawn
}

/// The time of some work on one thread.
#[derive(Default)]
struct CoreSeconds {
    likely: f64,
    standard_error: f64,
}

impl CoreSeconds {
    /// The samples' own time, and the rest of the cost at their mean pace.
    fn extrapolate(samples: &[UnitSample], total_cost: f64) -> Self {
        if samples.is_empty() {
            return Self::default();
        }
        let paces = || samples.iter().map(|sample| sample.seconds() / sample.cost);
        let pace = mean(paces());
        let variance = mean(paces().map(|each| (each - pace).powi(2)));
        let sampled_seconds: f64 = samples.iter().map(UnitSample::seconds).sum();
        let sampled_cost: f64 = samples.iter().map(|sample| sample.cost).sum();
        let other_cost = (total_cost - sampled_cost).max(0.0);
        Self {
            likely: sampled_seconds + other_cost * pace,
            standard_error: other_cost * (variance / samples.len() as f64).sqrt(),
        }
    }

    /// The wall time on so many threads. Its range is two standard errors and the drift to either side.
    fn spread_over(&self, threads: f64, samples: &[UnitSample]) -> SecondsRange {
        if self.likely == 0.0 {
            return SecondsRange::default();
        }
        // No unit ends sooner than this, however few others there are to fill the threads.
        let alone = |sample: &UnitSample| sample.time.opening + sample.time.tasks / threads;
        let longest_unit = samples.iter().map(alone).fold(0.0, f64::max);
        let likely = longest_unit.max(self.likely / threads);
        let margin = 1.0 + DRIFT + 2.0 * self.standard_error / self.likely;
        SecondsRange {
            likely,
            least: likely / margin,
            most: likely * margin,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(opening: f64, tasks: f64) -> UnitSample {
        UnitSample {
            cost: 2.0,
            time: UnitTime { opening, tasks },
        }
    }

    fn wall_time(samples: &[UnitSample], total_cost: f64, threads: f64) -> SecondsRange {
        CoreSeconds::extrapolate(samples, total_cost).spread_over(threads, samples)
    }

    #[test]
    fn the_range_widens_with_the_scatter_of_the_samples() {
        let steady = wall_time(&[sample(0.0, 2.0); 2], 400.0, 1.0);
        assert_eq!(
            [steady.likely, steady.least, steady.most],
            [400.0, 400.0 / 1.15, 400.0 * 1.15]
        );
        let scattered = wall_time(&[sample(0.0, 1.0), sample(1.0, 2.0)], 400.0, 1.0);
        assert_eq!(scattered.likely, 400.0);
        assert!((scattered.most - 740.0).abs() < 0.1, "{scattered:?}");
        assert_eq!(wall_time(&[], 0.0, 1.0), SecondsRange::default());
    }

    #[test]
    fn threads_do_not_shorten_the_opening_of_a_lone_unit() {
        assert_eq!(wall_time(&[sample(1.0, 20.0)], 2.0, 10.0).likely, 3.0);
    }

    #[test]
    fn costly_parts_are_drawn_first_and_none_twice() {
        assert_eq!(draw(&[1.0, 1000.0, 1.0, 1000.0]), [3, 1]);
        assert_eq!(draw(&[]), [0; 0]);
    }
}
