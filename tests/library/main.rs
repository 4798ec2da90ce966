//! The library, through its public API.

mod broken_checkpoints;
#[path = "../common/mod.rs"]
mod common;
mod counting;
mod damage;
mod ergonomics;
mod forms;
mod positions;
mod reading;
mod solving;
mod spellings;

use n_queens::{Board, Counter};

fn counter<'a>(n: usize) -> Counter<'a> {
    Counter::new(Board::new(n).unwrap())
}
