//! Files of random solutions in every form must pass, and must not once one board is damaged.

use n_queens::Reader;

/// Each row's column from 0, unless the row is unset.
type Queens = [Option<usize>];

/// What stands before a board, where `#` is its number. Some are titles on a line of their own.
const LABELS: [&str; 7] = [
    "",
    "Solution #: ",
    "#. ",
    "queens = ",
    "Answer: #\n",
    "--- Board # ---\n",
    "Solution:\n",
];

/// What stands before the items, each item, what stands between two, and what follows them.
/// `R` and `C` count from 1, `r` and `c` from 0, and `@` is the square's name.
const NOTATIONS: [[&str; 4]; 20] = [
    ["", "C", " ", ""],
    ["", "c", ",", ""],
    ["", "c.0", "\t", ""],
    ["[", "c", ", ", "]"],
    ["(", "C", ", ", ")"],
    ["{", "C", ",", "}"],
    ["[\n  ", "c", ",\n  ", "\n]"],
    ["", "C", "\n", "\n"],
    ["", "(r,c)", " ", ""],
    ["[", "(r, c)", ", ", "]"],
    ["[", "[R,C]", ",", "]"],
    ["{", "r: c", ", ", "}"],
    ["[", "{\"x\": r, \"y\": c}", ", ", "]"],
    ["", "q(R,C)", " ", ""],
    ["", "q(R, C).", "\n", "\n"],
    ["", "q(r, c).", "\n", "\n"],
    ["", "Q[r] = c", "\n", "\n"],
    ["", "R C", "\n", "\n"],
    ["", "@", " ", ""],
    ["", "Q@", ", ", ""],
];

/// The same for rows, then what stands between two squares, an empty square and a queen.
const PICTURES: [[&str; 7]; 11] = [
    ["", "%", "\n", "\n", "", ".", "Q"],
    ["", "%", "\n", "\n", " ", "-", "Q"],
    ["", "%", "\n", "\n", " ", ".", "\x1b[1;31mQ\x1b[0m"],
    ["", "%", "\n", "\n", " ", "0", "1"],
    ["", "%", "\n", "\n", ",", "0.0", "1.0"],
    ["", "| % |", "\n", "\n", " | ", " ", "♛"],
    ["", "[%]", "\n", "\n", ", ", "0", "1"],
    ["[", "\"%\"", ", ", "]", "", ".", "Q"],
    ["[", "[%]", ",\n ", "]", ", ", "False", "True"],
    ["[", "%", "; ", "]", " ", "0", "1"],
    // FEN, once its dots are counted.
    ["", "%", "/", "", "", ".", "Q"],
];

/// Writes queens in one of the [`NOTATIONS`].
fn notation([open, item, between, close]: [&str; 4], size: usize, queens: &Queens) -> String {
    let spell = |(row, column): (usize, &Option<usize>)| {
        let number =
            |first: usize| column.map_or("-1".into(), |column| (column + first).to_string());
        let file = match column.unwrap_or_default() as u8 {
            column @ 0..26 => char::from(b'a' + column).to_string(),
            column => format!("a{}", char::from(b'a' + column - 26)),
        };
        let item = item
            .replace('R', &(row + 1).to_string())
            .replace('r', &row.to_string());
        let item = item.replace('C', &number(1)).replace('c', &number(0));
        item.replace('@', &format!("{file}{}", column.map_or(0, |_| size - row)))
    };
    let items: Vec<String> = queens.iter().enumerate().map(spell).collect();
    format!("{open}{}{close}", items.join(between))
}

/// Draws queens as one of the [`PICTURES`].
fn picture(form: [&str; 7], size: usize, queens: &Queens) -> String {
    let [open, row, between, close, gap, empty, queen] = form;
    let draw = |&column: &Option<usize>| {
        let width = size.max(column.map_or(0, |column| column + 1));
        let cells = (0..width).map(|at| if Some(at) == column { queen } else { empty });
        row.replace('%', &cells.collect::<Vec<_>>().join(gap))
    };
    let rows: Vec<String> = queens.iter().map(draw).collect();
    let text = format!("{open}{}{close}", rows.join(between));
    let count_dots = |text: String, run| text.replace(&".".repeat(run), &run.to_string());
    if between == "/" {
        (1..=size + 2).rev().fold(text, count_dots)
    } else {
        text
    }
}

/// Swaps two rows for as long as that makes no more clashes, and now and then anyway.
fn random_solution(size: usize, random: &mut fastrand::Rng) -> Vec<Option<usize>> {
    let clashes = |columns: &[usize], row: usize| {
        (0..size)
            .filter(|&it| it != row && it.abs_diff(row) == columns[it].abs_diff(columns[row]))
            .count()
    };
    let mut columns: Vec<usize> = (0..size).collect();
    random.shuffle(&mut columns);
    while let Some(one) = (0..size).find(|&row| clashes(&columns, row) > 0) {
        let other = random.usize(..size);
        let before = clashes(&columns, one) + clashes(&columns, other);
        columns.swap(one, other);
        if clashes(&columns, one) + clashes(&columns, other) > before
            && random.usize(..size * size) > 0
        {
            columns.swap(one, other);
        }
    }
    columns.into_iter().map(Some).collect()
}

/// A board that is cut short, emptied, has a queen off the board, and has a row unset.
fn damaged(queens: &Queens, random: &mut fastrand::Rng) -> [Vec<Option<usize>>; 4] {
    let (size, row) = (queens.len(), random.usize(..queens.len()));
    let with = |column| [&queens[..row], &[column], &queens[row + 1..]].concat();
    [
        queens[..random.usize(1..size)].to_vec(),
        Vec::new(),
        with(Some(size + 1)),
        with(None),
    ]
}

/// Whether some queens are a solution of their own number, which only a size can tell from damage.
fn is_smaller_solution(queens: &Queens) -> bool {
    let columns: Option<Vec<u32>> = queens.iter().map(|it| it.map(|it| it as u32)).collect();
    columns.is_some_and(|columns| {
        let lower: Vec<u32> = columns
            .iter()
            .map(|column| column.wrapping_sub(1))
            .collect();
        let is_solution = |it: &[u32]| n_queens::check_columns(it).is_ok();
        !columns.is_empty() && (is_solution(&columns) || is_solution(&lower))
    })
}

/// How many boards a file has, if it passes.
fn passes(reader: Reader, text: &str) -> Option<usize> {
    let boards = reader.check(text.as_bytes()).ok()?.boards;
    (!boards.is_empty() && boards.iter().all(Result::is_ok)).then_some(boards.len())
}

/// A longer run is `NQUEENS_DAMAGE_CASES=10000`.
#[test]
#[ignore = "slow"]
fn a_file_passes_until_one_board_is_damaged() {
    let cases = std::env::var("NQUEENS_DAMAGE_CASES").map_or(38, |cases| cases.parse().unwrap());
    let (mut random, mut failures) = (fastrand::Rng::with_seed(1), Vec::new());
    for size in (4..=32).chain(4..=12).cycle().take(cases) {
        let boards: Vec<_> = (0..3).map(|_| random_solution(size, &mut random)).collect();
        for form in 0..NOTATIONS.len() + PICTURES.len() {
            let label = *random.choice(&LABELS).unwrap();
            let write = |queens: &Queens| match NOTATIONS.get(form) {
                Some(&form) => notation(form, size, queens),
                None => picture(PICTURES[form - NOTATIONS.len()], size, queens),
            };
            let is_tall =
                write(&boards[0]).ends_with('\n') || label == "#. " && form >= NOTATIONS.len();
            let label = if is_tall && label.ends_with(' ') {
                &format!("{label}\n")
            } else {
                label
            };
            let file = |boards: &[Vec<Option<usize>>]| {
                let each = boards.iter().zip(1..).map(|(queens, number)| {
                    format!(
                        "{}{}\n",
                        label.replace('#', &number.to_string()),
                        write(queens)
                    )
                });
                format!(
                    "Solving...\n\n{}\nSolution count: 3\n[Finished in 0.1s]\n",
                    each.collect::<String>()
                )
            };
            let [any_size, sized] = [Reader::new(), Reader::new().size(size)];
            if [any_size, sized].map(|reader| passes(reader, &file(&boards))) != [Some(3); 2] {
                failures.push(format!("refused: {:?}", file(&boards)));
            }
            let which = random.usize(..3);
            for queens in damaged(&boards[which], &mut random) {
                let mut boards = boards.clone();
                boards[which] = queens.clone();
                // With no label and no bracket, an emptied board leaves nothing in the file.
                let is_gone = label.is_empty() && write(&queens).trim().is_empty();
                let readers = [sized, any_size]
                    .into_iter()
                    .take(2 - usize::from(is_smaller_solution(&queens)));
                if !is_gone
                    && readers
                        .into_iter()
                        .any(|it| passes(it, &file(&boards)).is_some())
                {
                    failures.push(format!("passed: {:?}", file(&boards)));
                }
            }
        }
    }
    failures.sort_by_key(String::len);
    assert!(
        failures.is_empty(),
        "{} files:\n{}",
        failures.len(),
        failures[..failures.len().min(40)].join("\n")
    );
}
