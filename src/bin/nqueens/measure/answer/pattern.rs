//! The pattern of an `--answer` option, such as `Total: {}`, and finding the answer by it.

use super::numbers;
use regex_lite::Regex;
use std::fmt;
use std::ops::Range;

/// Where the answer stands.
pub const SLOT: &str = "{}";
/// The board size.
pub const SIZE: &str = "{n}";
/// Any text on one line.
pub const WILDCARD: &str = "*";
/// The step to the next line that has any text.
pub const NEXT_LINE: &str = r"\n";

/// Any white space within a line. The `\s` of `regex_lite` has only that of ASCII.
const SPACE: &str =
    r"[ \t\v\f\u{85}\u{a0}\u{1680}\u{2000}-\u{200a}\u{2028}\u{2029}\u{202f}\u{205f}\u{3000}]";

/// A pattern with one slot.
#[derive(Clone, PartialEq, Eq)]
pub struct Pattern(String);

/// Where a number stands among the nonblank lines of an output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NumberPosition {
    pub line: usize,
    pub span: Range<usize>,
}

/// What a pattern finds in an output.
#[derive(Debug, PartialEq, Eq)]
pub enum Lookup {
    Number(NumberPosition),
    /// The line that decides has something else in the slot, such as `nan`.
    NoNumber {
        line: usize,
    },
    NoLine,
}

impl Pattern {
    pub fn new(text: &str) -> Option<Self> {
        (text.matches(SLOT).count() == 1).then(|| Self(text.trim().into()))
    }

    /// Looks in the last line that starts like the pattern, whatever that line has in the slot.
    /// An earlier line must never stand in for one whose number is missing.
    pub fn find(&self, lines: &[&str], size: usize) -> Lookup {
        let parts: Vec<&str> = self.0.split(NEXT_LINE).map(str::trim).collect();
        let slot_part = parts
            .iter()
            .position(|part| part.contains(SLOT))
            .expect("a pattern has a slot");
        let number = format!("(-?{})", numbers::unsigned_regex());
        // Every line starts like a bare slot, so there a word counts only if it is the whole line.
        let word = if parts == [SLOT] { r"\S+$" } else { r"\S*" };
        let number_or_word = format!("(?:{number}|{word})");

        let loose: Option<Vec<Regex>> = parts
            .iter()
            .map(|part| compile(part, &number_or_word, size))
            .collect();
        let (Some(loose), Some(strict)) = (loose, compile(parts[slot_part], &number, size)) else {
            return Lookup::NoLine;
        };
        let starts_alike = |window: &[&str]| {
            let mut pairs = loose.iter().zip(window);
            pairs.all(|(regex, line)| regex.is_match(line))
        };
        let Some(first_line) = lines.windows(parts.len()).rposition(starts_alike) else {
            return Lookup::NoLine;
        };

        let line = first_line + slot_part;
        let slot = strict.captures(lines[line]).and_then(|all| all.get(1));
        match slot.map(|slot| slot.range()) {
            Some(span) if !cuts_a_number(lines[line], &span) => {
                Lookup::Number(NumberPosition { line, span })
            }
            _ => Lookup::NoNumber { line },
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// The regular expression for one line of a pattern. It fails only if the pattern is enormous.
fn compile(part: &str, slot: &str, size: usize) -> Option<Regex> {
    let spaces = format!("{SPACE}+");
    let slot_mark = regex_lite::escape(SLOT);
    let before_slot = if has_label_before_slot(part) {
        String::new()
    } else {
        // A line that ends just before its slot still starts like the pattern.
        format!("(?:{spaces}|$)")
    };
    let words: Vec<String> = part.split_whitespace().map(regex_lite::escape).collect();
    let expression = words
        .join(&spaces)
        .replace(&(spaces.clone() + &slot_mark), &(before_slot + &slot_mark))
        .replace(&regex_lite::escape(WILDCARD), ".*?")
        .replace(&regex_lite::escape(SIZE), &size.to_string())
        // Programs pad a number to a width, so white space may always come before the slot.
        .replace(&slot_mark, &format!("{SPACE}*{slot}"));
    Regex::new(&format!("^{expression}")).ok()
}

/// Whether a label such as `Total:` comes just before the slot. A space after it may be padding, which
/// `Total: 2680` has and `Total:14200` lacks, so it is optional.
fn has_label_before_slot(part: &str) -> bool {
    let before = part.split(SLOT).next().unwrap_or_default().trim_end();
    before
        .strip_suffix([':', '='])
        .is_some_and(|label| label.ends_with(char::is_alphabetic))
}

/// Whether the slot took only part of a number, as the pattern `{}.` would of `92.5`.
fn cuts_a_number(line: &str, span: &Range<usize>) -> bool {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    let before = &line[..span.start];
    let after = &line[span.end..];
    let before = before.strip_suffix('.').unwrap_or(before);
    let after = after.strip_prefix('.').unwrap_or(after);
    before.ends_with(is_digit) || after.starts_with(is_digit)
}
