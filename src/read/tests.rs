//! Tests that need the reader's private parts. `tests/library` has those of its forms.

use super::Reader;
use super::span::BYTES_PASSED;
use super::symbols::{BLOCKED_SYMBOLS, EMPTY_SYMBOLS, QUEEN_SYMBOLS, is_layout, is_shading};

/// One position in each kind of picture, drawn with `.`, `Q` and `*`.
const PICTURES: [&str; 6] = [
    ".Q..\n....\n****\n...*\n",
    "4 . Q . .\n3 . . . .\n2 * * * *\n1 . . . *\n  a b c d\n",
    ".,Q,.,.\n.,.,.,.\n*,*,*,*\n.,.,.,*\n",
    "| . | Q | . | . |\n| . | . | . | . |\n| * | * | * | * |\n| . | . | . | * |\n",
    "['.Q..', '....', '****', '...*']",
    "[['.', 'Q', '.', '.'], ['.', '.', '.', '.'], ['*', '*', '*', '*'], ['.', '.', '.', '*']]",
];

#[track_caller]
fn assert_reads_as_the_position(text: &str) {
    match Reader::new().read(text.as_bytes()) {
        Ok(reading) => {
            let boards: Vec<String> = reading.boards.iter().map(ToString::to_string).collect();
            assert_eq!(boards, [PICTURES[0]], "{text}");
        }
        Err(error) => panic!("{error}\n{text}"),
    }
}

#[test]
fn every_symbol_reads_in_every_kind_of_picture() {
    for (usual, symbols) in [
        ('.', EMPTY_SYMBOLS),
        ('Q', QUEEN_SYMBOLS),
        ('*', BLOCKED_SYMBOLS),
    ] {
        for symbol in symbols {
            for picture in PICTURES {
                assert_reads_as_the_position(&picture.replace(usual, &symbol.to_string()));
            }
        }
    }
    for symbol in BLOCKED_SYMBOLS {
        assert_reads_as_the_position(&"1Q2/4/****/3*".replace('*', &symbol.to_string()));
    }
}

#[test]
fn no_symbol_has_another_meaning() {
    for symbol in [EMPTY_SYMBOLS, QUEEN_SYMBOLS, BLOCKED_SYMBOLS].concat() {
        assert!(!is_layout(symbol), "{symbol} lays squares out");
        assert!(!is_shading(symbol), "{symbol} shades squares");
        assert!(!('2'..='9').contains(&symbol), "{symbol} counts squares");
    }
}

#[test]
fn the_manual_lists_every_symbol() {
    let manual = include_str!("../../docs/reference/board-formats.md");
    for (name, symbols) in [
        ("Empty", EMPTY_SYMBOLS),
        ("Queen", QUEEN_SYMBOLS),
        ("Blocked", BLOCKED_SYMBOLS),
    ] {
        let quoted: Vec<String> = symbols.iter().map(|symbol| format!("`{symbol}`")).collect();
        let row = format!("| {name} | {} |", quoted.join(" "));
        assert!(manual.contains(&row), "board-formats.md should have: {row}");
    }
}

#[test]
#[ignore = "slow"]
fn work_grows_no_faster_than_the_file() {
    let once_slow = [
        "+---+---+---+---+\n",
        "( //(",
        "a=( //",
        "//a=(\n",
        "[1,\n",
        "\t\n",
        "9 0 0\n",
        "10\n",
        "letting blocks = [[1, 2],\n",
    ];
    let characters: Vec<char> = "\n\n\n  ..Q0129,;\t|-+#/=:[[]]()\"an".chars().collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut scraps = once_slow.map(String::from).to_vec();
    for _ in 0..300 {
        let length = random.usize(1..12);
        let scrap = (0..length).map(|_| *random.choice(&characters).unwrap());
        scraps.push(scrap.collect());
    }
    for scrap in scraps {
        let [short, long] = [200, 800].map(|copies| {
            let text = scrap.repeat(copies);
            BYTES_PASSED.set(0);
            // Only the work matters here, and not whether the text has boards.
            let _ = Reader::new().check(text.as_bytes());
            let _ = Reader::new().read(text.as_bytes());
            BYTES_PASSED.get()
        });
        assert!(long <= 5 * short, "{scrap:?}: {short}, then {long}");
    }
}
