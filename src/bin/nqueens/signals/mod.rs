//! Signals, and Windows' console events. `main` installs the handlers.
//!
//! A request to stop ends the process at once, unless it comes during [`deferred`] work, which
//! winds down first. A suspension is only counted, so that a timing can be repeated.
//!
//! No safe interface tells who sent a signal, or whether it is ignored, so each system's handler
//! has a little `unsafe`.
#![allow(unsafe_code)]

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize, Ordering::SeqCst};
pub use system::{end_if_typed, install};

/// Whether a request to stop should end the process from inside its handler.
static EXIT_AT_ONCE: AtomicBool = AtomicBool::new(true);
static STOP_REQUESTED: AtomicBool = AtomicBool::new(false);
/// The exit code for the first request to stop, or 0 before there is one.
static EXIT_CODE: AtomicU8 = AtomicU8::new(0);
/// How often the process has been resumed after a suspension. Windows never tells us.
static RESUMPTIONS: AtomicUsize = AtomicUsize::new(0);

/// Records a request to stop, and says whether to end at once. A signal handler may call this.
fn request_stop(exit_code: u8) -> bool {
    // The first request is the reason for stopping.
    let _ = EXIT_CODE.compare_exchange(0, exit_code, SeqCst, SeqCst);
    STOP_REQUESTED.store(true, SeqCst);
    EXIT_AT_ONCE.load(SeqCst)
}

/// Runs `work`. Meanwhile a request to stop only sets the flag that `work` is given.
pub fn deferred<T>(work: impl FnOnce(&AtomicBool) -> T) -> T {
    EXIT_AT_ONCE.store(false, SeqCst);
    let result = work(&STOP_REQUESTED);
    // After one signal, a second must not cut the last message short.
    EXIT_AT_ONCE.store(!STOP_REQUESTED.load(SeqCst), SeqCst);
    result
}

/// The exit code after a request to stop: 128 plus the signal's number.
pub fn exit_code() -> u8 {
    EXIT_CODE.load(SeqCst)
}

/// Tells whether the process was suspended, as by Ctrl-Z, during a timing. The clock runs on in a
/// suspension, so such a timing is worthless.
pub struct SuspensionWatch {
    resumptions_at_start: usize,
}

impl SuspensionWatch {
    pub fn start() -> Self {
        Self {
            resumptions_at_start: RESUMPTIONS.load(SeqCst),
        }
    }

    pub fn was_suspended(&self) -> bool {
        RESUMPTIONS.load(SeqCst) != self.resumptions_at_start
    }
}
