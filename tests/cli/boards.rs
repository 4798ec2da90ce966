//! Counting positions from files and from options, and `list`.

use crate::harness::{Expect, Folder, data, nqueens};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

#[test]
fn each_sample_file_gives_its_answer() {
    let count = |name: &str| {
        let mut command = nqueens("--board");
        command.arg(data(&format!("boards/{name}")));
        command
    };
    for (name, answer) in [
        ("nauck-1850.txt", "2\n"),
        ("reserved-squares.txt", "65\n"),
        ("two-boards.txt", "92\n1\n"),
        ("row-strings.json", "1\n"),
        ("spreadsheet.csv", "1\n"),
    ] {
        assert_eq!(
            count(name).ends_with(0),
            (answer.into(), String::new()),
            "{name}"
        );
    }
    let (answer, note) = count("attacking.txt").ends_with(0);
    assert!(answer == "0\n" && note.contains("a4 and b3"), "{note}");
    count("short-row.txt").fails(2, &["short-row.txt", "line 2"]);
}

#[test]
fn squares_and_unique_counts_come_from_options() {
    assert_eq!(nqueens("8 --queen b4 --queen D5").stdout_text(), "2\n");
    assert_eq!(nqueens("4 --block b4").stdout_text(), "1\n");
    assert_eq!(nqueens("8 --unique").stdout_text(), "12\n");
    let json = nqueens("8 --unique --format json").json();
    assert!(json["count"] == "92" && json["unique"] == "12", "{json}");
}

#[test]
fn a_bad_position_gets_one_line() {
    let folder = Folder::new();
    folder.write("empty", "");
    for (arguments, words) in [
        ("8 --queen i1", ["i1", "a1 to h8"]),
        ("8 4 --block e1", ["e1", "4×4"]),
        ("8 --queen 44", ["44", "like b4"]),
        ("8 --queen a1 --block a1", ["a1", "blocked"]),
        ("8 --queen a1 --unique", ["--unique", "position"]),
        ("list 8 --queen a1 --unique", ["--unique", "position"]),
        ("8 --board empty", ["size", "not both"]),
        ("--board empty", ["empty", "no board"]),
        ("--board -", ["standard input", "no board"]),
        ("--board .", [".", "directory"]),
        ("--board missing", ["missing", "os error 2"]),
        #[cfg(unix)]
        ("--board /dev/zero", ["/dev/zero", "16 MiB"]),
        ("list 12 --format svg", ["--limit", "500"]),
    ] {
        folder.nqueens(arguments).fails(2, &words);
    }
}

#[test]
fn list_prints_each_format() {
    for (options, expected) in [
        ("4", ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n"),
        (
            "4 --format json",
            "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"],[\"..Q.\",\"Q...\",\"...Q\",\".Q..\"]]\n",
        ),
        ("3 --format json", "[]\n"),
        ("0 --format json", "[[]]\n"),
        ("5 --unique --format columns", "1 3 5 2 4\n2 5 3 1 4\n"),
        ("10 --limit 1 --format columns", "1 3 6 8 10 5 9 2 4 7\n"),
        ("4 --queen c4 --format columns", "3 1 4 2\n"),
        ("32 --limit 0", ""),
    ] {
        assert_eq!(
            nqueens(&format!("list {options}")).stdout_text(),
            expected,
            "{options}"
        );
    }
    let sheet = nqueens("list 8 --unique --format svg").stdout_text();
    assert!(sheet.starts_with("<svg") && sheet.ends_with("</svg>\n"));
    assert_eq!(sheet.matches("<use").count(), 12 * 8);
}

#[test]
fn what_list_prints_reads_back() {
    let folder = Folder::new();
    for (size, solutions) in [(1, 1), (6, 4)] {
        for format in ["grid", "json"] {
            folder.write(
                "boards",
                &nqueens(&format!("list {size} --format {format}")).stdout_text(),
            );
            assert_eq!(
                folder.nqueens("--board boards").stdout_text(),
                "1\n".repeat(solutions)
            );
        }
    }
}

#[test]
fn list_ends_quietly_when_its_reader_leaves() {
    let mut child = nqueens("list 20")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (first.len(), output.status.code(), output.stderr.len()),
        (20, Some(0), 0)
    );
}

#[test]
fn a_blocked_column_gives_0_without_a_search() {
    let squares: Vec<String> = (1..=32).map(|rank| format!("c{rank}")).collect();
    assert_eq!(
        nqueens(&format!("32 --block {}", squares.join(","))).stdout_text(),
        "0\n"
    );
}
