//! What every test of the command uses to run the program and read what it says.

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_nqueens");

/// The program with `arguments`, which are separated by spaces.
pub fn nqueens(arguments: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command
        .args(arguments.split_whitespace())
        .env_remove("RAYON_NUM_THREADS")
        .stdin(Stdio::null());
    command
}

/// The program under a shell's `ulimit` or `trap`.
#[cfg(unix)]
pub fn nqueens_after(setup: &str, arguments: &str) -> Command {
    let mut shell = Command::new("bash");
    shell.args(["-c", &format!(r#"{setup}; exec "$0" "$@""#), PROGRAM]);
    shell
        .args(arguments.split_whitespace())
        .stdin(Stdio::null());
    shell
}

/// Runs a command to its end, and checks how it ended.
pub trait Expect {
    /// Standard output and standard error of a run that must end with `code`.
    fn ends_with(&mut self, code: i32) -> (String, String);

    /// Standard output of a run that must succeed.
    #[track_caller]
    fn stdout_text(&mut self) -> String {
        self.ends_with(0).0
    }

    /// The same output, parsed as JSON.
    #[track_caller]
    fn json(&mut self) -> Value {
        serde_json::from_str(&self.stdout_text()).unwrap()
    }

    /// Expects no result, and one line of error that holds all of `words`.
    #[track_caller]
    fn fails(&mut self, code: i32, words: &[&str]) {
        let (stdout, stderr) = self.ends_with(code);
        assert_eq!(
            (stdout.as_str(), stderr.lines().count()),
            ("", 1),
            "{stderr}"
        );
        assert!(
            words.iter().all(|word| stderr.contains(word)),
            "{words:?} not in {stderr}"
        );
    }
}

impl Expect for Command {
    #[track_caller]
    fn ends_with(&mut self, code: i32) -> (String, String) {
        let output = self.output().unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            output.status.code(),
            Some(code),
            "{self:?}\nstdout: {stdout}\nstderr: {stderr}"
        );
        (stdout, stderr)
    }
}

/// A long count that has shown progress. It is killed if a test drops it.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        command
            .args(["--progress", "always"])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut running = Self(command.spawn().unwrap());
        assert!(running.says("ETA"), "it ended without progress");
        running
    }

    /// Waits for a line with `words` on standard error, among the next few.
    pub fn says(&mut self, words: &str) -> bool {
        self.says_that(|line| line.contains(words))
    }

    /// Waits for a line that `is_awaited` accepts, among the next few.
    pub fn says_that(&mut self, is_awaited: impl Fn(&str) -> bool) -> bool {
        // The reader is unbuffered, so that no later line is lost.
        let lines = BufReader::with_capacity(1, self.0.stderr.as_mut().unwrap()).lines();
        lines.take(30).any(|line| is_awaited(&line.unwrap()))
    }

    /// Waits until the program has a handler for `signal`.
    #[cfg(target_os = "linux")]
    pub fn wait_until_it_catches(&self, signal: Signal) {
        let is_caught = || {
            let status = fs::read_to_string(format!("/proc/{}/status", self.0.id())).unwrap();
            let mask = status
                .lines()
                .find_map(|line| line.strip_prefix("SigCgt:"))
                .unwrap();
            u64::from_str_radix(mask.trim(), 16).unwrap() >> (signal.as_raw() - 1) & 1 == 1
        };
        assert!(eventually(is_caught), "it never caught {signal:?}");
    }

    /// Sends `signals`, and returns the exit code: `None` if it dies of one, or never ends.
    #[cfg(unix)]
    pub fn stop(mut self, signals: &[Signal]) -> Option<i32> {
        for &signal in signals {
            kill_process(Pid::from_child(&self.0), signal).unwrap();
        }
        eventually(|| self.0.try_wait().unwrap().is_some());
        self.0.try_wait().unwrap()?.code()
    }
}

/// Whether `is_so` comes true. Giving up after a minute turns a hang into a failure.
#[cfg(unix)]
pub fn eventually(mut is_so: impl FnMut() -> bool) -> bool {
    (0..12_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(5));
        is_so()
    })
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// A new terminal: the user's end, and the program's.
#[cfg(target_os = "linux")]
pub fn terminal() -> (fs::File, fs::File) {
    use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let user = openpt(flags).unwrap();
    unlockpt(&user).unwrap();
    let program = ioctl_tiocgptpeer(&user, flags).unwrap();
    (user.into(), program.into())
}

/// The path of a file in `tests/data`.
pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/data")
        .join(name)
}

/// A temporary folder to run the program in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder with a copy of a data file, called `name`.
    pub fn with(data_file: &str, name: &str) -> Self {
        let folder = Self::new();
        folder.write(name, &fs::read_to_string(data(data_file)).unwrap());
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn nqueens(&self, arguments: &str) -> Command {
        let mut command = nqueens(arguments);
        command.current_dir(self.path());
        command
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path().join(name), text).unwrap();
    }

    /// Makes a shell script. A shell writes it, since a file that this process had open could leak
    /// into another test's child, and then be too busy to run.
    #[cfg(unix)]
    pub fn script(&self, name: &str, commands: &str) {
        let write = r#"printf '#!/bin/sh\n%s\n' "$1" > "$0" && chmod +x "$0""#;
        Command::new("sh")
            .args(["-c", write, name, commands])
            .current_dir(self.path())
            .ends_with(0);
    }

    /// The units that a checkpoint records as done: 0 if there is none yet.
    pub fn units_saved(&self, name: &str) -> u64 {
        let text = fs::read_to_string(self.path().join(name)).unwrap_or_default();
        text.lines()
            .filter_map(|line| line.split('\t').nth(1)?.parse::<u64>().ok())
            .sum()
    }

    /// The names of the files in the folder.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path()).unwrap();
        entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect()
    }
}
