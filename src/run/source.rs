//! Where the workers get their units. A count is one source, and an audit has others.

use crate::engine::{Stop, Subtotal, Tasks};

/// A supply of units. The workers call it from many threads at once.
pub(crate) trait UnitSource: Sync {
    /// What tells this source's units apart.
    type Unit: Copy + Send + Sync;

    /// The next unit to open, or `None` if there are no more.
    fn next_unit(&self) -> Option<Self::Unit>;

    /// Cuts a unit into its tasks. It gives `None` if it was stopped.
    fn open<'a>(&'a self, unit: Self::Unit, stop: &'a Stop) -> Option<Tasks<'a>>;

    /// Hears that one of a unit's tasks is done. The unit has `task_count` in all.
    fn task_done(&self, _unit: Self::Unit, _task_count: usize) {}

    /// Takes the result of a unit whose tasks are all done. It may end the run through `stop`.
    fn unit_done(&self, unit: Self::Unit, subtotal: Subtotal, stop: &Stop);
}
