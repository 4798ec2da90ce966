//! `bench`: its cases, its saved reports, its tables and its plots.

mod machines;
mod plot_files;

use crate::harness::{Expect, Folder, data, nqueens};
use serde_json::{Value, json};
use std::collections::BTreeSet;

const BENCH: &str = "bench 11,12 --engine bitmask --kernel scalar --threads 1,2 --runs 3";

/// The value of `key` in each case of a report.
fn of_each_case(report: &Value, key: &str) -> Value {
    let cases = report["cases"].as_array().unwrap();
    cases.iter().map(|case| case[key].clone()).collect()
}

/// Asserts that a report which was read and written `again` has every value of the `saved` one.
/// It may have a newer version and more keys, and figures may differ by rounding.
#[track_caller]
pub fn assert_holds_all(saved: &Value, again: &Value) {
    match saved {
        Value::Number(number) => {
            let number = number.as_f64().unwrap();
            let difference = (number - again.as_f64().unwrap()).abs();
            assert!(difference <= 1e-9 * number.abs(), "{saved} became {again}");
        }
        Value::Array(items) => {
            assert_eq!(items.len(), again.as_array().unwrap().len());
            for (index, item) in items.iter().enumerate() {
                assert_holds_all(item, &again[index]);
            }
        }
        Value::Object(object) => {
            for (key, value) in object.iter().filter(|(key, _)| *key != "format_version") {
                assert_holds_all(value, &again[key]);
            }
        }
        _ => assert_eq!(saved, again),
    }
}

#[test]
fn bench_reports_each_case_in_each_format() {
    let bench = |format: &str| nqueens(&format!("{BENCH} --format {format}"));
    let report = bench("json").json();
    let names = ["n11/t1", "n11/t2", "n12/t1", "n12/t2"].map(|end| format!("bitmask/scalar/{end}"));
    assert_eq!(of_each_case(&report, "name"), json!(names));
    assert_eq!(report["format_version"], 3);
    assert!(report["machine"]["cpu"].is_string());
    let case = &report["cases"][2];
    assert_eq!(case["count"], "14200");
    assert_eq!(case["speedup"], 1.0);
    assert_eq!(case["samples"].as_array().unwrap().len(), 3);

    let github = &bench("github").json()[3];
    assert_eq!(github["name"], names[3]);
    assert_eq!(github["unit"], "ms");
    assert!(github["value"].is_number());
    for (format, header) in [("csv", "name,n,"), ("markdown", "| case |")] {
        let text = bench(format).stdout_text();
        assert_eq!(text.matches("bitmask/scalar/").count(), 4, "{text}");
        assert!(text.contains(header), "{text}");
    }
}

#[test]
fn threads_are_swept_up_to_all_cpus_or_given_as_ranges() {
    for (threads, expected) in [
        ("sweep", json!([1, 2, 4, 6])),
        ("1..3", json!([1, 2, 3])),
        ("1,3-4 --threads 0", json!([1, 3, 4, 6])),
    ] {
        let mut bench = nqueens(&format!(
            "bench 8 --runs 1 --format json --threads {threads}"
        ));
        let report = bench.env("RAYON_NUM_THREADS", "6").json();
        assert_eq!(of_each_case(&report, "threads"), expected, "{threads}");
    }
    nqueens("bench 8 --threads 4..1").fails(2, &["1..4"]);
    nqueens("bench 8 --threads all").fails(2, &["sweep"]);
}

#[test]
#[ignore = "slow"]
fn with_no_cases_named_bench_covers_engines_kernels_sizes_and_threads() {
    let mut bench = nqueens("bench --runs 1 --format json");
    let report = bench.env("RAYON_NUM_THREADS", "2").json();
    let cases = report["cases"].as_array().unwrap();
    for engine in ["bitmask", "color-split"] {
        let all = |key: &str| -> BTreeSet<String> {
            let own = cases.iter().filter(|case| case["engine"] == engine);
            own.map(|case| case[key].to_string()).collect()
        };
        let kernels = report["machine"]["kernels"].as_array().unwrap();
        assert_eq!(
            all("kernel"),
            kernels.iter().map(Value::to_string).collect()
        );
        assert_eq!(
            (all("n").len(), all("threads")),
            (5, ["1".into(), "2".into()].into())
        );
    }
}

#[test]
fn a_saved_report_is_shown_in_any_format() {
    let folder = Folder::with("v1/bench-report.json", "saved");
    let show = |format: &str| folder.nqueens(&format!("bench --from saved --format {format}"));
    let (saved, again): (Value, _) = (folder.read("saved").parse().unwrap(), show("json").json());
    assert_holds_all(&saved, &again);
    let name = "bitmask/scalar/n12/t1";
    let steps = json!({"name": format!("{name}/steps"), "unit": "steps", "value": 302_123.0});
    assert_eq!(show("github-steps").json()[0], steps);
    let measures = &show("bencher").json()[name];
    let latency =
        json!({"value": 5_532_731.0, "lower_value": 2_506_234.0, "upper_value": 6_474_615.0});
    assert_eq!(
        measures,
        &json!({"latency": latency, "steps": {"value": 302_123.0}})
    );
    assert_eq!(
        show("bencher-v1").json()[name],
        json!([{"measures": measures}])
    );
    show("text --plot chart.svg").ends_with(0);
    assert!(folder.read("chart.svg").contains("color-split, scalar"));
    show("text --runs 3").fails(2, &["--runs"]);
}

#[test]
fn a_saved_report_of_programs_opens() {
    for (file, fault) in [("v2", "wrong answer"), ("v4", "unclear answer")] {
        let folder = Folder::with(&format!("{file}/bench-report.json"), "saved");
        let (table, notes) = folder.nqueens("bench --from saved").ends_with(0);
        assert!(table.contains(fault) && table.contains("growth") && notes.contains("352"));
        let saved: Value = folder.read("saved").parse().unwrap();
        let again = folder.nqueens("bench --from saved --format json").json();
        assert_holds_all(&saved, &again);
        assert!(
            folder
                .nqueens("compare saved saved")
                .ends_with(1)
                .1
                .contains("352")
        );
    }
}

/// Commands whose tables are wider than 80 columns, with the first and the last of their headers.
const WIDE_TABLES: [[&str; 3]; 4] = [
    ["bench --from bench", "case", "efficiency"],
    ["bench --from bench --from bench", "machine", "efficiency"],
    ["compare bench bench --max-slowdown 1000", "case", "verdict"],
    ["score score", "machine", "workload"],
];

fn with_reports() -> Folder {
    let folder = Folder::with("v1/bench-report.json", "bench");
    let score = std::fs::read_to_string(data("v1/score-report.json")).unwrap();
    folder.write("score", &score.replace("Fixture", &"Long name ".repeat(5)));
    folder
}

/// The lines of the table whose header starts with `first`. There must be exactly one.
#[track_caller]
fn only_table<'a>(text: &'a str, first: &str) -> Vec<&'a str> {
    let is_header = |line: &&str| line.starts_with(&format!("{first}  "));
    assert_eq!(text.lines().filter(is_header).count(), 1, "{text}");
    let from_header = text.lines().skip_while(|line| !is_header(line));
    from_header.take_while(|line| !line.is_empty()).collect()
}

#[test]
fn a_pipe_gets_one_table_with_a_line_for_each_row() {
    let folder = with_reports();
    for [arguments, first, last] in WIDE_TABLES {
        let text = folder.nqueens(arguments).env("COLUMNS", "40").stdout_text();
        let table = only_table(&text, first);
        assert!(table[0].ends_with(last), "{text}");
        let markdown = folder
            .nqueens(&format!("{arguments} --format markdown"))
            .stdout_text();
        let rows = markdown.lines().filter(|line| line.starts_with("| "));
        assert_eq!(table.len(), rows.count(), "{text}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_one_table_that_fits() {
    use std::io::Read;
    let folder = with_reports();
    for [arguments, first, last] in WIDE_TABLES {
        let (mut user, program) = crate::harness::terminal();
        let mut resize = std::process::Command::new("stty");
        resize.args(["rows", "24", "cols", "80"]);
        resize.stdin(program.try_clone().unwrap()).ends_with(0);
        drop(resize);
        folder.nqueens(arguments).stdout(program).ends_with(0);
        let mut screen = Vec::new();
        // A terminal ends with an error, once its other end is closed.
        user.read_to_end(&mut screen).unwrap_err();
        let text = String::from_utf8(screen).unwrap();
        let table = only_table(&text, first);
        assert!(table[0].ends_with(last), "{text}");
        assert!(
            table.iter().all(|line| line.chars().count() <= 80),
            "{text}"
        );
    }
}

#[test]
fn bench_plots_one_case_or_many() {
    let folder = Folder::new();
    for (bench, has_speedups) in [(BENCH, true), ("bench 0 --runs 1", false)] {
        folder
            .nqueens(&format!("{bench} --plot chart.svg"))
            .ends_with(0);
        let svg = folder.read("chart.svg");
        assert!(svg.contains("Median time"));
        assert_eq!(svg.contains("dashed: ideal"), has_speedups);
    }
}

#[test]
fn reports_with_no_size_in_common_get_a_warning() {
    let folder = Folder::new();
    for size in [6, 7] {
        let bench = format!("bench {size} --engine bitmask --kernel scalar -t 1 --runs 1");
        let report = nqueens(&format!("{bench} --format json")).stdout_text();
        folder.write(&format!("{size}.json"), &report);
    }
    let is_warned = |other: &str| {
        let arguments = format!("bench --from 6.json --from {other} --label a --label b");
        let table = folder.nqueens(&arguments).stdout_text();
        table.contains("no size in common")
    };
    assert!(is_warned("7.json"));
    assert!(!is_warned("6.json"));
}
