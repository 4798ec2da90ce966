//! Requests to stop: they end the process at once, unless some work has asked to wind down first.
//!
//! No safe interface tells who sent a signal, or whether it is ignored, so each system's handler
//! has a little `unsafe`.
#![allow(unsafe_code)]

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::SeqCst};
pub use system::{end_if_typed, install};

static EXIT_AT_ONCE: AtomicBool = AtomicBool::new(true);
static CAUGHT: AtomicBool = AtomicBool::new(false);
static EXIT_CODE: AtomicU8 = AtomicU8::new(0);

/// Notes a request, and says whether to end at once. It is safe to call from a signal handler.
fn catch(exit_code: u8) -> bool {
    // The first request is the reason for stopping.
    let _ = EXIT_CODE.compare_exchange(0, exit_code, SeqCst, SeqCst);
    CAUGHT.store(true, SeqCst);
    EXIT_AT_ONCE.load(SeqCst)
}

/// Runs `work` with signals, however many, only setting the flag that it is given.
pub fn deferred<T>(work: impl FnOnce(&AtomicBool) -> T) -> T {
    EXIT_AT_ONCE.store(false, SeqCst);
    let result = work(&CAUGHT);
    // After one signal, a second must not cut the last message short.
    EXIT_AT_ONCE.store(!CAUGHT.load(SeqCst), SeqCst);
    result
}

/// 128 and the signal's number, once a request is caught.
pub fn exit_code() -> u8 {
    EXIT_CODE.load(SeqCst)
}
