//! SIGHUP, SIGINT, SIGQUIT and SIGTERM stop a command. SIGXFSZ does not.

use libc::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ, c_int, siginfo_t};
use signal_hook::low_level;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// Whether Ctrl-C was typed in the terminal.
static TYPED: AtomicBool = AtomicBool::new(false);

pub fn install() -> io::Result<()> {
    // A write past `ulimit -f` then fails like any other. Ignoring it would pass to our children.
    // SAFETY: the handler does nothing.
    unsafe { signal_hook_registry::register(SIGXFSZ, || {}) }?;
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        // `nohup` has SIGHUP ignored, and a script's `&` SIGINT and SIGQUIT, so that the count goes on.
        let was_ignored = is_ignored(signal);
        if !was_ignored || [SIGINT, SIGTERM].contains(&signal) {
            let handler = move |info: &siginfo_t| handle(info, was_ignored);
            // SAFETY: `handle` only uses atomics and plain system calls.
            unsafe { signal_hook_registry::register_sigaction(signal, handler) }?;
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

fn handle(info: &siginfo_t, was_ignored: bool) {
    let is_typed = info.si_signo == SIGINT && is_from_terminal(info);
    // That Ctrl-C was meant for the script's foreground. A `kill -INT` is meant for us.
    if is_typed && was_ignored {
        return;
    }
    TYPED.fetch_or(is_typed, SeqCst);
    if super::catch(128 + info.si_signo as u8) {
        end_if_typed();
        low_level::exit(super::exit_code().into());
    }
}

#[cfg(target_os = "linux")]
fn is_from_terminal(info: &siginfo_t) -> bool {
    info.si_code == libc::SI_KERNEL
}

/// XNU's `psignal_internal` marks no signal as the terminal's. It names the process that was running
/// as the sender, which for a key is the one that feeds the terminal: an emulator, tmux or sshd.
/// Unlike a shell or a `kill`, those have no terminal of their own. And keys reach only the foreground.
#[cfg(target_os = "macos")]
fn is_from_terminal(info: &siginfo_t) -> bool {
    const NO_TERMINAL: u32 = u32::MAX;
    const SIZE: c_int = size_of::<libc::proc_bsdinfo>() as c_int;
    // SAFETY: zeros are a valid `proc_bsdinfo`, and the call fills in no more than its size.
    let process = |pid| unsafe {
        let mut about: libc::proc_bsdinfo = std::mem::zeroed();
        let filled = libc::proc_pidinfo(
            pid,
            libc::PROC_PIDTBSDINFO,
            0,
            (&raw mut about).cast(),
            SIZE,
        );
        (filled == SIZE).then_some(about)
    };
    process(std::process::id() as c_int).is_some_and(|own| own.e_tpgid == own.pbi_pgid)
        && process(info.si_pid).is_some_and(|sender| sender.e_tdev == NO_TERMINAL)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn is_from_terminal(info: &siginfo_t) -> bool {
    // SAFETY: SIGINT carries its sender.
    unsafe { info.si_pid() == 0 }
}

/// Dies of SIGINT if Ctrl-C was typed. A shell goes on with its loop after any normal exit, even 130.
pub fn end_if_typed() {
    // The first process of a container cannot be ended that way.
    if TYPED.load(SeqCst) && std::process::id() != 1 {
        let _ = low_level::emulate_default_handler(SIGINT);
    }
}
