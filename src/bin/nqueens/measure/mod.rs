//! The one way to time a case, in this process or as a program.

mod answer;
mod child;
pub mod fault;
pub mod reports;
pub mod solver;

use crate::measure::reports::decimal;
use fault::{Fault, Kind};
use n_queens::{Board, Counter, Engine, Kernel};
use serde::Deserialize;
use solver::Solver;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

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
    pub fn real_kernel(engine: Engine, kernel: Kernel) -> Result<Kernel, n_queens::Error> {
        Ok(Self { engine, kernel, size: 0, threads: 1 }.counter()?.run()?.kernel)
    }

    pub fn counter<'a>(self) -> Result<Counter<'a>, n_queens::Error> {
        let counter = Counter::new(Board::new(self.size)?).engine(self.engine);
        Ok(counter.kernel(self.kernel).threads(self.threads))
    }
}

/// What can be timed.
#[derive(Clone, PartialEq, Eq)]
pub enum Subject {
    /// A count in this process.
    Library(Setting),
    /// A count by an `nqueens` program of any release.
    Nqueens(PathBuf, Setting),
    Solver(Solver),
}

impl Subject {
    pub fn size(&self) -> usize {
        match self {
            Self::Library(setting) | Self::Nqueens(_, setting) => setting.size,
            Self::Solver(solver) => solver.size,
        }
    }

    pub fn setting(&self) -> Option<Setting> {
        match self {
            Self::Library(setting) | Self::Nqueens(_, setting) => Some(*setting),
            Self::Solver(_) => None,
        }
    }
}

pub struct Run {
    /// By our clock. For a program, it covers the whole process.
    pub seconds: f64,
    pub count: u128,
    /// Only `nqueens` tells this.
    pub work: Option<Work>,
}

/// What `nqueens` says of its own count.
#[derive(Deserialize)]
pub struct Work {
    pub seconds: f64,
    #[serde(with = "decimal")]
    pub count: u128,
    #[serde(with = "decimal")]
    pub steps: u128,
    #[serde(default)]
    pub engine: String,
    #[serde(default)]
    pub kernel: String,
    #[serde(default)]
    pub threads: usize,
}

impl Run {
    pub fn steps(&self) -> Option<u128> {
        self.work.as_ref().map(|work| work.steps)
    }
}

/// Whether a time can be divided and divided by.
pub fn is_time(seconds: f64) -> bool {
    (1e-12..1e12).contains(&seconds)
}

pub struct Timer<'a> {
    /// Ends a run early.
    pub stop: &'a AtomicBool,
    /// For programs only.
    pub timeout: Duration,
}

impl<'a> Timer<'a> {
    pub fn new(stop: &'a AtomicBool) -> Self {
        Self { stop, timeout: Duration::MAX }
    }

    /// One checked run.
    pub fn time(&self, subject: &Subject) -> Result<Run, Fault> {
        match subject {
            Subject::Library(setting) => self.count(setting.counter()?).map(|work| Run {
                seconds: work.seconds,
                count: work.count,
                work: Some(work),
            }),
            Subject::Nqueens(program, setting) => self.nqueens(program, *setting),
            Subject::Solver(solver) => solver.time(self),
        }
    }

    /// One checked run in this process, for a counter with more than a `Setting` holds.
    pub fn count(&self, counter: Counter<'a>) -> Result<Work, Fault> {
        let count = counter.cancel_on(self.stop).run()?;
        Ok(Work {
            seconds: count.elapsed.as_secs_f64().max(1e-9),
            count: count.solutions,
            steps: count.steps,
            engine: count.engine.to_string(),
            kernel: count.kernel.to_string(),
            threads: count.threads,
        })
    }

    fn nqueens(&self, program: &Path, setting: Setting) -> Result<Run, Fault> {
        let Setting { engine, kernel, size, threads } = setting;
        let arguments = format!(
            "count {size} --engine {engine} --kernel {kernel} --threads {threads} --format json"
        );
        let shown = format!("`{} {arguments}`", program.display());
        let mut command = Command::new(program);
        command.args(arguments.split(' '));
        let ended = child::run(command, "", &shown, self)?;
        match ended.status.code() {
            Some(0) => {}
            // In every release, `count` exits 1 only if it found its own count wrong.
            Some(1) => {
                let complaint = excerpt(&ended.stderr);
                return Err(Kind::WrongAnswer.because(format!("{shown} failed: {complaint}")));
            }
            _ => return Err(crash(&shown, &ended)),
        }
        match serde_json::from_str::<Work>(&ended.stdout) {
            Ok(work) if is_time(work.seconds) => {
                Ok(Run { seconds: ended.seconds, count: work.count, work: Some(work) })
            }
            _ => Err(Kind::Crash
                .because(format!("{shown} printed no JSON with seconds, count and steps"))),
        }
    }
}

fn crash(shown: &str, ended: &child::Ended) -> Fault {
    let last_line = ended.stderr.trim().lines().last().unwrap_or("no message");
    Kind::Crash.because(format!("{shown} crashed ({}): {}", ended.status, excerpt(last_line)))
}

/// The end of a program's output, short enough for a message.
fn excerpt(output: &str) -> String {
    const MOST_CHARACTERS: usize = 200;
    let output = output.trim();
    match output.char_indices().nth_back(MOST_CHARACTERS) {
        Some((start, dropped)) => format!("…{}", &output[start + dropped.len_utf8()..]),
        None => output.into(),
    }
}
