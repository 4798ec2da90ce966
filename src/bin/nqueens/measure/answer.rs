//! Judging what a solver prints. The right total never helps to find the answer.
//! `docs/benchmarking.md` has the rules.

use super::fault::{Fault, Kind};
use super::numbers::{self, Number, Reading};
use n_queens::{Flaw, Reader, Solution};
use regex_lite::Regex;
use std::collections::HashSet;

/// How the words start that show a program to check itself.
const CHECKING: [&str; 8] = [
    "expect",
    "should",
    "assert",
    "fail",
    "error",
    "wrong",
    "incorrect",
    "mismatch",
];
const MOST_OFFERED: usize = 6;

/// Where the answer stands.
#[derive(Clone)]
pub enum Place {
    Anywhere,
    Boards,
    Line(String),
}

pub fn place(text: &str) -> Result<Place, &'static str> {
    match text {
        "boards" => Ok(Place::Boards),
        _ if text.matches("{}").count() == 1 => Ok(Place::Line(text.trim().into())),
        _ => Err("use boards, or a line's start with one {} for the answer, like 'Total: {}'"),
    }
}

/// A fault's message lacks its subject.
pub fn judge(output: &str, place: &Place, n: usize, total: u128) -> Result<(), Fault> {
    let output = &*console::strip_ansi_codes(output);
    let unclear = |why: &str| {
        Err(Kind::UnclearAnswer
            .because(why)
            .quoting(&options(&numbers::all(output, n))))
    };
    let by_number = |answer: i128| match answer == total as i128 {
        true => Ok(()),
        false => Err(wrong(&format!("{answer}, and the total is {total}"))),
    };
    let boards = || {
        Reader::new()
            .size(n)
            .solutions(output.as_bytes())
            .map(|reading| reading.boards)
    };
    match place {
        Place::Line(text) => match in_line(output, text, n) {
            Some(answer) => by_number(answer),
            None => unclear(&format!("printed no whole number in a line like `{text}`")),
        },
        Place::Boards => match boards() {
            Ok(boards) => by_boards(boards, total),
            Err(cause) => Err(Kind::UnclearAnswer
                .because("printed unclear boards")
                .quoting(&cause.to_string())),
        },
        Place::Anywhere if checks_itself(output) => unclear("seems to check its own answer"),
        Place::Anywhere => {
            let mut numbers = numbers::all(output, n);
            let likeliest = numbers.iter().map(|number| number.reading).min();
            numbers.retain(|number| Some(number.reading) == likeliest);
            // A line of figures, such as `1,1,0.000`, also reads as a board of some other size.
            let has_another_size = |board: &_| matches!(board, &Err(Flaw::WrongSize { .. }));
            if likeliest != Some(Reading::Plain)
                && let Ok(boards) = boards()
                && boards
                    .iter()
                    .any(|board| numbers.is_empty() || !has_another_size(board))
            {
                return by_boards(boards, total);
            }
            match numbers.first() {
                Some(first) if numbers.iter().all(|it| it.value == first.value) => {
                    by_number(first.value)
                }
                Some(_) => unclear("printed several numbers that could be its answer"),
                None => unclear("printed no total and no boards on standard output"),
            }
        }
    }
}

fn wrong(how: &str) -> Fault {
    Kind::WrongAnswer.because(format!("gave a wrong answer: {how}"))
}

fn checks_itself(output: &str) -> bool {
    let output = output.to_ascii_lowercase();
    let mut words = output.split(|symbol: char| !symbol.is_ascii_alphabetic());
    words.any(|word| CHECKING.iter().any(|start| word.starts_with(start)))
}

/// The number at `{}` in the last line that starts like `text`.
fn in_line(output: &str, text: &str, n: usize) -> Option<i128> {
    let words = text
        .split_whitespace()
        .map(regex_lite::escape)
        .collect::<Vec<_>>()
        .join(r"\s+");
    let pattern = (words
        .replace(r"\*", ".*?")
        .replace(r"\{n\}", &n.to_string()))
    .replace(r"\{\}", &format!("({})", numbers::pattern()));
    let pattern = Regex::new(&format!(r"^\s*{pattern}")).ok()?;
    let found = output
        .rsplit(['\n', '\r'])
        .find_map(|line| pattern.captures(line))?;
    numbers::whole(&found[1]).map(|(value, _)| value)
}

fn by_boards(boards: Vec<Result<Solution, Flaw>>, total: u128) -> Result<(), Fault> {
    let mut seen = std::collections::BTreeSet::new();
    for (number, board) in (1..).zip(boards) {
        let solution = board.map_err(|flaw| wrong(&format!("in board {number}, {flaw}")))?;
        if !seen.insert(solution) {
            return Err(wrong(&format!("board {number} is a repeat")));
        }
    }
    match seen.len() as u128 == total {
        true => Ok(()),
        false => Err(wrong(&format!("{} of the {total} boards", seen.len()))),
    }
}

/// An option to copy for each of the last few numbers.
fn options(numbers: &[Number]) -> String {
    let varying = Regex::new(r"\d+(?:[.,:]\d+)*|\{n?\}").expect("the pattern is ours");
    let word = Regex::new(r"^[^\w{]*[A-Za-z]*").expect("the pattern is ours");
    let mut offered = HashSet::new();
    let lines = numbers
        .chunk_by(|one, other| std::ptr::eq(one.line, other.line))
        .rev();
    let texts = lines.flat_map(|all| (0..all.len()).map(move |index| (&all[index], &all[..index])));
    let options = texts
        .filter(|(number, _)| number.reading != Reading::Size && number.at.end < 200)
        .map(|(number, earlier)| (number, text_for(number, earlier, &varying, &word)))
        .filter(|(_, text)| offered.insert(text.clone()))
        .map(|(number, text)| {
            let (line, text) = (
                number.line.trim(),
                shlex::try_quote(&text).unwrap_or_default(),
            );
            format!("--answer {text} for {} in \"{line:.60}\"; ", number.value)
        });
    let options: String = options.take(MOST_OFFERED).collect();
    format!("give {options}--answer boards if it prints them all")
}

/// The `--answer` that finds a number: its line, with `*` for `varying` text, up to the next `word`.
fn text_for(number: &Number, earlier: &[Number], varying: &Regex, word: &Regex) -> String {
    let (mut text, mut start) = (String::new(), 0);
    for it in earlier.iter().chain([number]) {
        text += &varying.replace_all(&number.line[start..it.at.start], "*");
        text += match it.reading {
            _ if it.at == number.at => "{}",
            Reading::Size => "{n}",
            _ => "*",
        };
        start = it.at.end;
    }
    text += word
        .find(&number.line[start..])
        .map_or("", |word| word.as_str());
    text.trim().into()
}
