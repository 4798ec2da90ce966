use super::*;

fn board(size: usize, queens: &[&str], blocked: &[&str]) -> Board {
    let mut board = Board::new(size).unwrap();
    queens.iter().for_each(|name| board.place(name.parse().unwrap()).unwrap());
    blocked.iter().for_each(|name| board.block(name.parse().unwrap()).unwrap());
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
    "--- Puzzle ---\nN = 10\n.Q.\n...\n..*",
    "10x10\n1850\n.Q.\n...\n..*",
    "Ex. 1\n-----\n.Q.\n...\n..*",
    "3\n.Q.\n...\n..*\n0\n",
    "# 3x3, with one queen\n.Q.\n...\n..*",
    "[\".Q.\", \"...\", \"..*\"]",
    "Title\nboard = [\n  '.Q.',\n  '...',\n  '..*',\n]\n",
    "[[\".\\u265b.\",\"...\",\"..*\"]]",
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
                assert_eq!(Board::read(&bytes[2..]).unwrap(), expected);
            }
        }
    }
}

#[test]
fn several_boards_are_parted_by_blank_lines_sizes_or_titles() {
    let expected = [board(2, &["a2"], &[]), board(1, &[], &[]), board(2, &[], &["b1"])];
    for text in [
        "Q.\n..\n\n1\n.\n\n\n..\n.*",
        "2\nQ.\n..\n1\n.\n2\n..\n.*\n0",
        "One\n10\n00\nTwo\n1\n.\n\nThree\n..\n.*",
        "[[\"Q.\",\"..\"],[\".\"],[\"..\",\".*\"]]",
        "[\"Q.\",\"..\"]\n[\".\"]\n[\"..\",\".*\"]\n",
    ] {
        assert_eq!(read(text), expected, "{text:?}");
    }
}

#[test]
fn digits_are_a_size_only_where_they_cannot_be_a_row() {
    assert_eq!(read("10\n01"), [board(2, &["a2", "b1"], &[])]);
    assert_eq!(read(&format!("10\n\n{}", "0000000000\n".repeat(10))), [board(10, &[], &[])]);
    assert_eq!(read("100\n000\n000"), [board(3, &["a3"], &[])]);
    assert_eq!(read("1"), [board(1, &["a1"], &[])]);
    assert_eq!(read("0"), [board(1, &[], &[])]);
}

#[test]
fn what_is_unclear_gets_its_place_and_cause() {
    let wide = ".".repeat(33);
    for (text, message) in [
        ("", "no board"),
        ("[]", "no board"),
        ("...\n..\n...", "line 2, column 3: this row is 2 wide"),
        ("..\n...\n...", "line 1, column 3: this row is 2 wide"),
        ("...\n...", "line 2, column 4: the board is not square"),
        ("..\n..\n..", "line 3, column 1: the board is not square"),
        (" .Z.\n...\n...", "line 1, column 3: unknown character 'Z'"),
        ("ooo\noQo\nooo\n\n.", "line 1, column 1: unknown character 'o'"),
        (".\n\nThe end", "line 3, column 1: unknown character 'T'"),
        ("3\n..\n..", "line 2, column 3: this row is 2 wide, but line 1 gives the size 3"),
        ("8\n", "line 1, column 1: no board follows"),
        ("40\n.", "size 40 is too large"),
        (&wide, "line 1, column 33: the row is too long"),
        ("Q,,\n,,", "not square"),
        ("..,.\n...\n...", "line 1, column 2: two squares in one cell"),
        (".,.;.", "line 1, column 4: ';' is a second kind"),
        ("[\"..\",\n \".?\"]", "line 2, column 4: unknown character '?'"),
        ("[\"..\" \"..\"]", "line 1, column 7"),
        ("[\"..\", \"..\"", "line 1, column 1: this [ is never closed"),
        ("\tQ\t\t\n\t\t\t\n\t\t\tQ\n", "not square"),
        ("\tQ\n\n\n", "not square"),
        ("#\n\n..\n..", "line 1, column 1: a lone square"),
        (",,\n,.,Q\n,.,.", "squares or a margin"),
        (".ZZ\n...\n...", "line 1, column 2: unknown character 'Z'"),
        ("5,,\n,Q,\n,,\n,,", "gives the size 5"),
        ("[[[[0]]]]", "nested too deeply"),
        ("[\".\"] x", "follows the end"),
    ] {
        let error = Board::read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(message), "{text:?}: {error}");
    }
}

#[test]
fn an_endless_stream_is_refused() {
    assert!(Board::read(std::io::repeat(b'\n')).unwrap_err().to_string().contains("16 MiB"));
}
