//! `compare` on scripts that stand in for programs, and print fixed times.

use crate::harness::{Expect, Folder};
use serde_json::Value;
use std::process::Command;

#[test]
#[ignore = "slow"]
fn programs_are_judged_and_may_fail_or_hang() {
    let folder = Folder::new();
    let prints = |seconds, count, steps| {
        format!(r#"echo '{{"seconds":{seconds},"count":"{count}","steps":"{steps}"}}'"#)
    };
    // The clock's noise then cannot make the candidate's whole process the slower one.
    folder.script("base", &format!("sleep 0.05; {}", prints(1.0, 92, 100)));
    let compare = |options: &str| {
        folder.nqueens(&format!(
            "compare base new --size 8 --seconds 0.001 {options}"
        ))
    };
    for (script, code, words) in [
        (prints(1.0, 92, 100), 0, "unchanged"),
        (prints(0.8, 92, 100), 0, "faster"),
        (prints(1.1, 92, 100), 1, "is slower: +10.0%"),
        (prints(1.0, 92, 120), 1, "more steps"),
        (
            format!("sleep 0.5; {}", prints(1.0, 92, 100)),
            1,
            "as a whole process",
        ),
        (prints(0.5, 91, 100), 1, "wrong count"),
        ("echo in other words >&2; exit 1".into(), 1, "other words"),
        ("echo wrong count >&2; exit 2".into(), 2, "exit status: 2"),
        ("echo 92".into(), 2, "no JSON"),
        ("exec yes".into(), 2, "new"),
    ] {
        folder.script("new", &script);
        let (table, message) = compare("--engine bitmask -t 1").ends_with(code);
        assert!((table + &message).contains(words), "{script}: {message}");
    }
    folder.script("base", "sleep 600");
    assert!(
        compare("--timeout 0.2")
            .ends_with(2)
            .1
            .contains("base` at n = 8 did not end")
    );
    folder
        .nqueens("compare base missing")
        .fails(2, &["missing"]);
}

/// A script that answers the default cases of `color-split` on one thread as `nqueens` would. Each
/// takes one second, but `change` runs before it answers, and may set `$seconds` or `$sum`. It finds
/// the shard in `$shard`, which is `whole` for the small board.
fn counter(change: &str) -> String {
    format!(
        r#"seconds=1 shard=$4
case $shard in
12/43) sum=1884807792;;
18/43) sum=2102804544;;
38/43) sum=2449968;;
*) shard=whole sum=2279184;;
esac
{change}
[ $shard = whole ] || printf 'format\nheader\n0\t1\t%s\t100\n' $sum > "$6"
echo "{{\"seconds\":$seconds,\"count\":\"$sum\",\"steps\":\"100\"}}""#
    )
}

/// The default gate for two such scripts. The base crashes on the small board, which is the only
/// case that would be timed by a real clock too.
fn gate_on_units(folder: &Folder, base_change: &str, candidate_change: &str) -> Command {
    let base_change = format!("[ $shard != whole ] || exit 101; {base_change}");
    folder.script("base", &counter(&base_change));
    folder.script("new", &counter(candidate_change));
    folder.nqueens("compare base new --engine color-split -t 1 --seconds 0.001")
}

/// A change by which one unit takes each of these times in turn, and notes its runs in `runs`.
fn cycling_through(times: &str) -> String {
    format!(
        r#"if [ $shard = 18/43 ]; then
    echo >> runs
    count=$(echo {times} | wc -w)
    seconds=$(echo {times} | cut -d ' ' -f $(($(wc -l < runs) % count + 1)))
fi"#
    )
}

fn last_line(text: &str) -> &str {
    text.lines().last().unwrap()
}

#[test]
fn a_slowdown_in_any_one_unit_fails_the_default_gate() {
    let folder = Folder::new();
    for (shard, name) in [
        ("12/43", "sliding-bulk"),
        ("18/43", "sliding-singly"),
        ("38/43", "heavy-singly"),
    ] {
        let slow = format!("[ $shard != {shard} ] || seconds=1.2");
        let (_, message) = gate_on_units(&folder, "", &slow).ends_with(1);
        let expected = format!("nqueens: {name}/auto/n20/t1 is slower: +20.0%");
        assert_eq!(last_line(&message), expected);
    }
}

#[test]
fn a_unit_with_a_wrong_sum_fails_even_if_the_base_has_it_too() {
    let folder = Folder::new();
    let wrong = "[ $shard != 38/43 ] || sum=12";
    for base_change in ["", wrong] {
        gate_on_units(&folder, base_change, wrong).fails(1, &["new", "38/43", "wrong sum 12"]);
    }
}

#[test]
fn the_other_cases_are_compared_where_the_base_fails_in_some() {
    let folder = Folder::new();
    let (table, notes) = gate_on_units(&folder, "[ $shard != 38/43 ] || sum=12", "").ends_with(0);
    assert_eq!(table.matches("unchanged").count(), 2, "{table}");
    assert!(last_line(&table).contains("In 2 of 4 cases"), "{table}");
    assert!(notes.contains("not compared for heavy-singly"), "{notes}");
}

#[test]
fn a_base_that_fails_only_after_some_runs_is_excused_too() {
    let folder = Folder::new();
    let flaky = "[ $shard != 38/43 ] || { echo >> runs; [ $(wc -l < runs) -lt 5 ] || exit 101; }";
    let (table, _) = gate_on_units(&folder, flaky, "").ends_with(0);
    assert!(last_line(&table).contains("In 2 of 4 cases"), "{table}");
}

#[test]
fn the_fix_of_a_solver_that_is_wrong_or_crashes_passes_with_a_note() {
    let folder = Folder::new();
    let compare = |base: &str, candidate: &str, format: &str| {
        folder.script("old", base);
        folder.script("new", candidate);
        folder.nqueens(&format!(
            "compare --commands ./old ./new --size 1 --format {format}"
        ))
    };
    for bug in ["echo 2", "exit 1", "kill -SEGV $$"] {
        let (text, note) = compare(bug, "echo 1", "text").ends_with(0);
        assert!(text.starts_with("Passed") && text.contains("speed was not compared"));
        assert!(note.contains("`./old` at n = 1"), "{note}");

        let row = compare(bug, "echo 1", "json").json();
        assert!(row["base_fault"].is_string(), "{row}");
        assert_eq!([&row["failure"], &row["ratio"]], [&Value::Null; 2]);

        compare(bug, "echo 2", "text").ends_with(1);
        compare(bug, "exit 1", "text").ends_with(2);
    }
    // An answer that we cannot read is not known to be wrong.
    compare("echo 5 or 6", "echo 1", "text").ends_with(2);
    folder
        .nqueens("compare --commands ./missing ./new --size 1")
        .ends_with(2);
}

#[test]
fn a_wide_interval_is_undecided_after_three_times_as_many_runs() {
    let folder = Folder::new();
    let noisy = cycling_through("0.9 1 1.11");
    let (table, message) = gate_on_units(&folder, "", &noisy).ends_with(3);
    assert!(last_line(&table).starts_with("Undecided"), "{table}");
    assert!(message.contains("rule out a change of +11.0%"), "{message}");
    // The first run is the warm-up.
    assert_eq!(folder.read("runs").len(), 1 + 3 * 8);
}

#[test]
fn a_slowdown_that_noise_leaves_in_doubt_is_undecided() {
    let folder = Folder::new();
    // No number of pairs up to 24 makes it sure that three runs of four are slow.
    let mostly_slow = cycling_through("0.9 1.07 1.07 1.07");
    let (_, message) = gate_on_units(&folder, "", &mostly_slow).ends_with(3);
    assert!(message.contains("seems slower, by +7.0%"), "{message}");
}

#[test]
fn only_a_narrow_failure_is_timed_again() {
    for (times, rounds) in [("1.02 1.07 1.07", 3), ("1.06 1.07 1.07", 1)] {
        let folder = Folder::new();
        gate_on_units(&folder, "", &cycling_through(times)).ends_with(1);
        assert_eq!(folder.read("runs").len(), 1 + rounds * 8);
    }
}

#[test]
fn a_pass_ends_by_saying_what_slowdown_could_not_be_ruled_out() {
    let folder = Folder::new();
    let table = gate_on_units(&folder, "", &cycling_through("0.9 1 1.08")).stdout_text();
    let conclusion = last_line(&table);
    assert!(conclusion.starts_with("Passed"), "{table}");
    assert!(conclusion.ends_with("up to 8.0% could not be ruled out."));

    let table = gate_on_units(&folder, "", &cycling_through("0.9 1 1.04")).stdout_text();
    assert!(!table.contains("ruled out"), "{table}");
}
