use crate::common::published;
use crate::harness::{Expect, nqueens};

#[test]
fn one_size_prints_the_count_and_nothing_else() {
    for arguments in ["8", "count 8", "8 --engine BITMASK --kernel Scalar -t 0"] {
        assert_eq!(
            nqueens(arguments).ends_with(0),
            ("92\n".into(), String::new())
        );
    }
}

#[test]
fn tiny_and_odd_boards_are_right() {
    assert_eq!(
        nqueens("0..3 5").stdout_text(),
        "0\t1\n1\t1\n2\t0\n3\t0\n5\t10\n"
    );
}

#[test]
fn nothing_is_left_over_from_the_count_before() {
    let text = nqueens("12 4 12 --format json").stdout_text();
    let counts: Vec<serde_json::Value> = text.lines().map(|line| line.parse().unwrap()).collect();
    let field = |name: &str| {
        counts
            .iter()
            .map(|count| count[name].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(field("count"), ["14200", "2", "14200"]);
    assert_eq!(field("steps")[0], field("steps")[2]);
}

#[test]
fn json_has_counts_as_strings_and_the_settings_really_used() {
    let count = nqueens("13 --format json --engine bitmask --kernel scalar -t 3").json();
    assert_eq!(count["n"], 13);
    assert_eq!(count["count"], published("total", 13).to_string());
    assert_eq!([&count["engine"], &count["kernel"]], ["bitmask", "scalar"]);
    assert_eq!(count["threads"], 3);
    assert!(count["seconds"].is_f64() && count["steps"].is_string());
    assert_eq!(nqueens("4 --format json -t 64").json()["threads"], 1);
}

#[test]
fn threads_far_past_the_cpus_are_not_started() {
    let cpus = nqueens("info --format json").json()["threads"]
        .as_u64()
        .unwrap();
    let count = nqueens("14 --split-rows 4 -t 4096 --format json").json();
    assert_eq!(
        (&count["count"], &count["threads"]),
        (&"365596".into(), &cpus.max(128).into())
    );
}

#[test]
fn csv_has_one_header() {
    assert_eq!(
        nqueens("4,5 --format csv").stdout_text(),
        "n,count\n4,2\n5,10\n"
    );
    let timed = nqueens("4 --format csv --time").stdout_text();
    assert!(
        timed.starts_with("n,count,engine,kernel,threads,seconds,"),
        "{timed}"
    );
}

#[test]
fn time_and_progress_go_to_standard_error() {
    let (stdout, stderr) = nqueens("8 --time --progress always").ends_with(0);
    assert_eq!(stdout, "92\n");
    assert!(
        stderr.contains("100.0%") && stderr.contains("solutions a second"),
        "{stderr}"
    );
}

#[test]
fn the_default_threads_follow_the_environment() {
    let count = || nqueens("13 --format json --engine bitmask");
    assert_eq!(count().env("RAYON_NUM_THREADS", "5").json()["threads"], 5);
    count()
        .env("RAYON_NUM_THREADS", "many")
        .fails(2, &["RAYON_NUM_THREADS", "many"]);
}

#[test]
#[cfg(target_os = "linux")]
fn one_allowed_cpu_means_one_worker() {
    use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};
    // The program inherits this thread's affinity.
    let mut one = CpuSet::new();
    one.set(sched_getcpu());
    sched_setaffinity(None, &one).unwrap();
    assert_eq!(nqueens("13 --format json").json()["threads"], 1);
}

#[test]
fn bad_usage_gets_one_line_that_names_the_value() {
    for (arguments, words) in [
        ("", ["give a size", "0 to 32"]),
        ("-1", ["-1", "0 to 32"]),
        ("50", ["50", "0 to 32"]),
        ("8 abc", ["abc", "0 to 32"]),
        ("12..4", ["12..4", "reversed"]),
        ("8 -t 100000", ["100000", "0 to 4096"]),
        ("8 --engine magic", ["magic", "bitmask"]),
        ("8 --engine sets --split-rows 2", ["sets", "bitmask"]),
    ] {
        nqueens(arguments).fails(2, &words);
    }
}

#[test]
fn a_kernel_that_the_cpu_lacks_is_refused() {
    let foreign = if cfg!(target_arch = "aarch64") {
        "avx2"
    } else {
        "neon"
    };
    nqueens(&format!("8 --kernel {foreign}")).fails(2, &[foreign, "scalar"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_noticed_before_a_long_count() {
    let full = std::fs::File::create("/dev/full").unwrap();
    nqueens("32")
        .stdout(full)
        .fails(2, &["standard output", "No space left"]);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(nqueens("4..32").stdout(writer).ends_with(0).1, "");
}
