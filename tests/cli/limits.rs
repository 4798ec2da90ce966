//! Counts under `ulimit`. `scripts/test-limits.sh` has those in control groups, which need root.

use crate::harness::{Expect, Folder, Running, nqueens, nqueens_after};
use std::io::Write;
use std::process::{Command, Stdio};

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

/// A count that is refused under a limit that plan version 3 would fit in.
fn short_of_memory(folder: &Folder, arguments: &str) -> Command {
    let mut count = nqueens_after("ulimit -v 1500000", arguments);
    count.current_dir(folder.path());
    count
}

#[test]
fn the_advice_of_a_refused_count_works() {
    let folder = Folder::new();
    let arguments = "28 --checkpoint saved -t 1";
    short_of_memory(&folder, arguments).fails(2, &["needs about", "--plan-version 3"]);
    assert!(!folder.path().join("saved").exists());
    let advised = format!("{arguments} --plan-version 3");
    assert!(Running::start(&mut short_of_memory(&folder, &advised)).says("ETA"));
}

#[test]
fn no_plan_version_is_advised_where_it_would_not_help() {
    let folder = Folder::new();
    drop(Running::start(
        &mut folder.nqueens("26 --checkpoint saved -t 1"),
    ));
    let mut too_short_for_both = nqueens_after("ulimit -v 60000", "28");
    for command in [
        &mut short_of_memory(&folder, "26 --checkpoint saved"),
        &mut too_short_for_both,
    ] {
        let (_, message) = command.ends_with(2);
        assert!(message.contains("memory is too short"), "{message}");
        assert!(!message.contains("--plan-version"), "{message}");
    }
}

#[test]
fn the_memory_of_a_slurm_job_is_a_limit() {
    let by_node = [("SLURM_MEM_PER_NODE", "100"), ("SLURM_CPUS_ON_NODE", "4")];
    let by_cpu = [("SLURM_MEM_PER_CPU", "25"), ("SLURM_CPUS_ON_NODE", "4")];
    for variables in [by_node, by_cpu] {
        nqueens("24")
            .envs(variables)
            .fails(2, &["the Slurm job leaves 100 MiB"]);
    }
    let mut whole_node = nqueens("14");
    whole_node.env("SLURM_MEM_PER_NODE", "0");
    assert_eq!(whole_node.stdout_text(), "365596\n");
}

fn stated_need(job: &str) -> u64 {
    let whole = nqueens(&format!("{job} --estimate --format json")).json();
    whole["memory_bytes"].as_u64().unwrap()
}

/// The most memory that a count ever had, as the kernel reports it. The count has to print before it
/// ends, so a full pipe keeps its process there to be asked.
fn real_peak(job: &str) -> u64 {
    let (_unread, mut pipe) = std::io::pipe().unwrap();
    let capacity = rustix::pipe::fcntl_getpipe_size(&pipe).unwrap();
    pipe.write_all(&vec![0; capacity]).unwrap();
    let mut count = nqueens(&format!("{job} --progress always"));
    let mut running = Running(count.stdout(pipe).stderr(Stdio::piped()).spawn().unwrap());
    while !running.says("100.0%") {
        assert!(running.0.try_wait().unwrap().is_none(), "{job} failed");
    }
    let status = std::fs::read_to_string(format!("/proc/{}/status", running.0.id())).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kibibytes: u64 = line.unwrap().trim_end_matches("kB").trim().parse().unwrap();
    kibibytes << 10
}

#[test]
fn a_real_count_stays_within_its_stated_need() {
    for job in ["18 -t 1", "18 -t 16"] {
        let (peak, need) = (real_peak(job), stated_need(job));
        assert!(peak <= need, "{job}: {peak} of {need}");
        assert!(need <= 2 * peak + (64 << 20), "{job}: {peak} of {need}");
    }
}

#[test]
fn any_limit_gives_the_right_count_or_a_refusal() {
    let mut refusals = 0;
    for option in ["-d", "-v"] {
        for mebibytes in [24, 32, 48, 64, 96, 128, 320] {
            let limit = format!("ulimit {option} {}", mebibytes << 10);
            let output = nqueens_after(&limit, "16 -t 4").output().unwrap();
            let message = String::from_utf8_lossy(&output.stderr);
            match output.status.code() {
                Some(0) => assert_eq!(output.stdout, b"14772512\n", "{limit}"),
                Some(2) if message.contains("memory") => refusals += 1,
                code => panic!("{limit} gave {code:?}: {message}"),
            }
        }
    }
    assert!((1..12).contains(&refusals), "{refusals}");
}
