//! Files that must be refused, or failed, where a guess could pass them or count something else.

use super::run;
use crate::harness::{Expect, Folder};

/// An empty 6×6 board, which has 4 solutions.
const EMPTY_SIX: &str = "......\n......\n......\n......\n......\n......\n";
/// A solution of size 5.
const FIVE: &str = "Q....\n..Q..\n....Q\n.Q...\n...Q.\n";

/// Expects exit code 2, no result, and a message with all of `words`.
#[track_caller]
fn assert_refused(arguments: &str, text: &str, words: &[&str]) {
    let folder = Folder::new();
    folder.write("file", text);
    folder.nqueens(&format!("{arguments} file")).fails(2, words);
}

#[test]
fn a_position_is_never_read_from_pairs_atoms_or_names() {
    for text in [
        "No queen may go on these:\n(1,3) (2,1) (3,4) (4,2)\n",
        r#"{"n": 4, "queens": [[1, 3], [2, 1], [3, 4], [4, 2]]}"#,
        "queen(1,3).\nqueen(2,1).\nqueen(3,4).\nqueen(4,2).\n",
        "block(1,3).\n",
        "mines:\n1 3\n2 1\n3 4\n4 2\n",
        "c4 a3 d2 b1",
        "c4 a3",
        "(1, 2)",
    ] {
        for command in ["--board", "list --board", "solve --board"] {
            assert_refused(command, text, &["check", "--queen", "--block"]);
        }
    }
}

#[test]
fn a_list_that_is_labelled_as_blocked_squares_is_no_solution() {
    for (text, name) in [
        ("block(1,3). block(2,1). block(3,4). block(4,2).", "`block`"),
        (
            r#"{"n": 4, "blocks": [[1, 3], [2, 1], [3, 4], [4, 2]]}"#,
            "`blocks`",
        ),
        ("Blocked squares: c4 a3 d2 b1", "`Blocked`"),
        ("Forbidden:\n3 1 4 2", "`Forbidden`"),
    ] {
        assert_refused("check", text, &[name]);
    }
    assert_refused("--board", "holes = [3, 1, 4, 2]", &["`holes`"]);
}

#[test]
fn text_that_names_a_square_is_refused_and_not_skipped() {
    for remark in [
        "Put queens on b6 and D5",
        "Qb6",
        "Avoid (2, 5), please",
        "Queen: (2, 1)",
        "board[0][1] = 1",
        "A queen is in row 1, column 2.",
        r#"{"x": 1, "y": 0}"#,
        "Blocked: 1,2",
        "1 2",
        "q(1,2) q(2,4) q(3,6) q(4,1) q(5,3) q(6,5)",
    ] {
        let below = format!("{EMPTY_SIX}{remark}\n");
        assert_refused("--board", &below, &["line 7,", "--queen"]);
        let above = format!("{remark}\n{EMPTY_SIX}");
        assert_refused("--board", &above, &["line 1,", "--queen"]);
    }
    let table = "b1 d2 a3 c4\n0 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n";
    assert_refused("--board", table, &["line 1,", "--queen"]);
    // These name no square of this board.
    for remark in ["6 6", "Puzzle 1, 6 queens", "Room b7 (2, 50)", "Q1, 6x6"] {
        let output = run("--board", &format!("{remark}\n{EMPTY_SIX}"), 0);
        assert_eq!(output, ("4\n".into(), String::new()), "{remark}");
    }
}

#[test]
fn a_header_that_counts_all_the_columns_names_no_square() {
    for text in [
        "c1,c2,c3,c4,c5,c6,remark\n2,4,6,1,3,5,first\n",
        "c1\tc2\tc3\tc4\tc5\tc6\tremark\n2\t4\t6\t1\t3\t5\tfirst\n",
        "c1,c2,c3,c4,c5,c6\ncol,col,col,col,col,col\n2,4,6,1,3,5\n",
        "\"c0\";\"c1\";\"c2\";\"c3\";\"c4\";\"c5\";\"remark\"\n1;3;5;0;2;4;first\n",
    ] {
        assert_eq!(run("--board", text, 0).0, "1\n", "{text}");
    }
    for remark in [
        "c1,c2,c3,c4",
        "c1,c2,c3,c4,c5,d6",
        "c1,c2,c3,c4,c5,c6,b4",
        "Blocked: c1,c2,c3,c4,c5,c6",
        "Block c1 c2 c3 c4 c5 c6",
    ] {
        let text = format!("{EMPTY_SIX}{remark}\n");
        assert_refused("--board", &text, &["line 7,"]);
    }
}

#[test]
fn a_list_or_fen_beside_a_picture_is_refused_unless_it_repeats_it() {
    for notation in ["Queens: 2 4 6 1 3 5", "FEN: 6/1Q4/6/6/6/6"] {
        let below = format!("{EMPTY_SIX}{notation}\n");
        assert_refused("--board", &below, &["line 7,", "repeats no picture"]);
        let above = format!("{notation}\n{EMPTY_SIX}");
        assert_refused("--board", &above, &["line 1,", "repeats no picture"]);
    }
    let twice = ".Q..\n...Q\nQ...\n..Q.\nColumns: 2 4 1 3\n";
    assert_eq!(run("--board", twice, 0), ("1\n".into(), String::new()));
}

#[test]
fn a_parameter_file_is_parsed_whatever_its_spacing() {
    // Each of the four solutions has its first queen in another column.
    for text in [
        "letting n = 6\nletting init = []\nletting\tblocks = [[1, 5]]",
        "letting\tn\tbe\t6\n\tletting\n  blocks\n  =\n  [[1, 5]]",
        "language ESSENCE' 1.0\nletting n = 6 $ b4\nletting blocks = [[6, 6], $ ]\n [1, 5],]",
        "n = 6;\nblocks = [| 1, 5 | 6, 6 |];\n",
    ] {
        let output = run("--board", text, 0);
        assert_eq!(output, ("3\n".into(), String::new()), "{text:?}");
    }
}

#[test]
fn a_parameter_file_with_anything_unparsed_is_refused() {
    let start = "letting n = 6\nletting init = []\n";
    for (rest, cause) in [
        ("letting blocks = [[1, 5], [", "cut off"),
        ("letting blocks = [[1, 5]", "cut off"),
        ("letting blocks =", "cut off"),
        ("letting blocks = [[1, 5],, [6, 6]]", "left out"),
        ("letting blocks = [[1, 5]] [[6, 6]]", "no statement"),
        ("leting blocks = [[1, 5]]", "no statement"),
        ("letting blo", "no statement"),
    ] {
        assert_refused("--board", &format!("{start}{rest}"), &["line 3,", cause]);
    }
}

#[test]
fn a_size_line_of_10_or_11_works_like_any_other() {
    // A queen in the corner leaves 4, 28, 64 and 96 solutions at n = 8 to 11, by `first-row.tsv`.
    let board = |size: usize| {
        let empty_row = ".".repeat(size) + "\n";
        format!("{size}\nQ{}{}", &empty_row[1..], empty_row.repeat(size - 1))
    };
    assert_eq!(run("--board", &board(10), 0).0, "64\n");
    let boards: String = [11, 10, 8, 9, 11].map(board).concat();
    assert_eq!(
        run("--board", &(boards + "0\n"), 0).0,
        "96\n64\n4\n28\n96\n"
    );
    let spreadsheet = format!("10,,,,,,,,,\nQ{}", ",,,,,,,,,\n".repeat(10));
    assert_eq!(run("--board", &spreadsheet, 0).0, "64\n");
    assert_refused("--board", &format!("10\n{FIVE}"), &["gives the size 10"]);
}

#[test]
fn a_picture_under_another_size_is_not_valid() {
    let nested = r#"["Q....", "..Q..", "....Q", ".Q...", "...Q."]"#;
    for heading in ["N=7", "n = 7", "Board size: 7", "Solutions for N = 7:"] {
        for picture in [FIVE, nested, "Q4/2Q2/4Q/1Q3/3Q1"] {
            let text = format!("{heading}\n{picture}");
            assert_eq!(
                run("check", &text, 1).0,
                "the board is 5 wide, but a line above it gives the size 7\n"
            );
            assert_eq!(run("check", &text.replace('7', "5"), 0).0, "valid\n");
        }
    }
    assert_refused("--board", &format!("N=7\n{FIVE}"), &["gives the size 7"]);
    let captions = format!(".Q..\n...Q\nQ...\n..Q.\nn = 4\n{FIVE}n = 5\n");
    assert_eq!(run("check", &captions, 0).0, "valid\nvalid\n");
}

#[test]
fn a_list_with_a_missing_item_is_refused() {
    for text in [
        "3,1,,4,2",
        "3;1; ;4;2",
        "3\t1\t\t4\t2",
        "| 3 | 1 |   | 4 | 2 |",
        "[, 3, 1, 4, 2]",
        "[3, 1, 4, 2, , ]",
        "[3, 1,\n, 4, 2]",
        "3, 1, 4, 2, ...",
        "[3, 1, 4, 2, ...]",
        "[3, 1, 4, 2...]",
        "[..., 3, 1, 4, 2]",
        "3 1 4 2 … 7 5",
        "3, 1, ..., 4, 2",
        "(1,3) (2,1) (3,4) (4,2) ...",
        "[3, 1, null, 4, 2]",
        "3,1,4,2,null",
        "NULL,3,1,4,2",
    ] {
        assert_refused("check", text, &[]);
        assert_refused("--board", text, &[]);
    }
    for text in [
        ",,3,1,4,2,,",
        "3\t\t1\t\t4\t\t2",
        "[3, 1, 4, 2,]",
        "Solving... 3 1 4 2.",
    ] {
        assert_eq!(run("check", text, 0).0, "valid\n", "{text:?}");
    }
}

#[test]
fn a_lone_queen_below_a_larger_picture_is_cut_short() {
    let (verdicts, _) = run("check", &format!("{FIVE}\nQ"), 1);
    let lines: Vec<&str> = verdicts.lines().collect();
    assert!(
        matches!(lines[..], ["valid", cut] if cut.contains("cut short")),
        "{verdicts}"
    );
    for text in [
        format!("{FIVE}\nn = 1\nQ"),
        format!("{FIVE}\n1\nQ"),
        format!("Q\n\n{FIVE}"),
    ] {
        assert_eq!(run("check", &text, 0).0, "valid\nvalid\n", "{text}");
    }
}

#[test]
fn flat_pairs_and_flat_pictures_are_not_blamed_for_attacks() {
    let flat_picture = "1 0 0 0 0 0 0 1 0 0 0 0 0 0 1 0 1 0 0 0 0 0 0 1 0";
    for text in ["1 1 2 3 3 5 4 2 5 4", "[0,0,1,2,2,4,3,1,4,3]", flat_picture] {
        for command in ["check", "check --size 5"] {
            assert_refused(command, text, &["pairs", "flattened picture"]);
        }
    }
    let (verdict, _) = run("check --size 10", "1 1 2 3 3 5 4 2 5 4", 1);
    assert!(verdict.contains("attack"), "{verdict}");
}

#[test]
fn rows_may_count_from_0_and_columns_from_1() {
    for (text, verdicts) in [
        ("Placed: r_0=1, r_1=3, r_2=5, r_3=2, r_4=4", "valid\n"),
        ("(1,0) (2,2) (3,4) (4,1) (5,3)", "valid\n"),
        (
            "(0,2) (1,4) (2,1) (3,3)\n(0,3) (1,1) (2,4) (3,2)",
            "valid\nvalid\n",
        ),
        // The first four pairs would be a whole board with columns from 1.
        ("(0,2) (1,4) (2,1) (3,3) (4,0)", "valid\n"),
    ] {
        assert_eq!(run("check", text, 0).0, verdicts, "{text}");
    }
}

#[test]
fn an_unknown_queen_is_blamed_and_not_a_row_label() {
    let whole = "5 ♔ . . . .\n4 . . ♔ . .\n3 . . . . ♔\n2 . ♔ . . .\n1 . . . ♔ .\n";
    let with_empty_row = whole.replace(". . . . ♔", ". . . . .");
    for (text, code) in [(whole, 0), (&with_empty_row, 1)] {
        assert_refused("check", text, &["'♔'", "--queen-symbol"]);
        run("check --queen-symbol ♔", text, code);
    }
}

#[test]
fn an_attack_is_given_in_the_rows_and_columns_of_the_file() {
    for (text, numbers) in [
        ("2 4 3 1", "row 2, column 4 and row 3, column 3"),
        ("[1, 3, 2, 0]", "row 1, column 3 and row 2, column 2"),
        (
            "(0,2) (1,4) (2,3) (3,1)",
            "row 1, column 4 and row 2, column 3",
        ),
        (
            ".Q..\n...Q\n..Q.\nQ...",
            "row 2, column 4 and row 3, column 3",
        ),
        (
            "0 .Q..\n1 ...Q\n2 ..Q.\n3 Q...",
            "row 1, column 3 and row 2, column 2",
        ),
        (
            "4 .Q..\n3 ...Q\n2 ..Q.\n1 Q...",
            "row 3, column 4 and row 2, column 3",
        ),
        ("b4 d3 c2 a1", "row 3, column 4 and row 2, column 3"),
    ] {
        let expected = format!("the queens on d3 and c2 attack each other ({numbers})\n");
        assert_eq!(run("check", text, 1).0, expected, "{text}");
    }
}
