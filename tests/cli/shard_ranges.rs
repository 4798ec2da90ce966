//! Several shards in one command.

use crate::harness::{Expect, Folder, Running, nqueens};
use std::process::Stdio;

#[test]
fn each_shard_of_a_list_is_counted_once_into_its_own_file() {
    let folder = Folder::new();
    let done = folder
        .nqueens("13 --shard 6,2-3,3/6 --checkpoint .")
        .stdout_text();
    let shards: Vec<&str> = done.lines().map(|line| &line[..9]).collect();
    assert_eq!(shards, ["shard 6/6", "shard 2/6", "shard 3/6"]);
    let finished: Vec<_> = folder
        .names()
        .into_iter()
        .map(|name| (folder.read(&name), name))
        .collect();
    folder
        .nqueens("merge .")
        .fails(3, &["% of n = 13", "core-hours are left", "1,4-5 of 6"]);
    folder
        .nqueens("13 --shard 1-6/6 --checkpoint .")
        .ends_with(0);
    assert!(
        finished.len() == 3
            && finished
                .iter()
                .all(|(text, name)| folder.read(name) == *text)
    );
    assert_eq!(folder.nqueens("merge .").stdout_text(), "73712\n");
}

#[test]
fn a_range_that_is_killed_again_and_again_ends_right() {
    let folder = Folder::new();
    let command = "15 --engine bitmask --shard 1-9/9 --checkpoint . --checkpoint-every 0.001";
    let file = |shard: u64| format!("n15-bitmask-shard-{shard}-of-9.ckpt");
    let mut random = fastrand::Rng::with_seed(19);
    for shard in [1, 2, 4, 5, 7] {
        let mut running = Running(
            folder
                .nqueens(command)
                .stdout(Stdio::null())
                .spawn()
                .unwrap(),
        );
        let units = random.u64(1..10);
        while folder.units_saved(&file(shard)) < units && running.0.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    }
    folder.nqueens(command).ends_with(0);
    assert_eq!(folder.nqueens("merge .").stdout_text(), "2279184\n");
}

#[test]
fn a_bad_range_is_refused_before_any_work() {
    let folder = Folder::new();
    for (range, cause) in [
        ("5-3/8", "use 3-5"),
        ("0-3/8", "no shard 0/8"),
        ("1,7-9/8", "no shard 9/8"),
        ("1-999999999/999999999", "up to 65536"),
        ("1-/8", "I/K"),
        ("1,,2/8", "I/K"),
        ("1-2-3/8", "I/K"),
        ("1-3", "I/K"),
    ] {
        folder
            .nqueens(&format!("30 --shard {range} --checkpoint ."))
            .fails(2, &[cause]);
    }
    folder
        .nqueens("30 --shard 1-2/8 --checkpoint file")
        .fails(2, &["several shards", "folder"]);
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn a_shard_with_no_units_says_that_it_is_empty() {
    let (folder, job) = (Folder::new(), "12 --split-rows 2 --checkpoint .");
    let text = folder
        .nqueens(&format!("{job} --shard 55-56/60"))
        .stdout_text();
    let empty = "\nshard 56/60 is empty, as the plan can fill only 55 of the shards";
    assert!(
        text.starts_with("shard 55/60 is done") && text.contains(empty),
        "{text}"
    );
    let shard = folder
        .nqueens(&format!("{job} --shard 60/60 --format json"))
        .json();
    assert!(shard["empty"] == true && shard["fillable_shards"] == 55);
}

#[test]
fn a_range_has_one_estimate() {
    let (estimate, note) = nqueens("14 --estimate --shard 1-3/8").ends_with(0);
    assert!(
        estimate.lines().count() == 1 && note.contains("3 shards together"),
        "{note}"
    );
}

#[test]
fn an_estimate_says_how_many_shards_can_be_filled() {
    let estimate = nqueens("14 --estimate -t 1 --format json").json();
    let parts = estimate["parts"].as_u64().unwrap();
    assert_eq!(estimate["core_seconds"], estimate["estimated_seconds"]);
    let note_of = |number: u64| {
        let arguments = format!("14 --estimate --shard {number}/1000");
        nqueens(&arguments).ends_with(0).1
    };
    assert!(!note_of(parts).contains("empty"));
    assert!(note_of(parts + 1).contains(&format!("shard {}/1000 is empty", parts + 1)));
}
