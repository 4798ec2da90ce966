//! The rules for a solver's answer, on outputs as programs print them.

mod offers;

use super::{AnswerPlace, Question, judge};
use crate::measure::fault::Fault;
use n_queens::Board;

const RIGHT: u8 = 0;
const WRONG: u8 = 1;
const UNCLEAR: u8 = 2;

fn total(size: usize) -> u128 {
    n_queens::published_total(size).unwrap()
}

fn verdict(size: usize, output: &str, answer: Option<&str>) -> Result<(), Fault> {
    let place = answer.map_or(AnswerPlace::Unspecified, |text| {
        AnswerPlace::parse(text).unwrap()
    });
    let total = total(size);
    judge(output, &place, Question { size, total })
}

#[track_caller]
fn assert_judged(expected: u8, size: usize, output: &str, answer: Option<&str>) {
    let fault = verdict(size, output, answer).err();
    let code = fault.as_ref().map_or(RIGHT, |fault| fault.kind.exit_code());
    assert_eq!(code, expected, "{output:?} with {answer:?}: {fault:#?}");
}

#[track_caller]
fn assert_all_judged(expected: u8, cases: &[(usize, &str)]) {
    for &(size, output) in cases {
        assert_judged(expected, size, output, None);
    }
}

/// Every solution of a size, each written by `write` from its number and its columns.
fn all_boards(size: usize, write: impl Fn(usize, &[u8]) -> String) -> String {
    let solutions = Board::new(size).unwrap().solutions();
    (1..)
        .zip(solutions)
        .map(|(number, solution)| write(number, solution.columns()) + "\n")
        .collect()
}

/// A picture, each of whose rows is written by `write` from its number and its squares.
fn picture(columns: &[u8], symbols: [&str; 2], write: fn(usize, Vec<&str>) -> String) -> String {
    let [open, queen] = symbols;
    let row = |(number, &column): (usize, &u8)| {
        let mut squares = vec![open; columns.len()];
        squares[usize::from(column)] = queen;
        write(number, squares) + "\n"
    };
    (1..).zip(columns).map(row).collect()
}

#[test]
fn one_plain_number_is_the_answer() {
    assert_all_judged(
        RIGHT,
        &[
            (10, "724\r\n"),
            (10, "\n\n  Total = 724 solutions!\n\n"),
            (10, "There are 724."),
            (10, "\x1b[1;32m724\x1b[0m"),
            (10, "共724个解"),
            (10, "724 Lo\u{308}sungen"),
            (10, "उत्तर: 724"),
            (12, "14,200"),
            (12, "14.200"),
            (12, "14 200"),
            (15, "2.279.184"),
            (15, "2\u{202f}279\u{202f}184"),
            (8, "92.000"),
            (2, "0"),
            (1, "1"),
            (1, "Total: 1"),
        ],
    );
    assert_all_judged(
        WRONG,
        &[
            (10, "7240"),
            (10, "-724"),
            (10, "Total: -724"),
            (10, "10 solutions"),
            (10, &"9".repeat(50)),
            (2, "1"),
            (1, "0"),
        ],
    );
}

#[test]
fn no_number_is_discarded_and_the_total_never_settles_doubt() {
    assert_all_judged(
        UNCLEAR,
        &[
            (10, ""),
            (10, "0.724"),
            (10, "724.5"),
            (10, "1,724"),
            (10, "7.24e2"),
            (10, "725\n724"),
            (10, "724\n724"),
            (10, "10,724,153"),
            (10, "724 in 3 ms"),
            (10, "723 in 724 ms"),
            (10, "724 for size 10"),
            (10, "724%"),
            (10, "٧٢٣ 724"),
            (10, "a: b: 724"),
            (10, "Total:-724"),
            (10, "724: FAILED"),
            (10, "Expected 724"),
            (10, "erwartet: 724"),
            (10, "result None but 724"),
            (10, "Done\n724"),
            (2, "1 solution\n0 errors"),
            (2, "size 2: 0"),
            (1, "1,1,0.000"),
            (1, "1\n1"),
            (1, "1\nSize: 1"),
        ],
    );
}

#[test]
fn boards_alone_must_be_all_the_solutions_each_once() {
    assert_all_judged(
        RIGHT,
        &[
            (4, "[1, 3, 0, 2]\n[2, 0, 3, 1]\n"),
            (4, "[[1, 3, 0, 2], [2, 0, 3, 1]]"),
            (4, "Solution: b4 d3 a2 c1\nSolution: c4 a3 d2 b1"),
            (
                4,
                "q(1,2) q(2,4) q(3,1) q(4,3)\nq(1,3) q(2,1) q(3,4) q(4,2)",
            ),
            (4, "0100\n0001\n1000\n0010\n\n0010\n1000\n0001\n0100"),
            (1, "[0]"),
            (1, "[['Q']]"),
        ],
    );
    assert_all_judged(
        WRONG,
        &[
            (4, "2 4 1 3\n"),
            (4, "2 4 1 3\n3 1 4 2\n2 4 1 3\n"),
            (4, "2 4 1 3\n1 2 3 4\n"),
            (5, ".Q..\n...Q\nQ...\n..Q.\n"),
            (3, "Q..\n..Q\n.Q.\n"),
        ],
    );
}

#[test]
fn beside_all_the_boards_the_last_other_number_must_be_the_total() {
    let forms: [fn(usize, &[u8]) -> String; 7] = [
        |_, columns| {
            let pairs = columns.iter().enumerate();
            pairs.map(|pair| format!("{pair:?}\n")).collect()
        },
        |_, columns| format!("{columns:?}"),
        |number, columns| format!("Solution {number}: {columns:?}"),
        |number, columns| format!("{number}: {columns:?}"),
        |_, columns| picture(columns, ["0", "1"], |_, row| row.join(" ")),
        |_, columns| picture(columns, ["0", "Q"], |_, row| row.join(" ")),
        |number, columns| {
            let rows = picture(columns, [".", "Q"], |label, row| {
                format!("{label} | {} |", row.join(" "))
            });
            format!("No. {number}\n{rows}")
        },
    ];
    for form in forms {
        let boards = all_boards(6, form);
        assert_judged(RIGHT, 6, &boards, None);
        assert_judged(RIGHT, 6, &format!("Size 6\n{boards}Total: 4"), None);
        for last_line in [
            "Total: 5",
            "5",
            "(6, 5)",
            "Q(6) = 5",
            "*** 5 ***",
            "Total: 4 in 1 s",
        ] {
            assert_judged(UNCLEAR, 6, &format!("{boards}{last_line}"), None);
        }
    }
    assert_judged(UNCLEAR, 4, "[[1, 3, 0, 2], [2, 0, 3, 1]] 3", None);
    assert_judged(UNCLEAR, 4, "[1, 3, 0, 2]\nTotal: 2", None);
    assert_judged(UNCLEAR, 4, "2 4 1 3\n3 1 4 2\nn=4 s=3 u=1 t=0", None);
}

#[test]
fn a_pattern_takes_the_last_line_that_starts_like_it() {
    for (code, output, answer) in [
        (WRONG, "Total: 92\nTotal: 93\nSubtotal: 92", "Total: {}"),
        (RIGHT, "7  40\n  8\t92\n9  352", "{n} {}"),
        (WRONG, "192 solutions", "*{} solutions"),
        (RIGHT, "92 solutions\n3 seconds", "{} solutions"),
        (
            RIGHT,
            "Found 92 solutions\nFound 12 unique",
            "Found {} solutions",
        ),
        (RIGHT, "92\nThat took 3 s", "{}"),
        (RIGHT, "Total:\n\n92\nTime:\n3", r"Total:\n{}"),
        (RIGHT, "Total:   92", "Total:{}"),
        (RIGHT, "Total:92", "Total: {}"),
        (UNCLEAR, "92\nNone", "{}"),
        (UNCLEAR, "Total: 92\nTotal:", "Total: {}"),
        (UNCLEAR, "92 solutions\nnan solutions", "{} solutions"),
        (UNCLEAR, "Total: 92.5", "Total: {}."),
        (UNCLEAR, "Total: 92.5", "Total: {}"),
        (UNCLEAR, "92", "Total: {}"),
        (WRONG, "Total: 92", "boards"),
    ] {
        assert_judged(code, 8, output, Some(answer));
    }
    assert_judged(RIGHT, 3, "", Some("boards"));
}
