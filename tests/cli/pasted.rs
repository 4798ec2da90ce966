//! Boards as people have them, hard positions, and `solve` and `check`.

use crate::harness::{Expect, Folder, data, nqueens};
use std::process::Command;

fn on(arguments: &str, file: &str) -> Command {
    let mut command = nqueens(arguments);
    command.arg(data(file));
    command
}

#[test]
fn each_pasted_board_gives_its_answer_without_a_note() {
    for (names, answer) in [
        (
            "fenced.md long-prompt.txt pipes.txt boxed.txt braces.txt list-per-row.txt",
            "6\n",
        ),
        ("numpy.txt completion.param", "6\n"),
        ("margins.txt position.fen", "4\n"),
        ("trailing-statistics.txt dash-separator.txt", "1\n1\n"),
        ("permutation.txt", "1\n"),
        ("blocked.param", "21\n"),
    ] {
        for name in names.split(' ') {
            let output = on("--board", &format!("pasted/{name}")).ends_with(0);
            assert_eq!(output, (answer.into(), String::new()), "{name}");
        }
    }
    for name in ["pairs.txt", "holes.txt"] {
        on("--board", &format!("pasted/{name}")).fails(2, &["names squares", "--block"]);
    }
    assert_eq!(on("check", "pasted/pairs.txt").stdout_text(), "valid\n");
}

#[test]
fn files_that_are_easy_to_misread_give_their_answers() {
    let clash = "valid\nvalid\nthe queens on a3 and b2 attack each other \
                 (row 2, column 1 and row 3, column 2)\n";
    for (command, names, code, answer) in [
        ("check", "one-hides-lists.txt", 1, clash),
        ("check", "size-one-from-zero.txt", 0, "valid\nvalid\n"),
        (
            "check",
            "wrapped-list.txt atoms.txt square-names.txt",
            0,
            "valid\n",
        ),
        ("check", "matlab-solution.txt shaded.txt", 0, "valid\n"),
        ("--board", "matlab-position.txt shaded.txt", 0, "1\n"),
        ("--board", "init-and-diagonals.param", 0, "2\n"),
        ("--board", "diagonals-model.param", 0, "26\n"),
        ("--board", "diagonals-generator.param", 0, "4\n"),
        ("--open-symbol * --board", "star-is-open.txt", 0, "6\n"),
    ] {
        for name in names.split(' ') {
            let output = on(command, &format!("reported/{name}")).ends_with(code);
            assert_eq!(output, (answer.into(), String::new()), "{name}");
        }
    }
    let (answer, note) = on("--board", "reported/star-is-open.txt").ends_with(0);
    let words = ["5×5", "23 blocked", "row 2 is all blocked", "--open-symbol"];
    assert!(
        answer == "0\n" && words.iter().all(|word| note.contains(word)),
        "{note}"
    );
    on("check", "reported/side-by-side.txt").fails(2, &["side by side"]);
    on("--board", "reported/remarks-column.csv").fails(2, &["line 2, column 9", "first"]);
    nqueens("8 --open-symbol o").fails(2, &["--open-symbol", "--board"]);
    nqueens("check - --open-symbol o --queen-symbol o").fails(2, &["both"]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn a_check_without_enough_memory_is_one_line() {
    let folder = Folder::new();
    folder.write("many", &"2 4 1 3\n".repeat(1_500_000));
    let mut check = crate::harness::nqueens_after("ulimit -v 50000", "check many");
    check.current_dir(folder.path()).fails(2, &["memory"]);
}

#[test]
fn marks_in_every_row_count_as_blocked_but_check_as_queens() {
    for (name, mark, count) in [
        ("star-queens-valid.txt", '*', "37\n"),
        ("x-queens.txt", 'X', "12\n"),
    ] {
        let file = &format!("pasted/{name}");
        let (answer, note) = on("--board", file).ends_with(0);
        assert!(answer == count && note.contains("--queen-symbol") && note.contains("check"));
        assert_eq!(
            on(&format!("--queen-symbol {mark} --board"), file).stdout_text(),
            "1\n"
        );
        assert_eq!(on("check", file).stdout_text(), "valid\n");
    }
    let (reason, _) = on("check", "pasted/star-queens-invalid.txt").ends_with(1);
    assert_eq!(
        reason,
        "the queens on d8 and h4 attack each other (row 1, column 4 and row 5, column 8)\n"
    );
    nqueens("8 --queen-symbol R").fails(2, &["--board"]);
    nqueens("check - --queen-symbol |").fails(2, &["'|'"]);
}

#[test]
#[ignore = "slow"]
fn hard_positions_give_their_answers_in_every_orientation() {
    let folder = Folder::new();
    for (name, count) in [
        ("two-rows-one-column", 0),
        ("two-rows-one-diagonal", 0),
        ("three-rows-two-columns", 0),
        ("two-columns-one-row", 0),
        ("tight-at-the-bottom", 95),
        ("mostly-blocked-28", 110),
        ("mostly-blocked-32", 0),
        ("two-boxes-32", 0),
    ] {
        let text = std::fs::read_to_string(data(&format!("hard/{name}.txt"))).unwrap();
        let mut rows: Vec<String> = text.lines().map(String::from).collect();
        let mut all = String::new();
        for step in 0..8 {
            let column = |at: usize| rows.iter().map(|row| &row[at..=at]).collect();
            match step % 2 {
                0 => rows = (0..rows.len()).map(column).collect(),
                _ => rows.reverse(),
            }
            all += &(rows.join("\n") + "\n\n");
        }
        folder.write("all", &all);
        assert_eq!(
            folder.nqueens("--board all").stdout_text(),
            format!("{count}\n").repeat(8)
        );
        let (listed, notes) = folder
            .nqueens("list --board all --format columns")
            .ends_with(0);
        assert_eq!(listed.lines().count(), 8 * count, "{name}");
        assert_eq!(
            notes.matches("no solution").count(),
            if count == 0 { 8 } else { 0 }
        );
        let (solved, _) = folder
            .nqueens("solve --board all --format columns")
            .ends_with((count == 0).into());
        let is_listed = |line: &&str| listed.lines().any(|it| it == *line);
        assert_eq!(
            solved.lines().filter(is_listed).count(),
            if count == 0 { 0 } else { 8 }
        );
    }
}

#[test]
fn what_solve_prints_is_valid() {
    let folder = Folder::new();
    for arguments in [
        "1",
        "8",
        "32 --format json",
        "33",
        "33 --format grid",
        "200 --format grid",
        "200 --format json",
        "1 --format columns",
        "100003",
        "31 --queen a1,c2 --block b31",
        "9 --format columns",
    ] {
        folder.write(
            "solved",
            &nqueens(&format!("solve {arguments}")).stdout_text(),
        );
        assert_eq!(
            folder.nqueens("check solved").stdout_text(),
            "valid\n",
            "{arguments}"
        );
    }
    assert_eq!(
        nqueens("solve 4 --queen c4").stdout_text(),
        "..Q.\nQ...\n...Q\n.Q..\n"
    );
    assert_eq!(
        nqueens("solve 40 --format grid").stdout_text().len(),
        40 * 41
    );
    folder.write("two", "2 4 1 3\n1 2 3 4\n");
    let (verdicts, _) = folder.nqueens("check two").ends_with(1);
    assert_eq!(
        verdicts,
        "valid\nthe queens on a4 and b3 attack each other (row 1, column 1 and row 2, column 2)\n"
    );
}

#[test]
fn solve_says_no_or_why_it_cannot_try() {
    nqueens("solve 3").fails(1, &["no solution"]);
    nqueens("solve 8 --queen a1,b2").fails(1, &["a1", "b2"]);
    nqueens("solve 10000001").fails(2, &["10000000"]);
    nqueens("solve 40 --queen a1").fails(2, &["position", "32"]);
    nqueens("solve 20000 --format svg").fails(2, &["columns"]);
    nqueens("list 3").fails(0, &["no solution"]);
}

#[test]
fn a_drawing_has_labels_and_shows_the_position() {
    let sheet = nqueens("solve 8 --queen b4 --block a1,h8 --format svg").stdout_text();
    let counts =
        ["<use", "#c01818", "stroke-width", "<text"].map(|part| sheet.matches(part).count());
    assert_eq!(counts, [8, 1, 2, 16]);
    assert!(sheet.contains(">h</text>") && sheet.contains(">8</text>"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_a_labelled_board_that_reads_back() {
    use std::io::Read;
    let on_screen = |no_color| {
        let (mut screen, terminal) = crate::harness::terminal();
        let mut command = nqueens("solve 4 --queen b4 --block a4");
        command
            .env("TERM", "xterm")
            .env("NO_COLOR", no_color)
            .stdout(terminal)
            .ends_with(0);
        drop(command);
        let mut text = Vec::new();
        // With the other end closed, the last read fails.
        let _ = screen.read_to_end(&mut text);
        String::from_utf8(text).unwrap().replace('\r', "")
    };
    let plain = on_screen("1");
    assert_eq!(
        plain,
        "4 * ♛ . . \n3 . . . Q \n2 Q . . . \n1 . . Q . \n  a b c d\n"
    );
    let colored = on_screen("");
    assert_eq!(
        colored.matches("38;5;124").count(),
        1,
        "the given queen alone is red"
    );
    let boards = [plain, colored].map(|text| n_queens::Board::read(text.as_bytes()).unwrap());
    assert_eq!(boards[0], boards[1]);
    assert_eq!(boards[0][0].to_string(), "*Q..\n...Q\nQ...\n..Q.\n");
}
