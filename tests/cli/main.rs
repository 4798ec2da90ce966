//! The `nqueens` command, as a shell sees it.
#![cfg(feature = "cli")]

mod boards;
mod checkpoints;
#[path = "../common/mod.rs"]
mod common;
mod count;
mod harness;
mod interruptions;
#[cfg(target_os = "linux")]
mod limits;
mod others;
mod pasted;
mod records;
mod score;
mod shard_ranges;
#[cfg(target_os = "linux")]
mod slurm;
mod timing;
