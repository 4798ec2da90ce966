//! Comparing two programs by many short pairs of runs. Both runs of a pair meet about the same
//! noise, and the order alternates, so drift cancels out of their ratio.

use super::cases::{GateCases, Invocation};
use super::change::{Limit, Status};
use super::comparison::{CaseResult, Comparison};
use super::sides::Sides;
use crate::measure::case::Case;
use crate::measure::child::RunLimits;
use crate::measure::fault::{Fault, FaultKind};
use crate::running::progress::{self, Display};
use crate::{options, signals};
use std::time::{Duration, Instant};

/// The fewest pairs that give a 99% interval.
const LEAST_PAIRS: usize = 8;
/// The progress bar's label for each round of `--seconds`. A later round times only the cases
/// that have not passed.
const ROUNDS: [&str; 3] = ["compare", "compare, in doubt", "compare, still in doubt"];

#[derive(clap::Args)]
#[group(id = "program_options")]
#[command(next_help_heading = "For two programs")]
pub struct Args {
    /// About how long to spend; cases in doubt get up to three times as long
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = options::seconds)]
    seconds: Duration,
    /// Give up on a program if one run takes this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = options::seconds)]
    timeout: Duration,
    #[command(flatten)]
    progress: progress::Args,
}

/// Checks and times the cases, and adds their results to `comparison`.
pub fn compare(cases: &GateCases, args: &Args, comparison: &mut Comparison) -> Result<(), Fault> {
    signals::deferred(|stop| {
        let limits = &RunLimits {
            stop,
            timeout: args.timeout,
        };
        let mut timings: Vec<PairedTiming> = cases.timed.iter().map(PairedTiming::new).collect();
        // The base goes first, so that a mistake in its command is not blamed on the candidate.
        for timing in &mut timings {
            timing.warm_up_base(limits)?;
        }
        check_untimed(&cases.untimed, limits, comparison)?;
        for timing in &timings {
            timing.programs.candidate.run(limits)?;
        }

        time_in_rounds(&mut timings, comparison.limit, args, limits)?;
        for timing in &timings {
            match &timing.base_fault {
                Some(fault) => comparison.add_uncompared(&timing.samples.base.name, fault),
                None => comparison.results.push(timing.result(comparison.limit)),
            }
        }
        Ok(())
    })
}

/// Fails unless the candidate is right in each of these cases where the base is.
fn check_untimed(
    cases: &[Sides<Invocation>],
    limits: &RunLimits,
    comparison: &mut Comparison,
) -> Result<(), Fault> {
    let mut unchecked_sizes = Vec::new();
    for programs in cases {
        let base_is_right = programs.base.run(limits).is_ok();
        let Err(fault) = programs.candidate.run(limits) else {
            continue;
        };
        if matches!(fault.kind, FaultKind::Interrupted | FaultKind::CannotRun) {
            return Err(fault);
        }
        if base_is_right {
            // The command is known to work, so even a crash is a regression, and not bad usage.
            return Err(Fault {
                kind: FaultKind::WrongAnswer,
                ..fault
            });
        }
        unchecked_sizes.push(programs.base.case().n.to_string());
    }
    if !unchecked_sizes.is_empty() {
        let sizes = unchecked_sizes.join(", ");
        comparison.note(format!("neither program is right at n = {sizes}"));
    }
    Ok(())
}

/// Times all cases for one round, and those in doubt for more.
fn time_in_rounds(
    timings: &mut [PairedTiming],
    limit: Limit,
    args: &Args,
    limits: &RunLimits,
) -> Result<(), Fault> {
    let mut undecided: Vec<&mut PairedTiming> = timings.iter_mut().collect();
    for label in ROUNDS {
        time_round(&mut undecided, label, args, limits)?;
        let result = |timing: &PairedTiming| timing.result(limit);
        // After one clear failure, no further run could change the exit code.
        if undecided
            .iter()
            .any(|timing| result(timing).fails_clearly())
        {
            break;
        }
        // A narrow failure is timed again too, since among many cases one can come by chance.
        undecided.retain(|timing| result(timing).status != Status::Pass);
    }
    Ok(())
}

/// Runs a pair of each case in turn, for `--seconds` and at least `LEAST_PAIRS` times. A case whose
/// base has failed is taken off the list.
fn time_round(
    timings: &mut Vec<&mut PairedTiming>,
    label: &str,
    args: &Args,
    limits: &RunLimits,
) -> Result<(), Fault> {
    let started = Instant::now();
    let display = Display::new(&args.progress, label);
    let mut pairs = 0;
    let mut fraction_done = 0.0;
    loop {
        timings.retain(|timing| timing.base_fault.is_none());
        if timings.is_empty() || fraction_done >= 1.0 {
            return Ok(());
        }
        for timing in timings.iter_mut() {
            timing.run_pair(limits)?;
        }
        pairs += 1;

        let elapsed = started.elapsed();
        let by_time = elapsed.div_duration_f64(args.seconds);
        let by_pairs = f64::from(pairs) / LEAST_PAIRS as f64;
        fraction_done = by_time.min(by_pairs).min(1.0);
        let seconds_left = elapsed.as_secs_f64() * (1.0 / fraction_done - 1.0);
        let remaining = Duration::try_from_secs_f64(seconds_left).ok();
        display.show(fraction_done, elapsed, remaining);
    }
}

/// The runs of one case so far.
struct PairedTiming<'a> {
    programs: &'a Sides<Invocation>,
    samples: Sides<Case>,
    /// The base's wrong answer or crash. After one, the case is timed no further.
    base_fault: Option<Fault>,
}

impl<'a> PairedTiming<'a> {
    fn new(programs: &'a Sides<Invocation>) -> Self {
        Self {
            programs,
            samples: programs.map(Invocation::case),
            base_fault: None,
        }
    }

    fn warm_up_base(&mut self, limits: &RunLimits) -> Result<(), Fault> {
        let outcome = self.programs.base.run(limits).map(drop);
        self.excuse_base(outcome)
    }

    /// Runs each side once. They take turns to go first.
    fn run_pair(&mut self, limits: &RunLimits) -> Result<(), Fault> {
        if self.samples.base.samples.len().is_multiple_of(2) {
            self.run_base(limits)?;
            self.run_candidate(limits)
        } else {
            self.run_candidate(limits)?;
            self.run_base(limits)
        }
    }

    fn run_base(&mut self, limits: &RunLimits) -> Result<(), Fault> {
        let run = self.programs.base.run(limits);
        let outcome = run.and_then(|run| self.samples.base.add(run));
        self.excuse_base(outcome)
    }

    fn run_candidate(&mut self, limits: &RunLimits) -> Result<(), Fault> {
        let run = self.programs.candidate.run(limits)?;
        self.samples.candidate.add(run)
    }

    /// Records a bug of the base in place of failing, since the candidate may be its fix.
    fn excuse_base(&mut self, outcome: Result<(), Fault>) -> Result<(), Fault> {
        match outcome {
            Err(fault) if Comparison::excuses_base(&fault) => {
                self.base_fault = Some(fault);
                Ok(())
            }
            outcome => outcome,
        }
    }

    /// The result so far. There must be a pair of runs, and no fault of the base.
    fn result(&self, limit: Limit) -> CaseResult {
        CaseResult::paired(&self.samples.base, &self.samples.candidate, limit)
    }
}
