//! What a counter hands back.

use crate::engine::{Engine, Job, Subtotal};
use crate::error::Result;
use crate::simd::Kernel;
use std::path::PathBuf;
use std::time::Duration;

/// A finished count.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Count {
    /// The size of the board.
    pub size: usize,
    /// The number of solutions.
    pub solutions: u128,
    /// The work done. It depends on the board, the engine, its plan version and the split rows alone.
    pub steps: u128,
    /// The engine that ran.
    pub engine: Engine,
    /// The kernel that ran.
    pub kernel: Kernel,
    /// The threads really used.
    pub threads: usize,
    /// Wall time, over all the runs of a checkpoint.
    pub elapsed: Duration,
}

impl Count {
    /// The count that all of a job's units add up to, if it passes its checks.
    pub(crate) fn new(
        job: &Job,
        total: Subtotal,
        kernel: Kernel,
        threads: usize,
        elapsed: Duration,
    ) -> Result<Self> {
        Ok(Self {
            size: job.name.board.size(),
            solutions: job.solutions(total.sum)?,
            steps: total.steps,
            engine: job.name.engine,
            kernel: if job.name.engine.is_tuned() {
                kernel
            } else {
                Kernel::Scalar
            },
            threads,
            elapsed,
        })
    }
}

/// A finished shard. It has no count: that takes all the shards, and [`Checkpoints`](crate::Checkpoints).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShardReport {
    /// The file that holds the shard's result.
    pub path: PathBuf,
    /// How many shards the plan can fill. One with a higher number is empty.
    pub fillable_shards: usize,
    /// The work done.
    pub steps: u128,
    /// The engine that ran.
    pub engine: Engine,
    /// The kernel of the latest run.
    pub kernel: Kernel,
    /// The threads of the latest run.
    pub threads: usize,
    /// Wall time, over all runs.
    pub elapsed: Duration,
}

/// How long a count would take.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// The most likely wall time. In seconds, since it can be more than a `Duration` holds.
    pub seconds: f64,
    /// The range that it is likely to fall in.
    pub range: std::ops::RangeInclusive<f64>,
    /// The most likely CPU time, over all threads.
    pub core_seconds: f64,
    /// The most memory that the count needs on these threads.
    pub memory_bytes: u64,
    /// How many shards the plan can fill. One with a higher number is empty.
    pub fillable_shards: usize,
    /// The engine that would run.
    pub engine: Engine,
    /// The kernel that would run.
    pub kernel: Kernel,
    /// The threads that would run.
    pub threads: usize,
}
