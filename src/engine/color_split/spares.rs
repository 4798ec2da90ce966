//! Tallies that have served, kept for their memory. Fresh pages would cost as much as a small join.

use super::join::Tallies;
use crate::engine::lock;
use std::sync::Mutex;
use std::thread::{self, ThreadId};

/// A stack for each quarter, since their sizes differ. Each entry has the thread that read it last.
#[derive(Default)]
pub(super) struct Spares(Mutex<[Vec<(ThreadId, Tallies)>; 8]>);

impl Spares {
    /// It prefers tallies that may still be in this core's cache.
    pub fn take(&self, quarter: usize) -> Tallies {
        let (here, stack) = (thread::current().id(), &mut lock(&self.0)[quarter]);
        let best = stack
            .iter()
            .rposition(|&(thread, _)| thread == here)
            .unwrap_or(0);
        if stack.is_empty() {
            Tallies::default()
        } else {
            stack.swap_remove(best).1
        }
    }

    pub fn release(&self) {
        lock(&self.0).fill_with(Vec::new);
    }

    /// Each comes with the index of its quarter.
    pub fn give_back(&self, all: impl IntoIterator<Item = (usize, Tallies)>) {
        let (here, mut stacks) = (thread::current().id(), lock(&self.0));
        all.into_iter()
            .for_each(|(quarter, tallies)| stacks[quarter].push((here, tallies)));
    }
}
