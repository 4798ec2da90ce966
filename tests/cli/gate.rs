//! `compare`. The verdicts are tested on stand-ins that print fixed times.

use crate::harness::{Expect, Folder, PROGRAM, data, nqueens};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::process::Command;

const BENCH: &str = "bench 11,12 --engine bitmask --kernel scalar --threads 1,2 --runs 3";

/// Compares the version 1 report with a changed copy.
fn against_changed(folder: &Folder, options: &str, change: impl Fn(&mut Value)) -> Command {
    let mut report: Value = serde_json::from_str(&folder.read("base")).unwrap();
    change(&mut report);
    folder.write("new", &report.to_string());
    folder.nqueens(&format!("compare base new {options}"))
}

#[test]
fn saved_reports_are_judged() {
    let folder = Folder::with("v1/bench-report.json", "base");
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
    let folder = Folder::with("v1/bench-report.json", "base");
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
    let folder = Folder::with("v1/bench-report.json", "base");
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
    let folder = Folder::with("v1/bench-report.json", "base");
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
        ([1.04, 1.1, 1.12], "100", "slower", 1),
        ([0.9, 1.04, 1.3], "100", "too noisy to tell", 0),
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
fn a_busy_machine_is_warned_of() {
    let folder = Folder::with("v1/bench-report.json", "base");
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
    let folder = Folder::with("v1/bench-report.json", "base");
    let three_runs = |cases: usize| {
        move |report: &mut Value| {
            (0..cases).for_each(|case| report["cases"][case]["samples"] = json!([1e-3, 2e-3, 3e-3]))
        }
    };
    assert!(
        against_changed(&folder, "", |_| {})
            .stdout_text()
            .contains("99% interval")
    );
    let mixed = against_changed(&folder, "", three_runs(1)).stdout_text();
    assert!(
        mixed.contains("98% interval") && mixed.contains("(99%)"),
        "{mixed}"
    );
    against_changed(&folder, "", three_runs(2));
    assert!(
        folder
            .nqueens("compare new new")
            .stdout_text()
            .contains("90% interval")
    );
}

#[test]
fn a_row_has_times_that_agree_with_its_change() {
    let folder = Folder::with("v1/bench-report.json", "base");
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
    let folder = Folder::with("v1/bench-report.json", "base");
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
    let folder = Folder::with("v1/bench-report.json", "base");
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
    let folder = Folder::with("v1/bench-report.json", "base");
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
#[cfg(unix)]
fn programs_are_judged_and_may_fail_or_hang() {
    let folder = Folder::new();
    let prints = |seconds, count, steps| {
        format!(r#"echo '{{"seconds":{seconds},"count":"{count}","steps":"{steps}"}}'"#)
    };
    // The clock's noise then cannot make the candidate's whole process the slower one.
    folder.script("base", &format!("sleep 0.05; {}", prints(1.0, 92, 100)));
    let compare = |options: &str| {
        folder.nqueens(&format!(
            "compare base new --size 8 --seconds 0.001 {options}"
        ))
    };
    for (script, code, words) in [
        (prints(1.0, 92, 100), 0, "unchanged"),
        (prints(0.8, 92, 100), 0, "faster"),
        (prints(1.1, 92, 100), 1, "is slower: +10.0%"),
        (prints(1.0, 92, 120), 1, "more steps"),
        (
            format!("sleep 0.5; {}", prints(1.0, 92, 100)),
            1,
            "as a whole process",
        ),
        (prints(0.5, 91, 100), 1, "wrong count"),
        ("echo in other words >&2; exit 1".into(), 1, "other words"),
        ("echo wrong count >&2; exit 2".into(), 2, "exit status: 2"),
        ("echo 92".into(), 2, "no JSON"),
        ("exec yes".into(), 2, "new"),
    ] {
        folder.script("new", &script);
        let (table, message) = compare("--engine bitmask -t 1").ends_with(code);
        assert!((table + &message).contains(words), "{script}: {message}");
    }
    // Slow in three runs of four, which no number of pairs up to 24 makes sure.
    let mostly_slow = format!(
        "[ $(($(wc -l < runs) % 4)) = 0 ] && {} || {}",
        prints(0.9, 92, 100),
        prints(1.2, 92, 100)
    );
    folder.script("new", &format!("echo >> runs; {mostly_slow}"));
    let (table, _) = compare("--engine bitmask -t 1").ends_with(3);
    assert!(
        table.contains("Undecided") && folder.read("runs").len() == 1 + 3 * 8,
        "{table}"
    );
    folder.script("base", "sleep 600");
    assert!(
        compare("--timeout 0.2")
            .ends_with(2)
            .1
            .contains("base` at n = 8 did not end")
    );
    folder
        .nqueens("compare base missing")
        .fails(2, &["missing"]);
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
