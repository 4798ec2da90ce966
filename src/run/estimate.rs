//! Predicting a count's time from a sample of its units.

use super::schedule::Schedule;
use super::{Runner, lock};
use crate::engine::{Plan, Stop};
use crate::error::Result;
use crate::ledger::Ledger;
use std::sync::Mutex;
use std::time::{Duration, Instant};

const SAMPLING_TIME: Duration = Duration::from_secs(3);
const LEAST_SAMPLES: usize = 8;
/// A machine's pace over a long run strays about this far from its pace in a short one.
const DRIFT: f64 = 0.15;

#[derive(Clone, Copy)]
struct Sample {
    weight: f64,
    seconds: f64,
}

/// A predicted time: the most likely, the least and the most.
pub(crate) struct Prediction {
    pub seconds: [f64; 3],
    pub threads: usize,
}

impl Runner<'_> {
    /// Samples on all threads at once, since they slow each other down as they will in the run.
    pub fn predict(&self, plan: &dyn Plan) -> Result<Prediction> {
        let ledger = Ledger::new(plan.units());
        let parts = ledger.all_parts();
        let total_weight = super::progress::Meter::new(plan, &ledger, &parts).total;
        let threads = self.threads_for(plan, plan.units());
        let schedule = Mutex::new(Schedule::new(&ledger, &parts).take(parts.len()).enumerate());
        let samples = Mutex::new(Vec::new());
        let (backend, started) = (self.backend, Instant::now());
        let work = |stop: &Stop| {
            let mut time = plan.timer(backend, stop);
            loop {
                let (taken, (part, _)) = lock(&schedule).next()?;
                // A sample that was begun is finished, or slow units would be missed.
                (taken < LEAST_SAMPLES || started.elapsed() < SAMPLING_TIME).then_some(())?;
                let unit = fastrand::Rng::with_seed(part as u64).u64(ledger.units_of(part));
                let sample = Sample { seconds: time(unit)?, weight: plan.weight(unit) };
                lock(&samples).push(sample);
            }
        };
        self.supervise(threads, work, || Ok(()))?;
        let thread_seconds = extrapolate(&lock(&samples), total_weight);
        Ok(Prediction { seconds: thread_seconds.map(|seconds| seconds / threads as f64), threads })
    }
}

/// A ratio estimate, with two standard errors and the drift to either side.
fn extrapolate(samples: &[Sample], total_weight: f64) -> [f64; 3] {
    let weight: f64 = samples.iter().map(|sample| sample.weight).sum();
    let seconds: f64 = samples.iter().map(|sample| sample.seconds).sum();
    if weight == 0.0 || seconds == 0.0 {
        return [0.0; 3];
    }
    let pace = seconds / weight;
    let squares: f64 = samples.iter().map(|s| (s.seconds - pace * s.weight).powi(2)).sum();
    let unsampled = (1.0 - weight / total_weight).max(0.0);
    let error = (squares * unsampled).sqrt() / seconds;
    let (likely, margin) = (pace * total_weight, 1.0 + DRIFT + 2.0 * error);
    [likely, likely / margin, likely * margin]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_range_widens_with_the_scatter_of_the_samples() {
        let samples = |seconds: [f64; 2]| seconds.map(|seconds| Sample { weight: 2.0, seconds });
        let steady = extrapolate(&samples([2.0, 2.0]), 400.0);
        assert_eq!(steady, [400.0, 400.0 / 1.15, 400.0 * 1.15]);
        let scattered = extrapolate(&samples([1.0, 3.0]), 400.0);
        assert_eq!(scattered[0], 400.0);
        assert!((scattered[2] - 741.4).abs() < 0.1, "{scattered:?}");
        assert_eq!(extrapolate(&[], 0.0), [0.0; 3]);
    }
}
