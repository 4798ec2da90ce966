//! Saved counts. One format holds checkpoints and shard results; `docs/checkpoints.md` has it.

mod file;
mod folder;
mod format;
mod history;
mod load;
mod lock;
mod merge;
mod resume;
mod shard;
mod state;
#[cfg(test)]
mod tests;

pub(crate) use folder::Request;
pub use history::MachineTime;
pub use merge::Checkpoints;
pub(crate) use resume::Resumed;
pub use shard::Shard;
