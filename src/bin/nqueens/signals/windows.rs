//! The console handler for Windows. Ctrl-C, Ctrl-Break and closing the console are requests to stop.

use std::io;
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::core::BOOL;

pub fn install() -> io::Result<()> {
    // SAFETY: `handle` has the signature that is asked for, and lasts as long as the process.
    match unsafe { SetConsoleCtrlHandler(Some(handle), 1) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Windows calls this on a thread of its own.
extern "system" fn handle(event: u32) -> BOOL {
    let is_typed = [CTRL_C_EVENT, CTRL_BREAK_EVENT].contains(&event);
    // These are the codes that SIGINT and SIGHUP give on Unix.
    let exit_code = if is_typed { 130 } else { 129 };
    if super::request_stop(exit_code) {
        std::process::exit(super::exit_code().into());
    }
    // When the console closes, Windows ends the process as soon as this returns. So it never does,
    // and the main thread has a few seconds to save and exit.
    loop {
        std::thread::park();
    }
}

/// A Windows shell gets Ctrl-C itself, so there is nothing to pass on.
pub fn end_if_typed() {}
