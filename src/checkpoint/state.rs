//! What one file holds.

use super::history::History;
use super::shard::Shard;
use crate::engine::{Job, JobName};
use crate::error::{Error, Result};
use crate::ledger::Ledger;
use crate::simd::Kernel;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct State {
    pub name: JobName,
    pub shard: Shard,
    pub ledger: Ledger,
    /// The wall time of all runs.
    pub elapsed: Duration,
    /// The kernel and threads of the latest run.
    pub kernel: Kernel,
    pub threads: usize,
    pub(super) history: History,
}

impl State {
    /// A state with nothing done.
    pub fn new(job: &Job, shard: Shard) -> Self {
        Self {
            name: job.name.clone(),
            shard,
            ledger: Ledger::new(job.plan().units()),
            elapsed: Duration::ZERO,
            kernel: Kernel::Scalar,
            threads: 1,
            history: History::begin(),
        }
    }

    /// The job that this state belongs to.
    pub fn job(&self) -> Result<Job> {
        let job = Job::named(&self.name)?;
        let (saved, planned) = (self.ledger.units(), job.plan().units());
        if saved != planned || job.name != self.name {
            let name = &self.name;
            return Err(Error::invalid(format!(
                "has {saved} units, but {name} has {planned}"
            )));
        }
        Ok(job)
    }

    /// The parts of this state's shard.
    pub fn parts(&self) -> Vec<usize> {
        self.shard.parts(&self.ledger)
    }
}
