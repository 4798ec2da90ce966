//! Counts under `ulimit`. `scripts/test-limits.sh` has those in control groups, which need root.

use crate::harness::{Expect, Running, nqueens, nqueens_after};
use std::process::Stdio;

#[test]
fn threads_that_would_not_fit_in_memory_are_not_started() {
    for job in ["24", "20 --engine bitmask"] {
        let mut count = nqueens_after(
            "ulimit -v 800000",
            &format!("{job} -t 64 --progress always"),
        );
        let mut running = Running(count.stderr(Stdio::piped()).spawn().unwrap());
        assert!(running.says("memory is too short for more threads") && running.says("ETA"));
    }
}

#[test]
fn a_small_count_still_runs_on_one_thread() {
    for engine in ["bitmask", "color-split"] {
        let arguments = format!("15 --engine {engine} -t 64 --format json");
        let count = nqueens_after("ulimit -v 60000", &arguments).json();
        assert!(
            count["count"] == "2279184" && count["threads"] == 1,
            "{count}"
        );
    }
}

#[test]
fn a_limit_on_data_is_not_charged_for_reserved_addresses() {
    assert_eq!(
        nqueens_after("ulimit -d 100000", "15 -t 2 --format json").json()["threads"],
        2
    );
}

#[test]
fn no_room_for_one_thread_is_one_line() {
    nqueens_after("ulimit -v 60000", "26 -t 64").fails(2, &["memory", "one thread"]);
}

#[test]
fn the_ranks_on_a_node_share_its_memory() {
    let mut count = nqueens("24 -t 2 --progress always");
    count
        .env("OMPI_COMM_WORLD_LOCAL_SIZE", "1000000")
        .stderr(Stdio::piped());
    // It goes on with one thread, unless a control group has no room even for that.
    assert!(Running(count.spawn().unwrap()).says("memory is too short"));
}

#[test]
fn the_innermost_launcher_says_how_many_ranks_there_are() {
    // The shell that becomes the count stands for the task that Slurm started.
    let slurm = "ulimit -v 60000; export SLURM_TASK_PID=$$ SLURM_GTIDS=4,5,6";
    nqueens_after(slurm, "26").fails(2, &["3 ranks"]);
    nqueens_after(slurm, "26")
        .env("OMPI_COMM_WORLD_LOCAL_SIZE", "16")
        .fails(2, &["16 ranks"]);
}

#[test]
fn a_count_with_no_room_names_the_plan_that_needs_less() {
    let limit = "ulimit -v 800000";
    nqueens_after(limit, "28").fails(2, &["needs about", "--plan-version 3 needs less"]);
    let mut count = nqueens_after(limit, "28 --plan-version 3 -t 1 --progress always");
    assert!(Running(count.stderr(Stdio::piped()).spawn().unwrap()).says("ETA"));
}
