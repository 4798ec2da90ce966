//! Taking the two kinds of score, for `nqueens score`.

use super::phase;
use super::workload::{self, Workload};
use crate::failure::Outcome;
use crate::measure::case::TimedRun;
use crate::measure::report::{Conditions, PointsReport, ScorePhase, WholeCountReport};
use crate::measure::{load, stats};
use crate::running::progress::Display;
use n_queens::{Board, Counter, ErrorKind, Kernel};
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// One thread gets half of the time, but no more than this: a long run is for loading all of them.
const LONGEST_ALONE: Duration = Duration::from_secs(10);
/// A count's own rate is uneven, so the machine's is taken for this long before it and after it.
const PROBE_LENGTH: Duration = Duration::from_millis(500);

/// The settings that both kinds of score are taken with.
pub struct Scorer<'a> {
    pub kernel: Kernel,
    /// The value of `--threads`, in which 0 stands for the default.
    pub threads: usize,
    /// A signal sets this flag.
    pub stop: &'a AtomicBool,
    pub display: &'a Display,
}

impl Scorer<'_> {
    /// Measures the workload's rate on one thread and then on all, in `length` altogether.
    pub fn points(&self, length: Duration, mut conditions: Conditions) -> Outcome<PointsReport> {
        let threads = self.most_threads(&conditions);
        let workload = Workload::warm_up(self.kernel)?;
        let started = Instant::now();
        let run_phase = |threads: usize, phase_length: Duration| -> Outcome<ScorePhase> {
            let show_rate = |rate: Option<f64>| {
                let detail = rate.map(|rate| format!("threads {threads}: {rate:.1} points"));
                self.display.set_detail(detail);
                self.show_time_used(started.elapsed(), length);
            };
            phase::run(
                threads,
                phase_length,
                self.stop,
                || workload.count(),
                show_rate,
            )
        };
        let alone = LONGEST_ALONE.min(length / 2);
        let (phases, other_load) = load::during(|| -> Outcome<_> {
            Ok([run_phase(1, alone)?, run_phase(threads, length - alone)?])
        });
        let [single_thread, all_threads] = phases?;
        conditions.other_load = other_load;
        conditions.cut_short = self.stop.load(Ordering::Relaxed);
        Ok(PointsReport {
            conditions,
            workload_version: workload::VERSION,
            kernel: self.kernel.to_string(),
            threads,
            single_thread,
            all_threads,
        })
    }

    fn show_time_used(&self, elapsed: Duration, length: Duration) {
        // The last counts end a little late, and 100% would say that the run is over.
        let fraction = elapsed.div_duration_f64(length).min(0.999);
        self.display
            .show(fraction, elapsed, Some(length.saturating_sub(elapsed)));
    }

    /// Times one count, between two probes of the machine's speed.
    pub fn whole_count(&self, size: usize, conditions: Conditions) -> Outcome<WholeCountReport> {
        let workload = Workload::warm_up(self.kernel)?;
        // More threads than CPUs would take turns, and make a probe's rate uneven.
        let probe_threads = self
            .most_threads(&conditions)
            .min(conditions.machine.threads);
        let probe = || -> Outcome<Option<f64>> {
            let phase = phase::run(
                probe_threads,
                PROBE_LENGTH,
                self.stop,
                || workload.count(),
                drop,
            )?;
            Ok(phase.score())
        };
        let (report, other_load) = load::during(|| -> Outcome<_> {
            let rate_before = probe()?;
            let mut report = self.time_count(size, conditions)?;
            if let (Some(before), Some(after)) = (rate_before, probe()?) {
                report.swing = stats::swing(vec![before, after]);
            }
            Ok(report)
        });
        let mut report = report?;
        report.conditions.other_load = other_load;
        Ok(report)
    }

    /// Counts as `nqueens N` does: the library chooses the engine, the plan and the default threads.
    fn time_count(&self, size: usize, mut conditions: Conditions) -> Outcome<WholeCountReport> {
        let fraction_done = Cell::new(0.0);
        let counter = Counter::new(Board::new(size)?)
            .kernel(self.kernel)
            .threads(self.threads)
            .cancel_on(self.stop)
            .on_progress(|progress| {
                fraction_done.set(progress.fraction);
                self.display.update(progress);
            });
        let started = Instant::now();
        let finished = match counter.run() {
            Ok(count) => Some(TimedRun::from(count)),
            Err(error) if error.kind() == ErrorKind::Cancelled => None,
            Err(error) => return Err(error.into()),
        };
        conditions.cut_short = finished.is_none();
        let mut report = WholeCountReport {
            n: size,
            seconds: started.elapsed().as_secs_f64(),
            fraction_done: fraction_done.get(),
            count: None,
            steps: None,
            engine: None,
            kernel: self.kernel.to_string(),
            threads: self.most_threads(&conditions),
            swing: None,
            conditions,
        };
        if let Some(run) = finished {
            report.seconds = run.seconds;
            report.fraction_done = 1.0;
            report.count = Some(run.count);
            report.steps = run.steps;
            report.engine = run.engine;
            report.threads = run.threads.unwrap_or(report.threads);
        }
        Ok(report)
    }

    /// The threads that the user asked for, or else one for each CPU.
    fn most_threads(&self, conditions: &Conditions) -> usize {
        match self.threads {
            0 => conditions.machine.threads,
            threads => threads,
        }
    }
}
