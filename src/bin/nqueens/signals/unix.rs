//! The signal handlers for Unix. SIGHUP, SIGINT, SIGQUIT and SIGTERM are requests to stop.

use libc::{SIGCHLD, SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ, c_int, siginfo_t};
use signal_hook::low_level;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// Whether Ctrl-C was typed in the terminal.
static CTRL_C_TYPED: AtomicBool = AtomicBool::new(false);

pub fn install() -> io::Result<()> {
    survive_file_size_limit()?;
    keep_exit_statuses()?;
    count_resumptions()?;
    catch_requests_to_stop()
}

/// Makes a write past `ulimit -f` fail like any other write. The signal gets an empty handler,
/// because our children would inherit it if it were ignored.
fn survive_file_size_limit() -> io::Result<()> {
    // SAFETY: the handler does nothing.
    unsafe { signal_hook_registry::register(SIGXFSZ, || {}) }?;
    Ok(())
}

/// Stops ignoring SIGCHLD, if our parent did. While it is ignored, the kernel discards each child's
/// exit status, so waiting for a solver fails.
fn keep_exit_statuses() -> io::Result<()> {
    // SAFETY: the default action runs none of our code.
    match unsafe { libc::signal(SIGCHLD, libc::SIG_DFL) } {
        libc::SIG_ERR => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// SIGSTOP cannot be caught, but every suspension ends with SIGCONT.
fn count_resumptions() -> io::Result<()> {
    let count = || {
        super::RESUMPTIONS.fetch_add(1, SeqCst);
    };
    // SAFETY: the handler only changes an atomic.
    unsafe { signal_hook_registry::register(SIGCONT, count) }?;
    Ok(())
}

fn catch_requests_to_stop() -> io::Result<()> {
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        // `nohup` ignores SIGHUP for us, and a script's `&` ignores SIGINT and SIGQUIT, so that the
        // count goes on. `kill -INT` and `kill -TERM` must still save it and stop it.
        let was_ignored = is_ignored(signal);
        if was_ignored && [SIGHUP, SIGQUIT].contains(&signal) {
            continue;
        }
        let handler = move |info: &siginfo_t| handle(info, was_ignored);
        // SAFETY: `handle` only uses atomics and plain system calls.
        unsafe { signal_hook_registry::register_sigaction(signal, handler) }?;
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
    // If a script started us in the background, a typed Ctrl-C is meant for its foreground command.
    if is_typed && was_ignored {
        return;
    }
    CTRL_C_TYPED.fetch_or(is_typed, SeqCst);
    if super::request_stop(128 + info.si_signo as u8) {
        end_if_typed();
        low_level::exit(super::exit_code().into());
    }
}

/// Linux marks the signals that a terminal sends.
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
    let is_in_foreground =
        process(std::process::id() as c_int).is_some_and(|own| own.e_tpgid == own.pbi_pgid);
    is_in_foreground && process(info.si_pid).is_some_and(|sender| sender.e_tdev == NO_TERMINAL)
}

/// On the BSDs, a signal from the terminal has no sending process.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn is_from_terminal(info: &siginfo_t) -> bool {
    // SAFETY: SIGINT carries its sender.
    unsafe { info.si_pid() == 0 }
}

/// Dies of SIGINT if Ctrl-C was typed. A shell goes on with its loop after any normal exit, even 130.
pub fn end_if_typed() {
    // The first process of a container cannot be ended that way.
    if CTRL_C_TYPED.load(SeqCst) && std::process::id() != 1 {
        let _ = low_level::emulate_default_handler(SIGINT);
    }
}
