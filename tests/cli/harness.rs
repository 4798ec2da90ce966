//! Running the program and reading what it says.

use assert_cmd::assert::OutputAssertExt;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_nqueens");

/// The program with `arguments`, which are parted by spaces.
pub fn nqueens(arguments: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(arguments.split_whitespace()).env_remove("RAYON_NUM_THREADS").stdin(Stdio::null());
    command
}

pub trait Expect {
    /// Standard output and standard error of a run that must end with `code`.
    fn ends_with(&mut self, code: i32) -> (String, String);

    #[track_caller]
    fn stdout_text(&mut self) -> String {
        self.ends_with(0).0
    }

    #[track_caller]
    fn json(&mut self) -> Value {
        serde_json::from_str(&self.stdout_text()).unwrap()
    }

    /// Expects no result, and one line of error that holds all of `words`.
    #[track_caller]
    fn fails(&mut self, code: i32, words: &[&str]) {
        let (stdout, stderr) = self.ends_with(code);
        assert_eq!((stdout.as_str(), stderr.lines().count()), ("", 1), "{stderr}");
        assert!(words.iter().all(|word| stderr.contains(word)), "{words:?} not in {stderr}");
    }
}

impl Expect for Command {
    #[track_caller]
    fn ends_with(&mut self, code: i32) -> (String, String) {
        let output = self.output().unwrap().assert().code(code).get_output().clone();
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
    }
}

/// A long count that has shown progress. It is killed if a test drops it.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        command.args(["--progress", "always"]).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut running = Self(command.spawn().unwrap());
        let mut lines = BufReader::new(running.0.stderr.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains("ETA")), "it ended without progress");
        running
    }

    /// Sends `signals`, and returns the exit code.
    pub fn stop(mut self, signals: &[Signal]) -> Option<i32> {
        for &signal in signals {
            kill_process(Pid::from_child(&self.0), signal).unwrap();
        }
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
