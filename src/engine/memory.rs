//! The memory that a plan needs, in the pieces that the runner adds up for its threads.

/// The most bytes that each piece of a plan's work holds in buffers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MemoryNeed {
    /// Room for spare buffers, on any number of threads.
    pub for_spares: u64,
    /// What a unit holds for as long as it is open.
    pub per_unit: u64,
    /// What a thread keeps from task to task.
    pub per_thread: u64,
    /// What one task that prepares holds while it runs.
    pub per_preparing_task: u64,
    /// The same for all of a unit's tasks that prepare.
    pub per_preparation: u64,
    /// What a [bundle](super::Bundle) of the later tasks holds until its last task has ended.
    pub per_bundle: u64,
    /// That divided by the bundle's tasks.
    pub per_bundled_task: u64,
    /// The part of a thread's sparse buffers that is written. It is not in the pool.
    pub written_sparse_per_thread: u64,
    /// The addresses that those buffers take in all.
    pub sparse_per_thread: u64,
}

impl MemoryNeed {
    /// The greater of each piece.
    pub fn max(self, other: Self) -> Self {
        Self {
            for_spares: self.for_spares.max(other.for_spares),
            per_unit: self.per_unit.max(other.per_unit),
            per_thread: self.per_thread.max(other.per_thread),
            per_preparing_task: self.per_preparing_task.max(other.per_preparing_task),
            per_preparation: self.per_preparation.max(other.per_preparation),
            per_bundle: self.per_bundle.max(other.per_bundle),
            per_bundled_task: self.per_bundled_task.max(other.per_bundled_task),
            written_sparse_per_thread: self
                .written_sparse_per_thread
                .max(other.written_sparse_per_thread),
            sparse_per_thread: self.sparse_per_thread.max(other.sparse_per_thread),
        }
    }
}
