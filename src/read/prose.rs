//! What sets prose apart from a board, damaged or whole.

use super::frame::lone_row;
use super::symbols::{Symbols, is_closer, is_layout, is_opener, is_rule, is_unset, words};
use super::text::{Fault, Lines, before, eat, onward};
use std::collections::BTreeSet;

/// So many lines that all look like rows are a board, even if each could be words.
pub(super) const TELLING_ROWS: usize = 3;
/// Among words, fewer numbers or squares than this are more often statistics than a board.
pub(super) const TELLING_ITEMS: usize = 4;

/// The words, signs and opening brackets of some text. Every number is `0`, even one left unset.
pub(super) fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        eat(&mut text, |symbol| is_layout(symbol) && !is_opener(symbol));
        let (start, first) = (text, text.chars().next()?);
        text = &text[first.len_utf8()..];
        let is_number = first.is_ascii_digit() || first == '-' && text.starts_with('1');
        eat(&mut text, |c| {
            is_number && c.is_ascii_digit() || first.is_alphabetic() && c.is_alphabetic()
        });
        Some(
            Some(before(start, text))
                .filter(|it| !is_number && !is_unset(it))
                .unwrap_or("0"),
        )
    })
}

/// How the boards of a file are written: all their lines' tokens, and those that start a line.
#[derive(Default)]
pub(super) struct Look<'a> {
    tokens: BTreeSet<&'a str>,
    starts: BTreeSet<&'a str>,
}

impl<'a> Look<'a> {
    pub fn learn(&mut self, line: &'a str) {
        self.starts.extend(tokens(line).next());
        self.tokens
            .extend(tokens(line).filter(|&token| token != "0"));
    }

    /// Whether a line has the boards' label, bracket or atom, and only their kind of items.
    pub fn is_like(&self, line: &str) -> bool {
        let has_words = line.contains(char::is_alphabetic) && tokens(line).nth(1).is_some();
        let has_numbers = tokens(line).any(|token| token == "0") && !is_rule(line);
        let starts_alike = tokens(line)
            .next()
            .is_some_and(|first| self.starts.contains(first));
        (has_words || has_numbers && starts_alike)
            && tokens(line).all(|token| token == "0" || self.tokens.contains(token))
    }
}

/// The last whole line of some prose, if it could head one of many boards. `n = 3` does not.
pub(super) fn title(text: &str) -> Option<&str> {
    let mut lines = text.rsplit('\n').skip(1).map(str::trim);
    let line = lines.find(|line| !line.is_empty() && !is_rule(line))?;
    let is_numbered = line.contains(char::is_numeric) && tokens(line).nth(1) != Some("=");
    (is_numbered || line.trim_end_matches(is_layout).ends_with([':', '='])).then_some(line)
}

/// The empty lists that open on a line of `text`. Among other words than a board's label, only
/// those count that stand in or beside another list.
pub(super) fn empty_lists<'a>(line: &'a str, text: &str, has_label: bool) -> Vec<&'a str> {
    let is_free = has_label || line.chars().all(is_layout);
    let is_nested = |it| {
        before(line, it)
            .trim_end_matches([' ', ','])
            .ends_with(['[', ']'])
    };
    let is_empty = |it: &&str| onward(text, it)[1..].trim_start().starts_with(is_closer);
    line.matches(is_opener)
        .filter(|&it| is_empty(&it) && (is_free || is_nested(it)))
        .collect()
}

/// If a part of `text` looks like a board in a form that we do not read, why it is none.
pub(super) fn unread_board(text: &str) -> Option<Fault> {
    // The first of the latest lines that are alike, its width, and how many they are.
    let mut alike = (text, None, 0);
    for line in Lines::new(text).filter(|line| !is_rule(line)) {
        // A row in symbols that we do not know still has few kinds of them.
        let squares = line.chars().filter(|&symbol| !is_layout(symbol));
        let has_few_kinds = squares.clone().collect::<BTreeSet<_>>().len() <= TELLING_ITEMS;
        let width = Some(squares.count()).filter(|&width| has_few_kinds && width >= TELLING_ROWS);
        alike = if width.is_some() && width == alike.1 {
            alike
        } else {
            (line, width, 0)
        };
        alike.2 += 1;
        let run = |first| {
            (first..='9')
                .take_while(|&digit| line.contains(digit))
                .count()
        };
        if line.len() >= TELLING_ITEMS && run('0').max(run('1')) == line.len() {
            return Some(Fault::new(
                line,
                "these digits are packed: put spaces between them",
            ));
        } else if alike.2 == TELLING_ROWS || has_board_in_it(line) {
            let is_row = width.is_some() || line.starts_with(['.', 'Q']);
            let why = |row| lone_row(row, Symbols::default()).err().filter(|_| is_row);
            let unknown = || Fault::new(line, "this may be a board, in no form that we know");
            return Some(why(alike.0).or_else(|| why(line)).unwrap_or_else(unknown));
        }
    }
    None
}

/// Whether a line is mostly small numbers or truth values, or has FEN or a row with a queen.
fn has_board_in_it(line: &str) -> bool {
    let is_truth = |word: &str| matches!(word, "True" | "False" | "true" | "false");
    let is_item = |word: &&str| word.trim_end_matches('.').parse::<u8>().is_ok() || is_truth(word);
    let items = words(line).filter(is_item).count();
    let drawn = words(line).filter(|word| word.chars().all(|symbol| ".-_Q♛♕".contains(symbol)));
    let drawn: String = drawn.collect();
    (TELLING_ITEMS..=items + items.div_ceil(3)).contains(&words(line).count())
        || drawn.chars().count() >= TELLING_ITEMS && drawn.contains(['Q', '♛', '♕'])
        || words(line).any(|word| word.contains('Q') && word.split('/').count() >= TELLING_ITEMS)
}
