//! `bench --label`, and several machines' reports shown together by `--from`.

use crate::harness::{Expect, Folder, data};
use serde_json::{Value, json};

/// A folder with the reports `a` and `b`. On two threads, A is twice as fast as on one, and B is
/// 1.25 times as fast.
fn two_machines() -> Folder {
    let folder = Folder::new();
    let sweep = "bench 8 --engine bitmask --kernel scalar --threads 1,2 --runs 1 --format json";
    for (file, label, seconds) in [("a", "A", [4.0, 2.0]), ("b", "B", [10.0, 8.0])] {
        let mut report = folder.nqueens(&format!("{sweep} --label {label}")).json();
        assert_eq!(report["label"], label);
        report["cases"][0]["samples"] = json!([seconds[0]]);
        report["cases"][1]["samples"] = json!([seconds[1]]);
        folder.write(file, &report.to_string());
    }
    folder
}

fn labels(reports: &Value) -> Value {
    let reports = reports.as_array().unwrap();
    reports
        .iter()
        .map(|report| report["label"].clone())
        .collect()
}

#[test]
fn machines_share_one_table_and_one_plot_and_each_has_its_own_speedups() {
    let folder = two_machines();
    let show = |options: &str| folder.nqueens(&format!("bench --from a --from b {options}"));
    let markdown = show("--format markdown --plot both.svg").stdout_text();
    let rows: Vec<&str> = markdown
        .lines()
        .filter(|line| line.starts_with("| "))
        .collect();
    assert_eq!(rows.len(), 5, "{markdown}");
    assert!(
        rows[2].starts_with("| A | bitmask/scalar/n8/t2"),
        "{markdown}"
    );
    assert!(rows[2].ends_with("| 2.00× | 100% |"), "{markdown}");
    assert!(
        rows[4].starts_with("| B | bitmask/scalar/n8/t2"),
        "{markdown}"
    );
    assert!(rows[4].ends_with("| 1.25× | 62% |"), "{markdown}");

    let svg = folder.read("both.svg");
    for text in [
        "A: bitmask, scalar, n = 8",
        "B: bitmask, scalar, n = 8",
        "ideal",
    ] {
        assert!(svg.contains(text), "{text}");
    }
    let csv = show("--format csv").stdout_text();
    let last_column: Vec<_> = csv
        .lines()
        .flat_map(|line| line.rsplit(',').next())
        .collect();
    assert_eq!(last_column, ["label", "A", "A", "B", "B"]);
    assert_eq!(labels(&show("--format json").json()), json!(["A", "B"]));
}

#[test]
fn every_report_gets_a_label_of_its_own() {
    let folder = two_machines();
    let show = |options: &str| folder.nqueens(&format!("bench --format json {options}"));
    assert_eq!(
        labels(&show("--from a b a").json()),
        json!(["A", "B", "A (2)"])
    );
    let renamed = show("--from a --label X --from b --label Y").json();
    assert_eq!(labels(&renamed), json!(["X", "Y"]));
    let unlabeled = show("--from").arg(data("v1/bench-report.json")).json();
    assert_eq!(unlabeled["label"], unlabeled["machine"]["cpu"]);
    show("--from a b --label X").fails(2, &["one for each"]);
    show("8 --label X --label Y").fails(2, &["one --label"]);
}

#[test]
fn a_label_stays_text() {
    let folder = two_machines();
    let show = |format: &str| {
        let options = format!("--label =<b>|\x1b --label B --plot a.svg --format {format}");
        folder
            .nqueens(&format!("bench --from a b {options}"))
            .stdout_text()
    };
    assert!(show("csv").contains(",'=<b>|\\u{1b}\n"));
    assert!(show("markdown").contains(r"| =&lt;b&gt;\|\\u{1b} |"));
    assert!(!show("text").contains('\x1b'));
    assert!(folder.read("a.svg").contains(r"=&lt;b&gt;|\u{1b}: bitmask"));
}

#[test]
fn reports_that_cannot_be_shown_together_are_refused() {
    let folder = two_machines();
    folder
        .nqueens("bench --from a b --format github")
        .fails(2, &["one machine"]);
    folder
        .nqueens("bench --from a")
        .arg(data("v4/bench-report.json"))
        .fails(2, &["another kind"]);
    folder
        .nqueens("bench --from a missing")
        .fails(2, &["missing"]);
}
