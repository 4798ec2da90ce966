//! What `verify` makes of counts that are made up or wrong, and of counts by several plans.

use crate::checkpoints::{forge, header, raise_last_sum};
use crate::harness::{Expect, Folder};
use crate::records::{assert_share, move_a_sum, record};
use n_queens::{Board, Counter, ErrorKind};
use serde_json::json;
use std::sync::atomic::AtomicBool;

const Q28: u128 = 2_564_269_152_506_723_832;

/// A finished count in the latest plan, called `made-up`, whose parts share `total` evenly.
fn made_up(size: usize, total: u128) -> Folder {
    let (folder, cancelled) = (Folder::new(), AtomicBool::new(true));
    let counter = Counter::new(Board::new(size).unwrap())
        .threads(1)
        .cancel_on(&cancelled);
    let ended = counter.checkpoint(folder.path().join("made-up")).run();
    assert_eq!(ended.unwrap_err().kind(), ErrorKind::Cancelled);
    let header = header(&folder, "made-up");
    let [units, parts] = ["units", "parts"].map(|key| u128::from(header[key].as_u64().unwrap()));
    let line = |part: u128| {
        let share = |whole: u128| whole / parts + u128::from(part < whole % parts);
        format!("{part}\t{}\t{}\t1\n", share(units), 12 * share(total))
    };
    forge(&folder, "made-up", |body| {
        body.to_owned() + &(0..parts).map(line).collect::<String>()
    });
    folder
}

#[test]
#[ignore = "slow"]
fn a_made_up_count_with_a_likely_total_does_not_pass() {
    for (size, total, gap) in [
        (28, Q28, "reported, not known"),
        (30, 336 * 10_u128.pow(18), "plausibility, no more"),
    ] {
        let folder = made_up(size, total);
        assert_eq!(
            folder.nqueens("merge .").stdout_text(),
            format!("{total}\n")
        );
        let audit = record(&folder, ". --seconds 0.000000001", 3);
        assert!(audit["passed"] == false && audit["coverage"].to_string().contains(gap));
        assert!(
            audit["verdict"]
                .as_str()
                .unwrap()
                .contains("one part takes"),
            "{audit}"
        );
        // Whether a part ends in time depends on the machine, and it would be a wrong one.
        let ended = folder.nqueens("verify . --seconds 0.5").output().unwrap();
        assert!(matches!(ended.status.code(), Some(1 | 3)), "{ended:?}");
    }
}

/// Copies a checkpoint, and edits the copy so that it claims to be a separate count.
fn copy_with_another_origin(folder: &Folder, from: &str, to: &str) {
    folder.write(to, &folder.read(from));
    forge(folder, to, |body| {
        body.replace(r#""origin":""#, r#""origin":"another-"#)
    });
}

#[test]
fn a_made_up_count_and_an_edited_copy_of_it_do_not_pass_as_counted_twice() {
    let folder = made_up(30, 336 * 10_u128.pow(18));
    copy_with_another_origin(&folder, "made-up", "copy");
    let audit = record(&folder, ". --seconds 0.000000001", 3);
    assert_eq!(audit["passed"], false);
    assert_eq!(audit["parts_counted_twice"], audit["parts"]);
    assert_share(&audit, "recounted_share", 0.0);
    assert_share(&audit, "agreed_share", 1.0);
    let verdict = audit["verdict"].as_str().unwrap();
    assert!(verdict.starts_with("NOT CONFIRMED"), "{verdict}");
    assert!(verdict.contains("only on their own word"), "{verdict}");
    let coverage = audit["coverage"].to_string();
    assert!(coverage.contains("rests on their own word"), "{coverage}");
}

#[test]
fn files_that_agree_do_not_pass_on_a_recount_of_empty_parts() {
    let folder = Folder::new();
    folder
        .nqueens("6 --split-rows 2 --shard 1/10 --checkpoint empty")
        .ends_with(0);
    copy_with_another_origin(&folder, "empty", "copy");
    let audit = record(&folder, ".", 3);
    assert_eq!(audit["recounted_parts"], json!([0]));
    assert_eq!(audit["counted_twice"], json!([0]));
}

/// Saves every part but `kept` as 0, in the body of a checkpoint.
fn zero_all_parts_but(kept: &str, body: &str) -> String {
    let mut forged = String::new();
    for line in body.lines() {
        let mut fields: Vec<&str> = line.split('\t').collect();
        if let [part, _, sum, steps] = &mut fields[..]
            && *part != kept
        {
            *sum = "0";
            *steps = "0";
        }
        forged += &fields.join("\t");
        forged.push('\n');
    }
    forged
}

#[test]
fn parts_that_are_wrongly_saved_as_0_keep_their_weight_in_the_share() {
    // A position has no published total that would give the forgery away.
    let folder = Folder::new();
    folder
        .nqueens("10 --block a1 --split-rows 2 --checkpoint file")
        .ends_with(0);
    let parts = header(&folder, "file")["parts"].as_f64().unwrap();
    forge(&folder, "file", |body| zero_all_parts_but("30", body));

    // This seed draws the one part that is right. It holds all of the claimed sum.
    let audit = record(&folder, "file --sample 1 --seed 4", 0);
    assert_eq!(audit["recounted_parts"], json!([30]));
    assert_share(&audit, "confirmed_share", 1.0 / parts);
    let verdict = audit["verdict"].as_str().unwrap();
    assert!(verdict.ends_with("recounted 1.3% of the work"), "{verdict}");

    folder
        .nqueens("verify file --sample 5 --seed 4")
        .fails(1, &["file is wrong", "sums to 0"]);
}

#[test]
#[ignore = "slow"]
fn a_total_that_cannot_be_right_fails_every_command_and_names_its_file() {
    for (size, total, cause) in [
        (
            28,
            Q28 + 8,
            "got 2564269152506723840, but the reported value is 2564269152506723832",
        ),
        (30, 0, "got 0, which is more than 10% off the trend"),
        (30, 336 * 10_u128.pow(18) + 4, "leaves 4 modulo 8"),
    ] {
        let folder = made_up(size, total);
        let count = format!("{size} --checkpoint made-up");
        for command in ["merge .", "verify . --seconds 0.000000001", &count] {
            folder.nqueens(command).fails(1, &[cause, "made-up"]);
        }
    }
}

#[test]
fn one_wrong_part_of_a_position_is_found_under_every_seed() {
    let folder = Folder::new();
    folder
        .nqueens("13 --queen e5 --split-rows 4 --checkpoint file")
        .ends_with(0);
    assert!(header(&folder, "file")["parts"].as_u64() > Some(500));
    forge(&folder, "file", raise_last_sum(1));
    for seed in 0..8 {
        folder
            .nqueens(&format!("verify file --seed {seed}"))
            .fails(1, &["file is wrong: part"]);
    }
}

#[test]
fn three_plans_that_agree_pass_only_with_a_recount_and_fail_once_one_is_forged() {
    let folder = Folder::new();
    for (name, plan) in [
        ("a", "--engine color-split --plan-version 1"),
        ("b", "--engine color-split --plan-version 3"),
        ("c", "--engine bitmask"),
    ] {
        folder
            .nqueens(&format!("13 {plan} --checkpoint {name}"))
            .ends_with(0);
    }
    let audit = record(&folder, ". --sample 1 --seed 1", 0);
    let counts = audit["routes"].as_array().unwrap();
    let plans: Vec<_> = counts
        .iter()
        .map(|count| json!([count["engine"], count["plan_version"]]))
        .collect();
    assert_eq!(
        json!(plans),
        json!([["color-split", 1], ["color-split", 3], ["bitmask", 1]])
    );
    assert_share(&audit, "confirmed_share", 1.0);
    assert_eq!(audit["files"].as_array().unwrap().len(), 3);
    let verdict = audit["verdict"].as_str().unwrap();
    assert!(
        verdict.starts_with("Passed: 3 plans agree on 73712 solutions for n = 13"),
        "{verdict}"
    );
    assert!(verdict.ends_with("on their own word"), "{verdict}");

    folder
        .nqueens("verify . --seconds 0.000000001")
        .fails(3, &["files agree on 100% of the work", "their own word"]);
    folder.nqueens("merge .").fails(2, &["cannot be added"]);

    forge(&folder, "c", raise_last_sum(8));
    let claims = [
        "totals differ",
        "plan version 3 gives 73712",
        "gives 73720; its parts are in c",
    ];
    folder
        .nqueens("verify a b c --seconds 0.000000001")
        .fails(1, &claims);
}

#[test]
fn two_plans_check_a_position_and_each_is_still_audited() {
    let folder = Folder::new();
    for engine in ["color-split", "bitmask"] {
        let count = format!("12 --block a1 --engine {engine} --checkpoint {engine}");
        folder.nqueens(&count).ends_with(0);
    }
    let right = folder.read("bitmask");
    let audit = record(&folder, ".", 0);
    let counts = audit["routes"].as_array().unwrap();
    assert_eq!(counts.len(), 2);
    for count in counts {
        assert_share(count, "recounted_share", 1.0);
    }
    forge(&folder, "bitmask", move_a_sum);
    folder
        .nqueens("verify .")
        .fails(1, &["bitmask is wrong: part"]);
    folder.write("bitmask", &right);
    forge(&folder, "bitmask", raise_last_sum(1));
    folder
        .nqueens("verify . --seconds 0.000000001")
        .fails(1, &["totals differ"]);
}

#[test]
fn an_unfinished_count_or_another_board_is_not_compared() {
    let folder = Folder::new();
    folder
        .nqueens("12 --engine color-split --checkpoint whole")
        .ends_with(0);
    folder
        .nqueens("12 --engine bitmask --shard 1/2 --checkpoint half")
        .ends_with(0);
    folder.nqueens("11 --checkpoint other").ends_with(0);
    folder
        .nqueens("verify whole half")
        .fails(3, &["rerun shards 2 of 2", "each plan's count by itself"]);
    folder
        .nqueens("verify whole other")
        .fails(2, &["other belongs to another job"]);
}
