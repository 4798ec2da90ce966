//! Saved counts. One format holds checkpoints and the results of shards, and
//! `docs/reference/checkpoint-format.md` describes it.
//!
//! | Module | Job |
//! |---|---|
//! | `state`, `history`, `shard` | What one file holds |
//! | `format`, `load` | That as text, and reading it from disk |
//! | `folder`, `file`, `lock`, `resume` | Choosing, owning and saving the file of a running count |
//! | `merge`, `agreement`, `missing` | Adding files up, finding conflicts, and saying what is left |

mod agreement;
mod file;
mod folder;
mod format;
mod history;
mod load;
mod lock;
mod merge;
mod missing;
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
