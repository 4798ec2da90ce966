//! An open unit, as the tasks that an engine hands to the runner.

use std::ops::{AddAssign, Range};

/// What some units add up to. No sum reaches 2^128: there are only 32! < 2^118 ways to place 32
/// queens on different rows and columns, and no plan's scale is above 2^4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Subtotal {
    /// Solutions, times the plan's scale.
    pub sum: u128,
    /// The work done. It depends on the plan alone, and not on the threads or the kernel. A unit of
    /// `bitmask` or `color-split` with a sum above 0 has at least one step, but a recount may give 0.
    pub steps: u128,
}

impl AddAssign for Subtotal {
    fn add_assign(&mut self, other: Self) {
        self.sum += other.sum;
        self.steps += other.steps;
    }
}

/// Some tasks that hold memory together, from the start of the first to the end of the last. The
/// runner starts them only when its budget has room for that.
#[derive(Clone, Debug)]
pub(crate) struct Bundle {
    /// The numbers of its tasks. There is at least one.
    pub tasks: Range<usize>,
    pub bytes: u64,
}

/// The work of an open unit, in pieces that any threads can take. Running them by their numbers, one
/// after the other, is always right.
pub(crate) struct Tasks<'a> {
    /// The first tasks, which prepare for the others.
    pub preparing: Vec<Bundle>,
    /// The other tasks, which must wait for all of those. There is at least one.
    pub counting: Vec<Bundle>,
    run: Box<dyn Fn(usize) -> Option<Subtotal> + Send + Sync + 'a>,
}

impl<'a> Tasks<'a> {
    /// `len` tasks that need no preparing, and no memory to speak of.
    pub fn new(len: usize, run: impl Fn(usize) -> Option<Subtotal> + Send + Sync + 'a) -> Self {
        let all = Bundle {
            tasks: 0..len,
            bytes: 0,
        };
        Self::in_bundles(Vec::new(), vec![all], run)
    }

    /// The bundles must have the numbers from 0 on, in order.
    pub fn in_bundles(
        preparing: Vec<Bundle>,
        counting: Vec<Bundle>,
        run: impl Fn(usize) -> Option<Subtotal> + Send + Sync + 'a,
    ) -> Self {
        Self {
            preparing,
            counting,
            run: Box::new(run),
        }
    }

    /// One task, for a unit that is not worth sharing.
    pub fn one(run: impl Fn() -> Option<Subtotal> + Send + Sync + 'a) -> Self {
        Self::new(1, move |_| run())
    }

    /// One empty task, for a unit that is known to add nothing.
    pub fn none() -> Self {
        Self::one(|| Some(Subtotal::default()))
    }

    pub fn len(&self) -> usize {
        self.counting.last().map_or(0, |last| last.tasks.end)
    }

    /// Runs one task. It gives `None` if it was stopped, or ran out of memory.
    pub fn count(&self, task: usize) -> Option<Subtotal> {
        (self.run)(task)
    }

    /// Runs the tasks of some bundles on this thread.
    pub fn count_bundles(&self, bundles: &[Bundle]) -> Option<Subtotal> {
        let mut all = Subtotal::default();
        for task in bundles.iter().flat_map(|bundle| bundle.tasks.clone()) {
            all += self.count(task)?;
        }
        Some(all)
    }

    /// Runs them all on this thread.
    #[cfg(test)]
    pub fn count_all(&self) -> Option<Subtotal> {
        let mut all = self.count_bundles(&self.preparing)?;
        all += self.count_bundles(&self.counting)?;
        Some(all)
    }
}
