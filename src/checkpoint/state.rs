//! What one checkpoint holds. `format` turns it into text and back, and `resume` and `merge` use it.

use super::history::History;
use super::shard::Shard;
use crate::engine::{Job, JobName};
use crate::error::{Error, Result};
use crate::ledger::Ledger;
use crate::simd::Kernel;
use std::time::Duration;

/// The content of one checkpoint.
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

    /// Rebuilds the job that this state belongs to. It fails if the state does not fit that job.
    pub fn job(&self) -> Result<Job> {
        let job = Job::named(&self.name)?;
        let saved = self.ledger.units();
        let planned = job.plan().units();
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
