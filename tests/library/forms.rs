//! Random positions, written in every form and read back.

use n_queens::{Board, Note, Reader};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Rows of squares, each spelled as its form wants.
type Cells = Vec<Vec<&'static str>>;

fn random_board(size: usize, random: &mut fastrand::Rng) -> Board {
    let mut board = Board::new(size).unwrap();
    for _ in 0..random.usize(..2 * size) {
        let square = board
            .square(random.usize(..size), random.usize(..size))
            .unwrap();
        let _ = if random.bool() {
            board.place(square)
        } else {
            board.block(square)
        };
    }
    board
}

fn cells(board: &Board, [empty, queen, blocked]: [&'static str; 3]) -> Cells {
    let spell = |symbol| [empty, queen, blocked][".Q*".find(symbol).unwrap()];
    board
        .to_string()
        .lines()
        .map(|row| row.chars().map(spell).collect())
        .collect()
}

fn files(size: usize) -> Vec<String> {
    let board = Board::new(size).unwrap();
    let name = |column| {
        board
            .square(size - 1, column)
            .unwrap()
            .to_string()
            .replace('1', "")
    };
    (0..size).map(name).collect()
}

/// `[left, between, right]` goes around each row's squares, where `%` is the rank and `@` the row.
fn rows(cells: &Cells, [left, between, right]: [&str; 3]) -> Vec<String> {
    let row = |(index, row): (usize, &Vec<&str>)| {
        let line = format!("{left}{}{right}", row.join(between));
        line.replace('%', &format!("{:2}", cells.len() - index))
            .replace('@', &format!("{index:2}"))
    };
    cells.iter().enumerate().map(row).collect()
}

fn pictures(board: &Board) -> Vec<String> {
    let (n, letters) = (board.size(), files(board.size()));
    let numbers: Vec<String> = (0..n).map(|column| column.to_string()).collect();
    let [dots, blanks] = [[".", "Q", "*"], [" ", "♛", "X"]].map(|symbols| cells(board, symbols));
    let [dashes, digits] =
        [["-", "Q", "#"], ["0", "1", "'*'"]].map(|symbols| cells(board, symbols));
    let plain = |cells: &Cells, frame: [&str; 3]| rows(cells, frame).join("\n");
    let rule = |left: &str, piece: &str, joint: &str, right: &str| {
        format!("{left}{}{right}", vec![piece; n].join(joint))
    };
    let (ascii, divider) = (rule("+", "---", "+", "+"), rule("|", ":-:", "|", "|"));
    let piped = rows(&blanks, ["| ", " | ", " |"]);
    let edge = format!("   +{}+", "-".repeat(2 * n + 1));
    vec![
        board.to_string(),
        format!("```text\n{}\n```", plain(&dashes, ["", " ", ""])),
        format!(
            "{0}\n{1}\n{0}",
            "-".repeat(2 * n + 3),
            plain(&dashes, ["", " ", ""])
        ),
        format!("{0}\n{1}\n{0}", "=".repeat(n), plain(&dots, ["", "", ""])),
        plain(&dots, ["> ", " ", ""]),
        plain(&dots, ["", " | ", ""]),
        plain(&dots, ["", "|", "|"]),
        plain(&blanks, ["[", "][", "]"]),
        plain(&blanks, ["", ",", ""]),
        rows(&dots, ["", " ", ""]).join("\n\n"),
        piped.join("\n"),
        format!("{ascii}\n{}\n{ascii}", piped.join(&format!("\n{ascii}\n"))),
        format!("{}\n{divider}\n{}", piped[0], piped[1..].join("\n")),
        format!(
            "{}\n{divider}\n{}",
            rule("|", " ", "|", "|"),
            piped.join("\n")
        ),
        format!(
            "| | {} |\n|---{divider}\n{}",
            letters.join(" | "),
            plain(&blanks, ["| % | ", " | ", " |"])
        ),
        format!(
            "{}\n{}\n{}",
            rule("┌", "───", "┬", "┐"),
            rows(&blanks, ["│ ", " │ ", " │"]).join(&format!("\n{}\n", rule("├", "───", "┼", "┤"))),
            rule("└", "───", "┴", "┘")
        ),
        format!(
            "{}\n{}",
            " _".repeat(n),
            plain(&cells(board, ["_", "Q", "x"]), ["|", "|", "|"])
        ),
        format!(
            "{edge}\n{}\n{edge}\n  {}",
            plain(&dots, ["% | ", " ", " |"]),
            letters.join(" ")
        ),
        format!(
            "  {0}\n{1}\n  {0}",
            letters.join(" "),
            plain(&dots, ["% ", " ", " %"])
        ),
        format!(
            "   {}\n{}",
            numbers.join(" "),
            plain(&dots, ["@ ", " ", ""])
        ),
        format!(
            ",{}\n{}",
            letters.join(","),
            plain(&blanks, ["%,", ",", ""])
        ),
        plain(&digits, ["[", ", ", "]"]),
        plain(&digits, ["{", ", ", "},"]),
        format!("[{}]", rows(&digits, ["[", " ", "]"]).join("\n ")),
        format!(
            "b = np.array([{}], dtype=object)",
            rows(&digits, ["[", ", ", "]"]).join(",\n")
        ),
        format!(
            "int b[{n}][{n}] = {{\n{}\n}};",
            plain(&digits, ["  {", ", ", "}, // row @"])
        ),
        format!(
            "{{\"n\": {n}, \"rows\": [{}]}}",
            rows(&dots, ["\"", "", "\""]).join(", ")
        ),
    ]
}

fn fen(board: &Board) -> String {
    let ranks = board.to_string().trim_end().replace('\n', "/");
    let shorten = |text: String, run| text.replace(&".".repeat(run), &run.to_string());
    (1..=board.size()).rev().fold(ranks, shorten) + " w - - 0 1"
}

fn parameters(board: &Board) -> String {
    let pairs = |squares: Vec<_>, first| {
        let places = squares
            .into_iter()
            .map(|square| board.row_and_column(square).unwrap());
        places
            .map(|(row, column)| [row + first, column + first])
            .collect::<Vec<_>>()
    };
    let (init, blocks) = (
        pairs(board.queens().collect(), 0),
        pairs(board.blocked().collect(), 1),
    );
    format!(
        "letting n = {}\nletting init = {init:?}\nletting blocks = {blocks:?}",
        board.size()
    )
}

fn assert_reads_as(text: &str, expected: &[Board]) {
    let reading = Reader::new()
        .read(text.as_bytes())
        .unwrap_or_else(|e| panic!("{e}\n{text}"));
    assert!(reading.boards == expected, "{text}");
    assert!(
        reading
            .notes
            .iter()
            .all(|note| !matches!(note, Note::Skipped(_))),
        "{text}"
    );
}

fn assert_reads_in_prose(text: &str, board: &Board) {
    let expected = std::slice::from_ref(board);
    assert_reads_as(text, expected);
    assert_reads_as(&in_prose(text), expected);
}

fn in_prose(text: &str) -> String {
    format!("Please finish this.\n\nIt is from\na book:\n{text}\nThanks!\n\nSent today")
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 120, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_position_reads_back_from_every_form(size in prop_oneof![3..9_usize, 3..=32_usize], seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let boards = [random_board(size, &mut random), random_board(size, &mut random)];
        let [one, other] = boards.each_ref().map(|board| [pictures(board), vec![fen(board)]].concat());
        for (one, other) in one.iter().zip(other) {
            assert_reads_in_prose(one, &boards[0]);
            assert_reads_as(&format!("First\n{one}\n\nSecond\n{other}\n"), &boards);
        }
        assert_reads_as(&parameters(&boards[0]), &boards[..1]);
    }

    #[test]
    fn a_solution_reads_back_from_numbers_and_other_symbols(size in 4..=32_usize, first in 0..2_usize, seed: u64) {
        let mut board = Board::new(size).unwrap();
        let mut columns: Vec<usize> = (0..size).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut columns);
        (0..size).for_each(|row| board.place(board.square(row, columns[row]).unwrap()).unwrap());
        let list: Vec<usize> = columns.iter().map(|column| column + first).collect();
        let pairs: Vec<(usize, usize)> = (first..).zip(list.clone()).collect();
        let bare = format!("{list:?}").replace(['[', ']'], "");
        let lines: Vec<String> = pairs.iter().map(|(row, column)| format!("{row} {column}")).collect();
        for text in [
            format!("q = {list:?};"),
            format!("{list:#?}"),
            format!("Solution 1: {}", bare.replace(',', "")),
            bare,
        ] {
            assert_reads_in_prose(&text, &board);
        }
        // Only a check reads pairs. It must find the same flaw, in the same numbers, as in the columns.
        let check = |text: &str| Reader::new().solutions(in_prose(text).as_bytes()).unwrap().boards;
        for text in [format!("{pairs:?}"), format!("{pairs:?}").replace(['[', ']'], ""), lines.join("\n")] {
            prop_assert_eq!(check(&text), check(&format!("{list:?}")), "{}", text);
        }
        for (empty, queen) in [("o", '@'), ("+", 'R'), (".", '*'), ("0", '8')] {
            let text = board.to_string().replace('.', &format!("{empty} ")).replace('Q', &format!("{queen} "));
            let reader = Reader::new().queen_symbol(queen).unwrap();
            prop_assert_eq!(&reader.read(format!("Found it\n{text}").as_bytes()).unwrap().boards[..], std::slice::from_ref(&board));
        }
    }

    /// A file may end at any byte, so no cut inside a statement may leave a shorter list.
    #[test]
    fn a_parameter_file_cut_inside_a_statement_is_refused(size in 3..6_usize, seed: u64) {
        let text = parameters(&random_board(size, &mut fastrand::Rng::with_seed(seed)));
        for end in 1..text.len() {
            let is_between_statements = text[..end].ends_with('\n') || text[end..].starts_with('\n');
            prop_assert!(is_between_statements || Board::read(&text.as_bytes()[..end]).is_err(), "{}", &text[..end]);
        }
    }

    /// Without its frame's evidence, a damaged picture must not be mended into another board.
    #[test]
    fn a_picture_with_a_row_missing_is_never_read_silently(size in 4..9_usize, seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let board = random_board(size, &mut random);
        for picture in pictures(&board) {
            let mut lines: Vec<&str> = picture.lines().collect();
            lines.remove(random.usize(..lines.len()));
            let text = lines.join("\n");
            if let Ok(reading) = Reader::new().read(text.as_bytes()) {
                let has_blank_header = picture.starts_with("| | |");
                prop_assert!(reading.boards == [board.clone()] || !reading.notes.is_empty() || has_blank_header, "{}", text);
            }
        }
    }
}
