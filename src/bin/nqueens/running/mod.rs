//! What goes on around a count: its progress, advice, and the search for unique solutions.

pub mod advice;
pub mod progress;
pub mod unique;
pub mod watch;
