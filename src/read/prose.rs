//! Telling the lines that are no rows, and whether skipped text could have been a board.

use super::frame;
use super::symbols::{Symbols, is_delimiter, is_filler, is_layout, is_side, words};
use super::text::{Fault, Lines};
use crate::board::MAX_SIZE;
use std::collections::BTreeSet;

/// So many lines that all look like rows are a board, even if each could be words.
pub(super) const TELLING_ROWS: usize = 3;
/// Among words, fewer numbers or squares than this are more often statistics than a board.
pub(super) const TELLING_ITEMS: usize = 4;

/// What to tell someone whose file has no board.
pub(super) const FORMS: &str = "give a picture with a line like .Q.. for each row, FEN, a whole \
    solution as columns, pairs or names of squares, or a CSPLib .param file";

/// Whether a line is words, and not a row with a slip in it. A row that is taken for words leaves
/// its board one short, so it still ends in an error. A row with a label may pass too.
pub(super) fn is_wordy(line: &str) -> bool {
    let symbols = || line.chars().filter(|&symbol| !is_filler(symbol) && !is_delimiter(symbol));
    let foreign = symbols().filter(|&symbol| Symbols::usual(symbol).is_none()).count();
    let is_letter = |symbol: char| symbol.is_alphabetic() && Symbols::usual(symbol).is_none();
    let is_size = |side: &str| side.trim().parse().is_ok_and(|size| (2..=MAX_SIZE).contains(&size));
    let mut neighbors = line.chars().zip(line.chars().skip(1));
    let is_phrase = line.contains([' ', '=']) || line.ends_with(char::is_numeric);
    2 * foreign > symbols().count()
        || neighbors.any(|(one, other)| is_letter(one) && is_letter(other))
        || line.starts_with(is_letter) && is_phrase
        || line.split_once(['x', '×']).is_some_and(|(one, other)| is_size(one) && is_size(other))
        || line.chars().all(|symbol| symbol.is_ascii_digit()) && foreign > 1
}

/// Whether a line is a title like `#1`, `2.` or `--- 3 ---`.
pub(super) fn is_numbering(line: &str) -> bool {
    let number = line.trim_matches(['#', '.', '-', '=', '*', ' ']);
    number != line && number.len() <= 2 && number.parse::<std::num::NonZeroU8>().is_ok()
}

/// Whether some words give a name to what follows them.
pub(super) fn is_name(words: &str) -> bool {
    words.ends_with([':', '=']) || words.ends_with(" be")
}

/// The number that is all of a line, if it could be a size.
pub(super) fn lone_number(line: &str) -> Option<usize> {
    // A spreadsheet pads every line to its width.
    let text = line.trim_end_matches(is_delimiter).trim_matches(is_filler);
    text.parse().ok().filter(|&number: &usize| number < 100 && number.to_string() == text)
}

/// The symbol that a line is drawn with, if it could be a rule: two or more of one kind of stroke,
/// and perhaps corners and joints.
pub(super) fn stroke(line: &str) -> Option<char> {
    let is_stroke = |symbol: &char| "-_=~*#—–‾¯─━═╌┄▀▄".contains(*symbol);
    let is_box_drawing = |symbol| matches!(symbol, '\u{2500}'..='\u{257f}' | '█' | '▌' | '▐');
    let is_joint = |c| is_side(c) || is_filler(c) || is_box_drawing(c) || "+:".contains(c);
    let mut strokes = line.chars().filter(|symbol| is_stroke(symbol) || !is_joint(*symbol));
    let first = strokes.next().filter(is_stroke)?;
    (strokes.next() == Some(first) && strokes.all(|symbol| symbol == first)).then_some(first)
}

pub(super) fn is_rule(line: &str) -> bool {
    stroke(line).is_some() || line.starts_with("```")
}

/// If a part of `text` looks like a board, why it is none.
pub(super) fn unread_board(text: &str) -> Option<Fault> {
    // The first of the latest lines that are alike, its width, and how many they are.
    let mut alike = (text, None, 0);
    for line in Lines::new(text).filter(|line| !is_rule(line)) {
        let width = unknown_row_width(line);
        alike = if width.is_some() && width == alike.1 { alike } else { (line, width, 0) };
        alike.2 += 1;
        if alike.2 == TELLING_ROWS || has_board_in_it(line) {
            let is_row = width.is_some() || line.starts_with(['.', 'Q']);
            let why = |row| frame::lone_row(row, Symbols::default()).err().filter(|_| is_row);
            let unknown = || Fault::new(line, format!("this is in no form that we know: {FORMS}"));
            return Some(why(alike.0).or_else(|| why(line)).unwrap_or_else(unknown));
        }
    }
    None
}

/// Whether a line has a few numbers or truth values in a row, FEN, or a row with a queen.
fn has_board_in_it(line: &str) -> bool {
    let is_truth = |word: &str| ["True", "False", "true", "false"].contains(&word);
    let is_item = |word: &str| word.trim_end_matches('.').parse::<u64>().is_ok() || is_truth(word);
    let (mut items, mut squares, mut has_queen, mut is_in_list) = (0, 0, false, false);
    words(line).any(|word| {
        // One slip in a list must not hide it.
        let is_slip = std::mem::replace(&mut is_in_list, is_item(word)) && word.len() == 1;
        items = if is_in_list || is_slip { items + 1 } else { 0 };
        let is_drawn = word.chars().all(|symbol| ".-_Q♛♕".contains(symbol));
        squares = if is_drawn { squares + word.chars().count() } else { 0 };
        has_queen = is_drawn && (has_queen || word.contains(['Q', '♛', '♕']));
        items >= TELLING_ITEMS
            || squares >= TELLING_ITEMS && has_queen
            || word.contains('Q') && word.split('/').count() >= TELLING_ITEMS
    })
}

/// How many squares a line would have as a row in symbols that we do not know, if it has so few
/// kinds of symbol that it could be one.
fn unknown_row_width(line: &str) -> Option<usize> {
    let squares = line.chars().filter(|&symbol| !is_layout(symbol));
    let mut kinds = BTreeSet::new();
    let has_few_kinds = squares.clone().all(|it| !kinds.insert(it) || kinds.len() <= TELLING_ITEMS);
    Some(squares.count()).filter(|&width| has_few_kinds && width >= TELLING_ROWS)
}
