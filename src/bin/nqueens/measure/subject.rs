//! What can be timed: a count in this process, an `nqueens` program, or another solver. `bench` and
//! `compare` call [`Subject::run`] for each sample.

use super::answer::Question;
use super::case::{Case, TimedRun, is_time};
use super::child::{self, RunLimits};
use super::fault::{Fault, FaultKind};
use super::solver::Solver;
use crate::failure::{Failure, Outcome};
use crate::signals::SuspensionWatch;
use n_queens::{Board, Counter, Engine, Kernel};
use std::path::{Path, PathBuf};
use std::process::Command;

/// A tool that throttles us by suspending us again and again must not keep a run going forever.
const MOST_ATTEMPTS: usize = 10;

/// How `nqueens` is to count an empty board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Setting {
    pub engine: Engine,
    pub kernel: Kernel,
    pub size: usize,
    /// The number of threads, or 0 to let the count choose.
    pub threads: usize,
}

impl Setting {
    /// The kernel that would run. Asking for one that the CPU lacks is an error.
    pub fn real_kernel(engine: Engine, kernel: Kernel) -> Outcome<Kernel> {
        let trivial = Self {
            engine,
            kernel,
            size: 0,
            threads: 1,
        };
        Ok(trivial.counter()?.run()?.kernel)
    }

    pub fn counter<'a>(self) -> Outcome<Counter<'a>> {
        Ok(Counter::new(Board::new(self.size)?)
            .engine(self.engine)
            .kernel(self.kernel)
            .threads(self.threads))
    }

    /// The case for this setting, with no sample yet. Tools keep history by its name, so the form of
    /// that must never change.
    pub fn case(self) -> Case {
        let Self {
            engine,
            kernel,
            size,
            threads,
        } = self;
        Case {
            name: format!("{engine}/{kernel}/n{size}/t{threads}"),
            n: size,
            kernel: Some(kernel.to_string()),
            threads: Some(threads),
            ..Case::default()
        }
    }
}

pub fn published_total(size: usize) -> Outcome<u128> {
    n_queens::published_total(size)
        .ok_or_else(|| Failure::usage(format!("n = {size} has no published total to check by")))
}

pub enum Subject {
    /// A count in this process.
    Library(Setting),
    /// A count by an `nqueens` program of any release.
    Nqueens(PathBuf, Setting),
    /// A count by someone else's program.
    Solver(Solver, Question),
}

impl Subject {
    pub fn solver(solver: &Solver, size: usize) -> Outcome<Self> {
        let total = published_total(size)?;
        Ok(Self::Solver(solver.clone(), Question { size, total }))
    }

    /// The case for this subject, with no sample yet.
    pub fn case(&self) -> Case {
        match self {
            Self::Library(setting) | Self::Nqueens(_, setting) => setting.case(),
            Self::Solver(_, question) => Case {
                name: format!("n{}", question.size),
                n: question.size,
                ..Case::default()
            },
        }
    }

    /// Times one run, and checks its answer.
    pub fn run(&self, limits: &RunLimits) -> Result<TimedRun, Fault> {
        repeat_if_suspended(|| self.run_once(limits))
    }

    fn run_once(&self, limits: &RunLimits) -> Result<TimedRun, Fault> {
        match self {
            Self::Library(setting) => {
                let counter = setting.counter()?.cancel_on(limits.stop);
                let count = counter.run().map_err(Failure::from)?;
                Ok(count.into())
            }
            Self::Nqueens(program, setting) => {
                run_nqueens(program, *setting, limits).map_err(|fault| {
                    fault.about(&program_at_size(&program.to_string_lossy(), setting.size))
                })
            }
            Self::Solver(solver, question) => {
                let seconds = solver
                    .run(*question, limits)
                    .map_err(|fault| fault.about(&program_at_size(&solver.name, question.size)))?;
                Ok(TimedRun {
                    seconds,
                    count: question.total,
                    ..TimedRun::default()
                })
            }
        }
    }
}

/// Calls `run` until we are not suspended during it. A suspended run is discarded, since its time and
/// any timeout include the pause.
pub fn repeat_if_suspended(
    mut run: impl FnMut() -> Result<TimedRun, Fault>,
) -> Result<TimedRun, Fault> {
    for _ in 0..MOST_ATTEMPTS {
        let watch = SuspensionWatch::start();
        let outcome = run();
        if !watch.was_suspended() {
            return outcome;
        }
    }
    Err(FaultKind::CannotRun.because(format!(
        "nqueens was suspended in {MOST_ATTEMPTS} runs in a row, so it cannot time them"
    )))
}

/// How a fault's message names the program and the size that it is about.
fn program_at_size(program: &str, size: usize) -> String {
    format!("`{program}` at n = {size}")
}

fn run_nqueens(program: &Path, setting: Setting, limits: &RunLimits) -> Result<TimedRun, Fault> {
    let mut command = Command::new(program);
    command
        .args(["count", &setting.size.to_string()])
        .args(["--engine", &setting.engine.to_string()])
        .args(["--kernel", &setting.kernel.to_string()])
        .args(["--threads", &setting.threads.to_string()])
        .args(["--format", "json"]);
    let ended = child::run(command, "", limits)?;
    match ended.status.code() {
        Some(0) => {}
        // In every release, `count` exits 1 only if it found its own count wrong.
        Some(1) => {
            return Err(Fault {
                kind: FaultKind::WrongAnswer,
                message: format!("found its own count by {} wrong", setting.engine),
                ..ended.crash()
            });
        }
        _ => return Err(ended.crash()),
    }

    let reported = serde_json::from_str::<TimedRun>(&ended.stdout)
        .ok()
        .filter(|run| is_time(run.seconds) && run.steps.is_some())
        .ok_or_else(|| FaultKind::Crash.because("printed no JSON with seconds, count and steps"))?;
    n_queens::check(setting.size, reported.count)
        .map_err(|error| FaultKind::WrongAnswer.because(format!("has a {error}")))?;
    Ok(TimedRun {
        count_seconds: Some(reported.seconds),
        seconds: ended.seconds,
        ..reported
    })
}
