//! The `nqueens` command, as a shell sees it.
#![cfg(all(feature = "cli", unix))]

mod boards;
mod checkpoints;
#[path = "../common/mod.rs"]
mod common;
mod count;
mod harness;
mod others;
mod score;
mod timing;
