//! The general rules of the reader, each in several spellings.

use n_queens::{Board, Hint, Reader};

/// Whether each board is valid, or the error.
fn verdicts(text: &str) -> Result<Vec<bool>, String> {
    let reading = Reader::new()
        .check(text.as_bytes())
        .map_err(|error| error.to_string())?;
    Ok(reading.boards.iter().map(Result::is_ok).collect())
}

/// A list of columns from 1, in many spellings.
fn spellings(columns: &[usize]) -> Vec<String> {
    [spellings_as_squares(columns), spellings_as_columns(columns)].concat()
}

fn spellings_as_columns(columns: &[usize]) -> Vec<String> {
    let words: Vec<String> = columns.iter().map(usize::to_string).collect();
    let wrapped = |width, between: &str| {
        let lines: Vec<String> = words.chunks(width).map(|line| line.join(" ")).collect();
        lines.join(between)
    };
    vec![
        format!("The answer is {}.", words.join(", ")),
        format!("[1] {}", wrapped(4, "\n[5] ")),
        format!("{}\n{}", columns.len(), wrapped(3, "\n")),
        wrapped(1, "\n"),
        wrapped(2, "\n"),
        wrapped(5, ",\n"),
    ]
}

/// In an item, `R` is the row, `C` the column and `@` the square's name.
fn spellings_as_squares(columns: &[usize]) -> Vec<String> {
    let size = columns.len();
    let items = |item: &str, between: &str| {
        let spell = |(row, &column): (usize, &usize)| {
            let name = format!("{}{}", char::from(b'`' + column as u8), size - row);
            item.replace('R', &(row + 1).to_string())
                .replace('C', &column.to_string())
                .replace('@', &name)
        };
        columns
            .iter()
            .enumerate()
            .map(spell)
            .collect::<Vec<_>>()
            .join(between)
    };
    let reversed: Vec<String> = items("q(R,C).", "\n")
        .lines()
        .rev()
        .map(String::from)
        .collect();
    vec![
        reversed.join("\n"),
        items("queen(R,C)", " "),
        items("R,C", " "),
        items("R C", "; "),
        items("R -> C", "\n"),
        items("x[R] = C", "\n"),
        items("qR=C", " "),
        items("row R, column C", "\n"),
        items("Queen R: (R, C)", "\n"),
        format!("{{{}}}", items("R: C", ", ")),
        format!("[{}]", items("{\"col\": C, \"row\": R}", ", ")),
        items("@", " "),
        items("Q@", ", "),
        items("@", "\n"),
    ]
}

#[test]
fn a_list_means_the_same_in_every_spelling() {
    for (columns, is_valid) in [
        ([5, 7, 2, 6, 3, 1, 4, 8], true),
        ([5, 7, 2, 6, 3, 4, 8, 1], false),
    ] {
        let check = |text: &str| Reader::new().solutions(text.as_bytes()).unwrap().boards;
        let plain = format!("{columns:?}");
        assert_eq!(verdicts(&plain), Ok(vec![is_valid]));
        for text in spellings(&columns) {
            assert_eq!(verdicts(&text), Ok(vec![is_valid]), "{text}");
            if is_valid {
                assert_eq!(check(&text), check(&plain), "{text}");
            }
        }
        let board = Board::read(plain.as_bytes()).unwrap();
        for text in spellings_as_columns(&columns) {
            assert_eq!(Board::read(text.as_bytes()).unwrap(), board, "{text}");
        }
        for text in spellings_as_squares(&columns) {
            let error = Board::read(text.as_bytes()).unwrap_err();
            assert_eq!(error.hint(), Some(Hint::SingleSquares), "{text}");
        }
    }
}

#[test]
fn no_bad_board_hides_beside_a_good_one() {
    let unreadable = [
        "ooo\noQo\nooo",
        "Row 0: . Q . .",
        "3 l 4 2",
        "2 4 1 9",
        "2Q1/Q3/3O/1Q2",
    ];
    let mut bad = spellings(&[5, 7, 2, 6, 3, 4, 8, 1]);
    bad.extend(
        unreadable
            .into_iter()
            .chain(["1 2 3 4", "1 1 1 1", "Q3/1Q2/4/4"])
            .map(String::from),
    );
    for good in [".Q..\n...Q\nQ...\n..Q.", "[2, 4, 1, 3]", "[\"Q\"]", "[1]"] {
        for text in bad
            .iter()
            .flat_map(|bad| [format!("{good}\n\n{bad}"), format!("{bad}\n\n{good}")])
        {
            match verdicts(&text) {
                Ok(all) => assert!(all.contains(&true) && all.contains(&false), "{text}"),
                Err(message) => assert!(message.starts_with("line "), "{text}: {message}"),
            }
        }
    }
}

#[test]
fn a_list_that_repeats_a_picture_is_checked_once() {
    let picture = ".Q..\n...Q\nQ...\n..Q.";
    for list in ["2 4 1 3", "[2, 0, 3, 1]", "b4 d3 a2 c1", "1Q2/3Q/Q3/2Q1"] {
        assert_eq!(
            verdicts(&format!("{list}\n{picture}\nAgain: {list}")),
            Ok(vec![true]),
            "{list}"
        );
    }
    assert_eq!(
        verdicts(&format!("{picture}\n1 3 5 2 4")),
        Ok(vec![true, true])
    );
}

#[test]
fn solutions_of_several_sizes_read_back() {
    for text in ["1\n2 4 1 3\n1", "Q\n\n.Q..\n...Q\nQ...\n..Q.\n\n1\nQ"] {
        assert_eq!(verdicts(text), Ok(vec![true; 3]), "{text}");
    }
}
