//! Running and timing a program that may crash, hang or flood its output. `Solver` and `Subject`
//! call [`run`].
//!
//! Three threads report the program's standard output, its standard error and its exit, each with
//! the time at which it happened. The calling thread collects those events, and watches the limits.

use super::fault::{Fault, FaultKind};
use super::process_tree::ProcessTree;
use shared_child::SharedChild;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread::Builder;
use std::time::{Duration, Instant};

/// The most output on one stream. A solver can print every board up to n = 13 in this much.
const MAX_MEBIBYTES: usize = 64;
/// The longest sleep between two looks at the limits.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// How long we wait for more output from processes that a program has left behind. One of them may
/// be a `tee`, but another may be a server that never closes its output.
const GRACE_PERIOD: Duration = Duration::from_secs(1);

/// What ends a run early.
pub struct RunLimits<'a> {
    pub stop: &'a AtomicBool,
    /// The time limit for a program. A count in this process has none.
    pub timeout: Duration,
}

/// A program that ended by itself.
pub struct Ended {
    pub status: ExitStatus,
    /// The time from just before its start to the later of its exit and its last output.
    pub seconds: f64,
    pub stdout: String,
    pub stderr: String,
}

impl Ended {
    /// The fault for an exit status that the caller does not accept.
    pub fn crash(&self) -> Fault {
        let last_line = self.stderr.trim().lines().last().unwrap_or("no message");
        FaultKind::Crash
            .because(format!("crashed ({})", self.status))
            .quoting(&format!("{last_line:.200}"))
    }
}

enum Event {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
    Exit(io::Result<ExitStatus>),
}

struct TimedEvent {
    event: Event,
    time: Instant,
}

impl TimedEvent {
    fn now(event: Event) -> Self {
        let time = Instant::now();
        Self { event, time }
    }
}

/// What a program has done so far.
struct Transcript {
    started: Instant,
    /// The time of its latest event.
    last_active: Instant,
    stdout: Vec<u8>,
    stderr: Vec<u8>,
    status: Option<ExitStatus>,
}

impl Transcript {
    fn new(started: Instant) -> Self {
        Self {
            started,
            last_active: started,
            stdout: Vec::new(),
            stderr: Vec::new(),
            status: None,
        }
    }

    fn record(&mut self, timed: TimedEvent) -> io::Result<()> {
        // Events from different threads can arrive out of order.
        self.last_active = self.last_active.max(timed.time);
        match timed.event {
            Event::Stdout(bytes) => self.stdout.extend(bytes),
            Event::Stderr(bytes) => self.stderr.extend(bytes),
            Event::Exit(status) => self.status = Some(status?),
        }
        Ok(())
    }

    fn is_flooded(&self) -> bool {
        self.stdout.len().max(self.stderr.len()) > MAX_MEBIBYTES << 20
    }

    /// Whether the program has exited, and has given whatever answer it will. If it succeeded without
    /// a word, a process that it left behind must still be working on the answer.
    fn is_in_grace_period(&self) -> bool {
        self.status
            .is_some_and(|status| !status.success() || !self.stdout.is_empty())
    }

    /// Whether it is time to stop waiting for the processes that the program left behind.
    fn is_settled(&self, now: Instant) -> bool {
        self.is_in_grace_period() && now - self.last_active > GRACE_PERIOD
    }

    /// Whether the program was still at work after `timeout`. Our own waiting is not its work.
    fn is_overdue(&self, now: Instant, timeout: Duration) -> bool {
        let end = if self.is_in_grace_period() {
            self.last_active
        } else {
            now
        };
        end - self.started > timeout
    }

    fn finish(self, status: ExitStatus) -> Ended {
        let decode = |bytes: &[u8]| encoding_rs::UTF_8.decode(bytes).0.into_owned();
        Ended {
            status,
            seconds: (self.last_active - self.started).as_secs_f64(),
            stdout: decode(&self.stdout),
            stderr: decode(&self.stderr),
        }
    }
}

/// Runs `command` with `input` on its standard input. A fault's message lacks its subject, which
/// the caller adds.
pub fn run(mut command: Command, input: &str, limits: &RunLimits) -> Result<Ended, Fault> {
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let cannot_run = |cause| FaultKind::CannotRun.because(format!("cannot be run: {cause}"));
    let (sender, events) = mpsc::sync_channel(16);
    let mut transcript = Transcript::new(Instant::now());
    let processes = ProcessTree::start(&mut command).map_err(cannot_run)?;
    send_input(&processes.leader, input);
    report_events(&processes.leader, sender).map_err(cannot_run)?;

    loop {
        // The clock is read before the wait, so that the handler of SIGCONT gets its turn before we
        // act on a time that includes a suspension.
        let now = Instant::now();
        let mut is_closed = false;
        match events.recv_timeout(POLL_INTERVAL) {
            Ok(event) => transcript.record(event).map_err(cannot_run)?,
            Err(cause) => is_closed = cause == RecvTimeoutError::Disconnected,
        }
        if limits.stop.load(Ordering::Relaxed) {
            return Err(FaultKind::Interrupted.because("was stopped"));
        }
        if transcript.is_flooded() {
            let message = format!("was cut off after {MAX_MEBIBYTES} MiB of output");
            return Err(FaultKind::EndlessOutput.because(message));
        }
        if let Some(status) = transcript.status
            && (is_closed || transcript.is_settled(now))
        {
            return Ok(transcript.finish(status));
        }
        if transcript.is_overdue(now, limits.timeout) {
            let message = format!("did not end within the --timeout of {:?}", limits.timeout);
            return Err(FaultKind::Timeout.because(message));
        }
    }
}

/// Writes the program's input, and closes it. One line never fills a pipe, so this cannot block.
fn send_input(child: &SharedChild, input: &str) {
    if let Some(mut stdin) = child.take_stdin() {
        // A program need not read its input.
        let _ = stdin.write_all(input.as_bytes());
    }
}

/// Starts the three threads. The exit has its own, so that its time is exact whoever holds the pipes.
fn report_events(child: &Arc<SharedChild>, events: SyncSender<TimedEvent>) -> io::Result<()> {
    let awaited = Arc::clone(child);
    let exit_events = events.clone();
    Builder::new().spawn(move || {
        // Nobody listens once the run has been given up.
        let _ = exit_events.send(TimedEvent::now(Event::Exit(awaited.wait())));
    })?;
    let stdout = child.take_stdout().expect("standard output is piped");
    let stderr = child.take_stderr().expect("standard error is piped");
    report_output(stdout, Event::Stdout, events.clone())?;
    report_output(stderr, Event::Stderr, events)
}

fn report_output(
    mut pipe: impl Read + Send + 'static,
    event_for: fn(Vec<u8>) -> Event,
    events: SyncSender<TimedEvent>,
) -> io::Result<()> {
    Builder::new().spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = pipe.read(&mut buffer) {
            let event = event_for(buffer[..length].to_vec());
            if events.send(TimedEvent::now(event)).is_err() {
                break;
            }
        }
    })?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The transcript of made-up events, each at its second. No clock is involved.
    fn transcript_of(started: Instant, events: Vec<(u64, Event)>) -> Transcript {
        let mut transcript = Transcript::new(started);
        for (second, event) in events {
            let time = started + Duration::from_secs(second);
            transcript.record(TimedEvent { event, time }).unwrap();
        }
        transcript
    }

    fn exit() -> Event {
        Event::Exit(Ok(ExitStatus::default()))
    }

    fn answer() -> Event {
        Event::Stdout(b"92".into())
    }

    #[test]
    fn a_run_ends_at_the_later_of_its_exit_and_its_last_output() {
        for events in [
            vec![(1, exit()), (5, answer())],
            vec![(1, answer()), (5, exit())],
            vec![(5, answer()), (1, exit())],
            vec![(1, answer()), (2, exit()), (5, Event::Stderr(b"!".into()))],
        ] {
            let ended = transcript_of(Instant::now(), events).finish(ExitStatus::default());
            assert_eq!(ended.seconds, 5.0);
        }
    }

    #[test]
    fn a_missing_answer_is_awaited_until_the_timeout() {
        let started = Instant::now();
        let timeout = Duration::from_secs(60);
        let silent = transcript_of(started, vec![(1, exit())]);
        assert!(!silent.is_settled(started + timeout));
        assert!(silent.is_overdue(started + 2 * timeout, timeout));

        let answered = transcript_of(started, vec![(1, exit()), (59, answer())]);
        assert!(answered.is_settled(started + 2 * timeout));
        assert!(!answered.is_overdue(started + 2 * timeout, timeout));
    }
}
