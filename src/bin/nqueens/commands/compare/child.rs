//! Running a program that may fail, hang or flood its output.

use crate::common::failure::{Failure, Outcome};
use crate::common::signals;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

const MAX_OUTPUT: u64 = 1 << 16;

/// The program that `path` names, with any ending that Windows leaves out. A file of that name here
/// comes before one on PATH.
pub fn find(path: &Path) -> Option<PathBuf> {
    let on_path = || which::which(path).ok().filter(|_| !path.exists());
    which::which(Path::new(".").join(path)).ok().or_else(on_path)
}

/// What `program` prints when run with `arguments`, which are parted by spaces.
pub fn run(program: &Path, arguments: &str, timeout: Duration) -> Outcome<Vec<u8>> {
    let shown = format!("`{} {arguments}`", program.display());
    let mut command = Command::new(program);
    command
        .args(arguments.split(' '))
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    // Its own group, so that what a wrapper script started can be ended with it.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let (ended, was_signalled) = signals::deferred(|caught| {
        let ended = command.spawn().and_then(|child| wait(child, Instant::now() + timeout, caught));
        (ended, caught.load(Ordering::Relaxed))
    });
    match ended
        .map_err(|cause| Failure::usage(format!("cannot run {}: {cause}", program.display())))?
    {
        _ if was_signalled => Err(Failure::interrupted(format!("stopped while {shown} ran"))),
        None => {
            Err(Failure::usage(format!("{shown} did not end within {timeout:?}: see --timeout")))
        }
        Some((status, [printed, _])) if status.success() => Ok(printed),
        Some((status, [_, complaint])) => {
            let complaint = String::from_utf8_lossy(&complaint);
            let last: String =
                complaint.trim().lines().last().unwrap_or("no message").chars().take(200).collect();
            let message = format!("{shown} failed ({status}): {last}");
            // In every release, `count` exits 1 only if it found its own count wrong.
            Err(if status.code() == Some(1) {
                Failure::check(message)
            } else {
                Failure::usage(message)
            })
        }
    }
}

fn read_aside(pipe: Option<impl Read + Send + 'static>) -> io::Result<Receiver<Vec<u8>>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        let mut bytes = Vec::new();
        let _ = pipe.map(|pipe| pipe.take(MAX_OUTPUT).read_to_end(&mut bytes));
        sender.send(bytes)
    })?;
    Ok(receiver)
}

/// Its status and both outputs, or `None` if it had to be killed.
fn wait(
    mut child: Child,
    deadline: Instant,
    caught: &AtomicBool,
) -> io::Result<Option<(ExitStatus, [Vec<u8>; 2])>> {
    let is_patient = || Instant::now() < deadline && !caught.load(Ordering::Relaxed);
    // Asleep for the most part, since a busy wait would take a core from the run.
    let outputs =
        [read_aside(child.stdout.take())?, read_aside(child.stderr.take())?].map(|output| {
            loop {
                match output.recv_timeout(Duration::from_millis(100)) {
                    Err(RecvTimeoutError::Timeout) if is_patient() => {}
                    bytes => break bytes.unwrap_or_default(),
                }
            }
        });
    while is_patient() {
        if let Some(status) = child.try_wait()? {
            return Ok(Some((status, outputs)));
        }
        std::thread::sleep(Duration::from_micros(100));
    }
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(&child),
        rustix::process::Signal::KILL,
    );
    child.kill().and_then(|()| child.wait()).map(|_| None)
}
