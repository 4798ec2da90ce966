//! What `verify` makes of counts that are made up or wrong, and of several routes.

use crate::checkpoints::{forge, header, raise_last_sum};
use crate::harness::{Expect, Folder};
use crate::records::{move_a_sum, record};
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

#[test]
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
        .nqueens("15 --queen e5 --split-rows 3 --checkpoint file")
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
fn three_routes_to_16_pass_and_fail_once_one_is_forged() {
    let folder = Folder::new();
    for (name, route) in [
        ("a", "--plan-version 1"),
        ("b", "--plan-version 3"),
        ("c", "--engine bitmask"),
    ] {
        folder
            .nqueens(&format!("16 {route} --checkpoint {name}"))
            .ends_with(0);
    }
    let audit = record(&folder, ". --sample 1 --seconds 1", 0);
    let routes = audit["routes"].as_array().unwrap().iter();
    let names: Vec<_> = routes
        .map(|it| json!([it["engine"], it["plan_version"]]))
        .collect();
    assert_eq!(
        json!(names),
        json!([["color-split", 1], ["color-split", 3], ["bitmask", 1]])
    );
    assert!(audit["confirmed_share"] == 1.0 && audit["files"].as_array().unwrap().len() == 3);
    let text = folder
        .nqueens("verify . --seconds 0.000000001")
        .stdout_text();
    assert!(
        text.starts_with("Passed: 3 routes agree on 14772512 solutions for n = 16"),
        "{text}"
    );
    folder.nqueens("merge .").fails(2, &["cannot be added"]);

    forge(&folder, "c", raise_last_sum(8));
    let claims = [
        "routes differ",
        "plan version 3 gives 14772512",
        "gives 14772520; its parts are in c",
    ];
    folder
        .nqueens("verify a b c --seconds 0.000000001")
        .fails(1, &claims);
}

#[test]
fn routes_check_a_position_and_each_is_still_audited() {
    let folder = Folder::new();
    for engine in ["color-split", "bitmask"] {
        let count = format!("12 --block a1 --engine {engine} --checkpoint {engine}");
        folder.nqueens(&count).ends_with(0);
    }
    let (audit, right) = (record(&folder, ".", 0), folder.read("bitmask"));
    for route in audit["routes"].as_array().unwrap() {
        assert_eq!(
            route["parts"],
            route["recounted_parts"].as_array().unwrap().len()
        );
    }
    forge(&folder, "bitmask", move_a_sum);
    folder
        .nqueens("verify .")
        .fails(1, &["bitmask is wrong: part"]);
    folder.write("bitmask", &right);
    forge(&folder, "bitmask", raise_last_sum(1));
    folder
        .nqueens("verify . --seconds 0.000000001")
        .fails(1, &["routes differ"]);
}

#[test]
fn an_unfinished_route_or_another_board_is_not_compared() {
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
        .fails(3, &["rerun shards 2 of 2", "each route by itself"]);
    folder
        .nqueens("verify whole other")
        .fails(2, &["other belongs to another job"]);
}
