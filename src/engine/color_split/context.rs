//! What every step of a task needs at hand.

use crate::buffer::BufferPool;
use crate::engine::Stop;
use crate::simd::Backend;

/// The kernel, the stop flag and the memory of a task.
///
/// Whatever takes a context gives `None` if it was stopped, or ran out of memory.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub backend: Backend,
    pub stop: &'a Stop,
    pub pool: &'a BufferPool,
}
