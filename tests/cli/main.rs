//! The `nqueens` command, as a shell sees it.
#![cfg(feature = "cli")]

mod all_solutions;
mod boards;
mod checkpoints;
#[path = "../common/mod.rs"]
mod common;
mod count;
#[cfg(unix)]
mod gate_script;
mod harness;
mod interruptions;
#[cfg(target_os = "linux")]
mod limits;
mod others;
mod pasted;
mod records;
mod score;
mod shard_ranges;
mod shells;
#[cfg(target_os = "linux")]
mod slurm;
#[cfg(unix)]
mod solvers;
mod timing;
