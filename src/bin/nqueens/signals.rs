//! SIGINT and SIGTERM: they end the process at once, unless some work has asked to wind down first.

use crate::failure::{Failure, Outcome};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

static EXIT_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static CAUGHT: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static EXIT_CODE: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub fn install() -> Outcome {
    let handle = |signal| {
        let code = 128 + signal;
        flag::register_conditional_shutdown(signal, code, Arc::clone(&EXIT_AT_ONCE))?;
        flag::register_usize(signal, Arc::clone(&EXIT_CODE), code as usize)?;
        flag::register(signal, Arc::clone(&CAUGHT))
    };
    let installed = handle(SIGINT).and_then(|_| handle(SIGTERM));
    installed.map(drop).map_err(|cause| Failure::usage(format!("cannot handle signals: {cause}")))
}

/// Runs `work` with signals, however many, only setting the flag that it is given.
pub fn deferred<T>(work: impl FnOnce(&AtomicBool) -> T) -> T {
    EXIT_AT_ONCE.store(false, Ordering::SeqCst);
    let result = work(&CAUGHT);
    // After one signal, a second must not cut the last message short.
    EXIT_AT_ONCE.store(!CAUGHT.load(Ordering::SeqCst), Ordering::SeqCst);
    result
}

/// 130 or 143, once a signal is caught.
pub fn exit_code() -> u8 {
    EXIT_CODE.load(Ordering::SeqCst) as u8
}
