//! Counts with `--checkpoint` and `--shard`, and `merge`: new files, older ones and damaged ones.

use crate::harness::{Expect, Folder, Running, data, nqueens};
use serde_json::{Value, json};

/// Changes a checkpoint's text, and gives it the checksum to match.
pub fn forge(folder: &Folder, name: &str, change: impl Fn(&str) -> String) {
    let text = folder.read(name);
    let body = change(&text[..text.rfind("crc32").unwrap()]);
    folder.write(
        name,
        &format!("{body}crc32 {:08x}\n", crc32fast::hash(body.as_bytes())),
    );
}

/// The JSON header of a checkpoint.
pub fn header(folder: &Folder, name: &str) -> Value {
    folder.read(name).lines().nth(1).unwrap().parse().unwrap()
}

/// Adds `extra` to the sum of the last record.
pub fn raise_last_sum(extra: u128) -> impl Fn(&str) -> String {
    move |body| {
        let [steps, sum, start] = body.rsplitn(3, '\t').collect::<Vec<_>>()[..] else {
            panic!("{body}")
        };
        format!("{start}\t{}\t{steps}", sum.parse::<u128>().unwrap() + extra)
    }
}

#[test]
fn version_1_checkpoints_resume_with_their_sums_and_time() {
    for (name, size, count) in [("bitmask", 15, "2279184"), ("color-split", 16, "14772512")] {
        let folder = Folder::with(&format!("v1/{name}-half-done.ckpt"), "saved");
        folder
            .nqueens("merge saved")
            .fails(3, &["no total yet", "resume"]);
        forge(&folder, "saved", |body| {
            body.replace("\"seconds\":0.", "\"seconds\":1000.")
        });
        let resumed = folder
            .nqueens(&format!("{size} --checkpoint saved --format json"))
            .json();
        assert_eq!(
            (resumed["count"].as_str(), resumed["engine"].as_str()),
            (Some(count), Some(name))
        );
        assert!(resumed["seconds"].as_f64() > Some(1000.0));
        assert_eq!(
            folder.nqueens("merge saved --format json").json()["seconds"],
            resumed["seconds"]
        );
    }
}

#[test]
fn a_position_from_the_first_release_resumes_though_auto_has_changed() {
    let name = "n17-bitmask-position-a267fb4b.ckpt";
    let folder = Folder::with("v1/position-half-done.ckpt", name);
    let saved = folder.units_saved(name);
    let resumed = folder
        .nqueens("17 --queen e5 --checkpoint . --format json")
        .json();
    let fresh = nqueens("17 --queen e5 --format json").json();
    assert!(resumed["engine"] == "bitmask" && fresh["engine"] == "color-split");
    assert_eq!(resumed["count"], fresh["count"]);
    assert!(saved > 0 && folder.units_saved(name) > saved && folder.names() == [name]);
}

#[test]
fn shards_of_positions_in_plan_version_2_merge_with_new_ones() {
    for (fixture, position, count) in [
        (
            "v1/bitmask-plan-2-shard-1-of-2.ckpt",
            "--board board",
            "95\n",
        ),
        (
            "v1/color-split-position-shard-1-of-2.ckpt",
            "16 --queen e5 --block a2",
            "824706\n",
        ),
    ] {
        let folder = Folder::with(fixture, "old");
        folder.write(
            "board",
            include_str!("../data/hard/tight-at-the-bottom.txt"),
        );
        folder
            .nqueens(&format!("{position} --shard 2/2 --checkpoint ."))
            .ends_with(0);
        assert_eq!(folder.nqueens("merge .").stdout_text(), count);
        folder.nqueens("verify . --sample 2 --seed 1").ends_with(0);
    }
}

#[test]
fn a_version_1_shard_of_a_position_merges_with_a_new_one() {
    let folder = Folder::with("v1/position-shard-1-of-2.ckpt", "old");
    folder
        .nqueens("10 --queen b3 --block e5 --shard 2/2 --checkpoint .")
        .ends_with(0);
    assert_eq!(
        folder.nqueens("merge .").stdout_text(),
        nqueens("10 --queen b3 --block e5").stdout_text()
    );
}

#[test]
fn a_count_keeps_its_plan_version_and_its_records() {
    let folder = Folder::with("v1/color-split-half-done.ckpt", "saved");
    let before = folder.read("saved");
    folder.nqueens("16 --checkpoint saved").ends_with(0);
    let after = folder.read("saved");
    assert!(after.contains(r#""plan_version":1,"#), "{after}");
    let records: Vec<&str> = before.lines().filter(|line| line.contains('\t')).collect();
    assert!(!records.is_empty());
    for record in records {
        assert!(after.lines().any(|line| line == record), "{record}");
    }
    let audit = folder
        .nqueens("verify saved --sample 1 --seed 1 --format json")
        .json();
    assert!(
        audit["plan_version"] == 1 && audit["parts"] == 25,
        "{audit}"
    );
}

#[test]
fn new_shards_join_the_plan_version_in_their_folder() {
    for (fixture, shards) in [("shard-1-of-3", 3), ("plan-2-shard-1-of-2", 2)] {
        let folder = Folder::with(&format!("v1/color-split-{fixture}.ckpt"), "old");
        folder
            .nqueens(&format!("17 --shard 2/{shards} --checkpoint ."))
            .ends_with(0);
        folder
            .nqueens(&format!("17 --shard {shards}/{shards} --checkpoint last"))
            .ends_with(0);
        assert_eq!(folder.nqueens("merge .").stdout_text(), "95815104\n");
    }
}

#[test]
fn a_finished_count_does_not_hold_new_shards_to_its_plan_version() {
    let folder = Folder::with("v1/color-split-half-done.ckpt", "old");
    folder.nqueens("16 --checkpoint old").ends_with(0);
    folder
        .nqueens("16 --shard 1/2 --checkpoint new")
        .ends_with(0);
    let alone = Folder::new();
    alone
        .nqueens("16 --shard 1/2 --checkpoint new")
        .ends_with(0);
    assert!(header(&folder, "new")["plan_version"] != 1);
    assert_eq!(
        header(&folder, "new")["plan_version"],
        header(&alone, "new")["plan_version"]
    );
}

#[test]
fn each_plan_version_gives_the_total_by_its_own_units() {
    let folder = Folder::new();
    let steps = [1, 2, 3].map(|version| {
        let arguments =
            format!("15 --plan-version {version} --checkpoint v{version} --format json");
        let count = folder.nqueens(&arguments).json();
        assert_eq!(count["count"], "2279184");
        assert!(
            folder
                .read(&format!("v{version}"))
                .contains(&format!("\"plan_version\":{version},"))
        );
        count["steps"].to_string()
    });
    assert!(steps[0] != steps[1] && steps[1] != steps[2], "{steps:?}");
}

#[test]
fn a_plan_version_that_cannot_be_had_is_refused() {
    let folder = Folder::with("v1/color-split-half-done.ckpt", "old");
    let before = folder.read("old");
    folder
        .nqueens("16 --plan-version 3 --checkpoint old")
        .fails(
            2,
            &["another job", "in plan version 1, not", "in plan version 3"],
        );
    assert_eq!(folder.read("old"), before);
    for (job, cause) in [
        (
            "16 --plan-version 99",
            "no plan version 99 for this board: use 1 or 2 or 3",
        ),
        (
            "16 --plan-version 0",
            "no plan version 0 for this board: use 1 or 2 or 3",
        ),
        (
            "16 --engine bitmask --plan-version 3",
            "bitmask engine has no plan version 3",
        ),
        (
            "9 --queen e5 --engine color-split --plan-version 1",
            "no plan version 1 for this board",
        ),
    ] {
        nqueens(job).fails(2, &[cause]);
    }
}

#[test]
fn auto_takes_the_engine_that_has_the_plan_version() {
    let folder = Folder::new();
    folder
        .nqueens("17 --queen e5 --shard 1/999 --checkpoint usual")
        .ends_with(0);
    folder
        .nqueens("17 --queen e5 --shard 1/998 --checkpoint first --plan-version 1")
        .ends_with(0);
    let [usual, first] = ["usual", "first"].map(|name| header(&folder, name));
    assert!(usual["plan"] == "color-split" && first["plan"] == "bitmask");
    assert_eq!(first["plan_version"], 1);
}

#[test]
#[ignore = "slow"]
fn shards_of_plan_versions_3_and_4_merge_with_new_ones() {
    for (file, n, total) in [
        ("v1/color-split-plan-3", 18, "666090624\n"),
        ("v4/color-split-plan-4", 20, "39029188884\n"),
    ] {
        let folder = Folder::with(&format!("{file}-shard-1-of-2.ckpt"), "old");
        folder
            .nqueens(&format!("{n} --shard 2/2 --checkpoint ."))
            .ends_with(0);
        assert_eq!(folder.nqueens("merge .").stdout_text(), total);
    }
}

#[test]
#[ignore = "slow"]
fn a_unit_of_an_odd_board_that_slides_keeps_its_sum() {
    for (file, shard) in [
        ("v1/color-split-plan-3", "138/251"),
        ("v4/color-split-plan-4", "106/999"),
    ] {
        let folder = Folder::with(&format!("{file}-sliding-odd-board.ckpt"), "old");
        let version = &header(&folder, "old")["plan_version"];
        folder
            .nqueens(&format!(
                "23 --shard {shard} --plan-version {version} --checkpoint new"
            ))
            .ends_with(0);
        let [old, new] = ["old", "new"].map(|name| {
            let text = folder.read(name);
            let first_record = text.lines().nth(2).unwrap();
            let (without_steps, _) = first_record.rsplit_once('\t').unwrap();
            without_steps.to_owned()
        });
        assert!(old == new && !old.ends_with("\t0"), "{old} and {new}");
    }
}

#[test]
fn new_shards_join_the_engine_and_depth_in_their_folder() {
    let folder = Folder::new();
    folder
        .nqueens("14 --shard 1/3 --split-rows 4 --checkpoint .")
        .ends_with(0);
    folder.nqueens("14 --shard 2/3 --checkpoint .").ends_with(0);
    folder
        .nqueens("14 --shard 3/3 --engine bitmask --checkpoint .")
        .ends_with(0);
    assert_eq!(folder.nqueens("merge .").stdout_text(), "365596\n");
    folder.nqueens("14 --shard 2/3 --checkpoint .").ends_with(0);
    assert_eq!(folder.names().len(), 3);
}

#[test]
fn files_of_two_plan_versions_say_why_they_do_not_add_up() {
    let folder = Folder::with("v1/color-split-shard-1-of-3.ckpt", "old");
    let new = std::fs::read_to_string(data("v1/color-split-plan-2-shard-1-of-2.ckpt")).unwrap();
    folder.write("new", &new);
    folder
        .nqueens("merge .")
        .fails(2, &["plan version 1", "plan version 2", "different units"]);
}

#[test]
fn a_shard_with_no_work_is_estimated_at_nothing() {
    let seconds = |shard| {
        nqueens(&format!("14 --estimate --shard {shard} --format json")).json()["estimated_seconds"]
            .clone()
    };
    assert_eq!(seconds("1000/1000"), 0.0);
    assert!(seconds("1/1000").as_f64() > Some(0.0));
}

#[test]
fn a_wrong_saved_sum_is_caught_in_every_way() {
    let folder = Folder::with("v1/color-split-half-done.ckpt", "wrong");
    folder.write("right", &folder.read("wrong"));
    forge(&folder, "wrong", raise_last_sum(96));
    folder
        .nqueens("verify right --sample 1 --seed 1")
        .ends_with(0);
    folder
        .nqueens("verify wrong --sample 99")
        .fails(1, &["wrong is wrong: part", "a recount gives"]);
    folder
        .nqueens("merge right wrong")
        .fails(1, &["disagree", "right", "wrong"]);
    folder
        .nqueens("16 --checkpoint wrong")
        .fails(1, &["14772520", "14772512"]);
}

#[test]
fn a_file_that_cannot_be_resumed_is_named_and_left_alone() {
    let folder = Folder::with("v1/bitmask-half-done.ckpt", "good");
    let good = folder.read("good");
    for (content, command, cause) in [
        (&good[..good.len() / 2], "15", "truncated"),
        (&good.replacen('\t', "\t1", 1), "15", "altered"),
        (
            &good.replace("checkpoint 1", "checkpoint 2"),
            "15",
            "version 2",
        ),
        ("my thesis", "15", "not an nqueens checkpoint"),
        ("", "15", "empty"),
        (&good, "14", "another job"),
        (&good, "15 --engine color-split", "another job"),
        (&good, "15 --split-rows 4", "another job"),
        (&good, "15 --shard 1/2", "another job"),
        (&good, "15 --block a1", "another job"),
    ] {
        folder.write("file", content);
        folder
            .nqueens(&format!("{command} --checkpoint file"))
            .fails(2, &["file", cause]);
        assert_eq!(folder.read("file"), content);
    }
}

#[test]
fn a_bad_path_or_option_fails_before_the_work() {
    let folder = Folder::new();
    for (options, words) in [
        ("--checkpoint nowhere/file", ["nowhere/file", "folder"]),
        ("--checkpoint nowhere/", ["nowhere/", "folder"]),
        #[cfg(unix)]
        ("--checkpoint /dev/null", ["/dev/null", "plain file"]),
        (
            "31 --checkpoint file",
            ["file is not a folder", "several boards"],
        ),
        ("--checkpoint file --engine sets", ["sets", "checkpoint"]),
        (
            "--checkpoint file --checkpoint-every 0",
            ["'0'", "seconds above 0"],
        ),
        ("--shard 1/2", ["--shard needs --checkpoint", "its result"]),
        ("--shard 0/2 --checkpoint .", ["0/2", "from 1"]),
        ("--shard 1/2 --checkpoint . --unique", ["--unique", "merge"]),
    ] {
        folder.nqueens(&format!("30 {options}")).fails(2, &words);
    }
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
#[cfg(unix)]
fn a_save_that_does_not_fit_leaves_the_last_good_one() {
    let folder = Folder::with("v1/bitmask-half-done.ckpt", "file");
    let mut limited =
        crate::harness::nqueens_after("trap '' XFSZ; ulimit -f 1", "15 --checkpoint file");
    limited
        .current_dir(folder.path())
        .fails(2, &["cannot save file"]);
    assert_eq!(folder.names(), ["file"]);
    folder.nqueens("merge file").fails(3, &["no total yet"]);
    assert_eq!(
        folder.nqueens("15 --checkpoint file").stdout_text(),
        "2279184\n"
    );
}

#[test]
fn a_checkpoint_that_gained_crlf_or_a_mark_opens_and_no_other_change_does() {
    let folder = Folder::with("v1/color-split-half-done.ckpt", "file");
    let text = folder.read("file");
    let crlf = text.replace('\n', "\r\n");
    for changed in [
        crlf.clone(),
        format!("\u{feff}{text}"),
        format!("\u{feff}{crlf}"),
    ] {
        folder.write("file", &changed);
        folder.nqueens("merge .").fails(3, &["n = 16"]);
        assert_eq!(
            folder.nqueens("16 --checkpoint file").stdout_text(),
            "14772512\n"
        );
    }
    for changed in [
        text.replace('\n', "\r\r\n"),
        text.replacen('\t', "\r\t", 1),
        crlf + "\r\n",
    ] {
        folder.write("file", &changed);
        folder
            .nqueens("16 --checkpoint file")
            .fails(2, &["file", "altered"]);
    }
}

#[test]
fn the_copy_that_a_crash_left_is_resumed_and_never_lost() {
    let folder = Folder::with("v1/color-split-half-done.ckpt", ".file.saving-whole");
    forge(&folder, ".file.saving-whole", |body| {
        body.replace("\"seconds\":0.", "\"seconds\":1000.")
    });
    let whole = folder.read(".file.saving-whole");
    folder.write(".file.saving-cut", &whole[..whole.len() - 20]);
    folder.write("file", "");
    folder
        .nqueens("16 --checkpoint file")
        .fails(2, &["empty", ".file.saving-whole"]);
    assert_eq!(folder.read(".file.saving-whole"), whole);
    std::fs::remove_file(folder.path().join("file")).unwrap();
    let resumed = folder.nqueens("16 --checkpoint file --format json").json();
    assert!(resumed["count"] == "14772512" && resumed["seconds"].as_f64() > Some(1000.0));
    assert_eq!(folder.names(), ["file"]);
}

#[test]
fn merge_gives_the_missing_shards_as_data() {
    let folder = Folder::new();
    let missing = || {
        folder
            .nqueens("merge . --format json")
            .ends_with(3)
            .0
            .parse::<Value>()
            .unwrap()
    };
    assert_eq!(
        missing(),
        json!({"n": null, "shards": null, "missing_shards": null})
    );
    folder.nqueens("13 --shard 2/4 --checkpoint .").ends_with(0);
    assert_eq!(
        missing(),
        json!({"n": 13, "shards": 4, "missing_shards": [1, 3, 4]})
    );
}

#[test]
fn merge_names_the_missing_shards_and_counts_copies_once() {
    let folder = Folder::new();
    folder.nqueens("merge .").fails(3, &["no checkpoint"]);
    let run = |shard| {
        folder
            .nqueens(&format!("13 --shard {shard} --checkpoint ."))
            .stdout_text()
    };
    assert!(run("2/6").starts_with("shard 2/6 is done"));
    run("6/6");
    folder
        .nqueens("merge .")
        .fails(3, &["rerun shards 1,3-5 of 6"]);
    run("1/2");
    folder
        .nqueens("merge . .")
        .fails(3, &["rerun shards 4 of 6"]);
    run("4/6");
    run("1/3");
    folder.write("notes.txt", "not a checkpoint");
    let merged = folder.nqueens("merge . . --format json").json();
    assert_eq!(merged["count"], "73712");
    assert_eq!(merged["steps"], nqueens("13 --format json").json()["steps"]);
    assert!(
        folder
            .nqueens("verify . --sample 3 --seed 1")
            .stdout_text()
            .contains("modulo 8")
    );
    folder.nqueens("12 --checkpoint .").ends_with(0);
    folder
        .nqueens("merge .")
        .fails(2, &["another job", "n12", "n13"]);
}

#[test]
fn the_innermost_launcher_names_the_shard() {
    let folder = Folder::new();
    let launch = |variables: &[(&str, &str)]| {
        let mut command = folder.nqueens("10 --shard env --checkpoint . --format json");
        command.env_clear().envs(variables.iter().copied());
        command
    };
    let srun = [("SLURM_PROCID", "2"), ("SLURM_NTASKS", "4")];
    let mpirun = [
        srun[0],
        srun[1],
        ("OMPI_COMM_WORLD_RANK", "0"),
        ("OMPI_COMM_WORLD_SIZE", "3"),
    ];
    for (variables, expected) in [(&srun[..], [3, 4]), (&mpirun, [1, 3])] {
        let done = launch(variables).json();
        assert_eq!(
            [&done["shard"], &done["shards"]],
            expected.map(serde_json::Value::from).each_ref()
        );
        assert!(done.get("count").is_none());
    }
    let script = [("SLURM_PROCID", "0"), srun[1]];
    assert!(launch(&script).ends_with(0).1.contains("only shard 1 of 4"));
    assert_eq!(
        launch(&[script[0], script[1], ("SLURM_STEP_NUM_TASKS", "4")])
            .ends_with(0)
            .1,
        ""
    );
    launch(&[]).fails(2, &["srun", "mpirun"]);
    launch(&[
        ("SLURM_PROCID", "0"),
        ("SLURM_NTASKS", "1"),
        ("SLURM_ARRAY_TASK_ID", "5"),
    ])
    .fails(2, &["array"]);
}

#[test]
fn an_estimate_has_a_range_and_no_count() {
    for engine in ["bitmask", "color-split"] {
        let estimate = nqueens(&format!("14 --estimate --engine {engine} --format json")).json();
        let seconds = ["low", "estimated", "high"]
            .map(|name| estimate[format!("{name}_seconds")].as_f64().unwrap());
        assert!(
            seconds.is_sorted_by(|a, b| a < b) && estimate.get("count").is_none(),
            "{estimate}"
        );
    }
}

#[test]
fn a_count_of_years_suggests_a_checkpoint() {
    let mut running = Running::start(&mut nqueens("30 -t 1 --engine bitmask"));
    // Its ETA is the one figure.
    assert!(running.says("will take a long time; with --checkpoint"));
}
