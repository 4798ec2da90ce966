//! What every step of a task needs at hand.

use crate::buffer::BufferPool;
use crate::engine::Stop;
use crate::simd::Backend;

/// Whatever takes a context gives `None` if it was stopped, or ran out of memory.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub backend: Backend,
    pub stop: &'a Stop,
    pub pool: &'a BufferPool,
}
