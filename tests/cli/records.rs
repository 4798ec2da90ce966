//! `verify` on checkpoints: its checks, its choices, and the record that it prints.

use crate::checkpoints::{forge, raise_last_sum};
use crate::harness::{Expect, Folder};
use serde_json::{Value, json};

/// A count whose 55 units cost the same, and are the same in every release.
const JOB: &str = "12 --split-rows 2";

/// A folder with a checkpoint of [`JOB`] for each name, counted with the options beside it.
fn counted(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    for (name, options) in files {
        folder
            .nqueens(&format!("{JOB} --checkpoint {name} {options}"))
            .ends_with(0);
    }
    folder
}

/// The JSON record of an audit that must end with the exit code `code`.
pub fn record(folder: &Folder, arguments: &str, code: i32) -> Value {
    folder
        .nqueens(&format!("verify {arguments} --format json"))
        .ends_with(code)
        .0
        .parse()
        .unwrap()
}

#[track_caller]
pub fn assert_share(audit: &Value, key: &str, expected: f64) {
    let share = audit[key].as_f64().unwrap();
    assert!((share - expected).abs() < 1e-9, "{key} is {share}");
}

/// Moves some of the last part's sum to the first, which leaves the total as it was.
pub fn move_a_sum(body: &str) -> String {
    let mut lines: Vec<Vec<String>> = body
        .lines()
        .map(|line| line.split('\t').map(Into::into).collect())
        .collect();
    for (line, change) in [(2, 2), (lines.len() - 1, -2)] {
        lines[line][2] = (lines[line][2].parse::<i64>().unwrap() + change).to_string();
    }
    lines
        .iter()
        .map(|fields| fields.join("\t") + "\n")
        .collect()
}

#[test]
fn a_wrong_part_with_a_right_total_is_found_by_a_recount_or_a_second_count() {
    let folder = counted(&[("wrong.ckpt", ""), ("second.ckpt", "--shard 1/5")]);
    forge(&folder, "wrong.ckpt", move_a_sum);
    assert_eq!(folder.nqueens("merge wrong.ckpt").stdout_text(), "14200\n");
    for how in ["--sample 55", "--seconds 9999"] {
        let mut verify = folder.nqueens(&format!("verify wrong.ckpt --seed 5 {how}"));
        verify.fails(1, &["wrong.ckpt is wrong: part", "seed was 5"]);
    }
    for command in ["merge", "verify"] {
        let mut both = folder.nqueens(&format!("{command} ."));
        both.fails(1, &["disagree: part 0", "wrong.ckpt", "second.ckpt"]);
    }
    let failed = record(&folder, ".", 1);
    let is_conflict = |check: &Value| {
        check["name"] == "parts that several files have" && check["passed"] == false
    };
    assert!(
        failed["passed"] == false && failed["checks"].as_array().unwrap().iter().any(is_conflict)
    );
}

#[test]
fn a_wrong_total_names_its_file_and_is_on_the_record() {
    let folder = counted(&[("wrong.ckpt", "")]);
    forge(&folder, "wrong.ckpt", raise_last_sum(4));
    let saved = folder.read("wrong.ckpt");
    for command in [
        "merge .",
        "verify .",
        &format!("{JOB} --checkpoint wrong.ckpt"),
    ] {
        folder
            .nqueens(command)
            .fails(1, &["14204", "14200", "wrong.ckpt"]);
    }
    let page = folder.nqueens("verify . --format markdown").ends_with(1).0;
    assert!(
        page.starts_with("# FAILED: ") && page.contains("published value  FAILED"),
        "{page}"
    );
    assert_eq!(folder.read("wrong.ckpt"), saved);
}

#[test]
fn the_record_tells_a_second_count_from_a_copy() {
    let folder = counted(&[
        ("whole", "-t 1 --kernel scalar"),
        ("second", "--shard 2/5 -t 2"),
    ]);
    folder.write("copy", &folder.read("whole"));
    let [alone, copied, twice] =
        ["whole", "whole copy", "."].map(|files| record(&folder, &format!("{files} --seed 1"), 0));
    for key in ["machines", "core_hours", "counted_twice", "checks", "count"] {
        assert_eq!(alone[key], copied[key], "{key}");
    }
    assert!(alone["n"] == 12 && alone["complete"] == true && alone["count"] == "14200");
    assert!(alone["passed"] == true && alone["seed"] == 1 && alone["parts_counted_twice"] == 0);
    let machine = &alone["machines"][0];
    assert!(machine["kernel"] == "scalar" && machine["threads"] == 1);
    assert!(
        machine["version"] == env!("CARGO_PKG_VERSION") && machine["seconds"].as_f64() > Some(0.0)
    );
    assert_eq!(
        twice["counted_twice"],
        json!((1..55).step_by(5).collect::<Vec<_>>())
    );
    assert_eq!(twice["parts_counted_twice"], 11);
    assert_eq!(twice["machines"].as_array().unwrap().len(), 2);
    assert!(twice["core_hours"].as_f64() > alone["core_hours"].as_f64());
}

#[test]
fn an_older_file_leaves_its_machine_unknown_and_its_copies_never_pass_for_counts() {
    let folder = Folder::with("v1/color-split-half-done.ckpt", "one");
    let half = record(&folder, "one --sample 1 --seed 1", 0);
    assert!(half["complete"] == false && half.get("count").is_none());
    folder.write("other", &folder.read("one"));
    for name in ["one", "other"] {
        folder
            .nqueens(&format!("16 --checkpoint {name}"))
            .ends_with(0);
    }
    let whole = record(&folder, ". --sample 1 --seed 1", 0);
    let machines = whole["machines"].as_array().unwrap();
    let unknown = |machine: &&Value| machine["cpu"].is_null() && machine["version"].is_null();
    assert_eq!(
        (machines.len(), machines.iter().filter(unknown).count()),
        (2, 1)
    );
    assert_eq!(whole["parts_counted_twice"], 0);
}

#[test]
fn a_saved_machine_and_origin_are_read_back() {
    let folder = Folder::with("v1/color-split-machines-shard-1-of-2.ckpt", "saved");
    folder
        .nqueens("16 --shard 1/2 --checkpoint second")
        .ends_with(0);
    let (saved, both) = (
        record(&folder, "saved --sample 1 --seed 1", 0),
        record(&folder, ". --sample 1 --seed 1", 0),
    );
    let machine = &saved["machines"][0];
    assert!(
        machine["cpu"] == "Intel(R) Xeon(R) Processor @ 2.00GHz" && machine["version"] == "0.2.0"
    );
    assert!(saved["parts_counted_twice"] == 0 && both["parts_counted_twice"].as_u64() > Some(0));
}

#[test]
fn a_seed_repeats_the_choices() {
    let folder = counted(&[("file", "")]);
    let parts = |options: &str| {
        record(&folder, &format!("file --sample 5 {options}"), 0)["recounted_parts"].clone()
    };
    // The first audit draws its own seed.
    let first = record(&folder, "file --sample 5", 0);
    assert_eq!(first["recounted_parts"].as_array().unwrap().len(), 5);
    for options in ["-t 1", "-t 3", "--seconds 9999"] {
        assert_eq!(
            parts(&format!("--seed {} {options}", first["seed"])),
            first["recounted_parts"]
        );
    }
    assert_ne!(parts("--seed 1"), parts("--seed 2"));
}

/// The first line of the record that `verify` prints with `arguments`.
fn headline(folder: &Folder, arguments: &str) -> String {
    let page = folder.nqueens(&format!("verify {arguments}")).stdout_text();
    page.lines().next().unwrap().to_owned()
}

#[test]
fn the_first_line_says_what_share_of_the_work_was_recounted() {
    let folder = counted(&[("file", ""), ("half", "--shard 1/2")]);
    assert_eq!(
        headline(&folder, "file"),
        "Passed: 14200 solutions for n = 12; this audit recounted 100% of the work"
    );
    // Half of the units are not there, and so they are not recounted either.
    assert_eq!(
        headline(&folder, "half"),
        "No total yet: 50.9% of n = 12 is done; this audit recounted 50.9% of the work"
    );
    let page = folder
        .nqueens("verify file --sample 8 --seed 3")
        .stdout_text();
    for expected in [
        "; this audit recounted 14.5% of the work\n",
        "seed 3\n",
        "Recounted by a plain search: 8 of 55 parts, with 14.5% of the work.",
        "Not confirmed: 47 of 55 parts, with 85.4% of the work.",
    ] {
        assert!(page.contains(expected), "{expected} is not in {page}");
    }
}

#[test]
fn what_was_recounted_is_stated_apart_from_what_files_agree_on() {
    let folder = counted(&[("first", ""), ("second", "")]);
    assert_eq!(
        headline(&folder, ". --sample 8 --seed 3"),
        "Passed: 14200 solutions for n = 12; this audit recounted 14.5% of the work; \
         files agree on another 85.4%, on their own word"
    );
    let audit = record(&folder, ". --sample 8 --seed 3", 0);
    assert_share(&audit, "recounted_share", 8.0 / 55.0);
    assert_share(&audit, "agreed_share", 47.0 / 55.0);
    assert_share(&audit, "confirmed_share", 1.0);
}

#[test]
fn an_audit_that_confirmed_nothing_has_not_passed() {
    let folder = counted(&[
        ("half", "--shard 1/2"),
        ("whole", ""),
        ("position", "--block a1"),
    ]);
    for name in ["half", "whole", "position"] {
        let arguments = format!("{name} --seconds 0.000000001");
        let mut verify = folder.nqueens(&format!("verify {arguments}"));
        verify.fails(3, &["nothing was confirmed", "one part takes"]);
        let audit = record(&folder, &arguments, 3);
        assert!(audit["passed"] == false && audit["confirmed_share"] == 0.0);
    }
}

#[test]
fn empty_parts_confirm_nothing_unless_they_are_the_whole_count() {
    let folder = Folder::new();
    folder
        .nqueens("6 --split-rows 2 --checkpoint six --shard 1/10")
        .ends_with(0);
    folder
        .nqueens("verify six")
        .fails(3, &["no total yet", "nothing was confirmed"]);
    folder
        .nqueens("6 --queen a1 --split-rows 1 --checkpoint none")
        .ends_with(0);
    let none = record(&folder, "none", 0);
    assert!(none["count"] == "0" && none["confirmed_share"] == 1.0);
}

const FIXTURE: &str = "v1/position-shard-1-of-2.ckpt";
const FIXTURE_SHA256: &str = "1fb92979f1924dd98dbd4b31c8f6e33fe68ab872441a01722ff167801f282948";

#[test]
fn the_record_has_its_date_and_the_name_and_digest_of_each_file_but_no_folder() {
    let folder = Folder::with(FIXTURE, "saved");
    std::fs::create_dir(folder.path().join("private")).unwrap();
    folder.write("private/my_shard.ckpt", &folder.read("saved"));

    let audit = record(&folder, "private", 0);
    let file = json!({"name": "my_shard.ckpt", "sha256": FIXTURE_SHA256});
    assert_eq!(audit["files"], json!([file]));
    humantime::parse_rfc3339(audit["date"].as_str().unwrap()).unwrap();
    assert!(!audit.to_string().contains("private"));

    let checksum_line = format!("\n{FIXTURE_SHA256}  my_shard.ckpt\n");
    for format in ["text", "markdown"] {
        let page = folder
            .nqueens(&format!("verify private --format {format}"))
            .stdout_text();
        assert!(page.contains(&checksum_line), "{page}");
        assert!(page.contains("Date: "), "{page}");
        assert!(!page.contains("private"), "{page}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn sha256sum_checks_the_files_against_the_record_whatever_their_names() {
    let folder = Folder::with(FIXTURE, "plain");
    for name in ["two  spaces", "back\\slash", "line\n```\n# break", "<b>*é*"] {
        folder.write(name, &folder.read("plain"));
    }
    for format in ["text", "markdown"] {
        let page = folder
            .nqueens(&format!("verify . --format {format}"))
            .stdout_text();
        assert!(!page.contains("\n# break"), "{page}");
        folder.write("record", &page);
        let checked = std::process::Command::new("sha256sum")
            .args(["-c", "record"])
            .env("LC_ALL", "C")
            .current_dir(folder.path())
            .stdout_text();
        assert_eq!(checked.matches(": OK\n").count(), 5, "{checked}");
    }
}

#[test]
fn text_from_a_file_stays_text_in_the_record() {
    let folder = counted(&[("file", "--kernel scalar")]);
    forge(&folder, "file", |body| body.replace("scalar", r"<b>|\n# x"));
    let page = folder
        .nqueens("verify file --format markdown")
        .stdout_text();
    assert!(page.contains(r"| &lt;b&gt;\|\\n\# x |"), "{page}");
}

#[test]
fn bad_options_are_refused() {
    let folder = counted(&[("file", "")]);
    for (options, words) in [
        ("file --seconds 0", ["'0' for '--seconds", "above 0"]),
        ("file --sample 0", ["'0' for '--sample", "from 1 to"]),
        ("file --seed -1", ["'-1' for '--seed", "from 0 to"]),
        (
            "file --format csv",
            ["'csv' for '--format", "text, json, markdown"],
        ),
        ("--seconds 5", ["required", "<PATH>"]),
        ("--seed 1", ["required", "<PATH>"]),
    ] {
        folder
            .nqueens(&format!("verify {options}"))
            .fails(2, &words);
    }
}
