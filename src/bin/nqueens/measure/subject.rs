//! What can be timed, in this process or as a program.

use super::case::{Case, Run, is_time};
use super::child::{self, Limits};
use super::fault::{Fault, Kind, without_home};
use super::solver::Solver;
use crate::failure::{Failure, Outcome};
use n_queens::{Board, Counter, Engine, Kernel};
use std::path::{Path, PathBuf};
use std::process::Command;

/// How `nqueens` is to count an empty board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Setting {
    pub engine: Engine,
    pub kernel: Kernel,
    pub size: usize,
    /// Never 0.
    pub threads: usize,
}

impl Setting {
    /// The kernel that would run. One that the CPU lacks is an error.
    pub fn real_kernel(engine: Engine, kernel: Kernel) -> Outcome<Kernel> {
        Ok(Self {
            engine,
            kernel,
            size: 0,
            threads: 1,
        }
        .counter()?
        .run()?
        .kernel)
    }

    pub fn counter<'a>(self) -> Outcome<Counter<'a>> {
        let counter = Counter::new(Board::new(self.size)?).engine(self.engine);
        Ok(counter.kernel(self.kernel).threads(self.threads))
    }

    /// Its case, with no sample yet. Tools keep history by the name, so that must never change.
    pub fn case(self) -> Case {
        let Self {
            engine,
            kernel,
            size: n,
            threads,
        } = self;
        let name = format!("{engine}/{kernel}/n{n}/t{threads}");
        Case {
            name,
            n,
            kernel: Some(kernel.to_string()),
            threads: Some(threads),
            ..Case::default()
        }
    }
}

pub fn published_total(n: usize) -> Outcome<u128> {
    n_queens::published_total(n)
        .ok_or_else(|| Failure::usage(format!("n = {n} has no published total to check by")))
}

pub enum Subject {
    /// A count in this process.
    Library(Setting),
    /// A count by an `nqueens` program of any release.
    Nqueens(PathBuf, Setting),
    /// With a size, and its total.
    Solver(Solver, usize, u128),
}

impl Subject {
    pub fn solver(solver: &Solver, n: usize) -> Outcome<Self> {
        Ok(Self::Solver(solver.clone(), n, published_total(n)?))
    }

    pub fn case(&self) -> Case {
        match *self {
            Self::Library(setting) | Self::Nqueens(_, setting) => setting.case(),
            Self::Solver(_, n, _) => Case {
                name: format!("n{n}"),
                n,
                ..Case::default()
            },
        }
    }

    /// One checked run.
    pub fn run(&self, limits: &Limits) -> Result<Run, Fault> {
        let (run, name, n) = match self {
            Self::Library(setting) => {
                return Ok(setting
                    .counter()?
                    .cancel_on(limits.stop)
                    .run()
                    .map_err(Failure::from)?
                    .into());
            }
            Self::Nqueens(program, setting) => (
                nqueens(program, *setting, limits),
                program.to_string_lossy(),
                setting.size,
            ),
            &Self::Solver(ref solver, n, count) => {
                let run = |seconds| Run {
                    seconds,
                    count,
                    ..Run::default()
                };
                (
                    solver.run(n, count, limits).map(run),
                    solver.name.as_str().into(),
                    n,
                )
            }
        };
        run.map_err(|fault| Fault {
            message: without_home(&format!("`{name}` at n = {n} {}", fault.message)),
            ..fault
        })
    }
}

fn nqueens(program: &Path, setting: Setting, limits: &Limits) -> Result<Run, Fault> {
    let Setting {
        engine,
        kernel,
        size,
        threads,
    } = setting;
    let arguments = format!(
        "count {size} --engine {engine} --kernel {kernel} --threads {threads} --format json"
    );
    let mut command = Command::new(program);
    command.args(arguments.split(' '));
    let ended = child::run(command, "", limits)?;
    match (
        ended.status.code(),
        serde_json::from_str::<Run>(&ended.stdout),
    ) {
        (Some(0), Ok(run)) if is_time(run.seconds) && run.steps.is_some() => {
            n_queens::check(size, run.count)
                .map_err(|error| Kind::WrongAnswer.because(format!("has a {error}")))?;
            Ok(Run {
                count_seconds: Some(run.seconds),
                seconds: ended.seconds,
                ..run
            })
        }
        (Some(0), _) => Err(Kind::Crash.because("printed no JSON with seconds, count and steps")),
        // In every release, `count` exits 1 only if it found its own count wrong.
        (Some(1), _) => {
            let message = format!("found its own count by {engine} wrong");
            Err(Fault {
                kind: Kind::WrongAnswer,
                message,
                ..ended.crash()
            })
        }
        _ => Err(ended.crash()),
    }
}
