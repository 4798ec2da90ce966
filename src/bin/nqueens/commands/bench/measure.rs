//! Timing the cases. They take turns, so that a machine's drift falls on all alike.

use super::cases::{Entry, Sweep};
use crate::measure::fault::{Fault, Kind};
use crate::measure::reports::bench::{self, Case, Faulty, Report};
use crate::measure::reports::machine::Machine;
use crate::measure::{Subject, Timer};
use crate::running::progress::Display;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

const RUNS: std::ops::RangeInclusive<usize> = 3..=50;
/// A first run that is shorter than this was the warm-up. A longer one has no need of one.
const WARM_SECONDS: f64 = 0.5;

/// A benchmark under way. Its steps break at a signal.
struct Bench<'a> {
    entries: &'a [Entry],
    timer: &'a Timer<'a>,
    display: &'a Display,
    started: Instant,
    /// For each entry, its case once it has run, unless it has had a fault.
    cases: Vec<Option<Case>>,
    faults: Vec<Faulty>,
}

pub fn all(
    machine: Machine,
    sweep: &Sweep,
    runs: Option<usize>,
    timer: &Timer,
    display: &Display,
) -> Report {
    let cases = sweep.entries.iter().map(|_| None).collect();
    let (entries, started) = (&sweep.entries, Instant::now());
    let mut bench = Bench { entries, timer, display, started, cases, faults: Vec::new() };
    let runs_of = |case: &Case| {
        let fitting = (sweep.seconds_each / case.samples[0]) as usize;
        runs.unwrap_or(fitting.clamp(*RUNS.start(), *RUNS.end()))
    };
    let cut_short = bench.first_runs().is_break() || bench.later_runs(runs_of).is_break();
    Report::new(machine, bench.cases.into_iter().flatten().collect(), bench.faults, cut_short)
}

impl Bench<'_> {
    fn first_runs(&mut self) -> ControlFlow<()> {
        for (index, entry) in self.entries.iter().enumerate() {
            // Until each case has run once, its length is unknown.
            let fraction = 0.1 * index as f64 / self.entries.len() as f64;
            self.display.show(fraction, self.started.elapsed(), None);
            if self.is_left_out(entry) {
                continue;
            }
            let run = self.timer.time(&entry.subject).and_then(|run| match run.seconds {
                ..WARM_SECONDS => self.timer.time(&entry.subject),
                _ => Ok(run),
            });
            let threads = entry.subject.setting().map(|setting| setting.threads);
            match run
                .map(|run| Case::new(entry.program.clone(), entry.subject.size(), threads, run))
            {
                // `auto` can turn out to be an engine that was also named.
                Ok(case) if self.cases.iter().flatten().any(|it| it.name == case.name) => {}
                Ok(case) => self.cases[index] = Some(case),
                Err(fault) => self.record(index, fault)?,
            }
        }
        ControlFlow::Continue(())
    }

    fn later_runs(&mut self, runs_of: impl Fn(&Case) -> usize) -> ControlFlow<()> {
        // When each turn is due, whose it is, and about how long it takes.
        let mut turns: Vec<(f64, usize, f64)> = Vec::new();
        for (index, case) in self.cases.iter().enumerate() {
            let Some(case) = case else { continue };
            let runs = runs_of(case);
            turns.extend((1..runs).map(|run| (run as f64 / runs as f64, index, case.samples[0])));
        }
        turns.sort_by(|a, b| a.0.total_cmp(&b.0));
        let planned: f64 = turns.iter().map(|&(_, _, seconds)| seconds).sum();
        let mut left = planned;
        for (_, index, seconds) in turns {
            let remaining = Duration::try_from_secs_f64(left).ok();
            self.display.show(1.0 - 0.9 * left / planned, self.started.elapsed(), remaining);
            if let Err(fault) = self.run_again(index) {
                self.record(index, fault)?;
            }
            left -= seconds;
        }
        self.display.show(1.0, self.started.elapsed(), Some(Duration::ZERO));
        ControlFlow::Continue(())
    }

    fn run_again(&mut self, index: usize) -> Result<(), Fault> {
        let entry = &self.entries[index];
        if self.is_left_out(entry) {
            self.cases[index] = None;
        }
        let Some(case) = &mut self.cases[index] else { return Ok(()) };
        let run = self.timer.time(&entry.subject)?;
        if (run.count, run.steps()) != (case.count, case.steps()) {
            let message = format!("two runs of {} differ in count or steps", case.name);
            return Err(Kind::WrongAnswer.because(message));
        }
        case.samples.push(run.seconds);
        Ok(())
    }

    /// A wrong answer or a crash may be that of one size. The other faults would only come again.
    fn is_left_out(&self, entry: &Entry) -> bool {
        self.faults.iter().any(|faulty| {
            faulty.program.is_some()
                && faulty.program == entry.program
                && faulty.n < entry.subject.size()
                && !matches!(faulty.fault.kind, Kind::WrongAnswer | Kind::Crash)
        })
    }

    fn record(&mut self, index: usize, mut fault: Fault) -> ControlFlow<()> {
        if fault.kind == Kind::Interrupted {
            return ControlFlow::Break(());
        }
        let Entry { program, subject } = &self.entries[index];
        // Reports get published, and our own path could name the user.
        if let Subject::Nqueens(path, _) = subject {
            fault.message = fault.message.replace(&path.display().to_string(), "nqueens");
        }
        self.display.note(&fault.message);
        let n = subject.size();
        let name = match (program, subject.setting()) {
            (None, Some(ours)) => bench::name(ours.engine, ours.kernel, n, ours.threads),
            (program, _) => bench::program_name(program.as_deref().unwrap_or_default(), n),
        };
        self.cases[index] = None;
        self.faults.push(Faulty { name, n, program: program.clone(), fault });
        ControlFlow::Continue(())
    }
}
