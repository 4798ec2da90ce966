//! Comparing two programs by many short pairs of runs. Both runs of a pair meet about the same
//! noise, and the order alternates, so drift cancels out of their ratio.

use super::verdict::{Row, Time};
use crate::failure::{Failure, Outcome};
use crate::measure::reports::{bench, stats};
use crate::measure::solver::Solver;
use crate::measure::{Run, Setting, Subject, Timer};
use crate::running::progress;
use crate::{options, signals};
use n_queens::{Engine, Kernel, MAX_SIZE};
use std::path::{Path, PathBuf};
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

    /// The cases for two `nqueens` programs.
    pub fn trials(&self, programs: &[PathBuf; 2]) -> Outcome<Vec<Trial>> {
        let all = n_queens::default_threads()?;
        let kernel = self.kernel.unwrap_or_default();
        let mut trials = Vec::new();
        for &engine in options::or(&self.engine, &options::TUNED) {
            for &threads in options::or(&self.threads, &[1, 0]) {
                let threads = if threads == 0 { all } else { threads };
                let size = self.size.unwrap_or(short_size(engine, threads));
                let name = bench::name(engine, kernel, size, threads);
                let setting = Setting { engine, kernel, size, threads };
                let subjects = programs.clone().map(|program| Subject::Nqueens(program, setting));
                if trials.iter().all(|trial: &Trial| trial.name != name) {
                    trials.push(Trial { name, subjects, pairs: Vec::new() });
                }
            }
        }
        Ok(trials)
    }

    /// The one case for two command lines.
    pub fn command_trial(&self, lines: [&Path; 2]) -> Outcome<Trial> {
        let size = self.size.ok_or_else(|| {
            Failure::usage("--commands needs a --size: take one that runs for 10 to 100 ms")
        })?;
        let subject = |line: &Path| {
            let line = line.to_str().ok_or_else(|| Failure::usage("a command must be Unicode"))?;
            Solver::new(line, line, size).map(Subject::Solver)
        };
        let subjects = [subject(lines[0])?, subject(lines[1])?];
        Ok(Trial { name: format!("n{size}"), subjects, pairs: Vec::new() })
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

/// One case. Each pair is the base, then the candidate.
pub struct Trial {
    name: String,
    subjects: [Subject; 2],
    pairs: Vec<[Run; 2]>,
}

impl Trial {
    fn pair(&self, timer: &Timer) -> Outcome<[Run; 2]> {
        let [base, candidate] = &self.subjects;
        if self.pairs.len().is_multiple_of(2) {
            Ok([timer.time(base)?, timer.time(candidate)?])
        } else {
            let first = timer.time(candidate)?;
            Ok([timer.time(base)?, first])
        }
    }

    fn row(self) -> Row {
        let size = self.subjects[0].size();
        let counts = || self.pairs.iter().map(|[old, new]| [old.count, new.count]);
        // One wrong run among many is a wrong count.
        let odd = counts().find(|&[old, new]| old != new || n_queens::check(size, new).is_err());
        let whole: Vec<_> =
            self.pairs.iter().map(|[old, new]| [old.seconds, new.seconds]).collect();
        let own_seconds =
            |[old, new]: &[Run; 2]| Some([old.work.as_ref()?.seconds, new.work.as_ref()?.seconds]);
        let own: Option<Vec<_>> = self.pairs.iter().map(own_seconds).collect();
        let [old, new] = &self.pairs[0];
        Row {
            size,
            counts: odd.unwrap_or([old.count, new.count]),
            steps: old.steps().zip(new.steps()).map(Into::into),
            time: time(own.as_ref().unwrap_or(&whole)),
            process: own.map(|own| process_time(&whole, &own)),
            name: self.name,
        }
    }
}

/// The time of the whole process, without the noise of the count inside it, which would hide a slow
/// start. In each pair the candidate's count is replaced by the base's, times any sure change.
fn process_time(whole: &[[f64; 2]], own: &[[f64; 2]]) -> Time {
    let ratio = time(own).ratio;
    let change = if (ratio.low..=ratio.high).contains(&1.0) { 1.0 } else { ratio.median };
    let steadied = whole.iter().zip(own).map(|(&[old, new], &[old_count, new_count])| {
        [old, (new - new_count + change * old_count).max(1e-9)]
    });
    time(&steadied.collect::<Vec<_>>())
}

fn time(pairs: &[[f64; 2]]) -> Time {
    let ratios: Vec<f64> = pairs.iter().map(|[old, new]| new / old).collect();
    let typical_seconds = stats::median(pairs.iter().map(|[old, new]| (old * new).sqrt()));
    Time { typical_seconds, ratio: stats::paired(&ratios) }
}

pub fn compare(trials: Vec<Trial>, args: &Args, progress: &progress::Args) -> Outcome<Vec<Row>> {
    signals::deferred(|stop| run(trials, args, &Timer { stop, timeout: args.timeout }, progress))
}

fn run(
    mut trials: Vec<Trial>,
    args: &Args,
    timer: &Timer,
    progress: &progress::Args,
) -> Outcome<Vec<Row>> {
    let (started, display) = (Instant::now(), progress::Display::new(progress, "compare"));
    // A warm-up, which also brings both programs into the page cache.
    trials[0].pair(timer)?;
    while trials[0].pairs.len() < LEAST_PAIRS || started.elapsed() < args.seconds {
        for trial in &mut trials {
            trial.pairs.push(trial.pair(timer)?);
        }
        let elapsed = started.elapsed();
        let by_pairs = trials[0].pairs.len() as f64 / LEAST_PAIRS as f64;
        let fraction = elapsed.div_duration_f64(args.seconds).min(by_pairs).min(1.0);
        let remaining = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 / fraction - 1.0));
        display.show(fraction, elapsed, remaining.ok());
    }
    Ok(trials.into_iter().map(Trial::row).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The change in a process that has a count of about 90 ms, give or take a third.
    fn process_change(count_change: f64, starts: [f64; 2]) -> [f64; 2] {
        let counts = [[0.06, 0.12], [0.12, 0.06], [0.09, 0.09]].repeat(4);
        let own: Vec<_> = counts.iter().map(|&[old, new]| [old, new * count_change]).collect();
        let whole: Vec<_> =
            own.iter().map(|[old, new]| [old + starts[0], new + starts[1]]).collect();
        let ratio = process_time(&whole, &own).ratio;
        [ratio.low, ratio.high]
    }

    #[test]
    fn a_slow_start_shows_through_a_noisy_count_unless_a_faster_count_pays_for_it() {
        assert!(process_change(1.0, [0.002, 0.012])[0] > 1.05);
        assert!(process_change(1.0, [0.002; 2]).iter().all(|end| (end - 1.0).abs() < 1e-9));
        assert!(process_change(0.4, [0.002, 0.012])[1] < 1.0);
    }
}
