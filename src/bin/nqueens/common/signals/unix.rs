//! SIGHUP, SIGINT and SIGTERM.

use libc::{SIGHUP, SIGINT, SIGTERM, c_int, siginfo_t};
use signal_hook::low_level;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// Whether Ctrl-C was typed in the terminal.
static TYPED: AtomicBool = AtomicBool::new(false);

pub fn install() -> io::Result<()> {
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        // `nohup` asks for the count to go on.
        if signal != SIGHUP || !is_ignored(signal) {
            // SAFETY: `handle` only uses atomics, and functions that are safe in a signal handler.
            unsafe { signal_hook_registry::register_sigaction(signal, handle) }?;
        }
    }
    Ok(())
}

fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

fn handle(info: &siginfo_t) {
    #[cfg(target_os = "linux")]
    let is_from_terminal = info.si_code == libc::SI_KERNEL;
    #[cfg(not(target_os = "linux"))]
    // SAFETY: these three signals all carry their sender.
    let is_from_terminal = unsafe { info.si_pid() } == 0;
    TYPED.fetch_or(info.si_signo == SIGINT && is_from_terminal, SeqCst);
    if super::catch(128 + info.si_signo as u8) {
        end_if_typed();
        low_level::exit(super::exit_code().into());
    }
}

/// Dies of SIGINT if Ctrl-C was typed. A shell goes on with its loop after any normal exit, even 130.
pub fn end_if_typed() {
    // The first process of a container cannot be ended that way.
    if TYPED.load(SeqCst) && std::process::id() != 1 {
        let _ = low_level::emulate_default_handler(SIGINT);
    }
}
