//! All that only the files of earlier releases need. Their numberings of units stay with the engines.

use super::{MachineTime, Request, Shard, State, file};
use std::fs::TryLockError;
use std::path::Path;

/// Version 0.1 locks the checkpoint itself, and may still be counting.
pub(super) fn is_locked_itself(path: &Path) -> bool {
    cfg!(unix)
        && file::open(path)
            .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// A file's name has its engine, and an earlier release's `auto` may have chosen another for a
/// position. A whole count must find that file again, even if it is finished.
pub(super) fn is_same_count_by_another_name(saved: &State, request: &Request) -> bool {
    !request.board.is_empty() && saved.shard == Shard::WHOLE && request.shard == Shard::WHOLE
}

/// A header without machines has only its latest run, which then stands for all of them.
pub(super) fn machines(kernel: &str, threads: usize, seconds: f64) -> Vec<MachineTime> {
    let (kernel, core_seconds) = (kernel.into(), seconds * threads as f64);
    vec![MachineTime { cpu: None, kernel, threads, version: None, seconds, core_seconds }]
}
