//! `slurm-count.sh` with a stand-in for `sbatch`. `scripts/test-slurm.sh` runs it on a real Slurm.

use crate::harness::{Expect, Folder, PROGRAM};
use std::process::Command;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/slurm-count.sh");

/// A folder of stand-ins. Its `sbatch` notes what it is given, and refuses an array of 2000.
fn cluster() -> Folder {
    let folder = Folder::new();
    folder.script(
        "sbatch",
        r#"echo "$*" >> submitted; case "$*" in *1-2000*) exit 1;; esac; echo 7"#,
    );
    folder.script("squeue", "true");
    // A program that words its messages otherwise.
    folder.script("nqueens", &format!(r#"exec '{PROGRAM}' "$@" 2>/dev/null"#));
    folder
}

fn submit(folder: &Folder, arguments: &str) -> Command {
    let path = format!(
        "{}:{}",
        folder.path().display(),
        std::env::var("PATH").unwrap()
    );
    let mut script = Command::new("bash");
    script
        .arg(SCRIPT)
        .args(arguments.split(' '))
        .env("PATH", path)
        .env_remove("NQUEENS");
    script.current_dir(folder.path());
    script
}

#[test]
fn only_a_submission_that_was_taken_claims_the_folder() {
    let folder = cluster();
    submit(&folder, "13 2000 run").ends_with(1);
    submit(&folder, "13 1000 run").ends_with(0);
    submit(&folder, "13 500 run").fails(2, &["1000 shards"]);
}

#[test]
fn the_missing_shards_are_read_as_data() {
    let folder = cluster();
    std::fs::create_dir(folder.path().join("run")).unwrap();
    let count = |shard| {
        folder
            .nqueens(&format!("13 --shard {shard}/6 --checkpoint run"))
            .ends_with(0)
    };
    count(2);
    count(6);
    submit(&folder, "13 6 run --time=5 -- --kernel scalar").ends_with(0);
    let submitted = folder.read("submitted");
    assert!(
        submitted.contains("--time=5 --array 1,3-5 ")
            && submitted.contains("run --kernel scalar\n")
    );
    for shard in [1, 3, 4, 5] {
        count(shard);
    }
    assert_eq!(submit(&folder, "13 6 run").stdout_text(), "73712\n");
}

#[test]
fn an_array_option_throttles_the_shards_and_never_reaches_the_merge() {
    for option in [
        "--array=%2",
        "--array=1-6%2",
        "--array 1-6%2",
        "--arr=%2",
        "-a %2",
        "-a1-6%2",
    ] {
        let folder = cluster();
        submit(&folder, &format!("13 6 run {option} --time=5")).ends_with(0);
        let submitted = folder.read("submitted");
        let (shards, merge) = submitted.split_once('\n').unwrap();
        assert!(shards.contains("13 --time=5 --array 1-6%2 "), "{shards}");
        assert!(merge.contains("13 --time=5 --dependency "), "{merge}");
    }
}

#[test]
fn an_array_in_the_environment_is_taken_as_the_option_is() {
    let folder = cluster();
    folder.script(
        "sbatch",
        r#"echo "${SBATCH_ARRAY_INX-unset} $*" >> submitted; echo 7"#,
    );
    submit(&folder, "13 6 run")
        .env("SBATCH_ARRAY_INX", "1-6%2")
        .ends_with(0);
    let submitted = folder.read("submitted");
    assert_eq!(submitted.matches("unset --parsable").count(), 2);
    assert_eq!(submitted.matches("--array 1-6%2 ").count(), 1);
}

#[test]
fn an_array_of_other_shards_is_refused() {
    let folder = cluster();
    for option in ["--array=3,5", "--array=1-60%2", "--array=%two", "--array"] {
        submit(&folder, &format!("13 6 run {option}")).fails(2, &["--array", "%10"]);
    }
    assert!(!folder.names().contains(&"submitted".into()));
}

#[test]
fn help_submits_nothing() {
    let folder = cluster();
    for arguments in ["--help", "-h", "13 6 run --help"] {
        assert!(submit(&folder, arguments).stdout_text().contains("Usage:"));
    }
    assert!(!folder.names().contains(&"submitted".into()));
}

#[test]
fn the_cpus_of_an_enclosing_job_are_not_passed_on() {
    let folder = cluster();
    folder.script(
        "sbatch",
        r#"echo "${SLURM_CPUS_PER_TASK-unset}" >> submitted; echo 7"#,
    );
    submit(&folder, "13 6 run")
        .env("SLURM_CPUS_PER_TASK", "1")
        .ends_with(0);
    assert_eq!(folder.read("submitted"), "unset\nunset\n");
}

#[test]
fn nothing_is_submitted_again_unless_squeue_says_that_the_job_has_ended() {
    let folder = cluster();
    submit(&folder, "13 6 run").ends_with(0);
    folder.script("squeue", "exit 1");
    submit(&folder, "13 6 run").fails(2, &["squeue", "job 7"]);
    folder.script("squeue", r#"[ -n "$SQUEUE_STATES" ] || echo 7"#);
    submit(&folder, "13 6 run")
        .env("SQUEUE_STATES", "running")
        .fails(3, &["job 7"]);
    assert_eq!(folder.read("submitted").lines().count(), 2);
    folder.script("squeue", "echo 77");
    submit(&folder, "13 6 run").ends_with(0);
    assert_eq!(folder.read("submitted").lines().count(), 4);
}

#[test]
fn the_merge_and_squeue_go_to_the_cluster_that_took_the_shards() {
    let folder = cluster();
    folder.script("sbatch", r#"echo "$*" >> submitted; echo '7;south'"#);
    folder.script(
        "squeue",
        r#"case "$*" in *'--clusters south') echo 7;; esac"#,
    );
    submit(&folder, "13 6 run --clusters=north,south").ends_with(0);
    assert!(
        folder
            .read("submitted")
            .contains("south --clusters south --dependency afterany:7 ")
    );
    submit(&folder, "13 6 run --clusters=north,south").fails(3, &["job 7 "]);
}

#[test]
fn only_the_user_asks_for_cpus() {
    let folder = cluster();
    submit(&folder, "13 6 run --tres-per-task=cpu=8").ends_with(0);
    let submitted = folder.read("submitted");
    assert!(submitted.matches("cpu=8").count() == 2 && !submitted.contains("--cpus"));
}

/// Under `set -u`, bash before 4.4 takes an empty array for an unset variable.
#[test]
fn no_array_in_the_script_can_be_empty() {
    let script = std::fs::read_to_string(SCRIPT).unwrap();
    assert!(!script.contains("=()") && !script.contains(r#"=("${@"#));
}
