//! Comparing two programs by many short pairs of runs. Both runs of a pair meet about the same
//! noise, and the order alternates, so drift cancels out of their ratio.

use super::child;
use super::verdict::Row;
use crate::commands::bench::report::{self, decimal};
use crate::common::failure::{Failure, Outcome};
use crate::common::options;
use crate::common::reports::stats;
use crate::common::running::progress;
use n_queens::{Engine, Kernel, MAX_SIZE};
use serde::Deserialize;
use std::path::Path;
use std::time::{Duration, Instant};

/// The fewest pairs that give a 99% interval.
const LEAST_PAIRS: usize = 8;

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
}

impl Args {
    /// Whether any option chooses the cases.
    pub fn has_cases(&self) -> bool {
        self.size.is_some()
            || self.kernel.is_some()
            || !self.engine.is_empty()
            || !self.threads.is_empty()
    }

    fn trials(&self) -> Outcome<Vec<Trial>> {
        let all = n_queens::default_threads()?;
        let kernel = self.kernel.unwrap_or_default();
        let mut trials = Vec::new();
        for &engine in options::or(&self.engine, &options::TUNED) {
            for &threads in options::or(&self.threads, &[1, 0]) {
                let threads = if threads == 0 { all } else { threads };
                let size = self.size.unwrap_or(short_size(engine, threads));
                let name = report::name(engine, kernel, size, threads);
                let command = format!(
                    "count {size} --engine {engine} --kernel {kernel} --threads {threads} --format json"
                );
                if trials.iter().all(|trial: &Trial| trial.name != name) {
                    trials.push(Trial { name, size, command, pairs: Vec::new() });
                }
            }
        }
        Ok(trials)
    }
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

#[derive(Clone, Copy, Deserialize)]
struct Run {
    seconds: f64,
    #[serde(with = "decimal")]
    count: u128,
    #[serde(with = "decimal")]
    steps: u128,
}

struct Trial {
    name: String,
    size: usize,
    command: String,
    /// The base's run, then the candidate's.
    pairs: Vec<[Run; 2]>,
}

impl Trial {
    fn run(&self, program: &Path, timeout: Duration) -> Outcome<Run> {
        let printed = child::run(program, &self.command, timeout)?;
        let run =
            serde_json::from_slice(&printed).ok().filter(|run: &Run| report::is_time(run.seconds));
        run.ok_or_else(|| {
            let (program, command) = (program.display(), &self.command);
            Failure::usage(format!(
                "`{program} {command}` printed no JSON with seconds, count and steps"
            ))
        })
    }

    fn pair(&self, [base, candidate]: [&Path; 2], timeout: Duration) -> Outcome<[Run; 2]> {
        if self.pairs.len().is_multiple_of(2) {
            Ok([self.run(base, timeout)?, self.run(candidate, timeout)?])
        } else {
            let first = self.run(candidate, timeout)?;
            Ok([self.run(base, timeout)?, first])
        }
    }

    fn row(self) -> Row {
        let ratios: Vec<f64> =
            self.pairs.iter().map(|[old, new]| new.seconds / old.seconds).collect();
        let counts = || self.pairs.iter().map(|pair| pair.map(|run| run.count));
        // One wrong run among many is a wrong count.
        let odd =
            counts().find(|&[old, new]| old != new || n_queens::check(self.size, new).is_err());
        Row {
            size: self.size,
            typical_seconds: stats::median(
                self.pairs.iter().map(|[old, new]| (old.seconds * new.seconds).sqrt()),
            ),
            counts: odd.unwrap_or(self.pairs[0].map(|run| run.count)),
            steps: self.pairs[0].map(|run| run.steps),
            ratio: stats::paired(&ratios),
            name: self.name,
        }
    }
}

pub fn compare(programs: [&Path; 2], args: &Args, progress: &progress::Args) -> Outcome<Vec<Row>> {
    let mut trials = args.trials()?;
    let (started, display) = (Instant::now(), progress::Display::new(progress, "compare"));
    // A warm-up, which also brings both programs into the page cache.
    trials[0].pair(programs, args.timeout)?;
    while trials[0].pairs.len() < LEAST_PAIRS || started.elapsed() < args.seconds {
        for trial in &mut trials {
            trial.pairs.push(trial.pair(programs, args.timeout)?);
        }
        let elapsed = started.elapsed();
        let by_pairs = trials[0].pairs.len() as f64 / LEAST_PAIRS as f64;
        let fraction = elapsed.div_duration_f64(args.seconds).min(by_pairs).min(1.0);
        let remaining = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 / fraction - 1.0));
        display.show(fraction, elapsed, remaining.ok());
    }
    Ok(trials.into_iter().map(Trial::row).collect())
}
