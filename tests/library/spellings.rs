//! Spellings of small boards, the refusals and the notes.

use n_queens::{Board, Note, Reader};

fn board(size: usize, queens: &[&str], blocked: &[&str]) -> Board {
    let mut board = Board::new(size).unwrap();
    queens
        .iter()
        .for_each(|name| board.place(name.parse().unwrap()).unwrap());
    blocked
        .iter()
        .for_each(|name| board.block(name.parse().unwrap()).unwrap());
    board
}

fn read(text: &str) -> Vec<Board> {
    Board::read(text.as_bytes()).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

const SPELLINGS: &[&str] = &[
    ".Q.\n...\n..*\n",
    "\n\n  -q-  \n\t___\t\n  00x",
    "0 1 0\n0 0 0\n0 0 #\n\n\n",
    ",♛,\n,,\n,,X\n",
    "My puzzle;;\n=========\n\n;♕;\n;;\n;;*\n",
    "\tQ\t\n\t\t\n\t\t*\n",
    "\t.\tQ\t.\n\t.\t.\t.\n\t.\t.\t*\t\n",
    "\"\",\"Q\",\"\"\n\".\", \".\", \".\"\n,,\"*\"\n",
    "'.Q.',\n'...',\n'..*'\n",
    ".;Q;.;\n.;.;.;\n.;.;*;\n",
    "Title,,\n,,\n.,Q,.\n.,.,.\n.,.,*\n",
    "3,,\n,Q,\n,,\n,,*\n0,,\n",
    "--- Puzzle ---\nN = 3\n.Q.\n...\n..*",
    "10x10\n1850\n.Q.\n...\n..*",
    "Ex. 1\n-----\n.Q.\n...\n..*",
    "3\n.Q.\n...\n..*\n0\n",
    "# 3x3, with one queen\n.Q.\n...\n..*",
    "[\".Q.\", \"...\", \"..*\"]",
    "Title\nboard = [\n  '.Q.',\n  '...',\n  '..*',\n]\n",
    "[[\".\\u265b.\",\"...\",\"..*\"]]",
    "#1\n.Q.\n...\n..*",
    "--- 2 ---\n.Q.\n...\n..*",
    "[[.Q., ..., ..*]]",
    "[[0, 1, 0], # top row\n [0, 0, 0], [0, 0, #]]",
    "|a|b|c|\n|-|-|-|\n|-|Q|-|\n|-|-|-|\n|-|-|*|",
    "FEN `1Q1/3/2*`",
    ".Q.;...;..*",
    "---\n.Q.\n...\n..*",
    "0 1 0;\n0 0 0;\n0 0 x;",
    "b = [0 1 0;\n     0 0 0;\n     0 0 x];",
    "[0, 1, 0; 0, 0, 0; 0, 0, x]",
    "|___|_Q_|___|\n|___|___|___|\n|___|___|_*_|",
    "|:::| Q |:::|\n|   |:::|   |\n|:::|   |:*:|",
    "|   | Q |   |\n|   |   |   |\n|   |   |###|",
    "n = 3; init = [[0, 1]]; sumdiags = [4];",
    "letting n = 3\n$ letting init = [[0, 0]]\nletting init =\n[[0, 1]]\nletting blocks be\n{(3, 3)}",
    "[[0, 1, 0], ['', ' ', '.'], [0, 0, '*']]",
];

#[test]
fn every_spelling_and_encoding_gives_the_same_board() {
    let expected = [board(3, &["b3"], &["c1"])];
    for spelling in SPELLINGS {
        for text in ["\n", "\r\n", "\r"].map(|newline| spelling.replace('\n', newline)) {
            assert_eq!(read(&text), expected, "{text:?}");
            let marked = format!("\u{feff}{text}");
            assert_eq!(read(&marked), expected);
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<u8> = marked.encode_utf16().flat_map(order).collect();
                assert_eq!(Board::read(&bytes[..]).unwrap(), expected);
                assert!(
                    Board::read(&bytes[2..])
                        .unwrap_err()
                        .to_string()
                        .contains("UTF-8")
                );
            }
        }
    }
}

#[test]
fn several_boards_are_parted_by_blank_lines_sizes_or_titles() {
    let expected = [
        board(2, &["a2"], &[]),
        board(1, &[], &[]),
        board(2, &[], &["b1"]),
    ];
    for text in [
        "Q.\n..\n\n1\n.\n\n\n..\n.*",
        "2\nQ.\n..\n1\n.\n2\n..\n.*\n0",
        "One\n10\n00\nTwo\n1\n.\n\nThree\n..\n.*",
        "[[\"Q.\",\"..\"],[\".\"],[\"..\",\".*\"]]",
        "[\"Q.\",\"..\"]\n[\".\"]\n[\"..\",\".*\"]\n",
        "[]\n[\"Q.\",\"..\"]\n[]\n[]\n[]\n[\".\"]\n[\"..\",\".*\"]\n[]\n",
    ] {
        assert_eq!(read(text), expected, "{text:?}");
    }
}

#[test]
fn several_solutions_are_told_apart_however_they_are_listed() {
    let expected =
        [["b4", "d3", "a2", "c1"], ["c4", "a3", "d2", "b1"]].map(|it| board(4, &it, &[]));
    for text in [
        "[1] 2 4 1 3\n[1] 3 1 4 2",
        "1. 2 4 1 3\n- List(3, 1, 4, 2)",
        "They are [2, 4, 1, 3] and [3, 1, 4, 2].",
        "[\"1Q2/3Q/Q3/2Q1\", \"2Q1/Q3/3Q/1Q2\"]",
    ] {
        assert_eq!(read(text), expected, "{text:?}");
    }
    for text in [
        "(0,1) (1,3) (2,0) (3,2)\n(0,2) (1,0) (2,3) (3,1)",
        "[[[1,2],[2,4],[3,1],[4,3]], [[1,3],[2,1],[3,4],[4,2]]]",
    ] {
        let solutions = Reader::new().solutions(text.as_bytes()).unwrap().boards;
        let drawn: Vec<String> = solutions.iter().map(|it| it.unwrap().to_string()).collect();
        assert_eq!(drawn, expected.each_ref().map(Board::to_string), "{text:?}");
    }
}

#[test]
fn another_symbol_for_the_queen_leaves_frames_as_frames() {
    let reader = Reader::new().queen_symbol('@').unwrap();
    for text in [
        "```\no@o\nooo\nooo\n```",
        "n=3\no @ o\no o o\no o o",
        "x 1 2 3\n3 . @ .\n2 . . .\n1 . . .",
    ] {
        assert_eq!(
            reader.read(text.as_bytes()).unwrap().boards,
            [board(3, &["b3"], &[])],
            "{text}"
        );
    }
    assert_eq!(
        reader.read(&b".Q\n.."[..]).unwrap().notes,
        [Note::NoQueen('@')]
    );
}

#[test]
fn digits_are_a_size_only_where_they_cannot_be_a_row() {
    assert_eq!(read("10\n01"), [board(2, &["a2", "b1"], &[])]);
    assert_eq!(
        read(&format!("10\n\n{}", "0000000000\n".repeat(10))),
        [board(10, &[], &[])]
    );
    assert_eq!(read("100\n000\n000"), [board(3, &["a3"], &[])]);
    assert_eq!(read("1"), [board(1, &["a1"], &[])]);
    assert_eq!(read("0"), [board(1, &[], &[])]);
    assert_eq!(read("['*',\n]"), [board(1, &[], &["a1"])]);
}

#[test]
fn what_is_unclear_gets_its_place_and_cause() {
    let wide = (".".repeat(33) + "\n").repeat(33);
    for (text, message) in [
        ("", "no board"),
        ("[]", "no board"),
        ("...\n..\n...", "line 2, column 3: this row is 2 wide"),
        ("..\n...\n...", "line 1, column 3: this row is 2 wide"),
        ("...\n...", "line 2, column 4: the board is not square"),
        ("..\n..\n..", "line 3, column 1: the board is not square"),
        (" .Z.\n...\n...", "line 1, column 3: unknown character 'Z'"),
        ("ooo\noQo\nooo\n", "line 1, column 1: unknown character 'o'"),
        (
            "|.|.|.|\n|.|Z|.|\n|.|.|.|",
            "line 2, column 4: unknown character 'Z'",
        ),
        ("| | | |\n| |Q| |\n| | | |\n| | | |", "not square"),
        ("3 . . .\n2 . Q .\n0 . . .", "unknown character '3'"),
        ("----\n-Q--\n----\n----\n----", "not square"),
        (
            "8/8/8/4k3/8/8/8/8 w",
            "line 1, column 8: the FEN has a piece 'k'",
        ),
        ("4/4/3/4", "this row is 3 wide"),
        ("[2, 4, 1, 3]\n[0, 0, 0, 0]", "line 2"),
        (
            "  1 2 3 4\nRow1 .Q..\nRow2 ...Q\nRow3 Q...\nRow4 ..Q.",
            "labels columns",
        ),
        ("|a|b|c|\n|-|-|-|\n|-|Q|-|\n|-|-|Q|", "not square"),
        ("0 0 3 0", "list of numbers"),
        ("[1, 3, -1, -1]", "list of numbers"),
        ("0 2 4 1", "list of numbers"),
        ("n = 8\n[1, 3, 0, 2]", "4 queens for the size 8"),
        (
            "letting n = 4\nletting blocks = [[0, 1]]",
            "line 2, column 20: this is no row and column",
        ),
        ("letting n = 48\nletting init = []", "size 48 is too large"),
        ("letting init = [[0, 1]]", "no `letting n`"),
        (
            "3\n..\n..",
            "line 2, column 3: this is 2 wide, but a line above gives the size 3",
        ),
        ("8\n", "no board"),
        ("..\n.Q\n\n| | |Q|\n| | | |", "not square"),
        ("40\n.", "gives the size 40"),
        (
            "letting n = 4\nletting init = []\nletting holes = [1]",
            "line 3, column 9: unknown parameter `holes`",
        ),
        (
            "n = 4\nnumdiags = 2\ndiags = [[1, 1]]",
            "`numdiags` is not 1",
        ),
        ("n = 4\nsumdiags = [7]", "no diagonal"),
        ("n = 4\ndiffdiags = [1, x]", "`diffdiags` should be"),
        (&wide, "over 32 wide can only be checked"),
        ("Q,,\n,,", "not square"),
        (
            "..,.\n...\n...",
            "line 1, column 2: two squares in one cell",
        ),
        (".,.;.", "line 1, column 4: ';' is a second kind"),
        (
            "[\"..\",\n \".?\"]",
            "line 2, column 4: unknown character '?'",
        ),
        (
            "[\"..\", \"..\"",
            "line 1, column 1: this list is never closed",
        ),
        ("\tQ\t\t\n\t\t\t\n\t\t\tQ\n", "not square"),
        ("\tQ\n\n\n", "not square"),
        (",,\n,.,Q\n,.,.", "squares or a margin"),
        (".ZZ\n...\n...", "line 1, column 2: unknown character 'Z'"),
        ("5,,\n,Q,\n,,\n,,", "gives the size 5"),
    ] {
        let error = Board::read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(message), "{text:?}: {error}");
    }
}

#[test]
fn skipped_text_gets_a_note_if_it_could_have_been_a_board() {
    let notes = |text: &str| {
        let reading = Reader::new()
            .read(format!("..\n.Q\n\n{text}").as_bytes())
            .unwrap();
        assert_eq!(reading.boards[0], board(2, &["b1"], &[]));
        reading
            .notes
            .iter()
            .map(Note::to_string)
            .collect::<String>()
    };
    for (text, note) in [
        ("ooo\noQo\nooo", "line 4, column 1: unknown character 'o'"),
        ("Row 0: . Q . .", "no form that we know"),
        ("The other is [\"..Q.\", \"Q...\"]", "no form that we know"),
        ("3 l 4 2", "line 4"),
        ("2Q1/Q3/3O/1Q2", "line 4"),
        ("...", "not square"),
        ("#", "line 4, column 1: a lone square"),
        ("1 Q . .\n2 . . .\n3 . . .", "read as drawn"),
    ] {
        assert!(notes(text).contains(note), "{text:?}: {}", notes(text));
    }
    for text in [
        "The end",
        "Found 1 of 2\non 12/25/2026\nin 0.5 s",
        "* * *",
        "[INFO] done (2 s)",
    ] {
        assert_eq!(notes(text), "", "{text:?}");
    }
}

#[test]
fn a_board_reads_back_from_its_display() {
    for board in [
        board(0, &[], &[]),
        board(1, &[], &["a1"]),
        board(32, &["af1"], &["a32"]),
    ] {
        assert_eq!(read(&board.to_string()), [board]);
    }
}

/// Damaged copies of the spellings above. A longer run is `NQUEENS_FUZZ_CASES=100000000`.
#[test]
#[ignore = "slow"]
fn no_text_makes_the_reader_panic() {
    const MORE: [&str; 8] = [
        ",0,1,2,3\n0,1,3.0,0,2\n[1] 2 None 1 3\n[]",
        "Size? \x1b[31m♛\x1b[0m..\n...\n...",
        "Solution 1: q(1,1) q(2,10) b4 Qa2\nblock(1,2).\n[[], []]",
        "+--+--+\n2 | Q | . |\n1 | * | . |\n  a b",
        "1Q2/3Q/Q3/2Q1 w",
        "letting n = 3\nletting init = [[0, 1]]",
        "q = [(0, 1), (1, 2), (2, 0)]\n2 4 1 3",
        "{{0, 1.0}, // é\n {True, 0}}",
    ];
    let seeds: Vec<Vec<char>> = SPELLINGS
        .iter()
        .chain(&MORE)
        .map(|s| s.chars().collect())
        .collect();
    let cases = std::env::var("NQUEENS_FUZZ_CASES").map_or(20_000, |cases| cases.parse().unwrap());
    let (mut random, mut read) = (fastrand::Rng::with_seed(cases), 0);
    for _ in 0..cases {
        let mut text = random.choice(&seeds).unwrap().clone();
        for _ in 0..random.usize(1..5) {
            let other = random.choice(&seeds).unwrap();
            let (at, from) = (random.usize(..=text.len()), random.usize(..other.len()));
            let (cut, paste) = (random.usize(..3), random.usize(..12));
            text.splice(
                at..text.len().min(at + cut),
                other[from..].iter().take(paste).copied(),
            );
        }
        let text: String = text.into_iter().collect();
        let reader = Reader::new().queen_symbol(random.char('!'..='\u{ff}'));
        let reader = reader
            .ok()
            .filter(|_| random.u8(..4) == 0)
            .unwrap_or_default();
        let verdicts = reader
            .check(text.as_bytes())
            .map(|reading| reading.boards.len());
        if let Ok(reading) = reader.read(text.as_bytes()) {
            let is_skipped = |note: &Note| matches!(note, Note::Skipped(_));
            let has_skipped = reading.notes.iter().any(is_skipped);
            assert!(
                has_skipped || verdicts.ok() == Some(reading.boards.len()),
                "{text:?}"
            );
            read += 1;
        }
    }
    assert!(read > cases / 20);
}

#[test]
fn an_endless_stream_is_refused() {
    assert!(
        Board::read(std::io::repeat(b'\n'))
            .unwrap_err()
            .to_string()
            .contains("16 MiB")
    );
}
