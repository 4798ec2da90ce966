//! Saved progress. One format holds checkpoints and shard results; `docs/checkpoints.md` has it.

mod file;
mod format;
mod merge;
mod shard;
#[cfg(test)]
mod tests;

pub(crate) use file::Store;
pub use merge::Checkpoints;
pub use shard::Shard;

use crate::board::Board;
use crate::engine::{Engine, Job};
use crate::error::{Error, Result};
use crate::ledger::Ledger;
use crate::simd::Kernel;
use std::fmt;
use std::time::Duration;

/// All that decides what a unit's number means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct JobName {
    pub board: Board,
    pub engine: Engine,
    pub split_rows: Option<usize>,
}

impl JobName {
    pub fn of(job: &Job) -> Self {
        Self { board: job.board.clone(), engine: job.engine, split_rows: job.split_rows }
    }
}

impl fmt::Display for JobName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "n = {}", self.board.size())?;
        if !self.board.is_empty() {
            write!(formatter, " (position {:08x})", format::fingerprint(&self.board))?;
        }
        write!(formatter, " by {}", self.engine)?;
        self.split_rows.map_or(Ok(()), |rows| write!(formatter, " split at depth {rows}"))
    }
}

/// What one file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub name: JobName,
    pub shard: Shard,
    pub ledger: Ledger,
    /// The wall time of all runs.
    pub elapsed: Duration,
    /// The kernel and threads of the latest run.
    pub kernel: Kernel,
    pub threads: usize,
}

impl State {
    /// A state with nothing done.
    pub fn new(job: &Job, shard: Shard) -> Self {
        let (name, ledger) = (JobName::of(job), Ledger::new(job.plan.units()));
        Self { name, shard, ledger, elapsed: Duration::ZERO, kernel: Kernel::Scalar, threads: 1 }
    }

    /// The job that this state belongs to.
    pub fn job(&self) -> Result<Job> {
        let job = Job::new(&self.name.board, self.name.engine, self.name.split_rows)?;
        let (saved, planned) = (self.ledger.units(), job.plan.units());
        if saved != planned || JobName::of(&job) != self.name {
            let name = &self.name;
            return Err(Error::invalid(format!("has {saved} units, but {name} has {planned}")));
        }
        Ok(job)
    }

    /// The parts of this state's shard.
    pub fn parts(&self) -> Vec<usize> {
        self.shard.parts(&self.ledger).collect()
    }
}
