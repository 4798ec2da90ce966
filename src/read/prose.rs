//! Telling the lines that are no rows: words, sizes and rules.

use super::characters::{is_delimiter, is_filler, is_layout, is_side};
use super::frame;
use super::notation::FORMS;
use super::squares::{Cell, Symbols};
use super::text::{Lines, Span};
use crate::board::MAX_SIZE;
use crate::error::Error;

/// So many lines that all look like rows are a board, even if each could be words.
pub(super) const TELLING_ROWS: usize = 3;

/// Whether a line is words, and not a plain row with a slip in it. A row that is taken for words
/// leaves its board one short, so it still ends in an error. A row in a frame may pass too.
pub(super) fn is_wordy(line: Span) -> bool {
    let text = line.text;
    let symbols = || text.chars().filter(|&symbol| !is_filler(symbol) && !is_delimiter(symbol));
    let foreign = symbols().filter(|&symbol| Cell::common(symbol).is_none()).count();
    let is_letter = |symbol: char| symbol.is_alphabetic() && Cell::common(symbol).is_none();
    let is_size = |side: &str| side.trim().parse().is_ok_and(|size| (2..=MAX_SIZE).contains(&size));
    2 * foreign > symbols().count()
        || text.chars().zip(text.chars().skip(1)).any(|(a, b)| is_letter(a) && is_letter(b))
        || text.starts_with(is_letter) && text.contains([' ', '='])
        || text.split_once(['x', '×']).is_some_and(|(one, other)| is_size(one) && is_size(other))
        || text.chars().all(|symbol| symbol.is_ascii_digit()) && foreign > 1
}

/// Whether a line is a title like `#1`, `2.` or `--- 3 ---`.
pub(super) fn is_numbering(line: Span) -> bool {
    let number = line.text.trim_matches(['#', '.', '-', '=', '*', ' ']);
    number != line.text && number.len() <= 2 && number.parse::<std::num::NonZeroU8>().is_ok()
}

/// Whether words have something among them that could be a part of a board: a few numbers or truth
/// values in a row, FEN, or a row with a queen.
pub(super) fn has_board_in_it(text: &str) -> bool {
    const TELLING_ITEMS: usize = 4;
    let is_item = |word: &str| {
        let word = word.strip_suffix('.').unwrap_or(word);
        word.bytes().all(|byte| byte.is_ascii_digit()) && !word.is_empty()
            || ["True", "False", "true", "false"].contains(&word)
    };
    let (mut items, mut squares, mut has_queen, mut is_in_list) = (0, 0, false, false);
    text.split(is_layout).filter(|word| !word.is_empty()).any(|word| {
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

/// The size that the next line gives. 0 counts only as the last line. 1, 10 and 11 are rows too, so
/// they count only above a row that they cannot belong with.
pub(super) fn size(mut lines: Lines) -> Option<usize> {
    let line = lines.next()?;
    let number = line.number()?;
    let is_size = match number {
        0 => lines.skip_blanks().is_none(),
        1 | 10 | 11 => lines.skip_blanks().is_some_and(|below| {
            let width = frame::read(below, Symbols::Usual).map(|row| row.cells.len());
            width.map_or(number > 1, |width| width == number || (number > 1 && width > 2))
        }),
        _ => number < 100 && line.text.contains(|digit| matches!(digit, '2'..='9')),
    };
    is_size.then_some(number)
}

/// The symbol that a line is drawn with, if it could be a rule: two or more of one kind of stroke,
/// and perhaps corners and joints.
pub(super) fn stroke(line: Span) -> Option<char> {
    let is_box_drawing = |symbol| ('\u{2500}'..='\u{259f}').contains(&symbol);
    let is_stroke = |symbol: &char| "-_=~*#—–‾¯─━═╌┄▀▄".contains(*symbol);
    let is_joint = |symbol| {
        is_side(symbol) || is_filler(symbol) || is_box_drawing(symbol) || "+:".contains(symbol)
    };
    let mut strokes = line.text.chars().filter(|symbol| is_stroke(symbol) || !is_joint(*symbol));
    let first = strokes.next().filter(is_stroke)?;
    (strokes.next() == Some(first) && strokes.all(|symbol| symbol == first)).then_some(first)
}

pub(super) fn is_rule_or_fence(line: Span) -> bool {
    stroke(line).is_some() || line.text.starts_with("```")
}

/// Whether the next line is dashes that are as long as `title`, right below it, and not like a row
/// that follows.
pub(super) fn is_underline(mut lines: Lines, title: Span) -> bool {
    lines.next().is_some_and(|line| {
        line.start.line == title.start.line + 1
            && line.text.chars().all(|symbol| symbol == '-')
            && line.text.len() == title.text.chars().count()
    }) && !lines.next().is_some_and(|below| below.text.contains('-'))
}

/// The lines that have been passed over.
#[derive(Default)]
pub(super) struct Skipped<'a> {
    pub last: Option<Span<'a>>,
    /// Whether any was more than a rule or a fence.
    pub has_words: bool,
    /// The first of the latest lines that are alike, and how many they are.
    alike: Option<(Span<'a>, usize)>,
}

impl<'a> Skipped<'a> {
    /// If `line`, alone or with those before it, looks like a board, says why it is none.
    pub fn add(&mut self, line: Span<'a>) -> Option<Error> {
        self.last = Some(line);
        if is_rule_or_fence(line) {
            return None;
        }
        self.has_words = true;
        if has_board_in_it(line.text) {
            return Some(unknown_form(line));
        }
        let width = unknown_row_width(line);
        // Rules may run between its rows.
        let goes_on = |&(first, count): &(Span, usize)| {
            line.start.line <= first.start.line + 2 * count && unknown_row_width(first) == width
        };
        let (first, count) = self.alike.filter(goes_on).unwrap_or((line, 0));
        self.alike = width.map(|_| (first, count + 1));
        let why = |line| frame::lone_row(line, Symbols::Usual).err();
        (count + 1 == TELLING_ROWS).then(|| why(first).or_else(|| why(line)))?
    }
}

pub(super) fn unknown_form(line: Span) -> Error {
    let why =
        frame::lone_row(line, Symbols::Usual).err().filter(|_| unknown_row_width(line).is_some());
    why.unwrap_or_else(|| line.start.error(format!("this is in no form that we know: {FORMS}")))
}

/// How many squares a line would have as a row in symbols that we do not know, if it has so few
/// kinds of symbol that it could be one.
fn unknown_row_width(line: Span) -> Option<usize> {
    const MOST_KINDS: usize = 4;
    let (mut kinds, mut width) = (Vec::new(), 0);
    for symbol in line.text.chars().filter(|&symbol| !is_layout(symbol)) {
        if !kinds.contains(&symbol) {
            kinds.push(symbol);
        }
        (kinds.len() <= MOST_KINDS).then_some(())?;
        width += 1;
    }
    (width > 1).then_some(width)
}
