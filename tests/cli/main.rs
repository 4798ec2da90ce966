//! The `nqueens` command, as a shell sees it.
#![cfg(feature = "cli")]

mod all_solutions;
#[cfg(unix)]
mod answers;
mod boards;
mod checkpoints;
#[path = "../common/mod.rs"]
mod common;
mod count;
mod forgeries;
mod gate;
#[cfg(unix)]
mod gate_script;
mod harness;
mod interruptions;
#[cfg(target_os = "linux")]
mod limits;
mod manual;
mod others;
mod pasted;
mod records;
mod reported;
mod score;
mod shard_ranges;
mod shells;
#[cfg(target_os = "linux")]
mod slurm;
#[cfg(unix)]
mod solvers;
mod timing;
