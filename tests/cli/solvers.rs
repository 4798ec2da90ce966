//! Timing and gating other people's programs.

mod running;

use crate::harness::{Expect, Folder, Running, eventually};
use rustix::process::Signal;
use serde_json::{Value, json};
use std::path::Path;
use std::process::Command;

const FORMATS: &str = "text markdown csv json github github-steps bencher bencher-v1";

/// A folder with those of `tests/solvers` that are named, compiled if they are in C.
pub fn with_solvers(names: &[&str]) -> Folder {
    let folder = Folder::new();
    for name in names {
        let source = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/solvers")
            .join(name);
        std::fs::copy(source, folder.path().join(name)).unwrap();
        if let Some(program) = name.strip_suffix(".c") {
            Command::new("cc")
                .args([name, "-o", program])
                .current_dir(folder.path())
                .ends_with(0);
        }
    }
    folder
}

pub fn bench(folder: &Folder, options: &str, commands: &[&str]) -> Command {
    let mut bench = folder.nqueens(&format!("bench --runs 1 {options}"));
    bench.args(commands.iter().flat_map(|command| ["--command", command]));
    bench
}

/// The value of `key` in each of a report's cases or faults.
fn each(list: &Value, key: &str) -> Value {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item[key].clone())
        .collect()
}

#[test]
fn solvers_of_each_kind_are_timed_beside_ours() {
    let folder = with_solvers(&["argument.c", "standard_input.py", "sentence.py"]);
    let commands = [
        "./argument {n}",
        "python3 standard_input.py",
        "python3 'sentence.py' {n}",
    ];
    let options = "8,4 --name c --name judge --name prose --format json --plot race.svg";
    let report = bench(&folder, options, &commands).json();
    let names = [4, 8].map(|n| ["nqueens", "c", "judge", "prose"].map(|it| format!("{it}/n{n}")));
    assert_eq!(each(&report["cases"], "name"), json!(names.concat()));
    let number = |case: usize, key: &str| report["cases"][case][key].as_f64().unwrap();
    let median = |case| number(case, "median_seconds");
    let fastest = (4..8).map(median).fold(f64::MAX, f64::min);
    assert!((number(6, "over_fastest") * fastest / median(6) - 1.0).abs() < 1e-9);
    assert!((number(6, "growth").powi(4) * median(2) / median(6) - 1.0).abs() < 1e-9);
    assert!(
        ["judge", "over the fastest"]
            .iter()
            .all(|it| folder.read("race.svg").contains(it))
    );
    bench(&folder, "11", &commands[2..]).ends_with(0);
}

#[test]
fn a_wrong_answer_names_the_size_what_was_printed_and_what_is_right() {
    let folder = with_solvers(&["overflow.c"]);
    let (table, message) = bench(&folder, "8..9", &["./overflow"]).ends_with(1);
    assert!(
        ["n = 9", "96", "352"].iter().all(|it| message.contains(it)),
        "{message}"
    );
    let rows: Vec<&str> = table
        .lines()
        .filter(|row| row.starts_with("./overflow"))
        .collect();
    assert!(
        rows[0].contains('×') && rows[1].ends_with("wrong answer"),
        "{table}"
    );
}

#[test]
fn a_named_command_goes_by_its_name_in_faults_and_plots() {
    let folder = Folder::new();
    let (_, message) = bench(&folder, "8 --name mine --plot a.svg", &["echo 91"]).ends_with(1);
    for text in [message, folder.read("a.svg")] {
        assert!(
            text.contains("`mine` at n = 8") && !text.contains("echo"),
            "{text}"
        );
    }
}

#[test]
fn a_fault_is_named_and_leaves_the_other_rows() {
    let folder = Folder::new();
    folder.script("crash", "echo 92; echo oops >&2; kill -SEGV $$");
    for (command, kinds, words) in [
        ("./crash", json!(["crash", "crash"]), "oops"),
        (
            "./missing",
            json!(["cannot_run"]),
            "`./missing` at n = 8 cannot be run",
        ),
        ("yes 92", json!(["endless_output"]), "cut off"),
    ] {
        let (report, message) = bench(&folder, "8,9 --format json", &[command]).ends_with(2);
        let report: Value = report.parse().unwrap();
        assert_eq!(
            each(&report["cases"], "name"),
            json!(["nqueens/n8", "nqueens/n9"])
        );
        assert_eq!(each(&report["faults"], "kind"), kinds);
        assert!(message.contains(words), "{message}");
    }
}

#[test]
#[ignore = "slow"]
fn no_child_outlives_a_timeout_a_crash_an_answer_or_a_signal() {
    // Tests that run in the background ignore SIGQUIT, and would pass that on. A handler is not passed on.
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGQUIT, always).unwrap();
    for (ending, timeout, code) in [
        ("wait", 2, 3),
        ("exit 3", 600, 2),
        ("echo 92", 600, 1),
        ("kill -QUIT $PPID; wait", 600, 131),
    ] {
        let folder = Folder::new();
        Command::new("mkfifo")
            .arg(folder.path().join("held"))
            .ends_with(0);
        // Reading the pipe ends only once every process that holds it is dead.
        folder.script("parent", &format!("exec 3<>held; sleep 9999 & {ending}"));
        let options = format!("8,9 --timeout {timeout} --format json");
        let report: Value = bench(&folder, &options, &["./parent"])
            .ends_with(code)
            .0
            .parse()
            .unwrap();
        let without_waiting = rustix::fs::OFlags::RDONLY | rustix::fs::OFlags::NONBLOCK;
        let held = rustix::fs::open(folder.path().join("held"), without_waiting, 0.into()).unwrap();
        let is_let_go = || rustix::io::read(&held, &mut [0]) == Ok(0);
        assert!(eventually(is_let_go), "a child outlived `{ending}`");
        let is_timeout =
            |fault: &&Value| fault["kind"] == "timeout" && fault["program"] == "./parent";
        let timeouts = report["faults"]
            .as_array()
            .unwrap()
            .iter()
            .filter(is_timeout)
            .count();
        assert_eq!(timeouts, usize::from(ending == "wait"), "{report}");
    }
}

#[test]
fn commands_and_their_output_stay_text_and_reach_no_shell() {
    let folder = Folder::new();
    let right = "echo 92 '=<b>|\x1b[2J\x07' $(touch a) `touch b` ; touch c > d";
    let wrong = r"printf '<b>\033[2J\r\377|*'";
    let (saved, notes) = bench(&folder, "8 --format json", &[right, wrong]).ends_with(2);
    assert!(notes.contains("no shell, so `>`"), "{notes}");
    assert_eq!(folder.names(), [""; 0]);
    folder.write("saved", &saved);
    let is_plain = |text: &str| text.chars().all(|it| !it.is_control() || it == '\n');
    for format in FORMATS.split(' ') {
        let mut show = folder.nqueens(&format!(
            "bench --from saved --plot a.svg --format {format}"
        ));
        let (text, notes) = show.ends_with(0);
        assert!(
            is_plain(&text) && is_plain(&notes),
            "{format}: {text:?} {notes:?}"
        );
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
    folder
        .nqueens("compare --commands a b")
        .fails(2, &["--size"]);
}

#[test]
#[ignore = "slow"]
fn any_two_programs_are_gated() {
    let folder = with_solvers(&["argument.c", "overflow.c"]);
    let compare = |options: &str, candidate: &str| {
        let mut compare = folder.nqueens(&format!("compare --seconds 0.001 {options} --commands"));
        compare.args(["./argument {n}", candidate]);
        compare
    };
    let row = compare(
        "--size 8 --max-slowdown 1000000 --format json",
        "./overflow",
    )
    .json();
    assert!(row["name"] == "n8" && row["ratio"].is_number() && row["steps_ratio"].is_null());
    for (options, candidate, code, words) in [
        (
            "--size 9",
            "./overflow",
            1,
            "at n = 9 gave a wrong answer: 96",
        ),
        ("--size 9", "./argument", 1, "at n = 1 crashed"),
        ("--size 1", "./argument", 2, "crashed"),
        ("--size 9", "./missing", 2, "cannot be run"),
        ("--size 9 --timeout 2", "sleep 9999", 1, "did not end"),
        ("", "./overflow", 2, "needs a --size"),
    ] {
        let (page, _) = compare(&format!("{options} --format markdown"), candidate).ends_with(code);
        assert!(
            page.starts_with("**Failed**") && page.contains(words),
            "{page}"
        );
    }
}

#[test]
fn the_candidate_must_be_right_at_each_small_size_where_the_base_is() {
    let folder = with_solvers(&["styles.py", "argument.c"]);
    let compare = |size: usize, programs: [&str; 2]| {
        let options = format!("--size {size} --seconds 0.001 --max-slowdown 1000000");
        let mut compare = folder.nqueens(&format!("compare {options} --commands"));
        compare.args(programs);
        compare
    };
    let bare = [
        "python3 styles.py bare none {n}",
        "python3 styles.py bare mirror {n}",
    ];
    assert!(
        compare(8, bare)
            .ends_with(1)
            .1
            .contains("n = 1 gave a wrong answer")
    );
    folder.script(
        "from-4",
        r#"echo "$1" >> "$2"; [ "$1" -ge 4 ] && exec ./argument "$1""#,
    );
    let (_, note) = compare(12, ["./from-4 {n} old", "./from-4 {n} new"]).ends_with(0);
    assert!(
        note.contains("neither program is right at n = 1, 2, 3\n"),
        "{note}"
    );
    assert!(
        folder
            .read("new")
            .starts_with("1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n")
    );
    compare(8, ["./argument {n}", "./from-4 {n} new"]).ends_with(1);
}

#[test]
fn only_an_exit_code_can_be_ignored() {
    let folder = Folder::new();
    folder.script("dies", "echo 92; kill -SEGV $$");
    assert!(
        bench(&folder, "8 -i", &["./dies"])
            .ends_with(2)
            .1
            .contains("crashed")
    );
}

#[test]
#[ignore = "slow"]
fn a_timeout_is_no_failure_once_a_size_was_checked() {
    let folder = Folder::new();
    folder.script("slow", "[ $1 = 8 ] && echo 92 || sleep 9999");
    let report = bench(&folder, "8..10 --timeout 2 --format json", &["./slow {n}"]).json();
    assert_eq!(each(&report["faults"], "name"), json!(["./slow {n}/n9"]));
}

#[test]
fn standard_error_and_the_home_folder_stay_out_of_reports() {
    let folder = Folder::new();
    folder.script("leaky", "echo TOKEN >&2; exit 1");
    let home = folder.path().to_str().unwrap();
    let command = format!("{home}/leaky --data={home}");
    let benches = ["json", "csv", "markdown", "text"].map(|format| {
        bench(
            &folder,
            &format!("8 --plot a.svg --format {format}"),
            &[&command],
        )
    });
    let mut compare = folder.nqueens("compare --size 8 --format markdown --commands");
    compare.args([&command; 2]);
    for mut run in benches.into_iter().chain([compare]) {
        let (report, terminal) = run.env("HOME", home).ends_with(2);
        assert!(terminal.contains("TOKEN"), "{terminal}");
        for text in [report, folder.read("a.svg")] {
            assert!(text.contains("~/leaky") && !text.contains(home), "{text}");
            assert!(!text.contains("TOKEN"), "{text}");
        }
    }
}

#[test]
fn a_plot_has_no_line_through_a_size_that_was_wrong() {
    let folder = with_solvers(&["argument.c"]);
    folder.script("not-9", r#"[ "$1" = 9 ] && echo 351 || ./argument "$1""#);
    bench(&folder, "7..10 --plot race.svg", &["./not-9 {n}"]).ends_with(1);
    let svg = folder.read("race.svg");
    let most_points = |color: &str| {
        let lines = svg
            .lines()
            .filter(|it| it.starts_with("<polyline") && it.contains(color));
        lines.map(|line| line.matches(',').count()).max()
    };
    assert_eq!(
        [most_points("#0072B2"), most_points("#D55E00")],
        [Some(4), Some(2)]
    );
}

#[test]
#[ignore = "slow"]
fn a_signal_leaves_what_was_measured() {
    let folder = Folder::new();
    folder.script("stuck", "kill -TERM $PPID; sleep 9999");
    let report: Value = bench(&folder, "8 --format json", &["./stuck"])
        .ends_with(143)
        .0
        .parse()
        .unwrap();
    assert_eq!(
        (each(&report["cases"], "name"), &report["cut_short"]),
        (json!(["nqueens/n8"]), &json!(true))
    );
    for arguments in [
        "bench 13 --runs 100000",
        "score --seconds 9999",
        "score --size 25",
    ] {
        let mut running = Running::start(&mut folder.nqueens(arguments));
        let stdout = running.0.stdout.take().unwrap();
        assert_eq!(running.stop(&[Signal::INT]), Some(130));
        let text = std::io::read_to_string(stdout).unwrap();
        assert!(text.contains("cut short"), "{arguments}: {text}");
    }
}
