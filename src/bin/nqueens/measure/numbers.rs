//! The numbers in a solver's output that could be its answer.

use regex_lite::{Captures, Regex};
use std::ops::Range;

/// Thousands separators. The last three are the typeset apostrophe and two unbreakable spaces.
const SEPARATORS: [char; 7] = [',', ' ', '_', '\'', '\u{2019}', '\u{a0}', '\u{202f}'];
/// A word with any digits in it, a rule, and a clock's time.
const NO_NUMBER: &str = r"[a-z][a-z\d]*|--+|\d+(?::\d\d){2}(?:\.\d+)?";
/// A percentage, or a duration.
const QUANTITY: &str = r"\d+(?:,\d{3})*(?:\.\d+)?(?:e-\d+)? *(?:%|毫?秒|(?:[nuµμm]|nano|micro|milli)?s(?:ec(?:ond)?s?)?\b|(?:min(?:ute)?s?|hours?|[mh])(?:\b|\d+))";

/// How a number is whole, from the most likely answer to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reading {
    Plain,
    /// As `92.0` and `14.200` are.
    WithPoint,
    Size,
}

pub struct Number<'a> {
    pub line: &'a str,
    pub at: Range<usize>,
    pub value: i128,
    pub reading: Reading,
}

/// A regular expression for any number.
pub fn pattern() -> String {
    let grouped = SEPARATORS
        .map(|it| format!(r"\d{{1,3}}(?:{it}\d{{3}})+(?:\.\d+)?\b"))
        .join("|");
    format!(r"(?:\B-)?(?:{grouped}|\d+(?:\.\d+)*(?:e[-+]?\d+)?)")
}

/// The value of a text that fits `pattern`, if it is whole.
pub fn whole(text: &str) -> Option<(i128, Reading)> {
    let value = |text: &str| {
        text.replace(SEPARATORS, "")
            .replace('.', "")
            .parse()
            .unwrap_or(i128::MAX)
    };
    match text.split_once('.') {
        _ if text.contains(['e', 'E']) => None,
        None => Some((value(text), Reading::Plain)),
        // A time too short to show.
        Some(("0", decimals)) if decimals.len() > 1 => None,
        Some((units, zeros)) if zeros.bytes().all(|digit| digit == b'0') => {
            Some((value(units), Reading::WithPoint))
        }
        Some((_, groups)) if groups.split('.').all(|it| it.len() == 3) => Some((
            value(text),
            if groups.len() > 3 {
                Reading::Plain
            } else {
                Reading::WithPoint
            },
        )),
        Some(_) => None,
    }
}

/// The whole numbers in the output for size `n`, in order.
pub fn all(output: &str, n: usize) -> Vec<Number<'_>> {
    let ours = |pattern: String| Regex::new(&pattern).expect("the pattern is ours");
    let token = ours(format!("(?i){NO_NUMBER}|{QUANTITY}|({})", pattern()));
    // What follows the size parts the fields of a row, and no thousands: `10,724,153`.
    let row = ours(format!(r"(?:^|[^\w.,]){n}(?:(?:,\d+)+|(?: \d+)+)"));
    let mut numbers = Vec::new();
    for line in output
        .split(['\n', '\r'])
        .filter(|line| !has_only_cells(line, n))
    {
        let parted = row.replace_all(line, |row: &Captures| row[0].replace([',', ' '], "\t"));
        numbers.extend(token.captures_iter(&parted).filter_map(|token| {
            let (at, (value, reading)) = (token.get(1)?.range(), whole(&token[1])?);
            let reading = if value == n as i128 {
                Reading::Size
            } else {
                reading
            };
            Some(Number {
                line,
                at,
                value,
                reading,
            })
        }));
    }
    numbers
}

/// Whether all the numbers in a line are a picture's row, or a solution as a list.
fn has_only_cells(line: &str, n: usize) -> bool {
    let is_gap = |symbol: char| !symbol.is_ascii_digit() && symbol != '.';
    let cells: Vec<&str> = line
        .split(is_gap)
        .filter(|it| it.contains(char::is_numeric))
        .collect();
    let is_word = |two: &[u8]| two.iter().all(u8::is_ascii_alphabetic);
    let is_small = |cell: &&str| cell.parse().is_ok_and(|value: f64| value <= n as f64);
    let is_packed = |row: &&str| row.len() == n && row.bytes().all(|digit| digit <= b'1');
    let is_row = cells.len() + line.matches('Q').count() >= n && cells.iter().all(is_small);
    // No row of a solution is shorter than 4, unless it is the size 1.
    n >= 4
        && (is_row || cells.iter().all(is_packed))
        && !line.trim_matches(is_gap).as_bytes().windows(2).any(is_word)
}
