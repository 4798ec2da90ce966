//! Judging what a solver prints, through the command line. The rules have their own tests, beside
//! their code.

use crate::harness::{Expect, Folder};
use crate::solvers::{bench, with_solvers};

/// The message for a solver that prints `output` at this size. The run must end with `code`.
#[track_caller]
fn judged(code: i32, size: usize, output: &str, options: &[&str]) -> String {
    let folder = Folder::new();
    folder.write("output", output);
    let mut command = bench(&folder, &size.to_string(), &["cat output"]);
    command.args(options).ends_with(code).1
}

/// The first `option` that a message offers, with its value, as a shell would pass them on.
fn first_offer(message: &str, option: &str) -> Vec<String> {
    let start = message.find(&format!("  {option} ")).expect(message);
    let line = message[start..].lines().next().unwrap();
    let offer = line.split("  takes ").next().unwrap();
    shlex::split(offer).unwrap()
}

#[test]
#[ignore = "slow"]
fn each_style_passes_when_right_and_never_when_wrong() {
    let folder = with_solvers(&["styles.py"]);
    for (style, option) in [
        ("bare", None),
        ("boards", None),
        ("timed", Some("--answer=*: {} solutions")),
        ("progress", Some("--answer=Total: {}")),
        ("self-check", Some("--answer=*got {}")),
        ("exit-30", Some("-i")),
    ] {
        let run = |bug: &str| {
            let command = format!("python3 styles.py {style} {bug} {{n}}");
            bench(&folder, "5", &[&command])
        };
        run("none").args(option).ends_with(0);
        run("diagonal").args(option).ends_with(1);
        if option.is_some() {
            run("none").ends_with(2);
        }
    }
}

#[test]
fn a_total_that_the_solver_only_quotes_never_passes() {
    for output in [
        "91 Möglichkeiten (erwartet: 92)",
        "result: None, reference: 92",
        "count=8 reference=92",
        "Found 93.0 solutions; OEIS says 92",
    ] {
        judged(2, 8, output, &[]);
    }
}

#[test]
fn a_right_total_does_not_excuse_wrong_boards() {
    let empty_board = ". . . . . . . .\n".repeat(8) + "\n";
    let output = empty_board.repeat(92) + "Total: 92";
    let message = judged(2, 8, &output, &[]);
    assert!(message.contains("boards, which are wrong"), "{message}");
    judged(1, 8, &output, &["--answer", "boards"]);
}

#[test]
fn an_earlier_line_does_not_stand_in_for_a_missing_number() {
    let message = judged(2, 8, "Total: 92\nTotal: nan", &["--answer", "Total: {}"]);
    assert!(message.contains("\"Total: nan\""), "{message}");
}

#[test]
fn no_word_is_taken_for_a_unit_of_time() {
    judged(0, 8, "92 Möglichkeiten", &[]);
    let output = "92 mögliche Lösungen in 3 Sekunden";
    let offer = first_offer(&judged(2, 8, output, &[]), "--answer");
    judged(0, 8, output, &[&offer[0], &offer[1]]);
}

#[test]
fn a_no_break_space_is_a_space() {
    let output = "Total\u{a0}: 92";
    judged(0, 8, output, &[]);
    judged(0, 8, output, &["--answer", "Total\u{a0}: {}"]);
    judged(0, 8, output, &["--answer", "Total : {}"]);
}

#[test]
fn a_right_solver_is_not_called_wrong_at_the_smallest_sizes() {
    judged(2, 2, "Board of side 2\nNothing fits.", &[]);
    judged(2, 1, "[0]\n1", &[]);
    judged(0, 1, "[0]\n1", &["--answer", "{}"]);
}

#[test]
fn numbered_boards_with_tabs_and_labels_pass() {
    let mut output = String::new();
    for (number, solution) in (1..).zip(n_queens::Board::new(8).unwrap().solutions()) {
        output += &format!("\nSolution {number}:\n\n\t1\t2\t3\t4\t5\t6\t7\t8\n");
        for (label, &column) in (1..).zip(solution.columns()) {
            let mut squares = ["-"; 8];
            squares[usize::from(column)] = "Q";
            output += &format!("\n{label}\t{}\n", squares.join("\t"));
        }
    }
    judged(0, 8, &output, &[]);
    let timed = output + "Time: 3 ms";
    let offer = first_offer(&judged(2, 8, &timed, &[]), "--answer");
    assert_eq!(offer, ["--answer", "boards"]);
}

#[test]
fn the_command_offered_for_no_output_calls_a_leetcode_class() {
    let folder = Folder::new();
    let solver = include_str!("../solvers/standard_input.py");
    let (count, _main) = solver.rsplit_once("print(").unwrap();
    // As on LeetCode, `List` is not imported.
    let class = "class Solution:\n    def totalNQueens(self, n: int) -> int:\n        \
        return self.below(n, [])\n    def below(self, n: int, queens: List[int]) -> int:\n        \
        return count(n, queens)\n";
    folder.write("solve.py", &format!("{count}{class}"));

    let offer = first_offer(&judged(2, 6, "", &[]), "--command");
    bench(&folder, "6", &[]).args(offer).ends_with(0);
    let (_, message) = bench(&folder, "6", &["python3 solve.py"]).ends_with(2);
    assert!(message.contains("LeetCode"), "{message}");
}

#[test]
fn each_command_may_have_its_own_answer_option() {
    let folder = Folder::new();
    let commands = ["echo a=92 b=1", "echo a=1 b=92"];
    bench(&folder, "8 --answer a={} --answer *b={}", &commands).ends_with(0);
    bench(&folder, "8 --answer a={}", &commands).ends_with(1);
    bench(&folder, "8 --answer {} --answer {} --answer {}", &commands).fails(2, &["one for each"]);
    bench(&folder, "8 --answer Total", &commands).fails(2, &["one {}"]);
    folder.nqueens("bench 8 -i").fails(2, &["--command"]);
}
