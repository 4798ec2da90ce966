//! Finding, starting and waiting for a solver, and the advice when that goes wrong.

use super::bench;
use crate::harness::{Expect, Folder, PROGRAM, nqueens};
use std::process::Command;

/// Shell commands that suspend and resume their parent, as Ctrl-Z and `fg` do.
const SUSPEND_PARENT: &str = "kill -STOP $PPID; kill -CONT $PPID";

#[test]
fn a_run_during_which_nqueens_was_suspended_is_repeated() {
    let folder = Folder::new();
    // The suspended run gives no answer, so the benchmark passes only if that run is discarded.
    let paused = format!("[ -e was-paused ] && exec echo 92; : > was-paused; {SUSPEND_PARENT}");
    folder.script("paused", &paused);
    bench(&folder, "8", &["./paused"]).ends_with(0);
    assert!(folder.names().contains(&"was-paused".into()));
}

#[test]
fn endless_suspensions_end_the_benchmark() {
    let folder = Folder::new();
    folder.script("throttle", &format!("{SUSPEND_PARENT}; echo 92"));
    let (_, message) = bench(&folder, "8", &["./throttle"]).ends_with(2);
    assert!(message.contains("suspended in 10 runs"), "{message}");
}

#[test]
fn output_that_comes_after_the_exit_is_judged() {
    let folder = Folder::new();
    // The second process prints only once the first is gone.
    folder.script("late", "(while kill -0 $$; do :; done; echo $1) &");
    bench(&folder, "8", &["./late 92"]).ends_with(0);
    bench(&folder, "8", &["./late 91"]).ends_with(1);
}

#[test]
fn an_inherited_ignored_sigchld_does_not_hide_the_exit() {
    let launcher = "import os, signal, sys
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
os.execv(sys.argv[1], sys.argv[1:])";
    Command::new("python3")
        .args(["-c", launcher, PROGRAM])
        .args(["bench", "8", "--runs", "1", "--command", "echo 92"])
        .ends_with(0);
}

#[test]
fn a_program_in_this_folder_is_found_unless_path_has_its_name() {
    let folder = Folder::new();
    folder.script("my-solver", "echo 92");
    bench(&folder, "8", &["my-solver"]).ends_with(0);

    folder.script("true", "echo 92");
    let (_, message) = bench(&folder, "8", &["true"]).ends_with(2);
    assert!(message.contains("write ./true"), "{message}");

    folder.write("solve.py", "print(92)");
    let (_, message) = bench(&folder, "8", &["solve.py"]).ends_with(2);
    assert!(message.contains("interpreter"), "{message}");
}

#[test]
fn a_crash_suggests_the_size_mark_only_to_a_command_without_it() {
    let folder = Folder::new();
    folder.script("crash", "kill -SEGV $$");
    for (command, has_hint) in [("./crash", true), ("false", true), ("./crash {n}", false)] {
        let (_, message) = bench(&folder, "8", &[command]).ends_with(2);
        assert_eq!(message.contains("add {n}"), has_hint, "{message}");
    }
}

#[test]
fn a_fault_is_printed_once() {
    let folder = Folder::new();
    let commands = ["echo 91", "echo 1 of 2", "echo 3 of 4", "false"];
    let (table, messages) = bench(&folder, "7..9", &commands).ends_with(2);
    let screen = table + &messages;
    for (words, times) in [
        ("gave a wrong answer", 3),
        ("its answer is unclear", 2),
        ("from \"1 of 2\"", 1),
        ("crashed (", 3),
        ("add {n}", 1),
    ] {
        assert_eq!(screen.matches(words).count(), times, "{words}: {screen}");
    }
}

#[test]
fn compare_offers_its_options_on_lines_of_their_own() {
    let mut compare = nqueens("compare --size 8 --commands");
    compare.args(["echo 92 in 3 s"; 2]);
    let (_, message) = compare.ends_with(2);
    let offers = message.lines().filter(|line| line.contains("--answer"));
    assert_eq!(offers.count(), 2, "{message}");
}
