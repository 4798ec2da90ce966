//! `compare`. The verdicts are tested on saved reports here, and in `stand_ins` on scripts that
//! print fixed times.

#[cfg(unix)]
mod stand_ins;

use crate::harness::{Expect, Folder, PROGRAM, nqueens};
use serde_json::{Value, json};
use std::process::Command;

/// A folder whose `base` is the version 1 report, with five runs of 1 ms in each case. The real
/// samples are too noisy for a verdict.
fn with_steady_base() -> Folder {
    let folder = Folder::with("v1/bench-report.json", "base");
    let mut report: Value = folder.read("base").parse().unwrap();
    for case in report["cases"].as_array_mut().unwrap() {
        case["samples"] = json!([1e-3; 5].to_vec());
    }
    folder.write("base", &format!("{report:#}"));
    folder
}

/// Compares the report in `base` with a changed copy.
fn against_changed(folder: &Folder, options: &str, change: impl Fn(&mut Value)) -> Command {
    let mut report: Value = serde_json::from_str(&folder.read("base")).unwrap();
    change(&mut report);
    folder.write("new", &report.to_string());
    folder.nqueens(&format!("compare base new {options}"))
}

#[test]
fn saved_reports_are_judged() {
    let folder = with_steady_base();
    let slow = |report: &mut Value| report["cases"][0]["samples"] = json!([1.0, 1.0, 1.0]);
    assert!(
        against_changed(&folder, "", |_| {})
            .stdout_text()
            .contains("color-split/scalar/n12/t1")
    );
    assert!(
        against_changed(&folder, "--format markdown", slow)
            .ends_with(1)
            .0
            .contains("FAILS, slower |")
    );
    against_changed(&folder, "--max-slowdown 1000000", slow).ends_with(0);
    let wrong = against_changed(&folder, "", |report| {
        report["cases"][1]["count"] = json!("14201")
    })
    .ends_with(1);
    assert!(wrong.1.contains("14201"));
    let moved = against_changed(&folder, "", |report| {
        report["machine"]["cpu"] = json!("Other")
    })
    .ends_with(0);
    assert!(moved.1.contains("machines differ"));
}

#[test]
fn a_lost_case_is_named_and_fails_unless_that_is_allowed() {
    let folder = with_steady_base();
    for kept in [0, 1] {
        let lose = |report: &mut Value| report["cases"].as_array_mut().unwrap().truncate(kept);
        for (options, code) in [
            ("", 1),
            ("--require-all", 1),
            ("--require-all=false", 2 - 2 * kept as i32),
        ] {
            let options = format!("{options} --format markdown");
            let (table, note) = against_changed(&folder, &options, lose).ends_with(code);
            assert!(
                [table, note]
                    .iter()
                    .all(|it| it.contains("lacks color-split/scalar/n12/t1"))
            );
        }
    }
}

#[test]
fn a_fault_fails_where_the_base_has_a_time() {
    let folder = with_steady_base();
    for (name, code) in [("color-split/scalar/n12/t1", 1), ("another", 0)] {
        let fault = json!({"name": name, "n": 12, "kind": "timeout", "message": "it hung"});
        let change = |report: &mut Value| {
            report["cases"].as_array_mut().unwrap().pop();
            report["faults"] = json!([fault]);
        };
        let options = "--require-all=false --format markdown";
        let (page, _) = against_changed(&folder, options, change).ends_with(code);
        assert_eq!(page.contains("it hung"), code == 1, "{page}");
    }
}

#[test]
fn no_slowdown_over_the_limit_passes() {
    let folder = with_steady_base();
    let timed = |samples: [f64; 5], steps: &'static str| {
        move |report: &mut Value| {
            report["cases"].as_array_mut().unwrap().truncate(1);
            report["cases"][0]["samples"] = json!(samples);
            report["cases"][0]["steps"] = json!(steps);
        }
    };
    against_changed(&folder, "", timed([1.0; 5], "100"));
    folder.write("base", &folder.read("new"));
    for ([low, median, high], steps, verdict, code) in [
        ([0.99, 1.0, 1.01], "104", "unchanged", 0),
        ([0.99, 1.0, 1.01], "106", "unchanged", 1),
        ([1.002, 1.005, 1.008], "100", "unchanged", 0),
        ([0.85, 0.9, 0.95], "150", "faster", 0),
        ([1.02, 1.03, 1.06], "100", "slower", 0),
        ([1.02, 1.03, 1.11], "100", "slower", 3),
        ([1.04, 1.1, 1.12], "100", "slower", 1),
        ([0.9, 1.04, 1.09], "100", "too noisy to tell", 0),
        ([0.9, 1.04, 1.11], "100", "too noisy to tell", 3),
        ([0.9, 1.06, 1.09], "100", "too noisy to tell", 3),
        ([0.9, 1.15, 1.3], "100", "too noisy to tell", 3),
        ([0.9, 1.15, 1.3], "106", "too noisy to tell", 1),
    ] {
        let change = timed([low, median, median, median, high], steps);
        let row: Value = against_changed(&folder, "--format json", change)
            .ends_with(code)
            .0
            .parse()
            .unwrap();
        assert_eq!(
            (&row["verdict"], row["failure"].is_null()),
            (&json!(verdict), code == 0)
        );
    }
}

#[test]
fn reports_that_are_too_noisy_to_tell_do_not_pass() {
    let folder = Folder::with("v1/bench-report.json", "noisy");
    let (table, message) = folder.nqueens("compare noisy noisy").ends_with(3);
    assert!(table.lines().last().unwrap().starts_with("Undecided"));
    assert!(message.contains("+216.0%"), "{message}");
}

#[test]
fn a_right_report_passes_against_one_that_is_wrong_or_crashed() {
    let folder = with_steady_base();
    for (kind, code) in [("wrong_answer", 0), ("crash", 0), ("timeout", 2)] {
        against_changed(&folder, "", |report| {
            let name = "color-split/scalar/n12/t1";
            report["cases"] = json!([]);
            report["faults"] = json!([{"name": name, "n": 12, "kind": kind, "message": "a bug"}]);
        });
        let (_, notes) = folder.nqueens("compare new base").ends_with(code);
        assert_eq!(notes.contains("speed was not compared"), code == 0);
    }
}

#[test]
fn a_busy_machine_is_warned_of() {
    let folder = with_steady_base();
    let busy = |report: &mut Value| report["other_load"] = json!(0.5);
    assert!(
        against_changed(&folder, "", busy)
            .ends_with(0)
            .1
            .contains("busy")
    );
    assert!(
        folder
            .nqueens("bench --from new")
            .stdout_text()
            .contains("busy")
    );
    assert!(
        !folder
            .nqueens("bench --from base")
            .stdout_text()
            .contains("busy")
    );
}

#[test]
fn an_interval_is_called_what_it_is() {
    let folder = with_steady_base();
    let three_runs = |cases: usize| {
        move |report: &mut Value| {
            for case in 0..cases {
                report["cases"][case]["samples"] = json!([1e-3, 2e-3, 3e-3]);
            }
        }
    };
    assert!(
        against_changed(&folder, "", |_| {})
            .stdout_text()
            .contains("99% interval")
    );
    let mixed = against_changed(&folder, "--max-slowdown 1000", three_runs(1)).stdout_text();
    assert!(
        mixed.contains("96% interval") && mixed.contains("(99%)"),
        "{mixed}"
    );
    against_changed(&folder, "", three_runs(2));
    assert!(
        folder
            .nqueens("compare new new --max-slowdown 1000")
            .stdout_text()
            .contains("90% interval")
    );
}

#[test]
fn a_row_has_times_that_agree_with_its_change() {
    let folder = with_steady_base();
    let skewed =
        |report: &mut Value| report["cases"][0]["samples"] = json!([1e-4, 2e-4, 9e-4, 8e-3]);
    let rows = against_changed(&folder, "--format json --max-slowdown 1000", skewed).stdout_text();
    let row: Value = rows.lines().next().unwrap().parse().unwrap();
    let [base, candidate, ratio] =
        ["base_seconds", "candidate_seconds", "ratio"].map(|key| row[key].as_f64().unwrap());
    assert!((candidate / base / ratio - 1.0).abs() < 1e-9, "{row}");
}

#[test]
fn reports_are_read_as_powershell_writes_them() {
    let folder = with_steady_base();
    let text = format!("\u{feff}{}", folder.read("base").replace('\n', "\r\n"));
    let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    for bytes in [
        text.clone().into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        std::fs::write(folder.path().join("new"), bytes).unwrap();
        assert!(
            folder
                .nqueens("compare base new")
                .stdout_text()
                .contains("Passed")
        );
    }
}

#[test]
fn a_wrong_count_that_only_the_candidate_has_fails() {
    let folder = with_steady_base();
    let wrong = |report: &mut Value| {
        report["cases"][0]["name"] = json!("only here");
        report["cases"][0]["count"] = json!("14201");
    };
    against_changed(&folder, "", wrong).fails(1, &["14201"]);
    folder.write("new", "#!/bin/sh\n");
    folder
        .nqueens("compare base new")
        .fails(2, &["new", "chmod"]);
}

#[test]
fn a_report_that_cannot_be_compared_is_an_error() {
    let folder = with_steady_base();
    for (pointer, value, cause) in [
        ("", json!([{"name": "x", "value": 1}]), "not a report"),
        ("/format_version", json!(4), "version 4"),
        ("/cases/0/steps", json!("many"), "damaged"),
        ("/cases/0/samples", json!([]), "damaged"),
        ("/cases/0/samples/0", json!(0), "damaged"),
        ("/cases/0/count", json!("many"), "damaged"),
    ] {
        let change = |report: &mut Value| *report.pointer_mut(pointer).unwrap() = value.clone();
        against_changed(&folder, "", change).fails(2, &["new", cause]);
    }
    against_changed(&folder, "", |report| report["cases"] = json!([]));
    folder.nqueens("compare new base").ends_with(2);
    folder.write("new", "{\"format\":");
    folder
        .nqueens("compare base new")
        .fails(2, &["new", "not a report"]);
    let program = std::fs::canonicalize(PROGRAM).unwrap();
    folder
        .nqueens("compare base")
        .arg(program)
        .fails(2, &["two programs or two reports"]);
}

#[test]
fn the_real_program_is_compared_on_both_engines() {
    let mut compare =
        nqueens("compare --size 11 --seconds 0.001 --max-slowdown 1000000 -t 1,2 --format json");
    // On Windows the second name lacks its ending.
    let rows = compare
        .args([PROGRAM, PROGRAM.trim_end_matches(".exe")])
        .stdout_text();
    let rows: Vec<Value> = rows.lines().map(|row| row.parse().unwrap()).collect();
    let found: Vec<Value> = rows
        .iter()
        .map(|row| json!([row["name"], row["steps_ratio"]]))
        .collect();
    let of_engine = |engine| [1, 2].map(|t| json!([format!("{engine}/auto/n11/t{t}"), 1.0]));
    assert_eq!(found, ["bitmask", "color-split"].map(of_engine).concat());
}

/// With a base that fails at once, the real program counts each default case just once.
#[test]
#[cfg(unix)]
fn the_real_program_has_the_sums_that_the_default_gate_expects() {
    let folder = Folder::new();
    folder.script("broken", "exit 101");
    let rows = folder
        .nqueens("compare --engine color-split -t 1 --timeout 600 --format json broken")
        .arg(PROGRAM)
        .stdout_text();
    let names: Vec<Value> = rows
        .lines()
        .map(|row| row.parse::<Value>().unwrap()["name"].take())
        .collect();
    let expected = [
        "color-split/auto/n15/t1",
        "sliding-bulk/auto/n20/t1",
        "sliding-singly/auto/n20/t1",
        "heavy-singly/auto/n20/t1",
    ];
    assert_eq!(names, expected);
}
