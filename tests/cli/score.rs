//! `score`: points, the time of a whole count, and leagues of saved scores.

use crate::harness::{Expect, Folder, data, nqueens};
use crate::timing::assert_holds_all;
use serde_json::{Value, json};

const LABEL_WITH_MARKUP: &str = "=1+1|<b>&\"*\n\u{ffff}";

/// A folder with the version 1 report as `old`, and a changed copy as `new`.
fn with_changed(change: impl Fn(&mut Value)) -> Folder {
    let folder = Folder::with("v1/score-report.json", "old");
    let mut report: Value = folder.read("old").parse().unwrap();
    change(&mut report);
    folder.write("new", &report.to_string());
    folder
}

#[test]
fn a_new_score_describes_its_machine_and_joins_a_league() {
    let folder = Folder::with("v1/score-report.json", "old");
    let text = folder
        .nqueens("score --seconds 0.1 -t 3 --format json --plot rate.svg")
        .stdout_text();
    let report: Value = text.parse().unwrap();
    assert_eq!(
        [&report["format"], &report["threads"]],
        [&json!("nqueens-score"), &json!(3)]
    );
    assert!(
        ["single_thread", "all_threads", "ratio"]
            .iter()
            .all(|key| report[key].as_f64() > Some(0.0))
    );
    let machine = &report["machine"];
    assert!(
        ["date", "rustc", "target", "flags"]
            .iter()
            .all(|key| machine[key].is_string())
    );
    assert!(
        machine["logical_cores"].is_u64() && machine["memory_bytes"].is_u64(),
        "{machine}"
    );
    assert!(folder.read("rate.svg").contains("3 threads"));
    folder.write("new", &text);
    let (table, warnings) = folder.nqueens("score new old --format csv").ends_with(0);
    assert_eq!((table.lines().count(), warnings.as_str()), (3, ""));
}

#[test]
fn a_score_is_printed_in_each_format() {
    for (format, words) in [
        ("text", "ratio"),
        ("markdown", "| 2 threads |"),
        ("csv", "label,single_thread,"),
    ] {
        let text = nqueens(&format!(
            "score --seconds 0.001 -t 2 --label Mine --format {format}"
        ))
        .stdout_text();
        assert!(
            [words, "Mine", env!("CARGO_PKG_VERSION")]
                .iter()
                .all(|word| text.contains(word)),
            "{text}"
        );
    }
}

#[test]
fn a_league_goes_by_the_samples_and_not_by_a_headline() {
    for (score, first) in [(1e6, true), (0.5, false)] {
        let folder = with_changed(|report| {
            (report["all_threads"], report["label"]) = (json!(1e3 / score), json!("new"));
            report["all_threads_samples"]["points"] = json!([score]);
        });
        let league = folder.nqueens("score old new --format json").json();
        assert_eq!(
            (league[0]["label"] == "new", &league[1]["rank"]),
            (first, &json!(2))
        );
    }
}

#[test]
fn a_saved_score_opens_whole() {
    for file in ["v1/score-report.json", "v2/score-report.json"] {
        let folder = Folder::with(file, "old");
        let saved: Value = folder.read("old").parse().unwrap();
        let again = &folder.nqueens("score old --format json").json()[0];
        assert_eq!(again["format_version"], saved["format_version"]);
        assert_holds_all(&saved, again);
    }
}

#[test]
fn labels_stay_text() {
    let folder = with_changed(|report| report["label"] = json!(LABEL_WITH_MARKUP));
    let league = |format| {
        folder
            .nqueens(&format!("score new --plot bars.svg --format {format}"))
            .stdout_text()
    };
    assert!(league("csv").contains("\n1,\"'=1+1|<b>&\"\"*\n"));
    assert!(league("markdown").contains(r#"| =1+1\|&lt;b&gt;&amp;"\*\\n"#));
    let mut rates = folder.nqueens("score --seconds 0.001 --plot rates.svg --label");
    rates.arg(LABEL_WITH_MARKUP).ends_with(0);
    for svg in ["bars.svg", "rates.svg"].map(|name| folder.read(name)) {
        assert!(
            svg.contains("=1+1|&lt;b&gt;&amp;")
                && !svg.contains("<b>")
                && !svg.contains('\u{ffff}')
        );
    }
}

#[test]
fn control_characters_in_a_label_reach_no_format() {
    let folder = with_changed(|report| report["label"] = json!("a\x1b[2J\0\x07\u{9b}b"));
    for format in ["csv", "text", "markdown"] {
        let text = folder
            .nqueens(&format!("score new --format {format}"))
            .stdout_text();
        assert!(
            text.chars().all(|it| !it.is_control() || it == '\n'),
            "{text:?}"
        );
        assert!(
            format != "csv" || text.contains(r"1,a\u{1b}[2J\0\u{7}\u{9b}b,"),
            "{text}"
        );
    }
}

#[test]
fn mixed_workloads_are_ranked_only_with_a_warning() {
    let folder = with_changed(|report| report["workload_version"] = json!(2));
    let (table, note) = folder
        .nqueens("score old new --format markdown --plot bars.svg")
        .ends_with(0);
    assert!(
        [table, note, folder.read("bars.svg")]
            .iter()
            .all(|text| text.contains("do not compare"))
    );
}

#[test]
fn a_damaged_or_foreign_report_is_refused() {
    for (key, value, cause) in [
        (
            "format",
            json!("nqueens-bench"),
            "not a report of `nqueens score",
        ),
        ("format_version", json!(3), "version 3"),
        ("threads", json!(0), "damaged"),
        ("all_threads_samples", json!("fast"), "damaged"),
        (
            "all_threads_samples",
            json!({"interval_seconds": 1, "points": [-1]}),
            "damaged",
        ),
        (
            "all_threads_samples",
            json!({"interval_seconds": 1, "points": []}),
            "cut short",
        ),
        ("machine", json!(null), "damaged"),
    ] {
        let folder = with_changed(|report| report[key] = value.clone());
        folder.nqueens("score old new").fails(2, &["new", cause]);
    }
    let folder = with_changed(|_| {});
    folder.nqueens("score old missing").fails(2, &["missing"]);
    folder
        .nqueens("score old --seconds 5")
        .fails(2, &["--seconds"]);
    folder
        .nqueens("score --seconds 1000000 --plot nowhere/rate.svg")
        .fails(2, &["nowhere"]);
}

#[test]
fn a_whole_count_is_timed_and_ranks_among_those_of_its_size() {
    let folder = Folder::with("v2/score-report.json", "old");
    let mut report = folder
        .nqueens("score --size 12 --format json --plot bar.svg")
        .json();
    assert_eq!(
        [&report["count"], &report["machine"]["version"]],
        ["14200", env!("CARGO_PKG_VERSION")]
    );
    assert!(report["swing"].is_number() && folder.read("bar.svg").contains("at n = 12"));
    for (name, seconds) in [("slow", 9.0), ("fast", 8.0)] {
        (report["label"], report["seconds"]) = (json!(name), json!(seconds));
        folder.write(name, &report.to_string());
    }
    let league = folder
        .nqueens("score old slow fast --format json --plot bars.svg")
        .json();
    let places = [0, 1, 2].map(|at| json!([league[at]["label"], league[at]["rank"]]));
    assert_eq!(
        places,
        [
            json!(["fast", 1]),
            json!(["slow", 2]),
            json!(["Fixture", 1])
        ]
    );

    report["machine"]["version"] = json!("9.9.9");
    folder.write("newer", &report.to_string());
    let (table, note) = folder.nqueens("score slow newer").ends_with(0);
    assert!(
        table.contains("9.9.9") && table.contains("mixed"),
        "{table}"
    );
    assert_eq!(note, "", "a terminal would have the warning twice");
    for (count, cause) in [(json!("14201"), "damaged"), (json!(null), "cut short")] {
        report["count"] = count;
        folder.write("bad", &report.to_string());
        folder.nqueens("score bad").fails(2, &["bad", cause]);
    }
    folder
        .nqueens("score old")
        .arg(data("v1/score-report.json"))
        .fails(2, &["another kind"]);
}

#[test]
fn a_whole_count_is_the_one_that_users_get() {
    for size in [8, 14] {
        let count = nqueens(&format!("{size} --format json")).json();
        let score = nqueens(&format!("score --size {size} --format json")).json();
        for key in ["count", "steps", "engine", "kernel", "threads"] {
            assert!(!count[key].is_null());
            assert_eq!(score[key], count[key], "{key} at n = {size}");
        }
    }
}

#[test]
fn a_short_count_suggests_a_larger_size() {
    let (_, notes) = nqueens("score --size 4").ends_with(0);
    assert!(notes.contains("try --size 20"), "{notes}");
}

#[test]
fn a_bad_size_names_the_sizes_that_can_be_scored() {
    for size in ["16..18", "28", "33"] {
        nqueens(&format!("score --size {size}")).fails(2, &["one size from 0 to 27", "published"]);
    }
}

#[test]
fn a_busy_or_unsteady_machine_is_warned_of() {
    let sagging = [100, 100, 100, 70, 70];
    for (load, points, expected) in [
        (0.02, [100; 5], json!([])),
        (
            0.5,
            [100; 5],
            json!(["the machine was busy: other programs took 50% of its CPU time"]),
        ),
        (0.02, sagging, json!(["the machine's speed swung by 30%"])),
    ] {
        let folder = with_changed(|report| {
            report["other_load"] = json!(load);
            report["single_thread_samples"]["points"] = json!([100]);
            report["all_threads_samples"]["points"] = json!(points);
        });
        assert_eq!(
            folder.nqueens("score new --format json").json()[0]["warnings"],
            expected
        );
        let text = folder.nqueens("score new").stdout_text();
        assert_eq!(
            text.contains("warning: Fixture"),
            expected != json!([]),
            "{text}"
        );
    }
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn a_suspended_score_starts_again() {
    use crate::harness::Running;
    use rustix::process::{Pid, Signal, kill_process};
    let mut running = Running::start(&mut nqueens("score --seconds 3 --threads 1"));
    for signal in [Signal::STOP, Signal::CONT] {
        kill_process(Pid::from_child(&running.0), signal).unwrap();
    }
    assert!(running.says("starts again"));
}
