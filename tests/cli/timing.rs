//! `bench`.

use crate::harness::{Expect, Folder, PROGRAM, data, nqueens};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::process::Command;

const BENCH: &str = "bench 11,12 --engine bitmask --kernel scalar --threads 1,2 --runs 3";

#[test]
fn bench_reports_each_case_in_each_format() {
    let bench = |format: &str| nqueens(&format!("{BENCH} --format {format}"));
    let report = bench("json").json();
    let names: Vec<&Value> = report["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| &case["name"])
        .collect();
    assert_eq!(
        names,
        ["n11/t1", "n11/t2", "n12/t1", "n12/t2"]
            .map(|end| format!("bitmask/scalar/{end}"))
            .iter()
            .map(String::as_str)
            .collect::<Vec<_>>()
    );
    let case = &report["cases"][2];
    assert!(
        case["count"] == "14200" && case["speedup"] == 1.0 && report["machine"]["cpu"].is_string()
    );
    assert_eq!(case["samples"].as_array().unwrap().len(), 3);
    let github = &bench("github").json()[3];
    assert!(github["name"] == *names[3] && github["unit"] == "ms" && github["value"].is_number());
    assert_eq!(report["format_version"], 3);
    for (format, header) in [("csv", "name,n,"), ("markdown", "| case |")] {
        let text = bench(format).stdout_text();
        assert!(
            text.matches("bitmask/scalar/").count() == 4 && text.contains(header),
            "{text}"
        );
    }
}

#[test]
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
    for (key, value) in saved["cases"][0].as_object().unwrap() {
        let other = &again["cases"][0][key];
        let is_near = value
            .as_f64()
            .zip(other.as_f64())
            .is_some_and(|(a, b)| (a - b).abs() < 1e-12);
        assert!(value == other || is_near, "{key}: {value} and {other}");
    }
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
        assert_eq!(again["faults"], saved["faults"]);
        assert_eq!(again["cases"][1]["samples"], saved["cases"][1]["samples"]);
        assert!(
            folder
                .nqueens("compare saved saved")
                .ends_with(1)
                .1
                .contains("352")
        );
    }
}

#[test]
fn tables_fit_80_columns() {
    let folder = Folder::with("v1/bench-report.json", "bench");
    folder.write(
        "score",
        &std::fs::read_to_string(data("v1/score-report.json")).unwrap(),
    );
    for (arguments, last_column) in [
        ("bench --from bench", "efficiency"),
        ("compare bench bench", "verdict"),
        ("score score", "workload"),
    ] {
        let text = folder.nqueens(arguments).stdout_text();
        let mut rows = text.lines().filter(|line| line.contains("  "));
        assert!(
            text.contains(last_column) && rows.all(|row| row.chars().count() <= 80),
            "{text}"
        );
    }
}

#[test]
fn bench_plots_one_case_or_many_and_tries_the_path_first() {
    let folder = Folder::new();
    for bench in [BENCH, "bench 0 --runs 1"] {
        folder
            .nqueens(&format!("{bench} --plot chart.svg"))
            .ends_with(0);
        assert!(folder.read("chart.svg").contains("Median time"));
    }
    folder
        .nqueens("bench 30 --plot nowhere/chart.svg")
        .fails(2, &["nowhere/chart.svg"]);
    folder.write("first.json", "kept");
    for command in ["bench 8", "score"] {
        folder
            .nqueens(&format!("{command} --plot first.json"))
            .fails(2, &[".svg"]);
    }
    assert_eq!(folder.read("first.json"), "kept");
}
