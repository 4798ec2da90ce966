//! Counts that are stopped or killed, and what they save.

use crate::harness::{Expect, Folder, Running};
#[cfg(unix)]
use rustix::process::Signal;

/// It takes many minutes, in units that take a moment. Only its start and its end are saved.
const LONG: &str = "19 --engine bitmask -t 1 --checkpoint file --checkpoint-every 999";

/// Starts a count, and waits until it has finished a unit, which gives it an ETA.
#[cfg(unix)]
fn started(command: &mut std::process::Command) -> Running {
    let mut running = Running::start(command);
    assert!(running.says_that(|line| line.contains("ETA") && !line.contains("unknown")));
    running
}

#[test]
#[ignore = "slow"]
fn a_second_process_is_turned_away_until_the_first_is_dead() {
    let folder = Folder::new();
    let first = Running::start(&mut folder.nqueens(LONG));
    folder.nqueens(LONG).fails(2, &["file", "another process"]);
    drop(first);
    Running::start(&mut folder.nqueens(LONG));
}

#[test]
fn a_count_killed_again_and_again_keeps_its_work_and_ends_right() {
    for (job, total) in [
        ("15 --engine bitmask", "2279184\n"),
        ("16 --plan-version 1", "14772512\n"),
    ] {
        let folder = Folder::new();
        let command = format!("{job} --checkpoint file --checkpoint-every 0.001");
        for round in 0..5 {
            let before = folder.units_saved("file");
            let mut count = folder.nqueens(&format!("{command} -t {}", 1 + round % 3));
            let mut running = Running(count.stdout(std::process::Stdio::null()).spawn().unwrap());
            while folder.units_saved("file") <= before && running.0.try_wait().unwrap().is_none() {
                std::thread::sleep(std::time::Duration::from_millis(1));
            }
            drop(running);
            let is_done = folder
                .nqueens("merge file")
                .output()
                .unwrap()
                .status
                .success();
            assert!(
                folder.units_saved("file") > before || is_done,
                "{job}, round {round}"
            );
        }
        assert_eq!(folder.nqueens(&command).stdout_text(), total);
        assert_eq!(folder.names(), ["file"]);
    }
}

#[test]
#[cfg(unix)]
#[ignore = "slow"]
fn signals_save_the_finished_units_and_give_their_exit_codes() {
    let folder = Folder::new();
    for (signals, code) in [
        (&[Signal::INT][..], 130),
        (&[Signal::TERM; 2], 143),
        (&[Signal::HUP], 129),
    ] {
        let before = folder.units_saved("file");
        // Whatever runs the tests may ignore SIGHUP, and that would be inherited.
        let mut count = std::process::Command::new("perl");
        count.args([
            "-e",
            "$SIG{HUP} = 'DEFAULT'; exec @ARGV",
            crate::harness::PROGRAM,
        ]);
        let running = started(count.args(LONG.split(' ')).current_dir(folder.path()));
        assert_eq!(folder.units_saved("file"), before);
        assert_eq!(running.stop(signals), Some(code));
        assert!(folder.units_saved("file") > before);
    }
    let unsaved = Running::start(&mut folder.nqueens("26 -t 1"));
    assert_eq!(unsaved.stop(&[Signal::INT]), Some(130));
}

#[test]
#[cfg(unix)]
fn a_count_under_nohup_outlives_its_terminal() {
    let mut count = crate::harness::nqueens_after("trap '' HUP", "19 --engine bitmask -t 1");
    assert_eq!(
        Running::start(&mut count).stop(&[Signal::HUP, Signal::TERM]),
        Some(143)
    );
}

#[test]
#[cfg(unix)]
fn a_limit_on_file_size_is_an_error_and_spoils_no_checkpoint() {
    let folder = Folder::with("v1/bitmask-half-done.ckpt", "file");
    let before = folder.read("file");
    let mut count = crate::harness::nqueens_after("ulimit -f 1", "15 --checkpoint file");
    count
        .current_dir(folder.path())
        .fails(2, &["cannot save file"]);
    assert_eq!(
        (folder.names(), folder.read("file")),
        (vec!["file".into()], before)
    );
    let mut list = crate::harness::nqueens_after("ulimit -f 1; exec >boards", "list 10");
    list.current_dir(folder.path())
        .fails(2, &["standard output"]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_checkpoint_is_not_held_open() {
    let folder = Folder::new();
    let running = Running::start(&mut folder.nqueens(LONG));
    let open = std::fs::read_dir(format!("/proc/{}/fd", running.0.id())).unwrap();
    let open: Vec<_> = open
        .filter_map(|entry| entry.ok()?.path().read_link().ok())
        .collect();
    assert!(
        open.iter().any(|path| path.ends_with(".file.lock")),
        "{open:?}"
    );
    assert!(!open.iter().any(|path| path.ends_with("file")), "{open:?}");
}

/// Runs `script` in a terminal, with a long count as its arguments. Returns its keyboard too.
#[cfg(target_os = "linux")]
fn started_in_a_terminal(folder: &Folder, script: &str) -> (Running, std::fs::File) {
    let (keyboard, terminal) = crate::harness::terminal();
    let mut shell = std::process::Command::new("setsid");
    shell.args(["--ctty", "env", "--default-signal", "bash", "-c", script]);
    shell
        .arg(crate::harness::PROGRAM)
        .args(LONG.split(' '))
        .current_dir(folder.path());
    (started(shell.stdin(terminal)), keyboard)
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_in_a_terminal_saves_and_stops_a_shell_loop() {
    let folder = Folder::new();
    let (mut running, keyboard) = started_in_a_terminal(&folder, r#""$0" "$@"; touch went-on"#);
    rustix::io::write(&keyboard, b"\x03").unwrap();
    running.0.wait().unwrap();
    assert!(folder.units_saved("file") > 0);
    assert_eq!(folder.names(), ["file"]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow"]
fn a_scripts_background_count_outlives_ctrl_c_but_not_a_kill() {
    // The key reaches both processes at once, and the first signal that counts gives the exit code.
    for (signal, code) in [("TERM", 143), ("INT", 130)] {
        let folder = Folder::new();
        let script = format!(
            r#"trap 'typed=1' INT; nohup "$0" "$@" &
            until [[ $typed ]]; do sleep 0.05; done; sleep 0.3; kill -{signal} $! && wait $!"#
        );
        let (mut running, keyboard) = started_in_a_terminal(&folder, &script);
        rustix::io::write(&keyboard, b"\x03").unwrap();
        assert_eq!(running.0.wait().unwrap().code(), Some(code));
        assert!(folder.units_saved("file") > 0);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow"]
fn every_engine_and_command_stops_when_told() {
    let folder = Folder::with("v1/color-split-plan-3-shard-1-of-2.ckpt", "saved");
    // Few rows are free, but the plain engines meet the given queens late.
    let solution = folder.nqueens("solve 32").stdout_text();
    let cleared = solution.replacen('Q', ".", 10);
    folder.write("cleared", &cleared);
    folder.script("stuck", "exec sleep 9999");
    let commands = [
        "--board cleared --engine array",
        "--board cleared --engine sets -t 1",
        "26 --engine bitmask",
        "26 --engine color-split",
        "26 --shard 1-2/9 --checkpoint .",
        "verify saved --sample 1000000 -t 1",
        "list 32",
        "check -",
        "bench 26",
        "bench 8 --command ./stuck",
        "compare ./stuck ./stuck --timeout 9999",
        "score --seconds 9999",
        "score --size 26",
    ];
    let signals = [(Signal::INT, 130), (Signal::TERM, 143)]
        .into_iter()
        .cycle();
    for (arguments, (signal, code)) in commands.into_iter().zip(signals) {
        let mut command = folder.nqueens(arguments);
        let piped = std::process::Stdio::piped;
        let running = Running(
            command
                .stdin(piped())
                .stdout(piped())
                .stderr(piped())
                .spawn()
                .unwrap(),
        );
        running.wait_until_it_catches(signal);
        // The outcome is the same whenever the signal comes, but the work is what must be tested.
        std::thread::sleep(std::time::Duration::from_millis(200));
        assert_eq!(running.stop(&[signal]), Some(code), "{arguments}");
    }
}
