//! Running a program that may fail, hang or flood its output.

use super::fault::{Fault, Kind};
use shared_child::SharedChild;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread::Builder;
use std::time::{Duration, Instant};

/// Room for a solver that prints every board up to n = 13 before its total.
const MAX_MEBIBYTES: usize = 64;
/// The longest sleep between two looks at the limits.
const PATIENCE: Duration = Duration::from_millis(10);
/// How long output may follow a program's exit, as from a `tee` that it started.
const LINGER: Duration = Duration::from_secs(1);

/// What ends a run early.
pub struct Limits<'a> {
    pub stop: &'a AtomicBool,
    /// For programs only.
    pub timeout: Duration,
}

/// A program that ended by itself.
pub struct Ended {
    pub status: ExitStatus,
    /// From just before its start to its exit.
    pub seconds: f64,
    pub stdout: String,
    pub stderr: String,
}

impl Ended {
    pub fn crash(&self) -> Fault {
        let last_line = self.stderr.trim().lines().last().unwrap_or("no message");
        Kind::Crash
            .because(format!("crashed ({})", self.status))
            .quoting(&format!("{last_line:.200}"))
    }
}

enum Event {
    /// Some bytes of standard output (0) or standard error (1).
    Output(usize, Vec<u8>),
    Exit(ExitStatus, Instant),
}

/// Runs `command` with `input` on its standard input. A fault's message lacks its subject.
pub fn run(mut command: Command, input: &str, limits: &Limits) -> Result<Ended, Fault> {
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let cannot_run = |cause| Kind::CannotRun.because(format!("cannot be run: {cause}"));
    let ((sender, events), started) = (mpsc::sync_channel(16), Instant::now());
    let family = Family::start(&mut command).map_err(cannot_run)?;
    watch(&family.leader, input, sender).map_err(cannot_run)?;
    let (mut outputs, mut exit, mut is_closed) = ([Vec::new(), Vec::new()], None, false);
    loop {
        match events.recv_timeout(PATIENCE) {
            Ok(Event::Output(pipe, bytes)) => outputs[pipe].extend(bytes),
            Ok(Event::Exit(status, at)) => exit = Some((status, at)),
            Err(cause) => is_closed = cause == RecvTimeoutError::Disconnected,
        }
        if limits.stop.load(Ordering::Relaxed) {
            return Err(Kind::Interrupted.because("was stopped"));
        } else if outputs
            .iter()
            .any(|output| output.len() > MAX_MEBIBYTES << 20)
        {
            let message = format!("was cut off after {MAX_MEBIBYTES} MiB of output");
            return Err(Kind::EndlessOutput.because(message));
        } else if let Some((status, at)) = exit.filter(|it| is_closed || it.1.elapsed() > LINGER) {
            let [stdout, stderr] = outputs.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into());
            return Ok(Ended {
                status,
                seconds: (at - started).as_secs_f64(),
                stdout,
                stderr,
            });
        } else if exit.is_none() && started.elapsed() > limits.timeout {
            let message = format!("did not end within the --timeout of {:?}", limits.timeout);
            return Err(Kind::Timeout.because(message));
        }
    }
}

/// The exit has a thread of its own, so that its time is exact whoever holds the pipes.
fn watch(child: &Arc<SharedChild>, input: &str, events: SyncSender<Event>) -> io::Result<()> {
    // A program need not read its input, and one line never fills a pipe.
    let _ = child
        .take_stdin()
        .map(|mut stdin| stdin.write_all(input.as_bytes()));
    let (waited, exits) = (Arc::clone(child), events.clone());
    let wait = move || {
        waited
            .wait()
            .map(|status| exits.send(Event::Exit(status, Instant::now())))
    };
    Builder::new().spawn(wait)?;
    forward(child.take_stdout().expect("it is piped"), 0, events.clone())?;
    forward(child.take_stderr().expect("it is piped"), 1, events)
}

fn forward(
    mut pipe: impl Read + Send + 'static,
    id: usize,
    to: SyncSender<Event>,
) -> io::Result<()> {
    let read = move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && to
                .send(Event::Output(id, buffer[..length].to_vec()))
                .is_ok()
        {}
    };
    Builder::new().spawn(read).map(drop)
}

/// A program with all that it has started. None of them outlives this.
struct Family {
    leader: Arc<SharedChild>,
    /// Windows ends a job's processes as its last handle closes, even if we are killed.
    #[cfg(windows)]
    _job: win32job::Job,
}

impl Family {
    #[cfg(unix)]
    fn start(command: &mut Command) -> io::Result<Self> {
        std::os::unix::process::CommandExt::process_group(command, 0);
        Ok(Self {
            leader: SharedChild::spawn(command)?.into(),
        })
    }

    #[cfg(windows)]
    fn start(command: &mut Command) -> io::Result<Self> {
        use std::os::windows::{io::AsRawHandle, process::CommandExt};
        use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;
        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
        // A new group ignores Ctrl-C, which would otherwise end it before we hear of it.
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // This fails for a program that has ended already.
        let _ = job.assign_process(child.as_raw_handle() as isize);
        Ok(Self {
            leader: SharedChild::new(child)?.into(),
            _job: job,
        })
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        #[cfg(unix)]
        if let Some(group) = rustix::process::Pid::from_raw(self.leader.id() as i32) {
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
        // It may have left its group.
        let _ = self.leader.kill();
    }
}
