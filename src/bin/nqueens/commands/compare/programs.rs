//! Comparing two programs by many short pairs of runs. Both runs of a pair meet about the same
//! noise, and the order alternates, so drift cancels out of their ratio.

use super::verdict::{Comparison, IN_DOUBT};
use crate::failure::{Failure, Outcome};
use crate::measure::child::Limits;
use crate::measure::fault::{Fault, Kind};
use crate::measure::solver::Solver;
use crate::measure::subject::{Setting, Subject};
use crate::running::progress::{self, Display};
use crate::{options, signals};
use n_queens::{Engine, Kernel, MAX_SIZE};
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// The fewest pairs that give a 99% interval.
const LEAST_PAIRS: usize = 8;
/// Solvers are tried at every size up to this.
const SMALL: usize = 10;

/// The base, then the candidate.
type Pair = [Subject; 2];

pub struct Pairs {
    timed: Vec<Pair>,
    untimed: Vec<Pair>,
}

#[derive(clap::Args)]
#[group(id = "program_options")]
#[command(next_help_heading = "For two programs")]
pub struct Args {
    /// About how long to spend; every case gets at least 8 pairs
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = options::seconds)]
    seconds: Duration,
    /// Give up on a program if one run takes this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = options::seconds)]
    timeout: Duration,
    /// The board's size [default: one that takes 10 to 50 ms]
    #[arg(long, value_name = "N", value_parser = options::number(0..=MAX_SIZE))]
    size: Option<usize>,
    /// Engines [default: bitmask,color-split]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = options::engine())]
    engine: Vec<Engine>,
    /// The kernel [default: auto]
    #[arg(long, ignore_case = true, value_parser = options::kernel())]
    kernel: Option<Kernel>,
    /// Thread counts; 0 means all [default: 1,0]
    #[arg(short, long, value_name = "LIST", value_delimiter = ',', value_parser = options::threads())]
    threads: Vec<usize>,
    #[command(flatten)]
    progress: progress::Args,
}

impl Args {
    /// Whether any option chooses the cases.
    pub fn has_cases(&self) -> bool {
        self.size.is_some()
            || self.kernel.is_some()
            || !self.engine.is_empty()
            || !self.threads.is_empty()
    }

    pub fn builds(&self, programs: [PathBuf; 2]) -> Outcome<Pairs> {
        let (all, kernel) = (
            n_queens::default_threads()?,
            self.kernel.unwrap_or_default(),
        );
        let mut settings = Vec::new();
        for &engine in options::or(&self.engine, &options::TUNED) {
            for &threads in options::or(&self.threads, &[1, 0]) {
                let threads = if threads == 0 { all } else { threads };
                let size = self.size.unwrap_or(short_size(engine, threads));
                let setting = Setting {
                    engine,
                    kernel,
                    size,
                    threads,
                };
                settings.extend(Some(setting).filter(|it| !settings.contains(it)));
            }
        }
        let pair = |setting| {
            programs
                .clone()
                .map(|program| Subject::Nqueens(program, setting))
        };
        Ok(Pairs {
            timed: settings.into_iter().map(pair).collect(),
            untimed: Vec::new(),
        })
    }

    pub fn solvers(&self, solvers: &[Solver]) -> Outcome<Pairs> {
        let size = self.size.ok_or_else(|| {
            Failure::usage("--commands needs a --size: take one that runs for 10 to 100 ms")
        })?;
        let pair = |n| {
            Ok([
                Subject::solver(&solvers[0], n)?,
                Subject::solver(&solvers[1], n)?,
            ])
        };
        let small = (1..size).filter(|&n| n <= SMALL || n == size - 1).map(pair);
        Ok(Pairs {
            timed: vec![pair(size)?],
            untimed: small.collect::<Outcome<_>>()?,
        })
    }
}

pub fn compare(pairs: &Pairs, args: &Args, comparison: &mut Comparison) -> Result<(), Fault> {
    let Pairs { timed, untimed } = pairs;
    signals::deferred(|stop| {
        let limits = &Limits {
            stop,
            timeout: args.timeout,
        };
        // The base's warm-up comes first, since nothing can be judged by one that does not work.
        timed[0][0].run(limits)?;
        trial(untimed, limits, comparison)?;
        timed[0][1].run(limits)?;
        let mut cases = Vec::from_iter(timed.iter().map(|it| it.each_ref().map(Subject::case)));
        let mut open: Vec<usize> = (0..timed.len()).collect();
        for round in ["compare", "compare, in doubt", "compare, still in doubt"] {
            let (started, display) = (Instant::now(), Display::new(&args.progress, round));
            let (mut done, mut fraction) = (0, 0.0);
            while fraction < 1.0 && !open.is_empty() {
                for (index, side) in open.iter().flat_map(|&it| [(it, done), (it, done + 1)]) {
                    cases[index][side % 2].add(timed[index][side % 2].run(limits)?)?;
                }
                done += 1;
                let (elapsed, by_pairs) = (started.elapsed(), done as f64 / LEAST_PAIRS as f64);
                fraction = elapsed
                    .div_duration_f64(args.seconds)
                    .min(by_pairs)
                    .min(1.0);
                let remaining = elapsed.as_secs_f64() * (1.0 / fraction - 1.0);
                display.show(
                    fraction,
                    elapsed,
                    Duration::try_from_secs_f64(remaining).ok(),
                );
            }
            comparison.rows = cases
                .iter()
                .map(|it| comparison.paired(it.each_ref()))
                .collect();
            open.retain(|&index| comparison.rows[index].code == IN_DOUBT);
        }
        Ok(())
    })
}

/// Wherever the base is right, the candidate must be.
fn trial(pairs: &[Pair], limits: &Limits, comparison: &mut Comparison) -> Result<(), Fault> {
    let mut unchecked = Vec::new();
    for [base, candidate] in pairs {
        match (base.run(limits), candidate.run(limits)) {
            (_, Err(it)) if matches!(it.kind, Kind::Interrupted | Kind::CannotRun) => {
                return Err(it);
            }
            (Ok(_), Err(fault)) => {
                return Err(Fault {
                    kind: Kind::WrongAnswer,
                    ..fault
                });
            }
            (Err(_), Err(_)) => unchecked.push(base.case().n.to_string()),
            (_, Ok(_)) => {}
        }
    }
    if !unchecked.is_empty() {
        comparison.note(format!(
            "neither program is right at n = {}",
            unchecked.join(", ")
        ));
    }
    Ok(())
}

/// A size that takes 10 to 50 ms. Each size takes some six times as long as the one before.
fn short_size(engine: Engine, threads: usize) -> usize {
    let on_one_thread = match engine {
        Engine::Auto | Engine::ColorSplit => 15,
        Engine::Bitmask => 14,
        _ => 10,
    };
    on_one_thread + (threads * 3 / 2).ilog(6) as usize
}
