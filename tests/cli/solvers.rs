//! Timing and gating other people's programs.

use crate::harness::{Expect, Folder, Running, eventually};
use rustix::process::Signal;
use serde_json::{Value, json};
use std::path::Path;
use std::process::Command;

const FORMATS: &str = "text markdown csv json github github-steps bencher bencher-v1";

/// A folder with those of `tests/solvers` that are named, compiled if they are in C.
fn with_solvers(names: &[&str]) -> Folder {
    let folder = Folder::new();
    for name in names {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/solvers").join(name);
        std::fs::copy(source, folder.path().join(name)).unwrap();
        if let Some(program) = name.strip_suffix(".c") {
            Command::new("cc").args([name, "-o", program]).current_dir(folder.path()).ends_with(0);
        }
    }
    folder
}

fn bench(folder: &Folder, options: &str, commands: &[&str]) -> Command {
    let mut bench = folder.nqueens(&format!("bench --runs 1 {options}"));
    bench.args(commands.iter().flat_map(|command| ["--command", command]));
    bench
}

/// The value of `key` in each of a report's cases or faults.
fn each(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

#[test]
fn solvers_of_each_kind_are_timed_beside_ours() {
    let folder = with_solvers(&["argument.c", "standard_input.py", "sentence.py"]);
    let commands = ["./argument {n}", "python3 standard_input.py", "python3 'sentence.py' {n}"];
    let options = "8,4 --name c --name judge --name prose --format json --plot race.svg";
    let report = bench(&folder, options, &commands).json();
    let names = [4, 8].map(|n| ["nqueens", "c", "judge", "prose"].map(|it| format!("{it}/n{n}")));
    assert_eq!(each(&report["cases"], "name"), json!(names.concat()));
    let number = |case: usize, key: &str| report["cases"][case][key].as_f64().unwrap();
    let median = |case| number(case, "median_seconds");
    let fastest = (4..8).map(median).fold(f64::MAX, f64::min);
    assert!((number(6, "over_fastest") * fastest / median(6) - 1.0).abs() < 1e-9);
    assert!((number(6, "growth").powi(4) * median(2) / median(6) - 1.0).abs() < 1e-9);
    assert!(["judge", "over the fastest"].iter().all(|it| folder.read("race.svg").contains(it)));
    bench(&folder, "11", &commands[2..]).ends_with(0);
}

#[test]
fn a_wrong_answer_names_the_size_what_was_printed_and_what_is_right() {
    let folder = with_solvers(&["overflow.c"]);
    let (table, message) = bench(&folder, "8..9", &["./overflow"]).ends_with(1);
    assert!(["n = 9", "\"96\"", "352"].iter().all(|it| message.contains(it)), "{message}");
    let rows: Vec<&str> = table.lines().filter(|row| row.starts_with("./overflow")).collect();
    assert!(rows[0].contains('×') && rows[1].ends_with("wrong answer"), "{table}");
}

#[test]
fn a_named_command_goes_by_its_name_in_faults_and_plots() {
    let folder = Folder::new();
    let (_, message) = bench(&folder, "8 --name mine --plot a.svg", &["echo 91"]).ends_with(1);
    for text in [message, folder.read("a.svg")] {
        assert!(text.contains("`mine` at n = 8") && !text.contains("echo"), "{text}");
    }
}

#[test]
fn a_fault_is_named_and_leaves_the_other_rows() {
    let folder = Folder::new();
    folder.script("crash", "echo 92; echo oops >&2; kill -SEGV $$");
    for (command, kinds, words) in [
        ("./crash", json!(["crash", "crash"]), "oops"),
        ("./missing", json!(["cannot_run"]), "cannot run `./missing`"),
        ("yes 92", json!(["endless_output"]), "cut off"),
    ] {
        let (report, message) = bench(&folder, "8,9 --format json", &[command]).ends_with(2);
        let report: Value = report.parse().unwrap();
        assert_eq!(each(&report["cases"], "name"), json!(["nqueens/n8", "nqueens/n9"]));
        assert_eq!(each(&report["faults"], "kind"), kinds);
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn no_child_outlives_a_timeout_a_crash_or_an_answer() {
    for (ending, timeout, code) in [("wait", 2, 0), ("exit 3", 600, 2), ("echo 92 352", 600, 0)] {
        let folder = Folder::new();
        Command::new("mkfifo").arg(folder.path().join("held")).ends_with(0);
        // Reading the pipe ends only once every process that holds it is dead.
        folder.script("parent", &format!("exec 3<>held; sleep 9999 & {ending}"));
        let options = format!("8,9 --timeout {timeout} --format json");
        let report: Value =
            bench(&folder, &options, &["./parent"]).ends_with(code).0.parse().unwrap();
        let without_waiting = rustix::fs::OFlags::RDONLY | rustix::fs::OFlags::NONBLOCK;
        let held = rustix::fs::open(folder.path().join("held"), without_waiting, 0.into()).unwrap();
        let is_let_go = || rustix::io::read(&held, &mut [0]) == Ok(0);
        assert!(eventually(is_let_go), "a child outlived `{ending}`");
        let is_timeout =
            |fault: &&Value| fault["kind"] == "timeout" && fault["program"] == "./parent";
        let timeouts = report["faults"].as_array().unwrap().iter().filter(is_timeout).count();
        assert_eq!(timeouts, usize::from(ending == "wait"), "{report}");
    }
}

#[test]
fn commands_and_their_output_stay_text_and_reach_no_shell() {
    let folder = Folder::new();
    let right = "echo 92 '=<b>|\x1b[2J\x07' $(touch a) `touch b` ; touch c > d";
    let wrong = r"printf '<b>\033[2J\r\377|*'";
    let saved = bench(&folder, "8 --format json", &[right, wrong]).ends_with(1).0;
    assert_eq!(folder.names(), [""; 0]);
    folder.write("saved", &saved);
    let is_plain = |text: &str| text.chars().all(|it| !it.is_control() || it == '\n');
    for format in FORMATS.split(' ') {
        let mut show =
            folder.nqueens(&format!("bench --from saved --plot a.svg --format {format}"));
        let (text, notes) = show.ends_with(0);
        assert!(is_plain(&text) && is_plain(&notes), "{format}: {text:?} {notes:?}");
        assert!(format != "markdown" || !text.contains("<b>"), "{text}");
    }
    let svg = folder.read("a.svg");
    assert!(is_plain(&svg) && svg.contains("&lt;b&gt;") && !svg.contains("<b>"));
}

#[test]
fn a_command_that_makes_no_sense_is_refused() {
    let folder = Folder::new();
    bench(&folder, "8", &["echo '92"]).fails(2, &["quote"]);
    bench(&folder, "8", &[" "]).fails(2, &["no program"]);
    bench(&folder, "28", &["echo"]).fails(2, &["28", "published"]);
    bench(&folder, "8 --name a", &["echo", "true"]).fails(2, &["--name"]);
    folder.nqueens("compare --commands a b").fails(2, &["--size"]);
}

#[test]
fn any_two_programs_are_gated() {
    let folder = with_solvers(&["argument.c", "overflow.c"]);
    let compare = |options: &str, candidate: &str| {
        let mut compare = folder.nqueens(&format!("compare --seconds 0.001 {options} --commands"));
        compare.args(["./argument {n}", candidate]);
        compare
    };
    let row = compare("--size 8 --max-slowdown 1000000 --format json", "./overflow").json();
    assert!(row["name"] == "n8" && row["ratio"].is_number() && row["steps_ratio"].is_null());
    compare("--size 9", "./overflow").fails(1, &["n = 9", "96", "352"]);
    compare("--size 9", "./argument").fails(2, &["crashed", "give one size"]);
    compare("--size 9 --timeout 2", "sleep 9999").fails(2, &["did not end"]);
}

#[test]
fn a_signal_leaves_what_was_measured() {
    let folder = Folder::new();
    folder.script("stuck", "kill -TERM $PPID; sleep 9999");
    let report: Value =
        bench(&folder, "8 --format json", &["./stuck"]).ends_with(143).0.parse().unwrap();
    assert_eq!(
        (each(&report["cases"], "name"), &report["cut_short"]),
        (json!(["nqueens/n8"]), &json!(true))
    );
    for arguments in ["bench 13 --runs 100000", "score --seconds 9999", "score --size 25"] {
        let mut running = Running::start(&mut folder.nqueens(arguments));
        let stdout = running.0.stdout.take().unwrap();
        assert_eq!(running.stop(&[Signal::INT]), Some(130));
        let text = std::io::read_to_string(stdout).unwrap();
        assert!(text.contains("cut short"), "{arguments}: {text}");
    }
}
