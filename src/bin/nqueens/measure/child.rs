//! Running a program that may fail, hang or flood its output.

use super::Timer;
use super::fault::{Fault, Kind};
use process_wrap::std::{ChildWrapper, CommandWrap};
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

/// Room for a solver that prints every board up to n = 13 before its total.
const MAX_MEBIBYTES: usize = 64;
/// The longest sleep between two looks at the clock and at signals.
const PATIENCE: Duration = Duration::from_millis(10);
/// How long output is awaited after a program's exit.
const LINGER: Duration = Duration::from_secs(1);

/// A program that ended by itself.
pub struct Ended {
    pub status: ExitStatus,
    /// From just before its start to its exit.
    pub seconds: f64,
    pub stdout: String,
    pub stderr: String,
}

/// Runs `command` with `input` on its standard input. Messages call it `shown`.
pub fn run(mut command: Command, input: &str, shown: &str, timer: &Timer) -> Result<Ended, Fault> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    let started = Instant::now();
    let ended = command.spawn().and_then(|child| Family(child).watch(input, started, timer));
    let ended =
        ended.map_err(|cause| Kind::CannotRun.because(format!("cannot run {shown}: {cause}")));
    ended?.map_err(|kind| {
        kind.because(match kind {
            Kind::Timeout => {
                format!("{shown} did not end within the --timeout of {:?}", timer.timeout)
            }
            Kind::EndlessOutput => {
                format!("{shown} was cut off after {MAX_MEBIBYTES} MiB of output")
            }
            _ => format!("stopped while {shown} ran"),
        })
    })
}

/// A program with all that it has started. None of them outlives this.
struct Family(Box<dyn ChildWrapper>);

impl Drop for Family {
    fn drop(&mut self) {
        let _ = self.0.start_kill();
        // The program may have left its group. Once it is waited for, its id may be another's.
        if let Ok(None) = self.0.inner_mut().try_wait() {
            let _ = self.0.inner_mut().kill();
        }
    }
}

/// Some bytes of standard output (0) or standard error (1).
type Chunk = (usize, Vec<u8>);

impl Family {
    fn watch(
        mut self,
        input: &str,
        started: Instant,
        timer: &Timer,
    ) -> io::Result<Result<Ended, Kind>> {
        // A program need not read its input, and one line never fills a pipe.
        let _ = self.0.stdin().take().map(|mut stdin| stdin.write_all(input.as_bytes()));
        let chunks = self.read_aside()?;
        let mut outputs = [Vec::new(), Vec::new()];
        let mut exit: Option<(ExitStatus, Duration)> = None;
        let (status, elapsed) = loop {
            // The pipes close as the program exits, which ends this sleep at once. A busy wait
            // would take a core from the run.
            let received = chunks.recv_timeout(PATIENCE);
            if exit.is_none()
                && let Some(status) = self.0.inner_mut().try_wait()?
            {
                exit = Some((status, started.elapsed()));
                // What it left running would keep the pipes open.
                let _ = self.0.start_kill();
            }
            match (received, exit) {
                (Ok((pipe, bytes)), _) => outputs[pipe].extend(bytes),
                (Err(RecvTimeoutError::Disconnected), Some(exit)) => break exit,
                (Err(RecvTimeoutError::Disconnected), None) => {
                    std::thread::sleep(Duration::from_micros(20));
                }
                // A process that left the group may hold the pipes for ever.
                (Err(_), Some(exit)) if started.elapsed() > exit.1 + LINGER => break exit,
                (Err(RecvTimeoutError::Timeout), _) => {}
            }
            if timer.stop.load(Ordering::Relaxed) {
                return Ok(Err(Kind::Interrupted));
            } else if outputs.iter().any(|output| output.len() > MAX_MEBIBYTES << 20) {
                return Ok(Err(Kind::EndlessOutput));
            } else if started.elapsed() > timer.timeout {
                return Ok(Err(Kind::Timeout));
            }
        };
        let [stdout, stderr] =
            outputs.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned());
        Ok(Ok(Ended { status, seconds: elapsed.as_secs_f64(), stdout, stderr }))
    }

    fn read_aside(&mut self) -> io::Result<Receiver<Chunk>> {
        let (sender, receiver) = mpsc::sync_channel(16);
        forward(self.0.stdout().take(), 0, sender.clone())?;
        forward(self.0.stderr().take(), 1, sender)?;
        Ok(receiver)
    }
}

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    number: usize,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let mut pipe = pipe.expect("both outputs are piped");
    let read = move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send((number, buffer[..length].to_vec())).is_ok()
        {}
    };
    std::thread::Builder::new().spawn(read).map(drop)
}
