//! The memory that a thread reuses from task to task.

use super::join::JoinBuffers;
use super::placements::Enumeration;
use super::product::Products;
use crate::buffer::BufferPool;
use std::cell::Cell;

/// No task relies on what an earlier one left in a workspace.
pub(super) struct Workspace {
    pub enumeration: Enumeration,
    pub join_buffers: JoinBuffers,
    pub products: Products,
}

thread_local! {
    static KEPT: Cell<Option<Box<Workspace>>> = const { Cell::new(None) };
}

impl Workspace {
    fn new(pool: &BufferPool) -> Option<Self> {
        Some(Self {
            enumeration: Enumeration::default(),
            join_buffers: JoinBuffers::new(pool)?,
            products: Products::new(pool)?,
        })
    }

    /// Lends this thread's workspace to `work`. If that gives up halfway, the workspace is dropped,
    /// so its cells never have to be cleaned.
    pub fn of_this_thread<T>(
        pool: &BufferPool,
        work: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let mut workspace = match KEPT.take() {
            Some(kept) => kept,
            None => Box::new(Self::new(pool)?),
        };
        let result = work(&mut workspace)?;
        KEPT.set(Some(workspace));
        Some(result)
    }
}
