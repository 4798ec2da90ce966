//! Choosing what two programs are to count, from the options or by default. `programs` runs it.

use super::sides::Sides;
use super::unit_table::GATED_UNITS;
use super::units::UnitCount;
use crate::failure::{Failure, Outcome};
use crate::measure::case::{Case, TimedRun};
use crate::measure::child::RunLimits;
use crate::measure::fault::Fault;
use crate::measure::solver::Solver;
use crate::measure::subject::{Setting, Subject};
use crate::options;
use n_queens::{Engine, Kernel, MAX_SIZE};
use std::path::PathBuf;

/// Solvers are checked at every size up to this one, since small boards are a common place for bugs.
const LARGEST_SMALL_SIZE: usize = 10;

#[derive(clap::Args)]
#[group(id = "case_options")]
#[command(next_help_heading = "For two programs")]
pub struct Args {
    /// The board's size [default: one that takes 10 to 50 ms, and three units of n = 20]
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

/// One program's part in one case.
pub enum Invocation {
    WholeCount(Subject),
    Unit(UnitCount),
}

impl Invocation {
    /// Its case, with no sample yet.
    pub fn case(&self) -> Case {
        match self {
            Self::WholeCount(subject) => subject.case(),
            Self::Unit(count) => count.case(),
        }
    }

    /// One checked run.
    pub fn run(&self, limits: &RunLimits) -> Result<TimedRun, Fault> {
        match self {
            Self::WholeCount(subject) => subject.run(limits),
            Self::Unit(count) => count.run(limits),
        }
    }
}

/// All that two programs are to count.
pub struct GateCases {
    pub timed: Vec<Sides<Invocation>>,
    /// These run once, for their answers alone.
    pub untimed: Vec<Sides<Invocation>>,
}

impl Args {
    /// Whether any option chooses the cases.
    pub fn any_is_given(&self) -> bool {
        self.size.is_some()
            || self.kernel.is_some()
            || !self.engine.is_empty()
            || !self.threads.is_empty()
    }

    /// The cases for two builds of `nqueens`.
    pub fn of_builds(&self, programs: &Sides<PathBuf>) -> Outcome<GateCases> {
        let settings = self.settings()?;
        let mut timed = Vec::new();
        for &setting in &settings {
            timed.push(
                programs.map(|program| {
                    Invocation::WholeCount(Subject::Nqueens(program.clone(), setting))
                }),
            );
        }
        if self.size.is_none() && settings.iter().any(is_color_split_on_one_thread) {
            for unit in GATED_UNITS {
                timed.push(programs.map(|program| {
                    Invocation::Unit(UnitCount {
                        program: program.clone(),
                        unit,
                        kernel: self.kernel.unwrap_or_default(),
                    })
                }));
            }
        }
        Ok(GateCases {
            timed,
            untimed: Vec::new(),
        })
    }

    /// Each chosen engine on each chosen number of threads, once.
    fn settings(&self) -> Outcome<Vec<Setting>> {
        let all_threads = n_queens::default_threads()?;
        let mut settings = Vec::new();
        for &engine in options::or(&self.engine, &options::TUNED) {
            for &threads in options::or(&self.threads, &[1, 0]) {
                let threads = if threads == 0 { all_threads } else { threads };
                let setting = Setting {
                    engine,
                    kernel: self.kernel.unwrap_or_default(),
                    size: self.size.unwrap_or(short_size(engine, threads)),
                    threads,
                };
                if !settings.contains(&setting) {
                    settings.push(setting);
                }
            }
        }
        Ok(settings)
    }

    /// The cases for any two solvers.
    pub fn of_solvers(&self, solvers: Sides<&Solver>) -> Outcome<GateCases> {
        let size = self.size.ok_or_else(|| {
            Failure::usage("--commands needs a --size: take one that runs for 10 to 100 ms")
        })?;
        let at_size =
            |n| solvers.try_map(|solver| Subject::solver(solver, n).map(Invocation::WholeCount));
        // The size just below the timed one has the other parity, which symmetry treats differently.
        let untimed_sizes = (1..size).filter(|&n| n <= LARGEST_SMALL_SIZE || n == size - 1);
        Ok(GateCases {
            timed: vec![at_size(size)?],
            untimed: untimed_sizes.map(at_size).collect::<Outcome<_>>()?,
        })
    }
}

fn is_color_split_on_one_thread(setting: &Setting) -> bool {
    matches!(setting.engine, Engine::Auto | Engine::ColorSplit) && setting.threads == 1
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
