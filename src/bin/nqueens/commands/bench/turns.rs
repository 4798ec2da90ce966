//! Timing the cases of `bench`. They take turns, so that a machine's drift falls on all alike.
//!
//! Each case first runs once, which tells how many runs it has time for. The remaining runs of
//! each case are then spread evenly over the rest of the benchmark.

use super::cases::BenchEntry;
use crate::measure::case::Case;
use crate::measure::child::RunLimits;
use crate::measure::fault::{Fault, FaultKind, FaultLog};
use crate::measure::subject::{Setting, Subject};
use crate::running::progress::Display;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

/// A first run that is shorter than this was the warm-up. A longer one has no need of one.
const WARM_SECONDS: f64 = 0.5;
/// The progress bar gives this share to the first runs, whose length is unknown beforehand.
const FIRST_RUNS_SHARE: f64 = 0.1;
const FEWEST_RUNS: usize = 3;
const MOST_RUNS: usize = 50;

/// How many timed runs a case gets.
#[derive(Clone, Copy)]
pub enum RunCount {
    Exactly(usize),
    /// As many as fit in this many seconds, within limits.
    ToFill(f64),
}

impl RunCount {
    fn for_runs_of(self, seconds: f64) -> usize {
        match self {
            Self::Exactly(runs) => runs,
            Self::ToFill(available) => {
                ((available / seconds) as usize).clamp(FEWEST_RUNS, MOST_RUNS)
            }
        }
    }
}

/// A run that is still to come.
struct Turn {
    /// The share of the benchmark after which it should start.
    due: f64,
    /// The index of its entry.
    index: usize,
    expected_seconds: f64,
}

/// Times the entries, and returns those cases that got a sample or a fault.
pub fn time(
    entries: Vec<BenchEntry>,
    run_count: RunCount,
    limits: &RunLimits,
    display: &Display,
) -> Vec<Case> {
    let mut benchmark = Benchmark {
        entries,
        limits,
        display,
        fault_log: FaultLog::default(),
        started: Instant::now(),
    };
    let turns = benchmark.run_each_once(run_count);
    benchmark.take_turns(&turns);
    let cases = benchmark.entries.into_iter().map(|entry| entry.case);
    cases
        .filter(|case| !case.samples.is_empty() || case.fault.is_some())
        .collect()
}

struct Benchmark<'a> {
    entries: Vec<BenchEntry>,
    limits: &'a RunLimits<'a>,
    display: &'a Display,
    fault_log: FaultLog,
    started: Instant,
}

impl Benchmark<'_> {
    /// Takes the first sample of each case, and returns the later turns in order.
    fn run_each_once(&mut self, run_count: RunCount) -> Vec<Turn> {
        let mut turns = Vec::new();
        for index in 0..self.entries.len() {
            let fraction = FIRST_RUNS_SHARE * index as f64 / self.entries.len() as f64;
            self.display.show(fraction, self.started.elapsed(), None);
            self.take_first_sample(index);
            if self.repeats_earlier_case(index) {
                self.entries[index].case = Case::default();
            }
            let Some(&seconds) = self.entries[index].case.samples.first() else {
                continue;
            };
            let runs = run_count.for_runs_of(seconds);
            turns.extend((1..runs).map(|run| Turn {
                due: run as f64 / runs as f64,
                index,
                expected_seconds: seconds,
            }));
        }
        turns.sort_by(|one, other| one.due.total_cmp(&other.due));
        turns
    }

    fn take_first_sample(&mut self, index: usize) {
        self.run(index);
        let samples = &mut self.entries[index].case.samples;
        let warm_up = samples.pop_if(|seconds| *seconds < WARM_SECONDS);
        if warm_up.is_some() {
            self.run(index);
        }
    }

    /// The engine `auto` can turn out to be one that was also named.
    fn repeats_earlier_case(&self, index: usize) -> bool {
        let name = &self.entries[index].case.name;
        self.entries[..index]
            .iter()
            .any(|earlier| earlier.case.name == *name)
    }

    fn take_turns(&mut self, turns: &[Turn]) {
        let planned_seconds: f64 = turns.iter().map(|turn| turn.expected_seconds).sum();
        let mut seconds_left = planned_seconds;
        for turn in turns {
            if self.is_stopped() {
                return;
            }
            self.run(turn.index);
            seconds_left -= turn.expected_seconds;
            let fraction = 1.0 - (1.0 - FIRST_RUNS_SHARE) * seconds_left / planned_seconds;
            let remaining = Duration::try_from_secs_f64(seconds_left).ok();
            self.display
                .show(fraction, self.started.elapsed(), remaining);
        }
    }

    /// Runs an entry once, unless a fault or a signal has ended its turns.
    fn run(&mut self, index: usize) {
        if self.failed_for_good_at_smaller_size(index) {
            self.entries[index].case.samples.clear();
            return;
        }
        if self.entries[index].case.fault.is_some() || self.is_stopped() {
            return;
        }
        let entry = &mut self.entries[index];
        let outcome = entry
            .subject
            .run(self.limits)
            .and_then(|run| entry.case.add(run));
        name_after_real_engine(entry);
        // A program can die of the very key that stops us, which is no fault of its own.
        if let Err(fault) = outcome
            && !self.is_stopped()
        {
            self.record_fault(index, fault);
        }
    }

    /// A bad answer or a crash may be that of one size. The other faults would only come again.
    fn failed_for_good_at_smaller_size(&self, index: usize) -> bool {
        const LASTING: [FaultKind; 3] = [
            FaultKind::Timeout,
            FaultKind::EndlessOutput,
            FaultKind::CannotRun,
        ];
        let program = &self.entries[index].case.program;
        if program.is_none() {
            return false;
        }
        self.entries[..index]
            .iter()
            .filter(|smaller| smaller.case.program == *program)
            .flat_map(|smaller| &smaller.case.fault)
            .any(|fault| LASTING.contains(&fault.kind))
    }

    /// Prints a fault, and puts it in place of all that its case had measured.
    fn record_fault(&mut self, index: usize, fault: Fault) {
        let case = &mut self.entries[index].case;
        let program = case.program.as_deref().unwrap_or(&case.name);
        for line in self.fault_log.lines_to_print(program, &fault) {
            self.display.note(&line);
        }
        *case = Case {
            name: case.name.clone(),
            n: case.n,
            program: case.program.clone(),
            fault: Some(fault),
            ..Case::default()
        };
    }

    fn is_stopped(&self) -> bool {
        self.limits.stop.load(Ordering::Relaxed)
    }
}

/// Only a run tells which engine `auto` stands for.
fn name_after_real_engine(entry: &mut BenchEntry) {
    let Subject::Library(setting) = entry.subject else {
        return;
    };
    if let Some(Ok(engine)) = entry.case.engine.as_deref().map(str::parse) {
        entry.case.name = Setting { engine, ..setting }.case().name;
    }
}
